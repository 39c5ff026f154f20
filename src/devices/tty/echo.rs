//! A line that returns what is sent down it: a half-duplex current loop, a loopback plug, a modem that takes commands.
//! Its echo must not be taken for typing, or the program would answer its own prompts for ever.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

/// How long a byte may take to come back.
const ROUND_TRIP: Duration = Duration::from_secs(2);
/// How long a byte that may be an echo waits for the next to settle it, on top of a few character times.
const PATIENCE: Duration = Duration::from_millis(100);
/// The line echoes if it returns this many of the first bytes sent, and has stopped once it fails to return as many.
const OPENING: usize = 8;
/// An echo that starts later is known by a run this long, at least half of whose bytes differ.
const RUN: usize = 16;
/// After a byte is lost or garbled, so many must agree to find the place again.
const RESYNC: usize = 3;
const MOST_SENT: usize = 1 << 16;
const MOST_TYPED: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// It is too early to tell.
    Untried,
    Absent,
    Present,
}

/// Sees both directions of one line, and takes the echo out of what comes in.
pub struct Echo {
    state: State,
    /// The bytes that may yet come back, each with the time when it was sent. They have no parity, and no NUL.
    sent: VecDeque<(u8, Duration)>,
    /// Bytes that have come, and may be either an echo or keys.
    held: Vec<u8>,
    release_at: Duration,
    patience: Duration,
    /// The latest bytes that were passed on as keys, in the same form as `sent`.
    typed: Vec<u8>,
    /// How many bytes in a row have failed to come back.
    missed: usize,
    last_returned: u8,
}

fn data(byte: u8) -> u8 {
    byte & 0x7f
}

impl Echo {
    pub fn new(character_time: Duration) -> Self {
        Self {
            state: State::Untried,
            sent: VecDeque::new(),
            held: Vec::new(),
            release_at: Duration::ZERO,
            patience: PATIENCE + 4 * character_time,
            typed: Vec::new(),
            missed: 0,
            last_returned: 0,
        }
    }

    pub fn is_present(&self) -> bool {
        self.state == State::Present
    }

    /// When the held bytes must be given up as keys.
    pub fn deadline(&self) -> Option<Duration> {
        (!self.held.is_empty()).then_some(self.release_at)
    }

    pub fn note_sent(&mut self, bytes: &[u8], now: Duration) {
        self.sent.extend(bytes.iter().map(|&byte| (data(byte), now)).filter(|&(byte, _)| byte != 0));
        self.sent.drain(..self.sent.len().saturating_sub(MOST_SENT));
    }

    /// Takes what has arrived, and returns what was typed. No bytes means that none are waiting to be read.
    pub fn filter(&mut self, bytes: &[u8], now: Duration) -> Vec<u8> {
        let mut keys = Vec::new();
        if bytes.is_empty() {
            self.give_up_waiting(now, &mut keys);
        }
        for &byte in bytes {
            self.release_at = now + self.patience;
            match self.state {
                _ if data(byte) == 0 => keys.push(byte),
                State::Absent => keys.push(byte),
                State::Untried => self.compare_with_opening(byte, &mut keys),
                State::Present => self.follow(byte, &mut keys),
            }
        }
        self.typed.extend(keys.iter().map(|&byte| data(byte)).filter(|&byte| byte != 0));
        self.typed.drain(..self.typed.len().saturating_sub(MOST_TYPED));
        if !keys.is_empty()
            && let Some(end) = self.find_late_echo()
        {
            self.returned(end + self.held.len());
            self.held.clear();
            self.typed.clear();
            keys.clear();
        }
        keys
    }

    fn give_up_waiting(&mut self, now: Duration, keys: &mut Vec<u8>) {
        if now >= self.release_at {
            keys.append(&mut self.held);
        }
        // The opening is kept until something has come, since the far end may be slow to start.
        if self.state == State::Untried && (self.typed.is_empty() || !self.held.is_empty()) {
            return;
        }
        while self.sent.pop_front_if(|(_, at)| now >= *at + ROUND_TRIP).is_some() {
            self.missed += 1;
        }
        if self.missed >= OPENING {
            self.state = State::Absent;
        }
    }

    fn compare_with_opening(&mut self, byte: u8, keys: &mut Vec<u8>) {
        self.held.push(byte);
        if !self.was_sent_at(0, &self.held) {
            keys.append(&mut self.held);
        } else if self.held.len() == OPENING {
            self.held.clear();
            self.returned(OPENING);
        }
    }

