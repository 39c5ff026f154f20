//! The display in 160 x 64 pixels of four colours.
//!
//! Four symbols need all four, so blue is also the background. The scores get two more colours of their own by
//! standing left of the palette's boundary.

use super::super::moves::cell_sign;
use super::super::{Colour, Pair};
use super::View;
use crate::machine::{Drawing, Ink, Palette, Rect, Rgb, point, rect};

const BOUNDARY: i32 = 40;
const CELL: i32 = 12;
const ROW: i32 = 8;

const BLUE: Ink = Ink::BACKGROUND;
const YELLOW: Ink = Ink::PEN;
const GREEN: Ink = Ink(2);
const RED: Ink = Ink(3);
/// Left of the boundary, these take the places of green and red.
const WHITE: Ink = Ink(2);
const SKY: Ink = Ink(3);

const PALETTE: Palette = {
    let (blue, yellow) = (Rgb(0, 0, 187), Rgb(255, 252, 78));
    Palette {
        left: [blue, yellow, Rgb(255, 255, 255), Rgb(110, 200, 255)],
        right: [blue, yellow, Rgb(10, 225, 10), Rgb(231, 12, 0)],
        boundary: BOUNDARY,
    }
};

fn draw_tile(drawing: &mut Drawing, area: Rect, colour: Colour) {
    let (ground, letter) = [(BLUE, YELLOW), (GREEN, BLUE), (RED, YELLOW), (YELLOW, BLUE)][colour as usize];
    if ground == BLUE {
        drawing.frame(area, YELLOW)
    } else {
        drawing.fill(area, ground)
    }
    drawing.label(area, 1, &colour.to_string(), letter);
}

pub fn draw(view: &View, drawing: &mut Drawing) {
    drawing.palette = Some(PALETTE);
    draw_machine(view, drawing);
    for pair in Pair::all() {
        // Four rules fill the width with no gap, so the change of colour is what parts them.
        let (at, lit) =
            (point(BOUNDARY + 1 + 30 * pair.symbol as i32, 32 + ROW * pair.state as i32), view.lit == Some(pair));
        if lit {
            drawing.fill(rect(at.x - 1, at.y - 1, 31, ROW + 1), RED);
        }
        drawing.text(at, 1, pair.to_string(), if lit { YELLOW } else { GREEN });
        let action = view.action(pair).unwrap_or_else(|| if lit { "???" } else { "" }.to_owned());
        drawing.text(point(at.x + 12, at.y), 1, action, YELLOW);
    }
    drawing.fill(rect(0, 0, BOUNDARY, 64), BLUE);
    for ((row, &(name, score)), player) in (0..).zip(&view.scores).zip(0..) {
        let ink = if player == view.marked { WHITE } else { SKY };
        let top = if view.scores.len() <= 3 { 1 + row * 15 } else { row * ROW };

        let short = |name: &str| format!("{name:.3}").to_uppercase();
        let label = match view.scores.iter().filter(|(other, _)| short(other) == short(name)).count() {
            _ if view.program == Some(player) => "ME".to_owned(),
            1 => short(name),
            _ => format!("{name:.2}{}", player + 1),
        };
        drawing.text(point(2, top), 1, label, ink);
        drawing.text_before(point(BOUNDARY - 2, top), 1, &score.min(999).to_string(), ink);
        if view.scores.len() <= 3 {
            drawing.fill(rect(2, top + 10, 35, 1), SKY);
            drawing.fill(rect(2, top + 8, score.min(21) as i32 * 35 / 21, 3), ink);
        }
    }
    drawing.text(point(2, 48), 1, "PURGE", SKY);
    drawing.text(point(2, 56), 1, format!("IN {}", view.turns_until_purge), SKY);
    if let Some(banner) = &view.banner {
        let area = rect(BOUNDARY + 4, 40, 112, 15);
        drawing.fill(area, YELLOW);
        drawing.fill(area.inset(1), RED);
        drawing.label(area, 1, banner, YELLOW);
    }
}

fn draw_machine(view: &View, drawing: &mut Drawing) {
    let left = BOUNDARY + (120 - CELL * i32::from(view.tape.length())) / 2;
    let x_of = |cell: i32| left + (cell - 1) * CELL;
    for (cell, symbol) in (1..).zip(view.tape.symbols()) {
        draw_tile(drawing, rect(x_of(cell.into()), 16, CELL - 1, 11), symbol);
        // There is room for the cells' numbers only while the head is away, which is when they are needed.
        if view.head.is_none() {
            drawing.label(rect(x_of(cell.into()), 6, CELL - 1, 9), 1, &cell_sign(cell).to_string(), GREEN);
        }
    }
    if let Some(head) = view.head {
        let x = head.between(x_of).clamp(BOUNDARY, 160 - CELL + 1);
        draw_tile(drawing, rect(x, 1, CELL - 1, 11), head.state);
        drawing.pointer(rect(x + 3, 12, 5, 3), YELLOW);
    }
}

pub fn draw_title(drawing: &mut Drawing) {
    drawing.palette = Some(Palette { boundary: 0, ..PALETTE });
    drawing.label(rect(0, 3, 160, 14), 2, "BUGS & LOOPS", YELLOW);
    for (index, colour) in (0..10).zip(Colour::ALL.into_iter().cycle()) {
        draw_tile(drawing, rect(20 + index * CELL, 23, CELL - 1, 11), colour);
    }
    drawing.label(rect(0, 40, 160, ROW), 1, "ADD A RULE, SCORE EACH", GREEN);
    drawing.label(rect(0, 49, 160, ROW), 1, "STEP. FIRST TO 21 WINS.", GREEN);
}
