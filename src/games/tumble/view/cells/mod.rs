//! The bench in character cells: the board or the program over its tray, with the panel beside them or below.

mod board;
mod panel;

use super::super::{Colour, Peg, Program};
use super::{Slot, Stock, Stop, View, sign};
use crate::games::tumble::rules::solution::Solution;
use crate::machine::picture::{Bands, Grid, Hue, Need, Place, Room, Style, USUAL_ROWS};
use crate::machine::text::clipped;
use board::Scale;

/// The columns of a program's full listing.
const PROGRAM_WIDTH: usize = 37;
/// The rows under the board: one for a ball at a lever, and two for the tray.
const TRAY_ROWS: usize = 3;
/// The rows that the buttons take below the tray, on a screen too narrow for the full panel.
const BUTTON_ROWS: usize = 2;
/// The scales that are used only with the full panel beside them, largest first.
const LARGER: [Room; 5] = [Room::new(4, 9), Room::new(3, 7), Room::new(2, 5), Room::new(2, 3), Room::new(1, 5)];
/// A larger panel would have lines too long to read, and its parts far from its words.
const LARGEST_PANEL: Room = Room::new(24, 64);

/// The largest scale that leaves room for a panel, or else that fits at all.
fn scale_for(room: Room) -> Scale {
    let fits = |scale: &Scale| {
        room.holds(Room::new(scale.size().rows + TRAY_ROWS, scale.size().columns + 1 + panel::FULL.columns))
    };
    let beside = Scale::within(room.columns.saturating_sub(panel::LEAST_WIDTH + 1));
    let is_cramped = beside.0.columns == 1 && room.rows >= USUAL_ROWS;
    LARGER.map(Scale).into_iter().find(fits).unwrap_or(if is_cramped { Scale::within(room.columns) } else { beside })
}

pub fn rows(room: Room) -> usize {
    let board = scale_for(room).size();
    let below = match room.columns.saturating_sub(board.columns + 1) {
        beside if beside >= panel::FULL.columns => 0,
        beside if beside >= panel::LEAST_WIDTH => BUTTON_ROWS,
        _ => 2 * BUTTON_ROWS,
    };
    board.rows + TRAY_ROWS + below
}

fn tint(colour: Colour) -> Style {
    Style::BOLD.tinted(if colour == Colour::Blue { Hue::Blue } else { Hue::Red })
}

fn initial(colour: Colour) -> String {
    colour.letter().to_ascii_uppercase().to_string()
}

