//! A terminal at the other end of any byte stream: the console, a pipe, a serial port or a call.

mod connection;
mod console;
pub mod line_test;
pub mod link;
pub mod port;
pub mod probe;
mod raw_mode;
mod serial;
mod sixel;
mod threaded_link;

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::Result;

pub(super) use connection::Connection;
pub use console::Console;
pub use serial::Serial;

use super::signals::Signal;
use super::{Host, Runtime};
use crate::devices::tty::{Echo, Tty};
use crate::devices::{Device, Keystroke};
use crate::machine::Seating;
use crate::machine::seat::SeatId;
use link::{Link, SignOff};

/// So that one line's flood of keys cannot hold up the others.
const MOST_KEYS_A_ROUND: usize = 16;
/// A picture that moves by itself is laid out no more often than a line can carry this many characters.
const CHARACTERS_A_FRAME: u32 = 48;
const LONGEST_FRAME: Duration = Duration::from_millis(50);
/// At an exhibit an XOFF is lifted after this long, since whoever typed it may have gone.
const LONGEST_STOP: Duration = Duration::from_secs(30);

/// What sets one kind of stream apart from another. The defaults are those of a stream that lasts for one user.
pub trait Endpoint {
    type Link: Link;

    /// What the host calls it, at the start of a notice.
    fn name(&self) -> &str;

    /// Fails if the stream has ended in a way that is an error of the program's run.
    fn check(&self, _link: &Self::Link) -> Result<()> {
        Ok(())
    }

    /// Whether its keys were not typed by someone watching, so that each must wait until the game is ready for it.
    fn is_pipe(&self) -> bool {
        false
    }

    /// Whether it greets the next user after a logout. Otherwise a logout, like the stream's end, finishes its host.
    fn outlasts_user(&self) -> bool {
        false
    }

    /// See [`Host::needs_foreground`].
    fn needs_foreground(&self) -> bool {
        false
    }

    /// Sees each key before the terminal does.
    fn intercept(&mut self, _stroke: &Keystroke, _runtime: &mut Runtime) {}

    /// Answers the monitor's DEVICE and TTY commands.
    fn change_device(&mut self, _wanted: &str, connection: &mut Connection<Self::Link>, runtime: &mut Runtime) {
        runtime.machine.say_to_seat(connection.seat, "Only a window can show another device.");
    }

    /// Called in each round, to look after the stream: it may open it again, or say why it is stuck.
    fn maintain(&mut self, _connection: &mut Connection<Self::Link>, _runtime: &mut Runtime) {}

    /// What to leave on the terminal when the game's screen has gone.
    fn last_words(&self, _is_logged_out: bool) -> &'static str {
        ""
    }

    /// When [`Endpoint::maintain`] next has something to do.
    fn next_wake(&self) -> Option<Duration> {
        None
    }

    fn signal(
        &mut self,
        _signal: Signal,
        _connection: &mut Connection<Self::Link>,
        _runtime: &mut Runtime,
    ) -> Result<()> {
        Ok(())
    }
}

/// The host for one terminal. It decodes what comes down the stream, and sends no faster than the stream takes.
pub struct Terminal<E: Endpoint> {
    endpoint: E,
    pub(super) connection: Connection<E::Link>,
    /// Keys that have been decoded and not yet pressed. No more is read while there are any.
    waiting: VecDeque<Keystroke>,
    /// Whether the last read brought bytes, so that more may be ready at once.
    may_have_input: bool,
    has_input_ended: bool,
    has_reported_echo: bool,
    /// When the scene may next be shown, unless a key is pressed.
    next_frame: Duration,
    stopped_since: Option<Duration>,
    is_finished: bool,
    sign_off: Option<SignOff>,
}

impl<E: Endpoint> Terminal<E> {
    pub fn new(endpoint: E, tty: Tty, link: Option<E::Link>, seating: Seating, runtime: &mut Runtime) -> Self {
        let connection = Connection {
            seat: runtime.machine.add_seat(seating, tty.abilities()),
            echo: (!endpoint.is_pipe()).then(|| Echo::new(tty.character_time())),
            tty,
            link,
            is_signed_off: false,
            greets_again: endpoint.outlasts_user(),
            is_logged_out: false,
            device_wanted: None,
        };
        Self {
            endpoint,
            connection,
            waiting: VecDeque::new(),
            may_have_input: false,
            has_input_ended: false,
            has_reported_echo: false,
            next_frame: Duration::ZERO,
            stopped_since: None,
            is_finished: false,
            sign_off: None,
        }
    }

    pub fn seat(&self) -> SeatId {
        self.connection.seat
    }

