//! A terminal that can only add to what it shows: a roll of paper, or a storage tube a page at a time.

use std::collections::VecDeque;

use super::video::Target;
use super::{Medium, Model};
use crate::machine::seat::{OpenLine, Output};

const LINES_KEPT: usize = 10_000;
/// A storage tube with fewer rows left than this is erased when a question is answered, since all on it has been read.
const ROOM_FOR_A_TURN: usize = 12;
/// While so many characters wait to be printed, as after a long XOFF, new text is dropped.
const LONGEST_BACKLOG: usize = 1 << 16;
const DROPPED: &str = "(Some text was dropped while this terminal was stopped.)";
const PAGE_FULL: &str = "(Page full: SPACE goes on.)";

/// One thing for the printing head to do.
#[derive(Clone, Copy, PartialEq)]
enum Strike {
    Char(char),
    Newline,
    /// A new line unless the carriage is at the start of one.
    FreshLine,
    /// A new page unless there is room for a turn.
    MakeRoom,
    NewPage,
}

/// The queue of what is to be printed, and what has been.
pub struct Paper {
    queue: VecDeque<Strike>,
    /// The open line as it stands once the queue is printed.
    open: Option<OpenLine>,
    /// Erased characters are being shown, last first, after a backslash.
    rubbing_out: bool,
    /// Keys that a half-duplex terminal has already printed.
    printed_locally: VecDeque<char>,
    /// What has been printed. The carriage is at the end of the last line.
    pub sheet: VecDeque<String>,
    /// How many lines have been dropped from the start of the sheet.
    pub lines_dropped: usize,
    page_full: bool,
    needs_setup: bool,
    /// Whether text is being dropped. That is decided between batches, so a long file is typed whole.
    is_overflowing: bool,
    has_dropped_text: bool,
    /// The open line as the machine has it, which is printed when an overflow ends.
    latest_line: OpenLine,
}

impl Paper {
    pub fn new() -> Self {
        Self {
            queue: [Strike::NewPage].into(),
            open: None,
            rubbing_out: false,
            printed_locally: VecDeque::new(),
            sheet: [String::new()].into(),
            lines_dropped: 0,
            page_full: false,
            needs_setup: true,
            is_overflowing: false,
            has_dropped_text: false,
            latest_line: OpenLine::default(),
        }
    }

    pub fn receive(&mut self, output: &Output) {
        match output {
            Output::Line(_) | Output::Answered(_) if self.is_overflowing => self.has_dropped_text = true,
            Output::Line(line) => {
                self.begin_line(line);
                self.queue.push_back(Strike::Newline);
            }
            Output::Answered(line) => {
                let printed = self.open.as_ref().map(|open| format!("{}{}", open.prompt, open.typed));
                match printed.and_then(|printed| line.strip_prefix(&printed)) {
                    Some(rest) => self.echo(rest),
                    None => self.begin_line(line),
                }
                self.queue.extend([Strike::Newline, Strike::MakeRoom]);
                self.open = None;
            }
            Output::Cut if !self.queue.is_empty() => self.discard(),
            _ => {}
        }
    }

    /// Drops what has not been printed yet.
    pub fn discard(&mut self) {
        self.queue.truncate(usize::from(self.queue.front() == Some(&Strike::NewPage)));
        self.open = None;
        self.is_overflowing = false;
        self.has_dropped_text = false;
        self.turn_page();
    }

    /// ↑L: a new page on a tube, and the prompt again on paper.
    pub fn start_over(&mut self) {
        self.needs_setup = true;
        self.open = None;
        self.page_full = false;
        if self.queue.front() != Some(&Strike::NewPage) {
            self.queue.push_front(Strike::NewPage);
        }
    }

    /// Returns whether the page was waiting to be turned.
    pub fn turn_page(&mut self) -> bool {
        let was_full = std::mem::take(&mut self.page_full);
        if was_full {
            self.queue.push_front(Strike::NewPage);
        }
        was_full
    }

    pub fn show(&mut self, open_line: &OpenLine) {
        if self.is_overflowing {
            self.latest_line.clone_from(open_line);
            return;
        }
        self.print_open_line(open_line);
        self.latest_line.clone_from(open_line);
        self.is_overflowing = self.queue.len() > LONGEST_BACKLOG;
    }

    /// Takes text again once the backlog has gone down, and says if any was dropped.
    fn end_overflow(&mut self) {
        self.is_overflowing = false;
        if std::mem::take(&mut self.has_dropped_text) {
            self.receive(&Output::Line(DROPPED.into()));
        }
        self.print_open_line(&self.latest_line.clone());
    }

