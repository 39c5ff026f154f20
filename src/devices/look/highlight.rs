//! Showing what is under the pointer. It is drawn on the panel, so that a tube makes it glow like anything else.

use super::light::brighter;
use crate::devices::frame::blend;
use crate::devices::{Frame, Tube, TubeKind};
use crate::machine::picture::{Rect, point};

/// For paper and colour screens: it shows on both white and black.
const AMBER: u32 = 0xff_a010;
/// How much of the highlight's colour, in 256ths, is laid over the area.
const WASH: u32 = 80;
const OUTLINE: u32 = 230;

/// Outlines and tints an area. A tube of one colour does it in a dim shade of that colour.
pub fn highlight(panel: &mut Frame, area: Rect, tube: Option<Tube>) {
    let has_one_colour = tube.is_some_and(|tube| tube.kind != TubeKind::Television);
    let colour = if has_one_colour {
        let brightest = panel.pixels.iter().step_by(3).max_by_key(|&pixel| pixel & 0xff00);
        blend(0, brightest.copied().unwrap_or(AMBER), 150)
    } else {
        AMBER
    };
    let outline = area.inset(-(panel.size.width / 400).max(1));
    let width = panel.size.width as usize;
    for index in outline.spans(panel.size).flatten() {
        let is_inside = area.contains(point((index % width) as i32, (index / width) as i32));
        let pixel = panel.pixels[index];
        let tinted = blend(pixel, colour, if is_inside { WASH } else { OUTLINE });
        // Lit type keeps its full brightness.
        panel.pixels[index] = if has_one_colour && is_inside { brighter(pixel, tinted) } else { tinted };
    }
}
