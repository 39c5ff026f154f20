//! Choosing the program's level by a key or a click.

use super::Strength;
use crate::machine::game::{Input, PromptChoice};

/// The keys that raise and lower the level.
pub const KEYS: &str = "+-";

pub fn all() -> impl Iterator<Item = Strength> {
    (1..=Strength::FULL.level()).filter_map(Strength::new)
}

pub fn word(level: Strength) -> &'static str {
    ["gentle", "greedy", "careful", "cunning", "nasty"][usize::from(level.level()) - 1]
}

pub fn hot_spot(level: Strength) -> String {
    format!("level-{level}")
}

pub fn choices() -> [PromptChoice; 2] {
    [PromptChoice::key('-').labelled(&["- gentler"]), PromptChoice::key('+').labelled(&["+ harder"])]
}

/// The level that an input asks for, if it asks for one.
pub fn asked_by(input: &Input, present: Strength) -> Option<Strength> {
    match input {
        Input::Key('+') => Strength::new(present.level() + 1).or(Some(present)),
        Input::Key('-') => Strength::new(present.level() - 1).or(Some(present)),
        Input::Click(name) => all().find(|&level| hot_spot(level) == *name),
        _ => None,
    }
}
