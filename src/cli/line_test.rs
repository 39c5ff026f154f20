//! `baudcade line-test`.

use std::time::Duration;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::lines::{LineOptions, PORT_FORM, PORTS_MODEL};
use crate::hosts::terminal::line_test;
use crate::hosts::terminal::port::Port;
use crate::hosts::terminal::probe::Probe;
use crate::hosts::warn;
use crate::tools::{Report, ToolError};

/// Show a test card on a terminal, and work out from its keys what is wrong with the line
#[derive(Args)]
pub struct Options {
    /// The port to test
    #[arg(long, value_name = PORT_FORM)]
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

pub fn run(options: &Options) -> Result<Report> {
    let limit = options.seconds.map(|seconds| Duration::from_secs(seconds.into()));
    let (port, _) = options.line.port(&options.serial)?;
    options.line.overruled_by(&port.line).iter().for_each(|warning| warn(warning));
    if options.find_speed || options.identify {
        return probe(options, &port, Probe::open(&port, limit)?);
    }
    let verdict = line_test::run(&port, limit)?;
    Ok(Report { json: json!({ "verdict": verdict }), text: verdict })
}

/// Finds the terminal's speed, its model or both, and gives the command that plays on it.
fn probe(options: &Options, port: &Port, mut probe: Probe) -> Result<Report> {
    let failure =
        |verdict: String| ToolError::Negative(Report { json: json!({ "verdict": verdict }), text: verdict }).into();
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
