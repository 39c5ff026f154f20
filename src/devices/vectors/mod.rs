//! Turns a drawing into what a beam or a pen can draw: lines, small spots and letters.
//!
//! A drawing is painted back to front, and its marks cover each other. So it is first painted into a raster, and only
//! those parts of its outlines that can be seen there are kept.

mod lettering;
mod outlines;
mod paths;
mod simplify;

use std::collections::BTreeSet;

pub use lettering::{Letter, Typesetter, letter_strokes};
pub use paths::{Segment, paths, ring};
pub use simplify::SIMPLIFICATIONS;

use super::raster::dots_between;
use crate::machine::picture::{Drawing, Point, Rect};

/// How near a new line must come to a spot, in pixels, to take its place.
const SPOT_REACH: f32 = 6.0;

/// Where a drawing lands on the surface, whose origin is also at the top left.
#[derive(Clone, Copy)]
pub struct Placement {
    pub corner: Point,
    /// The surface's units in one of the drawing's pixels.
    pub scale: f32,
}

impl Placement {
    /// The place of a point that is given in fractions of a pixel.
    fn exactly(self, x: f32, y: f32) -> Point {
        self.corner.moved((x * self.scale).round() as i32, (y * self.scale).round() as i32)
    }

    /// The place of a pixel's middle.
    fn middle(self, pixel: Point) -> Point {
        self.exactly(pixel.x as f32 + 0.5, pixel.y as f32 + 0.5)
    }

    pub fn area(self, pixels: Rect) -> Rect {
        let corner = self.exactly(pixels.x as f32, pixels.y as f32);
        let end = self.exactly((pixels.x + pixels.width) as f32, (pixels.y + pixels.height) as f32);
        Rect { x: corner.x, y: corner.y, width: end.x - corner.x, height: end.y - corner.y }
    }
}

/// A dot, or a ring so small that it only marks a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub middle: Point,
    /// 0 for a dot.
    pub radius: i32,
}

/// A picture for a beam, in the surface's units.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tracing {
    pub lines: BTreeSet<Segment>,
    pub spots: BTreeSet<Spot>,
    pub letters: BTreeSet<Letter>,
}

impl Tracing {
    pub fn of(drawing: &Drawing, placement: Placement, typesetter: &Typesetter) -> Self {
        let mut tracing = outlines::trace(drawing, placement);
        tracing.letters = typesetter.letters(drawing, placement);
        tracing
    }

    /// All that this has and `other` lacks.
    pub fn without(&self, other: &Self) -> Self {
        Self {
            lines: &self.lines - &other.lines,
            spots: &self.spots - &other.spots,
            letters: &self.letters - &other.letters,
        }
    }

    /// Whether a surface that shows this can show `wanted` with nothing rubbed out. A line may become part of a longer
    /// one, and a spot may stay under something new, as a peg does under its part.
    pub fn can_become(&self, wanted: &Self, placement: Placement) -> bool {
        let stale = self.without(wanted);
        if !stale.letters.is_empty() {
            return false;
        }
        if stale.lines.is_empty() && stale.spots.is_empty() {
            return true;
        }
        let inked: BTreeSet<Point> = wanted.lines.iter().flat_map(|line| dots_between(line.from, line.to)).collect();
        let is_inked = |at: Point| (-1..=1).any(|x| (-1..=1).any(|y| inked.contains(&at.moved(x, y))));
        let new = wanted.without(self);
        let new_lines = new.lines.iter().flat_map(|line| dots_between(line.from, line.to));
        let new_dots: Vec<Point> = new_lines.chain(new.letters.iter().map(|letter| letter.at)).collect();
        let reach = (SPOT_REACH * placement.scale) as i32;
        let is_covered = |spot: &Spot| new_dots.iter().any(|&dot| spot.middle.square(reach).contains(dot));
        stale.lines.iter().all(|line| dots_between(line.from, line.to).all(is_inked))
            && stale.spots.iter().all(is_covered)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::devices::Font;
    use crate::machine::picture::{Ink, Size, point, rect};

    const PLACEMENT: Placement = Placement { corner: point(-1, -1), scale: 2.0 };

    fn traced(draw: impl FnOnce(&mut Drawing)) -> Tracing {
        let mut drawing = Font::screen().blank_drawing(Size { width: 100, height: 100 });
        draw(&mut drawing);
        Tracing::of(&drawing, PLACEMENT, &Typesetter { pitch: 12.0, width: 200, glyph: &|c| c })
    }

    #[test]
    fn boxes_that_share_a_side_are_drawn_with_five_lines() {
        let tracing = traced(|drawing| {
            drawing.frame(rect(0, 0, 21, 21), Ink::PEN);
            drawing.frame(rect(20, 0, 21, 21), Ink::PEN);
        });
        assert_eq!(tracing.lines.len(), 5);
        assert!(tracing.lines.contains(&Segment::new(point(0, 0), point(80, 0))));
    }

    #[test]
    fn a_card_hides_what_lies_under_it() {
        let tracing = traced(|drawing| {
            drawing.line(point(0, 10), point(99, 10), 1, Ink::PEN);
            drawing.text(point(38, 20), 1, "ABCD", Ink::PEN);
            drawing.fill(rect(50, 0, 50, 50), Ink::BACKGROUND);
        });
        assert_eq!(Vec::from_iter(tracing.lines), [Segment::new(point(0, 20), point(98, 20))]);
        assert_eq!(tracing.letters.iter().map(|letter| letter.glyph).collect::<String>(), "AB");
    }

    #[test]
    fn a_solid_box_hides_a_spot() {
        let tracing = traced(|drawing| {
            drawing.disc(point(20, 20).square(1), Ink::PEN);
            drawing.fill(rect(5, 5, 30, 30), Ink::PEN);
        });
        assert!(tracing.spots.is_empty());
    }

    #[test]
    fn a_solid_box_differs_from_a_hollow_one() {
        for side in [7, 30] {
            let solid = traced(|drawing| drawing.fill(rect(5, 5, side, side), Ink::PEN));
            let hollow = traced(|drawing| drawing.frame(rect(5, 5, side, side), Ink::PEN));
            assert!(hollow.can_become(&solid, PLACEMENT) && !solid.can_become(&hollow, PLACEMENT));
        }
    }

    #[test]
    fn a_spot_may_stay_only_under_something_new() {
        let peg = traced(|drawing| drawing.disc(point(50, 50).square(1), Ink::PEN));
        let ramp = |x| traced(|drawing| drawing.line(point(x - 9, 45), point(x + 9, 55), 3, Ink::PEN));
        assert!(peg.can_become(&ramp(50), PLACEMENT));
        assert!(!peg.can_become(&ramp(20), PLACEMENT));
    }
}
