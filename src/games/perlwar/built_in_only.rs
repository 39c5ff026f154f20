//! Keeping to the built-in snippets, where the host allows no other Perl.
//!
//! A saved game can hold any code, so the Array is checked before each run, as well as each snippet that is chosen.

use super::roms::{code_in, library};
use crate::machine::game::Services;
use crate::services::perl::BuiltInOnly;

const REFUSAL: &str = "only the built-in snippets can be run here";

/// Some built-in snippets rewrite a number in their own code.
fn without_digits(code: &str) -> String {
    code.replace(|c: char| c.is_ascii_digit(), "")
}

/// Whether code is a built-in snippet, or what one writes into a cell: itself with other numbers, or a text that it quotes.
fn is_built_in(code: &str) -> bool {
    let sources = library().roms.iter().map(|(_, text)| code_in(text));
    let mut forms = sources.flat_map(|source| source.split('\'').skip(1).step_by(2).chain([source]));
    let code = without_digits(code);
    forms.any(|form| without_digits(form) == code)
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
