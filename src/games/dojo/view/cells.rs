//! The arena in character cells: the board, with the census, the graph and the debugger beside it where they fit.

use super::super::Heading;
use super::spot::{RESULT, Spot};
use super::{Ending, Piece, SIDE, TEAM_HUES, View, figures, letter};
use crate::machine::picture::{Grid, Place, Room, Style};
use crate::machine::text::{clipped, wrap};

/// The columns for the rows' numbers.
const MARGIN: usize = 3;
const CARD_WIDTH: usize = 36;
/// The least width of the panel beside the board.
const PANEL_WIDTH: usize = 27;
/// The least width of a panel that has the debugger beside the graph.
const DOUBLE_PANEL_WIDTH: usize = 2 * PANEL_WIDTH + 4;
/// The least height of a panel that has the debugger below the graph.
const DOUBLE_PANEL_ROWS: usize = 30;
pub const LEGEND: [&str; 2] = ["* infected  - deactivated", "= both      XX tapped out"];

/// The room for each cell of the board.
#[derive(Clone, Copy)]
struct Scale(Room);

impl Scale {
    const USUAL: Self = Self(Room::new(1, 3));
    /// The larger scales, each with the columns that it leaves for the panel.
    const LARGER: [(Self, usize); 4] = [
        (Self(Room::new(3, 6)), DOUBLE_PANEL_WIDTH),
        (Self(Room::new(2, 5)), PANEL_WIDTH),
        (Self(Room::new(2, 4)), PANEL_WIDTH),
        (Self(Room::new(1, 4)), DOUBLE_PANEL_WIDTH),
    ];

    /// The largest that leaves room for the panel. On a screen too narrow for that, the largest that fits at all.
    fn fitting(room: Room) -> Self {
        let smaller = [(Self::USUAL, PANEL_WIDTH), (Self(Room::new(1, 2)), PANEL_WIDTH)];
        let fits = |(scale, panel): &(Self, usize)| {
            scale.size().columns + panel < room.columns && (scale.0.rows == 1 || scale.size().rows <= room.rows)
        };
        Self::LARGER.into_iter().chain(smaller).find(fits).map_or(Self::within(room.columns), |(scale, _)| scale)
    }

    /// The usual scale, or as much of it as so many columns hold.
    fn within(columns: usize) -> Self {
        Self(Room::new(1, (columns.saturating_sub(MARGIN) / SIDE).clamp(1, Self::USUAL.0.columns)))
    }

    /// The board with its numbers.
    fn size(self) -> Room {
        Room::new(1 + SIDE * self.0.rows, MARGIN + SIDE * self.0.columns)
    }

    /// Whether each bot is a box.
    fn is_boxed(self) -> bool {
        self.0.rows >= 3
    }

    fn corner(self, row: usize, column: usize) -> Place {
        Place::new(1 + self.0.rows * row, MARGIN + self.0.columns * column)
    }

    /// Where a bot's letter goes.
    fn middle(self, row: usize, column: usize) -> Place {
        let corner = self.corner(row, column);
        if self.is_boxed() { Place::new(corner.row + 1, corner.column + 2) } else { corner }
    }
}

pub fn rows(room: Room) -> usize {
    let board = Scale::fitting(room).size();
    // With no panel, the census and the buttons take a row each.
    board.rows + if board.columns + PANEL_WIDTH < room.columns { 0 } else { 2 }
}

fn tint(team: usize) -> Style {
    Style::BOLD.tinted(TEAM_HUES[team])
}

