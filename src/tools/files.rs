//! Words on the command line that name a game's files or its roms.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Report, ToolContext, ToolError};
use crate::machine::storage::{FileLibrary, GivenFile, ROM_PREFIX, Source};

/// The file that a word names, with or without the library's extension.
fn locate(library: &FileLibrary, word: &Path, tools: &dyn ToolContext) -> Option<PathBuf> {
    [word.to_owned(), word.with_added_extension(library.extension)].into_iter().find(|path| tools.has_file(path))
}

fn read(path: &Path, tools: &dyn ToolContext) -> Result<Source, ToolError> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    Source { name, text: tools.read(path)? }.within_limits().map_err(ToolError::Failed)
}

/// Reads what a word names: a file, or else a rom.
pub fn fetch(library: &FileLibrary, word: &Path, tools: &dyn ToolContext) -> Result<Source, ToolError> {
    if let Some(path) = locate(library, word, tools) {
        return read(&path, tools);
    }
    if let Some(rom) = library.rom(&word.to_string_lossy()) {
        return Ok(rom);
    }
    if let Some(path) = tools.usual_folder().and_then(|folder| locate(library, &folder.join(word), tools)) {
        return Err(ToolError::failed(format!("{} is not here; did you mean {}?", word.display(), path.display())));
    }
    let is_bare_word = word.extension().is_none() && word.components().count() == 1 && tools.files_in(word)?.is_none();
    if is_bare_word && !library.roms.is_empty() {
        let suggestion = library.suggestion(&word.to_string_lossy());
        return Err(ToolError::failed(format!(
            "{} is no file, and nothing built in has that name{suggestion}",
            word.display()
        )));
    }
    // Reading it gives the system's own reason why there is no such file.
    read(word, tools)
}

/// Reads what a word names, and adds any file to the library so that the game finds it again by its name.
pub fn give(library: &mut FileLibrary, word: &Path, tools: &dyn ToolContext) -> Result<Source, ToolError> {
    let Some(path) = locate(library, word, tools) else {
        return library.read(&word.to_string_lossy()).or_else(|_| fetch(library, word, tools));
    };
    let Source { name, text } = read(&path, tools)?;
    let file = GivenFile { name, folder: tools.folder_of(&path)?, file: path.file_name().unwrap_or_default().into() };
    Ok(Source { name: library.give(file), text })
}

/// A word that [`fetch`] takes for each rom, even where a file has its name.
pub(super) fn rom_words(library: &FileLibrary, tools: &dyn ToolContext) -> Vec<PathBuf> {
    let word =
        |name: &str| locate(library, name.as_ref(), tools).map_or(name.to_owned(), |_| format!("{ROM_PREFIX}{name}"));
    library.roms.iter().map(|(name, _)| word(name).into()).collect()
}

/// The `roms` tool: each rom with a note made from its name and text, or the text of the one named.
pub fn list_roms(
    library: &FileLibrary,
    name: Option<&str>,
    note: impl Fn(&str, &str) -> String,
) -> Result<Report, ToolError> {
    if let Some(name) = name {
        let rom = library.rom(name).ok_or_else(|| ToolError::usage(format!("nothing built in is called {name}")))?;
        return Ok(Report { json: json!(rom), text: rom.text });
    }
    let noted = library.roms.iter().map(|(name, text)| (name, note(name, text)));
    let text = noted.clone().map(|(name, note)| format!("{name:12}{note}\n")).collect();
    let roms: Vec<_> = noted.map(|(name, note)| json!({ "name": name, "note": note })).collect();
    Ok(Report { text, json: json!({ "roms": roms }) })
}
