//! A timing wheel: which bots to visit in each of the coming steps.

use super::{Slot, Time};

/// The number of steps that the wheel holds, including the current one.
pub(super) const SPOKES: Time = 128;
pub(super) const SLOTS: usize = 576;
const SLOTS_PER_WORD: usize = u64::BITS as usize;

/// A bit set of slots for each coming step. Reading the bits in order visits bots oldest first, without sorting.
///
/// An unnecessary visit is harmless, so entries are never cancelled, and a long wait is split into several short ones.
#[derive(Clone)]
pub(super) struct Wheel(Box<[Spoke; SPOKES as usize]>);

/// The set for one step.
#[derive(Clone, Copy)]
struct Spoke {
    /// A bit for each word that is not empty.
    in_use: u64,
    words: [u64; SLOTS / SLOTS_PER_WORD],
}

impl Wheel {
    pub fn new() -> Self {
        Self(Box::new([Spoke { in_use: 0, words: [0; _] }; _]))
    }

    /// Schedules a visit to `slot` at `step`, or as far ahead as the wheel reaches.
    #[inline]
    pub fn schedule(&mut self, slot: Slot, step: Time, now: Time) {
        let spoke = &mut self.0[(step.min(now + SPOKES - 1) % SPOKES) as usize];
        spoke.words[slot / SLOTS_PER_WORD] |= 1 << (slot % SLOTS_PER_WORD);
        spoke.in_use |= 1 << (slot / SLOTS_PER_WORD);
    }

    /// Removes and returns the oldest slot in the set for step `now`.
    #[inline]
    pub fn take(&mut self, now: Time) -> Option<Slot> {
        let spoke = &mut self.0[(now % SPOKES) as usize];
        let word = spoke.in_use.trailing_zeros() as usize;
        let bits = spoke.words.get_mut(word)?;
        let slot = word * SLOTS_PER_WORD + bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        spoke.in_use &= spoke.in_use - u64::from(*bits == 0);
        Some(slot)
    }
}
