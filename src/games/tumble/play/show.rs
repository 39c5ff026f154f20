//! The game as a picture, in words, and as JSON.

use serde_json::{Value, json};

use super::super::lessons::FIRST_ROW_COVERED;
use super::super::listing::Sheet;
use super::super::view::{Stop, Success, View, cells};
use super::super::words::outcome;
use super::super::{Board, Colour, Part, Peg};
use super::trial::Trial;
use super::{Play, Stage};
use crate::games::tumble::rules::solution::{Solution, against_par};
use crate::machine::game::{Context, Cue, Message};
use crate::machine::picture::{Fraction, PAPER_COLUMNS};
use crate::machine::text::{Phrase, Quotation, sentence};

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

impl Play {
    fn title(&self) -> &str {
        self.puzzle.as_ref().map_or("Free board", |puzzle| puzzle.title())
    }

    pub fn brief(&self) -> Vec<String> {
        let goal = self.puzzle.as_ref().map_or("Build what you like from the box.", |puzzle| puzzle.goal());
        let fixed = if self.terms().setup == Board::EMPTY { "" } else { " The marked parts are fixed." };
        vec![format!("{}. {goal}{fixed}", self.title().to_uppercase())]
    }

    /// What paper is told in place of the card on the board.
    pub fn lesson_in_words(&self) -> Vec<String> {
        self.lesson.iter().map(|lesson| format!("{}. {}", lesson.heading, lesson.words)).collect()
    }

    /// The terms of a case, and the registers as its run has them.
    pub(super) fn notes(&self, index: usize, trial: Option<&Trial>) -> Vec<String> {
        let Some(puzzle) = &self.puzzle else {
            return vec!["< and > press the levers.".to_owned(), "C sets the balls.".to_owned()];
        };
        let case = &puzzle.cases()[index];
        let count = puzzle.cases().len();
        let which = (count > 1).then(|| format!("Case {}/{count}:", index + 1));
        let now = trial.and_then(|trial| puzzle.values(self.outcome_of(trial).memory, u64::MAX));
        let terms = [sentence(puzzle.given(case)), format!("Wants {}.", puzzle.wanted(case))];
        which.into_iter().chain(terms).chain(now.map(|now| format!("Now {now}."))).collect()
    }

    /// The same for a small screen, without the balls and the output, which the board shows.
    fn brief_notes(&self, index: usize, trial: Option<&Trial>) -> Vec<String> {
        let Some(puzzle) = &self.puzzle else { return vec!["Press a lever to run.".to_owned()] };
        let mut case = puzzle.cases()[index];
        let output = case.wanted.output.take();
        let memory = trial.map_or(case.before, |trial| self.outcome_of(trial).memory);
        let mut notes = Vec::from_iter(puzzle.values(memory, u64::MAX));
        if notes.is_empty() || case.start == Colour::Red {
            notes.push(format!("Start {}.", case.start));
        }
        notes.push(match (puzzle.wanted(&case), output) {
            (wanted, _) if !wanted.is_empty() => format!("Wants {wanted}."),
            (_, Some(output)) if output.is_empty() => "Wants no output.".to_owned(),
            _ => "Fill the tray as shown.".to_owned(),
        });
        notes
    }

