//! The editor's window on its text.

use super::{Editor, Mode};
use crate::machine::picture::{Fraction, Grid, Hue, Picture, Style};
use crate::machine::text::{NARROW, Spelling, clipped, counted, escape_controls, fold};

/// A line's number and its two marks.
const MARGIN: usize = 6;
const KEYS: &str = "I insert  3 alter line 3  D 3 delete  U undo  C check  H help  E exit  ?";

impl Editor {
    fn foot(&self) -> &str {
        match (self.mode, self.buffer.check().faults.iter().find(|&&(line, _)| line == self.current)) {
            (Mode::Inserting, _) => "What you type is inserted. An empty line goes back to the commands.",
            (_, Some((_, fault))) => fault,
            (Mode::Altering, None) => "Alter the line, and then RETURN. Typing inserts.",
            (Mode::Commands, None) => KEYS,
        }
    }

    /// The rows of the lines from `first` on, each with its line's number. A line that is being typed has a blank one.
    fn rows_from(
        &self,
        first: usize,
        width: usize,
        spelling: &Spelling,
    ) -> impl Iterator<Item = (usize, bool, String)> {
        let gap = (self.mode == Mode::Inserting).then_some(self.current);
        (first..=self.last_line() + usize::from(gap.is_some())).flat_map(move |number| {
            let index = number - 1 - usize::from(gap.is_some_and(|gap| gap < number));
            let text = if gap == Some(number) {
                String::new()
            } else {
                spelling.spell(&escape_controls(self.line(index + 1)))
            };
            fold(&text, width).into_iter().enumerate().map(move |(part, row)| (number, part == 0, row))
        })
    }
}

impl Picture for Editor {
    fn describe(&self) -> Vec<String> {
        vec![format!("Editing {}, {}. {}", self.buffer.file_name(), counted(self.last_line(), "line"), self.summary())]
    }

    fn draw_cells(&self, grid: &mut Grid, _: Fraction) {
        let columns = grid.columns();
        let is_narrow = columns < NARROW;
        // A narrow screen has room for one of the two, and the summary is the one that changes.
        let name = if is_narrow { String::new() } else { format!(" {}", self.buffer.file_name()) };
        let name = clipped(&name, columns / 2);
        let room = columns - name.chars().count();
        let whole = Some(&*self.buffer.check().summary).filter(|summary| summary.len() + 2 <= room);
        let summary =
            clipped(whole.or(self.buffer.check().summary.rsplit(", ").next()).unwrap_or(""), room.saturating_sub(2));
        grid.put(0, 0, &format!("{name}{:>room$}", summary + " "), Style::REVERSE);

        let spelling = &if self.buffer.language().case_counts { grid.spelling.clone() } else { Spelling::default() };
        let advice = spelling.advice();
        let foot = if is_narrow { advice.as_ref().map(|advice| advice.fitting(columns)) } else { Some(self.foot()) };
        let rows = grid.rows().saturating_sub(1 + usize::from(foot.is_some()));
        let width = columns.saturating_sub(MARGIN);
        let shows_current = |&first: &usize| {
            self.rows_from(first, width, spelling).take(rows).any(|(number, ..)| number == self.current)
        };
        let first = (self.top..self.current).find(shows_current).unwrap_or(self.current);
        for (row, (number, starts, text)) in (1..).zip(self.rows_from(first, width, spelling).take(rows)) {
            let is_faulty =
                self.mode != Mode::Inserting && self.buffer.check().faults.iter().any(|&(line, _)| line == number);
            if starts {
                grid.put(row, 0, &format!("{number:>4}"), Style::DIM);
                grid.put(row, 4, if number == self.current { "→" } else { "" }, Style::BOLD);
                grid.put(row, 0, if is_faulty { "?" } else { "" }, Style::REVERSE.tinted(Hue::Red));
            }
            grid.put(row, MARGIN, &text, Style::PLAIN);
        }
        if let Some(foot) = foot.map(|foot| clipped(foot, columns - 1)) {
            grid.put(rows + 1, 0, &format!(" {foot:width$}", width = columns - 1), Style::REVERSE);
        }
    }
}
