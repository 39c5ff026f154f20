//! Robo Dojo: its tools, its arena and its debugger.

use serde_json::{Value, json};

use crate::support::Home;
use crate::support::pty::Pty;
use crate::{assert_has, clicks};

const DUEL: [&str; 4] = ["play", "dojo", "hunter", "virus"];

fn state(keys: &str) -> Value {
    Home::new().json(&[&DUEL[..], &["--keys", keys]].concat())
}

fn paper(keys: &str) -> String {
    Home::new().run(&[&DUEL[..], &["--terminal", "dumb", "--keys", keys]].concat())
}

#[test]
fn check_lists_every_error_with_its_place_and_a_suggestion() {
    let home = Home::new();
    home.write("bad.rob", "bank main\nmvoe\nset #21, 1\n");
    home.write("typo.rob", "bank main\nmvoe\nmove\n");
    let report = home.denial(&["dojo", "check", "bad.rob"]);
    assert_has(&report, "bad.rob:2:1: error: mvoe is not an instruction; did you mean move?\nbad.rob:3:5: error:");
    assert_has(&home.run(&["dojo", "check", "typo.rob", "--rules", "original"]), "typo.rob:2:1: warning: mvoe");
    assert_has(&home.refusal(1, &["play", "dojo", "typo.rob", "--keys", ""]), "typo.rob has 1 error");
}

#[test]
fn a_walker_goes_round_the_torus() {
    let bout = Home::new().json(&["dojo", "bout", "walker", "--start", "3,15,E", "--limit", "18"]);
    let bot = json!({ "team": 0, "row": 3, "column": 0, "heading": "E", "active": 1, "infected": false });
    assert_eq!((&bout["steps"], &bout["winner"], &bout["board"]), (&json!(18), &Value::Null, &json!([bot])));
}

#[test]
fn a_bout_says_why_the_last_bot_tapped_out() {
    let home = Home::new();
    home.write("lost.rob", "bank one\ntapout\n");
    assert_has(
        &home.run(&["dojo", "bout", "lost.rob", "walker", "--start", "1,2,E"]),
        "of A at 1,2 tapped out on line A2 (",
    );
}

#[test]
fn the_arena_ends_as_the_bout_tool_does() {
    let bout = Home::new().json(&["dojo", "bout", "hunter", "virus"]);
    assert_eq!(bout["winner"], 1);
    for keys in ["GEND\r", "++++ {WAIT 3000}"] {
        assert_eq!(state(keys)["board"], bout["board"]);
    }
}

#[test]
fn a_step_is_the_same_by_any_road() {
    let direct = state("G2500\r");
    assert_eq!(direct["steps"], 2500);
    for keys in ["G2498\rSS", "G2501\rB", "GEND\rG2400\rG+100\r", "G2500\rG4000\r{F3}", "G2500\r{F3}&"] {
        assert_eq!(state(keys), direct, "{keys}");
    }
}

#[test]
fn a_run_takes_its_time_from_wait_alone() {
    let steps =
        [" ", " {WAIT 1000}", "- {WAIT 1000}", " {WAIT 1000} {WAIT 1000}"].map(|keys| state(keys)["steps"].clone());
    assert_eq!(steps, [0, 400, 160, 400]);
}

#[test]
fn a_breakpoint_stops_the_run_and_shows_the_bot() {
    let paper = paper("KA20\r {WAIT 9000}N");
    for line in ["Bot 1 has reached the breakpoint at A20.", "Banks 1=A1 2=A2", "8 cycles left\n* 20>trans 2, 2"] {
        assert_has(&paper, line);
    }
    assert_has(&paper, "Step 206. hunter: 53 cycles left   21>trans 1, 1");
}

#[test]
fn w_says_why_each_bot_tapped_out() {
    assert_has(&paper("GEND\rW"), "Step 5818: bot 333 of A at 0,14 tapped out on line B13 (ran tapout).");
}

#[test]
fn paper_gets_a_board_every_so_many_steps_and_what_happened_between() {
    let paper = paper("P500\r {WAIT 3000}");
    ["Step 500. Bots:", "Step 1000. Bots:", "A in steps 501 to 1000: built"]
        .iter()
        .for_each(|it| assert_has(&paper, it));
}

