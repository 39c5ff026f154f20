//! The display in 160 x 64 pixels of four colours.
//!
//! Four symbols need all four, so blue is also the background. The scores get two more colours of their own by
//! standing left of the palette's boundary.

use super::super::play::moves::cell_sign;
use super::super::play::questions::pair_hot_spot;
use super::super::{Colour, Pair};
use super::View;
use super::controls::Controls;
use crate::machine::picture::{Drawing, Ink, Palette, Rect, Rgb, point, rect};

const BOUNDARY: i32 = 40;
const CELL: i32 = 12;
const ROW: i32 = 8;

pub const BLUE: Ink = Ink::BACKGROUND;
pub const YELLOW: Ink = Ink::PEN;
pub const GREEN: Ink = Ink(2);
pub const RED: Ink = Ink(3);
/// Left of the boundary, these take the places of green and red.
const WHITE: Ink = Ink(2);
const SKY: Ink = Ink(3);

/// The ground and the letter of each colour's tile.
const INKS: [(Ink, Ink); 4] = [(BLUE, YELLOW), (GREEN, BLUE), (RED, YELLOW), (YELLOW, BLUE)];

pub const PALETTE: Palette = {
    let (blue, yellow) = (Rgb(0, 0, 187), Rgb(255, 252, 78));
    Palette {
        left: [blue, yellow, Rgb(255, 255, 255), Rgb(110, 200, 255)],
        right: [blue, yellow, Rgb(10, 225, 10), Rgb(231, 12, 0)],
        boundary: BOUNDARY,
    }
};

pub fn draw_tile(drawing: &mut Drawing, area: Rect, colour: Colour, text: &str) {
    let (ground, letter) = INKS[colour as usize];
    if ground == BLUE {
        drawing.frame(area, YELLOW)
    } else {
        drawing.fill(area, ground)
    }
    drawing.label(area, 1, text, letter);
}

pub fn draw(view: &View, drawing: &mut Drawing) {
    drawing.palette = Some(PALETTE);
    draw_machine(view, drawing);
    draw_scores(view, drawing);
    draw_side(view, drawing);
    if let Some(ending) = &view.ending {
        return ending.draw_small(drawing, rect(BOUNDARY + 1, 25, 118, 38));
    }
    draw_repertoire(view, drawing);
    if let Some(controls) = view.controls.as_ref().filter(|controls| controls.signs_are_asked) {
        draw_signs(view, controls, drawing);
    }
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
        if view.can_pick(pair) {
            drawing.hot_spot(slot(pair), pair_hot_spot(pair));
        }
    }
}

fn draw_scores(view: &View, drawing: &mut Drawing) {
    for ((row, &(name, score)), player) in (0..).zip(&view.scores).zip(0..) {
        let ink = if player == view.marked { WHITE } else { SKY };
        let top = row * score_pitch(view);
        let short = |name: &str| format!("{name:.3}").to_uppercase();
        let label = match view.scores.iter().filter(|(other, _)| short(other) == short(name)).count() {
            _ if view.program == Some(player) => "ME".to_owned(),
            1 => short(name),
            _ => format!("{name:.2}{}", player + 1),
        };
        drawing.text(point(2, top), 1, label, ink);
        drawing.text_before(point(BOUNDARY - 2, top), 1, &view.running_score(player).min(999).to_string(), ink);
        if view.scores.len() <= 3 {
            drawing.fill(rect(2, top + 9, 35, 1), SKY);
            drawing.fill(rect(2, top + 8, score.min(21) as i32 * 35 / 21, 2), ink);
        }
    }
}

