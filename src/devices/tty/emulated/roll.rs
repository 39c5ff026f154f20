//! The paper of a printing terminal, which rises from the platen and can be wound back.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::platen::Platen;
use super::stationery::Stationery;
use crate::devices::tty::Model;
use crate::devices::tty::paper::Paper;
use crate::devices::{Frame, Look};
use crate::machine::picture::{Size, point};

/// The period look's picture is wider than 4:3 rather than taller than this, so that long lines suit a wide screen.
const TALLEST: i32 = 1080;
const SHORTEST: i32 = 336;

/// One line of the paper, as it was last drawn.
struct DrawnLine {
    text: String,
    image: Frame,
}

/// Draws a terminal's paper and mechanism in one look.
pub struct RollPainter {
    stationery: Stationery,
    pub size: Size,
    /// The lines in view, by number, so that one more character costs only its own drawing.
    drawn: RefCell<BTreeMap<i64, DrawnLine>>,
}

/// Which part of the paper is in view.
#[derive(Clone, Copy)]
pub struct View {
    /// The height of the machine's front, which is left for the caller to paint.
    pub front: i32,
    /// How many lines the last one is below the head.
    pub wound_back: usize,
}

impl RollPainter {
    pub fn new(model: &Model, look: Look) -> Self {
        let stationery = Stationery::new(model, (look == Look::Period).then_some(model.window.mechanism));
        let width = stationery.width;
        let height = if look == Look::Period { (width * 3 / 4).clamp(SHORTEST, TALLEST) } else { width * 3 / 4 };
        Self { stationery, size: Size { width, height }, drawn: RefCell::default() }
    }

    /// How many whole lines can be read above a front of this height.
    pub fn lines_in_view(&self, front: i32) -> usize {
        (self.platen(front).printing_line() / self.stationery.cell.height + 1).max(1) as usize
    }

    pub fn paint(&self, paper: &Paper, view: View) -> Frame {
        let platen = self.platen(view.front);
        let mut frame = Frame::new(self.size, platen.background());
        let visible = platen.paper();
        let pitch = self.stationery.cell.height;
        let first_kept = paper.lines_dropped as i64;
        let at_head = first_kept + paper.sheet.len() as i64 - 1 - view.wound_back as i64;
        let above = platen.printing_line() / pitch + 1;
        let below = (visible.height - platen.printing_line()) / pitch;
        let numbers = at_head - i64::from(above)..=at_head + i64::from(below);

        let mut drawn = self.drawn.borrow_mut();
        drawn.retain(|number, _| numbers.contains(number));
        for number in numbers {
            let text = usize::try_from(number - first_kept).ok().and_then(|index| paper.sheet.get(index));
            let line = self.draw_line(drawn.remove(&number), number, text.map_or("", String::as_str));
            let top = platen.printing_line() + (number - at_head) as i32 * pitch;
            frame.copy_from(&line.image, point(visible.x, top), visible);
            drawn.insert(number, line);
        }
        platen.paint(&mut frame, paper.sheet.back().map_or(0, |line| line.chars().count()));
        frame
    }

    fn platen(&self, front: i32) -> Platen<'_> {
        Platen { stationery: &self.stationery, bottom: self.size.height - front }
    }

    /// Brings a line up to date, striking only the characters that are new.
    fn draw_line(&self, before: Option<DrawnLine>, number: i64, text: &str) -> DrawnLine {
        let mut line = before
            .filter(|line| text.starts_with(&line.text))
            .unwrap_or_else(|| DrawnLine { text: String::new(), image: self.stationery.blank_line(number) });
        let added = &text[line.text.len()..];
        for (column, c) in (line.text.chars().count()..).zip(added.chars()) {
            self.stationery.strike(&mut line.image, number, column, c);
        }
        line.text.push_str(added);
        line
    }
}
