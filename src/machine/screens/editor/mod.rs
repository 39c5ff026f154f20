//! The text editor. Its lines are numbered, so that it works on a Teletype as it does on a screen.
//! A screen can also take a cursor into the text.
//!
//! Every change is written to the file at once, so there is never anything to lose.

mod buffer;
mod command;
mod screen_mode;
mod view;

use std::ops::RangeInclusive;

use crate::machine::game::{Context, EditRequest, Edited, Event, Message, Prompt, PromptChoice, Reply};
use crate::machine::picture::{Block, Listing};
use crate::machine::text::{Phrase, Quotation, counted, escape_controls, paragraphs, sentence};
use buffer::Buffer;
use command::{Command, MENU};
pub use screen_mode::Edit;

/// How many lines RETURN goes on by. Every screen but the narrowest shows at least so many.
const PAGE: usize = 12;
/// How many lines one notch of the wheel goes by.
const SCROLL_STEP: usize = 4;

/// What typing is taken for.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Commands,
    Inserting,
    Altering,
    /// Keys act at a cursor in the text.
    Screen,
}

/// The dialogue at the `*` prompt. Methods that take a [`Context`] use the disk, so they run on a worker thread.
#[derive(Clone)]
pub struct Editor {
    buffer: Buffer,
    mode: Mode,
    /// The line that was last touched, or that is being typed, counted from 1.
    current: usize,
    /// The first line in view, counted from 1.
    top: usize,
    /// How many lines are taken to be in view.
    rows: usize,
    /// The column that the cursor keeps to as it moves up and down, counted from 0.
    column: usize,
    /// Whether the last key typed or erased a character at the cursor.
    is_typing: bool,
    /// Whether that character was a backslash, which may begin an escape.
    after_escape: bool,
    /// Whether a line has been typed at the prompt since the cursor was last in the text.
    has_taken_line: bool,
    /// Whether exiting has been refused once because the file could not be written.
    was_warned: bool,
    /// Whether it was closed by exiting, with a file of the user's to show for it.
    was_kept: bool,
}

impl Editor {
    pub(super) fn new(EditRequest { library, source, language }: EditRequest) -> Self {
        let buffer = Buffer::new(library, source, language);
        let mode = if buffer.lines().is_empty() { Mode::Inserting } else { Mode::Commands };
        Self {
            buffer,
            mode,
            current: 1,
            top: 1,
            rows: PAGE,
            column: 0,
            is_typing: false,
            after_escape: false,
            has_taken_line: false,
            was_warned: false,
            was_kept: false,
        }
    }

    /// Checks the text, goes to its first error, and says how to begin.
    pub(super) fn introduce(&mut self, cx: &mut Context) {
        self.buffer.open();
        self.go_to_first_fault();
        let how = match self.mode {
            Mode::Inserting => "Inserting: type its lines; an empty one ends them.",
            _ => "Commands: I inserts, P prints, E exits, ? lists the rest.",
        };
        cx.say(Phrase::new(format!("Editing {}. {how}", self.buffer.file_name()), how));
        if self.buffer.language().case_counts {
            cx.effects.events.push(Event::ExactTyping);
        }
    }

    pub(super) fn edited(&self) -> Edited {
        Edited { source: self.buffer.source(), was_kept: self.was_kept, was_changed: self.buffer.was_changed() }
    }

    pub(super) fn listing(&self) -> Listing {
        if let Some(listing) = &self.buffer.language().listing {
            return listing(self.buffer.source());
        }
        let numbered = self.buffer.lines().iter().enumerate();
        let lines = numbered.map(|(index, line)| Block::line(format!("{:>4}  {}", index + 1, escape_controls(line))));
        Listing { name: self.buffer.file_name(), blocks: lines.collect() }
    }

    pub(super) fn prompt(&self) -> Prompt {
        let commands = view::FOOT.iter().filter_map(|&(_, command)| command.map(PromptChoice::line));
        match self.mode {
            Mode::Commands | Mode::Screen => Prompt::new(Reply::Text, "*").with(commands),
            Mode::Inserting | Mode::Altering => Prompt::new(Reply::Text, format!("{:>3} ", self.current)),
        }
    }

