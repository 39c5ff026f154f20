//! Rotate as the machine sees it.

use serde_json::json;

use super::play::Play;
use super::play::moves::Phase;
use super::rules::puzzle::{self, HIGHEST_LEVEL, Name, Puzzle, Setup};
use super::view::{self, View};
use super::{listing, solve_unless, words};
use crate::machine::game::{Context, Extras, Game, GameSpec, Input, Message, Prompt, Seed, Wait, Work};
use crate::machine::picture::{Drawing, Fraction, Grid, Listing, Picture};
use crate::machine::storage::Record;
use crate::machine::text::sentence;

pub(crate) static GAME: GameSpec = GameSpec {
    name: "rotate",
    title: "Rotate",
    credit: "After Robert Newman's game of 1984",
    summary: "turn squares to put 16 letters in order",
    help: include_str!("help.txt"),
    start: &|seed| Rotate::start(Settings::Ask, seed),
    open: &|record| {
        let play = Play::open(record)?;
        // The next puzzle's number should differ from one saved game to another.
        let seed = play.position().puzzle.board.0.iter().fold(0, |seed, &letter| seed << 4 | u64::from(letter));
        Ok(Box::new(Rotate { stage: Stage::Playing(play), dice: fastrand::Rng::with_seed(seed) }))
    },
    extras: Extras {
        backs_up: false,
        caption: |record| Some(record.setup::<Setup>().ok()?.checked().ok()?.name.to_string()),
        ..Extras::DEFAULT
    },
};

/// Which puzzle to play.
#[derive(Clone, Copy)]
pub(super) enum Settings {
    Ask,
    Level(u8),
    Named(Name),
}

/// One puzzle after another, with the question between them.
pub(super) struct Rotate {
    stage: Stage,
    dice: fastrand::Rng,
}

enum Stage {
    /// What the command line asked for, until the game begins.
    Starting(Settings),
    AskingLevel,
    /// A board that was given has no scramble, so its answer is a shortest solution.
    Solving(Work<Puzzle>),
    Playing(Play),
}

impl Rotate {
    pub fn start(settings: Settings, seed: Seed) -> Box<dyn Game> {
        Box::new(Self { stage: Stage::Starting(settings), dice: fastrand::Rng::with_seed(seed.0) })
    }

    fn set_up(&mut self, settings: Settings, cx: &mut Context) {
        let name = match settings {
            Settings::Ask => return self.stage = Stage::AskingLevel,
            Settings::Level(level) => Name::any(level, &mut self.dice),
            Settings::Named(name) => name,
        };
        self.stage = match name {
            Name::Scramble { level, number } => Stage::Playing(Play::new(Puzzle::scrambled(level, number))),
            Name::Board(board) => Stage::Solving(cx.start("FINDING THE ANSWER", move |cancelled| {
                Some(Puzzle { name, board, answer: solve_unless(board, false, cancelled)?.moves })
            })),
        };
    }

    fn take_level(&mut self, line: &str, cx: &mut Context) -> Result<(), String> {
        let is_name = line.contains('-') || line.trim().len() >= 16 && !line.contains(|c: char| c.is_ascii_digit());
        let settings =
            if is_name { line.parse().map(Settings::Named) } else { puzzle::parse_level(line).map(Settings::Level) };
        self.set_up(settings.map_err(|fault| sentence(fault).to_uppercase())?, cx);
        Ok(())
    }

    fn play(&self) -> Option<&Play> {
        if let Stage::Playing(play) = &self.stage { Some(play) } else { None }
    }
}

impl Game for Rotate {
    fn begin(&mut self, cx: &mut Context) -> Result<(), String> {
        if let Stage::Starting(settings) = self.stage {
            self.set_up(settings, cx);
        }
        Ok(())
    }

    fn wait(&self) -> Wait {
        match &self.stage {
            Stage::Starting(_) | Stage::AskingLevel => {
                let full = format!("LEVEL (1-{HIGHEST_LEVEL}), OR A PUZZLE'S NAME? ");
                Wait::Prompt(Prompt::line(full, format!("LEVEL (1-{HIGHEST_LEVEL})? ")))
            }
            Stage::Solving(search) => Wait::Work(search.status()),
            Stage::Playing(play) => play.wait(),
        }
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Result<(), String> {
        if let Stage::Playing(play) = &mut self.stage {
            if play.is_at_end() && matches!(input, Input::Key('Y')) {
                self.stage = Stage::AskingLevel;
                return Ok(());
            }
            return play.handle(input, cx);
        }
        match (std::mem::replace(&mut self.stage, Stage::AskingLevel), input) {
            (Stage::Solving(search), _) => self.stage = Stage::Playing(Play::new(search.result()?)),
            (_, Input::Line(line)) if !line.trim().is_empty() => self.take_level(&line, cx)?,
            _ => {}
        }
        if self.play().is_some() {
            cx.say(Message::narration(self.describe()));
        }
        Ok(())
    }

    fn record(&self) -> Option<&Record> {
        self.play().map(|play| play.history.record())
    }

    fn is_over(&self) -> bool {
        self.play().is_some_and(Play::is_at_end)
    }

    fn listing(&self, mut figure: Drawing) -> Option<Listing> {
        self.draw_pixels(&mut figure, Fraction::DONE);
        self.play().map(|play| listing::listing(play, figure))
    }

    fn json(&self) -> serde_json::Value {
        let position = self.play().map(Play::position);
        json!({
            "board": position.map(|position| position.board.to_string()),
            "moves": position.map_or(0, |position| position.moves),
            "resets": position.map_or(0, |position| position.resets),
            "revealed": position.map_or(0, |position| position.revealed()),
            "solved": position.is_some_and(|position| position.phase == Phase::Solved),
            "level": position.map(|position| position.puzzle.level()),
            "puzzle": position.map(|position| position.puzzle.name.to_string()),
        })
    }
}

impl Picture for Rotate {
    fn describe(&self) -> Vec<String> {
        self.play().map_or_else(|| vec![GAME.title.to_uppercase()], |play| words::situation(play.position()))
    }

    fn draw_cells(&self, grid: &mut Grid, progress: Fraction) {
        view::cells::write(&View::of(self.play(), progress), grid);
    }

    fn draw_pixels(&self, drawing: &mut Drawing, progress: Fraction) {
        view::pixels::draw(&View::of(self.play(), progress), drawing);
    }
}
