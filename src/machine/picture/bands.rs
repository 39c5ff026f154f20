//! A picture made of bands, one under another, of which a small screen shows only the most needed.

use super::lettering::{LETTER_ROWS, dot_width};
use super::{Grid, Place, Room, Style};
use crate::machine::text::{clipped, wrap};

/// The most rows by which a gap grows on a tall screen.
const MOST_STRETCH: usize = 2;

/// How much a band is needed. Where rows are short, the later kinds are left out first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Vital,
    Useful,
    Helpful,
    Ornament,
    Spacing,
}

/// A word in a row of words, with the name of its hot spot if it has one.
pub struct Item {
    pub text: String,
    pub style: Style,
    pub name: Option<String>,
}

impl Item {
    pub fn text(text: impl Into<String>, style: Style) -> Self {
        Self { text: text.into(), style, name: None }
    }

    pub fn button(text: impl Into<String>, style: Style, name: impl Into<String>) -> Self {
        Self { text: text.into(), style, name: Some(name.into()) }
    }
}

/// The bands for one grid, from the top down. Each is as wide as the grid.
pub struct Bands {
    /// An empty grid of the size to be filled.
    whole: Grid,
    /// Whether the bands keep to the top left, rather than to the middle.
    is_flush: bool,
    bands: Vec<(Need, Grid)>,
}

impl Bands {
    /// Bands that keep to the middle of the grid, as a title's do.
    pub fn centred(grid: &Grid) -> Self {
        Self { whole: grid.blank(grid.room()), is_flush: false, bands: Vec::new() }
    }

    /// Bands that keep to the top and the left, as a panel's do.
    pub fn flush(grid: &Grid) -> Self {
        Self { is_flush: true, ..Self::centred(grid) }
    }

    /// Adds a band of so many rows, unless what is drawn in it is too wide. Returns whether it was added.
    pub fn add(&mut self, need: Need, rows: usize, draw: impl FnOnce(&mut Grid)) -> bool {
        let mut band = self.whole.blank(Room::new(rows, self.whole.columns()));
        draw(&mut band);
        let fits = !band.is_clipped();
        if fits {
            self.bands.push((need, band));
        }
        fits
    }

    /// Adds a blank row.
    pub fn gap(&mut self) {
        self.add(Need::Spacing, 1, |_| {});
    }

    /// Adds a sentence, in as many rows as it takes.
    pub fn text(&mut self, need: Need, text: &str, style: Style) {
        let mut rows = wrap(text, self.whole.columns());
        rows.retain(|row| !row.is_empty());
        self.rows_of_items(need, rows.into_iter().map(|row| vec![Item::text(row, style)]).collect());
    }

    /// Adds words with a blank between each and the next, in as many rows as they take.
    pub fn items(&mut self, need: Need, items: impl IntoIterator<Item = Item>) {
        let mut rows: Vec<Vec<Item>> = Vec::new();
        for item in items {
            let item = Item { text: clipped(&item.text, self.whole.columns()), ..item };
            match rows.last_mut() {
                Some(row) if width(row) + item.text.chars().count() < self.whole.columns() => row.push(item),
                _ => rows.push(vec![item]),
            }
        }
        self.rows_of_items(need, rows);
    }

    /// Adds a name in large letters, if the grid has the room that they need. Returns whether it was added.
    pub fn large_name(&mut self, name: &str, style: impl Fn(usize) -> Style) -> bool {
        let room = Room::new(LETTER_ROWS, self.whole.columns());
        self.whole.rows() > LETTER_ROWS
            && dot_width(name.chars().count(), room).is_some()
            && self.add(Need::Useful, LETTER_ROWS + 1, |band| band.letter(Place::default(), room, name, style))
    }

    /// Adds a name in capitals, with blanks between them if there is room for that.
    pub fn spaced_name(&mut self, need: Need, name: &str) {
        let spaced = name.chars().map(String::from).collect::<Vec<_>>().join(" ");
        if !self.add(need, 1, |band| band.centre(0, &spaced, Style::BOLD)) {
            self.text(need, name, Style::BOLD);
        }
    }

    /// The rows that all the bands would take.
    pub fn rows(&self) -> usize {
        self.bands.iter().map(|(_, band)| band.rows()).sum()
    }

    /// Fills the grid with the bands that it has room for.
    pub fn write(self, grid: &mut Grid) {
        let mut by_need: Vec<usize> = (0..self.bands.len()).collect();
        by_need.sort_by_key(|&index| self.bands[index].0);
        let mut heights = vec![0; self.bands.len()];
        let mut spare = grid.rows();
        for index in by_need {
            let (need, band) = &self.bands[index];
            if band.rows() <= spare || *need == Need::Vital {
                heights[index] = band.rows().min(spare);
                spare -= heights[index];
            }
        }
        let gaps = self.bands.iter().filter(|(need, _)| *need == Need::Spacing).count();
        let stretch = if self.is_flush { 0 } else { (spare / (gaps + 2)).min(MOST_STRETCH) };
        let mut row = if self.is_flush { 0 } else { (spare - stretch * gaps) / 2 };
        for ((need, band), height) in self.bands.iter().zip(heights) {
            grid.paste(Place::new(row, 0), &band.excerpt(0..height));
            row += height + if *need == Need::Spacing { stretch } else { 0 };
        }
    }

    fn rows_of_items(&mut self, need: Need, rows: Vec<Vec<Item>>) {
        let is_flush = self.is_flush;
        self.add(need, rows.len(), |band| {
            for (row, items) in rows.iter().enumerate() {
                let mut column = if is_flush { 0 } else { band.columns().saturating_sub(width(items)) / 2 };
                for Item { text, style, name } in items {
                    match name {
                        Some(name) => band.button(row, column, text, *style, name),
                        None => band.put(row, column, text, *style),
                    }
                    column += text.chars().count() + 1;
                }
            }
        });
    }
}

/// The columns that a row of items takes.
fn width(items: &[Item]) -> usize {
    items.iter().map(|item| item.text.chars().count() + 1).sum::<usize>().saturating_sub(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(rows: usize, columns: usize) -> String {
        let mut grid = Grid::new(rows, columns);
        let mut bands = Bands::flush(&grid);
        bands.add(Need::Ornament, 1, |band| band.put(0, 0, "~~~~~~~~", Style::DIM));
        bands.text(Need::Useful, "one two", Style::PLAIN);
        bands.items(Need::Vital, ["[A]", "[B]"].map(|text| Item::button(text, Style::PLAIN, text)));
        bands.write(&mut grid);
        assert!(!grid.is_clipped());
        grid.text()
    }

    #[test]
    fn bands_wrap_and_the_least_needed_give_way() {
        assert_eq!(shown(3, 8), "~~~~~~~~\none two\n[A] [B]\n");
        assert_eq!(shown(2, 8), "one two\n[A] [B]\n");
        assert_eq!(shown(5, 4), "one\ntwo\n[A]\n[B]\n\n");
        assert_eq!(shown(1, 4), "[A]\n");
    }
}
