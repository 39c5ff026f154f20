//! The folders of a time-sharing machine: a guest's in memory, and any folder with a limit on it.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use chrono::{DateTime, FixedOffset, Local, TimeDelta};

use crate::machine::storage::{FileInfo, Folder};

/// A folder that lasts as long as anything holds it.
pub struct MemoryFolder {
    files: Mutex<BTreeMap<PathBuf, MemoryFile>>,
    clock: fn() -> DateTime<FixedOffset>,
}

#[derive(Clone)]
struct MemoryFile {
    bytes: Arc<[u8]>,
    modified: DateTime<FixedOffset>,
}

impl MemoryFolder {
    pub fn new() -> Self {
        Self::with_clock(|| Local::now().fixed_offset())
    }

    pub fn with_clock(clock: fn() -> DateTime<FixedOffset>) -> Self {
        Self { files: Mutex::default(), clock }
    }

    /// A separate folder that begins with the same files, and takes no more memory for them.
    pub fn duplicate(&self) -> Self {
        Self { files: Mutex::new(self.lock().clone()), clock: self.clock }
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<PathBuf, MemoryFile>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Folder for MemoryFolder {
    fn list(&self) -> io::Result<Vec<FileInfo>> {
        let info = |(name, file): (&PathBuf, &MemoryFile)| FileInfo {
            name: name.display().to_string(),
            bytes: file.bytes.len() as u64,
            modified: file.modified,
        };
        Ok(self.lock().iter().map(info).collect())
    }

    fn read(&self, name: &Path) -> io::Result<Vec<u8>> {
        self.lock().get(name).map(|file| file.bytes.to_vec()).ok_or(ErrorKind::NotFound.into())
    }

    /// Each write is later than the last, even if the clock has not moved.
    fn replace(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut files = self.lock();
        let after_last = files.values().map(|file| file.modified + TimeDelta::nanoseconds(1));
        let modified = after_last.fold((self.clock)(), Ord::max);
        files.insert(name.to_owned(), MemoryFile { bytes: bytes.into(), modified });
        Ok(())
    }

    fn create(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        if self.lock().contains_key(name) { Err(ErrorKind::AlreadyExists.into()) } else { self.replace(name, bytes) }
    }

    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.create(to, &self.read(from)?)
    }

    fn remove(&self, name: &Path) -> io::Result<()> {
        self.lock().remove(name).map(drop).ok_or(ErrorKind::NotFound.into())
    }

    fn path_of(&self, name: &Path) -> PathBuf {
        name.to_owned()
    }

    fn name_of(&self, _: &Path) -> Option<String> {
        None
    }
}

/// The most that a folder may hold.
#[derive(Clone, Copy)]
pub struct Quota {
    pub files: usize,
    pub megabytes: u64,
    /// Whether the oldest files are removed to make room. Otherwise the write is refused.
    pub drops_oldest: bool,
}

/// A folder that keeps within a quota.
pub struct LimitedFolder<F> {
    folder: F,
    quota: Quota,
    /// The files and bytes that do not count.
    free: (usize, u64),
}

fn total_bytes(files: &[FileInfo]) -> u64 {
    files.iter().map(|file| file.bytes).sum()
}

impl<F: Folder> LimitedFolder<F> {
    pub fn new(folder: F, quota: Quota) -> Self {
        Self { folder, quota, free: (0, 0) }
    }

    /// The quota is on top of what the folder holds now.
    pub fn beyond_contents(folder: F, quota: Quota) -> Self {
        let files = folder.list().unwrap_or_default();
        Self { folder, quota, free: (files.len(), total_bytes(&files)) }
    }

    fn make_room(&self, name: &Path, bytes: usize) -> io::Result<()> {
        let Quota { files, megabytes, drops_oldest } = self.quota;
        let mut others = self.folder.list()?;
        others.retain(|file| Path::new(&file.name) != name);
        others.sort_by_key(|file| std::cmp::Reverse(file.modified));
        while others.len() >= files + self.free.0
            || total_bytes(&others) + bytes as u64 > (megabytes << 20) + self.free.1
        {
            let Some(oldest) = others.pop().filter(|_| drops_oldest) else {
                return Err(io::Error::other(format!(
                    "your folder is full, at {files} files or {megabytes} MB; DELETE makes room"
                )));
            };
            self.folder.remove(oldest.name.as_ref())?;
        }
        Ok(())
    }
}

impl<F: Folder> Folder for LimitedFolder<F> {
    fn list(&self) -> io::Result<Vec<FileInfo>> {
        self.folder.list()
    }

    fn read(&self, name: &Path) -> io::Result<Vec<u8>> {
        self.folder.read(name)
    }

    fn replace(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        self.make_room(name, bytes.len())?;
        self.folder.replace(name, bytes)
    }

    fn create(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        self.make_room(name, bytes.len())?;
        self.folder.create(name, bytes)
    }

    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.create(to, &self.read(from)?)
    }

    fn remove(&self, name: &Path) -> io::Result<()> {
        self.folder.remove(name)
    }

    fn path_of(&self, name: &Path) -> PathBuf {
        self.folder.path_of(name)
    }

    fn name_of(&self, path: &Path) -> Option<String> {
        self.folder.name_of(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(folder: &dyn Folder) -> Vec<String> {
        folder.list().unwrap().into_iter().map(|file| file.name).collect()
    }

    #[test]
    fn a_full_folder_refuses_more_but_lets_a_file_be_replaced() {
        let folder = LimitedFolder::new(MemoryFolder::new(), Quota { files: 2, megabytes: 1, drops_oldest: false });
        folder.create("a".as_ref(), &vec![0; 1 << 20]).unwrap();
        assert!(folder.create("b".as_ref(), b"1").unwrap_err().to_string().contains("2 files or 1 MB"));
        folder.replace("a".as_ref(), b"1").unwrap();
        folder.copy("a".as_ref(), "b".as_ref()).unwrap();
        assert!(folder.copy("a".as_ref(), "c".as_ref()).is_err());
        assert_eq!(names(&folder), ["a", "b"]);
    }

    #[test]
    fn the_oldest_can_make_way_instead() {
        let folder = LimitedFolder::new(MemoryFolder::new(), Quota { files: 2, megabytes: 1, drops_oldest: true });
        for name in ["c", "a", "b"] {
            folder.create(name.as_ref(), b"").unwrap();
        }
        assert_eq!(names(&folder), ["a", "b"]);
    }
}
