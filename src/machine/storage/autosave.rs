//! Keeps every game that has changed until it is known to be on the disk.

use std::sync::Arc;
use std::time::Duration;

use super::{Folder, Record, SavedGame};
use crate::machine::work::{TaskKind, TaskQueue, Work};

/// How often a game that changes by itself, such as a running bout, is written.
const WHILE_RUNNING: Duration = Duration::from_secs(2);

/// The name of the file that holds the game, or `None` if there was no game to save.
pub type SaveResult = Result<Option<String>, String>;

/// One job's automatic saving. It outlives each game, so a game that is replaced is still written.
#[derive(Default)]
pub struct Autosave {
    /// The latest state of each game that is not known to be on the disk, oldest change first.
    unsaved: Vec<SavedGame>,
    /// The game in play, as it was last noted.
    noted: Option<Record>,
    /// Whether a game has changed since a write was last started.
    is_due: bool,
    writing: Option<Work<Batch>>,
    started_at: Option<Duration>,
    is_failing: bool,
}

/// Each game that a task tried to write, and what came of it.
type Batch = Vec<(Record, Result<String, String>)>;

fn write_all(games: Vec<SavedGame>, folder: &dyn Folder) -> Batch {
    let write = |game: SavedGame| {
        let outcome = game.write_own_file(folder);
        (game.record, outcome)
    };
    games.into_iter().map(write).collect()
}

fn is_same_revision(one: &Record, other: &Record) -> bool {
    one.is_same_game(other) && one.revision() == other.revision()
}

impl Autosave {
    /// Takes note of the game in play after an input. `saved` is called only if it has changed.
    pub fn note(&mut self, record: &Record, saved: impl FnOnce() -> SavedGame) {
        if record.revision() == 0 || self.noted.as_ref().is_some_and(|noted| is_same_revision(noted, record)) {
            return;
        }
        self.noted = Some(record.clone());
        self.unsaved.retain(|other| !other.record.is_same_game(record));
        self.unsaved.push(saved());
        self.is_due = true;
    }

    /// Collects the last write's result, and starts the next write if one is due.
    ///
    /// Returns a failure to tell the user. A folder that keeps failing is reported only once.
    pub fn update(
        &mut self,
        folder: &Arc<dyn Folder>,
        tasks: &mut TaskQueue,
        now: Duration,
        is_running: bool,
    ) -> Option<String> {
        let failure = self.writing.take_if(|work| work.is_finished()).and_then(|work| self.confirm(work.result()));
        let is_too_soon = is_running && self.started_at.is_some_and(|start| now < start + WHILE_RUNNING);
        if self.is_due && self.writing.is_none() && !is_too_soon {
            self.started_at = Some(now);
            self.flush(folder, tasks);
        }
        failure
    }

    /// Queues a write of all that has changed, so that any file task queued after it sees the games as they stand.
    pub fn flush(&mut self, folder: &Arc<dyn Folder>, tasks: &mut TaskQueue) {
        if std::mem::take(&mut self.is_due) {
            let games = self.unsaved.clone();
            let folder = Arc::clone(folder);
            let (work, task) = Work::new(TaskKind::Write, "", move |_| Some(write_all(games, &*folder)));
            self.writing = Some(work);
            tasks.push(task);
        }
    }

    /// The body of a write task that saves `current`, and any earlier game that is not yet on the disk.
    pub fn saving(&self, current: Option<SavedGame>) -> impl FnOnce(&dyn Folder) -> SaveResult + use<> {
        let mut earlier = self.unsaved.clone();
        earlier.retain(|game| current.as_ref().is_none_or(|current| !current.record.is_same_game(&game.record)));
        move |folder| {
            let failure = write_all(earlier, folder).into_iter().find_map(|(_, outcome)| outcome.err());
            let name = current.map(|game| game.write_own_file(folder)).transpose()?;
            failure.map_or(Ok(name), Err)
        }
    }

    fn confirm(&mut self, batch: Result<Batch, String>) -> Option<String> {
        let mut failure = batch.as_ref().err().cloned();
        for (record, outcome) in batch.unwrap_or_default() {
            match outcome {
                Ok(_) => self.unsaved.retain(|game| !is_same_revision(&game.record, &record)),
                Err(fault) => failure = Some(fault),
            }
        }
        let was_failing = std::mem::replace(&mut self.is_failing, failure.is_some());
        failure.filter(|_| !was_failing)
    }
}
