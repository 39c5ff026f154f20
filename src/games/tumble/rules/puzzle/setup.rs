//! What a puzzle fixes on the board: the parts that it begins with, and the pegs of its registers and interceptors.

use super::{Breach, Puzzle, PuzzleError};
use crate::games::tumble::{Board, Part, Peg};

impl Part {
    /// Whether this part of a set-up is still there, if its peg holds `part`. A bit may point either way.
    pub(crate) fn is_kept_as(self, part: Option<Self>) -> bool {
        part == Some(self) || self.value().is_some() && part == Some(self.turned())
    }
}

impl Board {
    /// The parts of a set-up that this board lacks.
    pub(crate) fn lacking(&self, setup: &Board) -> Vec<(Peg, Part)> {
        setup.parts().filter(|&(peg, fixed)| !fixed.is_kept_as(self.get(peg))).collect()
    }

    /// This board with those parts put back, in place of any others on their pegs.
    pub(crate) fn with_setup(mut self, setup: &Board) -> Self {
        for (peg, part) in self.lacking(setup) {
            self.set(peg, Some(part));
        }
        self
    }
}

impl Puzzle {
    /// The parts that are on the board from the start, and must stay. Its bits may be turned.
    pub fn setup(&self) -> &Board {
        &self.setup
    }

    pub(crate) fn has_setup(&self) -> bool {
        self.setup != Board::EMPTY
    }

    /// For each named bit, its peg if the puzzle gives one.
    pub(crate) fn pegs(&self) -> &[Option<Peg>] {
        &self.pegs
    }

    /// The pegs of the interceptors that the cases name, in reading order. They are a program's first interceptors.
    pub(crate) fn catchers(&self) -> &[Peg] {
        &self.catchers
    }

    /// Whether it says where any part goes.
    pub(crate) fn has_places(&self) -> bool {
        self.has_setup() || !self.catchers.is_empty() || self.pegs.iter().any(Option::is_some)
    }

    /// The set-up with the named interceptors, which every solution has. It is an error if these clash with each other
    /// or with the registers' pegs.
    pub(crate) fn required_parts(&self) -> Result<Board, PuzzleError> {
        let clash = |peg, part: Part, wanted| {
            Err(PuzzleError::Setup(format!("{peg} is to hold {wanted}, so the {} cannot be there", part.kind())))
        };
        let mut board = self.setup.clone();
        for &peg in &self.catchers {
            match board.get(peg) {
                Some(Part::Interceptor) | None => board.set(peg, Some(Part::Interceptor)),
                Some(part) => return clash(peg, part, "an interceptor"),
            }
        }
        let pegs: Vec<Peg> = self.pegs.iter().flatten().copied().collect();
        for &peg in &pegs {
            if let Some(part) = board.get(peg).filter(|part| part.value().is_none()) {
                return clash(peg, part, "a register's bit");
            } else if let Some(other) = board.train(peg).iter().find(|&other| *other != peg && pegs.contains(other)) {
                return Err(PuzzleError::Setup(format!("the named bits on {peg} and {other} are geared together")));
            }
        }
        match board.mixed_trains().first() {
            Some(peg) => Err(PuzzleError::Setup(format!("the gear bits in the train at {peg} point different ways"))),
            None => Ok(board),
        }
    }

    /// What any proof about this puzzle's boards takes for granted, besides its parts.
    pub fn assumption(&self) -> Option<String> {
        let unplaced = self.registers.iter().filter(|register| self.pegs[register.addresses.start].is_none());
        let names: Vec<&str> = unplaced.map(|register| register.name.as_str()).collect();
        let bits = if names.len() < self.registers.len() { "the first of the other bits" } else { "the first bits" };
        (!names.is_empty()).then(|| {
            format!("the bits of {} are {bits} in reading order, since [pegs] does not place them", names.join(" and "))
        })
    }

    /// A board's cells by this puzzle's addresses. A named bit is the cell on its peg, or without a peg the first
    /// that is left in reading order, and is empty if there is none. The board's other cells follow.
    pub(crate) fn cells_of(&self, board: &Board) -> Vec<Vec<Peg>> {
        let mut others = board.cells();
        let mut take = |peg: Peg| Some(others.remove(others.iter().position(|cell| cell.contains(&peg))?));
        let placed: Vec<_> = self.pegs.iter().map(|peg| peg.map(&mut take)).collect();
        let mut others = others.into_iter();
        let named = placed.into_iter().map(|cell| cell.unwrap_or_else(|| others.next()).unwrap_or_default());
        named.collect::<Vec<_>>().into_iter().chain(others).collect()
    }

    /// A board's interceptors by this puzzle's numbers: the named ones, there or not, and then the rest.
    pub(crate) fn interceptors_of(&self, board: &Board) -> Vec<Peg> {
        let others = board.interceptors().filter(|peg| !self.catchers.contains(peg));
        self.catchers.iter().copied().chain(others).collect()
    }

    /// The fixed parts and the named bits that a board with these cells lacks.
    pub(crate) fn missing_from(&self, board: &Board, cells: &[Vec<Peg>]) -> Vec<Breach> {
        let moved = board.lacking(&self.setup).into_iter().map(|(peg, part)| Breach::Moved { peg, kind: part.kind() });
        let missing = self.registers.iter().filter_map(|register| {
            let address = register.addresses.clone().find(|&address| cells[address].is_empty())?;
            let register = register.name.clone();
            Some(match self.pegs[address] {
                Some(peg) => Breach::MissingBitOn { peg, register },
                None => Breach::MissingBit(register),
            })
        });
        moved.chain(missing).collect()
    }
}
