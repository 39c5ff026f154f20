//! What a tool may use of the world outside: files by their paths, the printers, a progress bar and Perl.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clap::builder::PossibleValue;

use super::ToolError;
use crate::machine::game::Seed;
use crate::machine::picture::{Drawing, Listing, PaperSize, Printer};
use crate::machine::storage::Folder;
use crate::services::perl::Perl;

/// The command line's services to a game's tools, so that a game never touches the system itself.
pub trait ToolContext {
    /// Reads a text file. It is refused if the command is also to write its output there.
    fn read(&self, path: &Path) -> Result<String, ToolError>;
    /// Reads standard input to its end, as text.
    fn read_input(&self) -> Result<String, ToolError>;
    /// Reads a file of any kind, and refuses it likewise.
    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, ToolError>;
    /// Writes a text file atomically.
    fn write(&self, path: &Path, text: &str) -> Result<(), ToolError>;
    fn has_file(&self, path: &Path) -> bool;
    /// Where the games keep their files, unless told otherwise.
    fn usual_folder(&self) -> Option<PathBuf>;
    /// The folder that holds a file, for a game to read and write it later.
    fn folder_of(&self, file: &Path) -> Result<Arc<dyn Folder>, ToolError>;
    /// The files of a folder in order of name, or nothing if the path is not a folder.
    fn files_in(&self, path: &Path) -> Result<Option<Vec<PathBuf>>, ToolError>;
    /// Makes a folder that only its owner can read, unless it is there already.
    fn make_private_folder(&self, path: &Path) -> Result<(), ToolError>;
    /// Waits until no other process holds this file's lock, and holds it until the result is dropped.
    fn lock(&self, path: &Path) -> Result<Box<dyn Any>, ToolError>;
    /// Prints a listing if the options ask for one. It is made with a blank drawing for any pictures in it.
    fn print(&self, options: &PrintOptions, listing: &dyn Fn(Drawing) -> Listing) -> Result<(), ToolError>;
    /// Starts watching a long computation.
    fn watch(&self, time_limit: Option<Duration>) -> Watch;
    /// Prints on standard error.
    fn warn(&self, text: &str);
    /// Whether `--json` was given. A tool whose JSON is large makes it only then.
    fn wants_json(&self) -> bool;
    fn perl(&self) -> Box<dyn Perl>;
    /// A seed that differs each time.
    fn fresh_seed(&self) -> Seed;
}

/// A long computation's link to the user who is waiting for it.
pub struct Watch {
    /// Raised by control-C, or when the time is up.
    pub cancelled: Arc<AtomicBool>,
    pub report: Reporter,
}

/// Takes what is being done, and the fraction of it that is finished.
pub type Reporter = Box<dyn Fn(&str, f64) + Sync>;

#[derive(clap::Args)]
pub struct PrintOptions {
    /// Print the result to this file too
    #[arg(short, long, value_name = "OUT.pdf|png|txt", value_parser = printout_path)]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub page: PageOptions,
}

/// How a printout's pages are laid out.
#[derive(clap::Args)]
pub struct PageOptions {
    /// Which printer to use
    #[arg(long, default_value = "xgp", ignore_case = true)]
    pub printer: Printer,
    /// Fit a PDF's pages within an office printer's margins
    #[arg(long, ignore_case = true)]
    pub paper: Option<PaperSize>,
    /// Write text for a dot-matrix printer: ASCII, with CR LF and form feeds
    #[arg(long, conflicts_with = "paper")]
    pub ascii: bool,
}

impl clap::ValueEnum for PaperSize {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Letter, Self::A4]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(if *self == Self::A4 { "a4" } else { "letter" }))
    }
}

impl clap::ValueEnum for Printer {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Xgp, Self::Lpt]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Xgp => PossibleValue::new("xgp").help("The Xerox Graphics Printer: 90 columns, with graphics"),
            Self::Lpt => PossibleValue::new("lpt").help("The line printer: 120 columns on fanfold paper"),
        })
    }
}

/// Checks that a path names a kind of file that the printers can write.
pub fn printout_path(text: &str) -> Result<PathBuf, String> {
    let extension = Path::new(text).extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_known = ["pdf", "png", "txt"].contains(&&*extension);
    is_known.then(|| text.into()).ok_or_else(|| "it must end in .pdf, .png or .txt".to_owned())
}
