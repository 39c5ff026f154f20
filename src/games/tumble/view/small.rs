//! The bench in 160 x 64 pixels of four colours.

use super::super::{Board, Colour, Part, Peg};
use super::{View, cells, lean};
use crate::games::tumble::rules::solution::Solution;
use crate::machine::picture::{Drawing, Grid, Ink, Palette, Point, Rgb, point, rect};
use crate::machine::text::clipped;

const PANEL_LEFT: i32 = 80;
const PANEL_COLUMNS: usize = 13;
const YELLOW: Ink = Ink::PEN;
const BLUE: Ink = Ink(2);
const RED: Ink = Ink(3);

const PALETTE: Palette = {
    let (black, yellow) = (Rgb(0, 0, 0), Rgb(255, 252, 78));
    Palette {
        left: [black, yellow, Rgb(70, 170, 255), Rgb(255, 50, 40)],
        right: [black, yellow, Rgb(255, 255, 255), Rgb(10, 225, 10)],
        boundary: PANEL_LEFT,
    }
};
/// Right of the boundary, these take the places of blue and red.
const WHITE: Ink = Ink(2);
const GREEN: Ink = Ink(3);

fn centre(column: i32, row: i32) -> Point {
    point(4 + 7 * column, 5 + 5 * row)
}

fn ink(colour: Colour) -> Ink {
    if colour == Colour::Blue { BLUE } else { RED }
}

fn draw_part(drawing: &mut Drawing, at: Point, part: Part) {
    let mut stroke = |corners: &[(i32, i32)], lean: i32, ink| {
        corners.windows(2).for_each(|pair| {
            drawing.line(at.moved(pair[0].0 * lean, pair[0].1), at.moved(pair[1].0 * lean, pair[1].1), 1, ink)
        });
    };
    const ARROW: [(i32, i32); 5] = [(-2, 2), (2, -2), (-1, -2), (2, -2), (2, 1)];
    match part {
        Part::Ramp(side) => stroke(&[(-3, -1), (3, 2)], lean(side), YELLOW),
        Part::Crossover => stroke(&[(-2, -2), (2, 2), (0, 0), (-2, 2), (2, -2)], 1, YELLOW),
        Part::Bit(side) => stroke(&ARROW, lean(side), BLUE),
        Part::GearBit(side) => stroke(&ARROW, lean(side), RED),
        Part::Gear => stroke(&[(-2, 0), (0, -2), (2, 0), (0, 2), (-2, 0)], 1, RED),
        Part::Interceptor => stroke(&[(-3, -2), (-2, 1), (2, 1), (3, -2)], 1, YELLOW),
    }
}

fn draw_board(view: &View, board: &Board, drawing: &mut Drawing) {
    let centre_of = |peg: Peg| centre(peg.x().into(), peg.y().into());
    view.cursor.into_iter().for_each(|peg| drawing.frame(centre_of(peg).square(4), BLUE));
    for peg in Peg::all() {
        match board.get(peg) {
            Some(part) => draw_part(drawing, centre_of(peg), part),
            None if peg.takes_any_part() => drawing.fill(centre_of(peg).square(0), BLUE),
            None => {}
        }
    }
    for (colour, lean) in [(Colour::Blue, -1), (Colour::Red, 1)] {
        drawing.line(centre(5 + 5 * lean, 10).moved(2 * lean, 0), centre(5 + lean, 10).moved(0, 2), 1, ink(colour));
        let count = view.waiting[colour].min(99).to_string();
        drawing.label(centre(5 + 5 * lean, 0).moved(-3 * lean, -1).square(3), 1, &count, ink(colour));
    }
    view.ball.into_iter().for_each(|ball| drawing.disc(ball.place(centre).moved(0, -3).square(2), ink(ball.colour)));
}

pub fn draw(view: &View, drawing: &mut Drawing) {
    drawing.palette = Some(PALETTE);
    match &view.solution {
        Solution::Board(board) => draw_board(view, board, drawing),
        Solution::Program(program) => {
            let mut grid = Grid::new(7, PANEL_COLUMNS);
            cells::write_program(view, program, &mut grid, 7);
            drawing.cells(point(2, 0), &grid);
        }
    }
    for (index, colour) in (0..).zip(view.tray_end(19)) {
        drawing.fill(rect(2 + 4 * index, 60, 3, 3), ink(colour));
    }
    let left = PANEL_LEFT + 2;
    drawing.text(point(left, 0), 1, clipped(view.banner.unwrap_or(view.title), PANEL_COLUMNS), GREEN);
    // The first line says which case this is, as the marks do too, so it is what gives way.
    let lines = view.wrapped_notes(PANEL_COLUMNS);
    let skipped = lines.len().saturating_sub(6).min(1);
    lines.iter().skip(skipped).zip(1..7).for_each(|(line, row)| drawing.text(point(left, 8 * row), 1, line, WHITE));
    let (marks, current) = view.marks_page(16);
    for (index, &is_right) in marks.iter().enumerate() {
        let area = rect(left + 4 * index as i32, 58, 3, 3);
        if is_right {
            drawing.fill(area, GREEN)
        } else {
            drawing.frame(area, WHITE)
        }
        if index == current {
            drawing.fill(rect(area.x, 62, 3, 1), YELLOW);
        }
    }
}
