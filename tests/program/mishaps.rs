//! A disk that fills, and a program that is killed as it writes.

use std::io::Write;
use std::process::Stdio;

use crate::assert_has;
use crate::support::Home;

const DOJO: &str = include_str!("../fixtures/dojo-v1.sav");

/// The limit on a file's size stands in for a full disk. Unless it is ignored, its signal kills the writer in mid-write.
fn with_little_room(home: &Home, signal: &str, keys: &str) -> String {
    let line = format!("trap {signal} XFSZ; ulimit -f 1 -c 0; exec \"$0\" --resume --console");
    let mut command = home.program("bash");
    command.args(["-c", &line, env!("CARGO_BIN_EXE_baudcade")]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(keys.as_bytes()).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

/// The file is as this release writes it, so that the game goes on in it rather than in a new one.
fn saved_bout() -> (Home, String) {
    let home = Home::new();
    home.write("old.sav", DOJO);
    home.run(&["--resume", "old.sav", "--keys", "{F2}"]);
    let text = home.read("baudcade/dojo-1.sav");
    assert!(text.len() > 1024);
    (home, text)
}

#[test]
fn a_full_disk_is_reported_and_spoils_nothing() {
    let (home, before) = saved_bout();
    let bot = "; A comment\n".repeat(100) + "bank a\nmove\n";
    home.write("baudcade/mine.rob", &bot);
    let paper = with_little_room(&home, "''", "SEMINE\rD 1\rE\r");
    assert_has(&paper, "Cannot save the game: File too large.");
    assert_has(&paper, "Cannot write mine.rob: File too large. E again leaves without writing.");
    assert_eq!((home.read("baudcade/dojo-1.sav"), home.read("baudcade/mine.rob")), (before, bot));
    assert_eq!(home.files(), ["dojo-1.sav", "mine.rob"]);
}

#[test]
fn a_kill_in_mid_save_leaves_the_game_before() {
    let (home, before) = saved_bout();
    with_little_room(&home, "-", "S");
    assert_eq!(home.files().len(), 2, "the half-written file shows that the kill came in mid-write");
    assert_eq!(home.read("baudcade/dojo-1.sav"), before);
    assert_eq!(home.json(&["--resume", "--keys", ""])["steps"], 1000);
}
