//! A game's files of one kind: those named on the command line, those in the job's folder, and its roms.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::folder::check_name;
use super::{Folder, cause, check_size};
use crate::machine::text::{closest, sentence};

/// Put before a name, it means the rom even if a file of the user's has that name.
pub const ROM_PREFIX: &str = "sys:";
/// These limits keep compiling after every change, and undoing, quick.
const MOST_LINES: usize = 20_000;
const MOST_BYTES: usize = 1 << 20;

/// The files that are built in, by name and in the order that they are offered.
type Roms = &'static [(&'static str, &'static str)];

/// The text of a bot, a puzzle, a program or a snippet.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    /// What is typed to get it.
    pub name: String,
    pub text: String,
}

/// A file that was named on the command line, and so may lie in any folder.
#[derive(Clone)]
pub struct GivenFile {
    /// What is typed to get it.
    pub name: String,
    pub folder: Arc<dyn Folder>,
    pub file: PathBuf,
}

/// Finds a game's files by name, in any letter case. A given file hides one in the folder, which hides a rom.
///
/// Files are read afresh each time, so that a change made in another editor is seen.
#[derive(Clone)]
pub struct FileLibrary {
    pub extension: &'static str,
    pub roms: Roms,
    folder: Option<Arc<dyn Folder>>,
    given: Vec<GivenFile>,
    /// Files that were given once, and are now known only from a saved game. Like roms, they are copied to be edited.
    pub remembered: Vec<Source>,
    /// The names of the copies that have been removed. A later copy gets a new one, so a name never means two texts.
    removed: Arc<Mutex<HashSet<String>>>,
}

/// A library with one listing of its folder, so that looking up many names lists the folder only once.
struct Index<'a> {
    library: &'a FileLibrary,
    /// The name of each file, by its stem in lower case. Several may differ only in case.
    files: BTreeMap<String, Vec<String>>,
}

impl Source {
    pub fn within_limits(self) -> Result<Self, String> {
        if self.text.len() > MOST_BYTES || self.text.lines().count() > MOST_LINES {
            return Err(format!("{} is too long: the most is {MOST_LINES} lines, and 1 MB.", self.name));
        }
        Ok(self)
    }
}

impl GivenFile {
    fn path(&self) -> PathBuf {
        self.folder.path_of(&self.file)
    }
}

impl FileLibrary {
    /// A library of roms alone.
    pub fn new(extension: &'static str, roms: Roms) -> Self {
        Self { extension, roms, folder: None, given: Vec::new(), remembered: Vec::new(), removed: Arc::default() }
    }

    /// Adds the files in a folder, which is also where new ones are written.
    pub fn connect(&mut self, folder: &Arc<dyn Folder>) {
        self.folder = Some(Arc::clone(folder));
    }

