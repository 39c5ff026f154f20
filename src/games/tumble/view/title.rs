//! The title over the list of puzzles.

use super::large::parts::{draw_ball, draw_part, draw_way};
use crate::games::tumble::{Colour, GAME, Part, Side};
use crate::machine::picture::{Bands, Drawing, Fraction, Grid, Hue, Ink, Need, Picture, Room, Style, point, rect};

const MOTTO: &str = "A computer made of ramps, bits, gears and marbles";

/// The game's name, between marbles that tumble through its parts.
pub struct Title;

impl Picture for Title {
    fn describe(&self) -> Vec<String> {
        vec![GAME.title.to_uppercase(), MOTTO.to_owned()]
    }

    fn draw_cells(&self, grid: &mut Grid, _: Fraction) {
        let name = GAME.title.to_uppercase();
        let mut bands = Bands::centred(grid);
        let is_large =
            bands.large_name(&name, |index| Style::BOLD.tinted(if index < 6 { Hue::Blue } else { Hue::Red }));
        if !is_large {
            bands.text(Need::Vital, "  T U R I N G   T U M B L E  ", Style::REVERSE);
        }
        bands.text(Need::Helpful, GAME.credit, Style::DIM);
        bands.text(Need::Useful, MOTTO, Style::PLAIN);
        bands.write(grid);
        if is_large || grid.columns() < MOTTO.len() + 20 {
            return;
        }
        let margin = grid.columns().saturating_sub(Room::USUAL.columns) / 2;
        let sides = [
            (margin + 1, ["BBB_", "    \\", "     (", "    / \\"], Hue::Blue),
            (grid.columns() - margin - 9, ["   _RRR", "  /", " )", "/ \\"], Hue::Red),
        ];
        for (column, rows, hue) in sides {
            for (row, text) in rows.into_iter().enumerate() {
                grid.put(row, column, text, Style::BOLD.tinted(hue));
            }
        }
    }

    fn draw_pixels(&self, drawing: &mut Drawing, _: Fraction) {
        let width = drawing.size.width;
        drawing.label(rect(0, 8, width, 36), 4, &GAME.title.to_uppercase(), Ink::PEN);
        drawing.label(rect(0, 50, width, 12), 1, GAME.credit, Ink::PEN);
        drawing.label(rect(0, 70, width, 12), 1, MOTTO, Ink::PEN);
        drawing.fill(rect(0, 91, width, 1), Ink::PEN);
        let sides = [
            (Colour::Blue, -1, Side::Right, Part::Bit(Side::Right), Part::Crossover),
            (Colour::Red, 1, Side::Left, Part::GearBit(Side::Left), Part::Interceptor),
        ];
        for (colour, lean, inwards, bit, last) in sides {
            let at = |inset: i32, y| point(width / 2 + lean * (width / 2 - 1 - inset), y);
            drawing.line(at(1, 13), at(40, 17), 2, Ink::PEN);
            for index in 0..3 {
                draw_ball(drawing, at(8 + 12 * index, 6 + index), colour);
            }
            draw_part(drawing, at(54, 27), Part::Ramp(inwards), 1.0);
            draw_part(drawing, at(62, 51), bit, 1.0);
            draw_way(drawing, at(50, 56), at(40, 65));
            draw_part(drawing, at(28, 78), last, 1.0);
            draw_ball(drawing, at(55, 18), colour);
        }
    }
}
