//! What the game says. The prompts, "ME" and "WOW! SMARTY!" are Newman's; he describes the rest without quoting it.

use super::standing::{Entry, Standing};
use super::{Board, Letter, Move};
use crate::machine::Phrase;
use crate::machine::text::counted;

pub fn keys() -> Phrase {
    let full = "A-P TURNS, S SWAPS, T TAKES BACK, R RESETS, ? HINTS, Q QUITS.";
    Phrase::new(full, "TO TURN A SQUARE, ENTER ITS TOP LEFT LETTER.")
}

fn moves(count: usize) -> String {
    counted(count, "move").to_uppercase()
}

pub fn hint(letter: Letter) -> String {
    format!("TRY {letter}.")
}

pub fn rows(board: Board) -> Vec<String> {
    board
        .letters()
        .chunks(4)
        .map(|row| row.iter().fold(" ".to_owned(), |line, letter| format!("{line} {letter}")))
        .collect()
}

pub fn situation(standing: &Standing) -> Vec<String> {
    let notes = [
        format!("PUZZLE {}", standing.puzzle.name),
        format!("LEVEL {}, {}", standing.puzzle.level(), moves(standing.moves)),
        format!("RESETS {}, S {}", standing.resets, if standing.special_used { "USED" } else { "FREE" }),
        format!("REVEALED {}", standing.revealed()),
    ];
    rows(standing.board).into_iter().zip(notes).map(|(row, note)| format!("{row}   {note}")).collect()
}

/// What is said as soon as an entry is made.
pub fn news(before: &Standing, entry: Entry, after: &Standing) -> Vec<Phrase> {
    let reset = (after.resets > before.resets)
        .then(|| format!("RESET {}. {} IN ALL.", after.resets, moves(after.earlier_moves)));
    let own = match (entry, before.next_of_answer()) {
        (Entry::Move(Move::Swap(_)), _) => Some("SPECIAL MOVE USED.".into()),
        (Entry::Quit, _) => Some(format!("QUIT AFTER {}.", moves(after.earlier_moves + after.moves)).into()),
        (Entry::Answer, Some(step)) => Some(format!("MY MOVE # {} IS {step}.", after.moves).into()),
        (Entry::Reenter, _) => Some(Phrase::new(
            format!("YOU ARE CHARGED MY {}.", moves(after.moves)),
            format!("CHARGED {}.", moves(after.moves)),
        )),
        (Entry::Hint(letter), _) => Some(hint(letter).into()),
        (Entry::Best { regular, special }, _) if special < regular => {
            Some(format!("BEST IS {regular}, OR {special} WITH S.").into())
        }
        (Entry::Best { regular, .. }, _) => Some(format!("BEST IS {}.", moves(regular.into())).into()),
        _ => None,
    };
    reset.map(Phrase::from).into_iter().chain(own).collect()
}

/// Each word fits the seven characters beside the Astrocade's board.
pub fn verdict(standing: &Standing) -> &'static str {
    match standing.moves.checked_sub(standing.puzzle.level()) {
        None => "WOW! SMARTY!",
        Some(0) => "A DEAD HEAT!",
        Some(1..=4) => "NOT BAD!",
        Some(5..=20) => "YOU GOT THERE.",
        Some(_) => "PHEW! AT LAST.",
    }
}

pub fn closing(standing: &Standing) -> Vec<String> {
    let (count, level) = (standing.moves, standing.puzzle.level());
    let against_me = match count.cmp(&level) {
        std::cmp::Ordering::Less => format!("{} FEWER THAN ME", level - count),
        std::cmp::Ordering::Equal => "SAME AS ME".to_owned(),
        std::cmp::Ordering::Greater => format!("{} MORE THAN ME", count - level),
    };
    let resets = counted(standing.resets, "reset").to_uppercase();
    let in_all = (standing.resets > 0).then(|| format!("{resets}, {} IN ALL.", moves(standing.earlier_moves + count)));
    let helped = (standing.revealed() > 0).then(|| format!("BUT I REVEALED {}.", standing.revealed()));
    let lines = [Some(verdict(standing).to_owned()), in_all, helped, Some(format!("{}, {against_me}.", moves(count)))];
    lines.into_iter().flatten().collect()
}
