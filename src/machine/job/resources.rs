//! What a job has apart from its game: the host's services, and the queue of what it has asked the host for.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use chrono::{NaiveDateTime, TimeDelta};

use crate::machine::game::{Catalogue, Context, DeferredListing, Game, GameSpec, Message, Services};
use crate::machine::picture::{Drawing, Printer};
use crate::machine::storage::{Autosave, Folder, SaveResult, SavedGame};
use crate::machine::work::{Task, TaskKind, TaskQueue, Work};

/// What every job of a machine shares.
#[derive(Clone)]
pub struct Shared {
    pub catalogue: Catalogue,
    /// A blank drawing of the size that the XGP prints.
    pub figure: Drawing,
}

/// Something that only a host can do.
pub enum Request {
    /// Run this on another thread, and then call `Machine::work_done`.
    Run(Task),
    /// Print this, and then call `Machine::printout_done`.
    Print(PrintRequest),
    /// A file has been written here, which whoever sits at the host may like to know.
    ShowPath(PathBuf),
}

/// A printout, and where its file belongs.
pub struct PrintRequest {
    pub listing: DeferredListing,
    pub printer: Printer,
    pub folder: Arc<dyn Folder>,
    /// The file's name, without its number and extension.
    pub stem: String,
    pub date: NaiveDateTime,
    /// A longer printout is refused.
    pub most_pages: usize,
}

/// What sets a time-shared job apart.
pub struct TimeShared {
    /// The first screen's words on who the user is, and what else they can do.
    pub welcome: Message,
    /// Whether a game's number starts it at once, short and gentle.
    pub is_exhibit: bool,
    pub printing: PrintAllowance,
}

/// How much a time-shared job may print, and where the files go.
pub struct PrintAllowance {
    pub printouts: usize,
    pub pages_each: usize,
    pub folder: Arc<dyn Folder>,
}

/// For this long after a printout is done, or is asked for again, the same one is refused.
const JUST_PRINTED: TimeDelta = TimeDelta::seconds(10);

/// What a job last asked to print, so that a key that is held down prints once.
struct LastPrintout {
    fingerprint: u64,
    /// None while it is queued.
    done_at: Option<NaiveDateTime>,
}

/// A job's one way out to the host. Everything slow that its game, its options or its monitor does starts here.
pub struct Resources {
    shared: Shared,
    services: Services,
    /// None if games are saved only on request, as in a script.
    autosave: Option<Autosave>,
    tasks: TaskQueue,
    requests: Vec<Request>,
    time_shared: Option<TimeShared>,
    printouts_asked: usize,
    last_printout: Option<LastPrintout>,
    date: NaiveDateTime,
}

impl Resources {
    pub fn new(shared: Shared, mut services: Services, autosaves: bool, date: NaiveDateTime) -> Self {
        services.keeps_progress = autosaves;
        let autosave = autosaves.then(Autosave::default);
        Self {
            shared,
            services,
            autosave,
            tasks: TaskQueue::default(),
            requests: Vec::new(),
            time_shared: None,
            printouts_asked: 0,
            last_printout: None,
            date,
        }
    }

    pub fn with_time_sharing(self, time_shared: TimeShared) -> Self {
        Self { time_shared: Some(time_shared), ..self }
    }

    pub fn time_shared(&self) -> Option<&TimeShared> {
        self.time_shared.as_ref()
    }

    pub fn is_exhibit(&self) -> bool {
        self.time_shared().is_some_and(|terms| terms.is_exhibit)
    }

    pub fn services(&self) -> &Services {
        &self.services
    }

    pub fn catalogue(&self) -> &Catalogue {
        &self.shared.catalogue
    }

    pub fn folder(&self) -> Arc<dyn Folder> {
        Arc::clone(&self.services.folder)
    }

    pub fn figure(&self) -> Drawing {
        self.shared.figure.clone()
    }

    pub fn context(&self) -> Context {
        Context::new(&self.services)
    }

    pub fn autosaves(&self) -> bool {
        self.autosave.is_some()
    }

    pub fn date(&self) -> NaiveDateTime {
        self.date
    }

    pub fn set_date(&mut self, date: NaiveDateTime) {
        self.date = date;
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        let tasks = std::iter::from_fn(|| self.tasks.pop()).map(Request::Run);
        self.requests.drain(..).chain(tasks).collect()
    }

