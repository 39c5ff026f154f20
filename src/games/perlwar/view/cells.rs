//! The Array in character cells, with the players beside it or below it, over words on one cell or snippet.

use super::super::Player;
use super::super::words::COLUMNS;
use super::{HUES, View, cell_spot};
use crate::machine::picture::{Bands, Grid, Hue, Item, Need, Place, Room, Style, USUAL_ROWS};
use crate::machine::text::{clipped, escape_controls, fold, wrap};

/// The columns for the number of each row's first cell.
const MARGIN: usize = 5;
const NAME_WIDTH: usize = 14;
const PLAYERS_WIDTH: usize = NAME_WIDTH + 7;
/// The columns that the Array has on a screen of 80.
const USUAL_WIDTH: usize = 57;
/// The rows of a screen that has the players below the Array.
const STACKED_ROWS: usize = 17;
/// The narrowest cell that shows the start of its code.
const CODE_WIDTH: usize = 7;
const CUP: [&str; 3] = ["(|==|)", " \\__/ ", " _||_ "];

/// How the Array's cells are set out.
#[derive(Clone, Copy)]
struct Plan {
    /// The cells in each row.
    across: usize,
    /// The distance from each cell to the next. A cell of more than one row is a box.
    pitch: Room,
    /// Whether the rows and the columns are numbered.
    is_numbered: bool,
}

impl Plan {
    /// The roomiest that shows every cell, or else the one that shows the most.
    fn fitting(view: &View, room: Room) -> Self {
        let is_numbered = room.columns >= MARGIN + 20 && room.rows > 3;
        let width = room.columns - if is_numbered { MARGIN } else { 0 };
        let plain = |across: usize| {
            let columns = width / across;
            let columns = if columns >= CODE_WIDTH { columns } else { columns.min(4) };
            Self { across, pitch: Room::new(1, columns), is_numbered }
        };
        let usual = plain(view.columns());
        let box_rows = ((room.rows - 1) / view.rows()).min(5);
        if box_rows >= 3 && usual.pitch.columns >= CODE_WIDTH {
            return Self { pitch: Room::new(box_rows, (room.columns - 1) / usual.across), ..usual };
        }
        let mut plans = [10, 20, 50].map(plain).into_iter().filter(|plan| plan.pitch.columns > 0);
        let fits = |plan: &Self| plan.across >= usual.across && plan.rows(view) <= room.rows;
        // A screen of the usual width turns pages rather than crowd the cells.
        let most = if usual.pitch.columns > 0 && room.columns >= USUAL_WIDTH { Some(usual) } else { None };
        most.or_else(|| plans.clone().find(fits)).or(plans.next_back()).unwrap_or(usual)
    }

    /// The rows above the first cell.
    fn top(self) -> usize {
        usize::from(self.is_numbered)
    }

    /// The rows that the whole Array takes.
    fn rows(self, view: &View) -> usize {
        self.top() + self.pitch.rows * view.war.cells().len().div_ceil(self.across)
    }
}

pub fn rows(room: Room) -> usize {
    match room.columns {
        _ if room.is_tall() => room.rows,
        columns if columns < USUAL_WIDTH + PLAYERS_WIDTH => STACKED_ROWS,
        _ => USUAL_ROWS,
    }
}

pub(super) fn tint(player: Player) -> Style {
    let style = if player.0 < HUES.len() { Style::BOLD } else { Style::PLAIN };
    style.tinted(HUES[player.0 % HUES.len()])
}

/// The whole Array on one line.
pub fn strip(view: &View) -> String {
    let letters = view.letters();
    view.owners().map(|(_, owner)| owner.map_or('.', |owner| letters[owner.0])).collect()
}

/// The marks on each side of a cell that is in focus, or that the one in focus reached.
fn marks(view: &View, cell: usize) -> Option<[&'static str; 2]> {
    let (focus, target) = view.focus?;
    if focus == cell { Some(["[", "]"]) } else { (target == Some(cell)).then_some([">", "<"]) }
}

/// As much of a cell's code as the grid holds.
fn write_code(view: &View, cell: usize, grid: &mut Grid) {
    let Some(snippet) = &view.war.cells()[cell] else { return };
    let code = grid.spelling.spell(&escape_controls(&snippet.code));
    let rows = fold(&clipped(&code, grid.rows() * grid.columns()), grid.columns());
    for (row, text) in rows.iter().enumerate() {
        grid.put_clipped(row, 0, text, Style { bold: false, dim: true, ..tint(snippet.owner) });
    }
}

