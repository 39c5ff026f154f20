//! The text editor, in each game that uses it.

use crate::assert_has;
use crate::support::Home;
use crate::support::pty::Pty;

fn typed(home: &Home, game: &[&str], terminal: &str, keys: &str) -> String {
    home.run(&[&["play"], game, &["--terminal", terminal, "--keys", keys]].concat())
}

#[test]
fn a_bot_is_written_mended_and_fought_on_a_teletype() {
    let home = Home::new();
    let paper = typed(&home, &["dojo"], "tty33", "E MINE\rI\rTAPUOT\r\rC\rS 4/UO/OU\rE\rMINE WALKER\rGEND\r");
    assert_has(&paper, "DID YOU MEAN TAPOUT?");
    assert_has(&paper, "B (WALKER) WINS AFTER 19 STEPS.");
    assert_eq!(home.read("baudcade/mine.rob"), "; Says what this bot does.\nbank main\nmove\ntapout\n");
}

#[test]
fn a_built_in_bot_is_copied_and_the_copy_takes_its_place() {
    let home = Home::new();
    let state = home.json(&["play", "dojo", "walker", "ivy", "--keys", "EA\rS/move/tapout\rE\rS"]);
    assert_eq!((&state["bots"][0], &state["winner"]), (&"walker2".into(), &1.into()));
    assert_eq!(home.files(), ["walker2.rob"]);
}

#[test]
fn a_built_in_bot_is_not_copied_once_every_change_is_undone() {
    for keys in ["S/move/tapout\rU\rE", "{DOWN}xy{F3}{^E}E", "S/move/tapout\rD 1\rQ"] {
        let home = Home::new();
        let state = home.json(&["play", "dojo", "walker", "--keys", &format!("EA\r{keys}\r")]);
        assert_eq!((&state["bots"][0], home.files()), (&"walker".into(), Vec::new()), "{keys}");
    }
}

#[test]
fn a_long_faulty_line_leaves_the_reference_and_the_buttons_in_view() {
    let home = Home::new();
    home.write("baudcade/mine.rob", format!("bank a\nmvoe ; {}\n", "long ".repeat(9)));
    let screen = typed(&home, &["dojo"], "vt100", "E MINE\r{DOWN}");
    for words in ["did you mean move?", "undo  check  help  exit", "tapout"] {
        assert_has(&screen, words);
    }
}

#[test]
fn each_change_is_in_the_file_at_once_and_can_be_undone() {
    for (keys, text) in [
        ("D 2\r", "bank a\nturn 1\n"),
        ("D 2-3\rU\r", "bank a\nmove\nturn 1\n"),
        ("2 tapout\rD 3\r{F3}", "bank a\ntapout\nturn 1\n"),
        ("3\r{DEL}0\rI 2\rmove\r", "bank a\nmove\nmove\nturn 0\n"),
        ("D 1-3\rI\rjunk\r\rQ\r", "bank a\nmove\nturn 1\n"),
    ] {
        let home = Home::new();
        home.write("mine.rob", "bank a\nmove\nturn 1\n");
        typed(&home, &["dojo", "mine.rob"], "vt100", &format!("EA\r{keys}"));
        assert_eq!(home.read("mine.rob"), text, "{keys}");
    }
}

#[test]
fn a_name_cannot_lead_out_of_the_folder() {
    let home = Home::new();
    assert_has(&typed(&home, &["dojo"], "dumb", "E ../x\r"), "has no folder");
}

#[test]
fn a_teletype_can_write_perl_in_either_case() {
    let home = Home::new();
    typed(&home, &["perlwar", "--player", "Ann"], "tty33", "EGOLF\r$\\W\\(A\\)\\!\\-\r\rE\r");
    assert_eq!(home.read("baudcade/golf.pl"), "$W{a}|~\n");
}

#[test]
fn a_marble_program_is_judged_as_it_is_written_and_then_laid_out() {
    let home = Home::new();
    assert_has(&typed(&home, &["tumble", "odd"], "dumb", "E7 0: ijmp 0 9 B\rC\r"), "7  there is no instruction 9");
    let state = home.json(&["play", "tumble", "zebra", "--keys", "ED 4-7\r2 start_blue: R\r3 start_red: B\rE\rM"]);
    assert!(state["solved"] == true && state["board"].is_string(), "{state}");
}

#[test]
fn what_another_program_writes_is_not_overwritten() {
    let (home, mut port) = (Home::new(), Pty::port());
    home.write("mine.rob", "bank a\nmove\n");
    let _program = home.start(home.command(&["play", "dojo", "mine.rob", "--serial", &port.path]));
    port.await_screen("SPACE runs");
    port.send("EA\r");
    port.await_screen("Editing mine.rob");
    home.write("mine.rob", "bank a\nmove\nturn 0\n");
    port.send("2 tapout\r");
    port.await_screen("Another program has changed the file");
    port.send("\r");
    home.await_in("mine.rob", "bank a\ntapout\nturn 0\n");
}

