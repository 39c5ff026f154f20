//! The picture in two colours: 160 x 64 pixels for a television, and 480 x 288 otherwise.
//!
//! A letter that is in its right place is shown solid.

use super::super::GAME;
use super::super::play::keys::KEYS;
use super::super::play::moves::Phase;
use super::{AIM, View};
use crate::machine::picture::{Drawing, Ink, Palette, Point, Rgb, Texture, point, rect};
use crate::machine::text::wrap;

const PEN: Ink = Ink::PEN;
const BRIEF_KEYS: [&str; 5] = ["S SWAP", "T UNDO", "R RESET", "? HINT", "Q QUIT"];
const ANSWER_KEYS: [&str; 5] = ["ANY KEY", "   NEXT", "GO  ALL", "÷   YOU", "   PLAY"];

/// Newman's colours once the answer has been asked for are not recorded. These are ours.
const AFTER_REVEALING: Palette = {
    let (ground, pen) = (Rgb(154, 0, 0), Rgb(255, 252, 78));
    Palette { left: [ground, pen, pen, pen], right: [ground, pen, pen, pen], boundary: 0 }
};

pub fn draw(view: &View, drawing: &mut Drawing) {
    drawing.palette = view.revealed().map(|_| AFTER_REVEALING);
    if drawing.is_compact() { draw_small(view, drawing) } else { draw_large(view, drawing) }
}

fn draw_tiles(view: &View, drawing: &mut Drawing, corner: Point, pitch: i32, side: i32, scale: i32) {
    for tile in &view.tiles {
        let inset = ((1.0 - tile.size) * side as f32 / 2.0).round() as i32;
        let along = |cells: f32| (cells * pitch as f32).round() as i32;
        let area = rect(corner.x + along(tile.column), corner.y + along(tile.row), side, side).inset(inset);
        drawing.frame(area, PEN);
        if tile.is_home {
            drawing.fill(area, PEN);
        }
        drawing.label(area, scale, &tile.letter.to_string(), if tile.is_home { Ink::BACKGROUND } else { PEN });
    }
}

fn draw_small(view: &View, drawing: &mut Drawing) {
    draw_tiles(view, drawing, point(48, 0), 16, 15, 1);
    let mut column = |left: i32, top: i32, lines: &[String]| {
        (0..).zip(lines).for_each(|(row, line)| drawing.label(rect(left, top + 8 * row, 44, 7), 1, line, PEN));
    };
    column(1, 1, &[GAME.title.to_uppercase()]);
    match (view.position, view.verdict) {
        (None, _) => {
            column(1, 20, &wrap("BY ROBERT NEWMAN", 7));
            column(115, 12, &wrap("PUT THE LETTERS IN THIS ORDER", 7));
        }
        (_, Some(verdict)) => column(1, 20, &wrap(verdict, 7)),
        (Some(position), None) => {
            let keys = if position.phase == Phase::Answering { ANSWER_KEYS } else { BRIEF_KEYS };
            (0..).zip(keys).for_each(|(row, key)| drawing.text(point(2, 12 + 8 * row), 1, key, PEN));
        }
    }
    drawing.fill(rect(5, 9, 35, 1), PEN);
    let mut top = 1;
    for (label, value) in view.facts() {
        // Seven characters fit, so a name takes two rows and the rest are cut to fit one.
        let lines = match (label, 6_usize.saturating_sub(value.len())) {
            ("PUZZLE", _) => vec![label.to_owned(), value],
            ("SWAP", _) => vec![format!("S  {value}")],
            (_, 5..) => vec![format!("{label:.5} {value}")],
            _ => vec![format!("{label:.3}{value:>4}")],
        };
        for line in lines {
            drawing.text(point(116, top), 1, line, PEN);
            top += 8;
        }
        top += 3;
    }
    if let Some(count) = view.revealed() {
        let area = rect(1, 53, 45, 10);
        drawing.fill(area, PEN);
        drawing.label(area, 1, &format!("SEEN {}", count.min(99)), Ink::BACKGROUND);
    }
}

fn draw_large(view: &View, drawing: &mut Drawing) {
    drawing.text(point(0, -2), 2, GAME.title.to_uppercase(), PEN);
    match view.verdict {
        Some(verdict) => drawing.banner(point(480, 1), verdict),
        None => drawing.text_before(point(480, 8), 1, GAME.credit, PEN),
    }
    drawing.fill(rect(0, 23, 480, 1), PEN);

    // With one colour, the ground under the tiles changes in place of the colours.
    let tray = rect(126, 31, 226, 226);
    drawing.frame(tray, PEN);
    if view.revealed().is_some() {
        drawing.shade(tray.inset(1), Texture::Checked, PEN);
    }
    draw_tiles(view, drawing, point(tray.x + 8, tray.y + 8), 54, 48, 4);
    for (row, line) in (0..).zip(AIM) {
        drawing.label(rect(0, 263 + 12 * row, 480, 12), 1, line, PEN);
    }
    for (row, (label, value)) in (0..).zip(view.facts()) {
        drawing.text(point(0, 30 + 34 * row), 1, label, PEN);
        drawing.text(point(0, 39 + 34 * row), 2, value, PEN);
    }
    if let Some(count) = view.revealed() {
        let area = rect(0, 217, 108, 40);
        drawing.text(point(0, 203), 1, "REVEALED", PEN);
        drawing.fill(area, PEN);
        drawing.label(area, 3, &count.to_string(), Ink::BACKGROUND);
    }
    for (row, (key, does)) in (0..).zip(KEYS.menu()) {
        drawing.text(point(376, 27 + 39 * row), 2, key, PEN);
        drawing.text(point(376, 50 + 39 * row), 1, does, PEN);
    }
}