    /// Writes the text if the last attempt failed.
    pub fn retry_write(&mut self, cx: &mut Context) -> Result<(), String> {
        self.buffer.retry_write(cx)
    }

    /// Takes a typed line, and returns whether the editing is over.
    pub(super) fn handle_line(&mut self, typed: &str, cx: &mut Context) -> bool {
        if self.reload_if_changed() {
            cx.refuse("Another program has changed the file, so it has been read again. Check your line.");
            cx.effects.events.push(Event::Offer(typed.to_owned()));
            return false;
        }
        let at = self.current;
        self.has_taken_line = true;
        self.rows = PAGE;
        match std::mem::replace(&mut self.mode, Mode::Commands) {
            Mode::Inserting if typed.is_empty() => {
                self.go_to(at - 1);
                cx.say(format!("{} E exits.", self.summary()));
            }
            Mode::Inserting => {
                self.buffer.change(|lines| lines.insert(at - 1, typed.into()), cx);
                self.mode = Mode::Inserting;
                self.go_to(at + 1);
            }
            Mode::Altering if typed.is_empty() => {}
            Mode::Altering => self.replace_line(at, typed, cx),
            Mode::Commands | Mode::Screen => match Command::parse(typed, self.last_line()) {
                Ok(command) => return self.carry_out(command, cx),
                Err(fault) => cx.refuse(fault),
            },
        }
        false
    }

    /// The wheel. The place where a line is being typed stays where it is.
    pub(super) fn scroll(&mut self, forward: bool) {
        if matches!(self.mode, Mode::Commands | Mode::Screen) {
            let moved = |line: usize| if forward { line + SCROLL_STEP } else { line.saturating_sub(SCROLL_STEP) };
            self.top = moved(self.top).min((self.last_line() + 1).saturating_sub(self.rows)).max(1);
            self.is_typing = false;
            self.go_to(moved(self.current));
        }
    }

    /// The back-up key. Returns false if there is nothing to undo.
    pub(super) fn back_up(&mut self, cx: &mut Context) -> bool {
        self.reload_if_changed() || self.undo(cx)
    }

    fn carry_out(&mut self, command: Command, cx: &mut Context) -> bool {
        match command {
            Command::Insert { before } => {
                self.mode = Mode::Inserting;
                self.go_to(before);
                cx.say("An empty line ends the inserting.");
            }
            Command::Replace(at, text) => {
                self.replace_line(at, text, cx);
                self.go_to(at);
            }
            Command::Alter(at) => {
                self.mode = Mode::Altering;
                self.go_to(at);
                cx.effects.events.push(Event::Offer(escape_controls(self.line(at))));
            }
            Command::Substitute { lines, old, new } => self.substitute(lines, old, new, cx),
            Command::Delete(range) => {
                self.buffer.change(|lines| _ = lines.drain(range.start() - 1..*range.end()), cx);
                self.go_to(*range.start());
                cx.say(format!("{} deleted.", counted(range.count(), "line")));
            }
            Command::Print(range) => self.print(range, cx),
            Command::NextPage => {
                let first = if self.top + PAGE > self.last_line() { 1 } else { self.top + PAGE };
                self.print(first..=self.last_line().min(first + PAGE - 1), cx);
            }
            Command::Find(text) => self.find(text, cx),
            Command::Undo if self.undo(cx) => cx.say("Undone."),
            Command::Undo => cx.refuse("There is nothing to undo."),
            Command::Check => self.list_faults(cx),
            Command::Help => cx.say(Message::paged(paragraphs(self.buffer.language().reference))),
            Command::Menu => cx.say(Message::menu(MENU)),
            Command::Quit => {
                self.buffer.revert(cx);
                return true;
            }
            Command::Exit => return self.exit(cx),
        }
        false
    }

    /// A text that cannot be written is refused once. The second time, the write is tried again all the same.
    fn exit(&mut self, cx: &mut Context) -> bool {
        if let Err(fault) = self.buffer.retry_write(cx)
            && !std::mem::replace(&mut self.was_warned, true)
        {
            cx.refuse(format!("{fault} E again leaves without writing."));
            return false;
        }
        self.was_kept = self.buffer.was_changed() || self.buffer.has_file();
        true
    }

