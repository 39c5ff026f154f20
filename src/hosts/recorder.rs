//! `--wav`: a script's sound, written to a file as it is made.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use hound::{SampleFormat, WavSpec, WavWriter};

use super::disk::{Staged, write_failure};
use crate::devices::Sound;

const LONGEST_RECORDING: Duration = Duration::from_secs(3600);
const FORMAT: WavSpec =
    WavSpec { channels: 1, sample_rate: Sound::RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };

/// A recording in 16-bit PCM. Only the sounds that are still playing are kept in memory.
pub struct Recorder {
    path: PathBuf,
    file: Staged,
    writer: WavWriter<BufWriter<File>>,
    /// The mix from the end of what has been written.
    unwritten: Vec<f32>,
}

fn io_error(fault: hound::Error) -> std::io::Error {
    if let hound::Error::IoError(fault) = fault { fault } else { std::io::Error::other(fault) }
}

impl Recorder {
    pub fn create(path: &Path) -> Result<Self> {
        let create = || {
            let file = Staged::to_replace(path)?;
            let writer = WavWriter::new(BufWriter::new(file.handle()?), FORMAT).map_err(io_error)?;
            Ok(Self { path: path.to_owned(), file, writer, unwritten: Vec::new() })
        };
        create().map_err(|fault| write_failure(path, &fault))
    }

    /// Adds a sound that starts now.
    pub(super) fn add(&mut self, sound: &Sound, now: Duration) -> Result<()> {
        if now < LONGEST_RECORDING {
            self.write_until(Sound::sample_count(now))?;
            sound.mix_into(&mut self.unwritten, 0);
        }
        Ok(())
    }

    /// Ends the recording now, or once the last sound has, and gives the file its name.
    pub(super) fn finish(mut self, now: Duration) -> Result<()> {
        let sounds_end = self.writer.len() as usize + self.unwritten.len();
        self.write_until(Sound::sample_count(now.min(LONGEST_RECORDING)).max(sounds_end))?;
        let finished = self.writer.finalize().map_err(io_error).and_then(|()| self.file.replace());
        finished.map_err(|fault| write_failure(&self.path, &fault))
    }

    /// Writes the mix, and then silence, until the file has so many samples.
    fn write_until(&mut self, samples: usize) -> Result<()> {
        let count = samples.saturating_sub(self.writer.len() as usize);
        let heard = self.unwritten.drain(..count.min(self.unwritten.len()));
        for sample in heard.chain(std::iter::repeat(0.0)).take(count) {
            let written = self.writer.write_sample((sample * f32::from(i16::MAX)) as i16);
            written.map_err(|fault| write_failure(&self.path, &io_error(fault)))?;
        }
        Ok(())
    }
}
