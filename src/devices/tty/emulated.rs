//! A terminal for those who have none: it shows what the real one would, as the bytes reach it.

use std::time::Duration;

use super::paper::Paper;
use super::video::Video;
use super::{Line, Medium, Model, Renderer, SPEC, Tty};
use crate::devices::{Device, Display, Font, Frame, Keystroke, Legend, Sound, Tube, TubeKind};
use crate::machine::picture::{HotSpot, Rgb, Size, Style, point, rect};
use crate::machine::seat::{Abilities, Key, Output, Scene};

const DARK: Rgb = Rgb(8, 10, 10);
const HUES: [Rgb; 4] = [Rgb(90, 150, 255), Rgb(60, 230, 90), Rgb(255, 80, 70), Rgb(255, 225, 70)];
const MARGIN: i32 = 16;

const CARRIAGE: Rgb = Rgb(58, 56, 52);
const ROLL: Rgb = Rgb(243, 234, 200);
const RIBBON: Rgb = Rgb(40, 34, 52);
const ROLL_MARGIN: i32 = 64;
const ROLL_PITCH: i32 = 30;

pub struct EmulatedTerminal {
    tty: Tty,
    changed: bool,
    sounds: Vec<Sound>,
}

impl EmulatedTerminal {
    pub fn new(model: Model, line: Option<Line>) -> Self {
        // Nothing here prints its own keys.
        let line = line.map(|line| Line { half_duplex: false, ..line });
        Self { tty: Tty::new(model, line), changed: true, sounds: Vec::new() }
    }

    /// Returns whether anything was sent.
    fn carry(&mut self, now: Duration) -> bool {
        let bell_was_due = self.tty.bell_due;
        let sent = !self.tty.transmit(now).is_empty();
        if bell_was_due && !self.tty.bell_due {
            let on_paper = self.tty.model.display == Medium::Paper;
            self.sounds.push(if on_paper { Sound::bell() } else { Sound::beep(800.0, Duration::from_millis(120)) });
        }
        self.changed |= sent;
        sent
    }

    fn shaped(&self, line: &str) -> String {
        line.chars().map(|c| self.tty.model.shapes.get(&c).copied().unwrap_or(c)).collect()
    }

    fn blank_tube(&self, font: &Font) -> Frame {
        let (model, cell) = (&self.tty.model, font.cell);
        let (width, height) = (model.columns as i32 * cell.width, model.rows as i32 * cell.height);
        Frame::new(Size { width: width + 2 * MARGIN, height: height + 2 * MARGIN }, DARK)
    }

    fn colour(&self, style: Style) -> Rgb {
        let Rgb(red, green, blue) = style.hue.map_or(self.tty.model.phosphor, |hue| HUES[hue as usize]);
        let percent = if style.bold || style.hue.is_some() {
            100
        } else if style.dim {
            55
        } else {
            82
        };
        let dimmed = |part: u8| (u32::from(part) * percent / 100) as u8;
        Rgb(dimmed(red), dimmed(green), dimmed(blue))
    }

    fn video_screen(&self, video: &Video) -> Frame {
        let (font, mut frame) = (Font::screen(), self.blank_tube(Font::screen()));
        let Size { width, height } = font.cell;
        let area = |row: usize, column: usize| {
            rect(MARGIN + column as i32 * width, MARGIN + row as i32 * height, width, height)
        };
        for row in 0..video.shown.rows() {
            for (column, cell) in video.shown.row(row).iter().enumerate() {
                let (area, lit) = (area(row, column), self.colour(cell.style));
                let reversed =
                    cell.style.reverse != video.cursor.is_some_and(|at| (at.row, at.column) == (row, column));
                frame.fill(area, if reversed { lit } else { DARK });
                let glyph = self.shaped(&cell.glyph.to_string());
                frame.text(point(area.x, area.y), 1, &glyph, font, if reversed { DARK } else { lit });
            }
        }
        frame
    }

