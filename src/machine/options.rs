//! The interrupt processor: the options behind ESC I and ↑C REENTER.

use super::job::Job;
use super::saved::{self, Opened};
use super::saving::SAVED_GAME;
use super::text::sentence;
use super::{
    Block, Events, GameOption, Input, Listing, Machine, Phrase, Printer, Progress, Prompt, Reply, Request, SeatId, Wait,
};

const SHARED_OPTIONS: [(char, &str); 8] = [
    ('X', "XGP listing of the display"),
    ('T', "tell all on the page printer"),
    ('D', "use the display only"),
    ('P', "print the situation"),
    ('B', "back up one turn"),
    ('F', "file a record of the game"),
    ('W', "write the game to a file"),
    ('R', "restore a written game"),
];

pub(super) enum Question {
    Option,
    RecordName,
    WriteName,
    RestoreName,
    Own(&'static GameOption),
}

impl Question {
    pub fn prompt(&self, job: &Job) -> Prompt {
        let line = |text: &str| Prompt::new(Reply::Line, text);
        match self {
            Self::Option if job.has_ended() => {
                Prompt::new(Reply::AnyKey, Phrase::new("Option (SPACE ends the game): ", "Option (SPACE ends): "))
            }
            Self::Option => Prompt::new(Reply::AnyKey, "Option (SPACE goes on): "),
            Self::RecordName => line("Record file: "),
            Self::WriteName => line("Write to file: "),
            Self::RestoreName => line("Restore from file: "),
            Self::Own(option) => line(option.asks),
        }
    }
}

impl Job {
    fn menu(&self) -> Vec<(char, &'static str)> {
        let goes_back = self.program.goes_back;
        let shared = SHARED_OPTIONS.into_iter().filter(|(key, _)| goes_back || !matches!(key, 'B' | 'R'));
        let own = self.game.options().iter().map(|option| (option.key, option.does));
        shared.chain(own).chain([('?', "list these options")]).collect()
    }

    /// Note 4 of the rules: B and R are legal only between turns, and otherwise bring an interrupt when they are.
    fn may_go_back(&mut self, events: &mut Events) -> bool {
        let legal = self.game.replay().is_some_and(|replay| replay.is_between_turns());
        if !legal {
            self.interrupt_deferred = true;
            let full = "That is illegal in the middle of a turn. You will be asked again when this one is over.";
            events.refuse(Phrase::new(full, "Illegal in mid-turn. You will be asked again."));
        }
        legal
    }

    fn report_whereabouts(&mut self, events: &mut Events) {
        self.restart_wait();
        if let Some(replay) = self.game.replay() {
            events.say(replay.whereabouts());
        }
        events.narrate(self.game.describe());
    }

    /// Backs up one turn, and then further for as long as `further` says.
    fn back_up(&mut self, events: &mut Events, further: impl Fn(&Wait) -> bool) {
        let back = |job: &mut Self| job.game.replay().is_some_and(|replay| replay.back_up());
        if !back(self) {
            return events.refuse("This is the first turn.");
        }
        while further(&self.game.wait()) && back(self) {}
        self.report_whereabouts(events);
    }
}

impl Machine {
    pub(super) fn open_options(&mut self) {
        let Some(job) = &mut self.job else { return };
        (job.interrupt_waiting, job.interrupt_deferred, job.question) = (false, false, Some(Question::Option));
        let ended = job.has_ended();
        // Keys pressed to hurry the last run must not dismiss the last chance to print.
        for seat in self.players().filter(|_| ended) {
            while seat.ahead.pop_front_if(|key| key.is_nudge()).is_some() {}
        }
        self.list_options(false);
    }

    fn list_options(&mut self, asked: bool) {
        let Some(menu) = self.job.as_ref().map(Job::menu) else { return };
        let items: Vec<String> = menu.iter().map(|(key, does)| format!("{key}  {does}")).collect();
        for seat in self.players() {
            if asked || seat.fits_two_columns() {
                seat.tell_menu(&items);
            } else {
                seat.say(menu.iter().map(|(key, _)| key.to_string()).collect::<Vec<_>>().join(" "));
            }
        }
    }

