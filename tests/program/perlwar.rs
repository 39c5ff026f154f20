//! PerlWar: at the terminal, and by mail. The guards are tested beside `hosts::perl`.

use std::process::Stdio;

use nix::sys::signal::Signal;
use serde_json::{Value, json};

use crate::support::pty::Pty;
use crate::support::{Home, eventually};
use crate::{assert_has, clicks};

const TABLE: [&str; 10] = ["play", "perlwar", "--player", "Ann", "--computers", "1", "--size", "12", "--rounds", "2"];

fn table(keys: &str) -> Value {
    Home::new().json(&[&TABLE[..], &["--keys", keys]].concat())
}

fn by_mail(players: &[&str], options: &[&str]) -> Home {
    let (home, players) = (Home::new(), players.iter().flat_map(|name| ["--player", name]).collect::<Vec<_>>());
    home.run(&[&["perlwar", "new", "war", "--seed", "1"], &players[..], options].concat());
    home
}

fn status(id: u32) -> String {
    std::fs::read_to_string(format!("/proc/{id}/status")).unwrap_or_default()
}

/// The processes that this one has started, and those that they have.
fn descendants(id: u32) -> Vec<u32> {
    let ids =
        std::fs::read_dir("/proc").unwrap().flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok());

    let children = ids.filter(|other| status(*other).contains(&format!("\nPPid:\t{id}\n")));
    children.flat_map(|child| [vec![child], descendants(child)].concat()).collect()
}

#[test]
fn a_game_against_the_computer_is_played_to_its_end() {
    let state = table(" HYDRA\r    ");
    assert_eq!(
        (&state["over"], &state["rounds"], &state["winner"]),
        (&json!(true), &json!(2), &json!("Ann")),
        "{state}"
    );
}

#[test]
fn a_cell_at_a_time_comes_to_what_a_round_at_a_time_does() {
    let whole = table(" CRAWLER\r  ");
    assert_eq!(whole["rounds"], 1);
    assert_eq!(table(&format!(" CRAWLER\r {}", "S".repeat(12))), whole);
}

#[test]
fn a_round_can_be_backed_up_and_replayed() {
    assert_eq!(table(" HYDRA\r  {F3}"), table(" HYDRA\r "));
    assert_eq!(table(" HYDRA\r  {F3}&"), table(" HYDRA\r  "));
}

#[test]
fn a_snippet_is_tried_and_its_text_stays_text() {
    let home = Home::new();
    home.write("baudcade/rude.pl", "die\"\\e[2J\\a\";#\x1b[2J\n");
    let paper = home.run(&[&TABLE[..], &["--terminal", "dumb", "--keys", "CRUDE\rT  L"]].concat());
    assert_has(&paper, "In hand: rude, 18 of 60 characters");
    assert_has(&paper, "0 You crashed: ^[[2J^G");
    let report = home.run(&["perlwar", "try", "baudcade/rude.pl"]);
    assert!(!(paper + &report).contains(['\x1b', '\x07']));
}

#[test]
fn blank_lines_after_a_snippet_count_and_are_pointed_out() {
    let home = Home::new();
    home.write("s.pl", "1 \n\n");
    assert_has(&home.run(&["perlwar", "try", "s.pl"]), "3 of 60 characters, with 2 blanks at its ends.");
}

#[test]
fn a_try_explains_a_missing_quote_and_a_minus_that_the_draft_lacks() {
    let tried = |code: &str| Home::new().run(&["perlwar", "try", "-e", code]);
    assert_has(&tried("!3"), "put it in quotes: \"!3\"");
    assert_has(&tried("\"!-1\""), "used a minus, which needs the rules of 0.03");
    assert!(!tried("\"!3\"").contains("in quotes"));
}

#[test]
fn without_perl_the_cure_is_given_and_a_saved_game_still_replays() {
    let home = Home::new();
    home.write("p.sav", include_str!("../fixtures/perlwar-v1.sav"));
    let bare = |arguments: &[&str]| home.command(arguments).env("PATH", home.path("none")).output().unwrap();
    assert_has(&String::from_utf8(bare(&["perlwar", "try", "borg"]).stderr).unwrap(), "sudo apt install perl");
    let replayed = bare(&["--resume", "p.sav", "--json", "--keys", "{F3}{F3}&&"]).stdout;
    assert_eq!(serde_json::from_slice::<Value>(&replayed).unwrap(), home.json(&["--resume", "p.sav", "--keys", ""]));
}

