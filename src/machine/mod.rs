//! What all games share: the monitor, the interrupt options, history, files and the spool queue.
//!
//! A [`Machine`] runs at most one game, the job, for any number of seats. It does no input or output of its own:
//! keys and time go in, and [`Output`]s, [`Scene`]s and [`Request`]s come out.

mod chooser;
mod desk;
mod drawing;
mod editor;
mod folder;
mod game;
mod greeting;
mod grid;
mod history;
mod job;
mod key;
mod keyboard;
mod line;
mod listing;
mod monitor;
mod options;
pub mod perl;
mod picture;
pub mod saved;
mod saving;
mod scene;
mod seat;
mod shelf;
mod spelling;
pub mod text;
mod utilities;

use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use chrono::NaiveDateTime;

pub use chooser::{Choice, Chooser};
pub use desk::{Desk, Fault, PrintOptions, Watch, printout_path};
pub use drawing::{Drawing, Ink, Mark, Palette, Point, Rect, Rgb, Size, Texture, point, rect};
pub use editor::{Check, Editor, Subject};
pub use folder::{FileInfo, Folder, LARGEST_FILE_MB, cause, readable_again};
pub use game::{
    CommandLine, Cue, Events, Game, GameOption, Input, Launcher, Program, Prompt, Quotation, Replay, Reply, Report,
    Seed, Task, Wait,
};
pub use grid::{Cell, Grid, Hue, Place, Style};
pub use history::{History, Rules};
pub use key::{Command, DIVIDE, GO, Key, RUBOUT};
pub use listing::{Block, Listing, Printer};
pub use picture::{Picture, Progress, USUAL_ROWS};
pub use saved::Record;
pub use saving::Found;
pub use seat::{Abilities, Activity, Entry, Output, Scene, SeatId, TextRows};
pub use shelf::{Shelf, Source};
pub use spelling::Spelling;
pub use text::Phrase;

use greeting::Greeting;
use job::Job;
use seat::Seat;

/// What a host lends the machine.
pub struct Setup {
    pub catalogue: &'static [&'static Program],
    pub outside: Outside,
    pub seed: Seed,
    /// Whether games are saved without being asked for, and offered again.
    pub autosave: bool,
    pub date: NaiveDateTime,
    /// A blank drawing of the size that the XGP prints.
    pub figure: Drawing,
}

/// The part of the loan that games may use too.
#[derive(Clone)]
pub struct Outside {
    pub folder: Rc<dyn Folder>,
    pub perl: SharedPerl,
}

/// It is used only from the threads that do work aside.
pub type SharedPerl = Arc<Mutex<dyn perl::Perl>>;

/// What only a host can do.
pub enum Request {
    /// Answered with [`Machine::work_done`].
    Work { task: Task, cancelled: Arc<AtomicBool> },
    /// Answered with [`Machine::announce`].
    Print { listing: Listing, printer: Printer, stem: String, date: NaiveDateTime },
    /// A file has been written, and whoever sits at the host may like to know where it is.
    ShowPath(String),
}

pub struct Machine {
    setup: Setup,
    greeting: Greeting,
    seats: Vec<Seat>,
    job: Option<Job>,
    requests: Vec<Request>,
    endless_runs_held: bool,
    /// The time since the machine was switched on.
    now: Duration,
}

impl Machine {
    pub fn new(setup: Setup) -> Self {
        let greeting = Greeting::new(setup.catalogue);
        Self {
            setup,
            greeting,
            seats: Vec::new(),
            job: None,
            requests: Vec::new(),
            endless_runs_held: false,
            now: Duration::ZERO,
        }
    }

    pub fn add_seat(&mut self, abilities: Abilities) -> SeatId {
        self.seats.push(Seat::new(abilities));
        SeatId(self.seats.len() - 1)
    }

    /// For a seat whose device has been resized or exchanged.
    pub fn set_abilities(&mut self, id: SeatId, abilities: Abilities) {
        self.seat(id).abilities = abilities;
    }

    pub fn set_date(&mut self, date: NaiveDateTime) {
        self.setup.date = date;
    }

    pub fn take_output(&mut self, id: SeatId) -> Vec<Output> {
        std::mem::take(&mut self.seat(id).outbox)
    }

    pub fn has_output(&self) -> bool {
        self.seats.iter().any(|seat| !seat.outbox.is_empty())
    }

    /// Ends the game, and with it any search.
    pub fn switch_off(&mut self) {
        self.job = None;
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Tells everyone something, such as a printout's name.
    pub fn announce(&mut self, news: &str) {
        self.seats.iter_mut().for_each(|seat| seat.say(news));
    }

    /// Tells one seat something.
    pub fn inform(&mut self, id: SeatId, news: &str) {
        self.seat(id).say(news);
    }

    pub fn json(&self) -> serde_json::Value {
        let mut state = self.job.as_ref().map_or_else(|| serde_json::json!({}), |job| job.game.json());
        state["game"] = self.job.as_ref().map(|job| job.program.name).into();
        state
    }

    fn seat(&mut self, id: SeatId) -> &mut Seat {
        &mut self.seats[id.0]
    }

    fn players(&mut self) -> impl Iterator<Item = &mut Seat> {
        self.seats.iter_mut().filter(|seat| seat.is_playing())
    }

    fn spool(&mut self, listing: Listing, printer: Printer, stem: &str) {
        self.requests.push(Request::Print { listing, printer, stem: stem.to_owned(), date: self.setup.date });
    }
}
