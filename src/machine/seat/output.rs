//! A seat's text on its way to the device: fitted to its width, and paged if it is long.

use std::collections::VecDeque;

use super::pager::{CLOSE, MORE, PAGE_BREAK, Pager};
use super::paper_pager::PaperPager;
use super::{Abilities, Command, HostEvent, Key, Outgoing, Output, TextRows};
use crate::machine::game::{Body, Message};
use crate::machine::text::{NARROW, Row, wrap};

/// How many lines of a seat's text are kept for `XSPOOL TTY:`.
const LINES_KEPT: usize = 10_000;
/// Prose is hard to read in longer lines.
const WIDEST_PROSE: usize = 78;
/// Two columns of a menu must fit a Teletype.
const MENU_COLUMN: usize = 36;

/// The queue for one device, and the pagers in front of it.
#[derive(Default)]
pub struct Outbox {
    queue: Vec<Outgoing>,
    /// Whether text has taken over the screen.
    hides_picture: bool,
    pager: Pager,
    pub paper_pager: PaperPager,
    transcript: VecDeque<String>,
}

pub fn fits_two_columns(abilities: &Abilities) -> bool {
    abilities.columns >= 2 * MENU_COLUMN
}

fn wrapped<'a>(lines: impl Iterator<Item = &'a str>, abilities: &Abilities) -> Vec<String> {
    let columns = abilities.columns.min(WIDEST_PROSE);
    // A narrow screen cannot spare the indent.
    let outdented = |line: &'a str| line.strip_prefix("  ").filter(|_| columns < NARROW).unwrap_or(line);
    let rows = |line: &'a str| if line == PAGE_BREAK { vec![line.to_owned()] } else { wrap(outdented(line), columns) };
    lines.flat_map(rows).collect()
}

fn rows_of(body: &Body, abilities: &Abilities) -> Vec<Row> {
    let rows = match body {
        Body::Rows(rows) => return rows.clone(),
        Body::Phrase(phrase) if phrase.is_omitted(abilities.columns) => Vec::new(),
        Body::Phrase(phrase) => {
            wrapped(phrase.for_device(abilities.columns, abilities.has_keypad).split('\n'), abilities)
        }
        Body::Lines(lines) => wrapped(lines.iter().map(String::as_str), abilities),
        Body::ByWidth(forms) => {
            let fitting = forms.iter().find(|(columns, _)| *columns <= abilities.columns).or(forms.last());
            let lines = fitting.map_or(&[][..], |(_, lines)| lines);
            // The rows of a figure keep their places, so they lose their indent all together or not at all.
            if lines.iter().all(|line| line.starts_with("  ")) {
                wrapped(lines.iter().map(String::as_str), abilities)
            } else {
                lines.iter().flat_map(|line| wrap(line, abilities.columns.min(WIDEST_PROSE))).collect()
            }
        }
        Body::Menu(items) => {
            let depth = if fits_two_columns(abilities) { items.len().div_ceil(2) } else { items.len() };
            let line = |row: usize| format!("{:MENU_COLUMN$} {}", items[row], items.get(depth + row).map_or("", |s| s));
            let lines: Vec<String> = (0..depth).map(line).collect();
            wrapped(lines.iter().map(|line| line.trim_end()), abilities)
        }
        Body::Quotations(lines) => {
            lines.iter().flat_map(|line| line.rows(&abilities.spelling, abilities.columns)).collect()
        }
    };
    rows.into_iter().map(Row::from).collect()
}

impl Outbox {
    pub fn take(&mut self) -> Vec<Outgoing> {
        std::mem::take(&mut self.queue)
    }

    /// An outbox with nothing but what this one has still to send.
    pub fn renewed(self) -> Self {
        Self { queue: self.queue, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn send(&mut self, output: Output) {
        if let Output::Line(line) = &output {
            self.paper_pager.count(line);
        }
        if let Output::Line(line) | Output::Answered(line) = &output {
            if self.transcript.len() == LINES_KEPT {
                self.transcript.pop_front();
            }
            self.transcript.push_back(line.text.clone());
        }
        self.queue.push(Outgoing::Device(output));
    }

    pub fn notify_host(&mut self, event: HostEvent) {
        self.queue.push(Outgoing::Host(event));
    }

    /// Prints a message. A paged one that does not fit takes over the screen, and comes a page at a time.
    pub fn say(&mut self, message: &Message, may_page: bool, abilities: &Abilities) {
        let terse = message.terse.as_ref().filter(|_| abilities.is_slow_paper);
        let rows = rows_of(terse.unwrap_or(&message.body), abilities);
        let room = |screen: TextRows| if self.hides_picture { screen.without_picture } else { screen.under_picture };
        match abilities.screen.filter(|&screen| may_page && message.is_paged && rows.len() >= room(screen)) {
            Some(screen) => {
                self.pager = Pager::new(&rows, screen.without_picture.saturating_sub(1));
                self.show_page();
            }
            None => {
                let rows = rows.into_iter().map(|row| if row.text == PAGE_BREAK { Row::default() } else { row });
                if may_page && message.is_cut_on_paper && abilities.is_slow_paper {
                    self.paper_pager.hold(rows.map(|row| row.text).collect());
                    self.print_more(abilities);
                } else {
                    rows.for_each(|row| self.send(Output::Line(row)));
                }
            }
        }
    }

    /// Prints the next page of what slow paper has begun, if there is one.
    pub fn print_more(&mut self, abilities: &Abilities) {
        for row in self.paper_pager.next_page(abilities) {
            self.send(Output::Line(row.into()));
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
        self.pager.has_more()
    }

    pub fn drop_unread(&mut self) {
        self.pager = Pager::default();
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
    /// SPACE and RETURN turn the page, the wheel turns it either way, and Q stops the reading. Any other key stops it
    /// too, and then counts as typed.
    pub fn take_key(&mut self, key: &Key, is_playing: bool) -> bool {
        let is_click = |name: &str| matches!(key, Key::Click(clicked) if clicked == name);
        let was_reading = self.has_unread();
        let goes_on = key.is_space_or_return() || is_click(MORE);
        let is_wheel = matches!(key, Key::Command(Command::ScrollUp | Command::ScrollDown));
        if was_reading && goes_on || self.hides_picture && is_wheel {
            if self.pager.turn(*key != Key::Command(Command::ScrollUp)) {
                self.show_page();
            }
            return true;
        }
        self.drop_unread();
        let covers_game = self.hides_picture && is_playing;
        if covers_game || is_click(CLOSE) {
            self.reveal_picture();
        }
        was_reading && matches!(key.printable(), Some('q' | 'Q')) || covers_game && goes_on || is_click(CLOSE)
    }

    fn show_page(&mut self) {
        self.hides_picture = true;
        self.send(Output::NewPage);
        for row in self.pager.page().to_vec() {
            self.send(Output::Line(row));
        }
    }
}
