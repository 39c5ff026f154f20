//! Words that come in two lengths.

use super::NARROW;

/// A message, with a shorter form for a narrow screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    full: String,
    brief: Option<String>,
    /// The brief form for a device with a keypad, where that differs.
    on_keypad: Option<String>,
}

impl Phrase {
    pub fn new(full: impl Into<String>, brief: impl Into<String>) -> Self {
        Self { full: full.into(), brief: Some(brief.into()), on_keypad: None }
    }

    /// Gives it other brief words for a device with a keypad and a pointer.
    pub fn on_keypad(self, brief: impl Into<String>) -> Self {
        Self { on_keypad: Some(brief.into()), ..self }
    }

    pub fn full(&self) -> &str {
        &self.full
    }

    /// The form for a device of this width, with a keypad or without.
    pub fn for_device(&self, columns: usize, has_keypad: bool) -> &str {
        self.on_keypad.as_deref().filter(|_| has_keypad && columns < NARROW).unwrap_or(self.fitting(columns))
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
        Self { full, brief: None, on_keypad: None }
    }
}

impl From<&str> for Phrase {
    fn from(full: &str) -> Self {
        full.to_owned().into()
    }
}
