//! Terminals and their lines: the options that describe them, and `terminals`, `ports` and `line-test`.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::Args;
use serde_json::json;

use super::usage;
use crate::devices::tty::{Baud, Flow, Framing, Line, Model};
use crate::hosts::disk;
use crate::hosts::terminal::line_test;
use crate::hosts::terminal::port::{self, Port};
use crate::hosts::terminal::probe::Probe;
use crate::tools::Report;

const PORTS_MODEL: &str = "vt100";

#[derive(Args)]
#[command(next_help_heading = "The terminal and its line")]
pub struct LineOptions {
    /// The terminal's model, or a model's file [default: vt100; in the console, $TERM]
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
    #[arg(long, value_name = "PORT[,MODEL[,BAUD[,FRAMING]]]")]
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

fn find_model(name: &str) -> Result<Model> {
    let (path, is_path) = (Path::new(name), name.contains(['/', '\\']) || name.to_ascii_lowercase().ends_with(".toml"));
    match Model::for_term(name).filter(|_| !is_path) {
        Some(model) => Ok(model),
        None if is_path || path.is_file() => {
            let own_name = path.file_stem().unwrap_or_default().to_string_lossy();
            Model::parse(&own_name, &disk::read_text(path)?).map_err(|fault| anyhow!("{name}: {fault}"))
        }
        None => {
            let known = Model::names().collect::<Vec<_>>().join(", ");
            Err(usage(format!("there is no terminal model {name:?}; name a file, or one of {known}")))
        }
    }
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

    /// Reads `PORT[,MODEL[,BAUD[,FRAMING]]]`. What it leaves out comes from the options, and then from the model.
    pub fn port(&self, text: &str) -> Result<Port> {
        let parts: Vec<&str> = text.split(',').map(str::trim).collect();
        let part = |index: usize| parts.get(index).copied().filter(|part| !part.is_empty());
        let wrong = |fault: &str| usage(format!("--serial {text}: {fault}"));
        let path = part(0).filter(|_| parts.len() <= 4).ok_or_else(|| wrong("give PORT[,MODEL[,BAUD[,FRAMING]]]"))?;
        let model = part(1).map_or_else(|| self.model(), find_model)?;
        let mut line = self.line(&model);
        line.baud = part(2).map_or(Ok(line.baud), str::parse).map_err(wrong)?;
        line.framing = part(3).map_or(Ok(line.framing), str::parse).map_err(wrong)?;
        Ok(Port { path: path.to_owned(), model, line })
    }
}

pub fn terminals() -> Report {
    let models: Vec<Model> = Model::all().collect();
    let row = |model: &Model| {
        let size = if model.has_rows() {
            format!("{} x {}", model.columns, model.rows)
        } else {
            format!("{}, paper", model.columns)
        };
        format!("{:8} {size:11} {:21} {}\n", model.name, model.line.to_string(), model.description)
    };
    let object = |model: &Model| {
        json!({
            "name": model.name,
            "description": model.description,
            "columns": model.columns,
            "rows": model.has_rows().then_some(model.rows),
            "baud": model.line.baud.bits_per_second(),
            "framing": model.line.framing.to_string(),
        })
    };
    Report {
        text: models.iter().map(row).collect(),
        json: json!({ "terminals": models.iter().map(object).collect::<Vec<_>>() }),
    }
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
    let port = options.line.port(&options.serial)?;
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
    let verdict = sentences.join(" ");
    if !options.find_speed && found.is_none() {
        return Err(failure(verdict));
    }
    probe.say(&format!("{} {baud} {framing}", found.unwrap_or("speed")))?;

    // The model stays as it was written, since it may be a file's path.
    let written = options.serial.split(',').nth(1).map(str::trim).filter(|name| !name.is_empty());
    let model = found.or(written).or(options.line.terminal.as_deref()).unwrap_or(PORTS_MODEL);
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
