//! Text for the players: what it says, who gets it, and whether it is paged.

use crate::machine::picture::{PAPER_COLUMNS, Picture};
use crate::machine::text::{Phrase, Quotation, Row};

/// The widths that a figure is laid out for. 39 and 19 leave a column free on consoles of 40 and 20.
const WIDTHS: [usize; 5] = [PAPER_COLUMNS, 60, 39, 26, 19];

/// Text for a seat, which fits it to its own device.
///
/// A string, a [`Phrase`] or a list of lines converts into a message for everyone that simply scrolls by.
#[derive(Clone)]
pub struct Message {
    pub(in crate::machine) body: Body,
    pub(in crate::machine) audience: Audience,
    /// Whether a screen too small for it gives up the picture, and shows it a page at a time.
    pub(in crate::machine) is_paged: bool,
    /// Whether slow paper prints only its beginning, and the rest on request.
    pub(in crate::machine) is_cut_on_paper: bool,
    /// What slow paper gets in place of the body.
    pub(in crate::machine) terse: Option<Body>,
}

#[derive(Clone)]
pub(in crate::machine) enum Body {
    Phrase(Phrase),
    /// Prose, which is wrapped between words.
    Lines(Vec<String>),
    /// Lines laid out for each of several widths, widest first.
    ByWidth(Vec<(usize, Vec<String>)>),
    /// Keys and what they do, in two columns where there is room.
    Menu(Vec<String>),
    Quotations(Vec<Quotation>),
    /// Rows that already fit the device.
    Rows(Vec<Row>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::machine) enum Audience {
    Everyone,
    /// Those who have no picture, and those who have asked for words too with option T.
    Paper,
}

impl Message {
    /// A list or some help, which comes a page at a time where it is long.
    pub fn paged(text: impl Into<Self>) -> Self {
        Self { is_paged: true, is_cut_on_paper: true, ..text.into() }
    }

    /// Text that is of no use in part. A screen pages it, and paper prints it all.
    pub fn whole(text: impl Into<Self>) -> Self {
        Self { is_paged: true, is_cut_on_paper: false, ..text.into() }
    }

    /// No text at all, for a message that has only a terse form or that has none.
    pub fn nothing() -> Self {
        Self::new(Body::Lines(Vec::new()))
    }

    /// Gives it other words for slow paper, where each character takes up to a tenth of a second.
    pub fn tersely(self, text: impl Into<Self>) -> Self {
        Self { terse: Some(text.into().body), ..self }
    }

    /// Text that stands in for the picture, for those who cannot see one.
    pub fn narration(text: impl Into<Self>) -> Self {
        Self { audience: Audience::Paper, is_cut_on_paper: false, ..text.into() }
    }

    /// A figure in words, such as a board. `lay_out` gives its lines for so many columns, and each seat gets the
    /// widest form that it has room for.
    pub fn by_width(lay_out: impl Fn(usize) -> Vec<String>) -> Self {
        Self::new(Body::ByWidth(WIDTHS.map(|columns| (columns, lay_out(columns))).into()))
    }

    /// A picture's description, fitted to each seat's width.
    pub fn describing(picture: &(impl Picture + ?Sized)) -> Self {
        Self::by_width(|columns| picture.describe_in(columns))
    }

    /// A list of keys, each with what it does.
    pub fn menu(items: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> Self {
        let items: Vec<_> = items.into_iter().collect();
        let width = items.iter().map(|(key, _)| key.as_ref().chars().count()).max().unwrap_or(0);
        let lines = items.iter().map(|(key, does)| format!("{:width$}  {}", key.as_ref(), does.as_ref()));
        let unpadded: Vec<String> =
            items.iter().map(|(key, does)| format!("{}  {}", key.as_ref(), does.as_ref())).collect();
        Self::paged(Self::new(Body::Menu(lines.collect()))).tersely(unpadded)
    }

    pub(in crate::machine) fn new(body: Body) -> Self {
        Self { body, audience: Audience::Everyone, is_paged: false, is_cut_on_paper: false, terse: None }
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
