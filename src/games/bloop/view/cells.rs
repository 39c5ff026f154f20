//! The display in character cells: the tape over the table of rules, with the scores beside the table.

use super::super::play::moves::cell_sign;
use super::super::play::questions::pair_hot_spot;
use super::super::{Colour, GAME, Pair, Position, level};
use super::{Note, View, hue};
use crate::machine::picture::{Bands, Grid, Need, Place, Room, Style, USUAL_ROWS};
use crate::machine::text::clipped;

/// The columns of the buttons, and of a score with its bar.
const CONTROLS_WIDTH: usize = 23;
/// The columns of the level's buttons.
const LEVELS_WIDTH: usize = 21;
/// The rows of a screen that has the buttons below the table.
const STACKED_ROWS: usize = 17;

/// The measures of one size of display.
#[derive(Clone, Copy)]
struct Plan {
    /// The least room for it.
    needs: Room,
    /// The most columns that it spreads over.
    width: usize,
    /// The room in a cell of the tape. With no rows, the tape is one unruled line.
    cell: Room,
    /// The room for a rule in the table. With no rows, the table has no lines between its rows.
    entry: Room,
    /// The columns to the left of the table, and between the table and the scores.
    margins: [usize; 2],
}

/// The sizes, largest first. Each measure of a room is its rows and its columns.
const PLANS: [Plan; 9] = [
    Plan::new((44, 170), 170, (7, 15), (5, 21), [8, 6]),
    Plan::new((25, 112), 112, (3, 9), (3, 11), [8, 8]),
    Plan::new((USUAL_ROWS, 122), 122, (1, 11), (1, 13), [8, 10]),
    Plan::new((23, 72), 72, (1, 5), (3, 7), [8, 6]),
    Plan::new((USUAL_ROWS, 72), 72, (1, 5), (1, 7), [8, 6]),
    Plan::new((STACKED_ROWS, 36), 64, (1, 5), (1, 5), [2, 1]),
    Plan::new((10, 60), 64, (1, 5), (0, 5), [8, 6]),
    Plan::new((10, 34), 64, (1, 5), (0, 5), [2, 1]),
    Plan::new((0, 0), 40, (0, 1), (0, 3), [1, 0]),
];

impl Plan {
    const fn new(
        needs: (usize, usize),
        width: usize,
        cell: (usize, usize),
        entry: (usize, usize),
        margins: [usize; 2],
    ) -> Self {
        Self {
            needs: Room::new(needs.0, needs.1),
            width,
            cell: Room::new(cell.0, cell.1),
            entry: Room::new(entry.0, entry.1),
            margins,
        }
    }

    fn fitting(room: Room) -> Self {
        PLANS.into_iter().find(|plan| room.holds(plan.needs)).unwrap_or(PLANS[PLANS.len() - 1])
    }

    fn is_ruled(self) -> bool {
        self.entry.rows > 0
    }

    /// The table with its labels.
    fn table(self) -> Room {
        Room::new(4 * (self.entry.rows + 1) + 1, self.margins[0] + 4 * (self.entry.columns + 1) + self.cell.rows.min(1))
    }
}

pub fn rows(room: Room) -> usize {
    if room.columns < 72 { STACKED_ROWS } else { Plan::fitting(room).needs.rows }
}

/// The style of a character of a rule: its own colour, if it names one.
pub fn tint(sign: char) -> Style {
    Colour::from_letter(sign).map_or(Style::PLAIN, |colour| Style::PLAIN.tinted(hue(colour)))
}

fn put_colour(grid: &mut Grid, row: usize, column: usize, colour: Colour) {
    grid.put(row, column, &colour.to_string(), tint(colour.letter()));
}

