//! The debugger's panel, which is text on every screen.

use super::super::SourceLine;
use super::spot::{DONE, Spot};
use crate::machine::picture::{Grid, Style};
use crate::machine::text::{clipped, wrap};

/// All that is known of the selected bot.
pub struct Inspection {
    pub bot: u64,
    pub facts: Vec<String>,
    /// The source of the bank that it is running.
    pub source: Vec<ShownLine>,
}

/// A line of source, without its comment.
pub struct ShownLine {
    pub at: SourceLine,
    pub text: String,
    pub is_current: bool,
    pub has_breakpoint: bool,
}

/// However many banks and registers there are to list, the source keeps so many rows.
const FEWEST_SOURCE_ROWS: usize = 3;

impl ShownLine {
    pub fn spot(&self) -> String {
        Spot::Line(self.at).name()
    }

    fn text(&self) -> String {
        let (stop, arrow) = (if self.has_breakpoint { '*' } else { ' ' }, if self.is_current { '→' } else { ' ' });
        format!("{stop}{:>3}{arrow}{}", self.at.line, self.text)
    }
}

impl Inspection {
    pub fn lines(&self) -> Vec<String> {
        let current = self.source.iter().filter(|line| line.is_current).map(ShownLine::text);
        self.facts.iter().cloned().chain(current).collect()
    }

    /// At most so many lines of source, with the current one among them.
    pub fn page(&self, room: usize) -> &[ShownLine] {
        // Turning whole pages keeps the lines still while the arrow moves.
        let current = self.source.iter().position(|line| line.is_current).unwrap_or(0);
        let first = (current / room * room).min(self.source.len().saturating_sub(room));
        &self.source[first..self.source.len().min(first + room)]
    }

    /// Fills the grid.
    pub fn write(&self, grid: &mut Grid) {
        let (rows, width) = (grid.rows(), grid.columns());
        let mut facts: Vec<String> = self.facts.iter().flat_map(|fact| wrap(fact, width)).collect();
        if rows <= FEWEST_SOURCE_ROWS + 2 {
            facts = self.facts.iter().take(1).map(|fact| clipped(fact, width)).collect();
        } else if facts.len() + FEWEST_SOURCE_ROWS + 1 > rows {
            facts.truncate((rows - FEWEST_SOURCE_ROWS - 2).max(1));
            facts.push("(I lists the rest.)".to_owned());
        }
        grid.lines(&facts);
        let rule = facts.len();
        grid.put(rule, 0, &"─".repeat(width), Style::DIM);
        grid.button(rule, width.saturating_sub(6), "[DONE]", Style::PLAIN, DONE);
        for (line, row) in self.page(rows.saturating_sub(facts.len() + 1).max(1)).iter().zip(rule + 1..) {
            let text = format!("{:width$}", clipped(&line.text(), width));
            grid.button(row, 0, &text, if line.is_current { Style::REVERSE } else { Style::PLAIN }, line.spot());
        }
    }
}
