//! One terminal's seat, the model of what it shows, and the stream to it.

use std::time::Duration;

use super::link::{Link, SignOff};
use crate::devices::Device;
use crate::devices::tty::{Echo, Tty};
use crate::hosts::runtime::Station;
use crate::machine::Machine;
use crate::machine::seat::{HostEvent, SeatId};

/// The part of a terminal's host that its endpoint may act on.
pub struct Connection<L> {
    pub seat: SeatId,
    pub tty: Tty,
    /// None for a pipe, which cannot return what it is sent.
    pub echo: Option<Echo>,
    /// None while the stream is gone.
    pub link: Option<L>,
    /// Whether the terminal has been left in order, so that nothing more may be sent.
    pub is_signed_off: bool,
    /// Whether a logout brings the first screen back, instead of ending the connection.
    pub greets_again: bool,
    pub is_logged_out: bool,
    /// What followed the user's DEVICE or TTY command, until the endpoint has answered it.
    pub device_wanted: Option<String>,
}

impl<L: Link> Connection<L> {
    /// Leaves the terminal in order, and waits for that.
    pub fn sign_off(&mut self, now: Duration) {
        if let Some(link) = self.link.as_mut().filter(|_| !self.is_signed_off) {
            SignOff::wait_for(link, &mut self.tty, now);
        }
        self.is_signed_off = true;
    }

    pub fn send(&mut self, now: Duration) {
        if let Some(link) = self.link.as_mut().filter(|link| link.has_room()) {
            let bytes = self.tty.transmit(now);
            if let Some(echo) = &mut self.echo {
                echo.note_sent(&bytes, now);
            }
            link.send(bytes);
        }
    }

    /// Forgets all that is known of the terminal and its line, and sends the screen again.
    pub fn start_over(&mut self) {
        self.tty.start_over();
        if let Some(echo) = &mut self.echo {
            *echo = Echo::new(self.tty.character_time());
        }
    }

    /// Drops the keys that have not been read, as the system does at control-Z.
    pub fn discard_input(&mut self, now: Duration) {
        let Some(link) = self.link.as_mut().filter(|_| self.echo.is_some()) else { return };
        while link.receive(now).is_some_and(|bytes| !bytes.is_empty()) {}
    }

    /// When the bytes that have come must be taken for what they are, though no more follow.
    pub fn input_deadline(&self) -> Option<Duration> {
        self.echo.as_ref().and_then(Echo::deadline).or(self.tty.decoding_deadline())
    }
}

impl<L> Station for Connection<L> {
    fn device(&mut self) -> &mut dyn Device {
        &mut self.tty
    }

    fn handle_event(&mut self, event: HostEvent, machine: &mut Machine) {
        match event {
            HostEvent::LoggedOut if self.greets_again => machine.greet(self.seat),
            HostEvent::LoggedOut => self.is_logged_out = true,
            HostEvent::DeviceWanted(name) => self.device_wanted = Some(name),
            HostEvent::Reset => self.tty.start_over(),
            HostEvent::Started(_) => {}
        }
    }
}
