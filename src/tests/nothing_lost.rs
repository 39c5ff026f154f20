//! The promise that no game is lost, whatever two people type and however late the workers are.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rayon::prelude::*;
use serde_json::Value;

use super::TestMachine;
use super::typist::{Typist, openings};
use crate::games::catalogue;
use crate::machine::game::{Catalogue, Context, Game, GameOption, GameSpec, Input, Replay, Wait};
use crate::machine::picture::{Drawing, Listing, Picture};
use crate::machine::storage::{Record, SavedGame};

/// A placement in Bugs and Loops is only half a turn, and is not saved.
const UNSAVED_KEYS: [&str; 2] = ["head", "state"];

/// Compares all that a resumed game shows. The game as it was played may show more, such as a run's outcome.
#[track_caller]
pub fn assert_same_state(resumed: &Value, played: &Value, context: &str) {
    for (key, value) in resumed.as_object().unwrap().iter().filter(|(key, _)| !UNSAVED_KEYS.contains(&key.as_str())) {
        assert_eq!(*value, played[key], "{key} in {context}");
    }
}

/// One game as the spy has seen it.
struct Sighting {
    record: Record,
    first_text: String,
    last_text: String,
    /// None if its state was still being worked out.
    last_json: Option<Value>,
}

type Sightings = Arc<Mutex<Vec<Sighting>>>;

/// Passes everything on to a game, and notes how it stands before and after each input.
struct Spy {
    spec: &'static GameSpec,
    game: Box<dyn Game>,
    sightings: Sightings,
    /// A game that was opened but never loaded was not played.
    is_loaded: AtomicBool,
}

/// A saved game's text, without the mark of a finished one.
fn text_of(game: &str, record: &Record) -> String {
    SavedGame { game: game.to_owned(), is_over: false, record: record.clone() }.text()
}

impl Spy {
    fn look(&self) {
        let Some(record) = self.game.record().filter(|_| self.is_loaded.load(SeqCst)) else { return };
        let last_text = text_of(self.spec.name, record);
        let mut json = self.game.json();
        json["game"] = self.spec.name.into();
        let last_json = (!matches!(self.game.wait(), Wait::Work(_))).then_some(json);
        let mut sightings = self.sightings.lock().unwrap();
        let earlier = sightings.iter().position(|seen| seen.record.is_same_game(record));
        let first_text = earlier.map_or(last_text.clone(), |index| sightings.remove(index).first_text);
        sightings.push(Sighting { record: record.clone(), first_text, last_text, last_json });
    }
}

impl Drop for Spy {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.look();
        }
    }
}

impl Picture for Spy {
    fn describe(&self) -> Vec<String> {
        self.game.describe()
    }
}

impl Game for Spy {
    fn wait(&self) -> Wait {
        if !self.is_loaded.swap(true, SeqCst) {
            self.look();
        }
        self.game.wait()
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Result<(), String> {
        self.look();
        let outcome = self.game.handle(input, cx);
        self.look();
        outcome
    }

    fn apply_option(&mut self, key: char, line: &str, cx: &mut Context) -> Result<(), String> {
        self.look();
        self.game.apply_option(key, line, cx)
    }

    fn record(&self) -> Option<&Record> {
        self.game.record()
    }

    fn is_over(&self) -> bool {
        self.game.is_over()
    }

    fn listing(&self, figure: Drawing) -> Option<Listing> {
        self.game.listing(figure)
    }

    fn json(&self) -> Value {
        self.game.json()
    }

    fn begin(&mut self, cx: &mut Context) -> Result<(), String> {
        self.game.begin(cx)
    }

    fn replay(&mut self) -> Option<&mut dyn Replay> {
        self.game.replay()
    }

    fn options(&self) -> &'static [GameOption] {
        self.game.options()
    }
}

