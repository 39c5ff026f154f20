//! The first screen: what can be played, and what to type.

use super::seat::Mode;
use super::{
    Drawing, Found, Grid, Hue, Ink, Machine, Output, Phrase, Picture, Place, Program, Progress, SeatId, Style, point,
    rect,
};

const NAME: &str = "BAUDCADE";
const MOTTO: &str = "Games of computation on period hardware";

pub(super) struct Greeting {
    catalogue: &'static [&'static Program],
}

fn run_command(program: &Program) -> String {
    format!("R {}", program.name.to_uppercase())
}

impl Greeting {
    pub fn new(catalogue: &'static [&'static Program]) -> Self {
        Self { catalogue }
    }

    pub fn games(&self) -> Vec<String> {
        let line = |program: &&Program| format!("{:9}  {}: {}", run_command(program), program.title, program.summary);
        self.catalogue.iter().map(line).collect()
    }

    fn draw_small(&self, drawing: &mut Drawing) {
        let banner = rect(2, 1, drawing.size.width - 4, 18);
        drawing.fill(banner, Ink::PEN);
        drawing.label(banner, 2, NAME, Ink::BACKGROUND);
        for (row, program) in (0..).zip(self.catalogue) {
            drawing.text(point(2, 22 + row * 8), 1, format!("{:10} {}", run_command(program), program.title), Ink::PEN);
        }
    }
}

/// The name as it would be punched in paper tape: a column of holes for each letter's ASCII code, with even parity.
fn draw_punched_tape(drawing: &mut Drawing, top: i32) {
    const PITCH: i32 = 6;
    let frames = drawing.size.width / PITCH;
    drawing.fill(rect(0, top, drawing.size.width, 1), Ink::PEN);
    drawing.fill(rect(0, top + 9 * PITCH + 5, drawing.size.width, 1), Ink::PEN);
    for (frame, letter) in (0..frames).zip(NAME.bytes().chain([0, 0]).cycle()) {
        let (x, code) = (frame * PITCH + PITCH + 1, letter | (letter.count_ones() as u8 & 1) << 7);
        if frame < frames - 1 {
            drawing.fill(rect(x + 1, top + 5 + 3 * PITCH, 2, 2), Ink::PEN);
        }
        for track in (0..8).filter(|track| code >> track & 1 == 1) {
            let y = top + 4 + (track + i32::from(track >= 3)) * PITCH;
            drawing.fill(rect(x, y + 1, 4, 2), Ink::PEN);
            drawing.fill(rect(x + 1, y, 2, 4), Ink::PEN);
        }
    }
}

impl Picture for Greeting {
    fn describe(&self) -> Vec<String> {
        [vec![format!("{NAME}. {MOTTO}."), String::new()], self.games(), vec![String::new()]].concat()
    }

    fn write(&self, grid: &mut Grid, _: Progress) {
        let left = grid.columns().saturating_sub(NAME.len() * 4 + 1) / 2;
        grid.boxes(Place { row: 1, column: left }, 1, NAME.len(), 3, Style::DIM);
        let hues = [Hue::Blue, Hue::Green, Hue::Red, Hue::Yellow].into_iter().cycle();
        for (index, (letter, hue)) in NAME.chars().zip(hues).enumerate() {
            grid.put(2, left + 2 + 4 * index, &letter.to_string(), Style::BOLD.tinted(hue));
        }
        grid.centre(4, MOTTO, Style::PLAIN);
        let (left, pitch) = (grid.columns().saturating_sub(70) / 2, if self.catalogue.len() > 4 { 1 } else { 2 });
        for (index, program) in self.catalogue.iter().enumerate() {
            let row = 7 + pitch * index;
            grid.put(row, left, &run_command(program), Style::BOLD);
            grid.put(row, left + 11, &format!("{}: {}", program.title, program.summary), Style::PLAIN);
        }
    }

    fn draw(&self, drawing: &mut Drawing, _: Progress) {
        if drawing.is_small() {
            return self.draw_small(drawing);
        }
        let width = drawing.size.width;
        drawing.label(rect(0, 2, width, 49), 7, NAME, Ink::PEN);
        for line in 0..7 {
            drawing.fill(rect(0, 8 + line * 7, width, 1), Ink::BACKGROUND);
        }
        drawing.label(rect(0, 56, width, 12), 1, MOTTO, Ink::PEN);
        draw_punched_tape(drawing, 73);
        let pitch = (150 / self.catalogue.len().max(1) as i32).min(48);
        for (row, program) in (0..).zip(self.catalogue) {
            let top = 140 + row * pitch;
            drawing.text(point(6, top), 2, format!(".{}", run_command(program)), Ink::PEN);
            let title = format!("{}. {}.", program.title.to_uppercase(), program.credit);
            drawing.text(point(138, top + 1), 1, title, Ink::PEN);
            drawing.text(point(138, top + 13), 1, super::text::sentence(program.summary), Ink::PEN);
        }
    }
}

impl Machine {
    /// Makes a seat whose user has left ready for the next. The game ends unless someone else still has it.
    pub fn greet_again(&mut self, id: SeatId) {
        if self.seats.iter().all(|seat| seat.mode == Mode::Greeted) {
            self.switch_off();
        }
        self.greet(id);
    }

    /// Says again where things stand, for a seat whose device has been exchanged.
    pub fn reintroduce(&mut self, id: SeatId) {
        if self.job.is_none() {
            return self.greet(id);
        }
        let hint = self.monitor_hint();
        self.seat(id).reveal_picture();
        self.seat(id).say(hint);
    }

    /// Shows a seat the first screen.
    pub fn greet(&mut self, id: SeatId) {
        let example = self.setup.catalogue.first().map_or(String::new(), |program| program.name.to_uppercase());
        let full = format!("Type R {example} and RETURN to play, or HELP {example} for rules. KJOB leaves.");
        let offer = if self.players().next().is_some() {
            Some(Phrase::new("A game is being played now: CONTINUE joins it.", "CONTINUE joins the game."))
        } else {
            let last = self.setup.autosave.then(|| self.last_saved(None).ok()).flatten();
            last.filter(|found| !found.opened.game.is_over()).map(|Found { opened, file, .. }| {
                let name = file.unwrap_or_default();
                let full = format!("RESUME goes on with your last game of {} ({name}).", opened.program.title);
                Phrase::new(full, "RESUME: your last game.")
            })
        };
        let title = self.greeting.describe();
        let seat = self.seat(id);
        seat.mode = Mode::Greeted;
        seat.picture_hidden = false;
        seat.outbox.push(Output::NewPage);
        if seat.is_paper() {
            seat.tell(&title);
        }
        seat.say(Phrase::new(full, "Type a command, then GO."));
        offer.into_iter().for_each(|offer| seat.say(offer));
    }
}
