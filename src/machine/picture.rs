//! A game's pure view of itself, for each kind of surface.

use super::{Drawing, Grid};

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

    /// The picture for a screen of character cells.
    fn write(&self, grid: &mut Grid, _progress: Progress) {
        grid.lines(&self.describe());
    }

    /// The picture for a screen or a printer with graphics.
    fn draw(&self, drawing: &mut Drawing, _progress: Progress) {
        drawing.lines(&self.describe());
    }
}
