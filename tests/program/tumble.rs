//! Turing Tumble: its tools and its bench.

use serde_json::{Value, json};

use crate::assert_has;
use crate::support::Home;

const DOWNHILL: &str = r"\/\/\/\/\/";
const STAIRS: &str = "brrbbbrrrrbbbbb";

fn bench(puzzle: &str, keys: &str) -> Value {
    Home::new().json(&["play", "tumble", puzzle, "--keys", keys])
}

#[test]
fn a_sequence_is_solved_laid_out_and_run_in_each_of_its_forms() {
    let home = Home::new();
    let found = home.json(&["tumble", "solve", "--sequence", STAIRS, "--layout"]);
    assert_eq!((&found["parts"], &found["minimal"]), (&json!(6), &json!(true)));
    home.write("program", found["program"].as_str().unwrap());
    home.write("board", found["board"].as_str().unwrap());
    for form in ["program", "board", found["url"].as_str().unwrap()] {
        assert_eq!(home.json(&["tumble", "run", form, "--balls", "9,6"])["output"], STAIRS, "{form}");
    }
}

#[test]
fn the_counter_is_found_from_its_file_and_its_board_counts() {
    let home = Home::new();
    home.write("mine.toml", home.run(&["tumble", "roms", "counter"]));
    home.write("counter.ijmp", home.run(&["tumble", "solve", "mine.toml"]));
    home.write("board", home.json(&["tumble", "layout", "counter.ijmp"])["board"].as_str().unwrap());
    assert_eq!(home.json(&["tumble", "run", "board", "--balls", "13,0"])["mem"], "1011");
    home.write("again.ijmp", home.run(&["tumble", "program", "board"]));
    assert_eq!(home.json(&["tumble", "run", "again.ijmp", "--balls", "6,0"])["mem"], "0110");
}

#[test]
fn a_board_that_takes_any_number_of_balls_is_preferred() {
    let home = Home::new();
    home.write("board", home.json(&["tumble", "solve", "counter", "--layout"])["board"].as_str().unwrap());
    assert_eq!(home.json(&["tumble", "run", "board", "--balls", "19,0"])["mem"], "1100");
}

#[test]
fn the_latch_is_proven_to_need_gear_bits_and_is_built_with_real_gears() {
    let home = Home::new();
    assert_has(&home.denial(&["tumble", "solve", "latch", "--no-gears"]), "It is proven that there is no solution");
    let board = home.json(&["tumble", "solve", "latch", "--layout"])["board"].as_str().unwrap().to_owned();
    assert!(board.contains('*'), "{board}");
    home.write("board", board);
    assert_has(&home.run(&["tumble", "judge", "latch", "board"]), "Solved!");
    assert_has(&home.denial(&["tumble", "judge", "counter", "board"]), "Not solved");
}

#[test]
fn all_lists_each_solution_once() {
    let found = Home::new().json(&["tumble", "solve", "--sequence", "brrbbb", "--all"]);
    assert_eq!((found["programs"].as_array().unwrap().len(), &found["complete"]), (2, &json!(true)));
}

#[test]
fn a_fault_is_named_with_its_place() {
    let home = Home::new();
    home.write("back", "start: b\nstart_blue: 0\nstart_red: 0\nmem:\n0: 0\ninstr:\n0: ijmp 0 0 B\n");
    home.write("gap", format!("...\\\n{}", ".\n".repeat(10)));
    home.write("bad.toml", "format = 1\ntitle = 'T'\ngoal = 'G'\n[[case]]\noutput = 'bx'\n");
    assert_has(&home.refusal(1, &["tumble", "run", "back"]), "back: line 7");
    assert_has(&home.refusal(1, &["tumble", "run", "gap"]), "E2");
    assert_has(
        &home.refusal(1, &["tumble", "solve", "bad.toml"]),
        "bad.toml: line 4: in this [[case]], output: 'x' is not a ball",
    );
    assert_has(&home.refusal(2, &["tumble", "run", "gap", "--balls", "256,1"]), "up to 255");
}

