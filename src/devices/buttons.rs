//! Finds a scene's buttons in the text that a screen shows.

use crate::machine::picture::{HotSpot, rect};
use crate::machine::seat::Button;

/// The hot spots, in columns and rows, of those buttons whose text is in these rows. The lowest copy of it counts.
pub fn locate(buttons: &[Button], rows: &[String], columns: usize) -> Vec<HotSpot> {
    // The rows are joined as the screen folds them, so that a prompt may run on from one to the next.
    let cells: Vec<char> =
        rows.iter().flat_map(|row| row.chars().chain(std::iter::repeat(' ')).take(columns)).collect();
    let mut spots = Vec::new();
    for Button { name, text, part, .. } in buttons {
        let text: Vec<char> = text.chars().collect();
        let Some(start) = cells.windows(text.len().max(1)).rposition(|window| window == text) else { continue };
        let first = start + part.start;
        let (row, column) = (first / columns, first % columns);
        let width = part.len().min(columns - column);
        if row < rows.len() {
            spots.push(HotSpot::new(name, rect(column as i32, row as i32, width as i32, 1)));
        }
    }
    spots
}
