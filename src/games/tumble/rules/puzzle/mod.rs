//! Puzzles: the parts that may be used, and the cases that a solution must pass.

mod case;
mod expression;
mod file;
mod judge;
mod pattern;
mod setup;
mod template;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use case::{Case, Mismatch};
pub(crate) use case::{Interception, Wanted};
pub use file::PuzzleError;
pub use judge::{Breach, Verdict};

use super::program::{Balls, Colour, Memory, Output, low_bits};
use super::{Board, Inventory, PartKind, Peg, SharedBoard};

/// The most of each part that a solution may use, and the levers that its balls may trip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Parts {
    /// Plain bits.
    pub bits: u8,
    /// Gear bits. One that is coupled to no other serves as a plain bit.
    pub gear_bits: u8,
    /// Interceptors.
    pub interceptors: u8,
    /// Ramps, which only matter on a board.
    pub ramps: u8,
    /// Crossovers, which only matter on a board.
    pub crossovers: u8,
    /// Gears, which only matter on a board.
    pub gears: u8,
    /// The one lever that balls may trip, if they may not trip both.
    pub only_lever: Option<Colour>,
}

impl Parts {
    /// All that the box holds.
    pub const BOX: Self =
        Self { bits: 10, gear_bits: 8, interceptors: 3, ramps: 30, crossovers: 6, gears: 4, only_lever: None };
    /// The box without its gear bits and interceptors.
    pub const PLAIN: Self = Self { gear_bits: 0, interceptors: 0, ..Self::BOX };

    pub(crate) fn allows_lever(self, lever: Colour) -> bool {
        self.only_lever.is_none_or(|only| only == lever)
    }

    /// The most bits and gear bits together.
    pub(crate) fn instructions(self) -> usize {
        usize::from(self.bits) + usize::from(self.gear_bits)
    }

    /// Checks that these parts are all in the box, and are enough for `named` named bits.
    pub(crate) fn checked(self, named: usize) -> Result<Self, PuzzleError> {
        let counts = Inventory::from(self);
        match PartKind::ALL.into_iter().find(|&kind| counts[kind] > Inventory::BOX[kind]) {
            Some(kind) => Err(PuzzleError::BeyondBox { part: kind.plural(), most: Inventory::BOX[kind] as u8 }),
            None if named > self.instructions() => Err(PuzzleError::TooFewBits { named, allowed: self.instructions() }),
            None => Ok(self),
        }
    }
}

/// A named range of a puzzle's bits, least significant first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Register {
    pub name: String,
    pub addresses: Range<usize>,
}

/// A task for a program or a board, read from TOML or made from a sequence of balls.
///
/// The bits that a puzzle names are addresses 0, 1, 2 and so on of a program, and each case sets them. Any further
/// bits are the solution's own, and begin every case as the solution has them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    title: String,
    goal: String,
    hint: Option<String>,
    solution: Option<String>,
    par: Option<u8>,
    parts: Parts,
    setup: Board,
    registers: Vec<Register>,
    /// One for each named bit.
    pegs: Vec<Option<Peg>>,
    catchers: Vec<Peg>,
    /// Never empty.
    cases: Vec<Case>,
}

impl Puzzle {
    /// Asks for an output such as `brrbbb` or `br{2}b{3}`, from exactly those balls and the first one's lever, with
    /// [`Parts::PLAIN`].
    pub fn sequence(balls: &str) -> Result<Self, PuzzleError> {
        let output: Output = balls.parse().or_else(|fault| pattern::expand(balls, &[]).map_err(|_| fault))?;
        let start = output.get(0).ok_or(PuzzleError::NoBalls)?;
        let wanted = Wanted { output: Some(output), ..Wanted::default() };
        Ok(Self {
            title: "Sequence".into(),
            goal: format!("Make the balls arrive as {}.", case::in_short(&output)),
            hint: None,
            solution: None,
            par: None,
            parts: Parts::PLAIN,
            setup: Board::EMPTY,
            registers: Vec::new(),
            pegs: Vec::new(),
            catchers: Vec::new(),
            cases: vec![Case { balls: output.balls(), start, before: Memory::default(), wanted }],
        })
    }

