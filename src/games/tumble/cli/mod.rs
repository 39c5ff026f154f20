//! The options of `play tumble`, and the `tumble` tools.

mod solve;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::{ArgMatches, Args, FromArgMatches, Subcommand};
use serde_json::json;

use super::game::{Given, Tumble};
use super::work::{ALL_BALLS, Work, is_url, parse_balls, puzzle_shelf};
use super::{Balls, Colour, Puzzle, Translation, play};
use crate::machine::text::{harmless, sentence};
use crate::machine::{CommandLine, Desk, Fault, Launcher, Outside, Report, Source};

pub const COMMAND_LINE: CommandLine = CommandLine {
    play_options: PlayOptions::augment_args,
    launcher,
    tools: Tool::augment_subcommands,
    examples: EXAMPLES,
    run_tool,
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

fn in_file(path: &Path, fault: impl std::fmt::Display) -> Fault {
    Fault::failed(format!("{}: {fault}", path.display()))
}

fn read_work(word: &Path, desk: &dyn Desk) -> Result<(Work, Option<Balls>), Fault> {
    match word.to_str().filter(|word| is_url(word)) {
        Some(url) => Work::parse(url).map_err(Fault::Failed),
        None => Work::parse(&desk.read(word)?).map_err(|fault| in_file(word, fault)),
    }
}

fn parse_puzzle(word: &Path, source: &Source) -> Result<Puzzle, Fault> {
    source.text.parse().map_err(|fault| in_file(word, fault))
}

fn read_puzzle(word: &Path, desk: &dyn Desk) -> Result<Puzzle, Fault> {
    parse_puzzle(word, &puzzle_shelf().fetch(word, desk)?)
}

fn text_of(lines: &[String]) -> String {
    lines.iter().map(|line| harmless(line) + "\n").collect()
}

fn launcher(matches: &ArgMatches, desk: &Rc<dyn Desk>, outside: &Outside) -> Result<Launcher, Fault> {
    let (options, mut given, mut puzzles) = (PlayOptions::from_arg_matches(matches)?, Given::default(), puzzle_shelf());
    puzzles.connect(outside);
    for word in &options.files {
        let is_toml = word.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        let is_puzzle = is_toml || !desk.has_file(word) && !is_url(&word.to_string_lossy());
        if if is_puzzle { given.puzzle.is_some() } else { given.work.is_some() } {
            return Err(Fault::usage("give at most one puzzle, and one board or program"));
        } else if is_puzzle {
            let source = puzzles.give(word, desk)?;
            parse_puzzle(word, &source)?;
            given.puzzle = Some(source);
        } else {
            let (work, balls) = read_work(word, &**desk)?;
            given.program =
                work.board().is_none().then(|| given.programs.give(word, desk)).transpose()?.map(|source| source.name);
            (given.work, given.balls) = (Some(work), balls);
        }
    }
    given.balls = options.balls.or(given.balls);
    Ok(Rc::new(move |_| Box::new(Tumble::new(given.clone()))))
}

fn run(file: &Path, options: &RunOptions, desk: &dyn Desk) -> Result<Report, Fault> {
    let (work, own_balls) = read_work(file, desk)?;
    let (balls, start) = (options.balls.or(own_balls).unwrap_or(ALL_BALLS), options.start.unwrap_or(work.start()));
    let outcome = match work {
        Work::Board(mut board) => board.run(balls, start).map_err(Fault::failed)?,
        Work::Program(program) => program.with_start(start).run(balls),
    };
    let (text, json) = play::outcome(&outcome);
    Ok(Report { text, json })
}

fn translate(file: &Path, desk: &dyn Desk) -> Result<Report, Fault> {
    let Translation { program, loose_ends } = match read_work(file, desk)?.0 {
        Work::Board(board) => board.to_program(Colour::Blue).map_err(Fault::failed)?,
        Work::Program(program) => Translation { program, loose_ends: Vec::new() },
    };
    let comments: String =
        loose_ends.iter().map(|fall| format!("# {} It stands as INTERC2.\n", sentence(fall))).collect();
    let pegs: Vec<String> = loose_ends.iter().map(|fall| fall.peg().to_string()).collect();
    Ok(Report {
        text: format!("{comments}{program}"),
        json: json!({ "program": program.to_string(), "parts": program.parts(), "loose_ends": pegs }),
    })
}

fn judge(puzzle: &Path, file: &Path, desk: &dyn Desk) -> Result<Report, Fault> {
    let puzzle = read_puzzle(puzzle, desk)?;
    let judgement = read_work(file, desk)?.0.judge(&puzzle);
    let (solved, passed) = (judgement.is_solved(), judgement.passed());
    let json =
        json!({ "solved": solved, "passed": passed, "instead": judgement.cases, "breaches": judgement.breaches });
    let report = Report { text: text_of(&judgement.lines(&puzzle)), json };
    if solved { Ok(report) } else { Err(Fault::Negative(report)) }
}

fn run_tool(matches: &ArgMatches, desk: &dyn Desk) -> Result<Report, Fault> {
    match Tool::from_arg_matches(matches)? {
        Tool::Run { file, run: options } => run(&file, &options, desk),
        Tool::Solve(options) => solve::solve(&options, desk),
        Tool::Layout { file, run, search } => solve::lay_out(&file, &run, &search, desk),
        Tool::Program { file } => translate(&file, desk),
        Tool::Judge { puzzle, file } => judge(&puzzle, &file, desk),
        Tool::Roms { name } => puzzle_shelf().report(name.as_deref(), |_, text| {
            text.parse::<Puzzle>().map_or(String::new(), |puzzle| puzzle.goal().to_owned())
        }),
    }
}
