//! Keeping to the built-in snippets, where the host allows no other Perl.
//!
//! A saved game can hold any code, so the Array is checked before each run, as well as each snippet that is chosen.

use super::Parameters;
use super::roms::{code_of, name_of};
use crate::machine::game::Services;
use crate::services::perl::BuiltInOnly;

const REFUSAL: &str = "only the built-in snippets can be run here";

/// Whether code is a built-in snippet, or one of the three things that those write into cells.
pub fn is_built_in(code: &str) -> bool {
    let is_poison = code_of("poisoner").split('\'').nth(1) == Some(code);
    let is_infection = code_of("blight").replace('1', "0") == code;
    name_of(code).is_some() || is_poison || is_infection || is_borg(code)
}

/// The borg keeps the position that it is to claim as the first number in its code.
fn is_borg(code: &str) -> bool {
    let position = code.strip_prefix("$p=").and_then(|rest| rest.split(';').next()?.parse::<usize>().ok());
    let position = position.filter(|position| (1..*Parameters::SIZES.end()).contains(position));
    position.is_some_and(|position| code_of("borg").replacen('1', &position.to_string(), 1) == code)
}

/// Refuses any of this code that may not be run with these services.
pub fn check<'a>(codes: impl IntoIterator<Item = &'a str>, services: &Services) -> Result<(), String> {
    let is_allowed = services.get::<BuiltInOnly>().is_none() || codes.into_iter().all(is_built_in);
    if is_allowed { Ok(()) } else { Err(REFUSAL.to_owned()) }
}

/// Refuses to write a snippet that could not then be run.
pub fn check_writing(services: &Services) -> Result<(), String> {
    services.get::<BuiltInOnly>().map_or(Ok(()), |_| Err(REFUSAL.to_owned()))
}