#[test]
fn a_board_is_built_by_following_the_ball() {
    let state = bench("downhill", &format!("{DOWNHILL} "));
    assert_eq!((&state["solved"], &state["output"], &state["helps"]), (&json!(true), &json!("bbbbbb"), &json!(0)));
    assert_has(&Home::new().run(&["play", "tumble", "downhill", "--keys", r"\/ "]), "Free fall at D3");
}

const SCREENS: [[&str; 2]; 3] = [["--device", "datadisc"], ["--device", "astrocade"], ["--terminal", "vt100"]];

/// Only on the Astrocade do a goal and a hint cover the board, so only there is `close` clicked.
fn clicks(names: &str, screen: [&str; 2]) -> String {
    let needed = names.split(' ').filter(|&name| name != "close" || screen[1] == "astrocade");
    needed.map(|name| format!("{{CLICK {name}}}")).collect()
}

#[test]
fn the_pointer_alone_solves_a_puzzle_and_goes_on_to_the_next() {
    for screen in SCREENS {
        let solve = clicks("downhill close lesson d1 d3 d5 d7 d9 ramp-left e2 e4 e6 e8 e10", screen);
        let state = |keys: &str| Home::new().json(&[&["play", "tumble", "--keys", keys], &screen[..]].concat());
        assert_eq!(state(&(solve.clone() + "{CLICK run}")), bench("downhill", &format!("{DOWNHILL} ")), "{screen:?}");
        assert_eq!(state(&(solve.clone() + "{CLICK next}"))["puzzle"], "handover", "{screen:?}");
    }
}

#[test]
fn clicks_do_what_the_keys_do() {
    let pairs = [
        ("xor", "d1 d1", "/"),
        ("xor", "d1 turn d1", "/"),
        ("xor", "d1 e2 remove e2", "\\"),
        ("xor", "d1 crossover d1 e2 e2", "X"),
        ("xor", "gear-bit-1 d1 gear e1", "]PE1\r*"),
        ("odd", "hint close hint", "HH"),
        ("odd", "case-3 run", "CC "),
        ("handover", "h1 red-lever", "PH1\r\\>"),
    ];
    for screen in SCREENS {
        for (puzzle, names, keys) in pairs {
            let arguments =
                ["play", "tumble", "--keys", &format!("{puzzle}\r{}", clicks(&format!("close {names}"), screen))];
            let clicked = Home::new().json(&[&arguments, &screen[..]].concat());
            assert_eq!(clicked, bench(puzzle, keys), "{names} on {screen:?}");
        }
    }
}

