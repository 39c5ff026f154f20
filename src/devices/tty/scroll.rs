//! Finding rows that have only moved up or down, which a terminal can scroll for fewer bytes than it takes to write them.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::machine::picture::{Cell, Grid};

/// About what it takes to move the cursor, in bytes.
const MOTION: usize = 4;

/// Some whole rows, moving by `distance` within their own bounds. Blank rows come in behind them.
#[derive(Clone, Debug, PartialEq)]
pub struct Scroll {
    pub rows: Range<usize>,
    pub distance: usize,
    pub is_upward: bool,
}

impl Scroll {
    /// The scroll that brings `shown` nearest to `wanted`, and about how many bytes of writing it saves. `erase` is the
    /// length of the code that erases to the end of a row, if there is one.
    pub fn best(shown: &Grid, wanted: &Grid, movable: Range<usize>, erase: Option<usize>) -> Option<(Self, usize)> {
        let moves = moves(shown, wanted, movable.clone());
        if moves.is_empty() {
            return None;
        }
        let cost = |from: &[Cell], row: usize| cost(from, wanted.row(row), None, erase) as isize;
        let blank = vec![Cell::BLANK; wanted.columns()];
        let as_it_is: Vec<isize> = (0..wanted.rows()).map(|row| cost(shown.row(row), row)).collect();
        let if_blank: Vec<isize> = (0..wanted.rows()).map(|row| as_it_is[row] - cost(&blank, row)).collect();
        let mut best: Option<(Self, usize)> = None;
        for (distance, is_upward) in moves {
            // The upper row of each pair that is `distance` apart. A run of such pairs makes a scroll.
            let uppers = movable.start..movable.end - distance;
            let if_moved = uppers.clone().map(|upper| {
                let (from, to) = if is_upward { (upper + distance, upper) } else { (upper, upper + distance) };
                as_it_is[to] - cost(shown.row(from), to)
            });
            let if_moved: Vec<isize> = if_moved.collect();
            for first in uppers.clone() {
                let mut moved = 0;
                for last in first..uppers.end {
                    moved += if_moved[last - uppers.start];
                    let vacated = if is_upward { last + 1 } else { first };
                    let saving = moved + if_blank[vacated..vacated + distance].iter().sum::<isize>();
                    if saving > best.as_ref().map_or(0, |(_, most)| *most as isize) {
                        best = Some((Self { rows: first..last + distance + 1, distance, is_upward }, saving as usize));
                    }
                }
            }
        }
        best
    }

    pub fn apply(&self, grid: &mut Grid) {
        let before = grid.clone();
        for row in self.rows.clone() {
            let from = if self.is_upward { Some(row + self.distance) } else { row.checked_sub(self.distance) };
            match from.filter(|from| self.rows.contains(from)) {
                Some(from) => grid.row_mut(row).copy_from_slice(before.row(from)),
                None => grid.row_mut(row).fill(Cell::BLANK),
            }
        }
    }
}

/// For each row that must change, the distance to the nearest row that already shows it, and whether that is below.
fn moves(shown: &Grid, wanted: &Grid, rows: Range<usize>) -> BTreeSet<(usize, bool)> {
    let mut moves = BTreeSet::new();
    for to in rows.clone() {
        let row = wanted.row(to);
        if shown.row(to) != row && row.iter().any(|&cell| cell != Cell::BLANK) {
            let sources = rows.clone().filter(|&from| shown.row(from) == row);
            moves.extend(sources.map(|from| (from.abs_diff(to), from > to)).min());
        }
    }
    moves
}

/// About how many bytes it takes to turn one row into another, from the cursor's column if it is on that row.
pub fn cost(shown: &[Cell], wanted: &[Cell], mut cursor: Option<usize>, erase: Option<usize>) -> usize {
    let end_of_text = wanted.iter().rposition(|&cell| cell != Cell::BLANK).map_or(0, |last| last + 1);
    // The text, and the blanks after it.
    let mut parts = [0, 0];
    for column in (0..wanted.len()).filter(|&column| shown[column] != wanted[column]) {
        parts[usize::from(column >= end_of_text)] += 1 + cursor.map_or(MOTION, |at: usize| MOTION.min(column - at));
        cursor = Some(column + 1);
    }
    let to_erase = erase.map_or(usize::MAX, |erase| erase + if parts[0] == 0 { MOTION } else { 0 });
    parts[0] + parts[1].min(to_erase)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A row of one letter for each letter given.
    fn grid(letters: &str) -> Grid {
        let mut grid = Grid::new(letters.len(), 30);
        grid.lines(&letters.chars().map(|letter| letter.to_string().repeat(30)).collect::<Vec<_>>());
        grid
    }

    #[test]
    fn rows_that_moved_are_found_between_those_that_did_not() {
        for (wanted, rows, distance, is_upward) in [("acde f", 1..5, 1, true), ("a  bcf", 1..5, 2, false)] {
            let (mut shown, wanted) = (grid("abcdef"), grid(wanted));
            let (scroll, _) = Scroll::best(&shown, &wanted, 0..6, Some(3)).unwrap();
            assert_eq!(scroll, Scroll { rows, distance, is_upward });
            scroll.apply(&mut shown);
            assert_eq!(shown, wanted);
        }
    }

    #[test]
    fn new_rows_are_not_scrolled() {
        assert_eq!(Scroll::best(&grid("abc"), &grid("axy"), 0..3, None), None);
    }
}
