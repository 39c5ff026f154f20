//! The options of `play bloop`, and `bloop turn`.

use std::sync::Arc;

use clap::{ArgMatches, Args, FromArgMatches, Subcommand};
use serde_json::json;

use super::game::Bloop;
use super::play::moves;
use super::play::opening::Settings;
use super::{
    Colour, Head, IllegalTurn, Outcome, Position, Repertoire, Rule, Strength, Tape, Turn, choose_placement,
    choose_turn, words,
};
use crate::machine::game::{Launcher, Services};
use crate::tools::{CommandLine, PlayCommand, Report, ToolCommands, ToolContext, ToolError};

pub const COMMAND_LINE: CommandLine = CommandLine {
    play: Some(PlayCommand { add_options: PlayOptions::augment_args, launcher }),
    tools: Some(ToolCommands { add_subcommands: Tool::augment_subcommands, examples: EXAMPLES, run: run_tool }),
};

const EXAMPLES: &str = "  baudcade bloop turn --tape BGRY --head 2 --state G";

#[derive(Args)]
struct PlayOptions {
    /// The starting tape, such as BGRYB [default: its length is asked, and the seed fills it]
    #[arg(long)]
    tape: Option<Tape>,
    /// The head's cell, counted from 1
    #[arg(long, value_name = "N", requires = "tape")]
    head: Option<u8>,
    /// The machine's state: B, G, R or Y
    #[arg(long, value_name = "C")]
    state: Option<Colour>,
    /// How well the program plays, from 1 to 5 [default: the level last chosen, or 5]
    #[arg(long, value_name = "N", value_parser = strength)]
    strength: Option<Strength>,
}

#[derive(Subcommand)]
enum Tool {
    /// Play one turn: the given rule, or else the program's own choice
    Turn(TurnOptions),
}

#[derive(Args)]
struct TurnOptions {
    /// The tape, such as BGRYB
    #[arg(long)]
    tape: Tape,
    /// The head's cell, counted from 1
    #[arg(long, value_name = "N", required_unless_present = "place")]
    head: Option<u8>,
    /// The machine's state: B, G, R or Y
    #[arg(long, value_name = "C", required_unless_present = "place")]
    state: Option<Colour>,
    /// The repertoire, such as 'BBGR>,GBYY='
    #[arg(long, default_value = "", hide_default_value = true, value_parser = repertoire)]
    rules: Repertoire,
    /// The mover's score and the other player's
    #[arg(long, value_name = "MINE,THEIRS", default_value = "0,0", value_parser = scores)]
    scores: [u32; 2],
    /// The rule to play [default: the program's choice]
    #[arg(long)]
    rule: Option<Rule>,
    /// The last turn was a bug or loop, so the program also places the head
    #[arg(long)]
    place: bool,
    /// How well the program plays, from 1 to 5
    #[arg(long, value_name = "N", default_value = "5", value_parser = strength)]
    strength: Strength,
    /// Varies the program's choice among equal moves
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
}

fn strength(text: &str) -> Result<Strength, &'static str> {
    text.parse().ok().and_then(Strength::new).ok_or("a strength is from 1 (gentle) to 5 (nasty)")
}

fn scores(text: &str) -> Result<[u32; 2], &'static str> {
    let score = |text: &str| text.trim().parse().ok().filter(|&score| score < Position::GOAL);
    let both = text.split_once(',').and_then(|(mine, theirs)| Some([score(mine)?, score(theirs)?]));
    both.ok_or("give two scores from 0 to 20, such as 12,7")
}

fn repertoire(text: &str) -> Result<Repertoire, String> {
    let mut rules = Repertoire::default();
    for rule in text.split(',').filter(|rule| !rule.trim().is_empty()) {
        let rule = rule.parse().map_err(|fault| format!("{rule:?}: {fault}"))?;
        rules.add(rule).map_err(|holder| IllegalTurn::Overwrites(holder).to_string())?;
    }
    Ok(rules)
}

fn launcher(matches: &ArgMatches, _: &dyn ToolContext, _: &Services) -> Result<Launcher, ToolError> {
    let PlayOptions { tape, head, state, strength } = PlayOptions::from_arg_matches(matches)?;
    if let Some((tape, cell)) = tape.zip(head) {
        moves::configuration(tape, Head { cell, state: Colour::Blue }).map_err(ToolError::Usage)?;
    }
    Ok(Arc::new(move |seed| Bloop::start(Settings { tape, cell: head, state, strength, is_quick: false }, seed)))
}

fn run_tool(matches: &ArgMatches, _: &dyn ToolContext) -> Result<Report, ToolError> {
    let Tool::Turn(options) = Tool::from_arg_matches(matches)?;
    one_turn(options).map_err(ToolError::Usage)
}

fn one_turn(options: TurnOptions) -> Result<Report, String> {
    let head = options.head.zip(options.state).filter(|_| !options.place).map(|(cell, state)| Head { cell, state });
    head.map(|head| moves::configuration(options.tape, head)).transpose()?;
    let mut position = Position::new(options.tape, head, options.rules, options.scores.into())
        .ok_or("a turn starts with at most 11 rules, since the twelfth brings the purge")?;
    let turn = match options.rule {
        Some(rule) if let Some(holder) = position.rules().get(rule.when) => {
            return Err(IllegalTurn::Overwrites(holder).to_string());
        }
        Some(rule) => Turn { placement: options.place.then(|| choose_placement(&position, rule)), rule },
        None => choose_turn(&position, options.strength, options.seed),
    };
    let outcome = moves::play_turn(&mut position, turn)?;
    Ok(report(turn, outcome, &position))
}

fn report(turn: Turn, outcome: Outcome, after: &Position) -> Report {
    let head = after.configuration().map(|at| at.head());
    let json = json!({
        "rule": turn.rule.to_string(),
        "outcome": match outcome { Outcome::Halt { .. } => "halt", Outcome::Bug => "bug", Outcome::Loop => "loop" },
        "points": outcome.points(),
        "tape": after.tape().to_string(),
        "head": head.map(|head| head.cell),
        "state": head.map(|head| head.state.to_string()),
        "placed": turn.placement.map(|head| json!({ "head": head.cell, "state": head.state.to_string() })),
    });
    let placed = turn.placement.map_or(String::new(), |head| format!("Cell {}, state {}. ", head.cell, head.state));
    let tape = words::tape_line(after.tape(), after.configuration());
    Report { text: format!("{placed}{}: {}\n{}", turn.rule, words::outcome_word(outcome), tape.trim()), json }
}
