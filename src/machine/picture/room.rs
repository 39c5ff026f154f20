//! The room that a picture has in character cells, and ways of dividing a grid to suit it.

use std::ops::Range;

use super::{Grid, HotSpot, Picture, Place, Rect, Style, USUAL_ROWS};
use crate::machine::text::{clipped, wrap};

/// A picture that grows with the screen leaves so many rows for the text, which is enough for a menu.
const USUAL_TEXT_ROWS: usize = 8;

/// A number of rows and columns of character cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    pub rows: usize,
    pub columns: usize,
}

impl Room {
    /// What a screen of 80 by 24 offers.
    pub const USUAL: Self = Self::new(USUAL_ROWS, 80);
    /// The least that a picture is ever drawn in, which is its share of a screen of 20 by 8.
    pub const LEAST: Self = Self::new(5, 20);

    pub const fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns }
    }

    /// What is offered to a picture by a screen with so many rows for the picture and the text together.
    pub fn on_screen(rows: usize, columns: usize) -> Self {
        Self::new(rows.saturating_sub(USUAL_TEXT_ROWS).max(USUAL_ROWS), columns)
    }

    pub fn holds(self, other: Self) -> bool {
        self.rows >= other.rows && self.columns >= other.columns
    }

    /// Whether it has rows to spare for large lettering and wide spacing.
    pub fn is_tall(self) -> bool {
        self.rows >= 24
    }
}

impl Place {
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

impl Grid {
    pub fn room(&self) -> Room {
        Room::new(self.rows(), self.columns())
    }

    /// An empty grid for the same screen.
    pub fn blank(&self, room: Room) -> Self {
        let mut blank = Self::new(room.rows, room.columns);
        blank.spelling = self.spelling.clone();
        blank.has_arrows = self.has_arrows;
        blank.typed = self.typed.clone();
        blank
    }

    /// Lets `draw` lay out a part of the grid as if it were the whole. A part with no room is left out.
    pub fn within(&mut self, corner: Place, room: Room, draw: impl FnOnce(&mut Self)) {
        if room.rows > 0 && room.columns > 0 {
            let mut part = self.blank(room);
            draw(&mut part);
            self.paste(corner, &part);
        }
    }

    /// The same for all that lies below and to the right of a corner.
    pub fn beyond(&mut self, corner: Place, draw: impl FnOnce(&mut Self)) {
        let room = Room::new(self.rows().saturating_sub(corner.row), self.columns().saturating_sub(corner.column));
        self.within(corner, room, draw);
    }

    /// The same for at most so many columns in the middle.
    pub fn centred(&mut self, columns: usize, draw: impl FnOnce(&mut Self)) {
        let columns = columns.min(self.columns());
        self.within(Place::new(0, (self.columns() - columns) / 2), Room::new(self.rows(), columns), draw);
    }

    /// Some of the rows, with their share of the hot spots.
    pub fn excerpt(&self, rows: Range<usize>) -> Self {
        let mut excerpt = self.blank(Room::new(rows.len(), self.columns()));
        for row in rows.clone() {
            excerpt.row_mut(row - rows.start).copy_from_slice(self.row(row));
        }
        for HotSpot { name, area } in &self.hot_spots {
            let top = area.y.max(rows.start as i32);
            let height = (area.y + area.height).min(rows.end as i32) - top;
            if height > 0 {
                excerpt.hot_spots.push(HotSpot::new(name, Rect { y: top - rows.start as i32, height, ..*area }));
            }
        }
        excerpt
    }

    /// Fills the grid with a picture's description.
    pub fn describe(&mut self, picture: &(impl Picture + ?Sized)) {
        let lines = picture.describe_in(self.columns());
        self.lines(&lines.iter().flat_map(|line| wrap(line, self.columns())).collect::<Vec<_>>());
    }

    /// Puts as much of a text as there is room for, which may be none.
    pub fn put_clipped(&mut self, row: usize, column: usize, text: &str, style: Style) {
        if row < self.rows() {
            self.put(row, column, &clipped(text, self.columns().saturating_sub(column)), style);
        }
    }

    /// Puts a text so that it ends in the last column.
    pub fn put_right(&mut self, row: usize, text: &str, style: Style) {
        self.put_clipped(row, self.columns().saturating_sub(text.chars().count()), text, style);
    }

    /// Rules a table of boxes that share their sides. `inside` is the room in each.
    pub fn table(&mut self, corner: Place, rows: usize, columns: usize, inside: Room, style: Style) {
        let line = |[left, joint, right]: [&str; 3], fill: &str| {
            format!("{left}{}{right}", vec![fill.repeat(inside.columns); columns].join(joint))
        };
        let pitch = inside.rows + 1;
        for row in 0..=pitch * rows {
            let text = match row {
                0 => line(["┌", "┬", "┐"], "─"),
                _ if row == pitch * rows => line(["└", "┴", "┘"], "─"),
                _ if row % pitch == 0 => line(["├", "┼", "┤"], "─"),
                _ => line(["│"; 3], " "),
            };
            self.put(corner.row + row, corner.column, &text, style);
        }
    }
}
