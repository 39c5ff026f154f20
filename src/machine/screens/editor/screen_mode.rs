//! Editing in the text itself, with a cursor. Only a screen can do it.

use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;

use super::{Editor, Mode};
use crate::machine::game::Context;
use crate::machine::seat::{Command, Key};
use crate::machine::text::{Spelling, counted};

/// What one key does to the text or the cursor.
pub enum Edit {
    Move(Motion),
    Change(Change),
}

pub enum Motion {
    Left,
    Right,
    Up,
    Down,
    LineStart,
    LineEnd,
    /// To a line and a column, each counted from 1.
    To(usize, usize),
    /// Back to the `*` prompt.
    Leave,
}

pub enum Change {
    /// Characters from a keyboard, in that device's spelling.
    Type(String, Spelling),
    /// Exact text, which may hold line ends.
    Insert(String),
    EraseBefore,
    EraseUnder,
    EraseLine,
}

/// The name of the hot spot at a line and a column, each counted from 1.
pub fn place_name(line: usize, column: usize) -> String {
    format!("{line}:{column}")
}

fn motion_of(key: &Key) -> Option<Motion> {
    match (key, key.printable()) {
        (_, Some('←')) | (Key::Command(Command::Left), _) => Some(Motion::Left),
        (_, Some('→')) | (Key::Command(Command::Right), _) => Some(Motion::Right),
        (_, Some('↑')) | (Key::Command(Command::Recall), _) => Some(Motion::Up),
        (_, Some('↓')) => Some(Motion::Down),
        (Key::Command(Command::Home), _) => Some(Motion::LineStart),
        (Key::Command(Command::End), _) => Some(Motion::LineEnd),
        (Key::Command(Command::LeaveText), _) => Some(Motion::Leave),
        (Key::Click(name), _) => {
            let (line, column) = name.split_once(':')?;
            Some(Motion::To(line.parse().ok()?, column.parse().ok()?))
        }
        _ => None,
    }
}

fn change_of(key: &Key, spelling: &Spelling) -> Option<Change> {
    match key {
        _ if key.ends_line() => Some(Change::Insert("\n".to_owned())),
        Key::Paste(text) => Some(Change::Insert(text.clone())),
        Key::Word(word) => Some(Change::Type(format!("{word} "), spelling.clone())),
        Key::Command(Command::Erase) => Some(Change::EraseBefore),
        Key::Command(Command::Delete) => Some(Change::EraseUnder),
        Key::Command(Command::EraseLine) => Some(Change::EraseLine),
        _ => Some(Change::Type(key.printable()?.to_string(), spelling.clone())),
    }
}

impl Editor {
    /// What a screen's key does in the text, or None if it is for the prompt's line.
    pub fn edit_of(&self, key: &Key, is_line_empty: bool, spelling: &Spelling) -> Option<Edit> {
        let motion = motion_of(key);
        if self.mode == Mode::Screen {
            return motion.map(Edit::Move).or_else(|| change_of(key, spelling).map(Edit::Change));
        }
        let enters_text = match motion.as_ref()? {
            Motion::To(..) => is_line_empty || self.mode == Mode::Commands,
            // The up arrow also recalls the last line, which comes first once there is one.
            Motion::Up => is_line_empty && !self.has_taken_line,
            Motion::Left | Motion::Right | Motion::Down => is_line_empty,
            Motion::LineStart | Motion::LineEnd | Motion::Leave => false,
        };
        motion.filter(|_| enters_text).map(Edit::Move)
    }

    pub fn is_in_text(&self) -> bool {
        self.mode == Mode::Screen
    }

    /// Whether a paste goes into the text. At the prompt, part of a line is typed instead.
    pub fn takes_paste(&self, text: &str) -> bool {
        self.is_in_text() || self.mode != Mode::Altering && text.contains('\n')
    }

    /// Moves the cursor. `rows` is how many lines the typist's screen shows.
    pub fn move_cursor(&mut self, motion: Motion, rows: usize) {
        let was_in_text = self.is_in_text();
        self.mode = Mode::Screen;
        self.has_taken_line = false;
        self.is_typing = false;
        self.rows = rows.max(1);
        // The view never leaves rows empty that earlier lines could fill.
        self.top = self.top.min((self.last_line() + 1).saturating_sub(self.rows)).max(1);
        self.go_to(self.current);
        match motion {
            Motion::To(line, column) => self.place_cursor(line, column.saturating_sub(1)),
            // The key that enters the text only shows where the cursor is.
            _ if !was_in_text => self.column = 0,
            Motion::Left if self.column() > 0 => self.column = self.column() - 1,
            Motion::Left if self.current > 1 => self.place_cursor(self.current - 1, usize::MAX),
            Motion::Right if self.column() < self.line_length() => self.column += 1,
            Motion::Right if self.current < self.last_line() => self.place_cursor(self.current + 1, 0),
            Motion::Left | Motion::Right => {}
            Motion::Up => self.go_to(self.current - 1),
            Motion::Down => self.go_to(self.current + 1),
            Motion::LineStart => self.column = 0,
            Motion::LineEnd => self.column = self.line_length(),
            Motion::Leave => self.mode = Mode::Commands,
        }
    }

