//! What the games' tournament tools share: finding the entrants, naming them, and setting out the report.

use std::path::{Path, PathBuf};

use super::files::rom_words;
use super::{ToolContext, ToolError};
use crate::machine::storage::FileLibrary;
use crate::machine::text::escape_controls;

/// The word that stands for all of a library's roms, unless a folder of that name has files of the library's kind.
const ALL_ROMS: &str = "roms";

/// A folder's files of the library's kind, or nothing if the path is not a folder.
pub fn files_of_kind(
    library: &FileLibrary,
    folder: &Path,
    tools: &dyn ToolContext,
) -> Result<Option<Vec<PathBuf>>, ToolError> {
    let is_of_kind = |file: &PathBuf| file.extension().is_some_and(|end| end.eq_ignore_ascii_case(library.extension));
    Ok(tools.files_in(folder)?.map(|files| files.into_iter().filter(is_of_kind).collect()))
}

/// The files that a word stands for if it names a folder, and otherwise the word itself.
pub fn expand(library: &FileLibrary, word: &Path, tools: &dyn ToolContext) -> Result<Vec<PathBuf>, ToolError> {
    let Some(files) = files_of_kind(library, word, tools)? else { return Ok(vec![word.to_owned()]) };
    if files.is_empty() {
        return Err(ToolError::failed(format!("{} has no .{} files in it", word.display(), library.extension)));
    }
    let name = word.to_string_lossy();
    if library.is_rom_name(&name) {
        tools.warn(&format!("{name} is a folder here, so its files are taken in place of the built-in {name}."));
    }
    Ok(files)
}

/// A word for each entrant, with any challenger first. Folders are expanded, and so is `roms`.
pub fn entrants(
    library: &FileLibrary,
    challenger: Option<&Path>,
    words: &[PathBuf],
    tools: &dyn ToolContext,
) -> Result<Vec<PathBuf>, ToolError> {
    let mut field = Vec::new();
    for word in words {
        let means_roms =
            word.as_os_str() == ALL_ROMS && files_of_kind(library, word, tools)?.is_none_or(|files| files.is_empty());
        field.extend(if means_roms { rom_words(library, tools) } else { expand(library, word, tools)? });
    }
    // The challenger often lies in the folder that is the field.
    let plain = |path: &Path| path.strip_prefix(".").unwrap_or(path).to_owned();
    field.retain(|path| Some(plain(path)) != challenger.map(plain));
    Ok(challenger.map(Path::to_owned).into_iter().chain(field).collect())
}

/// The names, with a number after any that is taken: `mine`, `mine (2)`. Files in different folders may have one name.
pub fn distinct_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut distinct = Vec::new();
    for name in names {
        let mut candidates = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name} ({number})")));
        distinct.extend(candidates.find(|candidate| !distinct.contains(candidate)));
    }
    distinct
}

/// The text of a report: the parts that are not empty, made safe to print, with a blank line between them.
pub fn sections(parts: &[&[String]]) -> String {
    let text = |part: &&[String]| part.iter().map(|line| escape_controls(line) + "\n").collect::<String>();
    parts.iter().filter(|part| !part.is_empty()).map(text).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_numbered_name_is_never_one_that_is_taken() {
        assert_eq!(distinct_names(["a", "a (2)", "a", "b"]), ["a", "a (2)", "a (3)", "b"]);
    }
}
