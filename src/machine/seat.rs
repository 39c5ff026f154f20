//! One device's place at the machine: its line being typed, its mode and the text it has been sent.

use std::collections::VecDeque;
use std::time::Duration;

use super::line::LineEditor;
use super::{Command, Cue, Key, Phrase, Picture, Progress, Quotation, Spelling, text};

/// How much of a seat's text is kept for `XSPOOL TTY:`.
const LINES_KEPT: usize = 10_000;
/// Prose is hard to read in longer lines.
const WIDEST_PROSE: usize = 78;
/// Two columns of a menu must fit a Teletype.
const MENU_COLUMN: usize = 36;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeatId(pub(super) usize);

impl SeatId {
    pub const FIRST: Self = Self(0);
}

/// What the machine needs to know of a device.
#[derive(Clone, Debug, PartialEq)]
pub struct Abilities {
    pub columns: usize,
    /// None for paper, which gets words in place of the picture.
    pub screen: Option<TextRows>,
    /// Whether the T and D options switch those words on and off.
    pub has_page_printer: bool,
    /// Whether RETURN is the GO key.
    pub has_keypad: bool,
    /// Whether this is paper that still has text to print.
    pub is_printing: bool,
    pub spelling: Spelling,
    /// What the user presses for each shared command.
    pub key_names: Vec<(Command, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextRows {
    pub under_picture: usize,
    pub without_picture: usize,
}

impl Abilities {
    pub fn key_name(&self, command: Command) -> Option<&str> {
        self.key_names.iter().find(|(bound, _)| *bound == command).map(|(_, name)| name.as_str())
    }
}

/// What the machine sends to a device.
#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    Line(String),
    /// A prompt with its answer, which was the open line until now.
    Answered(String),
    /// A screen starts its text afresh.
    NewPage,
    /// Whatever is still waiting to be printed is no longer wanted.
    Cut,
    Sound(Cue),
    /// For the host: this game has been started from here.
    Started(&'static str),
    /// For the host: the user wants the device of this name.
    Device(String),
    /// For the host: the user has left.
    LoggedOut,
}

/// The open line: a prompt and what has been typed after it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub prompt: String,
    pub typed: String,
    /// The cursor's place in `typed`, in characters.
    pub cursor: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Stopped,
    AwaitingInput,
    Running,
}

/// What a device should be showing now.
pub struct Scene<'a> {
    pub picture: Option<&'a dyn Picture>,
    pub progress: Progress,
    pub entry: Entry,
    /// What to press, in one line.
    pub hint: String,
    /// Whether the hint is news that must catch the eye.
    pub hint_is_urgent: bool,
    pub program: Option<&'static str>,
    pub activity: Activity,
    pub date: chrono::NaiveDateTime,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// At the monitor, under the first screen's picture.
    Greeted,
    Monitor,
    Playing,
}

pub(super) struct Seat {
    pub abilities: Abilities,
    pub mode: Mode,
    pub editor: LineEditor,
    /// Keys that the game was not ready for.
    pub ahead: VecDeque<Key>,
    /// The last key was a one-key answer, so a RETURN now is only habit.
    pub just_answered: bool,
    pub typed_at: Duration,
    /// The game could not be saved, and the user has been told what leaving would cost.
    pub warned_of_loss: bool,
    /// The user has been told that another game would end the one that others are playing.
    pub warned_of_others: bool,
    /// Text has taken over the screen.
    pub picture_hidden: bool,
    /// Lines that wait for the reader to turn the page.
    pub unread: VecDeque<String>,
    pub transcript: VecDeque<String>,
    pub outbox: Vec<Output>,
}

impl Seat {
    pub fn new(abilities: Abilities) -> Self {
        Self {
            abilities,
            mode: Mode::Monitor,
            editor: LineEditor::default(),
            ahead: VecDeque::new(),
            just_answered: false,
            typed_at: Duration::ZERO,
            warned_of_loss: false,
            warned_of_others: false,
            picture_hidden: false,
            unread: VecDeque::new(),
            transcript: VecDeque::new(),
            outbox: Vec::new(),
        }
    }