pub fn write(view: &View, grid: &mut Grid) {
    let plan = Plan::fitting(grid.room());
    grid.centred(plan.width, |grid| {
        let table = Room { rows: plan.table().rows.min(grid.rows() - 1), ..plan.table() };
        let side = table.columns + plan.margins[1];
        let has_controls_beside = plan.is_ruled() && grid.columns() >= side + 2 + CONTROLS_WIDTH;
        let mut bands = Bands::centred(grid);
        bands.add(Need::Useful, 1, |band| write_heading(view, band));
        if plan.cell.rows > 0 {
            let head_rows = if plan.cell.rows > 5 { 7 } else { 1 };
            bands.add(Need::Vital, head_rows + plan.cell.rows + 2, |band| write_machine(view, band, plan.cell));
        } else {
            bands.add(Need::Vital, if grid.rows() > 6 { 2 } else { 1 }, |band| write_bare_tape(view, band));
        }
        bands.add(Need::Helpful, 1, |band| view.note.iter().for_each(|note| write_note(note, band)));
        bands.add(Need::Vital, table.rows, |band| {
            band.within(Place::default(), table, |part| match &view.ending {
                Some(ending) => ending.write(part),
                None => write_repertoire(view, part, plan),
            });
            let rows = table.rows - if has_controls_beside { 2 } else { 0 };
            let room = Room::new(rows, band.columns() - side);
            band.within(Place::new(0, side), room, |part| write_scores(view, part));
            if has_controls_beside {
                band.within(Place::new(rows, side + 2), Room::new(2, CONTROLS_WIDTH), |part| {
                    write_controls(view, part)
                });
            }
        });
        if !has_controls_beside && grid.columns() >= CONTROLS_WIDTH {
            bands.add(Need::Helpful, 2, |band| band.centred(CONTROLS_WIDTH, |part| write_controls(view, part)));
        }
        bands.write(grid);
    });
}

fn write_heading(view: &View, grid: &mut Grid) {
    let is_wide = grid.columns() >= 64;
    if !is_wide && view.can_pick_level() && grid.columns() >= LEVELS_WIDTH {
        return write_level(view, grid, (grid.columns() - LEVELS_WIDTH) / 2);
    }
    let gap = if is_wide { "    " } else { " " };
    let (corner, style) = match &view.banner {
        _ if view.ending.is_some() => (format!("Turn {:2}", view.turn), Style::PLAIN),
        Some(banner) => (format!(" * {banner} * "), Style::REVERSE),
        None => (format!("Purge in {:2}{gap}Turn {:2}", view.turns_until_purge, view.turn), Style::PLAIN),
    };
    if GAME.title.len() + corner.chars().count() < grid.columns() {
        grid.put(0, 0, &GAME.title.to_uppercase(), Style::BOLD);
    }
    grid.put_right(0, &corner, style);
    if is_wide {
        write_level(view, grid, 20);
    }
}

/// A remark that is too long gives way to its brief form, or else to its first clause.
fn write_note(note: &Note, grid: &mut Grid) {
    let text = match &note.brief {
        _ if note.text.chars().count() <= grid.columns() => note.text.clone(),
        Some(brief) => brief.join(" "),
        None => note.text.split([',', ':']).next().unwrap_or("").to_owned(),
    };
    grid.centre(0, &clipped(&text, grid.columns()), if note.is_warning { Style::REVERSE } else { Style::PLAIN });
}

/// The tape in the grid's last rows, and the head in the rest. The cells narrow to fit, and then lose their walls.
fn write_machine(view: &View, grid: &mut Grid, widest: Room) {
    let length = usize::from(view.tape.length());
    let has_walls = 4 * length < grid.columns();
    let pitch = if has_walls { (widest.columns + 1).min((grid.columns() - 1) / length / 2 * 2) } else { 3 };
    let inside = Room { columns: if has_walls { pitch - 1 } else { pitch }, ..widest };
    let top = grid.rows() - inside.rows - 2;
    let left = (grid.columns() - pitch * length) / 2 - usize::from(!has_walls);
    let start_of = |cell: u8| left + 1 + pitch * (usize::from(cell) - 1);
    let middle_of = |cell: u8| start_of(cell) + inside.columns / 2;
    if has_walls {
        grid.table(Place::new(top, left), 1, length, inside, Style::DIM);
    } else {
        grid.table(Place::new(top, left), 1, 1, Room { columns: pitch * length, ..inside }, Style::DIM);
    }
    for (cell, symbol) in (1..).zip(view.tape.symbols()) {
        grid.letter(Place::new(top + 1, start_of(cell)), inside, &symbol.to_string(), |_| tint(symbol.letter()));
        grid.put(grid.rows() - 1, middle_of(cell), &cell_sign(cell).to_string(), Style::DIM);
        if view.can_pick_cell() {
            grid.hot_spot(Place::new(top, start_of(cell)), inside.rows + 2, inside.columns, cell.to_string());
        }
        if view.picked == Some(cell) {
            grid.put(top, middle_of(cell), "▼", Style::PLAIN);
        }
    }
    // The head hops rather than glides, since every column on the way would cost bytes on the line.
    let Some(head) = view.head else { return };
    // After a bug the head is one cell beyond an end, where a narrow screen has no room for it.
    let reach = if top == 1 { 1 } else { inside.columns / 2 };
    let middle = middle_of(head.to + 1).saturating_sub(pitch).clamp(reach, grid.columns() - 1 - reach);
    if top == 1 {
        grid.put(0, middle - 1, "[ ]", Style::PLAIN);
        put_colour(grid, 0, middle, head.state);
    } else {
        let face = Room::new(top - 2, inside.columns - 2);
        grid.table(Place::new(0, middle - reach), 1, 1, face, Style::PLAIN);
        grid.letter(Place::new(1, middle - reach + 1), face, &head.state.to_string(), |_| tint(head.state.letter()));
    }
    grid.put(top, middle, "▼", Style::DIM);
}

