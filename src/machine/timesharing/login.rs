//! LOGIN: a name, its password, and the move from a guest's job to the user's own.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::{TimeSharing, UserName};
use crate::machine::Machine;
use crate::machine::seat::SeatId;
use crate::machine::storage::SaveResult;
use crate::machine::text::counted;
use crate::machine::work::{TaskKind, Work};

const SHORTEST_PASSWORD: usize = 6;
/// The wait after a wrong password begins at a second, and doubles up to this.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// The host's store of names and passwords. Its methods are slow, and run on worker threads. An error is a sentence.
pub trait Accounts: Send + Sync {
    /// Whether the name has an account. If it has none and there is no room for another, that is an error.
    fn exists(&self, name: &UserName) -> Result<bool, String>;
    fn create(&self, name: &UserName, password: &str) -> Result<(), String>;
    /// Whether this is the account's password.
    fn verify(&self, name: &UserName, password: &str) -> Result<bool, String>;
}

/// A login that is under way.
pub struct Login {
    name: UserName,
    stage: Stage,
}

enum Stage {
    Finding(Work<Result<bool, String>>),
    AskingPassword,
    AskingNewPassword,
    /// A new password is typed twice. This is the first.
    AskingAgain(String),
    /// The result is whether the password was right.
    Checking(Work<Result<bool, String>>),
    /// The guest's game is being saved, as is that of any other line that had the name.
    Saving {
        work: Option<Work<SaveResult>>,
        /// Tells the user which other line had the name, if any did.
        takeover_notice: Option<String>,
    },
}

/// For each name whose last password was wrong, the wait that followed and when that ends.
#[derive(Default)]
pub struct Guesses(BTreeMap<UserName, (Duration, Duration)>);

impl Guesses {
    /// Counts a guess as wrong until it proves right, so that many lines at once guess no faster than one.
    fn begin(&mut self, name: &UserName, now: Duration) -> Result<(), String> {
        let (wait, end) = self.0.get(name).copied().unwrap_or_default();
        if now < end {
            let seconds = counted((end - now).as_secs() as usize + 1, "second");
            return Err(format!("A wrong password was just given for {name}. Try again in {seconds}."));
        }
        let wait = (2 * wait).clamp(Duration::from_secs(1), LONGEST_WAIT);
        self.0.insert(name.clone(), (wait, now + wait));
        Ok(())
    }
}

impl TimeSharing {
    pub(super) fn begin_login(&mut self, seat: SeatId, typed: &str, machine: &mut Machine) -> Result<(), String> {
        if self.lines[&seat].user.is_some() {
            return Err("You are already logged in".to_owned());
        }
        let name: UserName = typed.parse()?;
        let work = self.consult(seat, &name, TaskKind::Read, |accounts, name| accounts.exists(name), machine)?;
        self.line(seat).login = Some(Login { name, stage: Stage::Finding(work) });
        Ok(())
    }

    pub(super) fn take_password(&mut self, seat: SeatId, typed: &str, machine: &mut Machine) -> Result<(), String> {
        let Some(Login { name, stage }) = self.line(seat).login.take() else { return Ok(()) };
        // Many terminals have only capitals, and one user may come from several.
        let password = typed.to_uppercase();
        let stage = match stage {
            _ if password.is_empty() => return Err("You are still a guest.".to_owned()),
            Stage::AskingNewPassword if password.chars().count() < SHORTEST_PASSWORD => {
                return Err(format!("A password needs at least {SHORTEST_PASSWORD} characters. Give LOGIN again."));
            }
            Stage::AskingNewPassword => {
                machine.at_monitor(seat, |monitor| monitor.ask_password("The same again: "));
                Stage::AskingAgain(password)
            }
            Stage::AskingAgain(first) if first != password => {
                return Err("The two differ. Give LOGIN again.".to_owned());
            }
            Stage::AskingAgain(_) => {
                let create =
                    move |accounts: &dyn Accounts, name: &UserName| accounts.create(name, &password).map(|()| true);
                Stage::Checking(self.consult(seat, &name, TaskKind::Search, create, machine)?)
            }
            _ => {
                self.guesses.begin(&name, machine.now)?;
                let verify = move |accounts: &dyn Accounts, name: &UserName| accounts.verify(name, &password);
                Stage::Checking(self.consult(seat, &name, TaskKind::Search, verify, machine)?)
            }
        };
        self.line(seat).login = Some(Login { name, stage });
        Ok(())
    }

