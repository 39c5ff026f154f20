//! The display in 15 rows of 72 character cells.

use super::super::play::moves::cell_sign;
use super::super::{Colour, GAME, Pair, Position};
use super::{AIM, LESSON, View};
use crate::machine::picture::{Grid, Hue, Place, Style};

const WIDTH: usize = 72;
/// A cell of the tape, with one of its sides.
const CELL: usize = 6;
const PANELS_TOP: usize = 6;
const SCORES_LEFT: usize = 47;

fn tint(colour: Colour) -> Style {
    Style::PLAIN.tinted([Hue::Blue, Hue::Green, Hue::Red, Hue::Yellow][colour as usize])
}

fn put_colour(grid: &mut Grid, row: usize, column: usize, colour: Colour) {
    grid.put(row, column, &colour.to_string(), tint(colour));
}

pub fn write(view: &View, grid: &mut Grid) {
    let left = grid.columns().saturating_sub(WIDTH) / 2;
    grid.put(0, left, &GAME.title.to_uppercase(), Style::BOLD);
    let (corner, style) = match &view.banner {
        Some(banner) => (format!(" * {banner} * "), Style::REVERSE),
        None => (format!("Turn {:2}", view.turn), Style::PLAIN),
    };
    grid.put(0, left + WIDTH - corner.chars().count(), &corner, style);
    write_machine(view, grid, left + (WIDTH - CELL * usize::from(view.tape.length())) / 2);
    write_repertoire(view, grid, left);
    write_scores(view, grid, left + SCORES_LEFT);
}

fn write_machine(view: &View, grid: &mut Grid, left: usize) {
    let middle_of = |cell: u8| left + CELL * usize::from(cell) - CELL / 2;
    grid.boxes(Place { row: 2, column: left }, 1, view.tape.length().into(), CELL - 1, Style::DIM);
    for (cell, symbol) in (1..).zip(view.tape.symbols()) {
        put_colour(grid, 3, middle_of(cell), symbol);
        grid.put(4, middle_of(cell), &cell_sign(cell).to_string(), Style::DIM);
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
        if let Some(rule) = view.rules.get(pair) {
            put_colour(grid, row, column + 1, rule.then.state);
            put_colour(grid, row, column + 2, rule.then.symbol);
            grid.put(row, column + 3, &rule.motion.arrow().to_string(), Style::PLAIN);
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
    grid.put(PANELS_TOP + 8, left + 2, &format!("Turns until purge {:3}", view.turns_until_purge), Style::PLAIN);
}

pub fn write_title(grid: &mut Grid) {
    grid.centre(1, "B U G S   A N D   L O O P S", Style::BOLD);
    grid.centre(2, GAME.credit, Style::DIM);
    grid.centre(4, "How to read a rule", Style::PLAIN);
    let left = grid.columns().saturating_sub(66) / 2;
    grid.boxes(Place { row: 5, column: left }, 1, LESSON.len(), 12, Style::DIM);
    for (index, (sign, above, below)) in LESSON.into_iter().enumerate() {
        let column = left + 1 + 13 * index;
        grid.put(6, column + 5, &sign.to_string(), Colour::from_letter(sign).map_or(Style::PLAIN, tint));
        grid.put(8, column, &format!("{above:^12}"), Style::PLAIN);
        grid.put(9, column, &format!("{below:^12}"), Style::PLAIN);
    }
    AIM.iter().enumerate().for_each(|(row, line)| grid.centre(11 + row, line, Style::PLAIN));
}
