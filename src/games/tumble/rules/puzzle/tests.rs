use super::super::program::Program;
use super::expression::{ExpressionError, Value, evaluate};
use super::*;

const ADDER: &str = r#"format = 1
title = "Add"
goal = """Add the balls
  to A."""
registers = ["A:3", "C"]
[parts]
bits = 4
levers = "blue"
[[case]]
each = { A = [0, 6], n = "1 to 3" }
where = "n != 2"
blue = "n"
before = { C = "A > 0" }
after = { A = "(A + n) % 8", C = "C" }
output = "b{n}"
intercept = "none"
"#;

fn error(from: &str, to: &str) -> String {
    assert!(ADDER.contains(from));
    ADDER.replace(from, to).parse::<Puzzle>().unwrap_err().to_string()
}

fn program(instructions: &str) -> Program {
    format!("start: b\nstart_blue: 0\nstart_red: 0\nmem:\n0: 1\n1: 1\n2: 1\n3: 1\ninstr:\n{instructions}")
        .parse()
        .unwrap()
}

fn described(puzzle: &Puzzle) -> Vec<String> {
    puzzle.cases().iter().map(|case| format!("{} -> {}", puzzle.given(case), puzzle.wanted(case))).collect()
}

#[test]
fn ranges_are_written_out() {
    let puzzle: Puzzle = ADDER.parse().unwrap();
    assert_eq!((puzzle.goal(), puzzle.named_bits(), puzzle.registers().len()), ("Add the balls to A.", 4, 2));
    assert_eq!(
        described(&puzzle),
        [
            "A=0 C=0, 1 blue, start blue -> output b, A=1 C=0, none caught",
            "A=0 C=0, 3 blue, start blue -> output bbb, A=3 C=0, none caught",
            "A=6 C=1, 1 blue, start blue -> output b, A=7 C=1, none caught",
            "A=6 C=1, 3 blue, start blue -> output bbb, A=1 C=1, none caught",
        ]
    );
    assert_eq!(ADDER.replace('\n', "\r").parse(), Ok(puzzle));
}

#[test]
fn a_sequence_brings_its_balls_and_lever() {
    let puzzle = Puzzle::sequence("R bb").unwrap();
    assert_eq!(described(&puzzle), ["2 blue, 1 red, start red -> output rbb"]);
    let puzzle = puzzle.with_balls(Balls { blue: 9, red: 0 }).with_start(Colour::Blue);
    assert_eq!(described(&puzzle), ["9 blue, start blue -> output rbb"]);
    assert!(puzzle.with_parts(Parts { gear_bits: 9, ..Parts::BOX }).is_err());
    assert_eq!(Puzzle::sequence(" "), Err(PuzzleError::NoBalls));
    let long = Puzzle::sequence(&("b".repeat(20) + &"r".repeat(20))).unwrap();
    assert_eq!(long.wanted(&long.cases()[0]), "output 20b 20r");
}

#[test]
fn the_judge_says_what_came_instead() {
    let puzzle: Puzzle = ADDER.parse().unwrap();
    let judged = |last: &str| puzzle.judge(&program(&format!("0: ijmp 0 1 B\n1: ijmp 1 2 B\n{last}")));
    assert!(judged("2: ijmp 2 B B\n3: ijmp 3 B B").solved());
    assert_eq!(judged("2: ijmp 2 B B").breaches, [Breach::MissingBit("C".into())]);

    let carrying = judged("2: ijmp 2 3 B\n3: ijmp 3 B B");
    assert!(carrying.cases[..3].iter().all(Result::is_ok) && !carrying.solved());
    assert_eq!(puzzle.instead(&puzzle.cases()[3], &carrying.cases[3].unwrap_err()), "A=1 C=0");

    let lawless = judged("2: ijmp 2 R B\n3: ijmp 3 B B\n4: ijmp 3 B INTERC1");
    assert_eq!(puzzle.instead(&puzzle.cases()[3], &lawless.cases[3].unwrap_err()), "output bb");
    assert_eq!(
        Vec::from_iter(lawless.breaches.iter().map(Breach::to_string)),
        [
            "too many bits: 5 used, 4 allowed",
            "too many gear bits: 2 used, 0 allowed",
            "too many interceptors: 1 used, 0 allowed",
            "no ball may trip the red lever",
        ]
    );
}

