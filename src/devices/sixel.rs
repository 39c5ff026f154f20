//! Keeps an area of a terminal's screen like a frame, by sending the parts that change as small sixel images.

use std::io::Write;
use std::ops::Range;

use super::Frame;
use crate::machine::picture::{Place, Rect, Size, rect};

/// Every terminal with sixel has these two.
pub const HIDE_CURSOR: &[u8] = b"\x1b[?25l";
pub const SHOW_CURSOR: &[u8] = b"\x1b[?25h";

pub const END_OF_IMAGE: &[u8] = b"\x1b\\";

/// A pixel that matches no other, for one whose colour on the screen is not known.
const UNKNOWN: u32 = u32::MAX;
/// The rows of pixels in one character of an image.
const BAND: i32 = 6;
/// The most rows in an image of whole cells, so that two distant changes do not send all between them.
const MOST_WHOLE_ROWS: i32 = 3;
/// xterm cuts off a wider image.
const WIDEST_IMAGE: i32 = 1000;
/// Changes with fewer columns than this between them may be painted as one.
const NEAR: usize = 8;
/// A character that comes this often is sent once, with a count.
const SHORTEST_REPEAT: usize = 4;

/// How a terminal treats the images that it is sent.
#[derive(Clone, Copy)]
pub enum Patching {
    /// As a VT340 does: it has one bitmap, so only changed pixels are sent. It numbers colours in the order that they
    /// are defined, so each image defines these, in this order, as far as the last that it uses.
    Pixels(&'static [u32]),
    /// An image may replace all that its cells held, so they are sent whole.
    Cells,
}

/// The pixels of an area that starts at a cell's corner.
pub struct SixelArea {
    /// What the terminal shows once it has had the images so far.
    shown: Frame,
    wanted: Frame,
    cell: Size,
    patching: Patching,
    /// The row of pixels at which the search for changes goes on, so that a part that keeps changing starves no other.
    next_row: i32,
    /// The area of the last image, unless the screen has been cleared since.
    last_image: Option<Rect>,
}

impl SixelArea {
    /// The frame is a whole number of cells each way.
    pub fn new(wanted: Frame, cell: Size, patching: Patching) -> Self {
        let shown = Frame { size: wanted.size, pixels: vec![UNKNOWN; wanted.pixels.len()] };
        Self { shown, wanted, cell, patching, next_row: 0, last_image: None }
    }

    /// The frame has the size of the first.
    pub fn want(&mut self, frame: Frame) {
        self.wanted = frame;
    }

    /// Notes that the screen has been cleared, or its contents lost.
    pub fn forget(&mut self) {
        if self.last_image.take().is_some() {
            self.shown.pixels.fill(UNKNOWN);
            self.next_row = 0;
        }
    }

    /// Notes that the last image was cut short.
    pub fn forget_last_image(&mut self) {
        for span in self.last_image.iter().flat_map(|area| area.spans(self.wanted.size)) {
            self.shown.pixels[span].fill(UNKNOWN);
        }
    }

    /// What has been sent, with black for the rest.
    pub fn shown(&self) -> Frame {
        let pixels = self.shown.pixels.iter().map(|&pixel| if pixel == UNKNOWN { 0 } else { pixel }).collect();
        Frame { size: self.shown.size, pixels }
    }

    pub fn is_up_to_date(&self) -> bool {
        self.shown.pixels == self.wanted.pixels
    }

    /// The columns of a row that have changed, from the first to the last.
    fn changes(&self, y: i32) -> Option<Range<i32>> {
        let row = (y * self.wanted.size.width) as usize..((y + 1) * self.wanted.size.width) as usize;
        let shown = &self.shown.pixels[row.clone()];
        let wanted = &self.wanted.pixels[row];
        if shown == wanted {
            return None;
        }
        let differs = |&x: &usize| shown[x] != wanted[x];
        Some((0..shown.len()).find(differs)? as i32..(0..shown.len()).rfind(differs)? as i32 + 1)
    }

    /// The cells that the next image may cover.
    fn next_area(&self) -> Option<Rect> {
        let Size { width, height } = self.cell;
        let bottom = self.wanted.size.height;
        let first = (self.next_row..bottom).chain(0..self.next_row).find(|&y| self.changes(y).is_some())?;
        let mut rows = first / height * height..first + 1;
        let mut columns = self.changes(first)?;
        let end = match self.patching {
            Patching::Pixels(_) => bottom,
            Patching::Cells => bottom.min(rows.start + MOST_WHOLE_ROWS * height),
        };
        for y in rows.start..end {
            if let Some(changed) = self.changes(y) {
                columns = columns.start.min(changed.start)..columns.end.max(changed.end);
                rows.end = y + 1;
            }
        }
        let whole = |length: i32, unit: i32| (length + unit - 1) / unit * unit;
        rows.end = whole(rows.end, height);
        let left = columns.start / width * width;
        let across = (whole(columns.end, width) - left).min(WIDEST_IMAGE / width * width);
        Some(rect(left, rows.start, across, rows.len() as i32))
    }