#[test]
fn a_link_or_a_board_can_be_pasted() {
    let solved = bench("downhill", DOWNHILL);
    let board = solved["board"].as_str().unwrap();
    assert_eq!(bench("downhill", &format!("{{PASTE {board}}}")), solved);
    assert_eq!(bench("downhill", &format!("{{PASTE {DOWNHILL}}}")), solved);
    assert_eq!(bench("downhill", r"\{PASTE hello}"), bench("downhill", r"\"));
    let link = "{PASTE https://www.lodev.org/jstumble/?board=rlerlfrfeelferfeelferfeelferfeelee0_3_2}";
    for keys in [format!("FREE\r{link} "), format!("{link}\r ")] {
        assert_eq!(Home::new().json(&["play", "tumble", "--keys", &keys])["output"], "brbrb", "{keys}");
    }
}

#[test]
fn the_marbles_run_a_right_board_without_changing_the_game() {
    let shown = |surface, keys| Home::new().run(&["play", "tumble", "1", "--terminal", surface, "--keys", keys]);
    assert_has(&shown("vt100", "A{WAIT 20000}"), "Out  BBBBBB");
    assert_eq!(shown("tty33", "A{WAIT 20000}"), shown("tty33", "A"));
    for key in ["", " ", "S", "C ", "D", "{F3}", "{ESC}I "] {
        assert_eq!(bench("counter", &format!("A{{WAIT 3000}}{key}")), bench("counter", &format!("A{key}")), "{key}");
    }
}

#[test]
fn the_next_puzzle_is_offered_only_after_a_solve() {
    let puzzle = |keys| bench("zebra", keys)["puzzle"].clone();
    assert_eq!([puzzle("AF"), puzzle("AO\r\r"), puzzle("F")], ["catch", "catch", "zebra"]);
    assert_eq!(puzzle("O\r\r"), Value::Null);
    assert_has(&Home::new().run(&["play", "tumble", "stairs", "--keys", "AF+\r"]), "27*STAIRS");
}

#[test]
fn the_keypad_alone_can_build_and_run() {
    let keys = "{PAD 3,0}{GO}".to_owned() + &"{PAD 3,2}{PAD 3,0}".repeat(5) + "{GO}";
    assert_eq!(Home::new().json(&["play", "tumble", "--device", "astrocade", "--keys", &keys])["output"], "bbbbbb");
}

#[test]
fn backing_up_takes_away_a_part_or_an_answer() {
    assert_eq!(bench("downhill", r"\/\{F3}")["board"], bench("downhill", r"\/")["board"]);
    let states = ["A", "A{F3}", "A{F3}&"].map(|keys| bench("setreset", keys));
    assert_eq!(states.map(|state| state["solved"] == true && state["helps"] == 1), [true, false, true]);
}

#[test]
fn a_look_at_the_program_leaves_the_board_alone() {
    assert_eq!(bench("zebra", "\\/EE\r"), bench("zebra", "\\/"));
}

#[test]
fn hints_finish_what_the_player_began() {
    let state = bench("downhill", &format!("/{}", "H".repeat(11)));
    assert!(state["solved"] == true && state["board"].as_str().unwrap().starts_with(".../"), "{state}");
}

#[test]
fn a_puzzle_allows_only_its_own_parts() {
    assert_has(&Home::new().run(&["play", "tumble", "downhill", "--keys", "("]), "There are no bits to use.");
}

#[test]
fn a_puzzle_is_found_as_it_was_left_even_on_another_day() {
    let home = Home::new();
    let board = |keys: &str| home.json(&["play", "tumble", "--keys", keys])["board"].clone();
    assert_eq!(board("WALTZ\r(/OZEBRA\r/OWALTZ\r"), board("WALTZ\r(/"));
    let solved = board("1\rA{F2}");
    assert_has(&home.run(&["play", "tumble", "--keys", ""]), "1*DOWNHILL   solved");
    assert_eq!(board("1\r"), solved);
}

#[test]
fn what_the_tools_print_can_be_read_again_and_the_wrong_kind_of_file_is_named() {
    let home = Home::new();
    home.write("out", home.run(&["tumble", "solve", "--sequence", "b{3}r", "--layout"]));
    home.write("p.toml", home.run(&["tumble", "roms", "odd"]));
    assert_eq!(home.json(&["tumble", "run", "out"])["output"], "bbbr");
    assert_has(&home.refusal(1, &["tumble", "run", "p.toml"]), "this is a puzzle");
    assert_has(&home.refusal(1, &["tumble", "solve", "out"]), "this is not a puzzle");
}

#[test]
fn work_on_a_puzzle_outlasts_an_edit_of_its_file() {
    let home = Home::new();
    let puzzle = "format = 1\ntitle = 'Mine'\ngoal = 'One'\n[parts]\nbits = 0\n[[case]]\nblue = 1\noutput = 'b'\n";
    home.write("baudcade/mine.toml", puzzle);
    let before = home.json(&["play", "tumble", "--keys", &format!("MINE\r{DOWNHILL}{{F2}}")]);
    home.write("baudcade/mine.toml", format!("{puzzle}# a note\n"));
    let after = home.json(&["play", "tumble", "--keys", "MINE\r"]);
    assert_eq!((&after["solved"], &after["board"]), (&json!(true), &before["board"]));
}

#[test]
fn a_puzzle_stays_solved_when_its_board_is_spoilt() {
    let home = Home::new();
    let spoilt = home.run(&["play", "tumble", "1", "--keys", &format!("{DOWNHILL}D{{F2}}")]);
    assert_has(&spoilt, "That undoes the solution.");
    home.run(&["play", "tumble", "2", "--keys", "A{F2}"]);
    let list = home.run(&["play", "tumble", "--keys", ""]);
    assert_has(&list, "1*DOWNHILL   solved in 10, par 10");
    assert_has(&list, "2*HANDOVER   solved with help");
    assert_has(&home.run(&["play", "tumble", "--device", "astrocade", "--keys", ""]), "1*DOWNHILL");
}

#[test]
fn a_puzzle_named_on_the_command_line_is_as_it_was_left() {
    let home = Home::new();
    home.run(&["play", "tumble", "downhill", "--keys", &format!("{DOWNHILL}{{F2}}")]);
    assert_eq!(home.json(&["play", "tumble", "1", "--keys", ""])["solved"], true);
}

#[test]
fn a_sheet_says_how_to_set_the_registers_for_its_run() {
    let home = Home::new();
    let case = "[[case]]\nblue = 2\nbefore = { A = 3 }\nafter = { A = 1 }\n";
    home.write("down.toml", format!("format = 1\ntitle = 'Down'\ngoal = 'Count down.'\nregisters = ['A:2']\n{case}"));
    home.run(&["tumble", "solve", "down.toml", "--layout", "-o", "sheet.txt"]);
    assert_has(&home.read("sheet.txt"), "Set A=3. Load 2 blue and 0 red, and press the blue lever.");
}

#[test]
fn a_sheet_explains_the_interceptor_that_is_not_on_the_board() {
    let home = Home::new();
    home.write("gap", format!("...\\\n{}", ".\n".repeat(10)));
    home.run(&["print", "gap", "-o", "gap.txt"]);
    assert_has(&home.read("gap.txt"), "INTERC2 also stands for a way that ends in a free fall.");
}

/// A link that locks a ramp on D1, gives three blue balls, and allows nine more ramps and no bits.
const CHALLENGE: &str = "https://example.org/tumble-together/?code=-C1GKKKKKKKKKK_DA0J2A";

#[test]
fn a_setup_cannot_be_moved_but_its_bits_can_be_turned() {
    let start = bench("fuse", "");
    assert_eq!((&start["total_parts"], &start["fixed"][0]), (&json!(6), &json!("D1")));
    for keys in ["PD1\rD", "PD1\r/", "PH1\rT", "PJ3\rX", "AZ", "{CLICK remove}{CLICK e2}"] {
        assert_eq!(bench("fuse", keys)["board"], start["board"], "{keys}");
    }
    assert_has(&Home::new().run(&["play", "tumble", "fuse", "--keys", "PH1\rD"]), "The ramp on H1 is fixed.");
    assert!(bench("fuse", "PD1\rT")["board"].as_str().unwrap().starts_with("...)"));
    let hinted = bench("fuse", &"H".repeat(25));
    assert_eq!((&hinted["solved"], &hinted["total_parts"]), (&json!(true), &hinted["par"]));
}

#[test]
fn a_challenge_link_is_kept_on_the_free_board_and_by_the_solver() {
    let home = Home::new();
    home.run(&["play", "tumble", CHALLENGE, "--keys", "/{F2}"]);
    home.write("old.sav", include_str!("../fixtures/tumble-setup-v1.sav"));
    assert_has(&home.run(&["play", "--resume", "old.sav", "--keys", "("]), "There are no bits to use.");
    let resumed = home.json(&["play", "--resume", "baudcade/tumble-1.sav", "--keys", "ZPD1\rD"]);
    assert_eq!((&resumed["fixed"], &resumed["total_parts"]), (&json!(["D1"]), &json!(1)));
    let found = home.json(&["tumble", "solve", "--sequence", "bbb", "--setup", CHALLENGE, "--fewest"]);
    assert_eq!((&found["total_parts"], &found["fewest"]), (&json!(10), &json!(true)));
}

#[test]
fn what_is_solved_for_a_setup_passes_the_judge_as_a_board_and_as_a_program() {
    let home = Home::new();
    let found = home.json(&["tumble", "solve", "sorter"]);
    for (form, total) in [("board", &found["total_parts"]), ("program", &Value::Null)] {
        home.write(form, found[form].as_str().unwrap());
        let verdict = home.json(&["tumble", "judge", "sorter", form]);
        assert_eq!((&verdict["solved"], &verdict["total_parts"]), (&json!(true), total), "{form}");
    }
    assert_eq!(home.json(&["play", "tumble", "sorter", "program", "--keys", "M"])["solved"], true);
    assert_has(&home.denial(&["tumble", "judge", "slalom", "board"]), "The set-up's interceptor on D5 must stay");
}

#[test]
fn a_proof_names_what_it_assumes() {
    let home = Home::new();
    let case = "[[case]]\neach = { A = [0, 1] }\nblue = 1\nafter = { A = '1 - A' }";
    home.write(
        "p.toml",
        format!("format = 1\ntitle = 'T'\ngoal = 'G'\nregisters = ['A']\n[parts]\nramps = 1\nbits = 1\n{case}"),
    );
    let arguments = ["tumble", "solve", "p.toml", "--layout"];
    assert_has(&home.denial(&arguments), "The proof assumes that the bits of A are the first bits in reading order");
    let answer: Value = serde_json::from_str(&home.denial(&[&arguments[..], &["--json"]].concat())).unwrap();
    assert!(answer["proven"] == true && answer["assumes"].as_str().unwrap().contains("reading order"));
}

#[test]
fn a_link_with_only_red_balls_starts_at_the_red_lever() {
    let home = Home::new();
    let link = home.json(&["tumble", "solve", "--sequence", "rr", "--layout"])["url"].as_str().unwrap().to_owned();
    assert_eq!(home.json(&["tumble", "run", &link])["output"], "rr");
    assert_eq!(home.json(&["play", "tumble", &link, "--keys", " "])["output"], "rr");
    assert_has(&home.run(&["tumble", "program", &link]), "start: r\n");
}

#[test]
fn the_free_board_keeps_its_number_before_the_second_set() {
    let chosen = |keys| Home::new().json(&["play", "tumble", "--keys", keys]);
    assert_eq!((&chosen("28\r")["puzzle"], &chosen("28\r")["total_parts"]), (&Value::Null, &json!(0)));
    assert_eq!([bench("28", "/"), bench("Free", "/")], [chosen("28\r/"), chosen("FREE\r/")]);
    assert_eq!(chosen("29\r"), bench("29", ""));
    assert_eq!([&chosen("29\r")["puzzle"], &chosen("29\rAF")["puzzle"]], ["slalom", "fuse"]);
}

#[test]
fn a_lesson_in_text_leaves_the_whole_board_in_view() {
    let screen = |keys| Home::new().run(&["play", "tumble", "latch", "--terminal", "vt100", "--keys", keys]);
    let board = |screen: &str| Vec::from_iter(screen.lines().take(12).map(|line| format!("{line:38.38}")));
    let (with, without) = (screen(""), screen("{CLICK lesson}"));
    assert_has(&with, "GEAR BITS AND GEARS");
    assert_has(&with, "Wants output b, L=1.");
    assert!(!without.contains("GEAR BITS AND GEARS"), "{without}");
    assert_eq!(board(&with), board(&without));
}

#[test]
fn a_storage_tube_counts_the_parts_against_par() {
    let arguments = ["play", "tumble", "downhill", "--terminal", "tek4014", "--graphics", "on", "--keys", r"\/"];
    assert_has(&Home::new().run(&arguments), "parts used (par 10):");
}
