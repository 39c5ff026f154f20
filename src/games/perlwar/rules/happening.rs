//! What a move did, for a report.

use super::{Crash, Player};

/// All that followed from one move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Happening {
    /// The round in which the move was made.
    pub round: usize,
    /// The move's own result.
    pub event: Event,
    /// What the snippet that ran changed `$o` to, if it did. An empty one gives it its owner's name again.
    pub facade: Option<String>,
    /// The players that it eliminated.
    pub eliminated: Vec<Player>,
    /// Whether the round has now been run to its end.
    pub ends_round: bool,
    /// Whether the game is now over.
    pub ends_game: bool,
}

/// A move's own result. Cells count from the start of the Array.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A snippet was placed or entered.
    Entered {
        /// Where it landed.
        cell: usize,
        /// Whose it is.
        owner: Player,
        /// Whether it took the place of another of the same player's.
        replaced: bool,
    },
    /// There was no room for this player's entry.
    NoRoom(Player),
    /// The entries were closed.
    Began,
    /// A snippet crashed, and its cell was emptied.
    Crashed {
        /// Where it was.
        cell: usize,
        /// Whose it was.
        owner: Player,
        /// Why.
        crash: Crash,
    },
    /// A snippet ran to its end.
    Ran {
        /// Where it was.
        cell: usize,
        /// Whose it was.
        owner: Player,
        /// What it returned.
        value: String,
        /// Its new code, if it changed `$_`. Blank code emptied its cell.
        rewritten: Option<String>,
        /// What its instruction did, after that.
        effect: Effect,
    },
}

/// What an instruction did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The value was no instruction.
    NoOp,
    /// `!`, `~` or `^` met an empty cell, or blank code was copied to one.
    Missed {
        /// The empty cell.
        target: usize,
    },
    /// Code was copied.
    Copied {
        /// Where to.
        target: usize,
        /// The cell's previous owner, who can only be the copying player. `None` if it was empty.
        former: Option<Player>,
    },
    /// A copy failed, since the cell is another player's.
    Blocked {
        /// The cell.
        target: usize,
        /// Its owner.
        owner: Player,
    },
    /// A cell was emptied by `!`.
    Nuked {
        /// The cell.
        target: usize,
        /// Who owned it.
        former: Player,
    },
    /// A cell's code was replaced by `~`, perhaps with the same.
    Updated {
        /// The cell.
        target: usize,
        /// Who still owns it.
        owner: Player,
    },
    /// A cell was emptied by a copy or an update with blank code.
    Blanked {
        /// The cell.
        target: usize,
        /// Who owned it.
        former: Player,
    },
    /// A cell was claimed.
    Claimed {
        /// The cell.
        target: usize,
        /// Who owned it, which may be the claimer.
        former: Player,
    },
}
