//! What the game says. The prompts, "ME" and "WOW! SMARTY!" are Newman's; he describes the rest without quoting it.

use super::play::keys::Action::{Hint, Quit, Reset, Swap, TakeBack};
use super::play::keys::KEYS;
use super::play::moves::{Position, Step};
use super::{Board, Letter, Move};
use crate::machine::text::{Phrase, counted};

pub fn keys() -> Phrase {
    let others = [(Swap, "swaps"), (TakeBack, "takes back"), (Reset, "resets"), (Hint, "hints"), (Quit, "quits")];
    let full = format!("A-P turns, {}.", KEYS.hints(&others)).to_uppercase();
    Phrase::from(full).on_keypad("CLICK A SQUARE, OR ENTER ITS TOP LEFT LETTER.")
}

fn moves(count: usize) -> String {
    counted(count, "move").to_uppercase()
}

pub fn hint(letter: Letter) -> String {
    format!("TRY {letter}.")
}

pub fn special_move_spent() -> Phrase {
    Phrase::new("THE SPECIAL MOVE IS SPENT. A RESET GIVES ANOTHER.", "S IS SPENT UNTIL A RESET.")
}

/// Why a move, or a T, did nothing.
pub fn why_ignored(step: Step) -> Phrase {
    match step {
        Step::Move(Move::Turn(letter)) => Phrase::new(
            format!("{letter} IS NOT AT THE UPPER LEFT OF A SQUARE."),
            format!("NO SQUARE STARTS AT {letter}."),
        ),
        Step::Move(Move::Swap(letter)) => format!("NOTHING IS RIGHT OF {letter}.").into(),
        _ => Phrase::new(
            "T TAKES BACK ONLY A TURN JUST MADE. R GOES BACK TO THE START.",
            "T UNDOES ONLY A TURN JUST MADE. R RESETS.",
        ),
    }
}

pub fn rows(board: Board) -> Vec<String> {
    board
        .letters()
        .chunks(4)
        .map(|row| row.iter().fold(" ".to_owned(), |line, letter| format!("{line} {letter}")))
        .collect()
}

/// The board, with notes beside it, or below it in fewer than 26 columns.
pub fn situation(position: &Position, columns: usize) -> Vec<String> {
    let notes = [
        format!("PUZZLE {}", position.puzzle.name),
        format!("LEVEL {}, {}", position.puzzle.level(), moves(position.moves)),
        format!("RESETS {}, S {}", position.resets, if position.special_used { "USED" } else { "FREE" }),
        format!("REVEALED {}", position.revealed()),
    ];
    if columns < 26 {
        return [rows(position.board), notes.into()].concat();
    }
    rows(position.board).into_iter().zip(notes).map(|(row, note)| format!("{row}   {note}")).collect()
}

/// What is said as soon as a step is taken.
pub fn comments(before: &Position, step: Step, after: &Position, is_full_speed: bool) -> Vec<Phrase> {
    let reset = (after.resets > before.resets)
        .then(|| format!("RESET {}. {} IN ALL.", after.resets, moves(after.earlier_moves)));
    let own = match (step, before.next_of_answer()) {
        (Step::Move(Move::Swap(_)), _) => Some("SPECIAL MOVE USED.".into()),
        (Step::Quit, _) => Some(format!("QUIT AFTER {}.", moves(after.earlier_moves + after.moves)).into()),
        (Step::Answer, Some(step)) => {
            let full = format!("MY MOVE # {} IS {step}.", after.moves);
            Some(if is_full_speed { Phrase::new(full, format!("{}: {step}", after.moves)) } else { full.into() })
        }
        (Step::Reenter, _) => Some(Phrase::new(
            format!("YOU ARE CHARGED MY {}.", moves(after.moves)),
            format!("CHARGED {}.", moves(after.moves)),
        )),
        (Step::Hint(letter), _) => Some(hint(letter).into()),
        (Step::Best { regular, special }, _) if special < regular => {
            Some(format!("BEST IS {regular}, OR {special} WITH S.").into())
        }
        (Step::Best { regular, .. }, _) => Some(format!("BEST IS {}.", moves(regular.into())).into()),
        _ => None,
    };
    reset.map(Phrase::from).into_iter().chain(own).collect()
}

/// Each word fits the seven characters beside the compact layout's board.
pub fn verdict(position: &Position) -> &'static str {
    match position.moves.checked_sub(position.puzzle.level()) {
        None => "WOW! SMARTY!",
        Some(0) => "A DEAD HEAT!",
        Some(1..=4) => "NOT BAD!",
        Some(5..=20) => "YOU GOT THERE.",
        Some(_) => "PHEW! AT LAST.",
    }
}

pub fn closing(position: &Position) -> Vec<String> {
    let (count, level) = (position.moves, position.puzzle.level());
    let against_me = match count.cmp(&level) {
        std::cmp::Ordering::Less => format!("{} FEWER THAN ME", level - count),
        std::cmp::Ordering::Equal => "SAME AS ME".to_owned(),
        std::cmp::Ordering::Greater => format!("{} MORE THAN ME", count - level),
    };
    let resets = counted(position.resets, "reset").to_uppercase();
    let in_all = (position.resets > 0).then(|| format!("{resets}, {} IN ALL.", moves(position.earlier_moves + count)));
    let helped = (position.revealed() > 0).then(|| format!("BUT I REVEALED {}.", position.revealed()));
    let lines = [Some(verdict(position).to_owned()), in_all, helped, Some(format!("{}, {against_me}.", moves(count)))];
    lines.into_iter().flatten().collect()
}