    pub fn is_playing(&self) -> bool {
        self.mode == Mode::Playing
    }

    pub fn is_paper(&self) -> bool {
        self.abilities.screen.is_none()
    }

    pub fn fit<'a>(&self, phrase: &'a Phrase) -> &'a str {
        phrase.fitting(self.abilities.columns)
    }

    pub fn say(&mut self, phrase: impl Into<Phrase>) {
        let rows = self.wrapped(self.fit(&phrase.into()).split('\n'));
        rows.into_iter().for_each(|row| self.print(row));
    }

    pub fn refuse(&mut self, reason: impl Into<Phrase>) {
        self.outbox.push(Output::Sound(Cue::Mistake));
        self.tell_phrase(&reason.into());
    }

    /// Closes the open line.
    pub fn echo(&mut self, prompt: &Phrase, answer: &str) {
        let line = format!("{}{answer}", self.fit(prompt));
        self.keep(line.clone());
        self.outbox.push(Output::Answered(line));
    }

    /// Prints prose that the user must be able to read whole.
    pub fn tell(&mut self, lines: &[String]) {
        self.show(self.wrapped(lines.iter().map(String::as_str)));
    }

    pub fn tell_phrase(&mut self, phrase: &Phrase) {
        self.show(self.wrapped(self.fit(phrase).split('\n')));
    }

    pub fn fits_two_columns(&self) -> bool {
        self.abilities.columns >= 2 * MENU_COLUMN
    }

    pub fn tell_menu(&mut self, items: &[String]) {
        let (left, right) = items.split_at(if self.fits_two_columns() { items.len().div_ceil(2) } else { items.len() });
        let beside = |(row, item): (usize, &String)| {
            format!("{item:MENU_COLUMN$} {}", right.get(row).map_or("", String::as_str)).trim_end().to_owned()
        };
        self.tell(&left.iter().enumerate().map(beside).collect::<Vec<_>>());
    }

    /// Prints a program's lines, spelling out what the device lacks.
    pub fn quote(&mut self, lines: &[Quotation]) {
        self.show(lines.iter().flat_map(|line| line.rows(&self.abilities.spelling, self.abilities.columns)).collect());
    }

    /// Prints rows as they stand. Too many take over the screen, and then come a page at a time.
    pub fn show(&mut self, rows: Vec<String>) {
        let room = |screen: TextRows| if self.picture_hidden { screen.without_picture } else { screen.under_picture };
        if self.abilities.screen.is_none_or(|screen| rows.len() < room(screen)) {
            rows.into_iter().for_each(|row| self.print(row));
        } else {
            self.unread = rows.into();
            self.turn_page();
        }
    }

    pub fn turn_page(&mut self) {
        let page = self.abilities.screen.map_or(usize::MAX, |screen| screen.without_picture.saturating_sub(1).max(1));
        self.picture_hidden = true;
        self.outbox.push(Output::NewPage);
        let rows: Vec<String> = self.unread.drain(..page.min(self.unread.len())).collect();
        rows.into_iter().for_each(|row| self.print(row));
    }

    pub fn reveal_picture(&mut self) {
        self.unread.clear();
        if std::mem::take(&mut self.picture_hidden) {
            self.outbox.push(Output::NewPage);
        }
    }

    pub fn edit(&mut self, key: Key) {
        if !self.editor.edit(key) {
            self.outbox.push(Output::Sound(Cue::Mistake));
        }
    }

    fn wrapped<'a>(&self, lines: impl Iterator<Item = &'a str>) -> Vec<String> {
        let columns = self.abilities.columns.min(WIDEST_PROSE);
        // A narrow screen cannot spare the indent.
        let outdented = |line: &'a str| line.strip_prefix("  ").filter(|_| columns < text::NARROW).unwrap_or(line);
        lines.flat_map(|line| text::wrap(outdented(line), columns)).collect()
    }

    fn print(&mut self, row: String) {
        self.keep(row.clone());
        self.outbox.push(Output::Line(row));
    }

    fn keep(&mut self, line: String) {
        if self.transcript.len() == LINES_KEPT {
            self.transcript.pop_front();
        }
        self.transcript.push_back(line);
    }
}
