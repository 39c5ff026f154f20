//! Turns listings into PDF files, one at a time and in order.

use std::path::PathBuf;

use super::workers::Workers;
use crate::devices::printer::{PageFeed, Printout};
use crate::machine::PrintRequest;
use crate::machine::storage::cause;
use crate::machine::text::counted;
use crate::machine::work::catching_panics;

/// What came of a printout.
pub struct Printed {
    /// What to tell the job's users.
    pub message: String,
    /// Its file, if one was written.
    pub path: Option<PathBuf>,
    /// Its first page coming out of the printer, for a window to show.
    pub feed: Option<Box<PageFeed>>,
}

impl Printed {
    fn failure(message: String) -> Self {
        Self { message, path: None, feed: None }
    }
}

/// The queue of printouts, with its own thread so that a long one holds up no game.
pub struct Spooler(Workers);

impl Spooler {
    pub fn new() -> Self {
        Self(Workers::new(1))
    }

    /// `done` is called on the spooler's thread.
    pub fn print(&self, request: PrintRequest, done: impl FnOnce(Printed) + Send + 'static) {
        self.0.run(|| done(catching_panics(|| print(request)).unwrap_or_else(Printed::failure)));
    }
}

fn print(PrintRequest { listing, printer, folder, stem, date, most_pages }: PrintRequest) -> Printed {
    let printout = Printout::new(&listing(), printer, date);
    if printout.page_count() > most_pages {
        return Printed::failure(format!(
            "That is {} pages, and the limit here is {most_pages}.",
            printout.page_count()
        ));
    }
    match folder.create_numbered(&stem, "pdf", &printout.pdf(&|| {})) {
        Ok(name) => {
            let path = folder.path_of(name.as_ref());
            Printed {
                message: format!("Printed {name}, {}.", counted(printout.page_count(), "page")),
                feed: Some(Box::new(PageFeed::new(&printout, &path))),
                path: Some(path),
            }
        }
        Err(fault) => Printed::failure(format!("Cannot write the printout: {}.", cause(&fault))),
    }
}
