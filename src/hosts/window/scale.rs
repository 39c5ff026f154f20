//! Fitting a picture to a window of any size. Each window pixel averages the picture's pixels that it covers, so
//! they stay square-edged and all the same size, and at a whole multiple nothing is blended at all.

use crate::devices::Frame;
use crate::machine::picture::{Point, Rect, Size, point, rect};

/// The weights of one window pixel add up to this.
const WHOLE: u32 = 256;

/// Where a picture stands in the window.
pub struct Placement {
    source: Size,
    area: Rect,
}

/// The picture's pixels that one window pixel covers, each with its weight.
type Taps = Vec<(usize, u32)>;

fn taps(source: i32, target: i32) -> Vec<Taps> {
    let (source, target) = (i64::from(source), i64::from(target));
    let of_pixel = |pixel: i64| {
        let (start, end) = (pixel * source, (pixel + 1) * source);
        let share = |edge: i64| ((edge.clamp(start, end) - start) * i64::from(WHOLE) / source) as u32;
        (start / target..=(end - 1) / target)
            .map(|at| (at as usize, share((at + 1) * target) - share(at * target)))
            .collect()
    };
    (0..target).map(of_pixel).collect()
}

fn blend(taps: &[(usize, u32)], pixel: impl Fn(usize) -> u32) -> u32 {
    if let [(only, _)] = taps {
        return pixel(*only);
    }
    let channel =
        |mask: u32| (taps.iter().map(|&(at, weight)| (pixel(at) & mask) * weight).sum::<u32>() / WHOLE) & mask;
    channel(0xff_00ff) | channel(0xff00)
}

impl Placement {
    pub fn new(source: Size, window: Size) -> Self {
        let scale = (f64::from(window.width) / f64::from(source.width))
            .min(f64::from(window.height) / f64::from(source.height));
        // A little border is worth it for a whole multiple.
        let scale = if scale.floor() / scale > 0.85 { scale.floor() } else { scale };
        let scaled = |length: i32| ((f64::from(length) * scale) as i32).max(1);
        let (width, height) = (scaled(source.width), scaled(source.height));
        Self { source, area: rect((window.width - width) / 2, (window.height - height) / 2, width, height) }
    }

    pub fn source_point(&self, at: Point) -> Point {
        let Self { source, area } = self;
        point(
            ((at.x - area.x) * source.width).div_euclid(area.width),
            ((at.y - area.y) * source.height).div_euclid(area.height),
        )
    }

    /// Paints the rows in which a picture differs from the one before it.
    pub fn paint(&self, picture: &Frame, before: Option<&Frame>, window: &mut Frame) {
        let (across, down) = (taps(self.source.width, self.area.width), taps(self.source.height, self.area.height));
        let width = self.source.width as usize;
        let (mut mixed, mut stretched, mut last): (Vec<u32>, Vec<u32>, &[(usize, u32)]) = (Vec::new(), Vec::new(), &[]);
        let same = |y: usize| {
            before.is_some_and(|before| before.pixels[y * width..][..width] == picture.pixels[y * width..][..width])
        };
        let changed: Vec<bool> = (0..self.source.height as usize).map(|y| !same(y)).collect();
        for (rows, span) in down.iter().zip(self.area.spans(window.size)) {
            if !rows.iter().any(|&(y, _)| changed[y]) {
                continue;
            }
            if rows != last {
                mixed.clear();
                mixed.extend((0..width).map(|x| blend(rows, |y| picture.pixels[y * width + x])));
                stretched.clear();
                stretched.extend(across.iter().map(|columns| blend(columns, |x| mixed[x])));
                last = rows;
            }
            window.pixels[span].copy_from_slice(&stretched);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scaled(width: i32, height: i32) -> Vec<u32> {
        let picture = Frame { size: Size { width: 2, height: 1 }, pixels: vec![0xff_ffff, 0x00_0002] };
        let mut window = Frame::new(Size { width, height }, crate::machine::picture::Rgb(0, 0, 0));
        Placement::new(picture.size, window.size).paint(&picture, None, &mut window);
        window.pixels
    }

    #[test]
    fn a_whole_multiple_blends_nothing_and_keeps_the_shape() {
        assert_eq!(scaled(6, 2), [0, 0xff_ffff, 0xff_ffff, 2, 2, 0].repeat(2));
    }

    #[test]
    fn other_sizes_blend_only_the_edges() {
        assert_eq!(scaled(5, 3)[..5], [0xff_ffff, 0xff_ffff, 0x7f_7f80, 2, 2]);
        assert_eq!(scaled(1, 1), [0x7f_7f80]);
    }
}
