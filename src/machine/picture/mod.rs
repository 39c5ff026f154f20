//! What a game looks like: in words, in character cells, in pixels and on a printed page.

mod bands;
mod drawing;
mod grid;
mod hot_spot;
mod lettering;
mod listing;
mod room;
mod toolbar;

pub use bands::{Bands, Item, Need};
pub use drawing::{Detail, Drawing, Ink, Mark, Palette, Point, Rect, Rgb, Size, Texture, point, rect};
pub use grid::{Cell, Grid, Hue, Place, Style};
pub use hot_spot::HotSpot;
pub use listing::{Block, Listing, PaperSize, Printer};
pub use room::Room;
pub use toolbar::ToolButton;

/// The height of a picture in character cells, unless it asks for more.
pub const USUAL_ROWS: usize = 15;

/// The width of paper that every description fits.
pub const PAPER_COLUMNS: usize = 72;

/// How much of the present pause has passed, from 0 to 1. A picture animates by it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fraction(pub f32);

impl Fraction {
    pub const DONE: Self = Self(1.0);

    /// The point this far from one place to another, starting and stopping gently.
    pub fn between(self, from: i32, to: i32) -> i32 {
        from + ((to - from) as f32 * self.eased()).round() as i32
    }

    /// The fraction, adjusted so that a motion starts and stops gently.
    pub fn eased(self) -> f32 {
        self.0 * self.0 * (3.0 - 2.0 * self.0)
    }
}

/// Something that can be shown on any device. Drawing changes nothing, so each seat draws it in its own way.
///
/// Only [`Picture::describe`] is required. The pixels default to the cells, and the cells to the description.
pub trait Picture {
    /// The whole situation in a few lines, for paper and for a screen too small for the picture.
    fn describe(&self) -> Vec<String>;

    /// The same for fewer than [`PAPER_COLUMNS`]. Only a picture whose lines would not survive wrapping needs its own.
    fn describe_in(&self, _columns: usize) -> Vec<String> {
        self.describe()
    }

    /// How many rows [`Picture::draw_cells`] would like, when it is offered this room. It may ask for a few more than
    /// that, at the cost of the text, and a short screen gives it fewer.
    fn rows(&self, _room: Room) -> usize {
        USUAL_ROWS
    }

    /// The picture for a screen of character cells, laid out for the size of the grid, which is [`Room::LEAST`] or
    /// more. If it writes outside the grid, the screen shows the description instead.
    fn draw_cells(&self, grid: &mut Grid, _progress: Fraction) {
        grid.describe(self);
    }

    /// The picture for a screen or a printer with graphics.
    fn draw_pixels(&self, drawing: &mut Drawing, progress: Fraction) {
        drawing.as_cells(|grid| self.draw_cells(grid, progress));
    }
}
