//! The game as a picture, in words, and as JSON.

use serde_json::{Value, json};

use super::super::listing::Sheet;
use super::super::view::{Stop, View, cells, labels_of};
use super::super::{Colour, Memory, Outcome, Part, Side};
use super::trial::Trial;
use super::{Play, Stage};
use crate::games::tumble::rules::solution::Solution;
use crate::machine::game::{Context, Cue, Message};
use crate::machine::picture::Fraction;
use crate::machine::text::sentence;
use crate::machine::text::{Phrase, Quotation};

pub fn part_name(part: Part) -> String {
    match part {
        Part::Ramp(side) | Part::Bit(side) | Part::GearBit(side) => {
            format!("{} to the {}", part.kind(), if side == Side::Left { "left" } else { "right" })
        }
        _ => part.kind().to_string(),
    }
}

/// A ball's way for paper: the bits that it turned, and where it ended.
pub fn way(trial: &Trial, colour: Colour, stops: &[Stop]) -> String {
    let is_notable = |peg| {
        trial
            .solution
            .board()
            .and_then(|board| board.get(peg))
            .is_none_or(|part| !matches!(part, Part::Ramp(_) | Part::Crossover))
    };
    let name = |stop: &Stop| match *stop {
        Stop::Peg(peg) => is_notable(peg).then(|| peg.to_string()),
        Stop::Instruction(index) => Some(index.to_string()),
        Stop::Lever(_) if trial.run.outcome.intercepted.is_some() => Some("interceptor".to_owned()),
        Stop::Lever(lever) => Some(format!("{lever} lever")),
        Stop::Hopper(_) => None,
    };
    format!("{} {}", sentence(colour).replace('.', ":"), stops.iter().filter_map(name).collect::<Vec<_>>().join(", "))
}

/// How a run ended, for people and for scripts.
pub fn outcome(outcome: &Outcome) -> (String, Value) {
    let Outcome { output, memory, intercepted } = *outcome;
    let tray = if output.is_empty() { "No output.".to_owned() } else { format!("Output {output}.") };
    let bits = if memory == Memory::default() { String::new() } else { format!(" Bits {memory}.") };
    let caught = intercepted.map_or(String::new(), |(_, colour)| format!(" A {colour} ball was intercepted."));
    let json = json!({
        "output": output.to_string(),
        "mem": memory.to_string(),
        "intercepted": intercepted.is_some(),
        "interceptor": intercepted.map(|(number, _)| number),
        "caught": intercepted.map(|(_, colour)| colour.to_string()),
    });
    (tray + &bits + &caught, json)
}

impl Play {
    fn title(&self) -> &str {
        self.puzzle.as_ref().map_or("Free board", |puzzle| puzzle.title())
    }

    pub fn brief(&self) -> Vec<String> {
        let goal = self.puzzle.as_ref().map_or("Build what you like from the box.", |puzzle| puzzle.goal());
        vec![format!("{}. {goal}", self.title().to_uppercase())]
    }

    pub(super) fn notes(&self) -> Vec<String> {
        let Some(puzzle) = &self.puzzle else {
            return vec!["< and > press the levers.".to_owned(), "C sets the balls.".to_owned()];
        };
        let case = &puzzle.cases()[self.case];
        let count = puzzle.cases().len();
        let which = (count > 1).then(|| format!("Case {}/{count}:", self.case + 1));
        let now = self.trial.as_ref().and_then(|trial| puzzle.values(trial.outcome().memory, u64::MAX));
        let terms = [sentence(puzzle.given(case)), format!("Wants {}.", puzzle.wanted(case))];
        which.into_iter().chain(terms).chain(now.map(|now| format!("Now {now}."))).collect()
    }

    pub fn view(&self, progress: Fraction) -> View<'_> {
        let (solution, run) =
            self.trial.as_ref().map_or_else(|| self.set_up(self.case), |trial| (trial.solution.clone(), trial.run));
        let progress = if matches!(self.stage, Stage::Running) { progress } else { Fraction::DONE };

