//! WATCH, JOIN and HIDE: a line's seat at another line's job.

use std::time::Duration;

use super::TimeSharing;
use crate::machine::Machine;
use crate::machine::game::Message;
use crate::machine::job::JobId;
use crate::machine::seat::{Seat, SeatId, Visit};
use crate::machine::session::Session;
use crate::machine::text::{Phrase, clipped, escape_controls};

/// How long a request to join stands.
const REQUEST_LASTS: Duration = Duration::from_secs(120);
/// Each request interrupts somebody, so a line cannot make another sooner than this.
const BETWEEN_REQUESTS: Duration = Duration::from_secs(10);
const LONGEST_PLAYER: usize = 20;

/// A line's last request to join another.
pub struct JoinRequest {
    /// None once it has been answered or withdrawn.
    job: Option<JobId>,
    /// The player whose turns it asks for, in a game that has begun.
    player: Option<String>,
    asked_at: Duration,
}

impl JoinRequest {
    pub fn withdraw(&mut self) {
        self.job = None;
    }
}

impl TimeSharing {
    pub(super) fn watch(&mut self, seat: SeatId, whom: &str, machine: &mut Machine) -> Result<(), String> {
        let host = &self.lines[&self.find_host(seat, whom, "WATCH", machine)?];
        let full = format!("Watching {}. Any key stops.", host.who());
        let caption = Phrase::new(&full, "Any key stops watching").on_keypad("Any key stops watching");
        machine.move_seat(seat, host.home, Some(Visit { joined_with: None, caption }));
        machine.say_to_seat(seat, Message::narration(full));
        Ok(())
    }

    pub(super) fn hide(&mut self, seat: SeatId, machine: &mut Machine) {
        let line = self.line(seat);
        line.is_hidden ^= true;
        if line.is_hidden {
            self.dismiss_visitors(seat, |visitor| !visitor.is_joined(), machine);
            machine.say_to_seat(seat, "Nobody can watch you or ask to join. HIDE again undoes that.");
        } else {
            machine.say_to_seat(seat, "Others can watch you again.");
        }
    }

    /// `words` are the job, and perhaps a player in it.
    pub(super) fn ask_to_join(&mut self, seat: SeatId, words: &str, machine: &mut Machine) -> Result<(), String> {
        let (whom, player) = words.split_once(' ').map_or((words, None), |(whom, player)| (whom, Some(player.trim())));
        let host = self.find_host(seat, whom, "JOIN", machine)?;
        let (job, owner) = (self.lines[&host].home, self.lines[&host].who());
        let line = self.line(seat);
        if line.join_request.as_ref().is_some_and(|last| machine.now < last.asked_at + BETWEEN_REQUESTS) {
            return Err(format!(
                "You have only just asked. Leave {} seconds between requests.",
                BETWEEN_REQUESTS.as_secs()
            ));
        }
        let player = player.map(|player| escape_controls(&clipped(player, LONGEST_PLAYER)));
        let role = player.as_ref().map_or(String::new(), |player| format!(" as {player}"));
        line.join_request = Some(JoinRequest { job: Some(job), player, asked_at: machine.now });
        let asker = line.who();
        machine.with_seat(host, |owner| {
            let first = if owner.is_playing() { "↑C, then " } else { "" };
            owner.alert(format!(";; {asker} asks to join{role}. Type {first}YES or NO."));
        });
        machine.say_to_seat(seat, format!("Asking {owner}. You will hear the answer here."));
        Ok(())
    }

