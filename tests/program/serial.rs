//! Terminals on ports, with ptys for the ports.

use std::os::unix::fs::symlink;

use nix::sys::signal::Signal;
use nix::sys::termios::ControlFlags;

use crate::assert_has;
use crate::support::pty::Pty;
use crate::support::{DUEL, DUEL_KEYS, Home, Running};

const XOFF: u8 = 0x13;

fn serve(home: &Home, arguments: &[&str], ports: &[String]) -> Running {
    let mut command = home.command(arguments);
    ports.iter().for_each(|port| _ = command.args(["--serial", port]));
    home.start(command)
}

fn with_even_parity(text: &str) -> Vec<u8> {
    text.bytes().map(|byte| byte | (byte.count_ones() as u8 & 1) << 7).collect()
}

#[test]
fn a_whole_game_is_played_on_a_vt100() {
    let (home, mut port) = (Home::new(), Pty::port());
    let _program = serve(&home, &[&DUEL[..], &["--baud", "38400"]].concat(), &[port.path.clone()]);
    port.await_screen("How many human players");
    port.send(DUEL_KEYS);
    port.await_screen("*  ANN WINS  *");
    assert_has(&home.read("notices"), "vt100, 38400 8N1, XON/XOFF");
}

#[test]
fn parity_is_added_going_out_and_masked_coming_in() {
    let (home, mut port) = (Home::new(), Pty::port());
    let _program = serve(&home, &DUEL, &[format!("{},tty33,57600,7E2", port.path)]);
    port.await_paper("HOW MANY");
    port.send(with_even_parity(DUEL_KEYS));
    port.await_paper("ANN WINS WITH 24!");
    assert!(port.bytes().iter().all(|byte| byte.count_ones() % 2 == 0));
}

#[test]
fn a_stopped_terminal_holds_up_nobody_and_loses_nothing() {
    let (home, mut screen, mut paper) = (Home::new(), Pty::port(), Pty::port());
    let ports = [format!("{},vt220,115200", screen.path), format!("{},tty33,57600", paper.path)];
    let _program = serve(&home, &DUEL, &ports);
    paper.await_paper("HOW MANY");
    paper.send([b'2', XOFF | 0x80]);
    home.await_in("notices", "has sent XOFF. Control-Q");
    screen.send(&DUEL_KEYS[1..]);
    screen.await_screen("*  ANN WINS  *");
    assert!(!paper.paper().contains("SCORES"));
    paper.send([0x11]);
    assert_has(&paper.await_paper("ANN WINS WITH 24!"), "BOB, RULE FOR BG: BGGG<\nBOB SCORES 1.");
}

#[test]
fn each_terminal_has_its_own_line_and_its_own_monitor() {
    let (home, mut one, mut other) = (Home::new(), Pty::port(), Pty::port());
    let _program = serve(&home, &DUEL, &[&one, &other].map(|port| format!("{},vt220,115200", port.path)));
    one.await_screen("How many");
    one.send("2ANN\rBOB\rNBG");
    one.await_screen("rule for BB: BG");
    other.send("BBBR>\r");
    other.await_screen("BOB, rule");
    other.send("\x03");
    other.await_screen("CONTINUE goes on");
    one.send("GG<\r");
    one.await_screen("ANN, rule for GR");
}

#[test]
fn kjob_returns_to_the_greeting() {
    let (home, mut port) = (Home::new(), Pty::port());
    let _program = serve(&home, &DUEL, &[format!("{},dumb,115200", port.path)]);
    port.await_paper("How many");
    port.send("2\r\r\rNBBBR>\r\x03K\r");
    assert_has(&port.await_paper("RESUME goes on"), "LOGGED OFF");
    port.send("RES\r");
    port.await_paper("Rules BBBR>");
}

#[test]
fn a_hang_up_saves_the_game_and_play_resumes_when_the_port_returns() {
    let (home, mut first, mut second) = (Home::new(), Pty::port(), Pty::port());
    symlink(&first.path, home.path("adapter")).unwrap();
    let _program = serve(&home, &DUEL, &["./adapter,vt100,115200".into()]);
    first.await_screen("How many");
    first.send("2ANN\rBOB\rNBBBR>\r");
    first.await_screen("BOB, rule");
    // The link goes first, since another test may be given the same pty's name.
    std::fs::remove_file(home.path("adapter")).unwrap();
    drop(first);
    home.await_in("notices", "./adapter has gone. The game is saved as bloop-1.sav.");
    symlink(&second.path, home.path("adapter")).unwrap();
    assert_has(&second.await_screen("BOB, rule"), "BUGS AND LOOPS");
    second.send(&DUEL_KEYS[16..]);
    second.await_screen("*  ANN WINS  *");
}

#[test]
fn the_host_can_quit_while_the_terminal_is_stopped_or_slow() {
    for keys in [&[XOFF][..], b"HELP BLOOP\r"] {
        let (home, mut port) = (Home::new(), Pty::port());
        let mut program = serve(&home, &[], &[format!("{},tty33", port.path)]);
        port.await_paper("B");
        port.send(keys);
        program.signal(Signal::SIGINT);
        assert!(program.ending().success());
        assert!(!port.paper().contains("KJOB"), "the rest of the greeting was not waited for");
    }
}

