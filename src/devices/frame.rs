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

    /// The area of all its pixels.
    pub(super) fn bounds(&self) -> Rect {
        rect(0, 0, self.size.width, self.size.height)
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

    /// Fills an area with a colour that changes evenly from its top to its bottom.
    pub(super) fn fill_graded(&mut self, area: Rect, top: Rgb, bottom: Rgb) {
        for row in 0..area.height {
            self.fill(rect(area.x, area.y + row, area.width, 1), graded(top, bottom, row, area.height));
        }
    }

    /// The same with smoothly rounded corners.
    pub(super) fn fill_rounded(&mut self, area: Rect, radius: i32, top: Rgb, bottom: Rgb) {
        for row in 0..area.height {
            let colour = graded(top, bottom, row, area.height);
            let into_corner = (radius as f32 - row.min(area.height - 1 - row) as f32 - 0.5).max(0.0);
            let inset = radius as f32 - ((radius * radius) as f32 - into_corner * into_corner).sqrt();
            let whole = inset.ceil() as i32;
            self.fill(rect(area.x + whole, area.y + row, area.width - 2 * whole, 1), colour);
            for x in [area.x + whole - 1, area.x + area.width - whole] {
                self.tint(rect(x, area.y + row, 1, 1), colour, (255.0 * (whole as f32 - inset)) as u8);
            }
        }
    }

    /// Lays a colour over an area, with an opacity from 0 to 255.
    pub(super) fn tint(&mut self, area: Rect, colour: Rgb, opacity: u8) {
        for span in area.spans(self.size) {
            for pixel in &mut self.pixels[span] {
                *pixel = mix(*pixel, Self::pixel(colour), opacity);
            }
        }
    }

    /// Copies another frame, with its top left at `at`. Only what falls within `limit` is copied.
    pub(super) fn copy_from(&mut self, source: &Self, at: Point, limit: Rect) {
        let left = at.x.max(limit.x).max(0);
        let right = (at.x + source.size.width).min(limit.x + limit.width).min(self.size.width);
        let top = at.y.max(limit.y).max(0);
        let bottom = (at.y + source.size.height).min(limit.y + limit.height).min(self.size.height);
        let area = rect(left, top, (right - left).max(0), bottom - top);
        let source_area = Rect { x: left - at.x, y: top - at.y, ..area };
        for (to, from) in area.spans(self.size).zip(source_area.spans(source.size)) {
            self.pixels[to].copy_from_slice(&source.pixels[from]);
        }
    }

    /// The same picture at another size. Each pixel is the mean of those that it covers.
    pub(super) fn resized(&self, size: Size) -> Self {
        let across = overlaps(self.size.width, size.width);
        let whole = i64::from(self.size.width) * i64::from(self.size.height);
        let mut pixels = Vec::with_capacity((size.width * size.height) as usize);
        for rows in overlaps(self.size.height, size.height) {
            for columns in &across {
                let mut sums = [0; 3];
                for &(y, height) in &rows {
                    for &(x, width) in columns {
                        let pixel = i64::from(self.pixels[y * self.size.width as usize + x]);
                        sums[0] += (pixel >> 16) * width * height;
                        sums[1] += (pixel >> 8 & 0xff) * width * height;
                        sums[2] += (pixel & 0xff) * width * height;
                    }
                }
                let [red, green, blue] = sums.map(|sum| (sum / whole) as u8);
                pixels.push(Self::pixel(Rgb(red, green, blue)));
            }
        }
        Self { size, pixels }
    }

    pub fn png(&self) -> Vec<u8> {
        let bytes: Vec<u8> = self.pixels.iter().flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1)).collect();
        encode_png(self.size, &bytes, |encoder| encoder.set_color(png::ColorType::Rgb))
    }
}

/// The pixel that is `share` 256ths of the way from one to another.
#[inline(always)]
pub(super) fn blend(from: u32, to: u32, share: u32) -> u32 {
    let red_and_blue = ((from & 0xff_00ff) * (256 - share) + (to & 0xff_00ff) * share) >> 8;
    let green = ((from & 0xff00) * (256 - share) + (to & 0xff00) * share) >> 8;
    red_and_blue & 0xff_00ff | green & 0xff00
}

/// One pixel laid over another, with an opacity from 0 to 255.
pub(super) fn mix(under: u32, over: u32, opacity: u8) -> u32 {
    blend(under, over, u32::from(opacity) + u32::from(opacity >> 7))
}

/// The colour of one row of an area whose colour changes evenly from its top to its bottom.
fn graded(top: Rgb, bottom: Rgb, row: i32, height: i32) -> Rgb {
    let pixel = mix(Frame::pixel(top), Frame::pixel(bottom), (255 * row / (height - 1).max(1)) as u8);
    let [_, red, green, blue] = pixel.to_be_bytes();
    Rgb(red, green, blue)
}

/// For each of `new` pixels in a row, the `old` pixels that it overlaps, with weights that add up to `old`.
fn overlaps(old: i32, new: i32) -> Vec<Vec<(usize, i64)>> {
    let old = i64::from(old);
    let new = i64::from(new);
    let of_pixel = |pixel: i64| {
        let start = pixel * old;
        let end = start + old;
        let weight = |at: i64| end.min((at + 1) * new) - start.max(at * new);
        (start / new..=(end - 1) / new).map(|at| (at as usize, weight(at))).collect()
    };
    (0..new).map(of_pixel).collect()
}

pub(super) fn encode_png(size: Size, rows: &[u8], describe: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>)) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.width as u32, size.height as u32);
    describe(&mut encoder);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(rows).and(writer.finish()));
    written.expect("the rows match the size, and memory does not fail");
    file
}
