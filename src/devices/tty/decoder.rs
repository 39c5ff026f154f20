//! From the bytes that a terminal sends to the keys that were pressed.

use std::time::Duration;

use super::Model;
use crate::devices::Keystroke;
use crate::machine::picture::{Point, point};

const ESC: char = '\x1b';
const XON: char = '\x11';
const XOFF: char = '\x13';
/// How long the rest of a key's sequence may take, on top of a few character times.
const PATIENCE: Duration = Duration::from_millis(100);
/// No key sends a longer sequence.
const LONGEST_SEQUENCE: usize = 24;
/// The marks round pasted text.
const PASTE_START: [char; 6] = [ESC, '[', '2', '0', '0', '~'];
const PASTE_END: &str = "\x1b[201~";
/// A paste whose end mark is lost ends after this much silence, or at control-C.
const PASTE_PATIENCE: Duration = Duration::from_secs(2);
/// A longer paste is passed on in parts.
const LONGEST_PASTE: usize = 1 << 20;

/// Something that a terminal has reported.
#[derive(Debug, PartialEq)]
pub enum Report {
    Key(Keystroke),
    /// The left button was pressed at this column and row, counted from 0.
    Press(Point),
    /// The mouse has moved here.
    Hover(Point),
}

/// A mouse report from its three numbers. The column and the row count from 1.
fn mouse_report(button: i32, column: i32, row: i32) -> Option<Report> {
    const MODIFIERS: i32 = 4 | 8 | 16;
    let at = point(column - 1, row - 1);
    match button & !MODIFIERS {
        0 => Some(Report::Press(at)),
        32..=35 => Some(Report::Hover(at)),
        64 => Some(Report::Key(Keystroke::named("WheelUp"))),
        65 => Some(Report::Key(Keystroke::named("WheelDown"))),
        _ => None,
    }
}

/// Reads what follows `ESC [` in a decimal mouse report, such as `<0;6;2M`. A release ends in `m`, and is ignored.
fn decimal_mouse_report(sequence: &[char]) -> Option<Report> {
    let text = String::from_iter(sequence);
    let mut numbers = text.strip_prefix('<')?.strip_suffix('M')?.split(';').map(|number| number.parse::<u16>().ok());
    mouse_report(numbers.next()??.into(), numbers.next()??.into(), numbers.next()??.into())
}

/// Turns one terminal's bytes into keys. A key's sequence may come in pieces, so it keeps what is unfinished.
pub struct Decoder {
    /// Each key's characters, with None where any will do.
    sequences: Vec<(Vec<Option<char>>, String)>,
    /// None for a terminal that sends seven bits.
    utf8: Option<encoding_rs::Decoder>,
    patience: Duration,
    pending: Vec<char>,
    deadline: Duration,
    after_return: bool,
    /// The text so far, between the marks of a paste.
    pasted: Option<String>,
}

enum Reading {
    /// So many characters, and what they report, if anything.
    Whole(usize, Option<Report>),
    Unfinished,
}

impl Decoder {
    pub fn new(model: &Model, character_time: Duration) -> Self {
        let pattern = |text: &str| {
            text.split("{any}").map(|part| part.chars().map(Some).collect::<Vec<_>>()).collect::<Vec<_>>().join(&None)
        };
        let keys = model.keys.iter().filter(|(text, _)| !text.is_empty());
        let mut sequences: Vec<_> = keys.map(|(text, name)| (pattern(text), name.0.clone())).collect();
        sequences.sort_by_key(|(pattern, _)| pattern.contains(&None));
        Self {
            sequences,
            utf8: model.unicode.then(|| encoding_rs::UTF_8.new_decoder_without_bom_handling()),
            patience: PATIENCE + 4 * character_time,
            pending: Vec::new(),
            deadline: Duration::ZERO,
            after_return: false,
            pasted: None,
        }
    }

