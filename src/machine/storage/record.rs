//! One game's identity, set-up and moves, in the form that is saved.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::TextFile;

/// All that is needed to open a game again. A game's history keeps it up to date, and a clone of it is cheap.
///
/// A new record is a new game, and its clones are the same game. Each game has an automatic save file of its own,
/// so starting another can never overwrite it.
#[derive(Clone)]
pub struct Record {
    /// The game's identity. It holds the game's own file as it was last written, once there is one.
    own_file: Arc<Mutex<Option<TextFile>>>,
    revision: u64,
    pub(super) setup: Arc<toml::Table>,
    pub(super) moves: Vec<Arc<str>>,
    pub(super) played: usize,
}

fn table_of(setup: &impl Serialize) -> Arc<toml::Table> {
    Arc::new(toml::Table::try_from(setup).expect("a game's set-up is a table"))
}

impl Record {
    /// A new game with no moves.
    pub(in crate::machine) fn new(setup: &impl Serialize) -> Self {
        Self::of_parts(table_of(setup), Vec::new(), 0)
    }

    pub(super) fn of_parts(setup: Arc<toml::Table>, moves: Vec<Arc<str>>, played: usize) -> Self {
        Self { own_file: Arc::default(), revision: 0, setup, moves, played }
    }

    /// What was settled before the first move, as the game's own type.
    pub fn setup<T: DeserializeOwned>(&self) -> Result<T, String> {
        T::deserialize(toml::Table::clone(&self.setup)).map_err(|fault| format!("in [setup], {}", fault.message()))
    }

    /// Every move as text, including those that were taken back.
    pub fn moves(&self) -> &[Arc<str>] {
        &self.moves
    }

    /// How many of the moves stand.
    pub fn played(&self) -> usize {
        self.played
    }

    /// Whether the two are the same game, at any point in it.
    pub fn is_same_game(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.own_file, &other.own_file)
    }

    /// How many times the game has changed since it was started or opened.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether anything has been played. Until then, a game is saved only on request.
    pub fn deserves_file(&self) -> bool {
        self.revision > 0 || !self.moves.is_empty()
    }

    /// Whether this holds all of another record, so that replacing that one loses nothing.
    pub fn extends(&self, other: &Self) -> bool {
        self.setup == other.setup && self.moves.starts_with(&other.moves)
    }

    /// Adds a move after those that stand, in place of any that were taken back.
    pub(in crate::machine) fn push(&mut self, text: String) {
        self.moves.truncate(self.played);
        self.moves.push(text.into());
        self.set_played(self.moves.len());
    }

    pub(in crate::machine) fn set_played(&mut self, played: usize) {
        self.played = played;
        self.revision += 1;
    }

    pub(in crate::machine) fn set_setup(&mut self, setup: &impl Serialize) {
        self.setup = table_of(setup);
        self.revision += 1;
    }

    pub(super) fn own_file(&self) -> MutexGuard<'_, Option<TextFile>> {
        self.own_file.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
