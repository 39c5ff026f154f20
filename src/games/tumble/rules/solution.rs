//! A solution in either of its forms, and what is the same for both: reading it, and judging it.

use super::import::{final_link, plain_lines};
use super::program::{Instruction, Target};
use super::{Balls, Board, Colour, Failure, Inventory, Memory, Program, ProgramError, Puzzle, SharedBoard};
use crate::machine::text::{counted, sentence};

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
    /// All the parts on a board. A program has no such number.
    pub total: Option<usize>,
}

pub fn parse_balls(text: &str) -> Result<Balls, String> {
    let counts =
        text.trim().split_once([',', ' ']).and_then(|(blue, red)| blue.parse().ok().zip(red.trim().parse().ok()));
    counts
        .map(|(blue, red)| Balls { blue, red })
        .ok_or_else(|| "give the blue balls and the red, up to 255 each, as in 8,8".to_owned())
}

/// A solution as it was read, with what a link or a picture says besides.
#[derive(Clone)]
pub struct Loaded {
    pub solution: Solution,
    pub balls: Option<Balls>,
    pub terms: Terms,
}

/// The parts that must stay on a board, and the most that it may have.
#[derive(Clone, PartialEq)]
pub struct Terms {
    pub setup: Board,
    pub allowed: Inventory,
}

impl Terms {
    pub const FREE: Self = Self { setup: Board::EMPTY, allowed: Inventory::BOX };

    pub fn of(puzzle: Option<&Puzzle>) -> Self {
        puzzle.map_or(Self::FREE, |puzzle| Self { setup: puzzle.setup().clone(), allowed: puzzle.parts().into() })
    }
}

impl From<SharedBoard> for Loaded {
    fn from(SharedBoard { board, balls, locked, allowed }: SharedBoard) -> Self {
        let terms = Terms { setup: locked, allowed: allowed.unwrap_or(Inventory::BOX) };
        Self { solution: Solution::Board(board), balls, terms }
    }
}

impl Loaded {
    /// Reads a program, a board or a link, whichever the text is.
    pub fn parse(text: &str) -> Result<Self, String> {
        plain_lines(text).next().ok_or("it is blank")?;
        let code = plain_lines(text).map(|line| line.split('#').next().unwrap_or(line));
        let words = String::from_iter(code).to_lowercase();
        let has_any = |marks: &[&str]| marks.iter().any(|mark| words.contains(mark));
        if has_any(&["[[case]]"]) {
            Err("this is a puzzle, where a board or a program is wanted".to_owned())
        } else if final_link(text).is_none() && has_any(&["start", "ijmp", "instr", "mem"]) {
            let program = text.parse().map_err(|fault: ProgramError| fault.to_string())?;
            Ok(Self { solution: Solution::Program(program), balls: None, terms: Terms::FREE })
        } else {
            SharedBoard::from_text(text).map(Self::from).map_err(|fault| fault.to_string())
        }
    }
}

impl Solution {
    pub fn board(&self) -> Option<&Board> {
        if let Self::Board(board) = self { Some(board) } else { None }
    }

    pub fn memory(&self) -> Memory {
        match self {
            Self::Board(board) => board.memory(),
            Self::Program(program) => program.memory(),
        }
    }

    /// The lever to press with these balls. A board has none of its own.
    pub fn start(&self, balls: Balls) -> Colour {
        match self {
            Self::Board(_) => balls.first_lever(),
            Self::Program(program) => program.start(),
        }
    }

    /// Whether it solves the puzzle. This is quicker than `judge` where, as on most unfinished boards, a ball falls freely.
    pub fn solves(&self, puzzle: &Puzzle) -> bool {
        let has_free_fall = |board: &Board| {
            puzzle.cases().iter().any(|case| board.set_for(puzzle, case).run(case.balls, case.start).is_err())
        };
        !self.board().is_some_and(has_free_fall) && self.judge(puzzle).is_solved()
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
        let total = self.board().map(|board| board.inventory().total());
        Judgement { cases: results.into_iter().zip(puzzle.cases()).map(instead).collect(), breaches, total }
    }
}

/// The program of a board whose balls are known never to fall freely. It has the addresses and the interceptors of
/// any puzzle, and its loose ends lead to a lever.
pub fn program_of(board: &Board, start: Colour, puzzle: Option<&Puzzle>) -> Option<Program> {
    let cells = puzzle.map_or_else(|| board.cells(), |puzzle| puzzle.cells_of(board));
    let interceptors = puzzle.map_or_else(|| board.interceptors().collect(), |puzzle| puzzle.interceptors_of(board));
    let program = board.translate(start, &cells, &interceptors).ok()?.program;
    let lever = puzzle.and_then(|puzzle| puzzle.parts().only_lever).unwrap_or(start);
    let without_loose_end = |target| match target {
        Target::Interceptor(number) if usize::from(number) >= interceptors.len() => Target::Lever(lever),
        _ => target,
    };
    let instructions = program
        .instructions()
        .iter()
        .map(|&Instruction { address, jumps }| Instruction { address, jumps: jumps.map(without_loose_end) });
    Program::new(
        start,
        Colour::BOTH.map(|colour| without_loose_end(program.entry(colour))),
        program.memory(),
        instructions.collect(),
    )
    .ok()
}

/// Such as "12 parts, par 10".
pub fn against_par(parts: usize, par: Option<usize>) -> String {
    counted(parts, "part") + &par.map_or(String::new(), |par| format!(", par {par}"))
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
        let size = match self.total {
            Some(total) => Some(sentence(against_par(total, puzzle.par()))),
            None => puzzle.has_setup().then(|| "A program has no pegs, so the set-up is not checked.".to_owned()),
        };
        cases.chain(self.breaches.iter().cloned()).chain(size).chain([self.summary()]).collect()
    }
}
