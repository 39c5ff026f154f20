//! Leaving a game, for another or to log out. It is saved first, and other players are not cut off without a warning.

use std::time::Duration;

use super::{Done, LineRequest, Monitor};
use crate::machine::game::{GameSpec, Launcher};
use crate::machine::job::{Launched, SaveReason};
use crate::machine::seat::{HostEvent, Mode};
use crate::machine::storage::SaveResult;

/// What a user is leaving the present game for.
pub(super) enum Departure {
    Run(&'static GameSpec, Launcher),
    Restart(&'static GameSpec, Launcher),
    Resume(Box<Launched>),
    LogOut,
}

impl Monitor<'_> {
    /// The option that a finished game offers: START, with no need to stop first.
    pub fn play_again(&mut self) {
        if let Some(runner) = self.job.runner() {
            self.save_and_depart(Departure::Restart(runner.spec(), runner.launcher()));
        }
    }

    /// Asks for confirmation before replacing a game that other seats are playing. Repeating the command gives it.
    pub(super) fn confirm_replace(&mut self, departure: Departure) {
        if self.seats.has_players() && !std::mem::replace(&mut self.state.warned_of_others, true) {
            self.seat()
                .refuse("Others are playing, and CONTINUE joins them. Give the command again to end their game.");
        } else {
            self.save_and_depart(departure);
        }
    }

    pub(super) fn save_and_depart(&mut self, departure: Departure) {
        if !self.job.resources().autosaves() {
            return self.depart(departure);
        }
        let save = self.job.saving(SaveReason::Leaving);
        let work = self.job.resources_mut().write(|folder| Ok(Done::SavedBeforeLeaving(save(folder), departure)));
        self.state.work = Some(work);
    }

    /// If the game could not be saved, the command is refused once.
    pub(super) fn depart_if_saved(&mut self, outcome: SaveResult, departure: Departure) {
        let was_warned = std::mem::take(&mut self.state.warned_of_loss);
        match outcome {
            Ok(Some(name)) => self.seat().say(format!("Saved as {name}.")),
            Err(fault) if !was_warned => {
                self.state.warned_of_loss = true;
                return self.seat().refuse(format!("{fault} Give the command again to go on without saving."));
            }
            Ok(None) | Err(_) => {}
        }
        self.depart(departure);
    }

    fn depart(&mut self, departure: Departure) {
        match departure {
            Departure::Run(spec, launcher) => self.start(spec, launcher),
            Departure::Restart(spec, launcher) => {
                self.seat().say("");
                self.start(spec, launcher);
            }
            Departure::Resume(launched) => self.load(*launched),
            Departure::LogOut if self.job.resources().time_shared().is_some() => {
                self.state.request = Some(LineRequest::LogOut)
            }
            Departure::LogOut => self.log_out(self.job_id.0, self.id.0, self.now),
        }
    }

    fn start(&mut self, spec: &'static GameSpec, launcher: Launcher) {
        let start = self.job.starting(spec, launcher);
        self.read("", |_| Ok(Done::Started(start())));
    }

    pub(super) fn load(&mut self, launched: Launched) {
        self.state.warned_of_others = false;
        self.job.load(launched, &[self.id], self.seats);
    }

    /// Says farewell with these numbers of the job and its line, and leaves the seat to its host.
    pub fn log_out(&mut self, job: usize, line: usize, connected: Duration) {
        self.state.is_logged_out = true;
        let minutes = connected.as_secs() / 60;
        let date = self.job.resources().date().format("%H:%M %-d-%b-%y");
        let farewell =
            format!("JOB {job} LOGGED OFF TTY{line:o} AT {date}, CONSOLE {}:{:02}", minutes / 60, minutes % 60);
        let seat = self.seat();
        seat.say(farewell.to_uppercase());
        seat.set_mode(Mode::Greeted);
        seat.outbox.notify_host(HostEvent::LoggedOut);
    }
}
