//! The bench in 480 x 288 pixels of one colour. Blue balls are solid and red ones hollow.

use super::super::{Board, Colour, Part, Peg};
use super::{Stop, View, cells, lean};
use crate::games::tumble::rules::solution::Solution;
use crate::machine::picture::{Drawing, Grid, Ink, Point, Texture, point, rect};
use crate::machine::text::{clipped, wrap};

const PITCH: Point = point(22, 21);
const PANEL_LEFT: i32 = 276;
const PANEL_COLUMNS: usize = 34;
const TRAY_TOP: i32 = 257;
const TRAY_BALLS: usize = 20;
/// How far above a part's middle a ball rides.
const RIDE: i32 = 8;

fn centre(column: i32, row: i32) -> Point {
    point(27 + PITCH.x * column, 26 + PITCH.y * row)
}

fn centre_of(peg: Peg) -> Point {
    centre(peg.x().into(), peg.y().into())
}

fn polar(at: Point, reach: f32, turns: f32) -> Point {
    let (sine, cosine) = (turns * std::f32::consts::TAU).sin_cos();
    at.moved((reach * sine).round() as i32, (-reach * cosine).round() as i32)
}

fn draw_ball(drawing: &mut Drawing, at: Point, colour: Colour) {
    drawing.disc(at.square(6), Ink::BACKGROUND);
    drawing.disc(at.square(5), Ink::PEN);
    if colour == Colour::Red {
        drawing.disc(at.square(4), Ink::BACKGROUND);
    }
    let ink = if colour == Colour::Red { Ink::PEN } else { Ink::BACKGROUND };
    drawing.label(at.square(5), 1, &colour.letter().to_ascii_uppercase().to_string(), ink);
}

fn draw_cog(drawing: &mut Drawing, at: Point, twist: f32) {
    for tooth in 0..8_u8 {
        drawing.line(at, polar(at, 9.5, f32::from(tooth) / 8.0 + twist), 3, Ink::PEN);
    }
    drawing.disc(at.square(8), Ink::PEN);
    drawing.disc(at.square(7), Ink::BACKGROUND);
}

/// `tilt` runs from -1, pointing left, to 1.
fn draw_arrow(drawing: &mut Drawing, at: Point, reach: f32, tilt: f32) {
    let turns = tilt / 8.0;
    drawing.line(polar(at, reach * 0.8, turns + 0.5), at, 3, Ink::PEN);
    drawing.polygon(
        [polar(at, reach, turns), polar(at, reach * 0.6, turns + 0.25), polar(at, reach * 0.6, turns - 0.25)],
        Ink::PEN,
    );
}

/// `settled` is how much of its latest turn a bit has finished, from 0 to 1.
fn draw_part(drawing: &mut Drawing, at: Point, part: Part, settled: f32) {
    let tilt = |side| lean(side) as f32 * (2.0 * settled - 1.0);
    match part {
        Part::Ramp(side) => {
            let lean = lean(side);
            drawing.line(at.moved(-9 * lean, -5), at.moved(10 * lean, 6), 3, Ink::PEN);
            drawing.line(at.moved(-9 * lean, -5), at.moved(-10 * lean, -9), 1, Ink::PEN);
        }
        Part::Crossover => {
            for lean in [-1, 1] {
                drawing.line(at.moved(-8 * lean, -8), at.moved(8 * lean, 8), 5, Ink::PEN);
                drawing.line(at.moved(-9 * lean, -9), at.moved(9 * lean, 9), 3, Ink::BACKGROUND);
            }
        }
        Part::Bit(side) => draw_arrow(drawing, at, 11.0, tilt(side)),
        Part::GearBit(side) => {
            draw_cog(drawing, at, tilt(side) / 8.0);
            draw_arrow(drawing, at, 6.5, tilt(side));
        }
        Part::Gear => {
            draw_cog(drawing, at, 1.0 / 16.0 + settled / 4.0);
            drawing.disc(at.square(2), Ink::PEN);
        }
        Part::Interceptor => {
            let corners = [(-8, -9), (-8, -1), (-4, 3), (4, 3), (8, -1), (8, -9)].map(|(x, y)| at.moved(x, y));
            corners.windows(2).for_each(|pair| drawing.line(pair[0], pair[1], 3, Ink::PEN));
        }
    }
}

