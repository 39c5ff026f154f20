//! A game's pure view of itself, for each kind of surface.

use super::{Drawing, Grid, point};

/// The height of a picture in character cells, unless it asks for more.
pub const USUAL_ROWS: usize = 15;

/// How much of the present pause has passed, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress(pub f32);

impl Progress {
    pub const DONE: Self = Self(1.0);

    /// The point this far from one place to another, starting and stopping gently.
    pub fn between(self, from: i32, to: i32) -> i32 {
        from + ((to - from) as f32 * self.eased()).round() as i32
    }

    pub fn eased(self) -> f32 {
        self.0 * self.0 * (3.0 - 2.0 * self.0)
    }
}

pub trait Picture {
    /// The whole situation in a few lines, for paper and for a screen too small for the picture.
    fn describe(&self) -> Vec<String>;

    /// How many rows [`Picture::write`] needs.
    fn rows(&self) -> usize {
        USUAL_ROWS
    }

    /// The picture for a screen of character cells.
    fn write(&self, grid: &mut Grid, _progress: Progress) {
        grid.lines(&self.describe());
    }

    /// The picture for a screen or a printer with graphics.
    fn draw(&self, drawing: &mut Drawing, progress: Progress) {
        let mut grid = Grid::new((drawing.size.height / drawing.cell.height) as usize, drawing.columns());
        grid.spelling = drawing.spelling.clone();
        self.write(&mut grid, progress);
        drawing.cells(point((drawing.size.width % drawing.cell.width) / 2, 0), &grid);
    }
}
