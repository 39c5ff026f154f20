//! The sentences of BLOOP's document, one by one.

use serde_json::{Value, json};

use crate::support::{DUEL, DUEL_KEYS, Home};
use crate::{assert_has, clicks};

const TWO: &str = "2ANN\rBOB\rN";
/// ANN scores 8, BOB makes a bug, and ANN puts the head on cell 10 and scores 1.
const THREE_TURNS: &str = "BBBR>\rBGBG>\r:RRGYY=\r";
/// A whole game against level 1, from the title with seed 1.
const WINNING_CLICKS: &str = "level-1 1 10 rg r r stay by b r left gr r b right rb b y left";

fn state(keys: &str) -> Value {
    Home::new().json(&[&DUEL[..], &["--device", "datadisc", "--keys", &format!("{TWO}{keys}")]].concat())
}

fn paper(keys: &str) -> String {
    Home::new().run(&[&DUEL[..], &["--terminal", "dumb", "--keys", keys]].concat())
}

fn display(keys: &str) -> String {
    Home::new().run(&[&DUEL[..], &["--device", "datadisc", "--keys", keys]].concat())
}

#[test]
fn the_opening_questions_come_in_order_and_refuse_nonsense() {
    let keys = "03\r11\r4\rANN\rANN\rBOB\r\rXY";
    insta::assert_snapshot!(Home::new().run(&["play", "bloop", "--terminal", "dumb", "--keys", keys]));
}

#[test]
fn a_lone_player_is_you_and_the_program_answers() {
    let game = Home::new().json(&[&DUEL[..], &["--keys", "1BBBR>\r"]].concat());
    assert_eq!(
        (&game["players"], &game["turns"], &game["scores"][0]),
        (&json!(["You", "BLOOP"]), &json!(2), &json!(8))
    );
}

#[test]
fn the_program_places_the_head_after_a_bug() {
    assert_has(&paper("1BBBB=\r"), "I put the head on cell");
}

#[test]
fn the_seed_decides_the_start() {
    let tape = |seed| Home::new().json(&["play", "bloop", "--seed", seed, "--keys", "110\r"])["tape"].clone();
    assert_eq!(tape("5"), tape("5"));
    assert_ne!(tape("5"), tape("6"));
}

#[test]
fn arrow_keys_type_motions_and_a_colon_is_cell_ten() {
    let game = state("bbbr{RIGHT}\rBGBG→\r:RRGYY{DOWN}\r");
    assert_eq!(game["rules"], json!(["BBBR>", "BGBG>", "RGYY="]));
    assert_eq!((&game["tape"], &game["head"], &game["scores"]), (&json!("YRRRRRRRRY"), &json!(10), &json!([9, 0])));
}

#[test]
fn the_game_goes_on_when_every_placement_is_doomed() {
    let rules = "BBBB=,GBGB=,RBRB=,YBYB=";
    let turn = Home::new().json(&["bloop", "turn", "--tape", "B", "--rules", rules, "--place"]);
    assert_eq!((&turn["outcome"], &turn["placed"]["head"], &turn["head"]), (&json!("loop"), &json!(1), &Value::Null));
}

#[test]
fn an_interrupt_waits_for_the_opening_questions() {
    assert!(!display("{ESC}I2ANN\r\r").contains("Option"));
    assert_has(&display(&format!("{{ESC}}I{TWO}")), "Option (SPACE goes on):");
}

#[test]
fn a_waiting_interrupt_shows_and_keeps_the_typed_line() {
    let screen = display(&format!("{TWO}BB{{ESC}}I"));
    assert_has(&screen, "INTERRUPT WAITING");
    assert_has(&screen, "rule for BB: BB\n");
}

#[test]
fn an_interrupt_comes_just_after_the_rule_is_typed() {
    assert_eq!(state("{ESC}IBBBR>\r")["scores"], json!([0, 0]));
    assert_eq!(state("{ESC}IBBBR>\r ")["scores"], json!([8, 0]));
}

#[test]
fn backing_up_in_mid_turn_is_illegal_and_brings_another_interrupt() {
    assert_has(&paper(&format!("{TWO}\x03REE\rBBBR>\rB")), "illegal");
    assert_eq!(state("{ESC}IBBBR>\rB ")["turns"], 1);
    assert_eq!(state("{ESC}IBBBR>\rB B ")["turns"], 0);
}

