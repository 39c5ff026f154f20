//! A model's control codes, and the fill that must follow them.

use std::time::Duration;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Flow, Line};
use crate::machine::picture::{Place, Style};

const LONGEST_DELAY_MS: u16 = 5000;

/// A control sequence and the delay that it needs. In TOML it is a string, or `{ send = "...", delay = 5, always = true
/// }`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Code {
    send: String,
    /// Milliseconds that the terminal needs afterwards.
    #[serde(default)]
    delay: u16,
    /// Whether to send fill even with flow control, which cannot cover a delay such as a moving carriage's.
    #[serde(default)]
    always: bool,
}

impl<'de> Deserialize<'de> for Code {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = Code;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a string, or a table with send and delay")
            }

            fn visit_str<E: de::Error>(self, send: &str) -> Result<Code, E> {
                Code::plain(send).checked()
            }

            fn visit_map<M: MapAccess<'de>>(self, table: M) -> Result<Code, M::Error> {
                Code::deserialize(de::value::MapAccessDeserializer::new(table))?.checked()
            }
        }

        source.deserialize_any(Either)
    }
}

impl Code {
    pub fn plain(send: &str) -> Self {
        Self { send: send.to_owned(), ..Self::default() }
    }

    fn checked<E: de::Error>(self) -> Result<Self, E> {
        match self {
            _ if !self.send.is_ascii() => Err(E::custom("a code is made of ASCII characters")),
            _ if self.delay > LONGEST_DELAY_MS => Err(E::custom(format!("a delay is at most {LONGEST_DELAY_MS} ms"))),
            _ => Ok(self),
        }
    }

    /// The code's bytes, followed by its fill characters. Without a `line` the speed is unknown, so there is no fill.
    pub fn bytes(&self, line: Option<&Line>) -> Vec<u8> {
        self.filled(self.send.clone().into_bytes(), line)
    }

    /// Like [`Self::bytes`], with `count` substituted for `{count}`.
    pub fn counted(&self, count: usize, line: Option<&Line>) -> Vec<u8> {
        self.filled(self.send.replace("{count}", &count.to_string()).into_bytes(), line)
    }

    fn filled(&self, mut bytes: Vec<u8>, line: Option<&Line>) -> Vec<u8> {
        if let Some(line) = line.filter(|line| self.always || line.flow == Flow::None) {
            let fill = Duration::from_millis(self.delay.into()).as_nanos().div_ceil(line.character_time().as_nanos());
            bytes.extend(std::iter::repeat_n(line.pad, fill as usize));
        }
        bytes
    }
}

/// A model's control codes. An optional one is `None` if the terminal lacks it.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Codes {
    pub newline: Code,
    pub bell: Code,
    pub setup: Code,
    pub finish: Code,
    pub clear: Option<Code>,
    pub erase_line: Option<Code>,
    pub home: Option<Code>,
    #[serde(rename = "return")]
    pub carriage_return: Option<Code>,
    pub up: Option<Code>,
    pub down: Option<Code>,
    pub left: Option<Code>,
    pub right: Option<Code>,
    pub forward: Option<Code>,
}

impl Default for Codes {
    fn default() -> Self {
        Self {
            newline: Code::plain("\r\n"),
            bell: Code::plain("\x07"),
            setup: Code::default(),
            finish: Code::default(),
            clear: None,
            erase_line: None,
            home: None,
            carriage_return: None,
            up: None,
            down: None,
            left: None,
            right: None,
            forward: None,
        }
    }
}

/// The cursor-addressing sequence, which moves the cursor to any cell.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Address {
    send: Template,
    #[serde(default)]
    delay: u8,
    /// Whether the row and column are sent as decimal digits, rather than as one byte each.
    #[serde(default)]
    decimal: bool,
    #[serde(default)]
    row_offset: u8,
    #[serde(default)]
    column_offset: u8,
    /// If set, `column_offset` is added only to columns below this one.
    column_offset_below: Option<usize>,
    #[serde(default)]
    xor: u8,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
struct Template(String);

impl TryFrom<String> for Template {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let whole = text.is_ascii() && text.contains("{row}") && text.contains("{column}");
        whole.then_some(Self(text)).ok_or("an address is ASCII, with {row} and {column} in it")
    }
}

