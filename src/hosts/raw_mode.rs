//! The user's terminal in raw mode, and putting it back however the program ends.

use std::io::{self, Write};
use std::sync::{Mutex, Once};

/// The bytes that undo the model's set-up, while the terminal is raw.
static UNDO: Mutex<Option<Vec<u8>>> = Mutex::new(None);

pub struct RawMode;

impl RawMode {
    /// `undo` is sent only after a panic; an orderly end sends its own.
    pub fn enter(undo: Vec<u8>) -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                if let Some(undo) = UNDO.lock().ok().and_then(|mut undo| undo.take()) {
                    _ = io::stdout().write_all(&undo).and_then(|()| io::stdout().flush());
                    _ = crossterm::terminal::disable_raw_mode();
                }
                report(panic);
                // Another thread's panic would leave this one playing on a terminal that is no longer raw.
                std::process::exit(101);
            }));
        });
        crossterm::terminal::enable_raw_mode()?;
        UNDO.lock().into_iter().zip([undo]).for_each(|(mut slot, undo)| *slot = Some(undo));
        Ok(Self)
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        UNDO.lock().into_iter().for_each(|mut slot| *slot = None);
        _ = crossterm::terminal::disable_raw_mode();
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
            _ = std::thread::spawn(|| panic!("on purpose")).join();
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
        assert!(shown.split_once("UNDONE").unwrap().1.contains("on purpose\r\n"), "{shown}");
    }
}
