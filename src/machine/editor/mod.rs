//! The text editor. Its lines are numbered, so that it works on a Teletype as it does on a screen.
//!
//! Every change is written to the file at once, so there is never anything to lose.

mod command;
mod file;
mod view;

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::game::Event;
use super::text::{counted, harmless, paragraphs};
use super::{Block, Events, Listing, Phrase, Prompt, Quotation, Replay, Reply, Shelf, Source};
use command::{Command, MENU};

/// How many lines RETURN goes on by. Every screen but the Astrocade's shows at least so many.
const PAGE: usize = 12;

/// What a game makes of the text as it stands.
#[derive(Default)]
pub struct Check {
    pub summary: String,
    /// Each with its line, counted from 1.
    pub faults: Vec<(usize, String)>,
}

/// What is being written.
pub struct Subject {
    /// A reference to the language, in the form that [`paragraphs`] reads.
    pub reference: &'static str,
    /// Whether paper must spell out the case of each letter.
    pub case_counts: bool,
    pub check: Box<dyn Fn(&str) -> Check>,
    /// What the check leaves out, lest it be taken for a pass.
    pub caveat: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Commands,
    Inserting,
    Altering,
}

type Lines = Vec<Rc<str>>;

pub struct Editor {
    name: String,
    shelf: Shelf,
    subject: Subject,
    lines: Lines,
    original: Lines,
    earlier: Vec<Lines>,
    check: Check,
    mode: Mode,
    /// The line that was last touched, or that is being typed, counted from 1.
    current: usize,
    /// The first line in view, counted from 1.
    top: usize,
    /// Why the file does not hold the text, and whether leaving has been refused once for that.
    unwritten: Option<(String, bool)>,
    was_given_up: bool,
}

impl Editor {
    pub fn open(shelf: &Shelf, source: Source, subject: Subject, events: &mut Events) -> Self {
        let lines: Lines = source.text.lines().map(Rc::from).collect();
        let mut editor = Self {
            check: (subject.check)(&source.text),
            mode: if lines.is_empty() { Mode::Inserting } else { Mode::Commands },
            name: source.name,
            shelf: shelf.clone(),
            subject,
            original: lines.clone(),
            lines,
            earlier: Vec::new(),
            current: 1,
            top: 1,
            unwritten: None,
            was_given_up: false,
        };
        editor.go_to(editor.check.faults.first().map_or(1, |&(line, _)| line));
        let file = shelf.file_name(&editor.name);
        let how = match editor.mode {
            Mode::Inserting => "Type its lines; an empty one ends them.",
            _ => "I inserts, P prints, E exits, ? lists the rest.",
        };
        events.say(Phrase::new(format!("Editing {file}. {how}"), how));
        events.0.extend(editor.subject.case_counts.then_some(Event::ExactTyping));
        editor
    }

    pub fn source(&self) -> Source {
        Source { name: self.name.clone(), text: self.lines.iter().flat_map(|line| [line, "\n"]).collect() }
    }

    /// Whether the editing ended with E, and there is something of the user's to show for it.
    pub fn was_kept(&self) -> bool {
        !self.was_given_up && (self.was_changed() || self.shelf.is_own(&self.name))
    }

