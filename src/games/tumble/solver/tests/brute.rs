//! The solver against a plain enumeration of every program, on small random puzzles.

use std::collections::BTreeSet;
use std::fmt::Write;

use fastrand::Rng;

use super::*;
use crate::games::tumble::rules::program::{Instruction, Memory, Target};

/// The ends of a jump from the instruction before `first`.
fn targets(first: usize, size: usize, parts: Parts) -> Vec<Target> {
    let ends = Colour::BOTH.map(Target::Lever).into_iter().chain((0..parts.interceptors).map(Target::Interceptor));
    ends.chain((first..size).map(|index| Target::Instruction(index as u8))).collect()
}

/// Shows every program of a size. Its own bits are numbered by first use, and only up to two parts may begin at 1.
fn enumerate(puzzle: &Puzzle, size: usize, so_far: &mut Vec<Instruction>, show: &mut dyn FnMut(Program)) {
    let (parts, named) = (puzzle.parts(), puzzle.named_bits());
    let memory_len = so_far.iter().map(|it| usize::from(it.address) + 1).fold(named, usize::max);
    if so_far.len() == size {
        let entries = targets(0, size, parts);
        for own in 0..if size <= 2 { 1 << (memory_len - named) } else { 1 } {
            for entries in pairs(&entries) {
                show(
                    Program::new(Colour::Blue, entries, Memory::new(own << named, memory_len), so_far.clone()).unwrap(),
                );
            }
        }
        return;
    }
    for address in 0..=memory_len as u8 {
        if parts.gear_bits > 0 || so_far.iter().all(|it| it.address != address) {
            for jumps in pairs(&targets(so_far.len() + 1, size, parts)) {
                so_far.push(Instruction { address, jumps });
                enumerate(puzzle, size, so_far, show);
                so_far.pop();
            }
        }
    }
}

fn pairs(targets: &[Target]) -> impl Iterator<Item = [Target; 2]> {
    targets.iter().flat_map(|&first| targets.iter().map(move |&second| [first, second]))
}

/// The way of every ball, with instructions and own bits numbered as they are first met. It is the same for programs
/// that differ only in numbering, mirroring, or jumps not taken.
fn trace(puzzle: &Puzzle, program: &Program) -> String {
    let (mut met, mut addresses, mut trace) = (Vec::new(), Vec::from_iter(0..puzzle.named_bits()), String::new());
    let number = |list: &mut Vec<usize>, item| {
        list.iter().position(|&other| other == item).unwrap_or_else(|| {
            list.push(item);
            list.len() - 1
        })
    };
    for case in puzzle.cases() {
        let mut run = case.begin(program);
        while let Some(fall) = run.drop_ball(program) {
            for index in fall.instructions() {
                let address = program.instructions()[index].address.into();
                write!(trace, "{}@{} ", number(&mut met, index), number(&mut addresses, address)).unwrap();
            }
            write!(trace, "{}; ", fall.end).unwrap();
        }
    }
    trace
}

fn smallest_by_brute_force(puzzle: &Puzzle) -> Option<(usize, BTreeSet<String>)> {
    (0..=puzzle.parts().instructions()).find_map(|size| {
        let mut traces = BTreeSet::new();
        enumerate(puzzle, size, &mut Vec::new(), &mut |program| {
            if puzzle.cases().iter().all(|case| case.check(&case.run(&program)).is_ok())
                && puzzle.judge(&program).solved()
            {
                traces.insert(trace(puzzle, &program));
            }
        });
        (!traces.is_empty()).then_some((size, traces))
    })
}

