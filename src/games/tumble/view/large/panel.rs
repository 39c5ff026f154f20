//! Beside the board: the goal or the ending, the cases, the palette and the buttons.

use super::parts::{draw_part, draw_star};
use crate::games::tumble::view::{Button, Spot, Success, TOOLS, Tool, View, sign};
use crate::games::tumble::{Board, Part};
use crate::machine::picture::{Drawing, Ink, Rect, point, rect};
use crate::machine::text::{clipped, wrap};

const LEFT: i32 = 331;
const WIDTH: i32 = 149;
const COLUMNS: usize = 24;
const ROW: i32 = 12;
const BUTTON_HEIGHT: i32 = 15;
/// The palette has six tiles to a row, each with a part over its key.
const TILES_ACROSS: usize = 6;
const TILE_WIDTH: i32 = 25;
const TILE_HEIGHT: i32 = 37;

/// Writes lines down from `top`, as many as end above `bottom`. Returns where the next would go.
fn draw_lines(drawing: &mut Drawing, lines: &[String], top: i32, bottom: i32) -> i32 {
    let room = ((bottom - top) / ROW).max(0) as usize;
    let mut y = top;
    for (index, line) in lines.iter().take(room).enumerate() {
        let is_cut = index + 1 == room && room < lines.len();
        drawing.text(
            point(LEFT, y),
            1,
            if is_cut { format!("{:.21}...", line.trim_end_matches(['.', ','])) } else { line.clone() },
            Ink::PEN,
        );
        y += ROW;
    }
    y
}

/// A row of buttons that share the panel's width. A lit one is in reverse.
fn draw_buttons(drawing: &mut Drawing, top: i32, buttons: &[(Spot, &str, bool)]) {
    let count = buttons.len() as i32;
    let words_width: i32 = buttons.iter().map(|(_, words, _)| drawing.width_of(words, 1)).sum();
    let margin = (WIDTH + 2 - words_width) / count;
    let mut x = LEFT;
    for (index, &(spot, words, is_lit)) in (1..).zip(buttons) {
        let width = if index == count { LEFT + WIDTH - x } else { drawing.width_of(words, 1) + margin - 2 };
        let area = rect(x, top, width, BUTTON_HEIGHT);
        drawing.frame(area, Ink::PEN);
        if is_lit {
            drawing.fill(area, Ink::PEN);
        }
        drawing.label(area, 1, words, if is_lit { Ink::BACKGROUND } else { Ink::PEN });
        drawing.hot_spot(area, spot.name());
        x += width + 2;
    }
}

fn draw_tile(view: &View, part: Part, area: Rect, drawing: &mut Drawing) {
    if view.tool == Some(Tool::Part(part)) && drawing.can_erase {
        drawing.frame(area, Ink::PEN);
    }
    draw_part(drawing, point(area.x + area.width / 2, area.y + 13), part, 1.0);
    let caption = match part.value() {
        Some(value) => format!("{} {}", sign(part), u8::from(value)),
        None => sign(part).to_string(),
    };
    drawing.label(rect(area.x, area.y + 24, area.width, 11), 1, &caption, Ink::PEN);
    drawing.hot_spot(area, Spot::Tool(Tool::Part(part)).name());
}

/// The number of parts as strokes in fives, under a heading. A storage tube can add a stroke, whereas a new figure
/// would need the whole picture drawn again.
fn draw_tally(parts: usize, par: Option<usize>, top: i32, drawing: &mut Drawing) {
    const GROUP_WIDTH: i32 = 12;
    let heading = par.map_or("parts used:".to_owned(), |par| format!("parts used (par {par}):"));
    drawing.text(point(LEFT, top), 1, heading, Ink::PEN);
    for index in 0..(parts as i32).min(WIDTH / GROUP_WIDTH * 5) {
        let corner = point(LEFT + GROUP_WIDTH * (index / 5), top + ROW + 1);
        let (from, to) = match index % 5 {
            4 => (corner.moved(0, 7), corner.moved(8, 1)),
            stroke => (corner.moved(1 + 2 * stroke, 0), corner.moved(1 + 2 * stroke, 8)),
        };
        drawing.line(from, to, 1, Ink::PEN);
    }
}

