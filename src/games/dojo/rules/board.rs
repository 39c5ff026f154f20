//! Places and directions on the torus.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The number of rows, and of columns.
pub(super) const SIDE: u8 = 16;
pub(super) const CELLS: usize = SIDE as usize * SIDE as usize;

/// The way that a bot faces, written as its initial.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Heading {
    /// Towards the row before.
    #[serde(rename = "N")]
    North,
    /// Towards the next column.
    #[serde(rename = "E")]
    East,
    /// Towards the next row.
    #[serde(rename = "S")]
    South,
    /// Towards the column before.
    #[serde(rename = "W")]
    West,
}

impl Heading {
    pub(super) const CLOCKWISE: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub(super) fn turned(self, clockwise: bool) -> Self {
        Self::CLOCKWISE[(self as usize + if clockwise { 1 } else { 3 }) % 4]
    }

    pub(super) fn reversed(self) -> Self {
        Self::CLOCKWISE[(self as usize + 2) % 4]
    }

    fn initial(self) -> &'static str {
        ["N", "E", "S", "W"][self as usize]
    }
}

impl Display for Heading {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(self.initial())
    }
}

/// A cell, numbered in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Cell(u8);

impl Cell {
    pub const FIRST: Self = Self(0);

    pub fn new(row: u8, column: u8) -> Option<Self> {
        (row < SIDE && column < SIDE).then(|| Self(row * SIDE + column))
    }

    pub fn row(self) -> u8 {
        self.0 / SIDE
    }

    pub fn column(self) -> u8 {
        self.0 % SIDE
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub fn neighbour(self, heading: Heading) -> Self {
        /// Looking a neighbour up is quicker than working it out.
        static NEIGHBOURS: [[u8; 4]; CELLS] = {
            let mut table = [[0; 4]; CELLS];
            let mut index = 0;
            while index < CELLS {
                let (cell, row) = (index as u8, index as u8 / SIDE * SIDE);
                let (east, west) = (cell.wrapping_add(1) % SIDE, cell.wrapping_sub(1) % SIDE);
                table[index] = [cell.wrapping_sub(SIDE), row + east, cell.wrapping_add(SIDE), row + west];
                index += 1;
            }
            table
        };
        Self(NEIGHBOURS[self.index()][heading as usize])
    }
}

/// Where a team's first bot stands, written as `row,column,heading`: `3,4,N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Start {
    pub(super) cell: Cell,
    heading: Heading,
}

/// Why some text is not a start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The text does not have three parts.
    #[error("a start is a row, a column and a heading, such as 3,4,N")]
    Form,
    /// This row or column is not on the board.
    #[error("{0:?} is not a row or column; they run from 0 to 15")]
    Coordinate(String),
    /// This is not a heading.
    #[error("{0:?} is not a heading; choose N, E, S or W")]
    Heading(String),
}

impl Start {
    /// The start, if its row and column are from 0 to 15.
    pub fn new(row: u8, column: u8, heading: Heading) -> Option<Self> {
        Some(Self { cell: Cell::new(row, column)?, heading })
    }

    /// Random starts in distinct cells, so at most 256. For a given seed, a larger `count` extends the same list.
    pub fn scatter(count: usize, seed: u64) -> Vec<Self> {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut starts: Vec<Self> = Vec::new();
        while starts.len() < count.min(CELLS) {
            let cell = Cell(rng.u8(..));
            let heading = Heading::CLOCKWISE[usize::from(rng.u8(..4))];
            if starts.iter().all(|start| start.cell != cell) {
                starts.push(Self { cell, heading });
            }
        }
        starts
    }

    /// The row, from 0 at the top.
    pub fn row(self) -> u8 {
        self.cell.row()
    }

    /// The column, from 0 at the left.
    pub fn column(self) -> u8 {
        self.cell.column()
    }

    /// The way that the bot faces.
    pub fn heading(self) -> Heading {
        self.heading
    }
}

impl Display for Start {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(&format!("{},{},{}", self.row(), self.column(), self.heading))
    }
}

impl FromStr for Start {
    type Err = StartError;

    fn from_str(text: &str) -> Result<Self, StartError> {
        let parts: Vec<&str> = text.split(',').map(str::trim).collect();
        let &[row, column, heading] = parts.as_slice() else { return Err(StartError::Form) };
        let coordinate =
            |part: &str| part.parse().ok().filter(|&at: &u8| at < SIDE).ok_or(StartError::Coordinate(part.into()));
        let cell = Cell(coordinate(row)? * SIDE + coordinate(column)?);
        let found = Heading::CLOCKWISE.into_iter().find(|known| known.initial().eq_ignore_ascii_case(heading));
        Ok(Self { cell, heading: found.ok_or(StartError::Heading(heading.into()))? })
    }
}

impl TryFrom<String> for Start {
    type Error = StartError;

    fn try_from(text: String) -> Result<Self, StartError> {
        text.parse()
    }
}

impl From<Start> for String {
    fn from(start: Start) -> Self {
        start.to_string()
    }
}
