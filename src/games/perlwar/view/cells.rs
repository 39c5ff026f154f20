//! The Array in 15 rows of 79 character cells.

use super::super::Player;
use super::super::words::COLUMNS;
use super::{View, cell_spot};
use crate::machine::picture::{Grid, Hue, Place, Style};
use crate::machine::text::{clipped, wrap};

const MARGIN: usize = 5;
const ARRAY_TOP: usize = 2;
const ARRAY_ROWS: usize = 8;
const PLAYERS_LEFT: usize = 57;
const NAME_WIDTH: usize = 14;
const CUP: [&str; 3] = ["(|==|)", " \\__/ ", " _||_ "];

pub(super) fn tint(player: Player) -> Style {
    let style = if player.0 < 4 { Style::BOLD } else { Style::PLAIN };
    style.tinted([Hue::Green, Hue::Red, Hue::Yellow, Hue::Blue][player.0 % 4])
}

/// The whole Array on one line.
pub fn strip(view: &View) -> String {
    let letters = view.letters();
    view.owners().map(|(_, owner)| owner.map_or('.', |owner| letters[owner.0])).collect()
}

/// Writes the page of rows that has the cell in focus.
fn write_array(view: &View, grid: &mut Grid, top: usize, rows: usize) {
    let (columns, letters) = (view.columns(), view.letters());
    let width = (50 / columns).min(4);
    let first = view.focus.map_or(0, |(cell, _)| cell / (columns * rows) * columns * rows);
    for column in (0..columns).step_by(columns / 10) {
        grid.put(top, MARGIN + width * column, &column.to_string(), Style::DIM);
    }
    for (cell, owner) in view.owners().skip(first).take(columns * rows) {
        let (row, column) = (top + 1 + (cell - first) / columns, MARGIN + width * (cell % columns));
        if cell % columns == 0 {
            grid.put(row, 0, &format!("{cell:>3}"), Style::DIM);
        }
        let (is_focus, is_target) =
            view.focus.map_or((false, false), |(focus, target)| (focus == cell, target == Some(cell)));
        let style = Style { reverse: is_focus && width < 3, ..owner.map_or(Style::DIM, tint) };
        grid.put(row, column, &owner.map_or('.', |owner| letters[owner.0]).to_string(), style);
        grid.hot_spot(Place { row, column: column - (width - 1) / 2 }, 1, width.min(3), cell_spot(cell));
        if width > 1 && (is_focus || is_target) {
            let [before, after] = if is_focus { ["[", "]"] } else { [">", "<"] };
            grid.put(row, column - 1, before, Style::PLAIN);
            grid.put(row, column + 1, if width < 3 { "" } else { after }, Style::PLAIN);
        }
    }
}

/// The Array by owner, and the census, as text.
pub fn array(view: &View) -> Vec<String> {
    let mut grid = Grid::new(view.rows() + 1, PLAYERS_LEFT);
    write_array(view, &mut grid, 0, view.rows());
    let score = |(player, letter): (Player, char)| format!("{letter}={} {}", view.war.name(player), view.score(player));
    let census: Vec<String> = view.war.players().zip(view.letters()).map(score).collect();
    grid.text().lines().map(str::to_owned).chain(wrap(&(census.join(", ") + "."), COLUMNS)).collect()
}

pub fn write(view: &View, grid: &mut Grid) {
    grid.put(0, 0, "PERLWAR", Style::BOLD);
    grid.put(0, 12, &view.round_in_words(), Style::PLAIN);
    view.banner().into_iter().for_each(|banner| grid.put(0, PLAYERS_LEFT, &format!(" * {banner} * "), Style::REVERSE));
    if view.rows() > ARRAY_ROWS {
        grid.put(0, 33, "I shows the other cells", Style::DIM);
    }
    write_array(view, grid, ARRAY_TOP - 1, ARRAY_ROWS);
    for (player, letter) in view.war.players().zip(view.letters()) {
        let (row, name) = (ARRAY_TOP + player.0, clipped(view.war.name(player), NAME_WIDTH));
        grid.put(row, PLAYERS_LEFT, if view.mover == Some(player) { "→" } else { "" }, Style::PLAIN);
        grid.put(row, PLAYERS_LEFT + 1, &letter.to_string(), tint(player));
        grid.put(row, PLAYERS_LEFT + 3, &format!("{name:NAME_WIDTH$}{:>4}", view.score(player)), Style::PLAIN);
    }
    let top = ARRAY_TOP + view.rows().min(ARRAY_ROWS).max(view.war.players().count());
    grid.put(top, 0, &"─".repeat(PLAYERS_LEFT + NAME_WIDTH + 7), Style::DIM);
    let labels: usize = view.buttons.iter().map(|button| button.label.len() + 3).sum();
    grid.toolbar(Place { row: top, column: PLAYERS_LEFT + NAME_WIDTH + 7 - labels }, labels, &view.buttons);
    let Some(ending) = view.ending() else { return grid.quote(top + 1, &view.detail) };
    for (line, row) in CUP.iter().zip(top + 2..).filter(|_| !view.is_lost) {
        grid.put(row, MARGIN, line, Style::BOLD.tinted(Hue::Yellow));
    }
    for (line, row) in ending.iter().zip(top + 2..) {
        grid.put(row, MARGIN + 9, &clipped(line, 64), if row == top + 2 { Style::BOLD } else { Style::PLAIN });
    }
}