#[test]
fn a_change_in_another_editor_is_picked_up_by_a_restart() {
    let (home, mut port) = (Home::new(), Pty::port());
    home.write("mine.rob", "bank main\nmove\n");
    let _program = home.start(home.command(&["play", "dojo", "mine.rob", "walker", "--serial", &port.path]));
    port.await_screen("SPACE runs");
    home.write("mine.rob", "bank main\nmvoe\n");
    port.send("R");
    port.await_screen("has 1 error. Line 2: mvoe");
    home.write("mine.rob", "bank main\ntapout\n");
    port.send("RS");
    port.await_screen("B (walker) wins after 1 step.");
}

#[test]
fn a_tournament_is_the_same_on_any_number_of_threads() {
    let home = Home::new();
    let results = ["1", "5"].map(|threads| {
        let arguments = ["dojo", "tournament", "walker", "hunter", "medic", "virus", "--bouts", "2", "--limit", "9000"];
        home.command(&arguments).arg("--json").env("RAYON_NUM_THREADS", threads).output().unwrap().stdout
    });
    let table = serde_json::from_slice::<Value>(&results[0]).unwrap()["table"].clone();
    assert_eq!(
        (&results[0], &table[3]["bot"], &table[3]["bouts"]["losses"]),
        (&results[1], &json!("walker"), &json!(6))
    );
}

#[test]
fn each_loss_of_a_gauntlet_comes_with_the_command_that_shows_it() {
    let home = Home::new();
    home.write("field/it's mine.rob", home.run(&["dojo", "roms", "hunter"]));
    home.write("field/virus.ROB", home.run(&["dojo", "roms", "virus"]));
    let report = home.run(&["dojo", "tournament", "field", "--gauntlet", "field/it's mine.rob", "--bouts", "2"]);
    let losses: Vec<&str> = report.lines().take_while(|line| !line.is_empty()).collect();
    assert_eq!(losses.len(), 4, "{report}");
    for loss in losses.chunks(2) {
        let steps = loss[0].strip_prefix("it's mine lost to virus at step ").unwrap().trim_end_matches(':');
        assert_has(
            &home.shell(&format!("{} --keys 'GEND{{CR}}'", loss[1])),
            &format!("(virus) wins after {steps} steps"),
        );
    }
}

#[test]
fn a_knockout_gives_byes_to_the_first_named() {
    let cup = Home::new().json(&["dojo", "tournament", "walker", "sentry", "hunter", "--knockout", "--bouts", "1"]);
    assert_eq!((&cup["byes"], &cup["table"][0]["bot"]), (&json!(["walker"]), &json!("hunter")));
}

#[test]
fn what_cannot_be_fought_is_refused_with_the_cause() {
    let home = Home::new();
    home.write("long.rob", "move\n".repeat(20_001));
    for (status, arguments, cause) in [
        (2, "bout ivy ivy ivy ivy ivy", "at most 4 bots"),
        (2, "bout ivy ivy --start 1,1,N --start 1,1,S", "one cell"),
        (2, "bout ivy --start 16,1,N", "0 to 15"),
        (2, "bout ivy --limit 1000001", "1000000"),
        (2, "tournament ivy", "at least 2 bots"),
        (2, "tournament roms roms --bouts 10000", "at most 1000000 bouts in all, not 2760000"),
        (1, "bout ivvy", "ivvy is no file, and nothing built in has that name; did you mean ivy?"),
        (1, "bout long.rob", "the most is 20000 lines"),
    ] {
        let arguments: Vec<&str> = ["dojo"].into_iter().chain(arguments.split(' ')).collect();
        assert_has(&home.refusal(status, &arguments), cause);
    }
}

#[test]
fn a_run_stops_when_the_selected_bot_taps_out() {
    assert_eq!(state("G5700\rD333\r {WAIT 100}")["steps"], 5740);
    assert_has(&paper("G5700\rD411\r {WAIT 900}"), "Step 5791. Bots:");
}