    /// The picture, which is of the autorun while there is one.
    pub fn view(&self, progress: Fraction) -> View<'_> {
        match (&self.autorun, &self.stage) {
            (Some(autorun), _) => {
                let view = self.view_of(autorun.case, autorun.trial.as_ref(), progress);
                View { cursor: None, success: view.success.filter(|_| autorun.is_over), ..view }
            }
            (None, Stage::Running) => self.view_of(self.case, self.trial.as_ref(), progress),
            (None, _) => self.view_of(self.case, self.trial.as_ref(), Fraction::DONE),
        }
    }

    fn view_of(&self, case: usize, trial: Option<&Trial>, progress: Fraction) -> View<'_> {
        let (solution, run) = trial.map_or_else(|| self.set_up(case), |trial| (trial.solution.clone(), trial.run));
        let is_covered = |peg: Peg| peg.y() >= FIRST_ROW_COVERED;
        let has_room = solution.board().is_some_and(|board| !board.parts().any(|(peg, _)| is_covered(peg)));
        View {
            memory: run.outcome.memory,
            notes: self.notes(case, trial),
            brief_notes: self.brief_notes(case, trial),
            passes: self.judgement.cases.iter().map(Option::is_none).collect(),
            case,
            terms: self.terms().clone(),
            par: self.par,
            cursor: Some(self.cursor).filter(|_| !self.is_under_way()),
            tool: Some(self.tool),
            is_running: matches!(self.stage, Stage::Running),
            tray: run.outcome.output,
            wanted: self.puzzle.as_ref().map(|puzzle| puzzle.cases()[case].wanted).unwrap_or_default(),
            ball: trial.and_then(|trial| trial.ball(progress)),
            lesson: self.lesson.filter(|_| has_room && !is_covered(self.cursor)),
            is_solved: self.judgement.is_solved(),
            success: self.success(),
            ..View::of(self.title(), solution, run.balls, self.puzzle.as_ref())
        }
    }

    fn success(&self) -> Option<Success> {
        Some(Success { score: self.score()?, par: self.par, fewest: None, puzzles_solved: 0 })
    }

    pub(super) fn tell_success(&self, cx: &mut Context) {
        let Some(success) = self.success() else { return };
        let parts = success.against_par();
        cx.say(Phrase::new(format!("{} {parts}.", self.judgement.summary()), format!("Solved! {parts}.")));
    }

    /// The board, with the parts that are left beside it if there are columns for that, and the case in hand.
    pub fn describe(&self, columns: usize) -> Vec<String> {
        let view = View { ball: None, ..self.view_of(self.case, self.trial.as_ref(), Fraction::DONE) };
        let mut lines = cells::board(&view, columns);
        let stock = view.solution.board().map_or(Vec::new(), |_| cells::stock(&view));
        for (row, entry) in (1..).zip(stock) {
            if columns >= PAPER_COLUMNS {
                lines[row] = format!("{:40}{entry}", lines[row]);
            } else {
                lines.push(entry);
            }
        }
        lines.push(view.notes.join(" "));
        lines
    }

    /// The same for each seat's width.
    pub(super) fn description(&self) -> Message {
        Message::by_width(|columns| self.describe(columns))
    }

    pub fn sheet(&self) -> Sheet<'_> {
        let (_, run) = self.set_up(self.case);
        let helps = self.history.position().helps;
        let notes = (helps > 0).then(|| format!("Hints and answers taken: {helps}.")).into_iter().collect();
        Sheet {
            puzzle: self.puzzle.as_ref(),
            case: self.puzzle.as_ref().map(|puzzle| &puzzle.cases()[self.case]),
            terms: self.terms().clone(),
            notes,
            ..Sheet::new(self.title(), self.solution().clone(), run.balls, run.lever)
        }
    }

    pub fn json(&self) -> Value {
        let mut state = self.trial.as_ref().map_or_else(|| json!({}), |trial| outcome(&self.outcome_of(trial)).1);
        match self.solution() {
            Solution::Board(board) => state["board"] = board.to_string().into(),
            Solution::Program(program) => state["program"] = program.to_string().into(),
        }
        state["total_parts"] = self.solution().board().map(|board| board.inventory().total()).into();
        state["par"] = self.par.into();
        state["fixed"] = self.terms().setup.parts().map(|(peg, _)| peg.to_string()).collect();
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
        let words = outcome(&self.outcome_of(trial)).0;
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
        let size = judgement.total.map_or(String::new(), |total| format!(" {}.", against_par(total, self.par)));
        cx.say(Message::paged(
            [vec![judgement.summary() + &size], judgement.breaches.clone(), lines.collect()].concat(),
        ));
        self.case = failing.min().unwrap_or(self.case);
        self.trial = None;
        Ok(())
    }

    pub(super) fn tell_link(&self, cx: &mut Context) -> Result<(), String> {
        let board = self.solution().board().ok_or("Only a board has a link; M makes one")?;
        cx.say(Message::whole(vec![Quotation { label: String::new(), exact: board.url(self.balls()) }]));
        for peg in board.gears_lost_in_url() {
            cx.say(format!("A link cannot hold the gear on {peg}."));
        }
        Ok(())
    }
}
