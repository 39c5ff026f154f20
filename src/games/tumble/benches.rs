//! The puzzles that the player has begun, so that coming back to one finds it as it was left.

use std::collections::HashMap;

use super::PROGRAM;
use super::play::Bench;
use crate::machine::{Folder, Source, saved};

/// Far more than there are puzzles, and still read in a moment.
const MOST_SAVES_READ: usize = 200;

/// The latest bench for each puzzle, by the puzzle's text, so that one that has been rewritten starts afresh.
#[derive(Default)]
pub struct Benches(HashMap<String, Bench>);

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
            self.0.insert(puzzle.text.clone(), bench);
        }
    }

    pub fn take(&mut self, puzzle: &Source) -> Option<Bench> {
        self.0.remove(&puzzle.text)
    }

    /// A word for the list of puzzles.
    pub fn standing(&self, puzzle: &Source) -> Option<&'static str> {
        self.0.get(&puzzle.text).map(|bench| if bench.judgement.is_solved() { "* solved" } else { "begun" })
    }
}
