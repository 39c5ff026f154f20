//! The real files, printers and terminal behind the games' tools.

use std::any::Any;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::ArgMatches;

use super::print;
use crate::devices::DataDisc;
use crate::hosts;
use crate::hosts::disk::{self, Disk};
use crate::hosts::perl::SystemPerl;
use crate::machine::game::Seed;
use crate::machine::picture::{Drawing, Listing};
use crate::machine::storage::{Folder, check_size};
use crate::services::perl::Perl;
use crate::tools::{PrintOptions, ToolContext, ToolError, Watch};

/// The options, of any command, that name a file to be written.
const OUTPUT_OPTIONS: [&str; 5] = ["output", "screenshot", "wav", "log", "hot_spots"];

/// The system's own files and terminal, for one command.
pub struct SystemTools {
    /// The files that the command is to write, as far as they exist already.
    outputs: Vec<PathBuf>,
    wants_json: bool,
}

impl SystemTools {
    pub fn new(matches: &ArgMatches) -> Self {
        let commands = std::iter::successors(Some(matches), |command| Some(command.subcommand()?.1));
        let named = |command: &ArgMatches| {
            OUTPUT_OPTIONS.map(|id| command.try_get_one::<PathBuf>(id).ok()??.canonicalize().ok())
        };
        Self { outputs: commands.flat_map(named).flatten().collect(), wants_json: matches.get_flag("json") }
    }

    /// Refuses to read a file if the command is also to write its output there.
    pub fn check_not_output(&self, path: &Path) -> Result<(), ToolError> {
        if path.is_file() && path.canonicalize().is_ok_and(|path| self.outputs.contains(&path)) {
            return Err(ToolError::usage(format!("{} would be overwritten by its own printout", path.display())));
        }
        Ok(())
    }
}

impl ToolContext for SystemTools {
    fn read(&self, path: &Path) -> Result<String, ToolError> {
        self.check_not_output(path)?;
        disk::read_text(path).map_err(ToolError::failed)
    }

    fn read_input(&self) -> Result<String, ToolError> {
        disk::read_input().map_err(ToolError::failed)
    }

    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, ToolError> {
        self.check_not_output(path)?;
        disk::read_bytes(path).map_err(ToolError::failed)
    }

    fn write(&self, path: &Path, text: &str) -> Result<(), ToolError> {
        let bytes = check_size(text).map_err(|fault| disk::write_failure(path, &fault));
        bytes.and_then(|bytes| disk::write(path, bytes)).map_err(ToolError::failed)
    }

    fn has_file(&self, path: &Path) -> bool {
        path.exists() && !path.is_dir()
    }

    fn usual_folder(&self) -> Option<PathBuf> {
        Disk::new(None).ok().map(|disk| disk.path().to_owned())
    }

    fn folder_of(&self, file: &Path) -> Result<Arc<dyn Folder>, ToolError> {
        let file = std::path::absolute(file).map_err(ToolError::failed)?;
        Ok(Arc::new(Disk::new(file.parent()).map_err(ToolError::failed)?))
    }

    fn files_in(&self, path: &Path) -> Result<Option<Vec<PathBuf>>, ToolError> {
        path.is_dir().then(|| disk::files_in(path)).transpose().map_err(ToolError::failed)
    }

    fn make_private_folder(&self, path: &Path) -> Result<(), ToolError> {
        disk::make_private_folder(path).map_err(ToolError::failed)
    }

    fn lock(&self, path: &Path) -> Result<Box<dyn Any>, ToolError> {
        Ok(Box::new(disk::lock(path).map_err(ToolError::failed)?))
    }

    fn print(&self, options: &PrintOptions, listing: &dyn Fn(Drawing) -> Listing) -> Result<(), ToolError> {
        let Some(output) = &options.output else { return Ok(()) };
        let written = print::write(&listing(DataDisc::blank_picture()), &options.page, output);
        for path in written.map_err(|fault| fault.downcast().unwrap_or_else(ToolError::failed))? {
            hosts::warn(&format!("Wrote {}", path.display()));
        }
        Ok(())
    }

    fn watch(&self, time_limit: Option<Duration>) -> Watch {
        hosts::watch(time_limit)
    }

    fn warn(&self, text: &str) {
        hosts::warn(text);
    }

    fn wants_json(&self) -> bool {
        self.wants_json
    }

    fn perl(&self) -> Box<dyn Perl> {
        Box::new(SystemPerl::new())
    }

    fn fresh_seed(&self) -> Seed {
        Seed(RandomState::new().hash_one(()))
    }
}
