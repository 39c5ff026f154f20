//! The body of the `serve` benchmark, which main.rs describes.

#[path = "../../tests/support/mod.rs"]
mod support;

use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::signal::Signal;
use support::Home;
use support::server::{Call, Server};

const CALLERS: [usize; 4] = [20, 200, 1000, 2000];
const SETTLING: Duration = Duration::from_secs(6);
const IDLING: Duration = Duration::from_secs(20);
const TYPING: Duration = Duration::from_secs(30);
const BETWEEN_KEYS: Duration = Duration::from_secs(1);
/// The busy callers start their work afresh this often, so that it never ends.
const BETWEEN_JOBS: Duration = Duration::from_secs(2);
const TWO_PLAYERS: &str = "R BLOOP\r2\r\rAnn\rBob\rN";
const HARD_WORK: [&str; 2] = ["\x03R ROTATE\rPONMLKJIHGFEDCBA\r", "\x03R DOJO\r5 7 9 10\rT"];

struct Typist {
    call: Call,
    next_key: Instant,
    /// When the key was sent whose echo is awaited.
    sent_at: Option<Instant>,
    keys_sent: usize,
}

/// Keeps everyone reading for a while, and typing if there are `echoes` to add to.
fn attend(typists: &mut [Typist], time: Duration, mut echoes: Option<&mut Vec<Duration>>) {
    let end = Instant::now() + time;
    while Instant::now() < end {
        let mut watched: Vec<PollFd> =
            typists.iter().map(|typist| PollFd::new(typist.call.stream.as_fd(), PollFlags::POLLIN)).collect();
        poll(&mut watched, 2_u8).unwrap();
        let ready: Vec<bool> = watched.iter().map(|fd| fd.any() == Some(true)).collect();
        for (typist, is_ready) in typists.iter_mut().zip(ready) {
            if is_ready
                && typist.call.stream.read(&mut [0; 4096]).is_ok()
                && let Some(echoes) = &mut echoes
            {
                echoes.extend(typist.sent_at.take().map(|sent_at| sent_at.elapsed()));
            }
            if echoes.is_some() && typist.sent_at.is_none() && Instant::now() >= typist.next_key {
                typist.sent_at = Some(Instant::now());
                typist.call.send(["B", "\x7f"][typist.keys_sent % 2]);
                typist.keys_sent += 1;
                typist.next_key += BETWEEN_KEYS;
            }
        }
    }
}

fn measure(callers: usize) {
    let home = Home::new();
    let mut server = Server::start(&home, &["--tcp", "0,vt100,9600", "--max-callers", &callers.to_string()]);
    let (mut workers, mut deaf) = ([server.call(), server.call()], server.call());
    let mut typists: Vec<Typist> = (3..callers)
        .map(|_| Typist { call: server.call(), next_key: Instant::now(), sent_at: None, keys_sent: 0 })
        .collect();
    typists.iter_mut().for_each(|typist| typist.call.send(TWO_PLAYERS));
    attend(&mut typists, SETTLING * callers.div_ceil(500) as u32, None);

    let before = server.process.processor_time();
    attend(&mut typists, IDLING, None);
    let idle_share = (server.process.processor_time() - before).div_duration_f64(IDLING);

    socket2::SockRef::from(&deaf.stream).set_recv_buffer_size(1).unwrap();
    deaf.send("R DOJO\r5 5\r ");
    let mut dice = fastrand::Rng::with_seed(1);
    typists.iter_mut().for_each(|typist| typist.next_key = Instant::now() + BETWEEN_KEYS.mul_f64(dice.f64()));
    let (mut echoes, started, before) = (Vec::new(), Instant::now(), server.process.processor_time());
    while started.elapsed() < TYPING {
        for (worker, keys) in workers.iter_mut().zip(HARD_WORK) {
            worker.text();
            worker.send(keys);
        }
        _ = deaf.stream.write(b"\x0c");
        attend(&mut typists, BETWEEN_JOBS, Some(&mut echoes));
    }
    let busy_share = (server.process.processor_time() - before).div_duration_f64(started.elapsed());
    echoes.extend(typists.iter().filter_map(|typist| Some(typist.sent_at?.elapsed())));
    echoes.sort();
    let [median, high, worst] =
        [50, 99, 100].map(|percent| echoes[(echoes.len() - 1) * percent / 100].as_secs_f64() * 1000.0);
    let peak = server.process.peak_megabytes();
    let signalled = Instant::now();
    server.process.signal(Signal::SIGTERM);
    assert!(server.process.ending().success());
    println!(
        "{callers:7} {:6} {median:7.1} {high:7.1} {worst:7.1} {peak:7.0} {:7.2} {:7.0} {:7.2}",
        echoes.len(),
        100.0 * idle_share,
        100.0 * busy_share,
        signalled.elapsed().as_secs_f64()
    );
}

pub fn main() {
    let asked: Vec<usize> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    println!("callers   keys  median     p99   worst    peak    idle    busy SIGTERM");
    println!("                    ms      ms      ms      MB  % core  % core       s");
    for &callers in if asked.is_empty() { &CALLERS[..] } else { &asked } {
        measure(callers);
    }
}
