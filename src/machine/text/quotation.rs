//! A user's text, shown so that no character of it is lost.

use super::{NARROW, Spelling, escape_controls, fold, wrap};

/// A label in our words, followed by a user's text in which every character counts, such as a line of Perl.
#[derive(Clone)]
pub struct Quotation {
    pub label: String,
    pub exact: String,
}

impl Quotation {
    /// The rows that it takes on a device, with the characters that the device lacks spelt out.
    pub fn rows(&self, spelling: &Spelling, columns: usize) -> Vec<String> {
        let label = escape_controls(&self.label);
        let exact = spelling.spell(&escape_controls(&self.exact));
        if label.trim().is_empty() || label.chars().count() + exact.chars().count() <= columns {
            return fold(&(label + &exact), columns);
        }
        // The label breaks between words, and the exact text at the edge of the screen.
        let mut rows = wrap(if columns < NARROW { label.trim() } else { label.trim_end() }, columns);
        match rows.last_mut().filter(|last| last.chars().count() + exact.chars().count() < columns) {
            _ if exact.is_empty() => {}
            Some(last) => last.extend([" ", &exact]),
            None => rows.extend(fold(&exact, columns)),
        }
        rows
    }
}
