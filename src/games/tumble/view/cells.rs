//! The bench in 15 rows of 78 character cells.

use super::super::{Board, Colour, Part, Peg, Program};
use super::{Stop, View, sign};
use crate::games::tumble::rules::solution::Solution;
use crate::machine::picture::{Grid, Hue, Style};
use crate::machine::text::{clipped, wrap};

const CELL: usize = 3;
const BOARD_WIDTH: usize = CELL * 12 + 1;
const PANEL_LEFT: usize = BOARD_WIDTH + 2;
const PANEL_WIDTH: usize = 40;
const LEVERS_ROW: usize = 11;
const TRAY_ROW: usize = 13;

fn tint(colour: Colour) -> Style {
    Style::BOLD.tinted(if colour == Colour::Blue { Hue::Blue } else { Hue::Red })
}

fn initial(colour: Colour) -> String {
    colour.letter().to_ascii_uppercase().to_string()
}

fn place(peg: Peg) -> (usize, usize) {
    (usize::from(peg.y()) + 1, CELL * usize::from(peg.x()) + 4)
}

fn write_board(view: &View, board: &Board, grid: &mut Grid) {
    for index in 0..Peg::SPAN {
        grid.put(0, CELL * usize::from(index) + 4, &char::from(b'A' + index).to_string(), Style::DIM);
        grid.put(usize::from(index) + 1, 0, &format!("{:>2}", index + 1), Style::DIM);
    }
    for peg in Peg::all() {
        let ((row, column), part) = (place(peg), board.get(peg));
        let style = match part {
            Some(Part::Ramp(_)) => Style::PLAIN.tinted(Hue::Green),
            Some(Part::Bit(_) | Part::GearBit(_) | Part::Gear) => Style::BOLD.tinted(Hue::Yellow),
            Some(_) => Style::PLAIN,
            None => Style::DIM,
        };
        grid.put(row, column, &part.map_or(if peg.takes_any_part() { '.' } else { ' ' }, sign).to_string(), style);
    }
    for (colour, column) in [(Colour::Blue, 4), (Colour::Red, 22)] {
        grid.put(LEVERS_ROW, column, &format!("{:─^13}", format!(" {colour} ")), Style { bold: false, ..tint(colour) });
    }
    view.labelled(board)
        .into_iter()
        .for_each(|(peg, label)| grid.put(place(peg).0, place(peg).1 + 1, &format!("{label:.2}"), Style::PLAIN));
    if let Some((row, column)) = view.cursor.map(place) {
        grid.put(row, column - 1, ">", Style::BOLD);
        if grid.row(row)[column + 1].glyph == ' ' {
            grid.put(row, column + 1, "<", Style::BOLD);
        }
    }
    for (colour, column) in [(Colour::Blue, 3), (Colour::Red, 31)] {
        grid.put(1, column, &format!("{:>3} {}", view.waiting[colour], initial(colour)), tint(colour));
    }
    if let Some(ball) = view.ball {
        let (row, column) = match ball.to {
            Stop::Peg(peg) => (place(peg).0, place(peg).1 - 1),
            Stop::Lever(lever) => (LEVERS_ROW + 1, if lever == Colour::Blue { 10 } else { 28 }),
            _ => return,
        };
        grid.put(row, column, &initial(ball.colour), Style { reverse: true, ..tint(ball.colour) });
    }
}

