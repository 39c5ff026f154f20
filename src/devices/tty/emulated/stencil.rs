//! Glyphs with soft edges, made once and painted many times.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::devices::Frame;
use crate::devices::frame::mix;
use crate::machine::picture::{Point, Rgb, point};

/// The pixels that a glyph covers, each with how fully, from 0 to 255.
#[derive(Default)]
pub struct Stencil(BTreeMap<(i32, i32), u8>);

/// A terminal's characters. Each is drawn when it is first needed, and kept.
pub struct Typeface {
    draw: Box<dyn Fn(char) -> Stencil>,
    drawn: RefCell<BTreeMap<char, Vec<(Point, u8)>>>,
}

impl Stencil {
    /// Covers a further share of a pixel, from 0 to 1.
    pub fn add(&mut self, at: Point, share: f32) {
        if share > 0.0 {
            let coverage = self.0.entry((at.y, at.x)).or_default();
            *coverage = coverage.saturating_add((255.0 * share) as u8);
        }
    }
}

impl Typeface {
    pub fn new(draw: impl Fn(char) -> Stencil + 'static) -> Self {
        Self { draw: Box::new(draw), drawn: RefCell::default() }
    }

    /// Paints a character. `strength` scales each pixel's coverage, from 0 to 255.
    pub fn paint(&self, frame: &mut Frame, at: Point, c: char, colour: Rgb, mut strength: impl FnMut(Point) -> u8) {
        let mut drawn = self.drawn.borrow_mut();
        let pixels = drawn.entry(c).or_insert_with(|| {
            let Stencil(pixels) = (self.draw)(c);
            pixels.into_iter().map(|((y, x), coverage)| (point(x, y), coverage)).collect()
        });
        let colour = Frame::pixel(colour);
        for &(offset, coverage) in pixels.iter() {
            let Point { x, y } = at.moved(offset.x, offset.y);
            if x >= 0 && y >= 0 && x < frame.size.width && y < frame.size.height {
                let pixel = &mut frame.pixels[(y * frame.size.width + x) as usize];
                *pixel = mix(*pixel, colour, (u16::from(coverage) * u16::from(strength(offset)) / 255) as u8);
            }
        }
    }
}
