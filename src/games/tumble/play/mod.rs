//! One puzzle or a free board, and the keys that build on it and run it.

mod autorun;
mod begun;
mod cursor;
mod keys;
mod moves;
mod pointer;
mod search;
mod show;
mod trial;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::lessons::{Lesson, lesson_of};
use super::progress::Score;
use super::rules::program::Run;
use super::rules::solution::{Judgement, Solution, Terms, parse_balls};
use super::view::Tool;
use super::{Balls, Board, Colour, Outcome, Part, Peg, Puzzle, Side};
use crate::machine::game::{
    Context, Cue, History, Input, Message, Prompt, PromptChoice, Replay, Reply, Speed, Wait, Work,
};
use crate::machine::picture::Fraction;
use crate::machine::storage::{Record, Source};
use crate::machine::text::Phrase;
use autorun::Autorun;
pub use begun::{Begun, Earlier};
pub use keys::Action;
pub use moves::Change;
use moves::Position;
use search::Search;
use trial::Trial;

/// The milliseconds that a ball takes from one part to the next.
const SPEED: Speed<u64> = Speed::new(&[700, 350, 180, 100, 45, 15], 3);
/// How many of a saved game's last changes are searched for a solution. Judging all those of every game would be slow.
const MOST_CHANGES_JUDGED: usize = 100;

/// The `[setup]` table of a saved game.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Setup {
    puzzle: Option<Source>,
}

enum Stage {
    Building,
    Running,
    AskingPeg,
    AskingBalls,
    Searching(Search, Work<Result<Board, String>>),
}

/// The game in progress: a solution being built, and how it fares.
pub struct Play {
    setup: Setup,
    pub puzzle: Option<Puzzle>,
    history: History<Position>,
    pub judgement: Judgement,
    par: Option<usize>,
    /// None once it has been put away.
    lesson: Option<&'static Lesson>,
    stage: Stage,
    cursor: Peg,
    tool: Tool,
    case: usize,
    speed: Speed<u64>,
    trial: Option<Trial>,
    /// Whether the run is the case in hand, rather than the press of another lever.
    trial_counts: bool,
    autorun: Option<Autorun>,
    has_had_words_of_hint: bool,
}

impl Play {
    pub fn new(puzzle: Option<Source>) -> Result<Self, String> {
        Self::of(Setup { puzzle }, |setup, start| Ok(History::new(setup, start)))
    }

    pub fn open(record: &Record) -> Result<Self, String> {
        Self::of(record.setup()?, |_, start| History::open(record, start))
    }

    fn of(
        setup: Setup,
        history: impl Fn(&Setup, Position) -> Result<History<Position>, String>,
    ) -> Result<Self, String> {
        let parse = |source: &Source| source.text.parse().map_err(|fault| format!("{}: {fault}", source.name));
        let puzzle: Option<Puzzle> = setup.puzzle.as_ref().map(parse).transpose()?;
        let history = history(&setup, Position::new(Terms::of(puzzle.as_ref())))?;
        // The first case is often the one with no balls.
        let case = puzzle.iter().flat_map(Puzzle::cases).position(|case| case.balls[case.start] > 0).unwrap_or(0);
        let mut play = Self {
            par: puzzle.as_ref().and_then(Puzzle::par),
            lesson: setup.puzzle.as_ref().and_then(lesson_of),
            setup,
            puzzle,
            history,
            judgement: Judgement::default(),
            stage: Stage::Building,
            cursor: Peg::entry(Colour::Blue),
            tool: Tool::Part(Part::Ramp(Side::Right)),
            case,
            speed: SPEED,
            trial: None,
            trial_counts: false,
            autorun: None,
            has_had_words_of_hint: false,
        };
        play.rejudge();
        play.go_to_loose_end();
        Ok(play)
    }

    /// The puzzle of a saved game.
    pub fn caption(record: &Record) -> Option<String> {
        Some(record.setup::<Setup>().ok()?.puzzle.map_or("free board".to_owned(), |puzzle| puzzle.name))
    }

    pub fn record(&self) -> &Record {
        self.history.record()
    }

