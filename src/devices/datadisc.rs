//! The Data Disc display: 512 x 480 dots of green, in 40 rows of 6 x 12 cells.
//!
//! Documented: the raster, the cell, the who line on the first two rows, HOLDING on the third, the page printer with
//! its glitches, the underline cursors, the ESC and BREAK commands and the beep's length.
//! Ours: the font, the who line's fields, the hint on the last row, the beep's pitch, and that the screen is redrawn
//! whole, where the real one left a program's picture and the system's text to overwrite each other.

use std::sync::LazyLock;
use std::time::Duration;

use serde::Deserialize;

use super::keyboard::{Action, Keyboard, Local};
use super::pane::{Pane, Shape};
use super::raster::{self, Raster};
use super::{Device, Display, Font, Frame, Keystroke, Legend, Sound, Tube, TubeKind, buttons};
use crate::machine::game::Cue;
use crate::machine::picture::{Drawing, Grid, HotSpot, Ink, Place, Point, Rgb, Size, Texture, point, rect};
use crate::machine::seat::{Abilities, Activity, Command, Key, Output, Scene, TextRows};
use crate::machine::text::Spelling;

static SPEC: LazyLock<Spec> = LazyLock::new(|| super::built_in(include_str!("../../hw/datadisc.toml")));

const HOLDING_ROW: usize = 2;
const HINT_ROW: usize = 39;
/// The hint after ESC or BREAK, which take the next key.
const PREFIX_HINT: &str = "The next key is a display command: I interrupts, and SPACE does nothing.";
/// The cursor is an underline on this scan line of its cell.
const UNDERLINE: i32 = 10;

#[derive(Deserialize)]
struct Spec {
    raster: Size,
    phosphor: Rgb,
    columns: usize,
    picture: Size,
    page: Page,
    page_under_picture: Page,
    beep: Beep,
    #[serde(flatten)]
    keyboard: Keyboard,
}

#[derive(Clone, Copy, Deserialize)]
struct Page {
    top: usize,
    glitches: usize,
    lines: usize,
}

#[derive(Deserialize)]
struct Beep {
    hertz: f32,
    milliseconds: u64,
}

/// ESC or BREAK, with any number typed after it.
#[derive(Clone, Copy)]
struct Prefix {
    is_escape: bool,
    number: Option<usize>,
}

#[derive(Clone, PartialEq)]
struct Contents {
    picture: Option<Drawing>,
    text: Drawing,
    dark_on_light: bool,
}

/// The display and its keyboard.
pub struct DataDisc {
    pane: Pane,
    /// The page printer's place under a picture, which ESC G, L and Y change.
    page: Page,
    prefix: Option<Prefix>,
    /// While the page printer is held, its text as it will be once it is released.
    held: Option<Pane>,
    discarding: bool,
    folds_case: bool,
    who_line: bool,
    contents: Contents,
    changed: bool,
    beep_due: bool,
    /// A beep that is sounding is not started again.
    quiet_from: Duration,
    sounds: Vec<Sound>,
}

impl Page {
    fn rows(self) -> usize {
        (self.glitches * self.lines).min(HINT_ROW - self.top)
    }
}

impl DataDisc {
    pub fn new() -> Self {
        Self {
            pane: Pane::default(),
            page: SPEC.page_under_picture,
            prefix: None,
            held: None,
            discarding: false,
            folds_case: false,
            who_line: true,
            contents: Contents { picture: None, text: Font::screen().blank_drawing(SPEC.raster), dark_on_light: false },
            changed: true,
            beep_due: false,
            quiet_from: Duration::ZERO,
            sounds: Vec::new(),
        }
    }

    /// The space that a game's picture has.
    pub fn blank_picture() -> Drawing {
        Font::screen().blank_drawing(SPEC.picture)
    }

