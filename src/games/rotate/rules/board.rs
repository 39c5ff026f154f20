//! The board and its two kinds of move.

use std::fmt::{self, Display, Formatter, Write};
use std::str::FromStr;

/// One of the letters A to P.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Letter(pub(in crate::games::rotate) u8);

impl Letter {
    /// The letter for a character of either case, if it is on the board.
    pub fn new(letter: char) -> Option<Self> {
        let letter = letter.to_ascii_uppercase();
        ('A'..='P').contains(&letter).then(|| Self(letter as u8 - b'A'))
    }

    /// The letter as a capital.
    pub fn to_char(self) -> char {
        char::from(b'A' + self.0)
    }
}

/// A move, written as the keys that make it: `B`, or `SB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Turns clockwise the square that has this letter at its upper left.
    Turn(Letter),
    /// The special move: swaps this letter with the one on its right.
    Swap(Letter),
}

/// The move's letter is too near the edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is too near the edge")]
pub struct IllegalMove(pub Letter);

/// The sixteen letters, written in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board(pub(in crate::games::rotate) [u8; 16]);

/// Why some text is not a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// This character does not belong on a board.
    #[error("{0:?} is not one of the letters A to P")]
    Foreign(char),
    /// This letter stands more than once.
    #[error("{0} is on the board twice; each of A to P belongs there once")]
    Repeated(Letter),
    /// This letter is absent.
    #[error("{0} is missing from the board; each of A to P belongs there once")]
    Missing(Letter),
}

impl Board {
    /// The goal: ABCD on the top row, and so on.
    pub const SOLVED: Self = Self([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
    /// The places, in reading order from 0, that are the upper left of a square.
    pub(in crate::games::rotate) const CORNERS: [usize; 9] = [0, 1, 2, 4, 5, 6, 8, 9, 10];

    /// The letters in reading order.
    pub fn letters(self) -> [Letter; 16] {
        self.0.map(Letter)
    }

    /// The board after a move.
    pub fn after(self, step: Move) -> Result<Self, IllegalMove> {
        let (Move::Turn(letter) | Move::Swap(letter)) = step;
        let place = self.place_of(letter);
        match step {
            Move::Turn(_) if Self::CORNERS.contains(&place) => Ok(self.turned(place)),
            Move::Swap(_) if place % 4 < 3 => Ok(self.swapped(place)),
            _ => Err(IllegalMove(letter)),
        }
    }

    pub(in crate::games::rotate) fn place_of(self, letter: Letter) -> usize {
        self.0.iter().position(|&other| other == letter.0).expect("a board has every letter")
    }

    /// The places of the square at `corner`, clockwise.
    pub(in crate::games::rotate) fn ring(corner: usize) -> [usize; 4] {
        [corner, corner + 1, corner + 5, corner + 4]
    }

    pub(in crate::games::rotate) fn turned(self, corner: usize) -> Self {
        let ring = Self::ring(corner);
        let mut cells = self.0;
        for (index, &from) in ring.iter().enumerate() {
            cells[ring[(index + 1) % 4]] = self.0[from];
        }
        Self(cells)
    }

    /// The board with the square at `corner` turned anticlockwise.
    pub(in crate::games::rotate) fn turned_back(self, corner: usize) -> Self {
        self.turned(corner).turned(corner).turned(corner)
    }

    pub(in crate::games::rotate) fn swapped(mut self, left: usize) -> Self {
        self.0.swap(left, left + 1);
        self
    }
}

/// Reads letters of either case. Blanks, `/` and `-` may stand between them.
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let mut cells: Vec<u8> = Vec::with_capacity(16);
        for c in text.chars().filter(|&c| !c.is_whitespace() && c != '/' && c != '-') {
            let letter = Letter::new(c).ok_or(BoardError::Foreign(c))?;
            if cells.contains(&letter.0) {
                return Err(BoardError::Repeated(letter));
            }
            cells.push(letter.0);
        }
        match (0..16).find(|letter| !cells.contains(letter)) {
            Some(letter) => Err(BoardError::Missing(Letter(letter))),
            None => Ok(Self(std::array::from_fn(|place| cells[place]))),
        }
    }
}

impl Display for Letter {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char(self.to_char())
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Turn(letter) => write!(f, "{letter}"),
            Self::Swap(letter) => write!(f, "S{letter}"),
        }
    }
}

impl Display for Board {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.letters().iter().try_for_each(|letter| letter.fmt(f))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn letter(c: char) -> Letter {
        Letter::new(c).unwrap()
    }

    #[test]
    fn a_square_turns_clockwise() {
        assert_eq!(Board::SOLVED.after(Move::Turn(letter('A'))).unwrap().to_string(), "EACDFBGHIJKLMNOP");
    }

    #[test]
    fn the_bottom_row_swaps_but_does_not_turn() {
        assert_eq!(Board::SOLVED.after(Move::Turn(letter('M'))), Err(IllegalMove(letter('M'))));
        assert_eq!(Board::SOLVED.after(Move::Swap(letter('M'))).unwrap().to_string(), "ABCDEFGHIJKLNMOP");
        assert_eq!(Board::SOLVED.after(Move::Swap(letter('D'))), Err(IllegalMove(letter('D'))));
    }

    #[test]
    fn a_faulty_board_names_the_letter() {
        assert_eq!("abcd/efgh ijkl-mnop".parse(), Ok(Board::SOLVED));
        assert_eq!("AACDEFGHIJKLMNOP".parse::<Board>(), Err(BoardError::Repeated(letter('A'))));
        assert_eq!("ABCDEFGHIJKLMNO".parse::<Board>(), Err(BoardError::Missing(letter('P'))));
        assert_eq!("ABCDEFGHIJKLMNOZ".parse::<Board>(), Err(BoardError::Foreign('Z')));
    }
}