    /// The score of the solution as it stands, if it is right.
    pub fn score(&self) -> Option<Score> {
        self.judgement.is_solved().then(|| self.history.position().score_if_solved())
    }

    /// The best of the game's recent solutions, even if it has been taken apart since. This is slow.
    pub fn best_past_score(&self) -> Option<Score> {
        let puzzle = self.puzzle.as_ref()?;
        let positions = self.history.past().rev().take(MOST_CHANGES_JUDGED).map(|(.., after)| after);
        let solved = positions.filter(|position| position.solution.solves(puzzle));
        solved.map(Position::score_if_solved).min_by_key(|score| score.rank())
    }

    pub fn source(&self) -> Option<&Source> {
        self.setup.puzzle.as_ref()
    }

    pub fn name(&self) -> Option<&str> {
        self.source().map(|source| source.name.as_str())
    }

    pub fn is_begun(&self) -> bool {
        self.history.past().next().is_some()
    }

    pub fn solution(&self) -> &Solution {
        &self.history.position().solution
    }

    fn is_under_way(&self) -> bool {
        self.trial.as_ref().is_some_and(|trial| !trial.is_over())
    }

    pub fn terms(&self) -> &Terms {
        &self.history.position().terms
    }

    /// How a run stands, with the bits and interceptors of a board numbered as the puzzle does.
    fn outcome_of(&self, trial: &Trial) -> Outcome {
        match self.puzzle.as_ref().zip(trial.solution.board()) {
            Some((puzzle, board)) => board.outcome_for(puzzle, trial.outcome()),
            None => trial.outcome(),
        }
    }

    /// The solution and the run as a case begins them.
    fn set_up(&self, case: usize) -> (Solution, Run) {
        match (self.puzzle.as_ref().map(|puzzle| (puzzle, &puzzle.cases()[case])), self.solution()) {
            (Some((puzzle, case)), Solution::Board(board)) => {
                (Solution::Board(board.set_for(puzzle, case)), Run::new(case.balls, case.start, board.memory()))
            }
            (Some((_, case)), solution @ Solution::Program(program)) => (solution.clone(), case.begin(program)),
            (None, solution) => {
                let balls = self.history.position().balls;
                (solution.clone(), Run::new(balls, solution.start(balls), solution.memory()))
            }
        }
    }

    pub fn wait(&self) -> Wait {
        let beat = Duration::from_millis(self.speed.get());
        let taking_paste = |prompt| Prompt { takes_paste: true, ..prompt };
        match &self.stage {
            Stage::Running => {
                Wait::Running { beat, prompt: taking_paste(Prompt::running("pauses", "stops")), endless: false }
            }
            Stage::Searching(_, work) => Wait::Work(work.status()),
            Stage::AskingPeg => Wait::Prompt(
                Prompt::new(Reply::Line, "Peg (such as E2): ").with([PromptChoice::line("E2").labelled(&["E2"])]),
            ),
            Stage::AskingBalls => Wait::Prompt(
                Prompt::line("Balls (blue,red), such as 8,8 or 20,20: ", "Balls (8,8 20,20): ")
                    .with(["8,8", "20,20"].map(|balls| PromptChoice::line(balls).labelled(&[balls]))),
            ),
            // As an endless run, it is not waited for by a script, and the prompt is answered as usual.
            Stage::Building if self.autorun.as_ref().is_some_and(|autorun| !autorun.is_over) => {
                Wait::Running { beat, prompt: taking_paste(self.building_prompt()), endless: true }
            }
            Stage::Building => Wait::Prompt(taking_paste(self.building_prompt())),
        }
    }

    /// Takes a beat, a line or the result of a search.
    pub fn handle(&mut self, input: Input, cx: &mut Context) -> Result<(), String> {
        if matches!(input, Input::PauseOver) {
            self.advance_autorun();
            self.advance(cx);
            return Ok(());
        }
        match (std::mem::replace(&mut self.stage, Stage::Building), input) {
            (Stage::Searching(search, work), _) => self.take_result(search, work.result()??, cx)?,
            (_, Input::Line(line)) if line.trim().is_empty() => {}
            (Stage::AskingPeg, Input::Line(line)) => self.cursor = line.parse().map_err(|fault| format!("{fault}"))?,
            (Stage::AskingBalls, Input::Line(line)) => self.change(Change::Balls(parse_balls(&line)?), cx)?,
            _ => {}
        }
        Ok(())
    }

