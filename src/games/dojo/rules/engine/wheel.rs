//! A timing wheel: which bots to visit in each of the coming steps.

use super::{Slot, Time};

/// The wheel looks this many steps ahead, less one.
pub(super) const SPOKES: Time = 128;
pub(super) const SLOTS: usize = 576;
pub(super) const SLOTS_PER_WORD: usize = u64::BITS as usize;

/// A set of slots for each step. Bits give the order of age without sorting.
///
/// A needless visit does no harm, so nothing is ever cancelled, and a long wait is made of several short ones.
#[derive(Clone)]
pub(super) struct Wheel(Box<[[u64; SLOTS / SLOTS_PER_WORD]; SPOKES as usize]>);

impl Wheel {
    pub fn new() -> Self {
        Self(Box::new([[0; _]; _]))
    }

    #[inline]
    pub fn book(&mut self, slot: Slot, step: Time, now: Time) {
        let spoke = step.min(now + SPOKES - 1) % SPOKES;
        self.0[spoke as usize][slot / SLOTS_PER_WORD] |= 1 << (slot % SLOTS_PER_WORD);
    }

    /// Removes the oldest bot of one word that is booked for now.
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
