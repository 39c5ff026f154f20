//! The line editor. As at Stanford, typing in the middle of a line overwrites until insertion is switched on.

use super::{Command, Key};

const LONGEST_LINE: usize = 1000;

/// The line that one seat is typing, and the one before it for recall.
#[derive(Default)]
pub struct LineEditor {
    chars: Vec<char>,
    cursor: usize,
    inserting: bool,
    previous: Vec<char>,
}

impl LineEditor {
    pub fn text(&self) -> String {
        self.chars.iter().collect()
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// Returns false if the line is too full to take the key.
    pub fn edit(&mut self, key: &Key) -> bool {
        let length = self.chars.len();
        let at_end = self.cursor == length;
        if let Key::Word(word) = key {
            return word.chars().chain([' ']).all(|c| self.edit(&Key::Char(c)));
        }
        if let Some(c) = key.printable() {
            if !at_end && !self.inserting {
                self.chars[self.cursor] = c;
            } else if length < LONGEST_LINE {
                self.chars.insert(self.cursor, c);
            } else {
                return false;
            }
            self.cursor += 1;
        }
        let Key::Command(command) = key else { return true };
        match command {
            Command::Erase if self.cursor > 0 && (at_end || self.inserting) => {
                self.cursor -= 1;
                self.chars.remove(self.cursor);
            }
            Command::Erase | Command::Left => self.cursor = self.cursor.saturating_sub(1),
            Command::Right => self.cursor = length.min(self.cursor + 1),
            Command::Home => self.cursor = 0,
            Command::End => self.cursor = length,
            Command::Delete if !at_end => _ = self.chars.remove(self.cursor),
            Command::Insert => self.inserting = !self.inserting,
            Command::EraseLine => self.clear(),
            Command::Recall if length == 0 => {
                self.chars = self.previous.clone();
                self.cursor = self.chars.len();
            }
            _ => {}
        }
        true
    }

    /// Starts the line with some text in it, where typing inserts.
    pub fn offer(&mut self, text: &str) {
        self.chars = text.chars().collect();
        self.cursor = self.chars.len();
        self.inserting = true;
    }

    pub fn clear(&mut self) {
        self.chars.clear();
        self.cursor = 0;
        self.inserting = false;
    }

    /// Takes the whole line, wherever the cursor is.
    pub fn send(&mut self) -> String {
        let line = self.text();
        if !line.is_empty() {
            self.previous = std::mem::take(&mut self.chars);
        }
        self.clear();
        line
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(start: &str, commands: &[Command], then: &str) -> String {
        let mut editor = LineEditor::default();
        let commands = commands.iter().map(|&command| Key::Command(command));
        for key in start.chars().map(Key::Char).chain(commands).chain(then.chars().map(Key::Char)) {
            editor.edit(&key);
        }
        editor.send()
    }

    #[test]
    fn typing_overwrites_unless_inserting() {
        assert_eq!(edited("BGRY", &[Command::Home, Command::Right], "Y"), "BYRY");
        assert_eq!(edited("BGRY", &[Command::Home, Command::Insert], "Y"), "YBGRY");
    }

    #[test]
    fn erase_deletes_only_at_the_end() {
        assert_eq!(edited("BGRY", &[Command::Erase], ""), "BGR");
        assert_eq!(edited("BGRY", &[Command::Left, Command::Erase, Command::Delete], ""), "BGY");
        assert_eq!(edited("BGRY", &[Command::EraseLine, Command::Erase], "R"), "R");
    }

    #[test]
    fn the_last_line_can_be_recalled() {
        let mut editor = LineEditor::default();
        editor.edit(&Key::Char('K'));
        editor.send();
        editor.edit(&Key::Command(Command::Recall));
        assert_eq!(editor.send(), "K");
    }
}
