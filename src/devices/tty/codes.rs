//! A model's control codes, and the fill that must follow them.

use std::ops::Range;
use std::time::Duration;

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::terminfo::Capability;
use super::{Flow, Line};
use crate::machine::picture::{Place, Style};

const LONGEST_DELAY_MS: u16 = 5000;

/// A control sequence and the delay that it needs.
#[derive(Clone, Debug)]
pub enum Code {
    Written(Written),
    Terminfo(Capability),
}

/// A code from a model's file. In TOML it is a string, or `{ send = "...", delay = 5, always = true }`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Written {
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
                Written { send: send.to_owned(), ..Written::default() }.checked()
            }

            fn visit_map<M: MapAccess<'de>>(self, table: M) -> Result<Code, M::Error> {
                Written::deserialize(de::value::MapAccessDeserializer::new(table))?.checked()
            }
        }

        source.deserialize_any(Either)
    }
}

impl Default for Code {
    fn default() -> Self {
        Self::plain("")
    }
}

impl Code {
    pub fn plain(send: &str) -> Self {
        Self::Written(Written { send: send.to_owned(), ..Written::default() })
    }

    /// The code's bytes, followed by its fill characters. Without a `line` the speed is unknown, so there is no fill.
    pub fn bytes(&self, line: Option<&Line>) -> Vec<u8> {
        self.affecting(1, line)
    }

    /// Like [`Self::bytes`], for a code that changes so many rows, since its delay may depend on that.
    pub fn affecting(&self, rows: usize, line: Option<&Line>) -> Vec<u8> {
        match self {
            Self::Written(code) => code.with(&[], line),
            Self::Terminfo(code) => code.bytes(&[], rows, line),
        }
    }

    /// Like [`Self::affecting`], for a code that takes a count.
    pub fn counted(&self, count: usize, rows: usize, line: Option<&Line>) -> Vec<u8> {
        match self {
            Self::Written(code) => code.with(&[("{count}", count)], line),
            Self::Terminfo(code) => code.bytes(&[count], rows, line),
        }
    }

    /// For a code that goes to a row or a column, given here from 0.
    pub fn going_to(&self, index: usize, line: Option<&Line>) -> Vec<u8> {
        match self {
            Self::Written(code) => code.with(&[("{number}", index + 1)], line),
            Self::Terminfo(code) => code.bytes(&[index], 1, line),
        }
    }

    /// For a code that takes a top and a bottom row.
    pub fn spanning(&self, rows: Range<usize>, line: Option<&Line>) -> Vec<u8> {
        match self {
            Self::Written(code) => code.with(&[("{top}", rows.start + 1), ("{bottom}", rows.end)], line),
            Self::Terminfo(code) => code.bytes(&[rows.start, rows.end - 1], rows.len(), line),
        }
    }
}

impl Written {
    fn checked<E: de::Error>(self) -> Result<Code, E> {
        match self {
            _ if !self.send.is_ascii() => Err(E::custom("a code is made of ASCII characters")),
            _ if self.delay > LONGEST_DELAY_MS => Err(E::custom(format!("a delay is at most {LONGEST_DELAY_MS} ms"))),
            _ => Ok(Code::Written(self)),
        }
    }

    /// The bytes and the fill, with each number in digits in place of its name.
    fn with(&self, numbers: &[(&str, usize)], line: Option<&Line>) -> Vec<u8> {
        let mut text = self.send.clone();
        for (name, number) in numbers {
            text = text.replace(name, &number.to_string());
        }
        self.filled(text.into_bytes(), line)
    }

    fn filled(&self, mut bytes: Vec<u8>, line: Option<&Line>) -> Vec<u8> {
        if let Some(line) = line.filter(|line| self.always || line.flow == Flow::None) {
            bytes.extend(line.fill(Duration::from_millis(self.delay.into())));
        }
        bytes
    }
}

impl Line {
    /// The fill characters that take at least this long to send.
    pub(super) fn fill(&self, delay: Duration) -> Vec<u8> {
        vec![self.pad; delay.as_nanos().div_ceil(self.character_time().as_nanos()) as usize]
    }
}

/// A model's control codes. An optional one is `None` if the terminal lacks it.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Codes {
    pub newline: Code,
    pub bell: Code,
    pub setup: Code,
    /// Takes the place of `setup` where no login has initialised the terminal.
    #[serde(skip)]
    pub setup_from_cold: Option<Code>,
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
    pub backward: Option<Code>,
    pub upward: Option<Code>,
    pub downward: Option<Code>,
    pub to_column: Option<Code>,
    pub to_row: Option<Code>,
    /// Confines scrolling to some rows, and leaves the cursor anywhere.
    pub region: Option<Code>,
    /// Lets the whole screen scroll again, if there is a shorter way than `region`.
    pub whole_region: Option<Code>,
    /// Sent on the region's bottom row.
    pub scroll_up: Option<Code>,
    /// Sent on the region's top row.
    pub scroll_down: Option<Code>,
    pub insert_line: Option<Code>,
    pub delete_line: Option<Code>,
    pub insert_lines: Option<Code>,
    pub delete_lines: Option<Code>,
}

