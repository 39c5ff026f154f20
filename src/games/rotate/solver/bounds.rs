//! Lower bounds on a board's distance, from looking it up in a table under each of its symmetries.

use super::flood::PATTERNS;
use super::node::Node;
use super::table::Table;
use super::workers::Workers;

/// A pattern table, with a probe for each pattern under each symmetry.
pub struct Bounds<const LETTERS: usize> {
    table: Table,
    probes: Vec<Probe<LETTERS>>,
}

/// A look-up of one pattern under one symmetry.
///
/// Rotating a board does not change its distance from solved. Mirroring it makes the turns anticlockwise, and so does
/// inverting it as a permutation, so doing both gives four more boards at the same distance.
struct Probe<const LETTERS: usize> {
    pattern: usize,
    inverted: bool,
    /// The letters that the symmetry turns into the pattern's.
    letters: [u8; LETTERS],
    /// Where the symmetry takes each place.
    image: [u8; 16],
}

impl<const LETTERS: usize> Bounds<LETTERS> {
    /// Bounds for boards that have the special move left, or not. `None` if cancelled.
    pub fn build(patterns: [&str; PATTERNS], floor: usize, special: bool, workers: Workers) -> Option<Self> {
        let patterns = patterns.map(|letters| std::array::from_fn(|index| letters.as_bytes()[index] - b'A'));
        let mut probes = Vec::new();
        for (pattern, letters) in patterns.into_iter().enumerate() {
            // A quarter turn of the board would make the swap vertical.
            for quarters in [0, 2, 1, 3].into_iter().take(if special { 2 } else { 4 }) {
                for inverted in [false, true] {
                    let image = symmetry(quarters, inverted);
                    let source = |letter| (0..16).find(|&other| image[usize::from(other)] == letter);
                    let letters = letters.map(|letter| source(letter).expect("a symmetry is a permutation"));
                    probes.push(Probe { pattern, inverted, letters, image });
                }
            }
        }
        Some(Self { table: Table::build(patterns, floor, special, workers)?, probes })
    }

    /// Keeps those of `candidates`, which index `nodes`, that might be solved in `moves`. Returns the look-ups made.
    pub fn prune(&self, nodes: &[Node], candidates: &mut Vec<u32>, moves: usize) -> u64 {
        let Some(allowance) = self.table.allowance(moves) else { return 0 };
        let mut look_ups = 0;
        let mut entries = Vec::with_capacity(candidates.len());
        for probe in &self.probes {
            // Nearly every look-up misses the cache. A short loop that does not branch on the results lets the misses
            // overlap.
            entries.clear();
            entries.extend(candidates.iter().map(|&node| probe.arrangement(&nodes[node as usize])));
            for entry in &mut entries {
                *entry = self.table.excess(probe.pattern, *entry);
            }
            let mut kept = 0;
            for (index, &excess) in entries.iter().enumerate() {
                candidates[kept] = candidates[index];
                kept += usize::from(excess <= allowance);
            }
            look_ups += candidates.len() as u64;
            candidates.truncate(kept);
        }
        look_ups
    }

    /// An estimate of the distance, for ordering nodes: the sum of all bounds, scaled to eight symmetries. The sum
    /// separates near boards from far ones better than the maximum does.
    pub fn estimate_distance(&self, node: &Node) -> usize {
        let sum: usize =
            self.probes.iter().map(|probe| self.table.excess(probe.pattern, probe.arrangement(node))).sum();
        sum * (8 * PATTERNS / self.probes.len())
    }
}

impl<const LETTERS: usize> Probe<LETTERS> {
    fn arrangement(&self, node: &Node) -> usize {
        let places = if self.inverted { &node.letters } else { &node.places };
        let digit = |letter: u8| self.image[usize::from(places[usize::from(letter % 16)] % 16)];
        self.letters.iter().fold(0, |digits, &letter| digits << 4 | usize::from(digit(letter)))
    }
}

/// Where each place goes if the board is mirrored left to right, or not, and then rotated.
fn symmetry(quarters: usize, mirrored: bool) -> [u8; 16] {
    std::array::from_fn(|place| {
        let start = if mirrored { place ^ 3 } else { place };
        (0..quarters).fold(start, |place, _| place % 4 * 4 + 3 - place / 4) as u8
    })
}