#[test]
fn roms_means_the_built_in_bots_whatever_files_are_about() {
    let (home, arguments) = (Home::new(), ["dojo", "tournament", "roms", "--bouts", "1", "--limit", "6000"]);
    let before = home.json(&arguments)["table"].clone();
    home.write("hunter.rob", "bank a\ntapout\n");
    assert_eq!(home.json(&arguments)["table"], before);
}

#[test]
fn a_resumed_bout_does_not_take_another_file_of_the_same_name_for_its_bot() {
    let home = Home::new();
    home.write("other/mine.rob", "bank a\nmove\n");
    home.write("baudcade/mine.rob", "bank a\ntapout\n");
    home.run(&["play", "dojo", "other/mine.rob", "ivy", "--keys", "{F2}"]);
    assert_eq!(home.json(&["--resume", "--keys", "RS"])["census"], json!([1, 1]));
    home.run(&["--resume", "--keys", "EA\r2 turn 1\rE\r"]);
    assert_eq!(
        [home.read("baudcade/mine.rob"), home.read("baudcade/mine2.rob")],
        ["bank a\ntapout\n", "bank a\nturn 1\n"]
    );
}

#[test]
fn a_printed_round_robin_shows_who_beat_whom() {
    let home = Home::new();
    home.run(&["dojo", "tournament", "walker", "sentry", "hunter", "--bouts", "1", "-o", "t.txt"]);
    assert_has(&home.read("t.txt"), "   1  hunter     +  +\n   2  walker  -     =\n");
}

#[test]
fn a_tournaments_table_outlasts_backing_up_and_fits_the_astrocade() {
    let home = Home::new();
    let arena = ["play", "dojo", "hunter", "virus", "--limit", "9000", "--device", "astrocade", "--keys"];
    assert_has(&home.run(&[&arena[..], &["ST"]].concat()), "1 VIRUS             7-0-0");
    home.run(&[&arena[..], &["ST{F3}{F2}"]].concat());
    assert_has(&home.read("baudcade/dojo-1.sav"), "ROUND ROBIN");
}

#[test]
fn the_first_n_goes_beyond_the_instruction_that_is_shown() {
    let home = Home::new();
    home.write("mine.rob", "bank a\nturn 1\nmove\n");
    let paper = home.run(&["play", "dojo", "mine.rob", "sentry", "--terminal", "dumb", "--keys", "DA\rN"]);
    assert_has(&paper, "Step 5. mine: 18 cycles left    3>move");
}

#[test]
fn a_bot_in_the_folder_stays_live_after_resuming_even_if_it_was_named_by_its_path() {
    let home = Home::new();
    home.write("baudcade/mine.rob", "bank a\nmove\n");
    assert_has(&home.refusal(1, &["dojo", "check", "mine"]), "baudcade/mine.rob?");
    home.run(&["play", "dojo", "baudcade/mine.rob", "ivy", "--keys", "{F2}"]);
    home.write("baudcade/mine.rob", "bank a\ntapout\n");
    assert_eq!(home.json(&["--resume", "--keys", "RG50\r"])["census"][0], 0);
}

#[test]
fn an_error_too_long_for_the_astrocades_rows_is_shown_whole() {
    let home = Home::new();
    home.write("baudcade/mine.rob", "bank a\nmvoe\n");
    let screen = home.run(&["play", "dojo", "--device", "astrocade", "--keys", "7 MINE\r"]);
    assert_has(&screen, "LINE 2");
    assert_has(&screen, "MOVE?");
}

#[test]
fn the_arenas_tournament_has_a_cross_table() {
    let paper = Home::new().run(&["play", "dojo", "walker", "sentry", "scout", "--terminal", "dumb", "--keys", "T"]);
    assert_has(&paper, "Each row's bot won (+)");
}

const SCREENS: [[&str; 2]; 3] = [["--device", "datadisc"], ["--device", "astrocade"], ["--terminal", "vt100"]];

/// A home with a bot of the player's own, which is strong enough for the lower rungs.
fn with_own_bot() -> Home {
    let home = Home::new();
    home.write("baudcade/mine.rob", home.run(&["dojo", "roms", "sensei"]) + "; Mine now.\n");
    home
}

