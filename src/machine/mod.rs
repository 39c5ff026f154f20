//! What all games share: jobs and seats, the monitor, the interrupt options, history, files and the editor.
//!
//! The machine has no threads and no clock, and does nothing slow. Keys, time and finished work go in; each seat's
//! output and scene, and each job's requests to the host, come out.
//!
//! Each module below may import only those above it. A game imports only the first five.

pub mod text;

pub mod picture;

pub mod work;

pub mod storage;

pub mod game;

mod screens;

pub mod seat;

mod job;

mod monitor;

mod session;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use chrono::{NaiveDateTime, Timelike};

pub use job::{Found, JobId, PrintRequest, Request};

use game::{Catalogue, GameSpec, Launcher, Message, Seed, Services};
use job::{Job, Launched, Resources, SaveReason, Shared};
use picture::Drawing;
use seat::{Abilities, Key, Outgoing, Scene, SeatId};
use session::Session;
use storage::{Folder, SaveResult};
use work::Work;

/// What a host gives a new job.
pub struct JobSetup {
    pub services: Services,
    pub seed: Seed,
    /// Whether games are saved without being asked for, and offered again on the first screen, and whether the player's
    /// progress is kept.
    pub autosaves: bool,
}

/// The game that a job begins with.
pub enum FirstGame {
    New(&'static GameSpec, Launcher),
    Saved(Found),
}

impl FirstGame {
    pub fn spec(&self) -> &'static GameSpec {
        match self {
            Self::New(spec, _) => spec,
            Self::Saved(found) => found.opened.spec,
        }
    }
}

/// Owns the jobs and their seats, and routes each call to the right one by its id.
///
/// A call that names a seat or a job that has gone does nothing, since a host may hear of it late.
pub struct Machine {
    shared: Shared,
    sessions: BTreeMap<JobId, Session>,
    job_of_seat: BTreeMap<SeatId, JobId>,
    jobs_added: usize,
    seats_added: usize,
    /// The time since the machine was switched on.
    now: Duration,
    date: NaiveDateTime,
}

impl Machine {
    /// `figure` is a blank drawing of the size that the XGP prints.
    pub fn new(catalogue: Catalogue, figure: Drawing, date: NaiveDateTime) -> Self {
        Self {
            shared: Shared { catalogue, figure },
            sessions: BTreeMap::new(),
            job_of_seat: BTreeMap::new(),
            jobs_added: 0,
            seats_added: 0,
            now: Duration::ZERO,
            date,
        }
    }

    pub fn add_job(&mut self, JobSetup { services, seed, autosaves }: JobSetup) -> JobId {
        self.jobs_added += 1;
        let id = JobId(self.jobs_added);
        let resources = Resources::new(self.shared.clone(), services, autosaves, self.date);
        self.sessions.insert(id, Session::new(id, Job::new(resources, seed), self.now));
        id
    }

    /// Removes a job with its seats, and cancels its work. Wait for [`Machine::save`] first, or changes may be lost.
    pub fn remove_job(&mut self, job: JobId) {
        self.sessions.remove(&job);
        self.job_of_seat.retain(|_, own| *own != job);
    }

    /// Adds a seat at the job's monitor. [`Machine::greet`] or [`Machine::load`] gives it something to show.
    pub fn add_seat(&mut self, job: JobId, abilities: Abilities) -> SeatId {
        let id = SeatId(self.seats_added);
        self.seats_added += 1;
        if let Some(session) = self.sessions.get_mut(&job) {
            session.add_seat(id, abilities);
            self.job_of_seat.insert(id, job);
        }
        id
    }

    /// The job goes on for its other seats, and its game stops if this was the last player.
    pub fn remove_seat(&mut self, seat: SeatId) {
        self.at_seat(seat, |session| session.remove_seat(seat));
        self.job_of_seat.remove(&seat);
    }

    /// For a seat whose device has been resized or exchanged.
    pub fn set_abilities(&mut self, seat: SeatId, abilities: Abilities) {
        self.at_seat(seat, |session| session.set_abilities(seat, abilities));
    }

    /// Starts a game for all of a job's seats. It runs the game's start on this thread, so it is for start-up only.
    pub fn load(&mut self, job: JobId, first: FirstGame) {
        self.at_job(job, |session| {
            let launched = match first {
                FirstGame::New(spec, launcher) => session.job_mut().starting(spec, launcher)(),
                FirstGame::Saved(found) => Launched::resume(found, session.job().resources().context()),
            };
            session.load(launched);
        });
    }

    /// Shows a seat the first screen. Once all of a job's seats have logged out, this also ends its game.
    pub fn greet(&mut self, seat: SeatId) {
        self.at_seat(seat, |session| session.greet(seat));
    }

