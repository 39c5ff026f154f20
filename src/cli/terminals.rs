//! `baudcade terminals` and `baudcade ports`.

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::lines::suggestion;
use crate::devices::tty::Model;
use crate::hosts::terminal::port;
use crate::hosts::terminfo::{Match, Terminfo, simplified};
use crate::tools::{Report, ToolError};

const GUESSED_LINES: &str =
    "Terminfo has no speeds or framings, so give your own, as in --serial PORT,NAME,1200,7E1.\n";

/// List the built-in terminal models, or search them and the system's terminfo
#[derive(Args)]
pub struct Options {
    /// Part of a terminal's name or description, such as wyse or "hp 26"
    #[arg(value_name = "WORD")]
    words: Vec<String>,
}

pub fn search(Options { words }: &Options) -> Result<Report> {
    let is_wanted = |names: &[String], description: &str| {
        let texts: Vec<String> = names.iter().map(String::as_str).chain([description]).map(simplified).collect();
        let is_found = |word: &str| texts.iter().any(|text| text.contains(&simplified(word)));
        words.iter().flat_map(|words| words.split_whitespace()).all(is_found)
    };
    let own = Model::all()
        .filter(|model| is_wanted(&[std::slice::from_ref(&model.name), &model.terms].concat(), &model.description));
    let mut matches: Vec<Match> =
        own.map(|model| Match { name: model.name.clone(), description: model.description.clone(), model }).collect();
    if !words.is_empty() {
        let terminfo = Terminfo::system();
        for found in terminfo.search(is_wanted) {
            if !matches.iter().any(|listed| listed.name == found.name) {
                matches.push(found);
            }
        }
        // An emulator that only imitates the terminal comes after those that bear its name.
        matches.sort_by_key(|found| !simplified(&found.name).starts_with(&simplified(&words.concat())));
        if matches.is_empty() {
            let words = words.join(" ");
            let text = format!("No terminal matches {words:?}.{}", suggestion(&terminfo, &words));
            return Err(ToolError::Negative(Report { text, json: json!({ "terminals": [] }) }).into());
        }
    }
    let has_guesses = matches.iter().any(|found| Model::names().all(|own| own != found.model.name));
    let width = matches.iter().map(|found| found.name.len()).max().unwrap_or(0).max(8);
    let row = |Match { name, description, model }: &Match| {
        let size = if model.has_rows() {
            format!("{} x {}", model.columns, model.rows)
        } else {
            format!("{}, paper", model.columns)
        };
        let alias = if *name == model.name { String::new() } else { format!(" (as {})", model.name) };
        format!("{name:width$} {size:11} {:21} {description}{alias}\n", model.line.to_string())
    };
    let object = |Match { name, description, model }: &Match| {
        json!({
            "name": name,
            "description": description,
            "model": model.name,
            "built_in": Model::names().any(|own| own == model.name),
            "columns": model.columns,
            "rows": model.has_rows().then_some(model.rows),
            "baud": model.line.baud.bits_per_second(),
            "framing": model.line.framing.to_string(),
        })
    };
    Ok(Report {
        text: matches.iter().map(row).collect::<String>() + if has_guesses { GUESSED_LINES } else { "" },
        json: json!({ "terminals": matches.iter().map(object).collect::<Vec<_>>() }),
    })
}

pub fn ports() -> Result<Report> {
    let ports = port::list()?;
    let rows: String = ports.iter().map(|(path, kind)| format!("{path:24} {kind}\n")).collect();
    let text = if ports.is_empty() { "No serial port was found. Is the adapter plugged in?".to_owned() } else { rows };
    let objects: Vec<_> = ports.iter().map(|(path, kind)| json!({ "path": path, "kind": kind })).collect();
    Ok(Report { text, json: json!({ "ports": objects }) })
}
