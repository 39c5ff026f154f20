//! Laying out a video terminal's screen: the picture, the text under it, and the hint on the last row.

use crate::devices::buttons;
use crate::devices::pane::{Pane, Shape};
use crate::machine::picture::{Grid, Place, Size, Style, USUAL_ROWS, point};
use crate::machine::seat::{Scene, TextRows};
use crate::machine::text::Spelling;
use crate::machine::text::wrap;

const FEWEST_TEXT_ROWS: usize = 3;
/// On a wider screen the picture keeps to the left, above its text.
const USUAL_COLUMNS: usize = 80;

#[derive(Clone, Copy)]
pub struct Layout {
    pub rows: usize,
    pub columns: usize,
    /// What the last picture asked for.
    rows_wanted: usize,
}

impl Layout {
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns, rows_wanted: USUAL_ROWS }
    }

    fn picture_rows(self) -> usize {
        self.rows_wanted.min(self.rows.saturating_sub(FEWEST_TEXT_ROWS + 1))
    }

    pub fn text_rows(self) -> TextRows {
        TextRows { under_picture: self.rows - 1 - self.picture_rows(), without_picture: self.rows - 1 }
    }

    pub fn compose(&mut self, scene: &Scene, pane: &mut Pane, spelling: Spelling) -> (Grid, Place) {
        let mut screen = Grid::new(self.rows, self.columns);
        let mut top = 0;
        if let Some(picture) = scene.picture {
            self.rows_wanted = scene.picture_rows;
            top = self.picture_rows();
            let mut blank = Grid::new(top, self.columns.min(USUAL_COLUMNS));
            blank.spelling = spelling;
            let mut grid = blank.clone();
            scene.draw_cells(&mut grid);
            if grid.is_clipped() {
                grid = blank;
                grid.lines(&picture.describe().iter().flat_map(|line| wrap(line, self.columns)).collect::<Vec<_>>());
            }
            for row in 0..top {
                screen.row_mut(row)[..grid.columns()].copy_from_slice(grid.row(row));
            }
            screen.hot_spots = grid.hot_spots;
            screen.cursor = grid.cursor;
        }
        let rows = self.rows - 1 - top;
        let laid = pane
            .lay_out(&scene.open_line, Shape { columns: self.columns, rows, glitch: rows.saturating_sub(2).max(1) });
        for (row, line) in laid.rows.iter().enumerate() {
            screen.put(top + row, 0, line, Style::PLAIN);
        }
        let hint = if scene.hint_is_urgent { format!("* {} *", scene.hint) } else { scene.hint.clone() };
        screen.put(self.rows - 1, 0, &hint, if scene.hint_is_urgent { Style::REVERSE } else { Style::DIM });
        for (top, rows) in [(top, &laid.rows[..]), (self.rows - 1, &[hint])] {
            let spots = buttons::locate(&scene.buttons, rows, self.columns);
            screen.hot_spots.extend(spots.iter().map(|spot| spot.placed(point(0, top as i32), Size::PIXEL)));
        }
        let after_prompt = Place { row: top + laid.cursor.row, ..laid.cursor };
        let cursor = screen.cursor.filter(|_| scene.open_line.prompt.is_empty()).unwrap_or(after_prompt);
        (screen, cursor)
    }
}
