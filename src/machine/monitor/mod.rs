//! The monitor: the "." prompt behind ↑C. The replies in capitals are those of WAITS, Stanford's system.
//!
//! Unlike on WAITS, the utilities leave a stopped game alone.

mod commands;
mod departure;
mod first_screen;
mod greeting;
mod help;
mod sharing;
mod utilities;

pub(super) use commands::SharingVerb;
pub(super) use first_screen::OFFERS;
pub(super) use greeting::{Greeting, run_command};
pub(super) use sharing::LineRequest;

use std::time::Duration;

use super::game::{Catalogue, DeferredListing, GameSpec, Message};
use super::job::{Found, Job, JobId, Launched, Runner, SaveReason};
use super::picture::{Listing, Printer};
use super::seat::{HostEvent, Key, Mode, OpenLine, Output, Seat, SeatId, Seats, Typed};
use super::storage::{Folder, SaveResult};
use super::text::Phrase;
use super::work::{Status, Work};
use commands::{Verb, commands, find_command};
use departure::Departure;
use sharing::PasswordQuestion;

pub(super) const PROMPT: &str = ".";

/// One seat's dialogue with the monitor, between keys.
#[derive(Default)]
pub(super) struct MonitorState {
    /// The command that is reading or writing files. The seat's keys wait for it.
    work: Option<Work<Result<Done, String>>>,
    /// The game could not be saved, and the user has been told what leaving would cost.
    warned_of_loss: bool,
    /// The user has been told that another game would end the one that others are playing.
    warned_of_others: bool,
    /// The user has left. Any further keys wait until the host greets the next one.
    is_logged_out: bool,
    /// The saved games that DIRECTORY last listed, which a click opens.
    listed_saves: Vec<String>,
    password: Option<PasswordQuestion>,
    pub request: Option<LineRequest>,
    /// Whether the time-sharing system is at work for the seat, whose keys wait for it.
    pub awaits_system: bool,
}

/// What a command's file work came to.
enum Done {
    /// The first screen's last words, which offer the saved games.
    Offer(Option<Message>),
    Text(Message),
    /// DIRECTORY's text, and the saved games in it.
    Directory(Message, Vec<String>),
    Listing(Listing, Printer),
    /// The rows of the game's record, to be offered to a printing terminal.
    Record(Vec<String>),
    /// RESUME has opened its game, which is not loaded until the present one is saved.
    Opened(Launched),
    Started(Launched),
    SavedOnRequest(SaveResult),
    SavedBeforeLeaving(SaveResult, Departure),
}

impl MonitorState {
    pub fn requesting(request: LineRequest) -> Self {
        Self { request: Some(request), ..Self::default() }
    }

    pub fn work(&self) -> Option<Status> {
        self.work.as_ref().map(Work::status)
    }

    pub fn listed_saves(&self) -> &[String] {
        &self.listed_saves
    }

    pub fn password_prompt(&self) -> Option<&'static str> {
        self.password.as_ref().map(|question| question.prompt)
    }

    /// Whether the seat's keys must wait.
    pub fn holds_keys(&self) -> bool {
        self.work.is_some() || self.is_logged_out || self.request.is_some() || self.awaits_system
    }
}

/// The monitor at one seat, with the job and the seats that its commands act on.
pub(super) struct Monitor<'a> {
    pub state: &'a mut MonitorState,
    pub id: SeatId,
    pub seats: &'a mut Seats,
    pub job_id: JobId,
    pub job: &'a mut Job,
    /// The time since the machine was switched on.
    pub now: Duration,
}

/// The game that a name means: its number, its title, or its name in any form that WAITS took for a system program.
fn find_game(name: &str, catalogue: &Catalogue) -> Option<&'static GameSpec> {
    let name = name.trim().to_ascii_lowercase();
    let numbered = || catalogue.games().get(name.parse::<usize>().ok()?.checked_sub(1)?);
    let titled = || catalogue.games().iter().find(|spec| spec.title.eq_ignore_ascii_case(&name));
    let program = name.trim_start_matches("sys:").trim_end_matches("[1,3]").trim_end_matches(".dmp");
    catalogue.find(program).or_else(|| numbered().or_else(titled).copied())
}

