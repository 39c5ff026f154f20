//! Turing Tumble as the machine sees it: choosing a puzzle, building on its board, and editing a program for it.

use super::play::{Action, Begun, Change, Earlier, Play};
use super::progress::SolvedPuzzles;
use super::puzzle_list::{self, FREE};
use super::rules::import::is_url;
use super::rules::solution::{Loaded, Solution, Terms, program_of};
use super::view::{View, cells, large, small};
use super::{Balls, Program, Puzzle, listing, roms};
use crate::machine::game::{
    Achievements, Check, Context, Controls, EditRequest, Edited, Extras, Game, GameSpec, Input, Language, Message,
    Replay, Wait, Work,
};
use crate::machine::picture::{Drawing, Fraction, Grid, Listing, PAPER_COLUMNS, Picture, Room};
use crate::machine::storage::{FileLibrary, ROM_PREFIX, Record, Source, saved_records};
use crate::machine::text::{Phrase, counted, sentence};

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
        primer: "Lay parts from D1 down to a lever, so that the balls meet the goal. / sends a ball down left, and \\ down \
                 right. D deletes, V types the board, SPACE runs, H hints, and ? lists the keys.",
        file_kinds: &[("toml", "puzzle"), ("ijmp", "marble program")],
        list_file: listing::of_file,
        caption: Play::caption,
        exhibit: super::exhibit::EXHIBIT,
        ..Extras::DEFAULT
    },
};

/// What the command line gave.
#[derive(Clone)]
pub struct Settings {
    pub puzzle: Option<Source>,
    /// Whether the free board was named in place of a puzzle.
    pub is_free: bool,
    pub solution: Option<Solution>,
    /// What a link locks and allows, which holds on a free board.
    pub terms: Option<Terms>,
    pub balls: Option<Balls>,
    pub programs: FileLibrary,
    /// The name of the program's file, if that is what the solution came from.
    pub program: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            puzzle: None,
            is_free: false,
            solution: None,
            terms: None,
            balls: None,
            programs: roms::program_library(),
            program: None,
        }
    }
}

/// One puzzle after another, each of which is a game of its own.
pub struct Tumble {
    settings: Settings,
    puzzles: FileLibrary,
    /// None while a puzzle is being chosen.
    play: Option<Play>,
    /// The chosen puzzle, while its saved game is being replayed.
    opening: Option<(Source, Work<Earlier>)>,
    begun: Begun,
    solved: Achievements<SolvedPuzzles>,
}

