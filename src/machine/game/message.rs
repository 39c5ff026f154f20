//! Text for the players: what it says, who gets it, and whether it is paged.

use crate::machine::text::{Phrase, Quotation};

/// Text for a seat, which fits it to its own device.
///
/// A string, a [`Phrase`] or a list of lines converts into a message for everyone that simply scrolls by.
pub struct Message {
    pub(in crate::machine) body: Body,
    pub(in crate::machine) audience: Audience,
    /// Whether a screen too small for it gives up the picture, and shows it a page at a time.
    pub(in crate::machine) is_paged: bool,
}

pub(in crate::machine) enum Body {
    Phrase(Phrase),
    /// Prose, which is wrapped between words.
    Lines(Vec<String>),
    /// Keys and what they do, in two columns where there is room.
    Menu(Vec<String>),
    Quotations(Vec<Quotation>),
    /// Rows that already fit the device.
    Rows(Vec<String>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::machine) enum Audience {
    Everyone,
    /// Those who have no picture, and those who have asked for words too with option T.
    Paper,
}

impl Message {
    /// Text that everyone must be able to read whole.
    pub fn paged(text: impl Into<Self>) -> Self {
        Self { is_paged: true, ..text.into() }
    }

    /// Text that stands in for the picture, for those who cannot see one.
    pub fn narration(text: impl Into<Self>) -> Self {
        Self { audience: Audience::Paper, ..text.into() }
    }

    /// A list of keys, each with what it does.
    pub fn menu(items: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> Self {
        let items: Vec<_> = items.into_iter().collect();
        let width = items.iter().map(|(key, _)| key.as_ref().chars().count()).max().unwrap_or(0);
        let lines = items.iter().map(|(key, does)| format!("{:width$}  {}", key.as_ref(), does.as_ref()));
        Self::paged(Self::new(Body::Menu(lines.collect())))
    }

    pub(in crate::machine) fn new(body: Body) -> Self {
        Self { body, audience: Audience::Everyone, is_paged: false }
    }
}

impl From<Phrase> for Message {
    fn from(phrase: Phrase) -> Self {
        Self::new(Body::Phrase(phrase))
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Phrase::from(text).into()
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        Phrase::from(text).into()
    }
}

impl From<Vec<String>> for Message {
    fn from(lines: Vec<String>) -> Self {
        Self::new(Body::Lines(lines))
    }
}

/// Quotations are always paged, since every character of them counts.
impl From<Vec<Quotation>> for Message {
    fn from(lines: Vec<Quotation>) -> Self {
        Self::paged(Self::new(Body::Quotations(lines)))
    }
}
