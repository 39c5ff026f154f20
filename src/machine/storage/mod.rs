//! A job's files: its folder, the bots and puzzles in it, and saved games.

mod autosave;
mod decoding;
mod folder;
mod library;
pub(super) mod progress_file;
mod record;
mod saved_game;

pub use autosave::{Autosave, SaveResult};
pub use decoding::{decode, decode_to_print};
pub use folder::{FileInfo, Folder, LARGEST_FILE_MB, TextFile, cause, check_size};
pub use library::{FileLibrary, GivenFile, ROM_PREFIX, Source};
pub use record::Record;
pub use saved_game::{
    OpenError, SAVE_EXTENSION, SavedGame, is_saved_game, newest_saves_first, parse_toml, saved_records,
};
