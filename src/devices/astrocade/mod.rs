//! The Bally Astrocade under BASIC: 160 x 102 pixels of two bits, a 24-key keypad and a three-voice sound chip.
//!
//! Documented: the raster, the colour registers and their boundary, the pixel's shape, the overlay and the chip.
//! Recalled by others but not verified: BASIC's cell, its default colours, its notes and the tint of a pending shift.
//! Ours: the font, the tunes, the hint under BASIC's area, and the commands on some of the words.

mod chip;
mod keypad;
mod palette;
mod panel;
mod teleprinter;

use std::collections::HashMap;
use std::sync::LazyLock;
use std::time::Duration;

use serde::Deserialize;

use super::keyboard::{Action, Keyboard, Local};
use super::pane::Shape;
use super::raster::{self, Raster};
use super::{Device, Display, Font, Frame, Keystroke, Legend, Sound, Tube, TubeKind, buttons};
use crate::machine::game::Cue;
use crate::machine::picture::{Detail, Drawing, Grid, HotSpot, Ink, Point, Size, point, rect};
use crate::machine::seat::{Abilities, Activity, Command, Key, Output, Scene, TextRows};
use crate::machine::text::Spelling;
use keypad::{Keypad, Overlay};
use palette::Registers;
use teleprinter::Teleprinter;

static SPEC: LazyLock<Spec> = LazyLock::new(|| super::built_in(include_str!("../../../hw/astrocade.toml")));
static FONT: LazyLock<Font> = LazyLock::new(|| Font::parse(include_str!("../../../fonts/astrocade.font")));

const TEXT_LEFT: i32 = 2;
const HINT_TOP: i32 = 94;
const KEYS_STAY_LIT: Duration = Duration::from_millis(450);

#[derive(Deserialize)]
struct Spec {
    home_of: Vec<String>,
    raster: Size,
    pixel: Size,
    columns: usize,
    rows: usize,
    rows_under_picture: usize,
    foreground: u8,
    background: u8,
    note_time: u8,
    master: u8,
    scale: [u8; 7],
    keypad: Overlay,
    tunes: HashMap<Cue, Vec<chip::Step>>,
    #[serde(flatten)]
    keyboard: Keyboard,
}

/// The console with its television and its keypad.
pub struct Astrocade {
    printer: Teleprinter,
    keypad: Keypad,
    lit_until: Duration,
    after_escape: bool,
    drawing: Drawing,
    changed: bool,
}

/// The raster in square pixels.
fn screen_size() -> Size {
    Size { width: SPEC.raster.width * SPEC.pixel.width, height: SPEC.raster.height * SPEC.pixel.height }
}

fn spelling() -> Spelling {
    Spelling { lacks_lower_case: true, lacks: "`{|}~".to_owned() }
}

impl Astrocade {
    pub fn new() -> Self {
        Self {
            printer: Teleprinter::default(),
            keypad: Keypad::default(),
            lit_until: Duration::ZERO,
            after_escape: false,
            drawing: FONT.blank_drawing(SPEC.raster),
            changed: true,
        }
    }

    pub fn is_home_of(game: &str) -> bool {
        SPEC.home_of.iter().any(|own| own == game)
    }

    fn registers(&self) -> Registers {
        let tint = self.keypad.pending.map(|shift| SPEC.keypad.shifts[shift].tint);
        // A game's own colours might not be legible on the tint, so there only the border takes it.
        let basic = Registers::basic(SPEC.foreground, tint.unwrap_or(SPEC.background));
        self.drawing.palette.as_ref().map_or(basic, Registers::closest_to)
    }

    fn draw(&mut self, scene: &Scene, now: Duration) -> Drawing {
        let cell = FONT.cell;
        let rows = if scene.picture.is_some() { SPEC.rows_under_picture } else { SPEC.rows };
        let top = (SPEC.rows - rows) as i32 * cell.height;
        let mut drawing = Drawing {
            detail: Detail::Compact,
            spelling: spelling(),
            ..FONT.blank_drawing(Size { height: top, ..SPEC.raster })
        };
        scene.draw_pixels(&mut drawing);

        let open_line = self.printer.advance(&scene.open_line, now);
        let laid = self.printer.pane.lay_out(&open_line, Shape { columns: SPEC.columns, rows, glitch: 1 });
        let place = |row: usize, column: usize| {
            point(TEXT_LEFT + column as i32 * cell.width, top + 1 + row as i32 * cell.height)
        };
        for (row, line) in laid.rows.iter().enumerate() {
            drawing.text(place(row, 0), 1, line, Ink::PEN);
        }
        for (corner, rows) in
            [(place(0, 0), &laid.rows[..]), (point(TEXT_LEFT, HINT_TOP), std::slice::from_ref(&scene.hint))]
        {
            let spots = buttons::locate(&scene.buttons, rows, SPEC.columns);
            drawing.hot_spots.extend(spots.iter().map(|spot| spot.placed(corner, cell)));
        }
        if scene.activity != Activity::Running && !scene.is_cursor_in_picture && self.printer.next_wake().is_none() {
            let at = place(laid.cursor.row, laid.cursor.column);
            drawing.fill(rect(at.x, at.y, FONT.capital.width, FONT.capital.height), Ink::PEN);
        }

        let shift = self.keypad.pending.map(|shift| format!("{} shift: press a key", SPEC.keypad.shifts[shift].name));
        let urgent = shift.is_some() || scene.hint_is_urgent;
        drawing.fill(rect(0, HINT_TOP - 2, SPEC.raster.width, if urgent { cell.height + 2 } else { 1 }), Ink::PEN);
        let ink = if urgent { Ink::BACKGROUND } else { Ink::PEN };
        drawing.text(point(TEXT_LEFT, HINT_TOP), 1, shift.as_ref().unwrap_or(&scene.hint), ink);
        drawing
    }