impl Address {
    pub fn bytes(&self, to: Place, line: Option<&Line>) -> Vec<u8> {
        let coordinate = |number: usize, offset: u8| match (number + usize::from(offset)) ^ usize::from(self.xor) {
            number if self.decimal => number.to_string().into_bytes(),
            number => vec![number as u8],
        };
        let column_offset =
            if self.column_offset_below.is_none_or(|limit| to.column < limit) { self.column_offset } else { 0 };
        let (row, column) = (coordinate(to.row, self.row_offset), coordinate(to.column, column_offset));
        let with_column = |part: &str| part.split("{column}").map(str::as_bytes).collect::<Vec<_>>().join(&column[..]);
        let bytes = self.send.0.split("{row}").map(with_column).collect::<Vec<_>>().join(&row[..]);
        Code { delay: self.delay.into(), ..Code::default() }.filled(bytes, line)
    }
}

/// The codes for character attributes. `plain` resets them all, and each of the others turns one on.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Styles {
    plain: Code,
    bold: Option<Code>,
    dim: Option<Code>,
    reverse: Option<Code>,
    blue: Option<Code>,
    green: Option<Code>,
    red: Option<Code>,
    yellow: Option<Code>,
}

impl Styles {
    fn tint(&self, style: Style) -> Option<&Code> {
        [&self.blue, &self.green, &self.red, &self.yellow][style.hue? as usize].as_ref()
    }

    pub fn reduce(&self, style: Style) -> Style {
        Style {
            hue: self.tint(style).and(style.hue),
            reverse: style.reverse && self.reverse.is_some(),
            bold: style.bold && self.bold.is_some(),
            dim: style.dim && self.dim.is_some(),
        }
    }

    pub fn change(&self, from: Style, to: Style, line: Option<&Line>) -> Vec<u8> {
        let wanted = [(from != Style::PLAIN, Some(&self.plain)), (true, self.tint(to))].into_iter().chain([
            (to.bold, self.bold.as_ref()),
            (to.dim, self.dim.as_ref()),
            (to.reverse, self.reverse.as_ref()),
        ]);
        wanted
            .filter_map(|(needed, code)| code.filter(|_| needed && from != to))
            .flat_map(|code| code.bytes(line))
            .collect()
    }
}

/// An alternate character set, selected by `on` and left by `off`. In it, each byte of `codes` displays the
/// corresponding character of `shows`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Graphics {
    pub on: Code,
    pub off: Code,
    shows: String,
    codes: String,
}

impl Graphics {
    pub fn code(&self, glyph: char) -> Option<u8> {
        self.shows.chars().zip(self.codes.bytes()).find(|&(shown, _)| shown == glyph).map(|(_, code)| code)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::super::{Medium, Model};
    use super::*;

    #[test]
    fn every_cell_of_every_model_is_addressed_as_ncurses_does_it() {
        let places = || (0..24).flat_map(|row| (0..80).map(move |column| Place { row, column }));
        for model in Model::all().filter(|model| model.display == Medium::Video) {
            let requests: String = places().map(|at| format!("cup {} {}\n", at.row, at.column)).collect();
            let address = model.address.as_ref().unwrap();
            let ours: Vec<u8> = places().flat_map(|at| address.bytes(at, None)).collect();
            assert!(ours == crate::tests::tput(&model.name, &requests), "{}", model.name);
        }
    }

    #[test]
    fn a_carriage_gets_its_fill_under_every_flow_setting() {
        let teletype = Model::named("tty33").unwrap();
        for flow in [Flow::None, Flow::XonXoff, Flow::RtsCts] {
            assert_eq!(teletype.codes.newline.bytes(Some(&Line { flow, ..teletype.line })), b"\r\n\0");
        }
    }

    #[test]
    fn other_fill_is_sent_only_without_flow_control() {
        let vt100 = Model::named("vt100").unwrap();
        let fill = |flow, baud: &str| {
            let line = Line { flow, baud: baud.parse().unwrap(), ..vt100.line };
            vt100.codes.down.as_ref().unwrap().bytes(Some(&line)).len() - 1
        };
        assert_eq!([fill(Flow::None, "9600"), fill(Flow::None, "1200"), fill(Flow::XonXoff, "9600")], [31, 4, 0]);
    }
}
