//! The monitor's commands, and the DataDisc's own.

use crate::support::{DUEL, Home};
use crate::{assert_has, read_png};

fn display(keys: &str) -> String {
    Home::new().run(&["--device", "datadisc", "--keys", keys])
}

#[test]
fn the_replies_are_those_of_waits() {
    let keys = "\rfoo\rRE\rCON\rR CHESS\rRUN SYS:BLOOP\r1\x03S\r\x03di sys:\rhelp ree\rk\r";
    insta::assert_snapshot!(Home::new().run(&["--device", "tty", "--terminal", "dumb", "--keys", keys]));
}

#[test]
fn the_utilities_leave_a_stopped_game_alone() {
    let keys = "2\r\r\rNBBBR>\r\x03DI\rHELP\rXS\rSP TTY:\rTY NONE\rCON\rBGGG<\r";
    assert_eq!(Home::new().json(&[&DUEL[..], &["--keys", keys]].concat())["scores"], serde_json::json!([8, 1]));
}

#[test]
fn long_help_comes_a_page_at_a_time() {
    let screen = |keys| Home::new().run(&["--keys", keys]);
    assert_has(&screen("HELP BLOOP\r "), "A WORKED TURN");
    assert_has(&screen("HELP BLOOP\r"), "SPACE turns the page");
    assert_has(&screen("HELP BLOOP\r  "), "OPTIONS. ESC I");
    assert_has(&screen("HELP BLOOP\rR ROTATE\r"), "LEVEL (1-99");
}

#[test]
fn a_game_brings_up_its_home_unless_a_device_was_chosen() {
    let size = |more: &[&str]| {
        let home = Home::new();
        home.run(&[&["--screenshot", "s.png"], more].concat());
        let (width, height, _) = read_png(&home.path("s.png"));
        (width, height)
    };
    assert_eq!(size(&["--keys", "R ROTATE\r"]), (960, 714));
    assert_eq!(size(&["--keys", "R ROTATE\r\x03R BLOOP\r"]), (512, 480));
    assert_eq!(size(&["--keys", "R ROTATE\r", "--device", "datadisc"]), (512, 480));
    assert_eq!(size(&["--keys", "DEV ASTRO\rR BLOOP\r"]), (960, 714));
}

#[test]
fn esc_and_break_commands_act_on_the_display() {
    assert_has(&display("{BREAK}W{ESC}W"), "Take Me I'm Yours!");
    assert_has(&display("{ESC}"), "The next key is a display command");
    assert_eq!(display("{ESC} "), display(""));
    assert!(!display("{BREAK}W").contains("Take Me"));
    assert_has(&display("{BREAK}Fab{ESC}Fcd"), ".ABcd");
    assert!(!display("{ESC}OFOO\r").contains("FOO?"));
    assert_eq!(display("{ESC}1G{ESC}1L{ESC}30Y").lines().nth(29), Some(" ."));

    let home = Home::new();
    home.run(&["--keys", "{BREAK}C", "--screenshot", "s.png"]);
    let (.., pixels) = read_png(&home.path("s.png"));
    assert!(pixels[0] == 0x00_ff30 && pixels.iter().all(|&pixel| pixel == 0 || pixel == 0x00_ff30));
}

#[test]
fn held_output_waits_to_be_released() {
    assert!(display("{PAUSE}FOO\r").contains("→HOLDING←") && !display("{PAUSE}FOO\r").contains("FOO?"));
    assert_has(&display("{PAUSE}FOO\r{PAUSE}"), "FOO?");
}

#[test]
fn a_mistake_beeps_for_three_quarters_of_a_second() {
    let home = Home::new();
    home.run(&["play", "bloop", "--keys", "x", "--wav", "s.wav"]);
    let samples: Vec<i16> = hound::WavReader::open(home.path("s.wav")).unwrap().samples().map(Result::unwrap).collect();
    assert!(samples.len() == 36_000 && samples.iter().any(|&sample| sample > 5000));
}

#[test]
fn options_that_contradict_are_mistakes_of_usage() {
    let home = Home::new();
    assert_has(&home.refusal(2, &["--keys", "", "--console"]), "--keys plays with no window");
    assert_has(&home.refusal(2, &["play", "bloop", "--json"]), "go with --keys");
    assert_has(&home.refusal(2, &["--console", "--device", "astrocade"]), "needs --window");
    assert_has(&home.refusal(2, &["--keys", "", "--terminal", "vt9000"]), "adm3a, dm2500");
    assert_has(&home.refusal(1, &["--window"]), "no display to open a window on; --console");
}

#[test]
fn the_first_screen_takes_a_number_a_title_the_arrows_or_a_click() {
    for (keys, game) in [
        ("1\r", "bloop"),
        ("{DOWN}{DOWN}\r", "rotate"),
        ("{UP}\r", "perlwar"),
        ("R TURING TUMBLE\r", "tumble"),
        ("{CLICK dojo}", "dojo"),
    ] {
        for device in ["datadisc", "astrocade", "tty"] {
            assert_eq!(Home::new().json(&["--device", device, "--keys", keys])["game"], game, "{keys} on {device}");
        }
    }
    assert_has(&display("?\r"), "The monitor's commands");
    assert!(!display("quit\r").contains("QUIT?"));
}

#[test]
fn the_hint_line_and_the_pages_of_help_can_be_clicked() {
    let help = display("R ROTATE\r{CLICK help}");
    assert_eq!(help, display("R ROTATE\r{F1}"));
    assert_ne!(help, display("R ROTATE\r{CLICK help}{CLICK more}"));
    assert_eq!(help, display("R ROTATE\r{CLICK help}{WHEELDOWN}{WHEELUP}"));
    assert_eq!(display("R ROTATE\r{CLICK stop}"), display("R ROTATE\r{^C}"));
}

#[test]
fn resume_takes_the_name_of_a_game() {
    let home = Home::new();
    home.run(&["play", "rotate", "--level", "5", "--keys", "A{F2}"]);
    home.run(&[&DUEL[..], &["--keys", "2\r\r\rNBBBR>\r{F2}"]].concat());
    assert_eq!(home.json(&["--keys", "RESUME ROTATE\r"])["game"], "rotate");
}
