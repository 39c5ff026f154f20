//! The 256 colours, by the classic table, and the eight registers that choose among them.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use crate::machine::picture::{Palette, Rgb};

static TABLE: LazyLock<[Rgb; 256]> = LazyLock::new(|| {
    std::array::from_fn(|index| {
        let hue = index / 8;
        let luma = (index % 8) as f64 / 7.0;
        let (sine, cosine) = if hue == 0 { (0.0, 0.0) } else { (TAU * hue as f64 / 32.0).sin_cos() };
        let (u, v) = (0.75 * sine, 0.75 * cosine);
        let channel = |value: f64| (255.0 * value) as u8;
        Rgb(channel(luma + u), channel(luma - (0.299 * u + 0.114 * v) / 0.587), channel(luma + v))
    })
});

pub fn colour(index: u8) -> Rgb {
    TABLE[usize::from(index)]
}

fn nearest(Rgb(red, green, blue): Rgb) -> u8 {
    let distance = |Rgb(r, g, b)| {
        [(r, red), (g, green), (b, blue)].map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).iter().sum::<u32>()
    };
    (0..=u8::MAX).min_by_key(|&index| distance(colour(index))).unwrap_or(0)
}

/// The colour registers (ports 0 to 7), and the boundary between the left and right palettes (port 9).
#[derive(Clone, Copy, PartialEq)]
pub struct Registers {
    pub left: [u8; 4],
    pub right: [u8; 4],
    /// The boundary's position, in bytes of four pixels.
    boundary: i32,
}

impl Registers {
    /// BASIC's two-colour palette. BASIC stored its program in the other bit of each pixel, and set the palette to hide
    /// that bit.
    pub fn basic(foreground: u8, background: u8) -> Self {
        let colours = [background, foreground, foreground, foreground];
        Self { left: colours, right: colours, boundary: 0 }
    }

    pub fn closest_to(palette: &Palette) -> Self {
        Self { left: palette.left.map(nearest), right: palette.right.map(nearest), boundary: palette.boundary / 4 }
    }

    pub fn colour_at(&self, x: i32, pixel: u8) -> Rgb {
        colour(if x < 4 * self.boundary { self.left } else { self.right }[usize::from(pixel & 3)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_the_classic_one() {
        let known =
            [(3, (109, 109, 109)), (7, (255, 255, 255)), (8, (37, 0, 187)), (43, (255, 7, 215)), (90, (231, 12, 0))];
        let more = [(119, (255, 252, 78)), (167, (119, 255, 119)), (205, (0, 255, 219)), (249, (0, 19, 224))];
        for (index, (red, green, blue)) in known.into_iter().chain(more) {
            let Rgb(r, g, b) = colour(index);
            assert!(r.abs_diff(red) <= 1 && g.abs_diff(green) <= 1 && b.abs_diff(blue) <= 1, "{index}: {r} {g} {b}");
        }
    }

    #[test]
    fn the_boundary_falls_on_a_whole_byte() {
        let (black, white) = (colour(0), colour(7));
        let registers = Registers::closest_to(&Palette { left: [black; 4], right: [white; 4], boundary: 42 });
        assert_eq!([39, 40].map(|x| registers.colour_at(x, 2)), [black, white]);
    }
}