#[test]
fn a_bout_is_played_to_its_end_and_on_to_the_next_by_clicks_alone() {
    for screen in SCREENS {
        let play = |names| Home::new().json(&[&["play", "dojo"], &screen[..], &["--keys", &clicks(names)]].concat());
        assert_eq!(play("hunter virus :start s space + end result"), state("GEND\r"));
        assert_eq!(play("hunter virus :start end u")["bots"], json!(["virus", "sensei"]));
        assert_eq!(play("hunter virus :start end r")["steps"], 0);
        assert_eq!(play("hunter virus :start end o ivy :start")["bots"], json!(["ivy"]));
    }
}

#[test]
fn a_bot_a_team_and_a_line_can_be_clicked_on_every_screen() {
    for screen in SCREENS {
        let home = Home::new();
        home.write("mine.rob", "bank a\nturn 1\nmove\n");
        let arena = [&["play", "dojo", "mine.rob", "sentry", "--start", "3,4,E"], &screen[..], &["--keys"]].concat();
        for bot in ["3,4", "team-a"] {
            let keys = clicks(&format!("{bot} line-a3 space")) + "{WAIT 1000}{CLICK done}{CLICK team-b}";
            assert_eq!(home.json(&[&arena[..], &[&keys]].concat())["steps"], 5, "{screen:?}");
        }
        let keys = "E{CLICK team-a}2 tapout\rE\rS";
        assert_eq!(home.json(&[&arena[..], &[keys]].concat())["winner"], 1, "{screen:?}");
    }
}

#[test]
fn only_a_bot_of_ones_own_in_a_duel_beats_a_rung() {
    let home = with_own_bot();
    home.write("baudcade/copy.rob", home.run(&["dojo", "roms", "sensei"]));
    for (bots, beaten) in [("MINE 5", 1), ("5 MINE", 1), ("COPY 5", 0), ("10 5", 0), ("MINE 5 1", 0)] {
        let list = home.run(&["play", "dojo", "--terminal", "vt100", "--keys", &format!("{bots}\rGEND\rO")]);
        assert_has(&list, &format!("{beaten} of 12 beaten"));
        assert_eq!(list.contains("5*IVY"), beaten == 1, "{list}");
    }
    assert_eq!(home.json(&["play", "dojo", "--keys", "5 MINE\rGEND\rU"])["bots"], json!(["mine", "sandman"]));
    assert_eq!(home.read("baudcade/progress.dat"), "");
}

#[test]
fn the_ladder_is_taken_from_old_saves_and_kept_for_the_next_visit() {
    let home = with_own_bot();
    home.run(&["play", "dojo", "--keys", "MINE 5\rGEND\r{F2}"]);
    let mut port = Pty::port();
    let _program = home.start(home.command(&["play", "dojo", "--serial", &port.path]));
    port.await_screen("1 of 12 beaten");
    port.send("MINE 1\rGEND\r");
    assert_has(&home.await_in("baudcade/progress.dat", "walker = \"mine\""), "ivy = \"mine\"");
}

#[test]
fn a_settled_bout_says_so_offers_its_end_and_names_who_led() {
    let home = Home::new();
    home.write("mine.rob", "bank a\ncreate 0, 1, 0\nturn 1\n");
    home.write("idle.rob", "bank a\njump 0\n");
    let arena = ["play", "dojo", "idle", "mine", "--start", "0,0,N", "--start", "8,8,N", "--keys"];
    let play = |keys, options: &[&str]| home.run(&[&arena[..], &[keys], options].concat());
    let state = |keys| home.json(&[&arena[..], &[keys]].concat());
    let end = state("Z");
    assert_eq!((&end["steps"], &end["settled"], &end["leader"]), (&json!(80_000), &json!(295), &json!(1)));
    assert_eq!([&state("ZG294\r")["settled"], &state("G295\r")["settled"]], [&Value::Null, &json!(295)]);
    let screen = play(" {WAIT 1000}", &["--terminal", "vt100"]);
    assert_has(&screen, "* SETTLED *");
    assert_has(&screen, "Settled at step 295; B (mine) leads. Z goes to the end.");
    assert_has(&play("G300\r", &["--device", "astrocade"]), "SETTLED; B LEADS. Z ENDS.");
    let paper = play("+++ {WAIT 60000}", &["--terminal", "tty33"]);
    assert_has(&paper, "SETTLED; B LEADS. Z ENDS.\nTIED AFTER 80000 STEPS. A 1, B 5. B LED. SETTLED AT 295.");
    assert_has(&play("Z", &["--terminal", "dumb"]), "Tied after 80000 steps. B (mine) led. It settled at step 295.");
}

