//! Atomic writes: a file is written under a hidden name, and takes its real one only once it is whole.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use tempfile::NamedTempFile;

const PREFIX: &str = ".baudcade-";
/// A file is locked just after it is made. An empty one that is younger than this may not have been locked yet.
const TIME_TO_LOCK: Duration = Duration::from_secs(10);

/// A file that is being written. Its lock tells it from one that a killed process has left behind.
pub struct Staged {
    file: NamedTempFile,
    target: PathBuf,
    /// The target is a device or a pipe, such as /dev/stdout. Renaming over it would take its place.
    is_stream: bool,
}

impl Staged {
    /// A file that is to be new. It gets the usual permissions, unless it is given those of another file.
    pub fn new(target: &Path, like: Option<&Metadata>) -> io::Result<Self> {
        let target = std::path::absolute(target)?;
        let folder = target.parent().unwrap_or(&target);
        clear_stale_files(folder);
        // Opened by hand so that it gets the permissions of any new file, not a temporary one's.
        let file = tempfile::Builder::new().prefix(PREFIX).make_in(folder, |path| File::create_new(path))?;
        // Some file systems have neither locks nor permissions, which is no reason to lose the file.
        _ = file.as_file().lock();
        if let Some(metadata) = like {
            _ = file.as_file().set_permissions(metadata.permissions());
        }
        Ok(Self { file, target, is_stream: false })
    }

    /// A file that is to take the place of any that is there, with its permissions. A link is followed.
    pub fn to_replace(target: &Path) -> io::Result<Self> {
        match target.metadata() {
            Ok(old) if old.is_file() => Self::new(&target.canonicalize()?, Some(&old)),
            Ok(_) => Ok(Self { file: NamedTempFile::new()?, target: target.to_owned(), is_stream: true }),
            Err(_) => Self::new(target, None),
        }
    }

    pub fn holding(mut self, bytes: &[u8]) -> io::Result<Self> {
        self.file.as_file_mut().write_all(bytes)?;
        Ok(self)
    }

    /// A handle through which to write it a piece at a time.
    pub fn handle(&self) -> io::Result<File> {
        self.file.as_file().try_clone()
    }

    /// Gives it its real name, in place of any file that has it.
    pub fn replace(self) -> io::Result<()> {
        let mut file = self.file.as_file();
        if self.is_stream {
            file.rewind()?;
            return io::copy(&mut file, &mut File::create(&self.target)?).map(drop);
        }
        file.sync_all()?;
        self.file.persist(&self.target).map(drop).map_err(|fault| fault.error)
    }

    /// Gives it its real name, or fails with `AlreadyExists`.
    pub fn create(self) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        self.file.persist_noclobber(&self.target).map(drop).map_err(|fault| fault.error)
    }
}

/// Removes the hidden files that killed processes have left in a folder. Each folder is looked at once in a run.
pub fn clear_stale_files(folder: &Path) {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !CLEARED.lock().is_ok_and(|mut cleared| cleared.insert(folder.to_owned())) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_staged = entry.file_name().to_string_lossy().starts_with(PREFIX);
        if is_staged && entry.metadata().is_ok_and(|metadata| is_abandoned(&entry.path(), &metadata)) {
            // One that cannot be removed does no harm.
            _ = fs::remove_file(entry.path());
        }
    }
}

fn is_abandoned(path: &Path, metadata: &Metadata) -> bool {
    let age = metadata.modified().ok().and_then(|modified| modified.elapsed().ok()).unwrap_or_default();
    let was_locked = metadata.len() > 0 || age > TIME_TO_LOCK;
    metadata.is_file() && was_locked && File::open(path).is_ok_and(|file| file.try_lock().is_ok())
}