#[test]
fn expressions_follow_the_usual_rules() {
    let scope = [("n", Value::Number(5)), ("order", Value::Number(0))];
    let truths = [
        "1 + 2 * 3 == 7",
        "10 - 3 - 2 == n",
        "(0 - 1) % 16 == 15 and -7 / 2 == -4",
        "not n == 4",
        "1 or 1 and 0",
        "n xor order",
        "(order ? 1 / order : n >= 5 ? 2 : 3) == 2",
        "(n ? blue : red) != red",
    ];
    for text in truths {
        assert_eq!(evaluate(text, &scope), Ok(Value::Number(1)), "{text}");
    }
    assert_eq!(evaluate("n % order", &scope), Err(ExpressionError::DivisionByZero));
    assert_eq!(evaluate("9223372036854775807 + 1", &scope), Err(ExpressionError::Overflow));
    assert_eq!(evaluate("1 ? 1 : m", &scope), Err(ExpressionError::Unknown("m".into())));
    assert_eq!(evaluate("0 < n < 3", &scope), Err(ExpressionError::Unexpected("< 3".into())));
    assert!(evaluate(&"(".repeat(200), &scope).is_err());
    assert_eq!(evaluate(&"(".repeat(201), &scope), Err(ExpressionError::TooLong));
}

#[test]
fn outputs_repeat_balls_and_groups() {
    let expand = |text| pattern::expand(text, &[("n", Value::Number(2))]).map(|output| output.to_string());
    assert_eq!(expand("r (b{n + 1} r){n} b{0}").unwrap(), "rbbbrbbbr");
    for text in ["{2}", "b{2}{2}", "b{2", "(b", "b)", "b2", "b{-1}", "b{255} b", "((b{255}){255}){255}"] {
        assert!(expand(text).is_err(), "{text}");
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    assert!(error("format = 1", "format = 2\nnovelty = 1").contains("has format 2, which needs a newer"));
    assert_eq!(error("format = 1", ""), "this is not a puzzle, whose file begins with the line: format = 1");
    assert!(error("bits = 4", "bit = 4").starts_with("line 7: unknown field `bit`"));
    assert!(error("intercept =", "catch =").starts_with("line 16: unknown field `catch`"));
    assert_eq!(error("bits = 4", "bits = 11"), "the box holds only 10 bits");
    assert_eq!(error("bits = 4", "bits = 3"), "the registers need 4 bits, but the parts allow 3");
    assert_eq!(error("\"C\"]", "\"A\"]"), "line 5: there are two registers named A");
    assert_eq!(error("A:3", "A:99"), "line 5: the registers have at most 18 bits between them");
    assert_eq!(error(" % 8", ""), "line 9: in this [[case]], after.A: 9 is not within 0 to 7 (when A = 6, n = 3)");
    assert_eq!(error("[0, 6]", "[8]"), "line 9: in this [[case]], A: 8 is not within 0 to 7 (when A = 8, n = 1)");
    assert_eq!(
        error("1 to 3", "0 to 9223372036854775807"),
        "line 9: in this [[case]], `each` makes more than 1024 cases"
    );
    assert_eq!(error("n != 2", "0"), "line 9: in this [[case]], `where` never holds, so this is no case at all");
    assert_eq!(error("\"Add\"", "\"\\u001b[2J\""), "line 2: the title must be 1 to 60 printable characters");
    assert_eq!(error("[parts]", &"#".repeat(70_000)), "a puzzle is at most 64 KiB of text");
}

#[test]
fn damaged_files_are_refused_or_read() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..3000 {
        let mut text: Vec<char> = ADDER.chars().collect();
        let at = rng.usize(..text.len());
        text[at] = rng.choice(Vec::from_iter("0189 \n\"(){}[]:?-%/Ané".chars())).unwrap();
        if let Ok(puzzle) = String::from_iter(text).parse::<Puzzle>() {
            assert!(!described(&puzzle).is_empty());
        }
    }
}

/// Two bits side by side, of which a blue ball reads the right one. The left one is A, though it is not the first.
const PLACED: &str = r#"format = 1
title = "Placed"
goal = "Read B."
registers = ["A", "B"]
setup = '''
...\.......
....(......
.).........
...........
...........
...........
...........
...........
...........
...........
...........
'''
[pegs]
A = ["B3"]
B = "E2"
[[case]]
each = { A = [0, 1], B = [0, 1] }
blue = 1
after = { A = "A" }
caught_at = "B ? D3 : F3"
"#;

