//! What the Array looks like at one moment, and its three layouts.

pub mod cells;
pub mod large;
pub mod small;

use super::words::YOU;
use super::{Phase, Player, War};
use crate::machine::picture::Fraction;
use crate::machine::text::Quotation;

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
}

impl<'a> View<'a> {
    pub fn of(war: &'a War) -> Self {
        Self { war, focus: None, progress: Fraction::DONE, mover: None, detail: Vec::new() }
    }

    /// The players' initials if those all differ, and otherwise A, B, C.
    fn letters(&self) -> Vec<char> {
        let initial = |player| {
            self.war.name(player).chars().next().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_uppercase())
        };
        let initials: Vec<char> = self.war.players().filter_map(initial).collect();
        let all_differ = initials.iter().enumerate().all(|(index, initial)| !initials[..index].contains(initial));
        if all_differ && initials.len() == self.war.players().count() { initials } else { ('A'..='H').collect() }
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

    fn round(&self) -> String {
        format!("Round {} of {}", self.war.round(), self.war.parameters().rounds)
    }

    fn banner(&self) -> Option<String> {
        (self.war.phase() == Phase::Over).then(|| match self.war.winners()[..] {
            [winner] if self.war.name(winner) == YOU => "YOU WIN".to_owned(),
            [winner] if self.war.name(winner).chars().count() > 8 => "GAME OVER".to_owned(),
            [winner] => format!("{} WINS", self.war.name(winner).to_uppercase()),
            _ => "TIED".to_owned(),
        })
    }
}
