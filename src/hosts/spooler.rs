//! Turns listings into files and hands them to any real printer, one at a time and in order.

use std::path::PathBuf;

use super::print_command::{PrintCommand, TIME_LIMIT};
use super::workers::Workers;
use crate::devices::printer::{PageFeed, Printout};
use crate::machine::PrintRequest;
use crate::machine::picture::PaperSize;
use crate::machine::storage::cause;
use crate::machine::text::{counted, sentence};
use crate::machine::work::catching_panics;

/// The kind of file that a game's printout is.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum PrintFormat {
    /// The page as the XGP or the line printer would draw it
    #[default]
    Pdf,
    /// ASCII text, for a dot-matrix printer
    Text,
}

/// What becomes of each printout.
#[derive(Clone, Default)]
pub struct PrintSettings {
    pub format: PrintFormat,
    pub paper: Option<PaperSize>,
    pub command: Option<PrintCommand>,
}

/// What came of a printout.
pub struct Printed {
    /// What to tell the job's users.
    pub outcome: Result<String, String>,
    /// Why the print command failed, if it did.
    pub command_fault: Option<String>,
    /// Its file, if one was written.
    pub path: Option<PathBuf>,
    /// Its first page coming out of the printer, for a window to show.
    pub feed: Option<Box<PageFeed>>,
}

impl Printed {
    fn failure(message: String) -> Self {
        Self { outcome: Err(message), command_fault: None, path: None, feed: None }
    }
}

/// The queue of printouts, with its own thread so that a long one holds up no game.
pub struct Spooler {
    worker: Workers,
    settings: PrintSettings,
}

impl Spooler {
    pub fn new(settings: PrintSettings) -> Self {
        Self { worker: Workers::new(1), settings }
    }

    /// `done` is called on the spooler's thread.
    pub fn print(&self, request: PrintRequest, done: impl FnOnce(Printed) + Send + 'static) {
        let settings = self.settings.clone();
        self.worker.run(move || {
            done(catching_panics(|| print(request, &settings)).flatten().unwrap_or_else(Printed::failure))
        });
    }
}

fn print(request: PrintRequest, settings: &PrintSettings) -> Result<Printed, String> {
    let PrintRequest { listing, printer, folder, stem, date, most_pages } = request;
    let printout = match settings.format {
        PrintFormat::Pdf => Printout::new(&listing(), printer, date),
        PrintFormat::Text => Printout::for_dot_matrix(&listing(), printer, date),
    };
    let pages = printout.page_count();
    if pages > most_pages {
        return Err(format!("That is {pages} pages, and the limit here is {most_pages}."));
    }
    let (extension, bytes) = match settings.format {
        PrintFormat::Pdf => ("pdf", printout.pdf(settings.paper, &|| {})),
        PrintFormat::Text => ("txt", printout.dot_matrix_text().into_bytes()),
    };
    let name = folder
        .create_numbered(&stem, extension, &bytes)
        .map_err(|fault| format!("Cannot write the printout: {}.", cause(&fault)))?;
    let path = folder.path_of(name.as_ref());
    let pages = counted(pages, "page");
    let sent = settings.command.as_ref().map(|command| command.run(&path, TIME_LIMIT));
    let outcome = match sent {
        None => Ok(format!("Printed {name}, {pages}.")),
        Some(Ok(())) => Ok(format!("Sent {name} to the printer, {pages}.")),
        Some(Err(_)) => Err(format!("The printer did not take {name}. The file is kept.")),
    };
    let command_fault =
        sent.and_then(Result::err).map(|fault| sentence(format!("the print command has failed: {fault}")));
    Ok(Printed { outcome, command_fault, feed: Some(Box::new(PageFeed::new(&printout, &path))), path: Some(path) })
}
