//! The options of `play tumble`, and the `tumble` tools.

mod layout;
mod solve;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{ArgMatches, Args, FromArgMatches, Subcommand};
use serde_json::json;

use super::game::{Settings, Tumble};
use super::puzzle_list::{FIRST_SET, FREE};
use super::roms::puzzle_library;
use super::rules::import::is_url;
use super::rules::solution::{ALL_BALLS, Loaded, Solution, parse_balls};
use super::{Balls, Colour, Puzzle, SharedBoard, Translation, words};
use crate::machine::game::{Launcher, Services};
use crate::machine::storage::{Source, decode};
use crate::machine::text::{escape_controls, sentence};
use crate::tools::{CommandLine, PlayCommand, Report, ToolCommands, ToolContext, ToolError, fetch, give, list_roms};

pub const COMMAND_LINE: CommandLine = CommandLine {
    play: Some(PlayCommand { add_options: PlayOptions::augment_args, launcher }),
    tools: Some(ToolCommands { add_subcommands: Tool::augment_subcommands, examples: EXAMPLES, run: run_tool }),
};

const EXAMPLES: &str = "  baudcade tumble solve counter > counter.ijmp
  baudcade tumble run counter.ijmp --balls 5,0
  baudcade tumble layout counter.ijmp -o sheet.pdf
  baudcade tumble solve --sequence brrbbb --layout
  baudcade tumble solve waltz --layout --fewest";
const PNG_SIGNATURE: &[u8] = b"\x89PNG";

#[derive(Args)]
struct PlayOptions {
    /// A puzzle, by its name or its .toml file, or "free"; a board, a link, a ttsim picture or a program; or one of each
    #[arg(value_name = "FILE", num_args = ..=2)]
    files: Vec<PathBuf>,
    /// The balls for a board with no puzzle [default: the URL's, or 20,20]
    #[arg(long, value_name = "BLUE,RED", value_parser = parse_balls)]
    balls: Option<Balls>,
}

#[derive(Args)]
struct RunOptions {
    /// The balls at the top
    #[arg(long, value_name = "BLUE,RED", value_parser = parse_balls)]
    balls: Option<Balls>,
    /// The lever that is pressed
    #[arg(long, value_name = "blue|red", value_parser = |name: &str| Colour::named(name).ok_or("choose blue or red"))]
    start: Option<Colour>,
}

impl RunOptions {
    /// The balls and the lever: those given here, or else the solution's own.
    fn for_solution(&self, loaded: &Loaded) -> (Balls, Colour) {
        let balls = self.balls.or(loaded.balls).unwrap_or(ALL_BALLS);
        (balls, self.start.unwrap_or(loaded.solution.start(balls)))
    }
}

#[derive(Subcommand)]
enum Tool {
    /// Run a program or a board, by default with 20 balls of each colour
    Run {
        #[arg(value_name = "FILE|URL")]
        file: PathBuf,
        #[command(flatten)]
        run: RunOptions,
    },
    /// Find a smallest program for a puzzle, or a board
    Solve(Box<solve::Options>),
    /// Place a program on the real board
    Layout {
        #[arg(value_name = "FILE|URL")]
        file: PathBuf,
        #[command(flatten)]
        run: RunOptions,
        #[command(flatten)]
        search: layout::SearchOptions,
    },
    /// Turn a board into its program
    Program {
        #[arg(value_name = "FILE|URL")]
        file: PathBuf,
    },
    /// Try a program or a board on every case of a puzzle
    Judge {
        /// A .toml file, or a built-in puzzle
        puzzle: PathBuf,
        #[arg(value_name = "FILE|URL")]
        file: PathBuf,
    },
    /// List the built-in puzzles, or show the file of one
    Roms { name: Option<String> },
}

fn in_file(path: &Path, fault: impl std::fmt::Display) -> ToolError {
    ToolError::failed(format!("{}: {fault}", path.display()))
}

