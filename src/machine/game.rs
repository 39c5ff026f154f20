//! What a game gives the machine, and what it gets back.

use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clap::ArgMatches;

use super::text::{NARROW, fold, harmless, wrap};
use super::{Desk, Drawing, Fault, Listing, Outside, Phrase, Picture, Record, Spelling};

/// A game's entry in the catalogue.
pub struct Program {
    /// What is typed to run it, in lower case.
    pub name: &'static str,
    pub title: &'static str,
    pub credit: &'static str,
    pub summary: &'static str,
    /// Its rules with a worked turn, in the form that [`super::text::paragraphs`] reads.
    pub help: &'static str,
    /// Whether players may back up, and restore a game from its beginning.
    pub goes_back: bool,
    pub start: fn(Seed) -> Box<dyn Game>,
    /// Opens a saved game where it stood, or says what is wrong with it.
    pub open: fn(&Record) -> Result<Box<dyn Game>, String>,
    /// The printout of a file of the game's own kind, from its name and its text.
    pub list_file: fn(&str, &str, Drawing) -> Option<Listing>,
    pub command_line: CommandLine,
}

/// A game's share of the command line.
pub struct CommandLine {
    /// Adds the options of `play NAME`.
    pub play_options: fn(clap::Command) -> clap::Command,
    pub launcher: Prepare,
    /// Adds the subcommands of `NAME`.
    pub tools: fn(clap::Command) -> clap::Command,
    /// For `NAME --help`, each line indented by two.
    pub examples: &'static str,
    pub run_tool: fn(&ArgMatches, &dyn Desk) -> Result<Report, Fault>,
}

/// What a tool found, for people and for scripts.
#[derive(Debug)]
pub struct Report {
    pub text: String,
    pub json: serde_json::Value,
}

/// Where all of a game's randomness comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u64);

/// Starts a game with the options that the user gave, as often as START asks.
pub type Launcher = Rc<dyn Fn(Seed) -> Box<dyn Game>>;

/// Checks the options of `play NAME`, and reads the files that they name.
type Prepare = fn(&ArgMatches, &Rc<dyn Desk>, &Outside) -> Result<Launcher, Fault>;

/// A long search. It runs aside, and gives up with `None` once the flag is raised.
pub type Task = Box<dyn FnOnce(&AtomicBool) -> Option<String> + Send>;

pub trait Game: Picture {
    fn wait(&self) -> Wait;
    /// Hands the game what it is waiting for.
    fn proceed(&mut self, input: Input, events: &mut Events);
    /// What to save; nothing until the opening questions are answered.
    fn record(&self) -> Option<Record>;
    fn is_over(&self) -> bool;
    /// The record for printing, once there is a game. `figure` is a blank drawing for any pictures in it.
    fn listing(&self, figure: Drawing) -> Option<Listing>;
    fn json(&self) -> serde_json::Value;

    /// Comes before anything else when the game is to be played, rather than only printed.
    fn begin(&mut self, _outside: &Outside, _events: &mut Events) {}

    /// The history of a game that [goes back](Program::goes_back), once there is one.
    fn replay(&mut self) -> Option<&mut dyn Replay> {
        None
    }

    /// The game's own interrupt options.
    fn options(&self) -> &'static [GameOption] {
        &[]
    }

    /// Carries out one of [`Game::options`] with the line that was typed for it, or says what is wrong with the line.
    fn choose(&mut self, _option: char, _line: &str, _events: &mut Events) -> Result<(), String> {
        Ok(())
    }
}

pub trait Replay {
    /// Whether this is the beginning of a turn or the end of the game.
    fn is_between_turns(&self) -> bool;
    /// Takes back the part of this turn that has been given, if a person has given any.
    fn withdraw(&mut self) -> bool;
    /// Goes back a turn, unless this is the first.
    fn back_up(&mut self) -> bool;
    /// Says which turn this is, and how to go forward again.
    fn whereabouts(&self) -> Phrase;
}

pub struct GameOption {
    pub key: char,
    pub does: &'static str,
    pub asks: &'static str,
}

pub enum Wait {
    Prompt(Prompt),
    /// The picture moves for this long. At its end the display is about to change, and an interrupt can come in.
    Pause(Duration),
    /// Pause follows pause, and keys are answered meanwhile.
    Running {
        beat: Duration,
        prompt: Prompt,
        /// A script does not wait for an endless run, and paper does not hurry it.
        endless: bool,
    },
    Work {
        doing: &'static str,
        task: Task,
    },
    /// The game is over, and only the interrupt options are left.
    End,
}

