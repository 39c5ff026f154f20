//! Where each key goes: to a page being read, the monitor, the line editor or the game.

use std::time::Duration;

use super::seat::Seat;
use super::{Command, DIVIDE, GO, Input, Key, Machine, Prompt, RUBOUT, Reply, SeatId};

/// More keys than this, typed while the game is busy, are a stuck key or line noise.
const MOST_AHEAD: usize = 4096;
/// A RETURN that comes later than this after a one-key answer is meant.
const HABIT: Duration = Duration::from_millis(1200);

impl Machine {
    /// `typed_at` is by the typist's own clock, which in a script or a pipe does not run while the game does.
    pub fn press(&mut self, id: SeatId, key: Key, typed_at: Duration) {
        let seat = self.seat(id);
        if typed_at > std::mem::replace(&mut seat.typed_at, typed_at) + HABIT && seat.ahead.is_empty() {
            seat.just_answered = false;
        }
        let playing = self.seat(id).is_playing();
        let was_paused = self.job.as_mut().is_some_and(|job| std::mem::take(&mut job.paused));
        match key {
            Key::Command(Command::Monitor) => self.stop(id),
            _ if was_paused && playing => {}
            Key::Command(Command::Pause) => self.job.iter_mut().for_each(|job| job.paused = playing),
            Key::Command(Command::Help) => self.help_key(id),
            Key::Command(Command::Interrupt) => {
                self.seat(id).just_answered = false;
                let job = self.job.as_mut().filter(|job| playing && job.question.is_none());
                job.into_iter().for_each(|job| job.interrupt_waiting = true);
            }
            Key::Command(Command::Save) => self.save_key(id),
            Key::Command(Command::Print) => self.spool_game(id, super::Printer::Xgp),
            Key::Command(Command::BackUp) if playing => self.back_up_key(id),
            _ if self.seat(id).turns_page_with(key) => {}
            _ if playing => {
                let ahead = &mut self.seat(id).ahead;
                ahead.extend((ahead.len() < MOST_AHEAD).then_some(key));
            }
            _ => self.monitor_key(id, key),
        }
        self.settle();
    }

    /// Gives the prompt one waiting key, if there is one.
    pub(super) fn feed_key(&mut self) -> bool {
        let Some(prompt) = self.job.as_ref().and_then(|job| job.prompt()) else { return false };
        let Some(seat) = self.players().find(|seat| !seat.ahead.is_empty()) else { return false };
        let Some(key) = seat.ahead.pop_front() else { return false };
        if seat.is_habit(key) {
            return true;
        }
        let typed = seat.editor.text();
        let bare_return = key.ends_line() && (!prompt.reply.is_line() || typed.trim().is_empty());
        let input = seat.answer(&prompt, key);
        if bare_return && self.job.as_ref().is_some_and(|job| job.can_be_interrupted()) {
            self.players().for_each(|seat| seat.echo(&prompt.text, ""));
            self.open_options();
        } else if let Some(input) = input {
            let answer = match &input {
                Input::Line(_) => typed,
                _ => key.printable().map(|c| c.to_ascii_uppercase()).into_iter().collect(),
            };
            let echoes = |seat: &&mut Seat| prompt.reply != Reply::Control || seat.is_paper();
            self.players().filter(echoes).for_each(|seat| seat.echo(&prompt.text, &answer));
            match self.job.as_mut().and_then(|job| job.question.take()) {
                Some(question) => self.answer_option(question, input),
                None => self.proceed(input),
            }
        }
        true
    }
}

impl Seat {
    pub(super) fn is_habit(&mut self, key: Key) -> bool {
        std::mem::take(&mut self.just_answered) && key == Key::ENTER
    }

    /// SPACE and RETURN turn the page. Any other key ends the reading, and then counts as typed.
    fn turns_page_with(&mut self, key: Key) -> bool {
        if key.is_nudge() && !self.unread.is_empty() {
            self.turn_page();
            return true;
        }
        let was_reading = !std::mem::take(&mut self.unread).is_empty();
        let covers_game = self.picture_hidden && self.is_playing();
        if covers_game {
            self.reveal_picture();
        }
        let quits = was_reading && matches!(key.printable(), Some('q' | 'Q'));
        quits || covers_game && key.is_nudge()
    }

    fn answer(&mut self, prompt: &Prompt, key: Key) -> Option<Input> {
        let typed = match (prompt.reply, key) {
            (Reply::Text, _) if key.ends_line() => {
                return Some(Input::Line(self.abilities.spelling.read(&self.editor.send())));
            }
            (Reply::Line, _) if key.ends_line() => {
                // A line with no escape in it is taken as it looks, capitals and all.
                let line = self.editor.send();
                return Some(Input::Line(if line.contains('\\') { self.abilities.spelling.read(&line) } else { line }));
            }
            (Reply::Line | Reply::Text, _) => {
                self.edit(match key.printable().filter(|_| prompt.reply == Reply::Text) {
                    Some('←') => Key::Command(Command::Left),
                    Some('→') => Key::Command(Command::Right),
                    _ => key,
                });
                return None;
            }
            (Reply::Control, _) if key.ends_line() => ' ',
            (Reply::Control, Key::Command(Command::Recall)) => '↑',
            (Reply::Control, Key::Command(Command::Erase)) => RUBOUT,
            (Reply::AnyKey, Key::Char('G' | 'g') | Key::Keypad(GO)) => GO,
            (Reply::AnyKey, Key::Char('/')) => DIVIDE,
            (Reply::AnyKey, Key::ENTER) if self.abilities.has_keypad => GO,
            (Reply::AnyKey, Key::ENTER | Key::Word(_)) => ' ',
            _ => key.printable()?.to_ascii_uppercase(),
        };
        self.just_answered = !key.ends_line();
        self.editor.clear();
        Some(Input::Key(typed))
    }
}
