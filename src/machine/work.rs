//! Work that is too slow for the machine's thread.
//!
//! Starting some makes two halves. The [`Task`] goes to the host, which runs it on another thread. The [`Work`] stays
//! with whoever asked, and yields the typed result. Dropping the `Work` cancels the task.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, OnceLock};

/// What a task does, which decides how it is scheduled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskKind {
    /// Computes, perhaps for minutes. The user can interrupt it.
    Search,
    /// Reads files, once the job's earlier writes are done.
    Read,
    /// Writes files. A job's writes run one at a time, in order, and are never cancelled.
    Write,
}

/// A handle that identifies one task and tells how it stands, whatever the type of its result.
#[derive(Clone)]
pub struct Status(Arc<Shared>);

struct Shared {
    kind: TaskKind,
    doing: &'static str,
    cancelled: AtomicBool,
    finished: AtomicBool,
    /// Why the host cancelled it, if it did.
    refusal: OnceLock<String>,
}

impl Status {
    /// Words for the user while it runs, such as "Thinking". They are empty for work that takes only a moment.
    pub fn doing(&self) -> &'static str {
        self.0.doing
    }

    pub fn is_finished(&self) -> bool {
        self.0.finished.load(Ordering::Acquire)
    }

    /// Cancels it for the host. The reason, a sentence, becomes its result.
    pub fn refuse(&self, reason: String) {
        _ = self.0.refusal.set(reason);
        self.0.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Ordering::Relaxed)
    }

    /// Whether it reads or writes files. All keys wait their turn behind such work, as if it took no time.
    pub fn is_file_work(&self) -> bool {
        self.0.kind != TaskKind::Search
    }
}

/// The half of some work that the host runs.
pub struct Task {
    status: Status,
    body: Box<dyn FnOnce(&AtomicBool) + Send>,
}

impl Task {
    pub fn kind(&self) -> TaskKind {
        self.status.0.kind
    }

    pub fn status(&self) -> Status {
        self.status.clone()
    }

    /// Does the work on the calling thread. A panic in it is caught, and becomes the work's failure.
    pub fn run(self) {
        let shared = &self.status.0;
        if shared.kind == TaskKind::Write || !shared.cancelled.load(Ordering::Relaxed) {
            (self.body)(&shared.cancelled);
        }
        shared.finished.store(true, Ordering::Release);
    }
}

/// The half of some work that waits for its result.
pub struct Work<T> {
    status: Status,
    result: Receiver<Result<T, String>>,
}

impl<T: Send + 'static> Work<T> {
    /// `body` gets a flag that is raised on cancellation, and may then give up by returning `None`.
    pub fn new(
        kind: TaskKind,
        doing: &'static str,
        body: impl FnOnce(&AtomicBool) -> Option<T> + Send + 'static,
    ) -> (Self, Task) {
        let status = Status(Arc::new(Shared {
            kind,
            doing,
            cancelled: false.into(),
            finished: false.into(),
            refusal: OnceLock::new(),
        }));
        let (sender, result) = mpsc::channel();
        let body = move |cancelled: &AtomicBool| {
            if let Some(outcome) = catching_panics(|| body(cancelled)).transpose() {
                // Nobody is listening if the work was dropped.
                _ = sender.send(outcome);
            }
        };
        (Self { status: status.clone(), result }, Task { status, body: Box::new(body) })
    }
}

impl<T> Work<T> {
    pub fn status(&self) -> Status {
        self.status.clone()
    }

    pub fn is_finished(&self) -> bool {
        self.status.is_finished()
    }

    /// The result of finished work, or a sentence that says why there is none.
    pub fn result(self) -> Result<T, String> {
        if let Some(reason) = self.status.0.refusal.get() {
            return Err(reason.clone());
        }
        self.result.try_recv().unwrap_or_else(|_| Err("The work ended with no result.".to_owned()))
    }
}

impl<T> Drop for Work<T> {
    fn drop(&mut self) {
        self.status.0.cancelled.store(true, Ordering::Relaxed);
    }
}

/// Runs a function, and turns a panic in it into a sentence for the user.
pub fn catching_panics<T>(body: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(body)).map_err(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
        format!("That failed through a fault in baudcade: {}.", cause.unwrap_or("no cause was given"))
    })
}

/// Holds back one job's file tasks until the write before them is done. The host may then run tasks in any order.
#[derive(Default)]
pub struct TaskQueue {
    searches: VecDeque<Task>,
    files: VecDeque<Task>,
    last_write: Option<Status>,
}

impl TaskQueue {
    pub fn push(&mut self, task: Task) {
        if task.status.is_file_work() { self.files.push_back(task) } else { self.searches.push_back(task) }
    }

    /// The next task that may be run now.
    pub fn pop(&mut self) -> Option<Task> {
        if !self.searches.is_empty() || self.last_write.as_ref().is_some_and(|write| !write.is_finished()) {
            return self.searches.pop_front();
        }
        let task = self.files.pop_front()?;
        if task.kind() == TaskKind::Write {
            self.last_write = Some(task.status.clone());
        }
        Some(task)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_the_result() {
        let (work, task) = Work::<u8>::new(TaskKind::Search, "", |_| panic!("no {}", "luck"));
        task.run();
        assert!(work.is_finished());
        assert_eq!(work.result().unwrap_err(), "That failed through a fault in baudcade: no luck.");
    }

    #[test]
    fn dropping_cancels_all_but_a_write() {
        for (kind, runs) in [(TaskKind::Search, false), (TaskKind::Read, false), (TaskKind::Write, true)] {
            let (ran, heard) = mpsc::channel();
            let (work, task) = Work::new(kind, "", move |_| ran.send(()).ok());
            drop(work);
            task.run();
            assert_eq!(heard.try_recv().is_ok(), runs, "{kind:?}");
        }
    }

    #[test]
    fn files_wait_for_the_write_before_them_and_searches_do_not() {
        let mut queue = TaskQueue::default();
        queue.push(Work::new(TaskKind::Write, "", |_| Some(())).1);
        let write = queue.pop().unwrap();
        queue.push(Work::new(TaskKind::Read, "", |_| Some(())).1);
        queue.push(Work::new(TaskKind::Search, "", |_| Some(())).1);
        assert_eq!([queue.pop(), queue.pop()].map(|task| task.map(|task| task.kind())), [Some(TaskKind::Search), None]);
        write.run();
        assert_eq!(queue.pop().map(|task| task.kind()), Some(TaskKind::Read));
    }
}
