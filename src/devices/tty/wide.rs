//! Characters that take two columns, as Chinese and Japanese do on today's terminals.
//!
//! Screens are laid out with one cell for each character. Here each wide one is given its second cell.

use crate::machine::picture::{Cell, Grid, Place};
use crate::machine::text::columns_of;

/// The glyph of the cell that the right half of a wide character covers.
pub const RIGHT_HALF: char = '\u{200b}';

/// Widens every row of a screen, and moves its hot spots and the cursor to match. The first `picture_rows` may hold
/// tables, so in them the gaps between words shrink to keep the columns in line.
pub fn widen(grid: &mut Grid, cursor: &mut Place, picture_rows: usize) {
    for row in 0..grid.rows() {
        if grid.row(row).iter().all(|cell| columns_of(cell.glyph) == 1) {
            continue;
        }
        let first_gap = if row == cursor.row { cursor.column } else { 0 };
        let places = widen_row(grid.row_mut(row), if row < picture_rows { first_gap } else { usize::MAX });
        let moved = |column: i32| places[(column.max(0) as usize).min(places.len() - 1)] as i32;
        for spot in grid.hot_spots.iter_mut().filter(|spot| spot.area.y == row as i32 && spot.area.height == 1) {
            spot.area.width = moved(spot.area.x + spot.area.width) - moved(spot.area.x);
            spot.area.x = moved(spot.area.x);
        }
        if cursor.row == row {
            cursor.column = (moved(cursor.column as i32) as usize).min(grid.columns() - 1);
        }
    }
}

/// Returns the new column of each cell, and of the row's end. Gaps after the column `first_gap` may shrink, and
/// whatever no longer fits is dropped.
fn widen_row(row: &mut [Cell], first_gap: usize) -> Vec<usize> {
    let mut cells: Vec<Cell> = Vec::new();
    let mut places = Vec::new();
    for (column, &cell) in row.iter().enumerate() {
        places.push(cells.len());
        let is_spare = cell.glyph == ' ' && cells.len() > column && cells.ends_with(&[cell]);
        if columns_of(cell.glyph) == 2 {
            let fits = cells.len() + 2 <= row.len();
            cells.extend(if fits { [cell, Cell { glyph: RIGHT_HALF, ..cell }] } else { [Cell::BLANK; 2] });
        } else if !(is_spare && column > first_gap) {
            cells.push(cell);
        }
    }
    places.push(cells.len());
    row.copy_from_slice(&cells[..row.len()]);
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_keeps_its_columns_and_text_keeps_its_spaces() {
        let mut grid = Grid::new(3, 9);
        grid.lines(&["中文    7", "中文  x", "abcdefgh中"].map(String::from));
        let mut cursor = Place { row: 1, column: 5 };
        widen(&mut grid, &mut cursor, 1);
        assert_eq!(grid.text().replace(RIGHT_HALF, "_"), "中_文_  7\n中_文_  x\nabcdefgh\n");
        assert_eq!(cursor, Place { row: 1, column: 7 });
    }
}
