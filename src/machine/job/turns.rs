//! Who may answer and who may see, in a job that seats from other jobs have joined or are watching.
//!
//! With no such visitors every seat may do everything, so the seats of `play` share one game as equals.

use std::collections::BTreeMap;

use crate::machine::picture::Picture;
use crate::machine::screens::Stack;
use crate::machine::seat::{SeatId, Seats};

/// The seat that each named player's turns belong to.
#[derive(Default)]
pub struct Turns(BTreeMap<String, SeatId>);

/// Whom a seat is waiting for.
pub enum Awaited<'a> {
    /// The options, and a list or an editor over the job's files, are for the job's own seats.
    Owner,
    Player(&'a str),
}

impl Turns {
    pub fn give(&mut self, player: &str, seat: SeatId) {
        self.0.insert(player.to_uppercase(), seat);
    }

    /// Gives a seat the mover's turns, unless they belong to another.
    pub fn claim(&mut self, stack: &Stack, seat: SeatId) {
        if let Some(mover) = stack.game().mover() {
            self.0.entry(mover.name.to_uppercase()).or_insert(seat);
        }
    }

    /// Frees a seat's players for the next seat that answers for them.
    pub fn release(&mut self, seat: SeatId) {
        self.0.retain(|_, own| *own != seat);
    }

    /// The seat whose secret turn it is, if it is anybody's.
    pub fn secret_seat(&self, stack: &Stack) -> Option<SeatId> {
        self.seat_of(stack.game().mover().filter(|mover| mover.public_picture.is_some())?.name)
    }

    /// Who must answer the game's question, if this seat may not.
    pub fn awaited_by<'a>(&self, id: SeatId, stack: &'a Stack, seats: &Seats) -> Option<Awaited<'a>> {
        if !seats.has_visitors() {
            return None;
        }
        match stack.game().mover().filter(|mover| mover.public_picture.is_some() || !stack.has_screen()) {
            Some(mover) => self.seat_of(mover.name).filter(|&own| own != id).map(|_| Awaited::Player(mover.name)),
            None => (stack.has_screen() && seats[id].visit.is_some()).then_some(Awaited::Owner),
        }
    }

    /// What a seat sees in place of a secret turn that is not its own.
    pub fn public_picture<'a>(&self, id: SeatId, stack: &'a Stack, seats: &Seats) -> Option<&'a dyn Picture> {
        let mover = stack.game().mover().filter(|_| seats.has_visitors())?;
        let is_left_out = seats[id].is_watching() || self.seat_of(mover.name).is_some_and(|own| own != id);
        mover.public_picture.filter(|_| is_left_out)
    }

    fn seat_of(&self, player: &str) -> Option<SeatId> {
        self.0.get(&player.to_uppercase()).copied()
    }
}

impl Awaited<'_> {
    pub fn in_words(&self) -> String {
        match self {
            Self::Owner => "Waiting for the owner.".to_owned(),
            Self::Player(name) => format!("Waiting for {name}."),
        }
    }
}
