//! `tumble solve`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use clap::{Args, value_parser};
use serde_json::json;

use super::super::listing::Sheet;
use super::super::{
    Answer, Board, Effort, LayoutResult, LayoutSearch, Parts, Program, Progress, Puzzle, SharedBoard, Solver,
};
use super::layout::{SearchOptions, assuming};
use super::{RunOptions, read_puzzle, read_with};
use crate::games::tumble::rules::solution::{Solution, Terms, program_of};
use crate::machine::text::counted;
use crate::tools::{Report, ToolContext, ToolError, Watch};

/// The most bits for which the search over programs takes only a moment.
const FEW_BITS: usize = 4;

#[derive(Args)]
pub struct Options {
    /// A .toml file, or a built-in puzzle
    #[arg(required_unless_present = "sequence", conflicts_with = "sequence")]
    puzzle: Option<PathBuf>,
    /// The puzzle is to put out these balls, such as brrbbb
    #[arg(long, value_name = "BALLS", value_parser = Puzzle::sequence)]
    sequence: Option<Puzzle>,
    /// Begin with this board's parts fixed, or only its locked ones. A Tumble Together link gives the parts and balls too
    #[arg(long, value_name = "FILE|URL")]
    setup: Option<PathBuf>,
    /// Allow all the gear bits in the box
    #[arg(long)]
    gears: bool,
    /// Allow no gear bits, and as many more plain ones
    #[arg(long, conflicts_with = "gears")]
    no_gears: bool,
    /// Allow so many plain bits
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=i64::from(Parts::BOX.bits)))]
    bits: Option<u8>,
    /// Allow so many interceptors
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=i64::from(Parts::BOX.interceptors)))]
    interceptors: Option<u8>,
    #[command(flatten)]
    run: RunOptions,
    /// List the smallest solutions that differ in more than names, up to N of them [default: 1000]
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "1000")]
    #[arg(conflicts_with_all = ["layout", "fewest"], value_parser = value_parser!(u32).range(1..=Solver::MAX_LISTED as i64))]
    all: Option<u32>,
    /// The answer must fit the real board, even if that takes more parts
    #[arg(long)]
    layout: bool,
    /// Find the board with the fewest parts of all kinds, and say whether that is proven
    #[arg(long)]
    fewest: bool,
    #[command(flatten)]
    search: SearchOptions,
}

impl Options {
    fn puzzle(&self, tools: &dyn ToolContext) -> Result<Puzzle, ToolError> {
        let mut puzzle = match (&self.sequence, &self.puzzle) {
            (Some(puzzle), _) => puzzle.clone(),
            (None, word) => read_puzzle(word.as_deref().unwrap_or(Path::new("")), tools)?,
        };
        if let Some(word) = &self.setup {
            let shared =
                read_with(word, tools, |text| SharedBoard::from_text(text).map_err(|fault| fault.to_string()))?;
            puzzle = shared.challenge_balls().into_iter().fold(puzzle, Puzzle::with_balls);
            puzzle = puzzle.with_setup(&shared).map_err(ToolError::failed)?;
        }
        let mut parts = puzzle.parts();
        if self.gears {
            (parts.gear_bits, parts.gears) = (Parts::BOX.gear_bits, Parts::BOX.gears);
        } else if self.no_gears {
            (parts.bits, parts.gear_bits) = (Parts::BOX.bits.min(parts.bits + parts.gear_bits), 0);
        }
        (parts.bits, parts.interceptors) =
            (self.bits.unwrap_or(parts.bits), self.interceptors.unwrap_or(parts.interceptors));
        puzzle = self.run.balls.into_iter().fold(puzzle, Puzzle::with_balls);
        self.run.start.into_iter().fold(puzzle, Puzzle::with_start).with_parts(parts).map_err(ToolError::usage)
    }
}

/// A program with a comment on its size, so that the text can be run as it stands.
fn report(program: &Program, minimal: bool) -> Report {
    let claim = if minimal { "proven the fewest" } else { "not proven the fewest" };
    let gears =
        if program.gear_bits() > 0 { format!(", {} of them gear bits", program.gear_bits()) } else { String::new() };
    Report {
        text: format!("# {}{gears}: {claim}.\n{program}\n", counted(program.parts(), "bit")),
        json: json!({
            "program": program.to_string(),
            "parts": program.parts(),
            "gear_bits": program.gear_bits(),
            "minimal": minimal,
        }),
    }
}

/// The report that there is no program. `at_least` is what is known if that is not proven.
fn none_found(text: String, at_least: Option<usize>) -> Report {
    let json =
        json!({ "program": null, "parts": null, "minimal": false, "proven": at_least.is_none(), "at_least": at_least });
    Report { text, json }
}

/// The smallest programs, whether they are proven so, and whether they are all that there are.
fn programs(puzzle: &Puzzle, most: Option<u32>, watch: &Watch) -> Result<(Vec<Program>, bool, bool), ToolError> {
    let progress = |Progress { parts, gears, fraction }| {
        (watch.report)(&format!("Trying {parts} bits{}", if gears { " with gears" } else { "" }), fraction);
    };
    let solver = Solver::new().cancel_on(&watch.cancelled).on_progress(&progress);
    Err(ToolError::Negative(match most.map_or(solver, |most| solver.list(most as usize)).solve(puzzle) {
        Answer::Solved { programs, minimal, complete } => return Ok((programs, minimal, complete)),
        Answer::Impossible => none_found("It is proven that there is no solution within these parts.".to_owned(), None),
        Answer::Cancelled { at_least } => {
            none_found(format!("Stopped. No solution has fewer than {}.", counted(at_least, "bit")), Some(at_least))
        }
    }))
}

