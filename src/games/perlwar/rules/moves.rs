//! Moves, and the lines that stand for them in saved games.

use std::fmt::{self, Display, Formatter, Write};
use std::str::FromStr;

use super::Crash;
use super::parameters::check_name;

/// One step of a game, written as one line. Texts are JSON strings in printable ASCII.
///
/// ```text
/// place 3 Ann: "1"
/// enter 17 Bob: "':1'"
/// enter nowhere Bob: "':1'"
/// begin
/// 3
/// 17 ":1"
/// 17 "~2" self "its new code" with "the new $_[2]"
/// 17 "^-1" as "its new facade"
/// 17 died "Illegal division by zero"
/// 17 forbidden "open"
/// 17 crashed time
/// ```
///
/// The other causes after `crashed` are `length`, `memory` and `breakdown`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// Sets up an empty cell, before the first entry.
    Place {
        /// The cell.
        cell: usize,
        /// The owner's name.
        player: String,
        /// The snippet.
        code: String,
    },
    /// A player's entry for this round.
    Enter {
        /// The cell that was drawn for it, if there was room.
        cell: Option<usize>,
        /// The player's name.
        player: String,
        /// The snippet.
        code: String,
    },
    /// Closes the entries, and begins running the Array.
    Begin,
    /// The run of the next snippet.
    Run {
        /// Its cell.
        cell: usize,
        /// What came of it.
        outcome: Outcome,
    },
    /// The run of the next snippet, in which it changed its facade. The draft rules have no such move.
    RunAs {
        /// Its cell.
        cell: usize,
        /// What came of it, which is no crash.
        outcome: Outcome,
        /// What it left in `$o`.
        facade: String,
    },
}

/// The result of running a snippet, reduced to what the rules need.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It crashed.
    Crashed(Crash),
    /// It ran to its end.
    Returned {
        /// Its value. One of over 60 characters is cut short, and ends in dots.
        value: String,
        /// `$_`, if that changed.
        rewritten: Option<String>,
        /// The element of `@_` that the instruction uses. `None` if it equals what the Array holds once `$_` is stored.
        element: Option<String>,
    },
}

/// The error for text that is not a move. It says what was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct NotAMove(&'static str);

const PLAIN_CRASHES: [(&str, Crash); 4] =
    [("length", Crash::Length), ("time", Crash::Time), ("memory", Crash::Memory), ("breakdown", Crash::Breakdown)];

/// A text as a JSON string that is harmless on any terminal.
struct Quoted<'a>(&'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        serde_json::Value::from(self.0).to_string().chars().try_for_each(|c| match c {
            ' '..='~' => f.write_char(c),
            _ => c.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(f, "\\u{unit:04x}")),
        })
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place { cell, player, code } => write!(f, "place {cell} {player}: {}", Quoted(code)),
            Self::Enter { cell: Some(cell), player, code } => write!(f, "enter {cell} {player}: {}", Quoted(code)),
            Self::Enter { cell: None, player, code } => write!(f, "enter nowhere {player}: {}", Quoted(code)),
            Self::Begin => f.write_str("begin"),
            Self::Run { cell, outcome } => write_run(f, *cell, outcome),
            Self::RunAs { cell, outcome, facade } => {
                write_run(f, *cell, outcome)?;
                write!(f, " as {}", Quoted(facade))
            }
        }
    }
}

fn write_run(f: &mut Formatter<'_>, cell: usize, outcome: &Outcome) -> fmt::Result {
    match outcome {
        Outcome::Crashed(Crash::Died(message)) => write!(f, "{cell} died {}", Quoted(message)),
        Outcome::Crashed(Crash::Forbidden(attempt)) => write!(f, "{cell} forbidden {}", Quoted(attempt)),
        Outcome::Crashed(Crash::Length) => write!(f, "{cell} crashed length"),
        Outcome::Crashed(Crash::Time) => write!(f, "{cell} crashed time"),
        Outcome::Crashed(Crash::Memory) => write!(f, "{cell} crashed memory"),
        Outcome::Crashed(Crash::Breakdown) => write!(f, "{cell} crashed breakdown"),
        Outcome::Returned { value, rewritten, element } => {
            write!(f, "{cell}")?;
            let value = Some(value).filter(|value| !value.is_empty());
            for (label, text) in [("", value), (" self", rewritten.as_ref()), (" with", element.as_ref())] {
                if let Some(text) = text {
                    write!(f, "{label} {}", Quoted(text))?;
                }
            }
            Ok(())
        }
    }
}

impl FromStr for Move {
    type Err = NotAMove;

