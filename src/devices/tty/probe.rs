//! Finding out about an unknown terminal: its speed from RETURN, and its model from its answers.

use std::time::Duration;

use super::line::{SPEEDS, misheard};
use super::{Baud, Framing, Parity};
use crate::machine::text::escape_controls;

/// The questions, which are asked in turn until one is answered. Each would upset a terminal that answers an earlier
/// one: a Wyse takes ESC Z as the start of a command, and ESC [ puts a VT52 in hold-screen mode.
pub const QUESTIONS: [&[u8]; 5] = [b"\x1b ", b"\x1bZ", b"\x1b[c", b"\x1b\x05", b"\x05"];

/// How long the bytes of one key press are collected.
const ONE_PRESS: Duration = Duration::from_millis(300);
/// A terminal that is far faster than the port may not be heard at all, so after this the port listens at its fastest.
const SILENCE: Duration = Duration::from_secs(5);
/// Of the speeds that fit what was heard, these are tried first.
const COMMONEST: [u32; 8] = [9600, 1200, 300, 19_200, 2400, 4800, 110, 38_400];

/// What a terminal says that it is.
#[derive(Debug, PartialEq)]
pub struct Identity {
    pub description: String,
    /// The model to play with, if the answer shows one.
    pub model: Option<&'static str>,
}

impl Identity {
    /// Reads the answer to one of the [`QUESTIONS`].
    pub fn from_answer(question: &[u8], answer: &[u8]) -> Option<Self> {
        let is_said = |c: &char| !matches!(c, '\0' | '\x11' | '\x13');
        let text: String = answer.iter().map(|byte| char::from(byte & 0x7f)).filter(is_said).collect();
        let known = |description: &str, model| Some(Self { description: description.to_owned(), model: Some(model) });
        if text.as_bytes() == question {
            let description = "a line that returns what it is sent: pins 2 and 3 are joined, or the far end echoes";
            return Some(Self { description: description.to_owned(), model: None });
        }
        // An 8-bit CSI has become a bare ESC.
        if let Some((_, rest)) = text.split_once("\x1b[?").or_else(|| text.split_once("\x1b?")) {
            return Some(Self::from_attributes(rest.split_once('c')?.0));
        }
        match (question, text.trim_end_matches(['\r', '\n', '\x04'])) {
            (_, "\x1b/Z") => known("a VT100 or later in VT52 mode", "vt52"),
            (_, text) if text.starts_with("\x1b/") => known("a VT52, or one like it", "vt52"),
            (b"\x1b ", "60") => known("a Wyse 60", "wy60"),
            (b"\x1b ", number) if number.len() > 1 && number.parse::<u16>().is_ok() => {
                known(&format!("a Wyse {number}"), "wy50")
            }
            // A status byte, and the cursor's position in four more.
            (b"\x1b\x05", status) if status.len() == 5 && status.bytes().all(|byte| (0x20..0x40).contains(&byte)) => {
                known("a Tektronix 4010 or 4014", "tek4014")
            }
            ([.., 0x05], message) if !message.trim().is_empty() => {
                let description = format!("one whose answerback is \"{}\"", escape_controls(message.trim()));
                Some(Self { description, model: None })
            }
            _ => None,
        }
    }

    /// Reads DEC's device attributes: the family's number, and then those of its options.
    fn from_attributes(attributes: &str) -> Self {
        let numbers: Vec<u32> = attributes.split(';').filter_map(|number| number.parse().ok()).collect();
        let (family, options) = numbers.split_first().unwrap_or((&0, &[]));
        let name = match family {
            1 => "a VT100",
            6 => "a VT102",
            7 => "a VT131",
            12 => "a VT125",
            62 => "a VT220",
            63 => "a VT320",
            64 => "a VT420",
            65 => "a VT520",
            _ => "an ANSI terminal",
        };
        let (name, model) = match family {
            63.. if options.contains(&4) => ("a VT340", "vt340"),
            62.. => (name, "vt220"),
            _ => (name, "vt100"),
        };
        Self { description: format!("{name}, or one like it (attributes {attributes})"), model: Some(model) }
    }
}

/// The framing that fits the eighth bits of some text from a terminal: the expected one, if it does.
pub fn framing_of(text: &[u8], expected: Framing) -> Framing {
    if expected.eighth_bit().fits(text) {
        return expected;
    }
    match [Parity::Space, Parity::Even, Parity::Mark, Parity::Odd].into_iter().find(|parity| parity.fits(text)) {
        Some(Parity::Space) => Framing { data_bits: 8, parity: Parity::None, ..expected },
        Some(parity) => Framing { data_bits: 7, parity, ..expected },
        None => expected,
    }
}

