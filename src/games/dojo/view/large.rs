//! The arena in 480 x 288 pixels of one colour. A team is a shape: square or round, and solid or hollow.

use super::figures::{self, CHAMPION, FIGHTER, RUNG};
use super::spot::{RESULT, Spot};
use super::{Ending, Piece, SIDE, TEAM_HUES, View, forward, letter};
use crate::machine::picture::{Drawing, Grid, Ink, Point, Rect, Texture, point, rect};
use crate::machine::text::clipped;

const PITCH: i32 = 17;
const BOARD: Rect = rect(14, 12, PITCH * SIDE as i32 + 2, PITCH * SIDE as i32 + 2);
const PANEL_LEFT: i32 = 298;
const PANEL_COLUMNS: usize = 30;
const ROW: i32 = 15;
const TOOLBAR_TOP: i32 = 270;

fn middle(row: usize, column: usize) -> Point {
    point(BOARD.x + 1 + PITCH / 2 + PITCH * column as i32, BOARD.y + 1 + PITCH / 2 + PITCH * row as i32)
}

fn team_ink(drawing: &Drawing, team: usize) -> Ink {
    drawing.pen(TEAM_HUES[team])
}

fn draw_bot(drawing: &mut Drawing, at: Point, piece: &Piece) {
    let (right, down) = forward(piece.heading);
    let nose = |ahead: i32, aside: i32| at.moved(right * ahead + down * aside, down * ahead + right * aside);
    let sign = if piece.infected_by.is_some() { '*' } else { letter(piece.team) };
    let (body, is_round, is_hollow) =
        (at.square(5), piece.team == 1 || piece.team == 3, piece.team == 1 || piece.team == 2);
    let ink = team_ink(drawing, piece.team);
    let shape = |drawing: &mut Drawing, area: Rect, ink| {
        if is_round { drawing.disc(area.inset(-1), ink) } else { drawing.fill(area, ink) }
    };
    drawing.polygon([nose(8, 0), nose(5, 3), nose(5, -3)], ink);
    if !piece.is_active {
        drawing.label(body, 1, &letter(piece.team).to_ascii_lowercase().to_string(), ink);
        return piece.infected_by.into_iter().for_each(|_| drawing.fill(rect(at.x - 4, at.y - 5, 9, 1), ink));
    }
    shape(drawing, body, ink);
    if is_hollow {
        shape(drawing, body.inset(1), Ink::BACKGROUND);
    }
    drawing.label(body, 1, &sign.to_string(), if is_hollow { ink } else { Ink::BACKGROUND });
}

fn draw_cross(drawing: &mut Drawing, at: Point) {
    drawing.line(at.moved(-5, -5), at.moved(5, 5), 1, Ink::PEN);
    drawing.line(at.moved(-5, 5), at.moved(5, -5), 1, Ink::PEN);
}

fn draw_board(view: &View, drawing: &mut Drawing) {
    drawing.shade(BOARD, Texture::Checked, Ink::PEN);
    drawing.fill(BOARD.inset(1), Ink::BACKGROUND);
    for index in 0..SIDE {
        let at = middle(index, index);
        drawing.label(rect(at.x - 8, 0, PITCH, 11), 1, &index.to_string(), Ink::PEN);
        drawing.text_before(point(BOARD.x - 1, at.y - 6), 1, &index.to_string(), Ink::PEN);
    }
    let mut is_bare = [[true; SIDE]; SIDE];
    for piece in &view.pieces {
        let at = middle(piece.row, piece.column);
        is_bare[piece.row][piece.column] = false;
        draw_bot(drawing, at, piece);
        drawing.hot_spot(at.square(PITCH / 2), piece.spot());
    }
    view.fallen.iter().for_each(|&(row, column)| draw_cross(drawing, middle(row, column)));
    for (row, column) in (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (row, column))) {
        if is_bare[row][column] {
            drawing.fill(middle(row, column).square(0), Ink::PEN);
        }
    }
    for at in view.pieces.iter().filter(|piece| piece.is_selected).map(|piece| middle(piece.row, piece.column)) {
        for (right, down) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
            let corner = at.moved(9 * right, 9 * down);
            drawing.polygon([corner, corner.moved(-4 * right, 0), corner.moved(0, -4 * down)], Ink::PEN);
        }
    }
}

