//! `baudcade print`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, anyhow};
use clap::Args;
use rayon::prelude::*;
use serde_json::json;

use super::tools::SystemTools;
use super::usage;
use crate::devices::DataDisc;
use crate::devices::printer::{self, Printout};
use crate::games::catalogue;
use crate::hosts::{self, disk};
use crate::machine::picture::Listing;
use crate::machine::text::escape_controls;
use crate::tools::{PageOptions, Report, ToolContext, printout_path};

/// Print a saved game, a program or any text file
#[derive(Args)]
pub struct Options {
    /// A saved game, a bot, a marble program or board, or a text file
    file: PathBuf,
    /// The file to write. As PNG, later pages go to OUT-2.png and so on. - is text on standard output
    #[arg(short, long, value_name = "OUT.pdf|png|txt|-", value_parser = output_path)]
    output: PathBuf,
    #[command(flatten)]
    page: PageOptions,
}

const STANDARD_OUTPUT: &str = "-";

fn output_path(text: &str) -> Result<PathBuf, String> {
    if text == STANDARD_OUTPUT { Ok(text.into()) } else { printout_path(text) }
}

/// A file as it is named, or else with the extension that the W option gave it.
pub fn with_saved_extension(path: &Path) -> PathBuf {
    Some(path.with_added_extension("sav")).filter(|saved| !path.exists() && saved.exists()).unwrap_or(path.to_owned())
}

pub fn run(options: &Options, tools: &SystemTools) -> Result<Option<Report>> {
    let file = with_saved_extension(&options.file);
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    tools.check_not_output(&file)?;
    let listing = catalogue().listing_of(&name, &disk::read_to_print(&file)?, DataDisc::blank_picture());
    let listing = listing.map_err(|fault| anyhow!("{} {fault}", file.display()))?;
    if options.output == Path::new(STANDARD_OUTPUT) {
        if tools.wants_json() {
            return Err(usage("-o - and --json would share standard output"));
        }
        return super::write_output(&as_text(&listing, &options.page)).map(|()| None);
    }
    let written = write(&listing, &options.page, &options.output)?;
    let paths: Vec<String> = written.iter().map(|path| path.display().to_string()).collect();
    Ok(Some(Report {
        text: paths.iter().map(|path| format!("Wrote {}\n", escape_controls(path))).collect(),
        json: json!({ "files": paths }),
    }))
}

fn as_text(listing: &Listing, page: &PageOptions) -> String {
    let write = if page.ascii { printer::ascii } else { printer::text };
    write(listing, page.printer, hosts::local_time())
}

/// Writes a listing in the form that the file's extension names, and returns the files that it took.
pub fn write(listing: &Listing, page: &PageOptions, output: &Path) -> Result<Vec<PathBuf>> {
    let mut written = vec![output.to_owned()];
    let extension = output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if extension == "txt" {
        return disk::write(output, as_text(listing, page).as_bytes()).map(|()| written);
    }
    if page.ascii || page.paper.is_some() && extension != "pdf" {
        return Err(usage("--ascii goes with text, and --paper with a PDF"));
    }
    let printout = Printout::new(listing, page.printer, hosts::local_time());
    let report = hosts::progress_bar();
    let done = AtomicUsize::new(0);
    let progress = || report("Printing", done.fetch_add(1, Ordering::Relaxed) as f64 / printout.page_count() as f64);
    if extension == "pdf" {
        disk::write(output, &printout.pdf(page.paper, &progress))?;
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
