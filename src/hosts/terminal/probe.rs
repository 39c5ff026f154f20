//! `line-test --find-speed` and `--identify`: finding out what is at the end of a port.

use std::io::ErrorKind;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serialport::SerialPort;

use super::port::Port;
use crate::devices::tty::probe::{Identity, QUESTIONS, SpeedSearch, framing_of};
use crate::devices::tty::{Flow, Line};
use crate::hosts::runtime::{Waker, Wakeup};
use crate::hosts::{signals, warn};

/// How long an answer may take to start or to go on, on top of a few character times.
const PATIENCE: Duration = Duration::from_millis(500);
/// No answer is longer, and a line that never falls silent must not be listened to for ever.
const LONGEST_ANSWER: usize = 128;

/// A port that is being probed.
pub struct Probe {
    path: String,
    port: Box<dyn SerialPort>,
    /// The settings as far as they are known.
    pub line: Line,
    wakeups: Receiver<Wakeup>,
    started: Instant,
    limit: Option<Duration>,
    is_over: bool,
}

impl Probe {
    pub fn open(port: &Port, limit: Option<Duration>) -> Result<Self> {
        let (waker, wakeups) = Waker::with_queue();
        signals::forward(waker)?;
        // A wire that is not connected must not hold up the questions.
        let (opened, warnings) = Port { line: Line { flow: Flow::None, ..port.line }, ..port.clone() }.open_driver()?;
        for warning in &warnings {
            warn(warning);
        }
        let path = port.path.clone();
        Ok(Self { path, port: opened, line: port.line, wakeups, started: Instant::now(), limit, is_over: false })
    }

    /// Listens for RETURN at one speed after another. Returns whether it was heard before the test ended.
    pub fn find_speed(&mut self) -> Result<bool> {
        warn("Press RETURN at the terminal about once a second, until its speed is found. Control-C here gives up.");
        let mut search = SpeedSearch::new(self.line.baud);
        while let Some(bytes) = self.receive()? {
            search.hear(&bytes, self.started.elapsed());
            if let Some(returns) = search.found() {
                self.line.framing = framing_of(returns, self.line.framing);
                return Ok(true);
            }
            if search.speed() != self.line.baud {
                self.line.baud = search.speed();
                let speed = self.line.baud.bits_per_second();
                match self.port.set_baud_rate(speed) {
                    Ok(()) => warn(&format!("Listening at {speed} baud.")),
                    Err(fault) => warn(&format!("{} does not offer {speed} baud: {fault}", self.path)),
                }
            }
        }
        Ok(false)
    }

    /// Asks each question in turn, until one is answered.
    pub fn identify(&mut self) -> Result<Option<Identity>> {
        for question in QUESTIONS {
            self.send(question)?;
            let answer = self.await_answer()?;
            if let Some(identity) = Identity::from_answer(question, &answer) {
                self.line.framing = framing_of(&answer, self.line.framing);
                return Ok(Some(identity));
            }
            if self.is_over {
                break;
            }
        }
        Ok(None)
    }

    /// Prints a line on the terminal, for whoever is standing there.
    pub fn say(&mut self, text: &str) -> Result<()> {
        // The fill gives a carriage time to return.
        self.send(format!("\r\n\0\0{}\r\n", text.to_uppercase()).as_bytes())
    }

    fn send(&mut self, bytes: &[u8]) -> Result<()> {
        let framing = self.line.framing;
        let framed = |&byte: &u8| if framing.data_bits == 7 { framing.parity.added_to(byte) } else { byte };
        let bytes: Vec<u8> = bytes.iter().map(framed).collect();
        // On Windows a write lasts until its bytes have been sent, which at 110 baud outlasts the usual time-out.
        let usual = self.port.timeout();
        self.port.set_timeout(PATIENCE + self.line.character_time() * bytes.len() as u32)?;
        self.port.write_all(&bytes).with_context(|| format!("cannot write to {}", self.path))?;
        Ok(self.port.set_timeout(usual)?)
    }

    fn await_answer(&mut self) -> Result<Vec<u8>> {
        let mut answer = Vec::new();
        let mut heard_at = Instant::now();
        while heard_at.elapsed() < PATIENCE + 6 * self.line.character_time()
            && answer.len() < LONGEST_ANSWER
            && let Some(bytes) = self.receive()?
        {
            if !bytes.is_empty() {
                heard_at = Instant::now();
                answer.extend(bytes);
            }
        }
        Ok(answer)
    }

    /// Waits a moment for bytes. Returns None once control-C at the host or the time limit has ended the test.
    fn receive(&mut self) -> Result<Option<Vec<u8>>> {
        self.is_over |= self.wakeups.try_iter().any(|wakeup| matches!(wakeup, Wakeup::Signal(signals::Signal::Quit)))
            || self.limit.is_some_and(|limit| self.started.elapsed() >= limit);
        if self.is_over {
            return Ok(None);
        }
        let mut buffer = [0; 256];
        match self.port.read(&mut buffer) {
            Ok(count @ 1..) => Ok(Some(buffer[..count].to_vec())),
            Err(fault) if matches!(fault.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => Ok(Some(Vec::new())),
            _ => anyhow::bail!("{} has gone", self.path),
        }
    }
}
