//! The parts of a picture that can be clicked.

use super::{Point, Rect};

/// An area that a view names as it draws it. A click there comes back to the game as that name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HotSpot {
    /// In lower case. Scripts use it, so it is a promise.
    pub name: String,
    /// In a drawing's pixels, or in a grid's columns and rows.
    pub area: Rect,
}

impl HotSpot {
    pub fn new(name: impl AsRef<str>, area: Rect) -> Self {
        Self { name: name.as_ref().to_lowercase(), area }
    }

    /// The one at a point. Where they overlap, the later lies on top.
    pub fn at(spots: &[Self], point: Point) -> Option<&Self> {
        spots.iter().rfind(|spot| spot.area.contains(point))
    }

    /// The same spot on a surface where this one's origin is at `origin`, and each of its units has this size.
    pub fn placed(&self, origin: Point, unit: super::Size) -> Self {
        let Rect { x, y, width, height } = self.area;
        let corner = origin.moved(x * unit.width, y * unit.height);
        Self {
            name: self.name.clone(),
            area: super::rect(corner.x, corner.y, width * unit.width, height * unit.height),
        }
    }
}