    fn storage_screen(&self, paper: &Paper) -> Frame {
        let (font, mut frame) = (Font::screen(), self.blank_tube(Font::screen()));
        for (row, line) in (0..).zip(&paper.sheet) {
            let cursor = if row as usize + 1 == paper.sheet.len() { "▒" } else { "" };
            let at = point(MARGIN, MARGIN + row * font.cell.height);
            frame.text(at, 1, &(self.shaped(line) + cursor), font, self.tty.model.phosphor);
        }
        frame
    }

    /// The paper rises from a carriage at the bottom, as it does on the machine.
    fn roll(&self, paper: &Paper) -> Frame {
        let font = Font::printer();
        let width = self.tty.model.columns as i32 * font.cell.width + 2 * ROLL_MARGIN;
        let size = Size { width, height: width * 3 / 4 };
        let (mut frame, platen) = (Frame::new(size, CARRIAGE), size.height - 70);
        frame.fill(rect(ROLL_MARGIN / 3, 0, width - 2 * (ROLL_MARGIN / 3), platen), ROLL);
        let tops = (0..).map(|row| platen - 44 - row * ROLL_PITCH).take_while(|&top| top > -ROLL_PITCH);
        for (top, line) in tops.zip(paper.sheet.iter().rev()) {
            frame.text(point(ROLL_MARGIN, top), 1, &self.shaped(line), font, RIBBON);
        }
        let carriage = ROLL_MARGIN + paper.sheet.back().map_or(0, |line| line.chars().count() as i32) * font.cell.width;
        frame.fill(rect(carriage - 8, platen - 6, 32, 24), CARRIAGE);
        frame.text(point(carriage, platen - 22), 1, "▲", font, Rgb(190, 40, 30));
        let plate = format!("{}   ↑G HELP   ↑C STOP", self.tty.model.description.to_uppercase());
        frame.text(point(ROLL_MARGIN, platen + 28), 1, &plate, font, Rgb(170, 165, 150));
        frame
    }
}

impl Device for EmulatedTerminal {
    fn abilities(&self) -> Abilities {
        self.tty.abilities()
    }

    fn press(&mut self, stroke: &Keystroke, now: Duration) -> Option<Key> {
        match stroke {
            Keystroke::Char(c) if !self.tty.model.lower_case => {
                self.tty.press(&Keystroke::Char(c.to_ascii_uppercase()), now)
            }
            _ => self.tty.press(stroke, now),
        }
    }

    fn receive(&mut self, output: &Output) {
        self.tty.receive(output);
    }

    fn show(&mut self, scene: &Scene, now: Duration) {
        // The line has gone on carrying bytes since the last look, however long ago that was.
        while self.tty.next_wake().is_some_and(|wake| wake < now && self.carry(wake)) {}
        self.tty.show(scene, now);
        self.carry(now);
    }

    fn next_wake(&self) -> Option<Duration> {
        self.tty.next_wake()
    }
}

impl Display for EmulatedTerminal {
    fn text(&self) -> String {
        self.tty.text()
    }

    fn screen(&self) -> Frame {
        match (&self.tty.renderer, self.tty.model.display) {
            (Renderer::Video { video, .. }, _) => self.video_screen(video),
            (Renderer::Paper(paper), Medium::Storage) => self.storage_screen(paper),
            (Renderer::Paper(paper), _) => self.roll(paper),
        }
    }

    fn hot_spots(&self) -> Vec<HotSpot> {
        self.tty.hot_spots().iter().map(|spot| spot.placed(point(MARGIN, MARGIN), Font::screen().cell)).collect()
    }

    fn tube(&self) -> Option<Tube> {
        let kind = match self.tty.model.display {
            Medium::Video => TubeKind::Monochrome,
            Medium::Storage => TubeKind::Storage,
            Medium::Paper => return None,
        };
        let Size { width, height } = self.blank_tube(Font::screen()).size;
        Some(Tube { area: rect(0, 0, width, height), scan_lines: height, kind })
    }

    fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    fn take_sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.sounds)
    }

    fn legend(&self) -> &'static Legend {
        &SPEC.keyboard.legend
    }
}
