//! The display in 480 x 288 pixels of one colour. Each symbol has a texture in place of its colour.

use super::super::play::moves::cell_sign;
use super::super::play::questions::pair_hot_spot;
use super::super::{Colour, GAME, Pair, Position, level};
use super::controls::Controls;
use super::{View, hue};
use crate::machine::picture::{Drawing, Ink, Rect, Texture, point, rect};
use crate::machine::text::wrap;

const WIDTH: i32 = 480;
const CELL: i32 = 40;
const TAPE_TOP: i32 = 70;
const PANELS_TOP: i32 = 134;
const SCORES_LEFT: i32 = 296;
const CONTROLS: Rect = rect(SCORES_LEFT, 253, WIDTH - SCORES_LEFT, 35);
const PEN: Ink = Ink::PEN;

pub fn draw(view: &View, drawing: &mut Drawing) {
    drawing.text(point(0, -2), 2, GAME.title.to_uppercase(), PEN);
    match &view.banner {
        Some(banner) if view.ending.is_none() => drawing.banner(point(WIDTH, 1), banner),
        _ => drawing.text_before(point(WIDTH, -2), 2, &format!("TURN {}", view.turn), PEN),
    }
    drawing.fill(rect(0, 23, WIDTH, 1), PEN);
    draw_level(view, drawing);
    draw_machine(view, drawing);
    draw_note(view, drawing);
    draw_scores(view, drawing);
    if let Some(ending) = &view.ending {
        return ending.draw_large(drawing, rect(0, PANELS_TOP, 270, 154), CONTROLS);
    }
    draw_repertoire(view, drawing);
    drawing.text_before(point(WIDTH, PANELS_TOP - 2), 1, &format!("PURGE IN {}", view.turns_until_purge), PEN);
    if let Some(controls) = &view.controls {
        draw_controls(controls, drawing);
    }
}

/// The ink of a symbol or a state, on a surface that has colours.
fn ink_of(drawing: &Drawing, colour: Colour) -> Ink {
    drawing.pen(hue(colour))
}

pub fn draw_symbol(drawing: &mut Drawing, area: Rect, symbol: Colour) {
    let texture = [Texture::Ruled, Texture::Hatched, Texture::Checked, Texture::Dotted][symbol as usize];
    let ink = ink_of(drawing, symbol);
    drawing.frame(area, PEN);
    // Colours need no texture, and an outline is all that a storage tube would make of it.
    if drawing.can_erase {
        drawing.shade(area.inset(2), if drawing.has_hues { Texture::Solid } else { texture }, ink);
    }
    drawing.fill(area.inset(area.width / 5 + 1), Ink::BACKGROUND);
    drawing.label(area, 2, &symbol.to_string(), ink);
}

fn draw_machine(view: &View, drawing: &mut Drawing) {
    let left = (WIDTH - CELL * i32::from(view.tape.length())) / 2;
    let x_of = |cell: i32| left + (cell - 1) * CELL;
    for (cell, symbol) in (1..).zip(view.tape.symbols()) {
        let x = x_of(cell.into());
        draw_symbol(drawing, rect(x, TAPE_TOP, CELL + 1, CELL + 1), symbol);
        drawing.label(rect(x, TAPE_TOP + CELL + 3, CELL + 1, 11), 1, &cell_sign(cell).to_string(), PEN);
        if view.can_pick_cell() {
            drawing.hot_spot(rect(x, TAPE_TOP, CELL + 1, CELL + 1), cell.to_string());
        }
        if view.picked == Some(cell) {
            drawing.pointer(rect(x + 10, TAPE_TOP - 14, 21, 11), PEN);
        }
    }
    let Some(head) = view.head else { return };
    let body = rect(head.between(x_of) + 5, 32, 31, 24);
    let ink = ink_of(drawing, head.state);
    drawing.fill(rect(body.x + 1, body.y, body.width - 2, body.height), ink);
    drawing.fill(rect(body.x, body.y + 1, body.width, body.height - 2), ink);
    drawing.pointer(rect(body.x + 5, body.y + body.height, 21, 11), ink);
    drawing.label(body, 2, &head.state.to_string(), Ink::BACKGROUND);
}

fn draw_repertoire(view: &View, drawing: &mut Drawing) {
    let (left, top, width, height) = (36, PANELS_TOP + 29, 58, 31);
    drawing.label(rect(left, PANELS_TOP, 4 * width, 9), 1, "READING", PEN);
    for (row, letter) in (0..).zip("STATE".chars()) {
        drawing.text(point(0, top + 31 + row * 12), 1, letter, PEN);
    }
    for (index, colour) in (0..).zip(Colour::ALL) {
        drawing.label(rect(left + index * width, top - 19, width, 18), 2, &colour.to_string(), ink_of(drawing, colour));
        drawing.label(
            rect(left - 24, top + index * height, 20, height),
            2,
            &colour.to_string(),
            ink_of(drawing, colour),
        );
    }
    for pair in Pair::all() {
        let area = rect(left + pair.symbol as i32 * width, top + pair.state as i32 * height, width + 1, height + 1);
        drawing.frame(area, PEN);
        if view.can_pick(pair) {
            drawing.hot_spot(area, pair_hot_spot(pair));
        }
        let lit = view.lit == Some(pair);
        if lit {
            drawing.fill(area.inset(2), PEN);
        }
        let text = view.action(pair).unwrap_or_else(|| if lit { "?" } else { "" }.to_owned());
        drawing.label(area, 2, &text, if lit { Ink::BACKGROUND } else { PEN });
    }
}