#[test]
fn a_game_by_mail_keeps_entries_secret_and_reports_each_round() {
    let home = by_mail(&["Ann", "Bob"], &["--size", "10", "--rounds", "1"]);
    for (player, snippet) in [("ann", "sitter"), ("bob", "crawler"), ("ANN", "borg")] {
        home.run(&["perlwar", "submit", "war", player, snippet]);
    }
    let standing = home.run(&["perlwar", "show", "war"]);
    assert!(standing.contains("Submitted: Bob, Ann.") && !standing.contains(":1"), "{standing}");
    assert_has(&home.refusal(1, &["perlwar", "submit", "war", "eve", "borg"]), "not one of the people who play");
    assert_has(&home.refusal(1, &["perlwar", "new", "war", "--player", "Eve"]), "is there already");
    let report = home.run(&["perlwar", "round", "war"]);
    assert_has(&report, "Ann entered: $p=1");
    assert_eq!([home.read("war/round-1.txt"), home.run(&["perlwar", "show", "war", "--round", "1"])], [&*report; 2]);
    assert_has(&home.refusal(1, &["perlwar", "round", "war"]), "the game is over");
}

#[test]
fn eight_submissions_at_once_are_all_kept() {
    let names = ["A", "B", "C", "D", "E", "F", "G", "H"];
    let home = by_mail(&names, &[]);
    let submit =
        |name| home.command(&["perlwar", "submit", "war", name, "borg"]).stdout(Stdio::null()).spawn().unwrap();
    assert!(names.map(submit).iter_mut().all(|child| child.wait().unwrap().success()));
    assert_eq!(home.json(&["perlwar", "show", "war"])["submitted"].as_array().unwrap().len(), 8);
}

#[test]
fn a_kill_in_mid_round_loses_no_entry_and_leaves_no_perl() {
    let home = by_mail(&["Ann", "Bob"], &["--time-limit", "10000"]);
    home.write("spin.pl", "1 while 1");
    home.run(&["perlwar", "submit", "war", "ann", "spin.pl"]);
    let mut round = home.start(home.command(&["perlwar", "round", "war"]));
    let is_spinning = |perls: &Vec<u32>| perls.iter().skip(1).any(|&fork| status(fork).contains("State:\tR"));
    let perls = eventually(|| Some(descendants(round.0.id())).filter(is_spinning).ok_or("no perl".to_owned()));
    round.signal(Signal::SIGKILL);
    assert!(!round.ending().success());
    let lives = |id: &u32| std::fs::read(format!("/proc/{id}/cmdline")).is_ok_and(|words| !words.is_empty());
    eventually(|| if perls.iter().any(lives) { Err(format!("{perls:?} live on")) } else { Ok(()) });
    let standing = home.json(&["perlwar", "show", "war"]);
    assert_eq!((&standing["rounds"], &standing["submitted"]), (&json!(0), &json!(["Ann"])));
}

#[test]
fn version_1_of_a_mail_folder_goes_on() {
    let home = Home::new();
    home.write("war/game.sav", include_str!("../fixtures/mail-v1/game.sav"));
    home.write("war/entries.toml", include_str!("../fixtures/mail-v1/entries.toml"));
    let report = home.run(&["perlwar", "round", "war"]);
    ["ROUND 2 OF 3", "Bob entered: \":1\"", "became $p=3"].iter().for_each(|words| assert_has(&report, words));
}

#[test]
fn what_is_beyond_a_limit_is_refused() {
    for (options, cause) in [
        ("--size 1001", "1000"),
        ("--max-length 1001", "1000"),
        ("--rounds 0", "10000"),
        ("--size 1000 --rounds 201", "at most 200000"),
        ("--time-limit 5", "from 10 to 10000"),
        ("--size 3", "cell"),
        ("--rules 0.04", "draft, 0.03"),
        ("--mambo 1001", "from 1 to 1000"),
        ("--rules draft --mambo 2", "a variant of 0.03"),
    ] {
        let arguments = ["perlwar", "run", "--place", "3:ann:borg"].into_iter().chain(options.split(' '));
        assert_has(&Home::new().refusal(2, &arguments.collect::<Vec<_>>()), cause);
    }
}

#[test]
fn a_position_out_of_range_is_told_from_no_instruction() {
    let home = Home::new();
    for (code, deed) in [("'!5000'", "aimed beyond the Array"), ("'!x'", "did nothing")] {
        home.write("s.pl", code);
        assert_has(&home.run(&["perlwar", "try", "s.pl"]), deed);
    }
}

fn clicked(screen: [&str; 2], names: &str) -> String {
    Home::new().run(&[&["play", "perlwar"], &screen[..], &["--keys", &clicks(names)]].concat()).to_uppercase()
}