/// Writes the page of rows that has the cell in focus.
fn write_array(view: &View, grid: &mut Grid, plan: Plan) {
    let Plan { across, pitch, is_numbered } = plan;
    let letters = view.letters();
    let is_boxed = pitch.rows > 1;
    let left = if is_numbered { MARGIN } else { 0 };
    let page = across * ((grid.rows() - plan.top()) / pitch.rows);
    let first = view.focus.map_or(0, |(cell, _)| cell / page * page);
    if is_boxed {
        grid.table(Place::default(), view.rows(), across, Room::new(pitch.rows - 1, pitch.columns - 1), Style::DIM);
    } else if is_numbered {
        for column in (0..across).step_by(if pitch.columns == 1 { 5 } else { across / 10 }) {
            grid.put_clipped(0, left + pitch.columns * column, &column.to_string(), Style::DIM);
        }
    }
    for (cell, owner) in view.owners().skip(first).take(page) {
        let row = plan.top() + pitch.rows * ((cell - first) / across);
        let column = pitch.columns * (cell % across) + if is_boxed { 2 } else { left };
        if is_boxed {
            grid.put(row, column + pitch.columns - 5, &format!("{cell:>3}"), Style::DIM);
            let room = Room::new(pitch.rows - 2, pitch.columns - 2);
            grid.within(Place::new(row + 1, column), room, |part| write_code(view, cell, part));
            grid.hot_spot(Place::new(row, column - 1), pitch.rows - 1, pitch.columns - 1, cell_spot(cell));
        } else {
            if is_numbered && cell % across == 0 {
                grid.put(row, 0, &format!("{cell:>3}"), Style::DIM);
            }
            let mut width = pitch.columns.min(3);
            if pitch.columns >= CODE_WIDTH {
                let room = Room::new(1, pitch.columns - 3);
                grid.within(Place::new(row, column + 2), room, |part| write_code(view, cell, part));
                width = pitch.columns - 1;
            }
            let start = column.saturating_sub(usize::from(pitch.columns >= 3));
            grid.hot_spot(Place::new(row, start), 1, width, cell_spot(cell));
        }
        let is_focus = view.focus.is_some_and(|(focus, _)| focus == cell);
        let style = Style { reverse: is_focus && pitch.columns < 3, ..owner.map_or(Style::DIM, tint) };
        grid.put(row, column, &owner.map_or('.', |owner| letters[owner.0]).to_string(), style);
        if let Some([before, after]) = marks(view, cell).filter(|_| pitch.columns > 1) {
            if column > 0 {
                grid.put(row, column - 1, before, Style::PLAIN);
            }
            grid.put(row, column + 1, if pitch.columns < 3 { "" } else { after }, Style::PLAIN);
        }
    }
}

/// The Array by owner in at most so many columns, and the census, as text.
pub fn array(view: &View, columns: usize) -> Vec<String> {
    let room = Room::new(usize::MAX, columns.min(USUAL_WIDTH));
    let plan = Plan::fitting(view, room);
    let mut grid = Grid::new(plan.rows(view), room.columns);
    write_array(view, &mut grid, plan);
    let score = |(player, letter): (Player, char)| format!("{letter}={} {}", view.war.name(player), view.score(player));
    let census: Vec<String> = view.war.players().zip(view.letters()).map(score).collect();
    grid.text().lines().map(str::to_owned).chain(wrap(&(census.join(", ") + "."), COLUMNS)).collect()
}

/// `players_left` is where the players' column begins, if they have one.
fn write_heading(view: &View, grid: &mut Grid, players_left: Option<usize>, has_pages: bool) {
    let banner = view.banner().map(|banner| format!(" * {banner} * "));
    if let Some(left) = players_left {
        grid.put(0, 0, "PERLWAR", Style::BOLD);
        grid.put(0, 12, &view.round_in_words(), Style::PLAIN);
        let remark = if has_pages { Some("I shows the other cells".to_owned()) } else { view.rules_in_words() };
        if let Some(remark) = remark.filter(|_| left >= USUAL_WIDTH) {
            grid.put(0, 33, &remark, Style::DIM);
        }
        return grid.put_clipped(0, left, &banner.unwrap_or_default(), Style::REVERSE);
    }
    let (corner, style) = banner.map_or((view.round_in_words(), Style::PLAIN), |banner| (banner, Style::REVERSE));
    let rules = view.rules_in_words();
    let (name, name_style) =
        if has_pages { ("I shows more", Style::DIM) } else { (rules.as_deref().unwrap_or("PERLWAR"), Style::BOLD) };
    if name.len() + corner.chars().count() < grid.columns() {
        grid.put(0, 0, name, name_style);
    }
    grid.put_right(0, &corner, style);
}