    /// YES or NO, to all who have asked.
    pub(super) fn answer_requests(&mut self, host: SeatId, is_yes: bool, machine: &mut Machine) -> Result<(), String> {
        let (job, owner) = (self.lines[&host].home, self.lines[&host].who());
        let mut askers = Vec::new();
        for (&seat, line) in &mut self.lines {
            // Someone who has turned to something else meanwhile is not pulled away from it.
            let is_free = line.login.is_none()
                && machine.seat(seat).is_some_and(|seat| !seat.is_playing() && seat.visit.is_none());
            if let Some(request) = line.join_request.as_mut().filter(|request| request.job == Some(job)) {
                request.withdraw();
                askers.extend(
                    (is_free && machine.now < request.asked_at + REQUEST_LASTS).then(|| (seat, request.player.take())),
                );
            }
        }
        if askers.is_empty() {
            return Err("Nobody is waiting to join you.".to_owned());
        }
        for (seat, player) in askers {
            if is_yes {
                self.admit(seat, host, player, machine);
            } else {
                machine.say_to_seat(seat, format!(";; {owner} says no."));
            }
        }
        Ok(())
    }

    /// Takes a visitor back to their own job.
    pub(super) fn go_home(&mut self, seat: SeatId, machine: &mut Machine) {
        let home = self.lines[&seat].home;
        if machine.job_of(seat) != Some(home) {
            self.say_goodbye(seat, machine);
            machine.move_seat(seat, home, None);
            machine.reintroduce(seat);
        }
    }

    /// Tells the job that a seat has joined, if any, that it is leaving.
    pub(super) fn say_goodbye(&self, seat: SeatId, machine: &mut Machine) {
        if let Some(job) = machine.job_of(seat).filter(|_| machine.seat(seat).is_some_and(Seat::is_joined)) {
            machine.say_to_job(job, format!(";; Bye from {}", self.lines[&seat].who()));
        }
    }

    /// Sends home those of a line's visitors that are picked.
    pub(super) fn dismiss_visitors(&mut self, host: SeatId, is_picked: impl Fn(&Seat) -> bool, machine: &mut Machine) {
        let seats = machine.sessions.get(&self.lines[&host].home).map_or(Vec::new(), Session::seat_ids);
        for seat in seats {
            if machine.seat(seat).is_some_and(|seat| seat.visit.is_some() && is_picked(seat)) {
                machine.move_seat(seat, self.lines[&seat].home, None);
                machine.reintroduce(seat);
                machine.say_to_seat(seat, format!(";; Bye from {}", self.lines[&host].who()));
                machine.with_seat(seat, |seat| seat.alert(";; Link broken"));
            }
        }
    }

    /// The line that a user wants to visit. For one that is itself visiting, it is the line that has the game.
    fn find_host(&self, seat: SeatId, whom: &str, command: &str, machine: &Machine) -> Result<SeatId, String> {
        if whom.is_empty() {
            return Err(format!("{command} needs a job's number or a name. WHO lists them."));
        }
        let named = self.find(whom)?;
        let host = self.host_of(named, machine).unwrap_or(named);
        match &self.lines[&host] {
            _ if host == seat => Err("That is your own job.".to_owned()),
            line if line.is_hidden => Err(format!("Job {} is hidden.", line.number)),
            _ => Ok(host),
        }
    }

    fn admit(&mut self, seat: SeatId, host: SeatId, player: Option<String>, machine: &mut Machine) {
        let (line, host) = (&self.lines[&seat], &self.lines[&host]);
        let joined_with = machine.sessions.get(&line.home).map(|session| session.job().resources().services().clone());
        let full = format!("Waiting for {} to start a game. ↑C leaves.", host.who());
        let caption = Phrase::new(&full, "No game yet. ↑C leaves");
        machine.say_to_job(host.home, format!(";; Link from {}", line.who()));
        machine.move_seat(seat, host.home, Some(Visit { joined_with, caption }));
        machine.say_to_seat(seat, format!("You have joined {}.", host.who()));
        machine.at_job(host.home, |session| {
            if let Some(player) = player {
                session.job_mut().give_turns(&player, seat);
            }
            if session.seat(seat).is_watching() {
                session.say(Some(seat), Message::narration(full));
            }
            session.settle();
        });
    }
}
