//! Capitals five cells high, for titles and boards on a large screen.

use super::{Grid, Place, Room, Style};

/// The height of a large letter in rows, and its width in dots.
pub const LETTER_ROWS: usize = 5;
/// A letter and the gap after it, in dots.
const PITCH: usize = LETTER_ROWS + 1;

/// Each strip is some characters, and their rows of dots.
#[rustfmt::skip]
const STRIPS: [(&str, [&str; LETTER_ROWS]); 2] = [
    ("ABCDEFGHIJKLMNO", [
        " ###  ####   #### ####  ##### #####  #### #   #  ###    ### #   # #     #   # #   #  ###  ",
        "#   # #   # #     #   # #     #     #     #   #   #      #  #  #  #     ## ## ##  # #   # ",
        "##### ####  #     #   # ####  ####  #  ## #####   #      #  ###   #     # # # # # # #   # ",
        "#   # #   # #     #   # #     #     #   # #   #   #   #  #  #  #  #     #   # #  ## #   # ",
        "#   # ####   #### ####  ##### #      #### #   #  ###   ##   #   # ##### #   # #   #  ###  ",
    ]),
    ("PQRSTUVWXYZ←→↓?", [
        "####   ###  ####   #### ##### #   # #   # #   # #   # #   # #####   #     #     #   ####  ",
        "#   # #   # #   # #       #   #   # #   # #   #  # #   # #     #   #       #    #       # ",
        "####  # # # ####   ###    #   #   # #   # # # #   #     #     #   ##### ##### # # #   ##  ",
        "#     #  #  #  #      #   #   #   #  # #  ## ##  # #    #    #     #       #   ###        ",
        "#      ## # #   # ####    #    ###    #   #   # #   #   #   #####   #     #     #     #   ",
    ]),
];

/// One row of a character's dots. A character that has no large form is blank.
fn dots(sign: char, row: usize) -> &'static str {
    for (signs, rows) in STRIPS {
        if let Some(index) = signs.chars().position(|known| known == sign) {
            return &rows[row][PITCH * index..][..LETTER_ROWS];
        }
    }
    ""
}

/// How many columns each dot can have when so many characters are written large, if they can be at all.
pub(super) fn dot_width(length: usize, room: Room) -> Option<usize> {
    let fits = |width: &usize| room.holds(Room::new(LETTER_ROWS, width * (PITCH * length).saturating_sub(1)));
    [2, 1].into_iter().find(fits)
}

impl Grid {
    /// Writes capitals in the middle of an area, as large as they fit. `style` is asked for each by its place in the text.
    pub fn letter(&mut self, corner: Place, room: Room, text: &str, style: impl Fn(usize) -> Style) {
        let length = text.chars().count();
        let Some(width) = dot_width(length, room) else {
            let left = corner.column + room.columns.saturating_sub(length) / 2;
            for (index, sign) in text.chars().enumerate() {
                self.put(corner.row + room.rows.saturating_sub(1) / 2, left + index, &sign.to_string(), style(index));
            }
            return;
        };
        let top = corner.row + (room.rows - LETTER_ROWS) / 2;
        let left = corner.column + (room.columns + width - width * PITCH * length) / 2;
        for (index, sign) in text.chars().enumerate() {
            for row in 0..LETTER_ROWS {
                for (dot, _) in dots(sign, row).match_indices('#') {
                    self.put(top + row, left + width * (PITCH * index + dot), &"█".repeat(width), style(index));
                }
            }
        }
    }
}
