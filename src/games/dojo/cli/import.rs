//! `dojo import`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::super::{Ruleset, compile, page, words};
use super::{bots_in, fetch_all, free_name, write_bot};
use crate::machine::storage::Source;
use crate::machine::text::counted;
use crate::tools::contest::sections;
use crate::tools::{Report, ToolContext, ToolError};

const LONGEST_NAME: usize = 40;
const MOST_BOTS: usize = 500;

#[derive(Args)]
pub struct Options {
    /// A saved page, such as the index.html of github.com/mikegagnon/robodojo
    page: PathBuf,
    /// Where the .rob files go. It is made if need be, and no file in it is replaced
    folder: PathBuf,
}

/// A bot's `Name` in a form that any system takes for a file: `das-geschwur` for "Das Geschwür".
fn file_stem(name: &str) -> String {
    let plain = deunicode::deunicode(name).to_lowercase().replace('\'', "");
    let words: Vec<&str> = plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "bot".to_owned() } else { format!("{:.LONGEST_NAME$}", words.join("-")) }
}

pub fn run(Options { page, folder }: &Options, tools: &dyn ToolContext) -> Result<Report, ToolError> {
    let found = page::bots_in(&tools.read(page)?);
    if !(1..=MOST_BOTS).contains(&found.len()) {
        let (page, bots) = (page.display(), counted(found.len(), "bot"));
        return Err(ToolError::failed(format!(
            "{page} has {bots} in its elements and scripts, and 1 to {MOST_BOTS} can be read"
        )));
    }
    tools.make_private_folder(folder)?;
    let paths = bots_in(folder, tools)?;
    let mut files: Vec<Source> = fetch_all(&paths, tools)?.into_iter().map(|(_, bot)| bot).collect();
    let mut lines = Vec::new();
    let mut entries = Vec::new();
    for (text, program) in found {
        let known = files.iter().find(|file| file.text == text).map(|file| file.name.clone());
        let is_new = known.is_none();
        let name = known.unwrap_or_else(|| free_name(&file_stem(program.name().unwrap_or_default()), files.iter()));
        let compiled = compile(&text, Ruleset::Manual);
        let note = match (is_new, &compiled.program) {
            (false, _) => "is there already".to_owned(),
            (true, Some(program)) => words::summary(Some(program), &compiled.diagnostics),
            (true, None) => "needs --rules original".to_owned(),
        };
        lines.push(format!("{name}: {note}"));
        entries.push(json!({ "bot": name, "new": is_new }));
        if is_new {
            let bot = Source { name, text }.within_limits().map_err(ToolError::Failed)?;
            write_bot(folder, &bot, tools)?;
            files.push(bot);
        }
    }
    lines.push(format!("{} written to {}.", counted(files.len() - paths.len(), "bot"), folder.display()));
    Ok(Report { text: sections(&[&lines]), json: json!({ "bots": entries }) })
}