/// Whether it is quickly shown that no board that keeps the set-up has fewer bits than this.
fn needs_bits(puzzle: &Puzzle, bits: usize) -> bool {
    let fixed = puzzle.setup().parts().filter(|(_, part)| part.value().is_some()).count();
    if bits <= fixed.max(puzzle.named_bits()) {
        return true;
    } else if bits > FEW_BITS + 1 {
        return false;
    }
    let enough = AtomicBool::new(false);
    let progress = |progress: Progress| enough.store(progress.parts >= bits, Ordering::Relaxed);
    Solver::new().cancel_on(&enough).on_progress(&progress).solve(puzzle).program().is_none_or(|it| it.parts() >= bits)
}

/// The sheet for a solution, with the case that has the most balls.
fn sheet(puzzle: &Puzzle, solution: Solution) -> Sheet<'_> {
    let case = puzzle.cases().iter().max_by_key(|case| case.balls[case.start]).unwrap_or(&puzzle.cases()[0]);
    let sheet = Sheet::new(puzzle.title(), solution, case.balls, case.start);
    Sheet { puzzle: Some(puzzle), case: Some(case), terms: Terms::of(Some(puzzle)), ..sheet }
}

pub fn solve(options: &Options, tools: &dyn ToolContext) -> Result<Report, ToolError> {
    let puzzle = options.puzzle(tools)?;
    if puzzle.has_setup() && options.all.is_some() {
        return Err(ToolError::usage("--all lists programs, and only a board can keep this puzzle's set-up"));
    } else if options.layout || options.fewest || puzzle.has_setup() {
        return solve_on_board(&puzzle, options, tools);
    }
    let (programs, minimal, complete) = programs(&puzzle, options.all, &options.search.watch(tools))?;
    let mut found = report(&programs[0], minimal);
    if options.all.is_some() {
        let ending = if complete { "There are no others of this size" } else { "There may be more" };
        found.text = programs.iter().map(|program| report(program, minimal).text).collect();
        found.text += &format!("# {}. {ending}.", counted(programs.len(), "solution"));
        (found.json["programs"], found.json["complete"]) =
            (programs.iter().map(ToString::to_string).collect(), complete.into());
    }
    options.search.hand_over(&sheet(&puzzle, Solution::Program(programs[0].clone())), found, tools)
}

fn solve_on_board(puzzle: &Puzzle, options: &Options, tools: &dyn ToolContext) -> Result<Report, ToolError> {
    let watch = options.search.watch(tools);
    // The smallest program takes no account of a set-up, and may be far harder to find than a board that keeps one.
    let least = (!puzzle.has_setup()).then(|| programs(puzzle, None, &watch)).transpose()?;
    let least = least.as_ref().map(|(programs, minimal, _)| (&programs[0], *minimal));
    let mut so_far = least.map_or_else(|| none_found(String::new(), None), |(least, minimal)| report(least, minimal));
    (so_far.json["total_parts"], so_far.json["fewest"]) = (json!(null), false.into());

    let mut at_least = 0;
    let search = |search: LayoutSearch| {
        // The program's own board is tried first, since no ball falls off that, even beyond the puzzle's cases.
        let own = least.map(|(least, _)| search.effort(Effort::seconds(1)).program_for(least, puzzle));
        let own = match own {
            Some(LayoutResult::Found(layout)) if layout.board.judge(puzzle).solved() => Some(layout),
            _ => None,
        };
        if !options.fewest {
            return own.map_or_else(|| search.puzzle(puzzle), LayoutResult::Found);
        }
        let fewest = search.fewest_beating(puzzle, own.map(|layout| layout.board));
        at_least = fewest.at_least;
        fewest.result
    };
    let assumption = puzzle.assumption();
    let board: Board = options.search.find(&watch, so_far, assumption.as_deref(), search)?.board;
    drop(watch);

    let total = board.inventory().total();
    let mut sheet = sheet(puzzle, Solution::Board(board.clone()));
    let program =
        program_of(&board, sheet.start, Some(puzzle)).ok_or_else(|| ToolError::failed("the board has no program"))?;
    let bits = program.parts();
    let minimal = least.map_or_else(|| needs_bits(puzzle, bits), |(least, minimal)| minimal && least.parts() == bits);
    let mut found = report(&program, minimal);
    found.json["fewest"] = (total <= at_least).into();
    found.json["par"] = puzzle.par().into();
    if options.fewest {
        let claim = match total <= at_least {
            true => "proven the fewest".to_owned(),
            false => format!("not proven the fewest, but no board has fewer than {at_least}"),
        };
        sheet.notes.push(format!("{} in all: {claim}.{}", counted(total, "part"), assuming(assumption.as_deref())));
        (found.json["total_at_least"], found.json["assumes"]) = (at_least.into(), assumption.into());
    } else if let Some((least, _)) = least.filter(|(least, _)| least.parts() != bits) {
        sheet.notes.push(format!("A program can do it with {}, but no board was found for so few.", least.parts()));
    }
    options.search.hand_over(&sheet, found, tools)
}
