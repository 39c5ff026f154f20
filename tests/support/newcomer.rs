//! What a newcomer types at a Teletype 33 at 110 baud, and how long each may take. A test plays it in emulated time,
//! and a benchmark on a pty.

/// Types some keys, and returns what is printed up to the end of the next prompt.
pub type Teletype<'a> = dyn FnMut(&str) -> String + 'a;

pub const FIRST_SCREEN_SECONDS: f64 = 15.0;
pub const PAGE_SECONDS: f64 = 30.0;
pub const GAME_SECONDS: f64 = 300.0;

const BLOOP: &[&str] = &["1\r", "1", "7\r"];
const ROTATE: &[&str] = &["2\r", "\r"];
const TUMBLE: &[&str] = &["3\r", "1\r"];
const DOJO: &[&str] = &["4\r", "5 7\r"];
const PERLWAR: &[&str] = &["5\r", "\r", "\r", "\r"];

/// Each list or help: its name, the keys that lead to it from the first screen, and the keys that ask for it.
pub const PAGES: &[(&str, &[&[&str]], &str)] = &[
    ("the games", &[], "R\r"),
    ("the monitor's help", &[], "HELP\r"),
    ("the shared keys", &[], "HELP KEYS\r"),
    ("HELP BLOOP", &[], "HELP BLOOP\r"),
    ("HELP ROTATE", &[], "HELP ROTATE\r"),
    ("HELP TUMBLE", &[], "HELP TUMBLE\r"),
    ("HELP DOJO", &[], "HELP DOJO\r"),
    ("HELP PERLWAR", &[], "HELP PERLWAR\r"),
    ("the puzzles", &[], "R TUMBLE\r"),
    ("the puzzles, described", &[&["3\r"]], "?\r"),
    ("the bots", &[], "R DOJO\r"),
    ("the bots, described", &[&["4\r"]], "?\r"),
    ("the snippets", &[PERLWAR], " "),
    ("the snippets, described", &[PERLWAR, &[" "]], "?\r"),
    ("help in Bugs and Loops", &[BLOOP], "\x07"),
    ("help in Rotate", &[ROTATE], "\x07"),
    ("help in Turing Tumble", &[TUMBLE], "\x07"),
    ("help in Robo Dojo", &[DOJO], "\x07"),
    ("help in PerlWar", &[PERLWAR], "\x07"),
    ("Turing Tumble's keys", &[TUMBLE], "?"),
    ("Robo Dojo's keys", &[DOJO], "?"),
    ("PerlWar's keys", &[PERLWAR], "?"),
    ("the options", &[BLOOP], "\x14\r"),
    ("the options, explained", &[BLOOP, &["\x14\r"]], "?"),
    ("the editor's commands", &[DOJO, &["E", "A\r"]], "?\r"),
    ("the editor's reference", &[DOJO, &["E", "A\r"]], "H\r"),
];

/// A first game, from the command at the first screen to the prompt after its ending.
pub type Game = fn(&mut Teletype);

pub const GAMES: &[(&str, Game)] = &[
    ("Bugs and Loops", bloop),
    ("Rotate", rotate),
    ("Turing Tumble", tumble),
    ("Robo Dojo, 5 against 8", |teletype| dojo(teletype, "5 8\r")),
    ("Robo Dojo, 1 against 2", |teletype| dojo(teletype, "1 2\r")),
    ("PerlWar", perlwar),
];

/// Types each in turn, and returns what the last one printed.
pub fn type_all(teletype: &mut Teletype, keys: &[&str]) -> String {
    let mut printed = String::new();
    for keys in keys {
        printed = teletype(keys);
    }
    printed
}

/// What a hint says to try.
fn hint_in(printed: &str) -> &str {
    let (_, hint) = printed.split_once("TRY ").unwrap_or_else(|| panic!("no hint in {printed}"));
    let end = hint.find(" FOR ").or(hint.find('.'));
    &hint[..end.unwrap_or(hint.len())]
}

/// Takes the usual tape and level, reads the first page of help, and then asks for a hint every turn and plays it.
fn bloop(teletype: &mut Teletype) {
    type_all(teletype, BLOOP);
    let mut printed = teletype("\x07");
    while !printed.contains("A PLAYS AGAIN") {
        let advice = teletype(if printed.contains("TO WHICH CELL") { "H" } else { "H\r" });
        let words: Vec<&str> = hint_in(&advice).split([' ', ',']).collect();
        if let ["CELL", cell, _, "STATE", state, ..] = words[..] {
            type_all(teletype, &[cell, state]);
        }
        printed = teletype(&format!("{}\r", words[words.len() - 1]));
    }
}

/// Takes the usual level, reads the first page of help, turns four squares at a venture, resets, and follows the hints.
fn rotate(teletype: &mut Teletype) {
    type_all(teletype, ROTATE);
    let mut printed = type_all(teletype, &["\x07", "A", "B", "F", "G", "R"]);
    while !printed.contains("NEW GAME") {
        let advice = teletype("?");
        printed = teletype(hint_in(&advice));
    }
}

/// Takes the first puzzle, reads the first page of help, lays half the ramps, looks at the board, lays the rest, and
/// runs the balls.
fn tumble(teletype: &mut Teletype) {
    type_all(teletype, TUMBLE);
    let printed = type_all(teletype, &["\x07", "\\", "/", "\\", "/", "\\", "V", "/", "\\", "/", "\\", "/", " "]);
    assert!(printed.contains("RIGHT."), "{printed}");
}

/// Chooses two bots, and lets the bout run to its end at the usual speed. 5 8 is the list's own example. 1 and 2 never
/// hurt each other, so theirs is the longest bout that there can be.
fn dojo(teletype: &mut Teletype, bots: &str) {
    let printed = type_all(teletype, &["4\r", bots, " "]);
    assert!(printed.contains(" AFTER "), "{printed}");
}

/// Takes the usual players, cells and ten rounds, reads the first page of help, chooses LOCUST, which is seldom put
/// out, and presses SPACE until the end.
fn perlwar(teletype: &mut Teletype) {
    type_all(teletype, PERLWAR);
    type_all(teletype, &["\x07", " ", "10\r"]);
    while !teletype(" ").contains("R PLAYS AGAIN") {}
}
