//! The title in 160 x 64 pixels of four colours.

use super::super::small::{GREEN, PALETTE, RED, YELLOW};
use super::{GAME, Title, Topic};
use crate::machine::picture::{Drawing, Ink, Rect, point, rect};
use crate::machine::text::clipped;

const WIDTH: i32 = 160;

fn centre(drawing: &mut Drawing, top: i32, text: &str, ink: Ink) {
    drawing.label(rect(0, top, WIDTH, 7), 1, text, ink);
}

/// Green cells spread from the left, and red ones from the right.
fn draw_array(drawing: &mut Drawing, top: i32) {
    for (index, sign) in (0..).zip("GGGGGGG.G..R.RR.RRRR".chars()) {
        let area = rect(1 + 8 * index, top, 6, 5);
        match sign {
            'G' => drawing.fill(area, GREEN),
            'R' => drawing.fill(area, RED),
            _ => drawing.fill(rect(area.x + 2, top + 2, 1, 1), YELLOW),
        }
    }
}

/// One row of a list of settings, with the name of its hot spot, its label and a note.
fn draw_setting(drawing: &mut Drawing, top: i32, [name, label, note]: [&str; 3], is_chosen: bool) {
    let ink = if is_chosen { YELLOW } else { GREEN };
    if is_chosen {
        drawing.polygon([point(2, top), point(5, top + 3), point(2, top + 6)], YELLOW);
    }
    drawing.text(point(9, top), 1, label, ink);
    drawing.text_before(point(WIDTH - 1, top), 1, &clipped(note, 24_usize.saturating_sub(label.len())), ink);
    drawing.hot_spot(rect(0, top, WIDTH, 8), name);
}

pub fn draw(title: &Title, drawing: &mut Drawing) {
    drawing.palette = Some(PALETTE);
    match &title.topic {
        Topic::People => {
            drawing.label(rect(0, 2, WIDTH, 14), 2, &GAME.title.to_uppercase(), YELLOW);
            draw_array(drawing, 20);
            centre(drawing, 29, "SNIPPETS FIGHT FOR CELLS", GREEN);
        }
        Topic::Computers(levels) => {
            centre(drawing, 0, "THE COMPUTER'S LEVEL", RED);
            for (row, level) in (0..).zip(levels) {
                let label = format!("{} {}", level.name, level.kind());
                draw_setting(drawing, 8 + 8 * row, [&level.name, &label, &level.score.in_brief()], level.is_chosen);
            }
        }
        Topic::Length(editions) => {
            centre(drawing, 1, "THE RULES", RED);
            for (row, edition) in (0..).zip(editions) {
                draw_setting(
                    drawing,
                    11 + 9 * row,
                    [&edition.name, &edition.heading(), edition.gist()[1]],
                    edition.is_chosen,
                );
            }
        }
    }
    centre(drawing, 41, title.question(), YELLOW);
    let pitch = WIDTH / title.offers.len() as i32;
    for (index, offer) in (0..).zip(&title.offers) {
        let area = Rect { x: 1 + pitch * index, ..rect(0, 51, pitch - 2, 11) };
        let ink = if offer.is_usual { YELLOW } else { GREEN };
        drawing.frame(area, ink);
        drawing.label(area, 1, &offer.label, ink);
        drawing.hot_spot(area, &offer.name);
    }
}
