//! Time-sharing: a job for each line, with logins, visits to other jobs, idle limits and an exhibit's demonstrations.
//!
//! A line is one seat for as long as it lasts. Its own job is replaced whenever its user changes, so that nothing passes
//! from one user to the next. The replies in capitals and those that begin `;;` are those of WAITS.

mod demonstration;
mod idle;
mod login;
mod name;
mod visits;
mod who;

pub use login::Accounts;
pub use name::UserName;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::Machine;
use super::game::{GameSpec, Message, Seed, Services};
use super::job::{JobId, PrintAllowance, Resources, Shared, TimeShared};
use super::monitor::{LineRequest, Monitor, SharingVerb};
use super::seat::{Abilities, HostEvent, Seat, SeatId, Visit};
use super::session::{MovedSeat, Session};
use super::storage::{Folder, SaveResult};
use super::text::Phrase;
use super::work::Work;
use idle::Activity;
use login::{Guesses, Login};
use visits::JoinRequest;

const GUESTS_PRINTOUTS: usize = 3;
const USERS_PRINTOUTS: usize = 20;
const MOST_PAGES: usize = 20;

/// Makes the services of a line's job: with a user's lasting folder, or with a new one for a guest.
pub type ServicesOf = Box<dyn Fn(Option<&UserName>, &LineSetup) -> Services>;

/// What a host gives a time-sharing machine.
pub struct Setup {
    pub services: ServicesOf,
    /// None at an exhibit, where nobody logs in.
    pub accounts: Option<Arc<dyn Accounts>>,
    /// Where guests' printouts go, since their own folders do not last.
    pub guests_printouts: Arc<dyn Folder>,
    /// How long a line may go without a key.
    pub idle_limit: Duration,
    pub seed: Seed,
}

/// What a host says of a line.
#[derive(Clone)]
pub struct LineSetup {
    /// What the operator knows it by, such as a port or an address.
    pub place: String,
    pub is_remote: bool,
    /// Whether it ends when its user leaves, as a call does. Otherwise it waits for the next.
    pub ends_at_logout: bool,
    /// The only game that it offers.
    pub game: Option<&'static GameSpec>,
}

/// One terminal, and whoever is at it.
struct Line {
    /// The lowest that was free. It numbers the job too, and in octal the TTY.
    number: usize,
    setup: LineSetup,
    /// Its own job, to which its seat comes back from a visit.
    home: JobId,
    /// None for a guest.
    user: Option<UserName>,
    /// When the present user came.
    since: Duration,
    activity: Activity,
    is_hidden: bool,
    login: Option<Login>,
    join_request: Option<JoinRequest>,
}

/// A job whose user has gone, while it is saved.
struct Closing {
    job: JobId,
    user: Option<UserName>,
    saving: Work<SaveResult>,
}

/// The lines of a machine, and all that passes between their jobs.
pub(super) struct TimeSharing {
    setup: Setup,
    lines: BTreeMap<SeatId, Line>,
    closing: Vec<Closing>,
    guesses: Guesses,
    dice: fastrand::Rng,
    notices: Vec<String>,
}

impl Line {
    fn tty(&self) -> String {
        format!("TTY{:o}", self.number)
    }

    fn name(&self) -> &str {
        self.user.as_ref().map_or(name::GUEST, UserName::as_str)
    }

    /// Such as "ANN at TTY2".
    fn who(&self) -> String {
        format!("{} at {}", self.name(), self.tty())
    }
}

/// The first screen's words on who the user is.
fn welcome(number: usize, user: Option<&UserName>, is_exhibit: bool, has_one_game: bool) -> Message {
    let (full, brief) = match user {
        _ if is_exhibit && has_one_game => ("Press SPACE to play.".to_owned(), "Press 1 to play.".to_owned()),
        _ if is_exhibit => ("Press a game's number to play.".to_owned(), "Press a number.".to_owned()),
        Some(user) => (format!("You are {user}, job {number}. WHO lists the others."), format!("You are {user}.")),
        None => (
            format!("You are a guest, job {number}. LOGIN and a name keeps your games. WHO lists the others."),
            "Guest. LOGIN NAME keeps.".to_owned(),
        ),
    };
    Message::from(Phrase::new(full, &brief)).tersely(brief)
}

impl TimeSharing {
    pub fn new(setup: Setup) -> Self {
        let dice = fastrand::Rng::with_seed(setup.seed.0);
        Self {
            setup,
            lines: BTreeMap::new(),
            closing: Vec::new(),
            guesses: Guesses::default(),
            dice,
            notices: Vec::new(),
        }
    }

    pub fn is_exhibit(&self) -> bool {
        self.setup.accounts.is_none()
    }

    pub fn is_closing_jobs(&self) -> bool {
        !self.closing.is_empty()
    }