    /// The same puzzle with other parts, which must be in the box and include its set-up's.
    pub fn with_parts(self, parts: Parts) -> Result<Self, PuzzleError> {
        let parts = parts.checked(self.named_bits())?;
        match self.required_parts()?.inventory().beyond(parts.into()).pop() {
            Some(breach) => Err(PuzzleError::Setup(format!("it has {breach}"))),
            None => Ok(Self { parts, ..self }),
        }
    }

    /// The same puzzle with another set-up: the locked parts of a shared board, or all of them if none is locked.
    ///
    /// The board's own limits on the parts replace the puzzle's. Without any, the puzzle's are raised to hold it.
    pub fn with_setup(mut self, shared: &SharedBoard) -> Result<Self, PuzzleError> {
        self.setup = shared.setup().clone();
        let parts = self.parts_for(shared.allowed);
        self.with_parts(parts)
    }

    /// These limits, or else the puzzle's own, raised to hold the set-up and the named interceptors.
    fn parts_for(&self, allowed: Option<Inventory>) -> Parts {
        let fixed = self.required_parts().unwrap_or_default().inventory();
        self.parts.with_counts(allowed.unwrap_or(Inventory::from(self.parts).at_least(fixed)))
    }

    /// The same puzzle with these balls in every case.
    pub fn with_balls(mut self, balls: Balls) -> Self {
        for case in &mut self.cases {
            case.balls = balls;
        }
        self
    }

    /// The same puzzle with every case begun by this lever.
    pub fn with_start(mut self, start: Colour) -> Self {
        for case in &mut self.cases {
            case.start = start;
        }
        self
    }

    /// Its name.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// What is asked, in plain words.
    pub fn goal(&self) -> &str {
        &self.goal
    }

    /// A nudge for a player who is stuck.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// The author's board, as jstumble's code or text. It has not been checked.
    pub fn solution(&self) -> Option<&str> {
        self.solution.as_deref()
    }

    /// The author's board, if it solves the puzzle.
    pub(crate) fn own_board(&self) -> Option<Board> {
        let text = self.solution()?;
        let board = SharedBoard::from_text(text).map(|shared| shared.board);
        let board = board.ok().or_else(|| Some(Board::from_url(text).ok()?.0))?.with_setup(&self.setup);
        board.judge(self).solved().then_some(board)
    }

    /// The number of parts to aim for, the set-up's included: the one that is stated, or else that of the author's
    /// board.
    pub fn par(&self) -> Option<usize> {
        self.par.map(usize::from).or_else(|| Some(self.own_board()?.inventory().total()))
    }

    /// What a solution may use.
    pub fn parts(&self) -> Parts {
        self.parts
    }

    /// The cases, with every range written out. There is at least one.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    pub(crate) fn registers(&self) -> &[Register] {
        &self.registers
    }

    /// The puzzle without the top bit of its widest register, and that bit's address. It keeps the cases in which the
    /// bit starts as 0, and no longer asks how it ends. None if every register is a single bit, or no case is left.
    pub(crate) fn without_top_bit(&self) -> Option<(Self, usize)> {
        let widest = self.registers.iter().rev().max_by_key(|register| register.addresses.len())?;
        let top = widest.addresses.end - 1;
        let squeezed = |bits: u64| bits & low_bits(top) | bits >> 1 & !low_bits(top);
        let mut puzzle = self.clone();
        puzzle.pegs.remove(top);
        for Register { addresses, .. } in &mut puzzle.registers {
            let moved = |address: usize| address - usize::from(address > top);
            *addresses = moved(addresses.start)..moved(addresses.end);
        }
        puzzle.cases.retain(|case| case.before.get(top) == Some(false));
        for Case { before, wanted, .. } in &mut puzzle.cases {
            *before = Memory::new(squeezed(before.bits()), before.len() - 1);
            (wanted.mask, wanted.bits) = (squeezed(wanted.mask), squeezed(wanted.bits));
        }
        (widest.addresses.len() > 1 && !puzzle.cases.is_empty()).then_some((puzzle, top))
    }

    /// How many bits the registers have between them.
    pub(crate) fn named_bits(&self) -> usize {
        self.registers.last().map_or(0, |register| register.addresses.end)
    }
}
