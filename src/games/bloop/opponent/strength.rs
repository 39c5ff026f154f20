//! The five levels of play.

use std::fmt::{self, Display, Formatter};

/// How well the computer plays, from 1 to 5.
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

    /// The most turns that it looks ahead, its own included.
    pub(super) fn depth(self) -> usize {
        match self.0 {
            1 | 2 => 1,
            3 => 2,
            4 => 3,
            _ => 12,
        }
    }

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
