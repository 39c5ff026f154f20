//! Lists the terminal models and the roms, so that a new one is a file and no code.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    list("hw/terminals", "toml", "terminals.rs")?;
    list("roms/tumble", "toml", "puzzles.rs")?;
    list("roms/perlwar", "pl", "snippets.rs")?;
    list("roms/dojo", "rob", "bots.rs")
}

/// Writes a slice of each file's stem and text, in order of name. A number before a hyphen only sets the order.
fn list(folder: &str, extension: &str, output: &str) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={folder}");
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let file = entry?.file_name();
        names.extend(file.to_str().and_then(|file| file.strip_suffix(extension)?.strip_suffix('.')).map(str::to_owned));
    }
    names.sort();
    let mut table = String::new();
    for name in names {
        let path = format!("/{folder}/{name}.{extension}");
        let name = name.split_once('-').filter(|(rank, _)| rank.parse::<u8>().is_ok()).map_or(&*name, |(_, name)| name);
        writeln!(table, r#"("{name}", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "{path}"))),"#)?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join(output), format!("&[{table}]"))?)
}
