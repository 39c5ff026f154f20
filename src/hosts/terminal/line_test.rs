//! `line-test`: a test card for the terminal, and at the host what the terminal sends.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::link::{Link, SignOff};
use super::port::{EighthBit, Port};
use crate::devices::Device;
use crate::devices::tty::LineTest;
use crate::hosts::runtime::{Waker, Wakeup};
use crate::hosts::signals::{self, Signal};
use crate::hosts::{streams, warn};

/// Runs until ↑C at either end, or until the time is up. Returns the verdict.
pub fn run(port: &Port, limit: Option<Duration>) -> Result<String> {
    let (waker, wakeups) = Waker::with_queue();
    signals::forward(waker.clone())?;
    let (mut link, warnings) = port.open(EighthBit::Keep, &waker)?;
    warn(&format!("{} is open: {}, {}.", port.path, port.model.name, port.line));
    for warning in &warnings {
        warn(warning);
    }
    warn("Type a few U's and RETURN at the terminal. Control-C at either end stops the test.");

    let mut test = LineTest::new(port.model.clone(), port.line);
    let started = Instant::now();
    loop {
        let now = started.elapsed();
        let Some(bytes) = link.receive(now).filter(|_| !link.cannot_write()) else { bail!("{} has gone", port.path) };
        for line in test.hear(&bytes, now) {
            streams::print_error(&line);
        }
        link.carry(&mut test.tty, now);
        let sending = test.tty.next_wake().filter(|_| link.has_room()).map(|wake| wake.saturating_sub(now));
        let sleep = if bytes.is_empty() { sending.unwrap_or(Duration::from_millis(100)) } else { Duration::ZERO };
        let quit = matches!(wakeups.recv_timeout(sleep), Ok(Wakeup::Signal(Signal::Quit)));
        if quit || test.is_finished() || limit.is_some_and(|limit| now >= limit) {
            SignOff::wait_for(&mut link, &mut test.tty, now);
            return Ok(test.verdict());
        }
    }
}
