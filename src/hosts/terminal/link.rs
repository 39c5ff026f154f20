//! The main thread's end of a two-way byte stream, and leaving the terminal at its far end in order.

use std::io;
use std::time::{Duration, Instant};

use crate::devices::Device;
use crate::devices::tty::Tty;

/// Nothing more is made for a stream that has this many bytes still to take.
const MOST_UNSENT: usize = 32;
/// How long an exit waits for the last output to be taken.
pub const CLOSING_TIME: Duration = Duration::from_secs(1);
/// How often to look whether it has been.
pub const CLOSING_POLL: Duration = Duration::from_millis(2);

/// A stream to a terminal. None of its methods blocks.
pub trait Link {
    /// Some of the bytes that have come, perhaps none; or None once no more ever will.
    fn receive(&mut self, now: Duration) -> Option<Vec<u8>>;
    fn send(&mut self, bytes: Vec<u8>);
    /// How many bytes the stream has still to take.
    fn unsent(&self) -> usize;
    fn read_fault(&self) -> Option<&io::Error>;
    fn write_fault(&self) -> Option<&io::Error>;
    /// Gives up whatever has not been sent.
    fn abandon(&mut self) {}

    fn cannot_write(&self) -> bool {
        self.write_fault().is_some()
    }

    fn has_room(&self) -> bool {
        self.unsent() < MOST_UNSENT
    }

    /// Sends what the terminal is ready for.
    fn carry(&mut self, tty: &mut Tty, now: Duration) {
        if self.has_room() {
            self.send(tty.transmit(now));
        }
    }
}

/// Sends what is left for a while, and then the bytes that leave the terminal in order.
pub struct SignOff {
    started: Duration,
    is_finish_sent: bool,
    /// What is sent after all else.
    last_words: &'static str,
}

impl SignOff {
    pub fn new(now: Duration, last_words: &'static str) -> Self {
        Self { started: now, is_finish_sent: false, last_words }
    }

    /// Does what can be done now. Returns whether it is over. Each of the two stages may last for `patience`.
    pub fn step(&mut self, link: &mut dyn Link, tty: &mut Tty, patience: Duration, now: Duration) -> bool {
        if !self.is_finish_sent {
            link.carry(tty, now);
            self.is_finish_sent = tty.next_wake().is_none() || now >= self.started + patience;
            if self.is_finish_sent {
                link.send([&tty.finish(), self.last_words.as_bytes()].concat());
            }
        }
        link.cannot_write() || self.is_finish_sent && link.unsent() == 0 || now >= self.started + 2 * patience
    }

    /// Does it all, and waits meanwhile.
    pub fn wait_for(link: &mut dyn Link, tty: &mut Tty, now: Duration) {
        let (mut sign_off, started) = (Self::new(now, ""), Instant::now());
        while !sign_off.step(link, tty, CLOSING_TIME, now + started.elapsed()) {
            std::thread::sleep(CLOSING_POLL);
        }
    }
}
