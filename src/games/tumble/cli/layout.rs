//! `tumble layout`, and what it shares with `tumble solve`: searching for a board, and handing it over.

use std::cell::Cell;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::Duration;

use clap::{Args, value_parser};
use serde_json::{Value, json};

use super::super::listing::Sheet;
use super::super::{Colour, Effort, Layout, LayoutResult, LayoutSearch, Obstacle, Peg};
use super::{RunOptions, read_solution, text_of};
use crate::games::tumble::rules::solution::{Solution, program_of};
use crate::machine::text::sentence;
use crate::tools::{PrintOptions, Report, ToolContext, ToolError, Watch};

/// What the proof that a program does not fit takes for granted.
const ONE_PART_EACH: &str = "each instruction is one bit or gear bit";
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

/// The sentence that follows a proof, with a blank before it, or nothing.
pub fn assuming(assumption: Option<&str>) -> String {
    assumption.map_or(String::new(), |assumption| format!(" The proof assumes that {assumption}."))
}

impl SearchOptions {
    pub fn watch(&self, tools: &dyn ToolContext) -> Watch {
        tools.watch(self.time_limit.map(|seconds| Duration::from_secs(seconds.into())))
    }

    /// Runs a search for a board. If it finds none, the answer is `so_far` and the reason, with what a proof assumes.
    pub fn find(
        &self,
        watch: &Watch,
        mut so_far: Report,
        assumption: Option<&str>,
        search: impl FnOnce(LayoutSearch) -> LayoutResult,
    ) -> Result<Layout, ToolError> {
        let spent = Cell::new(0.0);
        let progress = |fraction| {
            spent.set(fraction);
            (watch.report)("Laying out", fraction);
        };
        let settings =
            LayoutSearch::new().effort(Effort::seconds(self.effort)).cancel_on(&watch.cancelled).on_progress(&progress);
        let (words, proven) = match search(settings) {
            LayoutResult::Found(layout) => return Ok(*layout),
            LayoutResult::Impossible(obstacle) => {
                let assumption = assumption.filter(|_| matches!(obstacle, Obstacle::NoRoom | Obstacle::NoSolution));
                so_far.json["assumes"] = assumption.into();
                (format!("It is proven that no board will do: {obstacle}.{}", assuming(assumption)), true)
            }
            LayoutResult::GaveUp if watch.cancelled.load(Ordering::Relaxed) => {
                ("Stopped without a board.".to_owned(), false)
            }
            LayoutResult::GaveUp if spent.get() < 1.0 => (
                "The search has tried all that it can, without a board or a proof that there is none.".to_owned(),
                false,
            ),
            LayoutResult::GaveUp => {
                ("The search gave up without a board. There may still be one: try more --effort.".to_owned(), false)
            }
        };
        so_far.text += &words;
        (so_far.json["board"], so_far.json["url"], so_far.json["proven"]) = (Value::Null, Value::Null, proven.into());
        Err(ToolError::Negative(so_far))
    }

    /// Adds a sheet's board to a report, and prints the sheet if that was asked for.
    pub fn hand_over(&self, sheet: &Sheet, mut report: Report, tools: &dyn ToolContext) -> Result<Report, ToolError> {
        if let Some(board) = sheet.solution.board() {
            report.text += &text_of(&sheet.text());
            (report.json["board"], report.json["url"]) = (board.to_string().into(), board.url(sheet.balls).into());
            report.json["total_parts"] = board.inventory().total().into();
        }
        tools.print(&self.print, &|figure| sheet.listing(figure))?;
        Ok(report)
    }
}

pub fn lay_out(
    file: &Path,
    run: &RunOptions,
    options: &SearchOptions,
    tools: &dyn ToolContext,
) -> Result<Report, ToolError> {
    let loaded = read_solution(file, tools)?;
    let (balls, start) = run.for_solution(&loaded);
    // An entry that a board does not use is left out of the new one too.
    let mut levers = Colour::BOTH.to_vec();
    levers.retain(|&lever| loaded.solution.board().is_none_or(|board| board.get(Peg::entry(lever)).is_some()));
    let program = match loaded.solution {
        Solution::Program(program) => program.with_start(start),
        Solution::Board(board) => program_of(&board, start, None)
            .ok_or_else(|| ToolError::failed("the board has more than 3 interceptors"))?,
    };
    let nothing = || Report { text: String::new(), json: json!({}) };
    let Layout { board, cells, for_any_memory, unrouted } =
        options.find(&options.watch(tools), nothing(), Some(ONE_PART_EACH), |search| {
            search.program_from(&program, &levers)
        })?;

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
    notes.extend(unrouted.map(|colour| {
        format!("The {colour} entry is not routed: no board was found with room for it, and a run from the {start} lever releases no {colour} ball.")
    }));
    let unrouted = unrouted.map(|colour| colour.to_string());
    let bits: Vec<Value> =
        (0..cells.len()).map(|address| json!({ "pegs": pegs(address), "mirrored": cells[address].mirrored })).collect();
    let title =
        file.file_stem().filter(|_| tools.has_file(file)).map_or("Layout".into(), |stem| stem.to_string_lossy());
    let sheet = Sheet { program: Some(&program), notes, ..Sheet::new(&title, Solution::Board(board), balls, start) };
    options.hand_over(
        &sheet,
        Report { json: json!({ "bits": bits, "for_any_memory": for_any_memory, "unrouted": unrouted }), ..nothing() },
        tools,
    )
}
