//! A line as a printer would print it, where a backspace lets one character strike over another.

use unicode_normalization::UnicodeNormalization;

use super::TAB_STOP;

/// What overstriking has done to a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Emphasis {
    pub is_bold: bool,
    pub is_underlined: bool,
}

/// Each printed character of a line. One struck twice is bold, and one struck with `_` is underlined, as nroff writes
/// them. Of two different characters, the later is kept.
pub fn overstruck(line: &str) -> Vec<(char, Emphasis)> {
    let mut cells: Vec<(char, Emphasis)> = Vec::new();
    let mut column: usize = 0;
    // An accent that is stored apart from its letter shares that letter's column.
    for c in line.nfc() {
        let next = match c {
            '\x08' => column.saturating_sub(1),
            '\t' => (column / TAB_STOP + 1) * TAB_STOP,
            _ => column + 1,
        };
        cells.resize(cells.len().max(next), (' ', Emphasis::default()));
        if !matches!(c, '\x08' | '\t' | ' ') {
            let (before, emphasis) = &mut cells[column];
            emphasis.is_bold |= *before == c;
            emphasis.is_underlined |= *before != c && *before != ' ' && (*before == '_' || c == '_');
            if c != '_' || *before == ' ' {
                *before = c;
            }
        }
        column = next;
    }
    cells
}

/// The same without its emphasis.
pub fn without_overstrikes(line: &str) -> String {
    overstruck(line).into_iter().map(|(c, _)| c).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nroffs_bold_and_underline_and_a_typists_are_read() {
        let marks = |line| -> String {
            let mark = |(_, Emphasis { is_bold, is_underlined })| {
                ['.', 'b', 'u', '+'][usize::from(is_bold) + 2 * usize::from(is_underlined)]
            };
            overstruck(line).into_iter().map(mark).collect()
        };
        for (line, text, emphasis) in [
            ("N\x08NA\x08A _\x08d_\x08e", "NA de", "bb.uu"),
            ("so\x08\x08__ _\x08x\x08x", "so x", "uu.+"),
            ("\x08a_b\x08 o\x08+", "a_b+", "...."),
            ("e\u{301}\x08e\u{301} e\u{301}", "é é", "b.."),
        ] {
            assert_eq!((&*without_overstrikes(line), &*marks(line)), (text, emphasis));
        }
    }
}