    /// Drops a byte if it is the next that was sent. Any other is a key, unless those after it show it to be damage.
    fn follow(&mut self, byte: u8, keys: &mut Vec<u8>) {
        let is_line_end = |byte| matches!(data(byte), b'\r' | b'\n');
        if self.was_sent_at(0, &[byte]) {
            keys.append(&mut self.held);
            self.returned(1);
            return;
        }
        // Another computer's echo turns each CR or LF into both.
        if is_line_end(byte) && is_line_end(self.last_returned) && !self.sent.is_empty() {
            return;
        }
        self.held.push(byte);
        if let Some(tail) = self.held.last_chunk::<RESYNC>()
            && let Some(start) = (0..=self.held.len()).find(|&start| self.was_sent_at(start, tail))
        {
            self.held.clear();
            self.returned(start + RESYNC);
        } else if self.sent.is_empty() || self.held.len() == 2 * RUN {
            keys.append(&mut self.held);
        }
    }

    /// If the latest keys are a run of our own output, where it ends in `sent`.
    fn find_late_echo(&self) -> Option<usize> {
        let run = self.typed.last_chunk::<RUN>()?;
        // People retype what they read, but not its control codes; and what they type twice has been echoed by us.
        let could_be_typed = !run[..RUN - 1].iter().any(|&byte| byte < b' ' && byte != b'\r')
            || BTreeSet::from_iter(run).len() < RUN / 2
            || self.typed[..self.typed.len() - 1].windows(RUN).any(|earlier| earlier == run);
        if could_be_typed {
            return None;
        }
        let length_of_match = |&end: &usize| {
            let pairs = self.sent.range(..end).rev().zip(self.typed.iter().rev());
            pairs.take_while(|((sent, _), typed)| sent == *typed).count()
        };
        (RUN..=self.sent.len()).rev().filter(|end| self.was_sent_at(end - RUN, run)).max_by_key(length_of_match)
    }

    fn was_sent_at(&self, start: usize, bytes: &[u8]) -> bool {
        (start..).zip(bytes).all(|(index, &byte)| self.sent.get(index).is_some_and(|&(sent, _)| sent == data(byte)))
    }

    /// Records that the first so many bytes of `sent` have come back.
    fn returned(&mut self, count: usize) {
        self.last_returned = self.sent.drain(..count.min(self.sent.len())).next_back().map_or(0, |(byte, _)| byte);
        self.state = State::Present;
        self.missed = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MENU: &str = "BAUDCADE.\r\n\x001 R BLOOP\r\n2 R ROTATE\r\n3 R TUMBLE\r\nHELP explains, KJOB leaves.\r\n.";

    /// Sends one text, gets the other back a byte at a time, and returns the keys once the line is quiet.
    fn exchange(echo: &mut Echo, sent: &str, received: &str) -> String {
        let now = echo.release_at + 2 * ROUND_TRIP;
        let mut keys = echo.filter(&[], now);
        echo.note_sent(sent.as_bytes(), now);
        for byte in received.bytes() {
            keys.extend(echo.filter(&[byte], now));
        }
        keys.extend(echo.filter(&[], now + ROUND_TRIP));
        assert_eq!(echo.deadline(), None);
        String::from_utf8(keys).unwrap().replace('\0', "")
    }

    fn looped() -> Echo {
        let mut echo = Echo::new(Duration::ZERO);
        assert_eq!(exchange(&mut echo, MENU, MENU), "");
        assert!(echo.is_present());
        echo
    }

    #[test]
    fn keys_get_through_the_middle_of_an_echo() {
        assert_eq!(exchange(&mut looped(), MENU, &(MENU.replace("OTA", "O\x03TA") + "2\r")), "\x032\r");
    }

    #[test]
    fn a_damaged_echo_is_still_dropped() {
        for (right, wrong) in [("BLOOP", "BOOP"), ("TUMBLE", "TU#%LE"), ("\r\n", "\r\n\r\n")] {
            assert_eq!(exchange(&mut looped(), MENU, &MENU.replace(right, wrong)), "", "{wrong:?}");
        }
    }

    #[test]
    fn an_echo_may_start_and_stop_at_any_time() {
        let mut echo = Echo::new(Duration::ZERO);
        assert_eq!(exchange(&mut echo, MENU, "BAx"), "BAx");
        assert!(exchange(&mut echo, MENU, MENU).len() < RUN && echo.is_present());
        assert_eq!(exchange(&mut echo, MENU, ""), "");
        assert_eq!(exchange(&mut echo, "B", "B"), "B");
        assert!(!echo.is_present());
    }

    #[test]
    fn typing_is_not_taken_for_an_echo() {
        let mut echo = Echo::new(Duration::ZERO);
        assert_eq!(exchange(&mut echo, MENU, "B"), "B");
        let (line, arrows) = ("turn left\r\nmove forward\r\n", "\x1b[C".repeat(20));
        let pasted = line.repeat(2);
        for (sent, typed) in [(MENU, "HELP explains, KJOB leaves.\r"), (&arrows, &arrows), ("", &pasted), (line, line)]
        {
            assert_eq!(exchange(&mut echo, sent, typed), typed);
        }
        assert!(!echo.is_present());
    }
}
