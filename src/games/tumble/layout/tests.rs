use std::cell::RefCell;

use fastrand::Rng;

use super::*;
use crate::games::tumble::rules::solution::program_of;
use crate::games::tumble::{Balls, Colour, FreeFall, Inventory, Part, PartKind, Parts, Side, Solver};

const STAIRS: &str = "brrbbbrrrrbbbbb";

fn search() -> LayoutSearch<'static> {
    LayoutSearch::new().effort(Effort::seconds(2))
}

/// Instructions such as `0 1 B`, with the blue entry at the first, and all bits 0.
fn program(red_entry: &str, instructions: &[impl AsRef<str>]) -> Program {
    let mut text = format!("start: b\nstart_blue: 0\nstart_red: {red_entry}\nmem:\n");
    text.extend((0..instructions.len()).map(|address| format!("{address}: 0\n")));
    text += "instr:\n";
    text.extend(instructions.iter().enumerate().map(|(index, rest)| format!("{index}: ijmp {}\n", rest.as_ref())));
    text.parse().unwrap()
}

fn counter(bits: usize) -> Program {
    let carry = |bit: usize| if bit + 1 < bits { (bit + 1).to_string() } else { "B".into() };
    program("0", &Vec::from_iter((0..bits).map(|bit| format!("{bit} {} B", carry(bit)))))
}

pub(super) fn puzzle(rest: &str) -> Puzzle {
    format!("format = 1\ntitle = 'Test'\ngoal = 'Pass.'\n{rest}").parse().unwrap()
}

#[track_caller]
fn found(result: LayoutResult) -> Layout {
    let LayoutResult::Found(layout) = result else { panic!("{result:?}") };
    assert!(layout.board.gears_lost_in_url().is_empty() && layout.board.inventory().beyond(Inventory::BOX).is_empty());
    *layout
}

/// A board that solves the puzzle, and no longer does without any one of its parts.
#[track_caller]
fn solved(puzzle: &Puzzle) -> Board {
    let board = found(search().puzzle(puzzle)).board;
    assert!(board.judge(puzzle).solved());
    for (peg, _) in board.parts() {
        let mut less = board.clone();
        less.remove(peg);
        assert!(!less.judge(puzzle).solved(), "{peg} is not needed in\n{board}");
    }
    board
}

#[test]
fn a_counter_reads_naturally() {
    let layout = found(search().program(&counter(4)));
    assert!(layout.for_any_memory && layout.cells.iter().all(|cell| !cell.mirrored));
    for blue in 0..16 {
        let outcome = layout.board.clone().run(Balls { blue, red: 0 }, Colour::Blue).unwrap();
        assert_eq!(outcome.register(0..4), u64::from(blue));
    }
}

#[test]
fn both_entries_are_routed_or_the_one_that_is_not_is_named() {
    let layout = found(search().program(&program("1", &["0 B B", "1 B B"])));
    let outcome = layout.board.clone().run(Balls { blue: 0, red: 1 }, Colour::Red).unwrap();
    assert_eq!((outcome.output.to_string(), outcome.register(0..2), layout.unrouted), ("r".to_owned(), 2, None));

    // Red balls would count in twelve bits, for which the board is too short.
    let mut instructions = vec!["0 B B".to_owned()];
    instructions.extend((1..12).map(|bit| format!("{bit} {} R", bit + 1)));
    instructions.push("12 R R".into());
    assert_eq!(found(search().program(&program("1", &instructions))).unrouted, Some(Colour::Red));
}

#[test]
fn a_circuit_that_is_slow_to_route_gets_more_work() {
    let parts = "[parts]\nbits = 5\ninterceptors = 1\ncrossovers = 0";
    let hard = puzzle(&format!("{parts}\n[[case]]\nblue = 8\nred = 8\noutput = 'b{{6}} r{{3}}'"));
    assert!(found(search().puzzle(&hard)).board.judge(&hard).solved());
}

#[test]
fn each_search_keeps_to_a_puzzles_places() {
    let setup = format!(".\n.\n.\n....)\n{}", ".\n".repeat(7));
    let places = format!("registers = ['A:2']\nsetup = '''\n{setup}'''\n[pegs]\nA = ['H5', 'F3']\n[parts]\nbits = 3");
    let case = "[[case]]\neach = { A = '0 to 3' }\nblue = 1\ncaught_at = 'A == 0 ? I6 : A == 1 ? G6 : F5'";
    let puzzle = puzzle(&format!("{places}\n{case}"));
    let mut circuits = explorer::Exploration::new(&puzzle, &puzzle.required_parts().unwrap(), Goal::AnyBoard, search());
    let explored = std::iter::repeat_with(|| circuits.round(None)).flatten().next().unwrap();
    assert_eq!(explored, found(search().puzzle(&puzzle)).board);
    assert_eq!(explored.get("E4".parse().unwrap()), Some(Part::Bit(Side::Left)));
    let program = program_of(&explored, Colour::Blue, Some(&puzzle)).unwrap();
    assert!(found(search().program_for(&program, &puzzle)).board.judge(&puzzle).solved());
    assert!(puzzle.judge(Solver::new().solve(&puzzle).program().unwrap()).solved());
}

