//! The manual page and the shell completions, both made from the option parser.

use std::io;

use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;
use serde_json::json;

use crate::tools::Report;

const ENDING: &str = r#".SH FILES
.TP
.I ~/baudcade/
Saved games, printouts, and your own bots, puzzles and snippets, unless \fB\-\-dir\fR names another folder.
.TP
.I ~/.config/baudcade/config.toml
Defaults for \fBplay\fR. After \fIversion = 1\fR, each key is the option of the same name.
On macOS the file is in \fI~/Library/Application Support/baudcade/\fR.
.SH "EXIT STATUS"
0 for done, 1 for failed and 2 for bad usage.
"#;

/// Print completions for a shell
#[derive(Args)]
pub struct CompletionOptions {
    shell: Shell,
}

fn report(bytes: &[u8]) -> Report {
    let text = String::from_utf8_lossy(bytes).into_owned();
    Report { json: json!({ "text": text }), text }
}

pub fn completions(options: &CompletionOptions, mut command: Command) -> Report {
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut command, "baudcade", &mut script);
    report(&script)
}

/// A section for a command and for each one below it, so that the whole manual is one page.
fn describe(command: &Command, path: &str, page: &mut String) -> io::Result<()> {
    let about = command.get_about().map_or(String::new(), ToString::to_string);
    // The options that a command inherits are described once, where they are declared.
    let is_inherited = |option: &clap::Arg| option.is_global_set() && path.matches(' ').count() > 1;
    let own = command.get_arguments().filter(|option| !is_inherited(option)).cloned();
    let man = Man::new(Command::new(path.to_owned()).args(own).disable_help_flag(true));
    let mut synopsis = Vec::new();
    let mut options = Vec::new();
    if command.get_arguments().next().is_some() || !command.has_subcommands() {
        man.render_synopsis_section(&mut synopsis)?;
        man.render_options_section(&mut options)?;
        let body = |roff: &[u8]| {
            let text = String::from_utf8_lossy(roff);
            text.lines()
                .filter(|line| ![".SH", ".ie", ".el"].iter().any(|start| line.starts_with(start)))
                .collect::<Vec<_>>()
                .join("\n")
        };
        *page += &format!(".SS \"{path}\"\n{}\n.PP\n{about}.\n{}\n", body(&synopsis), body(&options));
    }
    command.get_subcommands().try_for_each(|below| describe(below, &format!("{path} {}", below.get_name()), page))
}

pub fn page(command: &Command) -> io::Result<Report> {
    let man = Man::new(command.clone());
    let mut start = Vec::new();
    let mut commands = String::new();
    man.render_title(&mut start)?;
    man.render_name_section(&mut start)?;
    man.render_synopsis_section(&mut start)?;
    man.render_options_section(&mut start)?;
    command
        .get_subcommands()
        .try_for_each(|below| describe(below, &format!("baudcade {}", below.get_name()), &mut commands))?;
    let examples = super::EXAMPLES.trim_start_matches("Examples:\n").replace('-', "\\-");
    let rest = format!(".SH COMMANDS\n{commands}.SH EXAMPLES\n.nf\n{examples}\n.fi\n{ENDING}");
    Ok(report(&[start, rest.replace("\n\n", "\n").into_bytes()].concat()))
}
