//! The puzzles that the player has begun, so that coming back to one finds it as it was left.

use std::collections::{HashMap, HashSet};

use super::Play;
use crate::games::tumble::rules::solution::Solution;
use crate::machine::storage::{Folder, SavedGame, Source, newest_saves_first};

/// Far more than there are puzzles, and still read in a moment.
const MOST_SAVES_READ: usize = 200;

/// How far the player has got with a puzzle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Attainment {
    Begun,
    Helped,
    Solved,
}

impl Attainment {
    pub fn note(self) -> &'static str {
        match self {
            Self::Begun => "begun",
            Self::Helped => "solved with help",
            Self::Solved => "solved",
        }
    }
}

/// What the list of puzzles says of each. A puzzle is known by its text, and one that has been rewritten by its name.
#[derive(Clone, Default)]
pub struct Marks {
    /// A puzzle stays solved, whatever is built for it later.
    best: HashMap<String, Attainment>,
    names: HashSet<String>,
}

impl Marks {
    pub fn attainment(&self, puzzle: &Source) -> Option<Attainment> {
        self.best.get(&puzzle.text).copied().or(self.names.contains(&puzzle.name).then_some(Attainment::Begun))
    }
}

/// The latest game of each puzzle that is not being played now.
#[derive(Default)]
pub struct Begun {
    /// Oldest first.
    latest: Vec<Play>,
    marks: Marks,
}

impl Begun {
    /// Each game goes on in the file that it came from.
    pub fn from_saves(game: &str, folder: &dyn Folder) -> Self {
        let mut files = newest_saves_first(folder);
        files.retain(|file| file.name.starts_with(game));
        files.truncate(MOST_SAVES_READ);
        let open = |name: &str| {
            let saved = SavedGame::parse_own(folder.read_text(name).ok()?).ok().filter(|saved| saved.game == game)?;
            Play::open(&saved.record).ok()
        };
        let mut begun = Self::default();
        for play in files.iter().rev().filter_map(|file| open(&file.name)) {
            begun.put_aside(play);
        }
        begun
    }

    pub fn put_aside(&mut self, play: Play) {
        let Some(puzzle) = play.source().filter(|_| play.is_begun()) else { return };
        let best = self.marks.best.entry(puzzle.text.clone()).or_insert(Attainment::Begun);
        *best = play.attainment().max(*best);
        self.marks.names.insert(puzzle.name.clone());
        self.take(puzzle);
        self.latest.push(play);
    }

    pub fn take(&mut self, puzzle: &Source) -> Option<Play> {
        let index = self.latest.iter().position(|play| play.source().is_some_and(|known| known.text == puzzle.text))?;
        Some(self.latest.remove(index))
    }

    /// What was built for another version of this puzzle.
    pub fn earlier_solution(&self, puzzle: &Source) -> Option<&Solution> {
        self.latest.iter().rfind(|play| play.name() == Some(&puzzle.name)).map(Play::solution)
    }

    pub fn marks(&self) -> Marks {
        self.marks.clone()
    }
}
