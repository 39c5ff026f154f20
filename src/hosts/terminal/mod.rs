//! A terminal at the other end of any byte stream: the console, a pipe or a serial port.

mod console;
pub mod line_test;
mod link;
pub mod port;
pub mod probe;
mod raw_mode;
mod serial;
mod sixel;

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::Result;

pub use console::Console;
pub use serial::Serial;

use super::runtime::Station;
use super::signals::Signal;
use super::{Host, Runtime};
use crate::devices::tty::{Echo, Tty};
use crate::devices::{Device, Keystroke};
use crate::machine::seat::{HostEvent, SeatId};
use crate::machine::{JobId, Machine};
use link::Link;

/// What sets one kind of stream apart from another. The defaults are those of a stream that lasts for one user.
pub trait Endpoint {
    /// What the host calls it, at the start of a notice.
    fn name(&self) -> &str;

    /// Fails if the stream has ended in a way that is an error of the program's run.
    fn check(&self, _link: &Link) -> Result<()> {
        Ok(())
    }

    /// Whether its keys were not typed by someone watching, so that each must wait until the game is ready for it.
    fn is_pipe(&self) -> bool {
        false
    }

    /// Whether it greets the next user after a logout. Otherwise a logout, like the stream's end, ends the program.
    fn outlasts_user(&self) -> bool {
        false
    }

    /// See [`Host::needs_foreground`].
    fn needs_foreground(&self) -> bool {
        false
    }

    /// Sees each key before the terminal does.
    fn intercept(&mut self, _stroke: &Keystroke, _runtime: &mut Runtime) {}

    /// Called in each round, to look after the stream: it may open it again, or say why it is stuck.
    fn maintain(&mut self, _connection: &mut Connection, _runtime: &mut Runtime) {}

    /// When [`Endpoint::maintain`] next has something to do.
    fn next_wake(&self) -> Option<Duration> {
        None
    }

    fn signal(&mut self, _signal: Signal, _connection: &mut Connection, _runtime: &mut Runtime) -> Result<()> {
        Ok(())
    }
}

/// A terminal's model of what it shows, and the stream to it.
pub struct Connection {
    job: JobId,
    seat: SeatId,
    tty: Tty,
    /// None for a pipe, which cannot return what it is sent.
    echo: Option<Echo>,
    /// None while the stream is gone.
    link: Option<Link>,
    /// Whether the terminal has been left in order, so that nothing more may be sent.
    is_signed_off: bool,
    greets_again: bool,
    is_logged_out: bool,
}

impl Connection {
    fn sign_off(&mut self, now: Duration) {
        if let Some(link) = self.link.as_ref().filter(|_| !self.is_signed_off) {
            link.sign_off(&mut self.tty, now);
        }
        self.is_signed_off = true;
    }

    fn send(&mut self, now: Duration) {
        if let Some(link) = self.link.as_ref().filter(|link| link.has_room()) {
            let bytes = self.tty.transmit(now);
            if let Some(echo) = &mut self.echo {
                echo.note_sent(&bytes, now);
            }
            link.send(bytes);
        }
    }

    /// Forgets all that is known of the terminal and its line, and sends the screen again.
    fn start_over(&mut self) {
        self.tty.start_over();
        if let Some(echo) = &mut self.echo {
            *echo = Echo::new(self.tty.character_time());
        }
    }

    /// Drops the keys that have not been read, as the system does at control-Z.
    fn discard_input(&self) {
        while self.echo.is_some() && self.link.as_ref().and_then(Link::receive).is_some_and(|bytes| !bytes.is_empty()) {
        }
    }

    /// When the bytes that have come must be taken for what they are, though no more follow.
    fn input_deadline(&self) -> Option<Duration> {
        self.echo.as_ref().and_then(Echo::deadline).or(self.tty.decoding_deadline())
    }
}

impl Station for Connection {
    fn device(&mut self) -> &mut dyn Device {
        &mut self.tty
    }

    fn handle_event(&mut self, event: HostEvent, machine: &mut Machine) {
        match event {
            HostEvent::LoggedOut if self.greets_again => machine.greet(self.seat),
            HostEvent::LoggedOut => self.is_logged_out = true,
            HostEvent::DeviceWanted(_) => machine.say_to_seat(self.seat, "Only a window can show another device."),
            HostEvent::Started(_) => {}
        }
    }
}

/// The host for one terminal. It decodes what comes down the stream, and sends no faster than the stream takes.
pub struct Terminal<E> {
    endpoint: E,
    connection: Connection,
    /// Keys that have been decoded and not yet pressed. No more is read while there are any.
    waiting: VecDeque<Keystroke>,
    /// Whether the last read brought bytes, so that more may be ready at once.
    may_have_input: bool,
    has_input_ended: bool,
    has_reported_echo: bool,
    is_finished: bool,
}

impl<E: Endpoint> Terminal<E> {
    fn new(endpoint: E, tty: Tty, link: Link, job: JobId, runtime: &mut Runtime) -> Self {
        let connection = Connection {
            job,
            seat: runtime.machine.add_seat(job, tty.abilities()),
            echo: (!endpoint.is_pipe()).then(|| Echo::new(tty.character_time())),
            tty,
            link: Some(link),
            is_signed_off: false,
            greets_again: endpoint.outlasts_user(),
            is_logged_out: false,
        };
        let waiting = VecDeque::new();
        Self {
            endpoint,
            connection,
            waiting,
            may_have_input: false,
            has_input_ended: false,
            has_reported_echo: false,
            is_finished: false,
        }
    }