fn draw_machine(view: &View, drawing: &mut Drawing) {
    let left = BOUNDARY + (120 - CELL * i32::from(view.tape.length())) / 2;
    let x_of = |cell: i32| left + (cell - 1) * CELL;
    for (cell, symbol) in (1..).zip(view.tape.symbols()) {
        draw_tile(drawing, rect(x_of(cell.into()), 12, CELL - 1, 11), symbol, &symbol.to_string());
        if view.can_pick_cell() {
            drawing.hot_spot(rect(x_of(cell.into()), 1, CELL - 1, 22), cell.to_string());
        }
        // There is room for the cells' numbers only while the head is away, which is when they are needed.
        if view.picked == Some(cell) {
            drawing.pointer(rect(x_of(cell.into()) + 1, 5, 9, 5), YELLOW);
        } else if view.head.is_none() {
            drawing.label(rect(x_of(cell.into()), 2, CELL - 1, 9), 1, &cell_sign(cell).to_string(), GREEN);
        }
    }
    if let Some(head) = view.head {
        let x = head.between(x_of).clamp(BOUNDARY, 160 - CELL + 1);
        let (ground, letter) = INKS[head.state as usize];
        if ground == BLUE {
            // There is no room for the top of the outline that a blue tile needs.
            drawing.frame(rect(x, -1, CELL - 1, 11), YELLOW);
        } else {
            drawing.fill(rect(x, 0, CELL - 1, 9), ground);
        }
        drawing.label(rect(x, 0, CELL - 1, 9), 1, &head.state.to_string(), letter);
        drawing.pointer(rect(x + 3, 9, 5, 3), YELLOW);
    }
}

/// The buttons for one character of a rule cover two rows of the table: those away from the rule.
fn draw_signs(view: &View, controls: &Controls, drawing: &mut Drawing) {
    let is_rule_low = view.draft.as_ref().is_some_and(|(pair, _)| matches!(pair.state, Colour::Red | Colour::Yellow));
    let strip = rect(BOUNDARY, if is_rule_low { 31 } else { 48 }, 120, 16);
    drawing.fill(strip, BLUE);
    let pitch = strip.width / controls.signs.len() as i32;
    for (index, (sign, name)) in (0..).zip(&controls.signs) {
        let area = rect(strip.x + 1 + index * pitch, strip.y + 1, pitch - 2, 14);
        draw_tile(drawing, area, Colour::from_letter(*sign).unwrap_or(Colour::Yellow), &sign.to_string());
        drawing.hot_spot(area, name);
    }
}

/// The rows under the scores. With many players, only the last of them have room.
fn draw_side(view: &View, drawing: &mut Drawing) {
    let purge = ["PURGE".to_owned(), format!("IN {}", view.turns_until_purge)];
    let brief = view.note.as_ref().and_then(|note| note.brief.as_ref());
    if brief.is_some() {
        drawing.fill(rect(0, 47, BOUNDARY - 1, 17), WHITE);
    }
    if view.ending.is_none() {
        for (row, line) in (0..).zip(brief.unwrap_or(&purge)) {
            drawing.text(point(2, 48 + ROW * row), 1, line, if brief.is_some() { BLUE } else { SKY });
        }
    }
    let mut tops = (view.scores.len() as i32 * score_pitch(view) - 1..40).rev().step_by(ROW as usize);
    for aid in view.controls.iter().filter(|_| view.ending.is_none()).flat_map(|controls| &controls.aids) {
        let Some(top) = tops.next() else { return };
        drawing.text(point(2, top), 1, aid.brief, YELLOW);
        if let Some(name) = aid.name {
            drawing.hot_spot(rect(1, top, BOUNDARY - 2, ROW), name);
        }
    }
    let Some((level, top)) = view.level.zip(tops.next()) else { return };
    if !view.can_pick_level() {
        return drawing.text(point(2, top), 1, format!("LEV. {level}"), SKY);
    }
    drawing.text(point(17, top), 1, level.to_string(), WHITE);
    for (left, sign) in [(1, "-"), (25, "+")] {
        drawing.label(rect(left, top, 13, 7), 1, sign, YELLOW);
        drawing.hot_spot(rect(left, top, 13, ROW), sign);
    }
    if let Some(top) = tops.next() {
        drawing.text(point(5, top), 1, "LEVEL", SKY);
    }
}

/// Up to three players have a bar under their scores.
fn score_pitch(view: &View) -> i32 {
    if view.scores.len() <= 3 { 11 } else { ROW }
}
