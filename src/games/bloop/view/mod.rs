//! What the display shows at one moment, and its three layouts.

pub mod cells;
pub mod large;
pub mod small;

use super::play::run::Run;
use super::play::{Play, Stage};
use super::{Colour, Configuration, Head, Outcome, Pair, Position, Repertoire, Tape};
use crate::machine::picture::Fraction;

/// The part of a step spent reading, before the head writes and moves.
const READING: f32 = 0.3;

/// The lesson on the title screen: a rule, and what each of its characters means.
const LESSON: [(char, &str, &str); 5] = [
    ('B', "in this", "state,"),
    ('G', "reading this", "symbol:"),
    ('R', "go to this", "state,"),
    ('Y', "write this", "symbol,"),
    ('→', "and move", "← → or ↓"),
];
const AIM: [&str; 2] = [
    "Add a rule, and score a point for each step that the machine takes.",
    "Running off the tape is a bug; never stopping is a loop. 21 wins.",
];

/// What every layout draws: the game as it looks at one moment of an animation.
pub struct View<'a> {
    tape: Tape,
    head: Option<MovingHead>,
    rules: Repertoire,
    /// The pair that the machine is waiting on or obeying.
    lit: Option<Pair>,
    scores: Vec<(&'a str, u32)>,
    /// The steps so far of a run that may yet end in a bug or loop.
    at_stake: u32,
    program: Option<usize>,
    /// The mover, or the winner.
    marked: usize,
    turn: usize,
    turns_until_purge: usize,
    banner: Option<String>,
}

/// The head on its way from one cell to the next.
#[derive(Clone, Copy)]
struct MovingHead {
    from: u8,
    to: u8,
    progress: Fraction,
    state: Colour,
}

impl MovingHead {
    fn resting(head: Head) -> Self {
        Self { from: head.cell, to: head.cell, progress: Fraction::DONE, state: head.state }
    }

    /// Where the head is, given where each cell is.
    fn between(self, place_of: impl Fn(i32) -> i32) -> i32 {
        self.progress.between(place_of(self.from.into()), place_of(self.to.into()))
    }
}

impl<'a> View<'a> {
    pub fn of(play: &'a Play, progress: Fraction) -> Self {
        match &play.stage {
            Stage::Running { run, step } => Self::of_step(play, run, *step, progress),
            Stage::Setback(run) => {
                let banner = if run.outcome == Outcome::Bug { "BUG!" } else { "LOOP!" };
                let last = Self::of_step(play, run, run.steps() - 1, Fraction::DONE);
                Self { banner: Some(banner.to_owned()), at_stake: 0, ..last }
            }
            stage => {
                let mut view = Self::of_position(play, play.position(), play.configuration());
                match stage {
                    Stage::Typed { rule, .. } => _ = view.rules.add(*rule),
                    Stage::Over => view.banner = Some(play.players.does(view.marked, "win").to_uppercase()),
                    _ => {}
                }
                view
            }
        }
    }

    fn of_position(play: &'a Play, position: &Position, at: Option<Configuration>) -> Self {
        let over = position.winner().is_some();
        Self {
            tape: position.tape(),
            head: at.map(|at| MovingHead::resting(at.head())),
            rules: position.rules().clone(),
            lit: at.filter(|_| !over).map(Configuration::pair),
            scores: (0..).zip(position.scores()).map(|(player, &score)| (play.players.name(player), score)).collect(),
            at_stake: 0,
            program: play.players.program.then_some(play.players.people.len()),
            marked: position.winner().unwrap_or(position.mover()),
            turn: play.turns_played() + usize::from(!over),
            turns_until_purge: position.turns_until_purge(),
            banner: None,
        }
    }

    fn of_step(play: &'a Play, run: &Run, step: usize, progress: Fraction) -> Self {
        let ((tape, head), (next_tape, next_head)) = (run.stops[step], run.stops[step + 1]);
        let mut view = Self::of_position(play, &run.before, Configuration::new(tape, head));
        view.rules = run.rules.clone();
        view.turn = play.turns_played();
        let written = progress.0 >= READING;
        if written {
            let progress = Fraction((progress.0 - READING) / (1.0 - READING));
            view.tape = next_tape;
            view.head = Some(MovingHead { from: head.cell, to: next_head.cell, progress, state: next_head.state });
        }
        view.at_stake = step as u32 + u32::from(written);
        view
    }

    /// A player's score as it is shown, counting up during a run.
    fn running_score(&self, player: usize) -> u32 {
        self.scores[player].1 + if player == self.marked { self.at_stake } else { 0 }
    }

    /// A rule's right-hand side, such as `RY→`.
    fn action(&self, pair: Pair) -> Option<String> {
        self.rules.get(pair).map(|rule| format!("{}{}", rule.then, rule.motion.arrow()))
    }
}
