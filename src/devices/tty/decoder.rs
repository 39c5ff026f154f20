//! From the bytes that a terminal sends to the keys that were pressed.

use std::time::Duration;

use super::sequences::{ESC, Reading, Received, Sequences};
use super::{Line, Model};
use crate::devices::Keystroke;
use crate::machine::picture::Point;

const XON: char = '\x11';
const XOFF: char = '\x13';
/// How long the rest of a key's sequence may take, on top of a few character times.
const PATIENCE: Duration = Duration::from_millis(100);
/// How much longer the rest of a reply may take. Nobody types its start, and a network may split it.
const REPLY_PATIENCE: Duration = Duration::from_secs(1);
/// The marks round pasted text.
const PASTE_START: &str = "\x1b[200~";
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
    /// The answer to a query: what follows its CSI, such as `?62;4c`.
    Reply(String),
}

/// Turns one terminal's bytes into keys. A key's sequence may come in pieces, so it keeps what is unfinished.
pub struct Decoder {
    sequences: Sequences,
    /// None for a terminal that sends one byte for each character.
    utf8: Option<encoding_rs::Decoder>,
    /// The bits of a byte that the line carries as data.
    data_mask: u8,
    patience: Duration,
    pending: Vec<Received>,
    deadline: Duration,
    after_return: bool,
    /// Whether a DCS, OSC or APC string is being dropped.
    in_string: bool,
    /// The text so far, between the marks of a paste.
    pasted: Option<String>,
}

impl Decoder {
    pub fn new(model: &Model, line: Option<Line>) -> Self {
        Self {
            sequences: Sequences::new(model),
            utf8: model.unicode.then(|| encoding_rs::UTF_8.new_decoder_without_bom_handling()),
            data_mask: if line.is_some_and(|line| line.framing.data_bits == 7) { 0x7f } else { 0xff },
            patience: PATIENCE + 4 * line.map_or(Duration::ZERO, |line| line.character_time()),
            pending: Vec::new(),
            deadline: Duration::ZERO,
            after_return: false,
            in_string: false,
            pasted: None,
        }
    }

    /// Takes what has arrived. With no bytes, it finishes a sequence that has waited long enough.
    pub fn decode(&mut self, bytes: &[u8], now: Duration) -> Vec<Report> {
        let mut keys = Vec::new();
        if bytes.is_empty() && now >= self.deadline {
            self.drain(true, &mut keys);
            self.end_paste(&mut keys);
            self.in_string = false;
        }
        for received in self.characters(bytes) {
            // A few keys hold a character that would otherwise be taken out.
            let is_listed = || self.pasted.is_none() && self.sequences.lists(&self.pending_with(received));
            match received.c {
                // A terminal may send these at any moment, even in the middle of a key.
                XON | XOFF if !is_listed() => {
                    // An XOFF that might have started a key was only an XOFF, and must be acted on first.
                    if matches!(self.pending[..], [Received { c: XOFF, .. }]) {
                        self.drain(true, &mut keys);
                    }
                    keys.push(Report::Key(Keystroke::of(received.c)));
                }
                '\0' if !is_listed() => {}
                c if self.pasted.is_some() => {
                    self.deadline = now + PASTE_PATIENCE;
                    self.add_to_paste(c, &mut keys);
                }
                '\n' if self.after_return && (self.pending.is_empty() || !is_listed()) => self.after_return = false,
                c => {
                    self.after_return = c == '\r';
                    let patience = self.take(received, &mut keys);
                    self.deadline = now + patience;
                }
            }
        }
        keys
    }

    fn pending_with(&self, next: Received) -> Vec<Received> {
        [&self.pending[..], &[next]].concat()
    }

    /// Takes a character that is not pasted, and returns how long the next one may take.
    fn take(&mut self, received: Received, keys: &mut Vec<Report>) -> Duration {
        if self.in_string {
            self.in_string = !received.c.is_ascii_control();
            // BEL and the 8-bit ST end a string. The 7-bit ST is dropped like any other sequence.
            if self.in_string || received.c == '\x07' || received == Received::byte(0x9c) {
                return self.patience + REPLY_PATIENCE;
            }
        }
        self.expand_control(received);
        self.pending.push(received);
        if self.pending.iter().map(|received| received.c).eq(PASTE_START.chars()) {
            self.pending.clear();
            self.pasted = Some(String::new());
            return PASTE_PATIENCE;
        }
        self.drain(false, keys);
        match self.pending[..] {
            [_, Received { c: '[', .. }, Received { c: '?' | '>', .. }, ..] => self.patience + REPLY_PATIENCE,
            _ => self.patience,
        }
    }

