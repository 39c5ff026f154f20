//! A puzzle's TOML.

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use serde::Deserialize;

use super::super::program::{Colour, OutputError};
use super::expression::KEYWORDS;
use super::template::{Cases, Template};
use super::{Case, Parts, Puzzle, Register, Wanted};
use crate::games::tumble::{Peg, SharedBoard};

const FORMAT: i64 = 1;
const MAX_BYTES: usize = 1 << 16;
const MAX_NAME_LENGTH: usize = 12;

/// Why a puzzle cannot be read or made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The text is above 64 KiB.
    #[error("a puzzle is at most {} KiB of text", MAX_BYTES >> 10)]
    TooLong,
    /// The file says that it has this format.
    #[error("this puzzle has format {0}, which needs a newer baudcade; this one reads format {FORMAT}")]
    Newer(i64),
    /// The file does not say that it has a known format.
    #[error("this is not a puzzle, whose file begins with the line: format = {FORMAT}")]
    NoFormat,
    /// Something in the file is wrong.
    #[error("line {line}: {reason}")]
    Invalid {
        /// The line, counting from 1. For a fault in a case, it is the case's first.
        line: usize,
        /// What is wrong.
        reason: String,
    },
    /// The puzzle has no cases.
    #[error("a puzzle needs at least one [[case]]")]
    NoCases,
    /// The puzzle allows more of a part than the box holds.
    #[error("the box holds only {most} {part}")]
    BeyondBox {
        /// The part's name, in the plural.
        part: &'static str,
        /// How many the box holds.
        most: u8,
    },
    /// The registers cannot be built from the parts.
    #[error("the registers need {named} bits, but the parts allow {allowed}")]
    TooFewBits {
        /// The bits in the registers.
        named: usize,
        /// The bits and gear bits allowed.
        allowed: usize,
    },
    /// The set-up does not go with the rest of the puzzle, for this reason.
    #[error("the set-up does not fit the puzzle: {0}")]
    Setup(String),
    /// A sequence is empty.
    #[error("a sequence needs at least one ball, b or r")]
    NoBalls,
    /// A sequence cannot be read.
    #[error(transparent)]
    Sequence(#[from] OutputError),
}

/// The format number alone. It is parsed first, since a newer format may have keys that are unknown here.
#[derive(Deserialize)]
struct Header {
    format: Option<i64>,
}

/// A puzzle file as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: i64,
    title: toml::Spanned<String>,
    goal: toml::Spanned<String>,
    hint: Option<toml::Spanned<String>>,
    solution: Option<String>,
    par: Option<u8>,
    setup: Option<toml::Spanned<String>>,
    #[serde(default)]
    pegs: BTreeMap<String, toml::Spanned<toml::Value>>,
    #[serde(default)]
    registers: Vec<toml::Spanned<String>>,
    #[serde(default)]
    parts: Allowance,
    #[serde(default)]
    case: Vec<toml::Spanned<Template>>,
}

/// The file's `[parts]` table.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Allowance {
    bits: Option<u8>,
    gear_bits: Option<u8>,
    interceptors: Option<u8>,
    ramps: Option<u8>,
    crossovers: Option<u8>,
    gears: Option<u8>,
    #[serde(default)]
    levers: Levers,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Levers {
    #[default]
    Both,
    Blue,
    Red,
}

impl Allowance {
    /// What is not stated is as in `usual`.
    fn parts(self, usual: Parts) -> Parts {
        Parts {
            bits: self.bits.unwrap_or(usual.bits),
            gear_bits: self.gear_bits.unwrap_or(usual.gear_bits),
            interceptors: self.interceptors.unwrap_or(usual.interceptors),
            ramps: self.ramps.unwrap_or(usual.ramps),
            crossovers: self.crossovers.unwrap_or(usual.crossovers),
            gears: self.gears.unwrap_or(usual.gears),
            only_lever: match self.levers {
                Levers::Both => None,
                Levers::Blue => Some(Colour::Blue),
                Levers::Red => Some(Colour::Red),
            },
        }
    }
}

/// Reads a puzzle file.
impl FromStr for Puzzle {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        if text.len() > MAX_BYTES {
            return Err(PuzzleError::TooLong);
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let invalid = |offset: usize, reason: String| {
            let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
            PuzzleError::Invalid { line, reason: reason.replace(char::is_control, " ") }
        };
        let unreadable = |error: toml::de::Error| {
            let reason = error.message().replace("map, expected a sequence", "map, expected a list such as [[case]]");
            invalid(error.span().unwrap_or(0..0).start, reason)
        };
        if !text.contains("format") {
            return Err(PuzzleError::NoFormat);
        }
        match toml::from_str::<Header>(&text).map_err(unreadable)?.format {
            Some(FORMAT) => {}
            Some(format) if format > FORMAT => return Err(PuzzleError::Newer(format)),
            _ => return Err(PuzzleError::NoFormat),
        }
        let file: File = toml::from_str(&text).map_err(unreadable)?;