/// Finds a terminal's speed while someone presses RETURN on it. Nothing is sent.
pub struct SpeedSearch {
    listening_at: u32,
    ruled_out: Vec<u32>,
    /// The bytes of the present key press.
    press: Vec<u8>,
    /// When that press began, or the silence did.
    since: Duration,
    /// The RETURNs that have been heard clearly at this speed.
    returns: Vec<u8>,
}

impl SpeedSearch {
    pub fn new(first: Baud) -> Self {
        let listening_at = first.bits_per_second();
        Self { listening_at, ruled_out: Vec::new(), press: Vec::new(), since: Duration::ZERO, returns: Vec::new() }
    }

    /// The speed to which the port must be set.
    pub fn speed(&self) -> Baud {
        i64::from(self.listening_at).try_into().expect("every speed that is tried is in range")
    }

    /// Once two RETURNs have come clearly, those, with their eighth bits.
    pub fn found(&self) -> Option<&[u8]> {
        (self.returns.len() >= 2).then_some(&self.returns)
    }

    pub fn hear(&mut self, bytes: &[u8], now: Duration) {
        if self.press.is_empty() && !bytes.is_empty() {
            self.since = now;
        }
        self.press.extend(bytes);
        if self.press.is_empty() {
            if now >= self.since + SILENCE && self.returns.is_empty() && self.ruled_out.is_empty() {
                self.listening_at = SPEEDS[SPEEDS.len() - 1];
            }
        } else if now >= self.since + ONE_PRESS {
            let press = std::mem::take(&mut self.press);
            self.since = now;
            if press[0] & 0x7f == b'\r' && press.iter().all(|byte| matches!(byte & 0x7f, b'\r' | b'\n')) {
                self.returns.extend(press.iter().filter(|&byte| byte & 0x7f == b'\r'));
            } else {
                self.try_another(&press);
            }
        }
    }

    /// Moves to the speed at which RETURN would have arrived as these bytes, or else to any that is left.
    fn try_another(&mut self, press: &[u8]) {
        self.returns.clear();
        if SPEEDS.iter().all(|speed| *speed == self.listening_at || self.ruled_out.contains(speed)) {
            self.ruled_out.clear();
        }
        self.ruled_out.push(self.listening_at);
        let left = COMMONEST.into_iter().chain(SPEEDS).filter(|speed| !self.ruled_out.contains(speed));
        let fits = |&speed: &u32| [0x0d, 0x8d].iter().any(|&byte| misheard(byte, speed, self.listening_at) == press);
        self.listening_at = left.clone().find(fits).or(left.clone().next()).unwrap_or(self.listening_at);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_answer_names_its_model() {
        for (question, answer, model) in [
            (0, &b"50\r"[..], "wy50"),
            (1, b"\x1b/K", "vt52"),
            (1, b"\x1b\xaf\x4b", "vt52"),
            (1, b"\x11\x1b[?1;2c", "vt100"),
            (1, b"\x1b[?4;6c", "vt100"),
            (2, b"\x9b?62;1;2;6c", "vt220"),
            (2, b"\x1b[?63;1;2;3;4;6;7;8;9;13;15;16;18;19c", "vt340"),
            (3, b"5 !7?\r", "tek4014"),
        ] {
            assert_eq!(Identity::from_answer(QUESTIONS[question], answer).unwrap().model, Some(model), "{answer:?}");
        }
        assert!(Identity::from_answer(QUESTIONS[4], b"\r\nROOM 12\r\n").unwrap().description.contains("\"ROOM 12\""));
        assert!(Identity::from_answer(QUESTIONS[0], QUESTIONS[0]).unwrap().description.contains("pins 2 and 3"));
        assert_eq!(Identity::from_answer(QUESTIONS[1], b"x\r"), None);
    }

    #[test]
    fn every_speed_is_found_within_ten_presses() {
        for (first, actual) in [110, 9600].into_iter().flat_map(|first| SPEEDS.map(|actual| (first, actual))) {
            for byte in [0x0d, 0x8d] {
                let mut search = SpeedSearch::new(first.try_into().unwrap());
                for press in 0..10 {
                    let now = Duration::from_secs(2 * press);
                    search.hear(&misheard(byte, actual, search.listening_at), now);
                    search.hear(&[], now + ONE_PRESS);
                }
                assert_eq!((search.listening_at, search.found().is_some()), (actual, true), "from {first}, {byte}");
            }
        }
    }
}
