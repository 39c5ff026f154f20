//! A terminal model, as its TOML file describes it. docs/formats.md explains each key.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use serde::Deserialize;
use unicode_width::UnicodeWidthChar;

use super::appearance::Appearance;
use super::codes::{Address, Code, Codes, LineDrawing, Styles};
use super::sixel_picture::Sixel;
use super::tektronix::Vectors;
use super::{Line, SPEC};
use crate::devices::font::plain_look_alike;
use crate::machine::picture::{Cell, Place, Rgb, Style};
use crate::machine::storage::parse_toml;
use crate::machine::text::Spelling;

const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/terminals.rs"));
const VERSION: i64 = 1;
pub(super) const COLUMNS: RangeInclusive<usize> = 20..=400;
pub(super) const ROWS: RangeInclusive<usize> = 8..=200;

static MODELS: LazyLock<Vec<Model>> =
    LazyLock::new(|| BUILT_IN.iter().filter_map(|(name, _)| Model::named(name)).collect());

/// The kind of display that a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Medium {
    Paper,
    /// A storage tube, which can only be erased all at once.
    Storage,
    Video,
}

/// A terminal model: its size, character set, default line settings and control codes.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Model {
    #[serde(skip)]
    pub name: String,
    #[serde(rename = "version")]
    _version: Version,
    pub description: String,
    /// Its other names.
    #[serde(default)]
    pub terms: Vec<String>,
    /// Similar terminals, for which it is used if the system's terminfo lacks them.
    #[serde(default)]
    pub stands_in_for: Vec<String>,
    pub display: Medium,
    #[serde(deserialize_with = "between::<_, 20, 400>")]
    pub columns: usize,
    #[serde(default = "usual_rows", deserialize_with = "between::<_, 8, 200>")]
    pub rows: usize,
    #[serde(default = "yes")]
    pub lower_case: bool,
    #[serde(default)]
    pub unicode: bool,
    #[serde(default)]
    pub(super) lacks: String,
    #[serde(default)]
    pub(super) shapes: BTreeMap<char, char>,
    #[serde(default = "white")]
    pub(super) phosphor: Rgb,
    #[serde(default)]
    pub(super) window: Appearance,
    pub line: Line,
    pub(super) address: Option<Address>,
    #[serde(default)]
    pub(super) codes: Codes,
    pub(super) styles: Option<Styles>,
    pub(super) graphics: Option<LineDrawing>,
    pub(super) vectors: Option<Vectors>,
    pub(super) sixel: Option<Sixel>,
    #[serde(default)]
    pub(super) keys: BTreeMap<String, KeyName>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "i64")]
struct Version;

impl TryFrom<i64> for Version {
    type Error = String;

    fn try_from(version: i64) -> Result<Self, String> {
        (version == VERSION)
            .then_some(Self)
            .ok_or_else(|| format!("this baudcade reads version {VERSION}, not {version}"))
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct KeyName(pub String);

impl TryFrom<String> for KeyName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let known = name == "Unused" || SPEC.keyboard.action(&crate::devices::Keystroke::named(&name)).is_some();
        if known { Ok(Self(name)) } else { Err(format!("{name:?} is not a key's name, such as Up, F1 or Control-C")) }
    }
}

pub(super) fn between<'de, D: serde::Deserializer<'de>, const LEAST: i64, const MOST: i64>(
    source: D,
) -> Result<usize, D::Error> {
    match i64::deserialize(source)? {
        number if (LEAST..=MOST).contains(&number) => Ok(number as usize),
        number => Err(serde::de::Error::custom(format!("{number} is not from {LEAST} to {MOST}"))),
    }
}

fn usual_rows() -> usize {
    24
}

fn yes() -> bool {
    true
}

fn white() -> Rgb {
    Rgb(205, 220, 255)
}

