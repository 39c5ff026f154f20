//! Turing Tumble at an exhibit.

use super::game::{Settings, Tumble};
use super::roms;
use crate::machine::game::Exhibit;

pub const EXHIBIT: Exhibit = Exhibit {
    quick_start: Some(|_| {
        Box::new(Tumble::new(Settings { puzzle: roms::puzzle_library().rom("1"), ..Settings::default() }))
    }),
    demonstration: &["ZEBRA\r", "", r"\\", "X/", r"X\", "X/", r"X\", "X", "//", r"\/", r"\/", "", " "],
};
