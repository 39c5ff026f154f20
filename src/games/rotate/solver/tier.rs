//! Tables in several sizes, each built when a search first needs it.

use std::sync::{Mutex, OnceLock, TryLockError};
use std::thread;
use std::time::Duration;

use super::bounds::Bounds;
use super::flood::PATTERNS;
use super::node::Node;
use super::search::{Outcome, Search};
use super::step::steps;
use super::workers::Workers;

// Letters on the rim and in far corners gave the smallest searches of the patterns tried.
static SMALL: Tier<4> = Tier::new(["ABCD", "AEIM", "ADMP", "ABEP"], 0);
static MEDIUM: Tier<5> = Tier::new(["ABCDM", "ABDMP", "ABEIM", "ABEOP"], 0);
static LARGE: Tier<6> = Tier::new(["ABCDMP", "AEIMBD", "ABCDEP", "AEIMFJ"], 4);

/// Runs [`Search::run`] with the tables that repay their building at this length.
pub fn search(root: Node, length: usize, budget: u64, workers: Workers) -> Option<Outcome> {
    match length {
        // Starting threads would take longer than the work.
        ..=13 => SMALL.search(root, length, budget, Workers { threads: 1, ..workers }),
        14..=17 => MEDIUM.search(root, length, budget, workers),
        _ => LARGE.search(root, length, budget, workers),
    }
}

/// The tables for patterns of one size, built on first use.
struct Tier<const LETTERS: usize> {
    patterns: [&'static str; PATTERNS],
    /// The distance up to which the tables do not distinguish arrangements.
    floor: usize,
    /// Without the special move, and with it.
    bounds: [OnceLock<Bounds<LETTERS>>; 2],
    building: Mutex<()>,
}

impl<const LETTERS: usize> Tier<LETTERS> {
    const fn new(patterns: [&'static str; PATTERNS], floor: usize) -> Self {
        Self { patterns, floor, bounds: [OnceLock::new(), OnceLock::new()], building: Mutex::new(()) }
    }

    fn search(&self, root: Node, length: usize, budget: u64, workers: Workers) -> Option<Outcome> {
        let regular = self.bounds(false, workers)?;
        let special = if root.may_swap { Some(self.bounds(true, workers)?) } else { None };
        Search { steps: steps(), regular, special, workers }.run(root, length, budget)
    }

    /// `OnceLock::get_or_init` alone could neither give up a build nor stop waiting for another caller's.
    fn bounds(&self, special: bool, workers: Workers) -> Option<&Bounds<LETTERS>> {
        let cell = &self.bounds[usize::from(special)];
        while cell.get().is_none() {
            workers.carry_on()?;
            match self.building.try_lock() {
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(1)),
                _guard if cell.get().is_none() => {
                    let bounds = Bounds::build(self.patterns, self.floor, special, workers)?;
                    cell.get_or_init(|| bounds);
                }
                _ => {}
            }
        }
        cell.get()
    }
}
