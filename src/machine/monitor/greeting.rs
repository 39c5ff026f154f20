//! The first screen's picture: what can be played, and what to type.

use crate::machine::game::{Catalogue, GameSpec};
use crate::machine::picture::{
    Bands, Drawing, Fraction, Grid, Hue, Ink, Need, Picture, Place, Room, Style, USUAL_ROWS, point, rect,
};
use crate::machine::text::sentence;

const NAME: &str = "BAUDCADE";
/// The columns that hold any game's summary.
const NARROWEST_SUMMARY: usize = 40;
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

/// The first screen for slow paper, in two lines. An exhibit has its own second line.
pub fn terse_greeting(catalogue: &Catalogue, is_exhibit: bool) -> String {
    let games = catalogue.games();
    let names: Vec<String> = games.iter().zip(1..).map(|(spec, number)| format!("{number} {}", spec.name)).collect();
    let example = games.first().map_or(String::new(), |spec| run_command(spec));
    let how = format!("\nType 1-{}, {example} or HELP, then RETURN. KJOB leaves.", games.len());
    let how = if is_exhibit { "" } else { &how };
    format!("{NAME}  {}{how}", names.join("  ").to_uppercase())
}

/// The name as it would be punched in paper tape: a column of holes for each letter's ASCII code, with even parity.
fn draw_punched_tape(drawing: &mut Drawing, top: i32) {
    const PITCH: i32 = 6;
    let frames = drawing.size.width / PITCH;
    drawing.fill(rect(0, top, drawing.size.width, 1), Ink::PEN);
    drawing.fill(rect(0, top + 9 * PITCH + 5, drawing.size.width, 1), Ink::PEN);
    let (lead, gap) = if drawing.is_slow { (8, 19) } else { (0, 2) };
    let punched = NAME.bytes().chain(std::iter::repeat_n(0, gap)).cycle();
    for (frame, letter) in (0..frames).zip(std::iter::repeat_n(0, lead).chain(punched)) {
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

    /// The list in character cells. A narrow screen gets each summary under its title, or else only the title.
    fn list(&self, grid: &Grid) -> Grid {
        const ROWS: usize = 8;
        const FULL_WIDTH: usize = 72;
        const ABOUT: usize = 15;
        let room = grid.room();
        let games = self.0.games();
        let depth = if room.columns < 30 { games.len() } else { ROWS.min(room.rows) };
        let columns = if games.len() > depth { 2 } else { 1 };
        let summary_width = games.iter().map(|spec| spec.title.len() + 2 + spec.summary.len()).max().unwrap_or(0);
        let has_summary_beside = columns == 1 && ABOUT + summary_width <= room.columns;
        let has_summary_below =
            columns == 1 && !has_summary_beside && room.holds(Room::new(2 * games.len() + 3, NARROWEST_SUMMARY));
        let pitch = if has_summary_below || room.is_tall() || 2 * games.len() <= depth { 2 } else { 1 };
        let width = match room.columns {
            FULL_WIDTH.. => FULL_WIDTH,
            _ if has_summary_beside => ABOUT + summary_width,
            _ => room.columns.min((NARROWEST_SUMMARY + 4) * columns),
        };
        let mut list = grid.blank(Room::new(pitch * games.len().div_ceil(columns), room.columns));
        for Item { spec, number, place, is_selected } in self.items(depth, &grid.typed) {
            let corner = Place::new(pitch * place.row, (room.columns - width) / 2 + place.column * width / 2);
            list.within(corner, Room::new(pitch, width / columns), |item| {
                let command = format!("{number:>2} {}", run_command(spec));
                item.put(0, 0, if is_selected { "→" } else { "" }, Style::BOLD);
                item.put_clipped(0, 1, &command, if is_selected { Style::REVERSE } else { Style::BOLD });
                let about = match item.columns() {
                    _ if has_summary_beside => format!("{}: {}", spec.title, spec.summary),
                    columns if ABOUT + 14 <= columns => spec.title.to_owned(),
                    _ => String::new(),
                };
                item.put_clipped(0, ABOUT, &about, Style::PLAIN);
                if has_summary_below {
                    item.put_clipped(1, width.saturating_sub(spec.summary.len()).min(4), spec.summary, Style::DIM);
                }
                item.hot_spot(Place::new(0, 2), 1, (13 + about.len()).min(item.columns() - 2), spec.name);
            });
        }
        list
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

    fn rows(&self, room: Room) -> usize {
        match room.columns {
            _ if room.is_tall() => room.rows.min(32),
            // Each game takes two rows.
            NARROWEST_SUMMARY..64 => USUAL_ROWS + 3,
            _ => USUAL_ROWS,
        }
    }

    fn draw_cells(&self, grid: &mut Grid, _: Fraction) {
        let room = grid.room();
        let style = |index: usize| Style::BOLD.tinted([Hue::Blue, Hue::Green, Hue::Red, Hue::Yellow][index % 4]);
        let boxed = |band: &mut Grid| {
            let left = room.columns.saturating_sub(NAME.len() * 4 + 1) / 2;
            band.boxes(Place::new(0, left), 1, NAME.len(), 3, Style::DIM);
            for (index, letter) in NAME.chars().enumerate() {
                band.put(1, left + 2 + 4 * index, &letter.to_string(), style(index));
            }
        };
        let list = self.list(grid);
        let mut bands = Bands::centred(grid);
        bands.gap();
        let is_named = room.is_tall() && bands.large_name(NAME, style)
            || room.rows >= list.rows() + 3 && bands.add(Need::Useful, 3, boxed);
        if !is_named {
            bands.spaced_name(Need::Useful, NAME);
        }
        bands.text(Need::Helpful, MOTTO, Style::PLAIN);
        bands.gap();
        bands.gap();
        bands.add(Need::Vital, list.rows(), |band| band.paste(Place::default(), &list));
        (bands.rows()..USUAL_ROWS).for_each(|_| bands.gap());
        bands.write(grid);
    }

    fn draw_pixels(&self, drawing: &mut Drawing, _: Fraction) {
        if drawing.is_compact() { self.draw_compact(drawing) } else { self.draw_full(drawing) }
    }
}