    /// Takes what has arrived. With no bytes, it finishes a sequence that has waited long enough.
    pub fn decode(&mut self, bytes: &[u8], now: Duration) -> Vec<Report> {
        let mut keys = Vec::new();
        if bytes.is_empty() && now >= self.deadline {
            self.drain(true, &mut keys);
            self.end_paste(&mut keys);
        }
        for c in self.characters(bytes).chars() {
            match c {
                // A terminal may send these at any moment, even in the middle of a key.
                XON | XOFF => keys.push(Report::Key(Keystroke::of(c))),
                '\0' | char::REPLACEMENT_CHARACTER => {}
                _ if self.pasted.is_some() => {
                    self.deadline = now + PASTE_PATIENCE;
                    self.add_to_paste(c, &mut keys);
                }
                '\n' if std::mem::take(&mut self.after_return) => {}
                _ => {
                    self.after_return = c == '\r';
                    self.deadline = now + self.patience;
                    self.pending.push(c);
                    if self.pending == PASTE_START {
                        self.pending.clear();
                        self.pasted = Some(String::new());
                        self.deadline = now + PASTE_PATIENCE;
                    }
                    self.drain(false, &mut keys);
                }
            }
        }
        keys
    }

    fn add_to_paste(&mut self, c: char, keys: &mut Vec<Report>) {
        let Some(text) = &mut self.pasted else { return };
        if c == '\x03' {
            self.end_paste(keys);
            return keys.push(Report::Key(Keystroke::of(c)));
        }
        text.push(c);
        if text.ends_with(PASTE_END) {
            text.truncate(text.len() - PASTE_END.len());
            self.end_paste(keys);
        } else if text.len() >= LONGEST_PASTE {
            // The rest is still a paste, and must not be taken for typing.
            self.end_paste(keys);
            self.pasted = Some(String::new());
        }
    }

    fn end_paste(&mut self, keys: &mut Vec<Report>) {
        if let Some(text) = self.pasted.take() {
            keys.push(Report::Key(Keystroke::Paste(text)));
        }
    }

