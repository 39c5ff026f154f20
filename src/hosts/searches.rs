//! The threads that run searches, and the limits on them where many users share the machine.

use std::collections::VecDeque;
use std::time::Duration;

use super::runtime::{Waker, Wakeup};
use super::workers::Workers;
use crate::machine::JobId;
use crate::machine::work::{Status, Task, TaskKind};

/// With fewer, a search that is slow to notice its cancellation would delay the next.
const FEWEST_THREADS: usize = 4;
const LONGEST: Duration = Duration::from_secs(60);
/// The limit while every thread is busy and another search is waiting.
const LONGEST_IN_A_QUEUE: Duration = Duration::from_secs(5);
/// How much the process may grow while searches run without a break.
const MOST_GROWTH_MB: usize = 256;
const CHECK_EVERY: Duration = Duration::from_millis(250);

/// Searches start in the order that they were asked for, as threads come free.
pub struct Searches {
    workers: Workers,
    threads: usize,
    waiting: VecDeque<(JobId, Task)>,
    /// Each with the time that it started, oldest first.
    running: Vec<(Status, Duration)>,
    /// None if there are no limits.
    limits: Option<Limits>,
}

struct Limits {
    /// The process's memory in bytes, if the system tells it.
    measure_memory: fn() -> Option<usize>,
    /// The least that it has been since no search was running.
    memory_before: Option<usize>,
    next_check: Duration,
}

/// Lets the main thread, which echoes every key, come before this one and any that it starts.
fn lower_priority() {
    // Elsewhere the priority is the whole process's.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::setpriority_process(None, 10);
}

impl Searches {
    pub fn new(is_limited: bool) -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from).max(FEWEST_THREADS);
        let measure_memory = || Some(memory_stats::memory_stats()?.physical_mem);
        let limits = is_limited.then_some(Limits { measure_memory, memory_before: None, next_check: Duration::ZERO });
        Self { workers: Workers::new(threads), threads, waiting: VecDeque::new(), running: Vec::new(), limits }
    }

    pub fn add(&mut self, job: JobId, task: Task) {
        self.waiting.push_back((job, task));
    }

    /// Starts what there is room for, and stops what has passed a limit.
    pub fn update(&mut self, now: Duration, waker: &Waker) {
        self.running.retain(|(status, _)| !status.is_finished());
        if let Some(limits) = self.limits.as_mut().filter(|_| self.running.is_empty()) {
            limits.memory_before = None;
        }
        while self.running.len() < self.threads
            && let Some((job, task)) = self.waiting.pop_front()
        {
            self.running.push((task.status(), now));
            let (waker, is_limited) = (waker.clone(), self.limits.is_some());
            self.workers.run(move || {
                if is_limited {
                    lower_priority();
                }
                task.run();
                _ = waker.send(Wakeup::TaskDone(job, TaskKind::Search));
            });
        }
        if self.next_wake().is_some_and(|wake| wake <= now) {
            self.enforce_limits(now);
        }
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.limits.as_ref().filter(|_| !self.running.is_empty()).map(|limits| limits.next_check)
    }

    /// Stops the search that has run longest, if it must go. The next check sees to the next.
    fn enforce_limits(&mut self, now: Duration) {
        let Some(limits) = &mut self.limits else { return };
        limits.next_check = now + CHECK_EVERY;
        let memory = (limits.measure_memory)();
        limits.memory_before = limits.memory_before.min(memory).or(memory);
        let growth = memory.zip(limits.memory_before).map_or(0, |(now, before)| now - before);
        let Some((oldest, started)) = self.running.iter().find(|(status, _)| !status.is_cancelled()) else { return };
        let limit = match now - *started {
            _ if growth > MOST_GROWTH_MB << 20 => format!("{MOST_GROWTH_MB} MB in all"),
            time if time >= LONGEST => format!("{} seconds", LONGEST.as_secs()),
            time if time >= LONGEST_IN_A_QUEUE && !self.waiting.is_empty() => {
                format!("{} seconds while others wait", LONGEST_IN_A_QUEUE.as_secs())
            }
            _ => return,
        };
        oldest.refuse(format!("That was stopped: on this shared machine, work gets {limit}."));
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering::SeqCst;

    use super::*;
    use crate::machine::work::Work;
    use crate::tests::TestMachine;

    /// Starts so many endless searches, and returns why the first is stopped by this time, if it is.
    fn refusal(count: impl Fn(&Searches) -> usize, seconds: u64, memory: fn() -> Option<usize>) -> Option<String> {
        let (waker, wakeups) = Waker::with_queue();
        let mut searches = Searches::new(true);
        let mut works = Vec::new();
        for _ in 0..count(&searches) {
            let (work, task) = Work::new(TaskKind::Search, "", |cancelled| {
                while !cancelled.load(SeqCst) {
                    std::thread::sleep(Duration::from_millis(1));
                }
                Some(())
            });
            searches.add(TestMachine::new().job, task);
            works.push(work);
        }
        searches.limits.as_mut().unwrap().measure_memory = || Some(0);
        searches.update(Duration::ZERO, &waker);
        searches.limits.as_mut().unwrap().measure_memory = memory;
        searches.update(Duration::from_secs(seconds), &waker);
        let first = works.swap_remove(0);
        first.status().is_cancelled().then(|| wakeups.recv().map(|_| first.result().unwrap_err()).unwrap())
    }

    #[test]
    fn each_limit_stops_a_search_and_says_which_it_is() {
        assert_eq!(refusal(|_| 1, 59, || Some(255 << 20)), None);
        assert!(refusal(|_| 1, 60, || Some(0)).unwrap().contains("60 seconds"));
        assert!(refusal(|_| 1, 1, || Some(257 << 20)).unwrap().contains("256 MB"));
        assert_eq!(refusal(|searches| searches.threads, 5, || Some(0)), None);
        assert!(refusal(|searches| searches.threads + 1, 5, || Some(0)).unwrap().contains("while others wait"));
    }
}