/// The tape in one row, with brackets for the head, over its cells' numbers if there is a row for them.
fn write_bare_tape(view: &View, grid: &mut Grid) {
    const STATE: &str = "state ";
    let is_spaced = 2 * usize::from(view.tape.length()) + STATE.len() + 3 <= grid.columns();
    let marked = view.head.map(|head| head.to).or(view.picked);
    for (cell, symbol) in (1..).zip(view.tape.symbols()) {
        let brackets = marked.map_or(0, |marked| usize::from(cell >= marked) + usize::from(cell > marked));
        let column = if is_spaced { 2 * usize::from(cell) - 1 } else { usize::from(cell) - 1 + brackets };
        if marked == Some(cell) {
            grid.put(0, column - 1, "[ ]", Style::PLAIN);
        }
        put_colour(grid, 0, column, symbol);
        grid.put_clipped(1, column, &cell_sign(cell).to_string(), Style::DIM);
        if view.can_pick_cell() {
            grid.hot_spot(Place::new(0, column), grid.rows(), 1, cell.to_string());
        }
    }
    if let Some(head) = view.head {
        grid.put_right(0, &format!("{STATE} "), Style::DIM);
        put_colour(grid, 0, grid.columns() - 1, head.state);
    }
}

fn write_repertoire(view: &View, grid: &mut Grid, plan: Plan) {
    let left = plan.margins[0];
    let entry = Room { rows: plan.entry.rows.max(1), ..plan.entry };
    let heading_rows = usize::from(grid.rows() > 4);
    let corner_of = |state: usize, symbol: usize| {
        Place::new(heading_rows + (plan.entry.rows + 1) * state, left + 1 + (entry.columns + 1) * symbol)
    };
    let has_words = left > "reading".len();
    if plan.is_ruled() {
        grid.table(Place::new(0, left), 4, 4, entry, Style::DIM);
    }
    if has_words {
        grid.put(0, 0, "reading", Style::DIM);
    }
    for (index, colour) in Colour::ALL.into_iter().enumerate() {
        let corner = corner_of(index, index);
        let (row, column) = (corner.row + entry.rows / 2, corner.column + entry.columns / 2);
        if heading_rows > 0 {
            grid.put(0, column - 1, "   ", Style::PLAIN);
            put_colour(grid, 0, column, colour);
        }
        if has_words {
            grid.put(row, 0, "state", Style::DIM);
        }
        put_colour(grid, row, left.saturating_sub(2), colour);
    }
    for pair in Pair::all() {
        let corner = corner_of(pair.state as usize, pair.symbol as usize);
        let is_lit = view.lit == Some(pair);
        let mut signs: Vec<char> = view.action(pair).unwrap_or_default().chars().collect();
        let blank = match () {
            _ if is_lit && entry.columns < 5 && signs.is_empty() => ['[', '?', ']'],
            _ if is_lit => [' ', '?', ' '],
            _ if plan.is_ruled() => [' '; 3],
            // With no heading, each empty place says which symbol it is for.
            _ if heading_rows == 0 => ['·', pair.symbol.letter(), '·'],
            _ => [' ', '·', ' '],
        };
        let is_faint = signs.is_empty() && !is_lit;
        signs.extend(blank.iter().skip(signs.len()));
        let style = |index: usize| if is_faint { Style::DIM } else { tint(signs[index]) };
        grid.letter(corner, entry, &String::from_iter(&signs), style);
        if is_lit && entry.columns >= 5 {
            let reach = if entry.rows >= 5 { entry.columns / 2 } else { 2 };
            let (row, middle) = (corner.row + entry.rows / 2, corner.column + entry.columns / 2);
            grid.put(row, middle - reach, "[", Style::PLAIN);
            grid.put(row, middle + reach, "]", Style::PLAIN);
        }
        if view.can_pick(pair) {
            grid.hot_spot(corner, entry.rows, entry.columns, pair_hot_spot(pair));
        }
    }
}

