//! The options that describe a terminal and its line.

use std::net::{Ipv4Addr, ToSocketAddrs};
use std::path::Path;

use anyhow::{Result, anyhow};
use clap::{Args, ValueEnum};

use super::usage;
use crate::devices::tty::{Baud, Flow, Framing, Line, Model};
use crate::games::catalogue;
use crate::hosts::network::{self, PortSettings};
use crate::hosts::terminal::port::Port;
use crate::hosts::terminfo::{Choice, Terminfo};
use crate::hosts::{disk, warn};
use crate::machine::game::GameSpec;

/// The model of a port that is given none.
pub const PORTS_MODEL: &str = "vt100";

/// The order of a port's settings.
pub const PORT_FORM: &str = "PORT[,MODEL[,BAUD[,FRAMING[,FLOW[,half]]]]]";

#[derive(Args, Clone)]
#[command(next_help_heading = "The terminal and its line")]
pub struct LineOptions {
    /// The terminal's model or terminfo name, or a model's file [default: vt100; in the console, $TERM]
    #[arg(long, value_name = "MODEL|FILE")]
    pub terminal: Option<String>,
    /// The line's speed, from 50 to 115200, unless --serial gives one [default: the model's]
    #[arg(long, value_name = "N")]
    pub baud: Option<Baud>,
    /// Data bits, parity and stop bits, such as 8N1 or 7E1 [default: the model's]
    #[arg(long, value_name = "8N1|7E1|...")]
    framing: Option<Framing>,
    /// How the terminal asks for a pause [default: the model's]
    #[arg(long, ignore_case = true)]
    flow: Option<Flow>,
    /// The terminal prints its own keys, so they are not echoed
    #[arg(long)]
    half_duplex: bool,
}

fn find_model(name: &str) -> Result<Model> {
    let (path, is_path) = (Path::new(name), name.contains(['/', '\\']) || name.to_ascii_lowercase().ends_with(".toml"));
    if !is_path && let Some(model) = Model::for_term(name) {
        return Ok(model);
    }
    // Reading a port as a model's file would wait for ever.
    #[cfg(unix)]
    if let Some(port) = name.split(',').next()
        && Path::new(port)
            .metadata()
            .is_ok_and(|file| std::os::unix::fs::FileTypeExt::is_char_device(&file.file_type()))
    {
        return Err(usage(format!("{port} is a device, not a model; a port is given as --serial {port},MODEL")));
    }
    if is_path || path.is_file() {
        let own_name = path.file_stem().unwrap_or_default().to_string_lossy();
        return Model::parse(&own_name, &disk::read_text(path)?).map_err(|fault| anyhow!("{name}: {fault}"));
    }
    let terminfo = Terminfo::system();
    let Some(Choice { model, remark }) = terminfo.find(name)? else {
        if name.parse().is_ok_and(Baud::is_usual) {
            return Err(usage(format!(
                "{name} is a speed; it follows the port and the model, as in PORT,{PORTS_MODEL},{name}"
            )));
        }
        let known = Model::names().collect::<Vec<_>>().join(", ");
        return Err(usage(format!(
            "there is no terminal model {name:?}.{} Name a file, one of {known}, or one that `baudcade terminals WORD` finds",
            suggestion(&terminfo, name)
        )));
    };
    if let Some(remark) = remark {
        warn(&remark);
    }
    Ok(model)
}

/// A sentence with the names nearest to an unknown one, after a space, if there are any.
pub fn suggestion(terminfo: &Terminfo, name: &str) -> String {
    let nearest = terminfo.nearest(name);
    if nearest.is_empty() { String::new() } else { format!(" Nearest: {}.", nearest.join(", ")) }
}

impl LineOptions {
    /// These options, and the defaults for those that were not given. A line goes with its model.
    pub fn or(self, defaults: Self) -> Self {
        if self.terminal.is_some() {
            return self;
        }
        Self {
            terminal: defaults.terminal,
            baud: self.baud.or(defaults.baud),
            framing: self.framing.or(defaults.framing),
            flow: self.flow.or(defaults.flow),
            half_duplex: self.half_duplex || defaults.half_duplex,
        }
    }

    pub fn model(&self) -> Result<Model> {
        find_model(self.terminal.as_deref().unwrap_or(PORTS_MODEL))
    }

