//! What the game says. No transcript of the original is known to us, so the wording is our own.

use super::play::moves::{Players, cell_sign};
use super::play::run::Run;
use super::{Configuration, NotationError, Outcome, Position, Repertoire, Tape, Turn};
use crate::machine::text::Phrase;
use crate::machine::text::{counted, sentence};

/// A rule for the pair that the machine is on, which does not step straight off the tape.
fn example(at: Option<Configuration>) -> String {
    let to_the_right = at.is_none_or(|at| at.tape().has(at.head().cell + 1));
    format!("{}RY{}", at.map_or("BG".to_owned(), |at| at.pair().to_string()), if to_the_right { '>' } else { '=' })
}

pub fn how_to_write_a_rule(at: Option<Configuration>) -> Phrase {
    let example = example(at);
    let full = format!("A rule is state, symbol, new state, new symbol, motion (< > =): {example}");
    Phrase::new(full, format!("A rule looks like {example}"))
}

pub fn cell_choices(tape: Tape) -> String {
    match tape.length() {
        Tape::LONGEST => "1-9, : for 10".to_owned(),
        length => format!("1-{length}"),
    }
}

pub fn cell_question(name: Option<&str>, tape: Tape) -> Phrase {
    let who = name.map_or("Head".to_owned(), |name| format!("{name}, head"));
    let choices = if tape.length() == Tape::LONGEST { "1-9, :=10".to_owned() } else { cell_choices(tape) };
    let brief = format!("{}cell ({choices})? ", name.map_or(String::new(), |name| format!("{name:.5}, ")));
    Phrase::new(format!("{who} to which cell ({})? ", cell_choices(tape)), brief)
}

pub fn rule_question(name: Option<&str>, at: Option<Configuration>, rules: &Repertoire) -> Phrase {
    let whose = name.map_or("Your".to_owned(), |name| format!("{name},"));
    let short = name.map_or("Rule".to_owned(), |name| format!("{name:.10}"));
    match at.map(Configuration::pair) {
        Some(pair) if rules.get(pair).is_none() => {
            Phrase::new(format!("{whose} rule for {pair}: "), format!("{short} ({pair})? "))
        }
        Some(pair) => Phrase::new(
            format!("{whose} rule ({pair} has one; any free pair starts it): "),
            format!("{short} (not {pair})? "),
        ),
        None => format!("{whose} rule: ").into(),
    }
}

pub fn misspelt_rule(fault: NotationError, at: Option<Configuration>) -> Phrase {
    let example = example(at);
    match fault {
        NotationError::RuleLength => Phrase::new(
            format!("A rule is five characters, such as {example}, starting with its pair."),
            format!("Five keys, like {example}"),
        ),
        _ => sentence(fault).into(),
    }
}

pub fn programs_turn(turn: Turn) -> Phrase {
    match turn.placement {
        Some(head) => Phrase::new(
            format!("I put the head on cell {} in state {}, and play {:#}", head.cell, head.state, turn.rule),
            format!("I play {}{}, {:#}", head.cell, head.state, turn.rule),
        ),
        None => format!("I play {:#}", turn.rule).into(),
    }
}

pub fn verdict(run: &Run, players: &Players) -> Phrase {
    let scores = players.does(run.before.mover(), "score");
    match run.outcome {
        Outcome::Halt { steps: 0, .. } => "No move, so no score.".into(),
        Outcome::Halt { steps, .. } => format!("{scores} {steps}.").into(),
        Outcome::Bug => Phrase::new("BUG! Off the end: no score, tape restored.", "Bug! No score."),
        Outcome::Loop => Phrase::new("LOOP! Endless: no score, tape restored.", "Loop! No score."),
    }
}

/// The tape's symbols, with brackets round the one under the head.
pub fn marked_tape(tape: Tape, at: Option<Configuration>) -> String {
    let head = at.map(|at| at.head().cell);
    let gap = |cell: u8| match head {
        Some(head) if head == cell => '[',
        Some(head) if head + 1 == cell => ']',
        _ => ' ',
    };
    let cells = (1..).zip(tape.symbols()).flat_map(|(cell, symbol)| [gap(cell), symbol.letter()]);
    cells.chain([gap(tape.length() + 1)]).collect()
}

pub fn tape_line(tape: Tape, at: Option<Configuration>) -> String {
    match at {
        Some(at) => format!("  Tape {} state {}", marked_tape(tape, Some(at)), at.head().state),
        None => format!("  Tape {}", marked_tape(tape, None).trim_end()),
    }
}

pub fn score_line(position: &Position, players: &Players) -> String {
    let scores =
        position.scores().iter().enumerate().map(|(player, score)| format!("{} {score}", players.name(player)));
    format!("  {}. Purge in {}.", scores.collect::<Vec<_>>().join(", "), position.turns_until_purge())
}

pub fn situation(position: &Position, at: Option<Configuration>, players: &Players) -> Vec<String> {
    let cells: String = (1..=position.tape().length()).flat_map(|cell| [' ', cell_sign(cell)]).collect();
    let rules: Vec<String> = position.rules().rules().map(|rule| format!("{rule:#}")).collect();
    let rules = if rules.is_empty() { "  No rules yet.".to_owned() } else { format!("  Rules {}", rules.join(" ")) };
    vec![format!("  Cell {cells}"), tape_line(position.tape(), at), rules, score_line(position, players)]
}

pub fn outcome_word(outcome: Outcome) -> String {
    match outcome {
        Outcome::Halt { steps, .. } => counted(steps, "step"),
        Outcome::Bug => "BUG".to_owned(),
        Outcome::Loop => "LOOP".to_owned(),
    }
}
