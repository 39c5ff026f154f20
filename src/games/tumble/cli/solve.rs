//! `tumble solve` and `tumble layout`.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::Duration;

use clap::{Args, value_parser};
use serde_json::{Value, json};

use super::super::listing::Sheet;
use super::super::{Answer, Effort, Layout, LayoutResult, LayoutSearch, Parts, Program, Progress, Puzzle, Solver};
use super::{RunOptions, read_puzzle, read_solution, text_of};
use crate::games::tumble::rules::solution::{ALL_BALLS, Solution, program_of};
use crate::machine::text::{counted, sentence};
use crate::tools::{PrintOptions, Report, ToolContext, ToolError, Watch};

const WEEK: i64 = 7 * 24 * 3600;

#[derive(Args)]
pub struct SearchOptions {
    /// Stop after this long, as control-C does, and say what is known by then
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..=WEEK))]
    time_limit: Option<u32>,
    /// Give up on a layout after about so many seconds' work, which ends alike on every machine
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = value_parser!(u32).range(1..=WEEK))]
    effort: u32,
    #[command(flatten)]
    print: PrintOptions,
}

#[derive(Args)]
pub struct Options {
    /// A .toml file, or a built-in puzzle
    #[arg(required_unless_present = "sequence", conflicts_with = "sequence")]
    puzzle: Option<PathBuf>,
    /// The puzzle is to put out these balls, such as brrbbb
    #[arg(long, value_name = "BALLS", value_parser = Puzzle::sequence)]
    sequence: Option<Puzzle>,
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
    #[arg(conflicts_with = "layout", value_parser = value_parser!(u32).range(1..=Solver::MAX_LISTED as i64))]
    all: Option<u32>,
    /// The answer must fit the real board, even if that takes more parts
    #[arg(long)]
    layout: bool,
    #[command(flatten)]
    search: SearchOptions,
}

