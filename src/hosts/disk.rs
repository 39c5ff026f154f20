//! Files. Every write goes to a temporary file that takes the real name only once it is whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use chrono::{DateTime, Local};
use tempfile::NamedTempFile;

use crate::machine::{FileInfo, Folder, LARGEST_FILE_MB, cause, text};

/// The folder named by `--dir`. It is made when something is first written.
#[derive(Clone)]
pub struct Disk(PathBuf);

impl Disk {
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

    pub fn path_of(&self, name: &str) -> PathBuf {
        self.0.join(name)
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
            let modified = DateTime::<Local>::from(metadata.modified().ok()?).naive_local();
            Some(FileInfo { name, bytes: metadata.len(), modified })
        };
        Ok(entries.flatten().filter_map(info).collect())
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        read(&self.path_of(name))
    }

    fn replace(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        replace(&self.path_of(name), bytes)
    }

    fn create(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        staged(&self.0, bytes)?.persist_noclobber(self.path_of(name)).map(drop).map_err(|fault| fault.error)
    }

    fn name_of(&self, path: &Path) -> Option<String> {
        let path = path.canonicalize().ok()?;
        (path.parent()? == self.0.canonicalize().ok()?).then(|| path.file_name()?.to_str().map(str::to_owned))?
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take((LARGEST_FILE_MB << 20) + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE_MB << 20 {
        return Err(io::Error::other(format!("it is larger than {LARGEST_FILE_MB} MB")));
    }
    Ok(bytes)
}

fn staged(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    // Opened by hand so that it gets the permissions of any new file, not a temporary one's.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming over a device such as /dev/stdout would take its place.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    staged(path.parent().unwrap_or(&path), bytes)?.persist(&path).map(drop).map_err(|fault| fault.error)
}

/// Reads a text file that the user has named on the command line.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read(path).map_err(|fault| anyhow!("cannot read {}: {}", path.display(), cause(&fault)))?;
    text::decode(&bytes).ok_or_else(|| anyhow!("{} is not a text file", path.display()))
}

/// Writes a file that the user has named on the command line.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).map_err(|fault| anyhow!("cannot write {}: {}", path.display(), cause(&fault)))
}

pub fn make_folder_for(file: &Path) -> Result<()> {
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder).map_err(|fault| anyhow!("cannot make {}: {}", folder.display(), cause(&fault)))
}

pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).map_err(|fault| anyhow!("cannot read {}: {}", folder.display(), cause(&fault)))?;
    let mut files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    files.sort();
    Ok(files)
}

/// The system gives up the lock when the file is closed, even if the process is killed.
pub fn lock(path: &Path) -> Result<File> {
    make_folder_for(path)?;
    let locked = File::options().create(true).append(true).open(path).and_then(|file| file.lock().map(|()| file));
    locked.map_err(|fault| anyhow!("cannot lock {}: {}", path.display(), cause(&fault)))
}
