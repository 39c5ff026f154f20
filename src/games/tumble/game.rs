//! Turing Tumble as the machine sees it: choosing a puzzle, building on its board, and editing a program for it.

use super::play::{Action, Attainment, Begun, Change, Play};
use super::rules::solution::{Solution, program_of};
use super::view::{cells, large, small};
use super::{Balls, Board, Program, Puzzle, listing, roms};
use crate::machine::game::{
    Check, Choice, ChooserRequest, Context, Controls, EditRequest, Edited, Extras, Game, GameSpec, Input, Language,
    Message, Replay, Wait,
};
use crate::machine::picture::{Drawing, Fraction, Grid, Listing, Picture};
use crate::machine::storage::{FileLibrary, ROM_PREFIX, Record, Source};
use crate::machine::text::Phrase;
use crate::machine::text::{counted, sentence};

/// What is typed for a board with no puzzle.
const FREE: &str = "free";
const NEW_PROGRAM: &str = "start: b\nstart_blue: 0\nstart_red: 0\nmem:\n  0: 0\ninstr:\n  0: ijmp 0 B B\n";

pub(crate) static GAME: GameSpec = GameSpec {
    name: "tumble",
    title: "Turing Tumble",
    credit: "By Paul Boswell; solver after barnex",
    summary: "a computer made of falling marbles",
    help: include_str!("help.txt"),
    start: &|_| Box::new(Tumble::new(Settings::default())),
    open: &|record| Ok(Box::new(Tumble { play: Some(Play::open(record)?), ..Tumble::new(Settings::default()) })),
    extras: Extras {
        file_kinds: &[("toml", "puzzle"), ("ijmp", "marble program")],
        list_file: listing::of_file,
        caption: Play::caption,
        ..Extras::DEFAULT
    },
};

/// What the command line gave.
#[derive(Clone)]
pub struct Settings {
    pub puzzle: Option<Source>,
    pub solution: Option<Solution>,
    pub balls: Option<Balls>,
    pub programs: FileLibrary,
    /// The name of the program's file, if that is what the solution came from.
    pub program: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { puzzle: None, solution: None, balls: None, programs: roms::program_library(), program: None }
    }
}

/// One puzzle after another, each of which is a game of its own.
pub struct Tumble {
    settings: Settings,
    puzzles: FileLibrary,
    /// None while a puzzle is being chosen.
    play: Option<Play>,
    begun: Begun,
}

fn check(text: &str, puzzle: Option<&Puzzle>) -> Check {
    match text.parse::<Program>() {
        Ok(program) => {
            let mut summary = counted(program.parts(), "instruction");
            if let Some(judgement) = puzzle.map(|puzzle| Solution::Program(program).judge(puzzle)) {
                summary += &format!(", {} of {} right", judgement.passed(), judgement.cases.len());
            }
            Check { summary, faults: Vec::new() }
        }
        Err(fault) => {
            Check { summary: "1 error".to_owned(), faults: vec![(fault.line.unwrap_or(1), fault.fault.to_string())] }
        }
    }
}

/// The parts that a puzzle is about, which say more of how hard it is than its title does.
fn main_parts(puzzle: &Puzzle) -> String {
    let parts = puzzle.parts();
    let counts = [(parts.bits, "bit"), (parts.gear_bits, "gear bit")].into_iter().filter(|&(count, _)| count > 0);
    let words: Vec<String> = counts.map(|(count, part)| counted(count, part)).collect();
    if words.is_empty() { "no bits".to_owned() } else { words.join(", ") }
}

impl Tumble {
    pub fn new(settings: Settings) -> Self {
        Self { settings, puzzles: roms::puzzle_library(), play: None, begun: Begun::default() }
    }

    fn offer_puzzles(&mut self, cx: &mut Context) {
        if let Some(play) = self.play.take() {
            self.begun.put_aside(play);
        }
        let puzzles = self.puzzles.clone();
        let marks = self.begun.marks();
        let choices = move || {
            let choice = |(name, source): (String, Result<Source, String>)| {
                let source = source.ok()?;
                let parts = main_parts(&source.text.parse().ok()?);
                let attainment = marks.attainment(&source);
                let note = attainment.map_or(parts, |attainment| attainment.note().to_owned());
                Some(Choice { is_done: attainment > Some(Attainment::Begun), ..Choice::new(name, note) })
            };
            let free = Choice::new(FREE.to_owned(), "no puzzle".to_owned());
            puzzles.read_all().into_iter().filter_map(choice).chain([free]).collect()
        };
        let subtitle = "Place parts on a board, so that falling marbles work out the answer.";
        let advice =
            Phrase::new("Choose a puzzle by number or name. They grow harder as they go.", "Choose one: 1 is easiest.");
        cx.choose(ChooserRequest {
            advice: Some(advice),
            ..ChooserRequest::new(GAME.title, subtitle, "Puzzle: ", choices)
        });
    }

    /// Starts a puzzle afresh, with any board and balls from the command line.
    fn start_puzzle(&mut self, puzzle: Option<Source>, cx: &mut Context) -> Result<(), String> {
        let mut play = Play::new(puzzle)?;
        cx.say(Message::paged(play.brief()));
        let given = [self.settings.balls.take().map(Change::Balls), self.settings.solution.take().map(Change::Replace)];
        for change in given.into_iter().flatten() {
            play.change(change, &mut cx.detached())?;
        }
        self.play = Some(play);
        Ok(())
    }

