//! The keys of a terminfo entry.

use std::collections::BTreeMap;

use super::Entry;
use crate::devices::Keystroke;
use crate::devices::tty::SPEC;
use crate::devices::tty::model::KeyName;

/// The keys that do something. Where two send the same bytes, the earlier wins.
const NAMES: [(&str, &str); 21] = [
    ("kbs", "Backspace"),
    ("kcuu1", "Up"),
    ("kcud1", "Down"),
    ("kcub1", "Left"),
    ("kcuf1", "Right"),
    ("kent", "Return"),
    ("khome", "Home"),
    ("kend", "End"),
    ("kll", "End"),
    ("kich1", "Insert"),
    ("kdch1", "Delete"),
    ("kpp", "PageUp"),
    ("knp", "PageDown"),
    ("kf1", "F1"),
    ("kf2", "F2"),
    ("kf3", "F3"),
    ("kf4", "F4"),
    ("kf5", "F5"),
    ("khlp", "F1"),
    ("kLFT5", "Control-Left"),
    ("kRIT5", "Control-Right"),
];

fn is_keypad_key(bytes: &[u8]) -> bool {
    matches!(bytes, [0x1b, b'O' | b'?', b'j'..=b'y'] | [0x8f, b'j'..=b'y'])
}

impl Entry<'_> {
    /// Every key is listed, used or not, so that none is taken for typing.
    pub(super) fn keys(&self) -> BTreeMap<String, KeyName> {
        // kmous only starts a report, which the decoder reads whole.
        let others = self.capabilities.strings.keys().filter(|&&name| name.starts_with('k') && name != "kmous");
        // Entries call the digits of DEC's keypad F5 and so on. Left out, they are typed as they are labelled.
        let has_keypad =
            ["ka1", "ka3", "kb2", "kc1", "kc3"].iter().any(|name| self.text(name).is_some_and(is_keypad_key));
        let mut keys = BTreeMap::new();
        for (capability, name) in NAMES.into_iter().chain(others.map(|&capability| (capability, "Unused"))) {
            let Some(bytes) = self.text(capability) else { continue };
            // Terminfo writes NUL as 0x80.
            let sequence: Vec<char> = bytes.iter().map(|&byte| if byte == 0x80 { '\0' } else { byte.into() }).collect();
            if self.is_distinct(&sequence) && !(has_keypad && is_keypad_key(bytes)) {
                keys.entry(String::from_iter(sequence)).or_insert_with(|| KeyName(name.to_owned()));
            }
        }
        keys
    }

    /// Whether a key can be told from typing, and from the control characters that already mean something.
    fn is_distinct(&self, sequence: &[char]) -> bool {
        match *sequence {
            // A Minitel's function keys start with the code of XOFF.
            ['\x13', _, ..] => true,
            [] | ['\x03' | '\x11' | '\x13' | '\r' | '\n' | '\x08' | '\x7f', ..] | ['\0' | '\x1a'] => false,
            [first @ ' '..='~', ..] => sequence.len() > 1 && self.unprintable() == Some(first),
            [only] => !only.is_ascii() || SPEC.keyboard.action(&Keystroke::of(only)).is_none(),
            _ => true,
        }
    }
}
