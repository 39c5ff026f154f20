//! What a player has achieved in one game, kept from visit to visit.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Context;
use crate::machine::storage::{Record, progress_file, saved_records};
use crate::machine::work::TaskKind;

/// One game's table in the progress file, as a type of the game's own. Give the type `#[serde(default)]`.
///
/// In a script it starts empty and lasts only as long as the game, since scripts neither read nor write the file.
#[derive(Clone, Default)]
pub struct Achievements<T> {
    /// The name of the table, if the file is being kept.
    game: Option<&'static str>,
    table: T,
}

impl<T: Clone + Default + Serialize + DeserializeOwned + Send + 'static> Achievements<T> {
    /// Reads the table. It is slow, so call it from [`Game::begin`](super::Game::begin).
    ///
    /// If the file has no table for the game yet, `from_saves` makes one from its saved games, oldest first.
    pub fn load(game: &'static str, cx: &mut Context, from_saves: impl FnOnce(&[Record]) -> T) -> Self {
        if !cx.services().keeps_progress {
            return Self::default();
        }
        let folder = &*cx.services().folder;
        match progress_file::read(folder, game) {
            Ok(Some(table)) => Self { game: Some(game), table },
            Ok(None) => {
                let records = saved_records(folder, game);
                let achievements = Self { game: Some(game), table: from_saves(&records) };
                if !records.is_empty() {
                    achievements.write(cx, |_| {});
                }
                achievements
            }
            Err(fault) => {
                cx.say(format!("{fault} It is left alone, and nothing is added to it."));
                Self::default()
            }
        }
    }

    /// Whether the table comes from the file. It does not in a script, or if the file is damaged.
    pub fn is_kept(&self) -> bool {
        self.game.is_some()
    }

    pub fn get(&self) -> &T {
        &self.table
    }

    /// Makes a change here and in the file. The file is read again first, so that another process's changes stay.
    pub fn update(&mut self, cx: &mut Context, change: impl Fn(&mut T) + Clone + Send + 'static) {
        self.write(cx, change.clone());
        change(&mut self.table);
    }

    fn write(&self, cx: &mut Context, change: impl FnOnce(&mut T) + Send + 'static) {
        let Some(game) = self.game else { return };
        let folder = cx.services().folder.clone();
        let known = self.table.clone();
        // A folder that cannot be written is reported when the game is saved, so this result is not waited for.
        cx.start_file_work(TaskKind::Write, move || {
            let mut table = progress_file::read(&*folder, game)?.unwrap_or(known);
            change(&mut table);
            progress_file::write(&*folder, game, &table)
        });
    }
}
