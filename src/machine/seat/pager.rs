//! Cuts a long text into pages at tidy places, and keeps the reader's place in them.

use crate::machine::text::Row;

/// The hot spot that turns the page.
pub const MORE: &str = "more";
/// The hot spot that stops the reading.
pub const CLOSE: &str = "close";
/// A row that holds only this asks for a new page.
pub const PAGE_BREAK: &str = "\x0c";
/// A last page of fewer rows than this takes some from the page before.
const FEWEST_ROWS: usize = 3;

/// The pages of the text that is being read.
#[derive(Default)]
pub struct Pager {
    pages: Vec<Vec<Row>>,
    shown: usize,
}

/// How many of these rows go on the next page. A paragraph or an example that fits on one is not split.
fn page_length(rows: &[Row], height: usize) -> usize {
    if rows.len() <= height {
        return rows.len();
    }
    let is_blank = |row: &Row| row.is_empty();
    if let Some(gap) = rows[..=height].iter().rposition(is_blank).filter(|&gap| gap > 0) {
        let block = rows[gap + 1..].iter().position(is_blank).unwrap_or(rows.len() - gap - 1);
        if block <= height || height - gap < FEWEST_ROWS {
            return gap;
        }
    }
    let left = rows[height..].iter().position(is_blank).unwrap_or(rows.len() - height);
    if left < FEWEST_ROWS && height > 2 * FEWEST_ROWS { height + left - FEWEST_ROWS } else { height }
}

impl Pager {
    pub fn new(rows: &[Row], height: usize) -> Self {
        let mut pages = Vec::new();
        for mut rest in rows.split(|row| row.text == PAGE_BREAK) {
            while let Some(first) = rest.iter().position(|row| !row.is_empty()) {
                let (page, after) = rest[first..].split_at(page_length(&rest[first..], height.max(1)));
                pages.push(page.to_vec());
                rest = after;
            }
        }
        Self { pages, shown: 0 }
    }

    pub fn page(&self) -> &[Row] {
        self.pages.get(self.shown).map_or(&[], Vec::as_slice)
    }

    pub fn has_more(&self) -> bool {
        self.shown + 1 < self.pages.len()
    }

    /// Goes a page on or back. Returns false if there is none there.
    pub fn turn(&mut self, forward: bool) -> bool {
        let page = if forward { Some(self.shown + 1) } else { self.shown.checked_sub(1) };
        let page = page.filter(|&page| page < self.pages.len());
        self.shown = page.unwrap_or(self.shown);
        page.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pages(text: &str, height: usize) -> Vec<String> {
        let rows: Vec<Row> = text.chars().map(|c| c.to_string().replace(' ', "").into()).collect();
        Pager::new(&rows, height).pages.iter().map(|page| page.iter().map(|row| row.text.as_str()).collect()).collect()
    }

    #[test]
    fn pages_end_between_blocks_and_leave_no_stray_row() {
        assert_eq!(pages("abcd efghi j", 8), ["abcd", "efghij"]);
        assert_eq!(pages("abcdefghi", 8), ["abcdef", "ghi"]);
        assert_eq!(pages("a bcdefghijklm", 8), ["abcdefg", "hijklm"]);
        assert_eq!(pages("ab\x0c cd", 8), ["ab", "cd"]);
    }
}
