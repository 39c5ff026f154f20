//! A seat is one device's place at a job: its line being typed, its mode and the text it has been sent.

mod device;
mod input;
mod key;
mod line;
mod output;
mod pager;
mod paper_pager;
mod wording;

pub use device::{Abilities, Activity, Button, HostEvent, OpenLine, Outgoing, Output, Scene, TextRows};
pub(super) use input::Typed;
pub use key::{Command, Key};
pub(super) use pager::{CLOSE, MORE, PAGE_BREAK};

use std::collections::BTreeMap;

use super::game::{Audience, Cue, Event, Message, Prompt, Services};
use super::text::{NARROW, Phrase, counted};
use input::Typing;
use output::Outbox;

/// Names a seat for as long as it stays. No later seat gets the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SeatId(pub(super) usize);

impl SeatId {
    pub const FIRST: Self = Self(0);
}

/// Where a seat's keys go, and which picture it sees.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// At the monitor, under the first screen's picture.
    Greeted,
    /// At the monitor, under the picture of any stopped game.
    Monitor,
    Playing,
    /// Seeing another job's game, with no part in it.
    Watching,
}

/// A seat's standing at a job that is not its own. It never gets that job's monitor.
pub(super) struct Visit {
    /// The services of its own job, if it has joined. A watcher has none.
    pub joined_with: Option<Services>,
    /// What its screen says while it is not playing.
    pub caption: Phrase,
}

/// Everything that is one user's alone, so that several can share a game and not get in each other's way.
pub(super) struct Seat {
    abilities: Abilities,
    mode: Mode,
    pub visit: Option<Visit>,
    pub typing: Typing,
    pub outbox: Outbox,
}

impl Seat {
    pub fn new(abilities: Abilities) -> Self {
        Self { abilities, mode: Mode::Monitor, visit: None, typing: Typing::default(), outbox: Outbox::default() }
    }

    /// The same seat for another user, who must find nothing that the last one typed or was told.
    pub fn renewed(self) -> Self {
        Self { outbox: self.outbox.renewed(), ..Self::new(self.abilities) }
    }

    pub fn abilities(&self) -> &Abilities {
        &self.abilities
    }

    pub fn set_abilities(&mut self, abilities: Abilities) {
        self.abilities = abilities;
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
    }

    pub fn is_playing(&self) -> bool {
        self.mode == Mode::Playing
    }

    pub fn is_watching(&self) -> bool {
        self.mode == Mode::Watching
    }

    /// Whether it has come from another job to play in this one.
    pub fn is_joined(&self) -> bool {
        self.visit.as_ref().is_some_and(|visit| visit.joined_with.is_some())
    }

    pub fn is_paper(&self) -> bool {
        self.abilities.screen.is_none()
    }

    /// Whether it is a screen with so few columns that it gets the brief form of everything.
    pub fn is_narrow_screen(&self) -> bool {
        !self.is_paper() && self.abilities.columns < NARROW
    }

    pub fn fits_two_columns(&self) -> bool {
        output::fits_two_columns(&self.abilities)
    }

    /// Prints the next page of what slow paper has begun, if there is one.
    pub fn print_more(&mut self) {
        self.outbox.print_more(&self.abilities);
    }

    /// Offers a printing terminal a text, which the key for more then types. The prompt stays open meanwhile.
    pub fn offer_to_type(&mut self, rows: Vec<String>) {
        let key = self.abilities.key_name(Command::More).unwrap_or("");
        self.say(format!("{key} types the record here: {}.", counted(rows.len(), "line")));
        self.outbox.paper_pager.hold_whole(rows);
    }

    /// Prints a message at this seat alone.
    pub fn say(&mut self, message: impl Into<Message>) {
        self.receive(&message.into(), false);
    }

    /// Sounds a mistake, and gives its reason.
    pub fn refuse(&mut self, reason: impl Into<Message>) {
        self.outbox.send(Output::Sound(Cue::Mistake));
        self.say(Message::whole(reason));
    }

    /// Gives news that nobody asked for, with a sound.
    pub fn alert(&mut self, news: impl Into<Message>) {
        self.outbox.send(Output::Sound(Cue::Setback));
        self.say(news);
    }

    /// Closes the open line.
    pub fn echo(&mut self, prompt: &str, answer: &str) {
        self.outbox.send(Output::Answered(format!("{prompt}{answer}").into()));
    }

    /// Offers a key to the pager, and returns whether that used it up.
    pub fn turns_page_with(&mut self, key: &Key) -> bool {
        let is_playing = self.is_playing();
        self.outbox.take_key(key, is_playing)
    }

