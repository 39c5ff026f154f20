//! The picture in 15 rows of 72 character cells.

use super::super::GAME;
use super::View;
use crate::machine::picture::{Grid, Hue, Place, Style};

const WIDTH: usize = 72;
const BOARD: Place = Place { row: 2, column: 20 };
/// A cell of the board, with one of its sides.
const CELL: usize = 6;

pub fn write(view: &View, grid: &mut Grid) {
    let left = grid.columns().saturating_sub(WIDTH) / 2;
    grid.put(0, left, &GAME.title.to_uppercase(), Style::BOLD);
    let (corner, style) = view
        .verdict
        .map_or((GAME.credit.to_owned(), Style::DIM), |verdict| (format!(" * {verdict} * "), Style::REVERSE));
    grid.put(0, left + WIDTH - corner.len(), &corner, style);

    let ruling = if view.revealed().is_some() { Style::PLAIN.tinted(Hue::Red) } else { Style::DIM };
    grid.boxes(Place { column: left + BOARD.column, ..BOARD }, 4, 4, CELL - 1, ruling);
    for tile in &view.tiles {
        // A turning letter is shown only half way, on the line between its two cells, to spare the line's bytes.
        let half_cells = |cells: f32| (2.0 * cells.clamp(0.0, 3.0)).round() as usize;
        let (row, column) =
            (BOARD.row + 1 + half_cells(tile.row), BOARD.column + (1 + half_cells(tile.column)) * CELL / 2);
        let style = if tile.is_home { Style::PLAIN.tinted(Hue::Green) } else { Style::PLAIN };
        grid.put(row, left + column, &tile.letter.to_string(), style);
    }
    for (name, cells) in &view.targets {
        let corner = Place {
            row: BOARD.row + 1 + 2 * cells.y as usize,
            column: left + BOARD.column + 1 + CELL * cells.x as usize,
        };
        grid.hot_spot(corner, 2 * cells.height as usize - 1, CELL * cells.width as usize - 1, name);
    }

    for (row, (label, value)) in view.facts().into_iter().enumerate() {
        grid.put(BOARD.row + 1 + row, left, &format!("{label:7}{value:>8}"), Style::PLAIN);
    }
    if let Some(count) = view.revealed() {
        grid.put(BOARD.row + 7, left, "REVEALED", Style::PLAIN);
        grid.put(BOARD.row + 7, left + 10, &format!("[{count:^3}]"), Style::REVERSE);
    }
    for (index, offer) in view.offers.iter().enumerate() {
        let at = Place { row: BOARD.row + 1 + index, column: left + 48 };
        grid.put(at.row, at.column, &format!("{:>5}", offer.cap), Style::BOLD);
        grid.put(at.row, at.column + 7, &offer.does, Style::PLAIN);
        grid.hot_spot(at, 1, WIDTH - 48, offer.name());
    }
    for (row, line) in view.footnote().iter().enumerate() {
        grid.centre(12 + row, line, if view.verdict.is_some() { Style::BOLD } else { Style::DIM });
    }
}
