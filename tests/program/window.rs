//! A real window, under Xvfb.

use crate::support::display::{Display, HEIGHT, WIDTH, hot_spots};
use crate::support::pty::Pty;
use crate::support::{DUEL, DUEL_KEYS, Home, Running, await_text, eventually};
use crate::{assert_has, read_png};

const CARD: u32 = 0xec_e5ce;

/// Waits until the sharp look shows a script's screenshot, enlarged, apart from the who line's clock.
fn await_picture(display: &Display, home: &Home, keys: &str, scale: usize, window_width: usize) {
    home.run(&[&DUEL[..], &["--keys", keys, "--screenshot", "wanted.png"]].concat());
    let (width, height, wanted) = read_png(&home.path("wanted.png"));
    let left = (window_width - width * scale) / 2;
    eventually(|| {
        let shown = display.pixels(0..height * scale);
        let mut places = (12 * scale..height * scale).flat_map(|y| (0..width * scale).map(move |x| (x, y)));
        let wrong = places.find(|&(x, y)| shown[y * WIDTH + left + x] != wanted[y / scale * width + x / scale]);
        wrong.map_or(Ok(()), |place| Err(format!("the window differs at {place:?}")))
    });
}

/// Waits until some rows of the window are, or are no longer, as they were.
fn await_rows(display: &Display, rows: std::ops::Range<usize>, before: &[u32], are_same: bool) {
    let is_so = || (display.pixels(rows.clone()) == before) == are_same;
    eventually(|| is_so().then_some(()).ok_or(format!("waiting for the rows to be the same: {are_same}")));
}

