//! The contract between a game and the machine. With `picture`, `text` and `storage`, it is all that a game imports.

mod achievements;
mod choice;
mod context;
mod controls;
mod history;
mod message;
mod prompt;
mod screen;
mod spec;

pub use achievements::Achievements;
pub use choice::PromptChoice;
pub(super) use choice::{Answer, Label};
pub use context::{Context, Cue, Services};
pub(super) use context::{Effects, Event};
pub use controls::{Binding, Controls, KeyTable, Speed, SpeedChange};
pub use history::{History, Rules};
pub use message::Message;
pub(super) use message::{Audience, Body};
pub use prompt::{DIVIDE, GO, Prompt, RUBOUT, Reply};
pub(super) use screen::ScreenRequest;
pub use screen::{Check, Choice, ChooserRequest, EditRequest, Edited, Language};
pub use spec::{Catalogue, Exhibit, Extras, GameSpec, Launcher, Opened, Seed};

pub use super::work::Work;

use std::time::Duration;

use super::picture::{Drawing, Listing, Picture};
use super::storage::Record;
use super::text::Phrase;
use super::work::Status;

/// One run of a game, from its opening questions on. It is a state machine that never blocks: it says what it is
/// waiting for, and the machine hands it that as an [`Input`].
///
/// It is `Send` because it is started and opened on a worker thread.
pub trait Game: Picture + Send {
    /// What the game needs next. The machine asks often, so this must be cheap and change nothing.
    fn wait(&self) -> Wait;

    /// Takes what the game was waiting for. It must return within a frame; anything longer goes to [`Context::start`].
    /// An error is a refusal of the input, and is shown to the players as a sentence.
    fn handle(&mut self, input: Input, cx: &mut Context) -> Result<(), String>;

    /// The record of the game in play, from its [`History`]. There is none until the opening questions are answered.
    /// The record says which game this is and when it has changed, and the machine saves it accordingly.
    fn record(&self) -> Option<&Record>;

    /// Whether the game has reached its end. The first screen does not offer to resume a game that has.
    fn is_over(&self) -> bool;

    /// The game's printout, once there is a game. `figure` is a blank drawing for any pictures in it.
    fn listing(&self, figure: Drawing) -> Option<Listing>;

    /// The state that `--json` prints, as an object. Its keys are a promise to scripts.
    fn json(&self) -> serde_json::Value;

    /// Called once before the first input, unless the game was opened only to be printed.
    /// It runs on a worker thread, so it may read many files.
    fn begin(&mut self, _cx: &mut Context) -> Result<(), String> {
        Ok(())
    }

    /// The way back through the game's moves, for a game that allows it and has begun.
    fn replay(&mut self) -> Option<&mut dyn Replay> {
        None
    }

    /// The person whose turn it is, in a game for several. In a joined game only their terminal can answer.
    fn mover(&self) -> Option<Mover<'_>> {
        None
    }

    /// [`Game::listing`] as a function for another thread to call. Override it if the listing can be slow to make.
    fn deferred_listing(&self, figure: Drawing) -> Option<DeferredListing> {
        let listing = self.listing(figure)?;
        Some(Box::new(|| listing))
    }

    /// What START runs, if a setting has been changed that the next game should keep.
    fn launcher(&self) -> Option<Launcher> {
        None
    }

    /// The interrupt options that the game adds to the shared ones.
    fn options(&self) -> &'static [GameOption] {
        &[]
    }

    /// The picture's hot spots that stand for options. Any other with an option's name is dead while those are open.
    fn option_spots(&self) -> &'static [&'static str] {
        &[]
    }

    /// Carries out one of [`Game::options`] with the line that was typed for it, or says what is wrong with the line.
    fn apply_option(&mut self, _key: char, _line: &str, _cx: &mut Context) -> Result<(), String> {
        Ok(())
    }
}

/// The person whose turn it is.
pub struct Mover<'a> {
    /// As it was given to [`Context::name_player`].
    pub name: &'a str,
    /// If the turn is secret, the picture that other terminals get meanwhile. They are told nothing until the record
    /// changes, and any screen that the game opens is the mover's.
    pub public_picture: Option<&'a dyn Picture>,
}

/// Makes a listing, on the thread that prints or writes it.
pub type DeferredListing = Box<dyn FnOnce() -> Listing + Send>;

/// Moving back and forth through a game's history. It is behind the back-up key, options B and R, and `&`.
pub trait Replay {
    /// Goes back one turn. Returns false if this is the first.
    fn back_up(&mut self, cx: &mut Context) -> bool;

    /// Plays again the move that was backed over. Returns false if there is none.
    fn forward(&mut self, cx: &mut Context) -> bool;

    /// What is said after backing up: which turn this is, and how to go forward again.
    fn whereabouts(&self) -> Phrase {
        Phrase::new("Taken back. & does it again.", "Back. & replays.")
    }

    /// Cancels a question or a search that is under way, which the back-up key does in place of going back a turn.
    /// Returns false if there is none.
    fn cancel(&mut self) -> bool {
        false
    }

    /// Whether options B and R are allowed now. If not, the options open again as soon as they are.
    fn is_between_turns(&self) -> bool {
        true
    }

    /// Whether the computer is to move. The back-up key skips such turns, which it would only play again.
    fn is_computers_turn(&self) -> bool {
        false
    }

    /// The refusal of `&` when there is no move to play again.
    fn nothing_to_replay(&self) -> Phrase {
        "There is nothing to replay.".into()
    }

    /// What `&` does.
    fn replay_move(&mut self, cx: &mut Context) {
        if !self.forward(cx) {
            cx.refuse(self.nothing_to_replay());
        }
    }
}

/// An interrupt option of one game's own. It asks for a line.
pub struct GameOption {
    pub key: char,
    /// Its words in the menu.
    pub does: &'static str,
    /// The prompt for its line. If this is empty, the option acts at once and the game goes on.
    pub asks: &'static str,
}

/// What a game is waiting for.
pub enum Wait {
    /// A key or a line.
    Prompt(Prompt),
    /// Time, while the picture moves. Keys wait, and an interrupt comes in at the end. Paper skips the time.
    Pause(Duration),
    /// One pause after another, with keys answered meanwhile.
    Running {
        beat: Duration,
        prompt: Prompt,
        /// Whether the run has no end of its own. A script does not wait for such a run, and paper does not skip it.
        endless: bool,
    },
    /// The result of some [`Work`].
    Work(Status),
    /// Nothing: the game is over, and only the interrupt options are left.
    End,
}

/// What a game is given.
pub enum Input {
    /// One key, in upper case.
    Key(char),
    Line(String),
    /// A hot spot of the game's picture was clicked. One that is named after a choice of the prompt comes as that
    /// answer instead. The picture may have changed since, so ignore a name that no longer makes sense.
    Click(String),
    /// Text was pasted at a prompt that [takes it whole](Prompt::takes_paste).
    Paste(String),
    /// A pause, or one beat of a run, has passed.
    PauseOver,
    /// The work that the game is waiting for has finished, so [`Work::result`] has its result.
    WorkDone,
    /// The names that were typed at the chooser, with numbers turned into names. Refusing them keeps the chooser open.
    Chosen(Vec<String>),
    /// The editor has been closed.
    Edited(Edited),
}
