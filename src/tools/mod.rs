//! A game's share of the command line: the options of `play NAME`, and its tools, such as `tumble solve`.

pub mod contest;
mod context;
mod files;

pub use context::{PageOptions, PrintOptions, ToolContext, Watch, printout_path};
pub use files::{fetch, give, list_roms};

use clap::ArgMatches;

use crate::machine::game::{GameSpec, Launcher, Services};

/// One line of the list of games: what the machine needs, and what the command line adds.
pub struct Registration {
    pub spec: &'static GameSpec,
    pub command_line: CommandLine,
}

impl Registration {
    /// A game with no options or tools of its own.
    pub const fn new(spec: &'static GameSpec) -> Self {
        Self { spec, command_line: CommandLine { play: None, tools: None } }
    }

    pub const fn with(self, command_line: CommandLine) -> Self {
        Self { command_line, ..self }
    }
}

/// The parts of the command line that a game defines for itself.
#[derive(Clone, Copy)]
pub struct CommandLine {
    pub play: Option<PlayCommand>,
    pub tools: Option<ToolCommands>,
}

/// The options of `play NAME`.
#[derive(Clone, Copy)]
pub struct PlayCommand {
    pub add_options: fn(clap::Command) -> clap::Command,
    /// Checks the options, and reads the files that they name.
    pub launcher: fn(&ArgMatches, &dyn ToolContext, &Services) -> Result<Launcher, ToolError>,
}

/// The subcommands of `NAME`.
#[derive(Clone, Copy)]
pub struct ToolCommands {
    pub add_subcommands: fn(clap::Command) -> clap::Command,
    /// For `NAME --help`, each line indented by two.
    pub examples: &'static str,
    pub run: fn(&ArgMatches, &dyn ToolContext) -> Result<Report, ToolError>,
}

/// What a tool found, for people and for scripts.
#[derive(Debug)]
pub struct Report {
    pub text: String,
    pub json: serde_json::Value,
}

/// Why a command did not succeed. It decides the exit status.
#[derive(Debug, thiserror::Error)]
pub enum ToolError {
    /// A mistake in what was asked for, rather than a failure in doing it.
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Failed(String),
    /// The work was done, and the answer is no.
    #[error("{}", .0.text)]
    Negative(Report),
}

impl ToolError {
    pub fn usage(cause: impl ToString) -> Self {
        Self::Usage(cause.to_string())
    }

    pub fn failed(cause: impl ToString) -> Self {
        Self::Failed(cause.to_string())
    }
}

impl From<clap::Error> for ToolError {
    fn from(fault: clap::Error) -> Self {
        Self::usage(fault)
    }
}
