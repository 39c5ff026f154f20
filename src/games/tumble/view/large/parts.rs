//! The parts and the balls. Blue balls are solid and red ones hollow.

use crate::games::tumble::view::lean;
use crate::games::tumble::{Colour, Part};
use crate::machine::picture::{Drawing, Hue, Ink, Point, Texture};

fn polar(at: Point, reach: f32, turns: f32) -> Point {
    let (sine, cosine) = (turns * std::f32::consts::TAU).sin_cos();
    at.moved((reach * sine).round() as i32, (-reach * cosine).round() as i32)
}

fn ball_ink(drawing: &Drawing, colour: Colour) -> Ink {
    drawing.pen(if colour == Colour::Red { Hue::Red } else { Hue::Blue })
}

pub fn draw_ball(drawing: &mut Drawing, at: Point, colour: Colour) {
    drawing.disc(at.square(6), Ink::BACKGROUND);
    drawing.disc(at.square(5), ball_ink(drawing, colour));
    if colour == Colour::Red {
        drawing.disc(at.square(4), Ink::BACKGROUND);
    }
    let ink = if colour == Colour::Red { ball_ink(drawing, colour) } else { Ink::BACKGROUND };
    drawing.label(at.square(5), 1, &colour.letter().to_ascii_uppercase().to_string(), ink);
}

/// A ball that is wanted, with every other dot left out. One that may have either colour is a question mark.
pub fn draw_ghost(drawing: &mut Drawing, at: Point, colour: Option<Colour>) {
    let Some(colour) = colour else { return drawing.label(at.square(5), 1, "?", Ink::PEN) };
    drawing.disc(at.square(5), ball_ink(drawing, colour));
    if colour == Colour::Red {
        drawing.disc(at.square(3), Ink::BACKGROUND);
    }
    drawing.shade(at.square(5), Texture::Checked, Ink::BACKGROUND);
}

/// A five-pointed star, which is an outline until it is earned.
pub fn draw_star(drawing: &mut Drawing, at: Point, is_earned: bool) {
    let corner = |index: u8| polar(at, if index.is_multiple_of(2) { 15.0 } else { 6.2 }, f32::from(index) / 10.0);
    for index in 0..10 {
        drawing.line(corner(index), corner(index + 1), 1, drawing.pen(Hue::Yellow));
        if is_earned {
            drawing.polygon([at, corner(index), corner(index + 1)], drawing.pen(Hue::Yellow));
        }
    }
}

/// A dotted line with a head, for the way that a ball goes.
pub fn draw_way(drawing: &mut Drawing, from: Point, to: Point) {
    let (right, down) = (to.x - from.x, to.y - from.y);
    let dots = (right.abs().max(down.abs()) / 3).max(1);
    for dot in 0..dots {
        drawing.fill(from.moved(right * dot / dots, down * dot / dots).square(0), Ink::PEN);
    }
    let back = (-right as f32).atan2(down as f32) / std::f32::consts::TAU;
    drawing.polygon([to, polar(to, 6.0, back - 0.08), polar(to, 6.0, back + 0.08)], Ink::PEN);
}

fn draw_cog(drawing: &mut Drawing, at: Point, twist: f32) {
    for tooth in 0..8_u8 {
        drawing.line(at, polar(at, 9.5, f32::from(tooth) / 8.0 + twist), 3, drawing.pen(Hue::Red));
    }
    drawing.disc(at.square(8), drawing.pen(Hue::Red));
    drawing.disc(at.square(7), Ink::BACKGROUND);
}

/// `tilt` runs from -1, pointing left, to 1.
fn draw_arrow(drawing: &mut Drawing, at: Point, reach: f32, tilt: f32) {
    let turns = tilt / 8.0;
    drawing.line(polar(at, reach * 0.8, turns + 0.5), at, 3, drawing.pen(Hue::Yellow));
    drawing.polygon(
        [polar(at, reach, turns), polar(at, reach * 0.6, turns + 0.25), polar(at, reach * 0.6, turns - 0.25)],
        drawing.pen(Hue::Yellow),
    );
}

/// `settled` is how much of its latest turn a bit has finished, from 0 to 1.
pub fn draw_part(drawing: &mut Drawing, at: Point, part: Part, settled: f32) {
    let tilt = |side| lean(side) as f32 * (2.0 * settled - 1.0);
    match part {
        Part::Ramp(side) => {
            let lean = lean(side);
            drawing.line(at.moved(-10 * lean, -5), at.moved(10 * lean, 6), 3, drawing.pen(Hue::Green));
            drawing.line(at.moved(-10 * lean, -5), at.moved(-11 * lean, -9), 1, drawing.pen(Hue::Green));
        }
        Part::Crossover => {
            for lean in [-1, 1] {
                drawing.line(at.moved(-8 * lean, -8), at.moved(8 * lean, 8), 5, Ink::PEN);
                drawing.line(at.moved(-9 * lean, -9), at.moved(9 * lean, 9), 3, Ink::BACKGROUND);
            }
        }
        Part::Bit(side) => draw_arrow(drawing, at, 11.0, tilt(side)),
        Part::GearBit(side) => {
            draw_cog(drawing, at, tilt(side) / 8.0);
            draw_arrow(drawing, at, 6.5, tilt(side));
        }
        Part::Gear => {
            draw_cog(drawing, at, 1.0 / 16.0 + settled / 4.0);
            drawing.disc(at.square(2), Ink::PEN);
        }
        Part::Interceptor => {
            let corners = [(-8, -9), (-8, -1), (-4, 3), (4, 3), (8, -1), (8, -9)].map(|(x, y)| at.moved(x, y));
            corners.windows(2).for_each(|pair| drawing.line(pair[0], pair[1], 3, Ink::PEN));
        }
    }
}
