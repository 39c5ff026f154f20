//! The five levels of play.

use std::fmt::{self, Display, Formatter};

use super::search::Stage;

/// How well the computer plays, from 1 to 5.
///
/// 1. Takes the most points among the few turns that it notices.
/// 2. Takes the most points.
/// 3. Also weighs the best reply.
/// 4. Looks three turns ahead at the eight turns that level 3 likes best.
/// 5. Looks three turns ahead at every turn, then five at the best twelve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strength(u8);

impl Strength {
    /// Level 5, the strongest.
    pub const FULL: Self = Self(5);

    /// The strength of this level, if it is from 1 to 5.
    pub fn new(level: u8) -> Option<Self> {
        (1..=Self::FULL.0).contains(&level).then_some(Self(level))
    }

    /// The level, from 1 to 5.
    pub fn level(self) -> u8 {
        self.0
    }

    /// The search stages for this level. With none, it takes the turn with the most points.
    pub(super) fn stages(self) -> &'static [Stage] {
        match self.0 {
            1 | 2 => &[],
            3 => &[Stage { horizon: 2, kept: 1 }],
            4 => &[Stage { horizon: 2, kept: 8 }, Stage { horizon: 3, kept: 1 }],
            // Odd horizons end on its own turn, so it sets traps. Four turns ahead wins less often than three.
            _ => &[Stage { horizon: 3, kept: 12 }, Stage { horizon: 5, kept: 1 }],
        }
    }

    /// How many of the possible turns it considers. Like a beginner, level 1 overlooks most of them.
    pub(super) fn turns_noticed(self, turns: usize) -> usize {
        if self.0 == 1 { turns.div_ceil(8) } else { turns }
    }
}

impl Default for Strength {
    fn default() -> Self {
        Self::FULL
    }
}

/// Writes the level.
impl Display for Strength {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
