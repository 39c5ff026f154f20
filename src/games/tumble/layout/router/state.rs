//! The router's search state, and a cache of the states that are known to fail.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::super::circuit::{Circuit, MOST_TRAINS, Wire};
use super::super::slots::slot_of;
use crate::games::tumble::{Colour, Peg};

/// The number of gaps that wires run in: one on either side of each column.
const GAPS: usize = Peg::SPAN as usize + 1;
/// Limits the cache to about 50 MB.
const MOST_DEAD_ENDS: usize = 900_000;

/// Everything about the pegs decided so far that affects the remaining ones.
#[derive(Clone, Copy, Default)]
pub(super) struct State {
    /// The wire in each gap. A peg takes the two beside it, and puts its own two in their place.
    pub wires: [Wire; GAPS],
    pub row: u8,
    /// How many of the named cells have had their first part placed.
    pub named: u8,
    /// The gates placed, and the cells mirrored.
    pub placed: u32,
    pub mirrored: u32,
    /// The pegs and cells of the gear bits that await their gears, packed.
    pub uncoupled: u128,
    /// The cell for which each kept train stands, once that is known.
    pub owners: [Option<u8>; MOST_TRAINS],
    // The parts added.
    pub ramps: u8,
    pub crossovers: u8,
    pub bits: u8,
    pub gear_bits: u8,
    pub gears: u8,
    pub interceptors: u8,
}

/// A state packed for hashing, without its count of ramps.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Key([u64; 5]);

impl State {
    pub(super) fn at_top(circuit: &Circuit) -> Self {
        let mut state = Self::default();
        let [blue, red] = circuit.entries;
        state.set_wires(Peg::entry(Colour::Blue), [blue, Wire::OPEN]);
        state.set_wires(Peg::entry(Colour::Red), [Wire::OPEN, red]);
        state
    }

    /// The wires on the left and the right of a peg.
    pub(super) fn wires_at(&self, peg: Peg) -> [Wire; 2] {
        let left = usize::from(peg.x());
        [self.wires[left], self.wires[left + 1]]
    }

    pub(super) fn set_wires(&mut self, peg: Peg, wires: [Wire; 2]) {
        let left = usize::from(peg.x());
        [self.wires[left], self.wires[left + 1]] = wires;
    }

    pub(super) fn has_wire(&self, wire: Wire) -> bool {
        self.wires.contains(&wire)
    }

    pub(super) fn await_gears(&mut self, peg: Peg, cell: u8) {
        self.uncoupled = self.uncoupled << 11 | (slot_of(peg) as u128) << 5 | u128::from(cell);
    }

    pub(super) fn awaits_gears(&self) -> bool {
        self.uncoupled != 0
    }

    pub(super) fn add_gears(&mut self, gears: usize) {
        self.gears += gears as u8;
        self.uncoupled = 0;
    }

    pub(super) fn parts(&self) -> u8 {
        self.ramps + self.crossovers + self.bits + self.gear_bits + self.gears + self.interceptors
    }

    /// The state's key in the cache. Mirroring affects the rows below only for the `shared` cells and through its cost,
    /// so the rest of it is left out.
    pub(super) fn key(&self, shared: u32, mirrors_cost: bool) -> Key {
        let pack = |fields: &[u8]| fields.iter().fold(0, |word, &field| word << 5 | u64::from(field));
        let mirrors = if mirrors_cost { self.mirrored.count_ones() as u8 } else { 0 };
        let Self { row, named, crossovers, bits, gear_bits, gears, interceptors, .. } = *self;
        let owners = pack(&self.owners.map(|owner| owner.map_or(0, |cell| cell + 1)));
        Key([
            pack(&self.wires.map(Wire::code)),
            pack(&[row, named, crossovers, bits, gear_bits, gears, interceptors, mirrors]) << 20 | owners,
            u64::from(self.placed) << 32 | u64::from(self.mirrored & shared),
            self.uncoupled as u64,
            (self.uncoupled >> 64) as u64,
        ])
    }
}

/// The states known to fail, each with the smallest count of ramps already used at which it does.
#[derive(Default)]
pub(super) struct DeadEnds(HashMap<Key, u8, BuildHasherDefault<WordHasher>>);

impl DeadEnds {
    pub(super) fn fewest_ramps(&self, key: &Key) -> Option<u8> {
        self.0.get(key).copied()
    }

    pub(super) fn insert(&mut self, key: Key, ramps: u8) {
        if self.0.len() == MOST_DEAD_ENDS {
            self.0.clear();
        }
        self.0.insert(key, ramps);
    }
}

/// A fast hasher for whole words. The standard one would take most of the router's time.
#[derive(Default)]
struct WordHasher(u64);

impl Hasher for WordHasher {
    fn write(&mut self, bytes: &[u8]) {
        for &word in bytes.as_chunks().0 {
            self.0 = (self.0 ^ u64::from_ne_bytes(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
