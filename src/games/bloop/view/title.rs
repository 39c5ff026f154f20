//! The title: how to read a rule, the levels with the player's record, and the answers to the opening questions.

use super::super::play::opening::Opening;
use super::super::progress::Progress;
use super::super::{Colour, GAME, Strength, level};
use super::cells::tint;
use super::large::{draw_button, draw_symbol};
use super::small::{self, GREEN, YELLOW};
use crate::machine::picture::{Bands, Drawing, Grid, Hue, Ink, Item, Need, Palette, Place, Style, point, rect};

const PEN: Ink = Ink::PEN;
const WIDTH: i32 = 480;

/// A rule, and what each of its characters means.
const LESSON: [(char, &str, &str); 5] = [
    ('B', "in this", "state,"),
    ('G', "reading this", "symbol:"),
    ('R', "go to this", "state,"),
    ('Y', "write this", "symbol,"),
    ('→', "and move", "← → or ↓"),
];
/// The same meanings for a narrow screen.
const BRIEF_LESSON: [[&str; 2]; 5] =
    [["in", "state"], ["on", "symbol"], ["go to", "state"], ["write", "symbol"], ["and", "move"]];
/// The columns of the lesson and the buttons, on a screen that has so many.
const COLUMNS: usize = 66;
const AIM: [&str; 2] = [
    "Add a rule, and score a point for each step that the machine takes.",
    "Running off the tape is a bug; never stopping is a loop. 21 wins.",
];

/// The picture at the opening questions.
pub struct Title<'a> {
    pub opening: &'a Opening,
    pub progress: &'a Progress,
}

