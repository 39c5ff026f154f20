//! Seats that move between jobs, and what one may do at a job that is not its own.

use super::{CONTROL_C, Session, User};
use crate::machine::job::Runner;
use crate::machine::monitor::{LineRequest, MonitorState};
use crate::machine::seat::{Command, HostEvent, Key, Mode, Output, Seat, SeatId, Visit};

/// A seat on its way from one job to another, with the keys that it has waiting.
pub struct MovedSeat {
    seat: Seat,
    user: User,
}

impl MovedSeat {
    /// The same seat for another user.
    pub fn renewed(self) -> Self {
        Self { seat: self.seat.renewed(), ..self }
    }
}

impl Session {
    /// The job goes on for its other seats, and its game stops if this was the last player.
    pub fn remove_seat(&mut self, id: SeatId) -> Option<MovedSeat> {
        let (mut seat, user) = self.seats.remove(id).zip(self.users.remove(&id))?;
        if seat.visit.take().is_some() {
            self.job.release(id);
        }
        seat.typing.clear();
        seat.outbox.drop_unread();
        Some(MovedSeat { seat, user: User { held: user.held, ..User::default() } })
    }

    /// Seats it at the monitor, or for a visit in front of the game.
    pub fn put_seat(&mut self, id: SeatId, MovedSeat { mut seat, user }: MovedSeat, visit: Option<Visit>) {
        seat.set_mode(if visit.is_some() { Mode::Watching } else { Mode::Monitor });
        seat.visit = visit;
        seat.outbox.clear_screen();
        let shown = self.job.runner().filter(|_| seat.visit.is_some());
        if let Some(runner) = shown {
            seat.outbox.notify_host(HostEvent::Started(runner.spec().name));
        }
        let (is_shown, plays) = (shown.is_some(), seat.is_joined() && shown.is_some_and(|runner| !runner.has_exited()));
        self.seats.insert(id, seat);
        self.users.insert(id, User { is_dirty: true, ..user });
        if plays {
            self.job.attach(id, &mut self.seats);
        } else if is_shown {
            self.job.show_position(id, &mut self.seats);
        }
    }

    /// Puts a key before all that a seat has waiting.
    pub fn put_key_first(&mut self, id: SeatId, key: Key) {
        let now = self.now;
        self.user(id).held.push_front((key, now));
    }

    pub fn seat_ids(&self) -> Vec<SeatId> {
        self.seats.ids()
    }

    /// One seat's request to the time-sharing system, if any has one.
    pub fn take_line_request(&mut self) -> Option<(SeatId, LineRequest)> {
        self.users.iter_mut().find_map(|(&id, user)| Some((id, user.monitor.request.take()?)))
    }

    /// Whether a seat can only look on, until someone at another has answered.
    pub fn awaits_another(&self, id: SeatId) -> bool {
        let is_others_turn = |runner: &Runner| runner.awaited_by(id, &self.seats).is_some();
        self.seats[id].is_watching() || self.seats[id].is_playing() && self.job.runner().is_some_and(is_others_turn)
    }

    /// Drops the game after a fault in it, with all keys that might cause that again. Its last good state is still saved.
    pub fn abandon_game(&mut self) {
        for (&id, user) in &mut self.users {
            *user = User::default();
            self.seats[id].typing.clear();
            self.seats[id].set_mode(Mode::Greeted);
        }
        self.wake = None;
        self.job.unload();
    }

    /// Deals with a visitor's key that is not for the game. Returns whether this is one.
    pub(super) fn intercepts_visitors_key(&mut self, id: SeatId, key: &Key) -> bool {
        let seat = &self.seats[id];
        let is_in_editor = self.job.runner().is_some_and(|runner| runner.stack().editor().is_some());
        match key {
            _ if seat.visit.is_none() => return false,
            _ if *key == CONTROL_C || !seat.is_joined() || matches!(key, Key::Click(name) if name == "stop") => {
                self.seats[id].outbox.send(Output::Cut);
                self.user(id).monitor = MonitorState::requesting(LineRequest::Stop(key.printable()));
            }
            _ if seat.is_watching() => {}
            Key::Command(Command::BackUp) if is_in_editor && !self.awaits_another(id) => return false,
            Key::Command(Command::Interrupt | Command::Save | Command::BackUp | Command::Print | Command::Pause) => {
                self.seats[id].refuse("That key is for the game's owner.");
            }
            _ => return false,
        }
        true
    }
}
