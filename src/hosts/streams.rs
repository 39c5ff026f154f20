//! The standard streams, which another program may have left non-blocking, and which nobody may be reading.

use std::io::{self, ErrorKind, Read, Write};
use std::time::Duration;

use crossterm::terminal::WindowSize;

use super::signals;

/// How long one wait lasts before the waiter looks whether it is still wanted.
const WAIT: Duration = Duration::from_millis(200);

#[derive(Clone, Copy)]
enum Stream {
    Input,
    #[cfg(unix)]
    Output,
    Error,
}

/// Waits a short while for a stream to be ready, and returns whether it is. One that has failed counts as ready.
#[cfg(unix)]
fn is_ready(stream: Stream) -> bool {
    use std::os::fd::AsFd;

    use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

    let (input, output, error) = (io::stdin(), io::stdout(), io::stderr());
    let watched = match stream {
        Stream::Input => PollFd::new(input.as_fd(), PollFlags::POLLIN),
        Stream::Output => PollFd::new(output.as_fd(), PollFlags::POLLOUT),
        Stream::Error => PollFd::new(error.as_fd(), PollFlags::POLLOUT),
    };
    let timeout = PollTimeout::try_from(WAIT).unwrap_or(PollTimeout::MAX);
    !matches!(poll(&mut [watched], timeout), Ok(0) | Err(nix::errno::Errno::EINTR))
}

#[cfg(not(unix))]
fn is_ready(_: Stream) -> bool {
    true
}

/// Standard input. It waits for keys even if it is non-blocking, and while the job is in the background, where a plain
/// read would stop the process again before it could act on the signal that woke it.
pub struct Input;

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        nix::sys::signal::SigSet::from(nix::sys::signal::Signal::SIGTTIN).thread_block()?;
        match io::stdin().read(buffer) {
            Err(fault) if fault.kind() == ErrorKind::WouldBlock => _ = is_ready(Stream::Input),
            Err(_) if signals::is_in_background() => std::thread::sleep(WAIT / 4),
            // The standard library takes control-Z at a console for the end of input. In raw mode it is only a key.
            #[cfg(windows)]
            Ok(0) if super::windows_console::is_raw() => return b"\x1a".as_slice().read(buffer),
            result => return result,
        }
        Err(ErrorKind::TimedOut.into())
    }
}

/// Standard output. It waits for room even if it is non-blocking. On Unix it takes no lock, so that a write that is
/// stuck holds up no other thread.
pub struct Output;

impl Write for Output {
    #[cfg(unix)]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        loop {
            match nix::unistd::write(io::stdout(), bytes) {
                Err(nix::errno::Errno::EAGAIN) => _ = is_ready(Stream::Output),
                result => return Ok(result?),
            }
        }
    }

    #[cfg(not(unix))]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The size of the terminal's window. Windows does not count its pixels, so they are 0 there.
pub fn window_size() -> Option<WindowSize> {
    if cfg!(windows) {
        crossterm::terminal::size().ok().map(|(columns, rows)| WindowSize { rows, columns, width: 0, height: 0 })
    } else {
        crossterm::terminal::window_size().ok()
    }
}

/// Prints a line on standard error, which may be gone by now. After a signal to quit, it does not wait for a reader.
pub fn print_error(line: &str) {
    while !is_ready(Stream::Error) {
        if signals::is_quitting() {
            return;
        }
    }
    _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
