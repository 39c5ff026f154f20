//! What a run of characters from a terminal is: a key that is listed, one that is not, a report or plain typing.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::Model;
use super::decoder::Report;
use super::model::KeyName;
use crate::devices::{Keystroke, built_in};
use crate::machine::picture::point;

static COMMON: LazyLock<Vec<Listed>> = LazyLock::new(|| {
    let keys: BTreeMap<String, KeyName> = built_in(include_str!("../../../hw/sequences.toml"));
    keys.iter().map(|(text, name)| Listed::new(text, &name.0)).collect()
});

pub const ESC: char = '\x1b';
const UNUSED: &str = "Unused";
/// No key or reply is longer, apart from the strings, which are not kept.
const LONGEST_SEQUENCE: usize = 1024;

/// One character from a terminal.
#[derive(Clone, Copy, PartialEq)]
pub struct Received {
    /// Without the eighth bit, unless that is part of a UTF-8 character.
    pub c: char,
    /// The bit may be parity, or make this an 8-bit control or key.
    pub has_eighth_bit: bool,
}

impl Received {
    pub fn plain(c: char) -> Self {
        Self { c, has_eighth_bit: false }
    }

    pub fn byte(byte: u8) -> Self {
        Self { c: char::from(byte & 0x7f), has_eighth_bit: byte > 0x7f }
    }

    /// If this may be an 8-bit SS2, SS3, DCS, CSI, OSC or APC, what follows ESC in its 7-bit form.
    pub fn introducer(self) -> Option<char> {
        let is_introducer = self.has_eighth_bit && matches!(self.c, '\x0e'..='\x10' | ESC | '\x1d' | '\x1f');
        is_introducer.then(|| char::from(self.c as u8 + 0x40))
    }

    fn is(self, wanted: char) -> bool {
        self.c == wanted || u8::try_from(wanted).is_ok_and(|byte| self == Self::byte(byte))
    }
}

/// What the characters at the front of the input turn out to be.
pub enum Reading {
    /// So many characters, and what they report, if anything.
    Whole(usize, Option<Report>),
    /// The two characters that start a DCS, OSC or APC string.
    StringStart,
    Unfinished,
}

fn key(length: usize, stroke: Keystroke) -> Reading {
    Reading::Whole(length, Some(Report::Key(stroke)))
}

/// A key's name and its characters, with None where any will do.
struct Listed {
    pattern: Vec<Option<char>>,
    name: String,
}

impl Listed {
    fn new(text: &str, name: &str) -> Self {
        let parts: Vec<Vec<_>> = text.split("{any}").map(|part| part.chars().map(Some).collect()).collect();
        let mut pattern = parts.join(&None);
        if let [Some(first), _, ..] = pattern[..]
            && let Some(second) = u8::try_from(first).ok().and_then(|byte| Received::byte(byte).introducer())
        {
            pattern.splice(..1, [Some(ESC), Some(second)]);
        }
        Self { pattern, name: name.to_owned() }
    }

    /// Whether the key and the input are the same as far as both go.
    fn agrees(&self, input: &[Received]) -> bool {
        self.pattern.iter().zip(input).all(|(wanted, got)| wanted.map_or(got.c != '\x03', |wanted| got.is(wanted)))
    }

    /// The keys that differ from this one in their last letter. A model seldom lists all of its function keys.
    fn family(&self) -> Option<Self> {
        let letter = match self.pattern[..] {
            // The length of these follows from their own form.
            [Some(ESC), Some('[' | 'O' | '?'), ..] | [Some(ESC), _] => return None,
            [Some('\x01'..='\x1f'), .., Some(' '..='~'), Some('\r')] => self.pattern.len() - 2,
            [Some('\x01'..='\x1f'), .., Some(' '..='~')] => self.pattern.len() - 1,
            _ => return None,
        };
        let mut pattern = self.pattern.clone();
        pattern[letter] = None;
        Some(Self { pattern, name: UNUSED.to_owned() })
    }
}

/// The longest of these keys that the input starts with. While a longer one may still come, it is unfinished.
fn find(keys: &[Listed], input: &[Received], has_ended: bool) -> Option<Reading> {
    let mut longest: Option<&Listed> = None;
    for listed in keys.iter().filter(|listed| listed.agrees(input)) {
        if listed.pattern.len() > input.len() {
            if !has_ended {
                return Some(Reading::Unfinished);
            }
        } else if longest.is_none_or(|longest| listed.pattern.len() > longest.pattern.len()) {
            longest = Some(listed);
        }
    }
    longest.map(|listed| key(listed.pattern.len(), Keystroke::named(&listed.name)))
}

/// The sequences of one model.
pub struct Sequences {
    exact: Vec<Listed>,
    /// Those in which some character may be any.
    families: Vec<Listed>,
    /// Elsewhere, ESC P, ESC ] and ESC _ are keys like any other.
    sends_strings: bool,
}

