//! `--log`: the first device's text, added to a file as it comes.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;

use super::disk::write_failure;
use crate::machine::seat::{Outgoing, Output, SeatId};
use crate::machine::text::escape_controls;

/// An open log file.
pub struct Log {
    file: File,
}

impl Log {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::options().append(true).create(true).open(path);
        Ok(Self { file: file.map_err(|fault| write_failure(path, &fault))? })
    }

    pub(super) fn write(&mut self, seat: SeatId, outgoing: &[Outgoing]) -> io::Result<()> {
        let lines = outgoing.iter().filter(|_| seat == SeatId::FIRST).filter_map(|item| match item {
            Outgoing::Device(Output::Line(line) | Output::Answered(line)) => Some(escape_controls(line) + "\n"),
            _ => None,
        });
        self.file.write_all(lines.collect::<String>().as_bytes())
    }
}
