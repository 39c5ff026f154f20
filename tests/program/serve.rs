//! `serve`, with real telnet clients, raw callers and ptys, on loopback.

use std::os::unix::fs::{PermissionsExt, symlink};

use nix::sys::signal::Signal;

use crate::assert_has;
use crate::support::pty::Pty;
use crate::support::server::{Call, Server};
use crate::support::{Home, Running, await_text, eventually};

/// A raw port whose callers get plain lines, quickly.
const PLAIN: [&str; 2] = ["--tcp", "0,dumb,115200"];
const GREETED: &str = "You are a guest";

/// Runs a client on a terminal of this type and speed.
fn client(home: &Home, term: &str, baud: u32, command: &[&str]) -> (Pty, Running) {
    let (pty, mut client) = (Pty::console(), home.program("setsid"));
    pty.set_speed(baud);
    pty.stty(&["rows", "30", "columns", "100"]);
    pty.attach(client.arg("--ctty").args(command).env("TERM", term));
    let running = Running(client.spawn().unwrap());
    (pty, running)
}

fn log_in(call: &mut Call, name: &str) {
    call.await_text(GREETED);
    call.ask(format!("LOGIN {name}\rsesame1\rsesame1\r"), &format!("You are {name}"));
}

#[test]
fn inetutils_telnet_reports_its_terminal_and_its_size_and_sends_break() {
    let home = Home::new();
    let server = Server::start(&home, &["--telnet", "0"]);
    let port = server.addresses[0].port().to_string();
    let (mut pty, _telnet) = client(&home, "xterm", 57600, &["inetutils-telnet", "127.0.0.1", &port]);
    pty.await_paper("TERMINAL (RETURN FOR XTERM): ");
    pty.send("\r");
    home.await_in("notices", "(modern, 57600 baud)");
    let last_row = |pty: &mut Pty, rows| pty.screen_of(rows, 100).lines().last().unwrap().to_owned();
    await_text("KJOB leaves", || last_row(&mut pty, 30));
    pty.stty(&["rows", "34"]);
    await_text("KJOB leaves", || last_row(&mut pty, 34));
    pty.send("R ROTATE\r");
    // The client's own prompt moves the cursor, so the whole screen has to be there first.
    await_text("^C stop, leave  ^L redraw", || last_row(&mut pty, 34));
    pty.send("\x1d");
    pty.await_paper("telnet> ");
    pty.send("send brk\n");
    await_text("CONTINUE goes on", || pty.screen_of(34, 100));
}

#[test]
fn busybox_telnet_refuses_options_and_its_return_counts_once() {
    let home = Home::new();
    let server = Server::start(&home, &["--telnet", "0"]);
    let port = server.addresses[0].port().to_string();
    let (mut pty, _telnet) = client(&home, "adm3a", 9600, &["busybox", "telnet", "127.0.0.1", &port]);
    pty.await_paper("TERMINAL (RETURN FOR ADM3A): ");
    pty.send("nonesuch\r");
    pty.await_paper("NONESUCH\nTHAT TERMINAL IS NOT KNOWN.");
    pty.send("dumb 115200\r");
    pty.await_paper(GREETED);
    pty.send("R ROTATE\r");
    pty.await_paper("PUZZLE'S NAME? ");
    pty.send("6-3465\r");
    assert_has(&pty.await_paper("MOVE # 1?"), "PUZZLE 6-3465");
    pty.send("\x03TTY VT100\r");
    pty.await_screen("You have vt100, 115200 8N1");
}

#[test]
fn a_pty_and_a_telnet_caller_play_one_game_while_socat_watches() {
    let (home, mut port) = (Home::new(), Pty::port());
    let serial = format!("{},vt100,115200,8N1,none", port.path);
    let server = Server::start(&home, &["--serial", &serial, "--telnet", "0,dumb,115200", PLAIN[0], PLAIN[1]]);
    port.await_screen(GREETED);
    let telnet_port = server.addresses[0].port().to_string();
    let (mut caller, _telnet) = client(&home, "dumb", 9600, &["inetutils-telnet", "127.0.0.1", &telnet_port]);
    caller.await_paper(GREETED);
    let (mut watcher, _socat) =
        client(&home, "dumb", 9600, &["socat", "-,rawer", &format!("TCP:{}", server.addresses[1])]);
    watcher.await_paper(GREETED);
    watcher.send("WATCH 1\r");
    watcher.await_paper("Watching");
    caller.send("JOIN 1\r");
    port.await_screen("asks to join");
    port.send("YES\rR BLOOP\r2\r\rANN\r");
    caller.await_paper("Name of player 2?");
    caller.send("BOB\r");
    port.await_screen("Shall I play too");
    port.send("N\x14\rSYBBBBBBBBG 2 B\r BBBR>\r");
    for (bobs, anns) in [("BGGG<\r", "GRGY<\r"), ("GYRB>\r", "RYRB>\r")] {
        eventually(|| {
            caller.paper().lines().last().filter(|line| line.starts_with("BOB, rule")).map(drop).ok_or(caller.paper())
        });
        caller.send(bobs);
        watcher.await_paper(bobs.trim());
        port.send(anns);
        caller.await_paper(anns.trim());
    }
    port.await_screen("*  ANN WINS  *");
    caller.await_paper("ANN wins with 24!");
    watcher.await_paper("ANN wins with 24!");
    assert!(!watcher.bytes().contains(&0xff));
}

