//! How a device looks in a window: scaled to fit, on a tube in its cabinet or plain, and with the plate of buttons.
//!
//! Only rows that change are painted again, and time is passed in.

mod afterglow;
mod canvas;
mod card;
mod glow;
mod highlight;
mod layout;
mod light;
mod plate;
mod scale;
mod surround;
#[cfg(test)]
mod tests;
mod tube;

use std::time::Duration;

pub use canvas::Canvas;
pub use card::paint_card;
pub use highlight::highlight;
pub use layout::Layout;
pub use plate::{Button, DEVICES, Plate};

use super::{Display, Frame, Look};
use crate::machine::picture::Size;
use scale::Scaler;
use tube::FacePainter;

/// The most that a screenshot of a tube measures. It is enough for scan lines to show.
const SCREENSHOT: Size = Size { width: 1600, height: 1080 };

/// Keeps a canvas showing a device's panel. It serves one layout, and is replaced when that changes.
pub struct Painter {
    layout: Layout,
    pub canvas: Canvas,
    tube: Option<FacePainter>,
    flat: Option<Scaler>,
    /// What the canvas shows.
    panel: Option<Frame>,
    plate: Option<Plate>,
}

impl Painter {
    pub fn new(layout: Layout) -> Self {
        let mut canvas = Canvas::new(layout.window);
        if layout.look == Look::Period {
            surround::paint(layout.mounted.as_ref(), &mut canvas.frame);
        }
        let tube = layout.mounted.as_ref().map(FacePainter::new);
        let flat = layout
            .flat
            .map(|flat| Scaler::new(Size { width: flat.source.width, height: flat.source.height }, flat.area));
        Self { layout, canvas, tube, flat, panel: None, plate: None }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Whether an afterglow is still dying away, so that [`Painter::fade`] has something to do.
    pub fn is_fading(&self) -> bool {
        self.tube.as_ref().is_some_and(FacePainter::is_fading)
    }

    /// Shows a panel, which must be of the size that the layout was made for.
    pub fn paint(&mut self, panel: Frame, now: Duration) {
        if let Some((scaler, flat)) = self.flat.as_mut().zip(self.layout.flat) {
            for (y, span) in flat.source.spans(panel.size).enumerate() {
                let row = &panel.pixels[span.clone()];
                if self.panel.as_ref().is_none_or(|before| before.pixels.get(span) != Some(row)) {
                    scaler.set_row(y, row);
                }
            }
            scaler.paint(&mut self.canvas, |_, _| {});
        }
        self.panel = Some(panel);
        self.fade(now);
    }

    /// Lets time pass on the tube.
    pub fn fade(&mut self, now: Duration) {
        if let Some((tube, panel)) = self.tube.as_mut().zip(self.panel.as_ref()) {
            tube.paint(panel, &mut self.canvas, now);
        }
    }

    pub fn paint_plate(&mut self, plate: Plate) {
        if let Some((shape, piece)) = self.layout.plate
            && self.plate.as_ref() != Some(&plate)
        {
            Scaler::paint_once(&plate.draw(shape), piece.area, &mut self.canvas);
            self.plate = Some(plate);
        }
    }
}

/// A device's picture for a file: dot for dot in the sharp look, and a tube as a large window shows it in the other.
pub fn screenshot(display: &dyn Display, look: Look) -> Frame {
    if look == Look::Sharp || display.tube().is_none() {
        return display.screen();
    }
    let panel = display.panel();
    let mut painter = Painter::new(Layout::without_plate(panel.size, display.tube(), look, SCREENSHOT));
    painter.paint(panel, Duration::ZERO);
    painter.canvas.frame
}
