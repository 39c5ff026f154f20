//! The bench: one puzzle or a free board, and the keys that build on it and run it.

mod change;
mod cursor;
mod help;
mod keys;
mod show;
mod standing;
mod trial;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::program::Run;
use super::work::{Judgement, Work, parse_balls};
use super::{Balls, Colour, Inventory, Peg, Puzzle};
use crate::machine::text::sentence;
use crate::machine::{Cue, Events, History, Input, Phrase, Prompt, Record, Replay, Reply, Source, Wait};
pub use change::Change;
use change::Position;
use help::Search;
pub use show::{outcome, part_name};
pub use standing::Standing;
use trial::Trial;

/// The milliseconds that a ball takes from one part to the next.
const BEATS: [u64; 6] = [700, 350, 180, 100, 45, 15];
const USUAL_SPEED: usize = 3;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Setup {
    puzzle: Option<Source>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Building,
    Running,
    AskingPeg,
    AskingBalls,
    Searching(Search),
}

/// What the bench cannot do by itself.
pub enum Wish {
    OtherPuzzle,
    Edit,
}

pub struct Bench {
    setup: Setup,
    pub puzzle: Option<Puzzle>,
    history: History<Position>,
    pub judgement: Judgement,
    stage: Stage,
    cursor: Peg,
    case: usize,
    speed: usize,
    trial: Option<Trial>,
    /// Whether the run is the case in hand, rather than the press of another lever.
    trial_counts: bool,
    has_had_words_of_hint: bool,
}

impl Bench {
    pub fn new(source: Option<Source>) -> Result<Self, String> {
        let parse = |source: &Source| source.text.parse().map_err(|fault| format!("{}: {fault}", source.name));
        let mut bench = Self {
            puzzle: source.as_ref().map(parse).transpose()?,
            setup: Setup { puzzle: source },
            history: History::new(Position::default()),
            judgement: Judgement::default(),
            stage: Stage::Building,
            cursor: Peg::entry(Colour::Blue),
            case: 0,
            speed: USUAL_SPEED,
            trial: None,
            trial_counts: false,
            has_had_words_of_hint: false,
        };
        // The first case is often the one with no balls.
        bench.case =
            bench.puzzle.iter().flat_map(Puzzle::cases).position(|case| case.balls[case.start] > 0).unwrap_or(0);
        bench.take_stock();
        bench.go_to_loose_end();
        Ok(bench)
    }

    pub fn open(record: &Record) -> Result<Self, String> {
        let mut bench = Self::new(record.setup::<Setup>()?.puzzle)?;
        bench.history = History::open(Position::default(), record)?;
        bench.take_stock();
        bench.go_to_loose_end();
        Ok(bench)
    }