    pub fn change(&mut self, change: Change, cx: &mut Context) -> Result<(), String> {
        let was_solved = self.judgement.is_solved();
        let replaces_all = matches!(change, Change::Replace(_));
        let is_by_hand = matches!(change, Change::Place(..) | Change::Turn(_) | Change::Remove(_));
        self.history.play(change)?;
        self.rejudge();
        if replaces_all {
            self.go_to_loose_end();
        }
        if self.judgement.is_solved() && !was_solved {
            cx.sound(Cue::Win);
            let view = self.view(Fraction::DONE);
            let board = Message::narration(Message::by_width(|columns| super::view::cells::board(&view, columns)));
            // Slow paper gets a board that the player has built part by part only on request.
            cx.say(if is_by_hand { board.tersely("V types the board.") } else { board });
            self.tell_success(cx);
            self.start_autorun();
        } else if was_solved && !replaces_all && !self.judgement.is_solved() {
            cx.say(Phrase::new("That undoes the solution. Backing up restores it.", "No longer solved."));
        }
        Ok(())
    }

    /// Judges the solution after it has changed, which also ends any run or question.
    fn rejudge(&mut self) {
        self.stage = Stage::Building;
        self.trial = None;
        self.autorun = None;
        self.judgement = self.puzzle.as_ref().map(|puzzle| self.solution().judge(puzzle)).unwrap_or_default();
    }

    /// Goes to the next peg at which a ball falls freely, in the case in hand or any other. Returns false if there is none.
    fn go_to_loose_end(&mut self) -> bool {
        let count = self.judgement.cases.len().max(1);
        let set_ups = (0..count).map(|offset| self.set_up((self.case + offset) % count));
        let ends = cursor::loose_ends(
            set_ups.filter_map(|(solution, run)| Some((solution.board()?.clone(), run.balls, run.lever))),
        );
        let next = ends.iter().position(|&peg| peg == self.cursor).map_or(0, |index| (index + 1) % ends.len());
        self.trial = None;
        let Some(&peg) = ends.get(next) else { return false };
        self.cursor = peg;
        true
    }

    fn take_up_case(&mut self, case: usize, cx: &mut Context) {
        self.case = case;
        self.trial = None;
        cx.say(Message::narration(self.notes(case, None).join(" ")));
    }

    fn start_trial(&mut self, lever: Option<Colour>) {
        let (solution, run) = self.set_up(self.case);
        self.trial_counts = lever.is_none_or(|lever| lever == run.lever);
        self.trial = Some(Trial::new(solution, Run { lever: lever.unwrap_or(run.lever), ..run }));
    }

    fn advance(&mut self, cx: &mut Context) {
        let Some(trial) = &mut self.trial else { return };
        if let Some((colour, stops)) = trial.advance() {
            cx.sound(Cue::Step);
            cx.say(Message::narration(vec![show::way(trial, colour, &stops)]));
        }
        if trial.is_over() {
            self.stage = Stage::Building;
            self.cursor = trial.fall.map_or(self.cursor, |fall| fall.peg());
            self.tell_outcome(cx);
        }
    }

    pub fn balls(&self) -> Balls {
        self.set_up(self.case).1.balls
    }
}

impl Replay for Play {
    fn cancel(&mut self) -> bool {
        !matches!(std::mem::replace(&mut self.stage, Stage::Building), Stage::Building)
    }

    fn back_up(&mut self, _: &mut Context) -> bool {
        let Some(change) = self.history.back() else { return false };
        if let &(Change::Place(peg, _) | Change::Remove(peg) | Change::Turn(peg)) = change {
            self.cursor = peg;
        }
        self.rejudge();
        true
    }

    fn forward(&mut self, _: &mut Context) -> bool {
        let has_moved = self.history.forward();
        if has_moved {
            self.rejudge();
            self.go_to_loose_end();
        }
        has_moved
    }
}
