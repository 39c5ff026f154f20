//! Lines and logins that misbehave, and `line-test`'s probes, with ptys for the terminals.

use std::fs::File;
use std::process::Stdio;

use nix::sys::signal::Signal;

use crate::assert_has;
use crate::support::display::Display;
use crate::support::pty::Pty;
use crate::support::{Home, Running, await_text, eventually};

const PROGRAM: &str = env!("CARGO_BIN_EXE_baudcade");
const ROTATE: [&str; 4] = ["play", "rotate", "--level", "3"];

/// Starts a program as getty does: in a session of its own, whose terminal is the pty.
fn log_in(home: &Home, pty: &Pty, program: &[&str]) -> Running {
    let mut command = home.program("env");
    pty.attach(command.args(["--default-signal", "setsid", "--ctty"]).args(program).env("PS1", "ready> "));
    Running(command.spawn().unwrap())
}

fn shell_running(home: &Home, line: &str) -> (Pty, Running) {
    let mut pty = Pty::console();
    let shell = log_in(home, &pty, &["bash", "--norc", "-i"]);
    pty.await_paper("ready>");
    pty.send(format!("{line}\r"));
    pty.await_screen("MOVE # 1?");
    (pty, shell)
}

/// Sends back all that the pty has been sent, from byte `returned` on, and gives the whole as text.
fn echo(pty: &mut Pty, returned: &mut usize) -> String {
    let fresh = pty.bytes()[*returned..].to_vec();
    *returned += fresh.len();
    pty.send(&fresh);
    String::from_utf8_lossy(&pty.bytes()[..*returned]).into_owned()
}

#[test]
fn the_console_plays_at_a_speed_that_has_no_constant() {
    let (home, mut pty) = (Home::new(), Pty::console());
    pty.set_speed(14_400);
    let mut command = home.command(&["--console"]);
    pty.attach(command.env("TERM", "vt100"));
    let mut program = Running(command.spawn().unwrap());
    pty.await_screen("KJOB leaves");
    pty.send("K\r");
    assert!(program.ending().success());
    assert_eq!(pty.speed(), 14_400);
}

#[test]
fn control_z_is_ignored_where_no_shell_could_resume_the_game() {
    for wrapper in [&[][..], &["sh", "-c", "\"$@\"; true", "sh"]] {
        let (home, mut pty) = (Home::new(), Pty::console());
        let _program = log_in(&home, &pty, &[wrapper, &[PROGRAM], &ROTATE].concat());
        pty.await_screen("MOVE # 1?");
        pty.send("\x1aR");
        pty.await_screen("RESET 1.");
        pty.send("R");
        pty.await_screen("RESET 2.");
    }
}

#[test]
fn control_z_is_ignored_where_the_terminal_has_no_such_key() {
    let home = Home::new();
    let (mut pty, _shell) = shell_running(&home, &format!("stty susp undef; '{PROGRAM}' {}", ROTATE.join(" ")));
    pty.send("\x1aR");
    pty.await_screen("RESET 1.");
    pty.send("R");
    pty.await_screen("RESET 2.");
}

#[test]
fn five_control_zs_need_one_fg_even_inside_a_script() {
    let home = Home::new();
    let (mut pty, _shell) = shell_running(&home, &format!("sh -c '\"{PROGRAM}\" {}; true'", ROTATE.join(" ")));
    pty.send("\x1a".repeat(5));
    pty.await_paper("Stopped");
    pty.send("fg\r");
    pty.await_screen("MOVE # 1?");
    pty.send("R");
    pty.await_screen("RESET 1.");
    assert_eq!(pty.paper().matches("Stopped").count(), 1);
}

#[test]
fn a_line_that_returns_everything_still_plays() {
    for (model, is_half_duplex) in [("dumb", true), ("dumb", false), ("adm3a", true), ("vt100", false)] {
        let (home, mut port, mut returned) = (Home::new(), Pty::port(), 0);
        let mut command = home.command(&ROTATE);
        command.args(["--serial", &format!("{},{model},38400", port.path)]);
        command.args(is_half_duplex.then_some("--half-duplex"));
        let mut program = home.start(command);
        await_text("MOVE #", || echo(&mut port, &mut returned));
        port.send("R");
        await_text("rotate", || {
            echo(&mut port, &mut returned);
            home.read("baudcade/rotate-1.sav")
        });
        program.signal(Signal::SIGTERM);
        assert!(program.ending().success());
        let game = home.json(&["--resume", "--keys", ""]);
        assert_eq!((game["resets"].as_u64(), game["moves"].as_u64()), (Some(1), Some(0)), "{model}");
        assert_eq!(home.read("notices").contains("returns all that is sent"), !is_half_duplex);
    }
}

