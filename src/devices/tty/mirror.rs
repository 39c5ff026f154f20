//! An emulated display, such as the DataDisc, shown dot for dot on a terminal that has sixel.

use std::time::Duration;

use super::video::Target;
use crate::devices::look::highlight;
use crate::devices::sixel::{HIDE_CURSOR, Patching, SHOW_CURSOR, SixelArea};
use crate::devices::{Display, Frame};
use crate::machine::picture::{HotSpot, Place, Point, Rect, Rgb, Size, point, rect};
use crate::machine::seat::Scene;

/// The least time between two pictures. A terminal takes far longer over an image than a window does.
const SHORTEST_FRAME: Duration = Duration::from_millis(50);
const LARGEST_ZOOM: i32 = 8;
/// A display that nearly fits may lose this many rows of dots at its top. On the DataDisc they are the who line.
const SPARE_TOP: i32 = 24;

/// A terminal's screen, as far as images go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PixelScreen {
    pub rows: i32,
    pub columns: i32,
    /// In pixels.
    pub cell: Size,
}

/// Where a display's dots are on a terminal.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Fit {
    /// How many of the terminal's pixels a dot takes.
    zoom: Size,
    /// The terminal's pixel at the top left of the first dot. It may be above the screen.
    corner: Point,
    /// The cells that are painted, in pixels: the display and a border.
    painted: Rect,
}

/// A display, and what the terminal has of its picture.
pub struct Mirror {
    pub display: Box<dyn Display>,
    cell: Size,
    fit: Fit,
    area: SixelArea,
    /// What is under the mouse, in the display's panel.
    hovered: Option<Rect>,
    is_stale: bool,
    drawn_at: Option<Duration>,
    needs_setup: bool,
}

impl PixelScreen {
    /// The pixels that images may use. One that reaches the last row makes some terminals scroll.
    fn room(self) -> Size {
        Size { width: self.columns * self.cell.width, height: (self.rows - 1).max(1) * self.cell.height }
    }

    /// Says what is lacking, if a display does not fit.
    pub fn check_room(self, display: &dyn Display) -> Result<(), String> {
        let dots = dots_of(display);
        let Size { width, height } = self.room();
        let least = dots.height - SPARE_TOP;
        if dots.width <= width && least <= height {
            return Ok(());
        }
        Err(format!("it needs {} x {least} pixels, and this terminal has room for {width} x {height}", dots.width))
    }

    /// The display as large as it fits, in the middle. What does not fit at all is cut off at the top and right.
    fn fit(self, display: &dyn Display) -> Fit {
        let dot = display.dot();
        let dots = dots_of(display);
        let room = self.room();
        let zoom_of = |across: i32| Size { width: across, height: (across * dot.height + dot.width / 2) / dot.width };
        let fits = |zoom: &Size| dots.width * zoom.width <= room.width && dots.height * zoom.height <= room.height;
        let zoom = (1..=LARGEST_ZOOM).map(zoom_of).rfind(fits).unwrap_or(Size::PIXEL);
        // Where the picture starts, and where the painted cells start and end.
        let along = |length: i32, cell: i32, room: i32| {
            let start = (room - length).max(0) / 2 / cell * cell;
            let end = (start + length + 2 * cell - 1) / cell * cell;
            (start, (start - cell).max(0), end.min(room))
        };
        let (x, left, right) = along(dots.width * zoom.width, self.cell.width, room.width);
        let (y, top, bottom) = along(dots.height * zoom.height, self.cell.height, room.height);
        let y = if dots.height > room.height { (room.height - dots.height).min(-SPARE_TOP) } else { y };
        Fit { zoom, corner: point(x, y), painted: rect(left, top, right - left, bottom - top) }
    }
}

fn dots_of(display: &dyn Display) -> Size {
    let size = display.screen().size;
    Size { width: size.width / display.dot().width, height: size.height / display.dot().height }
}

impl Mirror {
    pub fn new(display: Box<dyn Display>, screen: PixelScreen) -> Self {
        let fit = screen.fit(&*display);
        let blank = Frame::new(Size { width: fit.painted.width, height: fit.painted.height }, Rgb(0, 0, 0));
        let area = SixelArea::new(blank, screen.cell, Patching::Cells);
        Self { display, cell: screen.cell, fit, area, hovered: None, is_stale: true, drawn_at: None, needs_setup: true }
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

    /// The pixel of the display's panel that one of the terminal's shows.
    fn in_panel(&self, at: Point) -> Point {
        let Fit { zoom, corner, .. } = self.fit;
        let dot = self.display.dot();
        let right = (at.x - corner.x).div_euclid(zoom.width) * dot.width;
        let down = (at.y - corner.y).div_euclid(zoom.height) * dot.height;
        self.display.screen_corner().moved(right, down)
    }

    /// The painted cells. Beyond the tube they have the colour of its corner.
    fn frame(&self) -> Frame {
        let mut panel = self.display.panel();
        let tube = self.display.tube();
        let face = tube.map_or(panel.bounds(), |tube| tube.area);
        let border = panel.pixels[(face.y * panel.size.width + face.x) as usize];
        if let Some(area) = self.hovered {
            highlight(&mut panel, area, tube);
        }
        let Rect { x, y, width, height } = self.fit.painted;
        let columns: Vec<i32> = (x..x + width).map(|x| self.in_panel(point(x, y)).x).collect();
        let mut pixels = Vec::with_capacity((width * height) as usize);
        for row in (y..y + height).map(|y| self.in_panel(point(x, y)).y) {
            for &column in &columns {
                let is_on_face = face.contains(point(column, row));
                pixels.push(if is_on_face { panel.pixels[(row * panel.size.width + column) as usize] } else { border });
            }
        }
        Frame { size: Size { width, height }, pixels }
    }

    /// What is under the mouse. It is reported by the cell, which may be taller than a row of the display's text.
    pub fn spot_at(&self, cell: Point) -> Option<HotSpot> {
        let Size { width, height } = self.cell;
        let spots = self.display.hot_spots();
        let tried = [height / 2, height / 6, 5 * height / 6]
            .map(|down| point(cell.x * width + width / 2, cell.y * height + down));
        tried.into_iter().find_map(|at| HotSpot::at(&spots, self.in_panel(at))).cloned()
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
        let row = place.row + (self.fit.painted.y / self.cell.height) as usize;
        let column = place.column + (self.fit.painted.x / self.cell.width) as usize;
        Some([target.model.address.as_ref()?.bytes(Place { row, column }, target.line), image].concat())
    }

    pub fn finish(&self, target: Target) -> Vec<u8> {
        let codes = &target.model.codes;
        let clear = codes.clear.iter().flat_map(|code| code.bytes(target.line));
        clear.chain(SHOW_CURSOR.iter().copied()).chain(codes.finish.bytes(target.line)).collect()
    }
}
