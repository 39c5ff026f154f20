//! A seat's keys on their way to a prompt.

use std::collections::VecDeque;
use std::time::Duration;

use super::line::LineEditor;
use super::{Abilities, Command, Key, OpenLine};
use crate::machine::game::{Answer, DIVIDE, GO, Input, Prompt, RUBOUT, Reply};

/// More keys than this, typed while the game is busy, are a stuck key or line noise.
const MOST_TYPED_AHEAD: usize = 4096;
/// A RETURN within this time of a one-key answer is taken for habit, and dropped.
const STRAY_RETURN: Duration = Duration::from_millis(1200);

/// One seat's typing: the keys that wait for the game, and the line that is being edited.
#[derive(Default)]
pub struct Typing {
    line: LineEditor,
    /// Keys that the game was not ready for.
    ahead: VecDeque<Key>,
    /// Whether the last key was a one-key answer.
    just_answered: bool,
    last_key_at: Duration,
}

/// What a key did at a prompt.
pub enum Typed {
    /// It edited the line, or meant nothing.
    Nothing,
    /// The line is too long to take it.
    Overflow,
    /// It is an input for the game, but leaves the prompt open.
    Unechoed(Input),
    /// It answered the prompt. `echo` is the answer as it was typed.
    Answer { input: Input, echo: String },
}

impl Typing {
    /// Notes when a key was typed, by the typist's own clock.
    pub fn note_time(&mut self, typed_at: Duration) {
        if typed_at > self.last_key_at + STRAY_RETURN && self.ahead.is_empty() {
            self.just_answered = false;
        }
        self.last_key_at = typed_at;
    }

    /// Makes the next RETURN count, even straight after a one-key answer.
    pub fn expect_return(&mut self) {
        self.just_answered = false;
    }

    /// Notes a one-key answer that was taken elsewhere.
    pub fn note_answer(&mut self) {
        self.just_answered = true;
    }

    /// Whether this key is a RETURN typed out of habit after a one-key answer.
    pub fn is_stray_return(&mut self, key: &Key) -> bool {
        std::mem::take(&mut self.just_answered) && *key == Key::ENTER
    }

    pub fn type_ahead(&mut self, key: Key) {
        if self.ahead.len() < MOST_TYPED_AHEAD {
            self.ahead.push_back(key);
        }
    }

    pub fn has_typed_ahead(&self) -> bool {
        !self.ahead.is_empty()
    }

    pub fn next_typed_ahead(&mut self) -> Option<Key> {
        self.ahead.pop_front()
    }

    /// Drops any spaces and RETURNs that were typed only to hurry the picture.
    pub fn drop_hurrying_keys(&mut self) {
        while self.ahead.pop_front_if(|key| key.is_space_or_return()).is_some() {}
    }

    pub fn clear_line(&mut self) {
        self.line.clear();
    }

    /// Drops the line and all keys that wait.
    pub fn clear(&mut self) {
        self.line.clear();
        self.ahead.clear();
    }

    pub fn offer(&mut self, text: &str) {
        self.line.offer(text);
    }

    pub fn is_line_empty(&self) -> bool {
        self.line.text().is_empty()
    }

    pub fn is_line_blank(&self) -> bool {
        self.line.text().trim().is_empty()
    }

    pub fn open_line(&self, prompt: &str) -> OpenLine {
        OpenLine { prompt: prompt.to_owned(), typed: self.line.text(), cursor: self.line.cursor() }
    }

    /// The keys that wait, shown as if they had been typed after this prompt.
    pub fn open_line_ahead(&self, prompt: String) -> OpenLine {
        let typed: String = self.ahead.iter().filter_map(|key| key.printable()).collect();
        OpenLine { prompt, cursor: typed.chars().count(), typed }
    }

    /// Applies a key to the line. The answer, once a key ends it, is exactly what was typed.
    pub fn edit_line(&mut self, key: &Key) -> Typed {
        if key.ends_line() {
            let line = self.line.send();
            return Typed::Answer { input: Input::Line(line.clone()), echo: line };
        }
        if self.line.edit(key) { Typed::Nothing } else { Typed::Overflow }
    }

    /// Applies a key to a game's prompt.
    pub fn answer(&mut self, prompt: &Prompt, key: &Key, abilities: &Abilities) -> Typed {
        let reply = prompt.reply;
        match key {
            Key::Click(name) => return self.click(prompt, name),
            Key::Paste(text) => return Typed::Unechoed(Input::Paste(text.clone())),
            _ => {}
        }
        let is_instant = self.is_line_blank() && key.printable().is_some_and(|c| prompt.instant_keys.contains(c));
        if reply.is_line() && !is_instant {
            return self.answer_with_line(reply, key, abilities);
        }
        let meant = match (reply, key.clone()) {
            (_, Key::ENTER) if let Some(default) = prompt.default_key => default,
            (Reply::Control, _) if key.ends_line() => ' ',
            (Reply::Control, Key::Command(Command::Recall)) => '↑',
            (Reply::Control, Key::Command(Command::Erase)) => RUBOUT,
            (Reply::AnyKey, Key::Char('G' | 'g') | Key::Keypad(GO)) => GO,
            (Reply::AnyKey, Key::Char('/')) => DIVIDE,
            (Reply::AnyKey, Key::ENTER) if abilities.has_keypad => GO,
            (Reply::AnyKey, Key::ENTER | Key::Word(_)) => ' ',
            _ if let Some(c) = key.printable() => c.to_ascii_uppercase(),
            _ => return Typed::Nothing,
        };
        self.just_answered = !key.ends_line();
        self.line.clear();
        let echo = key.printable().map_or(String::new(), |c| c.to_ascii_uppercase().to_string());
        Typed::Answer { input: Input::Key(meant), echo }
    }

    fn click(&mut self, prompt: &Prompt, name: &str) -> Typed {
        let Some(choice) = prompt.choices.iter().find(|choice| choice.name == name) else {
            return Typed::Unechoed(Input::Click(name.to_owned()));
        };
        self.line.clear();
        match &choice.answer {
            Answer::Key(key) => {
                Typed::Answer { input: Input::Key(*key), echo: key.to_string().replace(char::is_control, "") }
            }
            Answer::Line(line) => Typed::Answer { input: Input::Line(line.clone()), echo: line.clone() },
        }
    }

    fn answer_with_line(&mut self, reply: Reply, key: &Key, abilities: &Abilities) -> Typed {
        let key = match (reply, key.printable()) {
            (Reply::Text, Some('←')) => &Key::Command(Command::Left),
            (Reply::Text, Some('→')) => &Key::Command(Command::Right),
            _ => key,
        };
        match self.edit_line(key) {
            // An ordinary line with no escape in it is taken as it looks, capitals and all.
            Typed::Answer { echo, .. } if reply == Reply::Text || echo.contains('\\') => {
                Typed::Answer { input: Input::Line(abilities.spelling.read(&echo)), echo }
            }
            typed => typed,
        }
    }
}
