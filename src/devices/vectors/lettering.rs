//! A drawing's text for a beam. Small text is left to the terminal's own characters, and the rest is drawn in strokes.

use std::collections::BTreeSet;

use super::paths::straightened;
use super::{Placement, Segment, paths};
use crate::devices::Font;
use crate::machine::picture::{Drawing, Ink, Mark, Point, Rect, Texture, point};

/// One character, placed by the bottom left of a capital.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Letter {
    pub at: Point,
    pub glyph: char,
    /// How many times the font is enlarged, for a letter in strokes. None for one of the terminal's own.
    pub scale: Option<i32>,
}

/// What text needs to know of a terminal's own characters.
pub struct Typesetter<'a> {
    /// From one to the next, in the surface's units.
    pub pitch: f32,
    /// The surface's width.
    pub width: i32,
    /// What the terminal shows for a character.
    pub glyph: &'a dyn Fn(char) -> char,
}

impl Typesetter<'_> {
    pub(super) fn letters(&self, drawing: &Drawing, placement: Placement) -> BTreeSet<Letter> {
        let capital = drawing.capital;
        let mut letters = BTreeSet::new();
        for (index, (mark, _)) in drawing.marks.iter().enumerate() {
            let Mark::Text { at, scale, ref text } = *mark else { continue };
            let advance = drawing.cell.width * scale;
            let first = at.moved(capital.x * scale, (capital.y + capital.height) * scale);
            let base = placement.exactly(first.x as f32, first.y as f32 - 0.5 * scale as f32);
            let lefts = self.lefts(text, base.x as f32, advance as f32 * placement.scale, scale > 1);
            for ((column, c), left) in (0..).zip(text.chars()).zip(lefts) {
                let middle = first.moved(column * advance + capital.width * scale / 2, -capital.height * scale / 2);
                if c == ' ' || is_hidden(middle, &drawing.marks[index..]) {
                    continue;
                }
                // Box drawing would take many strokes, and its stand-ins say as much.
                let is_own = scale == 1 && (c.is_ascii() || !Font::screen().has(c) || ('─'..='▒').contains(&c));
                let at = point(left.round() as i32, base.y);
                letters.insert(if is_own {
                    Letter { at, glyph: (self.glyph)(c), scale: None }
                } else {
                    Letter { at, glyph: c, scale: Some(scale) }
                });
            }
        }
        letters
    }

    /// Where each character starts. If the terminal's are wider than the drawing's, the blanks between words give way.
    fn lefts(&self, text: &str, start: f32, advance: f32, is_stroked: bool) -> Vec<f32> {
        let pitch = if is_stroked { advance } else { self.pitch };
        let chars: Vec<char> = text.chars().collect();
        let mut lefts: Vec<f32> = Vec::new();
        let mut free_from = 0.0_f32;
        for word in chars.chunk_by(|one, next| (*one == ' ') == (*next == ' ')) {
            let excess = word.len() as f32 * (pitch - advance);
            let left = (start + lefts.len() as f32 * advance - excess / 2.0).max(free_from);
            lefts.extend((0..word.len()).map(|column| left + column as f32 * pitch));
            if word[0] != ' ' {
                free_from = left + (word.len() as f32 + 0.6) * pitch;
            }
        }
        let overrun = lefts.last().map_or(0.0, |last| (last + 0.8 * pitch - self.width as f32).max(0.0));
        lefts.iter().map(|left| (left - overrun).max(0.0)).collect()
    }
}

/// Whether one of these later marks covers a letter whose middle is here.
fn is_hidden(middle: Point, later: &[(Mark, Ink)]) -> bool {
    later.iter().any(|(mark, _)| match *mark {
        Mark::Fill(area, Texture::Solid) | Mark::Disc(area) => area.inset(2).contains(middle),
        _ => false,
    })
}

/// A letter as paths through the dots of the screen's font. `dot` is the distance between them.
pub fn letter_strokes(letter: Letter, dot: f32) -> Vec<Vec<Point>> {
    let font = Font::screen();
    let dots = font.dots(letter.glyph);
    let mut lines = BTreeSet::new();
    for &from in dots {
        let has = |right: i32, down: i32| dots.contains(&from.moved(right, down));
        for (right, down) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
            // A diagonal is not drawn across a corner that is there already.
            let cuts_corner = right != 0 && down != 0 && (has(right, 0) || has(0, down));
            if has(right, down) && !cuts_corner {
                lines.insert(Segment::new(from, from.moved(right, down)));
            }
        }
        if (0..9).filter(|index| has(index % 3 - 1, index / 3 - 1)).count() == 1 {
            lines.insert(Segment::new(from, from));
        }
    }
    // The font thickens the ends of this diagonal, which would come out as two small squares.
    if letter.glyph == 'N' {
        let Rect { x, y, width, height } = font.capital;
        let corners =
            [point(x, y + height - 1), point(x, y), point(x + width - 1, y + height - 1), point(x + width - 1, y)];
        lines = corners.windows(2).map(|ends| Segment::new(ends[0], ends[1])).collect();
    }
    let base_line = font.capital.y + font.capital.height - 1;
    let placed = |at: &Point| {
        let right = ((at.x - font.capital.x) as f32 + 0.5) * dot;
        letter.at.moved(right.round() as i32, ((at.y - base_line) as f32 * dot).round() as i32)
    };
    paths(&lines).iter().map(|path| straightened(path, 0.0).iter().map(placed).collect()).collect()
}
