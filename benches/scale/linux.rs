//! The body of the `scale` benchmark, which main.rs describes.

#[path = "../../tests/support/mod.rs"]
mod support;

use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use support::Home;

const TEN: [&str; 10] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];

/// The seconds that a run takes, and the most megabytes that it holds.
fn measure(home: &Home, arguments: &[&str]) -> (f64, f64) {
    let start = Instant::now();
    let mut child = home.command(arguments).stdout(Stdio::null()).spawn().expect("the program can be started");
    let status = format!("/proc/{}/status", child.id());
    let peak = || -> Option<f64> {
        let text = fs::read_to_string(&status).ok()?;
        text.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse().ok())
    };
    thread::scope(|scope| {
        let readings = std::iter::from_fn(|| peak().inspect(|_| thread::sleep(Duration::from_millis(5))));
        let watcher = scope.spawn(|| readings.fold(0.0, f64::max));
        assert!(child.wait().expect("it was started").success(), "{arguments:?}");
        (start.elapsed().as_secs_f64(), watcher.join().expect("the watcher ends") / 1024.0)
    })
}

fn report(job: &str, count: usize, unit: &str, (seconds, megabytes): (f64, f64)) {
    println!("{job:28} {seconds:8.2} s {:8.2} ms a {unit:5} {megabytes:5.0} MB", 1000.0 * seconds / count as f64);
}

pub fn main() {
    // `cargo test --all-targets` runs this too, but without the flag that `cargo bench` adds.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    let most_bots = env::args().skip(1).find_map(|argument| argument.parse().ok()).unwrap_or(100);
    let home = Home::new();

    let solve = ["tumble", "solve", "--sequence", "brrbbbrrrrbbbbb"];
    let mut times: Vec<f64> = (0..101).map(|_| measure(&home, &solve).0).collect();
    times.sort_by(f64::total_cmp);
    println!("tumble solve 1 to 5, median  {:8.2} ms", 1000.0 * times[50]);

    let page: String = include_str!("../../README.md").lines().take(50).map(|line| format!("{line:.88}\n")).collect();
    for (printer, pages) in ["xgp", "lpt"].into_iter().flat_map(|printer| [(printer, 100), (printer, 1000)]) {
        home.write("long.txt", vec![page.as_str(); pages].join("\x0c"));
        let figures = measure(&home, &["print", "long.txt", "-o", "long.pdf", "--printer", printer]);
        report(&format!("{pages} pages on the {printer}"), pages, "page", figures);
    }

    // Each ten of the bots are the first ten built-in ones again, so that a bout is as long in every tournament.
    for bots in [20, most_bots / 10 * 10] {
        let (arguments, bouts) =
            ([vec!["dojo", "tournament"], TEN.repeat(bots / 10)].concat(), 7 * bots * (bots - 1) / 2);
        report(&format!("{bots} bots, {bouts} bouts"), bouts, "bout", measure(&home, &arguments));
    }
}