    fn terminal_command(&mut self, prefix: Prefix, letter: char) -> Option<Key> {
        let Prefix { is_escape, number } = prefix;
        if let Some(digit) = letter.to_digit(10) {
            self.prefix = Some(Prefix { is_escape, number: Some((number.unwrap_or(0) * 10 + digit as usize).min(99)) });
        }
        match (letter.to_ascii_uppercase(), number) {
            ('I', _) => return Some(Key::Command(Command::Interrupt)),
            ('C', _) => self.contents.dark_on_light = !is_escape,
            ('W', _) => self.who_line = is_escape,
            ('O', _) => self.discarding = is_escape,
            ('F', _) => self.folds_case = !is_escape,
            ('N', _) => self.page = SPEC.page_under_picture,
            ('G', Some(glitches @ 1..)) => self.page.glitches = glitches,
            ('L', Some(lines @ 1..)) => self.page.lines = lines,
            ('Y', Some(row)) => self.page.top = row.clamp(SPEC.page.top + 1, HINT_ROW) - 1,
            // P and R redraw the page printer and the line editor, as every command does here.
            _ => {}
        }
        self.changed = true;
        None
    }

    fn release(&mut self) {
        if let Some(pane) = self.held.take() {
            self.pane = pane;
        }
    }

    fn write_text(&mut self, scene: &Scene, text: &mut Drawing) {
        let cell = text.cell;
        let at = |place: Place| point((place.column as i32 + 1) * cell.width, place.row as i32 * cell.height);
        let row = |row: usize| at(Place { row, column: 0 });
        let band = |first: usize, rows: usize| rect(0, row(first).y, SPEC.raster.width, rows as i32 * cell.height);
        if self.who_line {
            for (index, line) in who_line(scene).into_iter().enumerate() {
                text.text(row(index), 1, line, Ink::PEN);
            }
        }
        if self.held.is_some() {
            text.text(row(HOLDING_ROW), 1, format!("{:*^width$}", " →HOLDING← ", width = SPEC.columns), Ink::PEN);
        }
        let page = if scene.picture.is_some() { self.page } else { SPEC.page };
        let laid =
            self.pane.lay_out(&scene.open_line, Shape { columns: SPEC.columns, rows: page.rows(), glitch: page.lines });
        text.fill(band(page.top, page.rows()), Ink::BACKGROUND);
        for (index, line) in laid.rows.iter().enumerate() {
            text.text(row(page.top + index), 1, line, Ink::PEN);
        }
        for place in [laid.cursor, laid.line_start].into_iter().filter(|_| !scene.is_cursor_in_picture) {
            let corner = at(Place { row: page.top + place.row, ..place });
            text.fill(rect(corner.x, corner.y + UNDERLINE, 4, 1), Ink::PEN);
        }
        let (words, is_urgent) = match self.prefix {
            Some(_) => (PREFIX_HINT.to_owned(), true),
            None => (scene.hint.clone(), scene.hint_is_urgent),
        };
        for (top, rows) in [(page.top, &laid.rows[..]), (HINT_ROW, std::slice::from_ref(&words))] {
            let spots = buttons::locate(&scene.buttons, rows, SPEC.columns);
            text.hot_spots.extend(spots.iter().map(|spot| spot.placed(row(top), cell)));
        }
        let hint = rect(0, row(HINT_ROW).y, SPEC.raster.width, cell.height);
        if is_urgent {
            text.fill(hint, Ink::PEN);
        } else {
            text.shade(rect(0, hint.y + 1, hint.width, 1), Texture::Checked, Ink::PEN);
        }
        text.text(row(HINT_ROW), 1, &words, if is_urgent { Ink::BACKGROUND } else { Ink::PEN });
    }

    fn picture_origin() -> Point {
        point((SPEC.raster.width - SPEC.picture.width) / 2, SPEC.page.top as i32 * Font::screen().cell.height - 4)
    }
}

/// The legend and the job's line, with only those fields that are true here.
fn who_line(scene: &Scene) -> [String; 2] {
    let queue = match scene.activity {
        Activity::Stopped => "STOPQ",
        Activity::AwaitingInput => "IOWQ",
        Activity::Running => "RUNQ",
    };
    let date = scene.date.format("%b %-d  %A  %H:%M").to_string().to_uppercase();
    let job = match scene.program {
        Some(program) => format!("  1  1,YOU    0  {queue:5}  {}", program.to_uppercase()),
        None => "Take Me I'm Yours!".to_owned(),
    };
    let legend = if scene.program.is_some() { "JOB  PPN    TTY  QUEUE  PROGRAM" } else { "" };
    [format!("{legend}{date:>width$}", width = SPEC.columns - 1 - legend.len()), job]
}