impl Sequences {
    pub fn new(model: &Model) -> Self {
        let mut exact = Vec::new();
        let mut families = Vec::new();
        for (text, KeyName(name)) in &model.keys {
            let listed = Listed::new(text, name);
            if listed.pattern.contains(&None) {
                families.push(listed);
            } else if !(text.is_empty() || name == UNUSED && text.eq_ignore_ascii_case("\x1bI")) {
                exact.push(listed);
            }
        }
        for family in exact.iter().filter_map(Listed::family) {
            if families.iter().all(|known| known.pattern != family.pattern) {
                families.push(family);
            }
        }
        Self { exact, families, sends_strings: model.is_ansi() }
    }

    /// Whether the input is one of the model's keys, or the start of one.
    pub fn lists(&self, input: &[Received]) -> bool {
        self.exact.iter().any(|listed| listed.pattern.len() >= input.len() && listed.agrees(input))
    }

    /// Reads the front of the input, which is not empty. Once it `has_ended`, nothing is left unfinished.
    pub fn read(&self, input: &[Received], has_ended: bool) -> Reading {
        let text: Vec<char> = input.iter().map(|received| received.c).collect();
        if input.len() == 1 && input[0].introducer().is_some() && !has_ended {
            return Reading::Unfinished;
        }
        if let Some(reading) = find(&self.exact, input, has_ended) {
            return reading;
        }
        // The interrupt is two keys, however fast they come.
        if let [ESC, 'I' | 'i', ..] = text[..] {
            return key(1, Keystroke::of(ESC));
        }
        if let Some(reading) = find(&self.families, input, has_ended).or_else(|| find(&COMMON, input, has_ended)) {
            return reading;
        }
        match self.read_by_form(&text) {
            Reading::Unfinished if has_ended && text.len() == 1 => key(1, Keystroke::of(text[0])),
            Reading::Unfinished if has_ended => Reading::Whole(text.len(), None),
            reading => reading,
        }
    }

    /// Finds the end of a sequence that no list has, so that its tail is not taken for typing.
    fn read_by_form(&self, text: &[char]) -> Reading {
        match *text {
            [ESC] | [ESC, 'N' | 'O' | '?' | ' '..='/'] | [ESC, '[', '['] => Reading::Unfinished,
            [ESC, '[', 'M', ref rest @ ..] => read_short_mouse_report(rest),
            // A function key of the Linux console.
            [ESC, '[', '[', ' '..='~', ..] => Reading::Whole(4, None),
            [ESC, '[', ..] | [ESC, 'O', '0'..='9', ..] => read_parameters(&text[2..]),
            // The keypad in application mode, of a VT100 and of a VT52.
            [ESC, 'O' | '?', last @ ('M' | 'j'..='y'), ..] => key(3, Keystroke::of(char::from(last as u8 - 0x40))),
            [ESC, 'O', 'X', ..] => key(3, Keystroke::Char('=')),
            [ESC, 'N' | 'O' | '?' | ' '..='/', ' '..='~', ..] => Reading::Whole(3, None),
            [ESC, 'P' | ']' | '_', ..] if self.sends_strings => Reading::StringStart,
            [ESC, second, ..] if !second.is_control() => Reading::Whole(2, None),
            _ => key(1, Keystroke::of(text[0])),
        }
    }
}

/// Reads what follows `ESC [` or `ESC O`: numbers and signs, and then a final character.
fn read_parameters(rest: &[char]) -> Reading {
    let digits = rest.iter().take_while(|c| c.is_ascii_digit()).count();
    // rxvt ends a shifted key with a dollar sign, which is otherwise never final.
    if digits > 0 && rest.get(digits) == Some(&'$') {
        return Reading::Whole(2 + digits + 1, None);
    }
    let Some(end) = rest.iter().position(|c| !(' '..'@').contains(c)) else {
        return if rest.len() < LONGEST_SEQUENCE { Reading::Unfinished } else { Reading::Whole(2 + rest.len(), None) };
    };
    let text = String::from_iter(&rest[..=end]);
    match rest[end] {
        last if last.is_ascii_control() => Reading::Whole(2 + end, None),
        'c' | 't' | 'S' | 'n' | 'R' | 'y' if end > 0 => Reading::Whole(2 + end + 1, Some(Report::Reply(text))),
        _ => Reading::Whole(2 + end + 1, decimal_mouse_report(&text)),
    }
}

/// A terminal that lacks decimal mouse reports sends each number as a character, counting from the space.
fn read_short_mouse_report(rest: &[char]) -> Reading {
    if let Some(end) = rest.iter().take(3).position(char::is_ascii_control) {
        return Reading::Whole(3 + end, None);
    }
    let [button, column, row, ..] = *rest else { return Reading::Unfinished };
    let [button, column, row] = [button, column, row].map(|c| c as i32 - ' ' as i32);
    Reading::Whole(6, mouse_report(button, column, row))
}

/// Reads what follows `ESC [` in a decimal mouse report, such as `<0;6;2M`. A release ends in `m`, and is ignored.
fn decimal_mouse_report(text: &str) -> Option<Report> {
    let mut numbers = text.strip_prefix('<')?.strip_suffix('M')?.split(';').map(|number| number.parse::<u16>().ok());
    mouse_report(numbers.next()??.into(), numbers.next()??.into(), numbers.next()??.into())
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
