//! Asking a terminal emulator whether it has sixel, and how large its cells are.

use crate::machine::picture::Size;

/// The cell's size, and then the terminal's features. Many ignore the first, so the reply to the second ends the wait.
pub const SIXEL_QUERY: &[u8] = b"\x1b[16t\x1b[c";

/// A VT340's, which is assumed of a terminal that does not say.
const USUAL_CELL: Size = Size { width: 10, height: 20 };

fn is_likely(cell: &Size) -> bool {
    (2..=100).contains(&cell.width) && (4..=200).contains(&cell.height)
}

/// What a terminal has answered so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SixelAnswer {
    pub has_sixel: Option<bool>,
    /// In pixels.
    cell: Option<Size>,
}

impl SixelAnswer {
    /// The cell to draw for. What the system has `measured` is the fresher after a change of font, but not every
    /// terminal tells the system its pixels.
    pub fn best_cell(self, measured: Option<Size>) -> Size {
        measured.filter(is_likely).or(self.cell).unwrap_or(USUAL_CELL)
    }

    /// Takes a reply, without the `ESC [` that starts it.
    pub(super) fn note(&mut self, reply: &str) {
        const FIRST_WITH_FEATURES: i32 = 62;
        const SIXEL: i32 = 4;
        let numbers = |text: &str| -> Vec<i32> { text.split(';').filter_map(|number| number.parse().ok()).collect() };
        if let Some(features) = reply.strip_prefix('?').and_then(|rest| rest.strip_suffix('c'))
            && let [class, features @ ..] = &numbers(features)[..]
        {
            self.has_sixel = Some(*class >= FIRST_WITH_FEATURES && features.contains(&SIXEL));
        } else if let Some(&[6, height, width]) = reply.strip_suffix('t').map(numbers).as_deref() {
            self.cell = Some(Size { width, height }).filter(is_likely).or(self.cell);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(reply: &str) -> SixelAnswer {
        let mut answer = SixelAnswer::default();
        answer.note(reply);
        answer
    }

    #[test]
    fn a_four_means_sixel_only_after_a_class_of_62_or_more() {
        let replies = ["?63;1;2;4;6;9c", "?62;4c", "?62;c", "?64;1;2;6;44c", "?1;4c", "?4;6c"];
        assert_eq!(replies.map(|reply| after(reply).has_sixel.unwrap()), [true, true, false, false, false, false]);
    }

    #[test]
    fn a_cell_is_given_height_first_and_is_never_empty() {
        assert_eq!(after("6;20;9t").cell, Some(Size { width: 9, height: 20 }));
        assert_eq!([after("6;0;0t"), after("4;400;639t")], [SixelAnswer::default(); 2]);
    }
}
