//! A caller's terminal: what it is taken to be, and correcting that.

use std::rc::Rc;

use super::socket::Socket;
use super::telnet::Reported;
use crate::devices::Device;
use crate::devices::tty::{Baud, Echo, Flow, Framing, Graphics, Lead, Line, Model, Tty};
use crate::hosts::Runtime;
use crate::hosts::terminal::link::Link;
use crate::hosts::terminal::{Connection, Endpoint};
use crate::hosts::terminfo::Terminfo;

/// What a listening port sets for all its callers. The rest comes from each caller, or else from the model.
#[derive(Clone, Default)]
pub struct PortSettings {
    pub model: Option<Model>,
    pub baud: Option<Baud>,
    pub framing: Option<Framing>,
    pub flow: Option<Flow>,
    pub half_duplex: bool,
}

/// What a caller has said that their terminal is, as in `ADM3A 1200 24X80 HALF`. Any part may be left out.
#[derive(Default)]
pub struct Description {
    pub model: Option<Model>,
    baud: Option<Baud>,
    /// Rows and columns.
    size: Option<(usize, usize)>,
    half_duplex: bool,
}

/// The terminals that a caller can name.
pub struct Models {
    pub terminfo: Terminfo,
    pub graphics: Graphics,
}

impl Models {
    /// A name is only ever looked up, and never used as a path.
    pub fn find(&self, name: &str) -> Option<Model> {
        Some(self.terminfo.find(&name.to_ascii_lowercase()).ok()??.model)
    }

    /// The error is a sentence in capitals, since the terminal may have nothing else.
    pub fn describe(&self, text: &str) -> Result<Description, String> {
        let mut description = Description::default();
        for word in text.to_ascii_uppercase().split([' ', ',']).filter(|word| !word.is_empty()) {
            let size = word.split_once('X').and_then(|(a, b)| a.parse::<usize>().ok().zip(b.parse::<usize>().ok()));
            if let Some((a, b)) = size {
                // People write it either way round, and no terminal has more rows than columns.
                description.size = Some((a.min(b), a.max(b)));
            } else if word == "HALF" {
                description.half_duplex = true;
            } else if word.bytes().all(|byte| byte.is_ascii_digit()) {
                description.baud = Some(word.parse().map_err(|fault: &str| fault.to_uppercase() + ".")?);
            } else {
                description.model = Some(self.find(word).ok_or_else(|| self.unknown(word))?);
            }
        }
        Ok(description)
    }

    fn unknown(&self, name: &str) -> String {
        let nearest = self.terminfo.nearest(name);
        let suggestion = if nearest.is_empty() { String::new() } else { format!(" NEAREST: {}.", nearest.join(" ")) };
        format!("THAT TERMINAL IS NOT KNOWN.{suggestion}").to_uppercase()
    }
}

/// A call as a terminal's endpoint.
pub struct Caller {
    pub address: String,
    pub models: Rc<Models>,
    pub port: PortSettings,
    pub model: Model,
    pub description: Description,
    /// What telnet had reported when the size was last set.
    pub reported: Reported,
}

impl Caller {
    pub fn line(&self) -> Line {
        let Line { baud, framing, flow, half_duplex, pad } = self.model.line;
        Line {
            baud: self.description.baud.or(self.port.baud).or(self.reported.baud).unwrap_or(baud),
            framing: self.port.framing.unwrap_or(framing),
            flow: self.port.flow.unwrap_or(flow),
            half_duplex: half_duplex || self.port.half_duplex || self.description.half_duplex,
            pad,
        }
    }

    pub fn tty(&self) -> Tty {
        let mut tty = Tty::new(self.models.graphics.applied_to(self.model.clone().for_port()), Some(self.line()));
        tty.lead = Lead::NETWORK;
        self.fit(&mut tty);
        tty
    }

    /// A bridge reports a size whatever is behind it, so that counts only for an emulator or if the type was right too.
    fn fit(&self, tty: &mut Tty) {
        let reported_model = || self.models.find(self.reported.terminal.as_ref()?);
        let is_credible =
            self.model.is_emulator() || reported_model().is_some_and(|model| model.name == self.model.name);
        if let Some((rows, columns)) = self.description.size.or(self.reported.size.filter(|_| is_credible)) {
            tty.resize(rows, columns);
        }
    }

    fn in_words(&self) -> String {
        format!("{}, {}", self.model.name, self.line())
    }
}

impl Endpoint for Caller {
    type Link = Socket;

    fn name(&self) -> &str {
        &self.address
    }

    /// An emulator goes back to what it showed before, and slow paper may not have come to the reason.
    fn last_words(&self, is_logged_out: bool) -> &'static str {
        match is_logged_out {
            true if self.model.is_emulator() => "LOGGED OFF.\r\n",
            true => "",
            false => "BAUDCADE HAS STOPPED.\r\n",
        }
    }

    fn change_device(&mut self, wanted: &str, connection: &mut Connection<Socket>, runtime: &mut Runtime) {
        let seat = connection.seat;
        let mut wanted = match self.models.describe(wanted) {
            Ok(_) if wanted.is_empty() => {
                let how = "TTY takes a type, a speed, a size or HALF, as in TTY VT100 1200 24X132.";
                return runtime.machine.say_to_seat(seat, format!("You have {}. {how}", self.in_words()));
            }
            Ok(wanted) => wanted,
            Err(fault) => return runtime.machine.say_to_seat(seat, fault),
        };
        wanted.baud = wanted.baud.or(self.description.baud);
        match wanted.model.take() {
            Some(model) => self.model = model,
            None => wanted.size = wanted.size.or(self.description.size),
        }
        self.description = wanted;
        if let Some(link) = &mut connection.link {
            link.send(connection.tty.finish());
        }
        connection.tty = self.tty();
        connection.echo = Some(Echo::new(connection.tty.character_time()));
        runtime.machine.set_abilities(seat, connection.tty.abilities());
        runtime.machine.reintroduce(seat);
        runtime.machine.say_to_seat(seat, format!("You have {}.", self.in_words()));
    }

    fn maintain(&mut self, connection: &mut Connection<Socket>, runtime: &mut Runtime) {
        let Some(telnet) = connection.link.as_mut().and_then(|link| link.telnet.as_mut()) else { return };
        if std::mem::take(&mut telnet.is_asked_if_there) {
            runtime.machine.say_to_seat(connection.seat, "Yes, baudcade is here.");
        }
        if telnet.reported != self.reported {
            self.reported = telnet.reported.clone();
            self.fit(&mut connection.tty);
            runtime.machine.set_abilities(connection.seat, connection.tty.abilities());
            runtime.refresh(connection.seat, connection);
        }
    }
}
