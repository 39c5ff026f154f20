//! The two variants of the rules.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Which to follow where the game's manual and its original engine disagree.
///
/// | | `Manual` | `Original` |
/// |---|---|---|
/// | `bjump` to a bank outside 1 to 50 | taps out | reboots |
/// | `scan` by a Basic bot | taps out | does nothing |
/// | The cost of `create` | has no cap | is at most 1500 cycles |
/// | The cost of `create` is doubled | if mobility is 1 | if mobility is 1 or more |
/// | An unknown word before bank 2 | is an error | is a warning, and its line is skipped |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ruleset {
    /// The manual, and the original engine for whatever the manual does not specify.
    #[default]
    Manual,
    /// The original engine, step for step.
    Original,
}

/// The text is not the name of a ruleset.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a ruleset; choose manual or original")]
pub struct UnknownRuleset(String);

impl Display for Ruleset {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Manual => "manual",
            Self::Original => "original",
        })
    }
}

impl FromStr for Ruleset {
    type Err = UnknownRuleset;

    fn from_str(text: &str) -> Result<Self, UnknownRuleset> {
        let named = |rules: &Self| rules.to_string().eq_ignore_ascii_case(text);
        [Self::Manual, Self::Original].into_iter().find(named).ok_or_else(|| UnknownRuleset(text.into()))
    }
}
