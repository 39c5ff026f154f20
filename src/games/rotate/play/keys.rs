//! The keys at "MOVE #", and the answers to each question that can be clicked.

use super::Play;
use super::moves::Phase;
use crate::games::rotate::{Letter, Move};
use crate::machine::game::{Binding, DIVIDE, GO, KeyTable, PromptChoice};

/// At "NEW GAME?", the key for a new puzzle one level up.
pub const NEXT_LEVEL: char = '+';

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Letter,
    Swap,
    TakeBack,
    Reset,
    Hint,
    Quit,
}

pub const KEYS: KeyTable<Action> = KeyTable(&[
    Binding::new("A-P", "turn a square", &[("ABCDEFGHIJKLMNOP", Action::Letter)]),
    Binding::new("S", "swap with right", &[("S", Action::Swap)]),
    Binding::new("T", "take back a turn", &[("T", Action::TakeBack)]),
    Binding::new("R", "reset", &[("R", Action::Reset)]),
    Binding::new("?", "hint", &[("?", Action::Hint)]),
    Binding::new("Q", "quit, or answer", &[("Q", Action::Quit)]),
]);

/// The move that a letter asks for, after an S or without one.
pub(super) fn move_of(letter: Letter, swapping: bool) -> Move {
    if swapping { Move::Swap(letter) } else { Move::Turn(letter) }
}

/// A key that stands beside the board, other than a letter.
pub struct Offer {
    pub key: char,
    /// The key as a keyboard has it.
    pub cap: &'static str,
    pub does: String,
    /// The key and what it does, in seven characters.
    pub brief: &'static str,
}

impl Offer {
    /// The name of its hot spot.
    pub fn name(&self) -> String {
        self.choice().name
    }

    fn choice(&self) -> PromptChoice {
        let choice = PromptChoice::key(self.key);
        let choice = if self.key == DIVIDE { choice.named("divide") } else { choice };
        // The second label is the key as one of the prompts names it.
        let in_prompt: &[&str] = match self.key {
            'Y' | 'N' => &[self.cap],
            ' ' => &["SPACE: NEXT", "ANY KEY"],
            GO => &["G: GO", "GO"],
            DIVIDE => &["/: YOU PLAY ON", "÷"],
            _ => &[],
        };
        choice.labelled(&[&format!("{} {}", self.cap, self.does)]).labelled(in_prompt)
    }
}

impl Play {
    /// The keys that make sense at the present question.
    pub fn offers(&self) -> Vec<Offer> {
        let offer = |key, cap, does: &str, brief| Offer { key, cap, does: does.to_owned(), brief };
        match self.position().phase {
            Phase::Moving => {
                let briefs = ["S SWAP", "T UNDO", "R RESET", "? HINT", "Q QUIT"];
                let others = KEYS.menu().skip(1).zip(briefs);
                others.filter_map(|((cap, does), brief)| Some(offer(cap.chars().next()?, cap, does, brief))).collect()
            }
            Phase::Quitting => {
                vec![offer('Y', "Y", "show the answer", "Y SHOW"), offer('N', "N", "keep it hidden", "N HIDE")]
            }
            Phase::Answering => vec![
                offer(' ', "SPACE", "next move", "→ NEXT"),
                offer(GO, "G", "all the rest", "GO ALL"),
                offer(DIVIDE, "/", "you play on", "÷ PLAY"),
            ],
            Phase::Solved | Phase::GivenUp => vec![
                offer('Y', "Y", "new game", "Y NEW"),
                offer(NEXT_LEVEL, "+", &format!("on to level {}", self.next_level()), "+ LEVEL"),
                offer('N', "N", "this one again", "N SAME"),
            ],
        }
    }

    /// The letters that make a move now, in reading order, each with its place on the board.
    pub fn movers(&self) -> Vec<(usize, Letter)> {
        let position = self.position();
        let can_move = |letter| position.board.after(move_of(letter, self.swapping)).is_ok();
        let letters = position.board.letters().into_iter().enumerate();
        letters.filter(|&(_, letter)| position.phase == Phase::Moving && can_move(letter)).collect()
    }

    pub(super) fn choices(&self) -> Vec<PromptChoice> {
        let mut choices = Vec::new();
        for (_, letter) in self.movers() {
            choices.push(PromptChoice::key(letter.to_char()).labelled(&[&letter.to_string()]));
        }
        choices.extend(self.offers().iter().map(Offer::choice));
        choices
    }
}