impl Device for DataDisc {
    fn abilities(&self) -> Abilities {
        Abilities {
            columns: SPEC.columns,
            screen: Some(TextRows { under_picture: self.page.rows(), without_picture: SPEC.page.rows() }),
            can_erase: true,
            can_animate: true,
            has_page_printer: true,
            has_keypad: false,
            is_printing: false,
            is_slow_paper: false,
            character_time: Duration::ZERO,
            spelling: Spelling::default(),
            key_names: SPEC.keyboard.key_names(),
        }
    }

    fn press(&mut self, stroke: &Keystroke, _: Duration) -> Option<Key> {
        let Some(action) = SPEC.keyboard.action(stroke) else { return stroke.unbound_key() };
        match (self.prefix.take(), action) {
            (Some(prefix), Action::Type(letter)) => return self.terminal_command(prefix, letter),
            (_, Action::Type(c)) if self.folds_case => return Some(Key::Char(c.to_ascii_uppercase())),
            (_, Action::Local(key @ (Local::Escape | Local::Break))) => {
                self.prefix = Some(Prefix { is_escape: key == Local::Escape, number: None });
            }
            (_, Action::Local(Local::Hold)) if self.held.is_none() => self.held = Some(self.pane.clone()),
            (_, Action::Local(Local::Hold | Local::Release) | Action::Command(Command::Monitor)) => self.release(),
            _ => {}
        }
        action.key()
    }

    fn receive(&mut self, output: &Output) {
        match (output, &mut self.held) {
            (Output::Sound(cue), _) => self.beep_due |= *cue != Cue::Step,
            (Output::Cut, _) => self.discarding = false,
            (Output::Line(_), _) if self.discarding => {}
            (_, Some(held)) => held.receive(output),
            (_, None) => self.pane.receive(output),
        }
    }

    fn show(&mut self, scene: &Scene, now: Duration) {
        if std::mem::take(&mut self.beep_due) && now >= self.quiet_from {
            let length = Duration::from_millis(SPEC.beep.milliseconds);
            self.sounds.push(Sound::beep(SPEC.beep.hertz, length));
            self.quiet_from = now + length;
        }
        let picture = scene.picture.map(|_| {
            let mut drawing = Self::blank_picture();
            scene.draw_pixels(&mut drawing);
            drawing
        });
        let mut text = Font::screen().blank_drawing(SPEC.raster);
        self.write_text(scene, &mut text);
        let contents = Contents { picture, text, ..self.contents };
        self.changed |= contents != self.contents;
        self.contents = contents;
    }

    fn next_wake(&self) -> Option<Duration> {
        None
    }
}

impl Display for DataDisc {
    fn text(&self) -> String {
        let mut grid = Grid::new(HINT_ROW + 1, SPEC.columns + 1);
        if let Some(picture) = &self.contents.picture {
            raster::transcribe(picture, Self::picture_origin(), &mut grid);
        }
        raster::transcribe(&self.contents.text, point(0, 0), &mut grid);
        grid.text()
    }

    fn screen(&self) -> Frame {
        let mut raster = Raster::new(SPEC.raster);
        if let Some(picture) = &self.contents.picture {
            raster.paint(picture, Self::picture_origin(), 1, Font::screen());
        }
        raster.paint(&self.contents.text, point(0, 0), 1, Font::screen());
        raster.coloured(|ink| if (ink != 0) == self.contents.dark_on_light { 0 } else { Frame::pixel(SPEC.phosphor) })
    }

    fn hot_spots(&self) -> Vec<HotSpot> {
        let in_picture = self.contents.picture.iter().flat_map(|picture| &picture.hot_spots);
        let in_picture = in_picture.map(|spot| spot.placed(Self::picture_origin(), Size::PIXEL));
        in_picture.chain(self.contents.text.hot_spots.iter().cloned()).collect()
    }

    fn tube(&self) -> Option<Tube> {
        let Size { width, height } = SPEC.raster;
        Some(Tube { area: rect(0, 0, width, height), scan_lines: height, kind: TubeKind::Monochrome })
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
