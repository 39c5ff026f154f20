//! What the arena shows at one moment, and its three layouts.

pub mod cells;
mod figures;
pub mod large;
pub mod panel;
pub mod small;
pub mod spot;
pub mod title;

use super::{Bout, Heading};
use crate::machine::picture::{Hue, ToolButton};
use panel::Inspection;
use spot::Spot;

/// The board's rows, and its columns.
const SIDE: usize = Bout::SIDE as usize;
const TEAM_HUES: [Hue; Bout::MAX_TEAMS] = [Hue::Blue, Hue::Red, Hue::Green, Hue::Yellow];

/// What every layout draws.
pub struct View<'a> {
    pub step: u32,
    /// Each team's name, and how many bots it has.
    pub teams: Vec<(&'a str, usize)>,
    pub pieces: Vec<Piece>,
    /// The row and column of each bot that has just tapped out, where no other has come since.
    pub fallen: Vec<(usize, usize)>,
    pub graph: Graph<'a>,
    /// How the bout ended, in a word or two.
    pub verdict: Option<String>,
    /// Whether nothing more can change.
    pub is_settled: bool,
    pub inspection: Option<Inspection>,
    pub buttons: Vec<ToolButton>,
    /// The card that lies over the board at the end, until it is put away.
    pub ending: Option<Ending<'a>>,
}

/// The result of a bout, as its card tells it.
pub struct Ending<'a> {
    /// The winning team, and its name.
    pub winner: Option<(usize, &'a str)>,
    /// Two lines of at most 32 characters.
    pub lines: [String; 2],
    /// The second line in at most 12 characters.
    pub brief: String,
    /// Whether each rung has been beaten, if this bout was for one of them.
    pub marks: Option<Vec<bool>>,
}

/// A bot, as it is drawn.
pub struct Piece {
    pub row: usize,
    pub column: usize,
    pub team: usize,
    pub heading: Heading,
    pub is_active: bool,
    pub infected_by: Option<usize>,
    pub is_selected: bool,
}

impl Piece {
    fn spot(&self) -> String {
        Spot::Bot { row: self.row, column: self.column }.name()
    }

    /// A healthy bot of this team, for a legend.
    fn sample(team: usize) -> Self {
        Self { row: 0, column: 0, team, heading: Heading::East, is_active: true, infected_by: None, is_selected: false }
    }
}

/// The census over time.
pub struct Graph<'a> {
    /// The first is of step 0, and the last is of the present step or shortly before it.
    pub samples: &'a [[u16; 4]],
    pub steps_apart: u32,
}

impl View<'_> {
    /// What stands in place of the game's name, where the step is shown beside it.
    fn headline(&self) -> Option<&str> {
        self.verdict.as_deref().or(self.is_settled.then_some("SETTLED"))
    }
}

pub fn letter(team: usize) -> char {
    char::from(b'A' + team as u8)
}

/// One cell forward, as columns to the right and rows down.
fn forward(heading: Heading) -> (i32, i32) {
    match heading {
        Heading::North => (0, -1),
        Heading::East => (1, 0),
        Heading::South => (0, 1),
        Heading::West => (-1, 0),
    }
}

impl Graph<'_> {
    /// The step at the right edge. It grows by leaps, so that what is drawn mostly stays where it is.
    pub fn span(&self) -> u32 {
        let reached = (self.samples.len().saturating_sub(1)) as u32 * self.steps_apart;
        (0..).map(|doublings| 1250 << doublings).find(|&span| span >= reached).unwrap_or(reached)
    }

    /// The census at the top edge.
    pub fn ceiling(&self) -> usize {
        self.samples.iter().flatten().copied().max().map_or(0, usize::from).next_power_of_two().max(4)
    }

    /// A team's line in so many columns, as far as it has got, with heights from 0 to `height`.
    pub fn line(&self, team: usize, width: usize, height: usize) -> Vec<usize> {
        let (span, ceiling) = (self.span() as usize, self.ceiling());
        let sample = |column: usize| self.samples.get(column * span / (width - 1) / self.steps_apart as usize);
        (0..width).map_while(sample).map(|census| (usize::from(census[team]) * height).div_ceil(ceiling)).collect()
    }
}