/// Reads a link, a picture or a text file. `parse` is for all but a picture.
fn read_with<T: From<SharedBoard>>(
    word: &Path,
    tools: &dyn ToolContext,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<T, ToolError> {
    if let Some(url) = word.to_str().filter(|word| is_url(word)) {
        return parse(url).map_err(ToolError::Failed);
    }
    let bytes = tools.read_bytes(word)?;
    if bytes.starts_with(PNG_SIGNATURE) {
        return SharedBoard::from_png(&bytes).map(T::from).map_err(|fault| in_file(word, fault));
    }
    let foreign = || ToolError::failed(format!("{} is not a text file, nor a PNG picture from ttsim", word.display()));
    parse(&decode(&bytes).ok_or_else(foreign)?).map_err(|fault| in_file(word, fault))
}

fn read_solution(word: &Path, tools: &dyn ToolContext) -> Result<Loaded, ToolError> {
    read_with(word, tools, Loaded::parse)
}

/// Turns a number into the name that the game's list has for it. The free board comes between the two sets of puzzles,
/// so from there on the list's numbers differ from the roms'.
fn as_listed(word: &Path) -> &Path {
    match word.to_str().and_then(|word| word.parse::<usize>().ok()) {
        Some(number) if number == FIRST_SET + 1 => FREE.as_ref(),
        Some(number) if number > FIRST_SET => puzzle_library().roms.get(number - 2).map_or(word, |rom| rom.0.as_ref()),
        _ => word,
    }
}

fn parse_puzzle(word: &Path, source: &Source) -> Result<Puzzle, ToolError> {
    source.text.parse().map_err(|fault| in_file(word, fault))
}

fn read_puzzle(word: &Path, tools: &dyn ToolContext) -> Result<Puzzle, ToolError> {
    parse_puzzle(word, &fetch(&puzzle_library(), as_listed(word), tools)?)
}

fn text_of(lines: &[String]) -> String {
    lines.iter().map(|line| escape_controls(line) + "\n").collect()
}

fn launcher(matches: &ArgMatches, tools: &dyn ToolContext, services: &Services) -> Result<Launcher, ToolError> {
    let options = PlayOptions::from_arg_matches(matches)?;
    let mut settings = Settings::default();
    let mut puzzles = puzzle_library();
    puzzles.connect(&services.folder);
    for word in &options.files {
        let is_toml = word.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        let is_puzzle = is_toml || !tools.has_file(word) && !is_url(&word.to_string_lossy());
        let is_second = match is_puzzle {
            true => settings.puzzle.is_some() || settings.is_free,
            false => settings.solution.is_some(),
        };
        // A puzzle of the user's own may be called "free".
        let names_free_board = as_listed(word).as_os_str().eq_ignore_ascii_case(FREE) && puzzles.read(FREE).is_err();
        if is_second {
            return Err(ToolError::usage("give at most one puzzle, and one board or program"));
        } else if is_puzzle && names_free_board {
            settings.is_free = true;
        } else if is_puzzle {
            let source = give(&mut puzzles, as_listed(word), tools)?;
            parse_puzzle(word, &source)?;
            settings.puzzle = Some(source);
        } else {
            let loaded = read_solution(word, tools)?;
            if loaded.solution.board().is_none() {
                settings.program = Some(give(&mut settings.programs, word, tools)?.name);
            }
            settings.load(loaded);
        }
    }
    settings.balls = options.balls.or(settings.balls);
    Ok(Arc::new(move |_| Box::new(Tumble::new(settings.clone()))))
}

fn run(file: &Path, options: &RunOptions, tools: &dyn ToolContext) -> Result<Report, ToolError> {
    let loaded = read_solution(file, tools)?;
    let (balls, start) = options.for_solution(&loaded);
    let outcome = match loaded.solution {
        Solution::Board(mut board) => board.run(balls, start).map_err(ToolError::failed)?,
        Solution::Program(program) => program.with_start(start).run(balls),
    };
    let (text, json) = words::outcome(&outcome);
    Ok(Report { text, json })
}

fn translate(file: &Path, tools: &dyn ToolContext) -> Result<Report, ToolError> {
    let Loaded { solution, balls, .. } = read_solution(file, tools)?;
    let start = solution.start(balls.unwrap_or(ALL_BALLS));
    let Translation { program, loose_ends } = match solution {
        Solution::Board(board) => board.to_program(start).map_err(ToolError::failed)?,
        Solution::Program(program) => Translation { program, loose_ends: Vec::new() },
    };
    let comments: String =
        loose_ends.iter().map(|fall| format!("# {} It stands as INTERC2.\n", sentence(fall))).collect();
    let pegs: Vec<String> = loose_ends.iter().map(|fall| fall.peg().to_string()).collect();
    Ok(Report {
        text: format!("{comments}{program}"),
        json: json!({ "program": program.to_string(), "parts": program.parts(), "loose_ends": pegs }),
    })
}

fn judge(puzzle: &Path, file: &Path, tools: &dyn ToolContext) -> Result<Report, ToolError> {
    let puzzle = read_puzzle(puzzle, tools)?;
    let judgement = read_solution(file, tools)?.solution.judge(&puzzle);
    let solved = judgement.is_solved();
    let passed = judgement.passed();
    let json = json!({
        "solved": solved,
        "passed": passed,
        "instead": judgement.cases,
        "breaches": judgement.breaches,
        "total_parts": judgement.total,
        "par": puzzle.par(),
    });
    let report = Report { text: text_of(&judgement.lines(&puzzle)), json };
    if solved { Ok(report) } else { Err(ToolError::Negative(report)) }
}

/// Lists the built-in puzzles with their goals and pars, or shows one.
fn roms(name: Option<&str>, tools: &dyn ToolContext) -> Result<Report, ToolError> {
    let library = puzzle_library();
    let name = name.map(|name| as_listed(name.as_ref()).to_string_lossy());
    let goal = |text: &str| text.parse().map_or(String::new(), |puzzle: Puzzle| puzzle.goal().to_owned());
    let par = |text: &str| text.parse::<Puzzle>().ok()?.par();
    let mut report = list_roms(&library, name.as_deref(), |_, text| match par(text) {
        Some(par) if !tools.wants_json() => format!("{} Par {par}.", goal(text)),
        _ => goal(text),
    })?;
    let listed = report.json.get_mut("roms").and_then(|roms| roms.as_array_mut());
    for (entry, (_, text)) in listed.into_iter().flatten().zip(library.roms) {
        entry["par"] = par(text).into();
    }
    Ok(report)
}

fn run_tool(matches: &ArgMatches, tools: &dyn ToolContext) -> Result<Report, ToolError> {
    match Tool::from_arg_matches(matches)? {
        Tool::Run { file, run: options } => run(&file, &options, tools),
        Tool::Solve(options) => solve::solve(&options, tools),
        Tool::Layout { file, run, search } => layout::lay_out(&file, &run, &search, tools),
        Tool::Program { file } => translate(&file, tools),
        Tool::Judge { puzzle, file } => judge(&puzzle, &file, tools),
        Tool::Roms { name } => roms(name.as_deref(), tools),
    }
}
