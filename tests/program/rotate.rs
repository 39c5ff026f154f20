//! The sentences of Newman's directions, one by one.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::Home;
use crate::{assert_has, read_png};

/// Its stored answer has six moves, and FHLL solves it in four.
const PUZZLE: [&str; 4] = ["play", "rotate", "--puzzle", "6-3465"];
const START: &str = "ABCDFLHPEIGKMJNO";
/// Level 3 with seed 1.
const SOLVING_CLICKS: &str = "3 b f c";

fn state(keys: &str) -> Value {
    Home::new().json(&[&PUZZLE[..], &["--device", "astrocade", "--keys", keys]].concat())
}

fn counts(keys: &str) -> [u64; 3] {
    let state = state(keys);
    ["moves", "resets", "revealed"].map(|key| state[key].as_u64().unwrap())
}

fn paper(keys: &str) -> String {
    Home::new().run(&[&PUZZLE[..], &["--terminal", "dumb", "--keys", keys]].concat())
}

#[test]
fn a_letter_turns_its_square_unless_it_is_on_the_edge() {
    assert_eq!(state("a")["board"], "FACDLBHPEIGKMJNO");
    assert_eq!(state("DOM"), state(""));
}

#[test]
fn the_special_move_and_all_that_cancels_it() {
    assert_eq!(state("SM")["board"], "ABCDFLHPEIGKJMNO");
    assert_eq!(state("SDA"), state("A"), "a letter in the last column");
    assert_eq!(state("ASTB"), state("B"), "T");
    assert_eq!(state("SMSA")["board"], "FACDLBHPEIGKJMNO", "a second S is ignored");
    assert_eq!(state("SMRSA")["board"], "BACDFLHPEIGKMJNO", "a reset gives another");
    assert_has(&paper("SM"), "SPECIAL MOVE USED.");
}

#[test]
fn t_takes_back_only_a_regular_move_just_made() {
    assert_eq!(state("ABTT"), state("A"));
    assert_eq!(["T", "SAT", "QY/T"].map(|keys| counts(keys)[0]), [0, 1, 1]);
}

#[test]
fn a_reset_reports_the_resets_and_the_total_moves() {
    assert_has(&paper("ABRAR"), "RESET 2. 3 MOVES IN ALL.");
    assert_eq!(counts("ABRA"), [1, 1, 0]);
}

#[test]
fn the_answer_steps_reenters_and_runs() {
    assert_eq!(counts("AQY"), [1, 1, 1]);
    assert_eq!(counts("QY7 {DIV}"), [3, 1, 3]);
    assert_eq!(counts("QY7/QY/"), [1, 2, 2], "seeing a move again reveals nothing new");
    assert_eq!(counts("QY{PAD 5,0}{PAD 1,2}")[2], 2, "on the keypad, G is only a letter");
    assert_eq!(counts("QY\r")[2], 1, "RETURN after Y is habit");
    assert_eq!(counts("QY{WAIT 2000}\r")[2], 6, "and a moment later it is GO");
    for keys in ["QY{GO}", "QYg", "QY11111"] {
        assert_eq!((&state(keys)["board"], counts(keys)[2]), (&json!(START), 6));
        assert!(paper(keys).ends_with("NEW GAME? (Y/N)\n"));
    }
}

#[test]
fn no_to_new_game_keeps_the_puzzle_and_what_was_revealed() {
    assert_eq!(state("ABRAQNN"), state(""));
    assert_eq!(counts("?QY/RQNN"), [0, 0, 2]);
    assert_eq!(state("QNY12\r")["level"], 12);
}

#[test]
fn nothing_else_goes_back() {
    assert_eq!(counts("QY/{F3}{^T}BR"), [0, 2, 1], "B is no option, so it leaves them, and R resets");
}

#[test]
fn the_closing_message_fits_the_result() {
    for (keys, message) in [
        ("FHLL", "WOW! SMARTY!\n4 MOVES, 2 FEWER THAN ME.\nBEST IS 4 MOVES."),
        ("QY1111/?", "TRY "),
        ("AFLBFHLL", "NOT BAD!\n8 MOVES, 2 MORE THAN ME."),
        ("AFLBAFLBFHLL", "YOU GOT THERE."),
        ("AR?FHLL", "1 RESET, 5 MOVES IN ALL.\nBUT I REVEALED 1."),
    ] {
        assert_has(&paper(keys), message);
    }
}

#[test]
fn a_hint_is_a_best_move_and_counts_once() {
    assert_has(&paper("?"), "TRY F.");
    assert_eq!([counts("??")[2], counts("?F?")[2]], [1, 2]);
}

#[test]
fn a_friend_gets_the_same_puzzle_from_its_name() {
    let home = Home::new();
    let mine = home.json(&["play", "rotate", "--level", "9", "--seed", "44", "--keys", ""]);
    assert_eq!(home.json(&["play", "rotate", "--keys", &format!("{}\r", mine["puzzle"].as_str().unwrap())]), mine);
}

#[test]
fn the_solver_takes_a_puzzles_name() {
    let solved = |board| Home::new().run(&["rotate", "solve", board]);
    assert_eq!(solved("8-1234"), solved("AHLDECBKOJFNGIMP"));
}