#[test]
fn a_copy_with_errors_is_the_one_that_is_edited_again() {
    let home = Home::new();
    let state = home.json(&["play", "dojo", "walker", "--keys", "EA\rS/move/mvoe\rE\rEA\rS/mvoe/tapout\rE\r"]);
    assert_eq!((&state["bots"][0], home.files()), (&"walker2".into(), vec!["walker2.rob".to_owned()]));
}

#[test]
fn the_screen_says_how_typing_will_be_taken() {
    let screen = |device, keys| {
        Home::new().run(&["play", "perlwar", "--device", device, "--keys", &format!("\r\r\r{{WAIT 2}}EZAP\r{keys}")])
    };
    assert_has(&screen("datadisc", ""), "What you type is inserted.");
    assert_has(&screen("datadisc", "(1\r\rC\r"), "That is only its length.");
    let small = screen("astrocade", "$\\R-$R\r2\r3\r4\r");
    assert_has(&small, r"\A IS A CAPITAL");
    assert_has(&small, r"$\R-$R");
}

#[test]
fn the_cursor_edits_the_text_on_every_screen() {
    for (keys, text) in [
        ("{DOWN}{DOWN}{END} ; on", "bank a\nmove ; on\nturn 1\n"),
        ("{CLICK 2:3}\r", "bank a\nmo\nve\nturn 1\n"),
        ("{CLICK 3:1}{DEL}", "bank a\nmoveturn 1\n"),
        ("{CLICK 2:5}{RIGHT}{LEFT}{LEFT}{DEL}{UP}{HOME};", ";bank a\nmoe\nturn 1\n"),
        ("{CLICK 2:1}{^U}", "bank a\nturn 1\n"),
        ("{CLICK 2:5}\rtapout{F3}x", "bank a\nmove\nx\nturn 1\n"),
        ("{CLICK 1:1}{DEL}{LEFT}{UP}{^E}D 1\r", "move\nturn 1\n"),
        ("{CLICK 2:3}{PASTE A\n\nB}!", "bank a\nmoA\n\nB!ve\nturn 1\n"),
        ("{PASTE bank b\r\n\r\nmove\r\n}", "bank a\nmove\nturn 1\nbank b\n\nmove\n"),
        ("{CLICK 2:3}abc{DOWN}{F3}x", "bank a\nmoxve\nturn 1\n"),
        ("{CLICK 3:5}{DEL}{DEL}{HOME}{F3}x", "bank a\nmove\nturnx 1\n"),
        ("D 1\r{UP}\r", "turn 1\n"),
    ] {
        for device in ["datadisc", "astrocade", "tty"] {
            let home = Home::new();
            home.write("mine.rob", "bank a\nmove\nturn 1\n");
            home.run(&["play", "dojo", "mine.rob", "--device", device, "--keys", &format!("EA\r{keys}")]);
            assert_eq!(home.read("mine.rob").to_lowercase(), text.to_lowercase(), "{keys} on {device}");
        }
    }
}

#[test]
fn an_error_is_marked_as_it_is_typed_with_the_reference_beside_it() {
    let home = Home::new();
    home.write("mine.rob", "bank a\nmove\n");
    insta::assert_snapshot!(typed(&home, &["dojo", "mine.rob"], "vt100", "EA\r{CLICK 2:5}\rtapuot"));
}

#[test]
fn the_cursor_types_either_case_where_the_keyboard_has_one() {
    let home = Home::new();
    home.run(&["play", "perlwar", "--player", "Ann", "--device", "astrocade", "--keys", "EGOLF\r{RIGHT}$\\W\\\\D"]);
    assert_eq!(home.read("baudcade/golf.pl"), "$W\\d\n");
}

#[test]
fn the_pane_shows_all_the_lines_that_fit() {
    let screen = typed(&Home::new(), &["dojo"], "vt100", &format!("E MINE\rI\roops\r{}\r", "move\r".repeat(9)));
    assert_has(&screen, "   1  ; Says");
    assert_has(&screen, "?  4  oops");
}

#[test]
fn a_terminal_reports_clicks_and_pastes() {
    let (home, mut pty) = (Home::new(), Pty::console());
    home.write("mine.rob", "bank a\nmove\n");
    let mut command = home.command(&["play", "dojo", "mine.rob", "--console"]);
    pty.attach(command.env("TERM", "xterm"));
    let _program = home.start(command);
    assert_has(&pty.await_screen("SPACE runs"), "^G help");
    pty.send("EA\r");
    pty.await_screen("Arrows edit");
    pty.send("\x1b[<35;20;3M\x1b[<0;20;3M\x1b[<0;20;3m\x1b[200~\r\rturn 1\x1b[201~");
    assert_eq!(home.await_in("mine.rob", "turn"), "bank a\nmove\n\nturn 1\n");
}