    fn receive(&mut self, now: Duration) {
        let Connection { tty, echo, link, .. } = &mut self.connection;
        let received = link.as_ref().map_or(Some(Vec::new()), Link::receive);
        let cannot_write = link.as_ref().is_some_and(Link::cannot_write);
        self.may_have_input = received.as_ref().is_some_and(|bytes| !bytes.is_empty());
        // At the end of the input, a half-sent key sequence will never be finished.
        let decoded_at = tty.decoding_deadline().filter(|_| received.is_none()).unwrap_or(now);
        let bytes = received.clone().unwrap_or_default();
        let bytes = if let Some(echo) = echo { echo.filter(&bytes, now) } else { bytes };
        // The rest of a sequence may be among the bytes that are being held back.
        if !bytes.is_empty() || echo.as_ref().and_then(Echo::deadline).is_none() {
            self.waiting.extend(tty.decode(&bytes, decoded_at));
        }
        if !self.endpoint.outlasts_user() {
            self.has_input_ended = received.is_none();
        } else if received.is_none() || cannot_write {
            *link = None;
        }
    }

    /// Says once that the line echoes, unless it is meant to.
    fn report_echo(&mut self, runtime: &mut Runtime) {
        const FAULT: &str = "returns all that is sent. The echo is ignored.";
        let Connection { seat, tty, echo, .. } = &self.connection;
        if self.has_reported_echo || tty.is_half_duplex() || !echo.as_ref().is_some_and(Echo::is_present) {
            return;
        }
        self.has_reported_echo = true;
        let cure = "Pins 2 and 3 are joined, the far end echoes, or the line needs --half-duplex.";
        runtime.notice(format!("{} {FAULT} {cure}", self.endpoint.name()));
        if !runtime.notices().are_shown_at(*seat) {
            runtime.machine.say_to_seat(*seat, format!("This line {FAULT}"));
        }
    }

    fn is_ready_for_key(&self, runtime: &Runtime) -> bool {
        let Connection { seat, tty, is_logged_out, .. } = &self.connection;
        if self.endpoint.is_pipe() {
            !runtime.machine.is_busy(*seat) && !runtime.is_working() && tty.next_wake().is_none()
        } else {
            !is_logged_out && runtime.machine.has_room(*seat)
        }
    }

    /// Whether the input has ended and its last key has had its effect.
    fn is_drained(&self, runtime: &Runtime) -> bool {
        let is_settled =
            if self.endpoint.is_pipe() { self.is_ready_for_key(runtime) } else { !runtime.is_using_files() };
        self.has_input_ended && self.waiting.is_empty() && is_settled
    }
}

impl<E: Endpoint> Host for Terminal<E> {
    fn seat(&self) -> SeatId {
        self.connection.seat
    }

    fn read(&mut self, runtime: &mut Runtime) -> Result<()> {
        if self.waiting.is_empty() {
            self.receive(runtime.now());
            self.report_echo(runtime);
        }
        // A pipe's next key waits for the text of the last one's work too.
        runtime.dispatch();
        if self.endpoint.is_pipe() && runtime.machine.is_dirty(self.seat()) {
            runtime.refresh(self.seat(), &mut self.connection);
        }
        while self.is_ready_for_key(runtime)
            && let Some(stroke) = self.waiting.pop_front()
        {
            self.endpoint.intercept(&stroke, runtime);
            let typed_at = if self.endpoint.is_pipe() { Duration::ZERO } else { runtime.now() };
            runtime.press(self.seat(), &mut self.connection, &stroke, typed_at);
            runtime.dispatch();
            if self.endpoint.is_pipe() {
                self.connection.send(runtime.now());
            }
        }
        Ok(())
    }

    fn write(&mut self, runtime: &mut Runtime) -> Result<()> {
        let is_show_due = self.connection.tty.next_show().is_some_and(|time| time <= runtime.now());
        if runtime.machine.is_dirty(self.seat()) || is_show_due {
            runtime.refresh(self.seat(), &mut self.connection);
        }
        // Nothing is sent while typed input waits to be read, since an XOFF may be in it.
        if !self.may_have_input || !self.waiting.is_empty() || self.endpoint.is_pipe() {
            self.connection.send(runtime.now());
        }
        runtime.machine.set_abilities(self.seat(), self.connection.tty.abilities());
        self.endpoint.maintain(&mut self.connection, runtime);
        let cannot_write = self.connection.link.as_ref().is_some_and(Link::cannot_write);
        self.is_finished = !self.endpoint.outlasts_user()
            && (self.connection.is_logged_out || cannot_write || self.is_drained(runtime));
        Ok(())
    }

    fn next_wake(&self, runtime: &Runtime) -> Option<Duration> {
        let Connection { tty, link, .. } = &self.connection;
        let has_input = if self.waiting.is_empty() { self.may_have_input } else { self.is_ready_for_key(runtime) };
        let sending = tty.next_wake().filter(|_| link.as_ref().is_some_and(Link::has_room));
        let decoding = self.connection.input_deadline().filter(|_| self.waiting.is_empty());
        [has_input.then(|| runtime.now()), sending, decoding, tty.next_show(), self.endpoint.next_wake()]
            .into_iter()
            .flatten()
            .min()
    }

    fn is_finished(&self) -> bool {
        self.is_finished
    }

    fn needs_foreground(&self) -> bool {
        self.endpoint.needs_foreground()
    }

    fn signal(&mut self, signal: Signal, runtime: &mut Runtime) -> Result<()> {
        self.endpoint.signal(signal, &mut self.connection, runtime)
    }

    fn close(&mut self, runtime: &mut Runtime) -> Result<()> {
        self.connection.sign_off(runtime.now());
        self.connection.link.as_ref().map_or(Ok(()), |link| self.endpoint.check(link))
    }
}
