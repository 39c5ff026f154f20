//! A seat's text on its way to the device: fitted to its width, and paged if it is long.

use std::collections::VecDeque;

use super::{Abilities, HostEvent, Key, Outgoing, Output};
use crate::machine::game::{Body, Message};
use crate::machine::text::{NARROW, wrap};

/// How much of a seat's text is kept for `XSPOOL TTY:`.
const LINES_KEPT: usize = 10_000;
/// Prose is hard to read in longer lines.
const WIDEST_PROSE: usize = 78;
/// Two columns of a menu must fit a Teletype.
const MENU_COLUMN: usize = 36;

/// The queue for one device, and the pager in front of it.
#[derive(Default)]
pub struct Outbox {
    queue: Vec<Outgoing>,
    /// Whether text has taken over the screen.
    hides_picture: bool,
    /// Rows that wait for the reader to turn the page.
    unread: VecDeque<String>,
    transcript: VecDeque<String>,
}

pub fn fits_two_columns(abilities: &Abilities) -> bool {
    abilities.columns >= 2 * MENU_COLUMN
}

fn wrapped<'a>(lines: impl Iterator<Item = &'a str>, abilities: &Abilities) -> Vec<String> {
    let columns = abilities.columns.min(WIDEST_PROSE);
    // A narrow screen cannot spare the indent.
    let outdented = |line: &'a str| line.strip_prefix("  ").filter(|_| columns < NARROW).unwrap_or(line);
    lines.flat_map(|line| wrap(outdented(line), columns)).collect()
}

fn rows_of(body: &Body, abilities: &Abilities) -> Vec<String> {
    match body {
        Body::Phrase(phrase) if phrase.is_omitted(abilities.columns) => Vec::new(),
        Body::Phrase(phrase) => wrapped(phrase.fitting(abilities.columns).split('\n'), abilities),
        Body::Lines(lines) => wrapped(lines.iter().map(String::as_str), abilities),
        Body::Menu(items) => {
            let depth = if fits_two_columns(abilities) { items.len().div_ceil(2) } else { items.len() };
            let line = |row: usize| format!("{:MENU_COLUMN$} {}", items[row], items.get(depth + row).map_or("", |s| s));
            let lines: Vec<String> = (0..depth).map(line).collect();
            wrapped(lines.iter().map(|line| line.trim_end()), abilities)
        }
        Body::Quotations(lines) => {
            lines.iter().flat_map(|line| line.rows(&abilities.spelling, abilities.columns)).collect()
        }
        Body::Rows(rows) => rows.clone(),
    }
}

impl Outbox {
    pub fn take(&mut self) -> Vec<Outgoing> {
        std::mem::take(&mut self.queue)
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn send(&mut self, output: Output) {
        if let Output::Line(line) | Output::Answered(line) = &output {
            if self.transcript.len() == LINES_KEPT {
                self.transcript.pop_front();
            }
            self.transcript.push_back(line.clone());
        }
        self.queue.push(Outgoing::Device(output));
    }

    pub fn notify_host(&mut self, event: HostEvent) {
        self.queue.push(Outgoing::Host(event));
    }

    /// Prints a message. A paged one that does not fit takes over the screen, and comes a page at a time.
    pub fn say(&mut self, message: &Message, abilities: &Abilities) {
        let rows = rows_of(&message.body, abilities);
        let room =
            abilities.screen.map(|rows| if self.hides_picture { rows.without_picture } else { rows.under_picture });
        if message.is_paged && room.is_some_and(|room| rows.len() >= room) {
            self.unread = rows.into();
            self.turn_page(abilities);
        } else {
            for row in rows {
                self.send(Output::Line(row));
            }
        }
    }

    /// The latest text, oldest line first.
    pub fn transcript(&self) -> String {
        self.transcript.iter().map(String::as_str).collect::<Vec<_>>().join("\n")
    }

    pub fn hides_picture(&self) -> bool {
        self.hides_picture
    }

    pub fn has_unread(&self) -> bool {
        !self.unread.is_empty()
    }

    pub fn drop_unread(&mut self) {
        self.unread.clear();
    }

    /// Starts the text afresh, under the picture.
    pub fn clear_screen(&mut self) {
        self.hides_picture = false;
        self.send(Output::NewPage);
    }

    pub fn reveal_picture(&mut self) {
        self.drop_unread();
        if self.hides_picture {
            self.clear_screen();
        }
    }

    /// Offers a key to the pager, and returns whether that used it up.
    ///
    /// SPACE and RETURN turn the page, and Q stops the reading. Any other key stops it too, and then counts as typed.
    pub fn take_key(&mut self, key: Key, is_playing: bool, abilities: &Abilities) -> bool {
        let was_reading = self.has_unread();
        if was_reading && key.is_space_or_return() {
            self.turn_page(abilities);
            return true;
        }
        self.drop_unread();
        let covers_game = self.hides_picture && is_playing;
        if covers_game {
            self.reveal_picture();
        }
        was_reading && matches!(key.printable(), Some('q' | 'Q')) || covers_game && key.is_space_or_return()
    }

    fn turn_page(&mut self, abilities: &Abilities) {
        let page = abilities.screen.map_or(usize::MAX, |screen| screen.without_picture.saturating_sub(1).max(1));
        self.hides_picture = true;
        self.send(Output::NewPage);
        let rows: Vec<String> = self.unread.drain(..page.min(self.unread.len())).collect();
        for row in rows {
            self.send(Output::Line(row));
        }
    }
}
