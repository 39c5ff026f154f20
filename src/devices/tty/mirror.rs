//! An emulated display, such as the DataDisc, shown dot for dot on a terminal that has sixel.

use std::time::Duration;

use super::video::Target;
use crate::devices::look::highlight;
use crate::devices::sixel::{Patching, SixelArea};
use crate::devices::{Display, Frame};
use crate::machine::picture::{HotSpot, Place, Point, Rect, Rgb, Size, point, rect};
use crate::machine::seat::Scene;

/// The least time between two pictures. A terminal takes far longer over an image than a window does.
const SHORTEST_FRAME: Duration = Duration::from_millis(50);
/// The display draws its own cursor.
const HIDE_CURSOR: &[u8] = b"\x1b[?25l";
pub const SHOW_CURSOR: &[u8] = b"\x1b[?25h";
const LARGEST_ZOOM: i32 = 8;

/// A terminal's screen, as far as images go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PixelScreen {
    pub rows: i32,
    pub columns: i32,
    /// In pixels.
    pub cell: Size,
}

/// A display, and what the terminal has of its picture.
pub struct Mirror {
    pub display: Box<dyn Display>,
    screen: PixelScreen,
    /// How many of the terminal's pixels one of the display's dots takes.
    zoom: Size,
    /// The display's picture, in the terminal's pixels. It starts at the corner of a cell.
    picture: Rect,
    area: SixelArea,
    /// What is under the mouse, in the display's panel.
    hovered: Option<Rect>,
    is_stale: bool,
    drawn_at: Option<Duration>,
    needs_setup: bool,
}

impl PixelScreen {
    /// The largest whole size of a dot at which a display fits, or else what it would need.
    pub fn zoom_for(self, display: &dyn Display) -> Result<Size, String> {
        let dot = display.dot();
        let dots = dots_of(display);
        let width = self.columns * self.cell.width;
        let height = self.rows * self.cell.height;
        let zooms = (1..=LARGEST_ZOOM)
            .map(|across| Size { width: across, height: (across * dot.height + dot.width / 2) / dot.width });
        let fitting = zooms.filter(|zoom| dots.width * zoom.width <= width && dots.height * zoom.height <= height);
        let needed =
            format!("it needs {} x {} pixels, and this terminal has {width} x {height}", dots.width, dots.height);
        fitting.last().ok_or(needed)
    }
}

fn dots_of(display: &dyn Display) -> Size {
    let size = display.screen().size;
    Size { width: size.width / display.dot().width, height: size.height / display.dot().height }
}

impl Mirror {
    pub fn new(display: Box<dyn Display>, screen: PixelScreen) -> Self {
        // In a terminal that has become too small, the picture is cut short until there is room again.
        let zoom = screen.zoom_for(&*display).unwrap_or(Size::PIXEL);
        let dots = dots_of(&*display);
        let fitted = |length: i32, cell: i32, cells: i32| {
            let used = ((length + cell - 1) / cell).min(cells);
            ((cells - used) / 2 * cell, used * cell)
        };
        let (x, width) = fitted(dots.width * zoom.width, screen.cell.width, screen.columns);
        let (y, height) = fitted(dots.height * zoom.height, screen.cell.height, screen.rows);
        let area = SixelArea::new(Frame::new(Size { width, height }, Rgb(0, 0, 0)), screen.cell, Patching::Cells);
        let picture = rect(x, y, width, height);
        Self { display, screen, zoom, picture, area, hovered: None, is_stale: true, drawn_at: None, needs_setup: true }
    }

    pub fn start_over(&mut self) {
        self.needs_setup = true;
    }

    pub fn show(&mut self, scene: &Scene, now: Duration) {
        self.display.show(scene, now);
        // A terminal has only its bell.
        self.display.take_sounds();
        self.is_stale |= self.display.take_change();
        if self.is_stale && self.drawn_at.is_none_or(|time| now >= time + SHORTEST_FRAME) {
            self.is_stale = false;
            self.drawn_at = Some(now);
            self.area.want(self.frame());
        }
    }

    /// The display's screen at the terminal's size. What is left of the last cells repeats its edge.
    fn frame(&self) -> Frame {
        let mut screen = self.display.screen();
        let corner = self.display.screen_corner();
        if let Some(area) = self.hovered {
            highlight(&mut screen, Rect { x: area.x - corner.x, y: area.y - corner.y, ..area }, self.display.tube());
        }
        let dot = self.display.dot();
        let Rect { width, height, .. } = self.picture;
        let source = |at: i32, zoom: i32, dot: i32, length: i32| (at / zoom * dot).min(length - 1) as usize;
        let columns: Vec<usize> =
            (0..width).map(|x| source(x, self.zoom.width, dot.width, screen.size.width)).collect();
        let mut pixels = Vec::with_capacity((width * height) as usize);
        for y in 0..height {
            let row = source(y, self.zoom.height, dot.height, screen.size.height) * screen.size.width as usize;
            pixels.extend(columns.iter().map(|x| screen.pixels[row + x]));
        }
        Frame { size: Size { width, height }, pixels }
    }

    /// What is under the mouse. It is reported by the cell, which may be taller than a row of the display's text.
    pub fn spot_at(&self, cell: Point) -> Option<HotSpot> {
        let Size { width, height } = self.screen.cell;
        let dot = self.display.dot();
        let spots = self.display.hot_spots();
        [height / 2, height / 6, 5 * height / 6].into_iter().find_map(|down| {
            let at = point(cell.x * width + width / 2 - self.picture.x, cell.y * height + down - self.picture.y);
            let at = self
                .display
                .screen_corner()
                .moved(at.x * dot.width / self.zoom.width, at.y * dot.height / self.zoom.height);
            HotSpot::at(&spots, at).cloned()
        })
    }

    pub fn hover(&mut self, cell: Option<Point>) {
        let hovered = cell.and_then(|cell| self.spot_at(cell)).map(|spot| spot.area);
        self.is_stale |= std::mem::replace(&mut self.hovered, hovered) != hovered;
    }

    /// When [`Self::show`] must next be called, though the game has not changed.
    pub fn next_show(&self) -> Option<Duration> {
        let frame = self.is_stale.then(|| self.drawn_at.map_or(Duration::ZERO, |time| time + SHORTEST_FRAME));
        frame.into_iter().chain(self.display.next_wake()).min()
    }

    pub fn is_up_to_date(&self) -> bool {
        self.drawn_at.is_none() || !self.needs_setup && self.area.is_up_to_date()
    }

    pub fn next(&mut self, target: Target) -> Option<Vec<u8>> {
        self.drawn_at?;
        let codes = &target.model.codes;
        if std::mem::take(&mut self.needs_setup) {
            self.area.forget();
            return Some(
                [&codes.setup.bytes(target.line), HIDE_CURSOR, &codes.clear.as_ref()?.bytes(target.line)].concat(),
            );
        }
        let (place, image) = self.area.next(usize::MAX)?;
        let row = place.row + (self.picture.y / self.screen.cell.height) as usize;
        let column = place.column + (self.picture.x / self.screen.cell.width) as usize;
        Some([target.model.address.as_ref()?.bytes(Place { row, column }, target.line), image].concat())
    }

    pub fn finish(&self, target: Target) -> Vec<u8> {
        let codes = &target.model.codes;
        let clear = codes.clear.iter().flat_map(|code| code.bytes(target.line));
        clear.chain(SHOW_CURSOR.iter().copied()).chain(codes.finish.bytes(target.line)).collect()
    }
}
