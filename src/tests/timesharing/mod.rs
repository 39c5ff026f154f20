//! A time-sharing machine in emulated time, with folders and accounts in memory.

mod exhibit;
mod logins;
mod visits;

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::rig::{TestFolder, TestMachine};
use crate::devices::Device;
use crate::devices::tty::{Model, Tty};
use crate::games::catalogue;
use crate::machine::Seating;
use crate::machine::game::{Catalogue, Seed};
use crate::machine::picture::Grid;
use crate::machine::seat::SeatId;
use crate::machine::timesharing::{Accounts, LineSetup, Setup, UserName};
use crate::services::perl::BuiltInOnly;

const IDLE: Duration = Duration::from_secs(120);

#[derive(Default)]
struct Passwords(Mutex<BTreeMap<UserName, String>>);

impl Accounts for Passwords {
    fn exists(&self, name: &UserName) -> Result<bool, String> {
        Ok(self.0.lock().unwrap().contains_key(name))
    }

    fn create(&self, name: &UserName, password: &str) -> Result<(), String> {
        self.0.lock().unwrap().insert(name.clone(), password.to_owned());
        Ok(())
    }

    fn verify(&self, name: &UserName, password: &str) -> Result<bool, String> {
        Ok(self.0.lock().unwrap()[name] == password)
    }
}

struct Table {
    test: TestMachine,
    /// Each user's, by name.
    folders: Arc<Mutex<BTreeMap<String, Arc<TestFolder>>>>,
}

impl Deref for Table {
    type Target = TestMachine;

    fn deref(&self) -> &TestMachine {
        &self.test
    }
}

impl DerefMut for Table {
    fn deref_mut(&mut self) -> &mut TestMachine {
        &mut self.test
    }
}

fn port() -> LineSetup {
    LineSetup { place: "a port".to_owned(), is_remote: false, ends_at_logout: false, game: None }
}

fn call() -> LineSetup {
    LineSetup { is_remote: true, ends_at_logout: true, ..port() }
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no {wanted:?} in\n{text}");
}

#[track_caller]
fn assert_lacks(text: &str, unwanted: &str) {
    assert!(!text.contains(unwanted), "{unwanted:?} in\n{text}");
}

impl Table {
    fn new() -> Self {
        Self::with(catalogue(), false)
    }

    fn exhibit() -> Self {
        Self::with(catalogue(), true)
    }

    fn with(catalogue: Catalogue, is_exhibit: bool) -> Self {
        let folders: Arc<Mutex<BTreeMap<String, Arc<TestFolder>>>> = Arc::default();
        let lasting = Arc::clone(&folders);
        let services = move |user: Option<&UserName>, line: &LineSetup| {
            let folder = user.map(|name| Arc::clone(lasting.lock().unwrap().entry(name.to_string()).or_default()));
            let services = TestMachine::job_setup(&folder.unwrap_or_default()).services;
            if line.is_remote { services.with(BuiltInOnly) } else { services }
        };
        let setup = Setup {
            services: Box::new(services),
            accounts: (!is_exhibit).then(|| Arc::new(Passwords::default()) as _),
            guests_printouts: Arc::new(TestFolder::default()),
            idle_limit: IDLE,
            seed: Seed(1),
        };
        Self { test: TestMachine::time_shared(catalogue, setup), folders }
    }

    fn add_on(&mut self, model: &str, line: LineSetup) -> SeatId {
        let abilities = Tty::new(Model::named(model).unwrap(), None).abilities();
        let seat = self.machine.add_seat(Seating::Line(line), abilities);
        self.work();
        seat
    }

    fn add(&mut self, line: LineSetup) -> SeatId {
        self.add_on("vt100", line)
    }

    /// Types, lets any animation end, and returns what the seat has been told since this was last asked.
    fn ask(&mut self, seat: SeatId, keys: &str) -> String {
        self.type_at(seat, keys);
        while self.machine.is_busy(seat) && self.machine.is_moving(seat) {
            self.pass(Duration::from_millis(100));
        }
        self.said(seat)
    }

    fn wait(&mut self, seconds: u64) {
        (0..4 * seconds).for_each(|_| self.pass(Duration::from_millis(250)));
    }

    /// The state of the game that a seat is at.
    fn state(&self, seat: SeatId) -> serde_json::Value {
        self.machine.json(self.machine.job_of(seat).unwrap())
    }

    /// A seat's picture, open line and hint.
    fn screen(&self, seat: SeatId) -> String {
        let (scene, mut grid) = (self.machine.scene(seat).unwrap(), Grid::new(18, 80));
        scene.draw_cells(&mut grid);
        format!("{}\n{}\n{}", grid.text(), self.open_line(seat), scene.hint)
    }

    fn folder_of(&self, name: &str) -> Arc<TestFolder> {
        Arc::clone(self.folders.lock().unwrap().entry(name.to_owned()).or_default())
    }

    fn log_in(&mut self, seat: SeatId, name: &str) -> String {
        let asked = self.ask(seat, &format!("LOGIN {name}\r"));
        self.ask(seat, &"Sesame1\r".repeat(if asked.contains("is new") { 2 } else { 1 }))
    }
}
