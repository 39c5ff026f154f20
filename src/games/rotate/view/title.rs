//! The title: what a turn does, and the levels to choose from with the player's record at each.

use std::ops::Range;

use super::super::GAME;
use super::super::progress::Progress;
use super::super::rules::puzzle::HIGHEST_LEVEL;
use super::{AIM, draw_tile};
use crate::machine::picture::{Drawing, Grid, Ink, Place, Style, point, rect};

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
        let middle = grid.columns() / 2;
        let left = middle.saturating_sub(18);
        grid.boxes(Place { row: 0, column: left }, 1, GAME.title.len(), 5, Style::DIM);
        for (index, letter) in GAME.title.to_uppercase().chars().enumerate() {
            grid.put(1, left + 3 + 6 * index, &letter.to_string(), Style::BOLD);
        }
        grid.centre(3, GAME.credit, Style::DIM);
        for (column, letters) in [left, left + 28].into_iter().zip(LESSON) {
            grid.boxes(Place { row: 4, column }, 2, 2, 3, Style::DIM);
            for (place, letter) in letters.chars().enumerate() {
                grid.put(5 + place / 2 * 2, column + 2 + place % 2 * 4, &letter.to_string(), Style::PLAIN);
            }
        }
        grid.put(6, left + 12, "B turns it  →", Style::PLAIN);
        for (row, line) in AIM.iter().enumerate() {
            grid.centre(9 + row, line, Style::PLAIN);
        }
        let left = middle.saturating_sub(31);
        grid.put(12, left, "Level", Style::PLAIN);
        grid.put(13, left, "Your record", Style::DIM);
        for (index, level) in self.levels().enumerate() {
            let column = left + 13 + 5 * index;
            let style = if level == self.usual_level { Style::REVERSE } else { Style::PLAIN };
            grid.button(12, column, &format!("[{level:>2}]"), style, level.to_string());
            grid.put(13, column + 1, &format!("{:>2}", self.record(level)), Style::DIM);
        }
    }
}
