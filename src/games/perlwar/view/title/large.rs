//! The title in 480 x 288 pixels of one colour.

use super::super::large::draw_tile;
use super::super::letters_for;
use super::{AIM, Edition, GAME, LESSON, Level, Title, Topic, explanation};
use crate::games::perlwar::Player;
use crate::machine::picture::{Drawing, Ink, Point, Rect, point, rect};
use crate::machine::text::{clipped, wrap};

const WIDTH: i32 = 480;
const TILE: i32 = 19;
const GAP: i32 = 10;

fn centre(drawing: &mut Drawing, top: i32, text: &str) {
    drawing.label(rect(0, top, WIDTH, 12), 1, text, Ink::PEN);
}

/// One of `count` boxes that stand side by side in the middle of the screen.
fn slot(index: usize, count: usize, top: i32, width: i32, height: i32) -> Rect {
    let left = (WIDTH + GAP - count as i32 * (width + GAP)) / 2;
    rect(left + index as i32 * (width + GAP), top, width, height)
}

/// A row of cells, with the letters of [`LESSON`].
fn draw_cells(drawing: &mut Drawing, corner: Point, cells: &str) {
    for (index, sign) in (0..).zip(cells.chars()) {
        let area = rect(corner.x + index * (TILE + 2), corner.y, TILE, TILE);
        match sign {
            'Y' => draw_tile(drawing, area, Player(0), Some('Y')),
            'C' => draw_tile(drawing, area, Player(1), Some('C')),
            'N' => draw_tile(drawing, area, Player(1), Some('*')),
            _ => drawing.disc(point(area.x + TILE / 2, area.y + TILE / 2).square(1), Ink::PEN),
        }
    }
}

fn draw_lesson(drawing: &mut Drawing) {
    centre(drawing, 84, AIM);
    for (index, (code, does, [before, after])) in LESSON.into_iter().enumerate() {
        let area = slot(index, LESSON.len(), 106, 108, 14);
        drawing.label(area, 2, code, Ink::PEN);
        draw_cells(drawing, point(area.x + 6, 128), before);
        drawing.label(Rect { y: 128, height: TILE, ..area }, 1, "→", Ink::PEN);
        draw_cells(drawing, point(area.x + 62, 128), after);
        drawing.label(Rect { y: 151, ..area }, 1, does, Ink::PEN);
    }
}

/// A framed box, which is filled if it is the chosen one. Returns the ink to write in it with.
fn draw_button(drawing: &mut Drawing, area: Rect, name: &str, is_chosen: bool) -> Ink {
    drawing.hot_spot(area, name);
    if is_chosen {
        drawing.fill(area, Ink::PEN);
        return Ink::BACKGROUND;
    }
    drawing.frame(area, Ink::PEN);
    Ink::PEN
}

fn draw_levels(levels: &[Level], drawing: &mut Drawing) {
    centre(drawing, 88, "THE COMPUTER'S LEVEL, AND YOUR RECORD AGAINST IT");
    for (index, level) in levels.iter().enumerate() {
        let area = slot(index, levels.len(), 108, 112, 54);
        let ink = draw_button(drawing, area, &level.name, level.is_chosen);
        drawing.label(Rect { y: area.y + 5, height: 14, ..area }, 2, &"*".repeat(level.number.into()), ink);
        drawing.label(Rect { y: area.y + 22, height: 12, ..area }, 1, &level.heading(), ink);
        let record = Some(level.score.in_words()).filter(|words| words.len() <= 18);
        let record = record.unwrap_or_else(|| clipped(&level.score.in_brief(), 18));
        drawing.label(Rect { y: area.y + 36, height: 12, ..area }, 1, &record, ink);
    }
}

fn draw_editions(editions: &[Edition], drawing: &mut Drawing) {
    centre(drawing, 82, "THE RULES");
    for (index, edition) in editions.iter().enumerate() {
        let area = slot(index, editions.len(), 98, 150, 40);
        let ink = draw_button(drawing, area, &edition.name, edition.is_chosen);
        drawing.label(Rect { y: area.y + 6, height: 12, ..area }, 1, &edition.heading(), ink);
        drawing.label(Rect { y: area.y + 21, height: 12, ..area }, 1, edition.gist()[0], ink);
    }
    for (row, line) in (0..).zip(wrap(&explanation(editions), 72)) {
        centre(drawing, 144 + 13 * row, &line);
    }
}

fn draw_roster(title: &Title, drawing: &mut Drawing) {
    let mut names = title.roster(&drawing.typed);
    names.truncate(8);
    let room = (WIDTH / names.len().max(1) as i32 - TILE - 8) / drawing.cell.width;
    let letters = letters_for(&names.iter().map(String::as_str).collect::<Vec<_>>());
    let names: Vec<String> = names.iter().map(|name| clipped(name, room as usize)).collect();
    let text: i32 = names.iter().map(|name| drawing.width_of(name, 1) + TILE + 4).sum();
    let gap = ((WIDTH - text) / names.len().max(1) as i32).min(16);
    let mut left = (WIDTH - text - gap * (names.len() as i32 - 1)) / 2;
    for (index, (name, letter)) in names.iter().zip(letters).enumerate() {
        draw_tile(drawing, rect(left, 259, TILE, TILE), Player(index), Some(letter));
        drawing.text(point(left + TILE + 4, 262), 1, name, Ink::PEN);
        left += TILE + 4 + drawing.width_of(name, 1) + gap;
    }
}

pub fn draw(title: &Title, drawing: &mut Drawing) {
    drawing.label(rect(0, 10, WIDTH, 35), 5, &GAME.title.to_uppercase(), Ink::PEN);
    for (row, [left, right]) in (0..).zip([["YYY.Y", "C..CC"], [".YYYY", ".CCC."]]) {
        draw_cells(drawing, point(8, 8 + row * (TILE + 2)), left);
        draw_cells(drawing, point(369, 8 + row * (TILE + 2)), right);
    }
    centre(drawing, 55, GAME.credit);
    drawing.fill(rect(0, 75, WIDTH, 1), Ink::PEN);
    match &title.topic {
        Topic::People => draw_lesson(drawing),
        Topic::Computers(levels) => draw_levels(levels, drawing),
        Topic::Length(editions) => draw_editions(editions, drawing),
    }
    drawing.fill(rect(0, 175, WIDTH, 1), Ink::PEN);
    centre(drawing, 184, title.question());
    let count = title.offers.len();
    for (index, offer) in title.offers.iter().enumerate() {
        let area = slot(index, count, 203, if offer.caption.is_empty() { 42 } else { 150 }, 44);
        let ink = draw_button(drawing, area, &offer.name, offer.is_usual);
        let height = if offer.caption.is_empty() { area.height } else { 30 };
        drawing.label(Rect { height, ..area }, 2, &offer.label, ink);
        drawing.label(Rect { y: area.y + 27, height: 12, ..area }, 1, &offer.caption, ink);
    }
    draw_roster(title, drawing);
}
