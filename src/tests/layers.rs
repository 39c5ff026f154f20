//! Imports run one way: between the layers, and among the machine's modules.

use std::path::{Path, PathBuf};

/// Each may import only those before it.
const MACHINE: [&str; 11] =
    ["text", "picture", "work", "storage", "game", "seat", "screens", "job", "monitor", "session", "timesharing"];

fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")].into_iter().filter(|file| file.is_file()).collect(),
    }
}

/// Fails if any code in a module, comments aside, holds one of these paths.
fn assert_never_names(module: &str, forbidden: &[String]) {
    let files = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module));
    assert!(!files.is_empty(), "there is no {module}");
    for file in files {
        let text = std::fs::read_to_string(&file).unwrap();
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            assert!(!forbidden.iter().any(|path| line.contains(path)), "{}: {line}", file.display());
        }
    }
}

fn paths(modules: &[&str]) -> Vec<String> {
    modules.iter().map(|module| format!("crate::{module}")).collect()
}

#[test]
fn the_machines_modules_import_only_earlier_ones() {
    for (index, module) in MACHINE.iter().enumerate() {
        let later =
            MACHINE[index + 1..].iter().flat_map(|later| [format!("machine::{later}::"), format!("super::{later}::")]);
        assert_never_names(&format!("machine/{module}"), &later.collect::<Vec<_>>());
    }
}

#[test]
fn no_layer_reaches_across_another() {
    assert_never_names(
        "machine",
        &[paths(&["games", "devices", "hosts", "tools", "services"]), vec!["clap".into()]].concat(),
    );
    assert_never_names("games", &paths(&["devices", "hosts", "cli", "machine::seat", "machine::Machine"]));
    assert_never_names("devices", &paths(&["games", "hosts", "cli"]));
    assert_never_names("hosts", &paths(&["games", "cli"]));
}
