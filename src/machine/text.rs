//! Fitting words to a device's width.

use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

/// Devices with fewer columns than this get the brief form of a phrase.
pub const NARROW: usize = 48;
const TAB_STOP: usize = 8;

/// A message, with a shorter form for a narrow screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    full: String,
    brief: Option<String>,
}

impl Phrase {
    pub fn new(full: impl Into<String>, brief: impl Into<String>) -> Self {
        Self { full: full.into(), brief: Some(brief.into()) }
    }

    pub fn fitting(&self, columns: usize) -> &str {
        self.brief.as_ref().filter(|_| columns < NARROW).unwrap_or(&self.full)
    }
}

impl From<String> for Phrase {
    fn from(full: String) -> Self {
        Self { full, brief: None }
    }
}

impl From<&str> for Phrase {
    fn from(full: &str) -> Self {
        full.to_owned().into()
    }
}

/// Such as "1 step" or "3 steps".
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Begins with a capital and ends with a stop, as an error's text does not.
pub fn sentence(text: impl std::fmt::Display) -> String {
    let text = text.to_string();
    let stop = (!text.ends_with(['.', '?', '!'])).then_some('.');
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).chain(stop).collect()
}

/// One line with its tabs expanded and its control characters spelt out, so that it can only ever be text.
pub fn harmless(line: &str) -> String {
    let (mut text, mut column) = (String::with_capacity(line.len()), 0);
    // Composing first keeps an accent with its letter, as macOS does not always.
    for c in line.nfc() {
        let start = text.len();
        match c {
            '\t' => text.extend(std::iter::repeat_n(' ', TAB_STOP - column % TAB_STOP)),
            '\0'..='\x1f' | '\x7f' => text.extend(['↑', char::from(c as u8 ^ 0x40)]),
            _ if c.width().unwrap_or(0) == 0 => text.push_str(&code_point(c)),
            _ => text.push(c),
        }
        column += text[start..].chars().count();
    }
    text
}

/// A harmless line of at most so many characters. Two dots show where it was cut.
pub fn clipped(line: &str, columns: usize) -> String {
    let line = harmless(line);
    if line.chars().count() <= columns {
        return line;
    }
    line.chars().take(columns.saturating_sub(2)).chain(['.'; 2]).take(columns).collect()
}

/// The first of the nearest names, if it is near enough for a slip of the fingers.
pub fn closest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let slips = if word.chars().count() > 4 { 2 } else { 1 };
    let distances = names.into_iter().map(|name| (strsim::osa_distance(word, name), name));
    distances.filter(|&(distance, _)| distance <= slips).min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
}

/// How a character is spelt where it cannot be shown.
pub fn code_point(c: char) -> String {
    format!("<U+{:04X}>", u32::from(c))
}

/// Breaks a line between words. In a line such as `X  what it does`, the later rows hang under the explanation.
pub fn wrap(line: &str, columns: usize) -> Vec<String> {
    let line = harmless(line);
    if line.chars().count() <= columns {
        return vec![line];
    }
    let chars: Vec<char> = line.chars().collect();
    let hang = (2..chars.len().min(columns / 3 + 1)).find(|&at| chars[at - 2..at] == [' ', ' '] && chars[at] != ' ');
    let indent = " ".repeat(hang.unwrap_or(0));
    let options = textwrap::Options::new(columns).subsequent_indent(&indent);
    textwrap::wrap(&line, options).into_iter().map(String::from).collect()
}

/// Breaks a line wherever the columns run out.
pub fn fold(line: &str, columns: usize) -> Vec<String> {
    let chars: Vec<char> = line.chars().collect();
    if chars.is_empty() { vec![String::new()] } else { chars.chunks(columns.max(1)).map(String::from_iter).collect() }
}

/// Joins the lines of each paragraph, ready to be wrapped again. An indented line stands as it is.
pub fn paragraphs(text: &str) -> Vec<String> {
    let flows = |line: &str| !line.is_empty() && !line.starts_with(' ');
    let mut joined: Vec<String> = Vec::new();
    for line in text.lines() {
        match joined.last_mut() {
            Some(last) if flows(last) && flows(line) => last.extend([" ", line]),
            _ => joined.push(line.to_owned()),
        }
    }
    joined
}

/// The text of a file in UTF-8, UTF-16 with a byte-order mark, or Latin-1, with any kind of line end.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let unmarked = if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    let (text, _, _) = unmarked.decode(bytes);
    (!text.contains('\0') && !text.starts_with("%PDF-")).then(|| text.replace("\r\n", "\n").replace('\r', "\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_become_text() {
        assert_eq!(harmless("a\x1b[2J\tb\u{9b}\u{202e}"), "a↑[[2J  b<U+009B><U+202E>");
        assert_eq!(harmless("e\u{301}"), "é");
    }

    #[test]
    fn explanations_hang() {
        assert_eq!(wrap("X  print the display now", 16), ["X  print the", "   display now"]);
    }

    #[test]
    fn files_decode_as_people_save_them() {
        for bytes in [&b"\xEF\xBB\xBF\xC3\xA9\r\n"[..], b"\xE9\r", b"\xFF\xFE\xE9\0\r\0\n\0"] {
            assert_eq!(decode(bytes).as_deref(), Some("é\n"));
        }
        assert_eq!(decode(b"\x89PNG\0"), None);
    }
}
