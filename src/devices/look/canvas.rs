//! The window's pixels, and which of them must be sent to the screen again.

use std::ops::Range;

use crate::devices::Frame;
use crate::machine::picture::{Rgb, Size};

/// A frame that remembers which of its rows have been painted.
#[derive(Clone)]
pub struct Canvas {
    pub frame: Frame,
    painted: Vec<bool>,
}

impl Canvas {
    pub fn new(size: Size) -> Self {
        Self { frame: Frame::new(size, Rgb(0, 0, 0)), painted: vec![true; size.height as usize] }
    }

    /// A row to paint, unless it is off the canvas.
    pub(super) fn row_mut(&mut self, y: i32) -> Option<&mut [u32]> {
        let y = usize::try_from(y).ok()?;
        *self.painted.get_mut(y)? = true;
        self.frame.pixels.chunks_mut(self.frame.size.width as usize).nth(y)
    }

    /// The runs of rows that have been painted since this was last called.
    pub fn take_damage(&mut self) -> Vec<Range<usize>> {
        let mut runs = Vec::new();
        let mut start = 0;
        for run in self.painted.chunk_by(bool::eq) {
            if run[0] {
                runs.push(start..start + run.len());
            }
            start += run.len();
        }
        self.painted.fill(false);
        runs
    }
}
