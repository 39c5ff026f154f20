//! The saved-game file: a game's set-up and its moves, as TOML.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Drawing, Game, Listing, Program, text};

const FORMAT: &str = "baudcade saved game";
const VERSION: i64 = 1;
const MOST_LINES: usize = 500_000;
/// What a form feed counts for.
const PAGE_LINES: usize = 60;

/// A game as it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    setup: toml::Table,
    pub(super) history: Moves,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Moves {
    pub played: usize,
    /// Last in the file, so that a file cut short cannot pass for a shorter game.
    pub moves: Vec<String>,
}

/// The end of a sentence that begins with the file's name.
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
    #[error("is too long to print: the most is {MOST_LINES} lines, or about 8000 pages")]
    TooLong,
}

/// A game that has been read from a file.
pub struct Opened {
    pub program: &'static Program,
    pub game: Box<dyn Game>,
}

impl Record {
    pub(super) fn new(setup: &impl Serialize, moves: Vec<String>, played: usize) -> Self {
        let setup = toml::Table::try_from(setup).expect("a game's set-up is a table");
        Self { setup, history: Moves { played, moves } }
    }

    pub fn setup<T: DeserializeOwned>(&self) -> Result<T, String> {
        self.setup.clone().try_into().map_err(|fault: toml::de::Error| format!("in [setup], {}", fault.message()))
    }

    /// Whether a saved game's text is of this game, at any point in it.
    pub(super) fn is_game_in(&self, text: &str) -> bool {
        parse_toml::<Self>(text).is_ok_and(|other| other.setup == self.setup)
    }

    pub fn file_text(&self, program: &Program) -> String {
        let body = toml::to_string_pretty(self).expect("a record is a table");
        format!("format = \"{FORMAT}\"\nversion = {VERSION}\ngame = \"{}\"\n\n{body}", program.name)
    }
}

/// Whether the text claims to be a saved game, sound or not.
pub fn is_saved_game(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    first.is_some_and(|line| line.starts_with("format") && line.contains(FORMAT))
}

/// Builds the game on the side, so that a bad file costs nothing but the message.
pub fn open(text: &str, catalogue: &[&'static Program]) -> Result<Opened, OpenError> {
    let (program, record) = read(text, catalogue)?;
    Ok(Opened { program, game: (program.open)(&record).map_err(OpenError::Damaged)? })
}

pub fn read(text: &str, catalogue: &[&'static Program]) -> Result<(&'static Program, Record), OpenError> {
    #[derive(Deserialize)]
    struct Version {
        version: i64,
    }
    #[derive(Deserialize)]
    struct Name {
        game: String,
    }

    if !is_saved_game(text) {
        return Err(OpenError::Foreign);
    }
    let Version { version } = parse_toml(text).map_err(OpenError::Damaged)?;
    if version != VERSION {
        return Err(OpenError::Version(version));
    }
    let Name { game } = parse_toml(text).map_err(OpenError::Damaged)?;
    let program = catalogue.iter().find(|program| program.name.eq_ignore_ascii_case(&game));
    let program = *program.ok_or(OpenError::UnknownGame(game))?;
    Ok((program, parse_toml(text).map_err(OpenError::Damaged)?))
}

/// A saved game's or a program's own listing, or any other text as it stands.
pub fn listing_of(
    name: &str,
    text: &str,
    catalogue: &[&'static Program],
    figure: Drawing,
) -> Result<Listing, OpenError> {
    match open(text, catalogue) {
        Ok(opened) => {
            let blocks = opened.game.listing(figure).map_or(Vec::new(), |listing| listing.blocks);
            Ok(Listing { name: name.to_owned(), blocks })
        }
        Err(OpenError::Foreign)
            if text.matches('\n').count() + PAGE_LINES * text.matches('\x0c').count() > MOST_LINES =>
        {
            Err(OpenError::TooLong)
        }
        Err(OpenError::Foreign) => {
            let own = catalogue.iter().find_map(|program| (program.list_file)(name, text, figure.clone()));
            Ok(own.unwrap_or_else(|| Listing::of_text(name, text)))
        }
        Err(fault) => Err(fault),
    }
}

/// Reads TOML, and puts a mistake in one line that gives its line number.
pub fn parse_toml<T: DeserializeOwned>(source: &str) -> Result<T, String> {
    toml::from_str(source).map_err(|fault| {
        let message = text::harmless(&fault.message().trim().replace('\n', "; "));
        match fault.span().filter(|span| span.end > 0).and_then(|span| source.get(..span.start)) {
            Some(before) => format!("line {}: {message}", before.matches('\n').count() + 1),
            None => message,
        }
    })
}
