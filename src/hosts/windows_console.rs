//! The modes that make a Windows console behave as a raw terminal. crossterm's raw mode sets only some of them.

use std::io;

use crossterm_winapi::{ConsoleMode, Handle};

const PROCESSED_INPUT: u32 = 0x1;
const LINE_INPUT: u32 = 0x2;
const ECHO_INPUT: u32 = 0x4;
/// Arrows and function keys arrive as escape sequences. Without this they do not arrive at all.
const VIRTUAL_TERMINAL_INPUT: u32 = 0x200;

const PROCESSED_OUTPUT: u32 = 0x1;
const VIRTUAL_TERMINAL_PROCESSING: u32 = 0x4;
/// A line feed keeps its column.
const DISABLE_NEWLINE_AUTO_RETURN: u32 = 0x8;

/// A mode that is put back when this is dropped.
struct Changed {
    console: ConsoleMode,
    before: u32,
}

impl Changed {
    fn new(handle: Handle, set: u32, clear: u32) -> io::Result<Self> {
        let console = ConsoleMode::from(handle);
        let before = console.mode()?;
        console.set_mode(before & !clear | set)?;
        Ok(Self { console, before })
    }
}

impl Drop for Changed {
    fn drop(&mut self) {
        _ = self.console.set_mode(self.before);
    }
}

/// The console is raw until this is dropped.
pub struct Modes {
    _input: Changed,
    _output: Changed,
}

impl Modes {
    pub fn make_raw() -> io::Result<Self> {
        let cooked = PROCESSED_INPUT | LINE_INPUT | ECHO_INPUT;
        let output = PROCESSED_OUTPUT | VIRTUAL_TERMINAL_PROCESSING | DISABLE_NEWLINE_AUTO_RETURN;
        Ok(Self {
            _input: Changed::new(Handle::current_in_handle()?, VIRTUAL_TERMINAL_INPUT, cooked)?,
            _output: Changed::new(Handle::current_out_handle()?, output, 0)?,
        })
    }
}

/// Whether standard input is a console that hands over each key as it is typed.
pub fn is_raw() -> bool {
    let mode = Handle::input_handle().and_then(|handle| ConsoleMode::from(handle).mode());
    mode.is_ok_and(|mode| mode & LINE_INPUT == 0)
}