/// The names give way on a narrow screen, and on a short one the list keeps the marked player in view.
fn write_scores(view: &View, grid: &mut Grid) {
    let goal = Position::GOAL as usize;
    let count = view.scores.len();
    let bar_unit = grid.columns().saturating_sub(2) / goal;
    let indent = if bar_unit > 0 { 2 } else { 1 };
    let width = if bar_unit > 0 { indent + goal * bar_unit } else { grid.columns() };
    let top = usize::from(grid.rows() > count && width > 11);
    let pitch =
        if bar_unit > 0 { ((grid.rows() - top) / count).clamp(1, if grid.rows() > 12 { 3 } else { 2 }) } else { 1 };
    if top > 0 {
        grid.put(0, indent, &format!("First to {goal}"), Style::DIM);
    }
    let first = (view.marked + 1).saturating_sub(grid.rows());
    for (player, &(name, score)) in view.scores.iter().enumerate().skip(first).take(grid.rows()) {
        let row = top + usize::from(pitch > 2) + pitch * (player - first);
        let points = view.running_score(player).to_string();
        let name: String = name.chars().take(width.saturating_sub(indent + 3)).collect();
        grid.put(row, 0, if player == view.marked { "→" } else { "" }, Style::PLAIN);
        grid.put_clipped(row, indent, &name, Style::PLAIN);
        grid.put_clipped(row, width.saturating_sub(points.len()), &points, Style::PLAIN);
        if pitch > 1 {
            grid.put(row + 1, indent, &"·".repeat(goal * bar_unit), Style::DIM);
            grid.put(row + 1, indent, &"█".repeat(goal.min(score as usize) * bar_unit), Style::PLAIN);
        }
    }
}

/// Two rows of buttons.
fn write_controls(view: &View, grid: &mut Grid) {
    if let Some(ending) = &view.ending {
        return ending.write_buttons(grid);
    }
    let Some(controls) = &view.controls else { return };
    let first = CONTROLS_WIDTH - 3 * controls.signs.len();
    grid.put(0, 0, &controls.caption, Style::PLAIN);
    for (index, (sign, name)) in controls.signs.iter().enumerate() {
        let column = first + 3 * index;
        grid.put(0, column, "[ ]", Style::DIM);
        grid.put(0, column + 1, &sign.to_string(), tint(*sign));
        if controls.signs_are_live {
            grid.hot_spot(Place::new(0, column), 1, 3, name);
        }
    }
    for (index, aid) in controls.aids.iter().enumerate() {
        let column = if index == 0 { 0 } else { CONTROLS_WIDTH - aid.text.len() };
        match aid.name {
            Some(name) => grid.button(1, column, aid.text, Style::PLAIN, name),
            None => grid.put(1, column, aid.text, Style::PLAIN),
        }
    }
}

/// The level stands after the title, and is a row of buttons while it can be changed.
fn write_level(view: &View, grid: &mut Grid, left: usize) {
    let Some(chosen) = view.level else { return };
    if !view.can_pick_level() {
        return grid.put(0, left, &format!("Level {chosen}"), Style::PLAIN);
    }
    grid.put(0, left, "Level", Style::PLAIN);
    for (index, level) in level::all().enumerate() {
        let (text, style) =
            if level == chosen { (format!("[{level}]"), Style::REVERSE) } else { (format!(" {level} "), Style::PLAIN) };
        grid.button(0, left + 6 + 3 * index, &text, style, level::hot_spot(level));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::bloop::play::Play;
    use crate::games::bloop::play::moves::{Players, parse_configuration};
    use crate::games::bloop::play::review::Review;
    use crate::games::bloop::progress::Progress;
    use crate::machine::picture::Fraction;

    #[test]
    fn a_head_that_has_run_off_either_end_stays_on_the_screen() {
        for (start, rule) in [("BBBBBBBBBB 1 B", "BBBB<"), ("BBBBBBBBBB 10 B", "BBBB>")] {
            let players = Players { people: vec!["You".to_owned()], program: true, ..Players::default() };
            let mut play = Play::new(players, parse_configuration(start).unwrap());
            play.history.play(rule.parse().unwrap()).unwrap();
            play.review = Some(Review { turn: 1, run: play.run_of(1).unwrap(), step: 1 });
            let view = View::of(&play, &Progress::default(), "", Fraction::DONE);
            for room in PLANS.iter().flat_map(|plan| [0, 7].map(|more| (plan.needs.rows, plan.needs.columns + more))) {
                let mut grid = Grid::new(room.0.max(Room::LEAST.rows), room.1.max(Room::LEAST.columns));
                write(&view, &mut grid);
                assert!(!grid.is_clipped(), "{room:?}\n{}", grid.text());
            }
        }
    }
}
