//! Robo Dojo, by Michael Gagnon after Dennis Bemmann's RoboCom: programs breed, infect and fight on a torus.
//!
//! ```
//! use baudcade::games::dojo::{Bout, Ruleset, compile};
//!
//! let walker = compile("bank main\nmove", Ruleset::Manual).program.unwrap();
//! let mut bout = Bout::new(&[walker], &["3,4,E".parse()?], Ruleset::Manual, 1000)?;
//! bout.run_to(18);
//! assert!(bout.bot_at(3, 5).is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod card;
mod cli;
mod engine;
mod game;
mod language;
mod listing;
mod play;
mod rules;
mod table;
mod tournament;
mod view;

pub use board::{Heading, Start, StartError};
pub use engine::{BankView, BotView, Bout, BoutError, InstructionView, Origin, Pointer};
pub(crate) use engine::{Event, Happening, SourceLine};
pub(crate) use game::PROGRAM;
pub use language::{Bank, Compiled, Cost, Diagnostic, Instruction, InstructionSet, Program, Severity, compile};

pub use rules::{Ruleset, UnknownRuleset};
