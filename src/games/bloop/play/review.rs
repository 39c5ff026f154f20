//! Stepping through runs that are over. It changes nothing in the game.

use super::Play;
use super::moves::Move;
use super::run::Run;
use crate::games::bloop::{Configuration, words};
use crate::machine::game::{Context, Message, Prompt, PromptChoice, RUBOUT};

/// The key, or the line, that opens a review.
pub const KEY: char = 'V';

/// One step of one earlier turn.
pub struct Review {
    /// Counted from 1.
    pub turn: usize,
    pub run: Run,
    /// How many steps have been taken.
    pub step: usize,
}

pub fn prompt() -> Prompt {
    Prompt::control("SPACE steps on, - back, P previous turn, Q quits: ", "GO on, - back, Q quit: ").with([
        PromptChoice::key(' ').labelled(&["SPACE steps on", "GO on"]),
        PromptChoice::key('-').labelled(&["- back"]),
        PromptChoice::key('P').labelled(&["P previous turn"]),
        PromptChoice::key('Q').labelled(&["Q quits", "Q quit"]),
    ])
}

impl Play {
    /// The run of a turn that stands, counted from 1.
    pub fn run_of(&self, turn: usize) -> Option<Run> {
        let mut turns = self.history.past().filter_map(|(before, step, _)| match *step {
            Move::Turn(turn) => Some((before, turn)),
            Move::Set(_) => None,
        });
        let (before, turn) = turns.nth(turn.checked_sub(1)?)?;
        Run::new(before, turn)
    }

    pub fn review_last_run(&mut self, cx: &mut Context) {
        self.review_turn(self.turns_played(), cx);
    }

    fn review_turn(&mut self, turn: usize, cx: &mut Context) {
        let Some(run) = self.run_of(turn) else { return cx.refuse("There is no earlier run.") };
        cx.say(words::turn_reviewed(turn, &run, &self.players));
        self.review = Some(Review { turn, run, step: 0 });
        self.tell_step(cx);
    }

    pub(super) fn take_review_key(&mut self, key: char, cx: &mut Context) {
        let last_turn = self.turns_played();
        let Some(review) = &mut self.review else { return };
        let turn = review.turn;
        match key {
            ' ' | '+' | '→' if review.step < review.run.steps() => {
                review.step += 1;
                self.tell_step(cx);
            }
            ' ' | '+' | '→' if turn < last_turn => self.review_turn(turn + 1, cx),
            '-' | '←' | RUBOUT if review.step > 0 => {
                review.step -= 1;
                self.tell_step(cx);
            }
            '-' | '←' | RUBOUT | 'P' | '↑' => self.review_turn(turn - 1, cx),
            ' ' | '+' | '→' | 'Q' => {
                self.review = None;
                self.tell_tape(cx);
            }
            _ => cx.refuse("Q goes back to the game."),
        }
    }

    /// Paper gets every step, and a screen only the reason why the run ended.
    fn tell_step(&self, cx: &mut Context) {
        let Some(Review { run, step, .. }) = &self.review else { return };
        let (tape, head) = run.stops[*step];
        let line = words::tape_line(tape, Configuration::new(tape, head));
        cx.say(Message::narration(vec![format!("{line}  {}", words::step_reviewed(run, *step))]));
        if *step == run.steps() {
            cx.say(words::verdict(run, &self.players));
        }
    }
}
