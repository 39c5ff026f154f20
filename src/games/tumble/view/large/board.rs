//! The board: its pegs and parts, the hoppers with their levers, and the tray.

use super::parts::{draw_ball, draw_ghost, draw_part, draw_way};
use crate::games::tumble::rules::puzzle::Interception;
use crate::games::tumble::view::{SIDES, Slot, Spot, Stop, View, free_side};
use crate::games::tumble::{Board, Colour, Part, Peg};
use crate::machine::picture::{Drawing, Ink, Point, Rect, Texture, point, rect};

const PITCH: Point = point(27, 23);
/// How far from the board's middle the rods run.
const ROD: i32 = 152;
const BALLS_IN_VIEW: u8 = 4;
const TRAY_MIDDLE: i32 = 279;
const TRAY_BALLS: usize = 21;
/// How far above a part's middle a ball rides.
const RIDE: i32 = 8;

pub fn centre(column: i32, row: i32) -> Point {
    point(33 + PITCH.x * column, 30 + PITCH.y * row)
}

fn centre_of(peg: Peg) -> Point {
    centre(peg.x().into(), peg.y().into())
}

/// The point at this height, so far from the board's middle towards one side.
fn aside(lean: i32, distance: i32, y: i32) -> Point {
    point(centre(5, 0).x + lean * distance, y)
}

fn between(one: Point, other: Point) -> Rect {
    rect(one.x.min(other.x), one.y.min(other.y), (one.x - other.x).abs() + 1, (one.y - other.y).abs() + 1)
}

/// The waiting balls on their slope, the gate that holds them, and the way from it to the entry.
fn draw_hopper(view: &View, colour: Colour, lean: i32, drawing: &mut Drawing) {
    let at = |distance, y| aside(lean, distance, y);
    let waiting = view.waiting[colour];
    drawing.line(at(ROD, 14), at(ROD, 24), 2, Ink::PEN);
    drawing.line(at(ROD, 24), at(88, 29), 2, Ink::PEN);
    for index in 0..i32::from(waiting.min(BALLS_IN_VIEW)) {
        draw_ball(drawing, at(96 + 12 * index, 21 - index), colour);
    }
    drawing.label(at(ROD - 8, 16).square(5), 1, &waiting.to_string(), Ink::PEN);
    let gate_top = if view.pressed_lever() == Some(colour) { 28 } else { 17 };
    drawing.line(at(88, gate_top), at(88, 33), 2, Ink::PEN);
    draw_way(drawing, at(84, 17), at(65, 19));
}

/// A lever, and the rod by which it opens its hopper's gate. The rod is solid while the lever is down.
fn draw_lever(view: &View, colour: Colour, lean: i32, drawing: &mut Drawing) {
    let at = |distance, y| aside(lean, distance, y);
    let is_pressed = view.pressed_lever() == Some(colour);
    let dip = if is_pressed { 3 } else { 0 };
    let texture = if is_pressed { Texture::Solid } else { Texture::Checked };
    let corners = [at(ROD, 251 - dip), at(ROD, 38), at(88, 38), at(88, 33)];
    for pair in corners.windows(2) {
        drawing.shade(between(pair[0], pair[1]), texture, Ink::PEN);
    }
    drawing.line(at(ROD, 251 - dip), at(18, 260 + dip), 3, Ink::PEN);
    drawing.polygon([at(70, 258), at(75, 267), at(65, 267)], Ink::PEN);
    drawing.label(at(116, 265).square(5), 1, &format!("{colour} lever"), Ink::PEN);
    drawing.hot_spot(between(at(ROD, 249), at(15, 270)), Spot::Lever(colour).name());
}

/// The frame round a fixed part, with its corners cut off.
fn draw_fixed_frame(drawing: &mut Drawing, at: Point) {
    let corners = [(-9, -11), (9, -11), (12, -8), (12, 8), (9, 11), (-9, 11), (-12, 8), (-12, -8), (-9, -11)];
    for pair in corners.map(|(x, y)| at.moved(x, y)).windows(2) {
        drawing.line(pair[0], pair[1], 1, Ink::PEN);
    }
}

fn draw_parts(view: &View, board: &Board, drawing: &mut Drawing) {
    let turning = view
        .ball
        .and_then(|ball| if let Stop::Peg(peg) = ball.from { Some((peg, ball.progress.eased())) } else { None });
    let train = turning.map_or(Vec::new(), |(peg, _)| board.train(peg));
    for peg in view.fixed_pegs() {
        draw_fixed_frame(drawing, centre_of(peg));
    }
    for (peg, label) in &view.vacancies {
        drawing.label(centre_of(*peg).moved(0, -7).square(5), 1, &format!("{label:.3}"), Ink::PEN);
    }
    for peg in Peg::all() {
        let settled =
            turning.filter(|&(hit, _)| hit == peg || train.contains(&peg)).map_or(1.0, |(_, settled)| settled);
        match board.get(peg) {
            Some(part) => draw_part(drawing, centre_of(peg), part, settled),
            None => drawing.disc(centre_of(peg).square(i32::from(peg.takes_any_part())), Ink::PEN),
        }
    }
}