fn draw_board(view: &View, board: &Board, drawing: &mut Drawing) {
    for index in 0..i32::from(Peg::SPAN) {
        let at = centre(index, index);
        drawing.label(rect(at.x - 5, 0, 11, 11), 1, &char::from(b'A' + index as u8).to_string(), Ink::PEN);
        drawing.text_before(point(13, at.y - 6), 1, &(index + 1).to_string(), Ink::PEN);
    }
    let turning = view
        .ball
        .and_then(|ball| if let Stop::Peg(peg) = ball.from { Some((peg, ball.progress.eased())) } else { None });
    let train = turning.map_or(Vec::new(), |(peg, _)| board.train(peg));
    for peg in Peg::all() {
        let settled =
            turning.filter(|&(hit, _)| hit == peg || train.contains(&peg)).map_or(1.0, |(_, settled)| settled);
        match board.get(peg) {
            Some(part) => draw_part(drawing, centre_of(peg), part, settled),
            None => drawing.disc(centre_of(peg).square(i32::from(peg.takes_any_part())), Ink::PEN),
        }
    }
    for (colour, lean) in [(Colour::Blue, -1), (Colour::Red, 1)] {
        let (hopper, lever) = (centre(5 + 5 * lean, 0).moved(0, -4), centre(5, 10));
        drawing.line(hopper.moved(7 * lean, 5), hopper.moved(-30 * lean, 9), 1, Ink::PEN);
        if view.waiting[colour] > 0 {
            draw_ball(drawing, hopper.moved(-24 * lean, 2), colour);
        }
        drawing.label(hopper.moved(-4 * lean, -1).square(9), 1, &view.waiting[colour].to_string(), Ink::PEN);
        drawing.line(lever.moved(118 * lean, -3), lever.moved(18 * lean, 7), 2, Ink::PEN);
        drawing.label(lever.moved(88 * lean, 9).square(5), 1, &colour.to_string(), Ink::PEN);
    }
    for (peg, label) in view.labelled(board) {
        let is_free = |x: i32| {
            u8::try_from(x)
                .is_ok_and(|x| x < Peg::SPAN && Peg::new(x, peg.y()).is_none_or(|beside| board.get(beside).is_none()))
        };
        let lean = if is_free(i32::from(peg.x()) + 1) || !is_free(i32::from(peg.x()) - 1) { 1 } else { -1 };
        let (at, label) = (centre_of(peg).moved(20 * lean, 0), format!("{label:.3}"));
        let width = drawing.width_of(&label, 1) + 1;
        drawing.fill(rect(at.x - width / 2, at.y - 4, width, 9), Ink::BACKGROUND);
        drawing.label(at.square(5), 1, &label, Ink::PEN);
    }
    for (at, (right, down)) in
        view.cursor.iter().flat_map(|&peg| [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|way| (centre_of(peg), way)))
    {
        let corner = at.moved(11 * right, 11 * down);
        drawing.line(corner, corner.moved(-4 * right, 0), 1, Ink::PEN);
        drawing.line(corner, corner.moved(0, -4 * down), 1, Ink::PEN);
    }
    view.ball.into_iter().for_each(|ball| draw_ball(drawing, ball.place(centre).moved(0, -RIDE), ball.colour));
}

fn draw_panel(view: &View, drawing: &mut Drawing) {
    let (width, row) = (PANEL_COLUMNS as i32 * drawing.cell.width, drawing.cell.height);
    match view.banner {
        Some(banner) => {
            drawing.fill(rect(PANEL_LEFT - 1, 2, width, 20), Ink::PEN);
            drawing.label(rect(PANEL_LEFT, 2, width, 20), 2, banner, Ink::BACKGROUND);
        }
        None => {
            drawing.text(point(PANEL_LEFT, -1), 2, clipped(&view.title.to_uppercase(), PANEL_COLUMNS / 2), Ink::PEN)
        }
    }
    let stock = if view.solution.board().is_some() { view.stock() } else { Vec::new() };
    let bottom = drawing.size.height - PITCH.y * stock.len() as i32 - 2;
    let (goal, notes, (marks, current)) =
        (wrap(view.goal, PANEL_COLUMNS), view.wrapped_notes(PANEL_COLUMNS), view.marks_page(16));
    let room = ((bottom - 44) / row) as usize;
    let goal = goal.iter().take(room.saturating_sub(notes.len() + 1)).filter(|line| !line.is_empty());
    let mut top = 25;
    for (lines, gap) in [(goal.collect::<Vec<_>>(), 6), (notes.iter().take(room).collect(), 3)] {
        for line in lines {
            drawing.text(point(PANEL_LEFT, top), 1, line, Ink::PEN);
            top += row;
        }
        top += gap;
    }
    for (index, &is_right) in marks.iter().enumerate() {
        let area = rect(PANEL_LEFT + 12 * index as i32, top, 9, 9);
        if is_right {
            drawing.fill(area, Ink::PEN)
        } else {
            drawing.frame(area, Ink::PEN)
        }
        if index == current {
            drawing.fill(rect(area.x, top + 11, 9, 2), Ink::PEN);
        }
    }
    drawing.shade(
        rect(PANEL_LEFT, bottom - 2, if stock.is_empty() { 0 } else { width }, 1),
        Texture::Checked,
        Ink::PEN,
    );
    for (index, (part, keys, count)) in (0..).zip(stock) {
        let at = point(PANEL_LEFT + 11, bottom + 11 + PITCH.y * index);
        draw_part(drawing, at, part, 1.0);
        drawing.text(at.moved(20, -6), 1, format!("{keys:3}  {count}"), Ink::PEN);
    }
}

pub fn draw(view: &View, drawing: &mut Drawing) {
    match &view.solution {
        Solution::Board(board) => draw_board(view, board, drawing),
        Solution::Program(program) => {
            let mut grid = Grid::new(20, 42);
            cells::write_program(view, program, &mut grid, 20);
            drawing.cells(point(16, 2), &grid);
        }
    }
    drawing.shade(rect(14, TRAY_TOP - 2, 12 * TRAY_BALLS as i32 + 7, 1), Texture::Checked, Ink::PEN);
    for (index, colour) in view.tray_end(2 * TRAY_BALLS).enumerate() {
        draw_ball(
            drawing,
            point(23 + 12 * (index % TRAY_BALLS) as i32, TRAY_TOP + 8 + 13 * (index / TRAY_BALLS) as i32),
            colour,
        );
    }
    draw_panel(view, drawing);
}
