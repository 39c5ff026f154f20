//! Rotate as the machine sees it.

use std::sync::atomic::AtomicBool;

use serde_json::json;

use super::play::{Play, Sequel};
use super::puzzle::{self, HIGHEST_LEVEL, Name, Puzzle};
use super::standing::Phase;
use super::view::{self, View};
use super::{Board, cli, listing, solve_unless, words};
use crate::machine::text::sentence;
use crate::machine::{
    Drawing, Events, Game, Grid, Input, Listing, Phrase, Picture, Program, Progress, Prompt, Record, Reply, Seed, Wait,
};

pub(crate) static PROGRAM: Program = Program {
    name: "rotate",
    title: "Rotate",
    credit: "After Robert Newman's game of 1984",
    summary: "turn squares to put 16 letters in order",
    help: include_str!("help.txt"),
    goes_back: false,
    start: |seed| Rotate::start(Wish::Ask, seed),
    open: |record| {
        // The next puzzle's number should differ from one saved game to another.
        let play = Play::open(record)?;
        let seed = play.standing().puzzle.board.0.iter().fold(0, |seed, &letter| seed << 4 | u64::from(letter));
        Ok(Box::new(Rotate { stage: Stage::Playing(play), dice: fastrand::Rng::with_seed(seed) }))
    },
    list_file: |_, _, _| None,
    command_line: cli::COMMAND_LINE,
};

/// Which puzzle to play.
#[derive(Clone, Copy)]
pub(super) enum Wish {
    Ask,
    Level(u8),
    Named(Name),
}

pub(super) struct Rotate {
    stage: Stage,
    dice: fastrand::Rng,
}

enum Stage {
    AskingLevel,
    /// A board that was given has no scramble, so its answer is a shortest solution.
    Solving(Board),
    Playing(Play),
}

impl Rotate {
    pub fn start(wish: Wish, seed: Seed) -> Box<dyn Game> {
        let mut game = Self { stage: Stage::AskingLevel, dice: fastrand::Rng::with_seed(seed.0) };
        game.grant(wish);
        Box::new(game)
    }

    fn grant(&mut self, wish: Wish) {
        self.stage = match wish {
            Wish::Ask => Stage::AskingLevel,
            Wish::Level(level) => {
                let name = Name::any(level, &mut self.dice);
                return self.grant(Wish::Named(name));
            }
            Wish::Named(Name::Scramble { level, number }) => {
                Stage::Playing(Play::new(Puzzle::scrambled(level, number)))
            }
            Wish::Named(Name::Board(board)) => Stage::Solving(board),
        };
    }

    fn play(&self) -> Option<&Play> {
        if let Stage::Playing(play) = &self.stage { Some(play) } else { None }
    }
}

impl Game for Rotate {
    fn wait(&self) -> Wait {
        match self.stage {
            Stage::AskingLevel => {
                let full = format!("LEVEL (1-{HIGHEST_LEVEL}), OR A PUZZLE'S NAME? ");
                Wait::Prompt(Prompt::new(Reply::Line, Phrase::new(full, format!("LEVEL (1-{HIGHEST_LEVEL})? "))))
            }
            Stage::Solving(board) => {
                let answer = move |stop: &AtomicBool| Some(puzzle::keys_of(&solve_unless(board, false, stop)?.moves));
                Wait::Work { doing: "FINDING THE ANSWER", task: Box::new(answer) }
            }
            Stage::Playing(ref play) => play.wait(),
        }
    }

    fn proceed(&mut self, input: Input, events: &mut Events) {
        match (&mut self.stage, input) {
            (Stage::Playing(play), input) => {
                if play.proceed(input, events) == Sequel::NewGame {
                    self.stage = Stage::AskingLevel;
                }
                return;
            }
            (&mut Stage::Solving(board), Input::WorkDone(keys)) => {
                let answer = puzzle::turns_of(&keys).unwrap_or_default();
                self.stage = Stage::Playing(Play::new(Puzzle { name: Name::Board(board), board, answer }));
            }
            (_, Input::Line(line)) if !line.trim().is_empty() => {
                let is_name =
                    line.contains('-') || line.trim().len() >= 16 && !line.contains(|c: char| c.is_ascii_digit());
                match if is_name { line.parse().map(Wish::Named) } else { puzzle::parse_level(&line).map(Wish::Level) }
                {
                    Ok(wish) => self.grant(wish),
                    Err(fault) => events.refuse(sentence(fault).to_uppercase()),
                }
            }
            _ => {}
        }
        if self.play().is_some() {
            events.narrate(self.describe());
        }
    }

    fn record(&self) -> Option<Record> {
        self.play().map(Play::record)
    }

    fn is_over(&self) -> bool {
        self.play().is_some_and(|play| matches!(play.standing().phase, Phase::Solved | Phase::GivenUp))
    }

    fn listing(&self, mut figure: Drawing) -> Option<Listing> {
        self.draw(&mut figure, Progress::DONE);
        self.play().map(|play| listing::listing(play, figure))
    }

    fn json(&self) -> serde_json::Value {
        let standing = self.play().map(Play::standing);
        json!({
            "board": standing.map(|standing| standing.board.to_string()),
            "moves": standing.map_or(0, |standing| standing.moves),
            "resets": standing.map_or(0, |standing| standing.resets),
            "revealed": standing.map_or(0, |standing| standing.revealed()),
            "solved": standing.is_some_and(|standing| standing.phase == Phase::Solved),
            "level": standing.map(|standing| standing.puzzle.level()),
            "puzzle": standing.map(|standing| standing.puzzle.name.to_string()),
        })
    }
}

impl Picture for Rotate {
    fn describe(&self) -> Vec<String> {
        self.play().map_or_else(|| vec![PROGRAM.title.to_uppercase()], |play| words::situation(play.standing()))
    }

    fn write(&self, grid: &mut Grid, progress: Progress) {
        view::cells::write(&View::of(self.play(), progress), grid);
    }

    fn draw(&self, drawing: &mut Drawing, progress: Progress) {
        view::pixels::draw(&View::of(self.play(), progress), drawing);
    }
}