#[test]
fn bad_boards_and_levels_get_a_clear_message() {
    let home = Home::new();
    assert_has(&home.refusal(2, &["rotate", "solve", "AACDEFGHIJKLMNOP"]), "A is on the board twice");
    assert_has(&home.refusal(2, &["play", "rotate", "--board", "ABCDEFGHIJKLMNO"]), "P is missing");
    for level in ["0", "1000000"] {
        assert_has(&home.refusal(2, &["play", "rotate", "--level", level]), "a level is from 1 to 99");
        assert_has(&home.run(&["play", "rotate", "--keys", &format!("{level}\r")]), "A LEVEL IS FROM 1 TO 99.");
    }
}

#[test]
fn the_screen_has_two_colours_which_change_for_good_with_the_answer() {
    let colours = |keys: &str| {
        let home = Home::new();
        home.run(&[&PUZZLE[..], &["--keys", keys, "--screenshot", "s.png"]].concat());
        let (width, height, pixels) = read_png(&home.path("s.png"));
        assert_eq!((width, height), (160 * 6, 102 * 7));
        HashSet::<u32>::from_iter(pixels)
    };
    assert_eq!(colours(""), HashSet::from([0, 0xff_ffff]));
    assert_eq!(colours("{PAD 5,0}"), HashSet::from([0, 0x77_ff77]), "a pending shift");
    let changed = colours("QYGN");
    assert!(changed.len() == 2 && changed.is_disjoint(&colours("")));
}

#[test]
fn a_typed_letter_sounds_its_note_unless_muted() {
    let home = Home::new();
    let recorded = |more: &[&str]| {
        home.run(&[&PUZZLE[..], &["--keys", "{WAIT 5000}D", "--wav", "s.wav"], more].concat());
        let mut reader = hound::WavReader::open(home.path("s.wav")).unwrap();
        assert_eq!((reader.spec().bits_per_sample, reader.spec().sample_rate), (16, 48_000));
        reader
            .samples::<i16>()
            .map(Result::unwrap)
            .skip(4 * 48_000)
            .skip_while(|&sample| sample == 0)
            .collect::<Vec<_>>()
    };
    // D is the A below middle C: 8064 clocks, or 216.3 samples, a cycle.
    let note = recorded(&[]);
    let rises: Vec<usize> = (150..1450).filter(|&at| note[at - 1] < 0 && note[at] >= 0).collect();
    assert!(rises.len() >= 5 && rises.windows(2).all(|pair| matches!(pair[1] - pair[0], 216 | 217)), "{rises:?}");
    assert_eq!(recorded(&["--mute"]), [0; 0]);
}

#[test]
fn the_key_that_ends_a_pause_makes_no_move() {
    let screen = Home::new().run(&[&PUZZLE[..], &["--device", "astrocade", "--keys", "{PAD 0,1}"]].concat());
    assert_has(&screen, "PAUSED");
    assert_eq!(state("{PAD 0,1}AB"), state("B"));
}

#[test]
fn a_puzzle_is_played_to_its_end_and_on_by_clicks_alone() {
    for surface in [["--device", "datadisc"], ["--device", "astrocade"], ["--terminal", "vt100"]] {
        let after = |names: &str| {
            let keys: String = names.split(' ').map(|name| format!("{{CLICK {name}}}")).collect();
            Home::new().json(&[&["play", "rotate", "--seed", "1", "--keys", &keys], &surface[..]].concat())
        };
        let solved = after(SOLVING_CLICKS);
        assert_eq!((&solved["solved"], &solved["moves"]), (&json!(true), &json!(3)), "{surface:?}");
        assert_eq!(after(&format!("{SOLVING_CLICKS} +"))["level"], 4);
        assert_eq!(after("5 s a t r ? q y space divide q y go n q n y 2")["level"], 2);
    }
}

#[test]
fn a_click_after_s_swaps_a_pair_even_in_the_last_row() {
    assert_eq!(state("{CLICK s}{CLICK m}"), state("SM"));
}

#[test]
fn an_entry_that_does_nothing_says_why() {
    for (keys, reason) in [
        ("ATT", "T TAKES BACK ONLY A TURN JUST MADE."),
        ("D", "D IS NOT AT THE UPPER LEFT"),
        ("SD", "NOTHING IS RIGHT OF D."),
        ("SMS", "THE SPECIAL MOVE IS SPENT."),
        ("A{F3}", "only by T"),
    ] {
        assert_has(&paper(keys), reason);
    }
}

#[test]
fn return_takes_the_usual_level_and_starts_a_new_game_unless_it_is_habit() {
    assert_eq!(Home::new().json(&["play", "rotate", "--keys", "\r"])["level"], 3);
    for keys in ["FHLL\r", "FHLL {GO}"] {
        assert_eq!(state(keys)["solved"], true);
    }
    let next = state("FHLL{WAIT 2000}\r\r");
    assert_eq!((&next["level"], &next["solved"]), (&json!(6), &json!(false)));
}

#[test]
fn directory_counts_moves_as_the_game_does() {
    for (keys, count) in [("?A", "1 move"), ("ABT", "1 move"), ("ARAB", "2 moves")] {
        assert_has(&paper(&format!("{keys}{{F2}}{{^C}}DIRECTORY\r")), &format!("Rotate: 6-3465, {count}\n"));
    }
}
