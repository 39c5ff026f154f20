//! Text for any device: escaping it, fitting it to a width, and spelling out what a terminal lacks.

mod overstrike;
mod phrase;
mod quotation;
mod row;
mod spelling;
mod table;

use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

pub use overstrike::{Emphasis, overstruck, without_overstrikes};
pub use phrase::Phrase;
pub use quotation::Quotation;
pub use row::Row;
pub use spelling::Spelling;
pub use table::{cross_table, padded};

/// Devices with fewer columns than this get the brief form of a phrase.
pub const NARROW: usize = 48;
pub const TAB_STOP: usize = 8;

/// Such as "1 step" or "3 steps".
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Turns an error's text into a sentence, with a capital and a full stop.
pub fn sentence(text: impl std::fmt::Display) -> String {
    let text = text.to_string();
    let stop = (!text.ends_with(['.', '?', '!'])).then_some('.');
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).chain(stop).collect()
}

/// Whether a character takes no column, so that a terminal may act on it rather than show it.
pub fn is_invisible(c: char) -> bool {
    c.width().unwrap_or(0) == 0
}

/// One line with its tabs expanded and its control characters spelt out, so that it can only ever be text.
pub fn escape_controls(line: &str) -> String {
    let mut text = String::with_capacity(line.len());
    let mut column = 0;
    // macOS may store an accent apart from its letter, so the two are composed first.
    for c in line.nfc() {
        let start = text.len();
        match c {
            '\t' => text.extend(std::iter::repeat_n(' ', TAB_STOP - column % TAB_STOP)),
            '\0'..='\x1f' | '\x7f' => text.extend(['↑', char::from(c as u8 ^ 0x40)]),
            _ if is_invisible(c) => text.push_str(&code_point(c)),
            _ => text.push(c),
        }
        column += text[start..].chars().count();
    }
    text
}

/// A line with its controls escaped, cut to at most so many characters. Two dots show where it was cut.
pub fn clipped(line: &str, columns: usize) -> String {
    let line = escape_controls(line);
    if line.chars().count() <= columns {
        return line;
    }
    line.chars().take(columns.saturating_sub(2)).chain(['.'; 2]).take(columns).collect()
}

/// The name most like a word, if the difference is small enough to be a typing mistake.
pub fn closest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let slips = if word.chars().count() > 4 { 2 } else { 1 };
    let distances = names.into_iter().map(|name| (strsim::osa_distance(word, name), name));
    distances.filter(|&(distance, _)| distance <= slips).min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
}

/// The 64-bit FNV-1a hash in hexadecimal. It is stored, so it must never change.
pub fn checksum(text: &str) -> String {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for byte in text.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    format!("{hash:016x}")
}

/// How a character is spelt where it cannot be shown.
pub fn code_point(c: char) -> String {
    format!("<U+{:04X}>", u32::from(c))
}

/// How many columns a character may take: two for Chinese, Japanese and the like.
pub fn columns_of(c: char) -> usize {
    if c.width() == Some(2) { 2 } else { 1 }
}

/// Breaks a line between words. In a line such as `X  what it does`, the later rows hang under the explanation.
pub fn wrap(line: &str, columns: usize) -> Vec<String> {
    let line = escape_controls(line);
    if line.chars().map(columns_of).sum::<usize>() <= columns {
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
    let mut rows = Vec::new();
    let mut row = String::new();
    let mut used = 0;
    for c in line.chars() {
        if used > 0 && used + columns_of(c) > columns {
            rows.push(std::mem::take(&mut row));
            used = 0;
        }
        row.push(c);
        used += columns_of(c);
    }
    rows.push(row);
    rows
}

/// Joins the lines of each paragraph, ready to be wrapped again. An indented line stands as it is, and so
/// does a form feed, which starts a new page.
pub fn paragraphs(text: &str) -> Vec<String> {
    let flows = |line: &str| !line.is_empty() && !line.starts_with([' ', '\x0c']);
    let mut joined: Vec<String> = Vec::new();
    for line in text.lines() {
        match joined.last_mut() {
            Some(last) if flows(last) && flows(line) => last.extend([" ", line]),
            _ => joined.push(line.to_owned()),
        }
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_become_text() {
        assert_eq!(escape_controls("a\x1b[2J\tb\u{9b}\u{202e}"), "a↑[[2J  b<U+009B><U+202E>");
        assert_eq!(escape_controls("e\u{301}"), "é");
    }

    #[test]
    fn the_checksum_is_fnv_1a() {
        assert_eq!(checksum("a"), "af63dc4c8601ec8c");
    }

    #[test]
    fn explanations_hang() {
        assert_eq!(wrap("X  print the display now", 16), ["X  print the", "   display now"]);
    }
}
