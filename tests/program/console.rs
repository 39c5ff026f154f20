//! The user's own terminal, on a pty and through a pipe.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::Stdio;

use nix::sys::signal::Signal;

use crate::assert_has;
use crate::support::pty::Pty;
use crate::support::{DUEL, DUEL_KEYS, Home, Running, await_text, eventually};

const LEAVE_ALTERNATE_SCREEN: &str = "\x1b[?1049l";

fn start(home: &Home, pty: &Pty, term: &str, arguments: &[&str]) -> Running {
    // The tests themselves may have been started with SIGHUP ignored, which the program would honour.
    let mut command = home.program("env");
    command.args(["--default-signal", env!("CARGO_BIN_EXE_baudcade")]).args(arguments);
    // A process group of its own makes it a job, as a shell would.
    pty.attach(command.env("TERM", term).process_group(0));
    Running(command.spawn().unwrap())
}

/// A game with one turn played, on a terminal whose size was never set.
fn under_way(home: &Home) -> (Pty, Running) {
    let mut pty = Pty::console();
    let program = start(home, &pty, "xterm-256color", &DUEL);
    pty.await_screen("How many human players");
    pty.send("2\r\r\rNBBBR>\r");
    pty.await_screen("Player 2, rule");
    (pty, program)
}

fn piped(home: &Home, arguments: &[&str], keys: &str) -> String {
    let mut child =
        home.command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(keys.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_whole_game_is_played_and_the_terminal_restored() {
    let (home, mut pty) = (Home::new(), Pty::console());
    let mut program = start(&home, &pty, "xterm", &DUEL);
    pty.await_screen("How many human players");
    assert!(pty.is_raw());
    pty.send(DUEL_KEYS.replace('>', "\x1b[C"));
    assert_has(&pty.await_screen("SPACE ends the game"), "*  ANN WINS  *");
    pty.send(" KJOB\r");
    assert!(program.ending().success() && !pty.is_raw());
    let after = pty.paper().split_once(LEAVE_ALTERNATE_SCREEN).unwrap().1.to_owned();
    assert_has(&after, home.path("baudcade/bloop-1.sav").to_str().unwrap());
}

#[test]
fn a_signal_saves_the_game_and_restores_the_terminal() {
    for signal in [Signal::SIGTERM, Signal::SIGINT, Signal::SIGHUP] {
        let home = Home::new();
        let (mut pty, mut program) = under_way(&home);
        program.signal(signal);
        assert!(program.ending().success() && !pty.is_raw());
        assert_has(&pty.paper(), LEAVE_ALTERNATE_SCREEN);
        assert_eq!(home.json(&["--resume", "--keys", ""])["scores"][0], 8);
    }
}

#[test]
fn even_a_kill_loses_no_move() {
    let home = Home::new();
    let (_pty, program) = under_way(&home);
    home.await_in("baudcade/bloop-1.sav", "BBBR>");
    drop(program);
    assert_has(&piped(&home, &[], "RES\r"), "RESUME goes on with your last game of Bugs and Loops");
    assert_has(&piped(&home, &["--resume"], ""), "Player 1 8, Player 2 0");
}

#[test]
fn an_error_leaves_the_terminal_as_it_was() {
    let (home, mut pty) = (Home::new(), Pty::console());
    let mut program = start(&home, &pty, "xterm", &["--console", "--serial", "./no-port"]);
    assert_eq!(program.ending().code(), Some(1));
    assert!(!pty.is_raw() && pty.bytes().ends_with(b"lists the ports\r\n"));
}

#[test]
fn suspending_restores_the_terminal_and_continuing_redraws() {
    let home = Home::new();
    let (mut pty, program) = under_way(&home);
    pty.send("\x1a");
    await_text(") T ", || std::fs::read_to_string(format!("/proc/{}/stat", program.0.id())).unwrap());
    assert!(!pty.is_raw() && !pty.screen_of(24, 80).contains("rule for"));
    program.signal(Signal::SIGCONT);
    pty.await_screen("Player 2, rule");
    assert!(pty.is_raw());
}

#[test]
fn a_hang_up_saves_and_exits() {
    let home = Home::new();
    let (pty, mut program) = under_way(&home);
    drop(pty);
    assert!(program.ending().success());
    assert_has(&home.read("baudcade/bloop-1.sav"), "BBBR>");
}

#[test]
fn the_picture_follows_the_size() {
    let home = Home::new();
    let (mut pty, program) = under_way(&home);
    for (rows, columns, wanted) in [(40, 100, "Purge in 11"), (12, 44, "Y R R R R R R R R[G]")] {
        pty.stty(&["rows", &rows.to_string(), "cols", &columns.to_string()]);
        program.signal(Signal::SIGWINCH);
        eventually(|| {
            let screen = pty.screen_of(rows, columns);
            if screen.contains(wanted) && screen.lines().last().unwrap().contains("help") {
                Ok(())
            } else {
                Err(screen)
            }
        });
    }
}

#[test]
fn term_picks_the_model() {
    let (home, mut pty) = (Home::new(), Pty::console());
    let _program = start(&home, &pty, "vt52", &[]);
    let sent = pty.await_paper("KJOB leaves");
    assert!(sent.contains("\x1bH\x1bJ") && !sent.contains("\x1b["));
}

#[test]
fn a_pipe_plays_a_whole_game_as_plain_lines() {
    let transcript = piped(&Home::new(), &DUEL, &DUEL_KEYS.replace('\r', "\n"));
    assert_has(&transcript, "ANN, rule for RY: RYRB>\nANN scores 8.\n");
    assert!(transcript.contains("ANN wins with 24!") && !transcript.contains(['\x1b', '\r']));
}

#[test]
fn start_run_and_kjob_each_keep_the_game_before() {
    let home = Home::new();
    let transcript = piped(&home, &DUEL, "1BBBR>\r\x03S\r1BBBR=\r\x03R ROTATE\r5\rR\x03K\r");
    assert_eq!(transcript.matches("Saved as").count(), 3);
    assert_eq!(home.files(), ["bloop-1.sav", "bloop-2.sav", "progress.dat", "rotate-1.sav"]);
    assert_eq!(home.json(&["--resume", "bloop-1", "--keys", ""])["turns"], 2);
    assert_eq!(home.json(&["play", "bloop", "--resume", "--keys", ""])["game"], "bloop");
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_and_kjob_warns_once() {
    let home = Home::new();
    home.write("file", "");
    home.write("keys", "RR\x03K\rK\r");
    let mut command = home.command(&["play", "rotate", "--level", "3", "--dir", "file/games"]);
    let output = command.stdin(std::fs::File::open(home.path("keys")).unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_has(&String::from_utf8(output.stderr).unwrap(), "file/games: Cannot save the game");
    let transcript = String::from_utf8(output.stdout).unwrap();
    assert_eq!(transcript.matches("Cannot save the game").count(), 2, "{transcript}");
    assert_has(&transcript, "LOGGED OFF");
}

#[test]
fn two_programs_on_one_saved_game_both_keep_their_moves() {
    let home = Home::new();
    let (mut pty, _program) = under_way(&home);
    home.await_in("baudcade/bloop-1.sav", "BBBR>");
    piped(&home, &["--resume"], "BGGG<\r");
    pty.send("BGYY=\r");
    home.await_in("baudcade/bloop-2.sav", "BGYY=");
    assert_has(&home.read("baudcade/bloop-1.sav"), "BGGG<");
}

#[test]
fn lines_piped_back_to_a_raw_terminal_do_not_staircase() {
    let (home, mut pty) = (Home::new(), Pty::console());
    let mut command = home.program("sh");
    pty.attach(command.args(["-c", "\"$0\" | cat", env!("CARGO_BIN_EXE_baudcade")]));
    let mut shell = Running(command.spawn().unwrap());
    assert_has(&pty.await_screen("KJOB leaves"), "\n2 R ROTATE");
    pty.send("K\r");
    assert!(shell.ending().success());
}

#[test]
fn a_suspended_game_ends_when_the_shell_kills_it() {
    let (home, mut pty) = (Home::new(), Pty::console());
    let mut command = home.program("setsid");
    pty.attach(command.args(["--ctty", "bash", "--norc", "-i"]).env("PS1", "ready> "));
    let _shell = Running(command.spawn().unwrap());
    pty.await_paper("ready>");
    pty.send(format!("'{}' play rotate --level 3\r", env!("CARGO_BIN_EXE_baudcade")));
    pty.await_screen("MOVE # 1?");
    pty.send("R");
    pty.await_screen("RESET 1.");
    pty.send("\x1a");
    pty.await_paper("Stopped");
    pty.send("kill %%\r");
    pty.await_paper("The game is saved in");
}

#[test]
fn baud_gives_the_console_a_line_with_its_fill() {
    let (home, mut pty) = (Home::new(), Pty::console());
    let _program = start(&home, &pty, "xterm", &["--console", "--terminal", "tty33", "--baud", "1100"]);
    pty.await_paper("R BLOOP");
    assert!(pty.bytes().starts_with(b"BAUDCADE. GAMES OF COMPUTATION ON PERIOD HARDWARE.\r\n\0\0\0\0\0\0\0\0\0\0\r\n"));
}

#[test]
fn the_first_version_of_the_progress_file_opens() {
    let home = Home::new();
    home.write("progress.dat", include_str!("../fixtures/progress-v1.dat"));
    assert_has(&piped(&home, &["play", "tumble", "--dir", "."], "?\r"), "solved with help");
}