#[test]
fn the_end_of_the_game_opens_the_options_and_then_exits() {
    assert_has(&paper(DUEL_KEYS), "ANN wins with 24!");
    assert_has(
        &paper(&format!("{DUEL_KEYS} CON\r")),
        "EXIT\n^C\nSTART plays again, GAMES for others, HELP explains, KJOB leaves.\n.CON\nCAN'T CONTINUE\n?\n",
    );
    assert_eq!(state(&format!("{}B ", &DUEL_KEYS[TWO.len()..]))["scores"], json!([16, 2]));
}

#[test]
fn ampersand_replays_rules_and_placements() {
    let backed_up = format!("{THREE_TURNS}{{ESC}}I\rBBB ");
    assert_eq!(state(&backed_up)["turns"], 0);
    assert_eq!(state(&format!("{backed_up}&\r&\r&&\r")), state(THREE_TURNS));
    assert_eq!(state(&format!("{backed_up}&\r&\r:R&\r")), state(THREE_TURNS), "the placement typed by hand");
    assert_eq!(state(&format!("{backed_up}&\r&\r1R&\r"))["turns"], 2, "another placement");
}

#[test]
fn a_typed_rule_ends_the_replay_but_an_illegal_one_does_not() {
    let backed_up = format!("{THREE_TURNS}{{ESC}}I\rBBB ");
    assert_eq!(state(&format!("{backed_up}BBBR>\r&\r"))["turns"], 1);
    assert_eq!(state(&format!("{backed_up}&\rBBGG=\r&\r"))["turns"], 2);
}

#[test]
fn restoring_overrides_the_opening_and_starts_at_the_beginning() {
    let home = Home::new();
    home.run(&[&DUEL[..], &["--keys", &format!("{TWO}{THREE_TURNS}{{ESC}}I\rWDuel\r")]].concat());
    let restored = |keys: &str| home.json(&["play", "bloop", "--keys", &format!("{{ESC}}I13\rRDUEL\r {keys}")]);
    assert_eq!(restored(""), state(""));
    assert_eq!(restored("&\r&\r&&\r"), state(THREE_TURNS));
}

#[test]
fn the_back_up_key_skips_the_programs_turn() {
    assert_eq!(Home::new().json(&[&DUEL[..], &["--keys", "1BBBR>\r{F3}"]].concat())["turns"], 0);
}

#[test]
fn t_and_d_switch_the_page_printer_and_p_prints_anywhere() {
    let narrated = |options: &str| display(&format!("{TWO}{{ESC}}I\r{options} BBBR>\r")).contains("R R[G] state B");
    assert_eq!(["", "T", "TD"].map(narrated), [false, true, false]);
    assert_has(&display(&format!("{TWO}{{ESC}}I\rP")), "Tape  Y[B]B B B B B B B G  state B");
}

#[test]
fn s_sets_a_configuration_and_l_a_level() {
    let game = state("BBBR>\r{ESC}I\rSGG 9 R\rGGY 3 R\r RYBB<\r");
    assert_eq!((&game["tape"], &game["head"], &game["scores"]), (&json!("GGB"), &json!(2), &json!([8, 1])));
    assert_has(&paper("1\x14\rL6\r2\r"), "gives up.\nLevel (1 gentle, 5 nasty): 2\nI play at level 2.");
}

#[test]
fn f_writes_each_turn_with_its_tape() {
    let home = Home::new();
    home.run(&[&DUEL[..], &["--keys", &format!("{TWO}{THREE_TURNS}{{ESC}}I\rFrecord\r")]].concat());
    insta::assert_snapshot!(home.read("baudcade/record.txt"));
}

#[test]
fn a_teletype_can_type_lower_case_with_the_escape() {
    let game = Home::new().json(&[&DUEL[..], &["--terminal", "tty33", "--keys", "2\\ANN\rBOB\rN"]].concat());
    assert_eq!(game["players"], json!(["Ann", "BOB"]));
}

#[test]
fn a_bad_position_is_a_mistake_of_usage() {
    let refusal = |more: &[&str]| Home::new().refusal(2, &[&["bloop", "turn", "--state", "B"], more].concat());
    assert_has(&refusal(&["--tape", "BG", "--head", "3"]), "there is no cell 3: the cells are 1 to 2");
    assert_has(&refusal(&["--tape", "BX", "--head", "1"]), "'X' is not one of");
    assert_has(&refusal(&["--tape", "B", "--head", "1", "--rules", "BBBB=", "--rule", "BBGG="]), "BB already has");
}

#[test]
fn ten_typed_in_full_is_cell_ten_and_the_back_up_key_withdraws_a_placement() {
    assert_eq!(state("BBBR>\rBGBG>\r10R")["head"], 10);
    assert_eq!(state("BBBR>\rBGBG>\r3R{F3}"), state("BBBR>\rBGBG>\r"));
}

