//! A game's files of one kind: those named on the command line, those in the machine's folder, and its roms.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::json;

use super::text::{closest, sentence};
use super::{Desk, Fault, Folder, Outside, Report};

/// How a name asks for the rom, when a file of the user's hides it.
const SYSTEM: &str = "sys:";
/// These keep compiling after every change, and undoing, quick.
const MOST_LINES: usize = 20_000;
const MOST_BYTES: usize = 1 << 20;

/// The files that are built in, by name and in the order that they are offered.
pub type Roms = &'static [(&'static str, &'static str)];

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    /// What is typed to get it.
    pub name: String,
    pub text: String,
}

#[derive(Clone)]
pub struct Shelf {
    extension: &'static str,
    roms: Roms,
    folder: Option<Rc<dyn Folder>>,
    given: Vec<(String, PathBuf, Rc<dyn Desk>)>,
    /// Files that were given once, and are now known only from a saved game. Like roms, they are copied to be edited.
    pub remembered: Vec<Source>,
}

impl Source {
    fn within_limits(self) -> Result<Self, String> {
        match self.text.len() <= MOST_BYTES && self.text.lines().count() <= MOST_LINES {
            true => Ok(self),
            false => Err(format!("{} is too long: the most is {MOST_LINES} lines, and 1 MB.", self.name)),
        }
    }
}

impl Shelf {
    pub fn new(extension: &'static str, roms: Roms) -> Self {
        Self { extension, roms, folder: None, given: Vec::new(), remembered: Vec::new() }
    }

    pub fn connect(&mut self, outside: &Outside) {
        self.folder = Some(Rc::clone(&outside.folder));
    }

    /// Reads what a word on the command line names: a file, or else a rom.
    pub fn fetch(&self, word: &Path, desk: &dyn Desk) -> Result<Source, Fault> {
        let found = self.locate(word, desk);
        if let Some(rom) = self.rom(&word.to_string_lossy()).filter(|_| found.is_none()) {
            return Ok(rom);
        }
        if found.is_none()
            && let Some(path) = desk.usual_folder().and_then(|folder| self.locate(&folder.join(word), desk))
        {
            return Err(Fault::failed(format!("{} is not here; did you mean {}?", word.display(), path.display())));
        }
        let is_bare_word =
            word.extension().is_none() && word.components().count() == 1 && desk.files_in(word)?.is_none();
        if found.is_none() && is_bare_word && !self.roms.is_empty() {
            let (word, guess) = (word.display(), self.guess(&word.to_string_lossy()));
            return Err(Fault::failed(format!("{word} is no file, and nothing built in has that name{guess}")));
        }
        let path = found.as_deref().unwrap_or(word);
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Source { name, text: desk.read(path)? }.within_limits().map_err(Fault::Failed)
    }

    /// A word that [`Shelf::fetch`] takes for each rom, even where a file has its name.
    pub fn rom_words(&self, desk: &dyn Desk) -> Vec<PathBuf> {
        let word = |name: &str| self.locate(name.as_ref(), desk).map_or(name.to_owned(), |_| format!("{SYSTEM}{name}"));
        self.roms.iter().map(|(name, _)| word(name).into()).collect()
    }

    fn guess(&self, typed: &str) -> String {
        let names = self.names();
        closest(&typed.to_lowercase(), names.iter().map(String::as_str))
            .map_or(String::new(), |name| format!("; did you mean {name}?"))
    }

    fn locate(&self, word: &Path, desk: &dyn Desk) -> Option<PathBuf> {
        [word.to_owned(), word.with_added_extension(self.extension)].into_iter().find(|path| desk.has_file(path))
    }

    /// Reads what a word on the command line names, so that [`Shelf::read`] finds it again by its name.
    pub fn give(&mut self, word: &Path, desk: &Rc<dyn Desk>) -> Result<Source, Fault> {
        let Some(path) = self.locate(word, &**desk) else {
            return self.read(&word.to_string_lossy()).or_else(|_| self.fetch(word, &**desk));
        };
        let Source { name: stem, text } = self.fetch(&path, &**desk)?;
        let mut names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        let name = names.find(|name| self.given(name).is_none_or(|(_, known, _)| *known == path)).unwrap_or_default();
        self.given.push((name.clone(), path, Rc::clone(desk)));
        Ok(Source { name, text })
    }

    /// For the command line: the roms with a note on each, or the text of one.
    pub fn report(&self, name: Option<&str>, note: impl Fn(&str, &str) -> String) -> Result<Report, Fault> {
        if let Some(name) = name {
            let rom = self.rom(name).ok_or_else(|| Fault::usage(format!("nothing built in is called {name}")))?;
            return Ok(Report { json: json!(rom), text: rom.text });
        }
        let noted = self.roms.iter().map(|(name, text)| (name, note(name, text)));
        let text = noted.clone().map(|(name, note)| format!("{name:12}{note}\n")).collect();
        let roms: Vec<_> = noted.map(|(name, note)| json!({ "name": name, "note": note })).collect();
        Ok(Report { text, json: json!({ "roms": roms }) })
    }

