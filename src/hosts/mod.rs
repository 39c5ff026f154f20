//! The real world: windows, sound, terminals, ports, files and the clock. Hosts know no rules.

pub mod disk;
mod log;
mod notices;
pub mod perl;
mod progress;
mod recorder;
mod runtime;
pub mod script;
mod signals;
mod speaker;
mod spooler;
pub mod streams;
mod switcher;
pub mod terminal;
pub mod terminfo;
mod window;
mod workers;

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::time::{Duration, Instant};

use anyhow::Result;

pub use log::Log;
pub use notices::warn;
pub use progress::{progress_bar, watch};
pub use recorder::Recorder;
pub use runtime::Runtime;
pub use switcher::{DeviceChoice, DeviceName, DeviceSwitcher};
pub use window::Window;

use crate::machine::JobId;
use crate::machine::seat::SeatId;
use signals::Signal;

/// Often enough for the who line's clock.
const LONGEST_SLEEP: Duration = Duration::from_secs(5);
/// Waking later than this means that the process was stopped or the computer asleep. That time does not count.
const MOST_OVERSLEPT: Duration = Duration::from_millis(250);

/// A place where one device meets its user, such as a window or a serial port. The main loop polls each in turn,
/// so no method but `sleep` may block.
pub trait Host {
    fn seat(&self) -> SeatId;
    /// Passes on the keys that have come.
    fn read(&mut self, runtime: &mut Runtime) -> Result<()>;
    /// Shows or sends what has changed.
    fn write(&mut self, runtime: &mut Runtime) -> Result<()>;
    /// When it next needs polling, unless something wakes the loop first.
    fn next_wake(&self, runtime: &Runtime) -> Option<Duration>;
    /// Whether its user has ended the program.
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

    /// Sends its last output, without waiting long for it to be taken. Fails if output was lost.
    fn close(&mut self, _runtime: &mut Runtime) -> Result<()> {
        Ok(())
    }
}

/// Saves a job's game when it is dropped, if the runtime is still there.
struct SaveOnExit(Weak<RefCell<Runtime>>, JobId);

impl Drop for SaveOnExit {
    fn drop(&mut self) {
        if let Some(runtime) = self.0.upgrade()
            && let Ok(mut runtime) = runtime.try_borrow_mut()
        {
            // There may be no screen left to report a failure on.
            _ = runtime.save_and_remove(self.1);
        }
    }
}

thread_local! {
    /// When the X server goes, Xlib calls `exit` from inside the window's sleep. That runs no destructor on the stack,
    /// but does run those of the calling thread's locals.
    static SAVE_ON_EXIT: RefCell<Option<SaveOnExit>> = const { RefCell::new(None) };
}

pub fn local_time() -> chrono::NaiveDateTime {
    chrono::Local::now().naive_local()
}

/// Runs a job on these hosts until one of them ends it. However it ends, the game is saved.
pub fn run(runtime: Runtime, job: JobId, mut hosts: Vec<Box<dyn Host>>) -> Result<()> {
    let shared = Rc::new(RefCell::new(runtime));
    SAVE_ON_EXIT.set(Some(SaveOnExit(Rc::downgrade(&shared), job)));
    let mut outcome = serve(&shared, &mut hosts);
    let Some(mut runtime) = Rc::into_inner(shared).map(RefCell::into_inner) else { return outcome };
    // With no seats the game stands still, so what is saved is its last state.
    for host in &hosts {
        runtime.machine.remove_seat(host.seat());
    }
    let saved = runtime.save_and_remove(job);
    for host in &mut hosts {
        outcome = outcome.and(host.close(&mut runtime));
    }
    drop(hosts);
    runtime.finish();
    if let Some(path) = saved? {
        warn(&format!("The game is saved in {}", path.display()));
    }
    outcome
}

/// Stops until the shell wants the program to go on, or to end.
fn suspend(runtime: &mut Runtime, needs_foreground: bool) -> Signal {
    loop {
        signals::stop_process();
        if !needs_foreground || !signals::is_in_background() {
            return Signal::Continue;
        }
        // `kill` wakes a stopped job so that it can end, and its signal needs a moment to be passed on.
        std::thread::sleep(Duration::from_millis(100));
        if runtime.take_wakeups(None).contains(&Signal::Quit) {
            return Signal::Quit;
        }
    }
}

/// Passes a signal to the hosts. Returns whether the program is to go on.
fn handle(mut signal: Signal, runtime: &mut Runtime, hosts: &mut [Box<dyn Host>]) -> Result<bool> {
    if signal == Signal::Suspend {
        if !signals::should_suspend() {
            return Ok(true);
        }
        let needs_foreground = hosts.iter().any(|host| host.needs_foreground());
        hosts.iter_mut().try_for_each(|host| host.signal(signal, runtime))?;
        signal = suspend(runtime, needs_foreground);
    }
    hosts.iter_mut().try_for_each(|host| host.signal(signal, runtime))?;
    Ok(signal != Signal::Quit)
}

/// Polls every host once. Returns how long the loop may then sleep, or None if a host has ended the program.
fn poll(runtime: &mut Runtime, hosts: &mut [Box<dyn Host>]) -> Result<Option<Duration>> {
    hosts.iter_mut().try_for_each(|host| host.read(runtime))?;
    runtime.dispatch();
    hosts.iter_mut().try_for_each(|host| host.write(runtime))?;
    if hosts.iter().any(|host| host.is_finished()) {
        return Ok(None);
    }
    runtime.dispatch();

    let now = runtime.now();
    let wake_of =
        |host: &dyn Host| if runtime.machine.is_dirty(host.seat()) { Some(now) } else { host.next_wake(runtime) };
    let wake = hosts.iter().map(|host| wake_of(&**host)).chain([runtime.machine.next_wake()]).flatten().min();
    Ok(Some(wake.map_or(LONGEST_SLEEP, |wake| wake.saturating_sub(now).min(LONGEST_SLEEP))))
}

/// The main loop. The runtime is not borrowed while a host sleeps, so that [`SaveOnExit`] can use it.
fn serve(shared: &RefCell<Runtime>, hosts: &mut [Box<dyn Host>]) -> Result<()> {
    let mut round_started = Instant::now();
    loop {
        let Some(planned) = poll(&mut shared.borrow_mut(), hosts)? else { return Ok(()) };
        let most = planned.saturating_sub(round_started.elapsed());
        let has_slept = hosts.iter_mut().any(|host| host.sleep(most));
        let runtime = &mut *shared.borrow_mut();
        let first = if has_slept { None } else { runtime.sleep(most) };

        let woken = Instant::now();
        runtime.advance(runtime.now() + (woken - round_started).min(planned + MOST_OVERSLEPT), local_time());
        round_started = woken;
        for signal in runtime.take_wakeups(first) {
            if !handle(signal, runtime, hosts)? {
                return Ok(());
            }
        }
    }
}
