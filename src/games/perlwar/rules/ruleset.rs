//! The editions of the rules.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Which rules a game follows. As text it is `draft`, `0.03`, or such as `mambo 2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[non_exhaustive]
pub enum Ruleset {
    /// The author's draft, under which a copy runs in the round that made it.
    #[default]
    Draft,
    /// His release 0.03. A copy waits a round, positions may be negative, and snippets see owners and wear facades.
    Released,
    /// Release 0.03, with the greatest length falling by so many characters after each round.
    Mambo(usize),
}

/// The error for text that names no rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rules are draft, 0.03, or mambo with the characters lost in each round, such as mambo 2")]
#[non_exhaustive]
pub struct UnknownRules;

impl Ruleset {
    /// Mambo, where no number is given. The usual game then ends at 42 characters.
    pub(crate) const USUAL_MAMBO: Self = Self::Mambo(2);

    pub(crate) fn is_draft(&self) -> bool {
        *self == Self::Draft
    }

    /// The edition, whatever its variant.
    pub(crate) fn edition(self) -> &'static str {
        if self.is_draft() { "draft" } else { "0.03" }
    }

    /// How far the greatest length falls after each round.
    pub(crate) fn fall(self) -> usize {
        if let Self::Mambo(fall) = self { fall } else { 0 }
    }
}

impl Display for Ruleset {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mambo(fall) => write!(f, "mambo {fall}"),
            _ => f.write_str(self.edition()),
        }
    }
}

impl FromStr for Ruleset {
    type Err = UnknownRules;

    fn from_str(text: &str) -> Result<Self, UnknownRules> {
        match text.trim().to_lowercase().as_str() {
            "draft" => Ok(Self::Draft),
            "0.03" => Ok(Self::Released),
            "mambo" => Ok(Self::USUAL_MAMBO),
            text => {
                let fall = text.strip_prefix("mambo").and_then(|fall| fall.trim().parse().ok());
                fall.map(Self::Mambo).ok_or(UnknownRules)
            }
        }
    }
}

impl From<Ruleset> for String {
    fn from(rules: Ruleset) -> Self {
        rules.to_string()
    }
}

impl TryFrom<String> for Ruleset {
    type Error = UnknownRules;

    fn try_from(text: String) -> Result<Self, UnknownRules> {
        text.parse()
    }
}