pub enum Input {
    /// One key, in upper case.
    Key(char),
    Line(String),
    PauseOver,
    WorkDone(String),
}

#[derive(Clone)]
pub struct Prompt {
    pub text: Phrase,
    pub reply: Reply,
    /// An interrupt waits for the answer, or for a bare RETURN.
    pub holds_interrupt: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reply {
    Line,
    /// A line of a program: case counts, and the left and right arrows move along it.
    Text,
    /// One key that steers the picture, so only paper echoes it. RETURN and GO count as SPACE.
    Control,
    /// One key other than RETURN.
    Key,
    /// Any one key, with G standing for GO and `/` for divide away from a keypad.
    AnyKey,
}

impl Reply {
    pub fn is_line(self) -> bool {
        matches!(self, Self::Line | Self::Text)
    }
}

impl Prompt {
    pub fn new(reply: Reply, text: impl Into<Phrase>) -> Self {
        Self { text: text.into(), reply, holds_interrupt: false }
    }
}

/// An occasion for a sound. Each device makes of it what it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cue {
    Mistake,
    Step,
    Setback,
    Win,
}

pub enum Event {
    Say(Phrase),

    /// Text that stands in for the picture, for those who cannot see one.
    Narrate(Vec<String>),
    /// Lines that everyone must be able to read whole, a page at a time if need be.
    Tell(Vec<String>),
    /// The same for a text that may have a form of its own for a narrow screen.
    TellPhrase(Phrase),
    /// Text is about to be typed in which every character counts.
    ExactTyping,
    /// Keys and what they do.
    Menu(Vec<String>),
    /// A program's lines, for paper or for everyone.
    Quote {
        lines: Vec<Quotation>,
        for_everyone: bool,
    },
    /// Text that is put on the open line, to be altered.
    Offer(String),
    Sound(Cue),
}

/// Our words, and then a user's text in which every character counts.
pub struct Quotation {
    pub label: String,
    pub exact: String,
}

impl Quotation {
    pub(super) fn rows(&self, spelling: &Spelling, columns: usize) -> Vec<String> {
        let (label, exact) = (harmless(&self.label), spelling.spell(&harmless(&self.exact)));
        if label.trim().is_empty() || label.chars().count() + exact.chars().count() <= columns {
            return fold(&(label + &exact), columns);
        }
        // Our words break between themselves, and the user's text wherever it must.
        let mut rows = wrap(if columns < NARROW { label.trim() } else { label.trim_end() }, columns);
        match rows.last_mut().filter(|last| last.chars().count() + exact.chars().count() < columns) {
            _ if exact.is_empty() => {}
            Some(last) => last.extend([" ", &exact]),
            None => rows.extend(fold(&exact, columns)),
        }
        rows
    }
}

/// What has just happened.
#[derive(Default)]
pub struct Events(pub Vec<Event>);

impl Events {
    pub fn say(&mut self, text: impl Into<Phrase>) {
        self.0.push(Event::Say(text.into()));
    }

    pub fn narrate(&mut self, lines: Vec<String>) {
        self.0.push(Event::Narrate(lines));
    }

    pub fn tell(&mut self, lines: Vec<String>) {
        self.0.push(Event::Tell(lines));
    }

    pub fn tell_phrase(&mut self, text: impl Into<Phrase>) {
        self.0.push(Event::TellPhrase(text.into()));
    }

    pub fn menu(&mut self, items: &[(&str, &str)]) {
        let width = items.iter().map(|(key, _)| key.chars().count()).max().unwrap_or(0);
        self.0.push(Event::Menu(items.iter().map(|(key, does)| format!("{key:width$}  {does}")).collect()));
    }

    pub fn quote(&mut self, lines: Vec<Quotation>) {
        self.0.push(Event::Quote { lines, for_everyone: true });
    }

    pub fn quote_on_paper(&mut self, lines: Vec<Quotation>) {
        self.0.push(Event::Quote { lines, for_everyone: false });
    }

    pub fn offer(&mut self, text: &str) {
        self.0.push(Event::Offer(text.to_owned()));
    }

    pub fn sound(&mut self, cue: Cue) {
        self.0.push(Event::Sound(cue));
    }

    pub fn refuse(&mut self, reason: impl Into<Phrase>) {
        self.sound(Cue::Mistake);
        self.tell_phrase(reason);
    }
}