        let mut registers = Vec::new();
        let mut cases = Vec::new();
        for entry in &file.registers {
            registers.push(register(entry.get_ref(), &registers).map_err(|why| invalid(entry.span().start, why))?);
        }
        let mut pegs = vec![None; registers.last().map_or(0, |register: &Register| register.addresses.end)];
        for (name, written) in &file.pegs {
            place(name, written.get_ref(), &registers, &mut pegs)
                .map_err(|why| invalid(written.span().start, format!("pegs.{name}: {why}")))?;
        }
        let shared = match &file.setup {
            Some(text) => SharedBoard::from_text(text.get_ref())
                .map_err(|why| invalid(text.span().start, format!("in the setup, {why}")))?,
            None => SharedBoard::default(),
        };
        for case in &file.case {
            let expanded = case.get_ref().expand(&registers, shared.challenge_balls(), &mut cases);
            expanded.map_err(|why| invalid(case.span().start, format!("in this [[case]], {why}")))?;
        }
        if cases.is_empty() {
            return Err(PuzzleError::NoCases);
        }
        let words = |text: toml::Spanned<String>, key, most| {
            prose(text.get_ref(), key, most).map_err(|why| invalid(text.span().start, why))
        };
        let title = words(file.title, "title", 60)?;
        let goal = words(file.goal, "goal", 500)?;
        let hint = file.hint.map(|hint| words(hint, "hint", 500)).transpose()?;
        let (cases, catchers) = number_catchers(cases);
        let File { solution, par, .. } = file;
        let setup = shared.setup().clone();
        let puzzle =
            Self { title, goal, hint, solution, par, parts: Parts::PLAIN, setup, registers, pegs, catchers, cases };
        let parts = file.parts.parts(puzzle.parts_for(shared.allowed));
        puzzle.with_parts(parts)
    }
}

/// Lists the pegs at which balls must be caught, and gives each case the number of its own.
fn number_catchers(cases: Cases) -> (Vec<Case>, Vec<Peg>) {
    let pegs = Vec::from_iter(BTreeSet::from_iter(cases.iter().filter_map(|&(_, peg)| peg)));
    let numbered = |(case, peg): (Case, Option<Peg>)| {
        let catcher = pegs.iter().position(|&other| Some(other) == peg).map(|number| number as u8);
        Case { wanted: Wanted { catcher, ..case.wanted }, ..case }
    };
    (cases.into_iter().map(numbered).collect(), pegs)
}

/// Reads one line of `[pegs]`, a peg or a list of them, into the pegs of all the named bits.
fn place(name: &str, written: &toml::Value, registers: &[Register], pegs: &mut [Option<Peg>]) -> Result<(), String> {
    let register = registers.iter().find(|register| register.name == name).ok_or("this is not one of the registers")?;
    let names = written.as_array().map_or(std::slice::from_ref(written), Vec::as_slice);
    if names.len() != register.addresses.len() {
        return Err(format!("give a peg for each bit, lowest first; there are {}", register.addresses.len()));
    }
    for (address, name) in register.addresses.clone().zip(names) {
        let peg: Peg =
            name.as_str().ok_or("write a peg in quotes, as \"D1\"")?.parse().map_err(|why| format!("{why}"))?;
        if !peg.takes_any_part() {
            return Err(format!("{peg} takes only a gear"));
        } else if pegs.contains(&Some(peg)) {
            return Err(format!("{peg} is given to two bits"));
        }
        pegs[address] = Some(peg);
    }
    Ok(())
}

/// The text as one line that is safe to send to a terminal.
fn prose(text: &str, key: &str, most: usize) -> Result<String, String> {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if (1..=most).contains(&line.chars().count()) && !line.contains(char::is_control) {
        Ok(line)
    } else {
        Err(format!("the {key} must be 1 to {most} printable characters"))
    }
}

/// Reads `A:4`, or `A` for a single bit.
fn register(entry: &str, earlier: &[Register]) -> Result<Register, String> {
    let (name, width) = entry.split_once(':').unwrap_or((entry, "1"));
    let name = check_name(name.trim())?;
    if earlier.iter().any(|register| register.name == name) {
        return Err(format!("there are two registers named {name}"));
    }
    let first = earlier.last().map_or(0, |register| register.addresses.end);
    let most = Parts::BOX.instructions();
    match width.trim().parse::<usize>() {
        Ok(width) if width > most - first => Err(format!("the registers have at most {most} bits between them")),
        Ok(width @ 1..) => Ok(Register { name: name.into(), addresses: first..first + width }),
        _ => Err(format!("write \"{name}\" for one bit, or \"{name}:4\" for four")),
    }
}

pub(super) fn check_name(name: &str) -> Result<&str, String> {
    let spelt = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if KEYWORDS.contains(&name) {
        Err(format!("{name} has a meaning of its own, so it cannot be a name"))
    } else if spelt && name.len() <= MAX_NAME_LENGTH {
        Ok(name)
    } else {
        Err(format!("{name:?} is not a name: up to {MAX_NAME_LENGTH} letters and digits, beginning with a letter"))
    }
}
