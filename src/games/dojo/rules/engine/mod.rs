//! The machine that runs a bout.
//!
//! By the rules every bot has a turn in every step, but most turns only count down an instruction's cycles. So a bot is
//! visited only when something may happen to it (`wheel`, `turn`), and instructions that no other bot can observe are
//! executed early, in a batch (`bot`). A bot that goes round a cycle which changes nothing is not visited at all (`sleep`).

mod bot;
mod bout;
mod code;
mod happening;
mod population;
mod sleep;
#[cfg(test)]
mod tests;
mod turn;
mod view;
mod wheel;

pub use bout::{Bout, BoutError};
pub(crate) use happening::{Cause, Detail, Event, Happening, SourceLine};
pub use view::{BankView, BotView, InstructionView, Origin, Pointer};

/// A step's number, wide enough that adding a cost to the last one cannot overflow.
type Time = u64;
/// A bot's index in the population, oldest first. It changes when removed bots are compacted away.
type Slot = usize;