    pub fn line(&self, model: &Model) -> Line {
        Line {
            baud: self.baud.unwrap_or(model.line.baud),
            framing: self.framing.unwrap_or(model.line.framing),
            flow: self.flow.unwrap_or(model.line.flow),
            half_duplex: self.half_duplex || model.line.half_duplex,
            ..model.line
        }
    }

    /// A sentence for each of these options that a port's own settings have overruled.
    pub fn overruled_by(&self, line: &Line) -> Vec<String> {
        let baud = self.baud.filter(|&baud| baud != line.baud).map(|_| ("speed", "baud"));
        let framing = self.framing.filter(|&framing| framing != line.framing).map(|_| ("framing", "framing"));
        let warning = |(what, option)| format!("The {what} in --serial overrules --{option}. Change it there.");
        baud.into_iter().chain(framing).map(warning).collect()
    }

    /// Reads `PLACE[,MODEL[,BAUD[,FRAMING[,FLOW]]]]`, where `half` and `game=NAME` may follow any part.
    /// Returns the place, these options with the line's own in their stead, and the game.
    fn with_own<'a>(&self, option: &str, text: &'a str) -> Result<(&'a str, Self, Option<&'static GameSpec>)> {
        let wrong = |fault: &str| usage(format!("--{option} {text}: {fault}"));
        let mut own = self.clone();
        let mut game = None;
        let mut parts = Vec::new();
        for part in text.split(',').map(str::trim) {
            match part.strip_prefix("game=") {
                Some(name) => game = Some(find_spec(name).map_err(|fault| wrong(&fault))?),
                None if part.eq_ignore_ascii_case("half") && !parts.is_empty() => own.half_duplex = true,
                None => parts.push(part),
            }
        }
        let part = |index: usize| parts.get(index).copied().filter(|part| !part.is_empty());
        let place = part(0).filter(|_| parts.len() <= 5).ok_or_else(|| wrong(&format!("give {PORT_FORM}")))?;
        let wrong_part = |index: usize, rule: &str| wrong(&format!("{rule}, not {:?}. Give {PORT_FORM}", parts[index]));
        own.terminal = part(1).map(str::to_owned).or(own.terminal);
        own.baud = part(2).map(str::parse).transpose().map_err(|rule| wrong_part(2, rule))?.or(own.baud);
        own.framing = part(3).map(str::parse).transpose().map_err(|rule| wrong_part(3, rule))?.or(own.framing);
        let flow = part(4).map(|flow| Flow::from_str(flow, true)).transpose();
        own.flow = flow.map_err(|_| wrong_part(4, "the flow control is xonxoff, rtscts or none"))?.or(own.flow);
        Ok((place, own, game))
    }

    /// A serial port, and the game that it is fixed to. What it leaves out comes from the options, and then from the model.
    pub fn port(&self, text: &str) -> Result<(Port, Option<&'static GameSpec>)> {
        let (path, own, game) = self.with_own("serial", text)?;
        let model = own.model()?.for_port();
        Ok((Port { path: path.to_owned(), line: own.line(&model), model }, game))
    }

    /// A port on the network, whose place is `[ADDRESS:]PORT`.
    pub fn network_port(&self, text: &str, is_telnet: bool) -> Result<network::Port> {
        let option = if is_telnet { "telnet" } else { "tcp" };
        let (place, Self { terminal, baud, framing, flow, half_duplex }, game) = self.with_own(option, text)?;
        let address = match place.parse::<u16>() {
            Ok(port) => Some((Ipv4Addr::LOCALHOST, port).into()),
            Err(_) => place.to_socket_addrs().ok().and_then(|addresses| addresses.min()),
        };
        let address = address.ok_or_else(|| {
            usage(format!(
                "--{option} {text}: begin with a port such as 2323, or an address and a port such as 0.0.0.0:2323"
            ))
        })?;
        let model = terminal.as_deref().map(find_model).transpose()?;
        Ok(network::Port {
            address,
            is_telnet,
            settings: PortSettings { model, baud, framing, flow, half_duplex },
            game,
        })
    }
}

pub fn find_spec(name: &str) -> Result<&'static GameSpec, String> {
    let names: Vec<&str> = catalogue().games().iter().map(|spec| spec.name).collect();
    catalogue().find(name).ok_or_else(|| format!("there is no game {name:?}; the games are {}", names.join(", ")))
}
