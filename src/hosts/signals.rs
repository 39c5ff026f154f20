//! The system's signals, turned into wakeups for the main thread.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::hosts::runtime::{Waker, Wakeup};

/// What a signal asks of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code))]
pub enum Signal {
    Quit,
    Suspend,
    Continue,
    Resize,
}

#[cfg(unix)]
pub fn forward(sender: Waker) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};

    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let caught = [SIGTERM, SIGINT, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH].into_iter().chain(hang_up);
    let mut signals = signal_hook::iterator::Signals::new(caught)?;
    let meaning = |number| match number {
        SIGTSTP => Signal::Suspend,
        SIGCONT => Signal::Continue,
        SIGWINCH => Signal::Resize,
        _ => Signal::Quit,
    };
    std::thread::spawn(move || signals.forever().try_for_each(|number| sender.send(Wakeup::Signal(meaning(number)))));
    Ok(())
}

/// Whether the program was started with a signal ignored, as `nohup` starts one that is to go on serving a port.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

#[cfg(not(unix))]
pub fn forward(_: Waker) -> io::Result<()> {
    Ok(())
}

/// Control-C raises the flag, and ends the process if the flag is raised already.
pub fn raise_on_interrupt(flag: &Arc<AtomicBool>) {
    #[cfg(unix)]
    {
        use signal_hook::{consts::SIGINT, flag};
        // If this fails, control-C ends the process at once, which will do.
        _ = flag::register_conditional_default(SIGINT, Arc::clone(flag));
        _ = flag::register(SIGINT, Arc::clone(flag));
    }
    #[cfg(not(unix))]
    let _ = flag;
}

/// Stops the process until the shell continues it.
pub fn stop_process() {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP);
}

/// Whether the shell has given the terminal to another job.
pub fn is_in_background() -> bool {
    #[cfg(unix)]
    return nix::unistd::tcgetpgrp(io::stdin()).is_ok_and(|owner| owner != nix::unistd::getpgrp());
    #[cfg(not(unix))]
    false
}

/// Standard input, which waits while the job is in the background. A plain read there would stop the process again
/// before it could act on the signal that woke it.
pub struct ForegroundInput;

impl io::Read for ForegroundInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        nix::sys::signal::SigSet::from(nix::sys::signal::Signal::SIGTTIN).thread_block()?;
        io::stdin().read(buffer).map_err(|fault| {
            if !is_in_background() {
                return fault;
            }
            std::thread::sleep(std::time::Duration::from_millis(50));
            io::ErrorKind::TimedOut.into()
        })
    }
}
