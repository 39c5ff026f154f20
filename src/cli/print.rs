//! `baudcade print`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Args;
use serde_json::json;

use super::usage;
use crate::devices::DataDisc;
use crate::devices::printer::{self, Printout};
use crate::games::CATALOGUE;
use crate::hosts::{self, disk};
use crate::machine::text::harmless;
use crate::machine::{Printer, Report, saved};

/// Print a saved game or any text file
#[derive(Args)]
pub struct Options {
    /// A saved game or a text file
    file: PathBuf,
    /// The file to write. As PNG, later pages go to OUT-2.png and so on
    #[arg(short, long, value_name = "OUT.pdf|png|txt")]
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
    let extension = output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if !["pdf", "png", "txt"].contains(&&*extension) {
        return Err(usage(format!("{} must end in .pdf, .png or .txt", output.display())));
    }
    if file.canonicalize().is_ok_and(|file| output.canonicalize().is_ok_and(|output| output == file)) {
        return Err(usage(format!("{} would be overwritten by its own printout", file.display())));
    }
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let listing = saved::listing_of(&name, &disk::read_text(&file)?, CATALOGUE, DataDisc::blank_picture());
    let (listing, date) = (listing.map_err(|fault| anyhow!("{} {fault}", file.display()))?, hosts::local_time());

    let mut written = vec![output.clone()];
    let printout = || Printout::new(&listing, options.printer, date);
    match &*extension {
        "txt" => disk::write(output, printer::text(&listing, options.printer, date).as_bytes())?,
        "pdf" => disk::write(output, &printout().pdf())?,
        _ => {
            let (printout, stem) = (printout(), output.file_stem().unwrap_or_default().to_string_lossy());
            written.extend((2..=printout.page_count()).map(|page| output.with_file_name(format!("{stem}-{page}.png"))));
            written.iter().enumerate().try_for_each(|(page, path)| disk::write(path, &printout.png(page)))?;
        }
    }
    let paths: Vec<String> = written.iter().map(|path| path.display().to_string()).collect();
    Ok(Report {
        text: paths.iter().map(|path| format!("Wrote {}\n", harmless(path))).collect(),
        json: json!({ "files": paths }),
    })
}
