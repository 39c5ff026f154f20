//! The card that explains a part: a picture of a ball passing through it, and a few lines.

use super::board::centre;
use super::parts::{draw_ball, draw_part, draw_way};
use crate::games::tumble::lessons::{FIRST_ROW_COVERED, Lesson};
use crate::games::tumble::view::{Spot, lean};
use crate::games::tumble::{Colour, Part};
use crate::machine::picture::{Drawing, Ink, Point, rect};
use crate::machine::text::wrap;

/// A part at work, with the ways in and out.
fn draw_example(drawing: &mut Drawing, at: Point, part: Part) {
    let mut pass = |colour, from: i32, to: Option<i32>| {
        draw_ball(drawing, at.moved(29 * from, -31), colour);
        draw_way(drawing, at.moved(23 * from, -25), at.moved(12 * from, -13));
        if let Some(to) = to {
            draw_way(drawing, at.moved(14 * to, 12), at.moved(29 * to, 27));
        }
    };
    match part {
        Part::Ramp(side) => {
            pass(if lean(side) > 0 { Colour::Blue } else { Colour::Red }, -lean(side), Some(lean(side)))
        }
        Part::Crossover => {
            pass(Colour::Blue, -1, Some(1));
            pass(Colour::Red, 1, Some(-1));
        }
        Part::Bit(side) => pass(Colour::Blue, lean(side), Some(-lean(side))),
        Part::Interceptor => pass(Colour::Blue, -1, None),
        Part::GearBit(_) | Part::Gear => {
            draw_part(drawing, at.moved(0, -23), part, 1.0);
            draw_part(drawing, at.moved(0, 23), part, 1.0);
            return draw_part(drawing, at, Part::Gear, 1.0);
        }
    }
    draw_part(drawing, at, part, 1.0);
    if let Some(value) = part.value() {
        drawing.label(at.moved(if value { 18 } else { -18 }, 0).square(5), 1, &u8::from(value).to_string(), Ink::PEN);
    }
}

pub fn draw(lesson: &Lesson, drawing: &mut Drawing) {
    let corner = centre(0, FIRST_ROW_COVERED.into()).moved(-9, -5);
    let card = rect(corner.x, corner.y, 289, 104);
    drawing.frame(card, Ink::PEN);
    drawing.fill(rect(card.x, card.y, card.width, 15), Ink::PEN);
    drawing.label(rect(card.x, card.y, card.width, 15), 1, &lesson.heading.to_uppercase(), Ink::BACKGROUND);
    draw_example(drawing, corner.moved(46, 61), lesson.part);
    for (row, line) in (0..).zip(wrap(lesson.words, 31)) {
        drawing.text(corner.moved(95, 24 + 12 * row), 1, line, Ink::PEN);
    }
    if drawing.has_pointer {
        drawing.text_before(corner.moved(card.width - 6, 88), 1, "(click to put away)", Ink::PEN);
    }
    drawing.hot_spot(card, Spot::Lesson.name());
}
