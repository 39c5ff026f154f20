//! Terminals and their lines: the options that describe them, and `terminals`, `ports` and `line-test`.

use std::net::{Ipv4Addr, ToSocketAddrs};
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::{Args, ValueEnum};
use serde_json::json;

use super::usage;
use crate::devices::tty::{Baud, Flow, Framing, Line, Model};
use crate::games::catalogue;
use crate::hosts::network::{self, PortSettings};
use crate::hosts::terminal::line_test;
use crate::hosts::terminal::port::{self, Port};
use crate::hosts::terminal::probe::Probe;
use crate::hosts::terminfo::{Choice, Match, Terminfo, simplified};
use crate::hosts::{disk, warn};
use crate::machine::game::GameSpec;
use crate::tools::{Report, ToolError};

const PORTS_MODEL: &str = "vt100";
const GUESSED_LINES: &str =
    "Terminfo has no speeds or framings, so give your own, as in --serial PORT,NAME,1200,7E1.\n";

#[derive(Args, Clone)]
#[command(next_help_heading = "The terminal and its line")]
pub struct LineOptions {
    /// The terminal's model or terminfo name, or a model's file [default: vt100; in the console, $TERM]
    #[arg(long, value_name = "MODEL|FILE")]
    pub terminal: Option<String>,
    /// The line's speed, from 50 to 115200 [default: the model's]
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

/// Show a test card on a terminal, and work out from its keys what is wrong with the line
#[derive(Args)]
pub struct TestOptions {
    /// The port to test
    #[arg(long, value_name = "PORT[,MODEL[,BAUD[,FRAMING[,FLOW[,half]]]]]")]
    serial: String,
    /// Stop after this long [default: at control-C]
    #[arg(long, value_name = "N")]
    seconds: Option<u32>,
    /// In place of the card, find the terminal's speed while you press RETURN on it
    #[arg(long)]
    find_speed: bool,
    /// In place of the card, ask the terminal what it is. One that cannot answer may show a few stray characters
    #[arg(long)]
    identify: bool,
    #[command(flatten)]
    line: LineOptions,
}

/// List the built-in terminal models, or search them and the system's terminfo
#[derive(Args)]
pub struct SearchOptions {
    /// Part of a terminal's name or description, such as wyse or "hp 26"
    #[arg(value_name = "WORD")]
    words: Vec<String>,
}

fn find_model(name: &str) -> Result<Model> {
    let (path, is_path) = (Path::new(name), name.contains(['/', '\\']) || name.to_ascii_lowercase().ends_with(".toml"));
    if !is_path && let Some(model) = Model::for_term(name) {
        return Ok(model);
    }
    if is_path || path.is_file() {
        let own_name = path.file_stem().unwrap_or_default().to_string_lossy();
        return Model::parse(&own_name, &disk::read_text(path)?).map_err(|fault| anyhow!("{name}: {fault}"));
    }
    let terminfo = Terminfo::system();
    let Some(Choice { model, remark }) = terminfo.find(name)? else {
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
fn suggestion(terminfo: &Terminfo, name: &str) -> String {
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
        let place = part(0)
            .filter(|_| parts.len() <= 5)
            .ok_or_else(|| wrong("give PORT[,MODEL[,BAUD[,FRAMING[,FLOW[,half]]]]]"))?;
        own.terminal = part(1).map(str::to_owned).or(own.terminal);
        own.baud = part(2).map(str::parse).transpose().map_err(wrong)?.or(own.baud);
        own.framing = part(3).map(str::parse).transpose().map_err(wrong)?.or(own.framing);
        let flow = part(4).map(|flow| Flow::from_str(flow, true)).transpose();
        own.flow = flow.map_err(|_| wrong("the flow control is xonxoff, rtscts or none"))?.or(own.flow);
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

pub fn terminals(SearchOptions { words }: &SearchOptions) -> Result<Report> {
    let is_wanted = |names: &[String], description: &str| {
        let texts: Vec<String> = names.iter().map(String::as_str).chain([description]).map(simplified).collect();
        let is_found = |word: &str| texts.iter().any(|text| text.contains(&simplified(word)));
        words.iter().flat_map(|words| words.split_whitespace()).all(is_found)
    };
    let own = Model::all()
        .filter(|model| is_wanted(&[std::slice::from_ref(&model.name), &model.terms].concat(), &model.description));
    let mut matches: Vec<Match> =
        own.map(|model| Match { name: model.name.clone(), description: model.description.clone(), model }).collect();
    if !words.is_empty() {
        let terminfo = Terminfo::system();
        for found in terminfo.search(is_wanted) {
            if !matches.iter().any(|listed| listed.name == found.name) {
                matches.push(found);
            }
        }
        // An emulator that only imitates the terminal comes after those that bear its name.
        matches.sort_by_key(|found| !simplified(&found.name).starts_with(&simplified(&words.concat())));
        if matches.is_empty() {
            let words = words.join(" ");
            let text = format!("No terminal matches {words:?}.{}", suggestion(&terminfo, &words));
            return Err(ToolError::Negative(Report { text, json: json!({ "terminals": [] }) }).into());
        }
    }
    let has_guesses = matches.iter().any(|found| Model::names().all(|own| own != found.model.name));
    let width = matches.iter().map(|found| found.name.len()).max().unwrap_or(0).max(8);
    let row = |Match { name, description, model }: &Match| {
        let size = if model.has_rows() {
            format!("{} x {}", model.columns, model.rows)
        } else {
            format!("{}, paper", model.columns)
        };
        let alias = if *name == model.name { String::new() } else { format!(" (as {})", model.name) };
        format!("{name:width$} {size:11} {:21} {description}{alias}\n", model.line.to_string())
    };
    let object = |Match { name, description, model }: &Match| {
        json!({
            "name": name,
            "description": description,
            "model": model.name,
            "built_in": Model::names().any(|own| own == model.name),
            "columns": model.columns,
            "rows": model.has_rows().then_some(model.rows),
            "baud": model.line.baud.bits_per_second(),
            "framing": model.line.framing.to_string(),
        })
    };
    Ok(Report {
        text: matches.iter().map(row).collect::<String>() + if has_guesses { GUESSED_LINES } else { "" },
        json: json!({ "terminals": matches.iter().map(object).collect::<Vec<_>>() }),
    })
}

pub fn ports() -> Result<Report> {
    let ports = port::list()?;
    let rows: String = ports.iter().map(|(path, kind)| format!("{path:24} {kind}\n")).collect();
    let text = if ports.is_empty() { "No serial port was found. Is the adapter plugged in?".to_owned() } else { rows };
    let objects: Vec<_> = ports.iter().map(|(path, kind)| json!({ "path": path, "kind": kind })).collect();
    Ok(Report { text, json: json!({ "ports": objects }) })
}

pub fn test(options: &TestOptions) -> Result<Report> {
    let limit = options.seconds.map(|seconds| Duration::from_secs(seconds.into()));
    let (port, _) = options.line.port(&options.serial)?;
    if options.find_speed || options.identify {
        return probe(options, &port, Probe::open(&port, limit)?);
    }
    let verdict = line_test::run(&port, limit)?;
    Ok(Report { json: json!({ "verdict": verdict }), text: verdict })
}

/// Finds the terminal's speed, its model or both, and gives the command that plays on it.
fn probe(options: &TestOptions, port: &Port, mut probe: Probe) -> Result<Report> {
    let failure = |verdict: String| {
        crate::tools::ToolError::Negative(Report { json: json!({ "verdict": verdict }), text: verdict }).into()
    };
    if options.find_speed && !probe.find_speed()? {
        return Err(failure(
            "No RETURN was heard clearly. Without --find-speed, line-test checks the wires.".to_owned(),
        ));
    }
    let identity = if options.identify { probe.identify()? } else { None };
    let found = identity.as_ref().and_then(|identity| identity.model);
    let (baud, framing) = (probe.line.baud.bits_per_second(), probe.line.framing.to_string());

    let mut sentences = Vec::new();
    if options.find_speed {
        sentences.push(format!("The terminal runs at {baud} baud."));
    }
    match &identity {
        Some(identity) => sentences.push(format!("It is {}.", identity.description)),
        None if options.identify => sentences.push(format!("It did not answer at {baud} baud. Many terminals cannot.")),
        None => {}
    }
    if options.identify && found.is_none() {
        sentences.push("`baudcade terminals WORD` finds a model by the name on its case.".to_owned());
    }
    // The model stays as it was written, since it may be a file's path.
    let written = options.serial.split(',').nth(1).map(str::trim).filter(|name| !name.is_empty());
    let model = found.or(written).or(options.line.terminal.as_deref());
    if model.is_none() && options.find_speed {
        sentences.push(format!("Its model is not known, so put that in place of {PORTS_MODEL}."));
    }
    let verdict = sentences.join(" ");
    if !options.find_speed && found.is_none() {
        return Err(failure(verdict));
    }
    probe.say(&format!("{} {baud} {framing}", found.unwrap_or("speed")))?;

    let model = model.unwrap_or(PORTS_MODEL);
    let command = format!("baudcade play --serial {}", shlex::try_quote(&port.path)?);
    let command = format!("{command},{},{baud},{framing}", shlex::try_quote(model)?);
    let identity = identity.map(|identity| identity.description);
    Ok(Report {
        text: format!("{verdict} To play:\n{command}"),
        json: json!({
            "verdict": verdict, "identity": identity, "model": found, "baud": baud, "framing": framing, "command": command,
        }),
    })
}