    fn characters(&mut self, bytes: &[u8]) -> String {
        let Some(utf8) = &mut self.utf8 else { return bytes.iter().map(|byte| char::from(byte & 0x7f)).collect() };
        let mut text = String::with_capacity(utf8.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
        _ = utf8.decode_to_string(bytes, &mut text, false);
        text
    }

    pub fn next_wake(&self) -> Option<Duration> {
        (!self.pending.is_empty() || self.pasted.is_some()).then_some(self.deadline)
    }

    fn drain(&mut self, timed_out: bool, keys: &mut Vec<Report>) {
        while !self.pending.is_empty() {
            let (length, key) = match (self.read(), self.pending[0]) {
                (Reading::Whole(length, key), _) => (length, key),
                (Reading::Unfinished, _) if !timed_out => return,
                (Reading::Unfinished, _) if self.pending.starts_with(&[ESC, '[', 'M']) => (self.pending.len(), None),
                (Reading::Unfinished, first) => (1, Some(Report::Key(Keystroke::of(first)))),
            };
            self.pending.drain(..length);
            keys.extend(key);
        }
    }

    fn read(&self) -> Reading {
        let pending = &self.pending[..];
        let agrees = |pattern: &[Option<char>]| {
            pattern.iter().zip(pending).all(|(want, &got)| want.is_none_or(|want| want == got))
        };
        let candidates = self.sequences.iter().filter(|(pattern, _)| agrees(pattern));
        if let Some((pattern, name)) = candidates.clone().find(|(pattern, _)| pattern.len() <= pending.len()) {
            return Reading::Whole(pattern.len(), Some(Report::Key(Keystroke::named(name))));
        }
        match pending {
            _ if candidates.count() > 0 => Reading::Unfinished,
            // A terminal that lacks decimal mouse reports sends each number as a character, counting from the space.
            [ESC, '[', 'M', rest @ ..] => match *rest {
                [.., last] if last.is_ascii_control() => Reading::Whole(pending.len() - 1, None),
                [button, column, row] => {
                    let [button, column, row] = [button, column, row].map(|c| c as i32 - ' ' as i32);
                    Reading::Whole(6, mouse_report(button, column, row))
                }
                _ => Reading::Unfinished,
            },
            // An ANSI key that the model does not list is dropped whole, lest its tail be taken for typing.
            [ESC, '[', rest @ ..] => match rest.iter().position(|c| !(' '..'@').contains(c)) {
                Some(end) => Reading::Whole(
                    2 + end + usize::from(!rest[end].is_ascii_control()),
                    decimal_mouse_report(&rest[..=end]),
                ),
                None if rest.len() < LONGEST_SEQUENCE => Reading::Unfinished,
                None => Reading::Whole(pending.len(), None),
            },
            [ESC] | [ESC, 'O'] => Reading::Unfinished,
            [ESC, 'O', last, ..] if !last.is_ascii_control() => Reading::Whole(3, None),
            _ => Reading::Whole(1, Some(Report::Key(Keystroke::of(pending[0])))),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Sends a byte every 33 ms, as at 300 baud.
    fn keys(model: &str, bytes: &[u8]) -> String {
        let pace = Duration::from_millis(33);
        let mut decoder = Decoder::new(&Model::named(model).unwrap(), pace);
        let mut keys = Vec::new();
        for (index, &byte) in (0..).zip(bytes) {
            keys.extend(decoder.decode(&[], pace * index));
            keys.extend(decoder.decode(&[byte], pace * index));
        }
        keys.extend(decoder.decode(&[], Duration::MAX));
        assert_eq!(decoder.next_wake(), None);
        let name = |key| match key {
            Report::Key(Keystroke::Char(c)) => c.to_string(),
            Report::Key(Keystroke::Named(name)) => format!("<{name}>"),
            Report::Key(Keystroke::Paste(text)) => format!("<paste {text:?}>"),
            Report::Press(at) => format!("<press {},{}>", at.x, at.y),
            Report::Hover(at) => format!("<hover {},{}>", at.x, at.y),
            _ => unreachable!(),
        };
        keys.into_iter().map(name).collect()
    }

    #[test]
    fn a_split_sequence_is_one_key() {
        assert_eq!(keys("vt100", b"\x1b[D\x1bOC\x1b[99;5~x"), "<Left><Right>x");
        assert_eq!(keys("vt52", b"\x1bD\x1bI\x1b"), "<Left><Escape>I<Escape>");
        assert_eq!(keys("wy50", b"\x01@\r\x01F\rx"), "<F1><Unused>x");
    }

    #[test]
    fn the_parity_bit_is_masked_before_anything_else() {
        assert_eq!(keys("vt100", b"\xc1\x8d\x9b\x93\xdb\x44"), "A<Return><Control-S><Left>");
    }

    #[test]
    fn cr_lf_and_both_are_each_one_return() {
        assert_eq!(keys("tty33", b"A\rB\nC\r\n\r\0\n\n"), "A<Return>B<Return>C<Return><Return><Return>");
    }

    #[test]
    fn utf8_is_read_only_where_it_is_spoken() {
        assert_eq!(keys("modern", b"\xe2\x86\x92\xff\xc3x"), "→x");
    }

    #[test]
    fn mouse_reports_count_from_one_and_type_nothing() {
        assert_eq!(keys("modern", b"\x1b[<0;6;2M\x1b[<0;6;2m\x1b[<2;1;1Mx"), "<press 5,1>x");
        assert_eq!(keys("modern", b"\x1b[<35;80;24M\x1b[<64;1;1M\x1b[<69;1;1M"), "<hover 79,23><WheelUp><WheelDown>");
        assert_eq!(keys("modern", b"\x1b[M &\"\x1b[M#&\"x\x1b[M \xff!"), "<press 5,1>x");
    }

    #[test]
    fn a_paste_is_text_whatever_it_holds() {
        assert_eq!(keys("modern", b"\x1b[200~a\r\r\x14\x1b[D\x1b[201~x"), r#"<paste "a\r\r\u{14}\u{1b}[D">x"#);
        assert_eq!(keys("modern", b"\x1b[200~cut short"), r#"<paste "cut short">"#);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1977), cases: 64, ..Default::default() })]

        #[test]
        fn control_c_gets_through_after_any_noise(noise: Vec<u8>, model in proptest::sample::select(vec!["vt100", "hz1500", "modern", "wy50"])) {
            prop_assert!(keys(model, &[&noise[..], b"\x03\x03\x03"].concat()).ends_with("<Control-C>"));
        }
    }
}
