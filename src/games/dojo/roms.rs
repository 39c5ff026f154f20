//! The library of bots, and what a list says of each.

use super::words::summary;
use super::{Compiled, Ruleset, compile};
use crate::machine::storage::FileLibrary;

pub const EXTENSION: &str = "rob";

/// How many built-in bots are listed before the player's own.
pub const LISTED_FIRST: usize = 10;

pub fn library() -> FileLibrary {
    FileLibrary::new(EXTENSION, include!(concat!(env!("OUT_DIR"), "/bots.rs")))
}

/// A bot's errors, or its name and author, or else its first comment, which by custom says what it does.
pub fn note(text: &str, rules: Ruleset) -> String {
    let Compiled { program, diagnostics } = compile(text, rules);
    let Some(program) = program else { return summary(None, &diagnostics) };
    let credit = program.name().zip(program.author()).map(|(name, author)| format!("{name}, by {author}"));
    let comment = || text.lines().find_map(|line| line.trim().strip_prefix(';')).unwrap_or_default().trim().to_owned();
    credit.unwrap_or_else(comment)
}
