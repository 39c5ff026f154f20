//! How a game asks for the chooser or the editor, and what it gets back.

use std::sync::Arc;

use crate::machine::picture::{Listing, Picture};
use crate::machine::storage::{FileLibrary, Source};
use crate::machine::text::Phrase;

pub(in crate::machine) enum ScreenRequest {
    Choose(ChooserRequest),
    Edit(EditRequest),
}

/// One line of the chooser's list.
pub struct Choice {
    pub name: String,
    pub note: String,
    /// Whether it is marked as achieved.
    pub is_done: bool,
}

impl Choice {
    pub fn new(name: String, note: String) -> Self {
        Self { name, note, is_done: false }
    }
}

/// Makes the chooser's list. It is called on a worker thread, so it may read every file.
pub type Choices = Arc<dyn Fn() -> Vec<Choice> + Send + Sync>;

/// A numbered list to choose from, by number or by name.
pub struct ChooserRequest {
    pub title: &'static str,
    pub subtitle: &'static str,
    pub prompt: Phrase,
    pub choices: Choices,
    /// What is said once the list is shown.
    pub advice: Option<Phrase>,
    /// How many names may be chosen. Blanks and commas part several; if it is 1, the whole line is one name.
    pub most: usize,
    /// Whether the user may choose nothing, by an empty line or by backing up. Otherwise an empty line turns the page.
    pub is_optional: bool,
    /// Lines that paper gets in place of the list, until the user asks for it with `?`.
    pub instead_on_paper: Option<Vec<String>>,
    /// The name that an empty line chooses.
    pub default: Option<String>,
    /// The game's title, in place of the subtitle. It has the top 96 pixels, or 4 rows or more. A small screen has none.
    pub banner: Option<Arc<dyn Picture + Send + Sync>>,
}

impl ChooserRequest {
    /// A list from which exactly one must be chosen.
    pub fn new(
        title: &'static str,
        subtitle: &'static str,
        prompt: impl Into<Phrase>,
        choices: impl Fn() -> Vec<Choice> + Send + Sync + 'static,
    ) -> Self {
        Self {
            title,
            subtitle,
            prompt: prompt.into(),
            choices: Arc::new(choices),
            advice: None,
            most: 1,
            is_optional: false,
            instead_on_paper: None,
            default: None,
            banner: None,
        }
    }
}

/// A file to edit. Each change is written to the library at once.
pub struct EditRequest {
    pub library: FileLibrary,
    pub source: Source,
    pub language: Language,
}

/// What the editor needs to know of the language that is being written.
pub struct Language {
    /// A reference for the H command, in the form that [`paragraphs`](crate::machine::text::paragraphs) reads.
    pub reference: &'static str,
    /// The briefest of references, shown beside the text where there is room: at most 13 lines of 33 characters.
    pub crib: &'static str,
    /// Called on a worker thread after each change.
    pub check: Box<dyn Fn(&str) -> Check + Send + Sync>,
    /// Whether upper and lower case differ, so that a device with only one must spell out the other.
    pub case_counts: bool,
    /// What the check does not look at, so that no errors is not mistaken for no faults.
    pub caveat: Option<&'static str>,
    /// The text's printout, if the game can do better than numbered lines.
    pub listing: Option<Box<dyn Fn(Source) -> Listing + Send + Sync>>,
}

impl Language {
    pub fn new(reference: &'static str, check: impl Fn(&str) -> Check + Send + Sync + 'static) -> Self {
        Self { reference, crib: "", check: Box::new(check), case_counts: false, caveat: None, listing: None }
    }
}

/// What a game makes of the editor's text as it stands.
#[derive(Clone, Default)]
pub struct Check {
    pub summary: String,
    /// Each with its line, counted from 1.
    pub faults: Vec<(usize, String)>,
}

/// The editor's text when it was closed.
pub struct Edited {
    pub source: Source,
    /// Whether the user exited rather than quit, and the text is a file of their own.
    pub was_kept: bool,
    pub was_changed: bool,
}
