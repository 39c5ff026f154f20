//! Ways to make a drawing cheaper to draw in vectors.

use crate::machine::picture::{Drawing, Mark, point};

/// A letter in a box no larger than this, in pixels, can do without the box.
const SMALL_BOX: i32 = 14;
const SMALLEST_RING: i32 = 4;

/// The one that loses least comes first.
pub const SIMPLIFICATIONS: [fn(&mut Drawing); 2] = [drop_small_boxes, reduce_small_shapes];

/// Takes away the small boxes and discs that hold a letter.
fn drop_small_boxes(drawing: &mut Drawing) {
    let middle = point(drawing.capital.x + drawing.capital.width / 2, drawing.capital.y + drawing.capital.height / 2);
    let mut letters = Vec::new();
    for (mark, _) in &drawing.marks {
        if let Mark::Text { at, scale: 1, .. } = mark {
            letters.push(at.moved(middle.x, middle.y));
        }
    }
    drawing.marks.retain(|(mark, _)| match *mark {
        Mark::Fill(area, _) | Mark::Disc(area) => {
            area.width.max(area.height) > SMALL_BOX || !letters.iter().any(|&letter| area.contains(letter))
        }
        _ => true,
    });
}

/// Makes the smallest rings dots, and each small triangle a line to its first corner.
fn reduce_small_shapes(drawing: &mut Drawing) {
    for (mark, _) in &mut drawing.marks {
        if let Mark::Disc(area) = mark
            && area.width == SMALLEST_RING
        {
            *area = area.inset(1);
        } else if let Mark::Polygon(corners) = mark
            && let [tip, left, right] = corners[..]
            && [left, right].iter().all(|&corner| tip.square(SMALL_BOX / 2).contains(corner))
        {
            *mark = Mark::Line { from: point((left.x + right.x) / 2, (left.y + right.y) / 2), to: tip, width: 1 };
        }
    }
}
