//! What the machine knows of a game before it is started, and the list of such games.

use std::sync::Arc;

use super::Game;
use crate::machine::picture::{Drawing, Listing};
use crate::machine::storage::{OpenError, Record, SavedGame};

/// A longer text is refused, since its pages would take too much memory.
const MOST_LINES_PRINTED: usize = 500_000;
/// The lines that a form feed counts for.
const PAGE_LINES: usize = 60;

/// Where all of a game's randomness comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u64);

/// Starts a game with the options that the user gave, as often as START asks.
pub type Launcher = Arc<dyn Fn(Seed) -> Box<dyn Game> + Send + Sync>;

type Open = dyn Fn(&Record) -> Result<Box<dyn Game>, String> + Sync;

/// A game's names and help, and the two ways to get a run of it.
pub struct GameSpec {
    /// What is typed to run it, in lower case. Saved games store it.
    pub name: &'static str,
    pub title: &'static str,
    pub credit: &'static str,
    /// A few words for the first screen, which follow the title and a colon.
    pub summary: &'static str,
    /// How to play in a few lines, a form feed on a line of its own, and then its rules with a worked turn.
    /// It is in the form that [`paragraphs`](crate::machine::text::paragraphs) reads.
    pub help: &'static str,
    pub start: &'static (dyn Fn(Seed) -> Box<dyn Game> + Sync),
    /// Opens a saved game where it stood, or says what is wrong with it. It runs on a worker thread.
    pub open: &'static Open,
    pub extras: Extras,
}

/// What only some games need to say. Start from [`Extras::DEFAULT`].
#[derive(Clone, Copy)]
pub struct Extras {
    /// How to play by typing, in at most three lines of 66 characters. On slow paper the help begins with it.
    pub primer: &'static str,
    /// Whether players may back up, and restore a game from its beginning.
    pub backs_up: bool,
    /// What the back-up key says if they may not.
    pub why_no_backing_up: &'static str,
    /// The extension of each kind of file that the game has, and what DIRECTORY calls it.
    pub file_kinds: &'static [(&'static str, &'static str)],
    /// The printout of a file of the game's own kind, from its name and its text.
    pub list_file: fn(&str, &str, Drawing) -> Option<Listing>,
    /// A few words that tell one saved game from another, such as its puzzle. It must not replay the moves.
    pub caption: fn(&Record) -> Option<String>,
    /// The number of moves that DIRECTORY gives for a saved game, for a game whose record holds more than moves.
    pub count_moves: fn(&Record) -> usize,
    pub exhibit: Exhibit,
}

/// What a game does at an exhibit.
#[derive(Clone, Copy)]
pub struct Exhibit {
    /// Starts a short and gentle game with no questions. If there is none, the game starts as usual.
    pub quick_start: Option<fn(Seed) -> Box<dyn Game>>,
    /// The keys with which the game plays itself from its usual start with seed 0. There is a pause before each string,
    /// so an empty one only waits.
    pub demonstration: &'static [&'static str],
}

impl Extras {
    pub const DEFAULT: Self = Self {
        primer: "",
        backs_up: true,
        why_no_backing_up: "This game has no backing up.",
        file_kinds: &[],
        list_file: |_, _, _| None,
        caption: |_| None,
        count_moves: Record::played,
        exhibit: Exhibit { quick_start: None, demonstration: &[] },
    };
}

impl GameSpec {
    /// Starts the game with no options.
    pub fn launcher(&'static self) -> Launcher {
        Arc::new(self.start)
    }

    /// Starts the game as an exhibit's first screen does.
    pub fn quick_launcher(&'static self) -> Launcher {
        self.extras.exhibit.quick_start.map_or_else(|| self.launcher(), |start| Arc::new(start))
    }

    /// A game of this kind as its file holds it.
    pub fn saved(&self, record: &Record, is_over: bool) -> SavedGame {
        SavedGame { game: self.name.to_owned(), is_over, record: record.clone() }
    }
}

/// A saved game whose moves have been checked and replayed.
pub struct Opened {
    pub spec: &'static GameSpec,
    pub game: Box<dyn Game>,
}

/// The games that can be played, in the order that they are offered.
#[derive(Clone)]
pub struct Catalogue(Arc<[&'static GameSpec]>);

impl FromIterator<&'static GameSpec> for Catalogue {
    fn from_iter<I: IntoIterator<Item = &'static GameSpec>>(games: I) -> Self {
        Self(games.into_iter().collect())
    }
}

impl Catalogue {
    pub fn games(&self) -> &[&'static GameSpec] {
        &self.0
    }

    pub fn find(&self, name: &str) -> Option<&'static GameSpec> {
        self.0.iter().copied().find(|spec| spec.name.eq_ignore_ascii_case(name))
    }

    /// Builds a new game from the file, so that a bad file leaves the game in play alone.
    pub fn open(&self, saved: &SavedGame) -> Result<Opened, OpenError> {
        let spec = self.find(&saved.game).ok_or_else(|| OpenError::UnknownGame(saved.game.clone()))?;
        Ok(Opened { spec, game: (spec.open)(&saved.record).map_err(OpenError::Damaged)? })
    }

    /// The listing of a saved game, of a game's own kind of file, or of any other text as it stands.
    /// An error is the end of a sentence that begins with the file's name.
    pub fn listing_of(&self, name: &str, text: &str, figure: Drawing) -> Result<Listing, String> {
        match SavedGame::parse(text).and_then(|saved| self.open(&saved)) {
            Ok(opened) => {
                let blocks = opened.game.listing(figure).map_or(Vec::new(), |listing| listing.blocks);
                Ok(Listing { name: name.to_owned(), blocks })
            }
            Err(OpenError::Foreign) => {
                if text.matches('\n').count() + PAGE_LINES * text.matches('\x0c').count() > MOST_LINES_PRINTED {
                    return Err(format!(
                        "is too long to print: the most is {MOST_LINES_PRINTED} lines, or about 8000 pages"
                    ));
                }
                let own = self.0.iter().find_map(|spec| (spec.extras.list_file)(name, text, figure.clone()));
                Ok(own.unwrap_or_else(|| Listing::of_text(name, text)))
            }
            Err(fault) => Err(fault.to_string()),
        }
    }
}