    pub(super) fn answer_option(&mut self, question: Question, input: Input) {
        let Some(job) = &mut self.job else { return };
        let mut events = Events::default();
        job.question = Some(Question::Option);
        match (question, input) {
            (_, Input::Key(key)) if job.menu().iter().any(|&(option, _)| option == key) => {
                self.choose_option(key, &mut events);
            }
            (Question::Own(option), Input::Line(line)) if !line.trim().is_empty() => {
                if let Err(fault) = job.game.choose(option.key, &line, &mut events) {
                    events.refuse(format!("{} RETURN alone gives up.", sentence(fault)));
                    job.question = Some(Question::Own(option));
                }
            }
            (question, Input::Line(name)) if !name.trim().is_empty() => {
                if let Err(fault) = self.file_option(&question, &name, &mut events) {
                    self.players().for_each(|seat| seat.refuse(fault.as_str()));
                }
            }
            (_, Input::Line(_)) => {}
            _ => {
                job.question = None;
                if job.has_ended() {
                    self.exit();
                }
            }
        }
        self.broadcast(events);
    }

    fn choose_option(&mut self, key: char, events: &mut Events) {
        let Some(job) = &mut self.job else { return };
        match key {
            'X' => {
                let mut drawing = self.setup.figure.clone();
                job.game.draw(&mut drawing, Progress::DONE);
                let blocks = vec![Block::Figure(drawing, job.game.describe())];
                let (name, stem) = (job.program.title.to_owned(), job.program.name);
                self.spool(Listing { name, blocks }, Printer::Xgp, stem);
            }
            'T' | 'D' => {
                job.narrating = key == 'T';
                let done = if job.narrating { "The page printer will get the game too." } else { "Display only." };
                for seat in self.players() {
                    seat.say(if seat.abilities.has_page_printer { done } else { "This device always gets the game." });
                }
            }
            'P' => {
                let situation = job.game.describe();
                self.players().for_each(|seat| seat.tell(&situation));
            }
            'B' | 'R' if !job.may_go_back(events) => {}
            'B' => job.back_up(events, |_| false),
            'R' => job.question = Some(Question::RestoreName),
            'F' => job.question = Some(Question::RecordName),
            'W' => job.question = Some(Question::WriteName),
            '?' => self.list_options(true),
            _ => job.question = job.game.options().iter().find(|option| option.key == key).map(Question::Own),
        }
    }

    fn file_option(&mut self, question: &Question, name: &str, events: &mut Events) -> Result<(), String> {
        let Some(job) = &self.job else { return Ok(()) };
        let folder = &self.setup.outside.folder;
        let (done, name) = match (question, job.game.record(), job.game.listing(self.setup.figure.clone())) {
            (Question::RecordName, _, Some(listing)) => {
                let text = listing.text();
                folder.write_typed(name, "txt", &text, |old| old.lines().next() == text.lines().next())?
            }
            (Question::WriteName, Some(record), _) => {
                // W asks only for a name, so another game that has that name is kept under a new one.
                let old = folder.read_for_writing(name, SAVED_GAME);
                if let Some(old) = old.filter(|old| saved::is_saved_game(&old.text) && !record.is_game_in(&old.text)) {
                    events.say(format!("The game that was in {} is now in {}.", old.name, folder.keep_copy(&old)?));
                }
                folder.write_typed(name, SAVED_GAME, &record.file_text(job.program), saved::is_saved_game)?
            }
            _ => return self.restore(name, events),
        };
        events.say(format!("{done} {name}."));
        self.requests.push(Request::ShowPath(name));
        Ok(())
    }

    /// Note 5 of the rules: a restored game starts from its beginning, ready to be replayed.
    fn restore(&mut self, name: &str, events: &mut Events) -> Result<(), String> {
        let (name, Opened { program, mut game }) = self.open_typed(name)?;
        if self.job.as_ref().is_some_and(|job| job.program.name != program.name) {
            return Err(format!("{name} is a game of {}; the monitor's RESUME opens it.", program.title));
        }
        while game.replay().is_some_and(|replay| replay.back_up()) {}
        self.autosave();
        let Some(job) = &mut self.job else { return Ok(()) };
        game.begin(&self.setup.outside, events);
        job.game = game;
        job.adopt_record(None);
        job.report_whereabouts(events);
        Ok(())
    }

    /// Unlike option B, the key skips the program's own turns, which it would only play again.
    pub(super) fn back_up_key(&mut self, id: SeatId) {
        let Some(job) = &mut self.job else { return };
        if !job.program.goes_back {
            return self.seat(id).refuse("This game has no backing up.");
        }
        let mut events = Events::default();
        if !job.game.replay().is_some_and(|replay| replay.withdraw()) {
            job.back_up(&mut events, |wait| !matches!(wait, Wait::Prompt(_)));
        }
        if !job.has_ended() {
            job.question = None;
        }
        self.broadcast(events);
    }
}
