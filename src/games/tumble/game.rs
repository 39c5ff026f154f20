//! Turing Tumble as the machine sees it: choosing a puzzle, the bench, and the editor for programs.

use super::benches::Benches;
use super::play::{Bench, Change, Standing, Wish};
use super::view::{cells, large, small};
use super::work::{self, Work};
use super::{Balls, Board, Program as Marbles, Puzzle, cli, sheet};
use crate::machine::text::{counted, sentence};
use crate::machine::{
    Check, Choice, Chooser, Drawing, Editor, Events, Game, Grid, Input, Listing, Outside, Phrase, Picture, Program,
    Progress, Prompt, Record, Replay, Reply, Shelf, Source, Subject, Wait,
};

/// What is typed for a board with no puzzle.
const FREE: &str = "free";
const NEW_PROGRAM: &str = "start: b\nstart_blue: 0\nstart_red: 0\nmem:\n  0: 0\ninstr:\n  0: ijmp 0 B B\n";

pub(crate) static PROGRAM: Program = Program {
    name: "tumble",
    title: "Turing Tumble",
    credit: "By Paul Boswell; solver after barnex",
    summary: "a computer made of falling marbles",
    help: include_str!("help.txt"),
    goes_back: true,
    start: |_| Box::new(Tumble::new(Given::default())),
    open: |record| Ok(Box::new(Tumble { bench: Some(Bench::open(record)?), ..Tumble::new(Given::default()) })),
    list_file: sheet::of_file,
    command_line: cli::COMMAND_LINE,
};

/// What the command line gave.
#[derive(Clone)]
pub struct Given {
    pub puzzle: Option<Source>,
    pub work: Option<Work>,
    pub balls: Option<Balls>,
    pub programs: Shelf,
    /// The name of the program's file, if that is what the work came from.
    pub program: Option<String>,
}

impl Default for Given {
    fn default() -> Self {
        Self { puzzle: None, work: None, balls: None, programs: work::program_shelf(), program: None }
    }
}

pub struct Tumble {
    given: Given,
    puzzles: Shelf,
    chooser: Chooser,
    bench: Option<Bench>,
    others: Benches,
    editor: Option<Editor>,
}

fn check(text: &str, puzzle: Option<&Puzzle>) -> Check {
    match text.parse::<Marbles>() {
        Ok(program) => {
            let size = counted(program.parts(), "instruction");
            let judgement = puzzle.map(|puzzle| Work::Program(program).judge(puzzle));
            let fares = judgement.map_or(String::new(), |judgement| {
                format!(", {} of {} right", judgement.passed(), judgement.cases.len())
            });
            Check { summary: size + &fares, faults: Vec::new() }
        }
        Err(fault) => {
            Check { summary: "1 error".to_owned(), faults: vec![(fault.line.unwrap_or(1), fault.fault.to_string())] }
        }
    }
}

/// The parts that a puzzle is about, which say more of how hard it is than its title does.
fn calls_for(puzzle: &Puzzle) -> String {
    let parts = puzzle.parts();
    let counts = [(parts.bits, "bit"), (parts.gear_bits, "gear bit")].into_iter().filter(|&(count, _)| count > 0);
    let words: Vec<String> = counts.map(|(count, part)| counted(count, part)).collect();
    if words.is_empty() { "no bits".to_owned() } else { words.join(", ") }
}

impl Tumble {
    pub fn new(given: Given) -> Self {
        let chooser =
            Chooser::new(PROGRAM.title, "Place parts on a board, so that falling marbles work out the answer.");
        Self { given, puzzles: work::puzzle_shelf(), chooser, bench: None, others: Benches::default(), editor: None }
    }

