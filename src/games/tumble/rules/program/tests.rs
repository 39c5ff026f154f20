use super::*;

const COUNTER: &str = "# counts the blue balls

start: b          # a comment
start_blue: 0
start_red:  0

mem:
\t0: 0
\t1: 0
\t2: 0
\t3: 0

instr:
\t0: ijmp 0 1 B
\t1: ijmp 1 2 B
\t2: ijmp 2 3 B
\t3: ijmp 3 B B
";

/// The first ball turns the coupled bits twice and trips the right lever; the red one is caught.
const GEARED: &str = "start: b\nstart_blue: 0\nstart_red: 2\nmem:\n0: 1\n1: 0\ninstr:
0: ijmp 0 1 B\n1: ijmp 0 B R\n2: ijmp 1 B INTERC2";

fn program(text: &str) -> Program {
    text.parse().unwrap()
}

fn error(from: &str, to: &str) -> String {
    COUNTER.replace(from, to).parse::<Program>().unwrap_err().to_string()
}

#[test]
fn the_counter_counts_and_wraps() {
    for blue in 0..=255 {
        let outcome = program(COUNTER).run(Balls { blue, red: 3 });
        assert_eq!(outcome.register(0..4), u64::from(blue % 16));
        assert_eq!((outcome.output.to_string(), outcome.intercepted), ("b".repeat(blue.into()), None));
    }
}

#[test]
fn registers_end_where_the_memory_does() {
    let memory = program(COUNTER).with_register(1..9, 0b11_101).with_register(70..80, 1).memory();
    assert_eq!(memory.to_string(), "0101");
    assert_eq!([1..4, 3..usize::MAX, 64..70, 2..2].map(|addresses| memory.register(addresses)), [5, 1, 0, 0]);
}

#[test]
fn a_run_can_be_followed_ball_by_ball() {
    let program = program(GEARED);
    let mut run = program.begin(Balls { blue: 5, red: 5 });
    let falls = std::iter::from_fn(|| run.drop_ball(&program));
    let falls: Vec<_> = falls.map(|fall| (Vec::from_iter(fall.instructions()), fall.end)).collect();
    assert_eq!(falls[0], (vec![0, 1], Target::Lever(Colour::Red)));
    assert_eq!(falls[1..], [(vec![2], Target::Interceptor(2))]);
    assert_eq!(run.outcome, program.run(Balls { blue: 5, red: 5 }));
    assert_eq!((run.outcome.output.to_string(), run.outcome.memory.to_string()), ("b".into(), "11".into()));
    assert_eq!((run.outcome.intercepted, run.balls), (Some((2, Colour::Red)), Balls { blue: 4, red: 4 }));
    assert_eq!((program.parts(), program.gear_bits(), program.interceptors()), (3, 2, 1));
}

#[test]
fn the_largest_program_runs_with_the_most_balls() {
    let bits: String = (0..64).map(|at| format!("{at}: 0\n")).collect();
    let chain: String = (0..63).map(|at| format!("{at}: ijmp {at} {0} {0}\n", at + 1)).collect();
    let text = format!("start: b\nstart_blue: R\nstart_red: 0\nmem:\n{bits}instr:\n{chain}63: ijmp 63 B B");
    let outcome = program(&text).run(Balls { blue: 255, red: 255 });
    assert_eq!((outcome.output.to_string(), outcome.register(0..64)), ("br".repeat(255), u64::MAX));
    assert_eq!(outcome.output.balls(), Balls { blue: 255, red: 255 });
    assert_eq!((text + "\n64: ijmp 0 B B").parse::<Program>().unwrap_err().fault, ProgramFault::TooLarge);
}

#[test]
fn text_comes_back_whatever_its_case_and_line_ends() {
    for text in [COUNTER, GEARED] {
        let original = program(text);
        for variant in [original.to_string(), text.to_uppercase(), text.replace('\n', "\r\n"), text.replace('\n', "\r")]
        {
            assert_eq!(program(&variant), original);
        }
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    assert!(error("ijmp 2 3", "ijmp 2 2").starts_with("line 16: instruction 2 jumps back to 2"));
    assert_eq!(error("ijmp 2 3", "ijmp 2 4"), "line 16: there is no instruction 4");
    assert_eq!(error("ijmp 2 3", "ijmp 4 3"), "line 16: there is no bit 4 under mem:");
    assert_eq!(error("start_red:  0", "start_red: 9"), "line 5: there is no instruction 9");
    assert_eq!(error("start_red:  0", ""), "the line \"start_red:\" is missing");
    assert_eq!(error("start_red", "start_blue"), "line 5: \"start_blue:\" is given twice");
    assert_eq!(error("\t2: 0", "2: 2"), "line 10: expected 0 or 1");
    assert!(error("\t2: 0", "3: 0").starts_with("line 10: this should be number 2"));
    assert!(error("3 B B", "3 B INTERC3").starts_with("line 17: the interceptors are"));
    assert!(error("3 B B", "3 B 99999999999999999999").starts_with("line 17: bits and instructions are numbered"));
    assert_eq!(error("# a comment", &"#".repeat(70_000)), "a program is at most 64 KiB of text");
}

#[test]
fn damaged_text_is_refused_or_runs() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let mut text: Vec<char> = GEARED.chars().collect();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..text.len());
            text[at] = rng.choice(Vec::from_iter("0123469 \n\r:#BRé-".chars())).unwrap();
        }
        if let Ok(program) = String::from_iter(text).parse::<Program>() {
            program.run(Balls { blue: 9, red: 9 });
            assert_eq!(program.to_string().parse(), Ok(program));
        }
    }
}

#[test]
fn a_row_of_balls_is_read_within_its_limits() {
    assert_eq!("B rr\tb".parse::<Output>().unwrap().to_string(), "brrb");
    assert_eq!("brg".parse::<Output>(), Err(OutputError::Foreign('g')));
    assert_eq!("r".repeat(256).parse::<Output>(), Err(OutputError::TooMany(Colour::Red)));
}
