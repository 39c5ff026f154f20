//! Figures and letters five pixels high, for labels where the screen's own font has no room.

use crate::machine::picture::{Drawing, Ink, Point, rect};

const SIGNS: &str = "0123456789ABCDEFGHIJK";
/// Each sign is three columns and a gap.
const DOTS: [&str; 5] = [
    "### .#. ### ### #.# ### ### ### ### ### .#. ##. .## ##. ### ### .## #.# ### ..# #.#",
    "#.# .#. ..# ..# #.# #.. #.. ..# #.# #.# #.# #.# #.. #.# #.. #.. #.. #.# .#. ..# #.#",
    "#.# .#. ### .## ### ### ### ..# ### ### ### ##. #.. #.# ##. ##. #.# ### .#. ..# ##.",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# #.# #.# #.. #.# #.. #.. #.# #.# .#. #.# #.#",
    "### .#. ### ### ..# ### ### ..# ### ### #.# ##. .## ##. ### #.. .## #.# ### .#. #.#",
];

/// Writes digits and the letters A to K round a middle point. A 1 takes a single column.
pub fn write(drawing: &mut Drawing, middle: Point, text: &str, ink: Ink) {
    let columns_of = |sign: char| if sign == '1' { 1..2 } else { 0..3 };
    let width: usize = text.chars().map(|sign| columns_of(sign).len() + 1).sum();
    let mut x = middle.x - (width as i32 - 1) / 2;
    for sign in text.chars() {
        let Some(index) = SIGNS.find(sign) else { continue };
        for column in columns_of(sign) {
            for (y, row) in (middle.y - 2..).zip(DOTS) {
                if row.as_bytes()[4 * index + column] == b'#' {
                    drawing.fill(rect(x, y, 1, 1), ink);
                }
            }
            x += 1;
        }
        x += 1;
    }
}