    fn reload_if_changed(&mut self) -> bool {
        let has_changed = self.buffer.reload_if_changed();
        if has_changed {
            if self.mode == Mode::Altering {
                self.mode = Mode::Commands;
            }
            self.is_typing = false;
            self.go_to(self.current);
        }
        has_changed
    }

    fn undo(&mut self, cx: &mut Context) -> bool {
        let Some((line, column)) = self.buffer.undo(cx) else { return false };
        if self.mode != Mode::Screen {
            self.mode = Mode::Commands;
        }
        self.is_typing = false;
        self.go_to(line);
        self.column = column;
        true
    }

    fn last_line(&self) -> usize {
        self.buffer.lines().len()
    }

    /// An empty text has a blank first line for the cursor to stand on.
    fn line(&self, number: usize) -> &str {
        self.buffer.lines().get(number - 1).map_or("", |line| line)
    }

    /// Replaces a line, or adds one if the number is just past the last.
    fn replace_line(&mut self, at: usize, text: &str, cx: &mut Context) {
        self.buffer.change(|lines| _ = lines.splice(at - 1..at.min(lines.len()), [text.into()]), cx);
    }

    fn go_to(&mut self, line: usize) {
        self.current = line.clamp(1, (self.last_line() + usize::from(self.mode == Mode::Inserting)).max(1));
        if !(self.top..self.top + self.rows).contains(&self.current) {
            self.top = self.current.saturating_sub(self.rows / 2).max(1);
        }
    }

    fn go_to_first_fault(&mut self) {
        if let Some(&(line, _)) = self.buffer.check().faults.first() {
            self.go_to(line);
        }
    }

    fn substitute(&mut self, range: RangeInclusive<usize>, old: &str, new: &str, cx: &mut Context) {
        let found: Vec<(usize, usize)> = range.filter_map(|at| Some((at, self.position_in(at, old)?))).collect();
        let Some(&(first, _)) = found.first() else { return cx.refuse(format!("There is no {old} there.")) };
        let substitute = |lines: &mut Vec<std::sync::Arc<str>>| {
            for &(at, start) in &found {
                let line = &lines[at - 1];
                lines[at - 1] = [&line[..start], new, &line[start + old.len()..]].concat().into();
            }
        };
        self.buffer.change(substitute, cx);
        self.go_to(first);
        cx.say(Message::narration(self.quotations(found.into_iter().map(|(at, _)| at))));
    }

    fn position_in(&self, line: usize, text: &str) -> Option<usize> {
        if self.buffer.language().case_counts {
            self.line(line).find(text)
        } else {
            self.line(line).to_ascii_lowercase().find(&text.to_ascii_lowercase())
        }
    }

    fn find(&mut self, text: &str, cx: &mut Context) {
        let last = self.last_line();
        let mut onwards = (self.current + 1..=last).chain(1..=self.current.min(last));
        match onwards.find(|&at| self.position_in(at, text).is_some()) {
            Some(at) => {
                self.go_to(at);
                cx.say(self.quotations(at..=at));
            }
            None => cx.refuse(format!("There is no {text} here.")),
        }
    }

    fn print(&mut self, range: RangeInclusive<usize>, cx: &mut Context) {
        self.top = *range.start();
        self.current = self.top;
        cx.say(Message::narration(self.quotations(range)));
    }

    fn quotations(&self, numbers: impl Iterator<Item = usize>) -> Vec<Quotation> {
        let quotation = |at: usize| {
            let label = format!("{at:>3} ");
            if self.buffer.language().case_counts {
                Quotation { label, exact: self.line(at).to_owned() }
            } else {
                Quotation { label: label + &escape_controls(self.line(at)), exact: String::new() }
            }
        };
        numbers.map(quotation).collect()
    }

    fn summary(&self) -> String {
        sentence(&self.buffer.check().summary)
    }

    /// Says what is wrong with the text, and goes to the first such line.
    fn list_faults(&mut self, cx: &mut Context) {
        let faults = self.buffer.check().faults.iter().map(|(line, fault)| format!("{line:>3}  {fault}"));
        let caveat = self.buffer.language().caveat.map(str::to_owned);
        cx.say(Message::paged(faults.chain([self.summary()]).chain(caveat).collect::<Vec<_>>()));
        self.go_to_first_fault();
    }
}
