//! The display in 480 x 288 pixels of one colour. Each symbol has a texture in place of its colour.

use super::super::play::moves::cell_sign;
use super::super::{Colour, GAME, Pair, Position};
use super::{AIM, LESSON, View};
use crate::machine::picture::{Drawing, Ink, Rect, Texture, point, rect};
use crate::machine::text::counted;

const WIDTH: i32 = 480;
const CELL: i32 = 40;
const TAPE_TOP: i32 = 70;
const PANELS_TOP: i32 = 134;
const SCORES_LEFT: i32 = 296;
const PEN: Ink = Ink::PEN;

pub fn draw(view: &View, drawing: &mut Drawing) {
    drawing.text(point(0, -2), 2, GAME.title.to_uppercase(), PEN);
    match &view.banner {
        Some(banner) => drawing.banner(point(WIDTH, 1), banner),
        None => drawing.text_before(point(WIDTH, -2), 2, &format!("TURN {}", view.turn), PEN),
    }
    drawing.fill(rect(0, 23, WIDTH, 1), PEN);
    draw_machine(view, drawing);
    draw_repertoire(view, drawing);
    draw_scores(view, drawing);
    draw_purge(view, drawing);
}

fn draw_symbol(drawing: &mut Drawing, area: Rect, symbol: Colour) {
    let texture = [Texture::Ruled, Texture::Hatched, Texture::Checked, Texture::Dotted][symbol as usize];
    drawing.frame(area, PEN);
    drawing.shade(area.inset(2), texture, PEN);
    drawing.fill(area.inset(area.width / 5 + 1), Ink::BACKGROUND);
    drawing.label(area, 2, &symbol.to_string(), PEN);
}

fn draw_machine(view: &View, drawing: &mut Drawing) {
    let left = (WIDTH - CELL * i32::from(view.tape.length())) / 2;
    let x_of = |cell: i32| left + (cell - 1) * CELL;
    for (cell, symbol) in (1..).zip(view.tape.symbols()) {
        let x = x_of(cell.into());
        draw_symbol(drawing, rect(x, TAPE_TOP, CELL + 1, CELL + 1), symbol);
        drawing.label(rect(x, TAPE_TOP + CELL + 3, CELL + 1, 11), 1, &cell_sign(cell).to_string(), PEN);
    }
    let Some(head) = view.head else {
        return drawing.label(rect(0, 34, WIDTH, 30), 1, "The head is off the tape, and may be put anywhere.", PEN);
    };
    let body = rect(head.between(x_of) + 5, 32, 31, 24);
    drawing.fill(rect(body.x + 1, body.y, body.width - 2, body.height), PEN);
    drawing.fill(rect(body.x, body.y + 1, body.width, body.height - 2), PEN);
    drawing.pointer(rect(body.x + 5, body.y + body.height, 21, 11), PEN);
    drawing.label(body, 2, &head.state.to_string(), Ink::BACKGROUND);
}

fn draw_repertoire(view: &View, drawing: &mut Drawing) {
    let (left, top, width, height) = (36, PANELS_TOP + 29, 58, 31);
    drawing.label(rect(left, PANELS_TOP, 4 * width, 9), 1, "READING", PEN);
    for (row, letter) in (0..).zip("STATE".chars()) {
        drawing.text(point(0, top + 31 + row * 12), 1, letter, PEN);
    }
    for (index, colour) in (0..).zip(Colour::ALL) {
        drawing.label(rect(left + index * width, top - 19, width, 18), 2, &colour.to_string(), PEN);
        drawing.label(rect(left - 24, top + index * height, 20, height), 2, &colour.to_string(), PEN);
    }
    for pair in Pair::all() {
        let area = rect(left + pair.symbol as i32 * width, top + pair.state as i32 * height, width + 1, height + 1);
        drawing.frame(area, PEN);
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

fn draw_purge(view: &View, drawing: &mut Drawing) {
    let text = format!("PURGE IN {}", counted(view.turns_until_purge, "turn")).to_uppercase();
    drawing.text(point(SCORES_LEFT, 264), 1, text, PEN);
    let all = Position::PURGE_AT as u32;
    draw_tally(drawing, rect(SCORES_LEFT, 278, 15, 10), all, all - view.turns_until_purge as u32);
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

pub fn draw_title(drawing: &mut Drawing) {
    drawing.label(rect(0, 14, WIDTH, 35), 5, &GAME.title.to_uppercase(), PEN);
    drawing.label(rect(0, 60, WIDTH, 12), 1, GAME.credit, PEN);
    drawing.fill(rect(0, 84, WIDTH, 1), PEN);
    drawing.label(rect(0, 100, WIDTH, 12), 1, "HOW TO READ A RULE", PEN);
    for (index, (sign, above, below)) in (0..).zip(LESSON) {
        let area = rect(40 + index * 88, 122, 49, 49);
        match Colour::from_letter(sign) {
            Ok(colour) if index % 2 == 1 => draw_symbol(drawing, area, colour),
            Ok(_) => {
                drawing.fill(area, PEN);
                drawing.label(area, 2, &sign.to_string(), Ink::BACKGROUND);
            }
            Err(_) => {
                drawing.frame(area, PEN);
                drawing.label(area, 3, &sign.to_string(), PEN);
            }
        }
        drawing.label(rect(area.x, 180, area.width, 12), 1, above, PEN);
        drawing.label(rect(area.x, 192, area.width, 12), 1, below, PEN);
    }
    for (row, line) in (0..).zip(AIM) {
        drawing.label(rect(0, 228 + row * 14, WIDTH, 12), 1, line, PEN);
    }
    drawing.fill(rect(0, 274, WIDTH, 1), PEN);
}