impl Title<'_> {
    /// The hot spot of one of the answers.
    fn name_of<'a>(&self, answer: &'a str) -> &'a str {
        if self.opening.asks_name() { "return" } else { answer }
    }

    /// The games won and lost against a level, if there are any.
    fn record(&self, level: Strength) -> Option<(u32, u32)> {
        let (won, lost) = self.progress.against(level);
        (won > 0 || lost > 0).then_some((won.min(99), lost.min(99)))
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        if drawing.is_compact() { self.draw_small(drawing) } else { self.draw_large(drawing) }
    }

    fn draw_large(&self, drawing: &mut Drawing) {
        drawing.label(rect(0, 6, WIDTH, 35), 5, &GAME.title.to_uppercase(), drawing.pen(Hue::Yellow));
        drawing.label(rect(0, 49, WIDTH, 12), 1, GAME.credit, PEN);
        drawing.fill(rect(0, 67, WIDTH, 1), PEN);
        drawing.label(rect(0, 74, WIDTH, 12), 1, "HOW TO READ A RULE", PEN);
        for (index, (sign, above, below)) in (0..).zip(LESSON) {
            let area = rect(44 + index * 88, 91, 41, 41);
            match Colour::from_letter(sign) {
                Ok(colour) if index % 2 == 1 => draw_symbol(drawing, area, colour),
                Ok(_) => {
                    drawing.fill(area, PEN);
                    drawing.label(area, 2, &sign.to_string(), Ink::BACKGROUND);
                }
                Err(_) => draw_button(drawing, area, 3, &sign.to_string(), None),
            }
            drawing.label(rect(area.x, 136, area.width, 12), 1, above, PEN);
            drawing.label(rect(area.x, 148, area.width, 12), 1, below, PEN);
        }
        for (row, line) in (0..).zip(AIM) {
            drawing.label(rect(0, 169 + row * 13, WIDTH, 12), 1, line, PEN);
        }
        drawing.fill(rect(0, 201, WIDTH, 1), PEN);

        drawing.text(point(0, 215), 1, "OPPONENT", PEN);
        drawing.text(point(0, 228), 1, "+ and -", PEN);
        for (index, level) in (0..).zip(level::all()) {
            let area = rect(64 + index * 84, 209, 80, 38);
            let is_chosen = level == self.opening.strength;
            let ink = if is_chosen { Ink::BACKGROUND } else { PEN };
            drawing.frame(area, PEN);
            if is_chosen {
                drawing.fill(area, PEN);
            }
            let record =
                self.record(level).map_or("unplayed".to_owned(), |(won, lost)| format!("won {won} of {}", won + lost));
            drawing.label(
                rect(area.x, 215, area.width, 12),
                1,
                &format!("{level} {}", level::word(level).to_uppercase()),
                ink,
            );
            drawing.label(rect(area.x, 229, area.width, 12), 1, &record, ink);
            drawing.hot_spot(area, level::hot_spot(level));
        }
        let (caption, answers) = self.opening.answers();
        drawing.text(point(0, 262), 1, caption, PEN);
        let pitch = 420 / answers.len().max(if self.opening.asks_name() { 2 } else { 5 }) as i32;
        for (index, answer) in (0..).zip(&answers) {
            draw_button(drawing, rect(64 + index * pitch, 254, pitch - 4, 28), 2, answer, Some(self.name_of(answer)));
        }
    }

    fn draw_small(&self, drawing: &mut Drawing) {
        drawing.palette = Some(Palette { boundary: 0, ..small::PALETTE });
        drawing.label(rect(0, 1, 160, 14), 2, "BUGS & LOOPS", YELLOW);
        drawing.label(rect(0, 18, 160, 7), 1, "ADD A RULE, SCORE EACH", GREEN);
        drawing.label(rect(0, 26, 160, 7), 1, "STEP. FIRST TO 21 WINS.", GREEN);
        drawing.text(point(2, 38), 1, "LEVEL", YELLOW);
        for (index, level) in (0..).zip(level::all()) {
            let area = rect(45 + 13 * index, 36, 11, 11);
            if level == self.opening.strength {
                drawing.fill(area, small::RED);
            }
            drawing.label(area, 1, &level.to_string(), YELLOW);
            drawing.hot_spot(area, level::hot_spot(level));
        }
        let word = level::word(self.opening.strength).to_owned();
        let record = self.record(self.opening.strength).map_or(word, |(won, lost)| format!("W{won} L{lost}"));
        drawing.text_before(point(159, 38), 1, &record, GREEN);

        let (caption, answers) = self.opening.answers();
        let has_caption = answers.len() <= 5;
        if has_caption {
            drawing.text(point(2, 52), 1, caption, YELLOW);
        }
        let mut left = if has_caption { 45 } else { 4 };
        for (answer, colour) in answers.iter().zip(Colour::ALL.into_iter().cycle()) {
            let area = rect(left, 50, (drawing.width_of(answer, 1) + 3).max(if has_caption { 11 } else { 13 }), 11);
            small::draw_tile(drawing, area, colour, answer);
            drawing.hot_spot(area, self.name_of(answer));
            left += area.width + 2;
        }
    }

    pub fn write(&self, grid: &mut Grid) {
        let name = GAME.title.to_uppercase();
        let is_tall = grid.room().is_tall();
        let is_wide = grid.columns() >= COLUMNS;
        let mut bands = Bands::centred(grid);
        if !(is_tall && bands.large_name(&name, |index| tint(Colour::ALL[index % 4].letter()))) {
            bands.spaced_name(Need::Useful, &name);
        }
        bands.text(Need::Ornament, GAME.credit, Style::DIM);
        if is_tall {
            bands.gap();
        }
        bands.add(Need::Helpful, 5, |band| band.centred(COLUMNS, write_lesson));
        bands.gap();
        if is_wide {
            AIM.iter().for_each(|line| bands.text(Need::Useful, line, Style::PLAIN));
        } else {
            bands.text(Need::Useful, &AIM.join(" "), Style::PLAIN);
        }
        bands.gap();
        let (caption, answers) = self.opening.answers();
        let button = |answer: &String| Item::button(format!("[{answer}]"), Style::PLAIN, self.name_of(answer));
        if is_wide {
            bands.add(Need::Vital, 2, |band| band.centred(COLUMNS, |part| self.write_levels(part)));
            bands.add(Need::Vital, 1, |band| {
                let left = (band.columns() - COLUMNS) / 2;
                band.put(0, left, caption, Style::PLAIN);
                for (index, answer) in answers.iter().enumerate() {
                    band.button(0, left + 10 + 5 * index, &button(answer).text, Style::PLAIN, self.name_of(answer));
                }
            });
        } else {
            bands.items(Need::Useful, self.brief_levels());
            bands.items(Need::Vital, [Item::text(caption, Style::PLAIN)].into_iter().chain(answers.iter().map(button)));
        }
        bands.write(grid);
    }

    /// Each level with its word, over the player's record against it.
    fn write_levels(&self, grid: &mut Grid) {
        grid.put(0, 0, "LEVEL + -", Style::PLAIN);
        for (index, level) in level::all().enumerate() {
            let column = 10 + 11 * index;
            let text = format!("{level} {}", level::word(level));
            if level == self.opening.strength {
                grid.button(0, column, &format!("[{text}]"), Style::REVERSE, level::hot_spot(level));
            } else {
                grid.button(0, column + 1, &text, Style::PLAIN, level::hot_spot(level));
            }
            if let Some((won, lost)) = self.record(level) {
                grid.put_clipped(1, column + 1, &format!("won {won}/{}", won + lost), Style::DIM);
            }
        }
    }

    /// The levels' numbers, with the word and the record of the chosen one only.
    fn brief_levels(&self) -> Vec<Item> {
        let chosen = self.opening.strength;
        let button = |level| match level == chosen {
            true => Item::button(format!("[{level} {}]", level::word(level)), Style::REVERSE, level::hot_spot(level)),
            false => Item::button(level.to_string(), Style::PLAIN, level::hot_spot(level)),
        };
        let record = self.record(chosen).map(|(won, lost)| Item::text(format!("won {won}/{}", won + lost), Style::DIM));
        [Item::text("LEVEL + -", Style::PLAIN)].into_iter().chain(level::all().map(button)).chain(record).collect()
    }
}

/// A rule in boxes, over what each of its characters means.
fn write_lesson(grid: &mut Grid) {
    let is_wide = grid.columns() >= COLUMNS;
    let pitch = if is_wide { 13 } else { 7 };
    let left = grid.columns().saturating_sub(pitch * LESSON.len() + 1) / 2;
    grid.boxes(Place::new(0, left), 1, LESSON.len(), pitch - 1, Style::DIM);
    grid.centre(0, " How to read a rule ", Style::PLAIN);
    for (index, (sign, above, below)) in LESSON.into_iter().enumerate() {
        let column = left + 1 + pitch * index;
        let words = if is_wide { [above, below] } else { BRIEF_LESSON[index] };
        grid.put(1, column + (pitch - 3) / 2, &sign.to_string(), tint(sign));
        for (row, words) in (3..).zip(words) {
            grid.put(row, column, &format!("{words:^width$}", width = pitch - 1), Style::PLAIN);
        }
    }
}