#[test]
fn a_game_is_played_to_its_end_and_on_to_the_next_by_clicks_alone() {
    let game = "you l1 1 short space hydra space space space space";
    for screen in [["--device", "datadisc"], ["--device", "astrocade"], ["--terminal", "vt100"]] {
        let ending = clicked(screen, game);
        assert_has(&ending, "YOU WIN");
        assert_has(&ending, if screen[1] == "astrocade" { "L1: WON 1 OF 1" } else { "LEVEL 1: WON 1, LOST 0" });
        assert_has(&clicked(screen, &format!("{game} cell-29")), "CELL 29");
        assert_has(&clicked(screen, &format!("{game} r")), "A NEW GAME, AT LEVEL 1");
        assert_has(&clicked(screen, &format!("{game} u")), "A NEW GAME, AT LEVEL 2");
        assert_has(&clicked(screen, "pair 0 long e return"), "0 OF 60 CHARACTERS");
    }
}

#[test]
fn the_first_question_shows_no_list_of_snippets_or_of_guards() {
    let screen = Home::new().run(&["play", "perlwar", "--terminal", "vt100", "--keys", "Ann, Bob"]);
    assert_has(&screen, "Players: Ann, Bob");
    assert!(!screen.contains("CRAWLER") && !screen.contains("guarded by"), "{screen}");
    assert_has(&Home::new().run(&["perlwar", "guards"]), "Snippets are guarded by Safe");
}

#[test]
fn a_result_is_counted_once_however_often_it_is_reached() {
    let home = Home::new();
    home.run(&[&TABLE[..], &["--keys", " HYDRA\r    {F3}{F2}"]].concat());
    let mut port = Pty::port();
    let _program = home.start(home.command(&["play", "--resume", "baudcade/perlwar-1.sav", "--serial", &port.path]));
    port.await_screen("SPACE runs the round");
    port.send(" ");
    port.await_screen("level 2: won 1, lost 0.");
    port.send("U");
    port.await_screen("SPACE chooses");
    assert_has(&home.await_in("baudcade/progress.dat", "[perlwar.levels.2]"), "won = 1");
    let again = Home::new().run(&[&TABLE[..], &["--keys", " HYDRA\r    {F3}&{F3} "]].concat());
    assert_has(&again, "won 1, lost 0");
}

#[test]
fn a_printout_says_what_a_snippet_did_to_itself() {
    let home = Home::new();
    home.write("s.pl", "'!'");
    home.run(&["perlwar", "run", "--place", "0:Ann:s.pl", "--place", "1:Bob:sitter", "-o", "war.txt"]);
    assert_has(&home.read("war.txt"), "Ann had a snippet erase itself in 1 cell.");
}

