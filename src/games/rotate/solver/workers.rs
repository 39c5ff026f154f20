//! The threads that work on one board, and the flag that stops them.
//!
//! They are plain scoped threads, because in a shared pool one call could hold up the cancelling of another.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

/// How many threads a search may use, and the flag that cancels it.
#[derive(Clone, Copy)]
pub struct Workers<'a> {
    pub threads: usize,
    pub cancelled: &'a AtomicBool,
}

impl Workers<'_> {
    /// `None` once cancelled, for use with `?`.
    pub fn carry_on(self) -> Option<()> {
        (!self.cancelled.load(Relaxed)).then_some(())
    }

    /// Shares out `jobs`, starting them in order. `None` if cancelled.
    pub fn share<Job>(self, jobs: impl Iterator<Item = Job> + Send, work: impl Fn(Job) + Sync) -> Option<()> {
        let jobs = Mutex::new(jobs);
        let next = || self.carry_on().and_then(|()| jobs.lock().expect("taking a job does not panic").next());
        let worker = || std::iter::from_fn(next).for_each(&work);
        thread::scope(|scope| {
            for _ in 1..self.threads {
                // If the system refuses a thread, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, worker);
            }
            worker();
        });
        self.carry_on()
    }
}
