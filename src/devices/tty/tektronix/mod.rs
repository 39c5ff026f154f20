//! A Tektronix storage tube with the pictures in vectors, their text below them, and the hint on the last row.
//!
//! The tube keeps all that is written on it, and can only be erased whole. So a change is added to what is stored
//! where that gives the right picture, and otherwise everything is drawn again.

mod beam;
mod crosshair;
mod page;
#[cfg(all(test, unix))]
mod tests;
mod transcript;

use std::collections::VecDeque;
use std::time::Duration;

pub use beam::{GS, TUBE, US};
pub use crosshair::{Crosshair, CrosshairInput};
pub use page::Vectors;

use super::Model;
use super::video::Target;
use crate::devices::vectors::{Letter, SIMPLIFICATIONS, Segment, Tracing, Typesetter};
use crate::devices::{DataDisc, buttons};
use crate::machine::picture::{Drawing, Fraction, Grid, HotSpot, Place, Point, Rect, Style, point};
use crate::machine::seat::{Activity, Output, Scene};
use beam::Beam;
use page::{PLACEMENT, Stroke};
use transcript::Transcript;

/// A picture that would take more bytes is simplified. This leaves room for the text in 6 KB.
const LARGEST_PICTURE: usize = 5200;
/// While a game runs by itself, a finished picture is left this long before it is erased for the next.
const VIEWING_TIME: Duration = Duration::from_secs(5);
const POINTING_HINT: &str = "↑P point";

/// A game's picture, as it was asked for and as it is drawn.
struct Picture {
    drawing: Drawing,
    tracing: Tracing,
    hot_spots: Vec<HotSpot>,
}

/// The text of the last row.
#[derive(Clone, Default)]
struct Hint {
    text: String,
    is_urgent: bool,
}

/// What a storage tube holds, and what it has still to be sent.
pub struct StorageTube {
    spec: Vectors,
    transcript: Transcript,
    picture: Option<Picture>,
    /// The hint on the tube. One that is not urgent stays until the next erase.
    hint: Hint,
    /// All that the tube should show.
    wanted: Tracing,
    stored: Tracing,
    queue: VecDeque<Stroke>,
    cursor: Point,
    beam: Beam,
    pub crosshair: Crosshair,
    /// False in a window, where the mouse takes its place.
    pub hints_at_crosshair: bool,
    needs_setup: bool,
    needs_erase: bool,
    /// When the tube was last drawn on or the game last waited for a key.
    still_since: Duration,
}

impl StorageTube {
    pub fn new(spec: &Vectors, model: &Model) -> Self {
        Self {
            spec: spec.clone(),
            transcript: Transcript::new(model, spec.columns()),
            picture: None,
            hint: Hint::default(),
            wanted: Tracing::default(),
            stored: Tracing::default(),
            queue: VecDeque::new(),
            cursor: Point::default(),
            beam: Beam::default(),
            crosshair: Crosshair::default(),
            hints_at_crosshair: true,
            needs_setup: true,
            needs_erase: true,
            still_since: Duration::ZERO,
        }
    }

    pub fn spec(&self) -> &Vectors {
        &self.spec
    }

    pub fn start_over(&mut self) {
        self.needs_setup = true;
        self.crosshair = Crosshair::default();
        self.erase();
        self.queue = self.spec.strokes(&self.wanted);
    }

    fn erase(&mut self) {
        self.needs_erase |= self.stored != Tracing::default() || self.needs_setup;
        self.stored = Tracing::default();
    }

    pub fn receive(&mut self, output: &Output) {
        self.transcript.receive(output);
    }

    /// `echoed` is the character that a half-duplex terminal has written by itself.
    pub fn note_key(&mut self, echoed: Option<char>) {
        self.transcript.note_key();
        if let Some(glyph) = echoed {
            self.transcript.note_local_echo(glyph);
            if glyph != ' ' && self.beam.is_ready_for_text(self.cursor, self.spec.pitch()) {
                self.stored.letters.insert(Letter { at: self.cursor, glyph, scale: None });
            }
            self.beam = Beam::default();
        }
    }

