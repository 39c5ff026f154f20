//! A timing wheel: which bots to visit in each of the coming steps.

use super::{Slot, Time};

/// The number of steps that the wheel holds, including the current one.
pub(super) const SPOKES: Time = 128;
pub(super) const SLOTS: usize = 576;
pub(super) const SLOTS_PER_WORD: usize = u64::BITS as usize;

/// A bit set of slots for each coming step. Reading the bits in order visits bots oldest first, without sorting.
///
/// An unnecessary visit is harmless, so entries are never cancelled, and a long wait is split into several short ones.
#[derive(Clone)]
pub(super) struct Wheel(Box<[[u64; SLOTS / SLOTS_PER_WORD]; SPOKES as usize]>);

impl Wheel {
    pub fn new() -> Self {
        Self(Box::new([[0; _]; _]))
    }

    /// Schedules a visit to `slot` at `step`, or as far ahead as the wheel reaches.
    #[inline]
    pub fn schedule(&mut self, slot: Slot, step: Time, now: Time) {
        let spoke = step.min(now + SPOKES - 1) % SPOKES;
        self.0[spoke as usize][slot / SLOTS_PER_WORD] |= 1 << (slot % SLOTS_PER_WORD);
    }

    /// Removes and returns the oldest slot in one word of the set for step `now`.
    #[inline]
    pub fn take(&mut self, word: usize, now: Time) -> Option<Slot> {
        let bits = &mut self.0[(now % SPOKES) as usize][word];
        let slot = word * SLOTS_PER_WORD + bits.trailing_zeros() as usize;
        (*bits != 0).then(|| {
            *bits &= *bits - 1;
            slot
        })
    }
}
