//! A job together with its seats. This is where each key is routed: to the pager, the monitor or the game.

mod buttons;
mod scene;
mod visitors;

pub use visitors::MovedSeat;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use super::game::Message;
use super::job::{Job, JobId, Launched, Runner, Step};
use super::monitor::{Greeting, Monitor, MonitorState};
use super::seat::{Abilities, Command, Key, MORE, Mode, Outgoing, Scene, Seat, SeatId, Seats};

/// A host should stop reading a seat that has this many keys waiting for file work. Twice as many are dropped.
const MOST_HELD: usize = 4096;
const CONTROL_C: Key = Key::Command(Command::Monitor);

/// One job, the seats that share it, and each seat's dialogue with the monitor.
pub struct Session {
    id: JobId,
    job: Job,
    seats: Seats,
    users: BTreeMap<SeatId, User>,
    greeting: Greeting,
    now: Duration,
    /// When the game next needs time to pass. It is kept, since a machine with many jobs asks very often.
    wake: Option<Duration>,
}

/// What a session keeps for a seat, above what the job knows of it.
#[derive(Default)]
struct User {
    monitor: MonitorState,
    /// Keys that wait for file work, each with the time that it was typed.
    held: VecDeque<(Key, Duration)>,
    /// Whether the scene may have changed since it was last taken.
    is_dirty: bool,
}

impl Session {
    pub fn new(id: JobId, job: Job, now: Duration) -> Self {
        let greeting = Greeting(job.resources().catalogue().clone());
        Self { id, job, seats: Seats::default(), users: BTreeMap::new(), greeting, now, wake: None }
    }

    pub fn job(&self) -> &Job {
        &self.job
    }

    pub fn job_mut(&mut self) -> &mut Job {
        &mut self.job
    }

    pub fn add_seat(&mut self, id: SeatId, abilities: Abilities) {
        self.seats.insert(id, Seat::new(abilities));
        self.users.insert(id, User { is_dirty: true, ..User::default() });
    }

    pub fn seat(&self, id: SeatId) -> &Seat {
        &self.seats[id]
    }

    pub fn seat_mut(&mut self, id: SeatId) -> &mut Seat {
        &mut self.seats[id]
    }

    pub fn set_abilities(&mut self, id: SeatId, abilities: Abilities) {
        self.seats[id].set_abilities(abilities);
    }

    /// Loads a game for every seat.
    pub fn load(&mut self, launched: Launched) {
        self.job.load(launched, &self.seats.ids(), &mut self.seats);
        self.settle();
    }

    /// Shows a seat the first screen. The game ends unless someone else still has it.
    pub fn greet(&mut self, id: SeatId) {
        if self.seats.all().all(|seat| seat.mode() == Mode::Greeted) {
            self.job.unload();
        }
        self.monitor(id).greet();
        self.settle();
    }

    pub fn reintroduce(&mut self, id: SeatId) {
        self.monitor(id).reintroduce();
        self.settle();
    }

    /// Prints a message at one seat, or at all of them.
    pub fn say(&mut self, id: Option<SeatId>, message: Message) {
        match id {
            Some(id) => self.seats[id].say(message),
            None => self.seats.say(message),
        }
    }

    /// Takes a key. During file work it waits its turn, whatever it is, so a burst of keys plays as slow typing would.
    /// Only ↑C twice over acts at once, as on WAITS.
    pub fn press(&mut self, id: SeatId, key: Key, typed_at: Duration) {
        let held = &mut self.user(id).held;
        if key == CONTROL_C && held.back().is_some_and(|(last, _)| *last == CONTROL_C) {
            held.clear();
            self.route(id, key, typed_at);
        } else if held.len() < 2 * MOST_HELD {
            held.push_back((key, typed_at));
        }
        self.settle();
    }

    pub fn has_room(&self, id: SeatId) -> bool {
        self.users[&id].held.len() < MOST_HELD
    }

    /// Sets the clock. Returns whether [`Session::settle`] is due.
    pub fn advance(&mut self, now: Duration) -> bool {
        let elapsed = now.saturating_sub(self.now);
        self.now = now;
        let Some(wake) = &mut self.wake else { return false };
        if !self.job.pass_time(elapsed, &self.seats) {
            *wake += elapsed;
        }
        *wake <= now
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.wake
    }

    pub fn hold_endless_runs(&mut self, held: bool) {
        self.job.hold_endless_runs(held);
        self.plan_wake();
    }

    fn plan_wake(&mut self) {
        self.wake = self.job.next_wake(&self.seats).map(|left| self.now + left);
    }

    /// Whether the seat's next key would have to wait for a pause, a run or some work to end.
    pub fn is_busy(&self, id: SeatId) -> bool {
        self.is_held(id) || self.seats[id].is_playing() && self.job.runner().is_some_and(Runner::is_busy)
    }

    pub fn mark_dirty(&mut self) {
        for user in self.users.values_mut() {
            user.is_dirty = true;
        }
    }

    pub fn is_dirty(&self, id: SeatId) -> bool {
        self.users[&id].is_dirty || !self.seats[id].outbox.is_empty()
    }

    pub fn take_output(&mut self, id: SeatId) -> Vec<Outgoing> {
        self.user(id).is_dirty = false;
        self.seats[id].outbox.take()
    }