    fn from_str(line: &str) -> Result<Self, NotAMove> {
        let mut reader = Reader(line);
        let step = if reader.takes("begin") {
            Self::Begin
        } else if reader.takes("place") {
            Self::Place { cell: reader.cell()?, player: reader.name()?, code: reader.text()? }
        } else if reader.takes("enter") {
            let cell = if reader.takes("nowhere") { None } else { Some(reader.cell()?) };
            Self::Enter { cell, player: reader.name()?, code: reader.text()? }
        } else {
            let cell = reader.cell().map_err(|_| NotAMove("place, enter, begin or a cell's number"))?;
            let outcome = reader.outcome()?;
            match reader.text_after("as")? {
                Some(facade) => Self::RunAs { cell, outcome, facade },
                None => Self::Run { cell, outcome },
            }
        };
        if reader.0.trim().is_empty() { Ok(step) } else { Err(NotAMove("the end of the move")) }
    }
}

/// A parser for a move, holding the unread part of the line.
struct Reader<'a>(&'a str);

impl<'a> Reader<'a> {
    fn word_and_rest(&self) -> (&'a str, &'a str) {
        let rest = self.0.trim_start();
        rest.split_once(' ').unwrap_or((rest, ""))
    }

    /// Consumes the next word if it is `wanted`, and returns whether it was.
    fn takes(&mut self, wanted: &str) -> bool {
        let (word, rest) = self.word_and_rest();
        if word == wanted {
            self.0 = rest;
        }
        word == wanted
    }

    fn cell(&mut self) -> Result<usize, NotAMove> {
        let (word, rest) = self.word_and_rest();
        self.0 = rest;
        word.parse().map_err(|_| NotAMove("a cell's number"))
    }

    fn name(&mut self) -> Result<String, NotAMove> {
        let parts = self.0.trim_start().split_once(':').filter(|(name, _)| check_name(name).is_ok());
        let (name, rest) = parts.ok_or(NotAMove("a player's name and a colon"))?;
        self.0 = rest;
        Ok(name.to_owned())
    }

    fn text(&mut self) -> Result<String, NotAMove> {
        let mut texts = serde_json::Deserializer::from_str(self.0).into_iter();
        let text = texts.next().and_then(Result::ok).ok_or(NotAMove("a text in double quotes"))?;
        self.0 = &self.0[texts.byte_offset()..];
        Ok(text)
    }

    fn text_after(&mut self, label: &str) -> Result<Option<String>, NotAMove> {
        self.takes(label).then(|| self.text()).transpose()
    }

    fn outcome(&mut self) -> Result<Outcome, NotAMove> {
        if let Some(message) = self.text_after("died")? {
            return Ok(Outcome::Crashed(Crash::Died(message)));
        }
        if let Some(attempt) = self.text_after("forbidden")? {
            return Ok(Outcome::Crashed(Crash::Forbidden(attempt)));
        }
        if self.takes("crashed") {
            let cause = PLAIN_CRASHES.into_iter().find(|(word, _)| self.takes(word));
            return cause
                .map(|(_, crash)| Outcome::Crashed(crash))
                .ok_or(NotAMove("length, time, memory or breakdown"));
        }
        let value = if self.0.trim_start().starts_with('"') { self.text()? } else { String::new() };
        Ok(Outcome::Returned { value, rewritten: self.text_after("self")?, element: self.text_after("with")? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_reads_and_writes_the_same() {
        let lines = r#"place 3 Ann Lee: "s/\\d/\":\"/"
            enter 17 nowhere: "\u00e9\n\ud83d\ude00"
            enter nowhere "Zoë": "1"
            begin
            3
            17 ":1"
            17 self ""
            17 "~2" self "a" with "b"
            17 "self" with "with"
            17 as ""
            17 "-1:2" self "a" with "b" as "Bob"
            17 died "Died"
            17 forbidden "open"
            17 crashed length
            17 crashed time
            17 crashed memory
            17 crashed breakdown"#;
        for line in lines.lines().map(str::trim) {
            assert_eq!(line.parse::<Move>().map(|step| step.to_string()).as_deref(), Ok(line));
        }
    }

    #[test]
    fn any_text_survives_as_printable_ascii() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let mut text = || (0..8).map(|_| if rng.bool() { rng.char(..) } else { rng.char(..'\u{a0}') }).collect();
            let outcome = Outcome::Returned { value: text(), rewritten: Some(text()), element: Some(text()) };
            let step = Move::Run { cell: 5, outcome };
            let line = step.to_string();
            assert!(line.chars().all(|c| matches!(c, ' '..='~')), "{line:?}");
            assert_eq!(line.parse(), Ok(step));
        }
    }

    #[test]
    fn a_faulty_line_says_what_was_expected() {
        let faults = [
            ("", "place, enter, begin or a cell's number"),
            ("place -1 Ann: \"1\"", "a cell's number"),
            ("enter 1 \x1b: \"1\"", "a player's name and a colon"),
            ("enter 1 Ann: 1", "a text in double quotes"),
            ("1 \"\\ud800\"", "a text in double quotes"),
            ("1 crashed badly", "length, time, memory or breakdown"),
            ("1 with \"a\" self \"b\"", "the end of the move"),
        ];
        for (line, expected) in faults {
            assert_eq!(line.parse::<Move>(), Err(NotAMove(expected)));
        }
    }
}
