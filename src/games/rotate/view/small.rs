//! The picture in 160 x 64 pixels of two colours.

use super::super::GAME;
use super::{View, draw_board};
use crate::machine::picture::{Drawing, Ink, point, rect};
use crate::machine::text::wrap;

const PEN: Ink = Ink::PEN;
const ROW: i32 = 8;
/// The characters that fit on either side of the board.
const SIDE: usize = 7;

pub fn draw(view: &View, drawing: &mut Drawing) {
    draw_board(view, drawing, point(48, 0), 16, 15, 1);
    let mut top = 12;
    if let Some(verdict) = view.verdict {
        drawing.fill(rect(1, 0, 45, 25), PEN);
        let lines = wrap(verdict, SIDE);
        for (row, line) in (0..).zip(&lines) {
            let y = 13 - ROW * lines.len() as i32 / 2 + ROW * row;
            drawing.label(rect(1, y, 45, 7), 1, line, Ink::BACKGROUND);
        }
        top = 28;
    } else {
        drawing.label(rect(1, 1, 44, 7), 1, &GAME.title.to_uppercase(), PEN);
        drawing.fill(rect(5, 9, 35, 1), PEN);
    }
    for (row, offer) in (0..).zip(&view.offers) {
        drawing.text(point(2, top + ROW * row), 1, offer.brief, PEN);
        drawing.hot_spot(rect(1, top + ROW * row, 45, ROW), offer.name());
    }
    if let Some(count) = view.revealed() {
        draw_box(drawing, &format!("SEEN {}", count.min(99)));
    } else if view.is_record {
        draw_box(drawing, "RECORD!");
    } else if let Some(best) = view.best {
        drawing.text(point(2, 56), 1, format!("REC{:>4}", best.min(999)), PEN);
    }
    draw_facts(view, drawing);
}

/// The reverse box at the lower left.
fn draw_box(drawing: &mut Drawing, text: &str) {
    let area = rect(1, 53, 45, 10);
    drawing.fill(area, PEN);
    drawing.label(area, 1, text, Ink::BACKGROUND);
}

fn draw_facts(view: &View, drawing: &mut Drawing) {
    let mut top = 1;
    for (label, value) in view.facts() {
        // A name takes two rows, and the rest are cut to fit one.
        let lines = match (label, value.len()) {
            ("PUZZLE", _) => vec![label.to_owned(), value],
            ("SWAP", _) => vec![format!("S  {value}")],
            (_, 1) => vec![format!("{label:.5} {value}")],
            _ => vec![format!("{label:.3}{value:>4}")],
        };
        for line in lines {
            drawing.text(point(116, top), 1, line, PEN);
            top += ROW;
        }
        top += 3;
    }
}
