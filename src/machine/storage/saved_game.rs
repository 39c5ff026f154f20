//! The saved-game file: a game's set-up and its moves, as TOML.

use std::io;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::folder::number_in;
use super::{FileInfo, Folder, Record, TextFile, cause, check_size};
use crate::machine::text::escape_controls;

pub const SAVE_EXTENSION: &str = "sav";
const FORMAT: &str = "baudcade saved game";
const VERSION: i64 = 1;
/// Far more than anyone goes back through, and still read in a moment.
const MOST_SAVES_READ: usize = 200;

/// What one file holds. Reading it checks only its form; the game checks its moves.
#[derive(Clone)]
pub struct SavedGame {
    /// Which game it is, such as "bloop".
    pub game: String,
    /// Stored, so that the first screen and DIRECTORY can tell without replaying the moves.
    pub is_over: bool,
    pub record: Record,
}

/// The file's layout.
#[derive(Serialize, Deserialize)]
struct Contents {
    format: String,
    version: i64,
    game: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    over: bool,
    setup: Arc<toml::Table>,
    history: Moves,
}

#[derive(Serialize, Deserialize)]
struct Moves {
    played: usize,
    /// Last in the file, so that a file cut short cannot pass for a shorter game.
    moves: Vec<Arc<str>>,
}

/// Why a file does not open, as the end of a sentence that begins with its name.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum OpenError {
    #[error("is not a saved game")]
    Foreign,
    #[error("is a damaged saved game: {0}")]
    Damaged(String),
    #[error("has format version {0}, and this baudcade reads version {VERSION}")]
    Version(i64),
    #[error("is a game of {0:?}, which this baudcade does not have")]
    UnknownGame(String),
}

impl SavedGame {
    pub fn parse(text: &str) -> Result<Self, OpenError> {
        #[derive(Deserialize)]
        struct Version {
            version: i64,
        }

        if !is_saved_game(text) {
            return Err(OpenError::Foreign);
        }
        let Version { version } = parse_toml(text).map_err(OpenError::Damaged)?;
        if version != VERSION {
            return Err(OpenError::Version(version));
        }
        let Contents { game, over, setup, history, .. } = parse_toml(text).map_err(OpenError::Damaged)?;
        let record = Record::of_parts(setup, history.moves, history.played);
        Ok(Self { game: game.to_ascii_lowercase(), is_over: over, record })
    }

    /// Reads a file from the job's folder. If it is an automatic save that nobody has edited, the game goes on in it.
    pub fn parse_own(file: TextFile) -> Result<Self, OpenError> {
        let saved = Self::parse(&file.text)?;
        if number_in(&file.name, &saved.game, SAVE_EXTENSION).is_some() && saved.text() == file.text {
            *saved.record.own_file() = Some(file);
        }
        Ok(saved)
    }

    pub fn text(&self) -> String {
        let contents = Contents {
            format: FORMAT.to_owned(),
            version: VERSION,
            game: self.game.clone(),
            over: self.is_over,
            setup: Arc::clone(&self.record.setup),
            history: Moves { played: self.record.played, moves: self.record.moves.clone() },
        };
        toml::to_string_pretty(&contents).expect("a saved game is a table")
    }

    /// Makes sure that the game's own file holds this very game, and returns the file's name.
    ///
    /// The file is read first. If it has gone, or another program has changed it, the game moves to a new number.
    pub fn write_own_file(&self, folder: &dyn Folder) -> Result<String, String> {
        let text = self.text();
        let mut own_file = self.record.own_file();
        let intact = own_file.as_ref().filter(|own| folder.read_text(&own.name).is_ok_and(|now| now.text == own.text));
        let write = || -> io::Result<String> {
            let bytes = check_size(&text)?;
            let Some(own) = intact else { return folder.create_numbered(&self.game, SAVE_EXTENSION, bytes) };
            if own.text != text {
                folder.replace(own.name.as_ref(), bytes)?;
            }
            Ok(own.name.clone())
        };
        let name = write().map_err(|fault| format!("Cannot save the game: {}.", cause(&fault)))?;
        *own_file = Some(TextFile { name: name.clone(), text });
        Ok(name)
    }
}

/// Whether the text claims to be a saved game, sound or not.
pub fn is_saved_game(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    first.is_some_and(|line| line.starts_with("format") && line.contains(FORMAT))
}

/// The folder's saved games. Of two written in the same instant, the one with the higher number is the newer.
pub fn newest_saves_first(folder: &dyn Folder) -> Vec<FileInfo> {
    let mut files = folder.list().unwrap_or_default();
    files.retain(|file| file.has_extension(SAVE_EXTENSION));
    files.sort_by(|a, b| b.modified.cmp(&a.modified).then_with(|| alphanumeric_sort::compare_str(&b.name, &a.name)));
    files
}

/// The records of a game's latest saves, oldest first. Each goes on in the file that it came from.
pub fn saved_records(folder: &dyn Folder, game: &str) -> Vec<Record> {
    let read = |file: FileInfo| SavedGame::parse_own(folder.read_text(&file.name).ok()?).ok();
    let files = newest_saves_first(folder).into_iter().filter(|file| file.name.starts_with(game)).take(MOST_SAVES_READ);
    let mut records: Vec<Record> =
        files.filter_map(read).filter(|saved| saved.game == game).map(|saved| saved.record).collect();
    records.reverse();
    records
}

/// Reads TOML, and puts a mistake in one line that gives its line number.
pub fn parse_toml<T: DeserializeOwned>(source: &str) -> Result<T, String> {
    toml::from_str(source).map_err(|fault| {
        let message = escape_controls(&fault.message().trim().replace('\n', "; "));
        match fault.span().filter(|span| span.end > 0).and_then(|span| source.get(..span.start)) {
            Some(before) => format!("line {}: {message}", before.matches('\n').count() + 1),
            None => message,
        }
    })
}
