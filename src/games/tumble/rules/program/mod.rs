//! The machine with one instruction, `ijmp`: invert a bit, then jump forward by its new value.

mod balls;
mod run;
#[cfg(test)]
mod tests;
mod text;

use std::fmt::{self, Display, Formatter};
use std::ops::Range;

pub use balls::{Balls, Colour, Output, OutputError};
pub use run::Outcome;
pub(crate) use run::Run;
pub use text::{ProgramError, ProgramFault};

/// Where a ball goes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Target {
    Instruction(u8),
    Lever(Colour),
    Interceptor(u8),
}

/// A bit, or a gear bit if another instruction has the same address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Instruction {
    pub address: u8,
    /// Where the ball goes if the bit became 0 (the left exit), and if it became 1 (the right one).
    pub jumps: [Target; 2],
}

/// Up to 64 bits, written with address 0 first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Memory {
    bits: u64,
    len: u8,
}

impl Memory {
    /// The lowest `len` of `bits`, 64 at most.
    pub(crate) fn new(bits: u64, len: usize) -> Self {
        let len = len.min(Program::MAX_SIZE);
        Self { bits: bits & low_bits(len), len: len as u8 }
    }

    /// The bits as a word, with address 0 lowest.
    pub(crate) fn bits(self) -> u64 {
        self.bits
    }

    pub(crate) fn len(self) -> usize {
        self.len.into()
    }

    /// The bit at an address, if there is one.
    pub fn get(self, address: usize) -> Option<bool> {
        (address < self.len()).then(|| self.bits >> address & 1 == 1)
    }

    /// The number held at `addresses`, least significant bit first. Bits that do not exist read as 0.
    pub fn register(self, addresses: Range<usize>) -> u64 {
        if addresses.start >= self.len() { 0 } else { self.bits >> addresses.start & low_bits(addresses.len()) }
    }

    /// This memory with its first bits replaced by `first`. It is extended if `first` is longer.
    pub(crate) fn overlaid(self, first: Self) -> Self {
        Self { bits: self.bits & !low_bits(first.len()) | first.bits, len: self.len.max(first.len) }
    }
}

/// A word with its lowest `count` bits set.
pub(crate) fn low_bits(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

impl Display for Memory {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        (0..self.len).try_for_each(|address| write!(f, "{}", self.bits >> address & 1))
    }
}

/// A program for the one-instruction machine: a board's logic, without the positions of its parts.
///
/// ```
/// use baudcade::games::tumble::{Balls, Program};
///
/// let counter: Program = "
///     start: b
///     start_blue: 0
///     start_red: 0
///     mem:
///         0: 0
///         1: 0
///     instr:
///         0: ijmp 0 1 B
///         1: ijmp 1 B B"
///     .parse()?;
/// assert_eq!(counter.run(Balls { blue: 2, red: 0 }).register(0..2), 2);
/// # Ok::<(), baudcade::games::tumble::ProgramError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Program {
    start: Colour,
    entries: [Target; 2],
    memory: Memory,
    instructions: Vec<Instruction>,
}

impl Program {
    /// The most instructions in a program, and the most bits of memory.
    pub const MAX_SIZE: usize = 64;
    pub(crate) const INTERCEPTORS: u8 = 3;

    /// A program whose jumps all lead forward to something that exists. `entries` are for blue, then red.
    pub(crate) fn new(
        start: Colour,
        entries: [Target; 2],
        memory: Memory,
        instructions: Vec<Instruction>,
    ) -> Result<Self, ProgramFault> {
        if instructions.len() > Self::MAX_SIZE {
            return Err(ProgramFault::TooLarge);
        }
        let program = Self { start, entries, memory, instructions };
        entries.iter().try_for_each(|&entry| program.check_target(entry))?;
        (0..program.parts()).try_for_each(|index| program.check_instruction(index))?;
        Ok(program)
    }

    fn check_target(&self, target: Target) -> Result<(), ProgramFault> {
        match target {
            Target::Instruction(to) if usize::from(to) >= self.parts() => Err(ProgramFault::NoInstruction(to.into())),
            Target::Interceptor(number) if number >= Self::INTERCEPTORS => Err(ProgramFault::NoInterceptor),
            _ => Ok(()),
        }
    }

    fn check_instruction(&self, from: usize) -> Result<(), ProgramFault> {
        let Instruction { address, jumps } = self.instructions[from];
        self.memory.get(address.into()).ok_or(ProgramFault::NoBit(address.into()))?;
        jumps.into_iter().try_for_each(|jump| match jump {
            Target::Instruction(to) if usize::from(to) <= from => Err(ProgramFault::Backward { from, to: to.into() }),
            _ => self.check_target(jump),
        })
    }

    /// The lever that is pressed to begin.
    pub fn start(&self) -> Colour {
        self.start
    }

    /// The same program, begun with this lever.
    pub fn with_start(self, start: Colour) -> Self {
        Self { start, ..self }
    }

    /// The bits before the first ball.
    pub fn memory(&self) -> Memory {
        self.memory
    }

    /// The same program with `value` stored at `addresses`, least significant bit first. Bits that do not fit are
    /// dropped.
    pub fn with_register(mut self, addresses: Range<usize>, value: u64) -> Self {
        let mask = low_bits(addresses.end.min(self.memory.len())) & !low_bits(addresses.start);
        self.memory.bits = self.memory.bits & !mask | value.unbounded_shl(addresses.start as u32) & mask;
        self
    }

    /// The number of instructions, each a bit or a gear bit.
    pub fn parts(&self) -> usize {
        self.instructions.len()
    }

    /// The number of instructions that share their address with another.
    pub fn gear_bits(&self) -> usize {
        let uses = |address| self.instructions.iter().filter(|other| other.address == address).count();
        self.instructions.iter().filter(|instruction| uses(instruction.address) > 1).count()
    }

    /// The number of different interceptors that are jumped to.
    pub(crate) fn interceptors(&self) -> usize {
        let targets = || self.instructions.iter().flat_map(|instruction| instruction.jumps).chain(self.entries);
        (0..Self::INTERCEPTORS).filter(|&number| targets().any(|to| to == Target::Interceptor(number))).count()
    }

    pub(crate) fn entry(&self, colour: Colour) -> Target {
        self.entries[colour as usize]
    }

    pub(crate) fn instructions(&self) -> &[Instruction] {
        &self.instructions
    }
}
