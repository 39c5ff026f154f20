//! Keys as hosts report them, and what `hw/` binds them to.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::machine::game::GO;
use crate::machine::seat::{Command, Key};

static SHARED: LazyLock<BTreeMap<String, Action>> =
    LazyLock::new(|| super::built_in(include_str!("../../hw/keys.toml")));

/// A key, a click or a paste, before any device has given it a meaning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Keystroke {
    Char(char),
    /// A key that types nothing, by its name in `hw/`: `Return`, `F1`, `Control-C`.
    Named(String),
    /// A key of a keypad, counted from 0.
    Pad {
        row: usize,
        column: usize,
    },
    /// A click on the hot spot of this name.
    Click(String),
    /// Text from a clipboard, with any kind of line end.
    Paste(String),
}

impl Keystroke {
    pub fn named(name: &str) -> Self {
        Self::Named(name.to_owned())
    }

    pub fn control(letter: char) -> Self {
        Self::Named(format!("Control-{}", letter.to_ascii_uppercase()))
    }

    /// The machine's key for a click or a paste, which mean the same on every device.
    pub fn unbound_key(&self) -> Option<Key> {
        match self {
            Self::Click(name) => Some(Key::Click(name.clone())),
            Self::Paste(text) => Some(Key::Paste(text.replace("\r\n", "\n").replace('\r', "\n"))),
            _ => None,
        }
    }

    /// The key that sends this character from an ASCII keyboard.
    pub fn of(c: char) -> Self {
        match c {
            '\r' | '\n' => Self::named("Return"),
            '\t' => Self::named("Tab"),
            '\x1b' => Self::named("Escape"),
            '\x7f' => Self::named("Backspace"),
            '\0'..='\x1f' => Self::control(char::from(c as u8 + 0x40)),
            _ => Self::Char(c),
        }
    }
}

/// Keys with what they do, for the window's card of keys.
pub type Legend = Vec<(String, String)>;

/// What `hw/` binds a key to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(untagged)]
pub(super) enum Action {
    Type(char),
    Command(Command),
    Local(Local),
}

/// What a device does by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Local {
    Escape,
    Break,
    Hold,
    Release,
    Discard,
    Redraw,
    Go,
}

/// The part of a device's file that is about its keys.
#[derive(Deserialize)]
pub(super) struct Keyboard {
    pub legend: Legend,
    names: BTreeMap<Command, String>,
    keys: BTreeMap<String, Action>,
}

impl Keyboard {
    pub fn action(&self, stroke: &Keystroke) -> Option<Action> {
        match stroke {
            Keystroke::Char(c) => Some(Action::Type(*c)),
            Keystroke::Named(name) => self.keys.get(name).or_else(|| SHARED.get(name)).copied(),
            Keystroke::Pad { .. } | Keystroke::Click(_) | Keystroke::Paste(_) => None,
        }
    }

    pub fn key_names(&self) -> Vec<(Command, String)> {
        self.names.clone().into_iter().collect()
    }
}

impl Action {
    pub fn key(self) -> Option<Key> {
        match self {
            Self::Type(c) => Some(Key::Char(c)),
            Self::Command(command) => Some(Key::Command(command)),
            Self::Local(Local::Go) => Some(Key::Keypad(GO)),
            Self::Local(_) => None,
        }
    }
}
