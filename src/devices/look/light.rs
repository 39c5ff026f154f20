//! Colours as amounts of light, which can be added and averaged.
//!
//! Averaging a screen's own values would make a stroke that falls between two pixels dimmer than one that falls on
//! one. All three channels share an integer, so one multiplication scales them together.

use std::sync::LazyLock;

/// A channel at its brightest. Up to twice this can be held, and is shown as this.
pub const FULL: u64 = 4095;
/// The weight that leaves light as it is.
pub const WHOLE: u64 = 256;
/// One unit in every channel.
pub const WHITE: Light = 1 << RED | 1 << GREEN | 1;

const RED: u32 = 42;
const GREEN: u32 = 21;
const MOST: u64 = 2 * FULL + 1;
/// A screen's true exponent is 2.2, but that makes thin dark type look pale.
const GAMMA: f32 = 1.6;

/// Red, green and blue in 21 bits each: 13 for the amount, and 8 of room for a weight.
pub type Light = u64;

pub static TABLES: LazyLock<Tables> = LazyLock::new(|| Tables {
    amounts: std::array::from_fn(|value| ((value as f32 / 255.0).powf(GAMMA) * FULL as f32).round() as u64),
    values: std::array::from_fn(|amount| ((amount as f32 / FULL as f32).powf(1.0 / GAMMA) * 255.0).round() as u8),
});

/// Converts between a frame's pixels and light.
pub struct Tables {
    amounts: [u64; 256],
    values: [u8; MOST as usize + 1],
}

impl Tables {
    #[inline(always)]
    pub fn light(&self, pixel: u32) -> Light {
        self.amounts[(pixel >> 16 & 255) as usize] << RED
            | self.amounts[(pixel >> 8 & 255) as usize] << GREEN
            | self.amounts[(pixel & 255) as usize]
    }

    #[inline(always)]
    pub fn pixel(&self, light: Light) -> u32 {
        (self.values[(light >> RED & MOST) as usize] as u32) << 16
            | (self.values[(light >> GREEN & MOST) as usize] as u32) << 8
            | self.values[(light & MOST) as usize] as u32
    }
}

/// Finishes a sum of lights that were each multiplied by a weight.
#[inline(always)]
pub fn weighted(sum: u64) -> Light {
    (sum / WHOLE) & (MOST * WHITE)
}

#[inline(always)]
pub fn green(light: Light) -> u64 {
    light >> GREEN & MOST
}

pub fn each_channel(light: Light, change: impl Fn(u64) -> u64) -> Light {
    change(light >> RED & MOST) << RED | change(green(light)) << GREEN | change(light & MOST)
}

/// The brighter of two pixels in each channel.
#[inline(always)]
pub fn brighter(one: u32, other: u32) -> u32 {
    (one & 0xff_0000).max(other & 0xff_0000) | (one & 0xff00).max(other & 0xff00) | (one & 0xff).max(other & 0xff)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_comes_back_as_it_was() {
        for value in 0..=255 {
            let pixel = value << 16 | (255 - value) << 8 | (value / 2);
            assert_eq!(TABLES.pixel(weighted(TABLES.light(pixel) * WHOLE)), pixel);
        }
    }
}
