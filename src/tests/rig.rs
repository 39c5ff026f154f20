//! A machine whose folder is in memory, and whose tasks run only when the test lets them.

use std::io;
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::devices::tty::{Line, Model, Tty};
use crate::devices::{DataDisc, Device, Keystroke};
use crate::games::catalogue;
use crate::hosts::folders::MemoryFolder;
use crate::hosts::perl::SystemPerl;
use crate::machine::game::{Catalogue, Seed, Services};
use crate::machine::seat::{HostEvent, Outgoing, Output, SeatId};
use crate::machine::storage::{FileInfo, Folder, SaveResult};
use crate::machine::work::Task;
use crate::machine::{JobId, JobSetup, Machine, PrintRequest, Request, timesharing};
use crate::services::perl::SharedPerl;

/// A folder in memory, with a clock that stands still and a disk that can be filled.
pub struct TestFolder {
    memory: MemoryFolder,
    pub is_full: AtomicBool,
}

impl Default for TestFolder {
    fn default() -> Self {
        Self { memory: MemoryFolder::with_clock(Default::default), is_full: false.into() }
    }
}

impl TestFolder {
    pub fn names(&self) -> Vec<String> {
        self.list().unwrap().into_iter().map(|file| file.name).collect()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name.as_ref()).unwrap()).unwrap()
    }

    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        self.replace(name.as_ref(), bytes.as_ref()).unwrap();
    }

    fn writable(&self) -> io::Result<&MemoryFolder> {
        if self.is_full.load(SeqCst) { Err(io::Error::other("the disk is full")) } else { Ok(&self.memory) }
    }
}

impl Folder for TestFolder {
    fn list(&self) -> io::Result<Vec<FileInfo>> {
        self.memory.list()
    }

    fn read(&self, name: &Path) -> io::Result<Vec<u8>> {
        self.memory.read(name)
    }

    fn replace(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        self.writable()?.replace(name, bytes)
    }

    fn create(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        self.writable()?.create(name, bytes)
    }

    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.writable()?.copy(from, to)
    }

    fn remove(&self, name: &Path) -> io::Result<()> {
        self.memory.remove(name)
    }

    fn path_of(&self, name: &Path) -> PathBuf {
        self.memory.path_of(name)
    }

    fn name_of(&self, path: &Path) -> Option<String> {
        self.memory.name_of(path)
    }
}

/// A machine with one job, and any number of seats that have no device.
pub struct TestMachine {
    pub machine: Machine,
    pub job: JobId,
    pub folder: Arc<TestFolder>,
    pub now: Duration,
    /// While this is set, tasks wait in `held` until the test releases them.
    pub holds_work: bool,
    held: Vec<(JobId, Task)>,
    pub printouts: Vec<PrintRequest>,
    /// It turns control characters into commands, and gives the seats their abilities.
    pub keyboard: Tty,
}

impl TestMachine {
    pub fn new() -> Self {
        Self::with(catalogue(), Arc::default())
    }

    pub fn with(catalogue: Catalogue, folder: Arc<TestFolder>) -> Self {
        let mut machine = Machine::new(catalogue, DataDisc::blank_picture(), Default::default());
        let job = machine.add_job(Self::job_setup(&folder));
        let keyboard = Tty::new(Model::named("vt100").unwrap(), None);
        Self {
            machine,
            job,
            folder,
            now: Duration::ZERO,
            holds_work: false,
            held: Vec::new(),
            printouts: Vec::new(),
            keyboard,
        }
    }

    /// The same with time-sharing. Its own job is left unused.
    pub fn time_shared(catalogue: Catalogue, setup: timesharing::Setup) -> Self {
        let test = Self::with(catalogue, Arc::default());
        Self { machine: test.machine.with_time_sharing(setup), ..test }
    }

    pub fn job_setup(folder: &Arc<TestFolder>) -> JobSetup {
        let services = Services::new(folder.clone()).with::<SharedPerl>(Arc::new(Mutex::new(SystemPerl::new())));
        JobSetup { services, seed: Seed(7), autosaves: true }
    }

    /// A machine with one seat, at which these keys have been typed.
    pub fn after(keys: &str) -> (Self, SeatId) {
        let mut test = Self::new();
        let seat = test.add_seat();
        test.type_at(seat, keys);
        (test, seat)
    }

    /// A fresh machine on the same folder, with one seat.
    pub fn restarted(&self) -> (Self, SeatId) {
        let mut test = Self::with(catalogue(), self.folder.clone());
        let seat = test.add_seat();
        (test, seat)
    }

    /// The state of a saved game, once a fresh machine has resumed it.
    pub fn resumed(&self, name: &str) -> serde_json::Value {
        let (mut fresh, seat) = self.restarted();
        fresh.type_at(seat, &format!("RESUME {name}\r"));
        assert!(!fresh.json()["game"].is_null(), "{name} did not open: {}", fresh.said(seat));
        fresh.json()
    }

    pub fn add_seat(&mut self) -> SeatId {
        self.add_seat_to(self.job)
    }

    pub fn add_seat_to(&mut self, job: JobId) -> SeatId {
        let seat = self.machine.add_seat(job, self.keyboard.abilities());
        self.machine.greet(seat);
        self.work();
        seat
    }

    /// Types in one burst: no task runs until the last key is in.
    pub fn type_at(&mut self, seat: SeatId, text: &str) {
        for c in text.chars() {
            if let Some(key) = self.keyboard.press(&Keystroke::of(c), self.now) {
                self.machine.press(seat, key, Duration::ZERO);
            }
        }
        self.work();
    }

    pub fn pass(&mut self, time: Duration) {
        self.now += time;
        self.machine.advance(self.now, Default::default());
        self.work();
    }

