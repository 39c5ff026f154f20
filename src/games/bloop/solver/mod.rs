//! The computer opponent.

mod machine;
mod search;
mod strength;
#[cfg(test)]
mod tests;

use super::{Head, Position, Rule};
use machine::{Board, Passes};
use search::Search;
pub use strength::Strength;

/// All that a player decides in one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Where to put the head, if the last turn was a bug or loop.
    pub placement: Option<Head>,
    /// The rule to add.
    pub rule: Rule,
}

/// A legal turn for the player to move.
///
/// The search is bounded by work and never by the clock, so the same arguments give the same turn on every machine.
pub fn choose_turn(position: &Position, strength: Strength, seed: u64) -> Turn {
    let mut search = Search::new(position);
    // If the head must be placed, trying every pass from every placement would leave no work for looking ahead.
    let passes = if position.configuration().is_some() { Passes::All } else { Passes::Traps };
    let mut candidates = search.machine.choices(Board::of(position), passes);
    shuffle(&mut candidates, seed);
    candidates.truncate(strength.turns_noticed(candidates.len()));
    search.best(candidates, strength.stages()).turn
}

/// The best place for the head when the rule is already given. The rule's pair should be free.
pub fn choose_placement(position: &Position, rule: Rule) -> Head {
    let mut search = Search::new(position);
    let candidates = search.machine.placements(position.tape(), rule);
    search.best(candidates, Strength::FULL.stages()).turn.placement.expect("every candidate places the head")
}

/// Shuffles identically on every platform. `Rng::shuffle` draws `usize`s, so its order depends on the pointer width.
fn shuffle<T>(items: &mut [T], seed: u64) {
    let mut rng = fastrand::Rng::with_seed(seed);
    for last in 1..items.len() {
        items.swap(last, rng.u32(..=last as u32) as usize);
    }
}