    /// Adds a file from the command line, and returns its name. That gets a number if another file has it.
    pub fn give(&mut self, file: GivenFile) -> String {
        let numbered = (2..).map(|number| format!("{}-{number}", file.name));
        let is_free = |name: &String| self.given(name).is_none_or(|known| known.path() == file.path());
        let name = [file.name.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        self.given.push(GivenFile { name: name.clone(), ..file });
        name
    }

    /// The names of the roms, and then those of the user's own files.
    pub fn names(&self) -> Vec<String> {
        self.index().names()
    }

    pub fn read(&self, typed: &str) -> Result<Source, String> {
        self.index().read(typed)
    }

    /// Each of [`FileLibrary::names`] with what reading it gives.
    pub fn read_all(&self) -> Vec<(String, Result<Source, String>)> {
        let index = self.index();
        index.names().into_iter().map(|name| (name.clone(), index.read(&name))).collect()
    }

    /// The same, with the user's own files straight after the first so many roms. Scripts choose from a list by number,
    /// so roms that were added later must come last.
    pub fn read_all_with_own_after(&self, count: usize) -> Vec<(String, Result<Source, String>)> {
        let (earlier, later) = self.roms.split_at(count);
        let index = self.index();
        let later = later.iter().filter(|(name, _)| !index.is_own(name));
        let mut all = Self { roms: earlier, ..self.clone() }.read_all();
        all.extend(later.map(|&(name, _)| (name.to_owned(), index.read(name))));
        all
    }

    /// The rom with this name or number.
    pub fn rom(&self, typed: &str) -> Option<Source> {
        self.index().rom(typed)
    }

    /// Whether this is exactly a rom's name.
    pub fn is_rom_name(&self, name: &str) -> bool {
        self.rom(name).is_some_and(|rom| rom.name == name)
    }

    /// The end of a message about a name that was not found: a suggestion, or nothing.
    pub fn suggestion(&self, typed: &str) -> String {
        let names = self.names();
        let nearest = closest(&typed.to_lowercase(), names.iter().map(String::as_str));
        nearest.map_or(String::new(), |name| format!("; did you mean {name}?"))
    }

    /// Whether the name means a file of the user's, rather than a rom or nothing.
    pub fn is_own(&self, name: &str) -> bool {
        self.index().is_own(name)
    }

    /// Whether the name means a file outside the folder, which a later run of the program will not know.
    pub fn is_elsewhere(&self, name: &str) -> bool {
        let Some(given) = self.given(name) else { return self.remembered(name).is_some() };
        let in_folder = self.folder.as_ref().and_then(|folder| folder.name_of(&given.path()));
        in_folder.is_none_or(|file| self.index().file(name) != Some(&file))
    }

    /// Writes the user's file of this name, in UTF-8. A rom is never changed, but its copy hides it.
    ///
    /// A file in another encoding may have been misread, so it is copied first. The copy's name is returned.
    pub fn write(&self, name: &str, text: &str) -> Result<Option<String>, String> {
        let keep_unless_utf8 = |folder: &dyn Folder, file: &Path| match folder.read(file) {
            Ok(bytes) if str::from_utf8(&bytes).is_err() => {
                folder.keep_copy(file, &format!("{}.bak", self.extension)).map(Some)
            }
            _ => Ok(None),
        };
        if let Some(GivenFile { folder, file, .. }) = self.given(name) {
            let copy = keep_unless_utf8(&**folder, file)?;
            let written = check_size(text).and_then(|bytes| folder.replace(file, bytes));
            return written
                .map(|()| copy)
                .map_err(|fault| format!("Cannot write {}: {}.", file.display(), cause(&fault)));
        }
        let folder = self.folder.as_deref().ok_or("There is no folder to write in.")?;
        let mut copy = None;
        folder.write_typed(&self.file_name(name), self.extension, text, |old| {
            copy = keep_unless_utf8(folder, old.name.as_ref())?;
            Ok(true)
        })?;
        Ok(copy)
    }

    /// Removes the file of this name from the folder, if it is there.
    pub fn remove(&self, name: &str) -> Result<(), String> {
        let index = self.index();
        let Some((folder, file)) = self.folder.as_ref().zip(index.file(name)) else { return Ok(()) };
        folder.remove(file.as_ref()).map_err(|fault| format!("Cannot remove {file}: {}.", cause(&fault)))?;
        if let Ok(mut removed) = self.removed.lock() {
            removed.insert(name.to_owned());
        }
        Ok(())
    }

    /// The file to edit under a typed name: the user's own, a copy of a rom, or a new one that starts with `template`.
    pub fn open_for_editing(&self, typed: &str, template: &str) -> Result<Source, String> {
        let index = self.index();
        let typed = self.without_extension(typed);
        if index.is_own(typed) {
            return index.read(typed);
        }
        let Some(original) = self.remembered(typed).cloned().or_else(|| index.rom(typed)) else {
            check_name(&self.file_name(typed))?;
            return Ok(Source { name: typed.to_lowercase(), text: template.to_owned() });
        };
        let stem = original.name.trim_start_matches(ROM_PREFIX);
        let is_free =
            |name: &String| !index.is_own(name) && self.remembered(name).is_none() && index.rom(name).is_none();
        let is_new = |name: &String| !self.removed.lock().is_ok_and(|removed| removed.contains(name));
        let name = (2..).map(|number| format!("{stem}{number}")).filter(is_new).find(is_free).unwrap_or_default();
        Ok(Source { name, text: original.text })
    }

    /// The name with its extension.
    pub fn file_name(&self, name: &str) -> String {
        self.given(name).map_or_else(|| format!("{name}.{}", self.extension), |given| given.file.display().to_string())
    }

    fn index(&self) -> Index<'_> {
        let mut files: BTreeMap<String, Vec<String>> = BTreeMap::new();
        let listed = self.folder.iter().flat_map(|folder| folder.list().unwrap_or_default());
        for file in listed.filter(|file| file.has_extension(self.extension)) {
            files.entry(self.without_extension(&file.name).to_lowercase()).or_default().push(file.name);
        }
        Index { library: self, files }
    }

    fn without_extension<'a>(&self, name: &'a str) -> &'a str {
        let name = name.trim();
        name.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case(self.extension)).map_or(name, |(stem, _)| stem)
    }

    fn given(&self, name: &str) -> Option<&GivenFile> {
        self.given.iter().find(|given| given.name.to_lowercase() == name.to_lowercase())
    }

    fn remembered(&self, name: &str) -> Option<&Source> {
        self.remembered.iter().find(|source| source.name.to_lowercase() == name.to_lowercase())
    }
}

impl Index<'_> {
    fn names(&self) -> Vec<String> {
        let roms = self.library.roms.iter().map(|(name, _)| *name);
        let given = self.library.given.iter().map(|given| given.name.as_str());
        let own = self.files.values().flatten().map(|file| self.library.without_extension(file));
        let mut seen = HashSet::new();
        roms.chain(given).chain(own).filter(|name| seen.insert(name.to_lowercase())).map(str::to_owned).collect()
    }

    fn read(&self, typed: &str) -> Result<Source, String> {
        let library = self.library;
        let name = library.without_extension(typed);
        if let Some(given) = library.given(name) {
            return Source { name: given.name.clone(), text: given.folder.read_text(&given.file)?.text }
                .within_limits();
        }
        if let Some(source) = library.remembered(name) {
            return Ok(source.clone());
        }
        if let Some((folder, file)) = library.folder.as_ref().zip(self.file(name)) {
            let name = library.without_extension(file).to_owned();
            return Source { name, text: folder.read_text(file)?.text }.within_limits();
        }
        self.rom(name).ok_or_else(|| sentence(format!("nothing is called {name}{}", library.suggestion(name))))
    }

    fn is_own(&self, name: &str) -> bool {
        self.library.given(name).is_some() || self.library.remembered(name).is_none() && self.file(name).is_some()
    }

    /// The file in the folder with this stem. An exact match of case comes first.
    fn file(&self, name: &str) -> Option<&String> {
        let exact = format!("{name}.{}", self.library.extension);
        self.files.get(&name.to_lowercase())?.iter().min_by_key(|file| (**file != exact, *file))
    }

    fn rom(&self, typed: &str) -> Option<Source> {
        let typed = typed.to_lowercase();
        let roms = self.library.roms;
        let numbered = || roms.get(typed.parse::<usize>().ok()?.checked_sub(1)?);
        let (name, text) =
            roms.iter().find(|(name, _)| *name == typed.trim_start_matches(ROM_PREFIX)).or_else(numbered)?;
        let name = if self.is_own(name) { format!("{ROM_PREFIX}{name}") } else { name.to_string() };
        Some(Source { name, text: text.to_string() })
    }
}
