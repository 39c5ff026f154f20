//! The names of the arena's hot spots. Its buttons, apart from END and DONE, are named after their keys.

use super::super::{Bout, SourceLine};
use super::{SIDE, letter};

/// The button that goes to the end of the bout.
pub const END: &str = "end";
/// The button that leaves the debugger.
pub const DONE: &str = "done";
/// The card that announces the result. A click puts it away.
pub const RESULT: &str = "result";

/// Something in the arena that can be clicked.
#[derive(Clone, Copy)]
pub enum Spot {
    Bot { row: usize, column: usize },
    Team(usize),
    Line(SourceLine),
    End,
    Done,
    Result,
}

/// The team whose letter begins a text, and the rest of the text.
fn split_team(text: &str) -> Option<(usize, &str)> {
    (0..Bout::MAX_TEAMS).find_map(|team| Some((team, text.strip_prefix(letter(team).to_ascii_lowercase())?)))
}

impl Spot {
    pub fn name(self) -> String {
        match self {
            Self::Bot { row, column } => format!("{row},{column}"),
            Self::Team(team) => format!("team-{}", letter(team)),
            Self::Line(at) => format!("line-{}{}", letter(at.team), at.line),
            Self::End => END.to_owned(),
            Self::Done => DONE.to_owned(),
            Self::Result => RESULT.to_owned(),
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        if let Some((row, column)) = name.split_once(',') {
            let index = |text: &str| text.parse().ok().filter(|&index| index < SIDE);
            return Some(Self::Bot { row: index(row)?, column: index(column)? });
        }
        match name.split_once('-').unwrap_or((name, "")) {
            ("team", team) => Some(Self::Team(split_team(team)?.0)),
            ("line", place) => {
                let (team, line) = split_team(place)?;
                Some(Self::Line(SourceLine { team, line: line.parse().ok()? }))
            }
            (END, _) => Some(Self::End),
            (DONE, _) => Some(Self::Done),
            (RESULT, _) => Some(Self::Result),
            _ => None,
        }
    }
}
