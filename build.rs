//! Lists the terminal models in `hw/terminals`, so that a new one is a file and no code.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=hw/terminals");
    let mut names = Vec::new();
    for entry in fs::read_dir("hw/terminals")? {
        names.extend(entry?.file_name().to_str().and_then(|file| file.strip_suffix(".toml")).map(str::to_owned));
    }
    names.sort();
    let mut table = String::new();
    for name in names {
        writeln!(
            table,
            r#"("{name}", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/hw/terminals/{name}.toml"))),"#
        )?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("terminals.rs"), format!("&[{table}]"))?)
}
