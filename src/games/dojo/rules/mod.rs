//! The bots' language and the engine that runs a bout, free of input and output.

pub mod board;
pub mod engine;
pub mod language;
mod ruleset;

pub use board::{Heading, Start, StartError};
pub use engine::{BankView, BotView, Bout, BoutError, InstructionView, Origin, Pointer};
pub use language::{Bank, Compiled, Cost, Diagnostic, Instruction, InstructionSet, Program, Severity, compile};
pub use ruleset::{Ruleset, UnknownRuleset};