    fn print_open_line(&mut self, open_line: &OpenLine) {
        let typed = self.open.take().filter(|open| open.prompt == open_line.prompt).map(|open| open.typed);
        let added = typed.as_ref().and_then(|typed| open_line.typed.strip_prefix(typed));
        let erased = typed.as_ref().and_then(|typed| typed.strip_prefix(&open_line.typed));
        match (added, erased) {
            (Some(""), _) => {}
            (Some(added), _) => self.echo(added),
            (_, Some(erased)) if erased.chars().count() == 1 => {
                let opening = if std::mem::replace(&mut self.rubbing_out, true) { "" } else { "\\" };
                self.strike(&format!("{opening}{erased}"));
            }
            _ if *open_line == OpenLine::default() => return,
            _ => {
                self.strike(erased.map_or("", |_| "↑U"));
                self.begin_line(&format!("{}{}", open_line.prompt, open_line.typed));
            }
        }
        self.open = Some(open_line.clone());
    }

    pub fn note_local_echo(&mut self, glyph: char) {
        if self.printed_locally.len() < LONGEST_BACKLOG {
            self.printed_locally.push_back(glyph);
            self.add_to_sheet(&glyph.to_string());
        }
    }

    pub fn is_page_full(&self) -> bool {
        self.page_full
    }

    pub fn has_backlog(&self) -> bool {
        !self.queue.is_empty()
    }

    pub fn is_up_to_date(&self) -> bool {
        self.page_full || self.queue.is_empty()
    }

    pub fn next(&mut self, target: Target) -> Option<Vec<u8>> {
        let Target { model, line } = target;
        if std::mem::take(&mut self.needs_setup) {
            return Some(model.codes.setup.bytes(line));
        }
        if self.is_overflowing && self.queue.len() < LONGEST_BACKLOG / 2 {
            self.end_overflow();
        }
        let strike = *self.queue.front().filter(|_| !self.page_full)?;
        let column = self.sheet.back().map_or(0, |line| line.chars().count());
        let rows_left =
            if model.display == Medium::Storage { model.rows.saturating_sub(self.sheet.len()) } else { usize::MAX };
        let strike = match strike {
            Strike::Char(_) if column >= model.columns => Strike::Newline,
            Strike::Char(_) | Strike::Newline if rows_left == 0 => {
                self.page_full = true;
                return Some(self.print(PAGE_FULL, model));
            }
            _ => self.queue.pop_front()?,
        };
        Some(match (strike, &model.codes.clear) {
            (Strike::Char(c), _) => self.print(&c.to_string(), model),
            (Strike::NewPage | Strike::MakeRoom, Some(clear))
                if strike == Strike::NewPage || rows_left < ROOM_FOR_A_TURN =>
            {
                self.sheet = [String::new()].into();
                clear.bytes(line)
            }
            (Strike::NewPage | Strike::MakeRoom, _) => Vec::new(),
            (Strike::FreshLine, _) if column == 0 => Vec::new(),
            (Strike::FreshLine | Strike::Newline, _) => {
                self.sheet.push_back(String::new());
                self.lines_dropped += self.sheet.drain(..self.sheet.len().saturating_sub(LINES_KEPT)).len();
                model.codes.newline.bytes(line)
            }
        })
    }

    pub fn finish(&mut self, target: Target) -> Vec<u8> {
        let mid_line = self.sheet.back().is_some_and(|line| !line.is_empty());
        let newline = if mid_line { target.model.codes.newline.bytes(target.line) } else { Vec::new() };
        [newline, target.model.codes.finish.bytes(target.line)].concat()
    }

    fn print(&mut self, text: &str, model: &Model) -> Vec<u8> {
        let glyphs: String = text.chars().map(|c| model.glyph(c)).collect();
        self.add_to_sheet(&glyphs);
        glyphs.into_bytes()
    }

    fn add_to_sheet(&mut self, glyphs: &str) {
        if let Some(line) = self.sheet.back_mut() {
            line.push_str(glyphs);
        }
    }

    fn begin_line(&mut self, text: &str) {
        self.open = None;
        self.rubbing_out = false;
        self.printed_locally.clear();
        self.queue.push_back(Strike::FreshLine);
        self.strike(text);
    }

    fn echo(&mut self, text: &str) {
        if std::mem::take(&mut self.rubbing_out) && self.printed_locally.is_empty() {
            self.strike("\\");
        }
        for c in text.chars() {
            if self.printed_locally.pop_front().is_none() {
                self.queue.push_back(Strike::Char(c));
            }
        }
    }

    fn strike(&mut self, text: &str) {
        self.queue.extend(text.chars().map(Strike::Char));
    }
}
