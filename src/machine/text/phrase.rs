//! Words that come in two lengths.

use super::NARROW;

/// A message, with a shorter form for a narrow screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    full: String,
    brief: Option<String>,
}

impl Phrase {
    pub fn new(full: impl Into<String>, brief: impl Into<String>) -> Self {
        Self { full: full.into(), brief: Some(brief.into()) }
    }

    /// The form for a device of this width.
    pub fn fitting(&self, columns: usize) -> &str {
        self.brief.as_ref().filter(|_| columns < NARROW).unwrap_or(&self.full)
    }

    /// Whether the brief form is empty, so that a narrow screen does without the phrase.
    pub fn is_omitted(&self, columns: usize) -> bool {
        !self.full.is_empty() && self.fitting(columns).is_empty()
    }
}

impl From<String> for Phrase {
    fn from(full: String) -> Self {
        Self { full, brief: None }
    }
}

impl From<&str> for Phrase {
    fn from(full: &str) -> Self {
        full.to_owned().into()
    }
}
