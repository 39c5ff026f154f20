//! A job is one user's, or one group's, use of the machine: a folder, and at most one game at a time.

mod launch;
mod options;
mod resources;
mod runner;
mod turns;

pub use launch::Found;
pub(super) use launch::Launched;
pub(super) use resources::{PrintAllowance, Resources, Shared, TimeShared};
pub use resources::{PrintRequest, Request};
pub(super) use runner::{Runner, Step};

use std::time::Duration;

use super::game::{DeferredListing, GameSpec, Launcher, Message, Seed};
use super::picture::Printer;
use super::seat::{Command, HostEvent, Mode, Output, SeatId, Seats};
use super::storage::{Folder, SaveResult};

/// Names a job for as long as it lasts. No later job gets the same one. They count from 1, as the monitor shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct JobId(pub(super) usize);

/// Why a game is being saved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SaveReason {
    /// The user asked, so even a game with no moves gets a file.
    Asked,
    /// The game is about to be left or replaced.
    Leaving,
}

/// Owns a game, and its waiting, options and saving. Its seats are passed in, since they come and go apart from it.
pub(super) struct Job {
    resources: Resources,
    runner: Option<Runner>,
    /// The seed of the next new game.
    seed: Seed,
    endless_runs_held: bool,
}

impl Job {
    pub fn new(resources: Resources, seed: Seed) -> Self {
        Self { resources, runner: None, seed, endless_runs_held: false }
    }

    pub fn resources(&self) -> &Resources {
        &self.resources
    }

    pub fn resources_mut(&mut self) -> &mut Resources {
        &mut self.resources
    }

    /// The game, if there is one, whether it is being played or is stopped.
    pub fn runner(&self) -> Option<&Runner> {
        self.runner.as_ref()
    }

    /// A function that starts a new game with the job's next seed. It may be slow, and can run on any thread.
    pub fn starting(&mut self, spec: &'static GameSpec, launcher: Launcher) -> impl FnOnce() -> Launched + use<> {
        let seed = self.seed;
        self.seed = Seed(fastrand::Rng::with_seed(seed.0).u64(..));
        let cx = self.resources.context();
        move || Launched::start(spec, launcher, seed, cx)
    }

    /// Puts a game in place of the last, for these seats and for any that were playing.
    pub fn load(&mut self, launched: Launched, starters: &[SeatId], seats: &mut Seats) {
        let (runner, cx) = Runner::new(launched);
        let spec = runner.spec();
        self.runner = Some(runner);
        for id in seats.ids() {
            let seat = &mut seats[id];
            if !starters.contains(&id) && !seat.is_playing() && !seat.is_watching() {
                continue;
            }
            seat.outbox.notify_host(HostEvent::Started(spec.name));
            seat.outbox.send(Output::NewPage);
            if seat.is_watching() && !seat.is_joined() {
                self.show_position(id, seats);
                continue;
            }
            if !starters.contains(&id) && seat.is_playing() {
                seat.say("Another terminal has changed the game.");
            }
            let help = seat.abilities().key_name(Command::Help).unwrap_or("HELP");
            let stop = if seat.is_joined() { "leaves the game" } else { "stops the game, and then KJOB leaves" };
            let keys = format!("{help} gives help. ↑C {stop}.");
            let terse_keys = format!("{help} helps, ↑C stops.");
            seat.say(Message::narration(format!("{}. {}.", spec.title, spec.credit)));
            seat.say(Message::narration(keys).tersely(terse_keys));
            self.attach(id, seats);
        }
        if let Some(runner) = &mut self.runner {
            runner.apply(cx, &mut self.resources, &[], seats);
        }
    }

    /// Ends the game, which cancels its work. Any change to it is still saved.
    pub fn unload(&mut self) {
        self.runner = None;
    }

    /// Takes a seat from the monitor to the game.
    pub fn attach(&self, id: SeatId, seats: &mut Seats) {
        let seat = &mut seats[id];
        seat.set_mode(Mode::Playing);
        seat.typing.clear_line();
        self.show_position(id, seats);
    }

    /// Brings a seat's picture into view, or describes it on paper.
    pub fn show_position(&self, id: SeatId, seats: &mut Seats) {
        seats[id].outbox.reveal_picture();
        let begun = self.runner().filter(|runner| runner.stack().game().record().is_some());
        if let Some(runner) = begun.filter(|_| seats[id].is_paper()) {
            let description = Message::describing(runner.picture_for(id, seats));
            seats[id].say(description);
        }
    }

