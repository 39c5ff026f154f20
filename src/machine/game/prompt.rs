//! Asking for a key or a line.

use super::PromptChoice;
use crate::machine::text::Phrase;

/// The keypad's GO key, as a character.
pub const GO: char = '\r';
/// The keypad's divide key.
pub const DIVIDE: char = '÷';
/// The erase key, where one key is an answer.
pub const RUBOUT: char = '\x7f';

/// A question, and the kind of answer that it takes.
#[derive(Clone)]
pub struct Prompt {
    pub text: Phrase,
    /// What slow paper prints in place of the text.
    pub terse: Option<String>,
    pub reply: Reply,
    /// Whether an interrupt waits for the answer, or for a bare RETURN, instead of coming in at once.
    pub holds_interrupt: bool,
    /// The answers that can be clicked.
    pub choices: Vec<PromptChoice>,
    /// Whether pasted text comes as [`Input::Paste`](super::Input::Paste), rather than as if it were typed.
    pub takes_paste: bool,
    /// The key that RETURN stands for, where one key is the answer.
    pub default_key: Option<char>,
    /// Keys that answer at once, as [`Input::Key`](super::Input::Key), where a line is wanted and none has been begun.
    pub instant_keys: &'static str,
}

/// The kind of answer that a prompt takes. It decides how each device's keys are read and echoed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reply {
    /// A line, ended by RETURN or GO.
    Line,
    /// A line of a program: case counts, and the left and right arrows move along it.
    Text,
    /// One key that steers the picture, so only paper echoes it. RETURN and GO count as SPACE.
    Control,
    /// One key other than RETURN.
    Key,
    /// Any one key, with G standing for GO and `/` for divide away from a keypad.
    AnyKey,
}

impl Reply {
    pub fn is_line(self) -> bool {
        matches!(self, Self::Line | Self::Text)
    }
}

impl Prompt {
    pub fn new(reply: Reply, text: impl Into<Phrase>) -> Self {
        Self {
            text: text.into(),
            terse: None,
            reply,
            holds_interrupt: false,
            choices: Vec::new(),
            takes_paste: false,
            default_key: None,
            instant_keys: "",
        }
    }

    /// Adds answers that can be clicked.
    pub fn with(mut self, choices: impl IntoIterator<Item = PromptChoice>) -> Self {
        self.choices.extend(choices);
        self
    }

    /// Gives it other words for slow paper.
    pub fn tersely(self, text: impl Into<String>) -> Self {
        Self { terse: Some(text.into()), ..self }
    }

    /// Asks for a line, in a full form and one for a narrow screen.
    pub fn line(full: impl Into<String>, brief: impl Into<String>) -> Self {
        Self::new(Reply::Line, Phrase::new(full, brief))
    }

    /// Asks for a key that steers the picture, in a full form and one for a narrow screen.
    pub fn control(full: impl Into<String>, brief: impl Into<String>) -> Self {
        Self::new(Reply::Control, Phrase::new(full, brief))
    }

    /// The prompt during a run. The arguments say what SPACE does, such as "pauses", in full and in brief.
    pub fn running(full: &str, brief: &str) -> Self {
        Self::control(format!("SPACE {full}, + and - set the speed: "), format!("GO {brief}, + - speed: ")).with([
            PromptChoice::key(' ').labelled(&[&format!("SPACE {full}"), &format!("GO {brief}")]),
            PromptChoice::key('+').labelled(&["+"]),
            PromptChoice::key('-').labelled(&["-"]),
        ])
    }
}
