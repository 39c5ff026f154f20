//! The terminal that the program was started from, or a pipe in its place.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::{Context, Result};

use super::hub::News;
use super::link::Link;
use super::raw_mode::RawMode;
use super::showcase::NO_WINDOW;
use super::signals::{self, Signal};
use super::{Host, Hub};
use crate::devices::tty::{Baud, Line, Model, Tty};
use crate::devices::{Device, Keystroke};
use crate::machine::{Output, SeatId};

pub struct Console {
    seat: SeatId,
    tty: Tty,
    link: Link,
    /// None when the keys come from a pipe.
    raw: Option<RawMode>,
    /// A pipe's keys, each of which waits until the game is ready for it.
    waiting: VecDeque<Keystroke>,
    input_ended: bool,
    /// More input may be ready at once.
    hungry: bool,
    suspended: bool,
}

impl Console {
    /// The model that `$TERM` names, or plain lines for a pipe.
    pub fn model() -> Model {
        let named = |name| Model::named(name).expect("the model is built in");
        if !io::stdout().is_terminal() {
            // With keys from a terminal, the lines may come back to it through `tee`, while it is raw.
            return if io::stdin().is_terminal() { named("dumb") } else { named("dumb").for_pipe() };
        }
        let term = std::env::var("TERM").unwrap_or_else(|_| if cfg!(windows) { "modern" } else { "dumb" }.to_owned());
        let model = Model::for_term(&term).filter(|_| io::stdin().is_terminal());
        let mut model = model.unwrap_or_else(|| named("dumb"));
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .into_iter()
            .find_map(|name| std::env::var(name).ok().filter(|v| !v.is_empty()));
        model.unicode &= locale.is_none_or(|locale| locale.to_ascii_lowercase().contains("utf"));
        model
    }

    /// The speed of a login on a real line.
    pub fn speed() -> Option<Baud> {
        #[cfg(unix)]
        {
            let settings = nix::sys::termios::tcgetattr(io::stdout()).ok()?;
            let speed = nix::sys::termios::cfgetospeed(&settings);
            // Some systems give a number here, and others a name such as B9600.
            format!("{speed:?}").trim_start_matches('B').parse().ok()
        }
        #[cfg(not(unix))]
        None
    }

    pub fn open(hub: &mut Hub, model: Model, line: Option<Line>) -> Result<Self> {
        let tty = Tty::new(model, line);
        let seat = hub.machine.add_seat(tty.abilities());
        let link = Link::new(signals::ForegroundInput, io::stdout(), &hub.sender);
        let mut console = Self {
            seat,
            tty,
            link,
            raw: None,
            waiting: VecDeque::new(),
            input_ended: false,
            hungry: false,
            suspended: false,
        };
        console.take_terminal(hub)?;
        hub.needs_foreground = console.raw.is_some();
        hub.console = io::stderr().is_terminal().then_some(seat);
        Ok(console)
    }

    fn take_terminal(&mut self, hub: &mut Hub) -> Result<()> {
        self.raw = None;
        if io::stdin().is_terminal() {
            self.raw = Some(RawMode::enter(self.tty.reset_codes()).context("cannot take over the terminal")?);
        }
        self.fit(hub);
        Ok(())
    }

    fn fit(&mut self, hub: &mut Hub) {
        let size = io::stdout().is_terminal().then(crossterm::terminal::window_size).and_then(Result::ok);
        let (rows, columns) = size.map_or((0, 0), |size| (size.rows, size.columns));
        self.tty.resize(rows.into(), columns.into());
        hub.machine.set_abilities(self.seat, self.tty.abilities());
        hub.stirred = true;
    }

    fn refresh(&mut self, hub: &mut Hub) {
        for output in hub.take_output(self.seat) {
            match output {
                Output::LoggedOut => hub.quitting = true,
                Output::Device(_) => hub.machine.inform(self.seat, NO_WINDOW),
                _ => self.tty.receive(&output),
            }
        }
        hub.show(self.seat, &mut self.tty);
    }
}

impl Host for Console {
    fn seat(&self) -> SeatId {
        self.seat
    }

    fn read(&mut self, hub: &mut Hub) -> Result<()> {
        if self.waiting.is_empty() {
            let bytes = self.link.receive();
            (self.input_ended, self.hungry) = (bytes.is_none(), bytes.as_ref().is_some_and(|bytes| !bytes.is_empty()));
            let now = self.tty.decoding_deadline().filter(|_| self.input_ended).unwrap_or(hub.now);
            self.waiting.extend(self.tty.decode(&bytes.unwrap_or_default(), now));
        }
        let settled = |console: &Self, hub: &Hub| {
            !hub.machine.is_busy() && !hub.is_working() && console.tty.next_wake().is_none()
        };
        while !hub.quitting
            && (self.raw.is_some() || settled(self, hub))
            && let Some(stroke) = self.waiting.pop_front()
        {
            if stroke == Keystroke::control('Z') && self.raw.is_some() {
                _ = hub.sender.send(News::Signal(Signal::Suspend));
            }
            hub.press(self.seat, &mut self.tty, &stroke, if self.raw.is_some() { hub.now } else { Duration::ZERO });
            hub.dispatch();
            self.refresh(hub);
            self.link.carry(&mut self.tty, hub.now);
        }
        let finished = self.input_ended && self.waiting.is_empty() && (self.raw.is_some() || settled(self, hub));
        hub.quitting |= finished && !hub.stirred || self.link.cannot_write();
        Ok(())
    }

    fn write(&mut self, hub: &mut Hub) -> Result<()> {
        if hub.stirred {
            self.refresh(hub);
        }
        self.link.carry(&mut self.tty, hub.now);
        // A pipe brings no news when the game becomes ready for its next key, or for its end.
        self.hungry |= hub.stirred && (self.input_ended || !self.waiting.is_empty());
        Ok(())
    }

    fn next_wake(&self, now: Duration) -> Option<Duration> {
        let sending = self.tty.next_wake().filter(|_| self.link.has_room());
        [sending, self.tty.decoding_deadline(), (self.hungry && self.waiting.is_empty()).then_some(now)]
            .into_iter()
            .flatten()
            .min()
    }

    fn signal(&mut self, signal: Signal, hub: &mut Hub) -> Result<()> {
        match signal {
            Signal::Resize => self.fit(hub),
            Signal::Suspend => {
                self.link.sign_off(&mut self.tty, hub.now);
                (self.raw, self.suspended) = (None, true);
            }
            Signal::Continue => {
                self.suspended = false;
                self.take_terminal(hub)?;
                self.tty.start_over();
            }
            Signal::Quit => {}
        }
        Ok(())
    }

    fn close(&mut self, hub: &mut Hub) {
        if !self.suspended {
            self.link.sign_off(&mut self.tty, hub.now);
        }
    }
}
