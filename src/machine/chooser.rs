//! A numbered list of bots, puzzles or snippets, to choose from by number or by name.

use super::text::{NARROW, clipped};
use super::{Grid, Picture, Progress, Style};

/// The narrowest column that has room for a note beside each name.
const NOTED_COLUMN: usize = 36;
const BARE_COLUMN: usize = 13;

pub struct Choice {
    pub name: String,
    pub note: String,
    pub is_done: bool,
}

impl Choice {
    pub fn new(name: String, note: String) -> Self {
        Self { name, note, is_done: false }
    }
}

pub struct Chooser {
    pub title: &'static str,
    pub subtitle: &'static str,
    pub choices: Vec<Choice>,
    /// How often more has been asked for. Each surface has its own number of pages.
    pub pages_turned: usize,
}

impl Chooser {
    pub fn new(title: &'static str, subtitle: &'static str) -> Self {
        Self { title, subtitle, choices: Vec::new(), pages_turned: 0 }
    }

    /// The name that a word stands for.
    pub fn name<'a>(&'a self, word: &'a str) -> &'a str {
        let numbered = word.parse::<usize>().ok().and_then(|number| self.choices.get(number.checked_sub(1)?));
        numbered.map_or(word, |choice| &choice.name)
    }

    fn entry(&self, index: usize, width: usize) -> String {
        let Choice { name, note, is_done } = &self.choices[index];
        let mark = if *is_done { '*' } else { ' ' };
        let name_width = self.choices.iter().map(|choice| choice.name.chars().count()).max().unwrap_or(0).min(20);
        let note = if width < NOTED_COLUMN - 1 { "" } else { note };
        let name = clipped(&name.to_uppercase(), name_width);
        clipped(format!("{:>2}{mark}{name:name_width$}  {note}", index + 1).trim_end(), width)
    }
}

impl Picture for Chooser {
    fn describe(&self) -> Vec<String> {
        // A long list has short notes, and two columns of it save paper.
        let (count, fits_beside) =
            (self.choices.len(), |index| self.entry(index, 2 * NOTED_COLUMN).chars().count() < NOTED_COLUMN);
        let rows = if (0..count).all(fits_beside) { count.div_ceil(2) } else { count };
        let entry = |index| if index < count { self.entry(index, 2 * NOTED_COLUMN) } else { String::new() };
        (0..rows)
            .map(|row| format!("{:NOTED_COLUMN$}{}", entry(row), entry(row + rows)).trim_end().to_owned())
            .collect()
    }

    fn write(&self, grid: &mut Grid, _: Progress) {
        let is_narrow = grid.columns() < NARROW;
        let top = if is_narrow { 1 } else { 3 };
        let rows = grid.rows().saturating_sub(top).max(1);
        let count = match self.choices.len().div_ceil(rows) {
            _ if is_narrow => grid.columns() / BARE_COLUMN,
            0 | 1 => 1,
            _ => grid.columns() / NOTED_COLUMN,
        }
        .max(1);
        let pages = self.choices.len().div_ceil(rows * count).max(1);
        let first = self.pages_turned % pages * rows * count;
        let shown = self.choices.len().saturating_sub(first).min(rows * count);

        let more =
            if pages > 1 { format!("+ more ({}/{pages}) ", self.pages_turned % pages + 1) } else { String::new() };
        let more = if is_narrow && pages > 1 { "+ more " } else { &more };
        let room = grid.columns().saturating_sub(more.len());
        grid.put(
            0,
            0,
            &format!("{:room$}{more}", format!("{}{}", if is_narrow { "" } else { " " }, self.title.to_uppercase())),
            Style::REVERSE,
        );
        if !is_narrow {
            grid.put(1, 1, &clipped(self.subtitle, grid.columns() - 1), Style::DIM);
        }
        let (width, depth) = (grid.columns() / count, shown.div_ceil(count).max(1));
        for place in 0..shown {
            let entry = self.entry(first + place, width - usize::from(!is_narrow));
            grid.put(top + place % depth, place / depth * width, &entry, Style::PLAIN);
        }
    }
}