#[test]
fn the_fewest_parts_are_proven_or_bounded() {
    let fewest = |sequence, effort| search().effort(effort).fewest(&Puzzle::sequence(sequence).unwrap());
    let zebra = fewest("brbrbr", Effort::seconds(2));
    assert!(zebra.is_proven());
    assert_eq!(found(zebra.result).board.inventory().total(), 13);
    let stairs = fewest(STAIRS, Effort(80_000_000));
    assert!(!stairs.is_proven() && (11..22).contains(&stairs.at_least), "{stairs:?}");
}

#[test]
fn bits_are_mirrored_where_there_is_no_other_way() {
    let layout = found(search().program(&counter(10)));
    assert!(layout.cells.iter().any(|cell| cell.mirrored));
    for cell in layout.cells {
        assert_eq!(layout.board.points_right(cell.pegs[0]), cell.mirrored);
    }
}

#[test]
fn shared_addresses_get_real_gears() {
    let overflow = program("0", &["0 1 B", "1 2 B", "2 3 B", "3 4 B", "3 B B"]);
    let layout = found(search().program(&overflow));
    assert_eq!(layout.board.inventory()[PartKind::Gear], 1);
    assert_eq!(Vec::from_iter(layout.cells.iter().map(|cell| cell.pegs.len())), [1, 1, 1, 2, 0]);
}

#[test]
fn a_program_that_cannot_fit_is_told_why() {
    assert_eq!(search().program(&counter(12)), LayoutResult::Impossible(Obstacle::NoRoom));
    let chain = |length: usize, address: fn(usize) -> usize| {
        let next = |index: usize| if index + 1 < length { (index + 1).to_string() } else { "B".into() };
        let chain = (0..length).map(|index| format!("{} {1} {1}", address(index), next(index)));
        match search().program(&program("0", &Vec::from_iter(chain))) {
            LayoutResult::Impossible(obstacle) => obstacle.to_string(),
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(chain(9, |_| 0), "too many gear bits: 9 used, 8 allowed");
    assert_eq!(chain(64, |index| index), "too many bits and gear bits: 64 used, 18 allowed");
}

#[test]
fn jumps_that_are_never_taken_give_way_when_room_is_short() {
    let mut instructions = vec!["0 1 INTERC0".to_owned()];
    instructions.extend((1..12).map(|bit| format!("{bit} {} B", bit + 1)));
    instructions.push("12 B B".into());
    let layout = found(search().program(&program("0", &instructions)));
    assert_eq!((layout.for_any_memory, layout.board.inventory().total()), (false, 6));
}

#[test]
fn sequences_take_their_fewest_bits() {
    for (sequence, bits) in [("brbrb", 0), ("bbbrbb", 2), ("brrbbbrrrr", 4), (STAIRS, 6)] {
        assert_eq!(solved(&Puzzle::sequence(sequence).unwrap()).inventory()[PartKind::Bit], bits);
    }
}

#[test]
fn named_bits_come_first_even_if_no_ball_meets_them() {
    let count = "[[case]]\neach = { n = '0 to 15' }\nblue = 'n'\nafter = { A = 'n' }";
    solved(&puzzle(&format!("registers = ['A:4']\n[parts]\nbits = 4\n{count}")));
    let flip = "[[case]]\neach = { A = '0 to 1', B = '0 to 1' }\nblue = 1\nafter = { A = 'A', B = '1 - B' }";
    solved(&puzzle(&format!("registers = ['A', 'B']\n[parts]\nbits = 2\n{flip}")));
}

#[test]
fn a_latch_needs_gears() {
    let latch = |parts| {
        let case = "[[case]]\neach = { A = '0 to 1', n = '1 to 3' }\nblue = 'n'\noutput = 'b{n}'\nafter = { A = 1 }";
        puzzle(&format!("registers = ['A']\n[parts]\n{parts}\n{case}"))
    };
    assert_eq!(solved(&latch("gear_bits = 2")).inventory()[PartKind::Gear], 1);
    assert_eq!(
        search().puzzle(&latch("gear_bits = 2\nbits = 1\ngears = 0")),
        LayoutResult::Impossible(Obstacle::NoSolution)
    );
}

#[test]
fn crossovers_stand_in_for_ramps() {
    let with = |ramps, crossovers| {
        Puzzle::sequence("bb").unwrap().with_parts(Parts { ramps, crossovers, bits: 0, ..Parts::PLAIN }).unwrap()
    };
    assert_eq!(solved(&with(4, 6)).inventory().total(), 10);
    assert_eq!(search().puzzle(&with(4, 5)), LayoutResult::Impossible(Obstacle::NoSolution));
}

#[test]
fn a_hopeless_beginning_is_proven_so() {
    let mut board = Board::EMPTY;
    board.place(Peg::entry(Colour::Blue), Part::Gear).unwrap();
    let result = search().complete(&Puzzle::sequence(STAIRS).unwrap(), &board);
    assert_eq!(result, LayoutResult::Impossible(Obstacle::NoSolution));
}

#[test]
fn the_answer_does_not_depend_on_the_threads() {
    let puzzle = Puzzle::sequence("brrrrrrbbbbbrr").unwrap();
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| (found(search().puzzle(&puzzle)), search().fewest(&Puzzle::sequence("bbrbbr").unwrap())))
    };
    assert_eq!(on(1), on(5));
}

