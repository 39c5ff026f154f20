use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::games::tumble::{Balls, Breach, Colour, Mismatch, Puzzle};

/// Blue balls go round by the left lever, and every second one turns the lower bit as well.
const COUNTER: &str = r"
...(.......
..(.\......
.\././.....
..\./......
.../.......
..\........
.../.......
..\........
.../.......
..\........
...........
";

const COUNT_TO_THREE: &str = r#"
format = 1
title = "Count"
goal = "Count the balls."
registers = ["A:2"]
[parts]
bits = 2
[[case]]
each = { A = "0 to 1", n = "0 to 2" }
blue = "n"
after = { A = "A + n" }
"#;

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn peg(name: &str) -> Peg {
    name.parse().unwrap()
}

/// Such as `D1( C2*`.
fn board_with(parts: &str) -> Board {
    let mut board = Board::EMPTY;
    for (name, sign) in parts.split(' ').map(|part| part.split_at(part.len() - 1)) {
        board.set(peg(name), sign.chars().find_map(Part::from_char));
    }
    board
}

fn blue(blue: u8) -> Balls {
    Balls { blue, red: 0 }
}

#[test]
fn pegs_are_counted_and_named() {
    assert_eq!(Peg::all().count(), 104);
    assert_eq!(Peg::all().filter(|peg| peg.takes_any_part()).count(), 51);
    assert!(Peg::all().is_sorted() && Peg::all().all(|peg| peg.to_string().parse() == Ok(peg)));
    assert_eq!([peg(" d1"), peg("H1")], Colour::BOTH.map(Peg::entry));
    assert_eq!("A1".parse::<Peg>(), Err(PegError::Absent("A1".into())));
    assert!(["", "D", "D0", "D12", "L3", "é1"].iter().all(|name| name.parse::<Peg>().is_err()));
}

#[test]
fn a_ball_tells_its_way() {
    let mut board = board_with("D1x E2( F3_");
    let path = board.drop_ball(Colour::Blue);
    assert_eq!(path.pegs, ["D1", "E2", "F3"].map(peg));
    assert_eq!(path.ending, Ending::Interceptor(peg("F3")));
    assert_eq!(board.drop_ball(Colour::Blue).ending, Ending::FreeFall(FreeFall::NoPart(peg("D3"))));
}

#[test]
fn a_free_fall_names_its_place() {
    let fall = |parts| board_with(parts).run(blue(1), Colour::Blue).unwrap_err();
    assert_eq!(fall("D1/ C2*").to_string(), "free fall at C2 (2,1): no part takes the ball there");
    assert_eq!(fall("D1/ C2/ B3/ A4/"), FreeFall::OffTheSide(peg("A4")));
}

#[test]
fn a_train_is_one_cell_and_turns_at_once() {
    let mut board = board_with("D1{ H1) D2* D3{ E2/ C4_ G4*");
    assert_eq!(board.cells(), [vec![peg("D1"), peg("D3")], vec![peg("H1")]]);
    assert_eq!(
        ["D2", "G4"].map(|name| board.train(peg(name))),
        [vec![peg("D1"), peg("D2"), peg("D3")], vec![peg("G4")]]
    );
    assert_eq!(board.drop_ball(Colour::Blue).ending, Ending::Interceptor(peg("C4")));
    assert_eq!(board.memory().to_string(), "01");
    board.set_cell(0, true).unwrap();
    assert_eq!(board, board_with("D1} H1) D2* D3} E2/ C4_ G4*"));
    assert_eq!(board.set_cell(2, true), Err(NoSuchCell(2)));
}

#[test]
fn placing_aligns_a_train_but_a_mixed_one_stays_mixed() {
    let mut board = board_with("D1{ D2* D3}");
    board.turn(peg("D2"));
    assert_eq!((board.mixed_trains(), &board), (vec![peg("D1")], &board_with("D1} D2* D3{")));
    assert_eq!(board.place(peg("D2"), Part::Gear), Ok(Some(Part::Gear)));
    assert_eq!(board, board_with("D1} D2* D3}"));
    board.place(peg("C2"), Part::GearBit(Side::Left)).unwrap();
    assert_eq!(board, board_with("D1{ C2{ D2* D3{"));
    assert!(board.place(peg("D2"), Part::Crossover).is_err());
}

#[test]
fn text_survives_editors() {
    let blanks = COUNTER.replace('.', " ");
    let trimmed = String::from_iter(blanks.lines().map(|line| format!("{}\n", line.trim_end())));
    let bom = format!("\u{feff}{}", COUNTER.trim());
    for text in [COUNTER.replace('\n', "\r\n"), COUNTER.replace('\n', "\r"), bom, blanks, trimmed + "\n\n"] {
        assert_eq!(text.parse(), Ok(board(COUNTER)), "{text:?}");
    }
    assert_eq!(board(&COUNTER.replacen('(', "X", 1)).get(peg("D1")), Some(Part::Crossover));
}

#[test]
fn faulty_text_names_line_and_column() {
    let fault = |from, to| COUNTER.replacen(from, to, 1).parse::<Board>().unwrap_err().to_string();
    assert!(fault("..(.\\", "..?.\\").starts_with("line 3, column 3: '?' is not a part"));
    assert!(fault("...(", "/..(").starts_with("line 2, column 1: there is no peg"));
    assert!(fault("...(", "../(").starts_with("line 2, column 3: C1 takes only a gear"));
    assert!(fault("...(", "...(.").starts_with("line 2, column 12: a row has only 11"));
    assert!(fault("\n...........", "\n.\n.").starts_with("line 13, column 1: a board has only 11 rows"));
    assert!(fault("...(.......\n", "").ends_with("this ends after 10"));
}

#[test]
fn urls_hold_the_balls_and_refuse_other_sizes() {
    assert_eq!(Board::EMPTY.url_code(Balls { blue: 20, red: 20 }), "zzzzzff");
    let read = Ok((board_with("D1{ H1_ D2*"), Balls { blue: 3, red: 20 }));
    for url in ["aieg_3", " lodev.org/jstumble/?w=11&board=aiegz_3_20#top\n", "board=aieg_3_"] {
        assert_eq!(Board::from_url(url), read, "{url}");
    }
    assert_eq!(Board::from_url("?board=e&h=27"), Err(UrlError::OtherSize("h=27".into())));
    assert_eq!(Board::from_url("https://www.lodev.org/jstumble/"), Err(UrlError::NoBoard));
    assert_eq!(Board::from_url("rq"), Err(UrlError::Foreign('q')));
    assert_eq!(Board::from_url("zzzzzffr"), Err(UrlError::TooLong));
    assert_eq!(Board::from_url("r_256"), Err(UrlError::Balls("_256".into())));
    assert_eq!(board_with("G1* B2* A3* C3*").gears_lost_in_url(), ["G1", "B2", "A3"].map(peg));
}

#[test]
fn an_unused_side_is_a_loose_end_in_the_program() {
    let translation = board(COUNTER).to_program(Colour::Blue).unwrap();
    assert_eq!(translation.loose_ends, [FreeFall::NoPart(peg("H1"))]);
    assert_eq!(translation.program.run(blue(3)).register(0..2), 3);
    assert_eq!(board_with("D1_ H1_ C2_ E2_").to_program(Colour::Blue), Err(TooManyInterceptors(4)));
}

#[test]
fn the_judge_sets_the_named_bits_and_counts_the_parts() {
    let (puzzle, mut board): (Puzzle, _) = (COUNT_TO_THREE.parse().unwrap(), board(COUNTER));
    board.turn(peg("C2"));
    assert!(board.judge(&puzzle).solved());
    board.place(peg("H1"), Part::Bit(Side::Left)).unwrap();
    let verdict = board.judge(&puzzle);
    assert_eq!(verdict.breaches, [Breach::TooMany { part: "bits", used: 3, allowed: 2 }]);
    assert!(verdict.cases.iter().any(|case| matches!(case, Err(Failure::Mismatch(Mismatch::Memory(_))))));
    let verdict = Board::EMPTY.judge(&puzzle);
    assert_eq!(verdict.breaches, [Breach::MissingBit("A".into())]);
    assert!(verdict.cases.contains(&Err(Failure::FreeFall(FreeFall::NoPart(peg("D1"))))));
}

/// Nearly full, so that most balls get a long way down.
fn any_board() -> impl Strategy<Value = Board> {
    any::<u64>().prop_map(|seed| {
        let (mut rng, mut board) = (fastrand::Rng::with_seed(seed), Board::EMPTY);
        for peg in Peg::all() {
            let signs = if peg.takes_any_part() { r"//////\\\\\\xxxx((())){{{{}}}}*_." } else { "*..." };
            board.set(peg, Part::from_char(signs.as_bytes()[rng.usize(..signs.len())].into()));
        }
        board
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2017), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_text_panics(text in r"(?s).{0,40}|([./\\x(){}*_ \té]{0,12}(\n|\r|\r\n)){9,13}|[?&=_#whzfegrlab0-9]{0,60}") {
        let _ = (text.parse::<Board>(), text.parse::<Peg>(), Board::from_url(&text));
    }

    #[test]
    fn boards_survive_text_and_urls(board in any_board(), blue: u8, red: u8) {
        prop_assert_eq!(board.to_string().parse(), Ok(board.clone()));
        let (read, balls) = Board::from_url(&board.url(Balls { blue, red })).unwrap();
        prop_assert_eq!(balls, Balls { blue, red });
        prop_assert_eq!(read == board, board.gears_lost_in_url().is_empty());
    }

    #[test]
    fn a_board_and_its_program_agree(mut board in any_board(), blue in 0..20u8, red in 0..20u8, start in 0..2usize) {
        let (balls, start) = (Balls { blue, red }, Colour::BOTH[start]);
        if let Ok(Translation { program, loose_ends }) = board.to_program(start) {
            match board.run(balls, start) {
                Ok(outcome) => prop_assert_eq!(program.run(balls), outcome),
                Err(fall) => prop_assert!(loose_ends.contains(&fall) && program.run(balls).intercepted.is_some()),
            }
        }
    }
}