    /// Applies a key to a game's prompt, or with none to the monitor's.
    pub fn type_key(&mut self, key: &Key, prompt: Option<&Prompt>) -> Typed {
        let typed = match prompt {
            Some(prompt) => self.typing.answer(prompt, key, &self.abilities),
            None => self.typing.edit_line(key),
        };
        if matches!(typed, Typed::Overflow) {
            self.outbox.send(Output::Sound(Cue::Mistake));
        }
        typed
    }

    /// `narrating` is whether option T is on.
    fn receive(&mut self, message: &Message, narrating: bool) {
        if message.audience == Audience::Everyone || self.is_paper() || narrating && self.abilities.has_page_printer {
            // A watcher has no key with which to turn a page.
            self.outbox.say(message, !self.is_watching(), &self.abilities);
        }
    }
}

/// The seats of one job.
#[derive(Default)]
pub(super) struct Seats(BTreeMap<SeatId, Seat>);

impl Seats {
    pub fn insert(&mut self, id: SeatId, seat: Seat) {
        self.0.insert(id, seat);
    }

    pub fn remove(&mut self, id: SeatId) -> Option<Seat> {
        self.0.remove(&id)
    }

    pub fn get(&self, id: SeatId) -> Option<&Seat> {
        self.0.get(&id)
    }

    pub fn ids(&self) -> Vec<SeatId> {
        self.0.keys().copied().collect()
    }

    pub fn all(&self) -> impl Iterator<Item = &Seat> {
        self.0.values()
    }

    /// The seats that are playing, rather than at the monitor.
    pub fn players(&self) -> impl Iterator<Item = &Seat> {
        self.all().filter(|seat| seat.is_playing())
    }

    pub fn players_mut(&mut self) -> impl Iterator<Item = &mut Seat> {
        self.0.values_mut().filter(|seat| seat.is_playing())
    }

    pub fn has_players(&self) -> bool {
        self.players().next().is_some()
    }

    pub fn has_visitors(&self) -> bool {
        self.all().any(|seat| seat.visit.is_some())
    }

    /// The seats that are playing or watching, apart from these.
    pub fn audience<'a>(&'a mut self, left_out: &'a [SeatId]) -> impl Iterator<Item = (SeatId, &'a mut Seat)> {
        let seats = self.0.iter_mut().map(|(&id, seat)| (id, seat));
        seats.filter(|(id, seat)| (seat.is_playing() || seat.is_watching()) && !left_out.contains(id))
    }

    /// The first player who has a key waiting, and that key.
    pub fn next_typed_ahead(&mut self) -> Option<(SeatId, Key)> {
        let mut players = self.0.iter_mut().filter(|(_, seat)| seat.is_playing());
        players.find_map(|(&id, seat)| Some((id, seat.typing.next_typed_ahead()?)))
    }

    /// Prints a message at every seat, playing or not.
    pub fn say(&mut self, message: impl Into<Message>) {
        let message = message.into();
        for seat in self.0.values_mut() {
            seat.receive(&message, false);
        }
    }

    /// Passes a game's event to its audience. `asker` gave the input that led to it.
    pub fn deliver(&mut self, event: &Event, asker: Option<SeatId>, left_out: &[SeatId], narrating: bool) {
        for (id, seat) in self.audience(left_out) {
            match event {
                Event::Message(message) => seat.receive(message, narrating),
                _ if seat.is_watching() => {}
                Event::Sound(cue) => seat.outbox.send(Output::Sound(*cue)),
                Event::Offer(text) if asker == Some(id) => seat.typing.offer(&seat.abilities.spelling.spell(text)),
                // On a narrow screen the editor keeps this advice in view instead.
                Event::ExactTyping if !seat.is_narrow_screen() => {
                    if let Some(advice) = seat.abilities.spelling.advice() {
                        seat.say(advice);
                    }
                }
                Event::More if asker == Some(id) => seat.print_more(),
                Event::Offer(_) | Event::ExactTyping | Event::More => {}
            }
        }
    }
}

/// The machine checks an id before it reaches a job, so inside one a seat is always there.
impl std::ops::Index<SeatId> for Seats {
    type Output = Seat;

    fn index(&self, id: SeatId) -> &Seat {
        &self.0[&id]
    }
}

impl std::ops::IndexMut<SeatId> for Seats {
    fn index_mut(&mut self, id: SeatId) -> &mut Seat {
        self.0.get_mut(&id).expect("the seat belongs to this job")
    }
}