/// Beside each bit or train, what it holds, after its name if it has one.
fn draw_values(view: &View, board: &Board, drawing: &mut Drawing) {
    for (cell, label) in view.labelled_cells() {
        let value = u8::from(board.points_right(cell[0]));
        let text = label.map_or(value.to_string(), |label| format!("{label:.3}={value}"));
        let free = cell.iter().find_map(|&peg| Some((peg, free_side(board, peg)?)));
        let (peg, lean) = free.unwrap_or((cell[0], if cell[0].x() < 5 { 1 } else { -1 }));
        let width = drawing.width_of(&text, 1) + 1;
        let at = centre_of(peg).moved(lean * (13 + width / 2), 0);
        drawing.fill(rect(at.x - width / 2, at.y - 4, width, 9), Ink::BACKGROUND);
        drawing.label(at.square(5), 1, &text, Ink::PEN);
    }
}

fn draw_cursor(drawing: &mut Drawing, at: Point) {
    // A storage tube keeps the ring, which then passes for the pivot of the part that is put there.
    if !drawing.can_erase {
        drawing.disc(at.square(4), Ink::PEN);
        return;
    }
    for (right, down) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
        let corner = at.moved(13 * right, 11 * down);
        drawing.line(corner, corner.moved(-4 * right, 0), 1, Ink::PEN);
        drawing.line(corner, corner.moved(0, -4 * down), 1, Ink::PEN);
    }
}

pub fn draw(view: &View, board: &Board, drawing: &mut Drawing) {
    for index in 0..Peg::SPAN {
        let at = centre(index.into(), index.into());
        drawing.label(rect(at.x - 5, 0, 11, 9), 1, &char::from(b'A' + index).to_string(), Ink::PEN);
        drawing.text_before(point(13, at.y - 6), 1, &(index + 1).to_string(), Ink::PEN);
    }
    for (colour, lean) in SIDES {
        draw_hopper(view, colour, lean, drawing);
        draw_lever(view, colour, lean, drawing);
    }
    draw_parts(view, board, drawing);
    draw_values(view, board, drawing);
    for peg in view.clickable_pegs() {
        let corner = centre_of(peg).moved(-PITCH.x / 2, -PITCH.y / 2);
        drawing.hot_spot(rect(corner.x, corner.y, PITCH.x, PITCH.y), Spot::Peg(peg).name());
    }
    if let Some(peg) = view.cursor {
        draw_cursor(drawing, centre_of(peg));
    }
    if let Some(ball) = view.ball {
        draw_ball(drawing, ball.place(centre).moved(0, -RIDE), ball.colour);
    }
}

/// The balls that have arrived and the ghosts of those that are wanted, with one in a cup if it is to be caught.
pub fn draw_tray(view: &View, drawing: &mut Drawing) {
    let at = |distance, y| aside(1, distance, TRAY_MIDDLE + y);
    for (from, to) in [(at(-ROD, -4), at(-ROD, 8)), (at(-ROD, 8), at(ROD, 8)), (at(ROD, 8), at(ROD, -4))] {
        drawing.line(from, to, 1, Ink::PEN);
    }
    let to_be_caught = view.wanted.interception.filter(|&ending| ending != Interception::None);
    if let Some(ending) = to_be_caught {
        let colour = if let Interception::Of(colour) = ending { Some(colour) } else { None };
        draw_part(drawing, at(ROD - 14, 3), Part::Interceptor, 1.0);
        draw_ghost(drawing, at(ROD - 14, -2), colour);
    }
    let room = TRAY_BALLS - 2 * usize::from(to_be_caught.is_some());
    for (index, Slot { wanted, arrived, is_wrong }) in (0..).zip(view.slots(room)) {
        let middle = at(11 - ROD + 14 * index, 0);
        if let Some(colour) = arrived {
            draw_ball(drawing, middle, colour);
        } else if wanted.is_some() {
            draw_ghost(drawing, middle, wanted);
        }
        if is_wrong {
            drawing.line(middle.moved(-6, 6), middle.moved(6, -7), 3, Ink::BACKGROUND);
            drawing.line(middle.moved(-6, 6), middle.moved(6, -7), 1, Ink::PEN);
        }
    }
}