#[test]
fn a_search_reports_and_can_be_stopped() {
    let hard = Puzzle::sequence("bbrbrrrrbbbrbrrbbbbbrrbrrrb").unwrap();
    let (flag, reports) = (AtomicBool::new(false), RefCell::new(Vec::new()));
    let report = |fraction| reports.borrow_mut().push(fraction);
    assert_eq!(search().effort(Effort(5_000_000)).on_progress(&report).puzzle(&hard), LayoutResult::GaveUp);
    assert!(reports.borrow().is_sorted() && reports.borrow().last() == Some(&1.0));
    let cancel = |_| flag.store(true, Ordering::Relaxed);
    let cancelled = LayoutSearch::new().cancel_on(&flag).on_progress(&cancel);
    assert_eq!([cancelled.puzzle(&hard), cancelled.program(&counter(4))], [LayoutResult::GaveUp, LayoutResult::GaveUp]);
}

/// A board within the box, grown by putting a random part wherever a ball would fall freely.
pub(super) fn random_board(rng: &mut Rng, signs: &str, balls: Balls) -> Board {
    let mut board = Board::EMPTY;
    loop {
        match board.clone().run(balls, Colour::Blue) {
            Ok(_) if board.inventory().beyond(Inventory::BOX).is_empty() => return board,
            Err(FreeFall::NoPart(peg)) => {
                let part = Part::from_char(signs.as_bytes()[rng.usize(..signs.len())].into()).unwrap();
                board.place(peg, part).unwrap();
                let is_gear_bit = |peg| matches!(board.get(peg), Some(Part::GearBit(_)));
                let joins =
                    |gear: &Peg| is_gear_bit(peg) && gear.neighbours().filter(|&near| is_gear_bit(near)).count() > 1;
                if let Some(gear) = peg.neighbours().filter(|gear| gear.rival_in_url().is_none()).find(joins) {
                    board.place(gear, Part::Gear).unwrap();
                }
            }
            _ => board = Board::EMPTY,
        }
    }
}

pub(super) const SIGNS: [&str; 3] = [r"////\\\\xx()", r"//////\\\\\\xx({}", r"////////\\\\\\\\xxxx(){{}}_"];

#[test]
fn the_program_of_any_board_is_laid_out() {
    let (mut rng, balls) = (Rng::with_seed(1), Balls { blue: 255, red: 255 });
    for signs in SIGNS.into_iter().cycle().take(18) {
        let mut board = random_board(&mut rng, signs, balls);
        let program = board.to_program(Colour::Blue).unwrap().program;
        let mut layout = found(search().program(&program));
        let output = |board: &mut Board| board.run(balls, Colour::Blue).unwrap().output;
        assert_eq!(output(&mut layout.board), output(&mut board));
    }
}

/// The parts allowed are exactly those of a known solution, so any wrong cut in the search is likely to show.
#[test]
fn what_any_board_does_is_found_again_from_some_of_its_parts() {
    let (mut rng, balls) = (Rng::with_seed(2), Balls { blue: 6, red: 6 });
    for signs in SIGNS.into_iter().cycle().take(45) {
        let whole = random_board(&mut rng, signs, balls);
        let output = whole.clone().run(balls, Colour::Blue).unwrap().output;
        let Ok(puzzle) = Puzzle::sequence(&output.to_string()) else { continue };
        let [ramps, crossovers, bits, gear_bits, gears, interceptors] =
            PartKind::ALL.map(|kind| whole.inventory()[kind] as u8);
        let parts = Parts { ramps, crossovers, bits, gear_bits, gears, interceptors, only_lever: None };
        let puzzle = puzzle.with_balls(balls).with_parts(parts).unwrap();
        let (mut kept, share) = (whole.clone(), rng.u8(..10));
        whole.parts().filter(|_| rng.u8(..10) >= share).for_each(|(peg, _)| kept.set(peg, None));

        let board = found(search().complete(&puzzle, &kept)).board;
        assert!(board.judge(&puzzle).solved() && kept.parts().all(|(peg, part)| board.get(peg) == Some(part)));
    }
}