    pub fn was_changed(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn listing(&self) -> Listing {
        let lines = (1..)
            .zip(&self.lines)
            .map(|(number, line): (usize, _)| Block::line(format!("{number:>4}  {}", harmless(line))));
        Listing { name: self.shelf.file_name(&self.name), blocks: lines.collect() }
    }

    pub fn prompt(&self) -> Prompt {
        let text = if self.mode == Mode::Commands { "*".to_owned() } else { format!("{:>3} ", self.current) };
        Prompt::new(Reply::Text, text)
    }

    /// Takes a typed line, and returns whether the editing is over.
    pub fn proceed(&mut self, typed: &str, events: &mut Events) -> bool {
        if self.take_outside_change() {
            events.refuse("Another program has changed the file, so it has been read again. Check your line.");
            events.offer(typed);
            return false;
        }
        let at = self.current;
        match std::mem::replace(&mut self.mode, Mode::Commands) {
            Mode::Inserting if typed.is_empty() => {
                self.go_to(at - 1);
                events.say(format!("{} E exits.", self.summary()));
            }
            Mode::Inserting => {
                self.change(|lines| lines.insert(at - 1, typed.into()), events);
                self.mode = Mode::Inserting;
                self.go_to(at + 1);
            }
            Mode::Altering if typed.is_empty() => {}
            Mode::Altering => self.change(|lines| lines[at - 1] = typed.into(), events),
            Mode::Commands => match Command::parse(typed, self.lines.len()) {
                Ok(command) => return self.obey(command, events),
                Err(fault) => events.refuse(fault),
            },
        }
        false
    }

    fn obey(&mut self, command: Command, events: &mut Events) -> bool {
        match command {
            Command::Insert { before } => {
                self.mode = Mode::Inserting;
                self.go_to(before);
                events.say("An empty line ends the inserting.");
            }
            Command::Replace(at, text) => {
                self.change(|lines| _ = lines.splice(at - 1..at.min(lines.len()), [text.into()]), events);
                self.go_to(at);
            }
            Command::Alter(at) => {
                self.mode = Mode::Altering;
                self.go_to(at);
                events.offer(&harmless(&self.lines[at - 1]));
            }
            Command::Substitute { lines, old, new } => self.substitute(lines, old, new, events),
            Command::Delete(range) => {
                self.change(|lines| _ = lines.drain(range.start() - 1..*range.end()), events);
                self.go_to(*range.start());
                events.say(format!("{} deleted.", counted(range.count(), "line")));
            }
            Command::Print(range) => self.show(range, events),
            Command::NextPage => {
                let first = if self.top + PAGE > self.lines.len() { 1 } else { self.top + PAGE };
                self.show(first..=self.lines.len().min(first + PAGE - 1), events);
            }
            Command::Find(text) => self.find(text, events),
            Command::Undo if self.undo(events) => events.say(self.whereabouts()),
            Command::Undo => events.refuse("There is nothing to undo."),
            Command::Check => self.list_faults(events),
            Command::Help => events.tell(paragraphs(self.subject.reference)),
            Command::Menu => events.menu(&MENU),
            Command::Quit => {
                let original = self.original.clone();
                self.change(|lines| *lines = original, events);
                self.was_given_up = true;
                return true;
            }
            Command::Exit => return self.may_leave(events),
        }
        false
    }

    fn go_to(&mut self, line: usize) {
        self.current = line.clamp(1, (self.lines.len() + usize::from(self.mode == Mode::Inserting)).max(1));
        if !(self.top..self.top + PAGE).contains(&self.current) {
            self.top = self.current.saturating_sub(PAGE / 2).max(1);
        }
    }

    fn substitute(&mut self, range: RangeInclusive<usize>, old: &str, new: &str, events: &mut Events) {
        let found: Vec<usize> = range.filter(|&at| self.position_in(at, old).is_some()).collect();
        let Some(&first) = found.first() else { return events.refuse(format!("There is no {old} there.")) };
        let mut changed = self.lines.clone();
        for (at, start) in found.iter().filter_map(|&at| Some((at, self.position_in(at, old)?))) {
            let line = &self.lines[at - 1];
            changed[at - 1] = [&line[..start], new, &line[start + old.len()..]].concat().into();
        }
        self.change(|lines| *lines = changed, events);
        self.go_to(first);
        events.quote_on_paper(found.into_iter().map(|at| self.quotation(at)).collect());
    }

    fn position_in(&self, line: usize, text: &str) -> Option<usize> {
        let line = &self.lines[line - 1];
        if self.subject.case_counts {
            line.find(text)
        } else {
            line.to_ascii_lowercase().find(&text.to_ascii_lowercase())
        }
    }

    fn find(&mut self, text: &str, events: &mut Events) {
        let last = self.lines.len();
        let mut onwards = (self.current + 1..=last).chain(1..=self.current.min(last));
        match onwards.find(|&at| self.position_in(at, text).is_some()) {
            Some(at) => {
                self.go_to(at);
                events.quote(vec![self.quotation(at)]);
            }
            None => events.refuse(format!("There is no {text} here.")),
        }
    }

    fn show(&mut self, range: RangeInclusive<usize>, events: &mut Events) {
        (self.top, self.current) = (*range.start(), *range.start());
        events.quote_on_paper(range.map(|at| self.quotation(at)).collect());
    }

    fn quotation(&self, at: usize) -> Quotation {
        let (label, line) = (format!("{at:>3} "), &self.lines[at - 1]);
        match self.subject.case_counts {
            true => Quotation { label, exact: line.to_string() },
            false => Quotation { label: label + &harmless(line), exact: String::new() },
        }
    }

    fn summary(&self) -> String {
        super::text::sentence(&self.check.summary)
    }

    /// Says what is wrong with the text, and goes to the first such line.
    fn list_faults(&mut self, events: &mut Events) {
        let faults = self.check.faults.iter().map(|(line, fault)| format!("{line:>3}  {fault}"));
        events.tell(faults.chain([self.summary()]).chain(self.subject.caveat.map(str::to_owned)).collect());
        if let Some(&(line, _)) = self.check.faults.first() {
            self.go_to(line);
        }
    }
}

/// While a game is in its editor, backing up undoes a change.
impl Replay for Editor {
    fn is_between_turns(&self) -> bool {
        true
    }

    fn withdraw(&mut self) -> bool {
        false
    }

    fn back_up(&mut self) -> bool {
        self.take_outside_change() || self.undo(&mut Events::default())
    }

    fn whereabouts(&self) -> Phrase {
        "Undone.".into()
    }
}
