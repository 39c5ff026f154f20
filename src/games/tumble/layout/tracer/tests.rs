//! The search is compared with a plain one, and made to find random boards again.

use fastrand::Rng;

use super::super::tests::{SIGNS, puzzle, random_board};
use super::*;
use crate::games::tumble::{Balls, Colour, Failure, FreeFall, Part, PartKind, Parts, Peg};

fn traced(puzzle: &Puzzle) -> Option<Board> {
    let kept = puzzle.required_parts().unwrap();
    let mut tracer = Tracer::new(puzzle, &kept);
    let ending = std::iter::repeat_with(|| tracer.round()).flatten().next();
    let Some(Traced::Found(board)) = ending else { return None };
    assert!(board.judge(puzzle).solved() && tracer.at_least() <= board.inventory().total());
    Some(*board)
}

/// Whether a board can be finished with so many more parts: any part where a ball first falls, with the `turnable` bits
/// pointing either way.
fn can_finish(board: &Board, puzzle: &Puzzle, more: usize, turnable: &[Peg]) -> bool {
    if let Some((&peg, rest)) = turnable.split_first() {
        let mut turned = board.clone();
        turned.turn(peg);
        return can_finish(board, puzzle, more, rest) || can_finish(&turned, puzzle, more, rest);
    }
    let verdict = board.judge(puzzle);
    let Some(Err(Failure::FreeFall(FreeFall::NoPart(peg)))) = verdict.cases.iter().find(|case| case.is_err()) else {
        return verdict.solved();
    };
    let with = |sign| {
        let mut board = board.clone();
        board.set(*peg, Part::from_char(sign));
        can_finish(&board, puzzle, more - 1, &[])
    };
    more > 0 && verdict.breaches.is_empty() && r"/\x()_".chars().any(with)
}

/// A puzzle that a random board solves with exactly its own parts. The set-up is the board without `gaps` parts.
fn puzzle_from(rng: &mut Rng, signs: &str, gaps: usize, has_register: bool) -> (Puzzle, Board) {
    let balls = Balls { blue: 5, red: 5 };
    let whole = random_board(rng, signs, balls);
    let mut pegs: Vec<Peg> = whole.parts().map(|(peg, _)| peg).collect();
    rng.shuffle(&mut pegs);
    let mut setup = whole.clone();
    pegs.iter().take(gaps).for_each(|&peg| setup.set(peg, None));
    setup.cells().iter().filter(|_| rng.bool()).for_each(|cell| setup.turn(cell[0]));

    let outcome = whole.clone().run(balls, Colour::Blue).unwrap();
    let mut text = format!("setup = '''\n{setup}'''\n");
    let mut case = format!("[[case]]\nblue = 5\nred = 5\nstart = 'blue'\noutput = '{}'\n", outcome.output);
    let cells = whole.cells();
    let width = if has_register { cells.len().min(3) } else { 0 };
    if width > 0 {
        text += &format!("registers = ['A:{width}']\n");
        if rng.bool() {
            text += &format!("[pegs]\nA = {:?}\n", Vec::from_iter(cells[..width].iter().map(|it| it[0].to_string())));
        }
        let [before, after] = [whole.memory(), outcome.memory].map(|memory| memory.register(0..width));
        case += &format!("before = {{ A = {before} }}\nafter = {{ A = {after} }}\n");
    }
    text += "[parts]\n";
    for kind in PartKind::ALL {
        text += &format!("{} = {}\n", kind.plural().replace(' ', "_"), whole.inventory()[kind]);
    }
    (puzzle(&(text + &case)), whole)
}

#[test]
fn it_agrees_with_a_plain_search_on_the_fewest_parts() {
    let mut rng = Rng::with_seed(5);
    let mut smaller = 0;
    for _ in 0..30 {
        let (puzzle, whole) = puzzle_from(&mut rng, r"////\\\\xx()_", 4, false);
        let puzzle = puzzle.with_parts(Parts { gear_bits: 0, ..Parts::BOX }).unwrap();
        let setup = puzzle.setup();
        let turnable: Vec<Peg> = setup.cells().iter().map(|cell| cell[0]).collect();
        let more = (0..).find(|&more| can_finish(setup, &puzzle, more, &turnable)).unwrap();
        let total = traced(&puzzle).unwrap().inventory().total();
        assert_eq!(total, setup.inventory().total() + more, "{setup}");
        smaller += usize::from(total < whole.inventory().total());
    }
    assert!(smaller > 0);
}

/// The parts allowed are exactly those of a known solution, so any wrong cut in the search is likely to show.
#[test]
fn any_board_is_found_again_from_most_of_its_parts() {
    let mut rng = Rng::with_seed(6);
    for signs in SIGNS.into_iter().cycle().take(150) {
        let has_register = rng.bool();
        let (puzzle, whole) = puzzle_from(&mut rng, signs, 7, has_register);
        assert!(traced(&puzzle).is_some(), "{whole}from\n{}", puzzle.setup());
    }
}

#[test]
fn distant_gear_bits_are_linked_by_parts_that_no_ball_meets() {
    let latch = |gears| {
        let setup = format!("...{{\n.\n.\n.\n...{{\n{}", ".\n".repeat(6));
        let case = "[[case]]\neach = { A = [0, 1] }\nblue = 1\ncaught_at = 'A ? E6 : C6'\nafter = { A = 'A' }";
        let parts = format!("[pegs]\nA = 'D1'\n[parts]\nbits = 0\ngear_bits = 2\ngears = {gears}");
        traced(&puzzle(&format!("registers = ['A']\nsetup = '''\n{setup}'''\n{parts}\n{case}")))
    };
    assert_eq!(latch(2), None);
    assert_eq!(latch(3).map(|board| board.inventory()[PartKind::Gear]), Some(3));
}
