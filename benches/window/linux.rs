//! The body of the `window` benchmark, which main.rs describes.

#[path = "../../tests/support/mod.rs"]
mod support;

use std::io::Write;
use std::ops::Range;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use support::display::{Display, HEIGHT, SCREEN_HEIGHT, SCREEN_WIDTH};
use support::{Home, Running};
use x11rb::connection::Connection;
use x11rb::protocol::damage::{ConnectionExt, ReportLevel};

const STARTS: usize = 15;
const KEYS: usize = 40;

const WAITING: Duration = Duration::from_secs(20);
/// Long enough for the last key to have stopped changing the picture.
const AFTERGLOW: Duration = Duration::from_millis(600);
const RUNNING: Duration = Duration::from_secs(10);
const MIDDLE: Range<usize> = HEIGHT / 2..HEIGHT / 2 + 2;

struct Case {
    name: &'static str,
    arguments: &'static [&'static str],
}

fn time_until(mut done: impl FnMut() -> bool) -> Duration {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < Duration::from_secs(10), "the screen did not change");
        sleep(Duration::from_micros(200));
    }
    start.elapsed()
}

fn summary(mut times: Vec<Duration>) -> String {
    times.sort();
    let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
    format!("{:5.1} /{:5.1} ms", milliseconds(times[times.len() / 2]), milliseconds(times[times.len() - 1]))
}

/// Starts the program without the options that tests use, which write files as it runs.
fn start(display: &Display, home: &Home, arguments: &[&str]) -> Running {
    let mut command = home.command(arguments);
    command.env("DISPLAY", &display.name);
    home.start(command)
}

fn first_picture(display: &Display, case: &Case) -> Duration {
    time_until(|| !display.is_lit(MIDDLE));
    let (home, started) = (Home::new(), Instant::now());
    let _program = start(display, &home, case.arguments);
    time_until(|| display.is_lit(MIDDLE));
    started.elapsed()
}

/// Starts the program with its window filling the screen, and returns it with the window's id.
fn start_large(display: &Display, home: &Home, arguments: &[&str]) -> (Running, String) {
    time_until(|| !display.is_lit(MIDDLE));
    let program = start(display, home, arguments);
    time_until(|| display.is_lit(MIDDLE));
    let window = display.tool("xdotool", &["search", "--name", "^baudcade"]);
    let [width, height] = [SCREEN_WIDTH, SCREEN_HEIGHT].map(|length| length.to_string());
    display.tool("xdotool", &["windowsize", &window, &width, &height, "mousemove", "0", "0"]);
    sleep(Duration::from_secs(2));
    (program, window)
}

/// A connection that gets an event whenever the window's pixels change.
fn watch(display: &Display, window: &str) -> impl Connection + use<> {
    let server = x11rb::connect(Some(&display.name)).unwrap().0;
    server.damage_query_version(1, 1).unwrap().reply().unwrap();
    let damage = server.generate_id().unwrap();
    server.damage_create(damage, window.parse().unwrap(), ReportLevel::RAW_RECTANGLES).unwrap().check().unwrap();
    server
}

/// One xdotool takes all the keys, so that its own start is not counted.
fn key_times(display: &Display, window: &str) -> Vec<Duration> {
    let mut command = Command::new("xdotool");
    let mut typist = Running(command.arg("-").env("DISPLAY", &display.name).stdin(Stdio::piped()).spawn().unwrap());
    let mut orders = typist.0.stdin.take().unwrap();
    let server = watch(display, window);
    let mut time_key = |key: &str| {
        sleep(AFTERGLOW);
        while server.poll_for_event().unwrap().is_some() {}
        writeln!(orders, "key --delay 0 {key}").unwrap();
        time_until(|| server.poll_for_event().unwrap().is_some())
    };
    ["b", "BackSpace"].into_iter().cycle().take(KEYS + 2).map(&mut time_key).skip(2).collect()
}

/// The share of a core, in percent, that a process takes while something is done.
fn load(process: &Running, wait: impl FnOnce()) -> f64 {
    let before = process.processor_time();
    let started = Instant::now();
    wait();
    100.0 * process.processor_time().saturating_sub(before).div_duration_f64(started.elapsed())
}

/// The times between the pictures that a window is given while [`RUNNING`] passes, as the X server reports them.
fn frame_times(display: &Display, window: &str) -> Vec<Duration> {
    /// Reports that are closer than this are parts of one picture.
    const ONE_PICTURE: Duration = Duration::from_millis(5);
    let server = watch(display, window);
    let started = Instant::now();
    let mut last = started;
    let mut times = Vec::new();
    while started.elapsed() < RUNNING {
        if server.poll_for_event().unwrap().is_none() {
            sleep(Duration::from_micros(500));
        } else if last.elapsed() > ONE_PICTURE {
            times.push(last.elapsed());
            last = Instant::now();
        }
    }
    times
}

fn running_bouts(display: &Display) {
    println!("\nrunning bout  frames a second  between frames  load");
    for device in ["datadisc", "astrocade"] {
        let home = Home::new();
        let arguments = ["play", "dojo", "ivy", "ivy", "--limit", "1000000", "--seed", "1", "--device", device];
        let (program, window) = start_large(display, &home, &arguments);
        display.type_text("+ ");
        sleep(Duration::from_secs(2));
        let mut times = Vec::new();
        let load = load(&program, || times = frame_times(display, &window));
        let rate = times.len() as f64 / RUNNING.as_secs_f64();
        println!("{device:13} {rate:15.1}  {}  {load:5.1}%", summary(times));
    }
}

pub fn main() {
    let cases =
        [Case { name: "DataDisc", arguments: &["play"] }, Case { name: "Astrocade", arguments: &["play", "rotate"] }];
    let display = Display::new();
    println!("median / worst  first picture    a key            waiting  peak memory");
    for case in &cases {
        let starts = summary((0..STARTS).map(|_| first_picture(&display, case)).collect());
        let home = Home::new();
        let (program, window) = start_large(&display, &home, case.arguments);
        let typing = summary(key_times(&display, &window));
        sleep(Duration::from_secs(1));
        let load = load(&program, || sleep(WAITING));
        println!("{:14} {starts}  {typing}  {load:5.2}%  {:8.1} MB", case.name, program.peak_megabytes());
    }
    running_bouts(&display);
}
