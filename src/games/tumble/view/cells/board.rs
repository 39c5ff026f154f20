//! The board in character cells, at any scale.

use super::super::{Spot, Stop, View, sign};
use super::{initial, tint};
use crate::games::tumble::{Board, Colour, Part, Peg, Side};
use crate::machine::picture::{Grid, Hue, Place, Room, Style};

const SPAN: usize = Peg::SPAN as usize;
/// The column of the blue lever's rod. The rows' numbers stand to its left.
const ROD: usize = 2;
/// The mark to the left of a fixed part.
const FIXED: &str = "#";

/// The distance from each peg to the next, down and across.
#[derive(Clone, Copy)]
pub struct Scale(pub Room);

/// A part in three rows of five columns, whose middle is its sign.
fn figure(part: Part) -> [&'static str; 3] {
    match part {
        Part::Ramp(Side::Left) => ["   _/", " _/  ", "/    "],
        Part::Ramp(Side::Right) => ["\\_   ", "  \\_ ", "    \\"],
        Part::Crossover => [" \\ / ", "  X  ", " / \\ "],
        Part::Bit(Side::Left) => ["<─┐  ", "  (  ", " / \\ "],
        Part::Bit(Side::Right) => ["  ┌─>", "  )  ", " / \\ "],
        Part::GearBit(Side::Left) => ["<─┐  ", " *[  ", " /*\\ "],
        Part::GearBit(Side::Right) => ["  ┌─>", " *]  ", " /*\\ "],
        Part::Gear => [" \\│/ ", "──*──", " /│\\ "],
        Part::Interceptor => ["     ", "│ U │", "└───┘"],
    }
}

/// Puts each character of a text that falls on a blank.
fn put_on_blanks(grid: &mut Grid, row: usize, column: usize, text: &str, style: Style) {
    for (column, glyph) in (column..grid.columns()).zip(text.chars()) {
        if grid.row(row)[column].glyph == ' ' {
            grid.put(row, column, &glyph.to_string(), style);
        }
    }
}

impl Scale {
    pub const USUAL: Self = Self(Room::new(1, 3));

    /// The usual scale, or as much of it as so many columns hold.
    pub fn within(columns: usize) -> Self {
        let narrower = |across| Self(Room::new(1, across));
        [Self::USUAL, narrower(2)].into_iter().find(|scale| scale.size().columns <= columns).unwrap_or(narrower(1))
    }

    /// The board with its letters, numbers, rods and levers.
    pub fn size(self) -> Room {
        Room::new(self.row(SPAN - 1) + 1 + usize::from(self.has_figures()), self.right_rod() + 1)
    }

    /// Whether the parts are drawn as figures rather than signs.
    fn has_figures(self) -> bool {
        self.0.rows >= 3
    }

    pub fn row(self, y: usize) -> usize {
        1 + usize::from(self.has_figures()) + self.0.rows * y
    }

    fn column(self, x: usize) -> usize {
        ROD + 1 + self.0.columns / 2 + self.0.columns * x
    }

    fn right_rod(self) -> usize {
        self.column(SPAN - 1) + self.0.columns.min(self.0.columns / 2 + 2)
    }

    fn place(self, peg: Peg) -> (usize, usize) {
        (self.row(peg.y().into()), self.column(peg.x().into()))
    }

    /// Where a lever begins, and its width.
    fn lever(self, colour: Colour) -> (usize, usize) {
        (self.column(if colour == Colour::Blue { 0 } else { 6 }), 4 * self.0.columns + 1)
    }

