//! The display in 15 rows of 72 character cells.

use super::super::play::moves::cell_sign;
use super::super::play::questions::pair_hot_spot;
use super::super::{Colour, GAME, Pair, Position, level};
use super::View;
use super::controls::Controls;
use crate::machine::picture::{Grid, Hue, Place, Style};

const WIDTH: usize = 72;
/// A cell of the tape, with one of its sides.
const CELL: usize = 6;
const PANELS_TOP: usize = 6;
const SCORES_LEFT: usize = 47;

/// The style of a character of a rule: its own colour, if it names one.
pub fn tint(sign: char) -> Style {
    let hues = [Hue::Blue, Hue::Green, Hue::Red, Hue::Yellow];
    Colour::from_letter(sign).map_or(Style::PLAIN, |colour| Style::PLAIN.tinted(hues[colour as usize]))
}

fn put_colour(grid: &mut Grid, row: usize, column: usize, colour: Colour) {
    grid.put(row, column, &colour.to_string(), tint(colour.letter()));
}

pub fn write(view: &View, grid: &mut Grid) {
    let left = grid.columns().saturating_sub(WIDTH) / 2;
    grid.put(0, left, &GAME.title.to_uppercase(), Style::BOLD);
    let (corner, style) = match &view.banner {
        _ if view.ending.is_some() => (format!("Turn {:2}", view.turn), Style::PLAIN),
        Some(banner) => (format!(" * {banner} * "), Style::REVERSE),
        None => (format!("Purge in {:2}    Turn {:2}", view.turns_until_purge, view.turn), Style::PLAIN),
    };
    grid.put(0, left + WIDTH - corner.chars().count(), &corner, style);
    write_machine(view, grid, left + (WIDTH - CELL * usize::from(view.tape.length())) / 2);
    write_level(view, grid, left + 20);
    write_scores(view, grid, left + SCORES_LEFT);
    if let Some(note) = &view.note {
        grid.centre(PANELS_TOP - 1, &note.text, if note.is_warning { Style::REVERSE } else { Style::PLAIN });
    }
    if let Some(ending) = &view.ending {
        return ending.write(grid, Place { row: PANELS_TOP, column: left });
    }
    write_repertoire(view, grid, left);
    if let Some(controls) = &view.controls {
        write_controls(controls, grid, left + SCORES_LEFT + 2);
    }
}

fn write_machine(view: &View, grid: &mut Grid, left: usize) {
    let middle_of = |cell: u8| left + CELL * usize::from(cell) - CELL / 2;
    grid.boxes(Place { row: 2, column: left }, 1, view.tape.length().into(), CELL - 1, Style::DIM);
    for (cell, symbol) in (1..).zip(view.tape.symbols()) {
        put_colour(grid, 3, middle_of(cell), symbol);
        grid.put(4, middle_of(cell), &cell_sign(cell).to_string(), Style::DIM);
        if view.can_pick_cell() {
            grid.hot_spot(Place { row: 2, column: middle_of(cell) - 2 }, 3, CELL - 1, cell.to_string());
        }
        if view.picked == Some(cell) {
            grid.put(2, middle_of(cell), "▼", Style::PLAIN);
        }
    }
    if let Some(head) = view.head {
        // The head hops rather than glides, since every column on the way would cost bytes on the line.
        grid.put(1, middle_of(head.to) - 1, "[ ]", Style::PLAIN);
        put_colour(grid, 1, middle_of(head.to), head.state);
        grid.put(2, middle_of(head.to), "▼", Style::DIM);
    }
}

fn write_repertoire(view: &View, grid: &mut Grid, left: usize) {
    let table = left + 8;
    grid.boxes(Place { row: PANELS_TOP, column: table }, 4, 4, 7, Style::DIM);
    grid.put(PANELS_TOP, left, "reading", Style::DIM);
    for (index, colour) in Colour::ALL.into_iter().enumerate() {
        grid.put(PANELS_TOP, table + 8 * index + 3, "   ", Style::PLAIN);
        put_colour(grid, PANELS_TOP, table + 8 * index + 4, colour);
        grid.put(PANELS_TOP + 1 + 2 * index, left, "state", Style::DIM);
        put_colour(grid, PANELS_TOP + 1 + 2 * index, left + 6, colour);
    }
    for pair in Pair::all() {
        let (row, column) = (PANELS_TOP + 1 + 2 * pair.state as usize, table + 8 * pair.symbol as usize + 2);
        if view.lit == Some(pair) {
            grid.put(row, column, "[ ? ]", Style::PLAIN);
        }
        for (offset, sign) in (1..).zip(view.action(pair).unwrap_or_default().chars()) {
            grid.put(row, column + offset, &sign.to_string(), tint(sign));
        }
        if view.can_pick(pair) {
            grid.hot_spot(Place { row, column: column - 1 }, 1, 7, pair_hot_spot(pair));
        }
    }
}

fn write_scores(view: &View, grid: &mut Grid, left: usize) {
    let pitch = if view.scores.len() <= 3 { 2 } else { 1 };
    grid.put(PANELS_TOP, left + 2, &format!("First to {}", Position::GOAL), Style::DIM);
    for (player, &(name, score)) in view.scores.iter().enumerate() {
        let row = PANELS_TOP + 1 + pitch * player;
        let mark = if player == view.marked { '→' } else { ' ' };
        grid.put(row, left, &format!("{mark} {name:16}{:>5}", view.running_score(player)), Style::PLAIN);
        if pitch == 2 {
            grid.put(row + 1, left + 2, &"·".repeat(Position::GOAL as usize), Style::DIM);
            grid.put(row + 1, left + 2, &"█".repeat(score.min(Position::GOAL) as usize), Style::PLAIN);
        }
    }
}

fn write_controls(controls: &Controls, grid: &mut Grid, left: usize) {
    let row = PANELS_TOP + 7;
    let first = left + 23 - 3 * controls.signs.len();
    grid.put(row, left, &controls.caption, Style::PLAIN);
    for (index, (sign, name)) in controls.signs.iter().enumerate() {
        let column = first + 3 * index;
        grid.put(row, column, "[ ]", Style::DIM);
        grid.put(row, column + 1, &sign.to_string(), tint(*sign));
        if controls.signs_are_live {
            grid.hot_spot(Place { row, column }, 1, 3, name);
        }
    }
    for (index, aid) in controls.aids.iter().enumerate() {
        let column = if index == 0 { left } else { left + 23 - aid.text.len() };
        match aid.name {
            Some(name) => grid.button(row + 1, column, aid.text, Style::PLAIN, name),
            None => grid.put(row + 1, column, aid.text, Style::PLAIN),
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
