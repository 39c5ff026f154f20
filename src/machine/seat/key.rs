//! What a device delivers: characters, and the commands that all devices share.

use serde::Deserialize;

use crate::machine::game::GO;

/// A key after the device has applied its bindings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    /// A character from a keyboard.
    Char(char),
    /// A character from a keypad, where G and `/` stand for nothing but themselves.
    Keypad(char),
    /// A whole word from one key of a keypad.
    Word(&'static str),
    Command(Command),
    /// A click on the hot spot of this name.
    Click(String),
    Paste(String),
}

/// A key that means the same in every game. `hw/` binds each to a key that types nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Command {
    Enter,
    Erase,
    EraseLine,
    Left,
    Right,
    Home,
    End,
    Delete,
    Insert,
    Recall,
    Interrupt,
    Monitor,
    Pause,
    Help,
    Save,
    BackUp,
    Print,
    ScrollUp,
    ScrollDown,
    /// From the editor's text back to its prompt.
    LeaveText,
    /// The next page of a list or of help, on slow paper.
    More,
}

impl Key {
    pub const ENTER: Self = Self::Command(Command::Enter);

    pub fn ends_line(&self) -> bool {
        *self == Self::ENTER || *self == Self::Keypad(GO)
    }

    /// The character that the key types, if it types one.
    pub fn printable(&self) -> Option<char> {
        match *self {
            Self::Char(c) | Self::Keypad(c) if !c.is_control() => Some(c),
            _ => None,
        }
    }

    pub fn is_space_or_return(&self) -> bool {
        self.ends_line() || self.printable() == Some(' ')
    }
}