        View {
            memory: run.outcome.memory,
            labels: self.puzzle.as_ref().map(labels_of).unwrap_or_default(),
            goal: self.puzzle.as_ref().map_or("", |puzzle| puzzle.goal()),
            notes: self.notes(),
            marks: (self.judgement.cases.iter().map(Option::is_none).collect(), self.case),
            allowed: self.allowed(),
            cursor: Some(self.cursor).filter(|_| !self.is_under_way()),
            tray: run.outcome.output,
            ball: self.trial.as_ref().and_then(|trial| trial.ball(progress)),
            banner: self.judgement.is_solved().then_some("SOLVED"),
            ..View::of(self.title(), solution, run.balls)
        }
    }

    pub fn describe(&self) -> Vec<String> {
        let view = View { ball: None, ..self.view(Fraction::DONE) };
        let stock = view.solution.board().map_or(Vec::new(), |_| cells::stock(&view));
        let beside = |(row, line): (usize, String)| match row.checked_sub(1).and_then(|row| stock.get(row)) {
            Some(entry) => format!("{line:40}{entry}"),
            None => line,
        };
        cells::board(&view).into_iter().enumerate().map(beside).chain([self.notes().join(" ")]).collect()
    }

    pub fn sheet(&self) -> Sheet<'_> {
        let (_, run) = self.set_up(self.case);
        let helps = self.history.position().helps;
        let notes = (helps > 0).then(|| format!("Hints and answers taken: {helps}.")).into_iter().collect();
        Sheet {
            puzzle: self.puzzle.as_ref(),
            notes,
            ..Sheet::new(self.title(), self.solution().clone(), run.balls, run.lever)
        }
    }

    pub fn json(&self) -> Value {
        let mut state = self.trial.as_ref().map_or_else(|| json!({}), |trial| outcome(&trial.outcome()).1);
        match self.solution() {
            Solution::Board(board) => state["board"] = board.to_string().into(),
            Solution::Program(program) => state["program"] = program.to_string().into(),
        }
        state["puzzle"] = self.name().into();
        state["solved"] = self.judgement.is_solved().into();
        state["passed"] = self.judgement.passed().into();
        state["helps"] = self.history.position().helps.into();
        state
    }

    pub(super) fn whereabouts_of_ball(&self) -> Vec<String> {
        let ball = self.trial.as_ref().and_then(|trial| trial.ball(Fraction::DONE));
        let place = |stop| match stop {
            Stop::Peg(peg) => Some(peg.to_string()),
            Stop::Instruction(index) => Some(format!("instruction {index}")),
            Stop::Hopper(_) | Stop::Lever(_) => None,
        };
        ball.and_then(|ball| Some(format!("A {} ball meets {}.", ball.colour, place(ball.to)?))).into_iter().collect()
    }

    pub(super) fn tell_outcome(&self, cx: &mut Context) {
        let Some(trial) = &self.trial else { return };
        if let Some(fall) = trial.fall {
            cx.sound(Cue::Setback);
            let place = format!("Free fall at {}", fall.peg());
            return cx.say(Phrase::new(format!("{place}: {}.", fall.cause()), place + "."));
        }
        let words = outcome(&trial.outcome()).0;
        match self.judgement.cases.get(self.case).filter(|_| self.trial_counts) {
            Some(None) if self.judgement.is_solved() => cx.say(Phrase::new(format!("{words} Right."), "Right.")),
            Some(None) => cx.say(Phrase::new(
                format!("{words} Right in this case; J judges them all."),
                "Right here. J judges all.",
            )),
            Some(Some(instead)) => {
                cx.sound(Cue::Setback);
                cx.say(format!("Wrong: got {instead}."));
            }
            None => cx.say(words),
        }
    }

    /// Lists the cases that fail, and takes up the first of them.
    pub(super) fn tell_judgement(&mut self, cx: &mut Context) -> Result<(), String> {
        let puzzle = self.puzzle.as_ref().ok_or("A free board has nothing to be judged on")?;
        let judgement = &self.judgement;
        let failing = (0..judgement.cases.len()).filter(|&index| judgement.cases[index].is_some());
        let lines = failing.clone().take(100).map(|index| judgement.case_line(puzzle, index));
        cx.say(Message::paged([vec![judgement.summary()], judgement.breaches.clone(), lines.collect()].concat()));
        self.case = failing.min().unwrap_or(self.case);
        self.trial = None;
        Ok(())
    }

    pub(super) fn tell_link(&self, cx: &mut Context) -> Result<(), String> {
        let board = self.solution().board().ok_or("Only a board has a link; M makes one")?;
        cx.say(vec![Quotation { label: String::new(), exact: board.url(self.balls()) }]);
        for peg in board.gears_lost_in_url() {
            cx.say(format!("A link cannot hold the gear on {peg}."));
        }
        Ok(())
    }
}
