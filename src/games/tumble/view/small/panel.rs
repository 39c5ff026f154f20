//! Beside the board: the case or the ending, the marks, the palette and two buttons.

use super::{GREEN, PANEL_LEFT, WHITE, YELLOW, draw_part};
use crate::games::tumble::view::{Button, Spot, Success, Tool, View};
use crate::machine::picture::{Drawing, Ink, Point, point, rect};
use crate::machine::text::{clipped, wrap};

const LEFT: i32 = PANEL_LEFT + 1;
const COLUMNS: usize = 12;
const MARKS_TOP: i32 = 40;
const PALETTE_MIDDLE: i32 = 50;
const BUTTONS_TOP: i32 = 56;

fn draw_star(drawing: &mut Drawing, at: Point, ink: Ink) {
    for (right, down) in [(0, -3), (-3, -1), (3, -1), (-2, 3), (2, 3)] {
        drawing.line(at, at.moved(right, down), 1, ink);
    }
    drawing.fill(at.square(1), ink);
}

fn draw_success(success: Success, drawing: &mut Drawing) {
    drawing.text(point(LEFT, 0), 1, "SOLVED", GREEN);
    for star in 0..3 {
        let at = point(LEFT + 45 + 10 * star, 3);
        if star < success.stars() {
            draw_star(drawing, at, YELLOW);
        } else {
            drawing.fill(at.square(0), YELLOW);
        }
    }
    for (row, line) in (1..).zip(success.against_par().split(", ")) {
        drawing.text(point(LEFT, 2 + 8 * row), 1, line, WHITE);
    }
    drawing.text(point(LEFT, 28), 1, success.verdict(), YELLOW);
}

fn draw_marks(view: &View, drawing: &mut Drawing) {
    for (index, (case, is_right)) in (0..).zip(view.marks_page()) {
        let area = rect(LEFT + 4 * index, MARKS_TOP, 3, 3);
        if is_right {
            drawing.fill(area, GREEN);
        } else {
            drawing.frame(area, WHITE);
        }
        if case == view.case {
            drawing.fill(rect(area.x, MARKS_TOP + 4, 3, 1), YELLOW);
        }
        drawing.hot_spot(rect(area.x, MARKS_TOP, 4, 5), Spot::Case(case).name());
    }
}

/// The parts, and then a double arrow for turning and a bin for removing. The tool in hand is underlined.
fn draw_tools(view: &View, drawing: &mut Drawing) {
    let parts = view.palette();
    let pitch = (72 / parts.len().max(1) as i32).min(11);
    let mut tools = Vec::new();
    for (index, part) in (0..).zip(parts) {
        let at = point(LEFT + 3 + pitch * index, PALETTE_MIDDLE);
        draw_part(drawing, at, part);
        tools.push((Tool::Part(part), at));
    }
    let turn = point(146, BUTTONS_TOP + 2);
    let bin = turn.moved(9, 0);
    let strokes = [
        (turn, &[(-2, -1), (-3, 0), (-2, 1), (-2, 0), (2, 0), (2, -1), (3, 0), (2, 1)][..]),
        (bin, &[(-2, -1), (-2, 3), (2, 3), (2, -1), (3, -1), (-3, -1), (0, -1), (0, -2)][..]),
    ];
    for (at, corners) in strokes {
        super::stroke(drawing, at, corners, 1, WHITE);
    }
    tools.extend([(Tool::Turn, turn), (Tool::Remove, bin)]);
    for (tool, at) in tools {
        if view.tool == Some(tool) {
            drawing.fill(rect(at.x - 3, at.y + 4, 7, 1), GREEN);
        }
        drawing.hot_spot(rect(at.x - 4, at.y - 3, 8, 8), Spot::Tool(tool).name());
    }
}

pub fn draw(view: &View, drawing: &mut Drawing) {
    if let Some(success) = view.success {
        draw_success(success, drawing);
    } else {
        drawing.text(point(LEFT, 0), 1, clipped(view.title, COLUMNS), GREEN);
        let lines = view.brief_notes.iter().flat_map(|note| wrap(note, COLUMNS));
        for (row, line) in (1..5).zip(lines) {
            drawing.text(point(LEFT, 8 * row), 1, line, WHITE);
        }
    }
    // There is no room for a button that leads to the list, so the heading does.
    drawing.hot_spot(rect(PANEL_LEFT, 0, 72, 8), Spot::Button(Button::Puzzles).name());
    draw_marks(view, drawing);
    if view.solution.board().is_some() {
        draw_tools(view, drawing);
    }
    let mut x = LEFT;
    for (button, words) in view.buttons().into_iter().take(2) {
        let width = drawing.width_of(words, 1);
        drawing.text(point(x, BUTTONS_TOP), 1, words, if button == Button::Next { GREEN } else { YELLOW });
        drawing.hot_spot(rect(x - 1, BUTTONS_TOP - 1, width + 1, 9), Spot::Button(button).name());
        x += width + 4;
    }
}
