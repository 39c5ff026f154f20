//! Laying out a video terminal's screen: the picture, the text under it, and the hint on the last row.

use crate::devices::buttons;
use crate::devices::pane::{Pane, Shape};
use crate::machine::picture::{Grid, Picture, Place, Room, Size, Style, USUAL_ROWS, point};
use crate::machine::seat::{Activity, Scene, TextRows};
use crate::machine::text::Spelling;

/// Ends the hint where there is room. A terminal that is switched off and on is blank until this key is pressed.
const REDRAW_HINT: &str = "  ^L redraw";
const FEWEST_TEXT_ROWS: usize = 3;
/// The rows in which every board but the largest is whole.
const WHOLE_BOARD_ROWS: usize = 13;

/// A screen's size, and how it is divided between the picture and the text.
#[derive(Clone, Copy)]
pub struct Layout {
    pub rows: usize,
    pub columns: usize,
    /// Whether the keyboard has any arrows.
    has_arrows: bool,
    /// What the last picture asked for.
    rows_wanted: usize,
}

impl Layout {
    pub fn new(rows: usize, columns: usize, has_arrows: bool) -> Self {
        Self { rows, columns, has_arrows, rows_wanted: USUAL_ROWS }
    }

    /// The rows that the picture and the text under it share. They include the hint's where that one row decides
    /// whether a board is whole, or whether there is a picture at all.
    fn shared_rows(self) -> usize {
        let left = self.rows.saturating_sub(FEWEST_TEXT_ROWS);
        self.rows - usize::from(left > Room::LEAST.rows && left != WHOLE_BOARD_ROWS)
    }

    /// The rows that a picture has, while there is one.
    pub fn picture_rows(self) -> usize {
        self.rows_wanted.min(self.shared_rows().saturating_sub(FEWEST_TEXT_ROWS))
    }

    pub fn text_rows(self) -> TextRows {
        TextRows { under_picture: self.shared_rows() - self.picture_rows(), without_picture: self.rows - 1 }
    }

    /// The picture in its rows, or its description if it does not fit them.
    fn draw(self, scene: &Scene, picture: &dyn Picture, spelling: Spelling) -> Grid {
        let mut grid = Grid::new(self.picture_rows(), self.columns);
        grid.spelling = spelling;
        grid.has_arrows = self.has_arrows;
        if grid.room().holds(Room::LEAST) {
            scene.draw_cells(&mut grid);
            if !grid.is_clipped() {
                return grid;
            }
        }
        let mut words = grid.blank(grid.room());
        words.describe(picture);
        words
    }

    pub fn compose(&mut self, scene: &Scene, pane: &mut Pane, spelling: Spelling) -> (Grid, Place) {
        let mut screen = Grid::new(self.rows, self.columns);
        let mut top = 0;
        if let Some(picture) = scene.picture {
            self.rows_wanted = scene.picture_rows;
            top = self.picture_rows();
            let grid = self.draw(scene, picture, spelling);
            for row in 0..top {
                screen.row_mut(row).copy_from_slice(grid.row(row));
            }
            screen.hot_spots = grid.hot_spots;
            screen.cursor = grid.cursor;
        }
        let needs_hint = scene.hint_is_urgent || scene.activity == Activity::Stopped || scene.picture.is_none();
        let rows = if needs_hint { self.rows - 1 } else { self.shared_rows() } - top;
        let laid = pane
            .lay_out(&scene.open_line, Shape { columns: self.columns, rows, glitch: rows.saturating_sub(2).max(1) });
        for (row, line) in laid.rows.iter().enumerate() {
            screen.put(top + row, 0, line, Style::PLAIN);
            for (column, emphasis) in laid.emphasis.get(row).into_iter().flatten().enumerate() {
                let style = &mut screen.row_mut(top + row)[column].style;
                (style.bold, style.underline) = (emphasis.is_bold, emphasis.is_underlined);
            }
        }
        let starred = format!("* {} *", scene.hint);
        let hint = match scene.hint_is_urgent && starred.chars().count() < self.columns {
            _ if top + laid.rows.len() == self.rows => String::new(),
            true => starred,
            false => scene.hint.clone(),
        };
        screen.put(self.rows - 1, 0, &hint, if scene.hint_is_urgent { Style::REVERSE } else { Style::DIM });
        let end = hint.chars().count();
        if end > 0 && !scene.hint_is_urgent && end + REDRAW_HINT.len() < self.columns {
            screen.put(self.rows - 1, end, REDRAW_HINT, Style::DIM);
        }
        for (top, rows) in [(top, &laid.rows[..]), (self.rows - 1, &[hint])] {
            let spots = buttons::locate(&scene.buttons, rows, self.columns);
            screen.hot_spots.extend(spots.iter().map(|spot| spot.placed(point(0, top as i32), Size::PIXEL)));
        }
        let after_prompt = Place { row: top + laid.cursor.row, ..laid.cursor };
        let cursor = screen.cursor.filter(|_| scene.open_line.prompt.is_empty()).unwrap_or(after_prompt);
        (screen, cursor)
    }
}