    pub fn home_of(&self, seat: SeatId) -> Option<JobId> {
        self.lines.get(&seat).map(|line| line.home)
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    pub fn add_line(&mut self, setup: LineSetup, abilities: Abilities, machine: &mut Machine) -> SeatId {
        let mut taken: Vec<usize> = self.lines.values().map(|line| line.number).collect();
        taken.sort_unstable();
        let number = (1..).find(|number| taken.binary_search(number).is_err()).unwrap_or_default();
        let line = self.new_line(number, setup, None, machine);
        let seat = machine.add_seat_at(line.home, abilities);
        self.notices.push(format!("{} is {}.", line.tty(), line.setup.place));
        self.lines.insert(seat, line);
        machine.greet(seat);
        seat
    }

    pub fn remove_line(&mut self, seat: SeatId, machine: &mut Machine) {
        if let Some(line) = self.lines.get(&seat) {
            match line.activity {
                Activity::Attended { .. } => self.notice(seat, "has gone"),
                _ => self.notices.push(format!("{} is closed.", line.tty())),
            }
            self.vacate(seat, machine);
            self.lines.remove(&seat);
        }
    }

    /// Goes on with whatever was waiting for a task.
    pub fn finish_work(&mut self, machine: &mut Machine) {
        for Closing { job, user, saving } in self.closing.extract_if(.., |closing| closing.saving.is_finished()) {
            if let Some((user, fault)) = user.zip(saving.result().flatten().err()) {
                self.notices.push(format!("The game of {user} could not be saved. {fault}"));
            }
            machine.remove_job(job);
        }
        let logging_in: Vec<SeatId> =
            self.lines.iter().filter(|(_, line)| line.login.is_some()).map(|(&seat, _)| seat).collect();
        for seat in logging_in {
            self.continue_login(seat, machine);
        }
    }

    /// Sees to the failures and the requests of every job that has been at work.
    pub fn serve_jobs(&mut self, machine: &mut Machine) {
        for (job, cause) in machine.failures.as_mut().map(std::mem::take).unwrap_or_default() {
            self.recover(job, &cause, machine);
        }
        while let Some((seat, request)) =
            machine.touched.iter().find_map(|job| machine.sessions.get_mut(job)?.take_line_request())
        {
            if self.lines.contains_key(&seat) {
                self.serve(seat, request, machine);
            }
            machine.at_seat(seat, Session::settle);
        }
    }

    fn serve(&mut self, seat: SeatId, request: LineRequest, machine: &mut Machine) {
        let outcome = match request {
            LineRequest::Command(SharingVerb::Login, name) => self.begin_login(seat, &name, machine),
            LineRequest::Command(SharingVerb::Who, _) => return machine.say_to_seat(seat, self.who(seat, machine)),
            LineRequest::Command(SharingVerb::Watch, whom) => self.watch(seat, &whom, machine),
            LineRequest::Command(SharingVerb::Hide, _) => return self.hide(seat, machine),
            LineRequest::Command(SharingVerb::Join, words) => self.ask_to_join(seat, &words, machine),
            LineRequest::Command(verb, _) => self.answer_requests(seat, verb == SharingVerb::Yes, machine),
            LineRequest::Password(password) => self.take_password(seat, &password, machine),
            LineRequest::Stop(key) => return self.stop(seat, key, machine),
            LineRequest::LogOut => return self.log_out(seat, "has logged out", None, machine),
        };
        if let Err(fault) = outcome {
            machine.with_seat(seat, |seat| seat.refuse(fault));
        }
    }

    /// ↑C, or any key of a watcher's.
    fn stop(&mut self, seat: SeatId, key: Option<char>, machine: &mut Machine) {
        let line = self.line(seat);
        line.login = None;
        if let Some(request) = &mut line.join_request {
            request.withdraw();
        }
        machine.at_monitor(seat, |monitor| monitor.state.awaits_system = false);
        if !self.interrupt_demonstration(seat, key, machine) {
            self.go_home(seat, machine);
        }
    }

    /// Ends a user's stay, and tells the operator the `deed`. The line then ends, after any `reason` for its user, or
    /// greets its next user as a guest.
    fn log_out(&mut self, seat: SeatId, deed: &str, reason: Option<&str>, machine: &mut Machine) {
        self.notice(seat, deed);
        let line = &self.lines[&seat];
        let (number, connected, ends) = (line.number, machine.now - line.since, line.setup.ends_at_logout);
        self.change_user(seat, None, machine);
        if ends {
            self.line(seat).activity = Activity::Leaving;
            if let Some(reason) = reason {
                machine.say_to_seat(seat, reason);
            }
            machine.at_monitor(seat, |monitor| monitor.log_out(number, number, connected));
        } else {
            machine.with_seat(seat, |seat| seat.outbox.notify_host(HostEvent::Reset));
            machine.greet(seat);
        }
    }

    /// Gives a line a new job, and closes its last.
    fn change_user(&mut self, seat: SeatId, user: Option<UserName>, machine: &mut Machine) {
        let moved = self.vacate(seat, machine).map(MovedSeat::renewed);
        let Line { number, setup, .. } = &self.lines[&seat];
        let line = self.new_line(*number, setup.clone(), user, machine);
        machine.reseat(seat, moved, line.home, None);
        self.lines.insert(seat, line);
    }

    fn new_line(&mut self, number: usize, setup: LineSetup, user: Option<UserName>, machine: &mut Machine) -> Line {
        let services = (self.setup.services)(user.as_ref(), &setup);
        let (printouts, folder) = match user {
            Some(_) => (USERS_PRINTOUTS, &services.folder),
            None => (GUESTS_PRINTOUTS, &self.setup.guests_printouts),
        };
        let terms = TimeShared {
            welcome: welcome(number, user.as_ref(), self.is_exhibit(), setup.game.is_some()),
            is_exhibit: self.is_exhibit(),
            printing: PrintAllowance { printouts, pages_each: MOST_PAGES, folder: Arc::clone(folder) },
        };
        let catalogue =
            setup.game.map_or_else(|| machine.shared.catalogue.clone(), |game| [game].into_iter().collect());
        let shared = Shared { catalogue, ..machine.shared.clone() };
        let resources = Resources::new(shared, services, true, machine.date).with_time_sharing(terms);
        let home = machine.add_job_with(resources, Seed(self.dice.u64(..)));
        let is_attended = user.is_some() || setup.ends_at_logout;
        let activity = Activity::new(is_attended, self.is_exhibit(), machine.now);
        Line {
            number,
            setup,
            home,
            user,
            since: machine.now,
            activity,
            is_hidden: false,
            login: None,
            join_request: None,
        }
    }

    /// Takes a line's seat from wherever it is, and starts closing its job.
    fn vacate(&mut self, seat: SeatId, machine: &mut Machine) -> Option<MovedSeat> {
        self.say_goodbye(seat, machine);
        let moved = machine.unseat(seat);
        self.drop_demonstration(seat, machine);
        self.dismiss_visitors(seat, |_| true, machine);
        let Line { home, user, .. } = &self.lines[&seat];
        match machine.save(*home) {
            Some(saving) => self.closing.push(Closing { job: *home, user: user.clone(), saving }),
            None => machine.remove_job(*home),
        }
        moved
    }

    /// After a panic in a job, drops its game. The first screen then offers the game as it was last saved.
    fn recover(&mut self, job: JobId, cause: &str, machine: &mut Machine) {
        let has_job = |line: &Line| line.home == job || line.activity.demonstrates_in(job);
        let Some((&seat, line)) = self.lines.iter().find(|(_, line)| has_job(line)) else { return };
        self.notices.push(format!("{} has lost its game. {cause}", line.who()));
        machine.at_job(job, Session::abandon_game);
        if line.home != job {
            return self.end_demonstration(seat, machine);
        }
        self.dismiss_visitors(seat, |_| true, machine);
        self.go_home(seat, machine);
        machine.with_seat(seat, |seat| seat.outbox.notify_host(HostEvent::Reset));
        machine.greet(seat);
        machine.with_seat(seat, |seat| seat.refuse("A fault in baudcade has stopped the game. It is saved."));
    }

    fn line(&mut self, seat: SeatId) -> &mut Line {
        self.lines.get_mut(&seat).expect("the seat is a line's")
    }

    /// Tells the operator what a line's user has done.
    fn notice(&mut self, seat: SeatId, deed: &str) {
        self.notices.push(format!("{} {deed}.", self.lines[&seat].who()));
    }
}

/// What only time-sharing does to a machine.
impl Machine {
    fn with_seat<T>(&mut self, id: SeatId, act: impl FnOnce(&mut Seat) -> T) -> Option<T> {
        self.at_seat(id, |session| act(session.seat_mut(id)))
    }

    fn at_monitor(&mut self, id: SeatId, act: impl FnOnce(&mut Monitor)) {
        self.at_seat(id, |session| act(&mut session.monitor(id)));
    }

    fn seat(&self, id: SeatId) -> Option<&Seat> {
        Some(self.session_of(id)?.seat(id))
    }

    /// Puts a seat that has left one job at another.
    fn reseat(&mut self, id: SeatId, moved: Option<MovedSeat>, job: JobId, visit: Option<Visit>) {
        if let Some(moved) = moved.filter(|_| self.sessions.contains_key(&job)) {
            self.job_of_seat.insert(id, job);
            self.at_job(job, |session| session.put_seat(id, moved, visit));
        }
    }

    fn move_seat(&mut self, id: SeatId, job: JobId, visit: Option<Visit>) {
        let moved = self.unseat(id);
        self.reseat(id, moved, job, visit);
    }
}
