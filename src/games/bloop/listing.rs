//! The record of a game: each turn with its tape.

use super::play::Play;
use super::play::moves::Move;
use super::play::run::Run;
use super::{GAME, Position, words};
use crate::machine::picture::{Block, Drawing, Listing};
use crate::machine::text::counted;

pub fn listing(play: &Play, figure: Drawing) -> Listing {
    let players = &play.players;
    let start = play.history.start();
    let names = players.names();
    let name_width = names.iter().map(|name| name.chars().count()).fold("PLAYER".len(), usize::max);
    let tape_width = (2 * usize::from(start.tape().length()) + 1).max(11);
    let row = |cells: [&str; 8]| {
        let [turn, name, placed, rule, result, tape, state, score] = cells;
        let left = format!("{turn:>4}  {name:name_width$}  {placed:>4}  {rule:5}  {result:>9}");
        format!("{left}  {tape:tape_width$} {state:^5} {score:>5}").trim_end().to_owned()
    };
    let tape_and_state = |position: &Position| {
        let at = position.configuration();
        (words::marked_tape(position.tape(), at), at.map_or("-".to_owned(), |at| at.head().state.to_string()))
    };

    let heading = row(["TURN", "PLAYER", "HEAD", "RULE", "RESULT", " TAPE AFTER", "STATE", "SCORE"]);
    let rule_off = "─".repeat(heading.chars().count());
    let level = if players.program { format!(" (level {})", players.strength.level()) } else { String::new() };
    let situation = words::situation(play.position(), play.configuration(), players);
    let mut blocks = vec![
        Block::Figure(figure, [vec![GAME.title.to_uppercase(), String::new()], situation].concat()),
        Block::Lines(vec![String::new(), format!("Players: {}{level}.", names.join(", ")), String::new()]),
        Block::Lines(vec![heading, rule_off.clone()]),
    ];
    let (tape, state) = tape_and_state(start);
    blocks.push(Block::line(row(["", "", "", "", "start", &tape, &state, ""])));

    let mut turns = 0;
    for (before, step, after) in play.history.past() {
        let (tape, state) = tape_and_state(after);
        let Some(run) = (if let Move::Turn(turn) = *step { Run::new(before, turn) } else { None }) else {
            blocks.push(Block::line(row(["", "", "", "", "set", &tape, &state, ""])));
            continue;
        };
        turns += 1;
        let placed = run.turn.placement.map_or(String::new(), |head| format!("{}{}", head.cell, head.state));
        let (rule, result) = (format!("{:#}", run.turn.rule), words::outcome_word(run.outcome));
        let (name, score) = (names[before.mover()], after.scores()[before.mover()].to_string());
        blocks.push(Block::line(row([&turns.to_string(), name, &placed, &rule, &result, &tape, &state, &score])));
        if run.purges() && after.winner().is_none() {
            blocks.push(Block::line(format!("{:·^width$}", " purge ", width = rule_off.chars().count())));
        }
    }

    let position = play.position();
    let ending = match position.winner() {
        Some(winner) => format!("{} in {}.", players.does(winner, "win"), counted(turns, "turn")),
        None => format!("Unfinished after {}.", counted(turns, "turn")),
    };
    let scores: Vec<String> =
        names.iter().zip(position.scores()).map(|(name, score)| format!("{name} {score}")).collect();
    let summary = format!("{ending} {}.", scores.join(", "));
    blocks.push(Block::Lines(vec![rule_off, summary, String::new(), format!("{}.", GAME.credit)]));
    Listing { name: GAME.title.to_owned(), blocks }
}
