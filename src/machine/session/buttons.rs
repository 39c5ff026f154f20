//! Which words on a seat's screen can be clicked, and what each is called.

use std::ops::Range;

use crate::machine::game::{Label, PromptChoice};
use crate::machine::seat::{Button, Command};

/// The hot spots that stand for shared commands in every game, with their words in the hint line.
pub const COMMANDS: [(&str, Command, &str); 6] = [
    ("help", Command::Help, "help"),
    ("options", Command::Interrupt, "options"),
    ("save", Command::Save, "save"),
    ("back-up", Command::BackUp, "back up"),
    ("print", Command::Print, "print"),
    ("stop", Command::Monitor, "stop, leave"),
];

/// The same while the cursor is in the editor's text.
pub const TEXT_COMMANDS: [(&str, Command, &str); 5] = [
    ("leave-text", Command::LeaveText, "back to *"),
    ("back-up", Command::BackUp, "undo"),
    ("help", Command::Help, "help"),
    ("print", Command::Print, "print"),
    ("stop", Command::Monitor, "stop, leave"),
];

/// The characters of the last place where some whole words come in a text.
fn find_words(text: &str, words: &str) -> Option<Range<usize>> {
    let is_whole = |&(at, _): &(usize, &str)| {
        !text[..at].ends_with(char::is_alphanumeric) && !text[at + words.len()..].starts_with(char::is_alphanumeric)
    };
    let start = text[..text.rmatch_indices(words).find(is_whole)?.0].chars().count();
    Some(start..start + words.chars().count())
}

/// A button on some words of a text, if the text has them.
pub fn on_words(text: &str, words: &str, name: &str) -> Option<Button> {
    Some(Button {
        name: name.to_owned(),
        caption: words.to_owned(),
        text: text.trim_end().to_owned(),
        part: find_words(text, words)?,
    })
}

/// The buttons of a prompt's choices. `shown` is the prompt's text as this seat has it.
pub fn of_prompt(choices: &[PromptChoice], shown: &str) -> Vec<Button> {
    let labels = choices.iter().flat_map(|choice| choice.labels.iter().map(move |label| (&choice.name, label)));
    let button = |(name, label): (&String, &Label)| match label {
        Label::InPrompt(words) => on_words(shown, words, name),
        Label::InText { start, caption, part } => {
            Some(Button { name: name.clone(), caption: caption.clone(), text: start.clone(), part: part.clone() })
        }
    };
    labels.filter_map(button).collect()
}
