//! Pattern tables: how many moves it takes to bring a few letters home, wherever they stand.

use super::flood::{Flood, PATTERNS, ROW};
use super::workers::Workers;

const NIBBLE_MAX: usize = 15;
const LOW_BITS: u64 = 0x1111_1111_1111_1111;

/// The distances for four patterns of one size.
pub struct Table {
    /// For each row, its words for each pattern in turn, with a nibble for each arrangement.
    words: Vec<u64>,
    /// The distance that a nibble of 0 stands for. Nibbles count the moves beyond it, since deep boards need long
    /// distances more than short ones.
    floor: usize,
}

impl Table {
    /// Searches back from the solved board, allowing one swap if `special`. `None` if cancelled.
    pub fn build<const LETTERS: usize>(
        patterns: [[u8; LETTERS]; PATTERNS],
        floor: usize,
        special: bool,
        workers: Workers,
    ) -> Option<Self> {
        let mut flood = Flood::new(patterns, special);
        for _ in 0..floor {
            flood.spread(workers)?;
        }
        let mut words = vec![0; flood.widest().len() * PATTERNS];
        for excess in 0..NIBBLE_MAX {
            if excess > 0 {
                flood.spread(workers)?;
            }
            let rows = words.chunks_mut(ROW * PATTERNS).zip(flood.widest().chunks(ROW)).enumerate();
            workers.share(rows.filter(|&(row, _)| flood.is_possible(row)), |(_, (distances, reached))| {
                count_unreached(distances, reached);
            })?;
        }
        Some(Self { words, floor })
    }

    /// How many moves beyond the floor it takes to bring the pattern's letters home, capped at 15.
    pub fn excess(&self, pattern: usize, arrangement: usize) -> usize {
        let (word, nibble) = (arrangement / 16, arrangement % 16);
        (self.words[(word / ROW * PATTERNS + pattern) * ROW + word % ROW] >> (4 * nibble)) as usize & NIBBLE_MAX
    }

    /// The greatest excess of a board that is solved in `moves`, or `None` if that rules nothing out.
    pub fn allowance(&self, moves: usize) -> Option<usize> {
        Some(moves.saturating_sub(self.floor)).filter(|&excess| excess < NIBBLE_MAX)
    }
}

/// Adds one to the distance of everything in a row that has not been reached.
fn count_unreached(distances: &mut [u64], reached: &[u64]) {
    for (pattern, distances) in distances.chunks_mut(ROW).enumerate() {
        for (word, reached) in distances.iter_mut().zip(reached) {
            *word += !reached >> pattern & LOW_BITS;
        }
    }
}
