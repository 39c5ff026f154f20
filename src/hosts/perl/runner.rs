//! Finds perl, starts drivers when they are needed, and replaces those that fail.

use std::collections::VecDeque;
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use nix::unistd::{AccessFlags, access};

use super::lane::{Failure, Lane};
use super::settings::{Layer, Settings};
use super::wire;
use crate::machine::perl::{Call, Crash, Guard, Limits, Perl, Returned, Unavailable};

/// Drivers take turns, so that one child's exit and the next one's fork overlap a call.
const LANES: usize = 2;

/// Starts nothing until it is first used, and leaves nothing running when it is dropped.
pub struct SystemPerl {
    pub(super) search_path: OsString,
    pub(super) settings: Settings,
    /// The longest idle comes first.
    pub(super) lanes: VecDeque<Lane>,
}

impl SystemPerl {
    pub fn new() -> Self {
        let settings = Settings::new(0, Limits::default(), &Layer::ALL);
        Self { search_path: env::var_os("PATH").unwrap_or_default(), settings, lanes: VecDeque::new() }
    }

    fn program(&self) -> Result<PathBuf, Unavailable> {
        // A relative entry could find a file that came along with a stranger's snippets.
        let folders = env::split_paths(&self.search_path).filter(|folder| folder.is_absolute());
        let mut files = folders.map(|folder| folder.join("perl"));
        files.find(|file| file.is_file() && access(file, AccessFlags::X_OK).is_ok()).ok_or(Unavailable::Missing)
    }

    fn take_lane(&mut self) -> Result<Lane, Unavailable> {
        if self.lanes.len() == LANES
            && let Some(mut lane) = self.lanes.pop_front()
        {
            if lane.is_clear() {
                return Ok(lane);
            }
            self.lanes.clear();
        }
        Lane::start(&self.program()?, &self.settings)
    }
}

impl Perl for SystemPerl {
    fn run(&mut self, call: &Call) -> Result<Result<Returned, Crash>, Unavailable> {
        let settings = Settings::new(call.hash_seed, call.limits, self.settings.layers);
        if settings != self.settings {
            self.lanes.clear();
            self.settings = settings;
        }
        let mut lane = self.take_lane()?;
        match lane.run(call) {
            Ok(body) => {
                self.lanes.push_back(lane);
                Ok(wire::decode(&body, &call.list))
            }
            Err(Failure::Child(crash)) => Ok(Err(crash)),
            Err(Failure::Driver(crash)) => {
                // Whatever befell this driver may have befallen the others, and must not cost a second snippet.
                self.lanes.clear();
                Ok(Err(crash))
            }
        }
    }

    fn guards(&mut self) -> Result<Vec<Guard>, Unavailable> {
        if self.lanes.is_empty() {
            let lane = self.take_lane()?;
            self.lanes.push_back(lane);
        }
        let is_active = |layer| self.lanes.iter().all(|lane| lane.layers.contains(&layer));
        Ok(Layer::ALL.map(|layer| layer.guard(is_active(layer))).into())
    }
}
