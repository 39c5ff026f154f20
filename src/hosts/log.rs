//! `--log`: the first device's text, added to a file as it comes.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, anyhow};

use crate::machine::text::harmless;
use crate::machine::{Output, SeatId, cause};

pub struct Log {
    file: File,
}

impl Log {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::options().append(true).create(true).open(path);
        Ok(Self { file: file.map_err(|fault| anyhow!("cannot write {}: {}", path.display(), cause(&fault)))? })
    }

    pub(super) fn write(&mut self, seat: SeatId, outputs: &[Output]) -> io::Result<()> {
        let lines = outputs.iter().filter(|_| seat == SeatId::FIRST).filter_map(|output| match output {
            Output::Line(line) | Output::Answered(line) => Some(harmless(line) + "\n"),
            _ => None,
        });
        self.file.write_all(lines.collect::<String>().as_bytes())
    }
}
