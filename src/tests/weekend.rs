//! Random visitors at an exhibit's six lines, in emulated time but with the real threads, terminals and disk.
//!
//! `BAUDCADE_HOURS=48` makes it a weekend, and then it also checks memory and descriptors, for which it must run alone.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;
use std::time::Duration;

use clap::{Args, Command, FromArgMatches};

use super::typist::Typist;
use crate::cli::serve::Options;
use crate::devices::DataDisc;
use crate::devices::tty::{Model, Tty};
use crate::games::catalogue;
use crate::hosts::terminal::link::Link;
use crate::hosts::terminal::{Endpoint, Terminal};
use crate::hosts::{Host, Runtime};
use crate::machine::game::Seed;
use crate::machine::timesharing::LineSetup;
use crate::machine::{Machine, Seating};

const MODELS: [&str; 6] = ["vt100", "adm3a", "tty33", "tek4014", "vt52", "dw2"];
const STEP: Duration = Duration::from_secs(1);
/// Long enough for the last visitor to be wiped, even from paper.
const QUIET: Duration = Duration::from_secs(130);
/// What visitors type apart from their moves: other games, visits, printouts, XOFF and leaving.
const DETOURS: [&str; 9] =
    ["\x031", "\x032", "\x033", "\x034", "\x035", "\x03WATCH 2\r", "\x03JOIN 1\r", "\x03YES\r", "\x18\x13"];

/// A line whose keys the test supplies, and whose output goes nowhere.
#[derive(Clone, Default)]
struct Wire(Rc<RefCell<Vec<u8>>>);

impl Link for Wire {
    fn receive(&mut self, _: Duration) -> Option<Vec<u8>> {
        Some(self.0.take())
    }

    fn send(&mut self, _: Vec<u8>) {}

    fn unsent(&self) -> usize {
        0
    }

    fn read_fault(&self) -> Option<&io::Error> {
        None
    }

    fn write_fault(&self) -> Option<&io::Error> {
        None
    }
}

impl Endpoint for Wire {
    type Link = Self;

    fn name(&self) -> &str {
        "wire"
    }
}

struct Line {
    terminal: Terminal<Wire>,
    wire: Wire,
    /// How many more times the present visitor will type.
    stay: u32,
}

fn count_files(folder: impl AsRef<std::path::Path>) -> usize {
    std::fs::read_dir(folder).map_or(0, Iterator::count)
}

fn step(lines: &mut [Line], runtime: &mut Runtime) {
    runtime.advance(runtime.now() + STEP, Default::default());
    for Line { terminal, .. } in lines {
        terminal.read(runtime).and_then(|()| terminal.write(runtime)).unwrap();
        assert!(!terminal.is_finished());
    }
    // The machine would recover from a panic, but there should be none.
    let notices = runtime.notices().take_held().into_iter();
    assert_eq!(notices.filter(|notice| notice.contains("has lost its game")).collect::<Vec<_>>(), [""; 0]);
    runtime.take_wakeups(None);
    while runtime.is_using_files() {
        runtime.await_wakeup();
    }
    // A search gets a little real time for each emulated second, and then meets the limit as it would.
    if runtime.is_working() {
        let wakeup = runtime.sleep(Duration::from_millis(20));
        runtime.take_wakeups(wakeup);
    }
}

#[test]
fn an_exhibit_stays_flat_under_random_visitors() {
    let hours: Option<u32> = std::env::var("BAUDCADE_HOURS").ok().map(|hours| hours.parse().unwrap());
    let period = hours.map_or(Duration::from_secs(150), |hours| Duration::from_secs(3600) * hours / 8);
    let dir = tempfile::tempdir().unwrap();
    let arguments = Options::augment_args(Command::new("serve")).get_matches_from([
        "serve",
        "--exhibit",
        "--dir",
        dir.path().to_str().unwrap(),
    ]);
    let setup = Options::from_arg_matches(&arguments).unwrap().setup(Seed(1)).unwrap();
    let machine = Machine::new(catalogue(), DataDisc::blank_picture(), Default::default()).with_time_sharing(setup);
    let mut runtime = Runtime::new(machine, None, Default::default());
    let mut lines = MODELS.map(|model| {
        let setup = LineSetup { place: model.to_owned(), is_remote: false, ends_at_logout: false, game: None };
        let (wire, tty) = (Wire::default(), Tty::new(Model::named(model).unwrap(), None));
        Line {
            terminal: Terminal::new(wire.clone(), tty, Some(wire.clone()), Seating::Line(setup), &mut runtime),
            wire,
            stay: 60,
        }
    });
    runtime.notices().redirect_to(lines[0].terminal.seat());
    let mut typist = Typist(fastrand::Rng::with_seed(1));
    let (mut visitors, mut samples) = (lines.len(), Vec::new());
    for _ in 0..if hours.is_some() { 8 } else { 1 } {
        let end = runtime.now() + period;
        while runtime.now() < end {
            for line in &mut lines {
                if line.stay == 0 && typist.0.u32(..400) == 0 {
                    (line.stay, visitors) = (typist.0.u32(5..150), visitors + 1);
                    line.wire.0.borrow_mut().extend([b' ', typist.0.u8(b'1'..=b'5')]);
                } else if line.stay > 0 && typist.0.bool() {
                    line.stay -= 1;
                    let keys = if typist.0.u8(..12) == 0 {
                        typist.0.choice(DETOURS).unwrap().to_owned()
                    } else {
                        typist.any_keys()
                    };
                    line.wire.0.borrow_mut().extend(keys.bytes());
                }
            }
            step(&mut lines, &mut runtime);
        }
        let end = runtime.now() + QUIET;
        while runtime.now() < end {
            step(&mut lines, &mut runtime);
        }
        let megabytes = memory_stats::memory_stats().unwrap().physical_mem >> 20;
        let (descriptors, printouts) = (count_files("/proc/self/fd"), count_files(dir.path().join("guest-printouts")));
        let jobs = runtime.machine.jobs().len();
        let hour = runtime.now().as_secs() / 3600;
        println!(
            "hour {hour:2}: {visitors:4} visitors, {megabytes} MB, {descriptors} descriptors, {printouts} files, {jobs} jobs"
        );
        // Each of the four screens may be showing a demonstration.
        assert!(jobs <= lines.len() + 4 && printouts <= 200 && count_files(dir.path()) <= 1);
        samples.push((megabytes, descriptors));
    }
    if let [_, _, (early_memory, early_descriptors), .., (memory, descriptors)] = samples[..] {
        assert!(memory <= early_memory * 5 / 4 && descriptors <= early_descriptors + 24);
    }
}