impl Default for Codes {
    fn default() -> Self {
        Self {
            newline: Code::plain("\r\n"),
            bell: Code::plain("\x07"),
            setup: Code::default(),
            setup_from_cold: None,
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
            backward: None,
            upward: None,
            downward: None,
            to_column: None,
            to_row: None,
            region: None,
            whole_region: None,
            scroll_up: None,
            scroll_down: None,
            insert_line: None,
            delete_line: None,
            insert_lines: None,
            delete_lines: None,
        }
    }
}

/// The cursor-addressing sequence, which moves the cursor to any cell.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Formula")]
pub enum Address {
    Written(Formula),
    Terminfo(Capability),
}

/// The `[address]` table of a model's file.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Formula {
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

impl From<Formula> for Address {
    fn from(formula: Formula) -> Self {
        Self::Written(formula)
    }
}

impl Address {
    pub fn bytes(&self, to: Place, line: Option<&Line>) -> Vec<u8> {
        match self {
            Self::Written(formula) => formula.bytes(to, line),
            Self::Terminfo(code) => code.bytes(&[to.row, to.column], 1, line),
        }
    }
}

impl Formula {
    fn bytes(&self, to: Place, line: Option<&Line>) -> Vec<u8> {
        let coordinate = |number: usize, offset: u8| match (number + usize::from(offset)) ^ usize::from(self.xor) {
            number if self.decimal => number.to_string().into_bytes(),
            number => vec![number as u8],
        };
        let column_offset =
            if self.column_offset_below.is_none_or(|limit| to.column < limit) { self.column_offset } else { 0 };
        let (row, column) = (coordinate(to.row, self.row_offset), coordinate(to.column, column_offset));
        let with_column = |part: &str| part.split("{column}").map(str::as_bytes).collect::<Vec<_>>().join(&column[..]);
        let bytes = self.send.0.split("{row}").map(with_column).collect::<Vec<_>>().join(&row[..]);
        Written { delay: self.delay.into(), ..Written::default() }.filled(bytes, line)
    }
}

/// The codes for character attributes. `plain` resets them all, and each of the others turns one on.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Styles {
    pub plain: Code,
    pub bold: Option<Code>,
    pub dim: Option<Code>,
    pub underline: Option<Code>,
    pub reverse: Option<Code>,
    pub blue: Option<Code>,
    pub green: Option<Code>,
    pub red: Option<Code>,
    pub yellow: Option<Code>,
    #[serde(skip)]
    pub quirks: StyleQuirks,
}

/// The limits on styles that a terminfo entry may have.
#[derive(Clone, Copy, Debug, Default)]
pub struct StyleQuirks {
    /// The cursor may be moved only in the plain style.
    pub must_end_for_motion: bool,
    /// A colour cannot be combined with any other style.
    pub colour_stands_alone: bool,
    /// `plain` may also leave the alternate character set.
    pub plain_may_end_graphics: bool,
}

impl Styles {
    fn tint(&self, style: Style) -> Option<&Code> {
        [&self.blue, &self.green, &self.red, &self.yellow][style.hue? as usize].as_ref()
    }

    pub fn reduce(&self, style: Style) -> Style {
        let stands_alone = self.quirks.colour_stands_alone;
        let reverse = style.reverse && self.reverse.is_some();
        let hue = self.tint(style).and(style.hue).filter(|_| !(stands_alone && reverse));
        let can_shade = !(stands_alone && hue.is_some());
        Style {
            hue,
            reverse,
            bold: style.bold && self.bold.is_some() && can_shade,
            dim: style.dim && self.dim.is_some() && can_shade,
            underline: style.underline && self.underline.is_some() && can_shade,
        }
    }

    pub fn change(&self, from: Style, to: Style, line: Option<&Line>) -> Vec<u8> {
        let wanted = [(from != Style::PLAIN, Some(&self.plain)), (true, self.tint(to))].into_iter().chain([
            (to.bold, self.bold.as_ref()),
            (to.dim, self.dim.as_ref()),
            (to.underline, self.underline.as_ref()),
            (to.reverse, self.reverse.as_ref()),
        ]);
        wanted
            .filter_map(|(needed, code)| code.filter(|_| needed && from != to))
            .flat_map(|code| code.bytes(line))
            .collect()
    }
}

/// An alternate character set, selected by `on` and left by `off`.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "LineDrawingTable")]
pub struct LineDrawing {
    pub on: Code,
    pub off: Code,
    /// Each of its characters, and the byte that displays it.
    pub set: Vec<(char, u8)>,
    /// Whether spaces and control codes may mean something else while it is selected.
    pub is_fragile: bool,
}

/// The `[graphics]` table of a model's file. Each byte of `codes` displays the corresponding character of `shows`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LineDrawingTable {
    on: Code,
    off: Code,
    shows: String,
    codes: String,
}

impl From<LineDrawingTable> for LineDrawing {
    fn from(LineDrawingTable { on, off, shows, codes }: LineDrawingTable) -> Self {
        Self { on, off, set: shows.chars().zip(codes.bytes()).collect(), is_fragile: false }
    }
}

impl LineDrawing {
    pub fn code(&self, glyph: char) -> Option<u8> {
        self.set.iter().find(|&&(shown, _)| shown == glyph).map(|&(_, code)| code)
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
            // The line of some has only seven bits.
            let theirs: Vec<u8> = crate::tests::tput(&model.name, &requests)
                .iter()
                .map(|byte| byte & 0x7f)
                .filter(|&byte| byte != 0)
                .collect();
            assert!(ours == theirs, "{}", model.name);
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