/// The census over time, with its scale inside the area. Each line ends in its team's letter.
pub fn draw_graph(view: &View, drawing: &mut Drawing, area: Rect) {
    let (graph, plot) = (&view.graph, rect(area.x + 21, area.y + 5, area.width - 32, area.height - 19));
    let bottom = plot.y + plot.height;
    drawing.fill(rect(plot.x - 1, plot.y, 1, plot.height + 1), Ink::PEN);
    drawing.fill(rect(plot.x - 1, bottom + 1, plot.width + 1, 1), Ink::PEN);
    for halves in 1..=2 {
        let y = bottom - plot.height * halves / 2;
        drawing.shade(rect(plot.x, y, plot.width, 1), Texture::Dotted, Ink::PEN);
        drawing.text_before(point(plot.x - 3, y - 6), 1, &(graph.ceiling() as i32 * halves / 2).to_string(), Ink::PEN);
    }
    drawing.text(point(plot.x - 3, bottom + 2), 1, "0", Ink::PEN);
    drawing.text_before(point(plot.x + plot.width, bottom + 2), 1, &format!("{} steps", graph.span()), Ink::PEN);
    let mut ends = Vec::new();
    for team in 0..view.teams.len() {
        let heights = graph.line(team, plot.width as usize, plot.height as usize);
        let points: Vec<Point> = (plot.x..).zip(heights).map(|(x, height)| point(x, bottom - height as i32)).collect();
        let (width, dash) = [(2, 1), (1, 1), (1, 2), (2, 2)][team];
        for (_, pair) in (0..).zip(points.windows(2)).filter(|(index, _)| index / 3 % dash == 0) {
            drawing.line(pair[0], pair[1], width, team_ink(drawing, team));
        }
        ends.extend(points.last().map(|&end| (end, team)));
    }
    // Letters that would overlap are stacked upwards.
    ends.sort_by_key(|(end, _)| -end.y);
    let mut lowest = bottom - 5;
    for (end, team) in ends {
        let y = end.y.min(lowest);
        drawing.text(point(end.x + 4, y - 6), 1, letter(team), team_ink(drawing, team));
        lowest = y - 9;
    }
}

fn draw_legend(drawing: &mut Drawing, top: i32) {
    let (infected, asleep) =
        (Piece { infected_by: Some(1), ..Piece::sample(0) }, Piece { is_active: false, ..Piece::sample(0) });
    let both = Piece { is_active: false, infected_by: Some(1), ..Piece::sample(0) };
    let entries =
        [(Some(infected), "infected"), (Some(asleep), "deactivated"), (Some(both), "both"), (None, "tapped out")];
    for (index, (piece, meaning)) in (0..).zip(entries) {
        let at = point(PANEL_LEFT + 6 + index % 2 * 88, top + index / 2 * (ROW + 1));
        match piece {
            Some(piece) => draw_bot(drawing, at, &piece),
            None => draw_cross(drawing, at),
        }
        drawing.text(at.moved(14, -6), 1, meaning, Ink::PEN);
    }
}

