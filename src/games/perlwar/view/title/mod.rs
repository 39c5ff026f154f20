//! The title, which shows each opening question with its common answers, in three layouts.

mod cells;
mod large;
mod small;

use super::super::GAME;
use super::super::play::opening::people_in;
use super::super::results::Score;
use crate::machine::picture::{Drawing, Fraction, Grid, Picture};

const AIM: &str = "Snippets of Perl fight for the cells of an Array. The most cells win.";

/// Each instruction with what it does, and its two cells before and after: Y is yours, C a rival's and N a rival's with
/// new code.
const LESSON: [(&str, &str, [&str; 2]); 4] = [
    ("\":1\"", "copies itself", ["Y.", "YY"]),
    ("\"!1\"", "erases", ["YC", "Y."]),
    ("\"^1\"", "claims", ["YC", "YY"]),
    ("\"~1\"", "rewrites", ["YC", "YN"]),
];

/// The picture of one opening question.
pub struct Title {
    pub topic: Topic,
    pub offers: Vec<Offer>,
    /// Those who have been named so far.
    pub players: Vec<String>,
}

/// What is being asked.
pub enum Topic {
    People,
    Computers(Vec<Level>),
    Length,
}

/// An answer that can be clicked.
pub struct Offer {
    /// The name of its hot spot.
    pub name: String,
    /// The line that it stands for.
    pub line: String,
    pub label: String,
    pub caption: String,
    /// Whether it is what RETURN gives.
    pub is_usual: bool,
}

/// A level of computer player, with the people's record against it.
pub struct Level {
    /// The name of its hot spot.
    pub name: String,
    pub number: u8,
    pub score: Score,
    pub is_chosen: bool,
}

impl Level {
    fn kind(&self) -> &'static str {
        ["gentle", "mixed", "tough"][usize::from(self.number) - 1]
    }

    fn heading(&self) -> String {
        format!("Level {}: {}", self.number, self.kind())
    }
}

impl Title {
    fn question(&self) -> &'static str {
        match self.topic {
            Topic::People => "WHO PLAYS?",
            Topic::Computers(_) => "HOW MANY COMPUTER PLAYERS?",
            Topic::Length => "HOW LONG A GAME?",
        }
    }

    /// Those who will play, including any whose names are being typed.
    fn roster(&self, typed: &str) -> Vec<String> {
        if matches!(self.topic, Topic::People) { people_in(typed) } else { self.players.clone() }
    }
}

impl Picture for Title {
    fn describe(&self) -> Vec<String> {
        let Topic::Computers(levels) = &self.topic else { return vec![GAME.title.to_uppercase(), AIM.to_owned()] };
        let line = |level: &Level| {
            format!(
                "{}{}; {}.",
                level.heading(),
                if level.is_chosen { " (chosen)" } else { "" },
                level.score.in_words()
            )
        };
        levels.iter().map(line).collect()
    }

    fn draw_cells(&self, grid: &mut Grid, _: Fraction) {
        cells::write(self, grid);
    }

    fn draw_pixels(&self, drawing: &mut Drawing, _: Fraction) {
        if drawing.is_compact() { small::draw(self, drawing) } else { large::draw(self, drawing) }
    }
}