#[test]
fn a_bout_whose_front_no_longer_moves_offers_its_end_too() {
    let arena = ["play", "dojo", "6", "7", "9", "10", "--limit", "24000", "--terminal", "tty33"];
    let paper = Home::new().run(&[&arena[..], &["--keys", "+++ {WAIT 60000}"]].concat());
    assert_has(&paper, "STEADY; D LEADS. Z ENDS.\nTIED AFTER 24000 STEPS.");
    assert_has(&paper, "D LED.");
}

#[test]
fn each_higher_rung_beats_the_one_below() {
    for (upper, lower) in [("ninja", "sensei"), ("monk", "ninja")] {
        let results = Home::new().json(&["dojo", "tournament", upper, lower, "--bouts", "4", "--limit", "15000"]);
        assert_eq!(results["matches"][0]["victor"], upper);
    }
}

#[test]
fn the_players_own_bots_are_numbered_from_11() {
    let home = with_own_bot();
    assert_eq!(home.json(&["play", "dojo", "--keys", "11 12 13\r"])["bots"], json!(["mine", "ninja", "monk"]));
    assert_eq!(home.json(&["play", "dojo", "--keys", "11 10\rU"])["bots"], json!(["mine", "ninja"]));
}

/// A bot that taps out after so many turns, and so beats any that has fewer.
fn lasting(turns: usize) -> String {
    format!("bank\n{}tapout\n", "turn 1\n".repeat(turns))
}

