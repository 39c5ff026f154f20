//! The arena in 160 x 64 pixels of four colours. One is the ground, so the fourth team mixes red and yellow as orange.

use super::figures::{self, CHAMPION, FIGHTER};
use super::panel::Inspection;
use super::spot::{DONE, END, RESULT, Spot};
use super::{Ending, Piece, SIDE, View, forward, letter};
use crate::machine::picture::{Drawing, Ink, Palette, Point, Rgb, Texture, ToolButton, point, rect};
use crate::machine::text::escape_controls;

const PANEL_LEFT: i32 = 84;
const PANEL_WIDTH: i32 = 76;
const TOOLBAR_TOP: i32 = 56;
const SOURCE_ROWS: usize = 5;
const ROW: i32 = 8;
const YELLOW: Ink = Ink::PEN;
const BLUE: Ink = Ink(2);
const RED: Ink = Ink(3);

const PALETTE: Palette = {
    let inks = [Rgb(0, 0, 0), Rgb(255, 252, 78), Rgb(70, 170, 255), Rgb(255, 50, 40)];
    Palette { left: inks, right: inks, boundary: 0 }
};

const ORANGE_TEAM: usize = 3;

/// A team's ink for one of a series of dots or letters. The orange team's two inks take turns.
fn ink(team: usize, index: i32) -> Ink {
    [BLUE, RED, YELLOW, if index % 2 == 0 { RED } else { YELLOW }][team]
}

fn middle(row: usize, column: usize) -> Point {
    point(3 + 5 * column as i32, 1 + 4 * row as i32)
}

