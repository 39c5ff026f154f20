//! A game's parameters and players, which are fixed before it begins.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

/// The three numbers that shape a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameters {
    /// How many cells the Array has.
    pub size: usize,
    /// A snippet of more characters than this crashes when it is run. Under Mambo it holds for the first round.
    pub max_length: usize,
    /// The number of the last round.
    pub rounds: usize,
}

/// A player, by place in the list of names, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player(pub usize);

/// Why a game cannot begin.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A number is too large or too small.
    #[error("{what} must be from {} to {}, not {given}", allowed.start(), allowed.end())]
    OutOfRange {
        /// Which number it is.
        what: &'static str,
        /// What it was.
        given: usize,
        /// What it may be.
        allowed: RangeInclusive<usize>,
    },
    /// This cannot be a name.
    #[error("{0:?} is no name; use 1 to {LONGEST_NAME} printable characters, with no colon and no blank at either end")]
    BadName(String),
    /// Two players have this name, whatever its case.
    #[error("two players are called {0}")]
    SameName(String),
}

pub(super) const MOST_PLAYERS: usize = 8;
pub(super) const LONGEST_NAME: usize = 20;

impl Parameters {
    /// What `size` may be.
    pub const SIZES: RangeInclusive<usize> = 1..=1000;
    /// What `max_length` may be.
    pub const MAX_LENGTHS: RangeInclusive<usize> = 1..=1000;
    /// What `rounds` may be.
    pub const ROUNDS: RangeInclusive<usize> = 1..=10_000;

    /// Whether each number is in its range.
    pub fn check(self) -> Result<(), SetupError> {
        check_range("the Array's size", self.size, Self::SIZES)?;
        check_range("the longest snippet", self.max_length, Self::MAX_LENGTHS)?;
        check_range("the number of rounds", self.rounds, Self::ROUNDS)
    }
}

// A text that was cut short must still be too long to run.
const _: () = assert!(*Parameters::MAX_LENGTHS.end() < super::LONGEST_TEXT);

pub(super) fn check_range(what: &'static str, given: usize, allowed: RangeInclusive<usize>) -> Result<(), SetupError> {
    if allowed.contains(&given) { Ok(()) } else { Err(SetupError::OutOfRange { what, given, allowed }) }
}

pub(super) fn check_names(names: &[String]) -> Result<(), SetupError> {
    check_range("the number of players", names.len(), 1..=MOST_PLAYERS)?;
    for (index, name) in names.iter().enumerate() {
        check_name(name)?;
        if names[..index].iter().any(|other| is_same_name(name, other)) {
            return Err(SetupError::SameName(name.clone()));
        }
    }
    Ok(())
}

pub(super) fn check_name(name: &str) -> Result<(), SetupError> {
    // Invisible characters could make two names look alike, or reverse the direction of the rest of a line.
    let is_visible = |c: char| c == ' ' || !c.is_whitespace() && c.width().is_some_and(|columns| columns > 0);
    let is_good = (1..=LONGEST_NAME).contains(&name.nfc().count())
        && name.trim() == name
        && name.nfc().all(|c| is_visible(c) && c != ':');
    if is_good { Ok(()) } else { Err(SetupError::BadName(crate::services::perl::abridged(name, 2 * LONGEST_NAME))) }
}

/// A name with each accent joined to its letter. Some systems send the two apart.
pub fn composed(name: &str) -> String {
    name.nfc().collect()
}

/// Whether two names differ only in case, or in how their accents are encoded.
pub fn is_same_name(one: &str, other: &str) -> bool {
    composed(one).to_lowercase() == composed(other).to_lowercase()
}