    /// When to show the scene, if that has changed.
    pub(super) fn next_frame(&self, runtime: &Runtime) -> Option<Duration> {
        runtime.machine.is_dirty(self.connection.seat).then_some(self.next_frame)
    }

    /// Whether it would read more now.
    pub(super) fn wants_input(&self) -> bool {
        self.waiting.is_empty() && !self.has_input_ended
    }

    /// Takes bytes that came before it was made. They begin with a RETURN that has been used, so that any LF after
    /// that is not taken for another.
    pub(super) fn resume_after_return(&mut self, bytes: &[u8], now: Duration) {
        self.waiting.extend(self.connection.tty.decode(bytes, now).into_iter().skip(1));
    }

    fn receive(&mut self, now: Duration) {
        let Connection { tty, echo, link, .. } = &mut self.connection;
        let received = link.as_mut().map_or(Some(Vec::new()), |link| link.receive(now));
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

    fn lift_long_stop(&mut self, runtime: &Runtime) {
        let now = runtime.now();
        let is_stopped = self.connection.tty.is_stopped() && runtime.machine.is_exhibit();
        self.stopped_since = is_stopped.then(|| self.stopped_since.unwrap_or(now));
        if self.stopped_since.take_if(|since| now >= *since + LONGEST_STOP).is_some() {
            self.connection.start_over();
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
    fn seat(&self) -> Option<SeatId> {
        Some(self.connection.seat)
    }

    fn read(&mut self, runtime: &mut Runtime) -> Result<()> {
        if self.waiting.is_empty() {
            self.receive(runtime.now());
            self.report_echo(runtime);
        }
        // A pipe's next key waits for the text of the last one's work too.
        runtime.dispatch();
        if self.endpoint.is_pipe() && runtime.machine.is_dirty(self.connection.seat) {
            runtime.refresh(self.connection.seat, &mut self.connection);
        }
        for _ in 0..MOST_KEYS_A_ROUND {
            let is_ready = self.is_ready_for_key(runtime);
            let Some(stroke) = self.waiting.pop_front_if(|_| is_ready) else { break };
            self.endpoint.intercept(&stroke, runtime);
            let typed_at = if self.endpoint.is_pipe() { Duration::ZERO } else { runtime.now() };
            runtime.press(self.connection.seat, &mut self.connection, &stroke, typed_at);
            runtime.dispatch();
            if self.endpoint.is_pipe() {
                self.connection.send(runtime.now());
            }
        }
        Ok(())
    }

    fn write(&mut self, runtime: &mut Runtime) -> Result<()> {
        let now = runtime.now();
        let is_show_due = self.connection.tty.next_show().is_some_and(|time| time <= now);
        if runtime.machine.is_dirty(self.connection.seat) && now >= self.next_frame || is_show_due {
            runtime.refresh(self.connection.seat, &mut self.connection);
            let is_moving = runtime.machine.is_moving(self.connection.seat);
            let frame = (self.connection.tty.character_time() * CHARACTERS_A_FRAME).min(LONGEST_FRAME);
            self.next_frame = if is_moving { now + frame } else { now };
        }
        if let Some(wanted) = self.connection.device_wanted.take() {
            self.endpoint.change_device(&wanted, &mut self.connection, runtime);
        }
        self.lift_long_stop(runtime);
        // Nothing is sent while typed input waits to be read, since an XOFF may be in it.
        if !self.may_have_input || !self.waiting.is_empty() || self.endpoint.is_pipe() {
            self.connection.send(runtime.now());
        }
        runtime.machine.set_abilities(self.connection.seat, self.connection.tty.abilities());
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
        let showing = self.next_frame(runtime);
        let lifting = self.stopped_since.map(|since| since + LONGEST_STOP);
        [
            has_input.then(|| runtime.now()),
            sending,
            decoding,
            showing,
            lifting,
            tty.next_show(),
            self.endpoint.next_wake(),
        ]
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

    fn close(&mut self, patience: Duration, runtime: &mut Runtime) -> Result<bool> {
        let Connection { seat, tty, link, is_signed_off, is_logged_out, .. } = &mut self.connection;
        runtime.machine.remove_seat(*seat);
        let Some(link) = link else { return Ok(true) };
        let last_words = self.endpoint.last_words(*is_logged_out);
        let now = runtime.now();
        if !*is_signed_off
            && !self.sign_off.get_or_insert_with(|| SignOff::new(now, last_words)).step(link, tty, patience, now)
        {
            return Ok(false);
        }
        *is_signed_off = true;
        link.abandon();
        self.endpoint.check(link).map(|()| true)
    }
}
