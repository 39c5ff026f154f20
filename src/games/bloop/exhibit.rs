//! Bugs and Loops at an exhibit.

use super::Strength;
use super::game::Bloop;
use super::play::opening::Settings;
use crate::machine::game::Exhibit;

pub const EXHIBIT: Exhibit = Exhibit {
    quick_start: Some(|seed| {
        Bloop::start(Settings { strength: Strength::new(1), is_quick: true, ..Settings::default() }, seed)
    }),
    demonstration: &[
        "2\r\rAnn\rBob\rN",
        "GGGY=\r",
        "GYGR>\r",
        "GBRR=\r",
        "RRRR<\r",
        "RBGG=\r",
        "GRRY>\r",
        "RYGG<\r",
        "RGYG>\r",
        "YRRY<\r",
        "YYRG<\r",
        "YGYB<\r",
        "YBBB<\r",
        "BGGY=\r",
        "GYGR<\r",
        "GRGR>\r",
    ],
};
