//! A row of text on its way to a device.

use std::ops::Deref;

use super::{Emphasis, escape_controls, fold, overstruck};

/// Text that may have bold and underlined characters. A device without those uses it as a plain string.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    pub text: String,
    /// One for each character, or none at all.
    pub emphasis: Vec<Emphasis>,
}

impl Row {
    /// A line of a file, with its overstrikes as emphasis and its other control characters spelt out.
    pub fn of_line(line: &str) -> Self {
        if !line.contains('\x08') {
            return escape_controls(line).into();
        }
        let mut row = Self::default();
        for (c, emphasis) in overstruck(line) {
            let shown = escape_controls(&c.to_string());
            row.emphasis.extend(shown.chars().map(|_| emphasis));
            row.text += &shown;
        }
        row
    }

    /// Breaks it wherever the columns run out.
    pub fn folded(&self, columns: usize) -> Vec<Self> {
        let mut emphasis = self.emphasis.iter().copied();
        let row = |text: String| Self { emphasis: emphasis.by_ref().take(text.chars().count()).collect(), text };
        fold(&self.text, columns).into_iter().map(row).collect()
    }
}

impl Deref for Row {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl From<String> for Row {
    fn from(text: String) -> Self {
        Self { text, emphasis: Vec::new() }
    }
}

impl From<&str> for Row {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
