//! The result of a game, which takes the table's place in each layout.

use super::super::Strength;
use super::super::play::Play;
use super::super::progress::Progress;
use super::{large, small};
use crate::machine::picture::{Bands, Drawing, Grid, Ink, Need, Place, Rect, Room, Style, point, rect};
use crate::machine::text::counted;

const PEN: Ink = Ink::PEN;
/// The options at the end of a game that have buttons: their words, their brief words and their hot spots.
const BUTTONS: [(&str, &str, &str); 2] = [("A  play again", "A AGAIN", "a"), ("V  see how it ended", "V VIEW", "v")];

/// What is shown of a finished game.
pub struct Ending {
    headline: String,
    is_programs_win: bool,
    /// The score and the best run, and for a lone player their record.
    lines: Vec<String>,
    /// The last of those, for the smallest layout.
    brief: String,
}

impl Ending {
    pub fn of(play: &Play, results: &Progress) -> Option<Self> {
        let position = play.position();
        let winner = position.winner()?;
        let mut scores = position.scores().to_vec();
        let best = scores.remove(winner);
        let mut brief = format!("{best} to {}", scores.iter().max()?);
        let mut lines = vec![format!("{brief} in {}", counted(play.turns_played(), "turn"))];
        let gains = play.history.past().map(|(before, _, after)| {
            let mover = before.mover();
            (after.scores()[mover] - before.scores()[mover], mover)
        });
        let (steps, runner) = gains.max()?;
        lines.push(format!("Best run: {steps}, {}", play.players.name(runner)));
        if let Some(has_won) = play.has_beaten_program() {
            let level = play.players.strength;
            let (won, lost) = results.against(level);
            lines.push(format!("Level {level}: won {won}, lost {lost}"));
            brief = format!("Level {level}: {won}-{lost}");
            match Strength::new(if has_won { level.level() + 1 } else { level.level() - 1 }) {
                Some(next) => lines.push(format!("Try level {next} next?")),
                None if has_won => lines.push("That was my best play.".to_owned()),
                None => {}
            }
        }
        let headline = play.players.does(winner, "win").to_uppercase();
        Some(Self { headline, is_programs_win: play.players.is_program(winner), lines, brief })
    }

    /// `buttons` is the room for the buttons, outside the panel.
    pub fn draw_large(&self, drawing: &mut Drawing, panel: Rect, buttons: Rect) {
        drawing.frame(panel, PEN);
        drawing.frame(panel.inset(3), PEN);
        let scale = if self.headline.chars().count() <= 13 { 3 } else { 2 };
        drawing.label(rect(panel.x, panel.y + 14, panel.width, 24), scale, &self.headline, PEN);
        drawing.fill(rect(panel.x + 16, panel.y + 48, panel.width - 32, 1), PEN);
        if self.is_programs_win {
            draw_beetle(drawing, panel.x + 54, panel.y + 60);
        } else {
            draw_cup(drawing, panel.x + 54, panel.y + 62);
        }
        let top = panel.y + 99 - 8 * self.lines.len() as i32;
        for (row, line) in (0..).zip(&self.lines) {
            drawing.text(point(panel.x + 104, top + 16 * row), 1, line, PEN);
        }
        for (row, (text, _, name)) in (0..).zip(BUTTONS) {
            large::draw_button(drawing, rect(buttons.x, buttons.y + 19 * row, buttons.width, 16), 1, text, Some(name));
        }
    }

    pub fn draw_small(&self, drawing: &mut Drawing, panel: Rect) {
        let heading = Rect { height: 18, ..panel };
        let scale = if self.headline.chars().count() <= 9 { 2 } else { 1 };
        drawing.fill(heading, if self.is_programs_win { small::RED } else { small::GREEN });
        drawing.label(heading, scale, &self.headline, if self.is_programs_win { small::YELLOW } else { small::BLUE });
        drawing.label(rect(panel.x, panel.y + 20, panel.width, 7), 1, &self.brief, small::YELLOW);
        for (index, (_, text, name)) in (0..).zip(BUTTONS) {
            let area = rect(panel.x + index * (panel.width / 2 + 1), panel.y + 29, panel.width / 2 - 1, 9);
            drawing.fill(area, small::YELLOW);
            drawing.label(area, 1, text, small::BLUE);
            drawing.hot_spot(area, name);
        }
    }

