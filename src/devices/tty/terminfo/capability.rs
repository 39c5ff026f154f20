//! One string of a terminfo entry: filling in its parameters, and turning its delays into fill.

use std::time::Duration;

use terminfo_lean::expand::{ExpandContext, Parameter};

use crate::devices::tty::{Flow, Line};

const LONGEST_DELAY: Duration = Duration::from_secs(5);

/// When an entry's delays are filled. One that the entry marks as mandatory is filled at any flow setting and speed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Padding {
    /// Whether to fill them even with flow control.
    pub always: bool,
    /// The lowest speed that needs them, in bits a second.
    pub least_speed: u32,
    /// The terminal has no character that it ignores, so there can be no fill.
    pub is_impossible: bool,
}

/// A control sequence in terminfo's notation, where `$<5>` is a delay of 5 ms.
#[derive(Clone, Debug)]
pub struct Capability {
    text: Vec<u8>,
    /// Without parameters, `%` is an ordinary character.
    has_parameters: bool,
    padding: Padding,
}

/// What a `$<...>` asks for.
struct Delay {
    time: Duration,
    is_for_each_row: bool,
    is_mandatory: bool,
}

impl Capability {
    pub fn fixed(text: &[u8], padding: Padding) -> Self {
        Self { text: text.to_vec(), has_parameters: false, padding }
    }

    /// Returns None if the string cannot be expanded, or ignores its parameters.
    pub fn with_parameters(text: &[u8], padding: Padding) -> Option<Self> {
        let capability = Self { text: prepared(text)?, has_parameters: true, padding };
        (capability.expanded(&[1, 1]) != capability.expanded(&[2, 2])).then_some(capability)
    }

    /// The string with these parameters in it, and its delays still written out.
    pub fn expanded(&self, numbers: &[usize]) -> Vec<u8> {
        if !self.has_parameters {
            return self.text.clone();
        }
        let parameters: Vec<_> = numbers.iter().map(|&number| Parameter::Number(number as i32)).collect();
        ExpandContext::new().expand(&self.text, &parameters).unwrap_or_default()
    }

    /// The bytes to send. Some delays are in proportion to the `rows` that the sequence affects.
    pub fn bytes(&self, numbers: &[usize], rows: usize, line: Option<&Line>) -> Vec<u8> {
        let text = self.expanded(numbers);
        let mut rest = &text[..];
        let mut bytes = Vec::new();
        while let Some(&byte) = rest.first() {
            if let Some((delay, after)) = Delay::read(rest) {
                bytes.extend(line.iter().flat_map(|line| self.fill(&delay, rows, line)));
                rest = after;
            } else {
                bytes.push(byte);
                rest = &rest[1..];
            }
        }
        bytes
    }

    fn fill(&self, delay: &Delay, rows: usize, line: &Line) -> Vec<u8> {
        let Padding { always, least_speed, is_impossible } = self.padding;
        let is_wanted = (always || line.flow == Flow::None) && line.baud.bits_per_second() >= least_speed;
        if is_impossible || !(is_wanted || delay.is_mandatory) {
            return Vec::new();
        }
        let times = if delay.is_for_each_row { rows as u32 } else { 1 };
        line.fill((delay.time * times).min(LONGEST_DELAY))
    }
}

impl Delay {
    /// Reads a delay such as `$<1.5*/>` from the start of `text`, and returns it with what follows.
    fn read(text: &[u8]) -> Option<(Self, &[u8])> {
        let text = text.strip_prefix(b"$<")?;
        let end = text.iter().position(|byte| !b"0123456789.*/".contains(byte)).filter(|&end| text[end] == b'>')?;
        let inside = str::from_utf8(&text[..end]).ok()?;
        let milliseconds: f64 = inside.trim_end_matches(['*', '/']).parse().ok()?;
        let time = Duration::from_secs_f64((milliseconds / 1000.0).min(LONGEST_DELAY.as_secs_f64()));
        Some((
            Self { time, is_for_each_row: inside.contains('*'), is_mandatory: inside.contains('/') },
            &text[end + 1..],
        ))
    }
}

/// Rewrites a string so that the expander reads it as ncurses does. The expander would drop delays, pad `%02d` with
/// spaces, and panic on a division by zero. So a string that divides by anything but a constant gives None.
fn prepared(mut text: &[u8]) -> Option<Vec<u8>> {
    let mut prepared = Vec::new();
    let mut can_divide = false;
    while !text.is_empty() {
        let (length, replacement) = match *text {
            [b'$', ..] => (1, Some(b"%{36}%c".to_vec())),
            [b'%', b'0', width @ b'1'..=b'9', kind @ (b'd' | b'o' | b'x' | b'X'), ..] => {
                (4, Some(vec![b'%', b'.', width, kind]))
            }
            [b'%', b'/' | b'm', ..] if !can_divide => return None,
            [b'%', b'\'', _, b'\'', ..] => (4, None),
            [b'%', b'{', ..] => (text.iter().position(|&byte| byte == b'}')? + 1, None),
            [b'%', _, ..] => (2, None),
            _ => (1, None),
        };
        let (token, rest) = text.split_at(length);
        can_divide = match token {
            [b'%', b'\'', _, b'\''] => true,
            [b'%', b'{', digits @ .., b'}'] => digits.iter().any(|&digit| digit != b'0'),
            _ => false,
        };
        prepared.extend(replacement.as_deref().unwrap_or(token));
        text = rest;
    }
    Some(prepared)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::devices::tty::Model;

    fn sent(text: &str, padding: Padding, flow: Flow) -> String {
        let line = Line { flow, pad: b'.', ..Model::named("vt100").unwrap().line };
        let capability = Capability::with_parameters(text.as_bytes(), padding).unwrap();
        String::from_utf8(capability.bytes(&[4, 28], 3, Some(&line))).unwrap()
    }

    #[test]
    fn a_delay_is_filled_where_it_stands() {
        let usual = Padding::default();
        assert_eq!(sent("%p1%d$<2>b$<1.5*>c$<1/>", usual, Flow::None), "4..b.....c.");
        assert_eq!(sent("%p1%d$<2>b$<1/>", usual, Flow::XonXoff), "4b.");
        assert_eq!(sent("%p1%d$<2>", Padding { always: true, ..usual }, Flow::XonXoff), "4..");
        assert_eq!(sent("%p1%d$<2>", Padding { least_speed: 19200, ..usual }, Flow::None), "4");
        assert_eq!(sent("%p1%d$<2/>", Padding { is_impossible: true, ..usual }, Flow::None), "4");
    }

    #[test]
    fn an_address_that_looks_like_a_delay_is_sent_whole() {
        assert_eq!(sent("=%p1%' '%+%c%p2%' '%+%c$<1>", Padding::default(), Flow::None), "=$<.");
    }

    #[test]
    fn a_leading_zero_pads_with_zeros() {
        assert_eq!(sent("%p1%03d%p2%3d", Padding::default(), Flow::None), "004 28");
    }

    #[test]
    fn a_string_that_cannot_be_expanded_is_left_out() {
        for text in ["%p1%{0}%/%d", "%p1%p3%m%d", "%d", "%{1", "%z", "fixed"] {
            assert!(Capability::with_parameters(text.as_bytes(), Padding::default()).is_none(), "{text}");
        }
    }
}