    /// Makes a player's turns those of a seat that has joined.
    pub fn give_turns(&mut self, player: &str, id: SeatId) {
        if let Some(runner) = &mut self.runner {
            runner.give_turns(player, id);
        }
    }

    /// Frees the turns of a visitor who is leaving.
    pub fn release(&mut self, id: SeatId) {
        if let Some(runner) = &mut self.runner {
            runner.release(id);
        }
    }

    /// Does the next thing that the game can do without waiting.
    pub fn step(&mut self, seats: &mut Seats) -> Step {
        self.runner.as_mut().map_or(Step::Blocked, |runner| runner.step(&mut self.resources, seats))
    }

    /// Lets the game's time pass, while it has a [`Job::next_wake`]. Returns whether it did.
    pub fn pass_time(&mut self, elapsed: Duration, seats: &Seats) -> bool {
        // Where there is only paper, a run goes no faster than it can be printed.
        let is_passing = !seats.players().all(|seat| seat.abilities().is_printing);
        if let Some(runner) = self.runner.as_mut().filter(|_| is_passing) {
            runner.pass_time(elapsed);
        }
        is_passing
    }

    /// How soon the game next needs time to pass.
    pub fn next_wake(&self, seats: &Seats) -> Option<Duration> {
        let runner = self.runner().filter(|_| seats.has_players())?;
        runner.pause_left(self.endless_runs_held).map(|left| left.min(runner.frame_left()))
    }

    /// Stops or restarts the time of a run that has no end of its own.
    pub fn hold_endless_runs(&mut self, held: bool) {
        self.endless_runs_held = held;
    }

    /// The PAUSE key, or the key after it.
    pub fn set_paused(&mut self, is_paused: bool) {
        if let Some(runner) = &mut self.runner {
            runner.set_paused(is_paused);
        }
    }

    /// Asks for the interrupt options. They open when the game allows.
    pub fn interrupt(&mut self) {
        if let Some(runner) = &mut self.runner {
            runner.interrupt();
        }
    }

    /// The wheel, over a list or the editor.
    pub fn scroll(&mut self, forward: bool) {
        if let Some(runner) = &mut self.runner {
            runner.scroll(forward);
        }
    }

    /// The back-up key.
    pub fn back_up(&mut self, id: SeatId, seats: &mut Seats) {
        match &mut self.runner {
            Some(runner) if seats[id].visit.is_none() && runner.has_visitors_secret(seats) => {
                seats[id].refuse("Another terminal is in the middle of its turn.");
            }
            Some(runner) if runner.spec().extras.backs_up => runner.back_up(&mut self.resources, seats),
            Some(runner) => seats[id].refuse(runner.spec().extras.why_no_backing_up),
            None => {}
        }
    }

    /// What the print key prints, once there is a game.
    pub fn listing(&self, seats: &Seats) -> Option<DeferredListing> {
        let (runner, figure) = (self.runner()?, self.resources.figure());
        let stack = runner.stack();
        if runner.has_visitors_secret(seats) { stack.game().deferred_listing(figure) } else { stack.listing(figure) }
    }

    /// Asks the host to print the game.
    pub fn print(&mut self, printer: Printer, seats: &Seats) -> Result<(), String> {
        let (listing, runner) =
            self.listing(seats).zip(self.runner.as_ref()).ok_or("There is no game to print yet.")?;
        self.resources.print_once(runner.stack().state(), listing, printer, runner.spec().name)
    }

    /// Starts writing the games that have changed, and tells everyone if that fails.
    pub fn autosave(&mut self, now: Duration, seats: &mut Seats) {
        let is_running = self.next_wake(seats).is_some() && self.runner().is_some_and(Runner::is_running);
        if let Some(failure) = self.resources.update_autosave(now, is_running) {
            seats.say(failure);
        }
    }

    /// The body of a write task that puts all of the job's work on the disk: its game as it stands now, any earlier
    /// game that could not be written, and likewise the editor's text.
    pub fn saving(&self, reason: SaveReason) -> impl FnOnce(&dyn Folder) -> SaveResult + use<> {
        let current = self.runner().and_then(|runner| {
            let game = runner.stack().game();
            let record = game.record().filter(|record| reason == SaveReason::Asked || record.deserves_file())?;
            Some(runner.spec().saved(record, game.is_over()))
        });
        let save_games = self.resources.saving(current);
        let editor = self.runner().and_then(|runner| runner.stack().editor()).cloned();
        let mut cx = self.resources.context();
        move |folder| {
            let text_written = editor.map_or(Ok(()), |mut editor| editor.retry_write(&mut cx));
            let name = save_games(folder)?;
            text_written.map(|()| name)
        }
    }
}
