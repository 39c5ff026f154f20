//! What the window shows: the device, the plate, and anything that lies over them. It paints only when it must.

use std::time::Duration;

use anyhow::Result;

use super::system::SystemWindow;
use super::targets::{Effect, Targets};
use crate::devices::look::{Button, Layout, Painter, Plate, highlight, paint_card};
use crate::devices::printer::PageFeed;
use crate::devices::{Display, Look};
use crate::machine::picture::Rect;

/// The least time between two pictures of an animation. It is a little under a sixtieth of a second, so that a game's
/// frame is never made to wait for the next.
const SHORTEST_FRAME: Duration = Duration::from_millis(12);
/// An afterglow that is the only thing moving is painted this often.
const FADING_FRAME: Duration = Duration::from_millis(20);

/// The window's picture.
#[derive(Default)]
pub struct View {
    pub shows_card: bool,
    pub page_feed: Option<PageFeed>,
    /// None until the first picture.
    painter: Option<Painter>,
    /// The area of the panel that is highlighted.
    hovered: Option<Rect>,
    /// The device has changed since it was painted.
    is_stale: bool,
    /// The next picture answers the user, and so does not wait for its frame.
    is_urgent: bool,
    painted_at: Duration,
    /// Something lay over the last picture, so the next must be sent whole.
    was_covered: bool,
}

impl View {
    pub fn note_change(&mut self) {
        self.is_stale = true;
    }

    pub fn note_input(&mut self) {
        self.is_stale = true;
        self.is_urgent = true;
    }

    /// What can be clicked, where it was last painted.
    pub fn targets(&self, display: &dyn Display) -> Option<Targets> {
        Some(Targets::of(display, self.painter.as_ref()?.layout()))
    }

    pub fn next_wake(&self) -> Option<Duration> {
        let fading = self.painter.as_ref().is_some_and(Painter::is_fading).then_some(self.painted_at + FADING_FRAME);
        let stale = self.is_stale.then_some(self.painted_at + SHORTEST_FRAME);
        let feeding = self.page_feed.as_ref().and_then(|feed| feed.next_wake(self.painted_at));
        [fading, stale, feeding].into_iter().flatten().min()
    }

    /// Brings the window up to date, unless it is too soon. `lit` has the plate's buttons whose lamps are on.
    pub fn show(
        &mut self,
        display: &dyn Display,
        look: Look,
        lit: Vec<Button>,
        window: &mut SystemWindow,
        now: Duration,
    ) -> Result<()> {
        let plate = Plate { lit, hovered: self.follow_pointer(display, window) };
        let is_resized = self.painter.as_ref().is_none_or(|painter| painter.canvas.frame.size != window.size());
        let is_due = std::mem::take(&mut self.is_urgent) || self.next_wake().is_some_and(|wake| wake <= now);
        if is_resized || is_due {
            self.is_stale |= is_resized;
            self.paint(display, look, window, now);
        }
        let Some(painter) = &mut self.painter else { return Ok(()) };
        painter.paint_plate(plate);

        let rows = painter.canvas.take_damage();
        if rows.is_empty() && !is_due && !window.events.is_exposed {
            return Ok(());
        }
        let is_covered = self.shows_card || self.page_feed.is_some();
        window.events.is_exposed |= std::mem::replace(&mut self.was_covered, is_covered) || is_covered;
        if !is_covered {
            return window.present(&painter.canvas.frame, rows);
        }
        let mut covered = painter.canvas.clone();
        if let Some(feed) = &self.page_feed {
            feed.paint(&mut covered.frame, now);
        }
        if self.shows_card {
            paint_card(display.legend(), &mut covered);
        }
        window.present(&covered.frame, rows)
    }

    /// Finds what is under the pointer, and returns it if it is a button of the plate.
    fn follow_pointer(&mut self, display: &dyn Display, window: &mut SystemWindow) -> Option<Button> {
        let pointer = window.events.pointer.filter(|_| !self.shows_card);
        let effect = pointer.and_then(|at| Some(self.targets(display)?.at(at)?.effect.clone()));
        window.set_hand(effect.is_some());
        let (hovered, button) = match effect {
            Some(Effect::Stroke(_, area)) => (Some(area), None),
            Some(Effect::Button(button)) => (None, Some(button)),
            None => (None, None),
        };
        self.is_stale |= hovered != self.hovered;
        self.hovered = hovered;
        button
    }

    fn paint(&mut self, display: &dyn Display, look: Look, window: &SystemWindow, now: Duration) {
        self.painted_at = now;
        self.page_feed.take_if(|feed| feed.is_over(now));
        if !std::mem::take(&mut self.is_stale) {
            if let Some(painter) = &mut self.painter {
                painter.fade(now);
            }
            return;
        }
        let mut panel = display.panel();
        let layout = Layout::new(panel.size, display.tube(), look, window.size());
        if self.painter.take_if(|painter| *painter.layout() != layout).is_some() {
            // Something else may be under the pointer now.
            self.is_stale = self.hovered.take().is_some();
        }
        if let Some(area) = self.hovered {
            highlight(&mut panel, area, display.tube());
        }
        self.painter.get_or_insert_with(|| Painter::new(layout)).paint(panel, now);
    }
}
