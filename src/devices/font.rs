//! The bitmap fonts in `fonts/`.
//!
//! A file gives `cell WIDTH HEIGHT`, and then bands of glyphs side by side. A band is a line of names after `: `,
//! and a row of `#` and `.` for each row of the cell. Lines that start with `;` are comments.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::machine::picture::{Drawing, Point, Rect, Size, point, rect};

static SCREEN: LazyLock<Font> = LazyLock::new(|| Font::parse(include_str!("../../fonts/datadisc.font")));
static PRINTER: LazyLock<Font> = LazyLock::new(|| Font::parse(include_str!("../../fonts/xgp.font")));
static WIDE: LazyLock<Font> = LazyLock::new(|| Font::parse(include_str!("../../fonts/7x7.font")));
static TALL: LazyLock<Font> = LazyLock::new(|| Font::parse(include_str!("../../fonts/7x9.font")));
static CYLINDER: LazyLock<Font> = LazyLock::new(|| Font::parse(include_str!("../../fonts/cylinder.font")));
static MATRIX: LazyLock<Font> = LazyLock::new(|| Font::parse(include_str!("../../fonts/matrix.font")));

/// A fixed-width bitmap font.
pub struct Font {
    pub cell: Size,
    /// The part of the cell that a capital covers.
    pub capital: Rect,
    glyphs: BTreeMap<char, Vec<Point>>,
}

impl Font {
    /// The DataDisc's 6 x 12.
    pub fn screen() -> &'static Self {
        &SCREEN
    }

    /// The XGP's 16 x 25.
    pub fn printer() -> &'static Self {
        &PRINTER
    }

    /// A video terminal's ASCII, with capitals of 7 x 7.
    pub(super) fn wide() -> &'static Self {
        &WIDE
    }

    /// A video terminal's ASCII, with capitals of 7 x 9.
    pub(super) fn tall() -> &'static Self {
        &TALL
    }

    /// A Teletype's capitals, 16 x 25.
    pub(super) fn cylinder() -> &'static Self {
        &CYLINDER
    }

    /// A dot-matrix printer's ASCII, 7 x 7.
    pub(super) fn matrix() -> &'static Self {
        &MATRIX
    }

    pub(super) fn parse(source: &str) -> Self {
        let mut lines = source.lines().filter(|line| !line.is_empty() && !line.starts_with(';'));
        let words = lines.next().into_iter().flat_map(str::split_whitespace);
        let numbers: Vec<i32> = words.filter_map(|word| word.parse().ok()).collect();
        let cell = Size { width: numbers[0], height: numbers[1] };
        let mut glyphs: BTreeMap<char, Vec<Point>> = BTreeMap::new();
        while let Some(header) = lines.next() {
            let names: Vec<char> = header.split_whitespace().skip(1).map(glyph_name).collect();
            for (y, row) in (0..cell.height).zip(&mut lines) {
                for (&name, dots) in names.iter().zip(row.split(' ')) {
                    let lit = (0..).zip(dots.bytes()).filter(|&(_, dot)| dot == b'#');
                    glyphs.entry(name).or_default().extend(lit.map(|(x, _)| point(x, y)));
                }
            }
        }
        let (first, last) = (glyphs[&'H'][0], glyphs[&'H'][glyphs[&'H'].len() - 1]);
        Self { cell, capital: rect(first.x, first.y, last.x - first.x + 1, last.y - first.y + 1), glyphs }
    }

    pub fn has(&self, c: char) -> bool {
        self.glyphs.contains_key(&c)
    }

    pub fn repertoire(&self) -> impl Iterator<Item = char> {
        self.glyphs.keys().copied()
    }

    /// The character that is drawn for `c`: itself, its capital, a look-alike or a box.
    pub fn nearest(&self, c: char) -> char {
        let candidates = [Some(c), plain_look_alike(c)].into_iter().flatten();
        let found = candidates.flat_map(|c| [c, c.to_ascii_uppercase()]).find(|&c| self.has(c));
        found.unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    /// The lit dots of a character's cell.
    pub fn dots(&self, c: char) -> &[Point] {
        self.glyphs.get(&c).or_else(|| self.glyphs.get(&self.nearest(c))).map_or(&[], Vec::as_slice)
    }

    pub fn blank_drawing(&self, size: Size) -> Drawing {
        Drawing::new(size, self.cell, self.capital)
    }
}

/// The one ASCII character that looks most like `c`, such as `e` for `é`.
pub(super) fn plain_look_alike(c: char) -> Option<char> {
    deunicode::deunicode_char(c)?.parse().ok().filter(|c: &char| (' '..='~').contains(c))
}

fn glyph_name(name: &str) -> char {
    let code = name.strip_prefix("U+").and_then(|hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?));
    code.or_else(|| name.parse().ok()).expect("the fonts are read by the tests")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_fonts_have_the_stanford_set_with_no_two_alike() {
        for (font, width, height) in [(Font::screen(), 6, 12), (Font::printer(), 16, 25)] {
            assert_eq!(font.cell, Size { width, height });
            let set: Vec<char> = (' '..='~').chain("↓αβ∧¬επλ∞∂⊂⊃∩∪∀∃⊗↔→≠≤≥≡∨↑←◊".chars()).collect();
            for (index, &c) in set.iter().enumerate() {
                assert!(font.has(c), "{c}");
                assert!(set[..index].iter().all(|&other| font.dots(other) != font.dots(c)), "{c}");
            }
        }
    }

    #[test]
    fn the_terminals_fonts_have_their_ascii_with_no_two_alike() {
        for (font, last) in [(Font::wide(), '~'), (Font::tall(), '~'), (Font::matrix(), '~'), (Font::cylinder(), '_')] {
            for c in ' '..=last {
                assert!(font.has(c) && (' '..c).all(|other| font.dots(other) != font.dots(c)), "{c}");
            }
        }
    }

    #[test]
    fn a_missing_character_gets_a_look_alike_or_a_box() {
        assert_eq!(['ł', '’', '中'].map(|c| Font::screen().nearest(c)), ['l', '\'', '\u{fffd}']);
    }
}