#[test]
fn a_whole_game_is_typed_at_full_speed_and_shown_crisply() {
    let (home, display) = (Home::new(), Display::new());
    let (mut program, window) = display.open(&home, &DUEL);
    display.keys("F7");
    display.type_text(&DUEL_KEYS[..DUEL_KEYS.len() - 2]);
    display.keys("Right Return");
    home.await_in("log", "ANN wins with 24!");
    let keys = format!("{}→\r", &DUEL_KEYS[..DUEL_KEYS.len() - 2]);
    display.tool("xdotool", &["windowsize", &window, "1400", "960"]);
    await_picture(&display, &home, &keys, 2, 1400);
    display.tool("xdotool", &["windowsize", &window, "800", "480"]);
    await_picture(&display, &home, &keys, 1, 800);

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
fn control_keys_follow_the_caps_of_french_and_russian_keyboards() {
    // By key code: W is at 52 in France, and Russia has its own letter at C, which is 54.
    for (layout, keys, reply) in [("fr", "ctrl+52", "Saved"), ("ru", "ctrl+54", "↑C")] {
        let (home, display) = (Home::new(), Display::new());
        display.tool("setxkbmap", &[layout]);
        let _program = display.open(&home, &["play", "rotate", "--level", "3", "--device", "datadisc"]);
        display.keys(keys);
        home.await_in("log", reply);
    }
}

#[test]
fn dead_keys_altgr_and_the_number_pad_type_what_they_say() {
    let (home, display) = (Home::new(), Display::new());
    display.tool("setxkbmap", &["de"]);
    let _program = display.open(&home, &[]);
    // By key code: the dead circumflex and a space; AltGr and Q; the pad's 4 with NumLock off.
    display.keys("49 65 108+24 83 Return");
    home.await_in("log", ".^@←\n");
}

#[test]
fn control_is_not_left_down_when_it_is_released_in_another_window() {
    let (home, display) = (Home::new(), Display::new());
    let (_program, window) = display.open(&home, &[]);
    let other = display.add_window();
    let steps = format!("keydown ctrl windowfocus --sync {} keyup ctrl windowfocus --sync {window}", other.1);
    display.tool("xdotool", &steps.split(' ').collect::<Vec<_>>());
    display.type_text("cat\r");
    home.await_in("log", ".cat\n");
}

#[test]
fn the_clipboard_is_pasted_in_its_turn_among_the_keys() {
    let (home, display) = (Home::new(), Display::new());
    let _program = display.open(&home, &[]);
    display.keys("ctrl+v");
    home.await_in("notices", "There is no text to paste.");
    home.write("text", "ell");
    let mut holder = home.program("xsel");
    holder.args(["--clipboard", "--input", "--nodetach"]).env("DISPLAY", &display.name);
    let _holder = Running(holder.stdin(std::fs::File::open(home.path("text")).unwrap()).spawn().unwrap());
    await_text("ell", || display.tool("xsel", &["--clipboard", "--output"]));
    display.keys("y ctrl+v s shift+Insert Return");
    home.await_in("log", ".yellsell\n");
}

#[test]
fn f10_lays_a_card_over_the_window_and_f12_takes_a_screenshot_in_the_present_look() {
    let (home, display) = (Home::new(), Display::new());
    let (_program, window) = display.open(&home, &[]);
    let has_card = || display.pixels(HEIGHT / 2..HEIGHT / 2 + 1).contains(&CARD);
    let await_card =
        |wanted: bool| eventually(|| (has_card() == wanted).then_some(()).ok_or(format!("card: {}", !wanted)));
    display.keys("F10");
    await_card(true);
    display.keys("F10 F12");
    await_card(false);
    await_text("screenshot-1.png", || display.tool("xdotool", &["getwindowname", &window]));
    assert_eq!(read_png(&home.path("baudcade/screenshot-1.png")).1, 1080);
    display.click(&home, "window look");
    display.keys("F12");
    home.await_in("notices", "screenshot-2.png");
    assert_eq!(read_png(&home.path("baudcade/screenshot-2.png")).1, 480);
    display.click(&home, "window keys");
    await_card(true);
}

#[test]
fn a_puzzle_is_solved_by_clicking_the_keypad_alone() {
    let (home, display) = (Home::new(), Display::new());
    let _program = display.open(&home, &["play", "rotate", "--puzzle", "6-3465"]);
    for (number, keys) in (1..).zip([&["5,2", "1,1"][..], &["5,1", "1,2"], &["5,2", "1,3"], &["L"]]) {
        for key in keys {
            display.click(&home, &format!("pad {key}"));
        }
        home.await_in("log", &format!("MOVE # {number}?"));
    }
    home.await_in("log", "WOW! SMARTY!");
}

#[test]
fn what_is_under_the_pointer_is_highlighted_until_it_leaves() {
    let (home, display) = (Home::new(), Display::new());
    let _program = display.open(&home, &["play", "rotate", "--level", "3"]);
    let [x, y] = display.await_spot(&home, "pad 5,3");
    let before = display.pixels(y..y + 1);
    display.tool("xdotool", &["mousemove", &x.to_string(), &y.to_string()]);
    await_rows(&display, y..y + 1, &before, false);
    display.tool("xdotool", &["mousemove", "0", "0"]);
    await_rows(&display, y..y + 1, &before, true);
}

#[test]
fn a_game_goes_on_through_every_device() {
    let (home, display) = (Home::new(), Display::new());
    let _program = display.open(&home, &DUEL);
    display.type_text("2ANN\rBOB\rNBBB");
    display.keys("F6");
    display.await_spot(&home, "pad 0,0");
    display.type_text("R>\r");
    home.await_in("log", "ANN scores");
    for (device, rule) in [("vt100", "BGGG<"), ("dw2", "GRGY<"), ("tty33", "GYRB>"), ("datadisc", "RYRB>")] {
        display.click(&home, &format!("window {device}"));
        display.type_text(&format!("{rule}\r"));
        home.await_in("log", &format!(": {rule}\n"));
    }
    home.await_in("log", "ANN wins with 24!");
}

#[test]
fn a_printout_comes_out_over_the_window_and_is_taken_away() {
    let (home, display) = (Home::new(), Display::new());
    let _program = display.open(&home, &["play", "rotate", "--level", "3"]);
    let rows = HEIGHT - 60..HEIGHT - 58;
    display.await_spot(&home, "pad 0,0");
    let before = display.pixels(rows.clone());
    display.keys("F4");
    await_rows(&display, rows.clone(), &before, false);
    await_rows(&display, rows, &before, true);
}

#[test]
fn the_look_can_be_chosen_for_a_screenshot_and_in_the_config_file() {
    let (home, display) = (Home::new(), Display::new());
    home.run(&["play", "rotate", "--keys", "", "--look", "period", "--screenshot", "period.png"]);
    assert_eq!(read_png(&home.path("period.png")).0, 1600);
    home.write("sharp.toml", "version = 1\nlook = \"sharp\"\n");
    let _program = display.open(&home, &["--config", "sharp.toml"]);
    display.keys("F12");
    home.await_in("notices", "screenshot-1.png");
    assert_eq!(read_png(&home.path("baudcade/screenshot-1.png")).0, 512);
}

#[test]
fn a_display_that_is_not_there_is_a_plain_error() {
    let home = Home::new();
    // A socket's path in our own folder, at which nothing listens.
    let output = home.command(&["--window"]).env("WAYLAND_DISPLAY", home.path("gone")).output().unwrap();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(complaint.starts_with("baudcade: cannot open a window (") && !complaint.contains(".rs"), "{complaint}");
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
    let _program = display.open(&home, &["--window", "--device", "tty", "--terminal", "tty33", "--look", "sharp"]);
    display.await_pixel(WIDTH / 2, 100, 0xf3_eac8);
    display.type_text("foo\r");
    home.await_in("log", ".FOO\n");
}

/// Plays by the mouse alone. A name that ends in `*` is clicked until the next one shows, since it also hurries the picture.
fn play_by_mouse(arguments: &[&str], clicks: &str, ending: &str) {
    let (home, display) = (Home::new(), Display::new());
    let _program = display.open(&home, &[&["play"], arguments, &["--device", "datadisc", "--look", "sharp"]].concat());
    let names: Vec<&str> = clicks.split(' ').chain([ending]).collect();
    for pair in names.windows(2) {
        let Some(name) = pair[0].strip_suffix('*') else {
            display.click(&home, pair[0]);
            continue;
        };
        eventually(|| {
            let spots = &hot_spots(&home)["spots"];
            if let (None, Ok([x, y])) = (spots.get(pair[1]), serde_json::from_value::<[usize; 2]>(spots[name].clone()))
            {
                display.tool("xdotool", &["mousemove", &x.to_string(), &y.to_string(), "click", "1"]);
            }
            spots.get(pair[1]).map(|_| ()).ok_or_else(|| format!("no {:?} in {spots}", pair[1]))
        });
    }
    display.await_spot(&home, ending);
    home.await_in(&format!("baudcade/{}-1.sav", arguments[0]), "over = true");
}

#[test]
fn bugs_and_loops_is_played_to_its_end_by_mouse() {
    play_by_mouse(&["bloop", "--seed", "1"], "level-1 1 10 rg r r stay by b r left gr r b right rb b y left", "a");
}

#[test]
fn rotate_is_played_to_its_end_by_mouse() {
    play_by_mouse(&["rotate", "--seed", "1"], "3 b f c", "+");
}

#[test]
fn turing_tumble_is_played_to_its_end_by_mouse() {
    play_by_mouse(&["tumble"], "downhill lesson d1 d3 d5 d7 d9 ramp-left e2 e4 e6 e8 e10", "next");
}

#[test]
fn robo_dojo_is_played_to_its_end_by_mouse() {
    play_by_mouse(&["dojo", "--seed", "0"], "hunter virus :start end", "u");
}

#[test]
fn perlwar_is_played_to_its_end_by_mouse() {
    play_by_mouse(&["perlwar", "--seed", "0"], "you l1 1 short space* hydra space*", "u");
}