/// A puzzle that asks for some of what a random program does. That program may have more parts than are allowed.
pub fn random_puzzle(rng: &mut Rng, size: usize, parts: Parts) -> Puzzle {
    let named = rng.usize(..=size.min(2));
    let mut jump = |first| {
        let onward = first < size && rng.u8(..3) > 0;
        let rarely_caught = Parts { interceptors: parts.interceptors * u8::from(rng.bool()), ..parts };
        if onward {
            Target::Instruction(rng.usize(first..size.min(first + 2)) as u8)
        } else {
            rng.choice(targets(0, 0, rarely_caught)).unwrap()
        }
    };
    let entries = [Target::Instruction(0), jump(0)];
    let jumps = Vec::from_iter((1..=size).map(|first| [jump(first), jump(first)]));
    let instructions = (0..).zip(jumps).map(|(index, jumps)| Instruction {
        address: if parts.gear_bits > 0 { rng.u8(..=index) } else { index },
        jumps,
    });
    let program = Program::new(Colour::Blue, entries, Memory::new(0, size), instructions.collect()).unwrap();

    let registers = if named > 0 { format!("'A:{named}'") } else { String::new() };
    let mut text = format!("format = 1\ntitle = 'x'\ngoal = 'x'\nregisters = [{registers}]\n");
    for _ in 0..rng.usize(1..=4) {
        let (blue, red, start) = (rng.u8(..10), rng.u8(..10), rng.choice(Colour::BOTH).unwrap());
        let before = rng.u64(..1 << named);
        let outcome = program.clone().with_start(start).with_register(0..named, before).run(Balls { blue, red });
        writeln!(text, "[[case]]\nblue = {blue}\nred = {red}\nstart = '{start}'").unwrap();
        let wants_output = rng.u8(..4) > 0;
        if wants_output {
            writeln!(text, "output = '{}'", outcome.output).unwrap();
        }
        if !wants_output || rng.bool() {
            let caught = |(_, colour): (u8, Colour)| if rng.bool() { colour.to_string() } else { "any".into() };
            writeln!(text, "intercept = '{}'", outcome.intercepted.map_or("none".into(), caught)).unwrap();
        }
        if named > 0 {
            writeln!(text, "before.A = {before}").unwrap();
            if rng.bool() {
                writeln!(text, "after.A = {}", outcome.register(0..named)).unwrap();
            }
        }
    }
    text.parse::<Puzzle>().unwrap().with_parts(parts).unwrap()
}

/// Checks both the size and the whole list, and returns the size.
fn compare(puzzle: &Puzzle) -> Option<usize> {
    let expected = smallest_by_brute_force(puzzle);
    let found = match Solver::new().list(Solver::MAX_LISTED).solve(puzzle) {
        Answer::Solved { programs, minimal: true, complete: true } => {
            assert!(programs.iter().all(|program| puzzle.judge(program).solved()), "{puzzle:?}");
            let traces = BTreeSet::from_iter(programs.iter().map(|program| trace(puzzle, program)));
            assert_eq!(traces.len(), programs.len(), "a solution is listed twice for {puzzle:?}");
            Some((programs[0].parts(), traces))
        }
        answer => {
            assert_eq!(answer, Answer::Impossible);
            None
        }
    };
    assert_eq!(found, expected, "{puzzle:?}");
    let size = found.map(|(size, _)| size);
    assert_eq!(Solver::new().solve(puzzle).program().map(Program::parts), size);
    size
}

fn compare_many(seed: u64, count: usize, choose: impl Fn(&mut Rng) -> (u8, u8)) -> BTreeSet<Option<usize>> {
    let mut rng = Rng::with_seed(seed);
    let sizes = (0..count).map(|_| {
        let (bits, gear_bits) = choose(&mut rng);
        let only_lever = rng.choice(Colour::BOTH).filter(|_| rng.u8(..8) == 0);
        let parts = Parts { bits, gear_bits, interceptors: rng.u8(..2), only_lever, ..Parts::BOX };
        let size = parts.instructions() + usize::from(rng.u8(..4) == 0);
        compare(&random_puzzle(&mut rng, size, parts))
    });
    sizes.collect()
}

#[test]
fn two_parts_of_any_kind() {
    let sizes = compare_many(1, 200, |rng| if rng.bool() { (2, 0) } else { (0, 2) });
    assert_eq!(sizes, [None, Some(0), Some(1), Some(2)].into());
}

#[test]
fn three_plain_bits() {
    assert!(compare_many(2, 30, |_| (3, 0)).contains(&Some(3)));
}

#[test]
fn three_parts_with_gears() {
    assert!(compare_many(3, 20, |rng| if rng.bool() { (1, 2) } else { (0, 3) }).contains(&Some(3)));
}
