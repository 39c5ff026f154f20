use std::collections::{HashMap, HashSet};
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;

use super::bounds::Bounds;
use super::*;

static NEVER: AtomicBool = AtomicBool::new(false);

fn workers(threads: usize) -> Workers<'static> {
    Workers { threads, cancelled: &NEVER }
}

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn swaps_of(board: Board) -> impl Iterator<Item = Board> {
    (0..16).filter(|left| left % 4 < 3).map(move |left| board.swapped(left))
}

/// Plain breadth-first search: the distances up to `depth` with no swap, and with exactly one.
fn distances(depth: usize) -> [HashMap<Board, usize>; 2] {
    let mut known = [HashMap::new(), HashMap::new()];
    let mut layer = vec![(Board::SOLVED, 0)];
    for distance in 0..=depth {
        layer.retain(|&(board, swaps)| {
            !known[swaps].contains_key(&board) && known[swaps].insert(board, distance).is_none()
        });
        if distance < depth {
            let earlier = |&(board, swaps): &(Board, usize)| {
                let swapped = swaps_of(board).filter(move |_| swaps == 0).map(|board| (board, 1));
                Board::CORNERS.map(|corner| (board.turned_back(corner), swaps)).into_iter().chain(swapped)
            };
            layer = layer.iter().flat_map(earlier).collect();
        }
    }
    known
}

/// The length of a solution, once it is seen to solve the board within the rules.
fn checked_length(board: Board, solution: &Solution, special: bool) -> usize {
    assert_eq!(solution.moves.iter().try_fold(board, |board, &step| board.after(step)), Ok(Board::SOLVED));
    assert!(solution.moves.iter().filter(|step| matches!(step, Move::Swap(_))).count() <= usize::from(special));
    solution.moves.len()
}

fn proven_length(board: Board, special: bool) -> usize {
    let solution = if special { solve_with_special(board) } else { solve(board) };
    assert!(solution.optimal, "{board}");
    checked_length(board, &solution, special)
}

#[test]
fn shallow_boards_agree_with_breadth_first_search() {
    const HALF: usize = 5;
    let home = distances(HALF);
    let mut rng = Rng::with_seed(1);
    for round in 0..120 {
        let level = round % (2 * HALF + 1);
        let swap_at = rng.usize(0..=2 * level);
        let board = (0..level).fold(Board::SOLVED, |board, index| match index == swap_at {
            true => swaps_of(board).nth(rng.usize(0..12)).unwrap(),
            false => board.turned_back(Board::CORNERS[rng.usize(0..9)]),
        });
        // Meeting in the middle: moves that solve `half` leave each of the board's letters in this place instead.
        let after_solving = |half: Board| {
            let mut cells = [0; 16];
            half.0.iter().zip(board.0).for_each(|(&place, letter)| cells[usize::from(place)] = letter);
            Board(cells)
        };
        let shortest = |first: usize, second: usize| {
            let total = |(&half, moves)| Some(moves + home[second].get(&after_solving(half))?);
            home[first].iter().filter_map(total).min().unwrap_or(usize::MAX)
        };
        let regular = shortest(0, 0);
        assert_eq!(proven_length(board, true), regular.min(shortest(0, 1)).min(shortest(1, 0)), "{board}");
        if regular <= 2 * HALF {
            assert_eq!(proven_length(board, false), regular, "{board}");
        }
    }
}

#[test]
fn every_special_move_is_worth_nine_turns() {
    assert_eq!(proven_length(board("BACDEFGHIJKLMNOP"), false), 9);
    for board in swaps_of(Board::SOLVED) {
        assert_eq!((proven_length(board, false), proven_length(board, true)), (9, 1));
    }
}

#[test]
fn deep_boards_are_solved() {
    for (text, regular, special) in [("FHAJPOMIKELBNCGD", 23, 21), ("BHEJFKNPAOLIMCGD", 16, 16)] {
        assert_eq!((proven_length(board(text), false), proven_length(board(text), true)), (regular, special));
    }
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads() {
    let board = board("HJOIGKDPMCBFANEL");
    for budget in [None, Some(100_000), Some(1_000_000)] {
        assert_eq!(deepen(board, budget, workers(1)), deepen(board, budget, workers(5)));
    }
}

#[test]
fn running_out_of_budget_is_admitted_and_costs_no_moves_over_the_regular_solution() {
    let board = board("HJOIGKDPMCBFANEL");
    let solution = deepen(board, Some(0), workers(2)).unwrap();
    assert!(!solution.optimal);
    assert_eq!(checked_length(board, &solution, true), proven_length(board, false));
}

#[test]
fn cancelling_stops_a_search_and_spoils_nothing() {
    // This one takes 28 moves, and far longer to solve than the other thread takes to cancel it.
    let hardest = board("MIEANJFBOKGCPLHD");
    let other = board("HJOIGKDPMCBFANEL");
    for special in [false, true] {
        let cancelled = AtomicBool::new(false);
        thread::scope(|scope| {
            let solver = scope.spawn(|| solve_unless(hardest, special, &cancelled));
            let before = solve(other);
            cancelled.store(true, Relaxed);
            assert_eq!(solver.join().unwrap(), None);
            assert_eq!(solve(other), before);
        });
        assert_eq!(solve_unless(Board::SOLVED, special, &cancelled), None);
    }
}

#[test]
fn cancelling_stops_the_building_of_a_table() {
    let workers = Workers { threads: 2, cancelled: &AtomicBool::new(true) };
    assert!(Bounds::<6>::build(["ABCDEF"; 4], 0, true, workers).is_none());
}

/// Newman asked for the lowest levels that can be beaten without the special move, with it, and both ways.
#[test]
fn the_lowest_levels_that_can_be_beaten() {
    // Parity makes a shorter solution at least two moves shorter, so this depth serves up to level 7.
    let [regular, special] = distances(5);
    let lowest_levels = |like_the_game: bool| {
        let mut lowest = [None; 3];
        let mut scrambles = HashSet::from([(Board::SOLVED, None)]);
        for level in 1..=7 {
            let mut longer = HashSet::new();
            for (board, last) in scrambles {
                for corner in Board::CORNERS {
                    let board = board.turned_back(corner);
                    if !like_the_game || (last != Some(corner) && board != Board::SOLVED) {
                        longer.insert((board, like_the_game.then_some(corner)));
                    }
                }
            }
            scrambles = longer;
            for (board, _) in scrambles.iter().filter(|(board, _)| *board != Board::SOLVED) {
                let [without, with] =
                    [&regular, &special].map(|known| known.get(board).is_some_and(|&moves| moves < level));
                for (lowest, beaten) in lowest.iter_mut().zip([without, with, without && with]) {
                    *lowest = lowest.or(beaten.then_some(level));
                }
            }
        }
        lowest
    };
    assert_eq!(lowest_levels(false), [5, 5, 6].map(Some));
    assert_eq!(lowest_levels(true), [6, 7, 7].map(Some));
}
