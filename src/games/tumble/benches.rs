//! The puzzles that the player has begun, so that coming back to one finds it as it was left.

use std::collections::HashMap;

use super::PROGRAM;
use super::play::{Bench, Standing};
use super::work::Work;
use crate::machine::{Folder, Source, saved};

/// Far more than there are puzzles, and still read in a moment.
const MOST_SAVES_READ: usize = 200;

/// A puzzle is known by its text, and one that has been rewritten by its name.
#[derive(Default)]
pub struct Benches {
    /// Oldest first.
    latest: Vec<Bench>,
    /// A puzzle stays solved, whatever is built for it later.
    best: HashMap<String, Standing>,
}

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
            let best = self.best.entry(puzzle.text.clone()).or_insert(Standing::Begun);
            *best = bench.standing().max(*best);
            self.take(puzzle);
            self.latest.push(bench);
        }
    }

    pub fn take(&mut self, puzzle: &Source) -> Option<Bench> {
        self.position(puzzle).map(|index| self.latest.remove(index))
    }

    /// What was built for another version of this puzzle.
    pub fn earlier_work(&self, puzzle: &Source) -> Option<&Work> {
        self.latest.iter().rfind(|bench| bench.name() == Some(&puzzle.name)).map(Bench::work)
    }

    pub fn standing(&self, puzzle: &Source) -> Option<Standing> {
        self.best.get(&puzzle.text).copied().or_else(|| self.earlier_work(puzzle).map(|_| Standing::Begun))
    }

    fn position(&self, puzzle: &Source) -> Option<usize> {
        self.latest.iter().position(|bench| bench.source().is_some_and(|known| known.text == puzzle.text))
    }
}
