//! The bench in 160 x 64 pixels of four colours.

mod panel;
mod tiny;

use super::{SIDES, Slot, Spot, View, cells, free_side, lean};
use crate::games::tumble::lessons::{FIRST_ROW_COVERED, Lesson};
use crate::games::tumble::rules::solution::Solution;
use crate::games::tumble::{Board, Colour, Part, Peg};
use crate::machine::picture::{Drawing, Grid, Ink, Palette, Point, Rgb, Texture, point, rect};
use crate::machine::text::wrap;

const PANEL_LEFT: i32 = 88;
/// How far from the board's middle the rods run.
const ROD: i32 = 39;
const TRAY_BALLS: usize = 20;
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
    point(12 + 7 * column, 8 + 5 * row)
}

fn ink(colour: Colour) -> Ink {
    if colour == Colour::Blue { BLUE } else { RED }
}

fn centre_of(peg: Peg) -> Point {
    centre(peg.x().into(), peg.y().into())
}

/// Joins some points round `at`, mirrored if `lean` is -1.
fn stroke(drawing: &mut Drawing, at: Point, corners: &[(i32, i32)], lean: i32, ink: Ink) {
    for pair in corners.windows(2) {
        drawing.line(at.moved(pair[0].0 * lean, pair[0].1), at.moved(pair[1].0 * lean, pair[1].1), 1, ink);
    }
}

fn draw_part(drawing: &mut Drawing, at: Point, part: Part) {
    const ARROW: [(i32, i32); 5] = [(-2, 2), (2, -2), (-1, -2), (2, -2), (2, 1)];
    match part {
        Part::Ramp(side) => stroke(drawing, at, &[(-3, -1), (3, 2)], lean(side), YELLOW),
        Part::Crossover => stroke(drawing, at, &[(-2, -2), (2, 2), (0, 0), (-2, 2), (2, -2)], 1, YELLOW),
        Part::Bit(side) => stroke(drawing, at, &ARROW, lean(side), BLUE),
        Part::GearBit(side) => stroke(drawing, at, &ARROW, lean(side), RED),
        Part::Gear => stroke(drawing, at, &[(-2, 0), (0, -2), (2, 0), (0, 2), (-2, 0)], 1, RED),
        Part::Interceptor => stroke(drawing, at, &[(-3, -2), (-2, 1), (2, 1), (3, -2)], 1, YELLOW),
    }
}

/// The columns' letters and the rows' numbers, which are staggered to fit. The cursor's own are yellow.
fn draw_labels(view: &View, drawing: &mut Drawing) {
    for index in 0..Peg::SPAN {
        let at = centre(index.into(), index.into());
        let ink = |own: fn(Peg) -> u8| if view.cursor.map(own) == Some(index) { YELLOW } else { BLUE };
        tiny::write(drawing, point(at.x, 2), &char::from(b'A' + index).to_string(), ink(Peg::x));
        let x = if index % 2 == 0 { 1 } else { 5 - i32::from(index == 9) };
        // The two wide numbers need a gap above them.
        let y = at.y - i32::from(index == 8) + i32::from(index == 10);
        tiny::write(drawing, point(x, y), &(index + 1).to_string(), ink(Peg::y));
    }
}

/// A hopper with its count, its lever, and the rod between them, which is solid while the lever is down.
fn draw_side(view: &View, colour: Colour, lean: i32, drawing: &mut Drawing) {
    let at = |distance: i32, y| point(centre(5, 0).x + lean * distance, y);
    let is_pressed = view.pressed_lever() == Some(colour);
    tiny::write(drawing, at(34, 8), &view.waiting[colour].min(99).to_string(), ink(colour));
    if view.waiting[colour] > 0 {
        drawing.fill(at(27, 8).square(1), ink(colour));
    }
    drawing.line(at(ROD, 12), at(32, 12), 1, ink(colour));
    drawing.line(at(32, 12), at(29, 10), 1, ink(colour));
    drawing.line(at(29, 10), at(25, 10), 1, ink(colour));
    let texture = if is_pressed { Texture::Solid } else { Texture::Checked };
    drawing.shade(rect(at(ROD, 0).x, 12, 1, 45), texture, ink(colour));
    drawing.line(at(ROD, 57), at(6, 58 + i32::from(is_pressed)), 1, ink(colour));
    drawing.hot_spot(rect(at(ROD, 0).x.min(at(5, 0).x), 56, ROD - 4, 5), Spot::Lever(colour).name());
}

