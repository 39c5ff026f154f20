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

pub mod seat;

mod screens;

mod job;

mod monitor;

mod session;

pub mod timesharing;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use chrono::{NaiveDateTime, Timelike};

pub use job::{Found, JobId, PrintRequest, Request};

use game::{Catalogue, GameSpec, Launcher, Message, Seed, Services};
use job::{Job, Launched, Resources, SaveReason, Shared};
use picture::Drawing;
use seat::{Abilities, Key, Outgoing, Scene, SeatId};
use session::{MovedSeat, Session};
use storage::{Folder, SaveResult};
use timesharing::{LineSetup, TimeSharing};
use work::{Work, catching_panics};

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

/// Which job a new seat belongs to.
#[derive(Clone)]
pub enum Seating {
    At(JobId),
    /// It is a line of a time-sharing machine, which gives it a job of its own and greets it.
    Line(LineSetup),
}

impl From<JobId> for Seating {
    fn from(job: JobId) -> Self {
        Self::At(job)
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
    /// The jobs that may have made requests since those were last taken.
    touched: BTreeSet<JobId>,
    /// None if there is no time-sharing, and also while that is at work on the rest of the machine.
    time_sharing: Option<TimeSharing>,
    /// With time-sharing, a panic in a job is caught and noted here with its cause.
    failures: Option<Vec<(JobId, String)>>,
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
            touched: BTreeSet::new(),
            time_sharing: None,
            failures: None,
        }
    }

    /// The same machine with a job for each line.
    pub fn with_time_sharing(self, setup: timesharing::Setup) -> Self {
        Self { time_sharing: Some(TimeSharing::new(setup)), failures: Some(Vec::new()), ..self }
    }

    pub fn is_time_shared(&self) -> bool {
        self.failures.is_some()
    }

    pub fn is_exhibit(&self) -> bool {
        self.time_sharing.as_ref().is_some_and(TimeSharing::is_exhibit)
    }

    pub fn add_job(&mut self, JobSetup { services, seed, autosaves }: JobSetup) -> JobId {
        self.add_job_with(Resources::new(self.shared.clone(), services, autosaves, self.date), seed)
    }

    fn add_job_with(&mut self, resources: Resources, seed: Seed) -> JobId {
        self.jobs_added += 1;
        let id = JobId(self.jobs_added);
        self.sessions.insert(id, Session::new(id, Job::new(resources, seed), self.now));
        id
    }

    /// Removes a job with its seats, and cancels its work. Wait for [`Machine::save`] first, or changes may be lost.
    pub fn remove_job(&mut self, job: JobId) {
        self.sessions.remove(&job);
        self.job_of_seat.retain(|_, own| *own != job);
    }

    /// Adds a seat at a job's monitor. [`Machine::greet`] or [`Machine::load`] gives it something to show.
    pub fn add_seat(&mut self, seating: impl Into<Seating>, abilities: Abilities) -> SeatId {
        match seating.into() {
            Seating::At(job) => self.add_seat_at(job, abilities),
            Seating::Line(line) => self
                .share_time(|sharing, machine| sharing.add_line(line, abilities, machine))
                .expect("only a time-sharing machine has lines"),
        }
    }

    fn add_seat_at(&mut self, job: JobId, abilities: Abilities) -> SeatId {
        let id = SeatId(self.seats_added);
        self.seats_added += 1;
        if let Some(session) = self.sessions.get_mut(&job) {
            session.add_seat(id, abilities);
            self.job_of_seat.insert(id, job);
        }
        id
    }

    /// The job goes on for its other seats, and its game stops if this was the last player.
    /// A line's own job is saved and ended.
    pub fn remove_seat(&mut self, seat: SeatId) {
        self.share_time(|sharing, machine| sharing.remove_line(seat, machine));
        self.unseat(seat);
    }

    fn unseat(&mut self, seat: SeatId) -> Option<MovedSeat> {
        let job = self.job_of_seat.remove(&seat)?;
        let moved = self.at_job(job, |session| session.remove_seat(seat));
        self.at_job(job, Session::settle);
        moved.flatten()
    }

    /// The job that a seat is at.
    pub fn job_of(&self, seat: SeatId) -> Option<JobId> {
        self.job_of_seat.get(&seat).copied()
    }

    /// Whether the job of a line that has gone is still being saved.
    pub fn is_closing_jobs(&self) -> bool {
        self.time_sharing.as_ref().is_some_and(TimeSharing::is_closing_jobs)
    }

    /// What the operator of a time-sharing machine should be told.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.time_sharing.as_mut().map_or(Vec::new(), TimeSharing::take_notices)
    }

    /// Tells a time-sharing machine that showing a seat has panicked, which costs that seat's job its game.
    pub fn fail(&mut self, seat: SeatId, cause: String) {
        if let Some((job, failures)) = self.job_of(seat).zip(self.failures.as_mut()) {
            failures.push((job, cause));
        }
        self.share_time(|_, _| {});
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
        self.share_time(|sharing, machine| sharing.note_key(seat, machine));
        self.at_seat(seat, |session| session.press(seat, key, typed_at));
        self.share_time(|_, _| {});
    }

    /// Whether the seat can take more keys. While it cannot, a host should leave them unread.
    pub fn has_room(&self, seat: SeatId) -> bool {
        self.session_of(seat).is_none_or(|session| session.has_room(seat))
    }

    /// Whether the seat's next key would have to wait for a pause, a run or some work to end.
    pub fn is_busy(&self, seat: SeatId) -> bool {
        self.session_of(seat).is_some_and(|session| session.is_busy(seat))
    }

    /// Whether a seat's picture is changing by itself.
    pub fn is_moving(&self, seat: SeatId) -> bool {
        self.session_of(seat).is_some_and(|session| session.next_wake().is_some())
    }

    /// Sets the time since switching on, and the date that who lines and printouts show.
    pub fn advance(&mut self, now: Duration, date: NaiveDateTime) {
        let is_new_minute = date.minute() != self.date.minute();
        self.now = now;
        self.date = date;
        let mut due = Vec::new();
        for (&job, session) in &mut self.sessions {
            due.extend(session.advance(now).then_some(job));
            session.job_mut().resources_mut().set_date(date);
            if is_new_minute {
                session.mark_dirty();
            }
        }
        for job in due {
            self.at_job(job, Session::settle);
        }
        self.share_time(TimeSharing::advance);
    }

    /// When [`Machine::advance`] is next needed.
    pub fn next_wake(&self) -> Option<Duration> {
        let lines = self.time_sharing.as_ref().and_then(TimeSharing::next_wake);
        self.sessions.values().filter_map(Session::next_wake).chain(lines).min()
    }

    /// Stops or restarts the time of a run that has no end of its own, such as a bout.
    pub fn hold_endless_runs(&mut self, job: JobId, held: bool) {
        self.at_job(job, |session| session.hold_endless_runs(held));
    }

    /// What the jobs need the host to do.
    pub fn take_requests(&mut self) -> Vec<(JobId, Request)> {
        let mut requests = Vec::new();
        for id in std::mem::take(&mut self.touched) {
            let Some(session) = self.sessions.get_mut(&id) else { continue };
            requests.extend(session.job_mut().resources_mut().take_requests().into_iter().map(|request| (id, request)));
        }
        requests
    }

    /// Tells a job that one of its tasks has been run.
    pub fn work_done(&mut self, job: JobId) {
        self.at_job(job, Session::settle);
        self.share_time(|sharing, machine| sharing.finish_work(machine));
    }

    /// Tells a job's seats what came of its printout.
    pub fn printout_done(&mut self, job: JobId, outcome: Result<String, String>) {
        self.at_job(job, |session| session.job_mut().resources_mut().finish_printout(outcome.is_ok()));
        self.say_to_job(job, outcome.unwrap_or_else(|fault| fault));
    }

    /// Starts putting all of a job's work on the disk, as before it is left. The result is the game's file.
    pub fn save(&mut self, job: JobId) -> Option<Work<SaveResult>> {
        self.at_job(job, |session| {
            let save = session.job().saving(SaveReason::Leaving);
            session.job_mut().resources_mut().write(save)
        })
    }

    pub fn folder(&self, job: JobId) -> Option<Arc<dyn Folder>> {
        Some(self.sessions.get(&job)?.job().resources().folder())
    }

    /// The folder of a seat's own job, wherever the seat is visiting.
    pub fn own_folder(&self, seat: SeatId) -> Option<Arc<dyn Folder>> {
        self.folder(self.time_sharing.as_ref().map_or(self.job_of(seat), |sharing| sharing.home_of(seat))?)
    }

    /// Prints a message at all of a job's seats.
    pub fn say_to_job(&mut self, job: JobId, message: impl Into<Message>) {
        self.at_job(job, |session| session.say(None, message.into()));
    }

    pub fn jobs(&self) -> Vec<JobId> {
        self.sessions.keys().copied().collect()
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
        let session = self.sessions.get_mut(&job)?;
        self.touched.insert(job);
        let Some(failures) = &mut self.failures else { return Some(act(session)) };
        catching_panics(|| act(session)).map_err(|cause| failures.push((job, cause))).ok()
    }

    /// Lets the time-sharing system act, if there is one, and then see to all that the jobs want of it.
    fn share_time<T>(&mut self, act: impl FnOnce(&mut TimeSharing, &mut Self) -> T) -> Option<T> {
        let mut sharing = self.time_sharing.take()?;
        let result = act(&mut sharing, self);
        sharing.serve_jobs(self);
        self.time_sharing = Some(sharing);
        Some(result)
    }
}
