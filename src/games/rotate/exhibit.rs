//! Rotate at an exhibit.

use super::game::{Rotate, Settings};
use crate::machine::game::Exhibit;

pub const EXHIBIT: Exhibit = Exhibit {
    quick_start: Some(|seed| Rotate::start(Settings::Level(2), seed)),
    demonstration: &["6-5521\r", "", "D", "D", "L", "L", "O", "K", ""],
};
