//! The user's terminal in raw mode, and putting it back however the program ends.

use std::cell::RefCell;
use std::io::{self, Write};
use std::sync::Once;

use crate::hosts::streams;
#[cfg(windows)]
use crate::hosts::windows_console::Modes;

/// Dropping this sends the bytes that undo the model's set-up, and then leaves raw mode.
struct Undo {
    codes: Vec<u8>,
    _modes: Modes,
}

impl Drop for Undo {
    fn drop(&mut self) {
        _ = streams::Output.write_all(&self.codes);
    }
}

thread_local! {
    /// Set on the main thread while the terminal is raw. Xlib calls `exit` when its server goes, which runs no
    /// destructor on the stack but does run those of the calling thread's locals.
    static UNDO: RefCell<Option<Undo>> = const { RefCell::new(None) };
}

/// The terminal stays raw until this is dropped.
pub struct RawMode;

impl RawMode {
    /// `undo` is sent only after a panic or a sudden exit; an orderly end sends its own.
    pub fn enter(undo: Vec<u8>) -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            let owner = std::thread::current().id();
            std::panic::set_hook(Box::new(move |panic| {
                // A worker's panic is caught and shown in the game. Printing it here would spoil the screen.
                if std::thread::current().id() == owner {
                    drop(UNDO.take());
                    report(panic);
                }
            }));
        });
        UNDO.set(Some(Undo { codes: undo, _modes: Modes::make_raw()? }));
        Ok(Self)
    }

    /// Whether a panic has ended it.
    pub fn is_undone(&self) -> bool {
        UNDO.with_borrow(Option::is_none)
    }
}

/// The terminal's settings are raw until this is dropped.
#[cfg(unix)]
struct Modes;

#[cfg(unix)]
impl Modes {
    /// Raw mode also sets eight bits with no parity, which would garble a login on a 7-bit line. That part is undone.
    fn make_raw() -> io::Result<Self> {
        use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
        let framing = tcgetattr(io::stdin())?.control_modes;
        crossterm::terminal::enable_raw_mode()?;
        let mut settings = tcgetattr(io::stdin())?;
        if settings.control_modes != framing {
            settings.control_modes = framing;
            _ = tcsetattr(io::stdin(), OptionalActions::Now, &settings);
        }
        Ok(Self)
    }
}

#[cfg(unix)]
impl Drop for Modes {
    fn drop(&mut self) {
        _ = crossterm::terminal::disable_raw_mode();
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        if let Some(mut undo) = UNDO.take() {
            undo.codes.clear();
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;
    use std::process::Command;

    use nix::sys::termios::{LocalFlags, tcgetattr};

    const CHILD: &str = "BAUDCADE_TEST_PANICS";

    /// Runs itself again on a pty, and panics there.
    #[test]
    fn a_panic_restores_the_terminal_before_its_message() {
        if std::env::var_os(CHILD).is_some() {
            let _raw = super::RawMode::enter(b"UNDONE".to_vec()).unwrap();
            _ = std::thread::spawn(|| panic!("in a worker")).join();
            panic!("on purpose");
        }
        let pty = nix::pty::openpty(None, None).unwrap();
        let end = || pty.slave.try_clone().unwrap();
        let mut child = Command::new(std::env::current_exe().unwrap());
        child.args(["a_panic_restores", "--nocapture"]).env(CHILD, "1").stdin(end()).stdout(end()).stderr(end());
        assert_eq!(child.status().unwrap().code(), Some(101));
        assert!(tcgetattr(&pty.slave).unwrap().local_flags.contains(LocalFlags::ICANON | LocalFlags::ECHO));
        drop((child, pty.slave));
        let mut shown = Vec::new();
        _ = std::fs::File::from(pty.master).read_to_end(&mut shown);
        let shown = String::from_utf8_lossy(&shown);
        assert!(!shown.contains("in a worker"), "{shown}");
        assert!(shown.split_once("UNDONE").unwrap().1.contains("on purpose\r\n"), "{shown}");
    }
}