/// The palette and the buttons, from the foot of the panel up. Returns their top.
fn draw_controls(view: &View, tool: Tool, drawing: &mut Drawing) -> i32 {
    let button = |(button, words)| (Spot::Button(button), words, button == Button::Next);
    let mut buttons: Vec<(Spot, &str, bool)> = view.buttons().into_iter().map(button).collect();
    let mut lesser = buttons.split_off(3);
    let mut top = drawing.size.height - BUTTON_HEIGHT;
    draw_buttons(drawing, top, &buttons);
    top -= BUTTON_HEIGHT + 2;
    let Some(board) = view.solution.board() else {
        draw_buttons(drawing, top, &lesser);
        return top;
    };
    lesser.splice(..0, TOOLS.map(|(other, words)| (Spot::Tool(other), words, other == tool)));
    draw_buttons(drawing, top, &lesser);

    top -= ROW + 1;
    let caption = match tool {
        Tool::Part(_) if !drawing.can_erase => "pick a part, then a peg".to_owned(),
        Tool::Part(_) if *board == Board::EMPTY && drawing.has_pointer => "click a part, then a peg".to_owned(),
        Tool::Part(part) => {
            let kind = part.kind();
            format!("{}: {} of {}", kind.plural(), board.inventory()[kind], view.terms.allowed[kind])
        }
        Tool::Turn => "click a part to turn it".to_owned(),
        Tool::Remove => "click one to take it off".to_owned(),
    };
    drawing.text(point(LEFT, top), 1, caption, Ink::PEN);
    match view.total().filter(|_| view.success.is_none()) {
        Some(total) if drawing.can_erase => {
            top -= ROW;
            drawing.text(point(LEFT, top), 1, total, Ink::PEN);
        }
        Some(_) => {
            top -= 2 * ROW;
            draw_tally(board.inventory().total(), view.par, top, drawing);
        }
        None => {}
    }
    let palette = view.palette();
    top -= TILE_HEIGHT * palette.len().div_ceil(TILES_ACROSS) as i32;
    for (index, part) in palette.into_iter().enumerate() {
        let x = LEFT + TILE_WIDTH * (index % TILES_ACROSS) as i32;
        let y = top + TILE_HEIGHT * (index / TILES_ACROSS) as i32;
        draw_tile(view, part, rect(x - 1, y, TILE_WIDTH, TILE_HEIGHT - 1), drawing);
    }
    top
}

/// The key to the parts on a printed sheet, from the foot of the panel up. Returns its top.
fn draw_legend(view: &View, drawing: &mut Drawing) -> i32 {
    let mut top = drawing.size.height;
    for stock in view.stock().into_iter().rev() {
        top -= 23;
        draw_part(drawing, point(LEFT + 9, top + 11), stock.part, 1.0);
        drawing.text(point(LEFT + 24, top + 5), 1, stock.count(), Ink::PEN);
    }
    top
}

/// The stars, and the parts against par. Returns where it ends.
fn draw_success(success: Success, drawing: &mut Drawing, bottom: i32) -> i32 {
    drawing.fill(rect(LEFT, 0, WIDTH, 20), Ink::PEN);
    drawing.label(rect(LEFT, 0, WIDTH, 20), 2, "SOLVED", Ink::BACKGROUND);
    for star in 0..3 {
        draw_star(drawing, point(LEFT + WIDTH / 2 + 38 * (star - 1), 39), star < success.stars());
    }
    let mut top = 55;
    let lines = [success.against_par(), success.verdict()].into_iter().chain(success.standing());
    for (index, line) in lines.enumerate() {
        // The record of other solutions gives way to the case's terms.
        if index < 2 || top + ROW <= bottom {
            drawing.label(rect(LEFT, top, WIDTH, ROW), 1, &line, Ink::PEN);
            top += ROW;
        }
    }
    top
}

fn draw_goal(view: &View, drawing: &mut Drawing, bottom: i32) -> i32 {
    let title = view.title.to_uppercase();
    if title.chars().count() <= COLUMNS / 2 {
        drawing.text(point(LEFT, -3), 2, title, Ink::PEN);
    } else {
        drawing.text(point(LEFT, 4), 1, clipped(&title, COLUMNS), Ink::PEN);
    }
    let mut goal = wrap(view.goal, COLUMNS);
    goal.retain(|line| !line.is_empty());
    draw_lines(drawing, &goal, 21, bottom)
}

/// A square for each case, filled if it comes out right. The case in hand is underlined.
fn draw_marks(view: &View, top: i32, drawing: &mut Drawing) {
    let marks = view.marks_page();
    let pitch = (WIDTH / marks.len().max(1) as i32).min(14);
    for (index, (case, is_right)) in (0..).zip(marks) {
        let area = rect(LEFT + pitch * index, top + 2, pitch - 2, 8);
        drawing.frame(area, Ink::PEN);
        if is_right {
            drawing.fill(area, Ink::PEN);
        }
        if case == view.case {
            drawing.fill(rect(area.x, top + 12, area.width, 2), Ink::PEN);
        }
        drawing.hot_spot(rect(area.x - 1, top, pitch, 15), Spot::Case(case).name());
    }
}

pub fn draw(view: &View, drawing: &mut Drawing) {
    let controls_top = match view.tool {
        Some(tool) => draw_controls(view, tool, drawing),
        None => draw_legend(view, drawing),
    };
    let bottom = controls_top - if view.marks_page().is_empty() { 2 } else { 16 };
    let notes = view.wrapped_notes(COLUMNS);
    // The goal has been told in full, so it is what gives way.
    let notes_top = bottom - ROW * notes.len() as i32 - 4;
    let top = match view.success {
        Some(success) => draw_success(success, drawing, notes_top),
        None => draw_goal(view, drawing, notes_top),
    };
    let top = draw_lines(drawing, &notes, top + 4, bottom);
    draw_marks(view, top, drawing);
}
