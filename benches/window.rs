//! The window under Xvfb: how soon it first shows, how soon a key shows, and what waiting costs.
//!
//! Times end when the X server's own frame buffer has changed.

#[path = "../tests/support/mod.rs"]
mod support;

use std::io::Write;
use std::ops::Range;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use support::Home;
use support::display::Display;

const STARTS: usize = 15;

const WAITING: Duration = Duration::from_secs(20);

struct Case {
    name: &'static str,
    arguments: &'static [&'static str],
    /// Rows of the window that cross the line being typed.
    entry: Range<usize>,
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

fn first_picture(display: &Display, case: &Case) -> Duration {
    time_until(|| !display.is_lit(case.entry.clone()));
    let (home, start) = (Home::new(), Instant::now());
    let _program = display.launch(&home, case.arguments);
    time_until(|| display.is_lit(case.entry.clone()));
    start.elapsed()
}

/// One xdotool takes all the keys, so that its own start is not counted.
fn key_times(display: &Display, case: &Case, count: usize, pause: Duration) -> Vec<Duration> {
    let mut command = Command::new("xdotool");
    let mut typist =
        support::Running(command.arg("-").env("DISPLAY", &display.name).stdin(Stdio::piped()).spawn().unwrap());
    let mut orders = typist.0.stdin.take().unwrap();
    let mut time_key = |(index, key): (usize, &str)| {
        // The pause varies, so that keys fall at every point of the window's polling.
        sleep(pause + Duration::from_millis(index as u64 % 17));
        let before = display.pixels(case.entry.clone());
        writeln!(orders, "key --delay 0 {key}").unwrap();
        time_until(|| display.pixels(case.entry.clone()) != before)
    };
    ["b", "BackSpace"].into_iter().cycle().take(count + 2).enumerate().map(&mut time_key).skip(2).collect()
}

fn processor_time(process: u32) -> Duration {
    let threads = std::fs::read_dir(format!("/proc/{process}/task")).unwrap();
    let nanoseconds = |thread: std::fs::DirEntry| -> Option<u64> {
        std::fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').next()?.parse().ok()
    };
    Duration::from_nanos(threads.flatten().filter_map(nanoseconds).sum())
}

fn peak_megabytes(process: u32) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok());
    kilobytes.unwrap() / 1024.0
}

fn main() {
    let cases = [
        Case { name: "DataDisc", arguments: &["play"], entry: 676..694 },
        Case { name: "Astrocade", arguments: &["play", "rotate"], entry: 590..600 },
    ];
    let display = Display::new();
    println!("median / worst  first picture    key in typing  key after pause  waiting  peak memory");
    for case in &cases {
        let starts = summary((0..STARTS).map(|_| first_picture(&display, case)).collect());
        let home = Home::new();
        let (program, _) = display.open(&home, case.arguments);
        sleep(Duration::from_secs(2));
        let typing = summary(key_times(&display, case, 100, Duration::from_millis(80)));
        let after_a_pause = summary(key_times(&display, case, 20, Duration::from_millis(1300)));
        sleep(Duration::from_secs(1));
        let before = processor_time(program.0.id());
        sleep(WAITING);
        let load = 100.0 * (processor_time(program.0.id()) - before).div_duration_f64(WAITING);
        println!(
            "{:14} {starts}  {typing}  {after_a_pause}  {load:5.2}%  {:8.1} MB",
            case.name,
            peak_megabytes(program.0.id())
        );
    }
}