    /// Changes the text at the cursor, and writes the file.
    pub fn change_at_cursor(&mut self, change: Change, cx: &mut Context) {
        if self.reload_if_changed() {
            return cx.refuse("Another program has changed the file, so it has been read again.");
        }
        let here = (self.current, self.column());
        let was_escape = std::mem::take(&mut self.after_escape) && self.is_typing;
        match change {
            Change::Type(typed, spelling) => {
                // A backslash is in the text already by the time that the next key shows it to be an escape.
                let escaped = spelling.read(&format!("\\{typed}"));
                if was_escape && escaped.chars().count() == 1 {
                    self.replace((here.0, here.1.saturating_sub(1)), here, &escaped, cx);
                } else {
                    self.replace(here, here, &spelling.read(&typed), cx);
                    self.after_escape = typed == "\\";
                }
            }
            Change::Insert(text) => self.replace(here, here, &text, cx),
            Change::EraseBefore if here.1 > 0 => self.replace((here.0, here.1 - 1), here, "", cx),
            Change::EraseBefore if here.0 > 1 => self.replace((here.0 - 1, usize::MAX), here, "", cx),
            Change::EraseUnder if here.1 < self.line_length() => self.replace(here, (here.0, here.1 + 1), "", cx),
            Change::EraseUnder if here.0 < self.last_line() => self.replace(here, (here.0 + 1, 0), "", cx),
            Change::EraseBefore | Change::EraseUnder => {}
            Change::EraseLine if here.0 < self.last_line() => self.replace((here.0, 0), (here.0 + 1, 0), "", cx),
            Change::EraseLine => self.replace((here.0, 0), (here.0, usize::MAX), "", cx),
        }
    }

    /// Takes whole lines that were pasted at the prompt. They go where typed ones would: at the end, unless inserting.
    pub fn paste_lines(&mut self, text: &str, cx: &mut Context) {
        self.reload_if_changed();
        let before = if self.mode == Mode::Inserting { self.current } else { self.last_line() + 1 };
        let pasted: Vec<Arc<str>> = text.lines().map(Arc::from).collect();
        let count = pasted.len();
        self.buffer.change(|lines| _ = lines.splice(before - 1..before - 1, pasted), cx);
        self.go_to(before + count);
        cx.say(format!("{} pasted. {}", counted(count, "line"), self.summary()));
    }

    /// The cursor's column, counted from 0. On a short line it stands at the end.
    pub(super) fn column(&self) -> usize {
        self.column.min(self.line_length())
    }

    fn line_length(&self) -> usize {
        self.line(self.current).graphemes(true).count()
    }

    fn place_cursor(&mut self, line: usize, column: usize) {
        self.go_to(line);
        self.column = column.min(self.line_length());
    }

    /// A line in two parts, cut before a column.
    fn split(&self, (line, column): (usize, usize)) -> (&str, &str) {
        let text = self.line(line);
        text.split_at(text.grapheme_indices(true).nth(column).map_or(text.len(), |(offset, _)| offset))
    }

    /// Puts text in place of all between two places, and leaves the cursor after it. Each place is a line and a column.
    /// A run of single characters typed or erased on one line is undone as one change.
    fn replace(&mut self, from: (usize, usize), to: (usize, usize), text: &str, cx: &mut Context) {
        let head = format!("{}{text}", self.split(from).0);
        let whole = format!("{head}{}", self.split(to).1);
        let new: Vec<Arc<str>> = whole.split('\n').map(Arc::from).collect();
        let is_one_character =
            if text.is_empty() { to.1.checked_sub(1) == Some(from.1) } else { text.chars().count() == 1 };
        let is_typing = is_one_character && from.0 == to.0 && new.len() == 1;
        let last = from.0 + new.len() - 1;
        let edit = |lines: &mut Vec<Arc<str>>| _ = lines.splice(from.0 - 1..to.0.min(lines.len()), new);
        if is_typing && self.is_typing {
            self.buffer.extend_change(edit, cx);
        } else {
            self.buffer.change_at(Some((self.current, self.column())), edit, cx);
        }
        self.is_typing = is_typing;
        self.place_cursor(last, head.rsplit('\n').next().unwrap_or("").graphemes(true).count());
    }
}