    pub fn submit(&mut self, task: Task) {
        self.tasks.push(task);
    }

    /// Reads the folder on another thread, once every game that has changed is in it.
    pub fn read<T: Send + 'static>(
        &mut self,
        doing: &'static str,
        body: impl FnOnce(&dyn Folder) -> T + Send + 'static,
    ) -> Work<T> {
        if let Some(autosave) = &mut self.autosave {
            autosave.flush(&self.services.folder, &mut self.tasks);
        }
        self.start(TaskKind::Read, doing, body)
    }

    /// Writes in the folder on another thread.
    pub fn write<T: Send + 'static>(&mut self, body: impl FnOnce(&dyn Folder) -> T + Send + 'static) -> Work<T> {
        self.start(TaskKind::Write, "", body)
    }

    /// [`Resources::print`], unless the last printout had the same `state` and is queued or just done.
    pub fn print_once(
        &mut self,
        state: impl Hash,
        listing: DeferredListing,
        printer: Printer,
        stem: &str,
    ) -> Result<(), String> {
        let mut hasher = DefaultHasher::new();
        (state, printer as u8).hash(&mut hasher);
        let fingerprint = hasher.finish();
        if let Some(last) = self.last_printout.as_mut().filter(|last| last.fingerprint == fingerprint)
            && last.done_at.is_none_or(|done_at| (self.date - done_at).abs() < JUST_PRINTED)
        {
            last.done_at = last.done_at.and(Some(self.date));
            return Err("That has just been printed.".to_owned());
        }
        self.print(listing, printer, stem)?;
        self.last_printout = Some(LastPrintout { fingerprint, done_at: None });
        Ok(())
    }

    /// One that has failed can be asked for again at once.
    pub fn finish_printout(&mut self, has_succeeded: bool) {
        let last = self.last_printout.take().filter(|_| has_succeeded);
        self.last_printout = last.map(|last| LastPrintout { done_at: Some(self.date), ..last });
    }

    pub fn print(&mut self, listing: DeferredListing, printer: Printer, stem: &str) -> Result<(), String> {
        let allowance = self.time_shared().map(|terms| &terms.printing);
        if let Some(most) = allowance.map(|allowance| allowance.printouts).filter(|&most| self.printouts_asked >= most)
        {
            return Err(format!("The limit is {most} printouts a visit."));
        }
        let folder = allowance.map_or_else(|| self.folder(), |allowance| Arc::clone(&allowance.folder));
        let most_pages = allowance.map_or(usize::MAX, |allowance| allowance.pages_each);
        self.printouts_asked += 1;
        self.requests.push(Request::Print(PrintRequest {
            listing,
            printer,
            folder,
            stem: stem.to_owned(),
            date: self.date,
            most_pages,
        }));
        Ok(())
    }

    pub fn show_path(&mut self, name: &str) {
        if self.time_shared.is_none() {
            self.requests.push(Request::ShowPath(self.services.folder.path_of(name.as_ref())));
        }
    }

    /// Lets the automatic save see the game after an input.
    pub fn note(&mut self, spec: &GameSpec, game: &dyn Game) {
        if let (Some(autosave), Some(record)) = (&mut self.autosave, game.record()) {
            autosave.note(record, || spec.saved(record, game.is_over()));
        }
    }

    /// Keeps the automatic save going. Returns a failure to tell the user.
    pub fn update_autosave(&mut self, now: Duration, is_running: bool) -> Option<String> {
        self.autosave.as_mut()?.update(&self.services.folder, &mut self.tasks, now, is_running)
    }

    /// The body of a write task that saves this game, and any earlier one that is not yet on the disk.
    pub fn saving(&self, current: Option<SavedGame>) -> impl FnOnce(&dyn Folder) -> SaveResult + use<> {
        self.autosave.as_ref().unwrap_or(&Autosave::default()).saving(current)
    }

    fn start<T: Send + 'static>(
        &mut self,
        kind: TaskKind,
        doing: &'static str,
        body: impl FnOnce(&dyn Folder) -> T + Send + 'static,
    ) -> Work<T> {
        let folder = self.folder();
        let (work, task) = Work::new(kind, doing, move |_| Some(body(&*folder)));
        self.submit(task);
        work
    }
}
