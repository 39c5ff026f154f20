//! The language that bots are written in, and its compiler.

mod compiler;
mod diagnostic;
mod instruction;
mod later;
mod operand;
mod program;
#[cfg(test)]
mod tests;
mod words;

pub use compiler::compile;
pub use diagnostic::{Compiled, Diagnostic, Severity};
pub(super) use instruction::{CYCLES_PER_INSTRUCTION_SENT, Opcode, create_cycles};
pub use instruction::{Cost, Instruction, InstructionSet};
use instruction::{FORMS, Form};
pub(super) use operand::{Operand, Property, REGISTERS};
pub(super) use program::MAX_BANKS;
pub use program::{Bank, Program};
