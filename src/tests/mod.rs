//! Tests of several layers together, in emulated time and with no files.

#[cfg(unix)]
mod judges;
#[cfg(unix)]
mod perl;
mod random_keys;
mod slow_lines;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::time::Duration;

#[cfg(unix)]
pub use judges::tput;

use crate::devices::tty::{Line, Model, Tty};
use crate::devices::{DataDisc, Device, Keystroke};
use crate::games::CATALOGUE;
use crate::hosts::perl::SystemPerl;
use crate::machine::{FileInfo, Folder, Machine, Outside, Request, SeatId, Seed, Setup};

/// Visits the first screen, two games, a bug, the options, long help and the monitor.
const TOUR: &str = "R BLOOP\r2\r10\rAnn ~é|\rBob\rNBBBB<\rGGGG<\rRRRR<\rYYYY<\r:GBGRY>\rxx\x7f\x14\rP? \x07  q\x03\
                    HELP\rq\rR ROTATE\r6\rABCTSF?RQY /QYGN\x03DI\r";

#[derive(Default)]
struct Memory(RefCell<BTreeMap<String, Vec<u8>>>);

impl Folder for Memory {
    fn list(&self) -> io::Result<Vec<FileInfo>> {
        let info = |(name, bytes): (&String, &Vec<u8>)| FileInfo {
            name: name.clone(),
            bytes: bytes.len() as u64,
            modified: Default::default(),
        };
        Ok(self.0.borrow().iter().map(info).collect())
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        self.0.borrow().get(name).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn replace(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn create(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        if self.read(name).is_ok() { Err(io::ErrorKind::AlreadyExists.into()) } else { self.replace(name, bytes) }
    }

    fn name_of(&self, _: &std::path::Path) -> Option<String> {
        None
    }
}

/// A machine with one device.
struct Rig<D: Device + ?Sized> {
    machine: Machine,
    seat: SeatId,
    now: Duration,
    device: Box<D>,
}

impl<D: Device + ?Sized> Rig<D> {
    fn new(device: Box<D>) -> Self {
        let (outside, figure) = (
            Outside { folder: Rc::new(Memory::default()), perl: Arc::new(Mutex::new(SystemPerl::new())) },
            DataDisc::blank_picture(),
        );
        let setup =
            Setup { catalogue: CATALOGUE, outside, seed: Seed(7), autosave: true, date: Default::default(), figure };
        let mut machine = Machine::new(setup);
        let seat = machine.add_seat(device.abilities());
        machine.greet(seat);
        let mut rig = Self { machine, seat, now: Duration::ZERO, device };
        rig.refresh();
        rig
    }

    fn press(&mut self, stroke: &Keystroke) {
        if let Some(key) = self.device.press(stroke, self.now) {
            self.machine.press(self.seat, key, Duration::ZERO);
        }
        self.refresh();
    }

    fn type_text(&mut self, text: &str) {
        text.chars().for_each(|c| self.press(&Keystroke::of(c)));
    }

    fn pass(&mut self, time: Duration) {
        self.now += time;
        self.machine.advance(self.now);
        self.refresh();
    }

    fn refresh(&mut self) {
        while let Some(request) = self.machine.take_requests().pop() {
            if let Request::Work { task, cancelled } = request {
                task(&cancelled).into_iter().for_each(|result| self.machine.work_done(&cancelled, result));
            }
        }
        self.machine.take_output(self.seat).iter().for_each(|output| self.device.receive(output));
        self.machine.set_abilities(self.seat, self.device.abilities());
        self.device.show(&self.machine.scene(self.seat), self.now);
    }
}

impl Rig<Tty> {
    fn on(model: &str, change: impl FnOnce(Line) -> Option<Line>) -> Self {
        let model = Model::named(model).unwrap();
        let line = change(model.line);
        Self::new(Box::new(Tty::new(model, line)))
    }

    /// Runs until the game and the line are both quiet, and returns what was sent.
    fn drain(&mut self) -> Vec<u8> {
        let mut sent = self.device.transmit(self.now);
        while let Some(wake) = [self.machine.next_wake(), self.device.next_wake()].into_iter().flatten().min() {
            self.pass(wake.saturating_sub(self.now).max(Duration::from_millis(2)));
            sent.extend(self.device.transmit(self.now));
        }
        sent
    }

    fn send(&mut self, text: &str) -> Vec<u8> {
        text.chars()
            .flat_map(|c| {
                self.type_text(&c.to_string());
                self.drain()
            })
            .collect()
    }
}
