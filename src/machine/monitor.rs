//! The monitor: the "." prompt behind ↑C. Its commands, their shortest forms and the replies in capitals are WAITS's.

use super::seat::Mode;
use super::text::NARROW;
use super::{Found, Key, Machine, Output, Phrase, Printer, Program, SeatId};

pub(super) const PROMPT: &str = ".";
/// WAITS read no more of a command than this.
const SIGNIFICANT: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verb {
    Run,
    Continue,
    Reenter,
    Start,
    Resume,
    Directory,
    Type,
    Spool(Printer),
    Device,
    Help,
    Kjob,
}

pub(super) struct MonitorCommand {
    pub name: &'static str,
    /// The length of its shortest form.
    pub shortest: usize,
    pub verb: Verb,
    pub does: &'static str,
}

const fn command(name: &'static str, shortest: usize, verb: Verb, does: &'static str) -> MonitorCommand {
    MonitorCommand { name, shortest, verb, does }
}

pub(super) const COMMANDS: [MonitorCommand; 13] = [
    command("R", 1, Verb::Run, "runs a game, as in R BLOOP"),
    command("RUN", 2, Verb::Run, "does the same, as in RUN SYS:BLOOP"),
    command("CONTINUE", 3, Verb::Continue, "goes on with the stopped game"),
    command("REENTER", 3, Verb::Reenter, "goes on, and asks for the game's options"),
    command("START", 1, Verb::Start, "saves the game and starts it afresh"),
    command("RESUME", 3, Verb::Resume, "opens the last saved game, or the one named"),
    command("DIRECTORY", 2, Verb::Directory, "lists your files; DI SYS: lists the games"),
    command("TYPE", 2, Verb::Type, "shows a file; FILE/EXACT spells out case and signs"),
    command("XSPOOL", 2, Verb::Spool(Printer::Xgp), "prints the game, a file, or TTY: (this text) on the XGP"),
    command("SPOOL", 2, Verb::Spool(Printer::Lpt), "does the same on the line printer"),
    command("DEVICE", 3, Verb::Device, "puts DATADISC, ASTROCADE or a TTY in the window"),
    command("HELP", 4, Verb::Help, "explains a game, a command, or KEYS"),
    command("KJOB", 1, Verb::Kjob, "saves the game and leaves; so does LOGOUT"),
];

pub(super) fn find_command(word: &str) -> Option<&'static MonitorCommand> {
    let word: String = word.to_ascii_uppercase().chars().take(SIGNIFICANT).collect();
    let word = if word.len() >= 4 && "LOGOUT".starts_with(&word) { "KJOB" } else { &word };
    COMMANDS.iter().find(|command| word.len() >= command.shortest && command.name.starts_with(word))
}

impl Machine {
    /// ↑C. The game stops once no seat is playing it.
    pub(super) fn stop(&mut self, id: SeatId) {
        let entry = self.entry(id);
        let seat = self.seat(id);
        seat.outbox.push(Output::Cut);
        seat.echo(&entry.prompt.into(), &(entry.typed + "↑C"));
        seat.say("");
        self.return_to_monitor(id);
    }

    /// The game's own end.
    pub(super) fn exit(&mut self) {
        for id in (0..self.seats.len()).map(SeatId) {
            if self.seat(id).is_playing() {
                self.seat(id).say(Phrase::new("\nEXIT\n↑C", "EXIT"));
                self.return_to_monitor(id);
            }
        }
    }

    fn return_to_monitor(&mut self, id: SeatId) {
        let seat = self.seat(id);
        if seat.is_playing() {
            seat.mode = Mode::Monitor;
        }
        seat.editor.clear();
        seat.ahead.clear();
        seat.unread.clear();
        // A narrow screen has the hint just below, and no room to repeat it.
        if seat.is_paper() || seat.abilities.columns >= NARROW {
            let hint = self.monitor_hint();
            self.seat(id).say(hint);
        }
    }

    /// ↑C does not quit, so the prompt says what does.
    pub(super) fn monitor_hint(&self) -> Phrase {
        match &self.job {
            Some(job) if job.has_ended() && job.question.is_none() => {
                Phrase::new("START plays again, HELP explains, KJOB leaves.", "START again, KJOB leaves")
            }
            Some(_) => Phrase::new(
                "CONTINUE goes on, REENTER asks for options, HELP explains, KJOB leaves.",
                "CON goes on, KJOB leaves",
            ),
            None => Phrase::new("R and a game's name plays, HELP explains, KJOB leaves.", "HELP helps, KJOB leaves"),
        }
    }

    /// A screen always has the hint in view, but paper needs it again before each prompt.
    pub(super) fn remind(&mut self, id: SeatId) {
        let seat = self.seat(id);
        if seat.is_paper() && seat.mode == Mode::Monitor {
            seat.say("(KJOB leaves.)");
        }
    }

