//! A puzzle: a scrambled board, the computer's answer, and a name that a friend can type.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Board, BoardError, Letter, Move};

/// "MOVE # XX?" has room for two digits.
pub const HIGHEST_LEVEL: u8 = 99;
const NUMBERS: u16 = 10_000;

/// Written `8-1234`, or as a board's sixteen letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    Scramble { level: u8, number: u16 },
    Board(Board),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub name: Name,
    pub board: Board,
    /// Regular moves that solve it. Their number is the level.
    pub answer: Vec<Move>,
}

/// The `[setup]` table of a saved game. It holds the board and the answer, so that neither is ever worked out again.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    puzzle: String,
    board: String,
    answer: String,
}

pub fn parse_level(text: &str) -> Result<u8, String> {
    let level = text.trim().parse().ok().filter(|level| (1..=HIGHEST_LEVEL).contains(level));
    level.ok_or_else(|| format!("a level is from 1 to {HIGHEST_LEVEL}"))
}

pub fn keys_of(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect()
}

/// Reads regular moves from their keys.
fn turns_of(keys: &str) -> Option<Vec<Move>> {
    keys.chars().map(|key| Letter::new(key).map(Move::Turn)).collect()
}

impl Name {
    pub fn any(level: u8, dice: &mut fastrand::Rng) -> Self {
        Self::Scramble { level, number: dice.u16(..NUMBERS) }
    }

    pub fn of_board(text: &str) -> Result<Self, String> {
        match text.parse().map_err(|fault: BoardError| fault.to_string())? {
            Board::SOLVED => Err("that board is already solved".to_owned()),
            board => Ok(Self::Board(board)),
        }
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scramble { level, number } => write!(f, "{level}-{number:04}"),
            Self::Board(board) => board.fmt(f),
        }
    }
}

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.trim_start().starts_with(char::is_alphabetic) {
            return Self::of_board(text);
        }
        let (level, number) = text.split_once('-').unwrap_or((text, ""));
        let number = number.trim().parse().ok().filter(|&number| number < NUMBERS);
        Ok(Self::Scramble { level: parse_level(level)?, number: number.ok_or("a puzzle's name is like 8-1234")? })
    }
}

impl Puzzle {
    /// Turns squares anticlockwise, as Newman did, and remembers the way back.
    ///
    /// No square is turned twice running, where four turns would cancel, and the board is never solved on the way.
    pub fn scrambled(level: u8, number: u16) -> Self {
        let mut dice = fastrand::Rng::with_seed(u64::from(level) << 16 | u64::from(number));
        let (mut board, mut answer, mut last) = (Board::SOLVED, Vec::new(), None);
        while answer.len() < level.into() {
            let corner = Board::CORNERS[usize::from(dice.u8(..9))];
            let next = board.turned_back(corner);
            if last != Some(corner) && next != Board::SOLVED {
                (board, last) = (next, Some(corner));
                answer.insert(0, Move::Turn(board.letters()[corner]));
            }
        }
        Self { name: Name::Scramble { level, number }, board, answer }
    }

    pub fn level(&self) -> usize {
        self.answer.len()
    }

    pub fn setup(&self) -> Setup {
        Setup { puzzle: self.name.to_string(), board: self.board.to_string(), answer: keys_of(&self.answer) }
    }
}

impl Setup {
    pub fn checked(self) -> Result<Puzzle, String> {
        let board: Board = self.board.parse().map_err(|fault: BoardError| fault.to_string())?;
        let solves =
            |answer: &Vec<Move>| answer.iter().try_fold(board, |board, &step| board.after(step)) == Ok(Board::SOLVED);
        let answer =
            turns_of(&self.answer).filter(|answer| board != Board::SOLVED && answer.len() <= HIGHEST_LEVEL.into());
        Ok(Puzzle {
            name: self.puzzle.parse()?,
            board,
            answer: answer.filter(solves).ok_or("the answer does not solve the board")?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_scramble_is_unsolved_and_its_answer_solves_it() {
        for (level, number) in (1..=HIGHEST_LEVEL).flat_map(|level| (0..40).map(move |number| (level, number))) {
            let puzzle = Puzzle::scrambled(level, number);
            assert_eq!(puzzle.level(), usize::from(level));
            assert_eq!(puzzle.setup().checked(), Ok(puzzle));
        }
    }

    /// Friends may have different releases.
    #[test]
    fn a_name_always_means_the_same_board() {
        assert_eq!(Puzzle::scrambled(8, 1234).board.to_string(), "AHLDECBKOJFNGIMP");
    }

    #[test]
    fn a_bad_name_says_why() {
        for (text, complaint) in
            [("0-1", "from 1 to 99"), ("8-10000", "like 8-1234"), ("ABCDEFGHIJKLMNOP", "already solved")]
        {
            assert!(text.parse::<Name>().unwrap_err().contains(complaint), "{text}");
        }
    }
}
