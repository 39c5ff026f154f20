//! Robo Dojo at an exhibit.

use super::game::{Dojo, Settings};
use super::roms;
use crate::machine::game::{Exhibit, Game, Seed};

pub const EXHIBIT: Exhibit = Exhibit {
    quick_start: Some(short_bout),
    demonstration: &["IVY VIRUS\r", " ", "", "", "", "", "", "", "", "", "", "", "", ""],
};

/// Two bots that fill the board with action at once.
fn short_bout(seed: Seed) -> Box<dyn Game> {
    let bots = ["ivy", "virus"].map(str::to_owned).into();
    Box::new(Dojo::new(Settings { bots, limit: 20_000, ..Settings::default() }, roms::library(), seed))
}
