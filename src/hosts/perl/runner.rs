//! Finds perl, starts drivers when they are needed, and replaces those that fail.

use std::collections::VecDeque;
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use nix::unistd::{AccessFlags, access};

use super::process::{Failure, PerlProcess};
use super::settings::{LIMITS_PROCESSOR_TIME, Layer, Settings};
use super::wire;
use crate::services::perl::{Call, Crash, Guard, Limits, Perl, Returned, Unavailable};

/// Drivers take turns, so that one child's exit and the next one's fork overlap a call.
const PROCESSES: usize = 2;
const MOST_ATTEMPTS: usize = 3;

/// Starts nothing until it is first used, and leaves nothing running when it is dropped.
pub struct SystemPerl {
    pub(super) search_path: OsString,
    pub(super) settings: Settings,
    /// The longest idle comes first.
    pub(super) processes: VecDeque<PerlProcess>,
}

impl SystemPerl {
    pub fn new() -> Self {
        let settings = Settings::new(0, Limits::default(), &Layer::ALL);
        Self { search_path: env::var_os("PATH").unwrap_or_default(), settings, processes: VecDeque::new() }
    }

    fn program(&self) -> Result<PathBuf, Unavailable> {
        // A relative entry could find a file that came along with a stranger's snippets.
        let folders = env::split_paths(&self.search_path).filter(|folder| folder.is_absolute());
        let mut files = folders.map(|folder| folder.join("perl"));
        files.find(|file| file.is_file() && access(file, AccessFlags::X_OK).is_ok()).ok_or(Unavailable::Missing)
    }

    fn take_process(&mut self) -> Result<PerlProcess, Unavailable> {
        if self.processes.len() == PROCESSES
            && let Some(mut process) = self.processes.pop_front()
        {
            if process.is_clear() {
                return Ok(process);
            }
            self.processes.clear();
        }
        PerlProcess::start(&self.program()?, &self.settings)
    }
}

impl Perl for SystemPerl {
    fn run(&mut self, call: &Call) -> Result<Result<Returned, Crash>, Unavailable> {
        let settings = Settings::new(call.hash_seed, call.limits, self.settings.layers);
        if settings != self.settings {
            self.processes.clear();
            self.settings = settings;
        }
        // A call has no effect outside itself, so one that failed through no clear fault of its own is run again.
        let mut patience = self.settings.backstop();
        let mut attempts = 0;
        loop {
            let mut process = self.take_process()?;
            attempts += 1;
            match process.run(call, patience) {
                Ok(body) => {
                    self.processes.push_back(process);
                    return Ok(wire::decode(&body, call));
                }
                Err(Failure::Crashed(crash)) => return Ok(Err(crash)),
                // Whatever befell this driver may have befallen the others.
                Err(_) if attempts < MOST_ATTEMPTS => self.processes.clear(),
                Err(Failure::BrokeDown) => return Ok(Err(Crash::Breakdown)),
                Err(Failure::Stalled) if LIMITS_PROCESSOR_TIME => return Err(Unavailable::Starved),
                Err(Failure::Stalled) => return Ok(Err(Crash::Time)),
            }
            if LIMITS_PROCESSOR_TIME {
                patience *= 2;
            }
        }
    }

    fn guards(&mut self) -> Result<Vec<Guard>, Unavailable> {
        if self.processes.is_empty() {
            let process = self.take_process()?;
            self.processes.push_back(process);
        }
        let is_active = |layer| self.processes.iter().all(|process| process.layers.contains(&layer));
        Ok(Layer::ALL.map(|layer| layer.guard(is_active(layer))).into())
    }
}
