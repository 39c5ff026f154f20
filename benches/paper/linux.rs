//! The body of the `paper` benchmark, which main.rs describes.

#[path = "../../tests/support/newcomer.rs"]
mod newcomer;
#[path = "../../tests/support/mod.rs"]
mod support;

use std::thread;
use std::time::{Duration, Instant};

use newcomer::{FIRST_SCREEN_SECONDS, GAME_SECONDS, GAMES, Game, PAGE_SECONDS, PAGES, type_all};
use support::pty::Pty;
use support::{Home, Running};

const SEEDS: u64 = 4;
const BYTES_A_SECOND: f64 = 10.0;
const STEPS_A_SECOND: f64 = 400.0;
/// A line that has been open for this long is a prompt.
const QUIET: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy, Default)]
struct Cost {
    bytes: usize,
    steps: u32,
}

/// The program with a Teletype on its line, and the cost of what that has printed.
struct Visit {
    _program: Running,
    _home: Home,
    port: Pty,
    cost: Cost,
}

impl Visit {
    /// Waits for the first screen.
    fn begin(seed: u64) -> Self {
        let (home, port) = (Home::new(), Pty::port());
        let serial = format!("{},tty33,110,8N2", port.path);
        let program = home.start(home.command(&["play", "--seed", &seed.to_string(), "--serial", &serial]));
        let mut visit = Self { _program: program, _home: home, port, cost: Cost::default() };
        visit.send("");
        visit
    }

    fn send(&mut self, keys: &str) -> String {
        let before = if keys.is_empty() { 0 } else { self.port.bytes().len() };
        self.port.send(keys);
        let mut printed = Vec::new();
        let mut changed = Instant::now();
        while changed.elapsed() < QUIET || printed.last().is_none_or(|&byte: &u8| byte < b' ') {
            thread::sleep(Duration::from_millis(50));
            if self.port.bytes().len() > before + printed.len() {
                printed = self.port.bytes()[before..].to_vec();
                changed = Instant::now();
            }
        }
        self.cost.bytes += printed.len();
        let text = String::from_utf8_lossy(&printed).into_owned();
        self.cost.steps += steps_in(&text).unwrap_or(0);
        text
    }
}

/// The length of a bout, if this text tells its end.
fn steps_in(text: &str) -> Option<u32> {
    text.split_once(" STEPS.")?.0.rsplit_once(" AFTER ")?.1.parse().ok()
}

fn page(before: &[&str], keys: &str) -> Cost {
    let mut visit = Visit::begin(0);
    type_all(&mut |keys| visit.send(keys), before);
    visit.cost = Cost::default();
    visit.send(keys);
    visit.cost
}

fn game(play: Game, seed: u64) -> Cost {
    let mut visit = Visit::begin(seed);
    visit.cost = Cost::default();
    play(&mut |keys| visit.send(keys));
    visit.cost
}

fn report(name: &str, Cost { bytes, steps }: Cost, limit: f64) {
    let seconds = bytes as f64 / BYTES_A_SECOND + f64::from(steps) / STEPS_A_SECOND;
    println!("{name:34} {bytes:5} {seconds:8.1} {limit:6}{}", if seconds > limit { "  over" } else { "" });
}

pub fn main() {
    println!("{:34} bytes  seconds  limit", "");
    report("the first screen", Visit::begin(0).cost, FIRST_SCREEN_SECONDS);
    thread::scope(|scope| {
        let mut runs = Vec::new();
        for &(name, before, keys) in PAGES {
            runs.push((name.to_owned(), PAGE_SECONDS, scope.spawn(move || page(&before.concat(), keys))));
        }
        for &(name, play) in GAMES {
            for seed in 0..SEEDS {
                runs.push((format!("{name}, seed {seed}"), GAME_SECONDS, scope.spawn(move || game(play, seed))));
            }
        }
        for (name, limit, run) in runs {
            report(&name, run.join().unwrap(), limit);
        }
    });
}
