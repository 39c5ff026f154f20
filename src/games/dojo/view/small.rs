//! The arena in 160 x 64 pixels of four colours. One is the ground, so the fourth team is the first in reverse.

use super::{Piece, SIDE, View, forward, letter};
use crate::machine::picture::{Drawing, Ink, Palette, Point, Rect, Rgb, Texture, point, rect};
use crate::machine::text::escape_controls;

const PANEL_LEFT: i32 = 84;
const ROW: i32 = 8;
const YELLOW: Ink = Ink::PEN;
const BLUE: Ink = Ink(2);
const RED: Ink = Ink(3);

const PALETTE: Palette = {
    let inks = [Rgb(0, 0, 0), Rgb(255, 252, 78), Rgb(70, 170, 255), Rgb(255, 50, 40)];
    Palette { left: inks, right: inks, boundary: 0 }
};

const REVERSED_TEAM: usize = 3;

fn ink(team: usize) -> Ink {
    [BLUE, RED, YELLOW, BLUE][team]
}

/// Lays any ground that a team needs, and returns the ink to use on it.
fn prepare(drawing: &mut Drawing, area: Rect, team: usize) -> Ink {
    if team != REVERSED_TEAM {
        return ink(team);
    }
    drawing.fill(area, ink(team));
    Ink::BACKGROUND
}

fn middle(row: usize, column: usize) -> Point {
    point(3 + 5 * column as i32, 1 + 4 * row as i32)
}

/// An arrowhead, whose middle has the colour of any team that has infected it. A deactivated bot is only its spine.
fn draw_bot(drawing: &mut Drawing, at: Point, piece: &Piece) {
    const DOTS: [(i32, i32); 7] = [(1, 0), (0, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (-1, 0)];
    let (right, down) = forward(piece.heading);
    let shown = if piece.is_active { 6 + usize::from(piece.infected_by.is_some()) } else { 2 };
    let own = prepare(drawing, rect(at.x - 2, at.y - 1, 5, 4), piece.team);
    let foreign = piece.infected_by.map(|team| if ink(team) == ink(piece.team) { YELLOW } else { ink(team) });
    for &(ahead, aside) in &DOTS[..shown] {
        let dot = at.moved(right * ahead + down * aside, down * ahead + right * aside);
        drawing.fill(dot.square(0), foreign.filter(|_| aside == 0 && ahead <= 0).unwrap_or(own));
    }
}

pub fn draw(view: &View, drawing: &mut Drawing) {
    drawing.palette = Some(PALETTE);
    for x in [0, 5 * SIDE as i32 + 1] {
        drawing.shade(rect(x, 0, 1, 63), Texture::Ruled, BLUE);
    }
    view.pieces.iter().for_each(|piece| draw_bot(drawing, middle(piece.row, piece.column), piece));
    for at in view.fallen.iter().map(|&(row, column)| middle(row, column)) {
        drawing.shade(at.square(1), Texture::Checked, YELLOW);
    }
    for piece in view.pieces.iter().filter(|piece| piece.is_selected) {
        let at = middle(piece.row, piece.column);
        drawing.frame(at.square(3), YELLOW);
        draw_bot(drawing, at, piece);
    }
    drawing.text(point(PANEL_LEFT, 0), 1, format!("STEP {}", view.step), YELLOW);
    for (team, &(name, count)) in view.teams.iter().enumerate() {
        let top = ROW * (team as i32 + 1) + i32::from(team == REVERSED_TEAM);
        let (name, pen) = (escape_controls(name), prepare(drawing, rect(PANEL_LEFT - 1, top - 1, 77, ROW + 1), team));
        draw_bot(drawing, point(PANEL_LEFT + 1, top + 3), &Piece::sample(team));
        drawing.text(point(PANEL_LEFT + 5, top), 1, letter(team), pen);
        drawing.text(point(PANEL_LEFT + 13, top), 1, format!("{name:.*}", if count > 99 { 7 } else { 8 }), pen);
        drawing.text_before(point(159, top), 1, &count.to_string(), pen);
    }
    let top = ROW * (view.teams.len() as i32 + 1) + 2;
    let (width, bottom) = (160 - PANEL_LEFT, if view.verdict.is_some() { 52 } else { 62 });
    drawing.shade(rect(PANEL_LEFT, bottom, width, 1), Texture::Checked, YELLOW);
    for team in 0..view.teams.len() {
        let heights = view.graph.line(team, width as usize, (bottom - top) as usize);
        for (x, pair) in (PANEL_LEFT..).zip(heights.windows(2)).step_by(if team == REVERSED_TEAM { 4 } else { 1 }) {
            drawing.line(point(x, bottom - pair[0] as i32), point(x + 1, bottom - pair[1] as i32), 1, ink(team));
        }
    }
    if let Some(verdict) = &view.verdict {
        drawing.fill(rect(PANEL_LEFT, 54, width, 9), YELLOW);
        drawing.label(rect(PANEL_LEFT, 54, width, 9), 1, verdict, Ink::BACKGROUND);
    }
}