/// An arrowhead, whose middle has the colour of any team that has infected it. A deactivated bot is only its spine.
fn draw_bot(drawing: &mut Drawing, at: Point, piece: &Piece) {
    const DOTS: [(i32, i32); 7] = [(1, 0), (0, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (-1, 0)];
    let (right, down) = forward(piece.heading);
    let shown = if piece.is_active { 6 + usize::from(piece.infected_by.is_some()) } else { 2 };
    for &(ahead, aside) in &DOTS[..shown] {
        let dot = at.moved(right * ahead + down * aside, down * ahead + right * aside);
        let foreign = piece.infected_by.filter(|_| aside == 0 && ahead <= 0);
        drawing.fill(dot.square(0), ink(foreign.unwrap_or(piece.team), ahead + aside));
    }
}

fn write_in_colour(drawing: &mut Drawing, at: Point, text: &str, team: usize) {
    if team != ORANGE_TEAM {
        return drawing.text(at, 1, text, ink(team, 0));
    }
    for (index, sign) in (0..).zip(text.chars()) {
        drawing.text(at.moved(index * drawing.cell.width, 0), 1, sign, ink(team, index));
    }
}

fn draw_board(view: &View, drawing: &mut Drawing) {
    for x in [0, 5 * SIDE as i32 + 1] {
        drawing.shade(rect(x, 0, 1, 63), Texture::Ruled, BLUE);
    }
    for piece in &view.pieces {
        let at = middle(piece.row, piece.column);
        draw_bot(drawing, at, piece);
        drawing.hot_spot(rect(at.x - 2, at.y - 1, 5, 4), piece.spot());
    }
    for at in view.fallen.iter().map(|&(row, column)| middle(row, column)) {
        drawing.shade(at.square(1), Texture::Checked, YELLOW);
    }
    for piece in view.pieces.iter().filter(|piece| piece.is_selected) {
        let at = middle(piece.row, piece.column);
        drawing.frame(at.square(3), YELLOW);
        draw_bot(drawing, at, piece);
    }
}

/// The teams, and under them the census over time.
fn draw_census(view: &View, drawing: &mut Drawing) {
    for (team, &(name, count)) in view.teams.iter().enumerate() {
        let top = ROW * (team as i32 + 1);
        let room = if count > 99 { 6 } else { 7 };
        let entry = format!("{} {:.room$}", letter(team), escape_controls(name));
        let count = count.to_string();
        draw_bot(drawing, point(PANEL_LEFT + 1, top + 3), &Piece::sample(team));
        write_in_colour(drawing, point(PANEL_LEFT + 5, top), &entry, team);
        write_in_colour(drawing, point(160 - drawing.width_of(&count, 1), top), &count, team);
        drawing.hot_spot(rect(PANEL_LEFT - 1, top, PANEL_WIDTH + 1, ROW), Spot::Team(team).name());
    }
    let top = ROW * (view.teams.len() as i32 + 1) + 1;
    let bottom = TOOLBAR_TOP - 3;
    drawing.shade(rect(PANEL_LEFT, bottom, PANEL_WIDTH, 1), Texture::Checked, YELLOW);
    for team in 0..view.teams.len() {
        let heights = view.graph.line(team, PANEL_WIDTH as usize, (bottom - top) as usize);
        for (x, pair) in (PANEL_LEFT..).zip(heights.windows(2)) {
            drawing.line(point(x, bottom - pair[0] as i32), point(x + 1, bottom - pair[1] as i32), 1, ink(team, x));
        }
    }
}

/// The selected bot's source. The current line is yellow, and a red block marks a breakpoint.
fn draw_source(inspection: &Inspection, drawing: &mut Drawing) {
    let close = rect(151, ROW, 9, ROW - 1);
    drawing.text(point(PANEL_LEFT, ROW), 1, format!("BOT {}", inspection.bot), RED);
    drawing.fill(close, RED);
    drawing.sprite(point(close.x + 2, close.y + 1), 1, &["#   #", " # # ", "  #  ", " # # ", "#   #"], Ink::BACKGROUND);
    drawing.hot_spot(close, DONE);
    for (row, line) in (2..).zip(inspection.page(SOURCE_ROWS)) {
        let top = ROW * row;
        let text = format!("{:.12}", line.text.replace(", ", ","));
        drawing.text(point(PANEL_LEFT + 4, top), 1, text, if line.is_current { YELLOW } else { BLUE });
        if line.has_breakpoint {
            drawing.fill(rect(PANEL_LEFT, top + 1, 3, 5), RED);
        }
        drawing.hot_spot(rect(PANEL_LEFT - 1, top, PANEL_WIDTH + 1, ROW), line.spot());
    }
}

/// The sign that stands for a button's label, for which there is no room.
fn icon(button: &ToolButton) -> [&'static str; 5] {
    match button.name {
        "space" if button.label == "PAUSE" => [" ## ## "; 5],
        "space" => [" ##    ", " ####  ", " ######", " ####  ", " ##    "],
        "s" => [" #   # ", " ##  # ", " ### # ", " ##  # ", " #   # "],
        END => ["#  #  #", "## ## #", "#######", "## ## #", "#  #  #"],
        "-" => ["", "", " ##### ", "", ""],
        "+" => ["   #   ", "   #   ", " ##### ", "   #   ", "   #   "],
        "r" => ["  #    ", " ##### ", "  #   #", "      #", " ##### "],
        "e" => ["    ## ", "   ### ", "  ###  ", " ###   ", " #     "],
        "u" => ["   #   ", "  ###  ", " ##### ", "   #   ", "   #   "],
        _ => ["# #####", "", "# #####", "", "# #####"],
    }
}

fn draw_toolbar(buttons: &[ToolButton], drawing: &mut Drawing) {
    let pitch = PANEL_WIDTH / buttons.len().max(1) as i32;
    for (index, button) in (0..).zip(buttons) {
        let face = rect(PANEL_LEFT + pitch * index, TOOLBAR_TOP, pitch - 2, 7);
        drawing.fill(face, BLUE);
        drawing.sprite(point(face.x + (face.width - 7) / 2, face.y + 1), 1, &icon(button), Ink::BACKGROUND);
        drawing.hot_spot(face, button.name);
    }
}

/// A card over the board.
fn draw_ending(ending: &Ending, drawing: &mut Drawing) {
    let card = rect(3, 4, 77, 56);
    let row = |down: i32| rect(card.x, card.y + down, card.width, 7);
    drawing.fill(card.inset(-1), Ink::BACKGROUND);
    drawing.frame(card, YELLOW);
    drawing.hot_spot(card, RESULT);
    match ending.winner {
        Some((team, name)) => {
            for (index, dots) in (0..).zip(CHAMPION) {
                drawing.sprite(point(card.x + 25, card.y + 3 + 2 * index), 2, &[dots], ink(team, index));
            }
            drawing.label(row(31), 1, &format!("{:.7} WINS", escape_controls(name)), YELLOW);
        }
        None => {
            drawing.sprite(point(card.x + 11, card.y + 3), 2, &FIGHTER, BLUE);
            figures::draw_rival(drawing, point(card.x + 40, card.y + 3), 2, RED);
            drawing.label(row(31), 1, "NO WINNER", YELLOW);
        }
    }
    drawing.label(row(if ending.marks.is_some() { 40 } else { 43 }), 1, &ending.brief, BLUE);
    let rungs = ending.marks.as_ref().map_or(1, Vec::len) as i32;
    let pitch = (card.width - 4) / rungs;
    for (rung, &is_beaten) in (0..).zip(ending.marks.iter().flatten()) {
        let area = rect(card.x + (card.width + 1 - pitch * rungs) / 2 + pitch * rung, card.y + 49, pitch - 1, 4);
        if is_beaten { drawing.fill(area, YELLOW) } else { drawing.frame(area, BLUE) }
    }
}

pub fn draw(view: &View, drawing: &mut Drawing) {
    drawing.palette = Some(PALETTE);
    draw_board(view, drawing);
    let heading = view.verdict.clone().unwrap_or_else(|| format!("STEP {}", view.step));
    drawing.text(point(PANEL_LEFT, 0), 1, heading, YELLOW);
    match &view.inspection {
        Some(inspection) => draw_source(inspection, drawing),
        None => draw_census(view, drawing),
    }
    draw_toolbar(&view.buttons, drawing);
    if let Some(ending) = &view.ending {
        draw_ending(ending, drawing);
    }
}
