//! What the Array looks like at one moment, and its three layouts.

pub mod cells;
pub mod large;
pub mod small;
pub mod title;

use super::results::Score;
use super::words::{self, YOU};
use super::{Phase, Player, War};
use crate::machine::picture::{Fraction, Hue, ToolButton};
use crate::machine::text::Quotation;

/// How the name of each cell's hot spot begins. Its number follows.
pub const CELL_SPOT: &str = "cell-";

/// The players' colours. From the fifth player on they come round again.
const HUES: [Hue; 4] = [Hue::Green, Hue::Red, Hue::Yellow, Hue::Blue];

/// The winner's cup, 13 dots square.
const CUP: [&str; 13] = [
    "  #########  ",
    "#### ########",
    "# ## ###### #",
    "# ## ###### #",
    "# ######### #",
    " ########### ",
    "   #######   ",
    "    #####    ",
    "      #      ",
    "      #      ",
    "    #####    ",
    "   #######   ",
    "   #######   ",
];

/// What every layout draws: the game as it looks at one moment of an animation.
pub struct View<'a> {
    pub war: &'a War,
    /// The cell that is running or being inspected, and any cell that it reached.
    pub focus: Option<(usize, Option<usize>)>,
    pub progress: Fraction,
    /// Whose entry is awaited.
    pub mover: Option<Player>,
    /// Words on the cell in focus, or on the snippet in hand.
    pub detail: Vec<Quotation>,
    /// The round on show. The war itself is in the next while the last cell of this one is still moving.
    pub round: usize,
    /// Whether the game is over, and nothing is moving any more.
    pub has_ended: bool,
    /// The computer's level and the people's record against it, in a game between the two.
    pub record: Option<(u8, Score)>,
    /// Whether the computer has beaten the people, who then get no cup.
    pub is_lost: bool,
    /// The first is what SPACE does, or at the end AGAIN. The smallest layout shows only the second.
    pub buttons: Vec<ToolButton>,
}

/// The players' initials if those all differ, and otherwise A, B, C.
fn letters_for(names: &[&str]) -> Vec<char> {
    let initial = |name: &&str| name.chars().next().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_uppercase());
    let initials: Vec<char> = names.iter().filter_map(initial).collect();
    let all_differ = initials.iter().enumerate().all(|(index, initial)| !initials[..index].contains(initial));
    if all_differ && initials.len() == names.len() { initials } else { ('A'..='H').collect() }
}

fn cell_spot(cell: usize) -> String {
    format!("{CELL_SPOT}{cell}")
}

impl<'a> View<'a> {
    pub fn of(war: &'a War) -> Self {
        Self {
            war,
            focus: None,
            progress: Fraction::DONE,
            mover: None,
            detail: Vec::new(),
            round: war.round(),
            has_ended: war.phase() == Phase::Over,
            record: None,
            is_lost: false,
            buttons: Vec::new(),
        }
    }

    fn letters(&self) -> Vec<char> {
        letters_for(&self.war.players().map(|player| self.war.name(player)).collect::<Vec<_>>())
    }

    /// A round number, so that a cell's number can be read off its row and column.
    fn columns(&self) -> usize {
        match self.war.cells().len() {
            ..=80 => 10,
            81..=240 => 20,
            _ => 50,
        }
    }

    fn rows(&self) -> usize {
        self.war.cells().len().div_ceil(self.columns())
    }

    fn owners(&self) -> impl Iterator<Item = (usize, Option<Player>)> {
        self.war.cells().iter().map(|cell| cell.as_ref().map(|snippet| snippet.owner)).enumerate()
    }

    fn score(&self, player: Player) -> String {
        if self.war.is_out(player) { "out".to_owned() } else { self.war.census(player).to_string() }
    }

    /// Each player's name and score, with their letter if it is not their initial.
    pub fn terse_census(&self) -> String {
        let score = |(player, letter): (Player, char)| {
            let name = self.war.name(player);
            let key = if name.to_uppercase().starts_with(letter) { String::new() } else { format!("{letter}=") };
            format!("{key}{name} {}", self.score(player))
        };
        self.war.players().zip(self.letters()).map(score).collect::<Vec<_>>().join(", ")
    }

    fn round_in_words(&self) -> String {
        format!("Round {} of {}", self.round, self.war.parameters().rounds)
    }

    fn rules_in_words(&self) -> Option<String> {
        words::rules_in_round(self.war, self.round)
    }

    /// The result and the record, which a screen shows at the end unless a cell is being inspected.
    fn ending(&self) -> Option<[String; 2]> {
        let result =
            words::ending(self.war).filter(|_| self.has_ended && self.focus.is_none() && !self.buttons.is_empty())?;
        let record = self.record.map(|(level, score)| words::record(level, score));
        Some([result, record.unwrap_or_default()])
    }

    fn banner(&self) -> Option<String> {
        self.has_ended.then(|| match self.war.winners()[..] {
            [winner] if self.war.name(winner) == YOU => "YOU WIN".to_owned(),
            [winner] if self.war.name(winner).chars().count() > 8 => "GAME OVER".to_owned(),
            [winner] => format!("{} WINS", self.war.name(winner).to_uppercase()),
            _ => "TIED".to_owned(),
        })
    }
}
