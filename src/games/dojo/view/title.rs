//! The title above the list of bots, with the player's place on the ladder.

use super::super::GAME;
use super::figures::{self, FIGHTER, RUNG};
use crate::machine::picture::{Bands, Drawing, Fraction, Grid, Hue, Ink, Need, Picture, Style, point, rect};

const FIGURES: [[&str; 2]; 3] = [[" [oo]   ", "   [oo] "], ["/|##|--o", "o--|##|\\"], [" /  \\   ", "   /  \\ "]];

/// The banner of the list of bots.
pub struct Title {
    /// Whether each rung has been beaten.
    pub marks: Vec<bool>,
}

impl Picture for Title {
    fn describe(&self) -> Vec<String> {
        vec![GAME.title.to_uppercase(), format!("The ladder: {}.", figures::ladder_score(&self.marks))]
    }

    fn draw_cells(&self, grid: &mut Grid, _: Fraction) {
        let (rungs, score) = (figures::ladder_text(&self.marks), figures::ladder_score(&self.marks));
        let ladder = format!("Ladder {rungs} {score}");
        let name = GAME.title.to_uppercase();
        let mut bands = Bands::centred(grid);
        let is_large =
            bands.large_name(&name, |index| Style::BOLD.tinted(if index < 4 { Hue::Blue } else { Hue::Red }));
        if !is_large {
            bands.spaced_name(Need::Vital, &name);
        }
        bands.text(Need::Helpful, GAME.credit, Style::DIM);
        if !bands.add(Need::Useful, 1, |band| band.centre(0, &ladder, Style::PLAIN)) {
            bands.text(Need::Useful, &format!("{rungs} {score}"), Style::PLAIN);
        }
        bands.write(grid);
        let middle = grid.columns() / 2;
        if let Some(left) = middle.checked_sub(34).filter(|_| !is_large) {
            for (row, [fighter, rival]) in FIGURES.into_iter().enumerate() {
                grid.put(row, left, fighter, Style::PLAIN);
                grid.put(row, middle + 26, rival, Style::PLAIN);
            }
        }
    }

    fn draw_pixels(&self, drawing: &mut Drawing, _: Fraction) {
        let width = drawing.size.width;
        drawing.sprite(point(8, 12), 5, &FIGHTER, drawing.pen(Hue::Blue));
        figures::draw_rival(drawing, point(width - 73, 12), 5, drawing.pen(Hue::Red));
        drawing.label(rect(0, 6, width, 35), 5, &GAME.title.to_uppercase(), Ink::PEN);
        drawing.label(rect(0, 48, width, 12), 1, GAME.credit, Ink::PEN);
        let left = 126;
        drawing.text_before(point(left - 5, 70), 1, "Ladder", Ink::PEN);
        figures::draw_ladder(drawing, point(left, 69), &self.marks);
        let right = left + RUNG * self.marks.len() as i32 + 7;
        drawing.text(point(right, 70), 1, figures::ladder_score(&self.marks), Ink::PEN);
    }
}
