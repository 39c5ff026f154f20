//! `progress.dat`: TOML with a version, and a table for each game of what its player has achieved.

use std::io::ErrorKind;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Folder, cause, check_size, parse_toml};

pub(super) const NAME: &str = "progress.dat";
const VERSION: i64 = 1;

fn read_all(folder: &dyn Folder) -> Result<toml::Table, String> {
    if folder.read(NAME.as_ref()).is_err_and(|fault| fault.kind() == ErrorKind::NotFound) {
        return Ok(toml::Table::new());
    }
    let mut file: toml::Table =
        parse_toml(&folder.read_text(NAME)?.text).map_err(|fault| format!("{NAME} is damaged: {fault}."))?;
    match file.remove("version").and_then(|version| version.as_integer()) {
        Some(VERSION) => Ok(file),
        Some(version) => {
            Err(format!("{NAME} has format version {version}, and this baudcade reads version {VERSION}."))
        }
        None => Err(format!("{NAME} has no version, so it is not a file of progress.")),
    }
}

/// A game's table, if the file has one.
pub fn read<T: DeserializeOwned>(folder: &dyn Folder, game: &str) -> Result<Option<T>, String> {
    let table = read_all(folder)?.remove(game).map(toml::Value::try_into).transpose();
    table.map_err(|fault| format!("{NAME} is damaged: in [{game}], {}.", fault.message()))
}

/// Replaces a game's table, and keeps the others.
pub fn write(folder: &dyn Folder, game: &str, table: &impl Serialize) -> Result<(), String> {
    let mut file = read_all(folder)?;
    file.insert("version".to_owned(), VERSION.into());
    file.insert(game.to_owned(), toml::Value::try_from(table).map_err(|fault| fault.to_string())?);
    let text = file.to_string();
    let written = check_size(&text).and_then(|bytes| folder.replace(NAME.as_ref(), bytes));
    written.map_err(|fault| format!("Cannot write {NAME}: {}.", cause(&fault)))
}