impl Model {
    pub fn parse(name: &str, source: &str) -> Result<Self, String> {
        let model = Self { name: name.to_owned(), ..parse_toml(source)? };
        let missing = match model.display {
            Medium::Video if model.address.is_none() => "an [address] table",
            Medium::Video | Medium::Storage if model.codes.clear.is_none() => "a clear code under [codes]",
            _ => return Ok(model),
        };
        let line = source.lines().position(|line| line.trim_start().starts_with("display")).unwrap_or(0) + 1;
        Err(format!("line {line}: this kind of display needs {missing}"))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        MODELS.iter().cloned()
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|&(name, _)| name)
    }

    pub fn named(name: &str) -> Option<Self> {
        let (name, source) = BUILT_IN.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?;
        Some(Self::parse(name, source).expect("the files in hw/ are read by the tests"))
    }

    /// The model for anything that prints lines of ASCII.
    pub fn dumb() -> Self {
        Self::named("dumb").expect("the model is built in")
    }

    /// The built-in model that has this name, as its own or among its `terms`.
    pub fn for_term(term: &str) -> Option<Self> {
        let is_term = |name: &String| name.eq_ignore_ascii_case(term);
        let own = MODELS.iter().find(|model| is_term(&model.name));
        own.or_else(|| MODELS.iter().find(|model| model.terms.iter().any(is_term))).cloned()
    }

    pub fn standing_in_for(term: &str) -> Option<Self> {
        MODELS.iter().find(|model| model.stands_in_for.iter().any(|name| name == term)).cloned()
    }

    pub fn spelling(&self) -> Spelling {
        Spelling { lacks_lower_case: !self.lower_case, lacks: self.lacks.clone() }
    }

    /// Whether this is a terminal emulator on the same computer, whose line has no real speed.
    pub fn is_emulator(&self) -> bool {
        self.name == "modern"
    }

    /// Whether it uses ANSI's control sequences, going by how it addresses the cursor.
    pub(super) fn is_ansi(&self) -> bool {
        let home = self.address.as_ref().map_or(Vec::new(), |address| address.bytes(Place::default(), None));
        matches!(home[..], [0x1b, b'[', ..] | [0x9b, ..])
    }

    /// An ANSI terminal's arrows are the shared sequences, which its model need not list.
    pub(super) fn has_arrows(&self) -> bool {
        self.is_ansi() || self.keys.values().any(|key| key.0 == "Down" || key.0 == "Up")
    }

    /// The same terminal, used for text alone.
    pub fn without_pictures(self) -> Self {
        Self { vectors: None, sixel: None, ..self }
    }

    pub fn has_rows(&self) -> bool {
        self.display != Medium::Paper
    }

    /// Adapts the model for output to a pipe or a file: lines end in a bare line feed, and there is no bell.
    pub fn for_pipe(mut self) -> Self {
        self.codes.newline = Code::plain("\n");
        self.codes.bell = Code::plain("");
        self
    }

    /// Adapts the model for a serial port, where no login has initialised the terminal.
    pub fn for_port(mut self) -> Self {
        if let Some(setup) = self.codes.setup_from_cold.take() {
            self.codes.setup = setup;
        }
        self
    }

    /// Gives up line drawing that needs the eighth bit, which a 7-bit line drops and a UTF-8 terminal misreads.
    pub fn keep_to_ascii_codes(&mut self) {
        self.graphics.take_if(|graphics| graphics.set.iter().any(|(_, code)| !code.is_ascii()));
    }

    /// What this terminal shows for a character. It is always one that is safe to send.
    pub(super) fn glyph(&self, wanted: char) -> char {
        let mut c = wanted;
        for _ in 0..4 {
            let in_graphics = self.graphics.as_ref().is_some_and(|graphics| graphics.code(c).is_some());
            c = match c {
                _ if self.lacks.contains(c) => SPEC.stand_ins.get(&c).copied().unwrap_or('?'),
                'a'..='z' if !self.lower_case => c.to_ascii_uppercase(),
                ' '..='~' => return c,
                _ if in_graphics || self.unicode && matches!(c.width(), Some(1 | 2)) => return c,
                _ => SPEC.stand_ins.get(&c).copied().or_else(|| plain_look_alike(c)).unwrap_or('?'),
            };
        }
        ' '
    }

    /// The cell, reduced to the glyphs and styles that this terminal can show.
    pub(super) fn cell(&self, Cell { glyph, style }: Cell) -> Cell {
        let style = self.styles.as_ref().map_or(Style::PLAIN, |styles| styles.reduce(style));
        if glyph == ' ' && !style.reverse { Cell::BLANK } else { Cell { glyph: self.glyph(glyph), style } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_is_named_by_line() {
        let good = BUILT_IN.iter().find(|(name, _)| *name == "vt52").unwrap().1;
        for (right, wrong, complaint) in [
            ("columns = 80", "columns = 0", "0 is not from 20 to 400"),
            ("columns = 80", "colums = 80", "unknown field `colums`"),
            ("version = 1", "version = 2", "reads version 1, not 2"),
            ("baud = 9600", "baud = 7", "from 50 to 115200"),
            ("\"8N1\"", "\"9N1\"", "7 or 8 data bits"),
            ("{row}{column}", "{row}", "{column}"),
            ("\"Left\"", "\"Lift\"", "not a key's name"),
            ("clear = \"\\eH\\eJ\"", "clear = \"é\"", "ASCII"),
        ] {
            let line = good.lines().position(|line| line.contains(right)).unwrap() + 1;
            let fault = Model::parse("mine", &good.replace(right, wrong)).unwrap_err();
            assert!(fault.starts_with(&format!("line {line}: ")) && fault.contains(complaint), "{fault}");
        }
    }

    #[test]
    fn no_model_is_sent_a_character_that_it_lacks() {
        let shown = |name| "a~|←é\x1b中┌".chars().map(|c| Model::named(name).unwrap().glyph(c)).collect::<String>();
        assert_eq!(shown("tty33"), "A-!<E??+");
        assert_eq!(shown("hz1500"), "a-|<e??+");
        assert_eq!(shown("vt100"), "a~|<e??┌");
        assert_eq!(shown("modern"), "a~|←é?中┌");
    }
}