    pub fn scene(&self, id: SeatId) -> Scene<'_> {
        scene::compose(id, &self.seats, &self.users[&id].monitor, &self.job, &self.greeting)
    }

    /// Does all that can be done without more time, another key or the result of some work.
    pub fn settle(&mut self) {
        while self.step_game() || self.step_seats() {}
        self.job.autosave(self.now, &mut self.seats);
        self.plan_wake();
        self.mark_dirty();
    }

    fn step_game(&mut self) -> bool {
        let step = self.job.step(&mut self.seats);
        match step {
            Step::Exited => {
                for id in self.seats.ids() {
                    if self.seats[id].visit.is_some() {
                        self.seats[id].set_mode(Mode::Watching);
                    } else if self.seats[id].is_playing() {
                        self.monitor(id).exit();
                    }
                }
            }
            Step::Again(id) => self.monitor(id).play_again(),
            Step::Taken | Step::Blocked => {}
        }
        step != Step::Blocked
    }

    /// Finishes one seat's file work, or routes one of its keys.
    fn step_seats(&mut self) -> bool {
        for id in self.seats.ids() {
            if self.monitor(id).finish_work() {
                return true;
            }
            if !self.is_held(id)
                && let Some((key, typed_at)) = self.user(id).held.pop_front()
            {
                self.route(id, key, typed_at);
                return true;
            }
        }
        false
    }

    /// Whether the seat is waiting for file work: its own monitor command's, or that of the game it is playing.
    fn is_held(&self, id: SeatId) -> bool {
        let game_is_held = self.job.runner().is_some_and(|runner| runner.file_work().is_some());
        self.users[&id].monitor.holds_keys() || self.seats[id].is_playing() && game_is_held
    }

    fn route(&mut self, id: SeatId, key: Key, typed_at: Duration) {
        self.seats[id].typing.note_time(typed_at);
        if self.seats[id].abilities().is_slow_paper {
            let prompt = self.scene(id).open_line.prompt;
            self.seats[id].outbox.paper_pager.start_page(&prompt);
        }
        let is_playing = self.seats[id].is_playing();
        let is_click = matches!(key, Key::Click(_));
        let key = self.command_of(key, is_playing);
        if self.intercepts_visitors_key(id, &key) {
            return;
        }
        let was_paused = self.job.runner().is_some_and(Runner::is_paused);
        self.job.set_paused(false);
        match key {
            CONTROL_C => {
                let open_line = self.scene(id).open_line;
                self.monitor(id).stop(open_line);
            }
            Key::Command(Command::More) => self.seats[id].print_more(),
            Key::Click(name) if name == MORE && self.seats[id].is_paper() => self.seats[id].print_more(),
            // The key after PAUSE only lets the game go on.
            _ if was_paused && is_playing => {}
            Key::Command(Command::Pause) => self.job.set_paused(is_playing),
            Key::Command(Command::Help) => self.monitor(id).help_key(),
            Key::Command(Command::Interrupt) => {
                self.seats[id].typing.expect_return();
                if is_playing {
                    self.job.interrupt();
                }
                // A pointer has no RETURN with which to let a held interrupt through.
                if is_click && self.job.runner().is_some_and(Runner::holds_interrupt) {
                    self.seats[id].typing.clear();
                    self.seats[id].typing.type_ahead(Key::ENTER);
                }
            }
            Key::Command(Command::Save) => self.monitor(id).save_key(),
            Key::Command(Command::Print) => self.monitor(id).print_key(),
            Key::Command(Command::BackUp) if is_playing => self.job.back_up(id, &mut self.seats),
            key if self.seats[id].turns_page_with(&key) => {}
            Key::Paste(text) if !is_playing || !self.takes_paste(&text) => self.type_out(id, &text, typed_at),
            Key::Command(command @ (Command::ScrollUp | Command::ScrollDown)) if is_playing => {
                if !self.awaits_another(id) {
                    self.job.scroll(command == Command::ScrollDown);
                }
            }
            key if is_playing => self.seats[id].typing.type_ahead(key),
            key => self.monitor(id).type_key(&key),
        }
    }

    /// Turns a click on the hint line of a game into its command.
    fn command_of(&self, key: Key, is_playing: bool) -> Key {
        let is_clicked = |name: &str| is_playing && matches!(&key, Key::Click(clicked) if clicked == name);
        buttons::COMMANDS
            .iter()
            .chain(&buttons::TEXT_COMMANDS)
            .find(|(name, ..)| is_clicked(name))
            .map_or(key.clone(), |&(_, command, _)| Key::Command(command))
    }

    fn takes_paste(&self, text: &str) -> bool {
        self.job.runner().is_some_and(|runner| runner.is_game_asking() && runner.stack().takes_paste(text))
    }

    /// Puts pasted text before the seat's other keys, as if it had been typed. It can give no command.
    fn type_out(&mut self, id: SeatId, text: &str, typed_at: Duration) {
        let key = |c: char| match c {
            '\n' => Some(Key::ENTER),
            '\t' => Some(Key::Char(' ')),
            _ => (!c.is_control()).then_some(Key::Char(c)),
        };
        let keys: Vec<Key> = text.chars().filter_map(key).take(MOST_HELD).collect();
        for key in keys.into_iter().rev() {
            self.user(id).held.push_front((key, typed_at));
        }
    }

    fn user(&mut self, id: SeatId) -> &mut User {
        self.users.entry(id).or_default()
    }

    pub fn monitor(&mut self, id: SeatId) -> Monitor<'_> {
        let state = &mut self.users.entry(id).or_default().monitor;
        Monitor { state, id, seats: &mut self.seats, job_id: self.id, job: &mut self.job, now: self.now }
    }
}