    fn key_from_keyboard(&mut self, stroke: &Keystroke) -> Option<Key> {
        let Some(action) = SPEC.keyboard.action(stroke) else { return stroke.unbound_key() };
        let key = match (std::mem::replace(&mut self.after_escape, action == Action::Local(Local::Escape)), action) {
            (true, Action::Type('I' | 'i')) => Key::Command(Command::Interrupt),
            _ => action.key()?,
        };
        self.keypad.mirror(&SPEC.keypad, key.clone());
        Some(key)
    }
}

impl Device for Astrocade {
    fn abilities(&self) -> Abilities {
        Abilities {
            columns: SPEC.columns,
            screen: Some(TextRows { under_picture: SPEC.rows_under_picture, without_picture: SPEC.rows }),
            can_erase: true,
            can_animate: true,
            has_page_printer: false,
            has_keypad: true,
            is_printing: false,
            is_slow_paper: false,
            character_time: Duration::ZERO,
            spelling: spelling(),
            key_names: SPEC.keyboard.key_names(),
        }
    }

    fn press(&mut self, stroke: &Keystroke, now: Duration) -> Option<Key> {
        self.changed = true;
        self.lit_until = now + KEYS_STAY_LIT;
        let key = match *stroke {
            Keystroke::Pad { row, column } => self.keypad.press(&SPEC.keypad, (row, column)),
            _ => self.key_from_keyboard(stroke),
        }?;
        self.printer.key_pressed(key.printable(), now);
        Some(key)
    }

    fn receive(&mut self, output: &Output) {
        self.printer.receive(output);
    }

    fn show(&mut self, scene: &Scene, now: Duration) {
        let drawing = self.draw(scene, now);
        let keys_go_dark = now >= self.lit_until && !std::mem::take(&mut self.keypad.lit).is_empty();
        self.changed |= drawing != self.drawing || keys_go_dark;
        self.drawing = drawing;
    }

    fn next_wake(&self) -> Option<Duration> {
        [self.printer.next_wake(), (!self.keypad.lit.is_empty()).then_some(self.lit_until)].into_iter().flatten().min()
    }
}

impl Display for Astrocade {
    fn text(&self) -> String {
        let mut grid = Grid::new(SPEC.rows + 2, SPEC.columns + 1);
        raster::transcribe(&self.drawing, point(0, 0), &mut grid);
        grid.text().chars().map(|c| if c == '\n' { c } else { FONT.nearest(c) }).collect()
    }

    fn screen(&self) -> Frame {
        let mut raster = Raster::new(SPEC.raster);
        let registers = self.registers();
        let Size { width, height } = SPEC.pixel;
        raster.paint(&self.drawing, point(0, 0), 1, &FONT);
        let mut pixels = Vec::with_capacity(raster.pixels.len() * (width * height) as usize);
        for row in raster.pixels.chunks(SPEC.raster.width as usize) {
            let colours = (0..).zip(row).map(|(x, &pixel)| Frame::pixel(registers.colour_at(x, pixel)));
            let line: Vec<u32> = colours.flat_map(|colour| std::iter::repeat_n(colour, width as usize)).collect();
            for _ in 0..height {
                pixels.extend_from_slice(&line);
            }
        }
        Frame { size: screen_size(), pixels }
    }

    fn screen_corner(&self) -> Point {
        let area = panel::screen_area(screen_size());
        point(area.x, area.y)
    }

    fn dot(&self) -> Size {
        SPEC.pixel
    }

    fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    fn take_sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.printer.sounds)
    }

    fn legend(&self) -> &'static Legend {
        &SPEC.keyboard.legend
    }

    fn panel(&self) -> Frame {
        let border = self.keypad.pending.map_or(self.registers().right[0], |shift| SPEC.keypad.shifts[shift].tint);
        panel::compose(&self.screen(), palette::colour(border), &self.keypad)
    }

    fn hot_spots(&self) -> Vec<HotSpot> {
        self.drawing.hot_spots.iter().map(|spot| spot.placed(self.screen_corner(), SPEC.pixel)).collect()
    }

    /// Each of the Astrocade's lines was sent as two of the television's.
    fn tube(&self) -> Option<Tube> {
        let area = panel::TUBE;
        Some(Tube { area, scan_lines: 2 * area.height / SPEC.pixel.height, kind: TubeKind::Television })
    }

    fn panel_keys(&self) -> Vec<(Keystroke, HotSpot)> {
        panel::keys()
    }
}