/// Fills the grid's first rows, and turns a page when the ball goes beyond them.
pub(super) fn write_program(view: &View, program: &Program, grid: &mut Grid, rows: usize) {
    let is_brief = grid.columns() < PROGRAM_WIDTH;
    let [blue, red] = Colour::BOTH.map(|colour| (view.waiting[colour], program.entry(colour)));
    let heading = match is_brief {
        true => vec![format!("B→{} R→{}", blue.1, red.1)],
        false => vec![
            format!("Blue ({}) go to {}, red ({}) to {}", blue.0, blue.1, red.0, red.1),
            "         bit  if 0    if 1   now".to_owned(),
        ],
    };
    let width = grid.columns().min(PROGRAM_WIDTH);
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

/// The board or the program as text, in at most so many columns.
pub fn board(view: &View, columns: usize) -> Vec<String> {
    let scale = Scale::within(columns);
    let mut grid;
    match &view.solution {
        Solution::Board(board) => {
            grid = Grid::new(scale.size().rows, scale.size().columns);
            scale.write_board(view, board, &mut grid);
        }
        Solution::Program(program) => {
            grid = Grid::new(program.parts() + 2, columns.min(PROGRAM_WIDTH));
            write_program(view, program, &mut grid, program.parts() + 2);
        }
    }
    grid.text().lines().map(str::to_owned).collect()
}

/// A line for each kind of part: its keys, and how many are used of how many.
pub fn stock(view: &View) -> Vec<String> {
    let line = |stock: Stock| {
        let keys: Vec<String> = stock.both_ways().into_iter().map(|part| sign(part).to_string()).collect();
        format!("{:3}  {}", keys.join(" "), stock.count())
    };
    view.stock().into_iter().map(line).collect()
}

/// The board or the program. A short screen gets the board's letters, and the rows round the ball or the cursor.
fn write_solution(view: &View, grid: &mut Grid, scale: Scale) {
    let size = scale.size();
    let board = match &view.solution {
        Solution::Board(board) => board,
        Solution::Program(program) => return write_program(view, program, grid, grid.rows().min(size.rows)),
    };
    let mut whole = grid.blank(Room { rows: size.rows.max(grid.rows()), ..size });
    scale.write_board(view, board, &mut whole);
    scale.write_fittings(view, board, &mut whole);
    if grid.rows() >= size.rows {
        return grid.paste(Place::default(), &whole);
    }
    let focus = match view.ball.map(|ball| ball.to) {
        Some(Stop::Peg(peg)) => peg.y(),
        Some(Stop::Lever(_)) => Peg::SPAN - 1,
        _ => view.cursor.map_or(0, Peg::y),
    };
    let count = grid.rows() - 1;
    let first = scale.row(focus.into()).saturating_sub(count / 2).clamp(1, size.rows - count);
    grid.paste(Place::default(), &whole.excerpt(0..1));
    grid.paste(Place::new(1, 0), &whole.excerpt(first..first + count));
}

fn has_ghosts(view: &View) -> bool {
    view.wanted.output.is_some_and(|output| !output.is_empty())
}

/// The balls that have arrived, over those that are wanted, or beside them if there is one row. With none wanted, the
/// balls have all the room.
fn write_tray(view: &View, grid: &mut Grid) {
    const LEFT: usize = 5;
    let has_ghosts = has_ghosts(view);
    let ghosts = if grid.rows() > 1 { Place::new(1, 0) } else { Place::new(0, grid.columns() / 2) };
    let room = if has_ghosts { grid.columns() - ghosts.column } else { grid.columns() } - LEFT - 1;
    grid.put(0, 0, "Out", Style::DIM);
    if has_ghosts {
        grid.put(ghosts.row, ghosts.column, "Want", Style::DIM);
    }
    let slots = view.slots(if has_ghosts { room } else { grid.rows() * room });
    // A goal that does not fit must not pass for a shorter one.
    if has_ghosts && view.slots(room + 1).len() > slots.len() {
        grid.put(ghosts.row, ghosts.column + LEFT + room, "+", Style::DIM);
    }
    for (index, Slot { wanted, arrived, is_wrong }) in slots.into_iter().enumerate() {
        if let Some(colour) = arrived {
            let style = Style { reverse: is_wrong, ..tint(colour) };
            grid.put(index / room, LEFT + index % room, &initial(colour), style);
        }
        if let Some(colour) = wanted {
            let style = Style { bold: false, dim: true, ..tint(colour) };
            grid.put(ghosts.row, ghosts.column + LEFT + index, &colour.letter().to_string(), style);
        }
    }
}

pub fn write(view: &View, grid: &mut Grid) {
    let scale = scale_for(grid.room());
    let board = scale.size();
    let left = board.columns + if scale.0.columns > Scale::USUAL.0.columns { 4 } else { 1 };
    let left = left.min(grid.columns().saturating_sub(panel::FULL.columns)).max(board.columns + 1);
    grid.centred(left + LARGEST_PANEL.columns, |grid| {
        let Room { rows, columns } = grid.room();
        let beside = columns.saturating_sub(left);
        let has_panel_beside = beside >= panel::LEAST_WIDTH;
        let bench_rows = rows.min(board.rows + TRAY_ROWS);
        let tray_rows = if bench_rows > board.rows + 1 { 2 } else { 1 };
        let solution = Room::new(bench_rows - tray_rows, if has_panel_beside { board.columns } else { columns });
        grid.within(Place::default(), solution, |part| write_solution(view, part, scale));

        let tray = Room::new(tray_rows, if tray_rows > 1 { solution.columns } else { columns });
        // With no room for a panel, the tray's row says what a case wants, unless that is balls.
        let gives_way = !has_panel_beside && rows == bench_rows && !has_ghosts(view) && !view.passes.is_empty();
        grid.within(Place::new(solution.rows, 0), tray, |part| match gives_way {
            true => panel::write_brief(view, part, false),
            false => write_tray(view, part),
        });

        let below = Place::new(bench_rows, 0);
        let panel = Room::new(if tray_rows > 1 { bench_rows } else { solution.rows }, beside);
        if panel.holds(panel::FULL) {
            // On a screen of 80 the last column stays blank.
            let panel = Room::new(panel.rows.min(LARGEST_PANEL.rows), (beside - 1).max(panel::FULL.columns));
            grid.within(Place::new(0, left), panel, |part| panel::write_full(view, part));
        } else if has_panel_beside {
            let has_buttons_below = rows >= bench_rows + BUTTON_ROWS;
            grid.within(Place::new(0, left), panel, |part| panel::write_brief(view, part, !has_buttons_below));
            grid.beyond(below, |part| {
                let mut bands = Bands::flush(part);
                bands.items(Need::Useful, panel::buttons(view));
                bands.write(part);
            });
        } else {
            grid.beyond(below, |part| panel::write_brief(view, part, true));
        }
    });
}