#[test]
fn telnet_opens_with_its_offers_and_a_raw_port_neither_sends_nor_parses_any() {
    let home = Home::new();
    let server = Server::start(&home, &["--telnet", "0", "--tcp", "0"]);
    assert!(server.addresses.iter().all(|address| address.ip().is_loopback()));
    let mut silent = server.call();
    silent.await_text("TERMINAL (RETURN FOR VT100): ");
    assert!(silent.received.starts_with(b"\xff\xfb"));
    let mut raw = Call::to(server.addresses[1]);
    raw.send(b"\xff\xfb?\r\n");
    assert_has(&raw.await_text("NOT KNOWN"), "{?");
    raw.ask("?\n", "ADM3A");
    assert!(raw.received.is_ascii() && !raw.received.iter().any(u8::is_ascii_lowercase));
}

#[test]
fn control_c_acts_at_once_behind_a_slow_modem() {
    let home = Home::new();
    let server = Server::start(&home, &["--tcp", "0,dumb,1200"]);
    let mut call = server.call();
    call.await_text("BAUDCADE");
    assert!(!call.ask("\x03", "^C").contains(GREETED));
}

#[test]
fn sigterm_saves_every_job_and_the_next_server_goes_on_with_it() {
    let home = Home::new();
    let mut server = Server::start(&home, &PLAIN);
    let [mut ann, mut bob] = [server.call(), server.call()];
    log_in(&mut ann, "ANN");
    log_in(&mut bob, "BOB");
    ann.ask("R ROTATE\r6-3465\rAB", "MOVE # 3?");
    bob.ask("R DOJO\r5 5\rG100\r", "100");
    server.process.signal(Signal::SIGTERM);
    assert!(server.process.ending().success());
    assert_has(&ann.await_end(), "The system is going down.");
    assert_has(&home.read("baudcade/users/BOB/dojo-1.sav"), "dojo");
    assert!(!home.read("baudcade/users/ANN.account").to_lowercase().contains("sesame"));
    assert_eq!(home.path("baudcade/users").metadata().unwrap().permissions().mode() & 0o077, 0);

    let server = Server::start(&home, &PLAIN);
    server.call().ask("LOGIN ANN\rSESAME1\r", "MOVE # 3?");
}

#[test]
fn an_account_of_format_1_opens_and_a_damaged_one_lets_nobody_in() {
    let home = Home::new();
    home.write("baudcade/users/ANN.account", include_bytes!("../fixtures/ANN-v1.account"));
    home.write("baudcade/users/BOB.account", "version = 1\npassword = ''\n");
    let server = Server::start(&home, &PLAIN);
    server.call().ask("LOGIN ANN\rsesame1\r", "You are ANN");
    server.call().ask("LOGIN BOB\rsesame1\r", "is damaged");
}

#[test]
fn each_limit_on_callers_has_its_refusal() {
    for (option, refusal) in
        [("--max-callers", "JOB CAPACITY EXCEEDED"), ("--max-per-address", "TOO MANY CALLS FROM YOUR ADDRESS")]
    {
        let home = Home::new();
        let server = Server::start(&home, &[PLAIN[0], PLAIN[1], option, "1"]);
        let mut first = server.call();
        first.await_text(GREETED);
        assert_has(&server.call().await_end(), &format!("\r\n{refusal}: THE LIMIT IS 1.\r\n"));
        first.send("KJOB\r");
        assert_has(&first.await_end(), "LOGGED OFF TTY1");
        server.call().await_text(GREETED);
    }
    let home = Home::new();
    let server = Server::start(&home, &[PLAIN[0], PLAIN[1], "--idle", "1"]);
    assert_has(&server.call().await_end(), "idle too long");
}

