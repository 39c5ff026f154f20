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

mod cli;
mod exhibit;
mod game;
mod hill;
mod ladder;
mod listing;
mod page;
mod play;
mod roms;
mod rules;
pub mod tournament;
mod view;
mod words;

pub(crate) use cli::COMMAND_LINE;
pub(crate) use game::GAME;
pub(crate) use rules::engine::{Detail, Event, Happening, SourceLine};
pub use rules::{
    Bank, BankView, BotView, Bout, BoutError, Compiled, Cost, Diagnostic, Heading, Instruction, InstructionSet,
    InstructionView, Origin, Pointer, Program, Ruleset, Severity, Start, StartError, UnknownRuleset, compile,
};
use rules::{LONGEST_BOUT, USUAL_LIMIT};
