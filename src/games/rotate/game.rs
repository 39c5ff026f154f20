//! Rotate as the machine sees it.

use serde_json::json;

use super::play::Play;
use super::play::keys::NEXT_LEVEL;
use super::play::moves::Phase;
use super::progress::{self, Progress};
use super::rules::puzzle::{self, HIGHEST_LEVEL, Name, Puzzle, Setup};
use super::view::title::Title;
use super::view::{self, View};
use super::{listing, solve_unless, words};
use crate::machine::game::{
    Achievements, Context, Extras, Game, GameSpec, Input, Message, Prompt, PromptChoice, Seed, Wait, Work,
};
use crate::machine::picture::{Drawing, Fraction, Grid, Listing, PAPER_COLUMNS, Picture, Room};
use crate::machine::storage::Record;
use crate::machine::text::sentence;

/// The level that is offered to someone who has solved none.
const FIRST_LEVEL: u8 = 3;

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
        Ok(Box::new(Rotate::new(Stage::Playing(play), seed)))
    },
    extras: Extras {
        primer: "Put A to P in order, with ABCD on the top row, in few moves. Type a letter to turn the square of four \
                 that has it at the top left clockwise. T takes a turn back, and ? hints.",
        backs_up: false,
        why_no_backing_up: "Rotate goes back only by T (one turn) or R (all).",
        caption: |record| Some(record.setup::<Setup>().ok()?.checked().ok()?.name.to_string()),
        count_moves: |record| Play::open(record).map_or(record.played(), |play| play.position().moves),
        exhibit: super::exhibit::EXHIBIT,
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
    progress: Achievements<Progress>,
    /// The level that RETURN chooses: that of the last puzzle, or else the highest that has been solved.
    usual_level: u8,
    /// Whether the puzzle has just been solved in fewer moves than any before at its level.
    is_record: bool,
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
        Box::new(Self::new(Stage::Starting(settings), seed.0))
    }

    fn new(stage: Stage, seed: u64) -> Self {
        let dice = fastrand::Rng::with_seed(seed);
        Self { stage, dice, progress: Achievements::default(), usual_level: FIRST_LEVEL, is_record: false }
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
        if line.trim().is_empty() {
            self.set_up(Settings::Level(self.usual_level), cx);
            return Ok(());
        }
        let is_name = line.contains('-') || line.trim().len() >= 16 && !line.contains(|c: char| c.is_ascii_digit());
        let settings =
            if is_name { line.parse().map(Settings::Named) } else { puzzle::parse_level(line).map(Settings::Level) };
        self.set_up(settings.map_err(|fault| sentence(fault).to_uppercase())?, cx);
        Ok(())
    }

    /// Passes an input to the puzzle, and notes a new best result as soon as it is made.
    fn go_on(&mut self, input: Input, cx: &mut Context) -> Result<(), String> {
        let Stage::Playing(play) = &mut self.stage else { return Ok(()) };
        play.handle(input, cx)?;
        match progress::result(play.position()) {
            Some((level, moves)) if self.progress.get().best(level).is_none_or(|best| moves < best) => {
                self.progress.update(cx, move |progress| progress.note(level, moves));
                self.is_record = true;
            }
            Some(_) => {}
            None => self.is_record = false,
        }
        Ok(())
    }

    fn level_question(&self) -> Prompt {
        let usual = self.usual_level;
        let full = format!("LEVEL (1-{HIGHEST_LEVEL}, RETURN FOR {usual}), OR A PUZZLE'S NAME? ");
        let mut prompt = Prompt::line(full, format!("LEVEL (GO FOR {usual})? "));
        let labels = [format!("RETURN FOR {usual}"), format!("GO FOR {usual}")];
        prompt.choices.push(PromptChoice::line("").labelled(&[&labels[0], &labels[1]]));
        for level in self.title().levels() {
            prompt.choices.push(PromptChoice::line(&level.to_string()).labelled(&[&format!("LEVEL {level}")]));
        }
        prompt
    }

    fn title(&self) -> Title<'_> {
        Title { usual_level: self.usual_level, progress: self.progress.get() }
    }

    fn view(&self, moment: Fraction) -> Option<View<'_>> {
        Some(View::of(self.play()?, self.progress.get(), self.is_record, moment))
    }

    fn play(&self) -> Option<&Play> {
        if let Stage::Playing(play) = &self.stage { Some(play) } else { None }
    }
}

impl Game for Rotate {
    fn begin(&mut self, cx: &mut Context) -> Result<(), String> {
        self.progress = Achievements::load(GAME.name, cx, Progress::from_saves);
        self.usual_level = self.progress.get().highest_level().unwrap_or(FIRST_LEVEL);
        if let Stage::Starting(settings) = self.stage {
            self.set_up(settings, cx);
        }
        Ok(())
    }

    fn wait(&self) -> Wait {
        match &self.stage {
            Stage::Starting(_) | Stage::AskingLevel => Wait::Prompt(self.level_question()),
            Stage::Solving(search) => Wait::Work(search.status()),
            Stage::Playing(play) => play.wait(),
        }
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Result<(), String> {
        if let Some(play) = self.play() {
            let level = play.position().puzzle.level() as u8;
            let settings = match input {
                Input::Key('Y') if play.is_at_end() => Settings::Ask,
                Input::Key(NEXT_LEVEL) if play.is_at_end() => Settings::Level(play.next_level()),
                _ => return self.go_on(input, cx),
            };
            self.usual_level = level;
            self.is_record = false;
            self.set_up(settings, cx);
        } else {
            match (std::mem::replace(&mut self.stage, Stage::AskingLevel), input) {
                (Stage::Solving(search), _) => self.stage = Stage::Playing(Play::new(search.result()?)),
                (_, Input::Line(line)) => self.take_level(&line, cx)?,
                _ => {}
            }
        }
        if self.play().is_some() {
            cx.say(Message::narration(Message::describing(self)));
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
        view::draw(&self.view(Fraction::DONE)?.for_printing(), &mut figure);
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
        self.describe_in(PAPER_COLUMNS)
    }

    fn describe_in(&self, columns: usize) -> Vec<String> {
        self.play().map_or_else(|| vec![GAME.title.to_uppercase()], |play| words::situation(play.position(), columns))
    }

    fn rows(&self, room: Room) -> usize {
        view::cells::rows(room)
    }

    fn draw_cells(&self, grid: &mut Grid, progress: Fraction) {
        match self.view(progress) {
            Some(view) => view::cells::write(&view, grid),
            None => self.title().write(grid),
        }
    }

    fn draw_pixels(&self, drawing: &mut Drawing, progress: Fraction) {
        match self.view(progress) {
            Some(view) => view::draw(&view, drawing),
            None => self.title().draw(drawing),
        }
    }
}
