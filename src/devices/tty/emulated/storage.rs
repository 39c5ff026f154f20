//! A Tektronix's storage tube, drawn from the bytes that reach it and from nothing else.
//!
//! The codes are documented. The colours, and the lengths of the flash and of the bright trace, are ours.

use std::collections::VecDeque;
use std::time::Duration;

use super::tube::STORAGE_GLOW;
use crate::devices::frame::mix;
use crate::devices::tty::tektronix::{GS, TUBE, US};
use crate::devices::{Font, Frame};
use crate::machine::picture::{Point, Rgb, Size, point, rect};

/// The dark border round what can be addressed, in pixels.
pub const MARGIN: i32 = 12;
pub const SIZE: Size = Size { width: TUBE.width + 2 * MARGIN, height: TUBE.height + 2 * MARGIN };
/// The whole tube lights up when it is erased, and then dies away.
const FLASH: Duration = Duration::from_millis(400);
/// What the beam is writing is far brighter than what is stored.
const TRACE: Duration = Duration::from_millis(60);
const TRACE_COLOUR: Rgb = Rgb(240, 255, 240);
const FRAME: Duration = Duration::from_millis(20);
/// For each of the four sizes of character, its cell in points.
const CELLS: [(f32, f32); 4] = [(14.0, 22.0), (12.75, 20.5), (8.5, 13.25), (7.75, 12.0)];
const ESC: u8 = 0x1b;
const FORM_FEED: u8 = 0x0c;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Text,
    /// The next address moves the beam.
    Move,
    Draw,
}

/// A line of light between two places on the frame.
type Stroke = [(f32, f32); 2];

/// The tube's contents, and the state of the terminal that writes on it.
pub struct StorageScreen {
    stored: Frame,
    phosphor: Rgb,
    mode: Mode,
    after_escape: bool,
    /// The five bits each of high Y, low Y, high X and low X. An address changes only those that it has.
    address: [i32; 4],
    after_low_y: bool,
    /// In points from the top left.
    beam: (f32, f32),
    cell: (f32, f32),
    erased_at: Option<Duration>,
    /// What was written lately, and when.
    trace: VecDeque<(Duration, Stroke)>,
    now: Duration,
}

/// Draws a line of light with soft edges. It only ever brightens.
fn paint(frame: &mut Frame, [(x0, y0), (x1, y1)]: Stroke, colour: Rgb, radius: f32) {
    let length = (x1 - x0).hypot(y1 - y0);
    let reach = radius.ceil() as i32;
    for step in 0..=(2.0 * length).ceil() as i32 {
        let along = (step as f32 / 2.0 / length.max(0.5)).min(1.0);
        let x = x0 + along * (x1 - x0) + MARGIN as f32;
        let y = y0 + along * (y1 - y0) + MARGIN as f32;
        for index in point(x.round() as i32, y.round() as i32).square(reach).spans(SIZE).flatten() {
            let at = point(index as i32 % SIZE.width, index as i32 / SIZE.width);
            let share = (radius + 0.5 - (at.x as f32 - x).hypot(at.y as f32 - y)).clamp(0.0, 1.0);
            let lit = mix(Frame::pixel(STORAGE_GLOW), Frame::pixel(colour), (255.0 * share) as u8);
            if lit & 0xff00 > frame.pixels[index] & 0xff00 || share == 1.0 {
                frame.pixels[index] = lit;
            }
        }
    }
}

impl StorageScreen {
    pub fn new(phosphor: Rgb) -> Self {
        Self {
            stored: Frame::new(SIZE, STORAGE_GLOW),
            phosphor,
            mode: Mode::Text,
            after_escape: false,
            address: [0; 4],
            after_low_y: false,
            beam: (0.0, CELLS[0].1),
            cell: CELLS[0],
            erased_at: None,
            trace: VecDeque::new(),
            now: Duration::ZERO,
        }
    }

    /// Lets time pass. Returns whether that changed the picture.
    pub fn advance(&mut self, now: Duration) -> bool {
        let was_moving = self.next_wake().is_some();
        self.now = now;
        self.erased_at.take_if(|time| now >= *time + FLASH);
        self.trace.retain(|&(time, _)| now < time + TRACE);
        was_moving
    }

    pub fn next_wake(&self) -> Option<Duration> {
        (self.erased_at.is_some() || !self.trace.is_empty()).then_some(self.now + FRAME)
    }

