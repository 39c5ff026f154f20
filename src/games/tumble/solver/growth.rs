//! Growing a program for wide registers from programs for narrower ones.
//!
//! Arithmetic on the low bits of registers does not depend on their high bits. So the puzzle is cut down a top bit at a
//! time until it is small enough to search in full, and then each bit is given back: a program that worked without it
//! has a few of its jumps opened, and the search closes them again. This may find nothing, and so proves nothing.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::draft::{Budget, Draft};
use super::lazy::{Lazy, PreparedCases};
use super::walk::{Tree, Walk};
use crate::games::tumble::rules::program::Program;
use crate::games::tumble::rules::puzzle::Puzzle;

/// The most named bits for which the full search is quick.
pub const FEW_BITS: usize = 5;
/// The most programs that are kept at each size.
const BEAM: usize = 256;
/// The most jumps that are opened in one program.
const MOST_OPENED: u32 = 2;

/// A program for the puzzle that has its named bits and no others, if one can be grown. Any such is a smallest one.
pub fn grow(puzzle: &Puzzle, budget: Budget, cancelled: &AtomicBool) -> Option<Program> {
    programs(puzzle, budget, 1, cancelled).pop()
}

/// Up to `wanted` programs, always the same ones.
fn programs(puzzle: &Puzzle, most: Budget, wanted: usize, cancelled: &AtomicBool) -> Vec<Program> {
    let named_bits = puzzle.named_bits();
    let budget = Budget { parts: named_bits, named_bits, gear_bits: 0, ..most };
    let prepared = PreparedCases::new(puzzle);
    let mut found = Vec::new();
    if named_bits < FEW_BITS {
        let _ = collect_from(&Lazy::new(&prepared, budget), wanted, &mut found, cancelled);
        return found;
    }
    let Some((narrower, address)) = puzzle.without_top_bit() else { return found };
    let seeds = programs(&narrower, most, BEAM, cancelled);
    let grown = |seed: &Program, opened: u32| {
        let mut found = Vec::new();
        let _ = choices(2 * seed.parts() + 2, opened).try_for_each(|open| {
            let tree = Lazy::new(&prepared, budget).starting_from(Draft::reopened(seed, address, open, &budget));
            collect_from(&tree, wanted, &mut found, cancelled)
        });
        found
    };
    for opened in 0..=MOST_OPENED {
        for seeds in seeds.chunks(16) {
            for program in seeds.par_iter().flat_map_iter(|seed| grown(seed, opened)).collect::<Vec<_>>() {
                if !found.contains(&program) {
                    found.push(program);
                }
                if found.len() == wanted {
                    return found;
                }
            }
        }
    }
    found
}

/// Each way to choose `count` of so many things, as a bit each.
fn choices(things: usize, count: u32) -> Box<dyn Iterator<Item = u64>> {
    match count {
        0 => Box::new([0].into_iter()),
        _ => Box::new((0..things).flat_map(move |last| choices(last, count - 1).map(move |rest| rest | 1 << last))),
    }
}

/// Adds a tree's solutions to `found`, until there are enough.
fn collect_from(tree: &Lazy, wanted: usize, found: &mut Vec<Program>, cancelled: &AtomicBool) -> ControlFlow<()> {
    match tree.root() {
        _ if cancelled.load(Relaxed) => Break(()),
        Some(root) => {
            let walk = Walk { threads: Some(1), wanted: wanted - found.len(), cancelled, progress: &|_| {} };
            found.extend(walk.search(tree, &root, || cancelled.load(Relaxed)).solutions);
            if found.len() < wanted { Continue(()) } else { Break(()) }
        }
        None => Continue(()),
    }
}
