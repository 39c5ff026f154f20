//! The monitor's part in time-sharing: passing on what concerns other jobs, reading a password, and an exhibit's one key.

use std::sync::Arc;

use super::{Departure, Done, Monitor, SharingVerb, find_game, utilities};
use crate::machine::job::{Found, Launched};
use crate::machine::seat::{Command, Key, Mode};
use crate::machine::storage::Folder;

const LONGEST_PASSWORD: usize = 100;

/// What a seat wants of the time-sharing system. Its keys wait until the request has been taken.
pub enum LineRequest {
    Command(SharingVerb, String),
    Password(String),
    /// Gives up a login or a request to join, and ends a visit. That is done by ↑C, or by this character from a watcher.
    Stop(Option<char>),
    LogOut,
}

/// A question whose answer is never shown or kept.
pub struct PasswordQuestion {
    pub prompt: &'static str,
    typed: String,
}

impl Monitor<'_> {
    pub fn ask_password(&mut self, prompt: &'static str) {
        self.state.password = Some(PasswordQuestion { prompt, typed: String::new() });
    }

    /// Offers a key to the question of a password, and returns whether there is one.
    pub(super) fn takes_password_key(&mut self, key: &Key) -> bool {
        let Some(PasswordQuestion { prompt, typed }) = &mut self.state.password else { return false };
        match key {
            _ if key.ends_line() => {
                self.seats[self.id].echo(prompt, "");
                self.state.request = self.state.password.take().map(|question| LineRequest::Password(question.typed));
            }
            Key::Command(Command::Erase) => _ = typed.pop(),
            Key::Command(Command::EraseLine) => typed.clear(),
            _ => typed.extend(key.printable().filter(|_| typed.len() < LONGEST_PASSWORD)),
        }
        true
    }

    /// At an exhibit, starts the game whose number or name this key is. Returns whether it did.
    pub(super) fn starts_quickly(&mut self, key: &Key) -> bool {
        let catalogue = self.catalogue();
        let is_first_key = self.job.resources().is_exhibit() && self.seat().typing.is_line_empty();
        let spec = match (key, catalogue.games()) {
            _ if !is_first_key => None,
            (Key::Click(name), _) => find_game(name, &catalogue),
            (_, &[only]) if key.is_space_or_return() && self.seat().mode() == Mode::Greeted => Some(only),
            _ => key.printable().and_then(|digit| find_game(&digit.to_string(), &catalogue)),
        };
        let Some(spec) = spec else { return false };
        let seat = self.seat();
        seat.echo(super::PROMPT, &super::run_command(spec));
        seat.typing.note_answer();
        // Those who have joined need the opening questions, to give their names.
        let launcher =
            if self.seats.all().any(|seat| seat.is_joined()) { spec.launcher() } else { spec.quick_launcher() };
        self.confirm_replace(Departure::Run(spec, launcher));
        true
    }

    /// After a login, takes over the files of the guest that the user was, and goes on with any unfinished game.
    pub fn go_on(&mut self, guest: Arc<dyn Folder>) {
        let (catalogue, cx) = (self.catalogue(), self.job.resources().context());
        self.state.work = Some(self.job.resources_mut().write(move |folder| {
            folder.take_over(&*guest)?;
            Ok(match Found::last(None, folder, &catalogue) {
                Ok(found) if !found.opened.game.is_over() => {
                    let going_on = format!(
                        "Going on with your game of {}. ↑C and GAMES show the others.",
                        found.opened.spec.title
                    );
                    Done::Started(Launched::resume(Found { remark: found.remark.or(Some(going_on)), ..found }, cx))
                }
                _ => Done::Offer(utilities::resume_offer(folder, &catalogue)),
            })
        }));
    }
}
