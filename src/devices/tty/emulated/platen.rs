//! The parts of a printing terminal that can be seen round its paper: the platen, the ribbon and the head.

use super::stationery::{MARGIN, Stationery};
use crate::devices::tty::appearance::Mechanism;
use crate::devices::{Font, Frame};
use crate::machine::picture::{Rect, Rgb, point, rect};

pub const SHARP_BODY: Rgb = Rgb(58, 56, 52);
const INTERIOR: Rgb = Rgb(30, 29, 28);
const BLACK: Rgb = Rgb(0, 0, 0);
const STEEL: (Rgb, Rgb) = (Rgb(206, 208, 210), Rgb(92, 94, 98));
const DARK_STEEL: (Rgb, Rgb) = (Rgb(104, 106, 110), Rgb(44, 45, 48));
const POINTER: Rgb = Rgb(190, 40, 30);

/// Where the mechanism stands in a picture.
pub struct Platen<'a> {
    pub stationery: &'a Stationery,
    /// The bottom of the visible mechanism, where the machine's front begins.
    pub bottom: i32,
}

impl Platen<'_> {
    /// The top of the line that is being printed.
    pub fn printing_line(&self) -> i32 {
        match self.stationery.mechanism {
            None => self.bottom - 44,
            Some(_) => self.bottom - 62 - self.stationery.cell.height,
        }
    }

    /// Where the paper can be seen.
    pub fn paper(&self) -> Rect {
        let Stationery { inset, width, mechanism, .. } = *self.stationery;
        rect(inset, 0, width - 2 * inset, self.bottom - mechanism.map_or(0, |_| 34))
    }

    pub fn background(&self) -> Rgb {
        self.stationery.mechanism.map_or(SHARP_BODY, |_| INTERIOR)
    }

    /// Paints the mechanism over the paper, with the head at a column.
    pub fn paint(&self, frame: &mut Frame, column: usize) {
        let cell = self.stationery.cell;
        let left = MARGIN + column as i32 * cell.width;
        let Some(mechanism) = self.stationery.mechanism else {
            frame.fill(rect(left - 8, self.bottom - 6, 32, 24), SHARP_BODY);
            frame.text(point(left, self.bottom - 22), 1, "▲", Font::printer(), POINTER);
            return;
        };
        self.paint_roller(frame);
        let middle = left + cell.width / 2;
        let top = self.printing_line() + cell.height;
        match mechanism {
            Mechanism::Cylinder => paint_cylinder(frame, middle, top),
            Mechanism::Matrix => paint_matrix_head(frame, middle, top),
        }
        for row in 0..8 {
            frame.tint(rect(0, self.bottom - 1 - row, frame.size.width, 1), BLACK, (160 - 20 * row) as u8);
        }
    }

    /// The roller's ends, the shadow where the paper turns under it, and the rail that carries the head.
    fn paint_roller(&self, frame: &mut Frame) {
        let paper = self.paper();
        let width = frame.size.width;
        for row in 0..30 {
            let shadow = (30 - row) * (30 - row) / 6;
            frame.tint(rect(paper.x, paper.height - 1 - row, paper.width, 1), Rgb(40, 30, 10), shadow as u8);
        }
        let top = paper.height - 104;
        for left in [0, paper.x + paper.width] {
            frame.fill_graded(rect(left, top, paper.x, 34), Rgb(20, 20, 21), Rgb(84, 84, 88));
            frame.fill_graded(rect(left, top + 34, paper.x, 72), Rgb(84, 84, 88), Rgb(8, 8, 9));
        }
        let flange = paper.x / 3;
        for left in [0, width - flange] {
            frame.fill_graded(rect(left, top - 8, flange, 42), DARK_STEEL.1, STEEL.0);
            frame.fill_graded(rect(left, top + 34, flange, 80), STEEL.0, Rgb(24, 24, 26));
        }
        frame.fill_graded(rect(0, self.bottom - 22, width, 9), STEEL.0, DARK_STEEL.1);
    }
}

/// A Teletype's carriage: the type cylinder, in front of a ribbon that is held between two guides. A red mark shows
/// where the next character will go.
fn paint_cylinder(frame: &mut Frame, middle: i32, top: i32) {
    frame.fill_rounded(rect(middle - 76, top + 38, 152, 40), 6, DARK_STEEL.0, DARK_STEEL.1);
    frame.fill(rect(middle - 66, top + 12, 132, 14), Rgb(26, 22, 32));
    for left in [middle - 70, middle + 64] {
        frame.fill_rounded(rect(left, top + 8, 6, 38), 3, STEEL.0, STEEL.1);
    }
    let cylinder = rect(middle - 24, top + 12, 48, 38);
    frame.fill_rounded(cylinder, 5, Rgb(226, 226, 222), Rgb(176, 176, 170));
    for (row, letters) in (0..).zip(["0123456", "ABCDEFG", "PQRSTUV"]) {
        frame.text(point(middle - 20, cylinder.y + 2 + 10 * row), 1, letters, Font::screen(), Rgb(56, 52, 60));
    }
    for step in 0..16 {
        for x in [cylinder.x + step, cylinder.x + cylinder.width - 1 - step] {
            frame.tint(rect(x, cylinder.y + 2, 1, cylinder.height - 2), BLACK, ((16 - step).pow(2) * 2 / 3) as u8);
        }
    }
    frame.fill_rounded(rect(middle - 27, top + 8, 54, 7), 3, STEEL.0, STEEL.1);
    frame.fill(rect(middle - 1, top - 2, 3, 15), POINTER);
}

/// A matrix head that tapers towards the paper, in front of a ribbon that runs the width of the machine.
fn paint_matrix_head(frame: &mut Frame, middle: i32, top: i32) {
    frame.fill_graded(rect(0, top + 15, frame.size.width, 13), Rgb(40, 36, 48), Rgb(18, 16, 24));
    frame.fill_rounded(rect(middle - 52, top + 36, 104, 40), 6, DARK_STEEL.0, DARK_STEEL.1);
    for row in 0..26 {
        let reach = 7 + row * 3 / 4;
        frame.fill(rect(middle - reach, top + 6 + row, reach, 1), Rgb(186, 188, 192));
        frame.fill(rect(middle, top + 6 + row, reach, 1), Rgb(140, 142, 148));
    }
    frame.fill_rounded(rect(middle - 30, top + 30, 60, 28), 4, STEEL.0, STEEL.1);
    for fin in -3..=3 {
        frame.tint(rect(middle + 7 * fin - 1, top + 35, 2, 19), BLACK, 130);
    }
    frame.fill(rect(middle - 1, top, 3, 12), POINTER);
}