fn column(table: &Value, key: &str) -> Value {
    table.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn a_hill_fights_only_the_new_pairs_and_drops_its_last() {
    let home = Home::new();
    for (file, turns) in [("hill/a", 2), ("hill/b", 4), ("hill/c", 6), ("new", 5), ("weak", 1)] {
        home.write(&format!("{file}.rob"), lasting(turns));
    }
    let news = "a enters at rank 3.\nb enters at rank 2.\nc enters at rank 1.\n3 new pairs fought.";
    assert_has(&home.run(&["dojo", "hill", "hill", "--size", "3"]), news);
    let news = "a enters.\nb enters at rank 2.\nc enters at rank 1, and a is pushed off.";
    assert_has(&home.run(&["dojo", "hill", "small", "hill", "--size", "2"]), news);
    let hill = home.json(&["dojo", "hill", "hill", "new.rob"]);
    assert_eq!(column(&hill["challenges"][0]["matches"], "score"), json!(["7-0-0", "7-0-0", "0-7-0"]));
    assert_eq!(
        [column(&hill["table"], "bot"), column(&hill["table"], "age")],
        [json!(["c", "new", "b"]), json!([1, 0, 2])]
    );
    assert_eq!(
        (&hill["dropped"], home.read("hill/a.rob"), home.read("hill/new.rob")),
        (&json!(["a"]), lasting(2), lasting(5))
    );

    let again = home.json(&["dojo", "hill", "hill", "new.rob"]);
    assert_eq!((&again["table"], &again["challenges"]), (&hill["table"], &json!([])));
    let whole = home.json(&["dojo", "tournament", "hill/b", "hill/c", "hill/new"]);
    assert_eq!(column(&whole["table"], "bouts"), column(&hill["table"], "bouts"));
    assert_has(&home.run(&["dojo", "hill", "hill", "weak.rob"]), "weak comes last, and does not get on.");
    assert!(!home.path("hill/weak.rob").exists());
}

#[test]
fn a_hill_follows_its_files_and_never_replaces_one() {
    let home = Home::new();
    let table = |words: &[&str]| column(&home.json(&[&["dojo", "hill", "hill"], words].concat())["table"], "bot");
    home.write("mine.rob", lasting(1));
    assert_eq!(table(&["walker", "mine.rob", "--seed", &u64::MAX.to_string()]), json!(["walker", "mine"]));
    home.write("mine.rob", lasting(2));
    assert_eq!(table(&["mine.rob"]), json!(["walker", "mine-2", "mine"]));
    home.write("hill/mine.rob", lasting(3));
    std::fs::rename(home.path("hill/walker.rob"), home.path("hill/rover.rob")).unwrap();
    assert_eq!(table(&[]), json!(["rover", "mine", "mine-2"]));
    assert_eq!(table(&["--size", "2"]), json!(["rover", "mine"]));
    assert_eq!(table(&["--size", "3"]), json!(["rover", "mine"]));
    assert_eq!(table(&["hill/mine-2.rob"]), json!(["rover", "mine", "mine-2"]));
}

#[test]
fn a_hill_says_when_it_is_new_and_a_tournament_when_its_folder_hides_a_bot() {
    let home = Home::new();
    assert_has(&home.run(&["dojo", "hill", "ivy", "walker"]), "in the folder ivy.\nIf you meant the bot ivy,");
    assert!(!home.run(&["dojo", "hill", "ivy"]).contains("new hill"));
    let output = home.command(&["dojo", "tournament", "ivy", "hunter", "--bouts", "1"]).output().unwrap();
    assert_has(&String::from_utf8_lossy(&output.stderr), "taken in place of the built-in ivy.");
}

#[test]
fn a_hill_of_format_1_opens_and_a_damaged_one_is_left_alone() {
    const HILL: &str = include_str!("../fixtures/hill-v1.toml");
    let home = Home::new();
    (1..=3).for_each(|turns| home.write(&format!("hill/{turns}.rob"), lasting(turns)));
    home.write("hill/hill.toml", HILL);
    let hill = home.json(&["dojo", "hill", "hill"]);
    assert_eq!((column(&hill["table"], "bot"), &hill["challenges"]), (json!(["3", "2"]), &json!([])));
    assert_has(&home.refusal(2, &["dojo", "hill", "hill", "--bouts", "3"]), "this hill has 7 bouts a match");
    assert_has(&home.refusal(2, &["dojo", "hill", "hill/1.rob", "ivy"]), "the hill's folder comes first");
    assert_has(&home.refusal(1, &["dojo", "hill", "nowhere"]), "there is no hill in nowhere");
    for (sound, damaged, cause) in [
        ("version = 1", "version = 2\nmore = 1", "format version 2"),
        ("[7, 0, 0]", "[7, 1, 0]", "one whole match"),
        ("size = 2", "size = 1", "cannot have 2 members"),
    ] {
        home.write("hill/hill.toml", HILL.replace(sound, damaged));
        assert_has(&home.refusal(1, &["dojo", "hill", "hill", "ivy"]), cause);
        assert_eq!(home.read("hill/hill.toml"), HILL.replace(sound, damaged));
    }
}

#[test]
fn the_bots_of_a_saved_page_become_files_that_load() {
    let home = Home::new();
    home.write("index.html", "<textarea>Name Große 1.0\nBank\nMove</textarea><script>add(`bank\nmvoe\ndie`)</script>");
    home.write("old/bot.rob", "bank\nmove\n");
    let report = "grosse-1-0: 1 bank, 1 instruction\nbot-2: needs --rules original\n2 bots written to old.\n";
    assert_eq!(home.run(&["dojo", "import", "index.html", "old"]), report);
    assert_has(&home.run(&["dojo", "import", "index.html", "old"]), "0 bots written");
    assert_eq!(home.json(&["dojo", "check", "old", "--rules", "original"])["bots"].as_array().unwrap().len(), 3);
    home.write("empty.html", "<p>No bots.");
    assert_has(&home.refusal(1, &["dojo", "import", "empty.html", "none"]), "empty.html has 0 bots");
}
