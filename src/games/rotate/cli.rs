//! The options of `play rotate`, and `rotate solve`.

use std::rc::Rc;

use clap::{ArgMatches, Args, FromArgMatches, Subcommand};
use serde_json::json;

use super::game::{Rotate, Wish};
use super::puzzle::{Name, keys_of, parse_level};
use super::{Board, solve, solve_with_special};
use crate::machine::text::counted;
use crate::machine::{CommandLine, Desk, Fault, Launcher, Outside, Report};

pub const COMMAND_LINE: CommandLine = CommandLine {
    play_options: PlayOptions::augment_args,
    launcher,
    tools: Tool::augment_subcommands,
    examples: EXAMPLES,
    run_tool,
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
        /// The board's 16 letters in reading order
        #[arg(value_name = "LETTERS")]
        board: Board,
        /// Allow the one special move
        #[arg(long)]
        special: bool,
    },
}

fn launcher(matches: &ArgMatches, _: &Rc<dyn Desk>, _: &Outside) -> Result<Launcher, Fault> {
    let PlayOptions { level, board, puzzle } = PlayOptions::from_arg_matches(matches)?;
    let wish = board.or(puzzle).map(Wish::Named).or(level.map(Wish::Level)).unwrap_or(Wish::Ask);
    Ok(Rc::new(move |seed| Rotate::start(wish, seed)))
}

fn run_tool(matches: &ArgMatches, _: &dyn Desk) -> Result<Report, Fault> {
    let Tool::Solve { board, special } = Tool::from_arg_matches(matches)?;
    let solution = if special { solve_with_special(board) } else { solve(board) };
    let (keys, length) = (keys_of(&solution.moves), solution.moves.len());
    let claim = if solution.optimal { "the fewest" } else { "the best found, not proven the fewest" };
    let text = if length == 0 {
        "Already solved.".to_owned()
    } else {
        format!("{keys} ({}, {claim})", counted(length, "move"))
    };
    Ok(Report { text, json: json!({ "moves": keys, "length": length, "optimal": solution.optimal }) })
}
