//! Counts the snippets run each second on a full Array of 100 with every guard on, beside a baseline that gives each
//! snippet a fresh Safe compartment in one unguarded process.
//!
//! `cargo bench --bench perlwar [-- ROUNDS]`. Both are timed from start to exit.
//!
//! `cargo bench --bench perlwar -- levels` instead counts the games that each level of computer player wins.

use std::process::Command;
use std::time::Instant;
use std::{env, fs};

const SIZE: usize = 100;
const DEFAULT_ROUNDS: usize = 30;
const TRIALS: usize = 5;
const GAMES: usize = 10;
/// It rewrites itself and copies itself on, which keeps the Array full and changing.
const SNIPPET: &str = r#"$n=0;s/\d+/$&+1/e;":1""#;

const BASELINE: &str = r#"
    use Safe;
    my ($snippet, $size, $rounds) = @ARGV;
    my @array = ($snippet) x $size;
    for my $round (1 .. $rounds) {
        for my $cell (0 .. $#array) {
            my $safe = Safe->new;
            @{ $safe->varglob('list') } = @array[$cell .. $#array, 0 .. $cell - 1];
            ${ $safe->varglob('r') } = $round;
            local $_ = $array[$cell];
            $safe->reval("\@_ = \@list; $_") eq ':1' or die $@;
            $array[$cell] = $_;
        }
    }
"#;

fn main() {
    // `cargo test --all-targets` runs this too, but without the flag that `cargo bench` adds.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    if env::args().any(|argument| argument == "levels") {
        return levels();
    }
    let rounds = env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let rounds = rounds.map_or(DEFAULT_ROUNDS, |rounds| rounds.parse().expect("ROUNDS is a number"));

    // Taking turns spreads any change in the machine's load over both.
    let (baseline, guarded): (Vec<f64>, Vec<f64>) = (0..TRIALS).map(|_| (baseline(rounds), guarded(rounds))).unzip();
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    println!("snippets a second: {TRIALS} trials of {rounds} rounds on a full Array of {SIZE}, with {threads} cores");
    println!("                      median   slowest   fastest");
    let (baseline, guarded) = (report("Safe alone", baseline), report("every guard", guarded));
    println!("guarded / baseline {:>9.2}", guarded / baseline);
}

/// Plays the usual game for each seed, between one computer player and a person who enters the same snippet each round.
fn levels() {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    println!("games won by the computer, of {GAMES}, at levels 1 to 4");
    for rules in ["draft", "0.03", "mambo"] {
        for snippet in ["crawler", "hydra"] {
            let wins = |level: u8, seed: &usize| {
                let keys = format!("\rL{level}\r1\r{rules}\r\r {snippet}\r{}", " ".repeat(20));
                let mut command = Command::new(env!("CARGO_BIN_EXE_baudcade"));
                command.args(["play", "perlwar", "--terminal", "dumb", "--json"]);
                command.args(["--seed", &seed.to_string(), "--keys", &keys]);
                let output = command.arg("--dir").arg(folder.path()).output().expect("the program can be started");
                let result: serde_json::Value = serde_json::from_slice(&output.stdout).expect("the result is JSON");
                assert_eq!(result["over"], true, "the game did not end");
                result["winner"] == "Camel"
            };
            let counts = [1, 2, 3, 4].map(|level| format!("{:4}", (0..GAMES).filter(|seed| wins(level, seed)).count()));
            println!("{rules:6} against {snippet:8}{}", counts.concat());
        }
    }
}

/// Prints a line of figures, and returns the median.
fn report(name: &str, mut rates: Vec<f64>) -> f64 {
    rates.sort_by(f64::total_cmp);
    let median = rates[TRIALS / 2];
    println!("{name:<18} {median:>9.0} {:>9.0} {:>9.0}", rates[0], rates[TRIALS - 1]);
    median
}

fn baseline(rounds: usize) -> f64 {
    timed(Command::new("perl").args(["-e", BASELINE, SNIPPET, &SIZE.to_string(), &rounds.to_string()]), rounds).0
}

fn guarded(rounds: usize) -> f64 {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let file = folder.path().join("snippet.pl");
    fs::write(&file, SNIPPET).expect("the snippet can be written");
    let mut command = Command::new(env!("CARGO_BIN_EXE_baudcade"));
    command.args(["perlwar", "run", "--json", "--max-length", "100"]);
    command.args(["--size", &SIZE.to_string(), "--rounds", &rounds.to_string()]);
    for cell in 0..SIZE {
        let player = if cell < SIZE / 2 { "ann" } else { "bob" };
        command.args(["--place", &format!("{cell}:{player}:{}", file.display())]);
    }
    let (rate, output) = timed(&mut command, rounds);
    let result: serde_json::Value = serde_json::from_slice(&output).expect("the result is JSON");
    assert_eq!(result["rounds"], rounds, "the game ended early");
    assert_eq!(result["cells"].as_array().map(Vec::len), Some(SIZE), "some snippets crashed");
    rate
}

/// Returns the snippets run each second, and what was printed.
fn timed(command: &mut Command, rounds: usize) -> (f64, Vec<u8>) {
    let start = Instant::now();
    let output = command.output().expect("the program can be started");
    let seconds = start.elapsed().as_secs_f64();
    eprint!("{}", String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{:?} failed", command.get_program());
    ((SIZE * rounds) as f64 / seconds, output.stdout)
}
