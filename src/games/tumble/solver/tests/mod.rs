mod brute;

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use super::*;
use crate::games::tumble::rules::program::Balls;

const STAIRS_TO_SEVEN: &str = "b rr bbb rrrr bbbbb rrrrrr bbbbbbb";

fn sequence(balls: &str, bits: u8, gear_bits: u8) -> Puzzle {
    Puzzle::sequence(balls).unwrap().with_parts(Parts { bits, gear_bits, ..Parts::PLAIN }).unwrap()
}

#[test]
fn sequences_take_their_known_sizes() {
    let known = [("brbrb", 0), ("rrbbb", 1), ("bbbrbb", 2), ("brrbrbb", 3), ("brrbbbrrrr", 4), ("rrrrrrrrbrb", 5)];
    for (balls, size) in known.into_iter().chain([("brrbbbrrrrbbbbb", 6), ("brrrrrrbbbbbrr", 7), (STAIRS_TO_SEVEN, 8)])
    {
        let puzzle = sequence(balls, 10, 0);
        let Answer::Solved { programs, minimal: true, .. } = Solver::new().solve(&puzzle) else { panic!("{balls}") };
        assert_eq!((programs.len(), programs[0].parts()), (1, size), "{balls}");
        assert_eq!(programs[0].run(puzzle.cases()[0].balls).output, balls.parse().unwrap());
        if size > 0 {
            assert_eq!(Solver::new().solve(&sequence(balls, size as u8 - 1, 0)), Answer::Impossible);
        }
    }
}

#[test]
fn gears_are_used_only_where_they_save_a_part() {
    let solve =
        |balls| Solver::new().solve(&sequence(balls, 10, 8)).program().map(|it| (it.parts(), it.gear_bits() > 0));
    assert_eq!(solve("bbbrbb"), Some((2, false)));
    assert_eq!(solve("rrrrrrrrbrb"), Some((5, false)));
    assert_eq!(solve("brrbbrbrbrbbrrrbbr"), Some((5, true)));
}

#[test]
fn a_case_that_no_board_could_pass_needs_no_search() {
    let solver = Solver::new().on_progress(&|_| panic!("it searched"));
    let puzzle = || sequence("brrb", 10, 8);
    assert_eq!(solver.solve(&puzzle().with_start(Colour::Red)), Answer::Impossible);
    assert_eq!(solver.solve(&puzzle().with_balls(Balls { blue: 1, red: 2 })), Answer::Impossible);
    assert_eq!(solver.solve(&puzzle().with_balls(Balls { blue: 3, red: 3 })), Answer::Impossible);
}

