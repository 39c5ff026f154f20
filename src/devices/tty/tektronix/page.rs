//! Where the picture and the text lie on a Tektronix, and the strokes that draw them.

use std::collections::VecDeque;
use std::time::Duration;

use serde::Deserialize;

use super::beam::{Beam, TUBE};
use crate::devices::DataDisc;
use crate::devices::tty::codes::Code;
use crate::devices::tty::model::between;
use crate::devices::tty::video::Target;
use crate::devices::vectors::{Letter, Placement, Spot, Tracing, letter_strokes, paths, ring};
use crate::machine::picture::{Place, Point, Rect, point, rect};
use crate::machine::seat::TextRows;

/// The picture fills the tube's width, and its characters come out as wide as a 4014's second size.
pub const PLACEMENT: Placement = Placement { corner: point(2, 1), scale: 2.125 };
/// A path is sent in parts of this many points, so that an echo need not wait for it.
const LONGEST_PATH: usize = 24;
/// How far a character reaches below its line, in points.
const DESCENT: i32 = 5;

/// The `[vectors]` table of a model's file.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vectors {
    /// Picks the size of the characters.
    #[serde(default)]
    pub(super) setup: Code,
    /// A character's cell, in quarters of a point.
    #[serde(deserialize_with = "between::<_, 24, 64>")]
    cell_width: usize,
    #[serde(deserialize_with = "between::<_, 40, 100>")]
    cell_height: usize,
    /// How long the terminal takes over a vector.
    #[serde(default)]
    vector_microseconds: u16,
}

impl Vectors {
    /// From one character to the next, in points.
    pub fn pitch(&self) -> f32 {
        self.cell_width as f32 / 4.0
    }

    pub fn columns(&self) -> usize {
        4 * TUBE.width as usize / self.cell_width
    }

    pub(super) fn rows(&self) -> usize {
        4 * TUBE.height as usize / self.cell_height
    }

    /// The bottom left of a capital.
    pub(super) fn place(&self, row: usize, column: usize) -> Point {
        let rows_below = self.rows() - 1 - row.min(self.rows() - 1);
        point((column * self.cell_width / 4) as i32, TUBE.height - DESCENT - (rows_below * self.cell_height / 4) as i32)
    }

    /// The cell that is nearest to a letter.
    pub(super) fn cell_at(&self, at: Point) -> Place {
        let rows_below = (4 * (TUBE.height - at.y).max(0)) as usize / self.cell_height;
        Place {
            row: (self.rows() - 1).saturating_sub(rows_below),
            column: (at.x as f32 / self.pitch()).round() as usize,
        }
    }

    /// The points that some cells of one row cover.
    pub(super) fn area(&self, cells: Rect) -> Rect {
        let base = self.place(cells.y as usize, cells.x as usize);
        let height = self.cell_height as i32 / 4;
        rect(base.x, base.y + DESCENT - height, cells.width * self.cell_width as i32 / 4, height)
    }

    pub fn text_rows(&self) -> TextRows {
        let picture = PLACEMENT.area(rect(0, 0, 0, DataDisc::blank_picture().size.height));
        let room = (TUBE.height - picture.y - picture.height) as usize;
        TextRows { under_picture: 4 * room / self.cell_height - 1, without_picture: self.rows() - 1 }
    }

    /// A tracing in short pieces, in the order in which they are drawn.
    pub(super) fn strokes(&self, tracing: &Tracing) -> VecDeque<Stroke> {
        let mut strokes = VecDeque::new();
        // The latest text is lowest, and is wanted first.
        let (below, above): (Vec<Letter>, Vec<Letter>) =
            tracing.letters.iter().partition(|letter| letter.at.y >= self.place(self.first_text_row(true), 0).y);
        strokes.extend(below.into_iter().map(Stroke::Letter));
        for path in paths(&tracing.lines) {
            for start in (0..path.len() - 1).step_by(LONGEST_PATH) {
                strokes.push_back(Stroke::Path(path[start..path.len().min(start + LONGEST_PATH + 1)].to_vec()));
            }
        }
        strokes.extend(tracing.spots.iter().copied().map(Stroke::Spot));
        strokes.extend(above.into_iter().map(Stroke::Letter));
        strokes
    }

    pub(super) fn first_text_row(&self, has_picture: bool) -> usize {
        if has_picture { self.rows() - 1 - self.text_rows().under_picture } else { 0 }
    }

    pub(super) fn encode(&self, stroke: &Stroke, beam: &mut Beam, target: Target) -> Vec<u8> {
        if let Stroke::Letter(Letter { at, glyph, scale: None }) = *stroke {
            let mut bytes = beam.start_text(at, self.pitch());
            bytes.push(beam.write(if glyph.is_ascii_graphic() { glyph as u8 } else { b'?' }, self.pitch()));
            return bytes;
        }
        let vector_time = Duration::from_micros(self.vector_microseconds.into());
        stroke.paths().iter().flat_map(|path| beam.draw(path, vector_time, target.line)).collect()
    }
}

/// The smallest thing that is drawn at one go.
pub enum Stroke {
    Path(Vec<Point>),
    Spot(Spot),
    Letter(Letter),
}

impl Stroke {
    /// There are none for one of the terminal's own characters.
    pub fn paths(&self) -> Vec<Vec<Point>> {
        match *self {
            Self::Path(ref path) => vec![path.clone()],
            Self::Spot(Spot { middle, radius: 0 }) => vec![vec![middle, middle.moved(1, 0)]],
            Self::Spot(Spot { middle, radius }) => vec![ring(middle, radius as f32, radius as f32)],
            Self::Letter(letter) => {
                letter.scale.map_or(Vec::new(), |scale| letter_strokes(letter, scale as f32 * PLACEMENT.scale))
            }
        }
    }
}
