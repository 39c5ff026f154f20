//! Snippets as files, and the computer players that draw on the built-in ones.

use super::{Player, War};
use crate::machine::storage::{FileLibrary, Source};

/// The animals on the covers of the books.
pub const COMPUTERS: [&str; 7] = ["Camel", "Llama", "Vicuna", "Gecko", "Ram", "Panther", "Owl"];
pub const STRENGTHS: std::ops::RangeInclusive<u8> = 1..=3;

/// A snippet cannot say this of itself, since a comment would count towards its length.
const NOTES: [(&str, &str); 11] = [
    ("sitter", "Does nothing, and stays"),
    ("berserker", "Erases any other cell at random"),
    ("poisoner", "Makes the next snippet erase itself"),
    ("spore", "Copies itself to a random cell"),
    ("borg", "Claims each cell in turn"),
    ("crawler", "Copies itself to the next cell"),
    ("pirate", "Claims or settles a random cell"),
    ("sniper", "Erases the nearest snippet not like itself"),
    ("plough", "Erases the next cell, then moves in"),
    ("locust", "Fills every gap, then claims at random"),
    ("hydra", "Erases or fills the first cell not its like"),
];

/// The roms come weakest first.
pub fn library() -> FileLibrary {
    FileLibrary::new("pl", include!(concat!(env!("OUT_DIR"), "/snippets.rs")))
}

/// A file's last line end is not part of its snippet.
pub fn code_in(text: &str) -> &str {
    text.strip_suffix('\n').unwrap_or(text)
}

/// The name of the rom that has this code, if one has.
pub fn name_of(code: &str) -> Option<&'static str> {
    library().roms.iter().find(|(_, text)| code_in(text) == code).map(|&(name, _)| name)
}

/// What a rom does, or else the code itself.
pub fn note(source: &Source) -> String {
    let is_rom = library().read(&source.name).is_ok_and(|rom| rom.text == source.text);
    let note = NOTES.iter().find(|(name, _)| is_rom && source.name.ends_with(name));
    note.map_or(code_in(&source.text), |(_, note)| note).to_owned()
}

/// Strength 1 draws on the weaker half of the roms that are short enough, 2 on all and 3 on the stronger half.
pub fn choose(war: &War, player: Player, strength: u8, seed: u64) -> Option<String> {
    let codes =
        library().names().into_iter().filter_map(|name| Some(code_in(&library().read(&name).ok()?.text).to_owned()));
    let codes: Vec<String> = codes.filter(|code| code.chars().count() <= war.parameters().max_length).collect();
    let pool = match strength {
        1 => &codes[..codes.len().div_ceil(2)],
        2 => &codes,
        _ => &codes[codes.len() / 2..],
    };
    let mut dice = fastrand::Rng::with_seed(seed ^ (war.round() as u64) << 32 ^ (player.0 as u64) << 48);
    dice.u64(..);
    (!pool.is_empty()).then(|| pool[dice.u32(..pool.len() as u32) as usize].clone())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rom_has_its_note() {
        assert_eq!(library().names(), NOTES.map(|(name, _)| name));
    }
}
