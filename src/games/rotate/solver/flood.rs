//! The breadth-first search behind the tables, on sets of bits.
//!
//! A pattern is a few of the letters, and an arrangement is their places, as hexadecimal digits. All digits but the
//! last pick a word, and the last picks a nibble in it. Each of four patterns has one bit of that nibble, so a few
//! shifts make a move in 64 arrangements at once.

use super::step::{SWAPS, Step, TURNS, steps};
use super::workers::Workers;

/// The number of patterns searched together: one for each bit of a nibble.
pub const PATTERNS: usize = 4;
/// The words in a row, whose arrangements differ only in their last three digits. A step maps rows onto rows,
/// which keeps the work within the cache.
pub const ROW: usize = 256;

/// The state of the breadth-first search: the set of arrangements within some number of moves of solved.
pub struct Flood {
    /// The set reached by turns alone and, if the special move is allowed, the set reached with at most one swap.
    reached: Vec<Vec<u64>>,
    spare: Vec<Vec<u64>>,
    steps: [RowStep; TURNS.end],
    row_digits: usize,
}

impl Flood {
    /// Starts with each pattern's letters at home.
    pub fn new<const LETTERS: usize>(patterns: [[u8; LETTERS]; PATTERNS], special: bool) -> Self {
        let row_digits = LETTERS - 3;
        let blank = || -> Vec<_> { (0..=usize::from(special)).map(|_| vec![0; ROW << (4 * row_digits)]).collect() };
        let mut reached = blank();
        for (pattern, letters) in patterns.iter().enumerate() {
            let home = letters.iter().fold(0, |digits, &letter| digits << 4 | usize::from(letter));
            for set in &mut reached {
                set[home / 16] |= 1 << (home % 16 * 4 + pattern);
            }
        }
        Self { reached, spare: blank(), steps: steps().map(|step| RowStep::new(step, row_digits)), row_digits }
    }

    /// The set reached with every kind of move allowed.
    pub fn widest(&self) -> &[u64] {
        &self.reached[self.reached.len() - 1]
    }

    /// Whether a row's digits put no two letters in one place.
    pub fn is_possible(&self, row: usize) -> bool {
        let places = (0..self.row_digits).fold(0u16, |places, digit| places | 1 << (row >> (4 * digit) & 15));
        places.count_ones() as usize == self.row_digits
    }

    /// Reaches one move further. `None` if cancelled, which spoils the flood.
    pub fn spread(&mut self, workers: Workers) -> Option<()> {
        let mut next = std::mem::take(&mut self.spare);
        for (swaps, set) in next.iter_mut().enumerate() {
            workers.share(
                set.chunks_mut(ROW).enumerate().filter(|&(row, _)| self.is_possible(row)),
                |(row, words)| {
                    words.copy_from_slice(&self.reached[swaps][row * ROW..][..ROW]);
                    for turn in &self.steps[TURNS] {
                        turn.pull(&self.reached[swaps], row, words);
                    }
                    if swaps > 0 {
                        for swap in &self.steps[SWAPS] {
                            swap.pull(&self.reached[0], row, words);
                        }
                    }
                },
            )?;
        }
        self.spare = std::mem::replace(&mut self.reached, next);
        Some(())
    }
}

/// A step's effect on an arrangement, tabulated separately for its row and for its word within the row.
struct RowStep {
    rows: Vec<usize>,
    words: [u8; ROW],
    step: Step,
}

impl RowStep {
    fn new(step: Step, row_digits: usize) -> Self {
        let carry = |number: usize, digits: usize| -> usize {
            (0..digits).map(|digit| step.carries(number >> (4 * digit) & 15) << (4 * digit)).sum()
        };
        let rows = (0..1 << (4 * row_digits)).map(|row| carry(row, row_digits)).collect();
        Self { rows, words: std::array::from_fn(|word| carry(word, 2) as u8), step }
    }

    /// Adds to `words`, which are row `row`, the arrangements that this step takes into `reached`.
    fn pull(&self, reached: &[u64], row: usize, words: &mut [u64]) {
        let source = &reached[self.rows[row] * ROW..][..ROW];
        if source.iter().all(|&word| word == 0) {
            return;
        }
        // Each place takes the nibble of the place that the step carries it to. Fixed shifts let this vectorise.
        let [a, b, c, d] = self.step.to.map(|place| 15u64 << (4 * place));
        let still = !(a | b | c | d);
        let mut undone = [0; ROW];
        let pairs = undone.iter_mut().zip(source);
        let is_swap = a == c;
        if is_swap {
            pairs.for_each(|(undone, word)| *undone = word & still | (word & a) >> 4 | (word & b) << 4);
        } else {
            pairs.for_each(|(undone, word)| {
                *undone = word & still | (word & a) >> 4 | (word & b) >> 16 | (word & c) << 4 | (word & d) << 16;
            });
        }
        for (word, &after) in words.iter_mut().zip(&self.words) {
            *word |= undone[usize::from(after)];
        }
    }
}
