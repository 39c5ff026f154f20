//! The bytes that move a Tektronix's beam.

use std::time::Duration;

use crate::devices::tty::Line;
use crate::machine::picture::{Point, Size, point};

/// The part of the tube that can be seen, in the points of an address.
pub const TUBE: Size = Size { width: 1024, height: 780 };
/// Starts vectors, and lifts the beam for the next address.
pub const GS: u8 = 0x1d;
/// Starts text at the last address.
pub const US: u8 = 0x1f;
/// Text moves on by blanks up to this many, which are shorter than an address.
const MOST_BLANKS: i32 = 5;

/// Where the beam is and what it is doing, so that only what has changed need be sent. Points count from the top left.
#[derive(Default)]
pub struct Beam {
    /// The last address, while vectors are being drawn: high Y, low Y, high X and low X.
    address: Option<[u8; 4]>,
    /// Where the next character goes, while text is being written. Its X has a fraction, as the pitch does.
    text_at: Option<(f32, i32)>,
}

fn address_of(at: Point) -> [u8; 4] {
    let x = at.x.clamp(0, TUBE.width - 1);
    let mut y = (TUBE.height - 1 - at.y).clamp(0, TUBE.height - 1);
    // That low Y would be a DEL, which a terminal or a line may drop.
    if y & 31 == 31 {
        y -= 1;
    }
    [0x20 + (y >> 5), 0x60 + (y & 31), 0x20 + (x >> 5), 0x40 + (x & 31)].map(|byte| byte as u8)
}

/// The point that a terminal reports as high X, low X, high Y and low Y.
pub fn reported_point(bytes: [u8; 4]) -> Point {
    let [high_x, low_x, high_y, low_y] = bytes.map(|byte| i32::from(byte & 31));
    point(high_x << 5 | low_x, TUBE.height - 1 - (high_y << 5 | low_y))
}

impl Beam {
    /// The shortest form of an address. Low X ends it, and low Y must come before a high X.
    fn address(&mut self, to: Point) -> Vec<u8> {
        let new = address_of(to);
        let old = self.address.replace(new).unwrap_or_default();
        let is_sent = [new[0] != old[0], new[1] != old[1] || new[2] != old[2], new[2] != old[2], true];
        new.into_iter().zip(is_sent).filter_map(|(byte, is_sent)| is_sent.then_some(byte)).collect()
    }

    /// Draws through these points. Each vector is filled out to the time that the terminal needs for it.
    pub fn draw(&mut self, path: &[Point], vector_time: Duration, line: Option<&Line>) -> Vec<u8> {
        let shortest = line.map_or(0, |line| vector_time.as_nanos().div_ceil(line.character_time().as_nanos()));
        self.text_at = None;
        let mut bytes = vec![GS];
        for &to in path {
            let address = self.address(to);
            let fill = (shortest as usize).saturating_sub(address.len());
            bytes.extend(std::iter::repeat_n(0, fill).chain(address));
        }
        bytes
    }

    /// How many characters along a point is from where text would go next, if it is a whole number of them.
    fn characters_to(&self, at: Point, pitch: f32) -> Option<i32> {
        let (x, _) = self.text_at.filter(|&(_, y)| y == at.y)?;
        let count = ((at.x as f32 - x) / pitch).round();
        ((at.x as f32 - x - count * pitch).abs() <= 1.5).then_some(count as i32)
    }

    pub fn is_ready_for_text(&self, at: Point, pitch: f32) -> bool {
        self.characters_to(at, pitch) == Some(0)
    }

    /// Gets ready for a character whose bottom left is here.
    pub fn start_text(&mut self, at: Point, pitch: f32) -> Vec<u8> {
        if let Some(blanks @ 0..=MOST_BLANKS) = self.characters_to(at, pitch) {
            return (0..blanks).map(|_| self.write(b' ', pitch)).collect();
        }
        let bytes = [vec![GS], self.address(at), vec![US]].concat();
        self.address = None;
        self.text_at = Some((at.x as f32, at.y));
        bytes
    }

    pub fn write(&mut self, character: u8, pitch: f32) -> u8 {
        // Past the right edge the terminal goes on to a new line.
        self.text_at = self.text_at.map(|(x, y)| (x + pitch, y)).filter(|&(x, _)| x < TUBE.width as f32);
        character
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_leaves_out_what_has_not_changed() {
        let path = [(0, 779), (5, 779), (5, 777), (40, 777), (40, 713)].map(|(x, y)| point(x, y));
        assert_eq!(Beam::default().draw(&path, Duration::ZERO, None), b"\x1d ` @EbEb!H\"H");
    }

    #[test]
    fn no_address_holds_a_del() {
        assert!((0..TUBE.height).all(|y| !address_of(point(0, y)).contains(&0x7f)));
    }
}