fn placed(from: &str, to: &str) -> Result<Puzzle, String> {
    assert!(PLACED.contains(from));
    PLACED.replace(from, to).parse().map_err(|fault: PuzzleError| fault.to_string())
}

#[test]
fn a_board_is_judged_by_the_pegs_and_must_keep_the_setup() {
    let puzzle: Puzzle = PLACED.parse().unwrap();
    assert_eq!((puzzle.parts().interceptors, puzzle.assumption()), (2, None));
    assert_eq!(described(&puzzle)[1], "A=0 B=1, 1 blue, start blue -> A=0, a ball caught at D3");
    let board = puzzle.required_parts().unwrap();
    assert!(board.judge(&puzzle).solved());
    let program = super::super::solution::program_of(&board, Colour::Blue, Some(&puzzle)).unwrap();
    assert!(puzzle.judge(&program).solved());

    let swapped = placed("D3 : F3", "F3 : D3").unwrap();
    let Err(super::super::Failure::Mismatch(mismatch)) = board.judge(&swapped).cases[0] else { panic!() };
    assert_eq!(swapped.instead(&swapped.cases()[0], &mismatch), "a ball caught at F3");

    let breaches = |from, to| {
        let board: Board = board.to_string().replace(from, to).parse().unwrap();
        Vec::from_iter(board.judge(&puzzle).breaches.iter().map(Breach::to_string))
    };
    assert_eq!(breaches(")", "("), [""; 0]);
    assert_eq!(breaches("\\", "x"), ["the set-up's ramp on D1 must stay as it is"]);
    assert_eq!(breaches(")", ".")[1], "register A needs a bit of its own on B3");
}

#[test]
fn a_register_without_pegs_takes_the_first_bits_that_are_left() {
    let puzzle = placed("A = [\"B3\"]\n", "").unwrap();
    assert!(puzzle.required_parts().unwrap().judge(&puzzle).solved());
    assert!(puzzle.assumption().unwrap().starts_with("the bits of A are the first of the other bits"));
}

#[test]
fn a_challenge_link_gives_the_setup_the_parts_and_the_balls() {
    let link = "?code=C1-GD0FKKKKKKKKK_FC0J2A";
    let text =
        format!("format = 1\ntitle = 'T'\ngoal = 'G'\nsetup = '{link}'\n[parts]\ngears = 1\n[[case]]\noutput = 'b'");
    let puzzle: Puzzle = text.parse().unwrap();
    assert_eq!(puzzle.parts(), Parts { ramps: 11, bits: 0, gears: 1, ..Parts::BOX });
    assert_eq!((puzzle.setup().inventory().total(), puzzle.cases()[0].balls), (1, Balls { blue: 5, red: 2 }));
}

#[test]
fn places_that_cannot_be_are_refused() {
    let fault = |from, to| placed(from, to).unwrap_err();
    assert_eq!(fault("\"B3\"", "\"E2\""), "line 20: pegs.B: E2 is given to two bits");
    assert_eq!(fault("\"B3\"", "\"C3\""), "line 19: pegs.A: C3 takes only a gear");
    assert_eq!(fault("\"B3\"", "\"A1\""), "line 19: pegs.A: there is no peg at A1");
    assert!(fault("\"B3\"", "\"B3\", \"B5\"").contains("a peg for each bit"));
    assert!(fault("B = \"E2\"", "Q = \"E2\"").contains("pegs.Q: this is not one of the registers"));
    assert!(fault("\"B3\"", "\"D1\"").ends_with("D1 is to hold a register's bit, so the ramp cannot be there"));
    assert!(fault(": F3", ": D1").ends_with("D1 is to hold an interceptor, so the ramp cannot be there"));
    assert!(fault(": F3", ": Z9").contains("caught_at: Z9 is not a peg"));
    assert!(fault("blue = 1", "blue = 1\nintercept = 'none'").contains("disagree"));
    assert!(fault("[pegs]", "[parts]\nramps = 0\n[pegs]").ends_with("too many ramps: 1 used, 0 allowed"));
    assert!(fault("....(", "....?").starts_with("line 5: in the setup, line 2, column 5"));
}