/// The words of the monitor's hints that can be clicked, each with the command that it gives.
pub(super) const CLICKABLE: [(&str, &str); 10] = [
    ("WHO", "who"),
    ("CON", "continue"),
    ("CONTINUE", "continue"),
    ("REENTER", "reenter"),
    ("START", "start"),
    ("GAMES", "games"),
    ("R", "r"),
    ("HELP", "help"),
    ("KJOB", "kjob"),
    ("RESUME", "resume"),
];

/// What to type at the prompt. ↑C does not quit, so this always says what does.
pub(super) fn hint(job: &Job) -> Phrase {
    match job.runner() {
        None if job.resources().is_exhibit() => {
            Phrase::new("WHO lists the other terminals, and HELP explains.", "WHO; HELP explains")
        }
        Some(runner) if runner.has_exited() => {
            Phrase::new("START plays again, GAMES for others, HELP explains, KJOB leaves.", "START, GAMES; KJOB leaves")
        }
        Some(_) if job.resources().is_exhibit() => Phrase::new(
            "Type CON to go on, GAMES for others or KJOB to finish, and then RETURN.",
            "CON, GAMES; KJOB leaves",
        ),
        Some(_) => Phrase::new(
            "CONTINUE goes on, GAMES for others, REENTER options, HELP, KJOB leaves.",
            "CON, GAMES; KJOB leaves",
        ),
        None => Phrase::new("R and a game's name plays, HELP explains, KJOB leaves.", "HELP helps, KJOB leaves"),
    }
}