    /// Returns what can be picked, in points from the top left.
    pub fn show(&mut self, scene: &Scene, target: Target, now: Duration) -> Vec<HotSpot> {
        let is_awaiting_input = scene.activity != Activity::Running;
        let is_drawing = self.needs_erase || !self.queue.is_empty();
        if is_awaiting_input || is_drawing {
            self.still_since = now;
        }
        if is_awaiting_input
            || now >= self.still_since + VIEWING_TIME
            || scene.picture.is_some() != self.picture.is_some()
        {
            self.take_picture(scene, target);
        }
        self.transcript.show(&scene.open_line);
        let hint = Hint { text: self.fitted_hint(scene, target.model), is_urgent: scene.hint_is_urgent };
        if self.hint.is_urgent || hint.is_urgent {
            self.hint = hint.clone();
        }
        let first_row = self.spec.first_text_row(self.picture.is_some());
        let room = self.spec.rows() - 1 - first_row;
        let mut wanted = self.compose(first_row);
        let overflows = self.transcript.rows().len() > room;
        if self.needs_erase || overflows || wanted != self.wanted && !self.stored.can_become(&wanted, PLACEMENT) {
            if !self.needs_erase || overflows {
                self.transcript.start_page(room);
            }
            self.erase();
            self.hint = hint;
            wanted = self.compose(first_row);
        } else if wanted == self.wanted {
            return self.hot_spots(scene, first_row);
        }
        // What may stay on the tube though it is no longer wanted is not considered again.
        self.stored = self.stored.without(&self.stored.without(&wanted));
        self.queue = self.spec.strokes(&wanted.without(&self.stored));
        self.wanted = wanted;
        self.hot_spots(scene, first_row)
    }

    fn fitted_hint(&self, scene: &Scene, model: &Model) -> String {
        let whole = match &scene.hint {
            hint if scene.hint_is_urgent => format!("* {hint} *"),
            hint if self.hints_at_crosshair => format!("{hint}  {POINTING_HINT}"),
            hint => hint.clone(),
        };
        let fitted = if whole.chars().count() > self.spec.columns() { whole.replace("  ", " ") } else { whole };
        fitted.chars().take(self.spec.columns()).map(|c| model.glyph(c)).collect()
    }

    fn take_picture(&mut self, scene: &Scene, target: Target) {
        let Some(picture) = scene.picture else {
            self.picture = None;
            return;
        };
        let blank =
            Drawing { can_erase: false, is_slow: true, spelling: target.model.spelling(), ..DataDisc::blank_picture() };
        let mut drawing = blank.clone();
        picture.draw_pixels(&mut drawing, Fraction::DONE);
        if self.picture.as_ref().is_some_and(|before| before.drawing == drawing) {
            return;
        }
        let typesetter = Typesetter { pitch: self.spec.pitch(), width: TUBE.width, glyph: &|c| target.model.glyph(c) };
        let is_too_long = |tracing: &Tracing| {
            let mut beam = Beam::default();
            let strokes = self.spec.strokes(tracing);
            strokes.iter().map(|stroke| self.spec.encode(stroke, &mut beam, target).len()).sum::<usize>()
                > LARGEST_PICTURE
        };
        let mut drawn = drawing.clone();
        let mut tracing = Tracing::of(&drawn, PLACEMENT, &typesetter);
        for simplify in SIMPLIFICATIONS {
            if is_too_long(&tracing) {
                simplify(&mut drawn);
                tracing = Tracing::of(&drawn, PLACEMENT, &typesetter);
            }
        }
        if is_too_long(&tracing) {
            drawn = blank;
            drawn.as_cells(|grid| picture.draw_cells(grid, Fraction::DONE));
            tracing = Tracing::of(&drawn, PLACEMENT, &typesetter);
        }
        let hot_spots =
            drawn.hot_spots.iter().map(|spot| HotSpot::new(&spot.name, PLACEMENT.area(spot.area))).collect();
        self.picture = Some(Picture { drawing, tracing, hot_spots });
    }

