//! DIRECTORY, TYPE, XSPOOL, SPOOL and HELP. Unlike those of WAITS, they leave a stopped game alone.

use super::folder::cause;
use super::monitor::{COMMANDS, MonitorCommand, find_command};
use super::saving::SAVED_GAME;
use super::{Command, Listing, Machine, Printer, SeatId, saved, text};

/// What a name without an extension means first.
const EXTENSIONS: [&str; 2] = ["txt", SAVED_GAME];

const KEYS: [(Command, &str); 8] = [
    (Command::Help, "help"),
    (Command::Interrupt, "the game's options"),
    (Command::Save, "save the game"),
    (Command::BackUp, "back up to your last turn"),
    (Command::Print, "print the game on the XGP"),
    (Command::Erase, "erase a character"),
    (Command::EraseLine, "erase the line"),
    (Command::Monitor, "stop; then KJOB leaves"),
];

fn explain(command: &MonitorCommand) -> String {
    let (shortest, rest) = command.name.split_at(command.shortest);
    format!("{:11}  {}", if rest.is_empty() { shortest.into() } else { format!("{shortest}({rest})") }, command.does)
}

impl Machine {
    pub(super) fn directory(&mut self, id: SeatId, argument: &str) {
        if argument.eq_ignore_ascii_case("SYS:") {
            let games = self.greeting.games();
            return self.seat(id).tell(&games);
        }
        let mut files = match self.setup.outside.folder.list() {
            Ok(files) => files,
            Err(fault) => return self.seat(id).refuse(format!("Cannot read the folder: {}.", cause(&fault))),
        };
        let part = argument.replace('*', "").to_lowercase();
        files.retain(|file| file.name.to_lowercase().contains(&part));
        files.sort_by_key(|file| file.name.to_lowercase());
        let seat = self.seat(id);
        let row = |file: &super::FileInfo| {
            let full = format!("{:24} {:>9}  {}", file.name, file.bytes, file.modified.format("%d-%b-%y %H:%M"));
            seat.fit(&text::Phrase::new(full, &file.name)).to_owned()
        };
        let rows: Vec<String> = files.iter().map(row).chain([text::counted(files.len(), "file")]).collect();
        seat.tell(&rows);
    }

    pub(super) fn type_file(&mut self, id: SeatId, argument: &str) {
        let exact = argument.rsplit_once('/').filter(|(_, switch)| switch.eq_ignore_ascii_case("EXACT"));
        let file = match exact.map_or(argument, |(name, _)| name) {
            "" => Err("TYPE needs a file's name; DIRECTORY lists them.".to_owned()),
            name => self.setup.outside.folder.read_typed(name, &EXTENSIONS),
        };
        let seat = self.seat(id);
        let file = match file {
            Ok(file) => file,
            Err(fault) => return seat.refuse(fault),
        };
        let rows = |line: &str| {
            let line = text::harmless(&line.replace('\x0c', ""));
            let line = if exact.is_some() { seat.abilities.spelling.spell(&line) } else { line };
            text::fold(&line, seat.abilities.columns)
        };
        seat.show(file.text.lines().flat_map(rows).collect());
    }

    pub(super) fn spool_game(&mut self, id: SeatId, printer: Printer) {
        match self.job.as_ref().and_then(|job| Some((job.game.listing(self.setup.figure.clone())?, job.program.name))) {
            Some((listing, stem)) => self.spool(listing, printer, stem),
            None => self.seat(id).refuse("There is no game to print yet."),
        }
    }

    pub(super) fn spool_named(&mut self, id: SeatId, printer: Printer, argument: &str) {
        if argument.is_empty() {
            return self.spool_game(id, printer);
        }
        if argument.eq_ignore_ascii_case("TTY:") {
            let text = self.seat(id).transcript.make_contiguous().join("\n");
            return self.spool(Listing::of_text("TTY:", &text), printer, "tty");
        }
        let listing = self.setup.outside.folder.read_typed(argument, &EXTENSIONS).and_then(|file| {
            let listing = saved::listing_of(&file.name, &file.text, self.setup.catalogue, self.setup.figure.clone());
            listing.map_err(|fault| format!("{} {fault}.", file.name))
        });
        match listing {
            Ok(listing) => {
                let stem = listing.name.rsplit_once('.').map_or(&*listing.name, |(stem, _)| stem).to_owned();
                self.spool(listing, printer, &stem);
            }
            Err(fault) => self.seat(id).refuse(fault),
        }
    }

    pub(super) fn help(&mut self, id: SeatId, topic: &str) {
        let lines = if topic.is_empty() {
            let intro = ["The monitor's commands. The part in brackets can be left off.".to_owned(), String::new()];
            let commands = COMMANDS.iter().map(explain).chain([String::new()]);
            intro.into_iter().chain(commands).chain(self.greeting.games()).collect()
        } else if let Some(program) = self.find_program(topic) {
            let title = [format!("{}. {}.", program.title.to_uppercase(), program.credit), String::new()];
            title.into_iter().chain(text::paragraphs(program.help)).collect()
        } else if topic.eq_ignore_ascii_case("KEYS") {
            self.keys(id)
        } else if let Some(command) = find_command(topic) {
            vec![explain(command)]
        } else {
            return self.seat(id).refuse(format!("There is no help on {topic}; HELP alone lists the topics."));
        };
        self.seat(id).tell(&lines);
    }

    /// In a game the key gives the keys and the rules, and at the monitor the commands.
    pub(super) fn help_key(&mut self, id: SeatId) {
        match self.job.as_ref().filter(|_| self.seats[id.0].is_playing()) {
            Some(job) => {
                let lines = [self.keys(id), vec![String::new()], text::paragraphs(job.program.help)].concat();
                self.seat(id).tell(&lines);
            }
            None => {
                self.help(id, "");
                self.remind(id);
            }
        }
    }

    fn keys(&self, id: SeatId) -> Vec<String> {
        let abilities = &self.seats[id.0].abilities;
        let goes_back = self.job.as_ref().is_none_or(|job| job.program.goes_back);
        let named = KEYS
            .iter()
            .filter(|(command, _)| goes_back || *command != Command::BackUp)
            .filter_map(|&(command, does)| Some((abilities.key_name(command)?, does)));
        let width = named.clone().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        named.map(|(name, does)| format!("{name:width$}  {does}")).collect()
    }
}
