//! Cutting a listing into pages.

use chrono::NaiveDateTime;

use super::Spec;
use crate::devices::Font;
use crate::devices::tty::ascii_for;
use crate::machine::picture::{Block, Drawing, Listing};
use crate::machine::text::{self, Emphasis};

/// One page of a printout.
pub struct Page {
    pub heading: String,
    /// The page's contents, each with the line on which it starts.
    pub items: Vec<(usize, Item)>,
}

pub enum Item {
    /// `emphasis` is that of each character, or empty if none has any.
    Text {
        text: String,
        scale: i32,
        emphasis: Vec<Emphasis>,
    },
    Figure(Drawing),
}

/// Which characters are printed as they are: only ASCII, only those in the printer's font, or all of Unicode.
#[derive(Clone, Copy, PartialEq)]
pub enum Alphabet {
    Ascii,
    Font,
    Unicode,
}

impl Alphabet {
    fn printable(self, line: &str) -> String {
        let (font, line) = (Font::printer(), text::escape_controls(line));
        if self == Self::Unicode || line.is_ascii() {
            return line;
        }
        if self == Self::Ascii {
            return line.chars().map(|c| ascii_for(c).map_or_else(|| spelt_out(c), String::from)).collect();
        }
        let spelt = |c: char| match font.nearest(c) {
            // A look-alike may replace punctuation such as a curly quote, but not a letter, which would be mistaken for
            // the ASCII one.
            near if near == c || !c.is_alphabetic() && near != char::REPLACEMENT_CHARACTER => near.to_string(),
            _ => spelt_out(c),
        };
        line.chars().map(spelt).collect()
    }
}

/// A character that has no look-alike, as a typist would write it if it is a common sign, and otherwise as its code.
fn spelt_out(c: char) -> String {
    let typed = match c {
        '—' => "--",
        '…' => "...",
        '©' => "(c)",
        '®' => "(r)",
        '«' => "<<",
        '»' => ">>",
        '±' => "+-",
        '≤' => "<=",
        '≥' => ">=",
        _ => return text::code_point(c),
    };
    typed.to_owned()
}

/// Collects items into pages, starting a new page when the next item does not fit.
struct Paginator {
    lines: usize,
    pages: Vec<Vec<(usize, Item)>>,
    row: usize,
    break_due: bool,
}

impl Paginator {
    fn keep_together(&mut self, rows: usize) {
        self.break_due |= rows <= self.lines && self.row + rows > self.lines;
    }

    fn put(&mut self, rows: usize, item: Item) {
        self.keep_together(rows);
        if std::mem::take(&mut self.break_due) && self.row > 0 {
            self.pages.push(Vec::new());
            self.row = 0;
        }
        if let Some(page) = self.pages.last_mut() {
            page.push((self.row, item));
        }
        self.row += rows;
    }
}

pub fn paginate(listing: &Listing, spec: &Spec, date: NaiveDateTime, alphabet: Alphabet) -> Vec<Page> {
    let mut paginator = Paginator { lines: spec.lines, pages: vec![Vec::new()], row: 0, break_due: false };
    let put_text = |paginator: &mut Paginator, lines: &[String], scale: usize| {
        let rows: Vec<String> =
            lines.iter().flat_map(|line| text::fold(&alphabet.printable(line), spec.columns / scale)).collect();
        paginator.keep_together(rows.len() * scale);
        for text in rows {
            paginator.put(scale, Item::Text { text, scale: scale as i32, emphasis: Vec::new() });
        }
    };
    for block in &listing.blocks {
        match (block, spec.zoom) {
            (Block::Title(title), zoom) => put_text(&mut paginator, std::slice::from_ref(title), zoom.map_or(1, |_| 2)),
            (Block::Figure(drawing, _), Some(zoom)) => {
                let rows = (drawing.size.height * zoom / spec.pitch) as usize + 1;
                paginator.put(rows, Item::Figure(drawing.clone()));
            }
            (Block::Lines(lines) | Block::Figure(_, lines), _) => put_text(&mut paginator, lines, 1),
            (Block::Overstruck(line), _) => {
                let spelt = |(c, emphasis): (char, Emphasis)| {
                    alphabet.printable(&c.to_string()).chars().map(|c| (c, emphasis)).collect::<Vec<_>>()
                };
                let cells: Vec<(char, Emphasis)> = text::overstruck(line).into_iter().flat_map(spelt).collect();
                for (text, emphasis) in cells.chunks(spec.columns).map(|row| row.iter().copied().unzip()) {
                    paginator.put(1, Item::Text { text, scale: 1, emphasis });
                }
            }
            (Block::NewPage, _) => paginator.break_due = true,
        }
    }
    let date = date.format("%-d-%b-%Y  %H:%M").to_string().to_uppercase();
    let count = paginator.pages.len();
    let name = alphabet.printable(&listing.name);
    let page = |(items, number): (_, usize)| {
        let right = format!("{date}    PAGE {number} OF {count}");
        let room = spec.columns - right.len() - 2;
        Page { heading: format!("{name:room$.room$}  {right}"), items }
    };
    paginator.pages.into_iter().zip(1..).map(page).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pages(text: &str) -> Vec<Vec<String>> {
        let pages =
            paginate(&Listing::of_text("t", text), &super::super::XGP, NaiveDateTime::default(), Alphabet::Font);
        let line = |(_, item): (usize, Item)| if let Item::Text { text, .. } = item { text } else { "figure".into() };
        pages.into_iter().map(|page| page.items.into_iter().map(line).collect()).collect()
    }

    #[test]
    fn pages_are_cut_when_full_and_at_form_feeds() {
        assert_eq!(pages(&"x\n".repeat(62)).iter().map(Vec::len).collect::<Vec<_>>(), [61, 1]);
        assert_eq!(pages("\x0ca\n\x0c\nb\n\x0c"), [["a"], ["b"]]);
        assert_eq!(pages("").len(), 1);
    }

    #[test]
    fn long_lines_wrap_and_strange_characters_are_spelt() {
        assert_eq!(pages(&"x".repeat(91))[0], ["x".repeat(90), "x".into()]);
        assert_eq!(pages("a\tb\x07 ’é⊗ж")[0], ["a       b↑G 'é⊗<U+0436>"]);
        assert_eq!(pages("a—b © 1977… 中 🐂 ㈝")[0], ["a--b (c) 1977... <U+4E2D> <U+1F402> <U+321D>"]);
        assert_eq!(pages("N\x08NO_\x08W")[0], ["NOW"]);
    }
}
