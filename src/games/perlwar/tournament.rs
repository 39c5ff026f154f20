//! Matches between snippets, each over the same seeded placings.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rayon::prelude::*;
use serde::Serialize;

use super::play::moves::RecordedWar;
use super::play::setup::Setup;
use super::{Perl, Player};

/// The players of every game, as `$O` has them. The first has the first cell of the placing, and enters first.
pub const SIDES: [&str; 2] = ["A", "B"];

/// What is to be played.
pub struct Tournament<'a> {
    /// The terms of each game, with [`SIDES`] for its people. Its seed gives the placings.
    pub setup: Setup,
    pub codes: Vec<&'a str>,
    /// The pairs that meet, by their places in `codes`.
    pub pairs: Vec<[usize; 2]>,
    /// The games in a match. Each placing is played twice, with the sides changed.
    pub games: usize,
    /// Whether each snippet is also entered in every round after the first.
    pub reenters: bool,
}

/// One game, and how it ended.
pub struct Game {
    /// The snippet on each side.
    pub entrants: [usize; 2],
    pub cells: [usize; 2],
    pub seed: u32,
    /// How many cells each side held at the end.
    pub census: [usize; 2],
    pub winner: Option<usize>,
}

/// One snippet's results over some games.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Tally {
    pub won: usize,
    pub lost: usize,
    pub tied: usize,
    /// The cells that it held at the end, added up.
    pub cells: usize,
}

impl Tally {
    /// Games in which the entrant took no part are passed over.
    pub fn of<'a>(entrant: usize, games: impl IntoIterator<Item = &'a Game>) -> Self {
        let mut tally = Self::default();
        for game in games {
            let Some(side) = game.entrants.iter().position(|&other| other == entrant) else { continue };
            tally.cells += game.census[side];
            match game.winner {
                Some(winner) if winner == entrant => tally.won += 1,
                Some(_) => tally.lost += 1,
                None => tally.tied += 1,
            }
        }
        tally
    }

    pub fn games(self) -> usize {
        self.won + self.lost + self.tied
    }

    /// A win is worth two ties, and the cells held decide between equal points.
    pub fn merit(self) -> Reverse<(usize, usize)> {
        Reverse((2 * self.won + self.tied, self.cells))
    }
}

impl Tournament<'_> {
    /// Plays every game, with a thread for each perl, and returns each pair's games. They do not depend on the threads.
    ///
    /// `report` is told how many games are done.
    pub fn play(
        &self,
        perls: &mut [Box<dyn Perl>],
        cancelled: &AtomicBool,
        report: impl Fn(usize) + Sync,
    ) -> Result<Vec<Vec<Game>>, String> {
        let mut dice = fastrand::Rng::with_seed(self.setup.seed.cast_unsigned());
        let placings: Vec<_> = (0..self.games.div_ceil(2)).map(|_| self.placing(&mut dice)).collect();
        let total = self.games * self.pairs.len();
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = |perl: &mut Box<dyn Perl>| {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            // All pairs play one placing before the next, since a change of seed restarts perl.
            let play = |number: usize| {
                let (game, [one, other]) = (number / self.pairs.len(), self.pairs[number % self.pairs.len()]);
                let entrants = if game % 2 == 0 { [one, other] } else { [other, one] };
                let game = self.play_game(entrants, placings[game / 2], &mut **perl, cancelled);
                report(done.fetch_add(1, Ordering::Relaxed) + 1);
                game.map(|game| (number, game)).inspect_err(|_| next.store(total, Ordering::Relaxed))
            };
            numbers.take_while(|&number| number < total).map(play).collect::<Result<Vec<_>, _>>()
        };
        let shares: Vec<_> = perls.par_iter_mut().map(work).collect::<Result<_, _>>()?;
        let mut games: Vec<_> = shares.into_iter().flatten().collect();
        games.sort_by_key(|&(number, _)| number);
        let mut matches: Vec<Vec<Game>> = self.pairs.iter().map(|_| Vec::new()).collect();
        games.into_iter().for_each(|(number, game)| matches[number % self.pairs.len()].push(game));
        Ok(matches)
    }

    /// Two different cells, and a seed for the games that begin there.
    fn placing(&self, dice: &mut fastrand::Rng) -> ([usize; 2], u32) {
        let size = self.setup.size as u32;
        let first = dice.u32(..size);
        ([first, (first + dice.u32(1..size)) % size].map(|cell| cell as usize), dice.u32(..))
    }

    fn play_game(
        &self,
        entrants: [usize; 2],
        (cells, seed): ([usize; 2], u32),
        perl: &mut dyn Perl,
        cancelled: &AtomicBool,
    ) -> Result<Game, String> {
        let setup = Setup { seed: seed.into(), ..self.setup.clone() };
        let places = [0, 1].map(|side| (cells[side], Player(side), self.codes[entrants[side]]));
        let entries = places.map(|(_, player, code)| (player, code));
        let mut recorded = RecordedWar::placed(setup, &places)?;
        recorded.play_out(if self.reenters { &entries } else { &[] }, perl, cancelled, |_| {})?;
        let war = recorded.war();
        let winner = if let [winner] = war.winners()[..] { Some(entrants[winner.0]) } else { None };
        Ok(Game { entrants, cells, seed, census: [0, 1].map(|side| war.census(Player(side))), winner })
    }
}
