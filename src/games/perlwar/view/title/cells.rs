//! The title in 15 rows of character cells.

use super::super::cells::tint;
use super::{AIM, GAME, LESSON, Title, Topic};
use crate::games::perlwar::Player;
use crate::machine::picture::{Grid, Place, Style};
use crate::machine::text::clipped;

const WIDTH: usize = 72;

/// A row of cells, with the letters of [`LESSON`].
fn write_cells(grid: &mut Grid, row: usize, left: usize, cells: &str) {
    for (index, sign) in cells.chars().enumerate() {
        let (text, style) = match sign {
            'Y' => ("Y", tint(Player(0))),
            'C' => ("C", tint(Player(1))),
            'N' => ("C'", tint(Player(1))),
            _ => (".", Style::DIM),
        };
        grid.put(row, left + 2 * index, text, style);
    }
}

/// A label in brackets over its caption, in the middle of so many columns.
fn write_button(grid: &mut Grid, corner: Place, width: usize, [name, label, caption]: [&str; 3], is_chosen: bool) {
    let label = if is_chosen { format!("[>{label}<]") } else { format!("[ {label} ]") };
    let column = corner.column + width.saturating_sub(label.chars().count()) / 2;
    grid.button(corner.row, column, &label, if is_chosen { Style::REVERSE } else { Style::BOLD }, name);
    grid.put(corner.row + 1, corner.column, &format!("{:^width$}", clipped(caption, width)), Style::DIM);
}

pub fn write(title: &Title, grid: &mut Grid) {
    let left = grid.columns().saturating_sub(WIDTH) / 2;
    grid.centre(0, "P E R L W A R", Style::BOLD);
    write_cells(grid, 0, left + 8, "YYYYY.YY.");
    write_cells(grid, 0, left + 47, ".C.CC.CCC");
    grid.centre(1, GAME.credit, Style::DIM);
    for row in [2, 8] {
        grid.put(row, left, &"─".repeat(WIDTH), Style::DIM);
    }
    match &title.topic {
        Topic::People => {
            grid.centre(3, AIM, Style::PLAIN);
            for (index, (code, does, [before, after])) in LESSON.into_iter().enumerate() {
                let column = left + 18 * index;
                grid.put(5, column, &format!("{code:^18}"), Style::BOLD);
                write_cells(grid, 6, column + 3, before);
                grid.put(6, column + 8, "->", Style::DIM);
                write_cells(grid, 6, column + 12, after);
                grid.put(7, column, &format!("{does:^18}"), Style::PLAIN);
            }
        }
        Topic::Computers(levels) => {
            grid.centre(3, "The computer's level, and your record against it", Style::PLAIN);
            let width = WIDTH / levels.len();
            for (index, level) in levels.iter().enumerate() {
                let corner = Place { row: 5, column: left + width * index };
                write_button(
                    grid,
                    corner,
                    width,
                    [&level.name, &level.heading(), &level.score.in_words()],
                    level.is_chosen,
                );
            }
        }
        Topic::Length => {
            grid.centre(3, "In each round every player enters a snippet, and the cells run in order.", Style::PLAIN);
            write_cells(grid, 5, left + 16, "..YYYYC...CC.Y..C...");
            grid.centre(7, "After the last round, whoever holds the most cells wins.", Style::PLAIN);
        }
    }
    grid.centre(9, title.question(), Style::BOLD);
    let width = WIDTH / title.offers.len();
    for (index, offer) in title.offers.iter().enumerate() {
        let corner = Place { row: 11, column: left + width * index };
        write_button(grid, corner, width, [&offer.name, &offer.label, &offer.caption], offer.is_usual);
    }
    let roster = format!("Players: {}", title.roster(&grid.typed).join(", "));
    grid.centre(13, &clipped(&roster, WIDTH), Style::PLAIN);
}
