//! The form of a program that the layout searches use: cheap to copy, and with jumps that may still be undecided.

use crate::games::tumble::{Colour, Inventory, PartKind, Program};

/// The bits and gear bits in the box.
pub(super) const MOST_GATES: usize = Inventory::BOX.count(PartKind::Bit) + Inventory::BOX.count(PartKind::GearBit);
pub(super) const MOST_INTERCEPTORS: usize = Program::INTERCEPTORS as usize;
/// Each train needs one of the box's gears.
pub(super) const MOST_TRAINS: usize = Inventory::BOX.count(PartKind::Gear);

/// A connection that balls follow, identified by its destination: a lever, an interceptor or a gate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Wire(u8);

impl Wire {
    /// No ball goes this way, so it may lead anywhere.
    pub(super) const OPEN: Self = Self(0);
    pub(super) const COUNT: usize = Self::FIRST_GATE as usize + MOST_GATES;
    const FIRST_LEVER: u8 = 1;
    const FIRST_INTERCEPTOR: u8 = 3;
    const FIRST_GATE: u8 = Self::FIRST_INTERCEPTOR + MOST_INTERCEPTORS as u8;

    pub(super) const fn lever(colour: Colour) -> Self {
        Self(Self::FIRST_LEVER + colour as u8)
    }

    pub(super) const fn interceptor(number: usize) -> Self {
        Self(Self::FIRST_INTERCEPTOR + number as u8)
    }

    pub(super) const fn gate(number: usize) -> Self {
        Self(Self::FIRST_GATE + number as u8)
    }

    pub(super) fn as_lever(self) -> Option<Colour> {
        Colour::BOTH.into_iter().find(|&colour| self == Self::lever(colour))
    }

    pub(super) fn as_interceptor(self) -> Option<usize> {
        self.0.checked_sub(Self::FIRST_INTERCEPTOR).map(usize::from).filter(|&number| number < MOST_INTERCEPTORS)
    }

    pub(super) fn as_gate(self) -> Option<usize> {
        self.0.checked_sub(Self::FIRST_GATE).map(usize::from)
    }

    pub(super) const fn code(self) -> u8 {
        self.0
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// An instruction: one bit or gear bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Gate {
    pub cell: u8,
    /// Where the ball goes once the cell has become 0, and 1.
    pub exits: [Wire; 2],
}

/// An acyclic graph of gates, each reachable from an entry. The gates may be numbered in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Circuit {
    /// The entry wires for blue balls and for red.
    pub entries: [Wire; 2],
    gates: [Gate; MOST_GATES],
    gate_count: usize,
    /// What each cell holds at first, one bit each.
    pub memory: u32,
    /// The number of named cells. They must be the board's first in reading order, and not mirrored, even if no gate
    /// uses them.
    pub named: usize,
}

impl Circuit {
    pub(super) fn gates(&self) -> &[Gate] {
        &self.gates[..self.gate_count]
    }

    pub(super) fn gates_mut(&mut self) -> &mut [Gate] {
        &mut self.gates[..self.gate_count]
    }

    /// Adds a gate with open exits. There must be room for it.
    pub(super) fn add_gate(&mut self, cell: usize) -> Wire {
        self.gates[self.gate_count] = Gate { cell: cell as u8, exits: [Wire::OPEN; 2] };
        self.gate_count += 1;
        Wire::gate(self.gate_count - 1)
    }

    pub(super) fn remove_last_gate(&mut self) {
        self.gate_count -= 1;
    }

    /// For each cell, its gates as a set of bits.
    pub(super) fn gates_by_cell(&self) -> [u32; MOST_GATES] {
        let mut sets = [0; MOST_GATES];
        for (number, gate) in self.gates().iter().enumerate() {
            sets[usize::from(gate.cell)] |= 1 << number;
        }
        sets
    }
}

/// The numbers of the bits that are set, lowest first.
pub(super) fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut set: u64 = set.into();
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}
