//! The answers to a prompt that can be clicked instead of typed.

use std::ops::Range;

/// One answer to a prompt. A click on any hot spot of its name gives that answer, as if it had been typed.
#[derive(Clone)]
pub struct PromptChoice {
    pub name: String,
    pub answer: Answer,
    /// The words on the screen that become hot spots of this name. A view may draw others.
    pub labels: Vec<Label>,
}

#[derive(Clone)]
pub enum Answer {
    Key(char),
    Line(String),
}

/// Words that stand for a choice, wherever the device happens to show them.
#[derive(Clone)]
pub enum Label {
    /// The last place where these whole words come in the prompt.
    InPrompt(String),
    /// Some characters of a line in the text above it, such as a line of a menu. `start` is how the line begins, and
    /// `caption` is what a button apart from the text says.
    InText { start: String, caption: String, part: Range<usize> },
}

impl PromptChoice {
    /// Its name is the key in lower case, or "space" or "go".
    pub fn key(key: char) -> Self {
        let name = match key {
            ' ' => "space".to_owned(),
            super::GO => "go".to_owned(),
            _ => key.to_lowercase().to_string(),
        };
        Self { name, answer: Answer::Key(key), labels: Vec::new() }
    }

    /// Its name is the line in lower case, or "return" for an empty one.
    pub fn line(line: &str) -> Self {
        let name = if line.is_empty() { "return".to_owned() } else { line.to_lowercase() };
        Self { name, answer: Answer::Line(line.to_owned()), labels: Vec::new() }
    }

    /// Gives it another name than its key or its line.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Makes these words of the prompt clickable. Those that a form of the prompt lacks are ignored.
    pub fn labelled(mut self, words: &[&str]) -> Self {
        self.labels.extend(words.iter().map(|words| Label::InPrompt((*words).to_owned())));
        self
    }

    /// The choices of one line of a menu whose keys are padded to `key_width`. The first key gets the whole line, unless
    /// the line's words fall into a part for each key, as in "faster, slower".
    pub(in crate::machine) fn of_menu_line(keys: &[char], label: &str, key_width: usize, does: &str) -> Vec<Self> {
        let start = format!("{label:key_width$}  {}", does.split(' ').next().unwrap_or(""));
        let mut choices: Vec<Self> = keys.iter().map(|&key| Self::key(key)).collect();
        let parts: Vec<&str> = does.split_inclusive([';', ',']).collect();
        let mut column = key_width + 2;
        for (index, choice) in choices.iter_mut().enumerate() {
            let key = if keys[index] == ' ' { "SPACE".to_owned() } else { keys[index].to_string() };
            let own_words = parts.get(index).filter(|_| parts.len() == keys.len());
            let caption = match own_words {
                Some(words) => format!("{key} {}", words.trim_matches([' ', ';', ','])),
                None if index == 0 => format!("{key} {does}"),
                None => key,
            };
            let part = match own_words {
                Some(part) => {
                    let first = if index == 0 { 0 } else { column + 1 };
                    column += part.chars().count();
                    first..column
                }
                None if index == 0 => 0..column + does.chars().count(),
                None => match label.chars().position(|c| c == keys[index]) {
                    Some(at) => at..at + 1,
                    None => continue,
                },
            };
            choice.labels.push(Label::InText { start: start.clone(), caption, part });
        }
        choices
    }
}