    pub fn receive(&mut self, bytes: &[u8], now: Duration) {
        self.advance(now.max(self.now));
        for &byte in bytes {
            match byte {
                _ if std::mem::take(&mut self.after_escape) => self.obey(byte),
                ESC => self.after_escape = true,
                GS => self.mode = Mode::Move,
                US => self.mode = Mode::Text,
                b' '..=b'~' if self.mode == Mode::Text => self.write(char::from(byte)),
                b' '..=0x7f => self.add_to_address(byte),
                _ => {}
            }
        }
    }

    /// Acts on the character after an ESC.
    fn obey(&mut self, byte: u8) {
        match byte {
            FORM_FEED => {
                self.stored = Frame::new(SIZE, STORAGE_GLOW);
                self.trace.clear();
                self.erased_at = Some(self.now);
                self.mode = Mode::Text;
                self.beam = (0.0, self.cell.1);
            }
            b'8'..=b';' => self.cell = CELLS[usize::from(byte - b'8')],
            _ => {}
        }
    }

    fn add_to_address(&mut self, byte: u8) {
        let part = match byte {
            0x20..0x40 if self.after_low_y => 2,
            0x20..0x40 => 0,
            0x40..0x60 => 3,
            _ => 1,
        };
        self.address[part] = i32::from(byte & 31);
        self.after_low_y = part == 1;
        if part == 3 {
            let [high_y, low_y, high_x, low_x] = self.address;
            let to = ((high_x << 5 | low_x) as f32, (TUBE.height - 1 - (high_y << 5 | low_y)) as f32);
            if std::mem::replace(&mut self.mode, Mode::Draw) == Mode::Draw {
                self.store([self.beam, to]);
            }
            self.beam = to;
        }
    }

    /// A character is a matrix of dots.
    fn write(&mut self, c: char) {
        let font = Font::screen();
        let base_line = font.capital.y + font.capital.height - 1;
        let spacing = self.cell.0 / 6.6;
        for &Point { x, y } in font.dots(c) {
            let at = (
                self.beam.0 + (x - font.capital.x) as f32 * spacing + 1.0,
                self.beam.1 + (y - base_line) as f32 * spacing,
            );
            self.store([at, at]);
        }
        self.beam.0 += self.cell.0;
    }

    fn store(&mut self, stroke: Stroke) {
        paint(&mut self.stored, stroke, self.phosphor, if stroke[0] == stroke[1] { 1.05 } else { 0.8 });
        self.trace.push_back((self.now, stroke));
    }

    /// The tube as it looks now, with the flash, the writing spot and the cursor, none of which is stored.
    pub fn frame(&self) -> Frame {
        let mut frame = self.stored.clone();
        for &(_, stroke) in &self.trace {
            paint(&mut frame, stroke, TRACE_COLOUR, 1.3);
        }
        if let Some(&(_, [_, end])) = self.trace.back() {
            paint(&mut frame, [end, end], TRACE_COLOUR, 4.0);
        } else if self.mode == Mode::Text {
            let base = point(self.beam.0 as i32 + MARGIN, self.beam.1 as i32 + MARGIN);
            let height = (0.65 * self.cell.1) as i32;
            frame.tint(rect(base.x, base.y - height + 1, self.cell.0 as i32 - 2, height), self.phosphor, 90);
        }
        if let Some(time) = self.erased_at {
            let left = 1.0 - (self.now - time).div_duration_f32(FLASH);
            frame.tint(frame.bounds(), self.phosphor, (190.0 * left * left) as u8);
        }
        frame
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GREEN: Rgb = Rgb(110, 255, 140);

    #[test]
    fn a_vector_is_written_brightly_stays_and_goes_in_a_flash() {
        let mut screen = StorageScreen::new(GREEN);
        // The middle of a line from 32, 64 to 96, 64, counted from the bottom left.
        let index = ((MARGIN + TUBE.height - 1 - 64) * SIZE.width + MARGIN + 64) as usize;
        screen.receive(b"\x1d\"`!@`#@", Duration::ZERO);
        assert_eq!(screen.frame().pixels[index], Frame::pixel(TRACE_COLOUR));
        assert!(screen.advance(TRACE) && screen.next_wake().is_none());
        assert_eq!(screen.frame().pixels[index], Frame::pixel(GREEN));
        screen.receive(b"\x1b\x0c", TRACE);
        assert!(screen.frame().pixels.iter().all(|pixel| pixel >> 8 & 0xff > 150));
        screen.advance(TRACE + FLASH);
        assert_eq!(screen.frame().pixels[index], Frame::pixel(STORAGE_GLOW));
    }
}
