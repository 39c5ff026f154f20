//! Times Turing Tumble's place and route on a few programs and puzzles.
//!
//! `cargo bench --bench layout [-- NAME...]`. The slowest, `1-to-8`, runs only when it is named.

use std::env;
use std::time::Instant;

use baudcade::games::tumble::{LayoutResult, LayoutSearch, PartKind, Program, Puzzle};

const SLOWEST: &str = "1-to-8";

const STAIRS: &str = "
    start: b
    start_blue: 2
    start_red: 0
    mem:
        0: 0
        1: 0
        2: 0
        3: 0
        4: 0
        5: 0
    instr:
        0: ijmp 0 1 R
        1: ijmp 1 R 2
        2: ijmp 2 B 3
        3: ijmp 3 B 4
        4: ijmp 4 R 5
        5: ijmp 5 B R";

enum Task {
    Program(Program),
    Puzzle(Puzzle),
    Fewest(Puzzle),
}

fn main() {
    // `cargo test --all-targets` runs this too, but without the flag that `cargo bench` adds.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    let names: Vec<String> = env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let parse = |text: &str| text.parse().expect("the puzzle is sound");
    let (file, fewest) = (|text| Task::Puzzle(parse(text)), |text| Task::Fewest(parse(text)));
    let tasks = [
        ("1-to-5-program", Task::Program(STAIRS.parse().expect("the program is sound"))),
        ("counter", file(include_str!("../roms/tumble/13-counter.toml"))),
        ("overflow", file(include_str!("../roms/tumble/21-overflow.toml"))),
        ("setreset", file(include_str!("../roms/tumble/22-setreset.toml"))),
        ("fewest-waltz", fewest(include_str!("../roms/tumble/06-waltz.toml"))),
        ("fewest-add", fewest(include_str!("../roms/tumble/24-add.toml"))),
        ("fewest-twins", fewest(include_str!("../roms/tumble/36-twins.toml"))),
        ("1-to-5", stairs(5)),
        ("1-to-6", stairs(6)),
        ("1-to-7", stairs(7)),
        (SLOWEST, stairs(8)),
    ];
    println!("layout               time  bits  gear bits  parts");
    for (name, task) in tasks {
        if names.iter().any(|wanted| wanted == name) || names.is_empty() && name != SLOWEST {
            time(name, &task);
        }
    }
}

/// One blue ball, two red, three blue and so on.
fn stairs(steps: usize) -> Task {
    let sequence: String = (1..=steps).map(|step| ["r", "b"][step % 2].repeat(step)).collect();
    Task::Puzzle(Puzzle::sequence(&sequence).expect("these are balls"))
}

fn time(name: &str, task: &Task) {
    let start = Instant::now();
    let result = match task {
        Task::Program(program) => LayoutSearch::new().program(program),
        Task::Puzzle(puzzle) => LayoutSearch::new().puzzle(puzzle),
        Task::Fewest(puzzle) => LayoutSearch::new().fewest(puzzle).result,
    };
    print!("{name:<15} {:>7.3} s", start.elapsed().as_secs_f64());
    match result {
        LayoutResult::Found(layout) => {
            let parts = layout.board.inventory();
            println!("{:>6} {:>10} {:>6}", parts[PartKind::Bit], parts[PartKind::GearBit], parts.total());
        }
        other => println!("  {other:?}"),
    }
}
