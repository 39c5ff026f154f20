//! The card that F1 lays over the window.

use super::scale::Placement;
use crate::devices::{Font, Frame, Legend};
use crate::machine::picture::{Rgb, Size, point, rect};

const CARD: Rgb = Rgb(236, 229, 206);
const TEXT: Rgb = Rgb(34, 32, 30);
const KEY: Rgb = Rgb(160, 36, 24);
const MARGIN: i32 = 40;
const PITCH: i32 = 36;
const KEY_COLUMNS: i32 = 12;

const WINDOW_KEYS: [(&str, &str); 7] = [
    ("F2", "save the game"),
    ("F3", "back up to your last turn, where the rules allow"),
    ("F4", "print the game on the XGP"),
    ("F5", "the game's rules, or the monitor's commands"),
    ("F8", "sound off and on"),
    ("F12", "screenshot"),
    ("To leave", "close the window; the game is saved"),
];

pub fn paint(legend: &Legend, window: &mut Frame) {
    let font = Font::printer();
    let own = legend.iter().map(|(key, does)| (key.as_str(), does.as_str()));
    let rows: Vec<(&str, &str)> = own.chain([("", "")]).chain(WINDOW_KEYS).collect();
    let columns = KEY_COLUMNS + rows.iter().map(|(_, does)| does.chars().count() as i32).max().unwrap_or(0);
    let size =
        Size { width: columns * font.cell.width + 2 * MARGIN, height: (rows.len() as i32 + 2) * PITCH + 2 * MARGIN };
    let mut card = Frame::new(size, CARD);
    card.text(point(MARGIN, MARGIN - 12), 2, "KEYS", font, TEXT);
    let note = "F1 puts this card away";
    card.text(point(size.width - MARGIN - note.len() as i32 * font.cell.width, MARGIN + 8), 1, note, font, TEXT);
    card.fill(rect(MARGIN, MARGIN + 46, size.width - 2 * MARGIN, 3), KEY);
    for (row, (key, does)) in (2..).zip(rows) {
        card.text(point(MARGIN, MARGIN + row * PITCH), 1, key, font, KEY);
        card.text(point(MARGIN + KEY_COLUMNS * font.cell.width, MARGIN + row * PITCH), 1, does, font, TEXT);
    }
    window.pixels.iter_mut().for_each(|pixel| *pixel = *pixel >> 2 & 0x3f_3f3f);
    Placement::new(size, window.size).paint(&card, None, window);
}
