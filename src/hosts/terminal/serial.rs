//! A serial port as a terminal's endpoint. It outlasts a hang-up, so nobody has to walk to the host.

use std::time::Duration;

use anyhow::Result;

use super::link::Link;
use super::port::{EighthBit, Port};
use super::threaded_link::ThreadedLink;
use super::{Connection, Endpoint, Terminal};
use crate::devices::Device;
use crate::devices::tty::Tty;
use crate::hosts::Runtime;
use crate::machine::Seating;
use crate::machine::storage::SaveResult;
use crate::machine::text::sentence;
use crate::machine::work::Work;

const RETRY: Duration = Duration::from_millis(500);
/// A terminal's own XOFF lasts a moment. One that lasts this long is a person's, or a set-up screen's.
const LONG_STOP: Duration = Duration::from_secs(2);

/// A port, and how its line stands.
pub struct Serial {
    port: Port,
    state: State,
}

enum State {
    Flowing,
    /// Nothing can be sent. Unless that ends first, the host is told why at this time.
    Stopped {
        explain_at: Option<Duration>,
    },
    /// The port has just gone, and the game is being saved.
    Saving(Option<Work<SaveResult>>),
    Gone {
        retry_at: Duration,
    },
}

impl Port {
    fn opening(&self) -> String {
        format!("{} is open: {}, {}.", self.path, self.model.name, self.line)
    }
}

impl Serial {
    /// A port that will not open is an error, unless it is one of a time-sharing machine's lines. That is waited for.
    pub fn open(port: Port, seating: Seating, runtime: &mut Runtime) -> Result<Terminal<Self>> {
        let (link, state) = match port.open(EighthBit::ByFraming, &runtime.waker()) {
            Ok((link, warnings)) => {
                runtime.notice(port.opening());
                warnings.into_iter().for_each(|warning| runtime.notice(warning));
                (Some(link), State::Flowing)
            }
            Err(fault) if runtime.machine.is_time_shared() => {
                runtime.notice(format!("{} Waiting for it.", sentence(fault)));
                (None, State::Gone { retry_at: runtime.now() + RETRY })
            }
            Err(fault) => return Err(fault),
        };
        let tty = Tty::new(port.model.clone(), Some(port.line));
        Ok(Terminal::new(Self { port, state }, tty, link, seating, runtime))
    }

    fn report_gone(&self, saving: Option<Work<SaveResult>>, runtime: &mut Runtime) {
        let saved = match saving.map_or(Ok(None), |work| work.result().flatten()) {
            Ok(name) => name.map_or(String::new(), |name| format!(" The game is saved as {name}.")),
            Err(fault) => format!(" {fault}"),
        };
        runtime.notice(format!("{} has gone.{saved} Waiting for it to come back.", self.port.path));
    }

    fn reconnect(&self, connection: &mut Connection<ThreadedLink>, runtime: &mut Runtime) -> State {
        let Ok((link, _)) = self.port.open(EighthBit::ByFraming, &runtime.waker()) else {
            return State::Gone { retry_at: runtime.now() + RETRY };
        };
        connection.link = Some(link);
        connection.start_over();
        // A screen is drawn again, but what paper missed has to be said again.
        if connection.tty.abilities().screen.is_none() {
            runtime.machine.reintroduce(connection.seat);
        }
        runtime.refresh(connection.seat, connection);
        runtime.notice(self.port.opening());
        State::Flowing
    }
}

impl Endpoint for Serial {
    type Link = ThreadedLink;

    fn name(&self) -> &str {
        &self.port.path
    }

    fn outlasts_user(&self) -> bool {
        true
    }

    fn maintain(&mut self, connection: &mut Connection<ThreadedLink>, runtime: &mut Runtime) {
        let now = runtime.now();
        let is_blocked = connection.link.as_ref().is_some_and(|link| !link.has_room());
        self.state = match std::mem::replace(&mut self.state, State::Flowing) {
            State::Saving(work) if work.as_ref().is_none_or(Work::is_finished) => {
                self.report_gone(work, runtime);
                State::Gone { retry_at: now + RETRY }
            }
            State::Gone { retry_at } if now >= retry_at => self.reconnect(connection, runtime),
            unchanged @ (State::Saving(_) | State::Gone { .. }) => unchanged,
            _ if connection.link.is_none() => {
                State::Saving(runtime.machine.job_of(connection.seat).and_then(|job| runtime.machine.save(job)))
            }
            _ if !connection.tty.is_stopped() && !is_blocked => State::Flowing,
            State::Flowing => State::Stopped { explain_at: Some(now + LONG_STOP) },
            State::Stopped { explain_at: Some(at) } if now >= at => {
                let why = if is_blocked {
                    "is taking nothing. Is CTS wired?"
                } else {
                    "has sent XOFF. Control-Q there goes on."
                };
                runtime.notice(format!("{} {why}", self.port.path));
                State::Stopped { explain_at: None }
            }
            unchanged => unchanged,
        };
    }

    fn next_wake(&self) -> Option<Duration> {
        match self.state {
            State::Stopped { explain_at } => explain_at,
            State::Gone { retry_at } => Some(retry_at),
            State::Flowing | State::Saving(_) => None,
        }
    }
}
