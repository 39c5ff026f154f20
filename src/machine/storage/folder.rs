//! The folder that holds a job's files, and the rules for their names.

use std::io;
use std::path::{Path, PathBuf};

use chrono::{DateTime, FixedOffset};

use super::decoding::{decode, decode_to_print};
use super::progress_file;

const LONGEST_NAME: usize = 60;
pub const LARGEST_FILE_MB: u64 = 16;

/// One line of a folder's listing.
pub struct FileInfo {
    pub name: String,
    pub bytes: u64,
    /// It prints as local time but compares as an instant, so the order holds when the clocks go back.
    pub modified: DateTime<FixedOffset>,
}

impl FileInfo {
    pub fn has_extension(&self, extension: &str) -> bool {
        self.name.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
    }
}

/// A flat folder of files, provided by the host. It is all the storage that a job can reach.
///
/// Every write is atomic and is on the disk when it returns. That is slow, so writes belong in a write task.
pub trait Folder: Send + Sync {
    /// The ordinary files; no folders and no links.
    fn list(&self) -> io::Result<Vec<FileInfo>>;
    fn read(&self, name: &Path) -> io::Result<Vec<u8>>;
    /// Writes a file, keeping the permissions of any that it replaces.
    fn replace(&self, name: &Path, bytes: &[u8]) -> io::Result<()>;
    /// Fails with `AlreadyExists` rather than overwrite.
    fn create(&self, name: &Path, bytes: &[u8]) -> io::Result<()>;
    /// Copies a file with its permissions. Fails with `AlreadyExists` rather than overwrite.
    fn copy(&self, from: &Path, to: &Path) -> io::Result<()>;
    fn remove(&self, name: &Path) -> io::Result<()>;
    /// Where the host keeps a file, for telling its user.
    fn path_of(&self, name: &Path) -> PathBuf;
    /// The name of a file of the host's, if the file is in this folder.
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
        self.read_text(self.find_typed(typed, extensions)?)
    }

    /// The same as a printer would take it.
    pub fn read_to_print(&self, typed: &str, extensions: &[&str]) -> Result<TextFile, String> {
        self.read_decoded(self.find_typed(typed, extensions)?.as_ref(), decode_to_print)
    }

    fn find_typed(&self, typed: &str, extensions: &[&str]) -> Result<String, String> {
        let typed = check_name(typed)?;
        let guesses = extensions.iter().map(|extension| format!("{typed}.{extension}"));
        for guess in [typed.to_owned()].into_iter().chain(guesses) {
            if let Some(name) = self.find(&guess)? {
                return Ok(name);
            }
        }
        let has_stem = |name: &String| name.rsplit_once('.').is_some_and(|(stem, _)| stem.eq_ignore_ascii_case(typed));
        let mut names: Vec<String> = self.files()?.into_iter().map(|file| file.name).filter(has_stem).collect();
        names.sort();
        match &names[..] {
            [] => Err(format!("There is no file {typed}; the monitor's DIRECTORY lists them.")),
            [name] => Ok(name.clone()),
            _ => Err(format!("Say which: {}.", names.join(" or "))),
        }
    }

    /// Reads the file of exactly this name.
    pub fn read_text(&self, name: impl AsRef<Path>) -> Result<TextFile, String> {
        self.read_decoded(name.as_ref(), decode)
    }

    fn read_decoded(&self, name: &Path, decode: fn(&[u8]) -> Option<String>) -> Result<TextFile, String> {
        let bytes = self.read(name);
        let name = name.display().to_string();
        let bytes = bytes.map_err(|fault| format!("Cannot read {name}: {}.", cause(&fault)))?;
        let text = decode(&bytes).ok_or_else(|| format!("{name} is not a text file."))?;
        Ok(TextFile { name, text })
    }

    /// [`Folder::list`], with any failure as a sentence.
    pub fn files(&self) -> Result<Vec<FileInfo>, String> {
        self.list().map_err(|fault| format!("Cannot read the folder: {}.", cause(&fault)))
    }

    /// Writes under a typed name, and returns the file's real name and whether it replaced one.
    ///
    /// `before_replacing` is shown any file that has the name. It can keep a copy, or refuse by returning false.
    pub fn write_typed(
        &self,
        typed: &str,
        extension: &str,
        text: &str,
        before_replacing: impl FnOnce(&TextFile) -> Result<bool, String>,
    ) -> Result<(String, bool), String> {
        let typed = check_name(typed)?;
        let wanted = if typed.contains('.') { typed.to_owned() } else { format!("{typed}.{extension}") };
        let failure = |fault: io::Error| format!("Cannot write {wanted}: {}.", cause(&fault));
        let bytes = check_size(text).map_err(failure)?;
        let Some(name) = self.find(&wanted)? else {
            self.create(wanted.as_ref(), bytes).map_err(failure)?;
            return Ok((wanted, false));
        };
        if !self.read_text(&name).map_or(Ok(false), |old| before_replacing(&old))? {
            return Err(format!("{name} holds something else, so it was left alone. Try another name."));
        }
        self.replace(name.as_ref(), bytes).map_err(failure)?;
        Ok((name, true))
    }

    /// Removes the file that a typed name means, in any letter case, and returns its real name.
    pub fn remove_typed(&self, typed: &str) -> Result<String, String> {
        let typed = check_name(typed)?;
        let name = self
            .find(typed)?
            .ok_or_else(|| format!("There is no file {typed}. Give its whole name, as DIRECTORY does."))?;
        self.remove(name.as_ref()).map_err(|fault| format!("Cannot remove {name}: {}.", cause(&fault)))?;
        Ok(name)
    }

    /// Copies a file to a numbered name with the given extension, and returns that name.
    pub fn keep_copy(&self, name: &Path, extension: &str) -> Result<String, String> {
        let stem = name.file_stem().unwrap_or_default().to_string_lossy();
        let copy = self.with_next_number(&stem, extension, |copy| self.copy(name, copy));
        copy.map_err(|fault| format!("Cannot keep a copy of {}: {}.", name.display(), cause(&fault)))
    }

    /// Copies in another folder's files, oldest first. One whose name is taken gets a new number, apart from the file of
    /// progress, which stays as it is.
    pub fn take_over(&self, other: &dyn Folder) -> Result<(), String> {
        let mut files = other.files()?;
        files.sort_by_key(|file| file.modified);
        for FileInfo { name, .. } in files {
            let copied = other.read(name.as_ref()).and_then(|bytes| match self.create(name.as_ref(), &bytes) {
                Err(fault) if fault.kind() == io::ErrorKind::AlreadyExists && name == progress_file::NAME => Ok(()),
                Err(fault) if fault.kind() == io::ErrorKind::AlreadyExists => {
                    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, "txt"));
                    let stem = stem
                        .rsplit_once('-')
                        .filter(|(_, end)| end.parse::<u32>().is_ok())
                        .map_or(stem, |(start, _)| start);
                    self.create_numbered(stem, extension, &bytes).map(drop)
                }
                outcome => outcome,
            });
            copied.map_err(|fault| format!("Cannot keep {name}: {}.", cause(&fault)))?;
        }
        Ok(())
    }

    /// Creates `stem-N.extension` with a number beyond all those in use, and returns its name.
    pub fn create_numbered(&self, stem: &str, extension: &str, bytes: &[u8]) -> io::Result<String> {
        self.with_next_number(stem, extension, |name| self.create(name, bytes))
    }

    fn with_next_number(
        &self,
        stem: &str,
        extension: &str,
        create: impl Fn(&Path) -> io::Result<()>,
    ) -> io::Result<String> {
        let highest = self.list()?.iter().filter_map(|file| number_in(&file.name, stem, extension)).max();
        let mut number = highest.map_or(0, u64::from);
        loop {
            number += 1;
            let name = format!("{stem}-{number}.{extension}");
            match create(name.as_ref()) {
                // Another process has just taken the number.
                Err(fault) if fault.kind() == io::ErrorKind::AlreadyExists => {}
                outcome => return outcome.map(|()| name),
            }
        }
    }

    /// The real name of a file, in any letter case. An exact match comes first.
    fn find(&self, wanted: &str) -> Result<Option<String>, String> {
        let lower = wanted.to_lowercase();
        let alike = self.files()?.into_iter().map(|file| file.name).filter(|name| name.to_lowercase() == lower);
        Ok(alike.min_by_key(|name| (name != wanted, name.clone())))
    }
}

/// The N of a name of the form `stem-N.extension`.
pub(super) fn number_in(name: &str, stem: &str, extension: &str) -> Option<u32> {
    let name = name.to_lowercase();
    name.strip_prefix(&stem.to_lowercase())?.strip_prefix('-')?.strip_suffix(extension)?.strip_suffix('.')?.parse().ok()
}

/// Refuses to write a text that would be too large to read again.
pub fn check_size(text: &str) -> io::Result<&[u8]> {
    if text.len() as u64 > LARGEST_FILE_MB << 20 {
        return Err(io::Error::other(format!("it would be larger than {LARGEST_FILE_MB} MB")));
    }
    Ok(text.as_bytes())
}

/// What went wrong, in the system's words and without its error number.
pub fn cause(fault: &io::Error) -> String {
    fault.raw_os_error().map_or_else(|| fault.to_string(), |number| errno::Errno(number).to_string())
}

/// Checks a typed file name. With no separator and no leading dot, it cannot lead out of the folder.
pub(super) fn check_name(typed: &str) -> Result<&str, String> {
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
