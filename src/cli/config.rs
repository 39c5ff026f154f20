//! The optional config file, which holds defaults for `baudcade play` and `baudcade serve`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::{Args, Command, FromArgMatches};
use serde::Deserialize;

pub use super::serve::Options as Defaults;
use crate::hosts::disk;
use crate::machine::storage::parse_toml;

const VERSION: u32 = 1;

/// Each key is the option of the same name.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Config {
    #[serde(rename = "version")]
    _version: u32,
    dir: Option<PathBuf>,
    device: Option<String>,
    look: Option<String>,
    graphics: Option<String>,
    serial: Option<Ports>,
    terminal: Option<String>,
    baud: Option<u32>,
    framing: Option<String>,
    flow: Option<String>,
    #[serde(default)]
    half_duplex: bool,
    #[serde(default)]
    window: bool,
    #[serde(default)]
    console: bool,
    #[serde(default)]
    mute: bool,
    print_command: Option<String>,
    print_format: Option<String>,
    paper: Option<String>,
    telnet: Option<Ports>,
    tcp: Option<Ports>,
    #[serde(default)]
    exhibit: bool,
    game: Option<String>,
    idle: Option<u32>,
    max_callers: Option<u32>,
    max_per_address: Option<u32>,
    max_accounts: Option<u32>,
    #[serde(default)]
    allow_perl: bool,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a port in quotes, or a list of them")]
enum Ports {
    One(Port),
    Several(Vec<Port>),
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Port {
    Text(String),
    Number(u16),
}

/// The values of an option that can be given several times.
fn each_port(option: &'static str, ports: Option<Ports>) -> impl Iterator<Item = (&'static str, Option<String>)> {
    let ports = match ports {
        Some(Ports::One(port)) => vec![port],
        Some(Ports::Several(ports)) => ports,
        None => Vec::new(),
    };
    ports.into_iter().map(move |port| match port {
        Port::Text(text) => (option, Some(text)),
        Port::Number(number) => (option, Some(number.to_string())),
    })
}

pub fn usual_path() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("baudcade").join("config.toml"))
}

/// No shell has seen the path, and it must mean the same from any working folder.
fn located(path: &Path, folder: &Path) -> String {
    let home = path.strip_prefix("~").ok().and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    home.unwrap_or_else(|| folder.join(path)).display().to_string()
}

impl Config {
    /// The same settings as a command line, so that they are checked as that is.
    fn arguments(self, folder: &Path) -> Vec<String> {
        let is_file = |model: &str| model.contains('/') || model.to_ascii_lowercase().ends_with(".toml");
        let terminal = self.terminal.map(|model| if is_file(&model) { located(model.as_ref(), folder) } else { model });
        let number = |value: Option<u32>| value.map(|value| value.to_string());
        let values = [
            ("dir", self.dir.map(|dir| located(&dir, folder))),
            ("device", self.device),
            ("look", self.look),
            ("graphics", self.graphics),
            ("terminal", terminal),
            ("baud", number(self.baud)),
            ("framing", self.framing),
            ("flow", self.flow),
            ("print-command", self.print_command),
            ("print-format", self.print_format),
            ("paper", self.paper),
            ("game", self.game),
            ("idle", number(self.idle)),
            ("max-callers", number(self.max_callers)),
            ("max-per-address", number(self.max_per_address)),
            ("max-accounts", number(self.max_accounts)),
        ];
        let ports = [("serial", self.serial), ("telnet", self.telnet), ("tcp", self.tcp)];
        let values = values.into_iter().chain(ports.into_iter().flat_map(|(option, ports)| each_port(option, ports)));
        let flags = [
            ("half-duplex", self.half_duplex),
            ("window", self.window),
            ("console", self.console),
            ("mute", self.mute),
            ("exhibit", self.exhibit),
            ("allow-perl", self.allow_perl),
        ];
        let flags = flags.into_iter().filter(|&(_, is_set)| is_set).map(|(name, _)| format!("--{name}"));
        values.filter_map(|(name, value)| Some(format!("--{name}={}", value?))).chain(flags).collect()
    }
}

fn parse(text: &str, folder: &Path) -> Result<Defaults> {
    #[derive(Deserialize)]
    struct Version {
        version: Option<u32>,
    }

    let Version { version } = parse_toml(text).map_err(anyhow::Error::msg)?;
    let version = version.ok_or_else(|| anyhow!("its first line must be: version = {VERSION}"))?;
    ensure!(version == VERSION, "it has format version {version}, and this baudcade reads version {VERSION}");
    let arguments = parse_toml::<Config>(text).map_err(anyhow::Error::msg)?.arguments(folder);
    let matches = Defaults::augment_args(Command::new("config").no_binary_name(true)).try_get_matches_from(arguments);
    let first_line = |fault: clap::Error| {
        anyhow!("{}", fault.to_string().lines().next().unwrap_or("").trim_start_matches("error: "))
    };
    Defaults::from_arg_matches(&matches.map_err(first_line)?).map_err(first_line)
}

pub fn read(path: &Path) -> Result<Defaults> {
    parse(&disk::read_text(path)?, path.parent().unwrap_or(path))
        .map_err(|fault| anyhow!("{}: {fault}", path.display()))
}