fn write_players(view: &View, grid: &mut Grid) {
    for (player, letter) in view.war.players().zip(view.letters()) {
        let (row, name) = (player.0, clipped(view.war.name(player), NAME_WIDTH));
        grid.put(row, 0, if view.mover == Some(player) { "→" } else { "" }, Style::PLAIN);
        grid.put(row, 1, &letter.to_string(), tint(player));
        grid.put(row, 3, &format!("{name:NAME_WIDTH$}{:>4}", view.score(player)), Style::PLAIN);
    }
}

/// The players in a row or two, by name if there is room for that.
fn player_items(view: &View, room: Room) -> Vec<Item> {
    let items = |has_names: bool| -> Vec<Item> {
        let item = |(player, letter): (Player, char)| {
            let mark = if view.mover == Some(player) { "→" } else { " " };
            let name = if has_names { format!(" {} ", clipped(view.war.name(player), 8)) } else { "=".to_owned() };
            Item::text(format!("{mark}{letter}{name}{}", view.score(player)), tint(player))
        };
        view.war.players().zip(view.letters()).map(item).collect()
    };
    let named = items(true);
    let length: usize = named.iter().map(|item| item.text.chars().count() + 1).sum();
    if length <= room.columns * if room.rows < USUAL_ROWS { 1 } else { 2 } + 1 { named } else { items(false) }
}

/// A line across the grid, with the buttons at its right if they fit.
fn write_toolbar(view: &View, grid: &mut Grid) {
    grid.put(0, 0, &"─".repeat(grid.columns()), Style::DIM);
    let tight: usize = view.buttons.iter().map(|button| button.label.len() + 2).sum();
    let spaced = tight + view.buttons.len();
    if let Some(width) = [spaced, tight].into_iter().find(|&width| width <= grid.columns()) {
        grid.toolbar(Place::new(0, grid.columns() - width), width.saturating_sub(1), &view.buttons);
    }
}

/// The result beside its cup, or else the words on the cell or the snippet.
fn write_detail(view: &View, grid: &mut Grid) {
    let Some(ending) = view.ending() else { return grid.quote(0, &view.detail) };
    let top = usize::from(grid.rows() > CUP.len());
    let cup_left = if grid.columns() >= USUAL_WIDTH { MARGIN } else { 0 };
    let has_cup = grid.room().holds(Room::new(CUP.len(), 36));
    for (line, row) in CUP.iter().zip(top..).filter(|_| has_cup && !view.is_lost) {
        grid.put(row, cup_left, line, Style::BOLD.tinted(Hue::Yellow));
    }
    grid.beyond(Place::new(top, if has_cup { cup_left + 9 } else { 0 }), |part| {
        let mut bands = Bands::flush(part);
        bands.text(Need::Vital, &ending[0], Style::BOLD);
        bands.text(Need::Useful, &ending[1], Style::PLAIN);
        bands.write(part);
    });
}

pub fn write(view: &View, grid: &mut Grid) {
    let Room { rows, columns } = grid.room();
    let count = view.war.players().count();
    let has_column = columns >= MARGIN + 35 + PLAYERS_WIDTH && rows >= count + 5;
    // On a screen of 80 the last two columns stay blank.
    let width = if columns == Room::USUAL.columns { USUAL_WIDTH + PLAYERS_WIDTH } else { columns };
    let array_width = if has_column { width - PLAYERS_WIDTH } else { width };
    let mut players = Bands::flush(grid);
    if !has_column {
        players.items(Need::Vital, player_items(view, grid.room()));
    }
    let players_rows = players.rows().min(rows / 3);
    let toolbar_rows = usize::from(rows >= 9);
    let shared = rows - 1 - players_rows - toolbar_rows;
    // On the shortest screens the words take the Array's rows only while there are any.
    let detail_rows = if rows < 9 && view.detail.is_empty() { 0 } else { (shared / 4 + 1).clamp(2, shared - 1) };
    let room = Room::new(shared - detail_rows, array_width - usize::from(array_width > USUAL_WIDTH));
    let plan = Plan::fitting(view, room);
    let array = Room { rows: plan.rows(view).min(room.rows), ..room };

    write_heading(view, grid, has_column.then_some(array_width), plan.rows(view) > array.rows);
    grid.within(Place::new(1, 0), array, |part| write_array(view, part, plan));
    let mut row = 1 + array.rows;
    if has_column {
        grid.beyond(Place::new(2, array_width), |part| write_players(view, part));
        row = row.max(2 + count);
    }
    grid.within(Place::new(row, 0), Room::new(players_rows, columns), |part| players.write(part));
    row += players_rows;
    grid.within(Place::new(row, 0), Room::new(toolbar_rows, width), |part| write_toolbar(view, part));
    grid.beyond(Place::new(row + toolbar_rows, 0), |part| write_detail(view, part));
}
