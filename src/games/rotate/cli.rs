//! The options of `play rotate`, and `rotate solve`.

use std::sync::Arc;

use clap::{ArgMatches, Args, FromArgMatches, Subcommand};
use serde_json::json;

use super::game::{Rotate, Settings};
use super::rules::puzzle::{Name, Puzzle, keys_of, parse_level};
use super::{Board, BoardError, solve, solve_with_special};
use crate::machine::game::{Launcher, Services};
use crate::machine::text::counted;
use crate::tools::{CommandLine, PlayCommand, Report, ToolCommands, ToolContext, ToolError};

pub const COMMAND_LINE: CommandLine = CommandLine {
    play: Some(PlayCommand { add_options: PlayOptions::augment_args, launcher }),
    tools: Some(ToolCommands { add_subcommands: Tool::augment_subcommands, examples: EXAMPLES, run: run_tool }),
};

const EXAMPLES: &str = "  baudcade rotate solve BKCDAEJHIGFLMNOP";

#[derive(Args)]
#[group(multiple = false)]
struct PlayOptions {
    /// How many turns scramble the board, from 1 to 99 [default: it is asked]
    #[arg(long, value_name = "N", value_parser = parse_level)]
    level: Option<u8>,
    /// This board: its 16 letters in reading order
    #[arg(long, value_name = "LETTERS", value_parser = Name::of_board)]
    board: Option<Name>,
    /// The puzzle of this name, such as 8-1234
    #[arg(long, value_name = "NAME")]
    puzzle: Option<Name>,
}

#[derive(Subcommand)]
enum Tool {
    /// Find a shortest solution
    Solve {
        /// The board's 16 letters in reading order, or a puzzle's name such as 8-1234
        #[arg(value_name = "LETTERS", value_parser = parse_board)]
        board: Board,
        /// Allow the one special move
        #[arg(long)]
        special: bool,
    },
}

fn parse_board(text: &str) -> Result<Board, String> {
    match text.parse() {
        Ok(Name::Scramble { level, number }) => Ok(Puzzle::scrambled(level, number).board),
        _ => text.parse().map_err(|fault: BoardError| fault.to_string()),
    }
}

fn launcher(matches: &ArgMatches, _: &dyn ToolContext, _: &Services) -> Result<Launcher, ToolError> {
    let PlayOptions { level, board, puzzle } = PlayOptions::from_arg_matches(matches)?;
    let settings = board.or(puzzle).map(Settings::Named).or(level.map(Settings::Level)).unwrap_or(Settings::Ask);
    Ok(Arc::new(move |seed| Rotate::start(settings, seed)))
}

fn run_tool(matches: &ArgMatches, _: &dyn ToolContext) -> Result<Report, ToolError> {
    let Tool::Solve { board, special } = Tool::from_arg_matches(matches)?;
    let solution = if special { solve_with_special(board) } else { solve(board) };
    let keys = keys_of(&solution.moves);
    let length = solution.moves.len();
    let claim = if solution.optimal { "the fewest" } else { "the best found, not proven the fewest" };
    let text = if length == 0 {
        "Already solved.".to_owned()
    } else {
        format!("{keys} ({}, {claim})", counted(length, "move"))
    };
    Ok(Report { text, json: json!({ "moves": keys, "length": length, "optimal": solution.optimal }) })
}
