//! The games, one folder each.
//!
//! Each has the same parts under the same names: `rules`, `play` for the game in progress, `view`, `listing`, `game`
//! for what the machine sees, and `cli`. Those that search have a `solver`.

pub mod bloop;
pub mod dojo;
pub mod perlwar;
pub mod rotate;
pub mod tumble;

use crate::machine::game::Catalogue;
use crate::tools::Registration;

/// Every game that can be played, in the order that they are offered.
pub(crate) static GAMES: &[Registration] = &[
    Registration::new(&bloop::GAME).with(bloop::COMMAND_LINE),
    Registration::new(&rotate::GAME).with(rotate::COMMAND_LINE),
    Registration::new(&tumble::GAME).with(tumble::COMMAND_LINE),
    Registration::new(&dojo::GAME).with(dojo::COMMAND_LINE),
    Registration::new(&perlwar::GAME).with(perlwar::COMMAND_LINE),
    #[cfg(test)]
    Registration::new(&crate::tests::nim::GAME),
];

pub(crate) fn catalogue() -> Catalogue {
    GAMES.iter().map(|game| game.spec).collect()
}
