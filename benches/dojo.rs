//! Times Robo Dojo's engine on one core, beside a plain stepper that visits every bot in every step.
//!
//! `cargo bench --bench dojo [-- FOLDER]`. Each two `.rob` files of the folder, by default `roms/dojo`, fight duels.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs};

use baudcade::games::dojo::{self, Bout, Program, Ruleset, Start, compile};

#[path = "../src/games/dojo/rules/engine/tests/plain.rs"]
mod plain;

const RULES: Ruleset = Ruleset::Manual;
const LIMIT: u32 = 80_000;
/// A small field plays several rounds, to make at least so many bouts.
const LEAST_BOUTS: usize = 200;

fn main() {
    // `cargo test --all-targets` runs this too, but without the flag that `cargo bench` adds.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    let folder = env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let folder = folder.map_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("roms/dojo"), PathBuf::from);
    let programs = load(&folder);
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