/// Fills the grid's first rows, and turns a page when the ball goes beyond them.
pub(super) fn write_program(view: &View, program: &Program, grid: &mut Grid, rows: usize) {
    let is_brief = grid.columns() < BOARD_WIDTH;
    let [blue, red] = Colour::BOTH.map(|colour| (view.waiting[colour], program.entry(colour)));
    let heading = match is_brief {
        true => vec![format!("B→{} R→{}", blue.1, red.1)],
        false => vec![
            format!("Blue ({}) go to {}, red ({}) to {}", blue.0, blue.1, red.0, red.1),
            "         bit  if 0    if 1   now".to_owned(),
        ],
    };
    let width = grid.columns().min(BOARD_WIDTH);
    heading.iter().enumerate().for_each(|(row, line)| grid.put(row, 0, &clipped(line, width), Style::DIM));
    let (lines, room) = (view.program_rows(program, is_brief), rows.saturating_sub(heading.len()).max(1));
    let first = lines.iter().position(|&(_, has_ball)| has_ball).map_or(0, |index| index / room * room);
    for ((line, has_ball), row) in lines.iter().skip(first).take(room).zip(heading.len()..) {
        grid.put(row, 0, &clipped(line, width), if *has_ball { Style::REVERSE } else { Style::PLAIN });
        if let Some(ball) = view.ball.filter(|_| *has_ball && !is_brief) {
            grid.put(row, 0, &initial(ball.colour), Style { reverse: true, ..tint(ball.colour) });
        }
    }
}

/// The board and its tray, as text.
pub fn board(view: &View) -> Vec<String> {
    let rows = match &view.solution {
        Solution::Board(_) => LEVERS_ROW + 1,
        Solution::Program(program) => program.parts() + 2,
    };
    let mut grid = Grid::new(rows, BOARD_WIDTH);
    write_work(view, &mut grid, rows);
    grid.text().lines().map(str::to_owned).collect()
}

pub fn stock(view: &View) -> Vec<String> {
    view.stock().into_iter().map(|(_, keys, count)| format!("{keys:3}  {count}")).collect()
}

fn write_work(view: &View, grid: &mut Grid, rows: usize) {
    match &view.solution {
        Solution::Board(board) => write_board(view, board, grid),
        Solution::Program(program) => write_program(view, program, grid, rows),
    }
}

pub fn write(view: &View, grid: &mut Grid) {
    write_work(view, grid, TRAY_ROW - 1);
    grid.put(TRAY_ROW, 0, "Out", Style::DIM);
    let room = BOARD_WIDTH - 4;
    for (index, colour) in view.tray_end(2 * room).enumerate() {
        grid.put(TRAY_ROW + index / room, 4 + index % room, &initial(colour), tint(colour));
    }
    grid.put(0, PANEL_LEFT, &clipped(&view.title.to_uppercase(), PANEL_WIDTH - 14), Style::BOLD);
    if let Some(banner) = view.banner.map(|banner| format!(" * {banner} * ")) {
        grid.put(0, PANEL_LEFT + PANEL_WIDTH - banner.len(), &banner, Style::REVERSE);
    }
    let (marks, current) = view.marks_page(16);
    let mark = |(index, &is_right): (usize, &bool)| {
        format!("{}{}", if index == current { '>' } else { ' ' }, if is_right { '+' } else { '-' })
    };
    let marks =
        (!marks.is_empty()).then(|| format!("Right: {}", marks.iter().enumerate().map(mark).collect::<String>()));
    let stock = if view.solution.board().is_some() { stock(view) } else { Vec::new() };
    let bottom = grid.rows().max(TRAY_ROW + 2) - stock.len();
    let notes: Vec<String> = view.wrapped_notes(PANEL_WIDTH).into_iter().chain(marks).collect();
    // The goal has been told in full, so it is what gives way.
    let mut lines = wrap(view.goal, PANEL_WIDTH);
    lines.retain(|line| !line.is_empty());
    if lines.len() + notes.len() >= bottom {
        lines.clear();
    }
    lines.extend((lines.len() + notes.len() + 2 < bottom).then(String::new));
    lines.iter().chain(&notes).zip(1..bottom).for_each(|(line, row)| grid.put(row, PANEL_LEFT, line, Style::PLAIN));
    stock.iter().zip(bottom..).for_each(|(line, row)| grid.put(row, PANEL_LEFT, line, Style::DIM));
}
