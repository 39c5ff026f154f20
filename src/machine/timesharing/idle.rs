//! Noticing that nobody is at a line.

use std::time::Duration;

use super::demonstration::{Demonstration, FIRST_SCREEN_SHOWN};
use super::{Line, TimeSharing};
use crate::machine::Machine;
use crate::machine::job::JobId;
use crate::machine::seat::{Output, SeatId};
use crate::machine::text::{Phrase, counted};

/// How long before the limit the warning comes, unless that is more than half of it.
const WARNING: Duration = Duration::from_secs(20);
/// Waiting for paper to catch up is not idleness, for this long after the last key, or the idle limit if less.
const LONGEST_PRINTING: Duration = Duration::from_secs(300);

/// Whether anyone is at a line.
pub enum Activity {
    Attended {
        last_key: Duration,
        /// When the idle time began, which is after any printing.
        idle_since: Duration,
        is_warned: bool,
    },
    /// Nobody has touched it since it greeted them. At an exhibit it is to show the game with this index, at this time.
    Free {
        demonstration: Option<(usize, Duration)>,
    },
    Demonstrating(Demonstration),
    /// Its user has logged out, and its host is about to end it.
    Leaving,
}

impl Activity {
    pub fn new(is_attended: bool, is_exhibit: bool, now: Duration) -> Self {
        if is_attended {
            Self::Attended { last_key: now, idle_since: now, is_warned: false }
        } else {
            Self::Free { demonstration: is_exhibit.then_some((0, now + FIRST_SCREEN_SHOWN)) }
        }
    }

    /// The time since the last key, if anyone is there.
    pub fn idle_time(&self, now: Duration) -> Option<Duration> {
        if let Self::Attended { last_key, .. } = self { Some(now - *last_key) } else { None }
    }

    pub fn demonstrates_in(&self, job: JobId) -> bool {
        matches!(self, Self::Demonstrating(demonstration) if demonstration.job == job)
    }
}

impl TimeSharing {
    /// Notes a key before it is pressed. It also keeps awake those who have been waiting for it.
    pub(in crate::machine) fn note_key(&mut self, seat: SeatId, machine: &mut Machine) {
        let Some(session) = machine.session_of(seat).filter(|_| self.lines.contains_key(&seat)) else { return };
        let is_awaited = !session.awaits_another(seat);
        for id in session.seat_ids().into_iter().filter(|&id| id == seat || is_awaited && session.awaits_another(id)) {
            let Some(line) = self.lines.get_mut(&id) else { continue };
            match line.activity {
                Activity::Demonstrating(_) | Activity::Leaving => continue,
                Activity::Free { .. } => {
                    line.since = machine.now;
                    self.notices.push(format!("{} has come.", line.who()));
                }
                Activity::Attended { .. } => {}
            }
            line.activity = Activity::new(true, false, machine.now);
        }
    }

    pub(in crate::machine) fn next_wake(&self) -> Option<Duration> {
        self.lines.values().filter_map(|line| self.due(&line.activity)).min()
    }

    /// Does what time has made due.
    pub(in crate::machine) fn advance(&mut self, machine: &mut Machine) {
        let now = machine.now;
        for (&seat, line) in &mut self.lines {
            if let Activity::Attended { last_key, idle_since, is_warned: false } = &mut line.activity
                && now < *last_key + LONGEST_PRINTING.min(self.setup.idle_limit)
                && machine.seat(seat).is_some_and(|seat| seat.abilities().is_printing)
            {
                *idle_since = now;
            }
        }
        let is_due = |line: &Line| self.due(&line.activity).is_some_and(|at| at <= now);
        let due: Vec<SeatId> = self.lines.iter().filter(|(_, line)| is_due(line)).map(|(&seat, _)| seat).collect();
        for seat in due {
            let (warning, is_exhibit) = (self.warning_time(), self.is_exhibit());
            match &mut self.line(seat).activity {
                Activity::Attended { is_warned: is_warned @ false, .. } => {
                    *is_warned = true;
                    let seconds = counted(warning.as_secs_f32().ceil() as usize, "second");
                    let fate = if is_exhibit { "this game is cleared" } else { "you are logged out" };
                    let text = Phrase::new(
                        format!("Still there? With no key, {fate} in {seconds}."),
                        "Still there? Press a key.",
                    );
                    machine.with_seat(seat, |seat| seat.alert(text));
                }
                Activity::Attended { .. } => {
                    machine.with_seat(seat, |seat| seat.outbox.send(Output::Cut));
                    self.log_out(seat, "was idle too long", Some("The line has been idle too long."), machine);
                }
                &mut Activity::Free { demonstration: Some((game, _)) } => self.begin_demonstration(seat, game, machine),
                Activity::Demonstrating(_) => self.continue_demonstration(seat, machine),
                Activity::Free { demonstration: None } | Activity::Leaving => {}
            }
        }
    }

    fn warning_time(&self) -> Duration {
        WARNING.min(self.setup.idle_limit / 2)
    }

    fn due(&self, activity: &Activity) -> Option<Duration> {
        match *activity {
            Activity::Attended { idle_since, is_warned: true, .. } => Some(idle_since + self.setup.idle_limit),
            Activity::Attended { idle_since, .. } => Some(idle_since + self.setup.idle_limit - self.warning_time()),
            Activity::Free { demonstration } => demonstration.map(|(_, at)| at),
            Activity::Demonstrating(ref demonstration) => Some(demonstration.due),
            Activity::Leaving => None,
        }
    }
}