    /// The pegs, parts, levers and hoppers. A ball at a lever is in the row below the board, if the grid has one.
    pub fn write_board(self, view: &View, board: &Board, grid: &mut Grid) {
        for index in 0..Peg::SPAN {
            grid.put(0, self.column(index.into()), &char::from(b'A' + index).to_string(), Style::DIM);
            grid.put(self.row(index.into()), 0, &format!("{:>2}", index + 1), Style::DIM);
        }
        Peg::all().for_each(|peg| self.write_peg(peg, board.get(peg), grid));
        for colour in Colour::BOTH {
            let (column, width) = self.lever(colour);
            let name = if width < 8 { initial(colour) } else { format!(" {colour} ") };
            grid.put(self.row(SPAN - 1), column, &format!("{name:─^width$}"), Style { bold: false, ..tint(colour) });
        }
        let reach = if self.has_figures() { 3 } else { 1 };
        for (row, column) in view.fixed_pegs().filter(|&peg| view.cursor != Some(peg)).map(|peg| self.place(peg)) {
            put_on_blanks(grid, row, column - reach, FIXED, Style::DIM);
        }
        let labels = view.labelled_cells().filter_map(|(cell, label)| Some((cell[0], label?)));
        let vacancies = view.vacancies.iter().map(|(peg, label)| (*peg, label.as_str()));
        for (peg, label) in labels.chain(vacancies).filter(|_| self.0.columns > 1) {
            let (row, column) = self.place(peg);
            put_on_blanks(grid, row, column + 1, &format!("{label:.2}"), Style::PLAIN);
        }
        if let Some((row, column)) = view.cursor.map(|peg| self.place(peg)) {
            if self.0.columns > 1 {
                grid.put(row, column - reach, ">", Style::BOLD);
            } else {
                put_on_blanks(grid, row, column - reach, ">", Style::BOLD);
            }
            put_on_blanks(grid, row, column + reach, "<", Style::BOLD);
        }
        for (colour, column) in [(Colour::Blue, ROD + 1), (Colour::Red, self.right_rod() - 6)] {
            let count = view.waiting[colour];
            match (self.0.columns, colour) {
                (1, Colour::Blue) => put_on_blanks(grid, self.row(0), column, &count.to_string(), tint(colour)),
                (1, Colour::Red) => put_on_blanks(grid, self.row(0), column + 3, &format!("{count:>3}"), tint(colour)),
                _ => put_on_blanks(grid, self.row(0), column, &format!("{count:>3} {}", initial(colour)), tint(colour)),
            }
        }
        let Some(ball) = view.ball else { return };
        let (row, column) = match ball.to {
            Stop::Peg(peg) if self.0.rows > 1 => (self.place(peg).0 - 1, self.place(peg).1),
            Stop::Peg(peg) => (self.place(peg).0, self.place(peg).1 - 1),
            Stop::Lever(lever) => (self.row(SPAN - 1) + 1, self.lever(lever).0 + 2 * self.0.columns),
            _ => return,
        };
        grid.put_clipped(row, column, &initial(ball.colour), Style { reverse: true, ..tint(ball.colour) });
    }

    fn write_peg(self, peg: Peg, part: Option<Part>, grid: &mut Grid) {
        let (row, column) = self.place(peg);
        let style = match part {
            Some(Part::Ramp(_)) => Style::PLAIN.tinted(Hue::Green),
            Some(Part::Bit(_) | Part::GearBit(_) | Part::Gear) => Style::BOLD.tinted(Hue::Yellow),
            Some(_) => Style::PLAIN,
            None => Style::DIM,
        };
        match part {
            Some(part) if self.has_figures() => {
                (row - 1..).zip(figure(part)).for_each(|(row, text)| grid.put(row, column - 2, text, style));
            }
            Some(part) => grid.put(row, column, &sign(part).to_string(), style),
            None if peg.takes_any_part() => grid.put(row, column, ".", style),
            None => {}
        }
    }

    /// What a screen adds to the board: the rods from the levers to the hoppers, each bit's value, and the hot spots.
    pub fn write_fittings(self, view: &View, board: &Board, grid: &mut Grid) {
        let (top, bottom, right) = (self.row(0), self.row(SPAN - 1), self.right_rod());
        let sides = [
            (Colour::Blue, ROD, ["┌", "└"], [ROD + 6..self.column(3) - 1, 0..0], ROD..self.column(0)),
            (Colour::Red, right, ["┐", "┘"], [self.column(7) + 2..right - 6, right - 1..right], self.column(10)..right),
        ];
        for (colour, rod, corners, chute, link) in sides {
            let style = Style { bold: view.pressed_lever() == Some(colour), ..tint(colour) };
            put_on_blanks(grid, top, rod, corners[0], style);
            for row in top + 1..bottom {
                put_on_blanks(grid, row, rod, "│", style);
            }
            grid.put(bottom, rod, corners[1], style);
            put_on_blanks(grid, bottom, link.start, &"─".repeat(link.len()), style);
            for run in chute {
                put_on_blanks(grid, top, run.start, &"─".repeat(run.len()), style);
            }
            let (column, width) = self.lever(colour);
            grid.hot_spot(Place::new(bottom, column), 1, width, Spot::Lever(colour).name());
        }
        for (cell, _) in view.labelled_cells().filter(|(_, label)| label.is_none() && self.0.columns > 1) {
            let (row, column) = self.place(cell[0]);
            grid.put(row, column + 1, if board.points_right(cell[0]) { "1" } else { "0" }, Style::DIM);
        }
        for peg in view.clickable_pegs() {
            let (row, column) = self.place(peg);
            let corner = Place::new(row - usize::from(self.has_figures()), column - self.0.columns / 2);
            grid.hot_spot(corner, self.0.rows, self.0.columns, Spot::Peg(peg).name());
        }
    }
}