    /// The picture with the text and the hint. It also places the cursor.
    fn compose(&mut self, first_row: usize) -> Tracing {
        let mut page = self.picture.as_ref().map_or_else(Tracing::default, |picture| picture.tracing.clone());
        let rows = self.transcript.rows();
        let hint_row = self.spec.rows() - 1;
        for (row, text) in (first_row..hint_row).zip(&rows).chain([(hint_row, &self.hint.text)]) {
            for (column, glyph) in text.chars().enumerate().filter(|&(_, glyph)| glyph != ' ') {
                page.letters.insert(Letter { at: self.spec.place(row, column), glyph, scale: None });
            }
        }
        let rule = self.spec.place(hint_row - 1, 0).y + 4;
        page.lines.insert(Segment::new(point(0, rule), point(TUBE.width - 1, rule)));
        let column = rows.last().map_or(0, |row| row.chars().count());
        self.cursor = self.spec.place(first_row + rows.len().saturating_sub(1), column);
        page
    }

    fn hot_spots(&self, scene: &Scene, first_row: usize) -> Vec<HotSpot> {
        let mut spots = self.picture.as_ref().map_or(Vec::new(), |picture| picture.hot_spots.clone());
        // A button's words are looked for as the tube spells them.
        let mut buttons = scene.buttons.clone();
        for button in &mut buttons {
            button.text = self.transcript.spelled(&button.text);
        }
        for (top, rows) in [(first_row, self.transcript.rows()), (self.spec.rows() - 1, vec![self.hint.text.clone()])] {
            for HotSpot { name, area } in buttons::locate(&buttons, &rows, self.spec.columns()) {
                spots.push(HotSpot::new(name, self.spec.area(Rect { y: area.y + top as i32, ..area })));
            }
        }
        spots
    }

    /// The letters that the tube holds, each in the nearest cell.
    pub fn text(&self) -> String {
        let mut grid = Grid::new(self.spec.rows(), self.spec.columns() + 1);
        for Letter { at, glyph, .. } in &self.stored.letters {
            let Place { row, column } = self.spec.cell_at(*at);
            grid.put(row, column, &glyph.to_string(), Style::PLAIN);
        }
        grid.text()
    }

    pub fn is_up_to_date(&self) -> bool {
        let is_drawn = !self.needs_erase && self.queue.is_empty();
        let is_cursor_placed = self.beam.is_ready_for_text(self.cursor, self.spec.pitch());
        self.crosshair.is_shown() || is_drawn && is_cursor_placed && !self.crosshair.is_due()
    }

    /// The next few bytes. Each time they leave the terminal ready for the next, or for [`Self::finish`].
    pub fn next(&mut self, target: Target) -> Option<Vec<u8>> {
        if self.is_up_to_date() {
            return None;
        }
        if std::mem::take(&mut self.needs_setup) {
            return Some([vec![US], self.spec.setup.bytes(target.line)].concat());
        }
        if std::mem::take(&mut self.needs_erase) {
            self.beam = Beam::default();
            return target.model.codes.clear.as_ref().map(|code| code.bytes(target.line));
        }
        if let Some(stroke) = self.queue.pop_front() {
            match stroke {
                Stroke::Path(ref path) => {
                    self.stored.lines.extend(path.windows(2).map(|ends| Segment::new(ends[0], ends[1])))
                }
                Stroke::Spot(spot) => _ = self.stored.spots.insert(spot),
                Stroke::Letter(letter) => _ = self.stored.letters.insert(letter),
            }
            return Some(self.spec.encode(&stroke, &mut self.beam, target));
        }
        if !self.beam.is_ready_for_text(self.cursor, self.spec.pitch()) {
            return Some(self.beam.start_text(self.cursor, self.spec.pitch()));
        }
        // After the report, the terminal writes no text until it has had a US.
        self.beam = Beam::default();
        Some(self.crosshair.show())
    }

    /// Erases the tube, so that the shell's text does not land on the picture.
    pub fn finish(&mut self, target: Target) -> Vec<u8> {
        let codes = &target.model.codes;
        let all = [Some(&codes.setup), codes.clear.as_ref(), Some(&codes.finish)];
        std::iter::once(US).chain(all.into_iter().flatten().flat_map(|code| code.bytes(target.line))).collect()
    }
}