    /// Rewrites a pending 8-bit control in its 7-bit form, if the next character shows that it is one.
    ///
    /// CSI is also ESC with a parity bit. Then the next character has that bit too, or is one that follows ESC.
    fn expand_control(&mut self, next: Received) {
        if let [first] = self.pending[..]
            && let Some(second) = first.introducer()
            && !next.has_eighth_bit
            && !next.c.is_control()
            && !(first.c == ESC && matches!(next.c, '[' | 'O' | 'I'))
        {
            let expanded = [ESC, second].map(Received::plain);
            let is_listed = self.sequences.lists(&[expanded[0], expanded[1], next]);
            if is_listed || !self.sequences.lists(&[first, next]) {
                self.pending = expanded.into();
            }
        }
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

    fn characters(&mut self, bytes: &[u8]) -> Vec<Received> {
        let bytes = bytes.iter().map(|byte| byte & self.data_mask);
        let Some(utf8) = &mut self.utf8 else { return bytes.map(Received::byte).collect() };
        let mut characters = Vec::new();
        let mut text = String::with_capacity(16);
        for byte in bytes {
            text.clear();
            _ = utf8.decode_to_string(&[byte], &mut text, false);
            for c in text.chars() {
                // An 8-bit control may come as a character, or as a bare byte that is not UTF-8.
                let code = if c == char::REPLACEMENT_CHARACTER { byte.into() } else { c };
                match code {
                    '\u{80}'..='\u{9f}' => {
                        let control = Received::byte(code as u8);
                        characters.extend((control.introducer().is_some() || code == '\u{9c}').then_some(control));
                    }
                    _ if c == char::REPLACEMENT_CHARACTER => {}
                    _ => characters.push(Received::plain(c)),
                }
            }
        }
        characters
    }

    pub fn next_wake(&self) -> Option<Duration> {
        (!self.pending.is_empty() || self.pasted.is_some() || self.in_string).then_some(self.deadline)
    }

    fn drain(&mut self, has_ended: bool, keys: &mut Vec<Report>) {
        while !self.pending.is_empty() {
            match self.sequences.read(&self.pending, has_ended) {
                Reading::Whole(length, report) => {
                    self.pending.drain(..length);
                    keys.extend(report);
                }
                Reading::StringStart => {
                    self.in_string = true;
                    for received in std::mem::take(&mut self.pending).into_iter().skip(2) {
                        self.take(received, keys);
                    }
                }
                Reading::Unfinished => return,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::Parity;
    use super::super::model::KeyName;
    use super::*;

    fn keys(model: &str, bytes: &[u8]) -> String {
        keys_of(&Model::named(model).unwrap(), bytes)
    }

    /// Sends the bytes at 300 baud, with eight data bits.
    fn keys_of(model: &Model, bytes: &[u8]) -> String {
        let line = Line { baud: "300".parse().unwrap(), framing: "8N1".parse().unwrap(), ..model.line };
        let pace = line.character_time();
        let mut decoder = Decoder::new(model, Some(line));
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
            Report::Reply(text) => format!("<reply {text}>"),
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
    fn the_keys_of_linux_rxvt_and_putty_are_known() {
        assert_eq!(keys("modern", b"\x1b[[B\x1b[[Z\x1b[11~\x1b[14~\x1b[7~\x1b[8~x"), "<F2><F1><F4><Home><End>x");
        assert_eq!(keys("modern", b"\x1b[7$x\x1b[11^y\x1bO2Pz\x1bO1;2Q"), "xyz");
    }

    #[test]
    fn the_keypad_in_application_mode_types_its_own_characters() {
        assert_eq!(keys("modern", b"\x1bOs\x1bOo\x1bOMx"), "3/<Return>x");
        assert_eq!(keys("vt52", b"\x1b?p\x1b?n\x1b?M"), "0.<Return>");
    }

    #[test]
    fn an_8_bit_control_is_told_from_a_parity_bit() {
        for model in ["vt220", "dumb", "modern"] {
            assert_eq!(keys(model, b"\x9bA\x9b3~\x8fQ\x8fs\x9b17~x"), "<Up><Delete><F2>3x", "{model}");
        }
        assert_eq!(keys("modern", "\u{9b}Dě".as_bytes()), "<Left>ě");
        for parity in [Parity::Even, Parity::Odd, Parity::Mark] {
            let framed = |text: &str| text.bytes().map(|byte| parity.added_to(byte)).collect::<Vec<_>>();
            let expected = "<Right><F2><Escape>I<Control-O><Escape>";
            assert_eq!(keys("vt220", &framed("\x1b[C\x1bOQ\x1bI\x0f\x1b")), expected, "{parity:?}");
            assert_eq!(keys("vt52", &framed("\x1bC\x1bA\x1bR")), "<Right><Up><F3>", "{parity:?}");
        }
    }

    #[test]
    fn a_key_that_the_model_does_not_list_types_nothing() {
        assert_eq!(keys("vt52", b"\x1bS\x1bT\x1bW\x1b/Kx"), "x");
        assert_eq!(keys("wy50", b"\x1bP\x1bY\x1b{\x01`\rx"), "<Unused>x");
        assert_eq!(keys("modern", b"\x1bq\x1b\x1b[A\x1b[1;2"), "<Escape><Up>");
    }

    #[test]
    fn the_longest_listed_key_wins_and_its_family_is_dropped() {
        let mut model = Model::named("adm3a").unwrap();
        let listed = [("\x1bp", "F1"), ("\x1bp\r", "F2"), ("\x1e\x13", "F3"), ("\0H", "Up"), ("\u{c1}", "F4")];
        for (text, name) in listed.into_iter().chain([("\x1bI", "Unused"), ("\x02a\r", "F5")]) {
            model.keys.insert(text.to_owned(), KeyName(name.to_owned()));
        }
        assert_eq!(keys_of(&model, b"\x1bpx\x1bp\r\x1e\x13\0H\xc1A"), "<F1>x<F2><F3><Up><F4>A");
        assert_eq!(keys_of(&model, b"\x1bq\r\x02b\r\x1bI\r"), "<Unused><Unused><Escape>I<Return>");
    }

    #[test]
    fn replies_and_strings_are_never_keys() {
        let long = "?63;1;2;3;4;6;7;8;9;13;15;16;18;19c";
        assert_eq!(keys("vt220", format!("a\x1b[{long}b").as_bytes()), format!("a<reply {long}>b"));
        assert_eq!(keys("vt220", b"\x9b6;20;9t\x1b[4;2$y"), "<reply 6;20;9t><reply 4;2$y>");
        assert_eq!(keys("modern", b"\x1bP>|XTerm(379)\x1b\\a\x1b]11;rgb:0/0/0\x07b\x1b_Gi=31;OK\x1b\\c"), "abc");
        assert_eq!(keys("vt220", b"\x901$r0m\x9cx\x1bPcut short\x03"), "x<Control-C>");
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
