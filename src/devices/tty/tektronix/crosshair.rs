//! Pointing with a Tektronix's crosshair. While it shows, a key is sent together with the crosshair's place.

use std::time::Duration;

use super::beam::reported_point;
use crate::machine::picture::Point;

const SHOW: &[u8] = b"\x1b\x1a";
/// What xterm sends as the key for its left button.
const CLICK: u8 = b'l' | 0x80;
/// Control-P, which shows the crosshair and puts it away.
const TOGGLE: u8 = 0x10;
/// A strap may add these to a report, in this order.
const ENDINGS: &[u8] = b"\r\x04";

/// What a byte from the terminal turned out to be.
#[derive(Debug, PartialEq)]
pub enum CrosshairInput {
    Typed(u8),
    Picked(Point),
}

/// The crosshair comes back after each pick, until another key is typed.
#[derive(Default)]
pub struct Crosshair {
    is_wanted: bool,
    /// What has come of the report, from when the crosshair is shown.
    report: Option<Vec<u8>>,
    /// What may still follow the last report.
    endings: &'static [u8],
    /// When the rest of a report can no longer be expected.
    deadline: Duration,
}

impl Crosshair {
    pub fn is_due(&self) -> bool {
        self.is_wanted && self.report.is_none()
    }

    /// While it is, the terminal must be sent nothing.
    pub fn is_shown(&self) -> bool {
        self.report.is_some()
    }

    pub fn show(&mut self) -> Vec<u8> {
        self.report = Some(Vec::new());
        SHOW.to_vec()
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.report.as_ref().is_some_and(|report| !report.is_empty()).then_some(self.deadline)
    }

    /// Takes what has arrived. `patience` is how long the next byte of a report may take.
    pub fn receive(&mut self, bytes: &[u8], now: Duration, patience: Duration) -> Vec<CrosshairInput> {
        let mut received = Vec::new();
        if now >= self.deadline {
            self.endings = &[];
            // A terminal with no crosshair has sent keys alone.
            if bytes.is_empty() && self.deadline().is_some() {
                received.extend(self.report.take().into_iter().flatten().map(CrosshairInput::Typed));
                self.is_wanted = false;
            }
        }
        for &byte in bytes {
            self.deadline = now + patience;
            received.extend(self.take(byte));
        }
        received
    }

    fn take(&mut self, byte: u8) -> Option<CrosshairInput> {
        if let Some(rest) = std::mem::take(&mut self.endings).strip_prefix(&[byte & 0x7f]) {
            self.endings = rest;
            return None;
        }
        let Some(report) = &mut self.report else {
            let toggles = byte & 0x7f == TOGGLE;
            self.is_wanted = toggles && !self.is_wanted;
            return (!toggles).then_some(CrosshairInput::Typed(byte));
        };
        report.push(byte);
        let [key, place @ ..] = <[u8; 5]>::try_from(&report[..]).ok()?;
        self.report = None;
        self.endings = ENDINGS;
        self.is_wanted = key == CLICK || key & 0x7f == b' ';
        if self.is_wanted {
            Some(CrosshairInput::Picked(reported_point(place)))
        } else {
            (key & 0x7f != TOGGLE).then_some(CrosshairInput::Typed(key))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::CrosshairInput::{Picked, Typed};
    use super::*;
    use crate::machine::picture::point;

    const PATIENCE: Duration = Duration::from_millis(100);

    fn shown() -> Crosshair {
        let mut crosshair = Crosshair::default();
        assert_eq!(crosshair.receive(b"\x10", Duration::ZERO, PATIENCE), []);
        assert!(crosshair.is_due());
        crosshair.show();
        crosshair
    }

    #[test]
    fn a_report_has_x_first_and_any_of_three_endings() {
        for report in [&b" )'/ "[..], b" )'/ \r", b" )'/ \x8d\x04", b"\xec)'/ "] {
            let mut crosshair = shown();
            assert_eq!(crosshair.receive(report, Duration::ZERO, PATIENCE), [Picked(point(295, 299))]);
            assert!(crosshair.is_due());
            assert_eq!(crosshair.receive(b"\r", 2 * PATIENCE, PATIENCE), [Typed(b'\r')]);
        }
    }

    #[test]
    fn any_other_key_is_typed_with_or_without_a_place() {
        for report in [&b"\x03)'/ \r"[..], b"\x03"] {
            let mut crosshair = shown();
            let mut received = crosshair.receive(report, Duration::ZERO, PATIENCE);
            received.extend(crosshair.receive(b"", PATIENCE, PATIENCE));
            assert_eq!(received, [Typed(3)]);
            assert!(!crosshair.is_due() && !crosshair.is_shown());
        }
    }
}