    /// The names of the roms, and then those of the user's own files.
    pub fn names(&self) -> Vec<String> {
        let files = self.folder.iter().flat_map(|folder| folder.list().unwrap_or_default());
        let mut own: Vec<String> = files.filter_map(|file| self.stem_of(&file.name).map(str::to_owned)).collect();
        own.sort_by_key(|name| name.to_lowercase());
        let roms = self.roms.iter().map(|(name, _)| name.to_string());
        let mut seen = std::collections::HashSet::new();
        let all = roms.chain(self.given.iter().map(|(name, ..)| name.clone())).chain(own);
        all.filter(|name| seen.insert(name.to_lowercase())).collect()
    }

    /// Reads the file afresh, so that a change made in another editor is seen.
    pub fn read(&self, typed: &str) -> Result<Source, String> {
        let name = self.stem_of(typed.trim()).unwrap_or(typed.trim());
        if let Some((name, path, desk)) = self.given(name) {
            return Source { name: name.clone(), text: desk.read(path).map_err(sentence)? }.within_limits();
        }
        if let Some(source) = self.remembered(name) {
            return Ok(source.clone());
        }
        match (&self.folder, self.file(name)) {
            (Some(folder), Some(file)) => {
                Source { name: self.stem_of(&file).unwrap_or(name).to_owned(), text: folder.read_text(&file)? }
                    .within_limits()
            }
            _ => self.rom(name).ok_or_else(|| sentence(format!("nothing is called {name}{}", self.guess(name)))),
        }
    }

    /// Whether the name means a file of the user's, rather than a rom or nothing.
    pub fn is_own(&self, name: &str) -> bool {
        self.given(name).is_some() || self.remembered(name).is_none() && self.file(name).is_some()
    }

    /// Whether the name means a file outside the folder, which a later run of the program will not know.
    pub fn is_elsewhere(&self, name: &str) -> bool {
        let Some((_, path, _)) = self.given(name) else { return self.remembered(name).is_some() };
        self.folder.as_ref().and_then(|folder| folder.name_of(path)).is_none_or(|file| self.file(name) != Some(file))
    }

    /// Writes the user's file of this name. A rom is never changed, but its copy hides it.
    pub fn write(&self, name: &str, text: &str) -> Result<(), String> {
        match (self.given(name), &self.folder) {
            (Some((_, path, desk)), _) => desk.write(path, text).map_err(sentence),
            (None, Some(folder)) => folder.write_typed(&self.file_name(name), self.extension, text, |_| true).map(drop),
            (None, None) => Err("There is no folder to write in.".to_owned()),
        }
    }

    /// The file to edit under a typed name: the user's own, a copy of a rom, or a new one that starts with `template`.
    pub fn open_for_editing(&self, typed: &str, template: &str) -> Result<Source, String> {
        let typed = self.stem_of(typed.trim()).unwrap_or(typed.trim());
        if self.is_own(typed) {
            return self.read(typed);
        }
        let Some(rom) = self.remembered(typed).cloned().or_else(|| self.rom(typed)) else {
            super::folder::checked(&self.file_name(typed))?;
            return Ok(Source { name: typed.to_lowercase(), text: template.to_owned() });
        };
        let stem = rom.name.trim_start_matches(SYSTEM);
        let mut names = (2..).map(|number| format!("{stem}{number}"));
        let name = names.find(|name| self.read(name).is_err() && !self.is_own(name)).unwrap_or_default();
        Ok(Source { name, text: rom.text })
    }

    pub fn file_name(&self, name: &str) -> String {
        match self.given(name).and_then(|(_, path, _)| path.file_name()) {
            Some(file) => file.to_string_lossy().into_owned(),
            None => format!("{name}.{}", self.extension),
        }
    }

    fn stem_of<'a>(&self, file: &'a str) -> Option<&'a str> {
        file.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case(self.extension)).map(|(stem, _)| stem)
    }

    fn given(&self, name: &str) -> Option<&(String, PathBuf, Rc<dyn Desk>)> {
        self.given.iter().find(|(known, ..)| known.to_lowercase() == name.to_lowercase())
    }

    fn remembered(&self, name: &str) -> Option<&Source> {
        self.remembered.iter().find(|source| source.name.to_lowercase() == name.to_lowercase())
    }

    fn file(&self, name: &str) -> Option<String> {
        self.folder.as_ref()?.find(&format!("{name}.{}", self.extension)).ok()?
    }

    fn rom(&self, typed: &str) -> Option<Source> {
        let typed = typed.to_lowercase();
        let numbered = || self.roms.get(typed.parse::<usize>().ok()?.checked_sub(1)?);
        let (name, text) =
            self.roms.iter().find(|(name, _)| *name == typed.trim_start_matches(SYSTEM)).or_else(numbered)?;
        let name = if self.is_own(name) { format!("{SYSTEM}{name}") } else { name.to_string() };
        Some(Source { name, text: text.to_string() })
    }
}
