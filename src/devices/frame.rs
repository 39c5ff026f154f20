//! A finished picture in full colour, with square pixels.

use super::Font;
use crate::machine::picture::{Point, Rect, Rgb, Size, rect};

/// A full-colour image, ready for a window or a PNG file.
#[derive(Clone)]
pub struct Frame {
    pub size: Size,
    /// 0x00RRGGBB, row by row.
    pub pixels: Vec<u32>,
}

impl Frame {
    pub fn new(size: Size, colour: Rgb) -> Self {
        Self { size, pixels: vec![Self::pixel(colour); (size.width * size.height) as usize] }
    }

    pub fn pixel(Rgb(red, green, blue): Rgb) -> u32 {
        u32::from_be_bytes([0, red, green, blue])
    }

    pub fn fill(&mut self, area: Rect, colour: Rgb) {
        for span in area.spans(self.size) {
            self.pixels[span].fill(Self::pixel(colour));
        }
    }

    pub fn text(&mut self, at: Point, scale: i32, text: &str, font: &Font, colour: Rgb) {
        for (column, c) in (0..).zip(text.chars()) {
            let left = at.x + column * font.cell.width * scale;
            for dot in font.dots(c) {
                self.fill(rect(left + dot.x * scale, at.y + dot.y * scale, scale, scale), colour);
            }
        }
    }

    pub fn png(&self) -> Vec<u8> {
        let bytes: Vec<u8> = self.pixels.iter().flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1)).collect();
        encode_png(self.size, &bytes, |encoder| encoder.set_color(png::ColorType::Rgb))
    }
}

pub(super) fn encode_png(size: Size, rows: &[u8], describe: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>)) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.width as u32, size.height as u32);
    describe(&mut encoder);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(rows).and(writer.finish()));
    written.expect("the rows match the size, and memory does not fail");
    file
}
