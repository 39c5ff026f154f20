//! Times Turing Tumble's solver on two rising sequences, and one run of a small program.
//!
//! `cargo bench --bench tumble`.

use std::env;
use std::hint::black_box;
use std::time::{Duration, Instant};

use baudcade::games::tumble::{Balls, Program, Puzzle, Solver};

const COUNTER: &str = "start: b\nstart_blue: 0\nstart_red: 0\nmem:\n0: 0\n1: 0\n2: 0\n3: 0\ninstr:
0: ijmp 0 1 B\n1: ijmp 1 2 B\n2: ijmp 2 3 B\n3: ijmp 3 B B";
const RUNS: u32 = 1_000_000;

fn main() {
    // `cargo test --all-targets` runs this too, but without the flag that `cargo bench` adds.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    println!("medians, on {} threads", std::thread::available_parallelism().map_or(1, usize::from));
    for (steps, bits, repeats) in [(5, 6, 101), (8, 10, 3)] {
        let balls: String = (1..=steps).map(|step| ["r", "b"][step % 2].repeat(step)).collect();
        let time = median(repeats, || {
            let answer = Solver::new().solve(&Puzzle::sequence(&balls).expect("it is a sequence"));
            assert_eq!(answer.program().map(Program::parts), Some(bits));
        });
        println!("solve 1 to {steps} ({bits:>2} bits)       {time:>9.2?}");
    }

    let counter: Program = COUNTER.parse().expect("it is a program");
    let run = || black_box(black_box(&counter).run(black_box(Balls { blue: 16, red: 0 })));
    let time = median(9, || (0..RUNS).for_each(|_| _ = run()));
    println!("16 balls through the counter {:>9.0?}", time / RUNS);
}

fn median(repeats: usize, work: impl Fn()) -> Duration {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..repeats).map(time).collect();
    times.sort();
    times[repeats / 2]
}
