//! The outlines of a drawing's shapes, where they can be seen.

use super::paths::straightened;
use super::{Placement, Segment, Spot, Tracing, ring};
use crate::devices::Font;
use crate::devices::raster::{Raster, dots_between};
use crate::machine::picture::{Drawing, Ink, Mark, Point, Rect, Texture, point};

/// What a pixel of the raster belongs to. The outlines of rectangles are read from it, so that those which touch are
/// drawn as one.
const UPRIGHT: Ink = Ink(1);
const OTHER: Ink = Ink(2);

/// The sizes of things, in pixels.
const LARGEST_DOT: i32 = 3;
const LARGEST_SPOT: i32 = 9;
const SHORTEST_SIDE: usize = 3;
const THINNEST_BAR: i32 = 4;
const LARGEST_PATCH: i32 = 16;
const SMALLEST_DOUBLE_BOX: i32 = 13;

struct Tracer {
    raster: Raster,
    placement: Placement,
    tracing: Tracing,
}

/// A small textured area, for which one or two strokes stand.
fn is_patch(area: Rect, texture: Texture) -> bool {
    let is_small = area.width.max(area.height) <= LARGEST_PATCH && area.width.min(area.height) >= LARGEST_DOT;
    texture != Texture::Solid && is_small
}

fn corners(area: Rect) -> [Point; 4] {
    let right = area.x + area.width - 1;
    let bottom = area.y + area.height - 1;
    [point(area.x, area.y), point(right, area.y), point(right, bottom), point(area.x, bottom)]
}

fn middle(area: Rect) -> Point {
    point(area.x + area.width / 2, area.y + area.height / 2)
}

/// The shapes alone, painted solid, in the inks that tell their kinds apart.
fn paint_shapes(drawing: &Drawing) -> Raster {
    let mut shapes = Drawing::new(drawing.size, drawing.cell, drawing.capital);
    for (mark, ink) in &drawing.marks {
        let is_lit = *ink != Ink::BACKGROUND;
        match *mark {
            Mark::Text { .. } => {}
            Mark::Fill(area, texture) if is_lit && is_patch(area, texture) => {}
            Mark::Fill(area, _) if is_lit => shapes.fill(area, UPRIGHT),
            Mark::Fill(_, texture) if texture != Texture::Solid => {}
            _ => shapes.marks.push((mark.clone(), if is_lit { OTHER } else { Ink::BACKGROUND })),
        }
    }
    let mut raster = Raster::new(drawing.size);
    raster.paint(&shapes, point(0, 0), 1, Font::screen());
    raster
}

pub fn trace(drawing: &Drawing, placement: Placement) -> Tracing {
    let mut tracer = Tracer { raster: paint_shapes(drawing), placement, tracing: Tracing::default() };
    tracer.trace_rectangles();
    // Thin lines that follow on from each other, as a graph's do, are straightened together.
    let mut path: Vec<Point> = Vec::new();
    let mut last_disc = None;
    for (mark, ink) in &drawing.marks {
        match *mark {
            // A hole in a disc is drawn unless it leaves only an outline.
            Mark::Disc(hole) if *ink == Ink::BACKGROUND && last_disc == Some(hole.inset(-2)) => tracer.add_spot(hole),
            _ if *ink == Ink::BACKGROUND => {}
            Mark::Fill(area, texture) => tracer.trace_filling(area, texture),
            Mark::Disc(area) => tracer.trace_disc(area),
            Mark::Pointer(area) => {
                let [left, right, bottom, _] = corners(area);
                tracer.trace_polygon(&[left, right, point(middle(area).x, bottom.y)]);
            }
            Mark::Polygon(ref corners) => tracer.trace_polygon(corners),
            Mark::Line { from, to, width: width @ THINNEST_BAR.. } => tracer.trace_bar(from, to, width),
            Mark::Line { from, to, .. } => {
                if path.last() != Some(&from) {
                    tracer.trace_path(&path);
                    path = vec![from];
                }
                path.push(to);
            }
            Mark::Text { .. } => {}
        }
        last_disc = if let Mark::Disc(area) = *mark { Some(area) } else { None };
    }
    tracer.trace_path(&path);
    tracer.tracing
}

impl Tracer {
    fn ink(&self, at: Point) -> Ink {
        let is_inside = (0..self.raster.size.width).contains(&at.x) && (0..self.raster.size.height).contains(&at.y);
        Ink(if is_inside { self.raster.pixels[(at.y * self.raster.size.width + at.x) as usize] } else { 0 })
    }

    fn is_lit(&self, at: Point) -> bool {
        self.ink(at) != Ink::BACKGROUND
    }

    /// How many of a pixel and its eight neighbours are lit.
    fn lit_round(&self, at: Point) -> usize {
        (0..9).filter(|index| self.is_lit(at.moved(index % 3 - 1, index / 3 - 1))).count()
    }

    fn is_edge(&self, at: Point) -> bool {
        self.is_lit(at) && self.lit_round(at) < 9
    }

    fn add_line(&mut self, from: Point, to: Point) {
        self.tracing.lines.insert(Segment::new(self.placement.middle(from), self.placement.middle(to)));
    }

