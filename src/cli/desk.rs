//! The real files, printers and terminal behind the games' tools.

use std::any::Any;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::print;
use crate::devices::DataDisc;
use crate::hosts::perl::SystemPerl;
use crate::hosts::{self, disk};
use crate::machine::perl::Perl;
use crate::machine::{Desk, Drawing, Fault, Listing, PrintOptions, Seed, Watch, readable_again};

pub struct RealDesk;

impl Desk for RealDesk {
    fn read(&self, path: &Path) -> Result<String, Fault> {
        disk::read_text(path).map_err(Fault::failed)
    }

    fn write(&self, path: &Path, text: &str) -> Result<(), Fault> {
        let bytes =
            readable_again(text).map_err(|fault| Fault::failed(format!("cannot write {}: {fault}", path.display())))?;
        disk::make_folder_for(path).and_then(|()| disk::write(path, bytes)).map_err(Fault::failed)
    }

    fn has_file(&self, path: &Path) -> bool {
        path.exists() && !path.is_dir()
    }

    fn usual_folder(&self) -> Option<PathBuf> {
        disk::Disk::new(None).ok().map(|disk| disk.path().to_owned())
    }

    fn files_in(&self, path: &Path) -> Result<Option<Vec<PathBuf>>, Fault> {
        path.is_dir().then(|| disk::files_in(path)).transpose().map_err(Fault::failed)
    }

    fn lock(&self, path: &Path) -> Result<Box<dyn Any>, Fault> {
        Ok(Box::new(disk::lock(path).map_err(Fault::failed)?))
    }

    fn print(&self, options: &PrintOptions, listing: &dyn Fn(Drawing) -> Listing) -> Result<(), Fault> {
        let Some(output) = &options.output else { return Ok(()) };
        let written = print::write(&listing(DataDisc::blank_picture()), options.printer, output);
        written.map_err(Fault::failed)?.iter().for_each(|path| hosts::warn(&format!("Wrote {}", path.display())));
        Ok(())
    }

    fn watch(&self, time_limit: Option<Duration>) -> Watch {
        hosts::watch(time_limit)
    }

    fn perl(&self) -> Box<dyn Perl> {
        Box::new(SystemPerl::new())
    }

    fn fresh_seed(&self) -> Seed {
        Seed(RandomState::new().hash_one(()))
    }

    fn warn(&self, text: &str) {
        hosts::warn(text);
    }
}
