//! The scrolling text area of a screen. When it is full it scrolls by several lines at once (a "glitch"), as Stanford's
//! displays did. This also saves a slow line from redrawing every row for each new one.

use std::collections::VecDeque;

use crate::machine::picture::Place;
use crate::machine::seat::{OpenLine, Output};
use crate::machine::text::{Emphasis, Row, fold};

/// The most lines retained, which is more than any screen shows.
const LINES_KEPT: usize = 400;

/// The lines of output that have not yet scrolled off.
#[derive(Clone, Default)]
pub(super) struct Pane {
    /// The lines, top first.
    lines: VecDeque<Row>,
    /// How many lines have arrived since the user's last answer, counting the answer. They may not have been read yet.
    fresh: usize,
}

/// The pane's size, and the number of rows by which it scrolls.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub columns: usize,
    pub rows: usize,
    pub glitch: usize,
}

/// The pane's text folded into screen rows, with the cursor's position.
#[derive(Clone, PartialEq)]
pub(super) struct Laid {
    pub rows: Vec<String>,
    /// That of each row before the open line.
    pub emphasis: Vec<Vec<Emphasis>>,
    pub cursor: Place,
    /// Where the typed part of the open line begins.
    pub line_start: Place,
}

impl Pane {
    pub fn receive(&mut self, output: &Output) {
        match output {
            Output::Line(line) | Output::Answered(line) => {
                self.fresh = if matches!(output, Output::Answered(_)) { 1 } else { self.fresh + 1 };
                self.lines.push_back(line.clone());
                self.lines.drain(..self.lines.len().saturating_sub(LINES_KEPT));
            }
            Output::NewPage => *self = Self::default(),
            _ => {}
        }
    }

    pub fn lay_out(&mut self, open_line: &OpenLine, shape: Shape) -> Laid {
        let Shape { columns, rows, glitch } = shape;
        let prompt_length = open_line.prompt.chars().count();
        // The blank at the end is the cursor's cell.
        let open = fold(&format!("{}{} ", open_line.prompt, open_line.typed), columns);
        let height = |line: &Row| fold(line, columns).len();
        let excess = (self.lines.iter().map(height).sum::<usize>() + open.len()).saturating_sub(rows);
        let mut dropped = 0;
        let wanted = excess.next_multiple_of(glitch.max(1));
        // Scroll by less than a whole glitch rather than drop unread lines.
        while dropped < excess || dropped < wanted && self.lines.len() > self.fresh {
            let Some(line) = self.lines.pop_front() else { break };
            dropped += height(&line);
        }
        let folded = self.lines.iter().flat_map(|line| line.folded(columns));
        let (mut shown, emphasis): (Vec<String>, _) = folded.map(|row| (row.text, row.emphasis)).unzip();
        let first_open = shown.len();
        let overflow = open.len().saturating_sub(rows);
        let lengths: Vec<usize> = open.iter().map(|row| row.chars().count()).collect();
        shown.extend(open.into_iter().skip(overflow));
        let place = |mut column: usize| {
            let mut row = 0;
            while row + 1 < lengths.len() && column >= lengths[row] {
                column -= lengths[row];
                row += 1;
            }
            Place { row: (first_open + row).saturating_sub(overflow), column }
        };
        Laid {
            rows: shown,
            emphasis,
            cursor: place(prompt_length + open_line.cursor),
            line_start: place(prompt_length),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHAPE: Shape = Shape { columns: 10, rows: 6, glitch: 3 };

    fn top_after(pane: &mut Pane, output: Output) -> String {
        pane.receive(&output);
        pane.lay_out(&OpenLine::default(), SHAPE).rows[0].clone()
    }

    #[test]
    fn a_full_pane_jumps_a_whole_glitch() {
        let mut pane = Pane::default();
        let tops: String = (0..9).map(|line| top_after(&mut pane, Output::Answered(line.to_string().into()))).collect();
        assert_eq!(tops, "000003336");
    }

    #[test]
    fn a_jump_keeps_unread_lines() {
        let mut pane = Pane::default();
        pane.receive(&Output::Answered("old".into()));
        pane.receive(&Output::Answered("asked".into()));
        let tops: Vec<String> = (0..4).map(|_| top_after(&mut pane, Output::Line("reply".into()))).collect();
        assert_eq!(tops, ["old", "old", "old", "asked"]);
    }

    #[test]
    fn a_line_longer_than_the_pane_shows_its_end() {
        let laid = Pane::default().lay_out(&OpenLine { prompt: ".".into(), typed: "x".repeat(99), cursor: 99 }, SHAPE);
        assert_eq!((laid.rows.len(), laid.cursor), (6, Place { row: 5, column: 0 }));
    }
}
