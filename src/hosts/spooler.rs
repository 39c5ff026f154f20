//! Turns listings into PDF files, one at a time and in order.

use std::path::PathBuf;

use super::workers::Workers;
use crate::devices::printer::Printout;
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
}

/// The queue of printouts, with its own thread so that a long one holds up no game.
pub struct Spooler(Workers);

impl Spooler {
    pub fn new() -> Self {
        Self(Workers::new(1))
    }

    /// `done` is called on the spooler's thread.
    pub fn print(&self, request: PrintRequest, done: impl FnOnce(Printed) + Send + 'static) {
        self.0
            .run(|| done(catching_panics(|| print(request)).unwrap_or_else(|message| Printed { message, path: None })));
    }
}

fn print(PrintRequest { listing, printer, folder, stem, date }: PrintRequest) -> Printed {
    let printout = Printout::new(&listing(), printer, date);
    match folder.create_numbered(&stem, "pdf", &printout.pdf(&|| {})) {
        Ok(name) => Printed {
            message: format!("Printed {name}, {}.", counted(printout.page_count(), "page")),
            path: Some(folder.path_of(name.as_ref())),
        },
        Err(fault) => Printed { message: format!("Cannot write the printout: {}.", cause(&fault)), path: None },
    }
}