impl Settings {
    pub fn load(&mut self, Loaded { solution, balls, terms }: Loaded) {
        self.solution = Some(solution);
        self.balls = balls;
        self.terms = Some(terms).filter(|terms| *terms != Terms::FREE);
    }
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

impl Tumble {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            puzzles: roms::puzzle_library(),
            play: None,
            opening: None,
            begun: Begun::default(),
            solved: Achievements::default(),
        }
    }

    /// Puts the game aside. If it was solved, returns the name of the next puzzle.
    fn leave_puzzle(&mut self) -> Option<String> {
        let play = self.play.take()?;
        let solved = play.name().filter(|_| play.judgement.is_solved());
        let next = solved.and_then(|name| puzzle_list::puzzle_after(&self.puzzles, name));
        self.begun.put_aside(play);
        next
    }

    fn offer_puzzles(&self, next: Option<String>, cx: &mut Context) {
        cx.choose(puzzle_list::request(self.puzzles.clone(), self.solved.get().clone(), self.begun.names(), next));
    }

    /// Starts a puzzle afresh, with any board and balls from the command line.
    fn start_puzzle(&mut self, puzzle: Option<Source>, cx: &mut Context) -> Result<(), String> {
        let mut play = Play::new(puzzle)?;
        let terms = self.settings.terms.take().filter(|_| play.puzzle.is_none());
        let given = [
            terms.map(Change::Terms),
            self.settings.balls.take().map(Change::Balls),
            self.settings.solution.take().map(Change::Replace),
        ];
        for change in given.into_iter().flatten() {
            play.change(change, &mut cx.detached())?;
        }
        cx.say(Message::whole(play.brief()));
        cx.say(Message::narration(play.lesson_in_words()));
        self.play = Some(play);
        Ok(())
    }

    /// Takes up a puzzle with whatever has been built for it before.
    fn return_to(&mut self, puzzle: Source, earlier: Earlier, cx: &mut Context) -> Result<(), String> {
        match earlier {
            Earlier::Game(play) => {
                cx.say(Message::whole(self.play.insert(*play).brief()));
                cx.say(Phrase::new("This is as you left it. Z clears the board.", "As you left it. Z clears."));
                Ok(())
            }
            Earlier::Work(change) => {
                self.start_puzzle(Some(puzzle), cx)?;
                let full = "The puzzle's file has changed. Your work is carried over; Z clears the board.";
                cx.say(Phrase::new(full, "Changed puzzle. Z clears."));
                self.play.as_mut().map_or(Ok(()), |play| play.carry_over(*change, cx))
            }
            Earlier::Nothing => self.start_puzzle(Some(puzzle), cx),
        }
    }

    /// Takes a name from the list. A link in its place opens on the free board.
    fn choose_puzzle(&mut self, name: &str, cx: &mut Context) -> Result<(), String> {
        self.settings.program = None;
        if is_url(name) {
            self.settings.load(Loaded::parse(name)?);
        }
        if is_url(name) || name.eq_ignore_ascii_case(FREE) {
            self.start_puzzle(None, cx)?;
        } else {
            let puzzle = self.puzzles.read(name)?;
            if let Some(play) = self.begun.take_left(&puzzle) {
                self.return_to(puzzle, Earlier::Game(Box::new(play)), cx)?;
            } else if let Some(candidates) = self.begun.take_candidates(&puzzle) {
                self.opening = Some((puzzle, cx.start_reading(|| candidates.open())));
            } else {
                self.start_puzzle(Some(puzzle), cx)?;
            }
        }
        cx.say(Message::narration(Message::describing(self)));
        Ok(())
    }

    /// Goes on once the chosen puzzle's saved game has been replayed.
    fn finish_opening(&mut self, puzzle: Source, work: Work<Earlier>, cx: &mut Context) -> Result<(), String> {
        let outcome = work.result().and_then(|earlier| self.return_to(puzzle, earlier, cx));
        cx.say(Message::narration(Message::describing(self)));
        if self.play.is_none() {
            self.offer_puzzles(None, cx);
        }
        outcome
    }

    /// Carries out what a key or a click asked for, here if it leaves the board.
    fn act(&mut self, action: Action, cx: &mut Context) -> Result<(), String> {
        match action {
            Action::Edit => self.edit(cx),
            Action::NextPuzzle if !self.is_over() => Err("nothing is solved yet; O lists the puzzles".to_owned()),
            Action::OtherPuzzle | Action::NextPuzzle => {
                let next = self.leave_puzzle();
                let outcome = match &next {
                    Some(name) if action == Action::NextPuzzle => self.choose_puzzle(name, cx),
                    _ => Ok(()),
                };
                if self.play.is_none() && self.opening.is_none() {
                    self.offer_puzzles(next, cx);
                }
                outcome
            }
            _ => self.play.as_mut().map_or(Ok(()), |play| play.act(action, cx)),
        }
    }

    fn take_input(&mut self, input: Input, cx: &mut Context) -> Result<(), String> {
        if let Some((puzzle, work)) = self.opening.take() {
            return self.finish_opening(puzzle, work, cx);
        }
        let action = match (input, &mut self.play) {
            (Input::Chosen(names), _) => return self.choose_puzzle(&names.concat(), cx),
            (_, None) => None,
            (Input::Key(key), Some(play)) => play.dispatch(key, cx)?,
            (Input::Click(name), Some(play)) => play.click(&name, cx)?,
            (Input::Paste(text), Some(play)) => return play.paste(&text, cx),
            (Input::Edited(edited), Some(play)) => return take_program(play, edited, cx),
            (input, Some(play)) => return play.handle(input, cx),
        };
        action.map_or(Ok(()), |action| self.act(action, cx))
    }

    /// Adds a solution to the progress, if it is the best yet. One that has only been opened is not counted.
    fn note_score(&mut self, cx: &mut Context) {
        let Some(play) = self.play.as_ref().filter(|play| play.record().revision() > 0) else { return };
        if let Some((puzzle, score)) = play.source().zip(play.score())
            && self.solved.get().is_improved_by(puzzle, score)
        {
            let puzzle = puzzle.clone();
            self.solved.update(cx, move |solved| solved.add(&puzzle, score));
        }
    }

    /// The game's picture, with the player's progress in its ending.
    fn view(&self, progress: Fraction) -> Option<View<'_>> {
        let play = self.play.as_ref()?;
        let mut view = play.view(progress);
        if let Some((success, puzzle)) = view.success.as_mut().zip(play.source()) {
            success.fewest = self.solved.get().best(puzzle).filter(|best| !best.helped).and_then(|best| best.parts);
            success.puzzles_solved = self.solved.get().count();
        }
        Some(view)
    }

    /// A puzzle's program is kept in a file of the puzzle's name. It starts as whatever has been built.
    fn edit(&self, cx: &mut Context) -> Result<(), String> {
        let Some(play) = &self.play else { return Ok(()) };
        let lever = play.solution().start(play.balls());
        let template = match play.solution() {
            Solution::Program(program) => Some(program.to_string()),
            Solution::Board(board) if *board == play.terms().setup => None,
            Solution::Board(board) => program_of(board, lever, play.puzzle.as_ref()).map(|program| program.to_string()),
        };
        let name = self.settings.program.as_deref().or(play.name()).unwrap_or(FREE).trim_start_matches(ROM_PREFIX);
        let library = self.settings.programs.clone();
        let source = library.open_for_editing(name, template.as_deref().unwrap_or(NEW_PROGRAM))?;
        let puzzle = play.puzzle.clone();
        let language = Language::new(include_str!("reference.txt"), move |text| check(text, puzzle.as_ref()));
        let language = Language { crib: include_str!("crib.txt"), ..language };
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
    if play.solution().board().is_some_and(|board| *board != play.terms().setup) {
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
        let folder = cx.services().folder.clone();
        self.puzzles.connect(&folder);
        self.settings.programs.connect(&folder);
        let records = saved_records(&*folder, GAME.name);
        self.solved = Achievements::load(GAME.name, cx, SolvedPuzzles::from_saves);
        if !self.solved.is_kept() {
            // A script has no file of progress, so its list is marked from its saved games.
            let from_saves = SolvedPuzzles::from_saves(&records);
            self.solved.update(cx, move |solved| solved.clone_from(&from_saves));
        }
        self.begun = Begun::new(records);
        let outcome = match self.settings.puzzle.take() {
            puzzle if self.settings.solution.is_some() || self.settings.is_free => self.start_puzzle(puzzle, cx),
            None => Ok(()),
            Some(puzzle) => {
                let earlier = self.begun.take_candidates(&puzzle).map_or(Earlier::Nothing, |games| games.open());
                self.return_to(puzzle, earlier, cx)
            }
        };
        self.note_score(cx);
        if self.play.is_none() {
            self.offer_puzzles(None, cx);
        }
        outcome
    }

    fn wait(&self) -> Wait {
        match &self.opening {
            Some((_, work)) => Wait::Work(work.status()),
            None => self.play.as_ref().map_or(Wait::End, Play::wait),
        }
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Result<(), String> {
        let outcome = self.take_input(input, cx);
        self.note_score(cx);
        outcome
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
        self.describe_in(PAPER_COLUMNS)
    }

    fn describe_in(&self, columns: usize) -> Vec<String> {
        self.play.as_ref().map_or(Vec::new(), |play| play.describe(columns))
    }

    fn rows(&self, room: Room) -> usize {
        cells::rows(room)
    }

    fn draw_cells(&self, grid: &mut Grid, progress: Fraction) {
        if let Some(view) = self.view(progress) {
            cells::write(&view, grid);
        }
    }

    fn draw_pixels(&self, drawing: &mut Drawing, progress: Fraction) {
        match self.view(progress) {
            Some(view) if drawing.is_compact() => small::draw(&view, drawing),
            Some(view) => large::draw(&view, drawing),
            None => {}
        }
    }
}
