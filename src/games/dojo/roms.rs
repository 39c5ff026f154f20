//! The library of bots, and what a list says of each.

use super::words::summary;
use super::{Compiled, Ruleset, compile};
use crate::machine::storage::{FileLibrary, Source};

pub const EXTENSION: &str = "rob";

/// How many rungs are listed before the player's own bots, whose numbers scripts rely on.
const LOWER_RUNGS: usize = 10;

pub fn library() -> FileLibrary {
    FileLibrary::new(EXTENSION, include!(concat!(env!("OUT_DIR"), "/bots.rs")))
}

/// Each name with what reading it gives, in the order of the list: the lower rungs, the player's own, the higher rungs.
pub fn listed(library: &FileLibrary) -> Vec<(String, Result<Source, String>)> {
    let (lower, higher) = library.roms.split_at(LOWER_RUNGS);
    let mut first = library.clone();
    first.roms = lower;
    let mut bots = first.read_all();
    let higher = higher.iter().filter(|(name, _)| !library.is_own(name));
    bots.extend(higher.map(|&(name, _)| (name.to_owned(), library.read(name))));
    bots
}

/// A bot's errors, or its name and author, or else its first comment, which by custom says what it does.
pub fn note(text: &str, rules: Ruleset) -> String {
    let Compiled { program, diagnostics } = compile(text, rules);
    let Some(program) = program else { return summary(None, &diagnostics) };
    let credit = program.name().zip(program.author()).map(|(name, author)| format!("{name}, by {author}"));
    let comment = || text.lines().find_map(|line| line.trim().strip_prefix(';')).unwrap_or_default().trim().to_owned();
    credit.unwrap_or_else(comment)
}
