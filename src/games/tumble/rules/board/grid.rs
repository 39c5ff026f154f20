//! The board as parts on pegs, and the memory that its bits and trains make.

use super::{Inventory, Part, PartKind, Peg};
use crate::games::tumble::Memory;

/// The real board, with the parts that are on it. It is read from and written as jstumble's text.
///
/// Its memory cells are its bits and its trains of gear bits. They have the addresses 0, 1, 2 and so on in reading
/// order, where a train stands at its first gear bit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board([Option<Part>; Peg::PLACES]);

/// The peg takes only a gear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{peg} takes only a gear, so the {kind} does not fit there")]
#[non_exhaustive]
pub struct WrongPeg {
    /// The peg.
    pub peg: Peg,
    /// What was to go on it.
    pub kind: PartKind,
}

/// The board has no bit or train with this address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board has no bit or train of gear bits for address {0}")]
pub struct NoSuchCell(pub usize);

impl Default for Board {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Board {
    /// The board without parts.
    pub const EMPTY: Self = Self([None; Peg::PLACES]);

    /// The part on a peg.
    pub fn get(&self, peg: Peg) -> Option<Part> {
        self.0[peg.index()]
    }

    /// The parts in reading order.
    pub fn parts(&self) -> impl Iterator<Item = (Peg, Part)> {
        Peg::all().filter_map(|peg| Some((peg, self.get(peg)?)))
    }

    /// Puts a part on a peg, and returns the one that it replaces.
    ///
    /// Real gear bits mesh only when they point the same way, so the train that the part joins turns to agree: with a
    /// new gear bit, or, for a new gear, with the train's first gear bit.
    pub fn place(&mut self, peg: Peg, part: Part) -> Result<Option<Part>, WrongPeg> {
        if !peg.takes(part) {
            return Err(WrongPeg { peg, kind: part.kind() });
        }
        let replaced = self.get(peg);
        self.set(peg, Some(part));
        let gear_bits = self.gear_bits_with(peg);
        let leader = if part == Part::Gear { gear_bits.first().and_then(|&first| self.get(first)) } else { Some(part) };
        for peg in gear_bits {
            self.set(peg, leader);
        }
        Ok(replaced)
    }

    /// Takes the part off a peg.
    pub fn remove(&mut self, peg: Peg) -> Option<Part> {
        self.0[peg.index()].take()
    }

    /// Changes one peg and nothing else. The part must fit it.
    pub(crate) fn set(&mut self, peg: Peg, part: Option<Part>) {
        debug_assert!(part.is_none_or(|part| peg.takes(part)));
        self.0[peg.index()] = part;
    }

    /// Turns a ramp or a bit round, or the whole train of a gear or gear bit.
    pub fn turn(&mut self, peg: Peg) {
        if self.get(peg).is_some_and(Part::has_teeth) {
            for peg in self.train(peg) {
                self.turn_alone(peg);
            }
        } else {
            self.turn_alone(peg);
        }
    }

    fn turn_alone(&mut self, peg: Peg) {
        self.set(peg, self.get(peg).map(Part::turned));
    }

    /// The gears and gear bits that turn with the one on `peg`, in reading order. Any other part has none.
    pub(crate) fn train(&self, peg: Peg) -> Vec<Peg> {
        let mut train = Vec::new();
        let mut waiting = vec![peg];
        while let Some(peg) = waiting.pop() {
            if self.get(peg).is_some_and(Part::has_teeth) && !train.contains(&peg) {
                train.push(peg);
                waiting.extend(peg.neighbours());
            }
        }
        train.sort();
        train
    }

    fn gear_bits_with(&self, peg: Peg) -> Vec<Peg> {
        let mut train = self.train(peg);
        train.retain(|&peg| self.get(peg) != Some(Part::Gear));
        train
    }

    /// For each address, the peg of its bit or the pegs of its gear bits.
    pub(crate) fn cells(&self) -> Vec<Vec<Peg>> {
        let cell_from = |(peg, part)| match part {
            Part::Bit(_) => Some(vec![peg]),
            Part::GearBit(_) => Some(self.gear_bits_with(peg)).filter(|cell| cell[0] == peg),
            _ => None,
        };
        self.parts().filter_map(cell_from).collect()
    }

    /// What each address holds: true where its bit, or its first gear bit, points right.
    pub fn memory(&self) -> Memory {
        self.memory_of(&self.cells())
    }

    /// What these cells hold. An empty one holds 0.
    pub(crate) fn memory_of(&self, cells: &[Vec<Peg>]) -> Memory {
        let holds = |cell: &Vec<Peg>| cell.first().is_some_and(|&peg| self.points_right(peg));
        Memory::new(cells.iter().rev().fold(0, |bits, cell| bits << 1 | u64::from(holds(cell))), cells.len())
    }

    /// Turns a bit or a train, if need be, so that its address holds `value`.
    pub fn set_cell(&mut self, address: usize, value: bool) -> Result<(), NoSuchCell> {
        let first = self.cells().get(address).ok_or(NoSuchCell(address))?[0];
        if self.points_right(first) != value {
            self.turn(first);
        }
        Ok(())
    }

    pub(crate) fn points_right(&self, peg: Peg) -> bool {
        self.get(peg).and_then(Part::value) == Some(true)
    }

    /// The first gear bit of each train whose gear bits point different ways.
    ///
    /// Text and URLs can hold such a train, and it runs, each gear bit turning over; but it cannot be built.
    pub(crate) fn mixed_trains(&self) -> Vec<Peg> {
        let is_mixed = |cell: &Vec<Peg>| cell.iter().any(|&peg| self.get(peg) != self.get(cell[0]));
        self.cells().into_iter().filter(is_mixed).map(|cell| cell[0]).collect()
    }

    /// How many parts of each kind are on the board.
    pub fn inventory(&self) -> Inventory {
        let mut inventory = Inventory::default();
        for part in self.0.iter().flatten() {
            inventory[part.kind()] += 1;
        }
        inventory
    }
}
