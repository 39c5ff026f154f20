//! Fitting prompts and hints to a seat's width, and to the keys that its device has.
//!
//! The brief form of a prompt is written for the keypad. On a keyboard, each of its labels that names a key of the
//! keypad names instead the key that gives the same answer.

use super::Seat;
use crate::machine::game::{Answer, DIVIDE, GO, Label, Prompt, PromptChoice};
use crate::machine::text::{Phrase, wrap};

/// A narrow terminal gets a prompt's full form if that leaves so many columns for the answer.
const ANSWER_COLUMNS: usize = 4;

/// A label's words for a keyboard.
fn for_keyboard(words: &str, answer: &Answer) -> String {
    match answer {
        Answer::Key(' ') => words.replacen("GO", "SPACE", 1),
        Answer::Key(GO) => words.replacen("GO", "G", 1),
        Answer::Key(DIVIDE) => words.replacen(DIVIDE, "/", 1),
        Answer::Key('O') => words.replacen("letter O", "O", 1),
        Answer::Line(line) if line.is_empty() => words.replacen("GO", "RETURN", 1),
        _ => words.to_owned(),
    }
}

/// Renames the keypad's keys in a brief prompt, and in the labels that make them clickable.
fn rename_keys(brief: &str, choices: &mut [PromptChoice]) -> String {
    // Blanks that break the line on the keypad's screen would break it in the wrong place here.
    let words: Vec<&str> = brief.split_whitespace().collect();
    let mut text = words.join(" ") + " ";
    for PromptChoice { answer, labels, .. } in choices {
        for label in labels {
            if let Label::InPrompt(words) = label {
                let renamed = for_keyboard(words, answer);
                text = text.replacen(words.as_str(), &renamed, 1);
                *words = renamed;
            }
        }
    }
    text
}

/// Pads a prompt with blanks, so that it breaks between words where it runs on to the next row.
fn break_between_words(text: &str, columns: usize) -> String {
    let mut rows = wrap(text.trim_end(), columns);
    let last = rows.pop().unwrap_or_default();
    let padded: String = rows.iter().map(|row| format!("{row:columns$}")).collect();
    padded + &last + &text[text.trim_end().len()..]
}

impl Seat {
    /// A prompt's text as this seat has it, and its choices with their labels to match.
    pub fn worded(&self, prompt: &Prompt) -> (String, Vec<PromptChoice>) {
        let columns = self.abilities.columns;
        let mut choices = prompt.choices.clone();
        let (full, fitted) = (prompt.text.full(), prompt.text.fitting(columns));
        let text = match &prompt.terse {
            Some(terse) if self.abilities.is_slow_paper => terse.clone(),
            _ if self.abilities.has_keypad => return (fitted.to_owned(), choices),
            _ if fitted == full || full.chars().count() + ANSWER_COLUMNS <= columns => full.to_owned(),
            _ => rename_keys(fitted, &mut choices),
        };
        let is_too_long = text.trim_end().chars().count() > columns && !self.fits_two_columns();
        (if is_too_long { break_between_words(&text, columns) } else { text }, choices)
    }

    /// A prompt's text as this seat has it.
    pub fn prompt_text(&self, prompt: &Prompt) -> String {
        self.worded(prompt).0
    }

    /// The longest form of a hint that fits in one row. Failing any, it is the last clause of the brief form.
    pub fn hint_text<'a>(&self, hint: &'a Phrase) -> &'a str {
        let columns = self.abilities.columns;
        if self.abilities.has_keypad {
            return hint.for_device(columns, true);
        }
        let brief = hint.fitting(0);
        let fitting = [hint.full(), brief].into_iter().find(|text| text.chars().count() < columns);
        fitting.or(brief.rsplit(", ").next()).unwrap_or(brief)
    }
}