/// A bot is its team's letter, an arrow and a mark. In two columns the mark replaces the arrow, and one has neither.
fn write_piece(piece: &Piece, grid: &mut Grid, scale: Scale) {
    let corner = scale.corner(piece.row, piece.column);
    let Place { row, column } = scale.middle(piece.row, piece.column);
    let style = Style { reverse: piece.is_selected, bold: false, ..tint(piece.team) };
    let (arrow, side) = match piece.heading {
        Heading::North => ("^", Place::new(row - 1, column)),
        Heading::East => (">", Place::new(row, column + 2)),
        Heading::South => ("v", Place::new(row + 1, column)),
        Heading::West => ("<", Place::new(row, column - 2)),
    };
    let mark = match (piece.infected_by, piece.is_active) {
        (Some(team), is_active) => Some((if is_active { "*" } else { "=" }, tint(team))),
        (None, false) => Some(("-", style)),
        (None, true) => None,
    };
    if scale.is_boxed() {
        grid.table(corner, 1, 1, Room::new(1, 3), style);
        grid.put(side.row, side.column, arrow, style);
    } else if scale.0.columns > 1 {
        grid.put(row, column + 1, arrow, style);
    }
    if let Some((mark, style)) = mark.filter(|_| scale.0.columns > 1) {
        grid.put(row, column + if scale.is_boxed() { 1 } else { (scale.0.columns - 1).min(2) }, mark, style);
    }
    grid.put(row, column, &letter(piece.team).to_string(), style);
    grid.hot_spot(corner, scale.0.rows, scale.0.columns, piece.spot());
}

fn draw_board(view: &View, scale: Scale) -> Grid {
    let mut grid = Grid::new(scale.size().rows, scale.size().columns);
    for index in 0..SIDE {
        let Place { row, column } = scale.middle(index, index);
        let number = if scale.0.columns < 3 { index % 10 } else { index };
        grid.put(0, column, &number.to_string(), Style::DIM);
        grid.put(row, 0, &format!("{index:>2}"), Style::DIM);
        for across in 0..SIDE {
            grid.put(row, scale.middle(index, across).column, ".", Style::DIM);
        }
    }
    for &(row, column) in &view.fallen {
        let Place { row, column } = scale.middle(row, column);
        grid.put(row, column, &"X".repeat(scale.0.columns.min(2)), Style::PLAIN);
    }
    view.pieces.iter().for_each(|piece| write_piece(piece, &mut grid, scale));
    grid
}

/// The first of so many rows of the board that are most worth seeing: those round the selected bot, or the fullest.
fn first_row_shown(view: &View, count: usize) -> usize {
    let last = SIDE - count;
    if let Some(selected) = view.pieces.iter().find(|piece| piece.is_selected) {
        return selected.row.saturating_sub(count / 2).min(last);
    }
    // Moving by several rows at a time keeps the board still for longer.
    let firsts = (0..last).step_by(count.min(4)).chain([last]);
    let bots = |&first: &usize| view.pieces.iter().filter(|piece| (first..first + count).contains(&piece.row)).count();
    firsts.max_by_key(bots).unwrap_or(0)
}

/// The board and any card on it. A short screen gets some of its rows.
fn write_board(view: &View, grid: &mut Grid, scale: Scale) {
    let board = draw_board(view, scale);
    if grid.rows() >= board.rows() {
        grid.paste(Place::default(), &board);
    } else {
        let top = usize::from(grid.rows() > 4 && grid.rows() < SIDE);
        let count = grid.rows() - top;
        let first = 1 + first_row_shown(view, count);
        grid.paste(Place::default(), &board.excerpt(0..top));
        grid.paste(Place::new(top, 0), &board.excerpt(first..first + count));
    }
    if let Some(ending) = &view.ending {
        write_ending(ending, grid);
    }
}

/// The board as text in at most so many columns. With `trims_rows`, each row ends at its last bot, which spares a
/// Teletype most of a minute.
pub fn board(view: &View, columns: usize, trims_rows: bool) -> Vec<String> {
    let row = |text: &str| text.trim_end_matches(|c| trims_rows && ". ".contains(c)).to_owned();
    draw_board(view, Scale::within(columns)).text().lines().map(row).collect()
}

/// The census over time, in each team's letter, with its scale.
fn write_graph(view: &View, grid: &mut Grid) {
    const AXIS: usize = 3;
    let (graph, rows, width) = (&view.graph, grid.rows() - 1, grid.columns() - AXIS - 1);
    (0..rows).for_each(|row| grid.put(row, AXIS, "│", Style::DIM));
    grid.put(0, 0, &format!("{:>3}", graph.ceiling()), Style::DIM);
    grid.put(rows, AXIS, &format!("└{:─>width$}", format!(" {}", graph.span())), Style::DIM);
    for team in 0..view.teams.len() {
        for (column, height) in graph.line(team, width, rows).into_iter().enumerate().filter(|&(_, height)| height > 0)
        {
            let (row, column) = (rows - height, AXIS + 1 + column);
            match grid.row(row)[column].glyph {
                ' ' => grid.put(row, column, &letter(team).to_string(), Style { bold: false, ..tint(team) }),
                _ => grid.put(row, column, "+", Style::PLAIN),
            }
        }
    }
}