    /// Collects the machine's requests, and runs its tasks unless they are being held.
    pub fn work(&mut self) {
        self.collect();
        while !self.holds_work && !self.held.is_empty() {
            self.release(0);
        }
    }

    pub fn held_count(&self) -> usize {
        self.held.len()
    }

    /// Runs one of the held tasks.
    pub fn release(&mut self, index: usize) {
        let (job, task) = self.held.remove(index);
        task.run();
        self.machine.work_done(job);
        self.collect();
    }

    pub fn release_all(&mut self) {
        self.holds_work = false;
        self.work();
    }

    /// Saves as a host does when the program ends.
    pub fn save(&mut self) -> SaveResult {
        let saving = self.machine.save(self.job).unwrap();
        self.release_all();
        saving.result().unwrap()
    }

    pub fn json(&self) -> serde_json::Value {
        self.machine.json(self.job)
    }

    /// The text that a seat has been sent since this was last asked. After a logout it is greeted again.
    pub fn said(&mut self, seat: SeatId) -> String {
        let mut text = String::new();
        for item in self.machine.take_output(seat) {
            match item {
                Outgoing::Device(Output::Line(line) | Output::Answered(line)) => text += &(line.text + "\n"),
                Outgoing::Host(HostEvent::LoggedOut) => self.machine.greet(seat),
                _ => {}
            }
        }
        self.work();
        text
    }

    /// A seat's prompt, with what has been typed after it.
    pub fn open_line(&self, seat: SeatId) -> String {
        let line = self.machine.scene(seat).unwrap().open_line;
        line.prompt + &line.typed
    }

    fn collect(&mut self) {
        for (job, request) in self.machine.take_requests() {
            match request {
                Request::Run(task) => self.held.push((job, task)),
                Request::Print(printout) => self.printouts.push(printout),
                Request::ShowPath(_) => {}
            }
        }
    }
}

/// A test machine with one device.
pub struct Rig<D: Device + ?Sized> {
    test: TestMachine,
    seat: SeatId,
    pub device: Box<D>,
}

impl<D: Device + ?Sized> Deref for Rig<D> {
    type Target = TestMachine;

    fn deref(&self) -> &TestMachine {
        &self.test
    }
}

impl<D: Device + ?Sized> DerefMut for Rig<D> {
    fn deref_mut(&mut self) -> &mut TestMachine {
        &mut self.test
    }
}

impl<D: Device + ?Sized> Rig<D> {
    pub fn new(device: Box<D>) -> Self {
        Self::of(TestMachine::new(), device)
    }

    pub fn of(mut test: TestMachine, device: Box<D>) -> Self {
        let seat = test.machine.add_seat(test.job, device.abilities());
        test.machine.greet(seat);
        let mut rig = Self { test, seat, device };
        rig.refresh();
        rig
    }

    pub fn press(&mut self, stroke: &Keystroke) {
        if let Some(key) = self.device.press(stroke, self.test.now) {
            self.test.machine.press(self.seat, key, Duration::ZERO);
        }
        self.refresh();
    }

    pub fn type_text(&mut self, text: &str) {
        text.chars().for_each(|c| self.press(&Keystroke::of(c)));
    }

    pub fn pass(&mut self, time: Duration) {
        self.test.pass(time);
        self.refresh();
    }

    /// Lets time pass until the game wants a key and the device has caught up.
    pub fn settle(&mut self) {
        self.test.machine.hold_endless_runs(self.test.job, true);
        while let Some(wake) = self.next_wake() {
            self.pass(wake);
        }
        self.test.machine.hold_endless_runs(self.test.job, false);
    }

    pub fn next_wake(&self) -> Option<Duration> {
        let wake = [self.machine.next_wake(), self.device.next_wake()].into_iter().flatten().min()?;
        Some(wake.saturating_sub(self.now).max(Duration::from_millis(2)))
    }

    fn refresh(&mut self) {
        self.test.work();
        for item in self.test.machine.take_output(self.seat) {
            match item {
                Outgoing::Device(output) => self.device.receive(&output),
                Outgoing::Host(HostEvent::LoggedOut) => self.test.machine.greet(self.seat),
                Outgoing::Host(_) => {}
            }
        }
        self.test.machine.set_abilities(self.seat, self.device.abilities());
        self.device.show(&self.test.machine.scene(self.seat).unwrap(), self.test.now);
    }
}

impl Rig<Tty> {
    pub fn on(model: &str, change: impl FnOnce(Line) -> Option<Line>) -> Self {
        let model = Model::named(model).unwrap();
        let line = change(model.line);
        Self::new(Box::new(Tty::new(model, line)))
    }

    pub fn transmit(&mut self) -> Vec<u8> {
        self.device.transmit(self.test.now)
    }

    /// Runs until the game and the line are both quiet, and returns what was sent.
    pub fn drain(&mut self) -> Vec<u8> {
        let mut sent = self.transmit();
        while let Some(wake) = self.next_wake() {
            sent.extend(self.carry(wake));
        }
        sent
    }

    /// Lets time pass, and returns what is then sent. Like a host, it shows the scene again only if that has changed.
    pub fn carry(&mut self, time: Duration) -> Vec<u8> {
        self.test.pass(time);
        if self.test.machine.is_dirty(self.seat) {
            self.refresh();
        }
        let sent = self.transmit();
        self.test.machine.set_abilities(self.seat, self.device.abilities());
        sent
    }

    pub fn send(&mut self, text: &str) -> Vec<u8> {
        let mut sent = Vec::new();
        for c in text.chars() {
            self.press(&Keystroke::of(c));
            sent.extend(self.drain());
        }
        sent
    }
}
