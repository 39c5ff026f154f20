//! `baudcade print`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, anyhow};
use clap::Args;
use rayon::prelude::*;
use serde_json::json;

use crate::devices::DataDisc;
use crate::devices::printer::{self, Printout};
use crate::games::catalogue;
use crate::hosts::{self, disk};
use crate::machine::picture::{Listing, Printer};
use crate::machine::text::escape_controls;
use crate::tools::{Report, ToolContext, printout_path};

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

pub fn run(options: &Options, tools: &dyn ToolContext) -> Result<Report> {
    let file = with_saved_extension(&options.file);
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let listing = catalogue().listing_of(&name, &tools.read(&file)?, DataDisc::blank_picture());
    let written =
        write(&listing.map_err(|fault| anyhow!("{} {fault}", file.display()))?, options.printer, &options.output)?;
    let paths: Vec<String> = written.iter().map(|path| path.display().to_string()).collect();
    Ok(Report {
        text: paths.iter().map(|path| format!("Wrote {}\n", escape_controls(path))).collect(),
        json: json!({ "files": paths }),
    })
}

/// Writes a listing in the form that the file's extension names, and returns the files that it took.
pub fn write(listing: &Listing, printer: Printer, output: &Path) -> Result<Vec<PathBuf>> {
    let mut written = vec![output.to_owned()];
    let date = hosts::local_time();
    let extension = output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if extension == "txt" {
        return disk::write(output, printer::text(listing, printer, date).as_bytes()).map(|()| written);
    }
    let printout = Printout::new(listing, printer, date);
    let report = hosts::progress_bar();
    let done = AtomicUsize::new(0);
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
