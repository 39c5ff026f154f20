//! The bots' language and the engine that runs a bout, free of input and output.

mod board;
pub mod engine;
mod language;
mod ruleset;

pub use board::{Heading, Start, StartError};
pub use engine::{BankView, BotView, Bout, BoutError, InstructionView, Origin, Pointer};
pub use language::{Bank, Compiled, Cost, Diagnostic, Instruction, InstructionSet, Program, Severity, compile};
pub use ruleset::{Ruleset, UnknownRuleset};

/// The step at which a bout is a tie, unless another limit is set.
pub const USUAL_LIMIT: u32 = 80_000;
/// The highest limit that an option or a file may set.
pub const LONGEST_BOUT: u32 = 1_000_000;
