//! The television with the keypad beside it, as the window shows them.

use super::keypad::{Keypad, Spot};
use super::{FONT, SPEC};
use crate::devices::{Font, Frame, Keystroke};
use crate::machine::picture::{HotSpot, Rect, Rgb, Size, point, rect};

const SIZE: Size = Size { width: 1280, height: 800 };
const TELEVISION: Rect = rect(0, 0, 984, 800);
/// The part of it that a tube shows: nearly 4 by 3, and a whole number of the Astrocade's lines.
pub const TUBE: Rect = rect(0, 22, 984, 756);
const PAD_LEFT: i32 = 990;
const PAD_TOP: i32 = 64;
const KEY_PITCH: Size = Size { width: 72, height: 116 };

const CASE: Rgb = Rgb(30, 27, 26);
const TRIM: Rgb = Rgb(214, 170, 60);
const KEY: Rgb = Rgb(226, 220, 204);
const KEY_SIDE: Rgb = Rgb(128, 122, 110);
const LIT: Rgb = Rgb(255, 236, 90);
const WHITE: Rgb = Rgb(255, 255, 255);
const FADED: Rgb = Rgb(66, 62, 60);

fn cap((row, column): Spot) -> Rect {
    rect(PAD_LEFT + column as i32 * KEY_PITCH.width, PAD_TOP + row as i32 * KEY_PITCH.height + 30, 68, 50)
}

/// Where a key's green, red or blue legend is printed.
fn chip(spot: Spot, shift: usize) -> Rect {
    rect(cap(spot).x + 23 * shift as i32, cap(spot).y - 28, 22, 25)
}

fn spots() -> impl Iterator<Item = Spot> {
    (0..=SPEC.keypad.shift_row()).flat_map(|row| (0..4).map(move |column| (row, column)))
}

fn legends((row, column): Spot) -> &'static [String] {
    SPEC.keypad.rows.get(row).map_or(&[], |keys| &keys[column])
}

/// The keys, and their coloured legends. Clicking a legend enters it without a shift, which the real keypad could not
/// do.
pub fn keys() -> Vec<(Keystroke, HotSpot)> {
    let mut keys = Vec::new();
    for spot @ (row, column) in spots() {
        for (shift, legend) in legends(spot).iter().skip(1).take(3).enumerate() {
            if let Ok(c) = legend.parse() {
                keys.push((Keystroke::Char(c), HotSpot { name: format!("pad {c}"), area: chip(spot, shift) }));
            }
        }
        keys.push((Keystroke::Pad { row, column }, HotSpot { name: format!("pad {row},{column}"), area: cap(spot) }));
    }
    keys
}

fn label(frame: &mut Frame, area: Rect, scale: i32, text: &str, colour: Rgb) {
    frame.text(FONT.blank_drawing(SIZE).centred(area, scale, text), scale, text, &FONT, colour);
}

/// Where a screen of this size lies, inside its border.
pub fn screen_area(Size { width, height }: Size) -> Rect {
    rect((TELEVISION.width - width) / 2, (TELEVISION.height - height) / 2, width, height)
}

/// Draws the window's whole picture: the screen inside its border, and the keypad.
pub fn compose(screen: &Frame, border: Rgb, keypad: &Keypad) -> Frame {
    let mut frame = Frame::new(SIZE, border);
    frame.fill(rect(TELEVISION.width, 0, SIZE.width - TELEVISION.width, SIZE.height), CASE);
    let area = screen_area(screen.size);
    frame.copy_from(screen, point(area.x, area.y), area);
    label(&mut frame, rect(PAD_LEFT, 10, 284, 32), 3, "BASIC", TRIM);
    frame.fill(rect(PAD_LEFT, 50, 284, 2), TRIM);
    for spot in spots() {
        draw_key(&mut frame, spot, keypad);
    }
    frame.fill(rect(PAD_LEFT, 738, 284, 2), TRIM);
    for (row, line) in (0..).zip(["Just type, or click a", "colour and then a key."]) {
        frame.text(point(PAD_LEFT + 10, 744 + 24 * row), 2, line, Font::screen(), KEY);
    }
    frame
}

fn draw_key(frame: &mut Frame, spot: Spot, keypad: &Keypad) {
    let shifts = &SPEC.keypad.shifts;
    let shift = (spot.0 == SPEC.keypad.shift_row()).then(|| &shifts[spot.1]);
    let down = keypad.lit.contains(&spot) || shift.is_some() && keypad.pending == Some(spot.1);
    let area = cap(spot);
    if down {
        frame.fill(area.inset(-2), LIT);
    } else {
        frame.fill(area, KEY_SIDE);
    }
    let top = if down { area.inset(2) } else { Rect { height: area.height - 5, ..area } };
    frame.fill(top, shift.map_or(if down { LIT } else { KEY }, |shift| shift.colour));
    let name = shift.map_or_else(|| &legends(spot)[0], |shift| &shift.name);
    label(frame, top, if name.chars().count() <= 2 { 3 } else { 2 }, name, if shift.is_some() { WHITE } else { CASE });
    // While a shift is pending, only its own legends stay bright.
    for (index, legend) in legends(spot).iter().skip(1).enumerate().filter(|(_, legend)| !legend.is_empty()) {
        let in_force = keypad.pending.is_none_or(|pending| pending == index);
        let colour = if in_force { shifts[index].colour } else { FADED };
        if index < 3 {
            frame.fill(chip(spot, index), colour);
            label(frame, chip(spot, index), 2, legend, if in_force { WHITE } else { KEY_SIDE });
        } else {
            label(frame, rect(area.x, area.y + area.height + 3, area.width, 20), 2, legend, colour);
        }
    }
}