    /// Goes on with a login, if the work that it was waiting for is done.
    pub(super) fn continue_login(&mut self, seat: SeatId, machine: &mut Machine) {
        let Some(Login { name, stage }) = self.line(seat).login.take() else { return };
        let is_closing = self.closing.iter().any(|closing| closing.user.as_ref() == Some(&name));
        let outcome = match stage {
            Stage::Finding(work) if work.is_finished() => {
                work.result().flatten().map(|exists| Some(self.ask_password(seat, &name, exists, machine)))
            }
            Stage::Checking(work) if work.is_finished() => {
                work.result().flatten().and_then(|is_right| self.accept(seat, &name, is_right, machine)).map(Some)
            }
            Stage::Saving { work, takeover_notice } if !is_closing && work.as_ref().is_none_or(Work::is_finished) => {
                self.enter(seat, &name, takeover_notice, machine);
                Ok(None)
            }
            stage => return self.line(seat).login = Some(Login { name, stage }),
        };
        let is_working = matches!(outcome, Ok(Some(Stage::Saving { .. })));
        machine.at_monitor(seat, |monitor| monitor.state.awaits_system = is_working);
        match outcome {
            Ok(stage) => self.line(seat).login = stage.map(|stage| Login { name, stage }),
            Err(fault) => _ = machine.with_seat(seat, |seat| seat.refuse(fault)),
        }
        machine.at_seat(seat, |session| session.settle());
    }

    /// Asks the accounts something on another thread. The seat's keys wait meanwhile.
    fn consult(
        &self,
        seat: SeatId,
        name: &UserName,
        kind: TaskKind,
        ask: impl FnOnce(&dyn Accounts, &UserName) -> Result<bool, String> + Send + 'static,
        machine: &mut Machine,
    ) -> Result<Work<Result<bool, String>>, String> {
        let accounts = self.setup.accounts.as_ref().map(Arc::clone).ok_or("An exhibit has no LOGIN.")?;
        let name = name.clone();
        let (work, task) = Work::new(kind, "", move |_| Some(ask(&*accounts, &name)));
        machine.at_monitor(seat, |monitor| {
            monitor.job.resources_mut().submit(task);
            monitor.state.awaits_system = true;
        });
        Ok(work)
    }

    /// After the right password, takes the name from any line that has it, since that may be a dead call.
    fn accept(
        &mut self,
        seat: SeatId,
        name: &UserName,
        is_right: bool,
        machine: &mut Machine,
    ) -> Result<Stage, String> {
        if !is_right {
            self.notice(seat, &format!("gave a wrong password for {name}"));
            return Err("WRONG PASSWORD".to_owned());
        }
        self.guesses.0.remove(name);
        let mut takeover_notice = None;
        let is_arriving = |login: &Login| login.name == *name && matches!(login.stage, Stage::Saving { .. });
        let has_name =
            |line: &super::Line| line.user.as_ref() == Some(name) || line.login.as_ref().is_some_and(is_arriving);
        if let Some((&other, line)) = self.lines.iter().find(|(_, line)| has_name(line)) {
            takeover_notice = Some(format!("Attaching job {} away from {}", line.number, line.tty()));
            let reason = format!("{name} has logged in at {}.", self.lines[&seat].tty());
            self.log_out(other, "has moved to another line", Some(&reason), machine);
        }
        Ok(Stage::Saving { work: machine.save(self.lines[&seat].home), takeover_notice })
    }

    fn enter(&mut self, seat: SeatId, name: &UserName, takeover_notice: Option<String>, machine: &mut Machine) {
        let guests_folder = machine.folder(self.lines[&seat].home);
        self.change_user(seat, Some(name.clone()), machine);
        self.notice(seat, "has logged in");
        let number = self.lines[&seat].number;
        let heading = format!("Job {number}  {}", machine.date.format("%A %-d-%b-%y %H%M"));
        machine.at_monitor(seat, |monitor| {
            monitor.greet();
            if let Some(notice) = takeover_notice {
                monitor.seats[seat].say(notice);
            }
            monitor.seats[seat].say(heading);
            if let Some(folder) = guests_folder {
                monitor.go_on(folder);
            }
        });
    }

    fn ask_password(&self, seat: SeatId, name: &UserName, exists: bool, machine: &mut Machine) -> Stage {
        if !exists {
            let warning = if self.lines[&seat].setup.is_remote { " This line is not encrypted." } else { "" };
            machine.say_to_seat(
                seat,
                format!("{name} is new here. Choose a password that you use nowhere else.{warning}"),
            );
        }
        machine.at_monitor(seat, |monitor| monitor.ask_password(if exists { "Password: " } else { "New password: " }));
        if exists { Stage::AskingPassword } else { Stage::AskingNewPassword }
    }
}
