//! Running PerlWar's snippets in the system's perl, behind the same guards as on the command line.
//!
//! ```
//! use baudcade::games::perlwar::{Parameters, Phase, Player, Ruleset, War};
//! use baudcade::perl::Interpreter;
//!
//! # if cfg!(not(unix)) { return Ok(()) }
//! let parameters = Parameters { size: 8, max_length: 60, rounds: 3 };
//! let mut war = War::with_rules(Ruleset::Released, parameters, &["Ann", "Bob"])?;
//! war.apply(&war.placing(0, Player(0), "':1'"))?;
//! war.apply(&war.placing(7, Player(1), "1"))?;
//!
//! let (mut perl, seed) = (Interpreter::new(), 1);
//! while war.phase() != Phase::Over {
//!     war.apply(&perl.run_next(&war, seed)?)?;
//! }
//! assert_eq!((war.census(Player(0)), war.winners()), (2, vec![Player(0)]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::time::Duration;

use crate::games::perlwar::{Move, War};
use crate::hosts::perl::SystemPerl;
pub use crate::services::perl::Unavailable;
use crate::services::perl::{Limits, Perl};

/// The `perl` on the `PATH`. It is started when it is first needed, and ended when this is dropped.
pub struct Interpreter {
    perl: SystemPerl,
    limits: Limits,
}

impl Interpreter {
    /// One that gives each run of a snippet 250 ms of processor time.
    pub fn new() -> Self {
        Self::with_time_limit(Limits::default().time)
    }

    /// One that gives each run this much processor time, which is taken as at least 10 ms and at most a minute.
    pub fn with_time_limit(time: Duration) -> Self {
        Self { perl: SystemPerl::new(), limits: Limits { time, ..Limits::default() } }
    }

    /// A warning for each guard that this system lacks. Check that there is none before running strangers' code.
    pub fn missing_guards(&mut self) -> Result<Vec<String>, Unavailable> {
        Ok(self.perl.guards()?.into_iter().filter_map(|guard| guard.warning).collect())
    }

    /// Runs the snippet that is due, and returns the move to [apply](War::apply). A crash is such a move, not an error.
    /// While no snippet is due, the move is [`Move::Begin`].
    ///
    /// The seed decides `rand` and the order of hashes, as `perlwar run --seed` does. Changing it restarts perl.
    pub fn run_next(&mut self, war: &War, seed: u64) -> Result<Move, Unavailable> {
        war.run_next(&mut self.perl, seed, self.limits)
    }
}

impl Default for Interpreter {
    fn default() -> Self {
        Self::new()
    }
}
