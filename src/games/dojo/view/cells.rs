//! The arena in 17 rows of 79 character cells.

use super::super::Heading;
use super::spot::{RESULT, Spot};
use super::{Ending, Piece, SIDE, View, figures, letter};
use crate::machine::picture::{Grid, Hue, Place, Style};
use crate::machine::text::clipped;

pub const ROWS: usize = SIDE + 1;
const CELL: usize = 3;
const BOARD_WIDTH: usize = CELL * (SIDE + 1);

const CARD_WIDTH: usize = 36;
const PANEL_WIDTH: usize = 27;
const GRAPH_TOP: usize = 7;
const GRAPH_ROWS: usize = 6;
pub const LEGEND: [&str; 2] = ["* infected  - deactivated", "= both      XX tapped out"];

fn tint(team: usize) -> Style {
    Style::BOLD.tinted([Hue::Blue, Hue::Red, Hue::Green, Hue::Yellow][team])
}

fn write_piece(piece: &Piece, grid: &mut Grid) {
    let (row, column) = (piece.row + 1, CELL * (piece.column + 1));
    let arrow = match piece.heading {
        Heading::North => '^',
        Heading::East => '>',
        Heading::South => 'v',
        Heading::West => '<',
    };
    let style = Style { reverse: piece.is_selected, bold: false, ..tint(piece.team) };
    grid.put(row, column, &format!("{}{arrow}", letter(piece.team)), style);
    grid.hot_spot(Place { row, column }, 1, CELL, piece.spot());
    match (piece.infected_by, piece.is_active) {
        (Some(team), is_active) => grid.put(row, column + 2, if is_active { "*" } else { "=" }, tint(team)),
        (None, false) => grid.put(row, column + 2, "-", style),
        (None, true) => {}
    }
}

fn write_board(view: &View, grid: &mut Grid) {
    for index in 0..SIDE {
        grid.put(0, CELL * (index + 1), &format!("{index:<2}"), Style::DIM);
        grid.put(index + 1, 0, &format!("{index:>2}"), Style::DIM);
        grid.put(index + 1, CELL, &".  ".repeat(SIDE), Style::DIM);
    }
    view.fallen.iter().for_each(|&(row, column)| grid.put(row + 1, CELL * (column + 1), "XX", Style::PLAIN));
    view.pieces.iter().for_each(|piece| write_piece(piece, grid));
}

/// The board as text. With `is_thrifty`, each row ends at its last bot, which spares a Teletype most of a minute.
pub fn board(view: &View, is_thrifty: bool) -> Vec<String> {
    let mut grid = Grid::new(ROWS, BOARD_WIDTH);
    write_board(view, &mut grid);
    let row = |text: &str| text.trim_end_matches(|c| is_thrifty && ". ".contains(c)).to_owned();
    grid.text().lines().map(row).collect()
}

/// The census over time, in each team's letter, with its scale.
fn write_graph(view: &View, grid: &mut Grid, top: usize, left: usize, rows: usize, width: usize) {
    let (graph, axis) = (&view.graph, left + 3);
    (top..top + rows).for_each(|row| grid.put(row, axis, "│", Style::DIM));
    grid.put(top, left, &format!("{:>3}", graph.ceiling()), Style::DIM);
    let span = format!(" {}", graph.span());
    grid.put(top + rows, axis, &format!("└{span:─>room$}", room = width - 4), Style::DIM);
    for team in 0..view.teams.len() {
        for (column, height) in
            graph.line(team, width - 4, rows).into_iter().enumerate().filter(|&(_, height)| height > 0)
        {
            let (row, column) = (top + rows - height, axis + 1 + column);
            match grid.row(row)[column].glyph {
                ' ' => grid.put(row, column, &letter(team).to_string(), Style { bold: false, ..tint(team) }),
                _ => grid.put(row, column, "+", Style::PLAIN),
            }
        }
    }
}

pub fn graph(view: &View, rows: usize, width: usize) -> Vec<String> {
    let mut grid = Grid::new(rows + 1, width);
    write_graph(view, &mut grid, 0, 0, rows, width);
    grid.text().lines().map(str::to_owned).collect()
}

/// A box over the middle of the board.
fn write_ending(ending: &Ending, grid: &mut Grid) {
    let (headline, style) = match ending.winner {
        Some((team, name)) => (format!("\\o/  {} WINS  \\o/", clipped(&name.to_uppercase(), 18)), tint(team)),
        None => ("NO WINNER".to_owned(), Style::BOLD),
    };
    let mut lines = vec![String::new(), headline, String::new()];
    lines.extend(ending.lines.clone());
    lines.extend(ending.marks.as_deref().map(figures::ladder_text));
    lines.push(String::new());
    let corner = Place { row: 4, column: 7 };
    let rule = "─".repeat(CARD_WIDTH);
    grid.put(corner.row, corner.column, &format!("┌{rule}┐"), Style::PLAIN);
    for (index, line) in lines.iter().enumerate() {
        let row = corner.row + 1 + index;
        grid.put(row, corner.column, &format!("│{:CARD_WIDTH$}│", ""), Style::PLAIN);
        grid.put(
            row,
            corner.column + 1,
            &format!("{line:^CARD_WIDTH$}"),
            if index == 1 { style } else { Style::PLAIN },
        );
    }
    grid.put(corner.row + 1 + lines.len(), corner.column, &format!("└{rule}┘"), Style::PLAIN);
    grid.hot_spot(corner, lines.len() + 2, CARD_WIDTH + 2, RESULT);
}

pub fn write(view: &View, grid: &mut Grid) {
    let left = BOARD_WIDTH + 1;
    write_board(view, grid);
    grid.put(0, left, &format!("{:>PANEL_WIDTH$}", format!("Step {}", view.step)), Style::PLAIN);
    match &view.verdict {
        Some(verdict) => grid.put(0, left, &format!(" * {verdict} * "), Style::REVERSE),
        None => grid.put(0, left, "ROBO DOJO", Style::BOLD),
    }
    // The layout gives way to words on a screen that is too small for it.
    if grid.is_clipped() {
        return;
    }
    grid.toolbar(Place { row: ROWS - 1, column: left }, PANEL_WIDTH, &view.buttons);
    if let Some(ending) = &view.ending {
        write_ending(ending, grid);
    }
    if let Some(inspection) = &view.inspection {
        return inspection.write(grid, 1, left, ROWS - 2);
    }
    for (team, &(name, count)) in view.teams.iter().enumerate() {
        grid.put(2 + team, left, &letter(team).to_string(), tint(team));
        grid.put(2 + team, left + 2, &format!("{:21}{count:>4}", clipped(name, 21)), Style::PLAIN);
        grid.hot_spot(Place { row: 2 + team, column: left }, 1, PANEL_WIDTH, Spot::Team(team).name());
    }
    write_graph(view, grid, GRAPH_TOP, left, GRAPH_ROWS, PANEL_WIDTH);
    LEGEND.iter().zip(ROWS - 3..).for_each(|(line, row)| grid.put(row, left, line, Style::DIM));
}
