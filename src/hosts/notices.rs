//! Notices: what whoever sits at the host should know and the other terminals need not, such as a full path.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use crate::machine::Machine;
use crate::machine::seat::SeatId;
use crate::machine::text::escape_controls;

/// Only the latest of those shown in the console are printed again when it closes.
const MOST_HELD: usize = 100;
/// If standard error is this many of the operator's lines behind, further ones are dropped.
const MOST_QUEUED: usize = 2000;
/// How long an exit waits for those that are queued.
const LAST_LINES_WITHIN: Duration = Duration::from_millis(100);

/// Sends each notice to standard error, or into the game's text while a game has that terminal.
#[derive(Default)]
pub struct Notices {
    /// The seat that has the host's own terminal.
    console: Option<SeatId>,
    held: VecDeque<String>,
    latest: Option<String>,
    operator: Option<OperatorsLog>,
}

/// Standard error by way of a thread, so that a reader who has stalled holds up no line.
struct OperatorsLog {
    queue: SyncSender<String>,
    /// It is closed once the queue has been closed and emptied.
    ended: Receiver<()>,
}

impl Drop for OperatorsLog {
    fn drop(&mut self) {
        self.queue = mpsc::sync_channel(0).0;
        _ = self.ended.recv_timeout(LAST_LINES_WITHIN);
    }
}

impl Notices {
    /// For a time-sharing machine. Each notice gets its time, and no user sees any.
    pub fn for_operator() -> Self {
        let (queue, lines) = mpsc::sync_channel::<String>(MOST_QUEUED);
        let (end, ended) = mpsc::channel();
        std::thread::spawn(move || {
            lines.iter().for_each(|line| warn(&line));
            drop(end);
        });
        Self { operator: Some(OperatorsLog { queue, ended }), ..Self::default() }
    }

    pub fn redirect_to(&mut self, console: SeatId) {
        self.console = Some(console);
    }

    pub fn has_console(&self) -> bool {
        self.console.is_some()
    }

    /// Whether notices are shown at this seat.
    pub fn are_shown_at(&self, seat: SeatId) -> bool {
        self.console == Some(seat) && self.operator.is_none()
    }

    pub fn give(&mut self, text: String, machine: &mut Machine) {
        if let Some(operator) = &self.operator {
            let line = format!("{} {text}", super::local_time().format("%F %T"));
            if self.console.is_some() {
                self.hold(line);
            } else {
                _ = operator.queue.try_send(line);
            }
            return;
        }
        if let Some(seat) = self.console {
            machine.say_to_seat(seat, text.as_str());
            self.hold(text.clone());
        } else {
            warn(&text);
        }
        self.latest = Some(text);
    }

    fn hold(&mut self, text: String) {
        if self.held.len() == MOST_HELD {
            self.held.pop_front();
        }
        self.held.push_back(text);
    }

    /// The newest notice since this was last called, for a window's title.
    pub fn take_latest(&mut self) -> Option<String> {
        self.latest.take()
    }

    /// Goes back to standard error, and repeats there what went with the console's screen.
    pub fn stop_redirecting(&mut self) {
        self.console = None;
        for text in self.take_held() {
            warn(&text);
        }
    }

    /// What has been kept from standard error while the console had it.
    pub fn take_held(&mut self) -> VecDeque<String> {
        std::mem::take(&mut self.held)
    }
}

/// Prints on standard error, which may be gone by now.
pub fn warn(text: &str) {
    super::streams::print_error(&format!("baudcade: {}", escape_controls(text)));
}
