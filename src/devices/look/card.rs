//! The card of keys that is laid over the window.

use super::Canvas;
use super::layout::centred;
use super::scale::Scaler;
use crate::devices::{Font, Frame, Legend};
use crate::machine::picture::{Rgb, Size, point, rect};

const CARD: Rgb = Rgb(236, 229, 206);
const TEXT: Rgb = Rgb(34, 32, 30);
const KEY: Rgb = Rgb(160, 36, 24);
const MARGIN: i32 = 40;
const PITCH: i32 = 36;
const KEY_COLUMNS: i32 = 12;

const WINDOW_KEYS: [(&str, &str); 9] = [
    ("F1", "how to play, or the monitor's commands"),
    ("F2, F4", "save the game; print it on the XGP"),
    ("F3", "back up to your last turn, where the rules allow"),
    ("F6", "the next device; with Shift, the one before"),
    ("F7, F8", "the period or the sharp look; sound off and on"),
    ("F12", "screenshot"),
    ("Ctrl-V", "paste"),
    ("Mouse", "click what lights up; the wheel scrolls"),
    ("To leave", "close the window; the game is saved"),
];

/// Dims the window, and lays over it a card with a device's keys and the window's own.
pub fn paint_card(legend: &Legend, window: &mut Canvas) {
    let font = Font::printer();
    let own = legend.iter().map(|(key, does)| (key.as_str(), does.as_str()));
    let rows: Vec<(&str, &str)> = own.chain([("", "")]).chain(WINDOW_KEYS).collect();
    let columns = KEY_COLUMNS + rows.iter().map(|(_, does)| does.chars().count() as i32).max().unwrap_or(0);
    let size =
        Size { width: columns * font.cell.width + 2 * MARGIN, height: (rows.len() as i32 + 2) * PITCH + 2 * MARGIN };
    let mut card = Frame::new(size, CARD);
    card.text(point(MARGIN, MARGIN - 12), 2, "KEYS", font, TEXT);
    let note = "F10 puts this card away";
    card.text(point(size.width - MARGIN - note.len() as i32 * font.cell.width, MARGIN + 8), 1, note, font, TEXT);
    card.fill(rect(MARGIN, MARGIN + 46, size.width - 2 * MARGIN, 3), KEY);
    for (row, (key, does)) in (2..).zip(rows) {
        card.text(point(MARGIN, MARGIN + row * PITCH), 1, key, font, KEY);
        card.text(point(MARGIN + KEY_COLUMNS * font.cell.width, MARGIN + row * PITCH), 1, does, font, TEXT);
    }
    for pixel in &mut window.frame.pixels {
        *pixel = *pixel >> 2 & 0x3f_3f3f;
    }
    Scaler::paint_once(&card, centred(size, window.frame.size, 0.92), window);
}
