//! Real files: the folder that a job is given, and the files that are named on the command line.

mod staged;

use std::fs::{self, DirBuilder, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use chrono::{DateTime, Local};

pub(super) use staged::Staged;

use crate::machine::storage::{FileInfo, Folder, LARGEST_FILE_MB, cause, decode, decode_to_print};

/// A folder on the disk, such as the one named by `--dir`. It is made when something is first written.
pub struct Disk(PathBuf);

impl Disk {
    /// With no folder named, it is `baudcade` in the user's home.
    pub fn new(folder: Option<&Path>) -> Result<Self> {
        let folder = match folder {
            Some(folder) => std::path::absolute(folder).context("cannot use the folder given to --dir")?,
            None => dirs::home_dir().context("there is no home folder; name a folder with --dir")?.join("baudcade"),
        };
        anyhow::ensure!(folder.is_dir() || !folder.exists(), "{} is not a folder", folder.display());
        Ok(Self(folder))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn subfolder(&self, name: &str) -> Self {
        Self(self.0.join(name))
    }

    /// Removes what killed processes have left half written. It is done on another thread, and not waited for.
    pub fn clear_stale_files(&self) {
        let folder = self.0.clone();
        std::thread::spawn(move || staged::clear_stale_files(&folder));
    }
}

impl Folder for Disk {
    fn list(&self) -> io::Result<Vec<FileInfo>> {
        let entries = match fs::read_dir(&self.0) {
            Err(fault) if fault.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let info = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?;
            let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
            let modified = DateTime::<Local>::from(metadata.modified().ok()?).fixed_offset();
            Some(FileInfo { name, bytes: metadata.len(), modified })
        };
        Ok(entries.flatten().filter_map(info).collect())
    }

    fn read(&self, name: &Path) -> io::Result<Vec<u8>> {
        read(&self.path_of(name))
    }

    fn replace(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        Staged::to_replace(&self.path_of(name))?.holding(bytes)?.replace()
    }

    fn create(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        Staged::new(&self.path_of(name), None)?.holding(bytes)?.create()
    }

    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        let original = self.path_of(from).metadata()?;
        Staged::new(&self.path_of(to), Some(&original))?.holding(&self.read(from)?)?.create()
    }

    fn remove(&self, name: &Path) -> io::Result<()> {
        fs::remove_file(self.path_of(name))
    }

    fn path_of(&self, name: &Path) -> PathBuf {
        self.0.join(name)
    }

    fn name_of(&self, path: &Path) -> Option<String> {
        let path = path.canonicalize().ok()?;
        if path.parent()? != self.0.canonicalize().ok()? {
            return None;
        }
        path.file_name()?.to_str().map(str::to_owned)
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    read_all(File::open(path)?)
}

fn read_all(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take((LARGEST_FILE_MB << 20) + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE_MB << 20 {
        return Err(io::Error::other(format!("it is larger than {LARGEST_FILE_MB} MB")));
    }
    Ok(bytes)
}

/// Reads a file that the user has named on the command line.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    read(path).map_err(|fault| failure("read", path, &fault))
}

/// Reads a text file that the user has named on the command line.
pub fn read_text(path: &Path) -> Result<String> {
    read_decoded(path, decode)
}

/// The same as a printer would take it.
pub fn read_to_print(path: &Path) -> Result<String> {
    read_decoded(path, decode_to_print)
}

fn read_decoded(path: &Path, decode: fn(&[u8]) -> Option<String>) -> Result<String> {
    decode(&read_bytes(path)?).ok_or_else(|| anyhow!("{} is not a text file", path.display()))
}

/// Reads standard input to its end, as a text file is read.
pub fn read_input() -> Result<String> {
    let bytes = read_all(io::stdin()).map_err(|fault| anyhow!("cannot read standard input: {}", cause(&fault)))?;
    decode(&bytes).ok_or_else(|| anyhow!("standard input is not text"))
}

/// Writes a file that the user has named on the command line.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = Staged::to_replace(path).and_then(|file| file.holding(bytes)?.replace());
    written.map_err(|fault| write_failure(path, &fault))
}

pub fn write_failure(path: &Path, fault: &io::Error) -> anyhow::Error {
    failure("write", path, fault)
}

fn failure(verb: &str, path: &Path, fault: &io::Error) -> anyhow::Error {
    anyhow!("cannot {verb} {}: {}", path.display(), cause(fault))
}

/// Makes a folder that only its owner can read, unless it is there already. Any above it get the usual permissions.
pub fn make_private_folder(folder: &Path) -> Result<()> {
    let mut private = DirBuilder::new();
    private.recursive(true);
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut private, 0o700);
    let made = folder.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| private.create(folder));
    made.map_err(|fault| failure("make", folder, &fault))
}

pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).map_err(|fault| failure("read", folder, &fault))?;
    let mut files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    files.sort();
    Ok(files)
}

/// The system gives up the lock when the file is closed, even if the process is killed.
pub fn lock(path: &Path) -> Result<File> {
    // Windows cannot lock a file that is open only for appending.
    let file = File::options().create(true).read(true).append(true).open(path);
    let locked = file.and_then(|file| file.lock().map(|()| file));
    locked.map_err(|fault| failure("lock", path, &fault))
}