    /// The next image, and the cell to put the cursor in for it. It has about `most_bytes` at most.
    pub fn next(&mut self, most_bytes: usize) -> Option<(Place, Vec<u8>)> {
        let mut area = self.next_area()?;
        let (colours, most_bytes) = match self.patching {
            Patching::Pixels(colours) => (colours.to_vec(), most_bytes),
            Patching::Cells => (self.take_whole(area), usize::MAX),
        };
        let mut bands: Vec<Vec<u8>> = Vec::new();
        let mut colours_used = 0;
        let mut top = area.y;
        while top < area.y + area.height {
            let band = rect(area.x, top, area.width, BAND.min(area.y + area.height - top));
            let (bytes, used) = self.encode_band(band, &colours);
            let so_far: usize = bands.iter().map(Vec::len).sum();
            if so_far + bytes.len() > most_bytes && so_far > 0 {
                break;
            }
            if bytes.len() > most_bytes && area.width > self.cell.width {
                area.width /= 2;
                continue;
            }
            for span in band.spans(self.wanted.size) {
                self.shown.pixels[span.clone()].copy_from_slice(&self.wanted.pixels[span]);
            }
            bands.push(bytes);
            colours_used = colours_used.max(used);
            top += band.height;
        }
        self.next_row = top;
        self.last_image = Some(Rect { height: top - area.y, ..area });
        while bands.last().is_some_and(Vec::is_empty) {
            bands.pop();
        }
        let size = Size { width: area.width, height: (BAND * bands.len() as i32).min(area.height) };
        let place = Place { row: (area.y / self.cell.height) as usize, column: (area.x / self.cell.width) as usize };
        Some((place, image(size, &colours[..colours_used], &bands)))
    }

    /// Marks an area to be sent whole, and returns its colours.
    fn take_whole(&mut self, area: Rect) -> Vec<u32> {
        let mut colours = Vec::new();
        for span in area.spans(self.wanted.size) {
            self.shown.pixels[span.clone()].fill(UNKNOWN);
            for run in self.wanted.pixels[span].chunk_by(u32::eq) {
                if !colours.contains(&run[0]) {
                    colours.push(run[0]);
                }
            }
        }
        colours
    }

    /// One band's changes, and how many of the colours they reach to.
    fn encode_band(&self, band: Rect, colours: &[u32]) -> (Vec<u8>, usize) {
        // For each colour and column: the pixels that are wanted in it, and those that have changed.
        let mut wanted = vec![vec![0_u8; band.width as usize]; colours.len()];
        let mut changed = vec![0_u8; band.width as usize];
        for (bit, span) in band.spans(self.wanted.size).enumerate() {
            for (x, (&pixel, &shown)) in
                self.wanted.pixels[span.clone()].iter().zip(&self.shown.pixels[span]).enumerate()
            {
                wanted[colours.iter().position(|&colour| colour == pixel).unwrap_or(0)][x] |= 1 << bit;
                changed[x] |= u8::from(pixel != shown) << bit;
            }
        }
        // Where little stays, it is shorter to paint everything again than to paint round it.
        let everything = (1 << band.height) - 1;
        let in_changed_columns = changed.iter().map(|&bits| if bits == 0 { 0 } else { everything }).collect();
        let is_between_changes = |x: usize| {
            changed[x.saturating_sub(NEAR)..=x].iter().any(|&bits| bits != 0)
                && changed[x..].iter().take(NEAR).any(|&bits| bits != 0)
        };
        let in_changed_stretches =
            (0..changed.len()).map(|x| if is_between_changes(x) { everything } else { 0 }).collect();
        let ways = [in_changed_columns, in_changed_stretches, changed].map(|painted| layers(&wanted, painted));
        ways.into_iter().min_by_key(|(bytes, _)| bytes.len()).unwrap_or_default()
    }
}

/// A band's data, a colour at a time, and how many colours it reaches to. For each column, `wanted` has the pixels of
/// each colour, and `changed` those that must be painted.
fn layers(wanted: &[Vec<u8>], mut changed: Vec<u8>) -> (Vec<u8>, usize) {
    let mut bytes = Vec::new();
    let mut used = 0;
    for (number, wanted) in wanted.iter().enumerate() {
        let mut sixels = Vec::with_capacity(wanted.len());
        for (&wanted, changed) in wanted.iter().zip(&mut changed) {
            // A pixel that a later colour will cover may be set or not, whichever makes the longer run.
            let needed = wanted & *changed;
            let allowed = wanted | *changed;
            let repeated = sixels.last().copied().filter(|last| last & needed == needed && last & !allowed == 0);
            sixels.push(repeated.unwrap_or(if needed == 0 {
                0
            } else if number == 0 {
                allowed
            } else {
                wanted
            }));
            *changed &= !wanted;
        }
        let Some(last) = sixels.iter().rposition(|&sixel| sixel != 0) else { continue };
        if !bytes.is_empty() {
            bytes.push(b'$');
        }
        _ = write!(bytes, "#{number}");
        for run in sixels[..=last].chunk_by(u8::eq) {
            if run.len() >= SHORTEST_REPEAT {
                _ = write!(bytes, "!{}{}", run.len(), char::from(b'?' + run[0]));
            } else {
                bytes.extend(run.iter().map(|sixel| b'?' + sixel));
            }
        }
        used = number + 1;
    }
    (bytes, used)
}

/// A whole image. Its pixels are square, those that it does not set are left alone, and no band follows its last.
fn image(size: Size, colours: &[u32], bands: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes = format!("\x1bP0;1q\"1;1;{};{}", size.width, size.height).into_bytes();
    for (number, colour) in colours.iter().enumerate() {
        let [_, red, green, blue] = colour.to_be_bytes().map(|part| (u32::from(part) * 100 + 127) / 255);
        _ = write!(bytes, "#{number};2;{red};{green};{blue}");
    }
    bytes.extend(bands.join(&b'-'));
    bytes.extend(END_OF_IMAGE);
    bytes
}