    /// Takes up a puzzle with whatever has been built for it before.
    fn return_to(&mut self, puzzle: Option<Source>, cx: &mut Context) -> Result<(), String> {
        if let Some(play) = puzzle.as_ref().and_then(|puzzle| self.begun.take(puzzle)) {
            cx.say(Message::paged(self.play.insert(play).brief()));
            cx.say(Phrase::new("This is as you left it. Z clears the board.", "As you left it. Z clears."));
            return Ok(());
        }
        let earlier = puzzle.as_ref().and_then(|puzzle| self.begun.earlier_solution(puzzle)).cloned();
        self.start_puzzle(puzzle, cx)?;
        let Some((play, solution)) = self.play.as_mut().zip(earlier) else { return Ok(()) };
        let full = "The puzzle's file has changed. Your work is carried over; Z clears the board.";
        cx.say(Phrase::new(full, "Changed puzzle. Z clears."));
        play.change(Change::Replace(solution), cx)
    }

    fn choose_puzzle(&mut self, name: &str, cx: &mut Context) -> Result<(), String> {
        let puzzle = (!name.eq_ignore_ascii_case(FREE)).then(|| self.puzzles.read(name)).transpose()?;
        self.settings.program = None;
        self.return_to(puzzle, cx)?;
        cx.say(Message::narration(self.describe()));
        Ok(())
    }

    /// A puzzle's program is kept in a file of the puzzle's name. It starts as whatever has been built.
    fn edit(&self, cx: &mut Context) -> Result<(), String> {
        let Some(play) = &self.play else { return Ok(()) };
        let lever = play.solution().start();
        let template = match play.solution() {
            Solution::Program(program) => Some(program.to_string()),
            Solution::Board(board) if *board == Board::EMPTY => None,
            Solution::Board(board) => program_of(board, lever, lever).map(|program| program.to_string()),
        };
        let name = self.settings.program.as_deref().or(play.name()).unwrap_or(FREE).trim_start_matches(ROM_PREFIX);
        let library = self.settings.programs.clone();
        let source = library.open_for_editing(name, template.as_deref().unwrap_or(NEW_PROGRAM))?;
        let puzzle = play.puzzle.clone();
        let language = Language::new(include_str!("reference.txt"), move |text| check(text, puzzle.as_ref()));
        cx.edit(EditRequest { library, source, language });
        Ok(())
    }
}

fn take_program(play: &mut Play, edited: Edited, cx: &mut Context) -> Result<(), String> {
    if !edited.was_kept {
        return Ok(());
    }
    let program =
        edited.source.text.parse().map_err(|fault| format!("{} The bench is as it was; E edits.", sentence(fault)))?;
    if play.solution().board().is_some_and(|board| *board != Board::EMPTY) {
        if !edited.was_changed {
            cx.say("Your board stays. To run the program instead, clear the board with Z, then press E.");
            return Ok(());
        }
        cx.say("The program takes the board's place. Backing up brings the board back.");
    }
    play.change(Change::Replace(Solution::Program(program)), cx)
}

impl Game for Tumble {
    fn begin(&mut self, cx: &mut Context) -> Result<(), String> {
        let folder = &cx.services().folder;
        self.puzzles.connect(folder);
        self.settings.programs.connect(folder);
        self.begun = Begun::from_saves(GAME.name, &**folder);
        let outcome = match self.settings.puzzle.take() {
            puzzle if self.settings.solution.is_some() => self.start_puzzle(puzzle, cx),
            None => Ok(()),
            puzzle => self.return_to(puzzle, cx),
        };
        if self.play.is_none() {
            self.offer_puzzles(cx);
        }
        outcome
    }

    fn wait(&self) -> Wait {
        self.play.as_ref().map_or(Wait::End, Play::wait)
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Result<(), String> {
        match (input, &mut self.play) {
            (Input::Chosen(names), _) => self.choose_puzzle(&names.concat(), cx),
            (Input::Edited(edited), Some(play)) => take_program(play, edited, cx),
            (Input::Key(key), Some(play)) => match play.dispatch(key, cx)? {
                Some(Action::Edit) => self.edit(cx),
                Some(Action::OtherPuzzle) => {
                    self.offer_puzzles(cx);
                    Ok(())
                }
                action => action.map_or(Ok(()), |action| play.act(action, cx)),
            },
            (input, play) => play.as_mut().map_or(Ok(()), |play| play.handle(input, cx)),
        }
    }

    fn record(&self) -> Option<&Record> {
        self.play.as_ref().map(Play::record)
    }

    fn is_over(&self) -> bool {
        self.play.as_ref().is_some_and(|play| play.judgement.is_solved())
    }

    fn listing(&self, figure: Drawing) -> Option<Listing> {
        self.play.as_ref().map(|play| play.sheet().listing(figure))
    }

    fn json(&self) -> serde_json::Value {
        self.play.as_ref().map_or_else(|| serde_json::json!({}), Play::json)
    }

    fn replay(&mut self) -> Option<&mut dyn Replay> {
        self.play.as_mut().map(|play| play as _)
    }
}

impl Picture for Tumble {
    fn describe(&self) -> Vec<String> {
        self.play.as_ref().map_or(Vec::new(), Play::describe)
    }

    fn draw_cells(&self, grid: &mut Grid, progress: Fraction) {
        if let Some(play) = &self.play {
            cells::write(&play.view(progress), grid);
        }
    }

    fn draw_pixels(&self, drawing: &mut Drawing, progress: Fraction) {
        match &self.play {
            Some(play) if drawing.is_compact() => small::draw(&play.view(progress), drawing),
            Some(play) => large::draw(&play.view(progress), drawing),
            None => {}
        }
    }
}