    /// Adds the stretches of these pixels, which are in a line, that pass a test and are long enough.
    fn add_stretches(&mut self, pixels: &[Point], shortest: usize, passes: impl Fn(&Self, Point) -> bool) {
        let tested: Vec<(Point, bool)> = pixels.iter().map(|&at| (at, passes(self, at))).collect();
        for stretch in tested.chunk_by(|one, next| one.1 == next.1) {
            if stretch[0].1 && stretch.len() >= shortest {
                self.add_line(stretch[0].0, stretch[stretch.len() - 1].0);
            }
        }
    }

    fn add_spot(&mut self, area: Rect) {
        let middle =
            self.placement.exactly(area.x as f32 + area.width as f32 / 2.0, area.y as f32 + area.height as f32 / 2.0);
        let radius = if area.width <= LARGEST_DOT { 0.0 } else { (area.width - 1) as f32 / 2.0 * self.placement.scale };
        self.tracing.spots.insert(Spot { middle, radius: radius.round() as i32 });
    }

    fn trace_rectangles(&mut self) {
        let size = self.raster.size;
        let is_side = |tracer: &Self, at: Point| tracer.ink(at) == UPRIGHT && tracer.is_edge(at);
        for y in 0..size.height {
            self.add_stretches(&Vec::from_iter((0..size.width).map(|x| point(x, y))), SHORTEST_SIDE, is_side);
        }
        for x in 0..size.width {
            self.add_stretches(&Vec::from_iter((0..size.height).map(|y| point(x, y))), SHORTEST_SIDE, is_side);
        }
    }

    /// A beam cannot fill an area, so a solid box gets a second outline or a cross, and a texture a stroke or two.
    fn trace_filling(&mut self, area: Rect, texture: Texture) {
        let [top_left, top_right, bottom_right, bottom_left] = corners(area);
        let centre = middle(area);
        if is_patch(area, texture) {
            match texture {
                Texture::Ruled => self.add_line(point(area.x, centre.y), point(top_right.x, centre.y)),
                Texture::Hatched => self.add_line(bottom_left, top_right),
                Texture::Checked => self.add_line(top_left, bottom_right),
                Texture::Dotted | Texture::Solid => {
                    self.add_line(point(centre.x, area.y), point(centre.x, bottom_left.y))
                }
            }
            return;
        }
        let lit_in =
            |area: Rect| area.spans(self.raster.size).flatten().filter(|&at| self.raster.pixels[at] != 0).count();
        let pixels = (area.width * area.height) as usize;
        // A box that is partly covered, or is part of a larger figure, has only its outline.
        if texture != Texture::Solid || lit_in(area) != pixels || lit_in(area.inset(-1)) != pixels {
            return;
        }
        if area.width.max(area.height) < SHORTEST_SIDE as i32 {
            self.add_spot(area);
        } else if area.width.min(area.height) >= SMALLEST_DOUBLE_BOX {
            let inner = corners(area.inset(1));
            for side in 0..4 {
                self.add_line(inner[side], inner[(side + 1) % 4]);
            }
        } else if area.width.min(area.height) >= THINNEST_BAR && area.width.max(area.height) <= LARGEST_PATCH {
            self.add_line(top_left, bottom_right);
            self.add_line(bottom_left, top_right);
        }
    }

    fn trace_disc(&mut self, area: Rect) {
        if area.width.max(area.height) <= LARGEST_SPOT {
            if self.ink(point(area.x, middle(area).y)) == OTHER {
                self.add_spot(area);
            }
            return;
        }
        let Placement { corner, scale } = self.placement;
        let whole = self.placement.area(area);
        let outline = ring(middle(whole), (whole.width as f32 - scale) / 2.0, (whole.height as f32 - scale) / 2.0);
        for side in outline.windows(2) {
            let pixel = |sum: i32, origin: i32| ((sum as f32 / 2.0 - origin as f32) / scale) as i32;
            if self.lit_round(point(pixel(side[0].x + side[1].x, corner.x), pixel(side[0].y + side[1].y, corner.y))) > 0
            {
                self.tracing.lines.insert(Segment::new(side[0], side[1]));
            }
        }
    }

    fn trace_polygon(&mut self, corners: &[Point]) {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.add_stretches(&Vec::from_iter(dots_between(from, to)), SHORTEST_SIDE, Self::is_edge);
        }
    }

    fn trace_path(&mut self, path: &[Point]) {
        for side in straightened(path, 0.75).windows(2) {
            let is_seen = |tracer: &Self, at| if path.len() > 2 { tracer.lit_round(at) > 0 } else { tracer.is_lit(at) };
            self.add_stretches(&Vec::from_iter(dots_between(side[0], side[1])), 2, is_seen);
        }
    }

    /// A thick line is drawn as its two sides.
    fn trace_bar(&mut self, from: Point, to: Point, width: i32) {
        let across = (to.x - from.x) as f32;
        let down = (to.y - from.y) as f32;
        let reach = width as f32 / 2.0 / across.hypot(down).max(1.0);
        for side in [-reach, reach] {
            let beside = |end: Point| end.moved((-down * side).round() as i32, (across * side).round() as i32);
            let pixels = Vec::from_iter(dots_between(beside(from), beside(to)));
            self.add_stretches(&pixels, SHORTEST_SIDE, |tracer, at| (1..9).contains(&tracer.lit_round(at)));
        }
    }
}
