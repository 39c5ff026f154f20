//! Times Rotate's solver from cold on random boards, beside a plain baseline.
//!
//! `cargo bench --bench rotate [-- BOARDS]`. Each board gets a fresh process for each solver, timed from start to exit.

use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use baudcade::games::rotate::{Board, Solution, solve, solve_with_special};

const SOLVERS: [&str; 3] = ["baseline", "solve", "solve_with_special"];
const DEFAULT_BOARDS: usize = 30;

#[derive(Clone, Copy)]
struct Run {
    seconds: f64,
    depth: usize,
    optimal: bool,
    peak_kib: Option<u32>,
}

fn main() {
    // `cargo test --all-targets` runs this too, but without the flag that `cargo bench` adds.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    let arguments: Vec<String> = env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    match arguments.as_slice() {
        [] => compare(DEFAULT_BOARDS),
        [boards] => compare(boards.parse().ok().filter(|&boards| boards > 0).expect("BOARDS is a positive number")),
        [solver, board] => solve_here(solver, board.parse().expect("the second argument is a board")),
        _ => panic!("expected BOARDS, or SOLVER BOARD"),
    }
}

fn compare(boards: usize) {
    let mut rng = fastrand::Rng::with_seed(1984);
    let mut runs = SOLVERS.map(|_| Vec::new());
    for _ in 0..boards {
        let mut letters: Vec<char> = ('A'..='P').collect();
        rng.shuffle(&mut letters);
        let board = String::from_iter(letters);
        // Taking turns spreads any change in the machine's load over all the solvers.
        let results @ [baseline, regular, special] = &SOLVERS.map(|solver| solve_in_new_process(solver, &board));
        assert!(regular.depth == baseline.depth && special.depth <= regular.depth, "the solvers differ on {board}");
        runs.iter_mut().zip(results).for_each(|(runs, &run)| runs.push(run));
    }

    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    println!("{boards} random boards, a fresh process each; the baseline has one thread, the others {threads}");
    println!("solver                median      mean     worst    depths    proven  peak memory");
    let [baseline, regular, _] = std::array::from_fn(|solver| report(SOLVERS[solver], &mut runs[solver]));
    let [median, mean, worst] = std::array::from_fn(|figure| baseline[figure] / regular[figure]);
    println!("baseline / solve   {median:>8.1}x {mean:>8.1}x {worst:>8.1}x");
}

/// Prints a line of figures, and returns the median, mean and worst time.
fn report(solver: &str, runs: &mut [Run]) -> [f64; 3] {
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let count = runs.len();
    let median = runs[(count - 1) / 2].seconds.midpoint(runs[count / 2].seconds);
    let mean = runs.iter().map(|run| run.seconds).sum::<f64>() / count as f64;
    let worst = runs[count - 1].seconds;
    let (least, most) =
        runs.iter().fold((usize::MAX, 0), |(least, most), run| (run.depth.min(least), run.depth.max(most)));
    let proven = runs.iter().filter(|run| run.optimal).count();
    let peak = runs.iter().filter_map(|run| run.peak_kib).max();
    let peak = peak.map_or("unknown".into(), |kib| format!("{:.0} MB", f64::from(kib) * 1024.0 / 1e6));
    println!("{solver:<18} {median:>7.3} s {mean:>7.3} s {worst:>7.3} s {least:>3} to {most} {proven:>9} {peak:>12}");
    [median, mean, worst]
}

