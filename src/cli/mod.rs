//! The command line.

mod common;
mod config;
mod line_test;
mod lines;
mod manual;
mod play;
mod print;
pub mod serve;
mod terminals;
mod tools;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::games::GAMES;
use crate::hosts::{streams, warn};
use crate::machine::text::{escape_controls, is_invisible};
use crate::tools::{Registration, Report, ToolCommands, ToolError};
use tools::SystemTools;

const EXAMPLES: &str = "\
Examples:
  baudcade                                    the first screen, in a window if there is a display
  baudcade play bloop                         Bugs and Loops
  baudcade play --console                     in this terminal
  baudcade play --serial /dev/ttyUSB0,adm3a   on a real terminal
  baudcade play --resume                      go on with the last game
  baudcade serve --telnet 2323                a job for each caller
  baudcade print game.sav -o game.pdf         a printout
  baudcade play dojo hunter virus             two bots in the arena
  baudcade tumble solve counter --layout      a puzzle solved, on the real board";

fn usage(text: impl Into<String>) -> anyhow::Error {
    ToolError::Usage(text.into()).into()
}

fn command() -> Command {
    let games = GAMES.iter().map(|&Registration { spec, command_line }| {
        let game = Command::new(spec.name).alias(spec.name.to_uppercase());
        let game = if let Some(play) = command_line.play { (play.add_options)(game) } else { game };
        game.about(format!("{}: {}", spec.title, spec.summary))
    });
    let tools = GAMES.iter().filter_map(|&Registration { spec, command_line }| {
        let ToolCommands { add_subcommands, examples, .. } = command_line.tools?;
        let tools = add_subcommands(Command::new(spec.name));
        let tools = tools.after_help(format!("Examples:\n  baudcade play {}\n{examples}", spec.name));
        Some(tools.about(format!("Tools for {}", spec.title)).subcommand_required(true).arg_required_else_help(true))
    });
    let play = play::Options::augment_args(Command::new("play")).mut_args(|option| option.global(true));
    let play = play.subcommands(games).subcommand_value_name("GAME").subcommand_help_heading("Games");
    let play = play.after_help("A game's own options follow its name, as in: baudcade play bloop --strength 2");
    let json = Arg::new("json").long("json").action(ArgAction::SetTrue).global(true).display_order(900);
    Command::new("baudcade")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_help(EXAMPLES)
        .arg(json.help("Print the result as one JSON object"))
        .subcommand(play.about("Play a game, or start at the monitor").disable_help_subcommand(true))
        .subcommand(serve::Options::augment_args(Command::new("serve")))
        .subcommand(print::Options::augment_args(Command::new("print")))
        .subcommands(tools)
        .subcommand(terminals::Options::augment_args(Command::new("terminals")))
        .subcommand(Command::new("ports").about("List the serial ports"))
        .subcommand(line_test::Options::augment_args(Command::new("line-test")))
        .subcommand(Command::new("man").about("Print the manual page, for man -l -"))
        .subcommand(manual::CompletionOptions::augment_args(Command::new("completions")))
}

/// Runs the `baudcade` command with the process's arguments.
pub fn main() -> ExitCode {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    // With no command, or only options, the command is `play`.
    let first = arguments.iter().skip(1).map(|word| word.to_string_lossy()).find(|word| word != "--json");
    if first.is_none_or(|word| word.starts_with('-') && !["-h", "--help", "-V", "--version"].contains(&&*word)) {
        arguments.insert(arguments.len().min(1), "play".into());
    }
    let matches = match command().try_get_matches_from(arguments) {
        Ok(matches) => matches,
        Err(fault) => return explain_usage(&fault),
    };
    let (report, status) = match dispatch(&matches).map_err(anyhow::Error::downcast) {
        Ok(report) => (report, 0),
        Err(Ok(ToolError::Negative(report))) => (Some(report), 1),
        Err(Ok(ToolError::Usage(fault))) => return complain(&fault, 2),
        Err(Ok(ToolError::Failed(fault))) => return complain(&fault, 1),
        Err(Err(fault)) => return complain(&format!("{fault:#}"), 1),
    };
    let Some(Report { text, json }) = report else { return status.into() };
    let text = if matches.get_flag("json") { escape_json(&json.to_string()) } else { text.trim_end().to_owned() };
    write_output(&format!("{text}\n")).map_or_else(|fault| complain(&fault.to_string(), 1), |()| status.into())
}

/// A reader that has had enough is no failure.
fn write_output(text: &str) -> Result<()> {
    match streams::Output.write_all(text.as_bytes()) {
        Err(fault) if fault.kind() != std::io::ErrorKind::BrokenPipe => Err(fault.into()),
        _ => Ok(()),
    }
}

/// JSON may hold some control and invisible characters as they are, but a terminal would act on them.
fn escape_json(json: &str) -> String {
    let escaped = |c: char| c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect();
    json.chars().map(|c| if is_invisible(c) { escaped(c) } else { c.to_string() }).collect()
}

/// Prints help or a usage error. One that quotes an invisible character is escaped, at the cost of its colours.
fn explain_usage(fault: &clap::Error) -> ExitCode {
    let text = fault.to_string();
    if !text.contains(|c| c != '\n' && is_invisible(c)) {
        fault.exit();
    }
    text.lines().for_each(|line| streams::print_error(&escape_controls(line)));
    2.into()
}

fn complain(fault: &str, status: u8) -> ExitCode {
    warn(fault);
    status.into()
}

fn find_game(name: &str) -> Option<&'static Registration> {
    GAMES.iter().find(|game| game.spec.name == name)
}

fn dispatch(matches: &ArgMatches) -> Result<Option<Report>> {
    let Some((name, own)) = matches.subcommand() else { return Err(usage("a command is needed; try --help")) };
    let tools = SystemTools::new(matches);
    Ok(match (name, find_game(name).and_then(|game| game.command_line.tools)) {
        (_, Some(commands)) => Some((commands.run)(own, &tools)?),
        ("play", _) => play::run(play::Options::from_arg_matches(own)?, own.subcommand(), &tools)?,
        ("serve", _) => serve::run(serve::Options::from_arg_matches(own)?, &tools).map(|()| None)?,
        ("print", _) => print::run(&print::Options::from_arg_matches(own)?, &tools)?,
        ("man", _) => Some(manual::page(&command())?),
        ("completions", _) => Some(manual::completions(&manual::CompletionOptions::from_arg_matches(own)?, command())),
        ("terminals", _) => Some(terminals::search(&terminals::Options::from_arg_matches(own)?)?),
        ("ports", _) => Some(terminals::ports()?),
        _ => Some(line_test::run(&line_test::Options::from_arg_matches(own)?)?),
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_options_are_consistent() {
        super::command().debug_assert();
    }
}
