//! A terminal on a serial port. It outlasts a hang-up, and nobody has to walk to the host.

use std::time::Duration;

use anyhow::Result;

use super::link::Link;
use super::port::{EighthBit, Port};
use super::showcase::NO_WINDOW;
use super::{Host, Hub};
use crate::devices::Device;
use crate::devices::tty::Tty;
use crate::machine::{Output, SeatId};

const RETRY: Duration = Duration::from_millis(500);
/// A terminal's own XOFF lasts a moment. One that lasts this long is a person's, or a set-up screen's.
const LONG_STOP: Duration = Duration::from_secs(2);

pub struct Serial {
    seat: SeatId,
    port: Port,
    tty: Tty,
    /// None while the port is gone.
    link: Option<Link>,
    retry_at: Duration,
    /// When to say why nothing is being sent, unless that has been said.
    stop_notice: StopNotice,
    hungry: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum StopNotice {
    Flowing,
    Due(Duration),
    Given,
}

impl Serial {
    pub fn open(hub: &mut Hub, port: Port) -> Result<Self> {
        let (link, warnings) = port.open(EighthBit::ByFraming, &hub.sender)?;
        let tty = Tty::new(port.model.clone(), Some(port.line));
        let seat = hub.machine.add_seat(tty.abilities());
        hub.notice(format!("{} is open: {}, {}.", port.path, port.model.name, port.line));
        warnings.into_iter().for_each(|warning| hub.notice(warning));
        Ok(Self {
            seat,
            port,
            tty,
            link: Some(link),
            retry_at: hub.now,
            stop_notice: StopNotice::Flowing,
            hungry: false,
        })
    }

    fn refresh(&mut self, hub: &mut Hub) {
        while let outputs = hub.take_output(self.seat)
            && !outputs.is_empty()
        {
            for output in outputs {
                match output {
                    Output::LoggedOut => hub.machine.greet_again(self.seat),
                    Output::Device(_) => hub.machine.inform(self.seat, NO_WINDOW),
                    _ => self.tty.receive(&output),
                }
            }
        }
        hub.show(self.seat, &mut self.tty);
    }

    fn hang_up(&mut self, hub: &mut Hub) {
        (self.link, self.retry_at) = (None, hub.now + RETRY);
        let saved = match hub.machine.save() {
            Ok(name) => name.map_or(String::new(), |name| format!(" The game is saved as {name}.")),
            Err(fault) => format!(" {fault}"),
        };
        hub.notice(format!("{} has gone.{saved} Waiting for it to come back.", self.port.path));
    }

    fn reconnect(&mut self, hub: &mut Hub) {
        self.retry_at = hub.now + RETRY;
        if let Ok((link, _)) = self.port.open(EighthBit::ByFraming, &hub.sender) {
            self.link = Some(link);
            self.tty.start_over();
            hub.notice(format!("{} is back.", self.port.path));
        }
    }

    fn explain_stop(&mut self, hub: &mut Hub) {
        let blocked = self.link.as_ref().is_some_and(|link| !link.has_room());
        self.stop_notice = match self.stop_notice {
            _ if !self.tty.is_stopped() && !blocked => StopNotice::Flowing,
            StopNotice::Flowing => StopNotice::Due(hub.now + LONG_STOP),
            StopNotice::Due(at) if hub.now >= at => {
                let why = if blocked {
                    "is taking nothing. Is CTS wired?"
                } else {
                    "has sent XOFF. Control-Q there goes on."
                };
                hub.notice(format!("{} {why}", self.port.path));
                StopNotice::Given
            }
            unchanged => unchanged,
        };
    }
}

impl Host for Serial {
    fn seat(&self) -> SeatId {
        self.seat
    }

    fn read(&mut self, hub: &mut Hub) -> Result<()> {
        self.hungry = false;
        match self.link.as_ref().map(|link| link.receive().filter(|_| !link.cannot_write())) {
            Some(Some(bytes)) => {
                self.hungry = !bytes.is_empty();
                for stroke in self.tty.decode(&bytes, hub.now) {
                    hub.press(self.seat, &mut self.tty, &stroke, hub.now);
                    self.refresh(hub);
                }
            }
            Some(None) => self.hang_up(hub),
            None if hub.now >= self.retry_at => self.reconnect(hub),
            None => {}
        }
        Ok(())
    }

    fn write(&mut self, hub: &mut Hub) -> Result<()> {
        if hub.stirred {
            self.refresh(hub);
        }
        // Nothing is sent while input waits, since an XOFF may be in it.
        self.link.iter().filter(|_| !self.hungry).for_each(|link| link.carry(&mut self.tty, hub.now));
        self.explain_stop(hub);
        Ok(())
    }

    fn next_wake(&self, now: Duration) -> Option<Duration> {
        let Some(link) = &self.link else { return Some(self.retry_at) };
        let notice = if let StopNotice::Due(at) = self.stop_notice { Some(at) } else { None };
        let sending = self.tty.next_wake().filter(|_| link.has_room());
        [sending, self.tty.decoding_deadline(), notice, self.hungry.then_some(now)].into_iter().flatten().min()
    }

    fn close(&mut self, hub: &mut Hub) {
        self.link.iter().for_each(|link| link.sign_off(&mut self.tty, hub.now));
    }
}