fn draw_scores(view: &View, drawing: &mut Drawing) {
    let (scale, pitch) = if view.scores.len() <= 3 { (2, 108 / view.scores.len().max(3) as i32) } else { (1, 18) };
    drawing.text(point(SCORES_LEFT, PANELS_TOP - 2), 1, format!("FIRST TO {}", Position::GOAL), PEN);
    for ((row, &(name, score)), player) in (0..).zip(&view.scores).zip(0..) {
        let top = PANELS_TOP + 10 + row * pitch;
        if player == view.marked {
            drawing.text(point(SCORES_LEFT - 8 * scale, top), scale, "→", PEN);
        }
        drawing.text(point(SCORES_LEFT, top), scale, name, PEN);
        drawing.text_before(point(WIDTH, top), scale, &view.running_score(player).to_string(), PEN);
        draw_tally(drawing, rect(SCORES_LEFT, top + 12 * scale, 9, 3 * scale + 1), Position::GOAL, score);
    }
}

/// A row of `all` boxes across the panel, of which the first `full` are solid.
fn draw_tally(drawing: &mut Drawing, first: Rect, all: u32, full: u32) {
    let pitch = first.width.min((WIDTH - first.x + 2) / all as i32 + 1);
    let span = WIDTH - first.x - (pitch - 2);
    for index in 0..all {
        let area = rect(first.x + index as i32 * span / (all as i32 - 1), first.y, pitch - 2, first.height);
        if index < full {
            drawing.fill(area, PEN);
        } else {
            drawing.frame(area, PEN);
        }
    }
}

/// A box with a word in it, which can be clicked if it has a name.
pub fn draw_button(drawing: &mut Drawing, area: Rect, scale: i32, text: &str, name: Option<&str>) {
    drawing.frame(area, PEN);
    drawing.label(area, scale, text, PEN);
    if let Some(name) = name {
        drawing.hot_spot(area, name);
    }
}

fn draw_controls(controls: &Controls, drawing: &mut Drawing) {
    drawing.text(point(CONTROLS.x, CONTROLS.y - 1), 1, controls.caption.to_uppercase(), PEN);
    let pitch = 112 / controls.signs.len() as i32;
    for (index, (sign, name)) in (0..).zip(&controls.signs) {
        let area = rect(CONTROLS.x + index * pitch, CONTROLS.y + 11, pitch - 3, 24);
        draw_button(drawing, area, 2, &sign.to_string(), controls.signs_are_live.then_some(name));
    }
    for (row, aid) in (0..).zip(&controls.aids) {
        draw_button(drawing, rect(WIDTH - 68, CONTROLS.y + 19 * row, 68, 16), 1, aid.text, aid.name);
    }
}

/// The level stands after the title, and is a row of buttons while it can be changed.
fn draw_level(view: &View, drawing: &mut Drawing) {
    let Some(chosen) = view.level else { return };
    if !view.can_pick_level() {
        return drawing.text(point(186, 8), 1, format!("LEVEL {chosen}"), PEN);
    }
    drawing.text(point(186, 8), 1, "LEVEL", PEN);
    for (index, level) in (0..).zip(level::all()) {
        let area = rect(222 + 22 * index, 2, 19, 18);
        draw_button(drawing, area, 1, &level.to_string(), Some(&level::hot_spot(level)));
        if level == chosen {
            drawing.fill(area, PEN);
            drawing.label(area, 1, &level.to_string(), Ink::BACKGROUND);
        }
    }
    drawing.text(point(336, 8), 1, level::word(chosen), PEN);
}

/// A note stands over the tape, on the side away from the head.
fn draw_note(view: &View, drawing: &mut Drawing) {
    let Some(note) = &view.note else { return };
    let Some(head) = view.head else { return drawing.label(rect(0, 30, WIDTH, 20), 1, &note.text, PEN) };
    let area = rect(if 2 * head.to > view.tape.length() { 0 } else { WIDTH - 208 }, 31, 208, 32);
    drawing.frame(area, PEN);
    if note.is_warning {
        drawing.fill(area, PEN);
    }
    let lines = wrap(&note.text, 33);
    for (row, line) in (0..).zip(&lines) {
        let top = area.y + 16 - 6 * lines.len() as i32 + 12 * row;
        drawing.label(rect(area.x, top, area.width, 12), 1, line, if note.is_warning { Ink::BACKGROUND } else { PEN });
    }
}
