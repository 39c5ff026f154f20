//! Holds back the end of a long text from slow paper, until it is asked for.
//!
//! Unlike a screen's pager, it takes none of the game's keys: the prompt is open all the while.

use std::collections::VecDeque;
use std::time::Duration;

use super::{Abilities, Command, PAGE_BREAK};

/// The longest that a page takes, from the first key of its command to the end of the next prompt.
const PAGE_TIME: Duration = Duration::from_secs(30);
/// A Teletype's carriage return, line feed and fill.
const LINE_END: usize = 3;
/// The characters allowed for the echo of the command.
const COMMAND: usize = 12;
/// The characters allowed for the next prompt, unless the last one was longer.
const USUAL_PROMPT: usize = 28;
/// Even a whole text stops after so many characters, which is within what a printing terminal can have waiting.
const LONGEST_WHOLE: usize = 50_000;

/// The rows that have not been printed, and how much of this page's time has gone.
#[derive(Default)]
pub struct PaperPager {
    rest: VecDeque<String>,
    /// The characters that have been sent since the last key.
    spent: usize,
    /// The length of the prompt at which that key was typed.
    prompt: usize,
    /// Whether the text is wanted all at once, however long it takes.
    is_whole: bool,
}

fn cost(row: &str) -> usize {
    row.chars().count() + LINE_END
}

impl PaperPager {
    /// Starts the time of a page, at a key.
    pub fn start_page(&mut self, prompt: &str) {
        self.spent = 0;
        self.prompt = prompt.chars().count();
    }

    /// Counts a row that is being printed, whatever it belongs to.
    pub fn count(&mut self, row: &str) {
        self.spent += cost(row);
    }

    /// Takes a text in place of any that was held back.
    pub fn hold(&mut self, rows: Vec<String>) {
        self.rest = rows.into();
        self.is_whole = false;
    }

    /// The same for a text that stops only at its own page breaks.
    pub fn hold_whole(&mut self, rows: Vec<String>) {
        self.rest = rows.into();
        self.is_whole = true;
    }

    pub fn has_more(&self) -> bool {
        !self.rest.is_empty()
    }

    /// As many rows as there is time for, and at least one. If more are left, the last says how to get them.
    pub fn next_page(&mut self, abilities: &Abilities) -> Vec<String> {
        let characters = PAGE_TIME.as_nanos().checked_div(abilities.character_time.as_nanos());
        let room = characters.map_or(usize::MAX, |characters| characters as usize);
        let room = room.saturating_sub(self.spent + COMMAND + self.prompt.max(USUAL_PROMPT));
        let room = if self.is_whole { LONGEST_WHOLE } else { room };
        let offer = format!("({} for more)", abilities.key_name(Command::More).unwrap_or(""));
        if let Some(end) = self.rest.iter().take(self.rows_within(room)).position(|row| row == PAGE_BREAK) {
            return self.rest.drain(..=end).take(end).chain([offer]).collect();
        }
        if self.rows_within(room) == self.rest.len() {
            return self.rest.drain(..).collect();
        }
        let fitting = self.rows_within(room.saturating_sub(cost(&offer))).max(1);
        // A paragraph that would only just begin waits for the next page.
        let gap = (fitting.div_ceil(2)..fitting).rfind(|&row| self.rest[row].is_empty());
        let mut page: Vec<String> = self.rest.drain(..gap.unwrap_or(fitting)).collect();
        while self.rest.pop_front_if(|row| row.is_empty()).is_some() {}
        if self.has_more() {
            page.push(offer);
        }
        page
    }

    fn rows_within(&self, room: usize) -> usize {
        let mut total = 0;
        for (count, row) in self.rest.iter().enumerate() {
            total += cost(row);
            if total > room {
                return count;
            }
        }
        self.rest.len()
    }
}
