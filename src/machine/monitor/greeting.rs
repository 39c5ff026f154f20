//! The first screen's picture: what can be played, and what to type.

use crate::machine::game::{Catalogue, GameSpec};
use crate::machine::picture::{Drawing, Fraction, Grid, Hue, Ink, Picture, Place, Style, point, rect};
use crate::machine::text::sentence;

const NAME: &str = "BAUDCADE";
const MOTTO: &str = "Games of computation on period hardware";

/// The list of games under the program's name. A list too long for one column says less of each, and takes two.
pub struct Greeting(pub Catalogue);

fn run_command(spec: &GameSpec) -> String {
    format!("R {}", spec.name.to_uppercase())
}

/// A line for each game.
pub fn game_list(catalogue: &Catalogue) -> Vec<String> {
    let line = |spec: &&GameSpec| format!("{:9}  {}: {}", run_command(spec), spec.title, spec.summary);
    catalogue.games().iter().map(line).collect()
}

/// The name as it would be punched in paper tape: a column of holes for each letter's ASCII code, with even parity.
fn draw_punched_tape(drawing: &mut Drawing, top: i32) {
    const PITCH: i32 = 6;
    let frames = drawing.size.width / PITCH;
    drawing.fill(rect(0, top, drawing.size.width, 1), Ink::PEN);
    drawing.fill(rect(0, top + 9 * PITCH + 5, drawing.size.width, 1), Ink::PEN);
    for (frame, letter) in (0..frames).zip(NAME.bytes().chain([0, 0]).cycle()) {
        let x = frame * PITCH + PITCH + 1;
        let code = letter | (letter.count_ones() as u8 & 1) << 7;
        if frame < frames - 1 {
            drawing.fill(rect(x + 1, top + 5 + 3 * PITCH, 2, 2), Ink::PEN);
        }
        for track in (0..8).filter(|track| code >> track & 1 == 1) {
            let y = top + 4 + (track + i32::from(track >= 3)) * PITCH;
            drawing.fill(rect(x, y + 1, 4, 2), Ink::PEN);
            drawing.fill(rect(x + 1, y, 2, 4), Ink::PEN);
        }
    }
}

impl Greeting {
    /// Each game with its row and column, in a list with room for so many rows.
    fn places(&self, rows: usize) -> impl Iterator<Item = (Place, &'static GameSpec)> {
        let games = self.0.games();
        let depth = if games.len() > rows { games.len().div_ceil(2) } else { rows };
        games.iter().enumerate().map(move |(index, &spec)| (Place { row: index % depth, column: index / depth }, spec))
    }

    fn draw_compact(&self, drawing: &mut Drawing) {
        const TOP: i32 = 22;
        let banner = rect(2, 1, drawing.size.width - 4, 18);
        drawing.fill(banner, Ink::PEN);
        drawing.label(banner, 2, NAME, Ink::BACKGROUND);
        let rows = ((drawing.size.height - TOP) / drawing.cell.height) as usize;
        for (place, spec) in self.places(rows) {
            let title = if self.0.games().len() > rows { "" } else { spec.title };
            let left = 2 + place.column as i32 * drawing.size.width / 2;
            let line = format!("{:10} {title}", run_command(spec));
            drawing.text(point(left, TOP + place.row as i32 * drawing.cell.height), 1, line.trim_end(), Ink::PEN);
        }
    }

    fn draw_full(&self, drawing: &mut Drawing) {
        const TOP: i32 = 140;
        const LIST_HEIGHT: i32 = 150;
        const ROWS: usize = 6;
        let width = drawing.size.width;
        drawing.label(rect(0, 2, width, 49), 7, NAME, Ink::PEN);
        for line in 0..7 {
            drawing.fill(rect(0, 8 + line * 7, width, 1), Ink::BACKGROUND);
        }
        drawing.label(rect(0, 56, width, 12), 1, MOTTO, Ink::PEN);
        draw_punched_tape(drawing, 73);
        let count = self.0.games().len();
        let pitch = (LIST_HEIGHT / count.clamp(1, ROWS) as i32).min(48);
        for (place, spec) in self.places(ROWS) {
            let corner = point(6 + place.column as i32 * width / 2, TOP + place.row as i32 * pitch);
            drawing.text(corner, 2, format!(".{}", run_command(spec)), Ink::PEN);
            if count > ROWS {
                drawing.text(corner.moved(132, 7), 1, spec.title, Ink::PEN);
            } else {
                drawing.text(
                    corner.moved(132, 1),
                    1,
                    format!("{}. {}.", spec.title.to_uppercase(), spec.credit),
                    Ink::PEN,
                );
                drawing.text(corner.moved(132, 13), 1, sentence(spec.summary), Ink::PEN);
            }
        }
    }
}

impl Picture for Greeting {
    fn describe(&self) -> Vec<String> {
        [vec![format!("{NAME}. {MOTTO}."), String::new()], game_list(&self.0), vec![String::new()]].concat()
    }

    fn draw_cells(&self, grid: &mut Grid, _: Fraction) {
        const TOP: usize = 7;
        const LIST_WIDTH: usize = 70;
        const ROWS: usize = 8;
        let left = grid.columns().saturating_sub(NAME.len() * 4 + 1) / 2;
        grid.boxes(Place { row: 1, column: left }, 1, NAME.len(), 3, Style::DIM);
        let hues = [Hue::Blue, Hue::Green, Hue::Red, Hue::Yellow].into_iter().cycle();
        for (index, (letter, hue)) in NAME.chars().zip(hues).enumerate() {
            grid.put(2, left + 2 + 4 * index, &letter.to_string(), Style::BOLD.tinted(hue));
        }
        grid.centre(4, MOTTO, Style::PLAIN);
        let count = self.0.games().len();
        let pitch = if count > ROWS / 2 { 1 } else { 2 };
        for (place, spec) in self.places(ROWS) {
            let row = TOP + pitch * place.row;
            let left = grid.columns().saturating_sub(LIST_WIDTH) / 2 + place.column * LIST_WIDTH / 2;
            let about = if count > ROWS { spec.title.to_owned() } else { format!("{}: {}", spec.title, spec.summary) };
            grid.put(row, left, &run_command(spec), Style::BOLD);
            grid.put(row, left + 11, &about, Style::PLAIN);
        }
    }

    fn draw_pixels(&self, drawing: &mut Drawing, _: Fraction) {
        if drawing.is_compact() { self.draw_compact(drawing) } else { self.draw_full(drawing) }
    }
}
