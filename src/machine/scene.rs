//! What each seat should be showing.

use super::job::Job;
use super::monitor::PROMPT;
use super::seat::{Mode, Seat};
use super::{Activity, Command, Entry, Machine, Phrase, Picture, Progress, Reply, Scene, SeatId, Wait};

const HINTED_KEYS: [(Command, &str); 6] = [
    (Command::Help, "help"),
    (Command::Interrupt, "options"),
    (Command::Save, "save"),
    (Command::BackUp, "back up"),
    (Command::Print, "print"),
    (Command::Monitor, "stop, leave"),
];

impl Machine {
    pub fn scene(&self, id: SeatId) -> Scene<'_> {
        let seat = &self.seats[id.0];
        let job = self.job.as_ref().filter(|_| seat.mode != Mode::Greeted);
        let picture = job.map_or(&self.greeting as &dyn Picture, |job| job.game.as_ref());
        let news = job.filter(|_| seat.is_playing()).and_then(|job| job.news(seat));
        let hint = match &news {
            _ if !seat.unread.is_empty() => {
                Phrase::new("SPACE turns the page, Q stops reading.", "SPACE: more  Q: stop")
            }
            _ if !seat.is_playing() => self.monitor_hint(),
            _ if seat.picture_hidden => Phrase::new("SPACE shows the game again.", "SPACE shows the game"),
            Some(news) => news.clone(),
            None => seat.key_hints(job.is_some_and(|job| job.program.goes_back)),
        };
        Scene {
            picture: (!seat.picture_hidden).then_some(picture),
            progress: job.map_or(Progress::DONE, Job::progress),
            entry: self.entry(id),
            hint: seat.fit(&hint).to_owned(),
            hint_is_urgent: news.is_some() || !seat.unread.is_empty() || seat.picture_hidden && seat.is_playing(),
            program: job.map(|job| job.program.name),
            activity: match (seat.is_playing(), self.is_busy() || job.is_some_and(Job::is_running)) {
                (false, _) => Activity::Stopped,
                (true, false) => Activity::AwaitingInput,
                (true, true) => Activity::Running,
            },
            date: self.setup.date,
        }
    }

    pub(super) fn entry(&self, id: SeatId) -> Entry {
        let seat = &self.seats[id.0];
        let editing =
            |prompt: &str| Entry { prompt: prompt.to_owned(), typed: seat.editor.text(), cursor: seat.editor.cursor() };
        match self.job.as_ref().filter(|_| seat.is_playing()).map(Job::prompt) {
            _ if !seat.unread.is_empty() => Entry::default(),
            None => editing(PROMPT),
            Some(Some(prompt)) if prompt.reply.is_line() => editing(seat.fit(&prompt.text)),
            // SPACE now brings the picture back, whatever the prompt says of it.
            Some(Some(prompt)) if prompt.reply == Reply::Control && seat.picture_hidden => Entry::default(),
            Some(Some(prompt)) => Entry { prompt: seat.fit(&prompt.text).to_owned(), ..Entry::default() },
            // A screen shows keys typed ahead at once. Paper could not take them back.
            Some(None) if seat.is_paper() => Entry::default(),
            Some(None) => {
                let typed: String = seat.ahead.iter().filter_map(|key| key.printable()).collect();
                let prompt = match self.job.as_ref().map(|job| job.game.wait()) {
                    Some(Wait::Work { doing, .. }) => format!("{doing}... "),
                    _ => String::new(),
                };
                Entry { prompt, cursor: typed.chars().count(), typed }
            }
        }
    }
}

impl Job {
    fn news(&self, seat: &Seat) -> Option<Phrase> {
        let enter = if seat.abilities.has_keypad { "GO" } else { "RETURN" };
        if self.paused {
            Some("PAUSED: any key goes on.".into())
        } else if self.can_be_interrupted() && self.prompt().is_some() {
            let full = format!("INTERRUPT WAITING: {enter} lets it through.");
            Some(Phrase::new(full, format!("Interrupt waits: {enter}")))
        } else if self.interrupt_waiting || self.interrupt_deferred && self.question.is_none() {
            Some("INTERRUPT WAITING".into())
        } else {
            None
        }
    }
}

impl Seat {
    fn key_hints(&self, goes_back: bool) -> Phrase {
        let name = |command| self.abilities.key_name(command).filter(|_| goes_back || command != Command::BackUp);
        let hints = HINTED_KEYS.iter().filter_map(|&(command, does)| Some(format!("{} {does}", name(command)?)));
        let brief =
            format!("{} help  {} stop", name(Command::Help).unwrap_or(""), name(Command::Monitor).unwrap_or(""));
        Phrase::new(hints.collect::<Vec<_>>().join("  "), brief)
    }
}