#[test]
fn a_port_that_cannot_be_opened_is_named_with_the_cause_and_the_cure() {
    let (home, mut port) = (Home::new(), Pty::port());
    home.write("plain", "");
    assert_has(
        &home.refusal(1, &["--serial", "./absent"]),
        "cannot open ./absent: there is no such port. Is the adapter",
    );
    assert_has(&home.refusal(1, &["--serial", "./plain"]), "cannot open ./plain: it is not a serial port");
    assert_has(&home.refusal(2, &["--serial", "./plain,vt100,12"]), "from 50 to 115200");
    let _program = serve(&home, &[], &[port.path.clone()]);
    port.await_screen("R BLOOP");
    assert_has(&home.refusal(1, &["--serial", &port.path]), "it is busy. Close the program");
}

#[test]
fn a_model_of_ones_own_is_taken_by_path() {
    let (home, mut port) = (Home::new(), Pty::port());
    let model = "version = 1\ndescription = 'Mine'\ndisplay = 'paper'\ncolumns = 60\nlower_case = false\n\
                 [line]\nbaud = 115200\nframing = '8O2'\nflow = 'rtscts'\n[codes]\nnewline = '<NL>'\n";
    home.write("mine.toml", model);
    home.write("wrong.toml", model.replace("8O2", "8Q2"));
    assert_has(&home.refusal(1, &["--keys", "", "--terminal", "wrong.toml"]), "wrong.toml: line 8: a framing is");
    let _program = serve(&home, &[], &[format!("{},mine.toml", port.path)]);
    port.await_paper("PERIOD HARDWARE.<NL>");
}

#[test]
fn line_test_shows_a_card_and_names_the_parity() {
    let (home, mut port) = (Home::new(), Pty::port());
    let mut command = home.command(&["line-test", "--serial", &format!("{},vt100,115200", port.path)]);
    command.stdout(std::fs::File::create(home.path("verdict")).unwrap());
    let mut program = home.start(command);
    assert_has(&port.await_screen("Type a few U's"), "BAUDCADE LINE TEST: vt100, 115200 8N1");
    port.send(with_even_parity("UUU\r"));
    assert_has(&port.await_screen("--framing 7E1"), "Received: 55 55 55 8D");
    port.send("\x03");
    assert!(program.ending().success());
    assert_has(&home.read("verdict"), "even parity");
    assert_has(&home.read("notices"), "received 8D");
}

#[test]
fn the_models_and_the_ports_are_listed() {
    let home = Home::new();
    insta::assert_snapshot!(home.run(&["terminals"]));
    assert!(home.json(&["ports"])["ports"].is_array());
}

#[test]
fn ending_a_game_that_others_are_playing_takes_two_askings() {
    let (home, mut one, mut other) = (Home::new(), Pty::port(), Pty::port());
    let _program = serve(&home, &DUEL, &[&one, &other].map(|port| format!("{},dumb,115200", port.path)));
    one.await_paper("How many");
    other.send("\x03R ROTATE\r");
    other.await_paper("Others are playing");
    assert!(!one.paper().contains("LEVEL"));
    other.send("R ROTATE\r");
    assert_has(&one.await_paper("LEVEL"), "Another terminal has changed the game.");
}

/// A pty has no DTR either, so each of these also shows that failing to raise it is no reason to stop.
#[test]
fn the_framing_and_the_flow_reach_the_driver() {
    let watched = ControlFlags::CSTOPB | ControlFlags::PARODD | ControlFlags::CMSPAR | ControlFlags::CRTSCTS;
    for (framing, flow, flags) in [
        ("8S2", "none", ControlFlags::CMSPAR | ControlFlags::CSTOPB),
        ("8M1", "rtscts", ControlFlags::CMSPAR | ControlFlags::PARODD | ControlFlags::CRTSCTS),
        ("8O1", "xonxoff", ControlFlags::PARODD),
        ("7N1", "none", ControlFlags::empty()),
    ] {
        let (home, mut port) = (Home::new(), Pty::port());
        let _program = serve(&home, &["--flow", flow], &[format!("{},dumb,14400,{framing}", port.path)]);
        port.await_paper("BAUDCADE");
        assert_eq!(port.control_flags() & watched, flags, "{framing}");
        assert!(!home.read("notices").contains("runs at"), "the speed was kept");
    }
}

#[test]
fn under_nohup_a_port_outlasts_the_hosts_terminal() {
    let (home, mut port) = (Home::new(), Pty::port());
    let mut command = home.program("nohup");
    command.args([env!("CARGO_BIN_EXE_baudcade"), "--serial", &format!("{},dumb,115200", port.path)]);
    let program = home.start(command);
    port.await_paper("KJOB leaves");
    program.signal(Signal::SIGHUP);
    port.send("HELP ROTATE\r");
    port.await_paper("such as 8-1234");
}
