//! A picture made of character cells.

use super::{HotSpot, Room, Size, point, rect};
use crate::machine::text::{Quotation, Spelling};

/// A place in a grid, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    Blue,
    Green,
    Red,
    Yellow,
}

/// A terminal shows as much of a style as it can, so a picture must make sense with none of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub hue: Option<Hue>,
    pub reverse: bool,
    pub bold: bool,
    pub dim: bool,
    pub underline: bool,
}

impl Style {
    pub const PLAIN: Self = Self { hue: None, reverse: false, bold: false, dim: false, underline: false };
    pub const BOLD: Self = Self { bold: true, ..Self::PLAIN };
    pub const DIM: Self = Self { dim: true, ..Self::PLAIN };
    pub const REVERSE: Self = Self { reverse: true, ..Self::PLAIN };

    pub const fn tinted(self, hue: Hue) -> Self {
        Self { hue: Some(hue), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub glyph: char,
    pub style: Style,
}

impl Cell {
    pub const BLANK: Self = Self { glyph: ' ', style: Style::PLAIN };
}

/// Rows of character cells. Writing outside it is noted and dropped, so that a view cannot overrun a screen.
#[derive(Clone, Debug)]
pub struct Grid {
    columns: usize,
    cells: Vec<Cell>,
    clipped: bool,
    /// How the screen that it is meant for shows text in which every character counts.
    pub spelling: Spelling,
    /// Whether that screen's keyboard has arrows, so that a view may name them.
    pub has_arrows: bool,
    pub hot_spots: Vec<HotSpot>,
    /// What this screen's user has typed so far at the game's prompt, for a view that previews it.
    pub typed: String,
    /// Where a terminal puts its cursor, if typing goes into the picture rather than after the prompt.
    pub cursor: Option<Place>,
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.cells == other.cells
    }
}

impl Grid {
    pub fn new(rows: usize, columns: usize) -> Self {
        Self {
            columns: columns.max(1),
            cells: vec![Cell::BLANK; rows * columns.max(1)],
            clipped: false,
            spelling: Spelling::default(),
            has_arrows: true,
            hot_spots: Vec::new(),
            typed: String::new(),
            cursor: None,
        }
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    /// Whether anything was written outside the grid.
    pub fn is_clipped(&self) -> bool {
        self.clipped
    }

    pub fn row(&self, row: usize) -> &[Cell] {
        &self.cells[row * self.columns..][..self.columns]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [Cell] {
        &mut self.cells[row * self.columns..][..self.columns]
    }

    pub fn put(&mut self, row: usize, column: usize, text: &str, style: Style) {
        for (column, glyph) in (column..).zip(text.chars()) {
            if row < self.rows() && column < self.columns {
                self.row_mut(row)[column] = Cell { glyph, style };
            } else {
                self.clipped = true;
            }
        }
    }

    /// Makes so many rows and columns clickable, from their top left corner and under this name.
    pub fn hot_spot(&mut self, corner: Place, rows: usize, columns: usize, name: impl AsRef<str>) {
        self.hot_spots
            .push(HotSpot::new(name, rect(corner.column as i32, corner.row as i32, columns as i32, rows as i32)));
    }

    /// Puts text that can be clicked.
    pub fn button(&mut self, row: usize, column: usize, text: &str, style: Style, name: impl AsRef<str>) {
        self.put(row, column, text, style);
        self.hot_spot(Place { row, column }, 1, text.chars().count(), name);
    }

    /// Copies another grid into this one, with its hot spots.
    pub fn paste(&mut self, corner: Place, other: &Self) {
        for row in 0..other.rows() {
            for (column, cell) in other.row(row).iter().enumerate() {
                self.put(corner.row + row, corner.column + column, cell.glyph.encode_utf8(&mut [0; 4]), cell.style);
            }
        }
        self.clipped |= other.clipped;
        let origin = point(corner.column as i32, corner.row as i32);
        self.hot_spots.extend(other.hot_spots.iter().map(|spot| spot.placed(origin, Size::PIXEL)));
    }

    pub fn centre(&mut self, row: usize, text: &str, style: Style) {
        self.put(row, self.columns.saturating_sub(text.chars().count()) / 2, text, style);
    }

    pub fn lines(&mut self, lines: &[String]) {
        for (row, line) in lines.iter().enumerate() {
            self.put(row, 0, line, Style::PLAIN);
        }
    }

    /// Fills the rows from `top` down. If there is more, two dots end the last.
    pub fn quote(&mut self, top: usize, lines: &[Quotation]) {
        let rows: Vec<String> = lines.iter().flat_map(|line| line.rows(&self.spelling, self.columns)).collect();
        for (text, row) in rows.iter().zip(top..self.rows()) {
            self.put(row, 0, text, Style::PLAIN);
        }
        if top < self.rows() && top + rows.len() > self.rows() {
            self.put(self.rows() - 1, self.columns.saturating_sub(3), "..", Style::PLAIN);
        }
    }

    /// Rules a table of boxes that share their sides. Each is one row high and `width` columns wide inside.
    pub fn boxes(&mut self, corner: Place, rows: usize, columns: usize, width: usize, style: Style) {
        self.table(corner, rows, columns, Room::new(1, width), style);
    }

    /// The rows as plain text.
    pub fn text(&self) -> String {
        let row = |cells: &[Cell]| cells.iter().map(|cell| cell.glyph).collect::<String>().trim_end().to_owned() + "\n";
        self.cells.chunks(self.columns).map(row).collect()
    }
}
