//! The debugger's panel, which is text on every screen.

use crate::machine::picture::{Grid, Style};
use crate::machine::text::{clipped, wrap};

/// All that is known of the selected bot.
pub struct Inspection {
    pub facts: Vec<String>,
    /// The source of the bank that it is running.
    pub source: Vec<SourceLine>,
}

pub struct SourceLine {
    pub number: usize,
    pub text: String,
    pub is_current: bool,
    pub has_breakpoint: bool,
}

/// However many banks and registers there are to list, the source keeps so many rows.
const FEWEST_SOURCE_ROWS: usize = 3;

impl SourceLine {
    fn text(&self) -> String {
        let (stop, arrow) = (if self.has_breakpoint { '*' } else { ' ' }, if self.is_current { '→' } else { ' ' });
        format!("{stop}{:>3}{arrow}{}", self.number, self.text)
    }
}

impl Inspection {
    pub fn lines(&self) -> Vec<String> {
        let current = self.source.iter().filter(|line| line.is_current).map(SourceLine::text);
        self.facts.iter().cloned().chain(current).collect()
    }

    /// Fills the grid below `top` and right of `left`.
    pub fn write(&self, grid: &mut Grid, top: usize, left: usize) {
        let (rows, width) = (grid.rows().saturating_sub(top), grid.columns().saturating_sub(left).max(1));
        let mut facts: Vec<String> = self.facts.iter().flat_map(|fact| wrap(fact, width)).collect();
        if facts.len() + FEWEST_SOURCE_ROWS + 1 > rows {
            facts.truncate(rows.saturating_sub(FEWEST_SOURCE_ROWS + 2));
            facts.push("(I lists the rest.)".to_owned());
        }
        facts.iter().zip(top..).for_each(|(fact, row)| grid.put(row, left, fact, Style::PLAIN));
        if self.source.is_empty() {
            return;
        }
        grid.put(top + facts.len(), left, &"─".repeat(width), Style::DIM);
        let room = rows.saturating_sub(facts.len() + 1).max(1);
        // Turning whole pages keeps the lines still while the arrow moves.
        let current = self.source.iter().position(|line| line.is_current).unwrap_or(0);
        let first = (current / room * room).min(self.source.len().saturating_sub(room));
        for (line, row) in self.source.iter().skip(first).take(room).zip(top + facts.len() + 1..) {
            let text = clipped(&line.text(), width);
            grid.put(row, left, &format!("{text:width$}"), if line.is_current { Style::REVERSE } else { Style::PLAIN });
        }
    }
}