    pub fn record(&self) -> Record {
        self.history.record(&self.setup)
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

    pub fn work(&self) -> &Work {
        &self.history.position().work
    }

    fn is_under_way(&self) -> bool {
        self.trial.as_ref().is_some_and(|trial| !trial.is_over())
    }

    fn allowed(&self) -> Inventory {
        self.puzzle.as_ref().map_or(Inventory::BOX, |puzzle| puzzle.parts().into())
    }

    /// The solution and the run as a case begins them.
    fn set_up(&self, case: usize) -> (Work, Run) {
        match (self.puzzle.as_ref().map(|puzzle| &puzzle.cases()[case]), self.work()) {
            (Some(case), Work::Board(board)) => {
                (Work::Board(board.set_for(case)), Run::new(case.balls, case.start, board.memory()))
            }
            (Some(case), work @ Work::Program(program)) => (work.clone(), case.begin(program)),
            (None, work) => (work.clone(), Run::new(self.history.position().balls, work.start(), work.memory())),
        }
    }

    pub fn wait(&self) -> Wait {
        let control = |full: &str, brief: &str| Prompt::new(Reply::Control, Phrase::new(full, brief));
        Wait::Prompt(match self.stage {
            Stage::Running => {
                let prompt = control("SPACE pauses, + and - set the speed: ", "GO stops, + - speed: ");
                return Wait::Running { beat: Duration::from_millis(BEATS[self.speed]), prompt, endless: false };
            }
            Stage::Searching(search) => return self.search(search),
            Stage::AskingPeg => Prompt::new(Reply::Line, "Peg (such as E2): "),
            Stage::AskingBalls => Prompt::new(Reply::Line, "Balls (blue,red): "),
            Stage::Building if self.is_under_way() => {
                control("SPACE goes on, S steps, ? lists the keys: ", "GO goes on, S steps: ")
            }
            Stage::Building if self.judgement.is_solved() => {
                control("SPACE runs, O for another puzzle, ? lists the keys: ", "GO runs; letter O, next:")
            }
            Stage::Building if self.work().board().is_none() => {
                control("SPACE runs, E edits, M makes a board, ? lists the keys: ", "GO runs, ? keys: ")
            }
            Stage::Building => {
                let peg = self.cursor;
                let keys = if self.is_begun() { "part (GO runs, ?)" } else { "(1, 3 ramp; ? keys)" };
                control(&format!("Part for {peg} (SPACE runs, ? keys): "), &format!("{peg} {keys}: "))
            }
        })
    }

    pub fn proceed(&mut self, input: Input, events: &mut Events) -> Option<Wish> {
        let stage = self.stage;
        if !matches!(input, Input::PauseOver | Input::Key('+' | '-')) {
            self.stage = Stage::Building;
        }
        let outcome = match (input, stage) {
            (Input::PauseOver, _) => {
                self.advance(events);
                Ok(())
            }
            (Input::Key(' '), Stage::Running) => Ok(()),
            (Input::Key('O'), _) => return Some(Wish::OtherPuzzle),
            (Input::Key('E'), _) => return Some(Wish::Edit),
            (Input::Key(key), _) => self.press(key, events),
            (Input::WorkDone(result), Stage::Searching(search)) => self.take_result(search, &result, events),
            (Input::Line(line), _) if line.trim().is_empty() => Ok(()),
            (Input::Line(line), Stage::AskingPeg) => {
                line.parse().map(|peg| self.cursor = peg).map_err(|fault| format!("{fault}"))
            }
            (Input::Line(line), _) => parse_balls(&line).and_then(|balls| self.change(Change::Balls(balls), events)),
            (Input::WorkDone(_), _) => Ok(()),
        };
        outcome.err().into_iter().for_each(|fault| events.refuse(sentence(fault)));
        None
    }

    pub fn change(&mut self, change: Change, events: &mut Events) -> Result<(), String> {
        let was_solved = self.judgement.is_solved();
        let is_wholesale = matches!(change, Change::Replace(_));
        self.history.play(change)?;
        self.take_stock();
        if is_wholesale {
            self.go_to_loose_end();
        }
        if self.judgement.is_solved() && !was_solved {
            events.sound(Cue::Win);
            events.narrate(super::view::cells::board(&self.view(crate::machine::Progress::DONE)));
            events.say(Phrase::new(
                format!("{} SPACE lets the balls go.", self.judgement.summary()),
                "Solved! GO runs it.",
            ));
        } else if was_solved && !is_wholesale && !self.judgement.is_solved() {
            events.say(Phrase::new("That undoes the solution. Backing up restores it.", "No longer solved."));
        }
        Ok(())
    }

    fn take_stock(&mut self) {
        (self.stage, self.trial) = (Stage::Building, None);
        self.judgement = self.puzzle.as_ref().map(|puzzle| self.work().judge(puzzle)).unwrap_or_default();
    }

    /// Goes to the next peg at which a ball falls freely, in the case in hand or any other.
    fn go_to_loose_end(&mut self) -> bool {
        let count = self.judgement.cases.len().max(1);
        let set_ups = (0..count).map(|offset| self.set_up((self.case + offset) % count));
        let ends =
            cursor::loose_ends(set_ups.filter_map(|(work, run)| Some((work.board()?.clone(), run.balls, run.lever))));
        let next = ends.iter().position(|&peg| peg == self.cursor).map_or(0, |index| (index + 1) % ends.len());
        self.trial = None;
        ends.get(next).map(|&peg| self.cursor = peg).is_some()
    }

    fn start_trial(&mut self, lever: Option<Colour>) {
        let (work, run) = self.set_up(self.case);
        self.trial_counts = lever.is_none_or(|lever| lever == run.lever);
        self.trial = Some(Trial::new(work, Run { lever: lever.unwrap_or(run.lever), ..run }));
    }

    fn advance(&mut self, events: &mut Events) {
        let Some(trial) = &mut self.trial else { return };
        if let Some((colour, stops)) = trial.advance() {
            events.sound(Cue::Step);
            events.narrate(vec![show::way(trial, colour, &stops)]);
        }
        if trial.is_over() {
            self.stage = Stage::Building;
            self.cursor = trial.fall.map_or(self.cursor, |fall| fall.peg());
            self.tell_outcome(events);
        }
    }

    pub fn balls(&self) -> Balls {
        self.set_up(self.case).1.balls
    }
}

impl Replay for Bench {
    fn is_between_turns(&self) -> bool {
        true
    }

    fn withdraw(&mut self) -> bool {
        std::mem::replace(&mut self.stage, Stage::Building) != Stage::Building
    }

    fn back_up(&mut self) -> bool {
        let Some(change) = self.history.back() else { return false };
        if let &(Change::Place(peg, _) | Change::Remove(peg) | Change::Turn(peg)) = change {
            self.cursor = peg;
        }
        self.take_stock();
        true
    }

    fn whereabouts(&self) -> Phrase {
        Phrase::new("Taken back. & does it again.", "Back. & replays.")
    }
}