pub fn graph(view: &View, rows: usize, width: usize) -> Vec<String> {
    let mut grid = Grid::new(rows + 1, width);
    write_graph(view, &mut grid);
    grid.text().lines().map(str::to_owned).collect()
}

/// A box over the middle of the board.
fn write_ending(ending: &Ending, grid: &mut Grid) {
    let width = CARD_WIDTH.min(grid.columns() - 2);
    let (headline, style) = match ending.winner {
        Some((team, name)) if width < 28 => (format!("{} WINS", clipped(&name.to_uppercase(), 12)), tint(team)),
        Some((team, name)) => (format!("\\o/  {} WINS  \\o/", clipped(&name.to_uppercase(), width - 18)), tint(team)),
        None => ("NO WINNER".to_owned(), Style::BOLD),
    };
    let mut lines = vec![String::new(), headline.clone(), String::new()];
    lines.extend(ending.lines.iter().flat_map(|line| wrap(line, width)));
    lines.extend(ending.marks.as_deref().map(figures::ladder_text).filter(|ladder| ladder.len() <= width));
    lines.push(String::new());
    if lines.len() + 2 > grid.rows() {
        lines.retain(|line| !line.is_empty());
        lines.truncate(grid.rows().saturating_sub(2));
    }
    if lines.is_empty() {
        return;
    }
    let spare_rows = grid.rows() - lines.len() - 2;
    let corner = Place::new((spare_rows / 2).max(spare_rows.min(4)), (grid.columns() - width - 1) / 2);
    grid.table(corner, 1, 1, Room::new(lines.len(), width), Style::PLAIN);
    for (row, line) in (corner.row + 1..).zip(&lines) {
        let style = if *line == headline { style } else { Style::PLAIN };
        grid.put(row, corner.column + 1, &format!("{line:^width$}"), style);
    }
    grid.hot_spot(corner, lines.len() + 2, width + 2, RESULT);
}

/// The teams, over the graph and the legend if there are rows for them.
fn write_census(view: &View, grid: &mut Grid) {
    const GRAPH_TOP: usize = 6;
    const TALLEST_GRAPH: usize = 21;
    let name_width = PANEL_WIDTH - 6;
    for (team, &(name, count)) in view.teams.iter().enumerate() {
        let row = team + usize::from(grid.rows() > view.teams.len());
        if row < grid.rows() {
            grid.put(row, 0, &letter(team).to_string(), tint(team));
            grid.put(row, 2, &format!("{:name_width$}{count:>4}", clipped(name, name_width)), Style::PLAIN);
            grid.hot_spot(Place::new(row, 0), 1, PANEL_WIDTH, Spot::Team(team).name());
        }
    }
    let top = if grid.rows() > 2 * GRAPH_TOP { GRAPH_TOP } else { view.teams.len() + 1 };
    let rows = grid.rows().saturating_sub(top + LEGEND.len()).min(TALLEST_GRAPH);
    if rows > 3 {
        let width = if grid.columns() == PANEL_WIDTH + 1 { PANEL_WIDTH } else { grid.columns() };
        grid.within(Place::new(top, 0), Room::new(rows, width), |part| write_graph(view, part));
        LEGEND.iter().zip(top + rows..).for_each(|(line, row)| grid.put(row, 0, line, Style::DIM));
    }
}