/// The owner's initial for each occupied cell of an Array, after its number.
fn owners(state: &Value) -> String {
    let cell = |cell: &Value| format!("{}{}", cell["cell"], &cell["owner"].as_str().unwrap()[..1]);
    state["cells"].as_array().unwrap().iter().map(cell).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_tools_play_by_either_rules() {
    let home = Home::new();
    let run = |rules: &[&str], code: &str| {
        let game = ["perlwar", "run", "--size", "6", "--rounds", "1", "-e", &format!("0:ann:{code}"), "-e", "5:bob:1"];
        home.json(&[&game[..], rules].concat())
    };
    for (code, draft, released) in [("':1'", "0a 1a 2a 3a 4a 5b", "0a 1a 5b"), ("'!-1'", "0a 5b", "0a")] {
        assert_eq!([owners(&run(&[], code)), owners(&run(&["--rules", "0.03"], code))], [draft, released]);
    }
    let posing = run(&["--mambo", "3"], "$o=bob");
    assert_eq!((&posing["rules"], &posing["mambo"]), (&json!("0.03"), &json!(3)));
    assert_eq!(posing["cells"][0], json!({ "cell": 0, "owner": "ann", "code": "$o=bob", "facade": "bob" }));
    assert_has(&home.run(&["perlwar", "try", "--rules", "0.03", "mole"]), "and posed as Dummy");
}

#[test]
fn the_rules_are_chosen_at_the_last_question_and_explained_there() {
    let home = Home::new();
    let state = |keys: &str| home.json(&["play", "perlwar", "--keys", &format!("\r\r{keys}\r")]);
    for (keys, rules, mambo) in
        [("", "draft", 0), ("R2\r", "0.03", 0), ("{CLICK r3}", "0.03", 2), ("mambo 5\r0.03\rdraft\r", "draft", 0)]
    {
        let state = state(keys);
        assert_eq!((&state["rules"], &state["mambo"]), (&json!(rules), &json!(mambo)), "{keys}");
    }
    for terminal in ["vt100", "tty33"] {
        let screen = home.run(&["play", "perlwar", "--terminal", terminal, "--keys", "\r\rMAMBO 7\r"]).to_uppercase();
        ["A COPY WAITS A ROUND", "FALLS BY 7"].iter().for_each(|words| assert_has(&screen, words));
    }
}

#[test]
fn the_last_question_fits_the_options_that_were_given() {
    let screen = |terminal| {
        let options = ["--size", "20", "--rounds", "2", "--rules", "0.03", "--terminal", terminal, "--keys", "\r\r"];
        Home::new().run(&[&["play", "perlwar"], &options[..]].concat())
    };
    assert_has(&screen("vt100").replace(' ', ""), "[>ASSET<][SHORT][LONG]");
    assert_has(&screen("tty33"), "(RETURN FOR 20 60 2; R1 FOR THE DRAFT)");
}

#[test]
fn under_mambo_the_hand_is_measured_against_the_length_of_the_round() {
    let options = ["play", "perlwar", "--player", "Ann", "--mambo", "3", "--terminal", "vt100", "--keys", " MOLE\r  "];
    let screen = Home::new().run(&options);
    ["Mambo: length 57", "58 of 57 characters: too long"].iter().for_each(|words| assert_has(&screen, words));
}

#[test]
fn level_4_beats_a_crawler_under_each_rules() {
    for rules in ["draft", "0.03", "mambo"] {
        let keys = format!("\rL4\r1\r{rules}\r20 60 4\r CRAWLER\r{}", " ".repeat(8));
        assert_eq!(Home::new().json(&["play", "perlwar", "--keys", &keys])["winner"], "Camel", "{rules}");
    }
}

#[test]
fn the_users_own_snippets_keep_their_numbers_in_the_list() {
    let home = Home::new();
    home.write("baudcade/mine.pl", "1\n");
    for (number, name) in [(11, "hydra"), (12, "mine"), (13, "blight")] {
        let screen = home.run(&[&TABLE[..], &["--keys", &format!(" {number}\r")]].concat());
        assert_has(&screen, &format!("In hand: {name}"));
    }
}

#[test]
fn a_snippet_comes_from_the_command_line_or_standard_input() {
    let home = by_mail(&["Zoe\u{308}", "Bob"], &[]);
    assert_has(&home.run(&["perlwar", "try", "-e", "-1"]), "returning -1");
    assert_has(&home.run(&["perlwar", "try", "-e", "use integer;7/2"]), "use is forbidden");
    assert_has(&home.shell("echo 6*7 | baudcade perlwar try -"), "3 of 60 characters");
    assert_has(&home.shell("echo 1 | baudcade perlwar run --place 0:a:- --place 1:b:-"), "A tie between a and b");
    assert_has(&home.shell("echo 1 | baudcade perlwar submit war bob -"), "Bob has a snippet");
    for name in ["zoë", "ZOE\u{308}"] {
        assert_has(&home.run(&["perlwar", "submit", "war", name, "-e", "1"]), "Zoë has a snippet");
    }
    assert_has(&home.refusal(1, &["perlwar", "try", "-e", " "]), "is blank");
    assert_has(&home.refusal(2, &["perlwar", "try", "borg", "-e", "1"]), "cannot be used with");
}

#[test]
fn a_submission_that_does_not_compile_is_taken_with_a_warning() {
    let home = by_mail(&["Ann", "Bob"], &[]);
    let warning = |code| {
        let output = home.command(&["perlwar", "submit", "war", "ann", "-e", code]).output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(!warning("1 while 1").contains("the snippet"));
    assert_has(&warning("1+;2"), "does not compile, and will crash when it is run: syntax error");
    assert_has(&home.run(&["perlwar", "round", "war"]), "Ann entered: 1+;2");
}

#[test]
fn a_report_gives_a_snippet_as_its_lines() {
    let (home, code) = (by_mail(&["Ann", "Bob"], &[]), "$x=1;\n\t$_.=2");
    home.run(&["perlwar", "submit", "war", "ann", "-e", code]);
    home.run(&["perlwar", "round", "war"]);
    let report = home.read("war/round-1.txt");
    assert_has(&report, &format!("Ann entered: these 2 lines:\n{code}\n"));
    assert_has(&report, &format!("and became these 2 lines:\n{code}2\n"));
}

#[test]
fn a_game_of_mambo_by_mail_goes_on_from_a_checkpoint() {
    let home = Home::new();
    home.write("war/game.sav", include_str!("../fixtures/perlwar-mambo-v1.sav"));
    let standing = home.run(&["perlwar", "show", "war"]);
    for words in
        ["In round 4 a snippet may have 51", "C=Cy out", "Ann (posing as Bob) in 0-1:", "Bob (posing as ?) in 5:"]
    {
        assert_has(&standing, words);
    }
    assert_has(&home.run(&["perlwar", "round", "war"]), "ROUND 4 OF 5");
    assert_has(&home.refusal(1, &["perlwar", "show", "war", "--round", "2"]), "game-to-2.sav");
    home.write("war/game.sav", home.read("war/game.sav").replace("round = 3", "round = 0"));
    assert_has(&home.refusal(1, &["perlwar", "show", "war"]), "the game has no round 0");
}

#[test]
fn a_game_that_fills_its_file_goes_on_in_another() {
    let home = by_mail(&["Ann"], &["--rules", "0.03", "--size", "1", "--rounds", "1000"]);
    // Each round adds a facade of 2,000 characters, which take 12 bytes each.
    let round = format!("    'begin',\n    '0 \"1\" as \"{}\"',\n", r"\ud83d\udc2a".repeat(2000));
    let rounds = ((16 << 20) - 1000) / round.len();
    let start = home.read("war/game.sav").replace("played = 0", &format!("played = {}", 2 * rounds + 1));
    let moves = format!("moves = [\n    'place 0 Ann: \"$o=chr(1e5+$i)x2e3;1\"',\n{}]", round.repeat(rounds));
    home.write("war/game.sav", start.replace("moves = []", &moves));

    let played = home.run(&["--resume", "war/game.sav", "--terminal", "dumb", "--keys", "P "]);
    assert_has(&played, &format!("round {} begins another", rounds + 1));
    for round in [rounds + 1, rounds + 2] {
        assert_has(&home.run(&["perlwar", "round", "war"]), &format!("ROUND {round} OF 1000"));
    }
    assert!(home.read("war/game.sav").len() < 100_000 && home.path(&format!("war/game-to-{rounds}.sav")).exists());
    assert_has(&home.run(&["perlwar", "show", "war", "--round", "1"]), "Ann entered: $o=chr");
}

#[test]
fn a_report_is_written_only_once_its_round_counts() {
    let home = by_mail(&["Ann", "Bob"], &[]);
    home.write("war/round-1.txt/obstacle", "");
    assert_has(&home.refusal(1, &["perlwar", "round", "war"]), "round 1 has been played, but");
    assert_has(&home.run(&["perlwar", "show", "war", "--round", "1"]), "ROUND 1 OF 10");
}

#[test]
fn a_tournament_ranks_its_snippets_and_each_game_can_be_played_again() {
    let home = Home::new();
    home.write("field/idle.pl", "1\n");
    let terms = "--games 4 --size 10 --rounds 3 --mambo 1 --reenter --seed 5 --json";
    let play = |threads| -> Value {
        let command =
            format!("RAYON_NUM_THREADS={threads} baudcade perlwar tournament field mole -e \"':'.int rand@_\" {terms}");
        serde_json::from_str(&home.shell(&command)).unwrap()
    };
    let result = play(3);
    assert_eq!(result, play(1));
    let (table, games) = (result["table"].as_array().unwrap(), result["games"].as_array().unwrap());
    assert_eq!(
        (&table[0]["snippet"], &table[2]["snippet"], &table[2]["lost"]),
        (&json!("mole"), &json!("idle"), &json!(8))
    );
    assert_eq!(
        (games.len(), &games[0]["cells"], &games[0]["snippets"][0]),
        (12, &games[1]["cells"], &games[1]["snippets"][1])
    );
    for game in games {
        let again: Value =
            serde_json::from_str(&home.shell(&format!("{} --json", game["command"].as_str().unwrap()))).unwrap();
        assert_eq!(json!([again["players"][0]["snippets"], again["players"][1]["snippets"]]), game["census"]);
    }
}

#[test]
fn a_gauntlet_plays_only_the_challengers_matches_and_lists_its_losses() {
    let home = Home::new();
    let options = "perlwar tournament roms --gauntlet sitter --games 1 --size 4 --rounds 1 --losses";
    let options: Vec<&str> = options.split(' ').collect();
    assert_eq!(home.json(&options)["games"].as_array().unwrap().len(), 13);
    assert_has(&home.run(&options), "sitter lost to sniper, 0 to 1:\n  baudcade perlwar run --place");
    assert_has(&home.refusal(2, &["perlwar", "tournament", "borg"]), "2 to 100 snippets");
    assert_has(&home.refusal(2, &["perlwar", "tournament", "borg", "mole", "--size", "1"]), "at least 2 cells");
}
