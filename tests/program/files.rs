//! Saved games, and the names typed at a device.

use serde_json::json;

use crate::assert_has;
use crate::support::{DUEL, Home};

const BLOOP: &str = include_str!("../fixtures/bloop-v1.sav");
const ROTATE: &str = include_str!("../fixtures/rotate-v1.sav");
const TUMBLE: &str = include_str!("../fixtures/tumble-v1.sav");
const DOJO: &str = include_str!("../fixtures/dojo-v1.sav");
const PERLWAR: &str = include_str!("../fixtures/perlwar-v1.sav");
const AT_OPTIONS: &str = "2\r\r\rNBBBR>\r\x14\r";

fn at_options(home: &Home, keys: &str) -> String {
    home.run(&[&DUEL[..], &["--terminal", "dumb", "--keys", &format!("{AT_OPTIONS}{keys}")]].concat())
}

#[test]
fn version_1_of_each_game_opens_whole() {
    let home = Home::new();
    home.write("b.sav", BLOOP);
    home.write("r.sav", ROTATE);
    let bloop = home.json(&["play", "--resume", "b.sav", "--keys", "&\r"]);
    assert_eq!(bloop["rules"], json!(["BBBB<", "GGRR=", "YGBB>", "BRGG>"]));
    assert_eq!(
        (&bloop["tape"], &bloop["scores"], &bloop["players"]),
        (&json!("BBGY"), &json!([1, 2]), &json!(["Ann", "Bob"]))
    );
    let rotate = home.json(&["play", "--resume", "r.sav", "--keys", ""]);
    assert_eq!((&rotate["solved"], &rotate["moves"], &rotate["revealed"]), (&json!(true), &json!(4), &json!(2)));
}

#[test]
fn version_1_of_each_programming_game_opens_whole() {
    let home = Home::new();
    let state = |text: &str, keys: &str| {
        home.write("game.sav", text);
        home.json(&["play", "--resume", "game.sav", "--keys", keys])
    };
    let tumble = state(TUMBLE, "");
    assert_eq!((&tumble["puzzle"], &tumble["solved"], &tumble["helps"]), (&json!("counter"), &json!(true), &json!(2)));
    assert_eq!(state(TUMBLE, "&")["solved"], false);
    let dojo = state(DOJO, "&");
    assert_eq!((&dojo["steps"], &dojo["census"]), (&json!(2500), &json!([47, 65])));
    let perlwar = state(PERLWAR, "");
    assert_eq!((&perlwar["rounds"], &perlwar["players"][0]["snippets"]), (&json!(2), &json!(2)));
}

#[test]
fn every_kind_of_file_opens_however_an_editor_has_saved_it() {
    let home = Home::new();
    let solved = home.json(&["tumble", "solve", "counter", "--layout"]);
    let resume: &[&str] = &["play", "--resume", "file", "--keys", ""];
    let kinds: [(String, &[&str]); 11] = [
        (BLOOP.into(), resume),
        (TUMBLE.into(), resume),
        (DOJO.into(), resume),
        (PERLWAR.into(), resume),
        ("; Café\nbank a\n\tmove\n\nturn 1\n".into(), &["dojo", "bout", "file", "--limit", "99"]),
        (solved["program"].as_str().unwrap().into(), &["tumble", "run", "file"]),
        (solved["board"].as_str().unwrap().into(), &["tumble", "run", "file"]),
        (format!("{}\n", solved["url"].as_str().unwrap()), &["tumble", "run", "file"]),
        (home.run(&["tumble", "roms", "latch"]), &["tumble", "solve", "file"]),
        ("$E  = 'É';\n\t':1'\n".into(), &["perlwar", "try", "file"]),
        (
            include_str!("../../hw/terminals/adm3a.toml").into(),
            &["play", "rotate", "--terminal", "./file", "--keys", "3\r"],
        ),
    ];
    for (text, arguments) in kinds {
        let state = |bytes: &[u8]| {
            home.write("file", bytes);
            home.json(arguments)
        };
        let notepad = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 = notepad.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let latin1 = text.chars().map(|c| u8::try_from(c).unwrap_or(b'-')).collect();
        let clean = state(text.as_bytes());
        for bytes in [utf16, latin1, notepad.into_bytes(), text.replace('\n', "\r").into(), text.trim_end().into()] {
            assert_eq!(state(&bytes), clean, "{arguments:?}");
        }
    }
}

