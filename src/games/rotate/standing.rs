//! Newman's rules: what each entry does to the board and the counts.

use std::fmt::{self, Display, Formatter};
use std::rc::Rc;
use std::str::FromStr;

use super::puzzle::Puzzle;
use super::{Board, Letter, Move};
use crate::machine::Rules;

/// What the history keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Move(Move),
    TakeBack,
    Reset,
    Quit,
    /// The computer makes the next move of its answer, resetting the board before the first.
    Answer,
    /// The divide key.
    Reenter,
    /// The answer is over or unwanted, and the board is put back.
    GiveUp,
    /// N to "NEW GAME?".
    NextPlayer,
    /// The solver's results, kept so that it never runs again.
    Hint(Letter),
    Best {
        regular: u8,
        special: u8,
    },
}

const WORDS: [(Entry, &str); 7] = [
    (Entry::TakeBack, "T"),
    (Entry::Reset, "R"),
    (Entry::Quit, "Q"),
    (Entry::Answer, "answer"),
    (Entry::Reenter, "reenter"),
    (Entry::GiveUp, "give up"),
    (Entry::NextPlayer, "next player"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Moving,
    /// "ANSWER? (Y/N)"
    Quitting,
    Answering,
    Solved,
    GivenUp,
}

#[derive(Clone, Debug)]
pub struct Standing {
    pub puzzle: Rc<Puzzle>,
    pub phase: Phase,
    pub board: Board,
    /// Since the last reset.
    pub moves: usize,
    /// Before the last reset.
    pub earlier_moves: usize,
    pub resets: usize,
    pub special_used: bool,
    /// The square that a regular move has just turned.
    pub just_turned: Option<usize>,
    /// The hint that has been given for this board.
    pub hint: Option<Letter>,
    /// The fewest moves that solve the puzzle, without the special move and with it.
    pub best: Option<(u8, u8)>,
    answer_shown: usize,
    hints_given: usize,
}

impl Standing {
    pub fn new(puzzle: Rc<Puzzle>) -> Self {
        Self {
            board: puzzle.board,
            puzzle,
            phase: Phase::Moving,
            moves: 0,
            earlier_moves: 0,
            resets: 0,
            special_used: false,
            just_turned: None,
            hint: None,
            best: None,
            answer_shown: 0,
            hints_given: 0,
        }
    }

    /// The number in the reverse box. Seeing the same part of the answer twice does not add to it.
    pub fn revealed(&self) -> usize {
        self.answer_shown + self.hints_given
    }

    /// The answer's next move, while it is being shown.
    pub fn next_of_answer(&self) -> Option<Move> {
        self.puzzle.answer.get(if self.phase == Phase::Answering { self.moves } else { 0 }).copied()
    }

    /// A fresh start on the same puzzle. What has been revealed stays revealed.
    fn afresh(&self) -> Self {
        let Self { best, answer_shown, hints_given, .. } = *self;
        Self { best, answer_shown, hints_given, ..Self::new(Rc::clone(&self.puzzle)) }
    }

    fn reset(&self) -> Self {
        Self { resets: self.resets + 1, earlier_moves: self.earlier_moves + self.moves, ..self.afresh() }
    }

    fn moved(mut self, step: Move) -> Result<Self, String> {
        self.just_turned = if let Move::Turn(letter) = step { Some(self.board.place_of(letter)) } else { None };
        self.board = self.board.after(step).map_err(|fault| fault.to_string())?;
        self.special_used |= self.just_turned.is_none();
        Ok(Self { moves: self.moves + 1, hint: None, ..self })
    }
}

impl Rules for Standing {
    type Move = Entry;

    fn after(&self, entry: &Entry) -> Result<Self, String> {
        let same = self.clone();
        Ok(match (self.phase, *entry) {
            (Phase::Moving, Entry::Move(Move::Swap(_))) if self.special_used => {
                return Err("the special move is spent".into());
            }
            (Phase::Moving, Entry::Move(step)) => {
                let next = same.moved(step)?;
                Self { phase: if next.board == Board::SOLVED { Phase::Solved } else { Phase::Moving }, ..next }
            }
            (Phase::Moving, Entry::TakeBack) if let Some(corner) = self.just_turned => {
                let board = self.board.turned(corner).turned(corner).turned(corner);
                Self { board, moves: self.moves - 1, just_turned: None, hint: None, ..same }
            }
            (Phase::Moving, Entry::Reset) => self.reset(),
            (Phase::Moving, Entry::Quit) => Self { phase: Phase::Quitting, ..same },
            (Phase::Moving, Entry::Hint(letter)) => {
                Self { hint: Some(letter), hints_given: self.hints_given + 1, ..same }
            }
            (Phase::Quitting | Phase::Answering, Entry::Answer) if let Some(step) = self.next_of_answer() => {
                let next = if self.phase == Phase::Quitting { self.reset() } else { same }.moved(step)?;
                Self {
                    phase: Phase::Answering,
                    just_turned: None,
                    answer_shown: next.answer_shown.max(next.moves),
                    ..next
                }
            }
            (Phase::Answering, Entry::Reenter) if self.board != Board::SOLVED => Self { phase: Phase::Moving, ..same },
            (Phase::Quitting | Phase::Answering, Entry::GiveUp) => {
                Self { phase: Phase::GivenUp, resets: self.resets, ..self.reset() }
            }
            (Phase::Solved | Phase::GivenUp, Entry::NextPlayer) => self.afresh(),
            (Phase::Solved, Entry::Best { regular, special }) => Self { best: Some((regular, special)), ..same },
            _ => return Err("it cannot be entered at this point".into()),
        })
    }
}

impl Display for Entry {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(step) => step.fmt(f),
            Self::Hint(letter) => write!(f, "hint {letter}"),
            Self::Best { regular, special } => write!(f, "best {regular} {special}"),
            _ => f.write_str(WORDS.iter().find(|(entry, _)| entry == self).map_or("", |(_, word)| word)),
        }
    }
}

impl FromStr for Entry {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().to_ascii_lowercase();
        let letter = |text: &str| text.parse().ok().and_then(Letter::new);
        let best = |regular: &str, special: &str| {
            Some(Self::Best { regular: regular.parse().ok()?, special: special.parse().ok()? })
        };
        let entry = match text.split_whitespace().collect::<Vec<_>>()[..] {
            _ if let Some(&(entry, _)) = WORDS.iter().find(|(_, word)| word.eq_ignore_ascii_case(&text)) => Some(entry),
            ["hint", key] => letter(key).map(Self::Hint),
            ["best", regular, special] => best(regular, special),
            [keys] if let Some(key) = keys.strip_prefix('s') => {
                letter(key).map(|letter| Self::Move(Move::Swap(letter)))
            }
            _ => letter(&text).map(|letter| Self::Move(Move::Turn(letter))),
        };
        entry.ok_or("it is not an entry of Rotate")
    }
}
