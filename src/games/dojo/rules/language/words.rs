//! Cuts a source into lines and words.

use super::Diagnostic;

/// The most characters read from one line, as in the original engine.
pub(super) const MAX_LINE_LENGTH: usize = 1000;
const MAX_QUOTED_LENGTH: usize = 40;
const BYTE_ORDER_MARK: char = '\u{feff}';

/// A token, with its position in the source.
#[derive(Clone, Copy, Debug)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    /// What follows it on the line, up to any comment.
    after: &'a str,
    pub line: usize,
    pub column: usize,
}

impl Word<'_> {
    pub fn fault(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.line, self.column, message)
    }

    pub fn is_comma(self) -> bool {
        self.text == ","
    }

    /// The word, made printable and shortened for quoting in a message.
    pub fn shown(self) -> String {
        let mut shown = printable(self.text);
        if let Some((cut, _)) = shown.char_indices().nth(MAX_QUOTED_LENGTH) {
            shown.replace_range(cut.., "...");
        }
        shown
    }

    pub fn rest_of_line(self) -> String {
        printable(self.after.trim_matches(is_blank))
    }
}

/// A line of source, split into words and without its comment.
pub(super) struct Line<'a> {
    pub number: usize,
    pub words: Vec<Word<'a>>,
    /// Whether more than a comment was lost to the limit on a line's length.
    pub cut_short: bool,
}

/// Splits a source into lines, which end at LF, CR LF or CR.
pub(super) fn lines(source: &str) -> impl Iterator<Item = Line<'_>> {
    let source = source.strip_prefix(BYTE_ORDER_MARK).unwrap_or(source);
    let texts = source.split('\n').flat_map(|text| text.strip_suffix('\r').unwrap_or(text).split('\r'));
    texts.zip(1..).map(|(text, number)| {
        let code = text.split_once(';').map_or(text, |(code, _)| code);
        let (kept, lost) = code.split_at(code.char_indices().nth(MAX_LINE_LENGTH).map_or(code.len(), |(at, _)| at));
        Line { number, words: words(kept, number), cut_short: !lost.chars().all(is_blank) }
    })
}

fn words(mut rest: &str, line: usize) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    let mut column = 1;
    while let Some(first) = rest.chars().next() {
        let ends_word = |c| is_blank(c) || c == ',';
        let length = if ends_word(first) { first.len_utf8() } else { rest.find(ends_word).unwrap_or(rest.len()) };
        let (text, after) = rest.split_at(length);
        if !is_blank(first) {
            words.push(Word { text, after, line, column });
        }
        column += text.chars().count();
        rest = after;
    }
    words
}

/// Whether `c` is white space. That includes Control-Z, with which DOS editors end a file.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == BYTE_ORDER_MARK || c == '\u{1a}'
}

fn printable(text: &str) -> String {
    let replace = |c: char| match c {
        _ if is_blank(c) => ' ',
        _ if c.is_control() => '?',
        _ => c,
    };
    text.chars().map(replace).collect()
}
