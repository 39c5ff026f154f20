//! A disk that fills, a program that is killed or stopped, a display that goes, and a clock that goes back.

use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;
use std::time::{Duration, UNIX_EPOCH};

use nix::sys::signal::Signal;

use crate::assert_has;
use crate::support::display::Display;
use crate::support::pty::Pty;
use crate::support::{Home, Running, eventually};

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
    assert_eq!(home.files(), ["dojo-1.sav", "mine.rob", "progress.dat"]);
}

#[test]
fn a_kill_in_mid_save_leaves_the_game_before() {
    let (home, before) = saved_bout();
    with_little_room(&home, "-", "S");
    assert_eq!(home.files().len(), 3, "the half-written file shows that the kill came in mid-write");
    assert_eq!(home.read("baudcade/dojo-1.sav"), before);
    assert_eq!(home.json(&["--resume", "--keys", "S{F2}"])["steps"], 1001);
    assert_eq!(home.files(), ["dojo-1.sav", "progress.dat"], "the next write clears the half-written file away");
}

#[test]
fn a_file_that_another_process_is_still_writing_is_not_cleared_away() {
    let home = Home::new();
    home.write("baudcade/.baudcade-abc123", "half");
    let writer = std::fs::File::open(home.path("baudcade/.baudcade-abc123")).unwrap();
    writer.lock().unwrap();
    home.run(&["play", "rotate", "--level", "3", "--keys", "{F2}"]);
    assert_eq!(home.files(), [".baudcade-abc123", "rotate-1.sav"]);
}

fn saved_steps(home: &Home) -> u64 {
    let text = home.read("baudcade/dojo-1.sav");
    text.split("\"to ").last().and_then(|rest| rest.split('"').next()?.parse().ok()).unwrap_or(0)
}

#[test]
fn a_bout_is_saved_and_the_terminal_restored_when_the_x_server_ends() {
    let (home, display, mut pty) = (Home::new(), Display::new(), Pty::console());
    let mut command = home.command(&["play", "dojo", "ivy", "ivy", "--window", "--console", "--mute"]);
    pty.attach(command.env("DISPLAY", &display.name));
    let mut program = Running(command.spawn().unwrap());
    pty.await_screen("SPACE runs");
    pty.send(" ");
    eventually(|| (!pty.bytes().is_empty() && saved_steps(&home) > 500).then_some(()).ok_or("not saved".to_owned()));
    let autosaved = saved_steps(&home);
    eventually(|| {
        let screen = pty.await_screen("Step ");
        let shown = screen.split("Step ").nth(1).and_then(|rest| rest.split_whitespace().next()?.parse::<u64>().ok());
        if shown > Some(autosaved) { Ok(()) } else { Err(screen) }
    });
    display.kill();
    eventually(|| {
        pty.bytes();
        program.0.try_wait().unwrap().ok_or("it is still running".to_owned())
    });
    assert!(saved_steps(&home) > autosaved);
    assert!(!pty.is_raw());
    assert_has(&pty.paper(), "\x1b[?1049l");
}

/// Were the pause caught up, 40,000 steps a second would take the bout past 40,000 in one jump.
#[test]
fn a_bout_that_was_stopped_goes_on_from_where_it_was() {
    let (home, mut port) = (Home::new(), Pty::port());
    let arguments =
        ["play", "dojo", "sentry", "--limit", "1000000", "--serial", &format!("{},vt100,115200", port.path)];
    let mut program = home.start(home.command(&arguments));
    port.await_screen("SPACE runs");
    let started = std::time::Instant::now();
    port.send("+++ ");
    port.await_screen("SPACE pauses");
    program.signal(Signal::SIGSTOP);
    let stopped = std::time::Instant::now();
    std::thread::sleep(Duration::from_secs(2));
    let stop = stopped.elapsed();
    program.signal(Signal::SIGCONT);
    program.signal(Signal::SIGTERM);
    assert!(program.ending().success());
    let most_running = started.elapsed() - stop + Duration::from_secs(1);
    assert!((saved_steps(&home) as f64) < 40_000.0 * most_running.as_secs_f64(), "{}", saved_steps(&home));
}

#[test]
fn the_newer_save_is_resumed_when_the_clocks_have_gone_back() {
    let home = Home::new();
    // 01:50 summer time on 25 October 2026, and 01:10 winter time twenty minutes later.
    for (name, level, second) in [("b", "3", 1_792_889_400), ("a", "4", 1_792_890_600)] {
        home.run(&["play", "rotate", "--level", level, "--keys", &format!("{{^T}}W{name}{{CR}}")]);
        let file = std::fs::File::open(home.path(&format!("baudcade/{name}.sav"))).unwrap();
        file.set_modified(UNIX_EPOCH + Duration::from_secs(second)).unwrap();
    }
    let shown = home.shell("TZ=GMT0BST,M3.5.0/1,M10.5.0 baudcade --resume --terminal dumb --keys '{^C}DI{CR}'");
    assert!(["LEVEL 4", "01:50", "01:10"].iter().all(|text| shown.contains(text)), "{shown}");
}

#[test]
fn a_file_keeps_its_mode_and_a_mail_folder_is_private() {
    let home = Home::new();
    let mode = |name: &str| home.path(name).metadata().unwrap().permissions().mode() & 0o777;
    home.write("mine.rob", b"bank a\nmove ; \xe9\n");
    home.shell("baudcade perlwar new a/war --player ann --player bob && baudcade perlwar submit a/war ann borg");
    home.shell("chmod 600 a/war/* mine.rob && baudcade perlwar round a/war && baudcade perlwar submit a/war bob borg");
    home.run(&["play", "dojo", "mine.rob", "--keys", "EA\r2 tapout\r"]);
    assert_eq!(home.read("mine.rob"), "bank a\ntapout\n");
    let names = ["a/war", "a/war/game.sav", "a/war/entries.toml", "mine.rob", "mine-1.rob.bak"];
    assert_eq!(names.map(mode), [0o700, 0o600, 0o600, 0o600, 0o600]);
}

#[test]
fn no_command_replaces_its_source_with_its_output() {
    let home = Home::new();
    let board = home.json(&["tumble", "solve", "counter", "--layout"])["board"].as_str().unwrap().to_owned();
    let files = [("bot.txt", "bank a\nmove\n"), ("board.txt", &board), ("code.txt", "1"), ("game.png", DOJO)];
    files.iter().for_each(|(name, text)| home.write(name, text));
    for command in [
        "dojo check bot.txt -o ./bot.txt",
        "dojo bout bot.txt -o bot.txt",
        "dojo tournament bot.txt ivy -o bot.txt",
        "tumble layout board.txt -o board.txt",
        "perlwar run --place 0:ann:code.txt -o code.txt",
        "print code.txt -o code.txt",
        "play dojo bot.txt --keys S --log bot.txt",
        "--resume game.png --keys S --screenshot game.png",
    ] {
        assert_has(&home.refusal(2, &command.split(' ').collect::<Vec<_>>()), "would be overwritten");
    }
    assert!(files.iter().all(|(name, text)| home.read(name) == *text));
}