fn spied_catalogue(sightings: &Sightings) -> Catalogue {
    let spied = |&spec: &&'static GameSpec| -> &'static GameSpec {
        let sightings = Arc::clone(sightings);
        let wrap = &*Box::leak(Box::new(move |game| -> Box<dyn Game> {
            Box::new(Spy { spec, game, sightings: Arc::clone(&sightings), is_loaded: false.into() })
        }));
        Box::leak(Box::new(GameSpec {
            start: Box::leak(Box::new(move |seed| wrap((spec.start)(seed)))),
            open: Box::leak(Box::new(move |record: &Record| (spec.open)(record).map(wrap))),
            ..*spec
        }))
    };
    catalogue().games().iter().map(spied).collect()
}

/// Two seats type in bursts, and change the game under each other, while tasks are run late and out of order.
fn type_at_random(test: &mut TestMachine, seed: u64) {
    let mut typist = Typist(fastrand::Rng::with_seed(seed));
    let games = catalogue();
    let mut seats = [test.add_seat(), test.add_seat()];
    test.holds_work = true;
    for step in 0..150 {
        let place = typist.0.usize(..2);
        let seat = seats[place];
        match if step == 0 { 0 } else { typist.0.u8(..40) } {
            0 | 1 => {
                let game = typist.0.choice(games.games()).unwrap().name;
                let opening = typist.0.choice(openings(game)).unwrap();
                // The second asking confirms it if the other seat is playing.
                test.type_at(seat, &format!("\x03R {game}\r\x03R {game}\r{opening}"));
            }
            2 => test.type_at(seat, "\x03CON\r"),
            3 => test.type_at(seat, typist.0.choice(["\x03K\r", "\x03\x03", "\x03RES\rRES\r"]).unwrap()),
            4 => {
                test.machine.remove_seat(seat);
                seats[place] = test.add_seat();
                test.type_at(seats[place], "CON\r");
            }
            5..9 => test.pass(Duration::from_millis(typist.0.u64(..1500))),
            _ => {
                let burst: String = (0..typist.0.u8(1..6)).map(|_| typist.any_keys()).collect();
                test.type_at(seat, &burst);
            }
        }
        while test.held_count() > 0 && typist.0.u8(..5) > 0 {
            test.release(typist.0.usize(..test.held_count()));
        }
        seats.iter().for_each(|&seat| _ = test.said(seat));
    }
    // As when the program ends, the seats go first and then the job is saved.
    seats.into_iter().for_each(|seat| test.machine.remove_seat(seat));
}

/// Returns the names of the games that were checked.
fn check_seed(seed: u64) -> Vec<String> {
    let sightings = Sightings::default();
    let mut test = TestMachine::with(spied_catalogue(&sightings), Arc::default());
    type_at_random(&mut test, seed);
    test.save().unwrap();
    test.machine.remove_job(test.job);

    let on_disk = |name: String| {
        let saved = SavedGame::parse(&test.folder.text(&name)).ok()?;
        Some((text_of(&saved.game, &saved.record), name, saved.game))
    };
    let files: Vec<_> = test.folder.names().into_iter().filter_map(on_disk).collect();
    let sightings = sightings.lock().unwrap();
    let played: Vec<&Sighting> =
        sightings.iter().filter(|seen| seen.last_text != seen.first_text || seen.record.revision() > 0).collect();
    let mut checked = Vec::new();
    for (index, seen) in played.iter().enumerate() {
        let Some((_, name, game)) = files.iter().find(|(text, ..)| *text == seen.last_text) else {
            let was_resumed = played[index + 1..].iter().any(|later| later.first_text == seen.last_text);
            assert!(was_resumed, "seed {seed} lost this game:\n{}", seen.last_text);
            continue;
        };
        let resumed = test.resumed(name);
        if let Some(json) = &seen.last_json {
            assert_same_state(&resumed, json, &format!("{name} of seed {seed}"));
        }
        checked.push(game.clone());
    }
    checked
}

#[test]
fn every_game_that_had_a_move_opens_as_it_last_stood() {
    let seeds: u64 = std::env::var("BAUDCADE_SEEDS").map_or(24, |count| count.parse().unwrap());
    let checked: Vec<String> = (0..seeds).into_par_iter().flat_map_iter(check_seed).collect();
    for spec in catalogue().games() {
        assert!(checked.iter().any(|game| game == spec.name), "no game of {} was played", spec.name);
    }
}
