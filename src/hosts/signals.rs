//! The system's signals, turned into news for the main thread.

use std::io;
use std::sync::mpsc::Sender;

use super::hub::News;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code))]
pub enum Signal {
    Quit,
    Suspend,
    Continue,
    Resize,
}

#[cfg(unix)]
pub fn forward(sender: Sender<News>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};

    let mut signals =
        signal_hook::iterator::Signals::new([SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH])?;
    let meaning = |number| match number {
        SIGTSTP => Signal::Suspend,
        SIGCONT => Signal::Continue,
        SIGWINCH => Signal::Resize,
        _ => Signal::Quit,
    };
    std::thread::spawn(move || signals.forever().try_for_each(|number| sender.send(News::Signal(meaning(number)))));
    Ok(())
}

#[cfg(not(unix))]
pub fn forward(_: Sender<News>) -> io::Result<()> {
    Ok(())
}

/// Stops the process until the shell continues it.
pub fn stop_process() {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP);
}