/// A card over the middle of the board.
fn draw_ending(ending: &Ending, drawing: &mut Drawing) {
    let cells = rect(BOARD.x + 1 + PITCH, BOARD.y + 1 + 3 * PITCH, 14 * PITCH, 10 * PITCH);
    let card = cells.inset(3);
    let top = card.y + if ending.marks.is_some() { 0 } else { 10 };
    let middle = card.x + card.width / 2;
    let row = |down: i32, height: i32| rect(card.x, top + down, card.width, height);
    drawing.fill(cells, Ink::BACKGROUND);
    drawing.frame(card, Ink::PEN);
    drawing.frame(card.inset(3), Ink::PEN);
    drawing.hot_spot(card, RESULT);
    match ending.winner {
        Some((team, name)) => {
            drawing.sprite(point(middle - 32, top + 13), 5, &CHAMPION, team_ink(drawing, team));
            drawing.label(row(86, 14), 2, &format!("{} WINS", clipped(&name.to_uppercase(), 12)), Ink::PEN);
        }
        None => {
            drawing.sprite(point(middle - 70, top + 13), 5, &FIGHTER, Ink::PEN);
            figures::draw_rival(drawing, point(middle + 5, top + 13), 5, Ink::PEN);
            drawing.label(row(86, 14), 2, "NO WINNER", Ink::PEN);
        }
    }
    for (index, line) in (0..).zip(&ending.lines) {
        drawing.label(row(107 + 13 * index, 12), 1, line, Ink::PEN);
    }
    if let Some(marks) = &ending.marks {
        figures::draw_ladder(drawing, point(middle - RUNG * marks.len() as i32 / 2, card.y + 139), marks);
    }
}

fn panel_right(drawing: &Drawing) -> i32 {
    PANEL_LEFT + PANEL_COLUMNS as i32 * drawing.cell.width
}

/// The board, and the panel down to its last team. Returns where that ends.
fn draw_board_and_teams(view: &View, drawing: &mut Drawing) -> i32 {
    let right = panel_right(drawing);
    draw_board(view, drawing);
    drawing.toolbar(rect(PANEL_LEFT, TOOLBAR_TOP, right - PANEL_LEFT, 16), &view.buttons);
    if let Some(ending) = &view.ending {
        draw_ending(ending, drawing);
    }
    match view.headline() {
        Some(verdict) => {
            drawing.fill(rect(PANEL_LEFT - 1, 2, right - PANEL_LEFT + 1, 20), Ink::PEN);
            drawing.label(rect(PANEL_LEFT, 2, right - PANEL_LEFT, 20), 2, verdict, Ink::BACKGROUND);
        }
        None => drawing.text(point(PANEL_LEFT, -1), 2, "ROBO DOJO", Ink::PEN),
    }
    drawing.text(point(PANEL_LEFT, 23), 1, format!("Step {}", view.step), Ink::PEN);
    drawing.text_before(point(right, 23), 1, "Bots", Ink::PEN);
    let mut top = 37;
    for (team, &(name, count)) in view.teams.iter().enumerate() {
        draw_bot(drawing, point(PANEL_LEFT + 6, top + 6), &Piece::sample(team));
        drawing.text(point(PANEL_LEFT + 20, top), 1, clipped(name, 22), Ink::PEN);
        drawing.text_before(point(right, top), 1, &count.to_string(), Ink::PEN);
        drawing.hot_spot(rect(PANEL_LEFT - 1, top - 1, right - PANEL_LEFT + 1, ROW), Spot::Team(team).name());
        top += ROW;
    }
    top
}

/// The arena without its graph, which a printout has at full width.
pub fn draw_for_print(view: &View, drawing: &mut Drawing) {
    draw_board_and_teams(view, drawing);
    draw_legend(drawing, 256);
}

pub fn draw(view: &View, drawing: &mut Drawing) {
    let right = panel_right(drawing);
    let top = draw_board_and_teams(view, drawing);
    match &view.inspection {
        Some(inspection) => {
            drawing.fill(rect(PANEL_LEFT, top + 1, right - PANEL_LEFT, 1), Ink::PEN);
            let rows = ((TOOLBAR_TOP - top - 4) / drawing.cell.height) as usize;
            let mut grid = Grid::new(rows, PANEL_COLUMNS);
            inspection.write(&mut grid);
            drawing.cells(point(PANEL_LEFT, top + 4), &grid);
        }
        None => {
            draw_graph(view, drawing, rect(PANEL_LEFT, top + 12, right - PANEL_LEFT, 214 - top));
            draw_legend(drawing, 240);
        }
    }
}
