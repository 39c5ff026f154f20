//! The name that a user logs in with.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

/// What WHO calls someone who has not logged in.
pub const GUEST: &str = "GUEST";
const LONGEST: usize = 10;

/// Capitals and digits from ASCII, so that it is plain text on every terminal, in the log and as a file's name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UserName(String);

impl UserName {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Display for UserName {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl FromStr for UserName {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let name = typed.trim().to_ascii_uppercase();
        let is_plain =
            name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.chars().all(|c| c.is_ascii_alphanumeric());
        if !is_plain || name.len() > LONGEST {
            return Err(format!(
                "A name is up to {LONGEST} letters and digits, and begins with a letter, as in LOGIN ANN."
            ));
        }
        // A TTY's number stands for a job, and Windows keeps the rest for its devices.
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        if [GUEST, "TTY", "CON", "PRN", "AUX", "NUL", "COM", "LPT"].contains(&stem) {
            return Err(format!("{name} is reserved. Choose another name."));
        }
        Ok(Self(name))
    }
}