fn draw_board(view: &View, board: &Board, drawing: &mut Drawing) {
    if let Some(peg) = view.cursor {
        let at = centre_of(peg);
        drawing.frame(rect(at.x - 4, at.y - 3, 9, 7), BLUE);
    }
    draw_labels(view, drawing);
    for (colour, lean) in SIDES {
        draw_side(view, colour, lean, drawing);
    }
    for peg in Peg::all() {
        match board.get(peg) {
            Some(part) => draw_part(drawing, centre_of(peg), part),
            None if peg.takes_any_part() => drawing.fill(centre_of(peg).square(0), BLUE),
            None => {}
        }
    }
    // A fixed part has a rivet through its middle, and an empty peg that the puzzle names has a ring.
    for (peg, part) in view.terms.setup.parts() {
        let at = centre_of(peg);
        drawing.fill(rect(at.x, at.y, 1, 2), if part.has_teeth() { YELLOW } else { RED });
    }
    for &(peg, _) in &view.vacancies {
        drawing.frame(centre_of(peg).square(1), RED);
    }
    for cell in board.cells() {
        if let Some((peg, lean)) = cell.iter().find_map(|&peg| Some((peg, free_side(board, peg)?))) {
            let value = if board.points_right(peg) { "1" } else { "0" };
            tiny::write(drawing, centre_of(peg).moved(6 * lean, 0), value, YELLOW);
        }
    }
    for peg in view.clickable_pegs() {
        let at = centre_of(peg);
        drawing.hot_spot(rect(at.x - 3, at.y - 2, 7, 5), Spot::Peg(peg).name());
    }
    if let Some(ball) = view.ball {
        drawing.disc(ball.place(centre).moved(0, -3).square(2), ink(ball.colour));
    }
}

fn draw_lesson(lesson: &Lesson, drawing: &mut Drawing) {
    let card = rect(9, centre(0, FIRST_ROW_COVERED.into()).y - 2, 77, 25);
    drawing.fill(card, Ink::BACKGROUND);
    for (row, line) in (0..).zip(wrap(lesson.brief, 12)) {
        drawing.label(rect(card.x, card.y + 1 + 8 * row, card.width, 7), 1, &line, YELLOW);
    }
    drawing.hot_spot(card, Spot::Lesson.name());
}

/// A ball that has arrived is solid, with a yellow middle if it is wrong. One that is wanted is four dots.
fn draw_tray(view: &View, drawing: &mut Drawing) {
    for (index, Slot { wanted, arrived, is_wrong }) in (0..).zip(view.slots(TRAY_BALLS)) {
        let at = point(9 + 4 * index, 62);
        if let Some(colour) = arrived {
            drawing.fill(at.square(1), ink(colour));
        } else if let Some(colour) = wanted {
            stroke(drawing, at, &[(-1, 0), (0, -1), (1, 0), (0, 1)], 1, ink(colour));
        }
        if is_wrong {
            drawing.fill(at.square(0), YELLOW);
        }
    }
}

pub fn draw(view: &View, drawing: &mut Drawing) {
    drawing.palette = Some(PALETTE);
    match &view.solution {
        Solution::Board(board) => draw_board(view, board, drawing),
        Solution::Program(program) => {
            let mut grid = Grid::new(7, 13);
            cells::write_program(view, program, &mut grid, 7);
            drawing.cells(point(2, 0), &grid);
        }
    }
    if let Some(lesson) = view.lesson {
        draw_lesson(lesson, drawing);
    }
    draw_tray(view, drawing);
    panel::draw(view, drawing);
}
