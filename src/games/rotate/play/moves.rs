//! Newman's rules: what each step of a game does to the board and the counts.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;
use std::sync::Arc;

use crate::games::rotate::rules::puzzle::Puzzle;
use crate::games::rotate::{Board, Letter, Move};
use crate::machine::game::Rules;

/// What the history keeps: a move, another of the player's entries, or a result from the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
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

const WORDS: [(Step, &str); 7] = [
    (Step::TakeBack, "T"),
    (Step::Reset, "R"),
    (Step::Quit, "Q"),
    (Step::Answer, "answer"),
    (Step::Reenter, "reenter"),
    (Step::GiveUp, "give up"),
    (Step::NextPlayer, "next player"),
];

/// Which question the game is at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Moving,
    /// "ANSWER? (Y/N)"
    Quitting,
    Answering,
    Solved,
    GivenUp,
}

/// The board, and all the counts that Newman's game keeps.
#[derive(Clone, Debug)]
pub struct Position {
    pub puzzle: Arc<Puzzle>,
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

impl Position {
    pub fn new(puzzle: Arc<Puzzle>) -> Self {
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
        Self { best, answer_shown, hints_given, ..Self::new(Arc::clone(&self.puzzle)) }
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

impl Rules for Position {
    type Move = Step;

    fn after(&self, step: &Step) -> Result<Self, String> {
        let same = self.clone();
        Ok(match (self.phase, *step) {
            (Phase::Moving, Step::Move(Move::Swap(_))) if self.special_used => {
                return Err("the special move is spent".into());
            }
            (Phase::Moving, Step::Move(turn)) => {
                let next = same.moved(turn)?;
                Self { phase: if next.board == Board::SOLVED { Phase::Solved } else { Phase::Moving }, ..next }
            }
            (Phase::Moving, Step::TakeBack) if let Some(corner) = self.just_turned => {
                let board = self.board.turned_back(corner);
                Self { board, moves: self.moves - 1, just_turned: None, hint: None, ..same }
            }
            (Phase::Moving, Step::Reset) => self.reset(),
            (Phase::Moving, Step::Quit) => Self { phase: Phase::Quitting, ..same },
            (Phase::Moving, Step::Hint(letter)) => {
                Self { hint: Some(letter), hints_given: self.hints_given + 1, ..same }
            }
            (Phase::Quitting | Phase::Answering, Step::Answer) if let Some(step) = self.next_of_answer() => {
                let next = if self.phase == Phase::Quitting { self.reset() } else { same }.moved(step)?;
                Self {
                    phase: Phase::Answering,
                    just_turned: None,
                    answer_shown: next.answer_shown.max(next.moves),
                    ..next
                }
            }
            (Phase::Answering, Step::Reenter) if self.board != Board::SOLVED => Self { phase: Phase::Moving, ..same },
            (Phase::Quitting | Phase::Answering, Step::GiveUp) => {
                Self { phase: Phase::GivenUp, resets: self.resets, ..self.reset() }
            }
            (Phase::Solved | Phase::GivenUp, Step::NextPlayer) => self.afresh(),
            (Phase::Solved, Step::Best { regular, special }) => Self { best: Some((regular, special)), ..same },
            _ => return Err("it cannot be entered at this point".into()),
        })
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(step) => step.fmt(f),
            Self::Hint(letter) => write!(f, "hint {letter}"),
            Self::Best { regular, special } => write!(f, "best {regular} {special}"),
            _ => f.write_str(WORDS.iter().find(|(step, _)| step == self).map_or("", |(_, word)| word)),
        }
    }
}

impl FromStr for Step {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().to_ascii_lowercase();
        let letter = |text: &str| text.parse().ok().and_then(Letter::new);
        let best = |regular: &str, special: &str| {
            Some(Self::Best { regular: regular.parse().ok()?, special: special.parse().ok()? })
        };
        let step = match text.split_whitespace().collect::<Vec<_>>()[..] {
            _ if let Some(&(step, _)) = WORDS.iter().find(|(_, word)| word.eq_ignore_ascii_case(&text)) => Some(step),
            ["hint", key] => letter(key).map(Self::Hint),
            ["best", regular, special] => best(regular, special),
            [keys] if let Some(key) = keys.strip_prefix('s') => {
                letter(key).map(|letter| Self::Move(Move::Swap(letter)))
            }
            _ => letter(&text).map(|letter| Self::Move(Move::Turn(letter))),
        };
        step.ok_or("it is not an entry of Rotate")
    }
}
