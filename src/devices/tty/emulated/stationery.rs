//! One line of paper at a time: the blank stock, and the type struck on it.
//!
//! The unevenness comes from the line's number and the column, so a character looks the same whenever it is drawn.

use fastrand::Rng;

use super::stencil::{Stencil, Typeface};
use crate::devices::frame::mix;
use crate::devices::tty::Model;
use crate::devices::tty::appearance::Mechanism;
use crate::devices::{Font, Frame};
use crate::machine::picture::{Point, Rgb, Size, point, rect};

/// From the picture's edge to the first column, in pixels.
pub const MARGIN: i32 = 64;

const PLAIN_PAPER: Rgb = Rgb(243, 234, 200);
const PLAIN_INK: Rgb = Rgb(40, 34, 52);
const ROLL: Rgb = Rgb(240, 226, 178);
const FANFOLD: Rgb = Rgb(247, 247, 240);
const GREEN_BAR: Rgb = Rgb(216, 236, 214);
const PERFORATION: Rgb = Rgb(188, 192, 184);
const HOLE: Rgb = Rgb(40, 40, 40);
const RIBBON: Rgb = Rgb(20, 17, 28);

/// Fanfold paper has six lines to the inch, a hole and a bar every half inch, and a fold every eleven inches.
const LINES_A_BAR: i64 = 3;
const LINES_A_SHEET: i64 = 66;
const TRACTOR_STRIP: i32 = 40;
/// The distances between a matrix head's dots, and their radius, in pixels.
const DOT_PITCH: (f32, f32) = (1.3, 2.15);
const DOT_RADIUS: f32 = 1.22;

/// A terminal's paper and type.
pub struct Stationery {
    /// None in the sharp look, where the paper is plain and the type is even.
    pub mechanism: Option<Mechanism>,
    /// A character's width, and the distance between lines.
    pub cell: Size,
    /// From the picture's edge to the paper's.
    pub inset: i32,
    /// The whole picture's width.
    pub width: i32,
    typeface: Typeface,
}

impl Stationery {
    pub fn new(model: &Model, mechanism: Option<Mechanism>) -> Self {
        let (cell, inset, draw): (Size, i32, fn(char) -> Stencil) = match mechanism {
            None => (Size { width: 16, height: 30 }, MARGIN / 3, even_type),
            Some(Mechanism::Cylinder) => (Size { width: 16, height: 30 }, 40, cylinder_type),
            Some(Mechanism::Matrix) => (Size { width: 12, height: 22 }, 16, matrix_type),
        };
        let shapes = model.shapes.clone();
        let typeface = Typeface::new(move |c| draw(shapes.get(&c).copied().unwrap_or(c)));
        Self { mechanism, cell, inset, width: model.columns as i32 * cell.width + 2 * MARGIN, typeface }
    }

    /// A line of blank paper. The first line printed is number 0.
    pub fn blank_line(&self, number: i64) -> Frame {
        let size = Size { width: self.width - 2 * self.inset, height: self.cell.height };
        match self.mechanism {
            None => Frame::new(size, PLAIN_PAPER),
            Some(Mechanism::Cylinder) => roll(size, number),
            Some(Mechanism::Matrix) => fanfold(size, number),
        }
    }

    pub fn strike(&self, line: &mut Frame, number: i64, column: usize, c: char) {
        let at = point(MARGIN - self.inset + column as i32 * self.cell.width, 0);
        let mut random = Rng::with_seed((number as u64) << 16 | column as u64);
        // A ribbon is drier in some stretches than in others.
        let ribbon = 0.96 + 0.04 * (0.23 * column as f32 + 1.7 * (number % 1000) as f32).sin();
        let opacity = |share: f32| (255.0 * ribbon * share) as u8;
        match self.mechanism {
            None => self.typeface.paint(line, at, c, PLAIN_INK, |_| u8::MAX),
            Some(Mechanism::Cylinder) => {
                // A few of the cylinder's characters always sit low, and any blow may land a little off.
                let sag = i32::from(u32::from(c) % 7 == 3);
                let across = [-1, 1, 0, 0, 0, 0, 0, 0][random.usize(..8)];
                let down = [-1, 0, 0, 0, 0, 0, 0][random.usize(..7)];
                let force = 0.88 + 0.24 * random.f32();
                // Type that is not quite square to the paper prints more heavily at its top or its foot.
                let tilt = 0.03 * (random.f32() - 0.5);
                let strength = |pixel: Point| opacity(force + tilt * (pixel.y - 11) as f32 - 0.16 * random.f32());
                self.typeface.paint(line, at.moved(across, 1 + sag + down), c, RIBBON, strength);
            }
            Some(Mechanism::Matrix) => {
                let force = 0.94 + 0.16 * random.f32();
                let wires = [(); 8].map(|()| force - 0.18 * random.f32());
                let strength = |pixel: Point| opacity(wires[(pixel.y as usize / 2).min(7)]);
                self.typeface.paint(line, at.moved(0, 3), c, RIBBON, strength);
            }
        }
    }
}

