//! PerlWar at an exhibit.

use super::game::PerlWar;
use super::play::setup::Setup;
use super::roms::{self, COMPUTERS};
use super::words::YOU;
use crate::machine::game::{Exhibit, Game, Seed};

pub const EXHIBIT: Exhibit = Exhibit {
    quick_start: Some(short_war),
    demonstration: &["Ann\r\r60 60 4\r", " ", "PLOUGH\r", " ", " ", " ", " ", " ", " ", " ", " "],
};

/// Three rounds on a small Array, against one weak computer player.
fn short_war(seed: Seed) -> Box<dyn Game> {
    let (people, computers) = (vec![YOU.to_owned()], vec![COMPUTERS[0].to_owned()]);
    let setup = Setup { people, computers, strength: 1, size: 30, rounds: 3, ..Setup::default() };
    Box::new(PerlWar::new(setup, roms::library(), seed))
}
