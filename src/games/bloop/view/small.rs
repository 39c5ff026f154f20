//! The display in 160 x 64 pixels of four colours.
//!
//! Four symbols need all four, so blue is also the background. The scores get two more colours of their own by
//! standing left of the palette's boundary.

use super::super::play::moves::cell_sign;
use super::super::{Colour, Pair};
use super::View;
use crate::machine::picture::{Drawing, Ink, Palette, Rect, Rgb, point, rect};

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

/// The ground and the letter of each colour's tile.
const INKS: [(Ink, Ink); 4] = [(BLUE, YELLOW), (GREEN, BLUE), (RED, YELLOW), (YELLOW, BLUE)];

const PALETTE: Palette = {
    let (blue, yellow) = (Rgb(0, 0, 187), Rgb(255, 252, 78));
    Palette {
        left: [blue, yellow, Rgb(255, 255, 255), Rgb(110, 200, 255)],
        right: [blue, yellow, Rgb(10, 225, 10), Rgb(231, 12, 0)],
        boundary: BOUNDARY,
    }
};

fn draw_tile(drawing: &mut Drawing, area: Rect, colour: Colour) {
    let (ground, letter) = INKS[colour as usize];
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
    draw_repertoire(view, drawing);
    draw_scores(view, drawing);
    if let Some(banner) = &view.banner {
        let area = rect(BOUNDARY + 4, 40, 112, 15);
        drawing.fill(area, YELLOW);
        drawing.fill(area.inset(1), RED);
        drawing.label(area, 1, banner, YELLOW);
    }
}

/// States down the side, and symbols along the top.
fn draw_repertoire(view: &View, drawing: &mut Drawing) {
    let slot = |pair: Pair| rect(BOUNDARY + 12 + 27 * pair.symbol as i32, 31 + ROW * pair.state as i32, 25, ROW + 1);
    for colour in Colour::ALL {
        let area = slot(Pair { state: colour, symbol: colour });
        drawing.label(Rect { y: 23, ..area }, 1, &colour.to_string(), GREEN);
        drawing.label(Rect { x: BOUNDARY + 2, width: 7, ..area }, 1, &colour.to_string(), GREEN);
    }
    view.lit.into_iter().for_each(|pair| drawing.fill(slot(pair), RED));
    for pair in Pair::all() {
        let blank = if view.lit == Some(pair) { ("?".to_owned(), YELLOW) } else { ("·".to_owned(), GREEN) };
        let (text, ink) = view.action(pair).map_or(blank, |action| (action, YELLOW));
        drawing.label(slot(pair), 1, &text, ink);
    }
}

fn draw_scores(view: &View, drawing: &mut Drawing) {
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
        drawing.text_before(point(BOUNDARY - 2, top), 1, &view.running_score(player).min(999).to_string(), ink);
        if view.scores.len() <= 3 {
            drawing.fill(rect(2, top + 10, 35, 1), SKY);
            drawing.fill(rect(2, top + 8, score.min(21) as i32 * 35 / 21, 3), ink);
        }
    }
    drawing.text(point(2, 48), 1, "PURGE", SKY);
    drawing.text(point(2, 56), 1, format!("IN {}", view.turns_until_purge), SKY);
}

fn draw_machine(view: &View, drawing: &mut Drawing) {
    let left = BOUNDARY + (120 - CELL * i32::from(view.tape.length())) / 2;
    let x_of = |cell: i32| left + (cell - 1) * CELL;
    for (cell, symbol) in (1..).zip(view.tape.symbols()) {
        draw_tile(drawing, rect(x_of(cell.into()), 12, CELL - 1, 11), symbol);
        // There is room for the cells' numbers only while the head is away, which is when they are needed.
        if view.head.is_none() {
            drawing.label(rect(x_of(cell.into()), 2, CELL - 1, 9), 1, &cell_sign(cell).to_string(), GREEN);
        }
    }
    if let Some(head) = view.head {
        let x = head.between(x_of).clamp(BOUNDARY, 160 - CELL + 1);
        // The head is too short for a blue tile's outline, so in that state it is blue on yellow.
        let (ground, letter) = INKS[if head.state == Colour::Blue { Colour::Yellow } else { head.state } as usize];
        drawing.fill(rect(x, 0, CELL - 1, 9), ground);
        drawing.label(rect(x, 0, CELL - 1, 9), 1, &head.state.to_string(), letter);
        drawing.pointer(rect(x + 3, 9, 5, 3), YELLOW);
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
