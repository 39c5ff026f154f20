//! The puzzles that the player has begun, so that coming back to one finds it as it was left.

use super::PROGRAM;
use super::play::Bench;
use super::work::Work;
use crate::machine::{Folder, Source, saved};

/// Far more than there are puzzles, and still read in a moment.
const MOST_SAVES_READ: usize = 200;

/// Oldest first. A puzzle is known by its text, and one that has been rewritten by its name.
#[derive(Default)]
pub struct Benches(Vec<Bench>);

impl Benches {
    pub fn from_saves(folder: &dyn Folder) -> Self {
        let mut files = folder.list().unwrap_or_default();
        files.retain(|file| file.name.starts_with(PROGRAM.name) && file.name.ends_with(".sav"));
        files.sort_by_key(|file| (file.modified, file.name.len(), file.name.clone()));
        let open = |name: &str| Bench::open(&saved::read(&folder.read_text(name).ok()?, &[&PROGRAM]).ok()?.1).ok();
        let (mut benches, latest) = (Self::default(), &files[files.len().saturating_sub(MOST_SAVES_READ)..]);
        latest.iter().filter_map(|file| open(&file.name)).for_each(|bench| benches.put_aside(bench));
        benches
    }

    pub fn put_aside(&mut self, bench: Bench) {
        if let Some(puzzle) = bench.source().filter(|_| bench.is_begun()) {
            self.take(puzzle);
            self.0.push(bench);
        }
    }

    pub fn take(&mut self, puzzle: &Source) -> Option<Bench> {
        self.position(puzzle).map(|index| self.0.remove(index))
    }

    /// What was built for another version of this puzzle.
    pub fn earlier_work(&self, puzzle: &Source) -> Option<&Work> {
        self.0.iter().rfind(|bench| bench.name() == Some(&puzzle.name)).map(Bench::work)
    }

    /// A word for the list of puzzles.
    pub fn standing(&self, puzzle: &Source) -> Option<&'static str> {
        match self.position(puzzle) {
            Some(index) if self.0[index].judgement.is_solved() => Some("* solved"),
            index => (index.is_some() || self.earlier_work(puzzle).is_some()).then_some("begun"),
        }
    }

    fn position(&self, puzzle: &Source) -> Option<usize> {
        self.0.iter().position(|bench| bench.source().is_some_and(|known| known.text == puzzle.text))
    }
}
