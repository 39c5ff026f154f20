//! The first screen's picture: what can be played, and what to type.

use crate::machine::game::{Catalogue, GameSpec};
use crate::machine::picture::{Drawing, Fraction, Grid, Hue, Ink, Picture, Place, Style, point, rect};
use crate::machine::text::sentence;

const NAME: &str = "BAUDCADE";
const MOTTO: &str = "Games of computation on period hardware";

/// The list of games under the program's name. A list too long for one column says less of each, and takes two.
pub struct Greeting(pub Catalogue);

pub fn run_command(spec: &GameSpec) -> String {
    format!("R {}", spec.name.to_uppercase())
}

/// A line for each game.
pub fn game_list(catalogue: &Catalogue) -> Vec<String> {
    let line = |(spec, number): (&&GameSpec, usize)| {
        format!("{number} {:9}  {}: {}", run_command(spec), spec.title, spec.summary)
    };
    catalogue.games().iter().zip(1..).map(line).collect()
}

/// The whole first screen for slow paper, in two lines.
pub fn terse_greeting(catalogue: &Catalogue) -> String {
    let games = catalogue.games();
    let names: Vec<String> = games.iter().zip(1..).map(|(spec, number)| format!("{number} {}", spec.name)).collect();
    let example = games.first().map_or(String::new(), |spec| run_command(spec));
    let how = format!("Type 1-{}, {example} or HELP, then RETURN. KJOB leaves.", games.len());
    format!("{NAME}  {}\n{how}", names.join("  ").to_uppercase())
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
            drawing.disc(rect(x, y, 4, 4), drawing.pen(Hue::Yellow));
        }
    }
}

/// One game's place in the list.
struct Item {
    spec: &'static GameSpec,
    number: usize,
    place: Place,
    /// Whether the line that is being typed would run it.
    is_selected: bool,
}

impl Greeting {
    /// The games, in a list with room for so many rows.
    fn items(&self, rows: usize, typed: &str) -> Vec<Item> {
        let games = self.0.games();
        let depth = if games.len() > rows { games.len().div_ceil(2) } else { rows };
        let typed = typed.trim().to_uppercase();
        let selected = super::find_game(typed.strip_prefix("R ").unwrap_or(&typed), &self.0);
        let item = |(index, &spec): (usize, &&'static GameSpec)| Item {
            spec,
            number: index + 1,
            place: Place { row: index % depth, column: index / depth },
            is_selected: selected.is_some_and(|selected| selected.name == spec.name),
        };
        games.iter().enumerate().map(item).collect()
    }

    fn draw_compact(&self, drawing: &mut Drawing) {
        const TOP: i32 = 22;
        let banner = rect(2, 1, drawing.size.width - 4, 18);
        drawing.fill(banner, Ink::PEN);
        drawing.label(banner, 2, NAME, Ink::BACKGROUND);
        let rows = ((drawing.size.height - TOP) / drawing.cell.height) as usize;
        let is_crowded = self.0.games().len() > rows;
        let width = drawing.size.width / if is_crowded { 2 } else { 1 };
        for Item { spec, number, place, is_selected } in self.items(rows, &drawing.typed) {
            let corner = point(2 + place.column as i32 * width, TOP + place.row as i32 * drawing.cell.height);
            let area = rect(corner.x - 1, corner.y - 1, width - 2, drawing.cell.height + 1);
            let line = format!(
                "{number} {}",
                if is_crowded { run_command(spec) } else { format!("{:9} {}", run_command(spec), spec.title) }
            );
            if is_selected {
                drawing.fill(area, Ink::PEN);
            }
            drawing.text(corner, 1, line, if is_selected { Ink::BACKGROUND } else { Ink::PEN });
            drawing.hot_spot(area, spec.name);
        }
    }

    fn draw_full(&self, drawing: &mut Drawing) {
        const TOP: i32 = 140;
        const LIST_HEIGHT: i32 = 150;
        const ROWS: usize = 6;
        let width = drawing.size.width;
        drawing.label(rect(0, 2, width, 49), 7, NAME, drawing.pen(Hue::Green));
        for line in 0..7 {
            drawing.fill(rect(0, 8 + line * 7, width, 1), Ink::BACKGROUND);
        }
        drawing.label(rect(0, 56, width, 12), 1, MOTTO, Ink::PEN);
        draw_punched_tape(drawing, 73);
        let count = self.0.games().len();
        let pitch = (LIST_HEIGHT / count.clamp(1, ROWS) as i32).min(48);
        let item_width = if count > ROWS { width / 2 } else { width };
        for Item { spec, number, place, is_selected } in self.items(ROWS, &drawing.typed) {
            let corner = point(place.column as i32 * item_width, TOP + place.row as i32 * pitch);
            let area = rect(corner.x, corner.y, item_width, 25);
            let ink = if is_selected { Ink::BACKGROUND } else { Ink::PEN };
            if is_selected {
                drawing.fill(area, Ink::PEN);
            }
            drawing.hot_spot(area, spec.name);
            drawing.text(corner.moved(6, 0), 2, number.to_string(), ink);
            drawing.text(corner.moved(36, 0), 2, run_command(spec), ink);
            if count <= ROWS {
                drawing.text(corner.moved(156, 1), 1, spec.title.to_uppercase(), ink);
                drawing.text_before(
                    point(width - 4, corner.y + 1),
                    1,
                    spec.credit.split([';', ',']).next().unwrap_or(""),
                    ink,
                );
                drawing.text(corner.moved(156, 13), 1, sentence(spec.summary), ink);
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
        const LIST_WIDTH: usize = 72;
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
        for Item { spec, number, place, is_selected } in self.items(ROWS, &grid.typed) {
            let row = TOP + pitch * place.row;
            let left = grid.columns().saturating_sub(LIST_WIDTH) / 2 + place.column * LIST_WIDTH / 2;
            let about = if count > ROWS { spec.title.to_owned() } else { format!("{}: {}", spec.title, spec.summary) };
            grid.put(row, left, if is_selected { "→" } else { "" }, Style::BOLD);
            grid.put(
                row,
                left + 1,
                &format!("{number:>2} {}", run_command(spec)),
                if is_selected { Style::REVERSE } else { Style::BOLD },
            );
            grid.put(row, left + 15, &about, Style::PLAIN);
            grid.hot_spot(Place { row, column: left + 2 }, 1, 13 + about.len(), spec.name);
        }
    }

    fn draw_pixels(&self, drawing: &mut Drawing, _: Fraction) {
        if drawing.is_compact() { self.draw_compact(drawing) } else { self.draw_full(drawing) }
    }
}