    /// Says again where things stand, for a seat whose device has been exchanged.
    pub fn reintroduce(&mut self, seat: SeatId) {
        self.at_seat(seat, |session| session.reintroduce(seat));
    }

    /// `typed_at` is by the typist's own clock, which in a script or a pipe does not run while the game does.
    pub fn press(&mut self, seat: SeatId, key: Key, typed_at: Duration) {
        self.at_seat(seat, |session| session.press(seat, key, typed_at));
    }

    /// Whether the seat can take more keys. While it cannot, a host should leave them unread.
    pub fn has_room(&self, seat: SeatId) -> bool {
        self.session_of(seat).is_none_or(|session| session.has_room(seat))
    }

    /// Whether the seat's next key would have to wait for a pause, a run or some work to end.
    pub fn is_busy(&self, seat: SeatId) -> bool {
        self.session_of(seat).is_some_and(|session| session.is_busy(seat))
    }

    /// Sets the time since switching on, and the date that who lines and printouts show.
    pub fn advance(&mut self, now: Duration, date: NaiveDateTime) {
        let is_new_minute = date.minute() != self.date.minute();
        self.now = now;
        self.date = date;
        for session in self.sessions.values_mut() {
            session.advance(now);
            session.job_mut().resources_mut().set_date(date);
            if is_new_minute {
                session.mark_dirty();
            }
        }
    }

    /// When [`Machine::advance`] is next needed.
    pub fn next_wake(&self) -> Option<Duration> {
        self.sessions.values().filter_map(Session::next_wake).min()
    }

    /// Stops or restarts the time of a run that has no end of its own, such as a bout.
    pub fn hold_endless_runs(&mut self, job: JobId, held: bool) {
        self.at_job(job, |session| session.job_mut().hold_endless_runs(held));
    }

    /// What the jobs need the host to do.
    pub fn take_requests(&mut self) -> Vec<(JobId, Request)> {
        let mut requests = Vec::new();
        for (&id, session) in &mut self.sessions {
            requests.extend(session.job_mut().resources_mut().take_requests().into_iter().map(|request| (id, request)));
        }
        requests
    }

    /// Tells a job that one of its tasks has been run.
    pub fn work_done(&mut self, job: JobId) {
        self.at_job(job, Session::settle);
    }

    /// Starts putting all of a job's work on the disk, as before it is left. The result is the game's file.
    pub fn save(&mut self, job: JobId) -> Option<Work<SaveResult>> {
        let job = self.sessions.get_mut(&job)?.job_mut();
        let save = job.saving(SaveReason::Leaving);
        Some(job.resources_mut().write(save))
    }

    pub fn folder(&self, job: JobId) -> Option<Arc<dyn Folder>> {
        Some(self.sessions.get(&job)?.job().resources().folder())
    }

    /// Prints a message at all of a job's seats.
    pub fn say_to_job(&mut self, job: JobId, message: impl Into<Message>) {
        self.at_job(job, |session| session.say(None, message.into()));
    }

    /// Prints a message at one seat.
    pub fn say_to_seat(&mut self, seat: SeatId, message: impl Into<Message>) {
        self.at_seat(seat, |session| session.say(Some(seat), message.into()));
    }

    /// Whether a seat has output waiting, or a scene that may have changed since its output was last taken.
    pub fn is_dirty(&self, seat: SeatId) -> bool {
        self.session_of(seat).is_some_and(|session| session.is_dirty(seat))
    }

    pub fn take_output(&mut self, seat: SeatId) -> Vec<Outgoing> {
        self.at_seat(seat, |session| session.take_output(seat)).unwrap_or_default()
    }

    pub fn scene(&self, seat: SeatId) -> Option<Scene<'_>> {
        Some(self.session_of(seat)?.scene(seat))
    }

    /// The state of a job's game, for `--json`.
    pub fn json(&self, job: JobId) -> serde_json::Value {
        let runner = self.sessions.get(&job).and_then(|session| session.job().runner());
        let mut state = runner.map_or_else(|| serde_json::json!({}), |runner| runner.stack().game().json());
        state["game"] = runner.map(|runner| runner.spec().name).into();
        state
    }

    fn session_of(&self, seat: SeatId) -> Option<&Session> {
        self.sessions.get(self.job_of_seat.get(&seat)?)
    }

    fn at_seat<T>(&mut self, seat: SeatId, act: impl FnOnce(&mut Session) -> T) -> Option<T> {
        self.at_job(*self.job_of_seat.get(&seat)?, act)
    }

    fn at_job<T>(&mut self, job: JobId, act: impl FnOnce(&mut Session) -> T) -> Option<T> {
        self.sessions.get_mut(&job).map(act)
    }
}