    fn offer_puzzles(&mut self, events: &mut Events) {
        self.bench.take().into_iter().for_each(|bench| self.others.put_aside(bench));
        let choice = |name: String| {
            let source = self.puzzles.read(&name).ok()?;
            let parts = calls_for(&source.text.parse().ok()?);
            let standing = self.others.standing(&source);
            let note = standing.map_or(parts, |standing| standing.note().to_owned());
            Some(Choice { is_done: standing > Some(Standing::Begun), ..Choice::new(name, note) })
        };
        let choices = self.puzzles.names().into_iter().filter_map(choice);
        self.chooser.choices = choices.chain([Choice::new(FREE.to_owned(), "no puzzle".to_owned())]).collect();
        events.narrate(self.chooser.describe());
        events.say(Phrase::new(
            "Choose a puzzle by number or name. They grow harder as they go.",
            "Choose one: 1 is easiest.",
        ));
    }

    fn take_up(&mut self, puzzle: Option<Source>, events: &mut Events) -> Result<(), String> {
        let mut bench = Bench::new(puzzle)?;
        events.tell(bench.brief());
        let given = [self.given.balls.take().map(Change::Balls), self.given.work.take().map(Change::Replace)];
        given.into_iter().flatten().try_for_each(|change| bench.change(change, &mut Events::default()))?;
        self.bench = Some(bench);
        Ok(())
    }

    /// Takes up a puzzle with whatever has been built for it before.
    fn return_to(&mut self, puzzle: Option<Source>, events: &mut Events) -> Result<(), String> {
        if let Some(bench) = puzzle.as_ref().and_then(|puzzle| self.others.take(puzzle)) {
            events.tell(self.bench.insert(bench).brief());
            events.say(Phrase::new("This is as you left it. Z clears the board.", "As you left it. Z clears."));
            return Ok(());
        }
        let earlier = puzzle.as_ref().and_then(|puzzle| self.others.earlier_work(puzzle)).cloned();
        self.take_up(puzzle, events)?;
        let Some((bench, work)) = self.bench.as_mut().zip(earlier) else { return Ok(()) };
        let full = "The puzzle's file has changed. Your work is carried over; Z clears the board.";
        events.say(Phrase::new(full, "Changed puzzle. Z clears."));
        bench.change(Change::Replace(work), events)
    }

    fn choose_puzzle(&mut self, word: &str, events: &mut Events) -> Result<(), String> {
        match self.chooser.name(word) {
            "" | "+" => self.chooser.pages_turned += 1,
            "?" => self.offer_puzzles(events),
            name => {
                let puzzle = (!name.eq_ignore_ascii_case(FREE)).then(|| self.puzzles.read(name)).transpose()?;
                self.given.program = None;
                self.return_to(puzzle, events)?;
                events.narrate(self.describe());
            }
        }
        Ok(())
    }

    /// A puzzle's program is kept in a file of the puzzle's name. It starts as whatever is on the bench.
    fn edit(&mut self, events: &mut Events) -> Result<(), String> {
        let Some(bench) = &self.bench else { return Ok(()) };
        let template = match bench.work() {
            Work::Program(program) => Some(program.to_string()),
            Work::Board(board) if *board == Board::EMPTY => None,
            Work::Board(board) => {
                work::program_of(board, bench.work().start(), bench.work().start()).map(|program| program.to_string())
            }
        };
        let name = self.given.program.as_deref().or(bench.name()).unwrap_or(FREE).trim_start_matches("sys:");
        let source = self.given.programs.open_for_editing(name, template.as_deref().unwrap_or(NEW_PROGRAM))?;
        let puzzle = bench.puzzle.clone();
        let check = Box::new(move |text: &str| check(text, puzzle.as_ref()));
        let subject = Subject { reference: include_str!("reference.txt"), case_counts: false, check, caveat: None };
        self.editor = Some(Editor::open(&self.given.programs, source, subject, events));
        Ok(())
    }

    fn finish_editing(&mut self, editor: &Editor, events: &mut Events) -> Result<(), String> {
        let (source, Some(bench)) = (editor.source(), &mut self.bench) else { return Ok(()) };
        if !editor.was_kept() {
            return Ok(());
        }
        let program =
            source.text.parse().map_err(|fault| format!("{} The bench is as it was; E edits.", sentence(fault)))?;
        if bench.work().board().is_some_and(|board| *board != Board::EMPTY) {
            if !editor.was_changed() {
                events.say("Your board stays. To run the program instead, clear the board with Z, then press E.");
                return Ok(());
            }
            events.say("The program takes the board's place. Backing up brings the board back.");
        }
        bench.change(Change::Replace(Work::Program(program)), events)
    }