impl Options {
    fn puzzle(&self, tools: &dyn ToolContext) -> Result<Puzzle, ToolError> {
        let mut puzzle = match (&self.sequence, &self.puzzle) {
            (Some(puzzle), _) => puzzle.clone(),
            (None, word) => read_puzzle(word.as_deref().unwrap_or(Path::new("")), tools)?,
        };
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

impl SearchOptions {
    fn watch(&self, tools: &dyn ToolContext) -> Watch {
        tools.watch(self.time_limit.map(|seconds| Duration::from_secs(seconds.into())))
    }

    /// Runs a search for a board. If it finds none, the answer is `so_far` and the reason.
    fn find(
        &self,
        watch: &Watch,
        mut so_far: Report,
        search: impl Fn(LayoutSearch) -> LayoutResult,
    ) -> Result<Layout, ToolError> {
        let progress = |spent| (watch.report)("Laying out", spent);
        let settings =
            LayoutSearch::new().effort(Effort::seconds(self.effort)).cancel_on(&watch.cancelled).on_progress(&progress);
        let (words, proven) = match search(settings) {
            LayoutResult::Found(layout) => return Ok(*layout),
            LayoutResult::Impossible(obstacle) => (format!("It is proven that no board will do: {obstacle}."), true),
            LayoutResult::GaveUp if watch.cancelled.load(Ordering::Relaxed) => {
                ("Stopped without a board.".to_owned(), false)
            }
            LayoutResult::GaveUp => {
                ("The search gave up without a board. There may still be one: try more --effort.".to_owned(), false)
            }
        };
        so_far.text += &words;
        (so_far.json["board"], so_far.json["url"], so_far.json["proven"]) = (Value::Null, Value::Null, proven.into());
        Err(ToolError::Negative(so_far))
    }

    /// Adds a sheet's board to a report, and prints the sheet if that was asked for.
    fn hand_over(&self, sheet: &Sheet, mut report: Report, tools: &dyn ToolContext) -> Result<Report, ToolError> {
        if let Some(board) = sheet.solution.board() {
            report.text += &text_of(&sheet.text());
            (report.json["board"], report.json["url"]) = (board.to_string().into(), board.url(sheet.balls).into());
        }
        tools.print(&self.print, &|figure| sheet.listing(figure))?;
        Ok(report)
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

fn none_found(text: String, at_least: Option<usize>) -> ToolError {
    let json =
        json!({ "program": null, "parts": null, "minimal": false, "proven": at_least.is_none(), "at_least": at_least });
    ToolError::Negative(Report { text, json })
}

pub fn solve(options: &Options, tools: &dyn ToolContext) -> Result<Report, ToolError> {
    let (puzzle, watch) = (options.puzzle(tools)?, options.search.watch(tools));
    let progress = |Progress { parts, gears, fraction }| {
        (watch.report)(&format!("Trying {parts} bits{}", if gears { " with gears" } else { "" }), fraction);
    };
    let solver = Solver::new().cancel_on(&watch.cancelled).on_progress(&progress);
    let (programs, minimal, complete) =
        match options.all.map_or(solver, |most| solver.list(most as usize)).solve(&puzzle) {
            Answer::Solved { programs, minimal, complete } => (programs, minimal, complete),
            Answer::Impossible => {
                return Err(none_found("It is proven that there is no solution within these parts.".to_owned(), None));
            }
            Answer::Cancelled { at_least } => {
                return Err(none_found(
                    format!("Stopped. No solution has fewer than {}.", counted(at_least, "bit")),
                    Some(at_least),
                ));
            }
        };
    let case = puzzle.cases().iter().max_by_key(|case| case.balls[case.start]).unwrap_or(&puzzle.cases()[0]);
    let sheet =
        |solution| Sheet { puzzle: Some(&puzzle), ..Sheet::new(puzzle.title(), solution, case.balls, case.start) };
    let (least, mut found) = (&programs[0], report(&programs[0], minimal));
    if options.layout {
        // The program's own board is tried first, since no ball falls off that, even beyond the puzzle's cases.
        let search = |search: LayoutSearch| match search.effort(Effort::seconds(1)).program(least) {
            LayoutResult::Found(layout) if layout.board.judge(&puzzle).solved() => LayoutResult::Found(layout),
            _ => search.puzzle(&puzzle),
        };
        if puzzle.named_bits() > 0 {
            found.text += "On a board, the puzzle's registers must be the first bits in reading order.\n";
        }
        let board = options.search.find(&watch, found, search)?.board;
        drop(watch);
        let program = program_of(&board, case.start, puzzle.parts().only_lever.unwrap_or(case.start))
            .unwrap_or_else(|| least.clone());
        let is_least = program.parts() == least.parts();
        let notes = (!is_least)
            .then(|| format!("A program can do it with {}, but no board was found for so few.", least.parts()));
        let sheet = Sheet { notes: notes.into_iter().collect(), ..sheet(Solution::Board(board)) };
        return options.search.hand_over(&sheet, report(&program, minimal && is_least), tools);
    }
    drop(watch);
    if options.all.is_some() {
        let ending = if complete { "There are no others of this size" } else { "There may be more" };
        found.text = programs.iter().map(|program| report(program, minimal).text).collect();
        found.text += &format!("# {}. {ending}.", counted(programs.len(), "solution"));
        (found.json["programs"], found.json["complete"]) =
            (programs.iter().map(ToString::to_string).collect(), complete.into());
    }
    options.search.hand_over(&sheet(Solution::Program(least.clone())), found, tools)
}

pub fn lay_out(
    file: &Path,
    run: &RunOptions,
    options: &SearchOptions,
    tools: &dyn ToolContext,
) -> Result<Report, ToolError> {
    let (solution, own_balls) = read_solution(file, tools)?;
    let (balls, start) = (run.balls.or(own_balls).unwrap_or(ALL_BALLS), run.start.unwrap_or(solution.start()));
    let program = match solution {
        Solution::Program(program) => program.with_start(start),
        Solution::Board(board) => program_of(&board, start, start)
            .ok_or_else(|| ToolError::failed("the board has more than 3 interceptors"))?,
    };
    let nothing = || Report { text: String::new(), json: json!({}) };
    let Layout { board, cells, for_any_memory } =
        options.find(&options.watch(tools), nothing(), |search| search.program(&program))?;

    let pegs = |address: usize| cells[address].pegs.iter().map(ToString::to_string).collect::<Vec<_>>();
    let place = |address: usize| match (pegs(address).join(" and "), cells[address].mirrored) {
        (pegs, _) if pegs.is_empty() => format!("{address} is never turned"),
        (pegs, mirrored) => format!("{address} is on {pegs}{}", if mirrored { " (mirrored: left is 1)" } else { "" }),
    };
    let places: Vec<String> = (0..cells.len()).map(place).collect();
    let mut notes: Vec<String> =
        (!places.is_empty()).then(|| sentence(format!("address {}", places.join(", ")))).into_iter().collect();
    let first_pegs = cells.iter().filter_map(|cell| cell.pegs.first());
    let is_reordered = !first_pegs.is_sorted() || cells.iter().any(|cell| cell.mirrored);
    notes.extend(
        is_reordered.then(|| "So `run` and `judge`, which read the board like a page, see other bits.".to_owned()),
    );
    notes.extend((!for_any_memory).then(|| "The board follows the program only from its own first memory.".to_owned()));
    let bits: Vec<Value> =
        (0..cells.len()).map(|address| json!({ "pegs": pegs(address), "mirrored": cells[address].mirrored })).collect();
    let title =
        file.file_stem().filter(|_| tools.has_file(file)).map_or("Layout".into(), |stem| stem.to_string_lossy());
    let sheet = Sheet { program: Some(&program), notes, ..Sheet::new(&title, Solution::Board(board), balls, start) };
    options.hand_over(
        &sheet,
        Report { json: json!({ "bits": bits, "for_any_memory": for_any_memory }), ..nothing() },
        tools,
    )
}
