//! The one folder that the machine can see, and the names of its files.

use std::io;
use std::path::Path;

use chrono::NaiveDateTime;

use super::text;

const LONGEST_NAME: usize = 60;
pub const LARGEST_FILE_MB: u64 = 16;

pub struct FileInfo {
    pub name: String,
    pub bytes: u64,
    pub modified: NaiveDateTime,
}

/// Storage that a host lends to the machine. Every write is atomic.
pub trait Folder {
    /// The ordinary files; no folders and no links.
    fn list(&self) -> io::Result<Vec<FileInfo>>;
    fn read(&self, name: &str) -> io::Result<Vec<u8>>;
    fn replace(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
    /// Fails with `AlreadyExists` rather than overwrite.
    fn create(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
    /// The name by which the machine knows a file, if the file is in this folder.
    fn name_of(&self, path: &Path) -> Option<String>;
}

/// A file's real name, and its text.
pub struct TextFile {
    pub name: String,
    pub text: String,
}

impl dyn Folder + '_ {
    /// Reads the file that a typed name means, in any letter case and with or without its extension.
    /// Where several have the name, `extensions` gives those that come first.
    pub fn read_typed(&self, typed: &str, extensions: &[&str]) -> Result<TextFile, String> {
        let typed = checked(typed)?;
        let guesses = extensions.iter().map(|extension| format!("{typed}.{extension}"));
        for guess in [typed.to_owned()].into_iter().chain(guesses) {
            if let Some(name) = self.find(&guess)? {
                return Ok(TextFile { text: self.read_text(&name)?, name });
            }
        }
        let has_stem = |name: &String| name.rsplit_once('.').is_some_and(|(stem, _)| stem.eq_ignore_ascii_case(typed));
        let mut names: Vec<String> = self.list().into_iter().flatten().map(|file| file.name).filter(has_stem).collect();
        names.sort();
        match &names[..] {
            [] => Err(format!("There is no file {typed}; the monitor's DIRECTORY lists them.")),
            [name] => Ok(TextFile { text: self.read_text(name)?, name: name.clone() }),
            _ => Err(format!("Say which: {}.", names.join(" or "))),
        }
    }

    pub fn read_text(&self, name: &str) -> Result<String, String> {
        let bytes = self.read(name).map_err(|fault| format!("Cannot read {name}: {}.", cause(&fault)))?;
        text::decode(&bytes).ok_or_else(|| format!("{name} is not a text file."))
    }

    /// Writes under a typed name, and returns what was done and to which file. It replaces only a file of its kind.
    pub fn write_typed(
        &self,
        typed: &str,
        extension: &str,
        text: &str,
        is_same_kind: impl Fn(&str) -> bool,
    ) -> Result<(&'static str, String), String> {
        let wanted = completed(typed, extension)?;
        let failure = |fault: io::Error| format!("Cannot write {wanted}: {}.", cause(&fault));
        readable_again(text).map_err(failure)?;
        let (outcome, done) = match self.find(&wanted)? {
            Some(name) if self.read_text(&name).is_ok_and(|old| is_same_kind(&old)) => {
                (self.replace(&name, text.as_bytes()), ("Replaced", name))
            }
            Some(name) => return Err(format!("{name} holds something else, so it was left alone. Try another name.")),
            None => (self.create(&wanted, text.as_bytes()), ("Wrote", wanted.clone())),
        };
        outcome.map(|()| done).map_err(failure)
    }

    /// The text file that a write under this typed name would replace.
    pub fn read_for_writing(&self, typed: &str, extension: &str) -> Option<TextFile> {
        let name = self.find(&completed(typed, extension).ok()?).ok()??;
        Some(TextFile { text: self.read_text(&name).ok()?, name })
    }

    /// Copies a file to a numbered name, and returns that.
    pub fn keep_copy(&self, file: &TextFile) -> Result<String, String> {
        let (stem, extension) = file.name.rsplit_once('.').unwrap_or((&file.name, ""));
        let copy = self.create_numbered(stem, extension, file.text.as_bytes());
        copy.map_err(|fault| format!("Cannot keep a copy of {}: {}.", file.name, cause(&fault)))
    }

    /// Creates `stem-N.extension` with a number beyond all those in use, and returns its name.
    pub fn create_numbered(&self, stem: &str, extension: &str, bytes: &[u8]) -> io::Result<String> {
        let highest = self.list()?.iter().filter_map(|file| number_in(&file.name, stem, extension)).max();
        let mut number = highest.map_or(0, u64::from);
        loop {
            number += 1;
            let name = format!("{stem}-{number}.{extension}");
            match self.create(&name, bytes) {
                Err(fault) if fault.kind() == io::ErrorKind::AlreadyExists => {}
                outcome => return outcome.map(|()| name),
            }
        }
    }

    pub(super) fn find(&self, wanted: &str) -> Result<Option<String>, String> {
        let files = self.list().map_err(|fault| format!("Cannot read the folder: {}.", cause(&fault)))?;
        let alike = files.into_iter().map(|file| file.name).filter(|name| name.to_lowercase() == wanted.to_lowercase());
        Ok(alike.min_by_key(|name| (name != wanted, name.clone())))
    }
}

/// The N of a name of the form `stem-N.extension`.
pub fn number_in(name: &str, stem: &str, extension: &str) -> Option<u32> {
    let name = name.to_lowercase();
    name.strip_prefix(&stem.to_lowercase())?.strip_prefix('-')?.strip_suffix(extension)?.strip_suffix('.')?.parse().ok()
}

/// Refuses a text that would be too large to read again, so that it never replaces one that is not.
pub fn readable_again(text: &str) -> io::Result<&[u8]> {
    match text.len() as u64 <= LARGEST_FILE_MB << 20 {
        true => Ok(text.as_bytes()),
        false => Err(io::Error::other(format!("it would be larger than {LARGEST_FILE_MB} MB"))),
    }
}

/// What went wrong, without the system's error number.
pub fn cause(fault: &io::Error) -> String {
    let text = fault.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_owned()
}

fn completed(typed: &str, extension: &str) -> Result<String, String> {
    checked(typed).map(|typed| if typed.contains('.') { typed.to_owned() } else { format!("{typed}.{extension}") })
}

/// With no separator and no leading dot, a name cannot lead out of the folder.
pub(super) fn checked(typed: &str) -> Result<&str, String> {
    let typed = typed.trim();
    let allowed = |c: char| c.is_alphanumeric() || "-_. ".contains(c);
    if typed.starts_with(char::is_alphanumeric) && typed.chars().all(allowed) && typed.chars().count() <= LONGEST_NAME {
        Ok(typed)
    } else {
        Err(format!(
            "A file name has no folder, and is up to {LONGEST_NAME} letters, digits, dots, hyphens and blanks in all."
        ))
    }
}
