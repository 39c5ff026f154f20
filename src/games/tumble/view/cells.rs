//! The bench in 15 rows of 78 character cells.

use super::super::{Board, Colour, Part, Peg, Program};
use super::{Slot, Spot, Stop, Tool, View, both_ways, sign};
use crate::games::tumble::lessons::FIRST_ROW_COVERED;
use crate::games::tumble::rules::solution::Solution;
use crate::machine::picture::{Grid, Hue, Place, Style};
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

fn is_blank(grid: &Grid, row: usize, column: usize) -> bool {
    row < grid.rows() && grid.row(row).get(column).is_some_and(|cell| cell.glyph == ' ')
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
        if is_blank(grid, row, column + 1) {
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

/// What a screen adds to the board: the rods from the levers to the hoppers, each bit's value, and the hot spots.
fn write_fittings(view: &View, board: &Board, grid: &mut Grid) {
    let sides = [
        (Colour::Blue, 2, ["┌", "└─"], 2, 8..12, 4),
        (Colour::Red, BOARD_WIDTH, ["─┐", "──┘"], BOARD_WIDTH - 2, 27..31, 22),
    ];
    for (colour, column, [top, bottom], corner, chute, lever) in sides {
        let style = Style { bold: view.pressed_lever() == Some(colour), ..tint(colour) };
        grid.put(1, column + 1 - top.chars().count(), top, style);
        for row in 2..LEVERS_ROW {
            grid.put(row, column, "│", style);
        }
        grid.put(LEVERS_ROW, corner, bottom, style);
        for column in chute {
            if is_blank(grid, 1, column) {
                grid.put(1, column, "─", style);
            }
        }
        grid.hot_spot(Place { row: LEVERS_ROW, column: lever }, 1, 13, Spot::Lever(colour).name());
    }
    for cell in board.cells().iter().skip(view.labels.len()) {
        let (row, column) = place(cell[0]);
        grid.put(row, column + 1, if board.points_right(cell[0]) { "1" } else { "0" }, Style::DIM);
    }
    for peg in view.clickable_pegs() {
        let (row, column) = place(peg);
        grid.hot_spot(Place { row, column: column - 1 }, 1, CELL, Spot::Peg(peg).name());
    }
}

fn write_lesson(view: &View, grid: &mut Grid) {
    let Some(lesson) = view.lesson else { return };
    let corner = Place { row: usize::from(FIRST_ROW_COVERED) + 1, column: 3 };
    let width = BOARD_WIDTH - corner.column;
    let heading = format!(" {}  {}", sign(lesson.part), lesson.heading.to_uppercase());
    grid.put(corner.row, corner.column, &format!("{heading:width$}"), Style::REVERSE);
    let lines = wrap(lesson.words, width - 3);
    for row in 0..4 {
        let line = format!(" {}", lines.get(row).map_or("", String::as_str));
        grid.put(corner.row + 1 + row, corner.column, &format!("{line:width$}"), Style::PLAIN);
    }
    grid.hot_spot(corner, 5, width, Spot::Lesson.name());
}

/// The balls that have arrived, over those that are wanted. With none wanted, the tray takes both rows.
fn write_tray(view: &View, grid: &mut Grid) {
    const LEFT: usize = 5;
    let room = BOARD_WIDTH - LEFT;
    grid.put(TRAY_ROW, 0, "Out", Style::DIM);
    let has_ghosts = view.wanted.output.is_some_and(|output| !output.is_empty());
    if has_ghosts {
        grid.put(TRAY_ROW + 1, 0, "Want", Style::DIM);
    }
    let slots = view.slots(if has_ghosts { room } else { 2 * room });
    for (index, Slot { wanted, arrived, is_wrong }) in slots.into_iter().enumerate() {
        if let Some(colour) = arrived {
            let style = Style { reverse: is_wrong, ..tint(colour) };
            grid.put(TRAY_ROW + index / room, LEFT + index % room, &initial(colour), style);
        }
        if let Some(colour) = wanted {
            let style = Style { bold: false, dim: true, ..tint(colour) };
            grid.put(TRAY_ROW + 1, LEFT + index, &colour.letter().to_string(), style);
        }
    }
}

/// A row for each kind of part, whose signs pick it up.
fn write_palette(view: &View, grid: &mut Grid, top: usize) {
    let style = |tool| if view.tool == Some(tool) { Style::REVERSE } else { Style::BOLD };
    for (row, (kind, _, count)) in (top..).zip(view.stock()) {
        grid.button(row, PANEL_LEFT + 9, &count, Style::DIM, Spot::Tool(Tool::Part(kind)).name());
        for (index, part) in both_ways(kind).into_iter().enumerate() {
            let value = part.value().map_or(' ', |value| if value { '1' } else { '0' });
            let tool = Tool::Part(part);
            let text = format!(" {}{value} ", sign(part));
            grid.button(row, PANEL_LEFT + 4 * index, &text, style(tool), Spot::Tool(tool).name());
        }
    }
    for (row, (tool, words)) in (top..).zip([(Tool::Turn, "[Turn]"), (Tool::Remove, "[Remove]")]) {
        grid.button(row, PANEL_LEFT + PANEL_WIDTH - words.len(), words, style(tool), Spot::Tool(tool).name());
    }
}

fn write_marks(view: &View, grid: &mut Grid, row: usize) {
    grid.put(row, PANEL_LEFT, "Right:", Style::PLAIN);
    for (index, (case, is_right)) in view.marks_page().into_iter().enumerate() {
        let mark = format!("{}{}", if case == view.marks.1 { '>' } else { ' ' }, if is_right { '+' } else { '-' });
        grid.button(row, PANEL_LEFT + 7 + 2 * index, &mark, Style::PLAIN, Spot::Case(case).name());
    }
}

fn write_panel(view: &View, grid: &mut Grid) {
    grid.put(0, PANEL_LEFT, &clipped(&view.title.to_uppercase(), PANEL_WIDTH - 17), Style::BOLD);
    let mut story = wrap(view.goal, PANEL_WIDTH);
    story.retain(|line| !line.is_empty());
    if let Some(success) = view.success {
        let stars = "*".repeat(success.stars() as usize);
        let banner = format!(" {stars} SOLVED {stars} ");
        grid.put(0, PANEL_LEFT + PANEL_WIDTH - banner.len(), &banner, Style::REVERSE);
        story = vec![format!("{}. {}", success.against_par(), success.verdict()), success.standing().join(" ")];
    }
    let last_row = TRAY_ROW + 1;
    let mut column = PANEL_LEFT;
    for (button, words) in view.buttons() {
        grid.button(last_row, column, &format!("[{words}]"), Style::BOLD, Spot::Button(button).name());
        column += words.len() + 3;
    }
    let mut bottom = last_row;
    if view.solution.board().is_some() {
        bottom -= view.stock().len().max(2);
        write_palette(view, grid, bottom);
    }
    let notes = view.wrapped_notes(PANEL_WIDTH);
    let marks_rows = usize::from(!view.marks_page().is_empty());
    // The goal has been told in full, so it is what gives way.
    if story.len() + notes.len() + marks_rows >= bottom {
        story.clear();
    }
    if story.len() + notes.len() + marks_rows + 2 < bottom {
        story.push(String::new());
    }
    let mut row = 1;
    for line in story.iter().chain(&notes).take(bottom - 1 - marks_rows) {
        grid.put(row, PANEL_LEFT, line, Style::PLAIN);
        row += 1;
    }
    if marks_rows > 0 {
        write_marks(view, grid, row);
    }
}

pub fn write(view: &View, grid: &mut Grid) {
    write_work(view, grid, TRAY_ROW - 1);
    if let Some(board) = view.solution.board() {
        write_fittings(view, board, grid);
        write_lesson(view, grid);
    }
    write_tray(view, grid);
    write_panel(view, grid);
}
