//! Times Robo Dojo's engine on one core, beside a plain stepper that visits every bot in every step.
//!
//! `cargo bench --bench dojo [-- FOLDER]`. Each two `.rob` files of the folder, by default `roms/dojo`, fight duels.
//!
//! With `--beside PROGRAM` it times whole tournaments instead, in this build and in another, such as an earlier release.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use baudcade::games::dojo::{self, Bout, Program, Ruleset, Start, compile};

#[path = "../src/games/dojo/rules/engine/tests/plain.rs"]
mod plain;

const RULES: Ruleset = Ruleset::Manual;
const LIMIT: u32 = 80_000;
/// A small field plays several rounds, to make at least so many bouts.
const LEAST_BOUTS: usize = 200;
/// How many tournaments each build plays, each with a seed of its own.
const TOURNAMENTS: u64 = 3;

fn main() {
    // `cargo test --all-targets` runs this too, but without the flag that `cargo bench` adds.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    let mut words: Vec<String> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let other =
        words.iter().position(|word| word == "--beside").and_then(|at| words.drain(at..words.len().min(at + 2)).nth(1));
    let folder = words.first().map_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("roms/dojo"), PathBuf::from);
    match other {
        Some(other) => beside_another_build(&folder, &other),
        None => beside_the_plain_stepper(&folder),
    }
}

fn beside_another_build(folder: &Path, other: &str) {
    let count = load(folder).len();
    let bouts = LEAST_BOUTS.div_ceil((count * (count - 1) / 2).max(1)).to_string();
    let builds = [other, env!("CARGO_BIN_EXE_baudcade")];
    let mut seconds = [0.0; 2];
    for seed in 0..TOURNAMENTS {
        let results = [0, 1].map(|build| {
            let mut command = Command::new(builds[build]);
            command.args(["dojo", "tournament", "--json", "--bouts", &bouts, "--seed", &seed.to_string()]).arg(folder);
            let before = seconds_of_children();
            let output = command.env("RAYON_NUM_THREADS", "1").output().expect("the program can be started");
            seconds[build] += seconds_of_children() - before;
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            serde_json::from_slice::<serde_json::Value>(&output.stdout).expect("it prints JSON")["matches"].take()
        });
        assert!(results[0] == results[1], "the builds differ at seed {seed}");
    }
    println!("{count} programs, {TOURNAMENTS} round robins with --bouts {bouts}, one thread");
    builds.iter().zip(seconds).for_each(|(build, seconds)| println!("{seconds:>7.2} s of processor time  {build}"));
    println!("this build is {:.2} times as fast", seconds[0] / seconds[1]);
}

/// The processor time of all the child processes that have ended, which Linux gives in hundredths of a second.
fn seconds_of_children() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").expect("this needs Linux");
    let fields = stat.rsplit(") ").next().unwrap_or_default().split(' ');
    fields.skip(13).take(2).map(|ticks| ticks.parse::<f64>().expect("a count") / 100.0).sum()
}

fn beside_the_plain_stepper(folder: &Path) {
    let programs = load(folder);
    assert!(programs.len() > 1, "{} needs at least two .rob files", folder.display());
    let decoded: Vec<_> = programs.iter().map(plain::decode).collect();
    let pairs: Vec<[usize; 2]> = (0..programs.len()).flat_map(|a| (0..a).map(move |b| [b, a])).collect();
    let bouts = LEAST_BOUTS.next_multiple_of(pairs.len());

    let (mut steps, mut engine_time, mut plain_time) = (0, Duration::ZERO, Duration::ZERO);
    // Taking turns spreads any change in the machine's load over both.
    for (seed, pair) in pairs.iter().cycle().take(bouts).enumerate() {
        let starts = Start::scatter(2, seed as u64);
        let bout = timed(&mut engine_time, || {
            let mut bout = Bout::new(&pair.map(|at| programs[at].clone()), &starts, RULES, LIMIT).expect("a duel");
            bout.run_to(LIMIT);
            bout
        });
        let baseline = timed(&mut plain_time, || {
            let mut baseline = plain::Plain::new(&pair.map(|at| decoded[at].as_slice()), &starts, RULES);
            baseline.run_to(LIMIT);
            baseline
        });
        assert_eq!((bout.step(), plain::describe(&bout)), (baseline.step, baseline.describe()), "in bout {seed}");
        steps += u64::from(bout.step());
    }

    println!("{} programs, {bouts} bouts, {steps} steps, one thread", programs.len());
    for (name, time) in [("plain stepper", plain_time), ("engine", engine_time)] {
        let seconds = time.as_secs_f64();
        let (step_rate, bout_rate) = (steps as f64 / seconds / 1e6, bouts as f64 / seconds);
        println!("{name:<14} {seconds:>7.2} s {step_rate:>7.2} million steps/s {bout_rate:>7.1} bouts/s");
    }
    println!("the engine is {:.2} times as fast", plain_time.div_duration_f64(engine_time));
}

fn load(folder: &Path) -> Vec<Program> {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("cannot read {}: {error}", folder.display()));
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.expect("the folder can be listed").path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rob")));
    paths.sort();
    let read = |path: &PathBuf| {
        let bytes = fs::read(path).unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()));
        let compiled = compile(&String::from_utf8_lossy(&bytes), RULES);
        compiled.program.unwrap_or_else(|| panic!("{}:{}", path.display(), compiled.diagnostics[0]))
    };
    paths.iter().map(read).collect()
}

/// Adds up the time that the work takes, less the time spent waiting for a core where the system tells it.
fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let waited = || {
        let figures = fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
        Duration::from_nanos(figures.split(' ').nth(1).and_then(|nanoseconds| nanoseconds.parse().ok()).unwrap_or(0))
    };
    let (start, waited_before) = (Instant::now(), waited());
    let result = work();
    let waiting = waited().saturating_sub(waited_before);
    *total += start.elapsed().saturating_sub(waiting);
    result
}
