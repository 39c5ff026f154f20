//! An exhibit's free screens, which show each game playing itself.
//!
//! The game runs in a job of its own, where a seat with no device types its keys and the line's seat watches.

use std::time::Duration;

use super::TimeSharing;
use super::idle::Activity;
use crate::machine::game::{GameSpec, Seed};
use crate::machine::job::JobId;
use crate::machine::monitor::run_command;
use crate::machine::seat::{Abilities, HostEvent, Key, SeatId, TextRows, Visit};
use crate::machine::text::Phrase;
use crate::machine::{JobSetup, Machine};

/// How long the first screen stays before each game.
pub const FIRST_SCREEN_SHOWN: Duration = Duration::from_secs(15);
const BETWEEN_MOVES: Duration = Duration::from_millis(1500);
/// On a slow line, each move also gets the time of so many characters.
const CHARACTERS_A_MOVE: u32 = 600;
/// The moves' worth of time for which the end stays on show.
const LAST_PAUSES: usize = 2;

/// One game playing itself.
pub struct Demonstration {
    pub job: JobId,
    player: SeatId,
    spec: &'static GameSpec,
    /// The game's place among those that the line offers.
    index: usize,
    moves_made: usize,
    pause: Duration,
    /// When the next move is due.
    pub due: Duration,
}

fn type_at(seat: SeatId, keys: &str, machine: &mut Machine) {
    for c in keys.chars() {
        machine.press(seat, if c == '\r' { Key::ENTER } else { Key::Char(c) }, machine.now);
    }
}

impl TimeSharing {
    pub(super) fn begin_demonstration(&mut self, seat: SeatId, index: usize, machine: &mut Machine) {
        let setup = &self.lines[&seat].setup;
        let games = setup.game.map_or_else(|| machine.shared.catalogue.games().to_vec(), |game| vec![game]);
        let spec = games[index % games.len()];
        let Some(abilities) = machine.seat(seat).filter(|seat| !seat.is_paper()).map(|seat| seat.abilities().clone())
        else {
            // Paper stays still. A window may have a screen again by the next time.
            self.line(seat).activity = Activity::new(false, true, machine.now);
            return;
        };
        let services = (self.setup.services)(None, setup);
        let job = machine.add_job(JobSetup { services, seed: Seed(0), autosaves: false });
        let pause = BETWEEN_MOVES + CHARACTERS_A_MOVE * abilities.character_time;
        // With so many rows, no text makes the player turn a page.
        let screen = Some(TextRows { under_picture: 1000, without_picture: 1000 });
        let player = machine.add_seat_at(job, Abilities { screen, ..abilities });
        let full = format!("{} is playing itself. Press any key to play.", spec.title);
        let caption = Phrase::new(full, "DEMO. Press any key").on_keypad("DEMO. Press any key");
        machine.with_seat(seat, |seat| seat.outbox.notify_host(HostEvent::Reset));
        machine.move_seat(seat, job, Some(Visit { joined_with: None, caption }));
        type_at(player, &(run_command(spec) + "\r"), machine);
        let due = machine.now + 2 * pause;
        self.line(seat).activity =
            Activity::Demonstrating(Demonstration { job, player, spec, index, moves_made: 0, pause, due });
    }

    pub(super) fn continue_demonstration(&mut self, seat: SeatId, machine: &mut Machine) {
        let Activity::Demonstrating(shown) = &mut self.line(seat).activity else { return };
        shown.due = machine.now + shown.pause;
        machine.take_output(shown.player);
        if machine.is_busy(shown.player) {
            return;
        }
        let moves = shown.spec.extras.exhibit.demonstration;
        type_at(shown.player, moves.get(shown.moves_made).unwrap_or(&""), machine);
        shown.moves_made += 1;
        if shown.moves_made > moves.len() + LAST_PAUSES {
            self.end_demonstration(seat, machine);
        }
    }

    /// Goes back to the first screen, until the next game's turn.
    pub(super) fn end_demonstration(&mut self, seat: SeatId, machine: &mut Machine) {
        self.go_home(seat, machine);
        self.drop_demonstration(seat, machine);
    }

    /// Ends a demonstration for someone who has pressed a key. Returns whether there was one.
    ///
    /// A digit then starts its game. On a line that has only one game, any key does.
    pub(super) fn interrupt_demonstration(&mut self, seat: SeatId, key: Option<char>, machine: &mut Machine) -> bool {
        let is_shown = matches!(self.lines[&seat].activity, Activity::Demonstrating(_));
        if is_shown {
            machine.with_seat(seat, |seat| seat.outbox.notify_host(HostEvent::Reset));
            let has_one_game = self.lines[&seat].setup.game.is_some();
            if let Some(digit) = if has_one_game { Some('1') } else { key.filter(char::is_ascii_digit) } {
                machine.at_seat(seat, |session| session.put_key_first(seat, Key::Char(digit)));
            }
            self.end_demonstration(seat, machine);
            self.note_key(seat, machine);
        }
        is_shown
    }

    /// Removes the job of any demonstration that a line's seat has left.
    pub(super) fn drop_demonstration(&mut self, seat: SeatId, machine: &mut Machine) {
        let activity = &mut self.line(seat).activity;
        if let Activity::Demonstrating(Demonstration { job, index, .. }) = *activity {
            machine.remove_job(job);
            *activity = Activity::Free { demonstration: Some((index + 1, machine.now + FIRST_SCREEN_SHOWN)) };
        }
    }
}
