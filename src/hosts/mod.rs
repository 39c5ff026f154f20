//! The real world: windows, sound, terminals, ports, files and the clock. Hosts know no rules.

mod console;
pub mod disk;
mod hub;
pub mod line_test;
mod link;
mod log;
pub mod perl;
pub mod port;
mod progress;
mod raw_mode;
pub mod script;
mod serial;
mod showcase;
mod signals;
mod speaker;
mod window;

use std::time::{Duration, Instant};

use anyhow::Result;

pub use console::Console;
pub use hub::{Hub, warn};
pub use log::Log;
pub use progress::{progress_bar, watch};
pub use serial::Serial;
pub use showcase::{DeviceChoice, DeviceName, Showcase};
pub use window::Window;

use crate::machine::SeatId;
use signals::Signal;

/// Often enough for the who line's clock.
const LONGEST_SLEEP: Duration = Duration::from_secs(5);

/// A place where one device meets its user.
pub trait Host {
    fn seat(&self) -> SeatId;
    /// Passes on the keys that have come.
    fn read(&mut self, hub: &mut Hub) -> Result<()>;
    /// Shows or sends what has changed.
    fn write(&mut self, hub: &mut Hub) -> Result<()>;
    fn next_wake(&self, now: Duration) -> Option<Duration>;

    fn signal(&mut self, _signal: Signal, _hub: &mut Hub) -> Result<()> {
        Ok(())
    }

    /// Says goodbye, without waiting long for it to be heard.
    fn close(&mut self, _hub: &mut Hub) {}
}

pub fn local_time() -> chrono::NaiveDateTime {
    chrono::Local::now().naive_local()
}

/// Runs the machine on these hosts until one of them ends it. However it ends, the game is saved.
pub fn run(mut hub: Hub, mut hosts: Vec<Box<dyn Host>>) -> Result<()> {
    let outcome = serve(&mut hub, &mut hosts);
    let saved = hub.machine.save();
    hosts.iter_mut().for_each(|host| host.close(&mut hub));
    drop(hosts);
    outcome.and(hub.finish(saved))
}

/// Stops until the shell wants the program to go on, or to end.
fn suspend(hub: &mut Hub) -> Signal {
    loop {
        signals::stop_process();
        if !hub.needs_foreground || !signals::is_in_background() {
            return Signal::Continue;
        }
        // `kill` wakes a stopped job so that it can end, and its signal needs a moment to be passed on.
        std::thread::sleep(Duration::from_millis(100));
        if hub.take_news(None).contains(&Signal::Quit) {
            return Signal::Quit;
        }
    }
}

fn serve(hub: &mut Hub, hosts: &mut [Box<dyn Host>]) -> Result<()> {
    let started = Instant::now();
    let mut woken_by = None;
    loop {
        hub.advance(started.elapsed());
        hub.set_date(local_time());
        for signal in hub.take_news(woken_by.take()) {
            hub.quitting |= signal == Signal::Quit;
            hosts.iter_mut().try_for_each(|host| host.signal(signal, hub))?;
            if signal == Signal::Suspend {
                if suspend(hub) == Signal::Quit {
                    return Ok(());
                }
                hosts.iter_mut().try_for_each(|host| host.signal(Signal::Continue, hub))?;
            }
        }
        hosts.iter_mut().try_for_each(|host| host.read(hub))?;
        hub.dispatch();
        hosts.iter_mut().try_for_each(|host| host.write(hub))?;
        if hub.quitting {
            return Ok(());
        }
        // Saving comes after drawing, so that the disk never delays a key's echo.
        hub.end_round();
        let wakes = hosts.iter().map(|host| host.next_wake(hub.now)).chain([hub.next_wake()]);
        let sleep = wakes.flatten().min().map_or(LONGEST_SLEEP, |wake| wake.saturating_sub(started.elapsed()));
        woken_by = hub.news.recv_timeout(sleep.min(LONGEST_SLEEP)).ok();
    }
}
