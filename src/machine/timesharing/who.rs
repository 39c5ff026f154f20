//! WHO, and finding the job that a user names.

use super::{Line, TimeSharing};
use crate::machine::Machine;
use crate::machine::game::Message;
use crate::machine::seat::SeatId;

/// The columns that the whole table needs.
const FULL_WIDTH: usize = 60;

impl TimeSharing {
    /// The line whose job a seat is visiting.
    pub(super) fn host_of(&self, seat: SeatId, machine: &Machine) -> Option<SeatId> {
        let job = machine.job_of(seat).filter(|&job| job != self.lines[&seat].home)?;
        self.lines.iter().find(|(_, line)| line.home == job).map(|(&host, _)| host)
    }

    /// The line that a job's number, a TTY or a user's name means.
    pub(super) fn find(&self, typed: &str) -> Result<SeatId, String> {
        let typed = typed.to_ascii_uppercase();
        let (is_meant, fault): (&dyn Fn(&Line) -> bool, _) = match typed.parse::<usize>() {
            Ok(number) => (&move |line| line.number == number, "NO SUCH JOB"),
            _ if typed.starts_with("TTY") => (&|line| line.tty() == typed, "TTY not in use"),
            _ => (&|line| line.user.is_some() && line.name() == typed, "User not logged in"),
        };
        self.lines.iter().find(|(_, line)| is_meant(line)).map(|(&seat, _)| seat).ok_or_else(|| fault.to_owned())
    }

    pub(super) fn who(&self, asker: SeatId, machine: &Machine) -> Message {
        let mut lines: Vec<(&SeatId, &Line)> = self.lines.iter().collect();
        lines.sort_by_key(|(_, line)| line.number);
        let row = |&(&seat, line): &(&SeatId, &Line)| {
            let doing = self.doing(seat, machine);
            let idle =
                line.activity.idle_time(machine.now).map_or("-".to_owned(), |time| (time.as_secs() / 60).to_string());
            let you = if seat == asker { "  (you)" } else { "" };
            let (number, name) = (line.number, line.name());
            (
                format!("{number:3}  {:7} {name:10} {idle:>4}  {doing}{you}", line.tty()),
                format!("{number} {name} {doing}"),
            )
        };
        let (full, brief): (Vec<String>, Vec<String>) = lines.iter().map(row).unzip();
        let advice = "WATCH or JOIN, and a job.".to_owned();
        let full = [vec!["JOB  LINE    NAME       IDLE  DOING".to_owned()], full, vec![advice]].concat();
        Message::paged(Message::by_width(|columns| if columns < FULL_WIDTH { brief.clone() } else { full.clone() }))
            .tersely(brief)
    }

    fn doing(&self, seat: SeatId, machine: &Machine) -> String {
        let line = &self.lines[&seat];
        if let Some(host) = self.host_of(seat, machine) {
            let is_joined = machine.seat(seat).is_some_and(|seat| seat.is_joined());
            return format!("{} {}", if is_joined { "joined to" } else { "watching" }, self.lines[&host].number);
        }
        match machine.sessions.get(&line.home).and_then(|session| session.job().runner()) {
            _ if line.is_hidden => "hidden".to_owned(),
            Some(runner) => runner.spec().name.to_uppercase(),
            None if line.activity.idle_time(machine.now).is_none() => "free".to_owned(),
            None => "monitor".to_owned(),
        }
    }
}
