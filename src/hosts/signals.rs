//! The system's signals, turned into wakeups for the main thread.

use std::io;
#[cfg(unix)]
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use crate::hosts::runtime::{Waker, Wakeup};

/// Raised by each request to suspend and lowered on resuming, so that several requests stop the process once.
static WANTS_SUSPENDING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static IS_QUITTING: AtomicBool = AtomicBool::new(false);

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

    let mut caught = vec![SIGTERM, SIGINT, SIGQUIT, SIGCONT, SIGWINCH];
    if !is_ignored(SIGHUP) {
        caught.push(SIGHUP);
    }
    if !is_ignored(SIGTSTP) {
        signal_hook::flag::register(SIGTSTP, Arc::clone(&WANTS_SUSPENDING))?;
        caught.push(SIGTSTP);
    }
    let mut signals = signal_hook::iterator::Signals::new(caught)?;
    std::thread::spawn(move || {
        for number in signals.forever() {
            let signal = match number {
                SIGTSTP => Signal::Suspend,
                SIGCONT => Signal::Continue,
                SIGWINCH => Signal::Resize,
                _ => Signal::Quit,
            };
            IS_QUITTING.fetch_or(signal == Signal::Quit, SeqCst);
            _ = sender.send(Wakeup::Signal(signal));
        }
    });
    Ok(())
}

/// Whether the program was started with a signal ignored, as `nohup` starts one that is to go on serving a port.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.map_or_else(|| survives(signal, Command::new("/bin/sh")), |mask| mask >> (signal - 1) & 1 == 1)
}

/// Whether a shell ignores a signal from its start, in which case it cannot trap it. A child inherits what is ignored,
/// so this serves on macOS and the BSDs, which have no /proc.
#[cfg(unix)]
fn survives(signal: i32, mut shell: Command) -> bool {
    shell.args(["-c", &format!("trap 'exit 1' {signal}; kill -{signal} $$; exit 0")]);
    shell.output().is_ok_and(|output| output.status.success())
}

/// Windows has no signal for a change of size, so a thread looks for one.
#[cfg(windows)]
pub fn forward(sender: Waker) -> io::Result<()> {
    const INTERVAL: std::time::Duration = std::time::Duration::from_millis(200);

    let waker = sender.clone();
    on_interrupt(move || {
        IS_QUITTING.store(true, SeqCst);
        _ = waker.send(Wakeup::Signal(Signal::Quit));
    });
    let measure = || super::streams::window_size().map(|size| (size.rows, size.columns));
    let Some(mut size) = measure() else { return Ok(()) };
    std::thread::spawn(move || {
        while let Some(now) = measure() {
            if std::mem::replace(&mut size, now) != now {
                _ = sender.send(Wakeup::Signal(Signal::Resize));
            }
            std::thread::sleep(INTERVAL);
        }
    });
    Ok(())
}

/// Adds something to do on control-C and control-Break. signal-hook would serve, but its handler crashes under wine.
#[cfg(windows)]
fn on_interrupt(action: impl Fn() + Send + 'static) {
    static ACTIONS: std::sync::Mutex<Vec<Box<dyn Fn() + Send>>> = std::sync::Mutex::new(Vec::new());
    let actions = || ACTIONS.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    actions().push(Box::new(action));
    // Only the first call sets the handler. If that fails, control-C ends the process at once, which will do.
    _ = ctrlc::set_handler(move || actions().iter().for_each(|action| action()));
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
    #[cfg(windows)]
    {
        let flag = Arc::clone(flag);
        on_interrupt(move || {
            if flag.swap(true, SeqCst) {
                std::process::exit(1);
            }
        });
    }
}

/// Whether a signal to quit has come, though the main thread may not have seen it yet.
pub fn is_quitting() -> bool {
    IS_QUITTING.load(SeqCst)
}

/// Does what control-Z would if the terminal were not raw.
pub fn request_suspending(waker: &Waker) {
    WANTS_SUSPENDING.store(true, SeqCst);
    _ = waker.send(Wakeup::Signal(Signal::Suspend));
}

/// Whether a request to suspend still stands, and there is a shell to resume the process.
pub fn should_suspend() -> bool {
    WANTS_SUSPENDING.load(SeqCst) && is_shells_job()
}

/// A shell with job control gives each job a process group of its own within its session. A program that getty, ssh
/// or a terminal emulator starts directly is in the session's first group.
#[cfg(unix)]
fn is_shells_job() -> bool {
    use nix::unistd::{getpgrp, getppid, getsid};
    let has_parent_in = |session| getsid(Some(getppid())) == Ok(session);
    getsid(None).is_ok_and(|session| session != getpgrp() && has_parent_in(session))
        && !is_ignored(signal_hook::consts::SIGTSTP)
}

#[cfg(not(unix))]
fn is_shells_job() -> bool {
    false
}

/// Stops the process until the shell continues it.
pub fn stop_process() {
    #[cfg(unix)]
    {
        use nix::sys::signal::{Signal::SIGSTOP, killpg, raise};
        // The shell takes the terminal back only when the whole job has stopped, with any script or pipe round it.
        let group = nix::unistd::getpgrp();
        let has_terminal = nix::unistd::tcgetpgrp(io::stdin()) == Ok(group);
        _ = if has_terminal { killpg(group, SIGSTOP) } else { raise(SIGSTOP) };
    }
    WANTS_SUSPENDING.store(false, SeqCst);
}

/// Whether the shell has given the terminal to another job.
pub fn is_in_background() -> bool {
    #[cfg(unix)]
    return nix::unistd::tcgetpgrp(io::stdin()).is_ok_and(|owner| owner != nix::unistd::getpgrp());
    #[cfg(not(unix))]
    false
}

#[cfg(all(test, unix))]
mod tests {
    use signal_hook::consts::{SIGHUP, SIGTSTP};

    use super::*;

    #[test]
    fn a_shell_tells_which_signals_are_ignored() {
        for signal in [SIGHUP, SIGTSTP] {
            let mut ignoring = Command::new("/bin/sh");
            ignoring.args(["-c", &format!("trap '' {signal}; exec /bin/sh \"$@\""), "sh"]);
            assert!(survives(signal, ignoring));
            assert_eq!(survives(signal, Command::new("/bin/sh")), is_ignored(signal));
        }
    }
}