#[test]
fn only_a_prompt_return_is_habit() {
    let tape = |keys| Home::new().json(&["play", "bloop", "--keys", keys])["tape"].as_str().map(str::len);
    assert_eq!([tape("1{WAIT 300}\r"), tape("1{WAIT 2000}\r")], [None, Some(7)]);
}

#[test]
fn a_game_is_played_to_its_end_and_again_by_clicks_alone() {
    for surface in [["--device", "datadisc"], ["--device", "astrocade"], ["--terminal", "vt100"]] {
        let after = |names: &str| {
            Home::new().json(&[&["play", "bloop", "--seed", "1", "--keys", &clicks(names)], &surface[..]].concat())
        };
        assert_eq!(after(WINNING_CLICKS)["winner"], "You", "{surface:?}");
        let again = after(&format!("{WINNING_CLICKS} v space - p q a 2 10 return return n"));
        assert_eq!((&again["players"], &again["turns"]), (&json!(["Player 1", "Player 2"]), &json!(0)));
    }
}

#[test]
fn clicks_build_any_rule_and_place_the_head() {
    assert_eq!(state(&clicks("b r right bg b g right 10 r y y stay")), state(THREE_TURNS));
    assert_eq!(state(&format!("{}GG<", clicks("rr"))), state("RRGG<\r"), "keys finish what a click began");
    assert_eq!(state(&format!("{}{{F3}}BR>\r", clicks("rr g"))), state("BBBR>\r"), "the back-up key withdraws it");
    let on_a_pair_with_a_rule = "BBBB=\r2B";
    assert_eq!(state(&format!("{on_a_pair_with_a_rule}{}", clicks("g y r r left")))["rules"][1], "GYRR<");
}

#[test]
fn three_characters_complete_the_waiting_pair() {
    assert_eq!(state("br>\rBG>\r:RYY=\r"), state(THREE_TURNS));
    assert_has(&paper(&format!("{TWO}BB=\r2BRR>\r")), "BB already has the rule");
}

#[test]
fn a_rule_for_another_pair_is_previewed_with_a_warning_and_then_explained() {
    let screen = |keys: &str| Home::new().run(&[&DUEL[..], &["--terminal", "vt100", "--keys", keys]].concat());
    assert_has(&screen(&format!("{TWO}R")), "[R··]");
    assert_has(&screen(&format!("{TWO}RRGG<")), "The machine waits on BB, so a rule for RR scores nothing.");
    assert_has(&screen(&format!("{TWO}BR>\rBBG")), "BB has a rule already.");
    assert_has(&paper(&format!("{TWO}RRGG<\r")), "the machine waits on BB, and that rule is for RR.");
}

#[test]
fn a_loop_is_not_called_a_bug() {
    assert_has(&display(&format!("{TWO}BB=\r")), "That was a loop");
    assert_has(&display(&format!("{TWO}BR>\rBG>\r")), "That was a bug");
}

#[test]
fn a_hint_scores_what_it_says_and_plays_nothing() {
    for before in ["", "BB=\r2G"] {
        let text = paper(&format!("{TWO}{before}H\r"));
        let hint: Vec<&str> = text.rsplit_once("Try ").unwrap().1.split([' ', '.']).collect();
        let rule = hint[0].replace(['v', 'V'], "=");
        let scores = &state(&format!("{before}H\r{rule}\r"))["scores"];
        assert_eq!(scores[usize::from(!before.is_empty())].to_string(), hint[4], "{text}");
    }
    assert_has(&paper(&format!("{TWO}BB=\rH")), "Try cell ");
}

#[test]
fn a_review_steps_through_runs_and_changes_nothing() {
    assert_has(&paper(&format!("{TWO}BB=\rV ")), "The same as at the start: a loop.");
    assert_has(&paper(&format!("{TWO}{THREE_TURNS}V\rP ")), "The head is off the tape: a bug.");
    assert_has(&paper(&format!("{DUEL_KEYS}V")), "Turn 5: ANN played RYRB");
    assert_eq!(state(&format!("{THREE_TURNS}V\rPPP  -QRR<\r")), state(&format!("{THREE_TURNS}RR<\r")));
}

#[test]
fn one_key_sets_the_level_until_the_first_rule_and_start_keeps_it() {
    assert_has(&paper("-1--+"), "I play at level 3.");
    assert!(!paper("1BR>\r-\r").contains("level 4"));
    assert_has(&paper("1\x14\rL1\r \x03START\rY\r1"), "I play at level 1 of 5");
}
