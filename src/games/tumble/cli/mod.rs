//! The options of `play tumble`, and the `tumble` tools.

mod solve;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{ArgMatches, Args, FromArgMatches, Subcommand};
use serde_json::json;

use super::game::{Settings, Tumble};
use super::roms::puzzle_library;
use super::rules::solution::{ALL_BALLS, Solution, is_url, parse_balls};
use super::{Balls, Colour, Puzzle, Translation, play};
use crate::machine::game::{Launcher, Services};
use crate::machine::storage::Source;
use crate::machine::text::{escape_controls, sentence};
use crate::tools::{CommandLine, PlayCommand, Report, ToolCommands, ToolContext, ToolError, fetch, give, list_roms};

pub const COMMAND_LINE: CommandLine = CommandLine {
    play: Some(PlayCommand { add_options: PlayOptions::augment_args, launcher }),
    tools: Some(ToolCommands { add_subcommands: Tool::augment_subcommands, examples: EXAMPLES, run: run_tool }),
};

const EXAMPLES: &str = "  baudcade tumble solve counter > counter.ijmp
  baudcade tumble run counter.ijmp --balls 5,0
  baudcade tumble layout counter.ijmp -o sheet.pdf
  baudcade tumble solve --sequence brrbbb --layout";

#[derive(Args)]
struct PlayOptions {
    /// A puzzle, by its name or its .toml file; a board, a jstumble URL or a program; or one of each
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

#[derive(Subcommand)]
enum Tool {
    /// Run a program or a board, by default with 20 balls of each colour
    Run {
        #[arg(value_name = "FILE|URL")]
        file: PathBuf,
        #[command(flatten)]
        run: RunOptions,
    },
    /// Find a smallest program for a puzzle
    Solve(solve::Options),
    /// Place a program on the real board
    Layout {
        #[arg(value_name = "FILE|URL")]
        file: PathBuf,
        #[command(flatten)]
        run: RunOptions,
        #[command(flatten)]
        search: solve::SearchOptions,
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

fn read_solution(word: &Path, tools: &dyn ToolContext) -> Result<(Solution, Option<Balls>), ToolError> {
    match word.to_str().filter(|word| is_url(word)) {
        Some(url) => Solution::parse(url).map_err(ToolError::Failed),
        None => Solution::parse(&tools.read(word)?).map_err(|fault| in_file(word, fault)),
    }
}

fn parse_puzzle(word: &Path, source: &Source) -> Result<Puzzle, ToolError> {
    source.text.parse().map_err(|fault| in_file(word, fault))
}

fn read_puzzle(word: &Path, tools: &dyn ToolContext) -> Result<Puzzle, ToolError> {
    parse_puzzle(word, &fetch(&puzzle_library(), word, tools)?)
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
        if if is_puzzle { settings.puzzle.is_some() } else { settings.solution.is_some() } {
            return Err(ToolError::usage("give at most one puzzle, and one board or program"));
        } else if is_puzzle {
            let source = give(&mut puzzles, word, tools)?;
            parse_puzzle(word, &source)?;
            settings.puzzle = Some(source);
        } else {
            let (solution, balls) = read_solution(word, tools)?;
            settings.program = solution
                .board()
                .is_none()
                .then(|| give(&mut settings.programs, word, tools))
                .transpose()?
                .map(|source| source.name);
            settings.solution = Some(solution);
            settings.balls = balls;
        }
    }
    settings.balls = options.balls.or(settings.balls);
    Ok(Arc::new(move |_| Box::new(Tumble::new(settings.clone()))))
}

fn run(file: &Path, options: &RunOptions, tools: &dyn ToolContext) -> Result<Report, ToolError> {
    let (solution, own_balls) = read_solution(file, tools)?;
    let balls = options.balls.or(own_balls).unwrap_or(ALL_BALLS);
    let start = options.start.unwrap_or(solution.start());
    let outcome = match solution {
        Solution::Board(mut board) => board.run(balls, start).map_err(ToolError::failed)?,
        Solution::Program(program) => program.with_start(start).run(balls),
    };
    let (text, json) = play::outcome(&outcome);
    Ok(Report { text, json })
}

fn translate(file: &Path, tools: &dyn ToolContext) -> Result<Report, ToolError> {
    let Translation { program, loose_ends } = match read_solution(file, tools)?.0 {
        Solution::Board(board) => board.to_program(Colour::Blue).map_err(ToolError::failed)?,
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
    let judgement = read_solution(file, tools)?.0.judge(&puzzle);
    let solved = judgement.is_solved();
    let passed = judgement.passed();
    let json =
        json!({ "solved": solved, "passed": passed, "instead": judgement.cases, "breaches": judgement.breaches });
    let report = Report { text: text_of(&judgement.lines(&puzzle)), json };
    if solved { Ok(report) } else { Err(ToolError::Negative(report)) }
}

fn run_tool(matches: &ArgMatches, tools: &dyn ToolContext) -> Result<Report, ToolError> {
    match Tool::from_arg_matches(matches)? {
        Tool::Run { file, run: options } => run(&file, &options, tools),
        Tool::Solve(options) => solve::solve(&options, tools),
        Tool::Layout { file, run, search } => solve::lay_out(&file, &run, &search, tools),
        Tool::Program { file } => translate(&file, tools),
        Tool::Judge { puzzle, file } => judge(&puzzle, &file, tools),
        Tool::Roms { name } => list_roms(&puzzle_library(), name.as_deref(), |_, text| {
            text.parse::<Puzzle>().map_or(String::new(), |puzzle| puzzle.goal().to_owned())
        }),
    }
}
