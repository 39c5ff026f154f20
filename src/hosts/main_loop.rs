//! The main loop, which polls every host in turn and then sleeps until there is something to do.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::signals::{self, Signal};
use super::terminal::link::{CLOSING_POLL, CLOSING_TIME};
use super::{Host, Runtime, local_time, warn};
use crate::machine::JobId;

/// Often enough for the who line's clock.
const LONGEST_SLEEP: Duration = Duration::from_secs(5);
/// Waking later than this means that the process was stopped or the computer asleep. That time does not count.
const MOST_OVERSLEPT: Duration = Duration::from_millis(250);
/// A time-sharing machine's patience with its terminals, so that it ends within two seconds of a signal.
const SHARED_CLOSING_TIME: Duration = Duration::from_millis(350);

type Hosts = Vec<Box<dyn Host>>;

/// Saves every job's game when it is dropped, if the runtime is still there.
struct SaveOnExit(Weak<RefCell<Runtime>>);

impl Drop for SaveOnExit {
    fn drop(&mut self) {
        if let Some(runtime) = self.0.upgrade()
            && let Ok(mut runtime) = runtime.try_borrow_mut()
        {
            for job in runtime.machine.jobs() {
                // There may be no screen left to report a failure on.
                _ = runtime.save_and_remove(job);
            }
        }
    }
}

thread_local! {
    /// When the X server goes, Xlib calls `exit` from inside the window's sleep. That runs no destructor on the stack,
    /// but does run those of the calling thread's locals.
    static SAVE_ON_EXIT: RefCell<Option<SaveOnExit>> = const { RefCell::new(None) };
}

/// Runs a job on these hosts until one of them ends it. However it ends, the game is saved.
pub fn run(runtime: Runtime, job: JobId, mut hosts: Hosts) -> Result<()> {
    let (mut runtime, outcome) = run_until_ended(runtime, &mut hosts);
    // With no seats the game stands still, so what is saved is its last state.
    for seat in hosts.iter().filter_map(|host| host.seat()) {
        runtime.machine.remove_seat(seat);
    }
    let saved = runtime.save_and_remove(job);
    let outcome = outcome.and(close_all(hosts, CLOSING_TIME, &mut runtime));
    runtime.finish();
    if let Some(path) = saved? {
        warn(&format!("The game is saved in {}", path.display()));
    }
    outcome
}

/// Runs a time-sharing machine until a signal comes or it has no line left. However it ends, every job is saved.
pub fn run_time_shared(runtime: Runtime, mut hosts: Hosts) -> Result<()> {
    let (mut runtime, outcome) = run_until_ended(runtime, &mut hosts);
    runtime.notice("Stopping, and saving each user's game.".to_owned());
    for job in runtime.machine.jobs() {
        runtime.machine.say_to_job(job, "The system is going down.");
    }
    for host in &mut hosts {
        _ = runtime.guarding(host.seat(), |runtime| host.write(runtime));
    }
    let outcome = outcome.and(close_all(hosts, SHARED_CLOSING_TIME, &mut runtime));
    runtime.finish();
    outcome
}

/// Closes the hosts side by side, and returns the first failure.
fn close_all(mut hosts: Hosts, patience: Duration, runtime: &mut Runtime) -> Result<()> {
    let (started, before) = (Instant::now(), runtime.now());
    let mut outcome = Ok(());
    let mut open: Vec<&mut Box<dyn Host>> = hosts.iter_mut().collect();
    while !open.is_empty() {
        open.retain_mut(|host| match host.close(patience, runtime) {
            Ok(is_closed) => !is_closed,
            Err(fault) => {
                outcome = std::mem::replace(&mut outcome, Ok(())).and(Err(fault));
                false
            }
        });
        runtime.dispatch();
        std::thread::sleep(CLOSING_POLL);
        runtime.advance(before + started.elapsed(), local_time());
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
///
/// With time-sharing, a host that fails or finishes only moves to `closing`, and the others go on.
fn poll(runtime: &mut Runtime, hosts: &mut Hosts, closing: &mut Hosts) -> Result<Option<Duration>> {
    for step in [<dyn Host>::read, <dyn Host>::write] {
        let mut index = 0;
        while let Some(host) = hosts.get_mut(index) {
            match runtime.guarding(host.seat(), |runtime| step(&mut **host, runtime)) {
                Some(Err(fault)) if !runtime.machine.is_time_shared() => return Err(fault),
                Some(Err(fault)) => {
                    runtime.notice(format!("A line has failed: {fault:#}."));
                    closing.push(hosts.remove(index));
                }
                _ => index += 1,
            }
        }
        runtime.dispatch();
    }
    let finished = hosts.iter().filter(|host| host.is_finished()).count();
    if finished == hosts.len() || finished > 0 && !runtime.machine.is_time_shared() {
        return Ok(None);
    }
    closing.extend(hosts.extract_if(.., |host| host.is_finished()));
    let had_console = closing.iter().any(|host| host.needs_foreground());
    closing.retain_mut(|host| matches!(host.close(CLOSING_TIME, runtime), Ok(false)));
    if had_console && !closing.iter().any(|host| host.needs_foreground()) {
        runtime.notices().stop_redirecting();
        warn("The other lines go on. Control-C here stops baudcade.");
    }
    runtime.dispatch();

    let now = runtime.now();
    let others = [runtime.next_wake(), (!closing.is_empty()).then_some(now + CLOSING_POLL)];
    let wake = hosts.iter().map(|host| host.next_wake(runtime)).chain(others).flatten().min();
    Ok(Some(wake.map_or(LONGEST_SLEEP, |wake| wake.saturating_sub(now).min(LONGEST_SLEEP))))
}

/// Lends the runtime to [`SaveOnExit`] while the loop runs.
fn run_until_ended(runtime: Runtime, hosts: &mut Hosts) -> (Runtime, Result<()>) {
    let shared = Rc::new(RefCell::new(runtime));
    SAVE_ON_EXIT.set(Some(SaveOnExit(Rc::downgrade(&shared))));
    let mut closing = Vec::new();
    let outcome = run_rounds(&shared, hosts, &mut closing);
    hosts.append(&mut closing);
    (Rc::into_inner(shared).expect("it was lent only weakly").into_inner(), outcome)
}

/// The runtime is not borrowed while a host sleeps, so that [`SaveOnExit`] can use it.
fn run_rounds(shared: &RefCell<Runtime>, hosts: &mut Hosts, closing: &mut Hosts) -> Result<()> {
    let mut round_started = Instant::now();
    loop {
        let Some(planned) = poll(&mut shared.borrow_mut(), hosts, closing)? else { return Ok(()) };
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
