//! Generating the moves that need random numbers or Perl. Each depends only on the position and the game's seed.

use super::instruction::Instruction;
use super::{
    Call, Crash, LONGEST_TEXT, Limits, Move, Outcome, Parameters, Perl, Phase, Player, Returned, Unavailable, War,
};
use crate::services::perl::{abridged, clipped};

/// The most characters recorded of a returned value. A longer one is cut and ends in dots, so it cannot be mistaken for
/// an instruction.
const LONGEST_VALUE: usize = 60;

/// The purpose of a random number. It is mixed into the seed, so that each draw in a round is different.
enum Draw {
    Entry(Player),
    Run { cell: usize },
}

impl War {
    /// The move that sets up a cell. Code is cut to [`LONGEST_TEXT`], which is still too long to run.
    pub fn placing(&self, cell: usize, player: Player, code: &str) -> Move {
        Move::Place { cell, player: self.name(player).to_owned(), code: clipped(code, LONGEST_TEXT).to_owned() }
    }

    /// The move that enters a snippet, with its cell drawn by lot. Code is cut as for [`War::placing`].
    pub fn entry(&self, player: Player, code: &str, seed: u64) -> Move {
        let room = self.room_for(player);
        // Draw a u32, since a usize would give different results on different platforms.
        let cell =
            (!room.is_empty()).then(|| room[self.rng(seed, Draw::Entry(player)).u32(..room.len() as u32) as usize]);
        Move::Enter { cell, player: self.name(player).to_owned(), code: clipped(code, LONGEST_TEXT).to_owned() }
    }

    /// Runs the next snippet, and returns the move that records it. Outside [`Phase::Running`] that is [`Move::Begin`].
    ///
    /// The seed should be the same throughout a game.
    pub(crate) fn run_next(&self, perl: &mut dyn Perl, seed: u64, limits: Limits) -> Result<Move, Unavailable> {
        let Phase::Running(cell) = self.phase() else { return Ok(Move::Begin) };
        if self.is_too_long(cell) {
            return Ok(Move::Run { cell, outcome: Outcome::Crashed(Crash::Length) });
        }
        let call = self.call(cell, seed, limits);
        let returned = match perl.run(&call)? {
            Ok(returned) => returned,
            Err(crash) => return Ok(Move::Run { cell, outcome: Outcome::Crashed(crash) }),
        };
        let outcome = self.outcome_of(cell, &returned);
        let is_change = |left: &&String| {
            *left != if left.is_empty() { self.chosen_facade(cell).unwrap_or("") } else { self.facade(cell) }
        };
        Ok(match returned.texts.first().filter(is_change) {
            Some(facade) => Move::RunAs { cell, outcome, facade: clipped(facade, LONGEST_TEXT).to_owned() },
            None => Move::Run { cell, outcome },
        })
    }

    /// All that a cell's snippet may see. The first of any texts is its facade.
    fn call(&self, cell: usize, seed: u64, limits: Limits) -> Call<'_> {
        let Parameters { size, rounds, .. } = self.parameters();
        let onwards = (cell..size).chain(0..cell);
        let names = if self.rules().is_draft() { ["W", "R", "r"] } else { ["S", "I", "i"] };
        let mut call = Call {
            list: onwards.clone().map(|cell| self.code(cell)).collect(),
            numbers: names
                .into_iter()
                .zip([self.max_length(), rounds, self.round()].map(|number| number as u32))
                .collect(),
            rand_seed: self.rng(seed, Draw::Run { cell }).u32(..),
            hash_seed: seed,
            limits,
            ..Call::new(self.code(cell))
        };
        if !self.rules().is_draft() {
            call.texts = vec![("o", self.facade(cell)), ("O", self.owner(cell).map_or("", |owner| self.name(owner)))];
            call.arrays = vec![("o", onwards.map(|cell| self.facade(cell)).collect())];
        }
        call
    }

    /// Reduces a snippet's result to an [`Outcome`], omitting what the rules do not need or can find in the Array.
    fn outcome_of(&self, cell: usize, returned: &Returned) -> Outcome {
        let value = abridged(&returned.value, LONGEST_VALUE);
        let topic = clipped(&returned.topic, LONGEST_TEXT);
        let instruction = Instruction::read(&value, self.parameters().size, self.rules());
        let element = instruction.and_then(Instruction::source).and_then(|position| {
            let element = clipped(returned.element(position), LONGEST_TEXT);
            let in_array = if position == 0 { topic } else { self.code(self.reach(cell, position)) };
            (element != in_array).then(|| element.to_owned())
        });
        Outcome::Returned { value, rewritten: (topic != self.code(cell)).then(|| topic.to_owned()), element }
    }

    fn rng(&self, seed: u64, draw: Draw) -> fastrand::Rng {
        let purpose = match draw {
            Draw::Entry(player) => [0, player.0],
            Draw::Run { cell } => [1, cell],
        };
        let mix = |state: u64, number: usize| fastrand::Rng::with_seed(state).u64(..) ^ number as u64;
        fastrand::Rng::with_seed(purpose.into_iter().fold(mix(seed, self.round()), mix))
    }
}
