//! The title, which shows each opening question with its common answers, in three layouts.

mod cells;
mod large;
mod small;

use super::super::play::opening::people_in;
use super::super::results::Score;
use super::super::{GAME, Ruleset, words};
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
    Length(Vec<Edition>),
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
        ["gentle", "mixed", "tough", "master"][usize::from(self.number) - 1]
    }

    fn heading(&self) -> String {
        format!("Level {}: {}", self.number, self.kind())
    }
}

/// A set of rules that can be chosen.
pub struct Edition {
    /// What is typed to choose it, and the name of its hot spot.
    pub name: String,
    pub rules: Ruleset,
    pub is_chosen: bool,
}

impl Edition {
    fn heading(&self) -> String {
        format!("{} {}", self.name, words::rules(self.rules))
    }

    /// What sets it apart, in full and for a narrow screen.
    fn gist(&self) -> [&'static str; 2] {
        match self.rules {
            Ruleset::Draft => ["a copy runs at once", "copies run now"],
            Ruleset::Released => ["a copy waits a round", "copies wait"],
            Ruleset::Mambo(_) => ["0.03, ever shorter", "length falls"],
        }
    }
}

/// How the chosen rules differ from the others.
fn explanation(editions: &[Edition]) -> String {
    match editions.iter().find(|edition| edition.is_chosen).map(|edition| edition.rules).unwrap_or_default() {
        Ruleset::Draft => {
            "A copy runs in the round that made it, so one snippet can fill the Array at a stroke.".to_owned()
        }
        Ruleset::Released => "The author's release. Snippets see owners, pose as others and aim \
             backwards. Whoever has no snippet after the entries is out."
            .to_owned(),
        Ruleset::Mambo(fall) => {
            format!(
                "As 0.03, but the greatest length falls by {fall} after each round. A snippet that is then too long crashes."
            )
        }
    }
}

impl Title {
    fn question(&self) -> &'static str {
        match self.topic {
            Topic::People => "WHO PLAYS?",
            Topic::Computers(_) => "HOW MANY COMPUTER PLAYERS?",
            Topic::Length(_) => "HOW LONG A GAME?",
        }
    }

    /// Those who will play, including any whose names are being typed.
    fn roster(&self, typed: &str) -> Vec<String> {
        if matches!(self.topic, Topic::People) { people_in(typed) } else { self.players.clone() }
    }
}

impl Picture for Title {
    fn describe(&self) -> Vec<String> {
        let line = |heading: String, is_chosen: bool, note: &str| {
            format!("{heading}{}; {note}.", if is_chosen { " (chosen)" } else { "" })
        };
        match &self.topic {
            Topic::People => vec![GAME.title.to_uppercase(), AIM.to_owned()],
            Topic::Computers(levels) => {
                levels.iter().map(|level| line(level.heading(), level.is_chosen, &level.score.in_words())).collect()
            }
            Topic::Length(editions) => {
                let lines =
                    editions.iter().map(|edition| line(edition.heading(), edition.is_chosen, edition.gist()[0]));
                lines.chain([explanation(editions)]).collect()
            }
        }
    }

    fn draw_cells(&self, grid: &mut Grid, _: Fraction) {
        cells::write(self, grid);
    }

    fn draw_pixels(&self, drawing: &mut Drawing, _: Fraction) {
        if drawing.is_compact() { small::draw(self, drawing) } else { large::draw(self, drawing) }
    }
}
