//! Notices: what whoever sits at the host should know and the other terminals need not, such as a full path.

use std::collections::VecDeque;

use crate::machine::Machine;
use crate::machine::seat::SeatId;
use crate::machine::text::escape_controls;

/// Only the latest of those shown in the console are printed again when it closes.
const MOST_HELD: usize = 100;

/// Sends each notice to standard error, or into the game's text while a game has that terminal.
#[derive(Default)]
pub struct Notices {
    /// The seat that has the host's own terminal.
    console: Option<SeatId>,
    held: VecDeque<String>,
    latest: Option<String>,
}

impl Notices {
    pub fn redirect_to(&mut self, console: SeatId) {
        self.console = Some(console);
    }

    /// Whether notices are shown at this seat.
    pub fn are_shown_at(&self, seat: SeatId) -> bool {
        self.console == Some(seat)
    }

    pub fn give(&mut self, text: String, machine: &mut Machine) {
        if let Some(seat) = self.console {
            machine.say_to_seat(seat, text.as_str());
            if self.held.len() == MOST_HELD {
                self.held.pop_front();
            }
            self.held.push_back(text.clone());
        } else {
            warn(&text);
        }
        self.latest = Some(text);
    }

    /// The newest notice since this was last called, for a window's title.
    pub fn take_latest(&mut self) -> Option<String> {
        self.latest.take()
    }

    /// Goes back to standard error, and repeats there what went with the console's screen.
    pub fn stop_redirecting(&mut self) {
        self.console = None;
        for text in self.held.drain(..) {
            warn(&text);
        }
    }
}

/// Prints on standard error, which may be gone by now.
pub fn warn(text: &str) {
    super::streams::print_error(&format!("baudcade: {}", escape_controls(text)));
}