fn solve_in_new_process(solver: &str, board: &str) -> Run {
    let mut command = Command::new(env::current_exe().expect("the benchmark can find itself"));
    let start = Instant::now();
    let output = command.args(["--bench", solver, board]).output().expect("the benchmark can run itself");
    let seconds = start.elapsed().as_secs_f64();
    assert!(output.status.success(), "{solver} failed on {board}: {}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8_lossy(&output.stdout);
    let fields: Vec<&str> = text.split_whitespace().collect();
    let depth = fields[0].parse().expect("a depth comes first");
    Run { seconds, depth, optimal: fields[1] == "true", peak_kib: fields.get(2).and_then(|kib| kib.parse().ok()) }
}

/// Prints the depth, whether it is proven, and the peak memory in KiB where the system tells it.
fn solve_here(solver: &str, board: Board) {
    let checked = |Solution { moves, optimal, .. }| {
        assert_eq!(moves.iter().try_fold(board, |board, &step| board.after(step)), Ok(Board::SOLVED));
        (moves.len(), optimal)
    };
    let (depth, optimal) = match solver {
        "baseline" => (baseline::depth(board), true),
        "solve" => checked(solve(board)),
        "solve_with_special" => checked(solve_with_special(board)),
        _ => panic!("the solvers are {SOLVERS:?}"),
    };
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or_default();
    println!("{depth} {optimal} {peak}");
}

/// Plain IDA* on one thread, over three six-letter pattern tables and the board's four rotations.
/// Its bounds step by two, and it skips commuting orders and fourth turns.
mod baseline {
    use std::array::from_fn;

    use baudcade::games::rotate::Board;

    /// A place for each letter, or for each place.
    type Places = [u8; 16];

    const PATTERNS: [[u8; 6]; 3] = [[0, 1, 2, 3, 12, 15], [0, 4, 8, 12, 1, 3], [0, 1, 2, 3, 4, 15]];

    struct Search {
        turns: [Places; 9],
        rotations: [Places; 4],
        tables: [Vec<u8>; 3],
    }

    pub fn depth(board: Board) -> usize {
        let search = Search {
            turns: turns(1),
            rotations: from_fn(|quarters| from_fn(|at| (0..quarters).fold(at as u8, |at, _| at % 4 * 4 + 3 - at / 4))),
            tables: PATTERNS.map(table),
        };
        let letters = board.to_string().into_bytes();
        let places: Places = from_fn(|letter| letters.iter().position(|&c| c == b'A' + letter as u8).unwrap() as u8);
        let inversions: usize =
            (0..16).map(|at| places[..at].iter().filter(|&&other| other > places[at]).count()).sum();
        (inversions as u8 % 2..).step_by(2).find(|&moves| search.solves(places, moves, 9, 0)).unwrap().into()
    }

    /// Where each place goes when each square makes so many quarter turns.
    fn turns(quarters: usize) -> [Places; 9] {
        from_fn(|square| {
            let ring = [0, 1, 5, 4].map(|offset| square / 3 * 4 + square % 3 + offset);
            from_fn(|at| ring.iter().position(|&on| on == at).map_or(at, |index| ring[(index + quarters) % 4]) as u8)
        })
    }

    fn index(places: [u8; 6]) -> usize {
        places.iter().fold(0, |index, &place| index << 4 | usize::from(place))
    }

    fn table(pattern: [u8; 6]) -> Vec<u8> {
        let (mut distances, turns_back) = (vec![u8::MAX; 1 << 24], turns(3));
        distances[index(pattern)] = 0;
        let mut queue = std::collections::VecDeque::from([(pattern, 0)]);
        while let Some((places, distance)) = queue.pop_front() {
            for turn in &turns_back {
                let earlier = places.map(|at| turn[usize::from(at % 16)]);
                if distances[index(earlier)] == u8::MAX {
                    distances[index(earlier)] = distance + 1;
                    queue.push_back((earlier, distance + 1));
                }
            }
        }
        distances
    }

    impl Search {
        fn solves(&self, places: Places, moves: u8, last: usize, run: u8) -> bool {
            for (pattern, table) in PATTERNS.iter().zip(&self.tables) {
                for (quarters, rotation) in self.rotations.iter().enumerate() {
                    let back = &self.rotations[(4 - quarters) % 4];
                    let seen =
                        pattern.map(|letter| rotation[usize::from(places[usize::from(back[usize::from(letter)])])]);
                    if table[index(seen)] > moves {
                        return false;
                    }
                }
            }
            if moves == 0 {
                return places.is_sorted();
            }
            (0..9).any(|square: usize| {
                let apart = (square / 3).abs_diff(last / 3) > 1 || (square % 3).abs_diff(last % 3) > 1;
                let skip = if square == last { run == 3 } else { run > 0 && apart && square < last };
                let run = if square == last { run + 1 } else { 1 };
                !skip && self.solves(places.map(|at| self.turns[square][usize::from(at)]), moves - 1, square, run)
            })
        }
    }
}