    fn other_picture(&self) -> &dyn Picture {
        self.editor.as_ref().map_or(&self.chooser, |editor| editor)
    }

    fn bench_in_view(&self) -> Option<&Bench> {
        self.bench.as_ref().filter(|_| self.editor.is_none())
    }
}

impl Game for Tumble {
    fn begin(&mut self, outside: &Outside, events: &mut Events) {
        self.puzzles.connect(outside);
        self.given.programs.connect(outside);
        self.others = Benches::from_saves(&*outside.folder);
        let outcome = match self.given.puzzle.take() {
            puzzle if self.given.work.is_some() => self.take_up(puzzle, events),
            None => Ok(()),
            puzzle => self.return_to(puzzle, events),
        };
        outcome.err().into_iter().for_each(|fault| events.refuse(sentence(fault)));
        if self.bench.is_none() {
            self.offer_puzzles(events);
        }
    }

    fn wait(&self) -> Wait {
        match (&self.editor, &self.bench) {
            (Some(editor), _) => Wait::Prompt(editor.prompt()),
            (None, Some(bench)) => bench.wait(),
            (None, None) => Wait::Prompt(Prompt::new(Reply::Line, "Puzzle: ")),
        }
    }

    fn proceed(&mut self, input: Input, events: &mut Events) {
        let outcome = match (&mut self.editor, &mut self.bench, input) {
            (Some(editor), _, Input::Line(line)) => {
                let is_done = editor.proceed(&line, events);
                self.editor.take_if(|_| is_done).map_or(Ok(()), |editor| self.finish_editing(&editor, events))
            }
            (_, Some(bench), input) => match bench.proceed(input, events) {
                Some(Wish::Edit) => self.edit(events),
                Some(Wish::OtherPuzzle) => {
                    self.offer_puzzles(events);
                    Ok(())
                }
                None => Ok(()),
            },
            (_, None, Input::Line(line)) => self.choose_puzzle(line.trim(), events),
            (_, None, _) => Ok(()),
        };
        outcome.err().into_iter().for_each(|fault| events.refuse(sentence(fault)));
    }

    fn record(&self) -> Option<Record> {
        self.bench.as_ref().map(Bench::record)
    }

    fn is_over(&self) -> bool {
        self.bench.as_ref().is_some_and(|bench| bench.judgement.is_solved())
    }

    fn listing(&self, figure: Drawing) -> Option<Listing> {
        match &self.editor {
            Some(editor) => Some(editor.listing()),
            None => self.bench.as_ref().map(|bench| bench.sheet().listing(figure)),
        }
    }

    fn json(&self) -> serde_json::Value {
        self.bench.as_ref().map_or_else(|| serde_json::json!({}), Bench::json)
    }

    fn replay(&mut self) -> Option<&mut dyn Replay> {
        match &mut self.editor {
            Some(editor) => Some(editor),
            None => self.bench.as_mut().map(|bench| bench as _),
        }
    }
}

impl Picture for Tumble {
    fn describe(&self) -> Vec<String> {
        self.bench_in_view().map_or_else(|| self.other_picture().describe(), Bench::describe)
    }

    fn rows(&self) -> usize {
        if self.bench.is_some() { crate::machine::USUAL_ROWS } else { self.chooser.rows() }
    }

    fn write(&self, grid: &mut Grid, progress: Progress) {
        match self.bench_in_view() {
            Some(bench) => cells::write(&bench.view(progress), grid),
            None => self.other_picture().write(grid, progress),
        }
    }

    fn draw(&self, drawing: &mut Drawing, progress: Progress) {
        match self.bench_in_view() {
            Some(bench) if drawing.is_small() => small::draw(&bench.view(progress), drawing),
            Some(bench) => large::draw(&bench.view(progress), drawing),
            None => self.other_picture().draw(drawing, progress),
        }
    }
}
