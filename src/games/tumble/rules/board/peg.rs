//! The places on the board, and where a ball goes from each.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use super::{Part, Side};
use crate::games::tumble::Colour;

/// One of the board's 104 pegs. Pegs are ordered as one reads: row by row, from the left.
///
/// It is written as a column from A to K and a row from 1 to 11: blue balls enter at `D1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Peg {
    y: u8,
    x: u8,
}

/// Why some text does not name a peg.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PegError {
    /// It is not a column and a row.
    #[error("{0:?} is not a column from A to K followed by a row from 1 to 11")]
    Malformed(String),
    /// The board has no peg at this place.
    #[error("there is no peg at {0}")]
    Absent(String),
}

/// What lies below a peg on one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Below {
    Peg(Peg),
    /// The lever that releases this colour.
    Lever(Colour),
    Wall,
}

impl Peg {
    /// The number of columns, and of rows.
    pub(crate) const SPAN: u8 = 11;
    /// The places of the square grid, with a peg or without.
    pub(crate) const PLACES: usize = 121;
    const CENTRE: u8 = 5;
    const LAST: u8 = Self::SPAN - 1;

    /// The peg `x` from the left and `y` from the top, both counted from 0, if the board has one there.
    pub const fn new(x: u8, y: u8) -> Option<Self> {
        let present = match y {
            0 => matches!(x, 2..=4 | 6..=8),
            1 => matches!(x, 1..=9),
            2..Self::LAST => x < Self::SPAN,
            Self::LAST => x == Self::CENTRE,
            _ => false,
        };
        if present { Some(Self { x, y }) } else { None }
    }

    /// Every peg, in reading order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::PLACES).filter_map(Self::at_index)
    }

    /// Where the balls of this colour enter.
    pub const fn entry(colour: Colour) -> Self {
        match colour {
            Colour::Blue => Self { x: 3, y: 0 },
            Colour::Red => Self { x: 7, y: 0 },
        }
    }

    /// The column, from 0 at the left.
    pub const fn x(self) -> u8 {
        self.x
    }

    /// The row, from 0 at the top.
    pub const fn y(self) -> u8 {
        self.y
    }

    /// Whether balls pass here, so that the peg takes any part. The others take only a gear.
    pub(crate) const fn takes_any_part(self) -> bool {
        (self.x + self.y) % 2 == 1
    }

    /// Whether this part fits here.
    pub(crate) fn takes(self, part: Part) -> bool {
        self.takes_any_part() || part == Part::Gear
    }

    pub(crate) const fn index(self) -> usize {
        (self.y * Self::SPAN + self.x) as usize
    }

    pub(crate) const fn at_index(index: usize) -> Option<Self> {
        let span = Self::SPAN as usize;
        if index < Self::PLACES { Self::new((index % span) as u8, (index / span) as u8) } else { None }
    }

    /// Where a ball goes that leaves this peg for `side`.
    pub(crate) const fn below(self, side: Side) -> Below {
        let x = match side {
            Side::Left => self.x.wrapping_sub(1),
            Side::Right => self.x + 1,
        };
        match Self::new(x, self.y + 1) {
            Some(peg) => Below::Peg(peg),
            None if self.y + 1 < Self::LAST => Below::Wall,
            None if x < Self::CENTRE || self.x == 0 => Below::Lever(Colour::Blue),
            None => Below::Lever(Colour::Red),
        }
    }

    /// The steps across and down from here to another peg.
    pub(crate) fn distance(self, other: Self) -> usize {
        usize::from(self.x.abs_diff(other.x) + self.y.abs_diff(other.y))
    }

    /// The pegs with which a gear here would mesh.
    pub(crate) fn neighbours(self) -> impl Iterator<Item = Self> {
        let Self { x, y } = self;
        [(x, y.wrapping_sub(1)), (x.wrapping_sub(1), y), (x + 1, y), (x, y + 1)]
            .into_iter()
            .filter_map(|(x, y)| Self::new(x, y))
    }
}

impl Display for Peg {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'A' + self.x), self.y + 1))
    }
}

/// Reads a name such as `D1`, in either case.
impl FromStr for Peg {
    type Err = PegError;

    fn from_str(text: &str) -> Result<Self, PegError> {
        let name = text.trim().to_ascii_uppercase();
        let (x, y) = match *name.as_bytes() {
            [column @ b'A'..=b'K', row @ b'1'..=b'9'] => (column - b'A', row - b'1'),
            [column @ b'A'..=b'K', b'1', units @ (b'0' | b'1')] => (column - b'A', 9 + (units - b'0')),
            _ => return Err(PegError::Malformed(text.trim().to_owned())),
        };
        Self::new(x, y).ok_or(PegError::Absent(name))
    }
}