fn even_type(c: char) -> Stencil {
    let mut stencil = Stencil::default();
    for &dot in Font::printer().dots(c) {
        stencil.add(dot, 1.0);
    }
    stencil
}

/// The cylinder's glyph, with its ink spread a little into the paper.
fn cylinder_type(c: char) -> Stencil {
    let font = if Font::cylinder().has(c) { Font::cylinder() } else { Font::printer() };
    let mut stencil = Stencil::default();
    for &dot in font.dots(c) {
        for down in -1_i32..=1 {
            for across in -1_i32..=1 {
                stencil.add(dot.moved(across, down), [0.6, 0.13, 0.045][(across.abs() + down.abs()) as usize]);
            }
        }
    }
    stencil
}

/// A round spot of ink for each dot of the glyph.
fn matrix_type(c: char) -> Stencil {
    let font = if Font::matrix().has(c) { Font::matrix() } else { Font::screen() };
    let across = DOT_PITCH.0 * (Font::matrix().capital.width - 1) as f32 / (font.capital.width - 1) as f32;
    let mut stencil = Stencil::default();
    for dot in font.dots(c) {
        let middle_x = 2.0 + across * dot.x as f32;
        let middle_y = 1.5 + DOT_PITCH.1 * (dot.y - font.capital.y) as f32;
        for y in (middle_y as i32 - 2).max(0)..=middle_y as i32 + 2 {
            for x in middle_x as i32 - 2..=middle_x as i32 + 2 {
                let distance = (x as f32 + 0.5 - middle_x).hypot(y as f32 + 0.5 - middle_y);
                stencil.add(point(x, y), (DOT_RADIUS + 0.5 - distance).min(1.0));
            }
        }
    }
    stencil
}

/// Cheap yellowish paper, with a faint grain and darker edges.
fn roll(size: Size, number: i64) -> Frame {
    let shade = Rgb(150, 120, 60);
    let mut line = Frame::new(size, ROLL);
    let mut random = Rng::with_seed(number as u64);
    for fibre in line.pixels.chunks_mut(3) {
        fibre.fill(mix(Frame::pixel(ROLL), Frame::pixel(shade), random.u8(..10)));
    }
    for x in 0..16 {
        for edge in [x, size.width - 1 - x] {
            line.tint(rect(edge, 0, 1, size.height), shade, (48 - 3 * x) as u8);
        }
    }
    line
}

fn fanfold(size: Size, number: i64) -> Frame {
    let mut line = Frame::new(size, FANFOLD);
    if number.div_euclid(LINES_A_BAR) % 2 == 0 {
        line.fill(rect(TRACTOR_STRIP + 4, 0, size.width - 2 * TRACTOR_STRIP - 8, size.height), GREEN_BAR);
    }
    for y in (0..size.height).step_by(5) {
        for x in [TRACTOR_STRIP, size.width - 1 - TRACTOR_STRIP] {
            line.fill(rect(x, y, 1, 3), PERFORATION);
        }
    }
    if number.rem_euclid(LINES_A_SHEET) == 0 {
        for x in (0..size.width).step_by(9) {
            line.fill(rect(x, 0, 6, 1), PERFORATION);
        }
    }
    if number.rem_euclid(LINES_A_BAR) == 1 {
        for x in [TRACTOR_STRIP / 2, size.width - TRACTOR_STRIP / 2] {
            line.fill_rounded(rect(x - 8, size.height / 2 - 8, 16, 16), 8, HOLE, HOLE);
        }
    }
    line
}