    /// Fills the table's place, in a box if it has the rows for one.
    pub fn write(&self, grid: &mut Grid) {
        let rim = usize::from(grid.rows() > 5);
        let inside = Room::new(grid.rows() - 2 * rim, grid.columns() - 2 * rim);
        if rim > 0 {
            grid.table(Place::default(), 1, 1, inside, Style::DIM);
        }
        let margin = if inside.rows > 12 { 2 } else { 0 };
        let words = Room { columns: inside.columns - 2 * margin, ..inside };
        grid.within(Place::new(rim, rim + margin), words, |part| {
            let mut bands = Bands::centred(part);
            let is_plain = self.headline.chars().all(|c| c == ' ' || c.is_ascii_uppercase());
            let starred = format!("* * *  {}  * * *", self.headline);
            let is_named = is_plain && inside.rows > 12 && bands.large_name(&self.headline, |_| Style::BOLD)
                || bands.add(Need::Vital, 1, |band| band.centre(0, &starred, Style::BOLD));
            if !is_named {
                bands.text(Need::Vital, &self.headline, Style::BOLD);
            }
            bands.gap();
            self.lines.iter().for_each(|line| bands.text(Need::Useful, line, Style::PLAIN));
            // The headline keeps its row however many lines there are.
            (self.lines.len()..4).for_each(|_| bands.gap());
            bands.write(part);
        });
    }

    /// The buttons, one to a row.
    pub fn write_buttons(&self, grid: &mut Grid) {
        for (row, (text, _, name)) in BUTTONS.into_iter().enumerate() {
            grid.button(row, 0, text, Style::BOLD, name);
        }
    }
}

/// A trophy of 72 pixels each way, from the middle of its top.
fn draw_cup(drawing: &mut Drawing, x: i32, y: i32) {
    for side in [-1, 1] {
        let handle = point(x + 23 * side, y + 17).square(12);
        drawing.disc(handle, PEN);
        drawing.disc(handle.inset(4), Ink::BACKGROUND);
    }
    drawing.fill(rect(x - 22, y, 45, 24), PEN);
    drawing.disc(rect(x - 22, y + 2, 45, 44), PEN);
    drawing.fill(rect(x - 3, y + 44, 7, 16), PEN);
    drawing.polygon([point(x - 6, y + 56), point(x + 6, y + 56), point(x + 15, y + 64), point(x - 15, y + 64)], PEN);
    drawing.fill(rect(x - 20, y + 66, 41, 7), PEN);
    drawing.label(rect(x - 22, y + 4, 45, 30), 2, "21", Ink::BACKGROUND);
}

/// The program's emblem, in the same room.
fn draw_beetle(drawing: &mut Drawing, x: i32, y: i32) {
    for side in [-1, 1] {
        drawing.line(point(x + 4 * side, y + 14), point(x + 13 * side, y + 1), 2, PEN);
        for (hip, knee, foot) in [(34, 26, 16), (46, 46, 52), (58, 63, 75)] {
            drawing.line(point(x, y + hip), point(x + 27 * side, y + knee), 3, PEN);
            drawing.line(point(x + 27 * side, y + knee), point(x + 33 * side, y + foot), 2, PEN);
        }
    }
    drawing.disc(point(x, y + 20).square(10), PEN);
    drawing.disc(rect(x - 19, y + 24, 39, 50), PEN);
    drawing.fill(rect(x - 13, y + 30, 27, 1), Ink::BACKGROUND);
    drawing.fill(rect(x, y + 30, 1, 44), Ink::BACKGROUND);
    for (across, down) in [(-9, 42), (9, 42), (-9, 57), (9, 57)] {
        drawing.disc(point(x + across, y + down).square(3), Ink::BACKGROUND);
    }
}
