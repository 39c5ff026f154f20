//! The picture in 480 x 288 pixels of one colour.

use super::super::GAME;
use super::{View, draw_board};
use crate::machine::picture::{Drawing, Hue, Ink, Texture, point, rect};

const PEN: Ink = Ink::PEN;

pub fn draw(view: &View, drawing: &mut Drawing) {
    drawing.text(point(0, -2), 2, GAME.title.to_uppercase(), PEN);
    match view.verdict {
        Some(verdict) => drawing.banner(point(480, 1), verdict),
        None => drawing.text_before(point(480, 8), 1, GAME.credit, PEN),
    }
    drawing.fill(rect(0, 23, 480, 1), PEN);

    // With one colour, the ground under the tiles changes in place of the colours.
    let tray = rect(126, 31, 226, 226);
    drawing.frame(tray, PEN);
    if view.revealed().is_some() && drawing.can_erase {
        let texture = if drawing.has_hues { Texture::Solid } else { Texture::Checked };
        drawing.shade(tray.inset(1), texture, drawing.pen(Hue::Red));
    }
    draw_board(view, drawing, point(tray.x + 8, tray.y + 8), 54, 48, 4);
    for (row, line) in (0..).zip(view.footnote()) {
        drawing.label(rect(0, 263 + 12 * row, 480, 12), 1, &line, PEN);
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
    for (row, offer) in (0..).zip(&view.offers) {
        let area = rect(368, 31 + 46 * row, 112, 42);
        drawing.frame(area, PEN);
        drawing.label(rect(area.x, area.y + 6, area.width, 16), 2, offer.cap, PEN);
        drawing.label(rect(area.x, area.y + 26, area.width, 11), 1, &offer.does, PEN);
        drawing.hot_spot(area, offer.name());
    }
}