#[test]
fn accounts_folders_printouts_and_perl_have_their_refusals() {
    let home = Home::new();
    home.write("baudcade/secret.txt", "the host's");
    let server = Server::start(&home, &[PLAIN[0], PLAIN[1], "--max-accounts", "1"]);
    let [mut ann, mut guest] = [server.call(), server.call()];
    log_in(&mut ann, "ANN");
    guest.ask("LOGIN BOB\r", "no room for a new name");
    for (name, reason) in [
        ("secret.txt", "There is no file"),
        ("../secret.txt", "has no folder"),
        ("/etc/passwd", "has no folder"),
        ("ANN.account", "There is no file"),
    ] {
        ann.ask(format!("TYPE {name}\r"), reason);
    }
    home.write("baudcade/users/ANN/long.txt", "page\x0c".repeat(21));
    ann.ask("XSPOOL long\r", "the limit here is 20");
    home.write("baudcade/users/ANN/large.txt", vec![b'x'; 20 << 20]);
    ann.ask("R ROTATE\r3\r\x17", "folder is full");
    ann.ask("\x03DELETE large.txt\rCON\r\x17", "Saved as");
    guest.ask("R PERLWAR\r\r\r\rE", "Only the built-in snippets");
    guest.ask("\x18", "Printed perlwar-1.pdf");
    assert!(home.path("baudcade/guest-printouts/perlwar-1.pdf").exists());
}

#[test]
fn allow_perl_lets_a_caller_write_perl_but_is_refused_without_the_guards() {
    let home = Home::new();
    let mut command = home.command(&["serve", "--tcp", "0", "--allow-perl"]);
    let output = command.env("PATH", home.path("nowhere")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_has(&String::from_utf8_lossy(&output.stderr), "--allow-perl is refused");

    let _server = home.start(home.command(&["serve", PLAIN[0], PLAIN[1], "--allow-perl"]));
    let notices = await_text("\n", || home.read("notices"));
    let is_guarded =
        home.json(&["perlwar", "guards"])["guards"].as_array().unwrap().iter().all(|guard| guard["active"] == true);
    match notices.lines().next().unwrap().strip_prefix("listening on ") {
        Some(address) if is_guarded => {
            _ = Call::to(address.parse().unwrap()).ask("R PERLWAR\r\r\r\rE", "Name of the snippet")
        }
        _ => assert!(!is_guarded && notices.contains("is missing"), "{notices}"),
    }
}

#[test]
fn a_missing_port_is_waited_for_while_the_others_play() {
    let (home, mut late) = (Home::new(), Pty::port());
    let server = Server::start(&home, &["--serial", "late,vt100,115200", PLAIN[0], PLAIN[1]]);
    home.await_in("notices", "Waiting for it.");
    server.call().ask("R ROTATE\r3\r", "MOVE # 1?");
    symlink(&late.path, home.path("late")).unwrap();
    late.await_screen(GREETED);
}

#[test]
fn paper_that_is_plugged_in_late_gets_the_first_screen() {
    let (home, mut late) = (Home::new(), Pty::port());
    let _server = Server::start(&home, &["--serial", "late,dumb,115200", PLAIN[0], PLAIN[1]]);
    home.await_in("notices", "Waiting for it.");
    symlink(&late.path, home.path("late")).unwrap();
    late.await_screen("R PERLWAR");
    assert_has(&home.await_in("notices", "late is open: dumb"), "takes raw calls");
}

#[test]
fn an_exhibit_shows_the_owners_bots_changes_none_and_cannot_be_left() {
    let (home, mut console) = (Home::new(), Pty::console());
    home.write("baudcade/champ.rob", "; The owner's own.\nbank main\nmove\n");
    home.write("baudcade/diary.txt", "private");
    home.write("baudcade/show.toml", "version = 1\nexhibit = true\nconsole = true\ndir = '.'\n");
    let mut command = home.command(&["serve", "--config", "baudcade/show.toml"]);
    console.attach(&mut command);
    let mut server = home.start(command);
    console.await_screen("Press a game's number");
    console.send("DIR\r");
    assert_has(&console.await_screen("1 file"), "champ.rob");
    console.send("\x1a\x1c\x04DELETE champ.rob\r");
    console.await_screen("Deleted");
    console.send("KJOB\rR DOJO\r");
    console.await_screen("The owner's own");
    assert_eq!(home.files(), ["champ.rob", "diary.txt", "show.toml"]);
    server.signal(Signal::SIGTERM);
    assert!(server.ending().success() && !console.is_raw());
}

#[test]
fn a_wrong_command_line_is_explained() {
    let home = Home::new();
    for (arguments, reason) in [
        (&["serve"][..], "serve needs a line"),
        (&["serve", "--tcp", "99999"], "begin with a port"),
        (&["serve", "--tcp", "0,vt100,9"], "a baud rate is"),
        (&["serve", "--serial", "p,vt100,300,8N1,dtr"], "xonxoff, rtscts or none"),
        (&["serve", "--serial", "p,game=chess"], "there is no game"),
        (&["play", "--serial", "p,game=dojo"], "goes with serve"),
    ] {
        assert_has(&home.refusal(2, arguments), reason);
    }
    let server = Server::start(&home, &PLAIN);
    assert_has(&home.refusal(1, &["serve", "--tcp", &server.addresses[0].to_string()]), "already in use");
}
