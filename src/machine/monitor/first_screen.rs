//! The first screen's dialogue: what it says under its picture, and choosing a game with the arrows.

use super::greeting::terse_greeting;
use super::{Done, Greeting, Monitor, MonitorState, run_command, utilities};
use crate::machine::game::Message;
use crate::machine::job::TimeShared;
use crate::machine::picture::Picture;
use crate::machine::seat::{Command, Key, Mode};
use crate::machine::text::Phrase;

/// The words under the first screen that can be clicked, each with the command that it gives.
pub const OFFERS: [(&str, &str); 7] = [
    ("RESUME goes on", "resume"),
    ("RESUME: your last game", "resume"),
    ("RESUME last", "resume"),
    ("DIRECTORY lists", "directory .sav"),
    ("DIR: your saved games", "directory .sav"),
    ("see DIR", "directory .sav"),
    ("CONTINUE joins", "continue"),
];

impl Monitor<'_> {
    /// Shows the first screen.
    pub fn greet(&mut self) {
        *self.state = MonitorState::default();
        let catalogue = self.catalogue();
        let is_being_played = self.seats.has_players();
        let terse = terse_greeting(&catalogue, self.job.resources().is_exhibit());
        let seat = self.seat();
        seat.set_mode(Mode::Greeted);
        seat.outbox.clear_screen();
        seat.say(Message::narration(Greeting(catalogue.clone()).describe()).tersely(terse));
        if let Some(TimeShared { welcome, is_exhibit: true, .. }) = self.job.resources().time_shared() {
            self.seats[self.id].say(welcome.clone());
        } else {
            self.explain_first_screen();
        }
        if is_being_played {
            let brief = "CONTINUE joins the game.";
            self.seat().say(
                Message::from(Phrase::new("A game is being played now: CONTINUE joins it.", brief)).tersely(brief),
            );
        } else if self.job.resources().autosaves() {
            self.read("", move |folder| Ok(Done::Offer(utilities::resume_offer(folder, &catalogue))));
        }
    }

    fn explain_first_screen(&mut self) {
        let example = self.catalogue().games().first().map_or(String::new(), |spec| spec.name.to_uppercase());
        let seat = &mut self.seats[self.id];
        let full = format!("Type a number or R {example}, then RETURN. HELP {example} gives its rules.");
        let brief = if seat.abilities().columns < 28 { "Number, then RETURN" } else { "Type a number, then RETURN." };
        let full = if full.len() <= seat.abilities().columns { &full } else { brief };
        seat.say(
            Message::from(Phrase::new(full, brief).on_keypad("Type a number, then GO.")).tersely(Message::nothing()),
        );
        seat.say(Message::narration("KJOB leaves.").tersely(Message::nothing()));
        if let Some(terms) = self.job.resources().time_shared() {
            seat.say(terms.welcome.clone());
        }
    }

    /// On the first screen, the up and down arrows go through the games by putting each one's command on the line.
    pub(super) fn select_game(&mut self, key: &Key) -> bool {
        let catalogue = self.catalogue();
        let seat = self.seat();
        let games = catalogue.games();
        let typed = seat.typing.open_line("").typed;
        let selected = games.iter().position(|spec| run_command(spec) == typed);
        let index = match key {
            _ if seat.mode() != Mode::Greeted || seat.is_paper() || selected.is_none() && !typed.is_empty() => None,
            Key::Char('↓') | Key::Command(Command::ScrollDown) => Some(selected.map_or(0, |index| index + 1)),
            Key::Command(Command::Recall | Command::ScrollUp) => Some(selected.unwrap_or(0) + games.len() - 1),
            _ => None,
        };
        let Some(spec) = index.and_then(|index| games.get(index.checked_rem(games.len())?)) else { return false };
        seat.typing.offer(&run_command(spec));
        true
    }
}
