//! The title: what a turn does, and the levels to choose from with the player's record at each.

use std::ops::Range;

use super::super::GAME;
use super::super::progress::Progress;
use super::super::rules::puzzle::HIGHEST_LEVEL;
use super::{AIM, draw_tile};
use crate::machine::picture::{Bands, Drawing, Grid, Hue, Ink, Item, Need, Place, Style, USUAL_ROWS, point, rect};

const PEN: Ink = Ink::PEN;
const LEVELS_SHOWN: u8 = 10;
/// A square before and after its turn, in reading order.
const LESSON: [&str; 2] = ["BFAE", "ABEF"];

/// The picture at the level question.
pub struct Title<'a> {
    /// The level that RETURN chooses.
    pub usual_level: u8,
    pub progress: &'a Progress,
}

impl Title<'_> {
    /// The levels that can be clicked, which lie round the usual one.
    pub fn levels(&self) -> Range<u8> {
        let first = self.usual_level.saturating_sub(LEVELS_SHOWN - 3).clamp(1, HIGHEST_LEVEL + 1 - LEVELS_SHOWN);
        first..first + LEVELS_SHOWN
    }

    /// The fewest moves at a level, in two characters.
    fn record(&self, level: u8) -> String {
        match self.progress.best(level.into()) {
            Some(100..) => "**".to_owned(),
            Some(moves) => moves.to_string(),
            None => "·".to_owned(),
        }
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        if drawing.is_compact() { self.draw_small(drawing) } else { self.draw_large(drawing) }
    }

    fn draw_large(&self, drawing: &mut Drawing) {
        for (index, letter) in (0..).zip(GAME.title.to_uppercase().chars()) {
            draw_tile(drawing, rect(69 + 58 * index, 4, 52, 52), 5, &letter.to_string(), index % 2 == 0);
        }
        drawing.label(rect(0, 63, 480, 12), 1, GAME.credit, PEN);
        drawing.fill(rect(0, 82, 480, 1), PEN);
        for (left, letters) in [100, 306].into_iter().zip(LESSON) {
            for (place, letter) in (0..).zip(letters.chars()) {
                let area = rect(left + place % 2 * 39, 95 + place / 2 * 39, 35, 35);
                draw_tile(drawing, area, 3, &letter.to_string(), letters == LESSON[1]);
            }
        }
        drawing.label(rect(180, 110, 120, 12), 1, "B TURNS IT", PEN);
        drawing.fill(rect(198, 131, 70, 3), PEN);
        drawing.polygon([point(266, 124), point(282, 132), point(266, 140)], PEN);
        for (row, line) in (0..).zip(AIM) {
            drawing.label(rect(0, 179 + 13 * row, 480, 12), 1, line, PEN);
        }
        drawing.fill(rect(0, 214, 480, 1), PEN);
        drawing.text(point(0, 235), 1, "LEVEL", PEN);
        drawing.text(point(0, 263), 1, "YOUR RECORD", PEN);
        for (index, level) in (0..).zip(self.levels()) {
            let area = rect(85 + 40 * index, 224, 35, 33);
            draw_tile(drawing, area, 2, &level.to_string(), level == self.usual_level);
            drawing.label(rect(area.x, 263, area.width, 12), 1, &self.record(level), PEN);
            drawing.hot_spot(area, level.to_string());
        }
        drawing.fill(rect(0, 282, 480, 1), PEN);
    }

    fn draw_small(&self, drawing: &mut Drawing) {
        for (index, letter) in (0..).zip(GAME.title.to_uppercase().chars()) {
            draw_tile(drawing, rect(15 + 22 * index, 1, 20, 20), 2, &letter.to_string(), index % 2 == 0);
        }
        drawing.label(rect(0, 24, 160, 7), 1, "BY ROBERT NEWMAN, 1984", PEN);
        drawing.label(rect(0, 33, 160, 7), 1, "PUT A TO P IN ORDER", PEN);
        for (index, level) in (0..).zip(self.levels()) {
            let area = rect(16 * index, 43, 15, 11);
            draw_tile(drawing, area, 1, &level.to_string(), level == self.usual_level);
            drawing.label(rect(area.x, 56, area.width, 7), 1, &self.record(level), PEN);
            drawing.hot_spot(area, level.to_string());
        }
    }

    pub fn write(&self, grid: &mut Grid) {
        let name = GAME.title.to_uppercase();
        let room = grid.room();
        let middle = room.columns / 2;
        let left = middle.saturating_sub(18);
        let mut bands = Bands::centred(grid);
        let boxed = |band: &mut Grid| {
            band.boxes(Place::new(0, left), 1, name.len(), 5, Style::DIM);
            for (index, letter) in name.chars().enumerate() {
                band.put(1, left + 3 + 6 * index, &letter.to_string(), Style::BOLD);
            }
        };
        let is_named = room.is_tall() && bands.large_name(&name, |_| Style::BOLD.tinted(Hue::Green))
            || room.rows >= USUAL_ROWS && bands.add(Need::Useful, 3, boxed);
        if !is_named {
            bands.spaced_name(Need::Useful, &name);
        }
        bands.text(Need::Ornament, GAME.credit, Style::DIM);
        if room.is_tall() {
            bands.gap();
        }
        bands.add(Need::Helpful, 5, |band| {
            for (column, letters) in [left, left + 28].into_iter().zip(LESSON) {
                band.boxes(Place::new(0, column), 2, 2, 3, Style::DIM);
                for (place, letter) in letters.chars().enumerate() {
                    band.put(1 + place / 2 * 2, column + 2 + place % 2 * 4, &letter.to_string(), Style::PLAIN);
                }
            }
            band.put(2, left + 12, "B turns it  →", Style::PLAIN);
        });
        if room.is_tall() {
            bands.gap();
        }
        if !bands
            .add(Need::Useful, 2, |band| (0..).zip(AIM).for_each(|(row, line)| band.centre(row, line, Style::PLAIN)))
        {
            bands.text(Need::Useful, &AIM.join(" "), Style::PLAIN);
        }
        bands.gap();
        self.add_levels(&mut bands, middle);
        bands.write(grid);
    }

    /// The levels over the player's records, with labels if there is room. The narrowest screen gets no records.
    fn add_levels(&self, bands: &mut Bands, middle: usize) {
        let style = |level| if level == self.usual_level { Style::REVERSE } else { Style::PLAIN };
        let write_row = |band: &mut Grid, left: usize, pitch: usize| {
            for (index, level) in self.levels().enumerate() {
                band.button(0, left + pitch * index, &format!("[{level:>2}]"), style(level), level.to_string());
                band.put(1, left + pitch * index + 1, &format!("{:>2}", self.record(level)), Style::DIM);
            }
        };
        let labelled = |band: &mut Grid| {
            let left = middle.saturating_sub(31);
            band.put(0, left, "Level", Style::PLAIN);
            band.put(1, left, "Your record", Style::DIM);
            write_row(band, left + 13, 5);
        };
        if bands.add(Need::Vital, 2, labelled) {
            return;
        }
        bands.text(Need::Useful, if middle >= 20 { "Levels, over your records" } else { "Levels" }, Style::DIM);
        if !bands.add(Need::Vital, 2, |band| write_row(band, middle.saturating_sub(20), 4)) {
            let button = |level: u8| Item::button(format!("{level:>2}"), style(level), level.to_string());
            bands.items(Need::Vital, self.levels().map(button));
        }
    }
}
