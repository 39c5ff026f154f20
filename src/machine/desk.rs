//! What the command line lends to a game's tools: files by their paths, the printers and a progress bar.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::perl::Perl;
use super::{Drawing, Listing, Printer, Report, Seed};

/// Why a command did not succeed.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// A mistake in what was asked for, rather than a failure in doing it.
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Failed(String),
    /// The work was done, and the answer is no.
    #[error("{}", .0.text)]
    Negative(Report),
}

impl Fault {
    pub fn usage(cause: impl ToString) -> Self {
        Self::Usage(cause.to_string())
    }

    pub fn failed(cause: impl ToString) -> Self {
        Self::Failed(cause.to_string())
    }
}

impl From<clap::Error> for Fault {
    fn from(fault: clap::Error) -> Self {
        Self::usage(fault)
    }
}

/// A long job's link to the user who is waiting for it.
pub struct Watch {
    /// Raised by an interrupt, or when the time is up.
    pub cancelled: Arc<AtomicBool>,
    pub report: Reporter,
}

/// Takes what is being done, and the fraction of it that is finished.
pub type Reporter = Box<dyn Fn(&str, f64) + Sync>;

pub trait Desk {
    fn read(&self, path: &Path) -> Result<String, Fault>;
    /// Atomically, and making the folder if need be.
    fn write(&self, path: &Path, text: &str) -> Result<(), Fault>;
    fn has_file(&self, path: &Path) -> bool;
    /// Where the games keep their files, unless told otherwise.
    fn usual_folder(&self) -> Option<PathBuf>;
    /// The files of a folder in order of name, or nothing if the path is not a folder.
    fn files_in(&self, path: &Path) -> Result<Option<Vec<PathBuf>>, Fault>;
    /// Waits until no other process holds this file's lock, and holds it until the result is dropped.
    fn lock(&self, path: &Path) -> Result<Box<dyn Any>, Fault>;
    /// Prints a listing if the options ask for one. It is made with a blank drawing for any pictures in it.
    fn print(&self, options: &PrintOptions, listing: &dyn Fn(Drawing) -> Listing) -> Result<(), Fault>;
    fn watch(&self, time_limit: Option<Duration>) -> Watch;
    fn warn(&self, text: &str);
    fn perl(&self) -> Box<dyn Perl>;
    fn fresh_seed(&self) -> Seed;
}

#[derive(clap::Args)]
pub struct PrintOptions {
    /// Print the result to this file too
    #[arg(short, long, value_name = "OUT.pdf|png|txt", value_parser = printout_path)]
    pub output: Option<PathBuf>,
    /// Which printer to use
    #[arg(long, default_value = "xgp", ignore_case = true)]
    pub printer: Printer,
}

pub fn printout_path(text: &str) -> Result<PathBuf, String> {
    let extension = Path::new(text).extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_known = ["pdf", "png", "txt"].contains(&&*extension);
    is_known.then(|| text.into()).ok_or_else(|| "it must end in .pdf, .png or .txt".to_owned())
}