#[test]
fn a_terminal_that_was_left_non_blocking_plays() {
    let (home, mut pty) = (Home::new(), Pty::console());
    pty.set_non_blocking();
    let mut command = home.command(&ROTATE);
    pty.attach(&mut command);
    // A stopped terminal refuses the first writes.
    pty.set_flowing(false);
    let _program = Running(command.spawn().unwrap());
    eventually(|| pty.is_raw().then_some(()).ok_or("it is not raw".to_owned()));
    pty.send("R");
    home.await_in("baudcade/rotate-1.sav", "rotate");
    pty.set_flowing(true);
    pty.await_screen("RESET 1.");
}

#[test]
fn a_signal_ends_the_game_though_nobody_is_reading() {
    let (home, mut pty) = (Home::new(), Pty::console());
    let mut command = home.command(&ROTATE);
    pty.attach(&mut command);
    let mut program = Running(command.spawn().unwrap());
    pty.await_screen("MOVE # 1?");
    pty.set_flowing(false);
    pty.send("R");
    home.await_in("baudcade/rotate-1.sav", "rotate");
    program.signal(Signal::SIGTERM);
    assert!(program.ending().success() && !pty.is_raw());
}

#[test]
fn a_console_that_cannot_be_written_or_read_is_an_error() {
    let home = Home::new();
    let full = File::options().write(true).open("/dev/full").unwrap();
    let unwritten = home.command(&["--console"]).stdout(full).output().unwrap();
    let unread = home.command(&["--console"]).stdin(File::open(home.path("")).unwrap()).output().unwrap();
    for (output, cause) in [(unwritten, "cannot write to standard output: "), (unread, "cannot read standard input: ")]
    {
        assert_eq!(output.status.code(), Some(1));
        assert_has(&String::from_utf8(output.stderr).unwrap(), cause);
    }
}

fn start_probe(home: &Home, port: &str, flags: &[&str]) -> Running {
    let mut command = home.command(&[&["line-test", "--json", "--serial", port], flags].concat());
    command.stdout(File::create(home.path("report")).unwrap());
    home.start(command)
}

fn report(home: &Home) -> serde_json::Value {
    serde_json::from_str(&home.await_in("report", "\n")).unwrap()
}

#[test]
fn line_test_finds_the_speed_and_then_the_model() {
    let (home, mut port) = (Home::new(), Pty::port());
    let mut program = start_probe(&home, &port.path, &["--find-speed", "--identify"]);
    home.await_in("notices", "Press RETURN");
    // This is RETURN with even parity at 4800 baud, as a receiver at 9600 reads it.
    port.send(b"\xe6\x80");
    home.await_in("notices", "Listening at 4800 baud");
    assert_eq!((port.speed(), port.bytes().len()), (4800, 0));
    port.send(b"\x8d\x8d");
    port.await_paper("\x1bZ");
    port.send(b"\x1b\xaf\x4b");
    assert!(program.ending().success());
    assert_eq!(report(&home)["command"], format!("baudcade play --serial {},vt52,4800,7E1", port.path));
    assert_eq!(port.paper(), "\x1b \x1bZ\nVT52 4800 7E1\n");
}

#[test]
fn line_test_says_when_a_terminal_does_not_answer() {
    let (home, port) = (Home::new(), Pty::port());
    assert_has(&home.denial(&["line-test", "--serial", &port.path, "--identify"]), "It did not answer at 9600 baud");
}

#[test]
fn a_setting_in_the_wrong_place_is_pointed_out() {
    let (home, port) = (Home::new(), Pty::port());
    let refusal = home.refusal(2, &["line-test", "--serial", &format!("{},9600", port.path)]);
    assert_has(&refusal, "it follows the port and the model, as in PORT,vt100,9600");
    for (status, option, value, reason) in [
        (2, "--serial", "p,9600,vt100", "115200, not \"vt100\". Give PORT[,MODEL[,BAUD"),
        (2, "--serial", "p,4014", "Nearest: tek4014"),
        (2, "--serial", "vt100,/dev/null", "/dev/null is a device, not a model"),
        (2, "--terminal", "/dev/null,adm3a", "--serial /dev/null,MODEL"),
        (1, "--serial", "adm3a", "that is a model, and the port comes first"),
    ] {
        assert_has(&home.refusal(status, &["play", option, value]), reason);
    }
    let serial = format!("{},vt100,9600", port.path);
    let output =
        home.command(&["line-test", "--serial", &serial, "--baud", "1200", "--seconds", "0"]).output().unwrap();
    assert_has(&String::from_utf8_lossy(&output.stderr), "The speed in --serial overrules --baud.");
}

#[test]
fn line_test_identifies_xterm() {
    let display = Display::new();
    for (emulated, model) in [("vt100", "vt100"), ("vt220", "vt220"), ("vt340", "vt340")] {
        let home = Home::new();
        let mut command = home.program("xterm");
        let script = "stty raw -echo; tty > name; exec sleep 60";
        command.env("DISPLAY", &display.name).args(["-ti", emulated, "-e", "sh", "-c", script]).stderr(Stdio::null());
        let _xterm = Running(command.spawn().unwrap());
        let _program = start_probe(&home, home.await_in("name", "\n").trim(), &["--identify"]);
        assert_eq!(report(&home)["model"], model);
    }
}