#[test]
fn looking_ahead_loses_no_solution() {
    let (mut rng, never) = (fastrand::Rng::with_seed(4), AtomicBool::new(false));
    let walk = Walk { threads: Some(1), wanted: 300, cancelled: &never, progress: &|_| {} };
    for _ in 0..150 {
        let parts = Parts { bits: 4, interceptors: rng.u8(..2), ..Parts::PLAIN };
        let puzzle = brute::random_puzzle(&mut rng, 4, parts);
        let (prepared, budget) = (PreparedCases::new(&puzzle), budget(parts, puzzle.named_bits(), Colour::Blue));
        let without = walk.over(&Lazy::new(&prepared, budget).without_looking_ahead());
        assert_eq!(walk.over(&Lazy::new(&prepared, budget)).solutions, without.solutions, "{puzzle:?}");
    }
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads() {
    for puzzle in [sequence("rbrrbbrrrbrrrbbrb", 10, 0), sequence("brrbbbrrrrbbbbb", 4, 4)] {
        let Answer::Solved { programs: all, complete: true, .. } = Solver::new().threads(1).list(9999).solve(&puzzle)
        else {
            panic!("there are too many");
        };
        for (threads, most) in [(2, 1), (3, 2), (8, all.len() - 1), (5, all.len())] {
            let expected = Answer::Solved { programs: all[..most].into(), minimal: true, complete: most == all.len() };
            assert_eq!(Solver::new().threads(threads).list(most).solve(&puzzle), expected);
        }
        assert_eq!(Solver::new().threads(1).solve(&puzzle), Solver::new().threads(4).solve(&puzzle));
    }
}

#[test]
fn progress_only_rises() {
    let heard = Mutex::new(Vec::new());
    let hear = |progress: Progress| heard.lock().unwrap().push((progress.parts, progress.fraction));
    assert_eq!(Solver::new().threads(3).on_progress(&hear).solve(&sequence(STAIRS_TO_SEVEN, 7, 0)), Answer::Impossible);
    let heard = heard.into_inner().unwrap();
    assert!(heard.is_sorted() && heard.len() > 20);
    assert_eq!(heard.last(), Some(&(7, 1.0)));
}

fn cancelled_when(puzzle: &Puzzle, now: impl Fn(Progress) -> bool + Sync) -> Answer {
    let cancelled = AtomicBool::new(false);
    let hear = |progress| _ = cancelled.fetch_or(now(progress), Relaxed);
    Solver::new().cancel_on(&cancelled).on_progress(&hear).solve(puzzle)
}

#[test]
fn a_cancelled_search_says_what_it_has_ruled_out() {
    let puzzle = sequence(STAIRS_TO_SEVEN, 10, 0);
    assert_eq!(cancelled_when(&puzzle, |_| true), Answer::Cancelled { at_least: 0 });
    assert_eq!(cancelled_when(&puzzle, |it| it.parts == 7 && it.fraction > 0.2), Answer::Cancelled { at_least: 7 });
}

#[test]
fn a_cancelled_search_with_gears_falls_back_on_plain_bits() {
    let answer = cancelled_when(&sequence(STAIRS_TO_SEVEN, 10, 8), |it| it.gears && it.parts == SLOW_WITH_GEARS);
    assert!(matches!(answer, Answer::Solved { minimal: false, ref programs, .. } if programs[0].parts() == 8));
}

#[test]
fn any_test_can_be_solved() {
    let counts =
        |program: &Program| (0..16).all(|n| program.run(Balls { blue: n, red: 0 }).register(0..4) == u64::from(n));
    let parts = Parts { bits: 4, only_lever: Some(Colour::Blue), ..Parts::PLAIN };
    let answer = Solver::new().solve_by_test(parts, 4, Colour::Blue, counts).unwrap();
    assert!(answer.program().unwrap().to_string().ends_with("1 2 B\n    2: ijmp 2 3 B\n    3: ijmp 3 B B\n"));
    assert!(Solver::new().solve_by_test(parts, 5, Colour::Blue, counts).is_err());

    for (balls, gear_bits) in [("brrbrbb", 0), ("brrbbbrrrr", 0), ("bbbrrrrrrr", 3), ("bbbbbbbbbrrb", 0)] {
        let puzzle = sequence(balls, 4 - gear_bits, gear_bits);
        let answer = Solver::new().solve_by_test(puzzle.parts(), 0, Colour::Blue, |it| puzzle.judge(it).solved());
        let size = |answer: Answer| answer.program().map(Program::parts);
        assert_eq!(size(answer.unwrap()), size(Solver::new().solve(&puzzle)), "{balls}");
    }
}

#[test]
fn an_adder_is_grown_from_narrower_ones() {
    let text = "format = 1\ntitle = 'Add'\ngoal = 'Add.'\nregisters = ['A:3', 'B:3']\n[parts]\ninterceptors = 1\n\
                [[case]]\neach = { A = '0 to 7', B = '0 to 7' }\nblue = 8\nred = 8\nafter = { B = '(A + B) % 8' }";
    let puzzle: Puzzle = text.parse().unwrap();
    let budget = budget(puzzle.parts(), puzzle.named_bits(), Colour::Blue);
    let program = growth::grow(&puzzle, budget, &AtomicBool::new(false)).unwrap();
    assert!(program.parts() == 6 && puzzle.judge(&program).solved());
    assert_eq!(growth::grow(&puzzle, budget, &AtomicBool::new(true)), None);
}