#[test]
fn blanks_at_the_ends_of_a_saved_games_lines_do_no_harm() {
    let home = Home::new();
    for text in [TUMBLE, DOJO, PERLWAR] {
        let states = [text.to_owned(), text.replace('\n', "  \n")].map(|text| {
            home.write("game.sav", text);
            home.json(&["--resume", "game.sav", "--keys", ""])
        });
        assert_eq!(states[0], states[1]);
    }
}

#[test]
fn a_bad_file_gets_one_message_and_leaves_the_game_alone() {
    for (text, complaint) in [
        ("Dear diary", "bad.sav is not a saved game."),
        (&BLOOP[..BLOOP.len() - 12], "bad.sav is a damaged saved game: line"),
        (&BLOOP.replace("GGRR=", "BBRR="), "move 2, \"3G BBRR=\": BB already has the rule"),
        (&BLOOP.replace("version = 1", "version = 2"), "has format version 2"),
        (ROTATE, "is a game of Rotate"),
    ] {
        let home = Home::new();
        home.write("baudcade/bad.sav", text);
        let paper = at_options(&home, "RBAD\rP");
        assert_has(&paper, complaint);
        assert!(paper.ends_with("Player 1 8, Player 2 0. Purge in 11.\nOption (SPACE goes on):\n"), "{paper}");
    }
}

#[test]
fn typed_names_stay_inside_the_folder() {
    let home = Home::new();
    home.write("secret.txt", "hidden words");
    home.write("baudcade/Notes.TXT", "plain \x1b[2J words");
    std::os::unix::fs::symlink(home.path("secret.txt"), home.path("baudcade/link.txt")).unwrap();
    let outside = home.path("out").display().to_string();
    let paper =
        at_options(&home, &format!("W../out\rW{outside}\rWlink.txt\r\x03TY ../secret.txt\rTY link\rTY nOTES\r"));
    assert_eq!(paper.matches("has no folder").count(), 3, "{paper}");
    assert!(!paper.contains("hidden") && !home.path("out.sav").exists() && home.read("secret.txt") == "hidden words");
    assert_has(&paper, "plain ^[[2J words");
}

#[test]
fn w_and_f_replace_only_their_own_kind() {
    let home = Home::new();
    home.write("baudcade/letter.txt", "Dear Ann");
    let paper = at_options(&home, "Wgame\rWGAME\rFletter\rWLETTER.TXT\rFgame.sav\r");
    assert_has(&paper, "Replaced game.sav.");
    assert_eq!(paper.matches("left alone").count(), 3);
    assert_eq!(
        (home.read("baudcade/letter.txt"), home.files()),
        ("Dear Ann".into(), vec!["game.sav".into(), "letter.txt".into()])
    );
}

#[test]
fn a_script_saves_nothing_by_itself() {
    let home = Home::new();
    at_options(&home, "\x03K\r");
    assert_eq!(home.files(), [""; 0]);
}

#[test]
fn type_can_spell_out_what_a_teletype_lacks() {
    let home = Home::new();
    home.write("baudcade/golf.txt", "$W{a}|~");
    let paper = home.run(&["--terminal", "tty33", "--keys", "TY GOLF\rTY GOLF/EXACT\r"]);
    assert_has(&paper, "$W(A)!-\n");
    assert_has(&paper, "$\\W\\(A\\)\\!\\-\n");
}

#[test]
fn w_keeps_another_game_that_had_the_name() {
    let home = Home::new();
    home.write("baudcade/best.sav", ROTATE);
    assert_has(&at_options(&home, "WBEST\r"), "The game that was in best.sav is now in best-1.sav.");
    assert_eq!(home.read("baudcade/best-1.sav"), ROTATE);
    assert_has(&home.read("baudcade/best.sav"), "BBBR>");
}

#[test]
fn resume_says_when_it_passes_over_a_damaged_game() {
    let home = Home::new();
    home.write("baudcade/a.sav", BLOOP);
    home.write("baudcade/b.sav", &BLOOP[..120]);
    let paper = home.run(&["--resume", "--terminal", "dumb", "--keys", ""]);
    assert!(paper.contains("b.sav is a damaged") && paper.contains("a.sav, from before it"), "{paper}");
}

#[test]
fn any_extension_can_be_left_off_unless_two_files_share_the_name() {
    let home = Home::new();
    ["grub.rob", "twin.pl", "twin.rob"].iter().for_each(|name| home.write(&format!("baudcade/{name}"), "inside"));
    let paper = home.run(&["--terminal", "dumb", "--keys", "TY GRUB\rTY TWIN\r"]);
    assert_has(&paper, "TY GRUB\ninside\n");
    assert_has(&paper, "Say which: twin.pl or twin.rob.");
}
