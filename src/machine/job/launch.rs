//! Getting a game ready to be played. Opening one replays all its moves, so this is work for another thread.

use crate::machine::game::{Catalogue, Context, Game, GameSpec, Launcher, Opened, Seed};
use crate::machine::storage::{Folder, SAVE_EXTENSION, SavedGame, TextFile, newest_saves_first};

/// A game that has been started or opened, and has had its [`Game::begin`].
pub struct Launched {
    pub(super) spec: &'static GameSpec,
    /// What START runs.
    pub(super) launcher: Launcher,
    pub(super) game: Box<dyn Game>,
    /// What the game asked for as it began.
    pub(super) cx: Context,
}

impl Launched {
    /// A new game.
    pub fn start(spec: &'static GameSpec, launcher: Launcher, seed: Seed, cx: Context) -> Self {
        Self::begin(spec, launcher(seed), launcher, cx)
    }

    /// A saved game, where it stood.
    pub fn resume(Found { opened, remark }: Found, cx: Context) -> Self {
        let mut launched = Self::begin(opened.spec, opened.game, opened.spec.launcher(), cx);
        if let Some(remark) = remark {
            launched.cx.say(remark);
        }
        launched
    }

    fn begin(spec: &'static GameSpec, mut game: Box<dyn Game>, launcher: Launcher, mut cx: Context) -> Self {
        let outcome = game.begin(&mut cx);
        cx.report(outcome);
        Self { spec, launcher, game, cx }
    }
}

/// A saved game to go on with.
pub struct Found {
    pub opened: Opened,
    /// Why this one, if a later one could not be opened.
    pub remark: Option<String>,
}

impl Found {
    /// Opens a file from the job's folder.
    pub fn in_file(file: TextFile, catalogue: &Catalogue) -> Result<Self, String> {
        let name = file.name.clone();
        let opened = SavedGame::parse_own(file).and_then(|saved| catalogue.open(&saved));
        Ok(Self { opened: opened.map_err(|fault| format!("{name} {fault}."))?, remark: None })
    }

    /// Opens the file that a typed name means.
    pub fn named(typed: &str, folder: &dyn Folder, catalogue: &Catalogue) -> Result<Self, String> {
        Self::in_file(folder.read_typed(typed, &[SAVE_EXTENSION])?, catalogue)
    }

    /// Opens the saved game that was written last, of any game or of the one named.
    pub fn last(game: Option<&str>, folder: &dyn Folder, catalogue: &Catalogue) -> Result<Self, String> {
        let is_other_game = |file: &TextFile| {
            game.is_some_and(|wanted| SavedGame::parse(&file.text).is_ok_and(|saved| saved.game != wanted))
        };
        let mut passed_over = None;
        for name in newest_saves_first(folder).into_iter().map(|file| file.name) {
            let file = folder.read_text(&name);
            if file.as_ref().is_ok_and(is_other_game) {
                continue;
            }
            match file.and_then(|file| Self::in_file(file, catalogue)) {
                Ok(found) => {
                    let remark = passed_over.map(|fault| format!("{fault} This is {name}, from before it."));
                    return Ok(Self { remark, ..found });
                }
                Err(fault) => passed_over = passed_over.or(Some(fault)),
            }
        }
        Err(passed_over.unwrap_or_else(|| "There is no saved game to resume.".to_owned()))
    }
}