    pub(super) fn monitor_key(&mut self, id: SeatId, key: Key) {
        let seat = self.seat(id);
        if seat.is_habit(key) {
            return;
        }
        if !key.ends_line() {
            return seat.edit(key);
        }
        let line = seat.editor.send();
        seat.echo(&PROMPT.into(), &line);
        let (word, argument) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        if word.is_empty() {
            return;
        }
        if seat.mode == Mode::Greeted && seat.is_paper() {
            seat.mode = Mode::Monitor;
        }
        match find_command(word) {
            Some(command) => self.obey(id, command.verb, argument.trim()),
            None if self.find_program(word).is_some() => self.obey(id, Verb::Run, word),
            None => self.seat(id).say(format!("{}?\n", word.to_uppercase())),
        }
        self.remind(id);
    }

    pub(super) fn find_program(&self, name: &str) -> Option<&'static Program> {
        let name = name.to_ascii_lowercase();
        let name = name.trim_start_matches("sys:").trim_end_matches("[1,3]").trim_end_matches(".dmp");
        self.setup.catalogue.iter().copied().find(|program| program.name == name)
    }

    fn obey(&mut self, id: SeatId, verb: Verb, argument: &str) {
        match (verb, &mut self.job) {
            (Verb::Run, _) => self.run_named(id, argument),
            (Verb::Continue | Verb::Reenter | Verb::Start, None) => self.seat(id).say("NO CORE ASSIGNED\n?"),
            (Verb::Continue, Some(job)) if job.has_ended() && job.question.is_none() => {
                self.seat(id).say("CAN'T CONTINUE\n?");
            }
            (Verb::Continue | Verb::Reenter, Some(job)) => {
                job.interrupt_waiting |= verb == Verb::Reenter && job.question.is_none();
                let (name, held) = (job.program.name, job.prompt().is_some_and(|prompt| prompt.holds_interrupt));
                let waits = held && job.can_be_interrupted();
                self.seat(id).outbox.push(Output::Started(name));
                self.seat(id).say("");
                self.attach(id);
                if waits && self.seat(id).is_paper() {
                    self.seat(id).say("Interrupt waiting: RETURN lets it through.");
                }
            }
            (Verb::Start, Some(job)) => {
                let (program, launcher) = (job.program, job.launcher.clone());
                if self.make_way(id) {
                    self.seat(id).say("");
                    self.run(program, Some(launcher), &[id]);
                }
            }
            (Verb::Resume, _) => self.resume_named(id, argument),
            (Verb::Directory, _) => self.directory(id, argument),
            (Verb::Type, _) => self.type_file(id, argument),
            (Verb::Spool(printer), _) => self.spool_named(id, printer, argument),
            (Verb::Device, _) => self.seat(id).outbox.push(Output::Device(argument.to_ascii_lowercase())),
            (Verb::Help, _) => self.help(id, argument),
            (Verb::Kjob, _) => self.log_out(id),
        }
    }

    fn run_named(&mut self, id: SeatId, name: &str) {
        match self.find_program(name) {
            Some(program) if self.make_way(id) => self.run(program, None, &[id]),
            Some(_) => {}
            None if name.is_empty() => self.directory(id, "SYS:"),
            None => {
                let name = name.to_uppercase();
                let name = name.trim_start_matches("SYS:").trim_end_matches(".DMP");
                self.seat(id).say(format!("?\n{name}.DMP NOT FOUND\n↑C"));
            }
        }
    }

    fn resume_named(&mut self, id: SeatId, name: &str) {
        self.autosave();
        let found = match name {
            "" => self.last_saved(None),
            _ => self.open_typed(name).map(|(file, opened)| Found { opened, file: Some(file), remark: None }),
        };
        match found {
            Ok(found) if self.make_way(id) => self.resume(found, &[id]),
            Ok(_) => {}
            Err(fault) => self.seat(id).refuse(fault),
        }
    }

    fn log_out(&mut self, id: SeatId) {
        if !self.save_before_leaving(id) {
            return;
        }
        let (minutes, date) = (self.now.as_secs() / 60, self.setup.date.format("%H:%M %-d-%b-%y").to_string());
        let farewell =
            format!("JOB 1 LOGGED OFF TTY{:o} AT {date}, CONSOLE {}:{:02}", id.0, minutes / 60, minutes % 60);
        let seat = self.seat(id);
        seat.say(farewell.to_uppercase());
        seat.mode = Mode::Greeted;
        seat.outbox.push(Output::LoggedOut);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_have_their_historical_shortest_forms() {
        let name = |word| find_command(word).map(|command| command.name);
        let forms = ["ree", "CON", "S", "RU", "R", "DI", "TY", "XS", "SP", "HELP", "K", "LOGO", "DIRECTIONS"];
        let meant = "REENTER CONTINUE START RUN R DIRECTORY TYPE XSPOOL SPOOL HELP KJOB KJOB DIRECTORY";
        assert_eq!(forms.map(|form| name(form).unwrap()).join(" "), meant);
        assert_eq!(["RE", "C", "CO", "D", "T", "X", "HEL", "RUNS", ""].map(name), [None; 9]);
    }
}
