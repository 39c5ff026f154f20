//! What the display shows at one moment, and its three layouts.

pub mod cells;
mod controls;
mod ending;
mod large;
mod small;
pub mod title;

use super::play::draft::Draft;
use super::play::review::Review;
use super::play::run::Run;
use super::play::{Play, Stage};
use super::progress::Progress;
use super::{Colour, Configuration, Head, Outcome, Pair, Position, Repertoire, Strength, Tape, words};
use crate::machine::picture::{Drawing, Fraction, Hue};
use controls::Controls;
use ending::Ending;

/// The part of a step spent reading, before the head writes and moves.
const READING: f32 = 0.3;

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
    /// The program's level, if it plays.
    level: Option<Strength>,
    /// The rule that is being given: its pair, and its action so far.
    draft: Option<(Pair, String)>,
    note: Option<Note>,
    /// The cell that has been picked for the head, while its state is asked.
    picked: Option<u8>,
    /// None on a printed page.
    controls: Option<Controls>,
    ending: Option<Ending>,
}

/// A remark beside the tape.
struct Note {
    text: String,
    /// The same in two rows of six characters, unless the smallest layout does without it.
    brief: Option<[String; 2]>,
    is_warning: bool,
}

fn hue(colour: Colour) -> Hue {
    [Hue::Blue, Hue::Green, Hue::Red, Hue::Yellow][colour as usize]
}

/// Draws the layout that suits the surface.
pub fn draw(view: &View, drawing: &mut Drawing) {
    if drawing.is_compact() { small::draw(view, drawing) } else { large::draw(view, drawing) }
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
    /// `typed` is what this seat has typed at the prompt so far.
    pub fn of(play: &'a Play, results: &Progress, typed: &str, progress: Fraction) -> Self {
        if let Some(review) = &play.review {
            return Self::of_review(play, review);
        }
        let mut view = Self::of_stage(play, progress);
        view.controls = Some(Controls::of(play));
        match &play.stage {
            Stage::AskingRule => view.preview(Draft::typed(typed, play.waiting_pair()), play),
            Stage::Building(draft) => view.preview(Some(draft.clone()), play),
            Stage::AskingState { cell } => view.picked = Some(*cell),
            Stage::Over => view.ending = Ending::of(play, results),
            _ => {}
        }
        view
    }

    /// The game as it stands, with nothing to click.
    pub fn for_printing(play: &'a Play) -> Self {
        Self::of_stage(play, Fraction::DONE)
    }

    fn of_stage(play: &'a Play, progress: Fraction) -> Self {
        match &play.stage {
            Stage::Running { run, step } => Self::of_step(play, run, *step, progress),
            Stage::Setback(run) => {
                let banner = if run.outcome == Outcome::Bug { "BUG!" } else { "LOOP!" };
                let last = Self::of_step(play, run, run.steps() - 1, Fraction::DONE);
                Self { banner: Some(banner.to_owned()), at_stake: 0, ..last }
            }
            stage => {
                let mut view = Self::of_position(play, play.position(), play.configuration());
                if view.head.is_none()
                    && let Some(run) = play.run_of(play.turns_played())
                {
                    view.note =
                        Some(Note { text: words::setback(run.outcome).to_owned(), brief: None, is_warning: false });
                }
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
            level: play.players.program.then_some(play.players.strength),
            draft: None,
            note: None,
            picked: None,
            controls: None,
            ending: None,
        }
    }

    fn of_review(play: &'a Play, review: &Review) -> Self {
        let Review { turn, ref run, step } = *review;
        let (tape, head) = run.stops[step];
        let brief =
            ["STEP".to_owned(), if run.steps() < 100 { format!("{step}/{}", run.steps()) } else { step.to_string() }];
        Self {
            tape,
            head: Some(MovingHead::resting(head)),
            rules: run.rules.clone(),
            turn,
            at_stake: if step == run.steps() { run.outcome.points() } else { step as u32 },
            note: Some(Note { text: words::step_reviewed(run, step), brief: Some(brief), is_warning: false }),
            controls: Some(Controls::of_review(review)),
            ..Self::of_position(play, &run.before, Configuration::new(tape, head))
        }
    }

    /// Shows a rule in the table before it is entered, with a warning if it will be refused or will not run.
    fn preview(&mut self, draft: Option<Draft>, play: &Play) {
        let Some(draft) = draft else { return };
        let Some(pair) = draft.pair() else { return };
        let warning = |text, first: String, second: &str| Note {
            text,
            brief: Some([first, second.to_owned()]),
            is_warning: true,
        };
        if self.rules.get(pair).is_some() {
            self.note = Some(warning(format!("{pair} has a rule already."), format!("{pair} IS"), "TAKEN"));
            return;
        }
        self.draft = Some((pair, draft.action()));
        if let Some(waiting) = play.waiting_pair().filter(|&waiting| waiting != pair) {
            let text = format!("The machine waits on {waiting}, so a rule for {pair} scores nothing.");
            self.note = Some(warning(text, "WON'T".to_owned(), "SCORE!"));
        }
    }

    /// Whether a click on this pair's place in the table begins a rule for it.
    fn can_pick(&self, pair: Pair) -> bool {
        self.controls.as_ref().is_some_and(|controls| controls.picks_pair) && self.rules.get(pair).is_none()
    }

    fn can_pick_cell(&self) -> bool {
        self.controls.as_ref().is_some_and(|controls| controls.picks_cell)
    }

    fn can_pick_level(&self) -> bool {
        self.controls.as_ref().is_some_and(|controls| controls.picks_level)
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

    /// The right-hand side of a rule or a draft, such as `RY→`.
    fn action(&self, pair: Pair) -> Option<String> {
        let draft = self.draft.clone().filter(|(drafted, _)| *drafted == pair).map(|(_, action)| action);
        self.rules.get(pair).map(|rule| format!("{}{}", rule.then, rule.motion.arrow())).or(draft)
    }
}
