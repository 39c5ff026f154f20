//! What the game says. No transcript of the original is known to us, so the wording is our own.

use super::play::moves::{Players, cell_sign};
use super::play::run::Run;
use super::{Configuration, NotationError, Outcome, Position, Repertoire, Strength, Tape, Turn, level};
use crate::machine::game::Message;
use crate::machine::text::{Phrase, counted, sentence};

/// A rule for the pair that the machine is on, which does not step straight off the tape.
fn example(at: Option<Configuration>) -> String {
    let to_the_right = at.is_none_or(|at| at.tape().has(at.head().cell + 1));
    format!("{}RY{}", at.map_or("BG".to_owned(), |at| at.pair().to_string()), if to_the_right { '>' } else { '=' })
}

pub fn how_to_write_a_rule(at: Option<Configuration>) -> Phrase {
    let example = example(at);
    let full = format!("A rule is state, symbol, new state, new symbol, motion (< > =): {example}");
    let short = &example[2..];
    let more = format!("The last three will do: {short}  H gives a hint, and V reviews the last run.");
    Phrase::new(format!("{full}\n{more}"), format!("Type a rule like {example} or {short}  H hints."))
        .on_keypad(format!("Click the ?, or type a rule like {example} or {short}"))
}

pub fn level_offered(strength: Strength) -> Phrase {
    Phrase::new(format!("I play at level {strength} of 5, {}. + and - change that now.", level::word(strength)), "")
}

pub fn hint(turn: Turn, points: u32) -> Message {
    let rule = turn.rule;
    let (full, brief) = match turn.placement {
        Some(head) => (
            format!("cell {}, state {} and {rule:#}", head.cell, head.state),
            format!("{}{}, {rule:#}", head.cell, head.state),
        ),
        None => (format!("{rule:#}"), format!("{rule:#}")),
    };
    let gain = match points {
        0 => "It scores nothing, but gives little away.".to_owned(),
        _ => format!("It scores {points}."),
    };
    let hint = Phrase::new(format!("Try {full}. {gain}"), format!("Try {brief} for {points}."));
    Message::from(hint).tersely(format!("Try {full} for {points}."))
}

pub fn turn_reviewed(turn: usize, run: &Run, players: &Players) -> Phrase {
    let name = players.name(run.before.mover());
    let rule = run.turn.rule;
    Phrase::new(format!("Turn {turn}: {name} played {rule:#}"), format!("Turn {turn}: {name:.9} {rule:#}"))
}

/// What the machine does next after so many steps of a run, or why it does no more.
pub fn step_reviewed(run: &Run, step: usize) -> String {
    let (tape, head) = run.stops[step];
    let Some(at) = Configuration::new(tape, head) else { return "The head is off the tape: a bug.".to_owned() };
    let earlier = run.stops[..step].iter().position(|&stop| stop == (tape, head));
    match (run.rules.get(at.pair()), earlier) {
        (None, _) => format!("No rule fits {}, so it stops.", at.pair()),
        (_, Some(0)) => "The same as at the start: a loop.".to_owned(),
        (_, Some(earlier)) => format!("The same as at step {earlier}: a loop."),
        _ if step == run.steps() => "The rest is too long to show.".to_owned(),
        (Some(rule), None) => format!("Next comes the rule {rule:#}"),
    }
}

/// Why the head is waiting to be placed.
pub fn setback(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Loop => "That was a loop, which would never stop. Put the head on any cell.",
        _ => "That was a bug: the head ran off the tape. Put it on any cell.",
    }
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
            format!("A rule is five characters, such as {example}, or just the last three."),
            format!("Like {example}, or just {}", &example[2..]),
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
        Outcome::Halt { steps: 0, end } => Phrase::new(
            format!(
                "No move, so no score: the machine waits on {}, and that rule is for {}.",
                end.pair(),
                run.turn.rule.when
            ),
            format!("It waits on {}: no score.", end.pair()),
        ),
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

/// A turn's result in one line, for slow paper: the mover's score if it has grown, the tape, and the purge if it is near.
pub fn terse_result(run: &Run, position: &Position, players: &Players) -> String {
    let mover = run.before.mover();
    let mut line = match run.outcome {
        Outcome::Halt { steps: 0, end } => format!("No score: it waits on {}. ", end.pair()),
        Outcome::Halt { steps, .. } => format!("{} {} (+{steps}) ", players.name(mover), position.scores()[mover]),
        Outcome::Bug => "BUG! Off the end. ".to_owned(),
        Outcome::Loop => "LOOP! It never stops. ".to_owned(),
    };
    line += &marked_tape(position.tape(), position.configuration()).replace(' ', "");
    if let Some(at) = position.configuration() {
        line += &format!(" state {}", at.head().state);
    }
    if position.turns_until_purge() == players.count() {
        line += &format!(". Purge in {}", position.turns_until_purge());
    }
    line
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
