//! `baudcade print`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, anyhow};
use clap::Args;
use rayon::prelude::*;
use serde_json::json;

use super::usage;
use crate::devices::DataDisc;
use crate::devices::printer::{self, Printout};
use crate::games::CATALOGUE;
use crate::hosts::{self, disk};
use crate::machine::text::harmless;
use crate::machine::{Listing, Printer, Report, printout_path, saved};

/// Print a saved game, a program or any text file
#[derive(Args)]
pub struct Options {
    /// A saved game, a bot, a marble program or board, or a text file
    file: PathBuf,
    /// The file to write. As PNG, later pages go to OUT-2.png and so on
    #[arg(short, long, value_name = "OUT.pdf|png|txt", value_parser = printout_path)]
    output: PathBuf,
    /// Which printer to use
    #[arg(long, default_value = "xgp", ignore_case = true)]
    printer: Printer,
}

/// A file as it is named, or else with the extension that the W option gave it.
pub fn with_saved_extension(path: &Path) -> PathBuf {
    Some(path.with_added_extension("sav")).filter(|saved| !path.exists() && saved.exists()).unwrap_or(path.to_owned())
}

pub fn run(options: &Options) -> Result<Report> {
    let (file, output) = (with_saved_extension(&options.file), &options.output);
    if file.canonicalize().is_ok_and(|file| output.canonicalize().is_ok_and(|output| output == file)) {
        return Err(usage(format!("{} would be overwritten by its own printout", file.display())));
    }
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let listing = saved::listing_of(&name, &disk::read_text(&file)?, CATALOGUE, DataDisc::blank_picture());
    let written = write(&listing.map_err(|fault| anyhow!("{} {fault}", file.display()))?, options.printer, output)?;
    let paths: Vec<String> = written.iter().map(|path| path.display().to_string()).collect();
    Ok(Report {
        text: paths.iter().map(|path| format!("Wrote {}\n", harmless(path))).collect(),
        json: json!({ "files": paths }),
    })
}

/// Writes a listing in the form that the file's extension names, and returns the files that it took.
pub fn write(listing: &Listing, printer: Printer, output: &Path) -> Result<Vec<PathBuf>> {
    let (mut written, date) = (vec![output.to_owned()], hosts::local_time());
    let extension = output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if extension == "txt" {
        return disk::write(output, printer::text(listing, printer, date).as_bytes()).map(|()| written);
    }
    let (printout, report, done) = (Printout::new(listing, printer, date), hosts::progress_bar(), AtomicUsize::new(0));
    let progress = || report("Printing", done.fetch_add(1, Ordering::Relaxed) as f64 / printout.page_count() as f64);
    if extension == "pdf" {
        disk::write(output, &printout.pdf(&progress))?;
    } else {
        let stem = output.file_stem().unwrap_or_default().to_string_lossy();
        written.extend((2..=printout.page_count()).map(|page| output.with_file_name(format!("{stem}-{page}.png"))));
        written
            .par_iter()
            .enumerate()
            .inspect(|_| progress())
            .try_for_each(|(page, path)| disk::write(path, &printout.png(page)))?;
    }
    Ok(written)
}
