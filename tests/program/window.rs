//! A real window, under Xvfb.

use crate::support::display::{Display, HEIGHT, WIDTH};
use crate::support::pty::Pty;
use crate::support::{DUEL, DUEL_KEYS, Home, await_text, eventually};
use crate::{assert_has, read_png};

const CARD: u32 = 0xec_e5ce;
const LIT: u32 = 0xff_ec5a;
const CASE: u32 = 0x1e_1b1a;

/// Waits until the window holds a script's screenshot, enlarged and centred, apart from the who line's clock.
fn await_picture(display: &Display, home: &Home, keys: &str, scale: usize, window_width: usize) {
    home.run(&[&DUEL[..], &["--keys", keys, "--screenshot", "wanted.png"]].concat());
    let (width, height, wanted) = read_png(&home.path("wanted.png"));
    let left = (window_width - width * scale) / 2;
    eventually(|| {
        let shown = display.pixels(0..HEIGHT);
        let mut places = (12 * scale..height * scale).flat_map(|y| (0..width * scale).map(move |x| (x, y)));
        let wrong = places.find(|&(x, y)| shown[y * WIDTH + left + x] != wanted[y / scale * width + x / scale]);
        wrong.map_or(Ok(()), |place| Err(format!("the window differs at {place:?}")))
    });
}

#[test]
fn a_whole_game_is_typed_at_full_speed_and_shown_crisply() {
    let (home, display) = (Home::new(), Display::new());
    let (mut program, window) = display.open(&home, &DUEL);
    display.type_text(&DUEL_KEYS[..DUEL_KEYS.len() - 2]);
    display.keys("Right Return");
    home.await_in("log", "ANN wins with 24!");
    let keys = format!("{}→\r", &DUEL_KEYS[..DUEL_KEYS.len() - 2]);
    await_picture(&display, &home, &keys, 2, WIDTH);
    display.tool("xdotool", &["windowsize", &window, "700", "480"]);
    await_picture(&display, &home, &keys, 1, 700);

    display.keys("ctrl+c k Return");
    assert!(program.ending().success());
    assert_eq!(home.read("notices").lines().count(), 1, "the win's beep found no sound card, and said nothing");
}

#[test]
fn a_bout_that_is_running_when_the_window_closes_can_be_resumed() {
    let (home, display) = (Home::new(), Display::new());
    let (mut program, window) = display.open(&home, &["play", "dojo", "walker", "sentry"]);
    display.type_text("s +");
    home.await_in("log", "1600 steps a second");
    display.close(&window);
    assert!(program.ending().success());
    assert_has(&home.read("notices"), "dojo-1.sav");
    assert!(home.json(&["--resume", "--keys", ""])["steps"].as_u64() > Some(0));
}

#[test]
fn a_french_keyboard_loses_nothing() {
    let (home, display) = (Home::new(), Display::new());
    display.tool("setxkbmap", &["fr"]);
    let _program = display.open(&home, &["play", "bloop"]);
    // By key code: shift and the digit row give 2, 1 and 0; the keys at Q, 2 and 0 give a, é and à.
    display.keys("shift+11 shift+10 shift+19 Return 24 11 19 Return");
    assert_has(
        &home.await_in("log", "player 1?"),
        "(1-5)? 2\nLength of tape (1-10, RETURN for 7)? 10\nName of player 1? aéà\n",
    );
}

#[test]
fn f1_lays_a_card_over_the_window_and_f12_takes_a_screenshot() {
    let (home, display) = (Home::new(), Display::new());
    let (_program, window) = display.open(&home, &[]);
    display.keys("F1");
    display.await_pixel(WIDTH / 2, 440, CARD);
    display.keys("F1 F12");
    await_text("screenshot-1.png", || display.tool("xdotool", &["getwindowname", &window]));
    assert_eq!(read_png(&home.path("baudcade/screenshot-1.png")).0, 512);
    eventually(|| if display.pixels(440..441).contains(&CARD) { Err("the card stays".to_owned()) } else { Ok(()) });
}

#[test]
fn a_puzzle_is_solved_by_clicking_the_keypad_alone() {
    let (home, display) = (Home::new(), Display::new());
    let _program = display.open(&home, &["play", "rotate", "--puzzle", "6-3465"]);
    // The button is held until the click has had its effect.
    let click = |row: usize, column: usize, effect: &dyn Fn()| {
        let (x, y) = (1024 + 72 * column, 199 + 116 * row);
        display.tool("xdotool", &["mousemove", &x.to_string(), &y.to_string(), "mousedown", "1"]);
        effect();
        // F8 follows the release in X's queue, so its notice shows that the release has been seen.
        let notices = home.read("notices").lines().count();
        display.tool("xdotool", &["mouseup", "1", "key", "F8"]);
        eventually(|| (home.read("notices").lines().count() > notices).then_some(()).ok_or("no notice".to_owned()));
    };
    let (red, blue) = (1, 2);
    for (number, (shift, row, column)) in (1..).zip([(blue, 1, 1), (red, 1, 2), (blue, 1, 3), (blue, 1, 3)]) {
        let await_rim = |colour| display.await_pixel(989 + 72 * shift, 764, colour);
        click(5, shift, &|| await_rim(LIT));
        click(row, column, &|| _ = home.await_in("log", &format!("MOVE # {number}?")));
        await_rim(CASE);
    }
    home.await_in("log", "WOW! SMARTY!");
}

#[cfg(feature = "sound")]
#[test]
fn the_beep_reaches_the_sound_card() {
    let (home, display) = (Home::new(), Display::new());
    nix::unistd::mkfifo(&home.path("card"), nix::sys::stat::Mode::S_IRWXU).unwrap();
    home.write(
        "alsa.conf",
        format!("pcm.default {{ type file slave.pcm {{ type null }} format raw file {:?} }}", home.path("card")),
    );
    let (card, (sender, heard)) = (home.path("card"), std::sync::mpsc::channel());
    std::thread::spawn(move || {
        // The card is opened once to be asked its format, and again to play.
        let sounds = || {
            std::io::Read::bytes(std::io::BufReader::new(std::fs::File::open(&card).unwrap()))
                .flatten()
                .any(|byte| byte != 0)
        };
        while !sounds() {}
        sender.send(())
    });
    let _program = display.open(&home, &["play", "bloop"]);
    display.type_text("x");
    eventually(|| heard.try_recv().map_err(|_| "silence".to_owned()));
}

#[test]
fn a_display_and_a_teletype_share_a_game() {
    let (home, display, mut port) = (Home::new(), Display::new(), Pty::port());
    let serial = format!("{},tty33,57600", port.path);
    let _program = display.open(&home, &[&DUEL[..], &["--window", "--serial", &serial]].concat());
    display.type_text("2ANN\rBOB\rNBBBR>\r");
    port.await_paper("BOB, RULE");
    port.send("BGGG<\r");
    home.await_in("log", "BOB, rule for BG: BGGG<\nBOB scores 1.");
}

#[test]
fn a_teletype_in_the_window_has_a_roll_of_paper() {
    let (home, display) = (Home::new(), Display::new());
    let _program = display.open(&home, &["--window", "--device", "tty", "--terminal", "tty33"]);
    display.await_pixel(WIDTH / 2, 100, 0xf3_eac8);
    display.type_text("foo\r");
    home.await_in("log", ".FOO\n");
}
