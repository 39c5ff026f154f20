//! A solution in either of its forms, and what is the same for both: reading it, and judging it.

use super::program::{Instruction, Target};
use super::{Balls, Board, Colour, Failure, Memory, Program, Puzzle};
use crate::machine::text::sentence;

/// What the box holds.
pub const ALL_BALLS: Balls = Balls { blue: 20, red: 20 };

/// What a player or the solver has built.
#[derive(Clone, PartialEq)]
pub enum Solution {
    Board(Board),
    Program(Program),
}

/// How a solution fares, in words.
#[derive(Default)]
pub struct Judgement {
    /// For each case that fails, what came instead.
    pub cases: Vec<Option<String>>,
    pub breaches: Vec<String>,
}

pub fn parse_balls(text: &str) -> Result<Balls, String> {
    let counts =
        text.trim().split_once([',', ' ']).and_then(|(blue, red)| blue.parse().ok().zip(red.trim().parse().ok()));
    counts
        .map(|(blue, red)| Balls { blue, red })
        .ok_or_else(|| "give the blue balls and the red, up to 255 each, as in 8,8".to_owned())
}

pub fn is_url(text: &str) -> bool {
    text.contains("board=") || text.contains("://")
}

impl Solution {
    /// Reads a program, a board or a URL, whichever the text is. Only a URL has balls.
    pub fn parse(text: &str) -> Result<(Self, Option<Balls>), String> {
        let words = text.to_lowercase();
        let last_line = text.trim().lines().last().ok_or("it is blank")?;
        let has_any = |marks: &[&str]| marks.iter().any(|mark| words.contains(mark));
        // What `layout` prints ends with its link.
        if is_url(last_line) && !last_line.contains('#') || is_url(text) && text.trim() == last_line {
            let (board, balls) = Board::from_url(last_line.trim()).map_err(|fault| fault.to_string())?;
            Ok((Self::Board(board), Some(balls)))
        } else if has_any(&["[[case]]"]) {
            Err("this is a puzzle, where a board or a program is wanted".to_owned())
        } else if has_any(&["start", "ijmp", "instr", "mem"]) {
            text.parse().map(|program| (Self::Program(program), None)).map_err(|fault| fault.to_string())
        } else {
            text.parse().map(|board| (Self::Board(board), None)).map_err(|fault| fault.to_string())
        }
    }

    pub fn board(&self) -> Option<&Board> {
        if let Self::Board(board) = self { Some(board) } else { None }
    }

    pub fn memory(&self) -> Memory {
        match self {
            Self::Board(board) => board.memory(),
            Self::Program(program) => program.memory(),
        }
    }

    /// A board has no starting lever of its own.
    pub fn start(&self) -> Colour {
        match self {
            Self::Board(_) => Colour::Blue,
            Self::Program(program) => program.start(),
        }
    }

    /// Quicker than a judgement where, as on most unfinished boards, a ball falls freely.
    pub fn solves(&self, puzzle: &Puzzle) -> bool {
        let leaks =
            |board: &Board| puzzle.cases().iter().any(|case| board.set_for(case).run(case.balls, case.start).is_err());
        !self.board().is_some_and(leaks) && self.judge(puzzle).is_solved()
    }

    pub fn judge(&self, puzzle: &Puzzle) -> Judgement {
        let (results, breaches): (Vec<Result<(), Failure>>, Vec<String>) = match self {
            Self::Board(board) => {
                let verdict = board.judge(puzzle);
                let mixed =
                    verdict.mixed_trains.iter().map(|peg| format!("The gear bits at {peg} point different ways."));
                (verdict.cases, verdict.breaches.iter().map(sentence).chain(mixed).collect())
            }
            Self::Program(program) => {
                let verdict = puzzle.judge(program);
                let results = verdict.cases.into_iter().map(|result| result.map_err(Failure::Mismatch));
                (results.collect(), verdict.breaches.iter().map(sentence).collect())
            }
        };
        let instead = |(result, case): (Result<(), Failure>, _)| {
            result.err().map(|failure| match failure {
                Failure::Mismatch(mismatch) => puzzle.instead(case, &mismatch),
                Failure::FreeFall(fall) => format!("a free fall at {}", fall.peg()),
            })
        };
        Judgement { cases: results.into_iter().zip(puzzle.cases()).map(instead).collect(), breaches }
    }
}

/// The program of a board whose balls are known never to fall freely. Its loose ends lead to `lever`.
pub fn program_of(board: &Board, start: Colour, lever: Colour) -> Option<Program> {
    let program = board.to_program(start).ok()?.program;
    let tied = |target| match target {
        Target::Interceptor(number) if usize::from(number) >= board.interceptors().count() => Target::Lever(lever),
        _ => target,
    };
    let instructions = program
        .instructions()
        .iter()
        .map(|&Instruction { address, jumps }| Instruction { address, jumps: jumps.map(tied) });
    Program::new(
        start,
        Colour::BOTH.map(|colour| tied(program.entry(colour))),
        program.memory(),
        instructions.collect(),
    )
    .ok()
}

impl Judgement {
    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|instead| instead.is_none()).count()
    }

    pub fn is_solved(&self) -> bool {
        !self.cases.is_empty() && self.passed() == self.cases.len() && self.breaches.is_empty()
    }

    pub fn case_line(&self, puzzle: &Puzzle, index: usize) -> String {
        let case = &puzzle.cases()[index];
        let result = self.cases[index].as_ref().map_or("Right".to_owned(), |instead| format!("Got {instead}"));
        format!("{:>3}  {}: wants {}. {result}.", index + 1, puzzle.given(case), puzzle.wanted(case))
    }

    pub fn summary(&self) -> String {
        match (self.is_solved(), self.cases.len()) {
            (true, 1) => "Solved!".to_owned(),
            (true, count) => format!("Solved! All {count} cases come out right."),
            (false, count) => format!("Not solved: {} of {count} right.", self.passed()),
        }
    }

    pub fn lines(&self, puzzle: &Puzzle) -> Vec<String> {
        let cases = (0..self.cases.len()).map(|index| self.case_line(puzzle, index));
        cases.chain(self.breaches.iter().cloned()).chain([self.summary()]).collect()
    }
}
