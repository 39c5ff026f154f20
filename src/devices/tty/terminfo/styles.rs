//! The styles and the line drawing of a terminfo entry.

use super::{Capability, Entry, holds};
use crate::devices::tty::codes::{Code, LineDrawing, StyleQuirks, Styles};

/// The characters that pictures use, after the letters by which `acsc` knows them.
const LINE_DRAWING: [(u8, char); 19] = [
    (b'q', '─'),
    (b'x', '│'),
    (b'l', '┌'),
    (b'k', '┐'),
    (b'm', '└'),
    (b'j', '┘'),
    (b't', '├'),
    (b'u', '┤'),
    (b'w', '┬'),
    (b'v', '┴'),
    (b'n', '┼'),
    (b'a', '▒'),
    (b'~', '·'),
    (b'y', '≤'),
    (b'z', '≥'),
    (b'{', 'π'),
    (b'|', '≠'),
    (b'f', '°'),
    (b'}', '£'),
];
/// The bits of `ncv` for standout, reverse, dim and bold.
const OUR_ATTRIBUTES: usize = 1 | 4 | 16 | 32;

impl Entry<'_> {
    /// Whether a change of style takes up a cell, or stays in the screen when its text is overwritten.
    fn marks_the_screen(&self) -> bool {
        self.number("xmc").is_some() || self.has("xhp") || self.has("xt")
    }

    pub(super) fn styles(&self) -> Option<Styles> {
        if self.marks_the_screen() {
            return None;
        }
        let reset = self.text("sgr0");
        let mut plain = reset.or(self.text("rmso"))?.to_vec();
        // Without sgr0 only standout can be ended. A code that both starts and ends a style is of no use.
        let style =
            |name| self.code(name).filter(|_| (reset.is_some() || name == "smso") && self.text(name) != Some(&plain));
        let [bold, dim, reverse] = [style("bold"), style("dim"), style("rev").or_else(|| style("smso"))];
        let underline = style("smul");
        let is_ansi_reset = [&b"\x1b[m"[..], b"\x1b[0m", b"\x1b[0;", b"\x9b0m"].iter().any(|code| holds(&plain, code));
        let usual_colours = self.text("op");
        let can_end_colour = reset.is_some() && (is_ansi_reset || usual_colours.is_some());
        let [blue, green, red, yellow] = self.colours().map(|colour| colour.filter(|_| can_end_colour));
        if let Some(code) = usual_colours.filter(|code| blue.is_some() && !is_ansi_reset && !holds(&plain, code)) {
            plain.extend(code);
        }
        let quirks = StyleQuirks {
            must_end_for_motion: !self.has("msgr"),
            colour_stands_alone: self.number("ncv").is_some_and(|attributes| attributes & OUR_ATTRIBUTES != 0),
            plain_may_end_graphics: true,
        };
        Some(Styles { plain: self.fixed(&plain), bold, dim, underline, reverse, blue, green, red, yellow, quirks })
    }

    /// The codes for blue, green, red and yellow.
    fn colours(&self) -> [Option<Code>; 4] {
        let count = self.number("colors").unwrap_or(0);
        // The bright blue, where there is one, is easier to read on black.
        let blue = if (16..=256).contains(&count) { 12 } else { 4 };
        let (name, numbers) =
            if self.text("setaf").is_some() { ("setaf", [blue, 2, 1, 3]) } else { ("setf", [1, 2, 4, 6]) };
        let colour = self.with_parameters(name).filter(|_| count >= 8);
        numbers.map(|number| Some(self.fixed(&colour.as_ref()?.expanded(&[number]))))
    }

    pub(super) fn graphics(&self) -> Option<LineDrawing> {
        let bare = |name| self.text(name).map(|text| Capability::fixed(text, self.padding()).bytes(&[], 1, None));
        let (on, off) = (bare("smacs"), bare("rmacs"));
        // On some terminals the set is one more style, or its codes also reset the style.
        let is_a_style = ["sgr0", "rmso", "smso", "bold"]
            .into_iter()
            .filter_map(bare)
            .any(|style| [&on, &off].into_iter().flatten().any(|code| holds(code, &style)));
        if on.is_some() && (on == off || off.is_none() || is_a_style) {
            return None;
        }
        let mut set = Vec::new();
        for pair in self.text("acsc")?.chunks_exact(2) {
            let code = pair[1];
            let is_safe = code > 0x80 && code != 0x9b || code.is_ascii_graphic() && on.is_some();
            let glyph = LINE_DRAWING.iter().find(|&&(letter, _)| letter == pair[0]);
            if let Some(&(_, glyph)) = glyph.filter(|_| is_safe && self.unprintable() != Some(code.into())) {
                set.push((glyph, code));
            }
        }
        // A code that is given for several characters only resembles them.
        let all = set.clone();
        set.retain(|&(glyph, code)| all.iter().all(|&(other, its_code)| its_code != code || other == glyph));
        let is_dec = matches!(on.as_deref(), None | Some(b"\x0e" | b"\x1b(0"));
        let off = if on.is_some() { self.joined(&["rmacs"]) } else { Code::default() };
        let graphics = LineDrawing { on: self.joined(&["smacs"]), off, set, is_fragile: !(is_dec && self.has("msgr")) };
        (graphics.code('─').is_some() && graphics.code('│').is_some()).then_some(graphics)
    }
}