impl Monitor<'_> {
    /// Says again where things stand, after the seat's device has been exchanged.
    pub fn reintroduce(&mut self) {
        let (has_game, is_visitor) = (self.job.runner().is_some(), self.seat().visit.is_some());
        if has_game && (is_visitor || self.seat().is_playing()) {
            return self.job.show_position(self.id, self.seats);
        }
        // The first screen is not for a visitor, and would take the rest of a password for a command.
        if is_visitor || self.state.password.is_some() || self.state.awaits_system {
            return;
        }
        if !has_game {
            return self.greet();
        }
        self.seat().outbox.reveal_picture();
        let hint = hint(self.job);
        self.seat().say(Message::narration(hint));
    }

    /// ↑C, typed on this open line. The game stops once no seat is playing it.
    pub fn stop(&mut self, open_line: OpenLine) {
        self.state.work = None;
        self.state.password = None;
        if self.job.resources().time_shared().is_some() {
            self.state.request = Some(LineRequest::Stop(None));
        }
        let seat = self.seat();
        seat.outbox.send(Output::Cut);
        seat.echo(&open_line.prompt, &(open_line.typed + "↑C"));
        seat.say("");
        self.take_over();
    }

    /// The game's own end.
    pub fn exit(&mut self) {
        self.seat().say(Phrase::new("\nEXIT\n↑C", "EXIT"));
        self.take_over();
    }

    /// The help key. In a game it gives the keys and the rules, and at the monitor the commands.
    pub fn help_key(&mut self) {
        match self.job.runner().filter(|_| self.seats[self.id].is_playing()).map(Runner::spec) {
            Some(spec) => {
                let help = help::in_game(spec, self.seat().abilities());
                self.seat().say(help);
            }
            None => {
                self.help("");
                self.remind();
            }
        }
    }

    /// The save key.
    pub fn save_key(&mut self) {
        let save = self.job.saving(SaveReason::Asked);
        self.state.work = Some(self.job.resources_mut().write(|folder| Ok(Done::SavedOnRequest(save(folder)))));
    }

    /// The print key. A printing terminal is also offered the record on its own paper.
    pub fn print_key(&mut self) {
        self.print_game(Printer::Xgp);
        if let Some(listing) = self.job.listing(self.seats).filter(|_| self.seats[self.id].is_paper()) {
            let columns = self.seat().abilities().columns;
            self.read("", move |_| Ok(Done::Record(utilities::rows_to_type(&listing(), columns))));
        }
    }

    fn print_game(&mut self, printer: Printer) {
        if let Err(fault) = self.job.print(printer, self.seats) {
            self.seat().refuse(fault);
        }
    }

    /// Takes a key at the prompt. A click on a command's or a game's name gives that command.
    pub fn type_key(&mut self, key: &Key) {
        if self.takes_password_key(key)
            || self.seat().typing.is_stray_return(key)
            || self.starts_quickly(key)
            || self.select_game(key)
        {
            return;
        }
        let line = match key {
            Key::Click(name) => {
                self.seat().typing.clear_line();
                find_game(name, &self.catalogue()).map_or(name.to_uppercase(), run_command)
            }
            _ if let Typed::Answer { echo, .. } = self.seat().type_key(key, None) => echo,
            _ => return,
        };
        let seat = self.seat();
        seat.echo(PROMPT, &line);
        let (word, argument) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        if word.is_empty() {
            return seat.print_more();
        }
        seat.outbox.paper_pager.hold(Vec::new());
        if seat.mode() == Mode::Greeted && seat.is_paper() {
            seat.set_mode(Mode::Monitor);
        }
        match find_command(word, &commands(self.job.resources())) {
            Some(command) => self.carry_out(command.verb, argument.trim()),
            None if find_game(&line, &self.catalogue()).is_some() => self.run(&line),
            None if find_game(word, &self.catalogue()).is_some() => self.run(word),
            None => self.seat().say(format!("{}?\nHELP lists the commands.", word.to_uppercase())),
        }
        self.remind();
    }

    /// Goes on with a command whose file work has finished. Returns false if there is none.
    pub fn finish_work(&mut self) -> bool {
        let Some(work) = self.state.work.take_if(|work| work.is_finished()) else { return false };
        match work.result().flatten() {
            Ok(Done::Offer(offer)) => {
                if let Some(offer) = offer {
                    self.seat().say(offer);
                }
            }
            Ok(Done::Text(message)) => self.seat().say(message),
            Ok(Done::Directory(message, saves)) => {
                self.state.listed_saves = saves;
                self.seat().say(message);
            }
            Ok(Done::Listing(listing, printer)) => {
                let stem = listing.name.rsplit_once('.').map_or(&*listing.name, |(stem, _)| stem).to_owned();
                self.print_listing(Box::new(|| listing), printer, &stem);
            }
            Ok(Done::Record(rows)) => {
                self.seat().offer_to_type(rows);
                return true;
            }
            Ok(Done::Opened(launched)) => self.confirm_replace(Departure::Resume(Box::new(launched))),
            Ok(Done::Started(launched)) => self.load(launched),
            Ok(Done::SavedOnRequest(outcome)) => {
                match outcome.and_then(|name| name.ok_or_else(|| "There is no game to save yet.".to_owned())) {
                    Ok(name) => self.seat().say(format!("Saved as {name}.")),
                    Err(fault) => self.seat().refuse(fault),
                }
                // The key leaves the prompt as it was, so there is no need for a reminder.
                return true;
            }
            Ok(Done::SavedBeforeLeaving(outcome, departure)) => self.depart_if_saved(outcome, departure),
            Err(fault) => self.seat().refuse(fault),
        }
        self.remind();
        true
    }

    fn seat(&mut self) -> &mut Seat {
        &mut self.seats[self.id]
    }

    fn catalogue(&self) -> Catalogue {
        self.job.resources().catalogue().clone()
    }

    fn read(&mut self, doing: &'static str, body: impl FnOnce(&dyn Folder) -> Result<Done, String> + Send + 'static) {
        self.state.work = Some(self.job.resources_mut().read(doing, body));
    }

    /// Brings the seat to the prompt, and drops whatever it had typed or not yet read.
    fn take_over(&mut self) {
        let hint = hint(self.job);
        let seat = self.seat();
        if seat.is_playing() {
            seat.set_mode(Mode::Monitor);
        }
        seat.typing.clear();
        seat.outbox.drop_unread();
        seat.outbox.paper_pager.hold(Vec::new());
        // A screen has the hint on its last row.
        seat.say(Message::narration(hint));
    }

    /// A screen always has the hint in view, but paper needs it again after each command.
    fn remind(&mut self) {
        if !self.state.holds_keys() && self.seat().mode() == Mode::Monitor {
            self.seat().say(Message::narration("(KJOB leaves.)").tersely(Message::nothing()));
        }
    }

    fn carry_out(&mut self, verb: Verb, argument: &str) {
        let catalogue = self.catalogue();
        let owned = argument.to_owned();
        match (verb, self.job.runner()) {
            (Verb::Run, _) => self.run(argument),
            (Verb::Continue | Verb::Reenter | Verb::Start, None) => self.seat().say("NO CORE ASSIGNED\n?"),
            (Verb::Continue, Some(runner)) if runner.has_exited() => self.seat().say("CAN'T CONTINUE\n?"),
            (Verb::Continue | Verb::Reenter, Some(runner)) => self.join(runner.spec(), verb == Verb::Reenter),
            (Verb::Start, Some(runner)) => self.confirm_replace(Departure::Restart(runner.spec(), runner.launcher())),
            (Verb::Games, _) => self.greet(),
            (Verb::Resume, _) => {
                let cx = self.job.resources().context();
                self.read("Opening", move |folder| {
                    let found = match &*owned {
                        "" => Found::last(None, folder, &catalogue),
                        // A game's name stands for its last save, unless a file has that name.
                        name => Found::named(name, folder, &catalogue).or_else(|fault| match catalogue.find(name) {
                            Some(spec) => Found::last(Some(spec.name), folder, &catalogue),
                            None => Err(fault),
                        }),
                    };
                    Ok(Done::Opened(Launched::resume(found?, cx)))
                });
            }
            (Verb::Directory, _) if argument.eq_ignore_ascii_case("SYS:") => self.list_games(),
            (Verb::Directory, _) => {
                let columns = self.seat().abilities().columns;
                self.read("", move |folder| {
                    let (text, saves) = utilities::directory(&owned, columns, folder, &catalogue)?;
                    Ok(Done::Directory(text, saves))
                });
            }
            (Verb::Type, _) => {
                let abilities = self.seat().abilities().clone();
                self.read("", move |folder| utilities::type_file(&owned, &abilities, folder).map(Done::Text));
            }
            (Verb::Spool(printer), _) => self.spool(owned, printer),
            (Verb::Device, _) => self.seat().outbox.notify_host(HostEvent::DeviceWanted(argument.to_ascii_lowercase())),
            (Verb::Help, _) => self.help(argument),
            (Verb::Kjob, _) => self.save_and_depart(Departure::LogOut),
            (Verb::Delete, _) => {
                let delete = move |folder: &dyn Folder| {
                    Ok(Done::Text(format!("Deleted {}.", folder.remove_typed(&owned)?).into()))
                };
                self.state.work = Some(self.job.resources_mut().write(delete));
            }
            (Verb::Sharing(verb), _) => self.state.request = Some(LineRequest::Command(verb, owned)),
        }
    }

    fn help(&mut self, topic: &str) {
        let game = self.job.runner().map(Runner::spec);
        match help::on_topic(topic, &commands(self.job.resources()), &self.catalogue(), game, self.seat().abilities()) {
            Ok(help) => self.seat().say(help),
            Err(fault) => self.seat().refuse(fault),
        }
    }

    fn list_games(&mut self) {
        let games = greeting::game_list(&self.catalogue());
        self.seat().say(Message::paged(games));
    }

    fn print_listing(&mut self, listing: DeferredListing, printer: Printer, stem: &str) {
        if let Err(fault) = self.job.resources_mut().print(listing, printer, stem) {
            self.seat().refuse(fault);
        }
    }

    fn spool(&mut self, name: String, printer: Printer) {
        if name.is_empty() {
            self.print_game(printer);
        } else if name.eq_ignore_ascii_case("TTY:") {
            let text = self.seat().outbox.transcript();
            self.print_listing(Box::new(move || Listing::of_text("TTY:", &text)), printer, "tty");
        } else {
            let catalogue = self.catalogue();
            let figure = self.job.resources().figure();
            self.read("", move |folder| {
                Ok(Done::Listing(utilities::listing(&name, figure, folder, &catalogue)?, printer))
            });
        }
    }

    /// CONTINUE, or with `interrupts` REENTER.
    fn join(&mut self, spec: &GameSpec, interrupts: bool) {
        if interrupts {
            self.job.interrupt();
        }
        self.state.warned_of_others = false;
        self.seat().outbox.notify_host(HostEvent::Started(spec.name));
        self.seat().say("");
        self.job.attach(self.id, self.seats);
        if self.job.runner().is_some_and(Runner::holds_interrupt) {
            self.seat().say(Message::narration("Interrupt waiting: RETURN lets it through."));
        }
    }

    fn run(&mut self, name: &str) {
        match find_game(name, &self.catalogue()) {
            Some(spec) => self.confirm_replace(Departure::Run(spec, spec.launcher())),
            None if name.is_empty() => self.list_games(),
            None => {
                let name = name.to_uppercase();
                let name = name.trim_start_matches("SYS:").trim_end_matches(".DMP");
                self.seat().say(format!("?\n{name}.DMP NOT FOUND\n↑C"));
            }
        }
    }
}