/// The heading, the buttons, and between them the census, the debugger or both.
fn write_panel(view: &View, grid: &mut Grid) {
    let Room { rows, columns } = grid.room();
    let heading_width = if columns < DOUBLE_PANEL_WIDTH { PANEL_WIDTH } else { columns };
    grid.put(0, 0, &format!("{:>heading_width$}", format!("Step {}", view.step)), Style::PLAIN);
    match view.headline() {
        Some(verdict) => grid.put(0, 0, &format!(" * {verdict} * "), Style::REVERSE),
        None => grid.put(0, 0, "ROBO DOJO", Style::BOLD),
    }
    let has_toolbar = rows > 6;
    if has_toolbar {
        grid.toolbar(Place::new(rows - 1, 0), heading_width, &view.buttons);
    }
    let body = Room::new(rows - 1 - usize::from(has_toolbar), columns);
    grid.within(Place::new(1, 0), body, |grid| {
        let Some(inspection) = &view.inspection else { return write_census(view, grid) };
        let (census, debugger) = if columns >= DOUBLE_PANEL_WIDTH {
            (Room { columns: columns / 2 - 2, ..body }, Place::new(0, columns / 2))
        } else if rows >= DOUBLE_PANEL_ROWS {
            (Room { rows: body.rows / 2, ..body }, Place::new(body.rows / 2 + 1, 0))
        } else {
            (Room::new(0, 0), Place::default())
        };
        grid.within(Place::default(), census, |part| write_census(view, part));
        grid.beyond(debugger, |part| inspection.write(part));
    });
}

/// The step or the verdict, and the census, in one row. The teams' names are left out if they do not fit.
fn write_scoreline(view: &View, grid: &mut Grid) {
    let (step, style) = match &view.verdict {
        Some(verdict) => (verdict.clone(), Style::REVERSE),
        None if grid.columns() < 36 => (view.step.to_string(), Style::PLAIN),
        None => (format!("Step {}", view.step), Style::PLAIN),
    };
    let named: Vec<String> = view.teams.iter().map(|(name, count)| format!(" {name} {count} ")).collect();
    let spaced: Vec<String> = view.teams.iter().map(|(_, count)| format!(" {count} ")).collect();
    let tight: Vec<String> = view.teams.iter().map(|(_, count)| count.to_string()).collect();
    let width = |teams: &[String]| teams.iter().map(|team| team.chars().count() + 2).sum::<usize>();
    let teams = [named, spaced].into_iter().find(|teams| step.len() + width(teams) <= grid.columns()).unwrap_or(tight);
    if step.len() + width(&teams) <= grid.columns() {
        grid.put(0, 0, &step, style);
    }
    let mut column = grid.columns().saturating_sub(width(&teams) - 1);
    for (team, words) in teams.iter().enumerate() {
        grid.put_clipped(0, column, &letter(team).to_string(), tint(team));
        grid.put_clipped(0, column + 1, words, Style::PLAIN);
        grid.hot_spot(Place::new(0, column), 1, 1 + words.chars().count(), Spot::Team(team).name());
        column += words.chars().count() + 2;
    }
}

/// The layout for a screen with no room beside the board. The debugger takes the place of the board's lower rows.
fn write_stacked(view: &View, grid: &mut Grid, scale: Scale) {
    let Room { rows, columns } = grid.room();
    let board = scale.size();
    let has_toolbar = rows >= board.rows + 2 && columns >= PANEL_WIDTH;
    let body = rows - 1 - usize::from(has_toolbar);
    write_scoreline(view, grid);
    let board_rows = match view.inspection {
        Some(_) if body < 8 => 0,
        Some(_) => body / 3,
        None => body,
    };
    let corner = Place::new(1, (columns - board.columns) / 2);
    grid.within(corner, Room { rows: board_rows, ..board }, |part| write_board(view, part, scale));
    if let Some(inspection) = &view.inspection {
        grid.within(Place::new(1 + board_rows, 0), Room::new(body - board_rows, columns), |part| {
            inspection.write(part)
        });
    }
    if has_toolbar {
        grid.toolbar(Place::new(rows - 1, (columns - PANEL_WIDTH) / 2), PANEL_WIDTH, &view.buttons);
    }
}

pub fn write(view: &View, grid: &mut Grid) {
    let scale = Scale::fitting(grid.room());
    let board = Room { rows: grid.rows(), ..scale.size() };
    if board.columns + PANEL_WIDTH >= grid.columns() {
        return write_stacked(view, grid, scale);
    }
    grid.within(Place::default(), board, |part| write_board(view, part, scale));
    let gap = if grid.columns() > board.columns + DOUBLE_PANEL_WIDTH + 3 { 3 } else { 1 };
    grid.beyond(Place::new(0, board.columns + gap), |part| write_panel(view, part));
}
