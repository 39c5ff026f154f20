//! Scaling a picture to any size. Each pixel of the result averages the light of those that it covers, so they stay
//! square-edged and equally bright, and at a whole multiple nothing is blended at all.

use super::Canvas;
use super::light::{Light, TABLES, WHOLE, weighted};
use crate::devices::Frame;
use crate::machine::picture::{Rect, Size};

/// For each pixel along one side of the result, the picture's pixels that it covers and their weights.
struct Taps {
    /// How many weights each has. Those that it does not need are 0.
    count: usize,
    firsts: Vec<usize>,
    weights: Vec<u64>,
}

impl Taps {
    fn new(source: i32, target: i32, gain: impl Fn(i32) -> f32) -> Self {
        let source = source as usize;
        let target = target as usize;
        let count = (source.div_ceil(target) + 1).min(source);
        let mut taps = Self { count, firsts: Vec::new(), weights: Vec::new() };
        for pixel in 0..target {
            // Places are measured in units of which a source pixel has `target`.
            let start = pixel * source;
            let first = (start / target).min(source - count);
            let total = (WHOLE as f32 * gain(pixel as i32)).round() as usize;
            let share = |at: usize| ((at * target).clamp(start, start + source) - start) * total / source;
            taps.firsts.push(first);
            taps.weights.extend((first..first + count).map(|at| (share(at + 1) - share(at)) as u64));
        }
        taps
    }

    fn iter(&self) -> impl Iterator<Item = (usize, &[u64])> {
        self.firsts.iter().copied().zip(self.weights.chunks_exact(self.count))
    }
}

/// Holds a picture, and paints the rows of it that have changed into an area of a canvas.
pub struct Scaler {
    width: usize,
    area: Rect,
    across: Taps,
    down: Taps,
    light: Vec<Light>,
    changed: Vec<bool>,
}

impl Scaler {
    pub fn new(source: Size, area: Rect) -> Self {
        Self::shaded(source, area, |_| 1.0, |_| 1.0)
    }

    /// A scaler that multiplies each column and each row of the area by a gain, of at most 1.3 in all.
    pub fn shaded(source: Size, area: Rect, column_gain: impl Fn(i32) -> f32, row_gain: impl Fn(i32) -> f32) -> Self {
        Self {
            width: source.width as usize,
            area,
            across: Taps::new(source.width, area.width, column_gain),
            down: Taps::new(source.height, area.height, row_gain),
            light: vec![0; (source.width * source.height) as usize],
            changed: vec![false; source.height as usize],
        }
    }

    /// Paints a whole picture that will not be painted again.
    pub fn paint_once(picture: &Frame, area: Rect, canvas: &mut Canvas) {
        let mut scaler = Self::new(picture.size, area);
        for (y, row) in picture.pixels.chunks(scaler.width).enumerate() {
            scaler.set_row(y, row);
        }
        scaler.paint(canvas, |_, _| {});
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [Light] {
        self.changed[y] = true;
        &mut self.light[y * self.width..][..self.width]
    }

    pub fn set_row(&mut self, y: usize, pixels: &[u32]) {
        let tables = &*TABLES;
        for (light, &pixel) in self.row_mut(y).iter_mut().zip(pixels) {
            *light = tables.light(pixel);
        }
    }

    /// Paints what has changed. `finish` gets each painted row of the area, with its number there.
    pub fn paint(&mut self, canvas: &mut Canvas, mut finish: impl FnMut(usize, &mut [u32])) {
        let mut mixed = vec![0; self.width];
        let mut scaled = vec![0; self.area.width as usize];
        for (y, (first, weights)) in self.down.iter().enumerate() {
            if self.changed[first..first + weights.len()].contains(&true)
                && let Some(row) = canvas.row_mut(self.area.y + y as i32)
            {
                self.mix(first, weights, &mut mixed);
                self.stretch(&mixed, &mut scaled);
                finish(y, &mut scaled);
                let shown = &scaled[(-self.area.x).clamp(0, self.area.width) as usize..];
                let row = row.get_mut(self.area.x.max(0) as usize..).unwrap_or_default();
                let length = row.len().min(shown.len());
                row[..length].copy_from_slice(&shown[..length]);
            }
        }
        self.changed.fill(false);
    }

    /// Averages the picture's rows from `first`. Enlarging always has two weights, and is what takes the time.
    fn mix(&self, first: usize, weights: &[u64], mixed: &mut [Light]) {
        let rows = &self.light[first * self.width..];
        if let [upper, lower] = weights {
            for ((light, above), below) in mixed.iter_mut().zip(rows).zip(&rows[self.width..]) {
                *light = weighted(above * upper + below * lower);
            }
            return;
        }
        for (x, light) in mixed.iter_mut().enumerate() {
            *light = weighted(weights.iter().enumerate().map(|(y, weight)| rows[y * self.width + x] * weight).sum());
        }
    }

    fn stretch(&self, mixed: &[Light], pixels: &mut [u32]) {
        let tables = &*TABLES;
        if self.across.count == 2 {
            let pairs = self.across.weights.as_chunks::<2>().0;
            for ((pixel, &first), [left, right]) in pixels.iter_mut().zip(&self.across.firsts).zip(pairs) {
                *pixel = tables.pixel(weighted(mixed[first] * left + mixed[first + 1] * right));
            }
            return;
        }
        for (pixel, (first, weights)) in pixels.iter_mut().zip(self.across.iter()) {
            let total = mixed[first..].iter().zip(weights).map(|(light, weight)| light * weight).sum();
            *pixel = tables.pixel(weighted(total));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::light::green;
    use super::*;
    use crate::machine::picture::rect;

    fn scaled(pixels: &[u32], width: i32) -> Vec<u32> {
        let picture = Frame { size: Size { width: pixels.len() as i32, height: 1 }, pixels: pixels.to_vec() };
        let mut canvas = Canvas::new(Size { width, height: 1 });
        Scaler::paint_once(&picture, rect(0, 0, width, 1), &mut canvas);
        canvas.frame.pixels
    }

    #[test]
    fn a_whole_multiple_blends_nothing() {
        assert_eq!(scaled(&[0xff_ffff, 2], 4), [0xff_ffff, 0xff_ffff, 2, 2]);
    }

    #[test]
    fn a_stroke_gives_the_same_light_wherever_it_falls() {
        for width in [7, 12, 15, 22] {
            for place in 0..10 {
                let mut pixels = [0; 10];
                pixels[place] = 0xff00;
                let light: u64 = scaled(&pixels, width).into_iter().map(|pixel| green(TABLES.light(pixel))).sum();
                assert!(light.abs_diff(4095 * width as u64 / 10) < 50, "{light} at {place} of {width}");
            }
        }
    }
}
