//! The real world: windows, sound, terminals, ports, the network, files and the clock. Hosts know no rules.

mod accounts;
pub mod disk;
pub mod folders;
mod log;
mod main_loop;
pub mod network;
mod notices;
pub mod perl;
mod print_command;
mod progress;
mod recorder;
mod runtime;
pub mod script;
mod searches;
mod signals;
mod speaker;
mod spooler;
pub mod streams;
mod switcher;
pub mod terminal;
pub mod terminfo;
mod window;
#[cfg(windows)]
mod windows_console;
mod workers;

use std::time::Duration;

use anyhow::Result;

pub use accounts::DiskAccounts;
pub use log::Log;
pub use main_loop::{run, run_time_shared};
pub use notices::warn;
pub use print_command::PrintCommand;
pub use progress::{progress_bar, watch};
pub use recorder::Recorder;
pub use runtime::Runtime;
pub use spooler::{PrintFormat, PrintSettings};
pub use switcher::{DeviceChoice, DeviceName, DeviceSwitcher};
pub use window::Window;

use crate::machine::seat::SeatId;
use signals::Signal;

/// A place where one device meets its user, such as a window or a serial port. The main loop polls each in turn,
/// so no method but `sleep` may block.
pub trait Host {
    /// None if it has many, which come and go.
    fn seat(&self) -> Option<SeatId>;
    /// Passes on the keys that have come.
    fn read(&mut self, runtime: &mut Runtime) -> Result<()>;
    /// Shows or sends what has changed.
    fn write(&mut self, runtime: &mut Runtime) -> Result<()>;
    /// When it next needs polling, unless something wakes the loop first.
    fn next_wake(&self, runtime: &Runtime) -> Option<Duration>;
    /// Whether its user has left for good.
    fn is_finished(&self) -> bool;

    /// Sleeps for the main loop, if its events can only be waited for in a way of its own. Returns whether it did.
    /// A wakeup must end the sleep, which [`runtime::Waker::also_call`] arranges.
    fn sleep(&mut self, _most: Duration) -> bool {
        false
    }

    /// Whether it has the terminal that the program was started from, and so cannot run in the background.
    fn needs_foreground(&self) -> bool {
        false
    }

    fn signal(&mut self, _signal: Signal, _runtime: &mut Runtime) -> Result<()> {
        Ok(())
    }

    /// Gives up its seat and sends its last output, for up to twice `patience`. It is called until it returns true,
    /// or fails because output was lost.
    fn close(&mut self, _patience: Duration, runtime: &mut Runtime) -> Result<bool> {
        if let Some(seat) = self.seat() {
            runtime.machine.remove_seat(seat);
        }
        Ok(true)
    }
}

pub fn local_time() -> chrono::NaiveDateTime {
    chrono::Local::now().naive_local()
}
