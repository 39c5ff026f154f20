//! xterm as the judge of the VT52 and the Tektronix. It is played the bytes that a port was sent.

use crate::support::display::Display;
use crate::support::pty::Pty;
use crate::support::{DUEL, DUEL_KEYS, Home, Running, eventually};

fn play_on_port(home: &Home, model: &str, keys: &str) -> (Pty, Running) {
    let mut port = Pty::port();
    let program =
        home.start(home.command(
            &[&DUEL[..], &["--graphics", "off", "--serial", &format!("{},{model},115200", port.path)]].concat(),
        ));
    port.await_paper("How");
    port.send(keys);
    (port, program)
}

fn xterm(home: &Home, display: &Display, options: &[&str], script: &str) -> Running {
    let mut command = home.program("xterm");
    command.env("DISPLAY", &display.name).args(options).args([
        "-e",
        "sh",
        "-c",
        &format!("stty raw -echo; {script}; sleep 60"),
    ]);
    home.start(command)
}

#[test]
fn xterm_as_a_vt52_shows_the_intended_screen() {
    let (home, display, keys) = (Home::new(), Display::new(), &DUEL_KEYS[..22]);
    let (mut port, _program) = play_on_port(&home, "vt52", keys);
    let picture =
        |screen: &str| screen.lines().take(15).map(|line| line.trim_end().to_owned() + "\n").collect::<String>();
    let intended = picture(&home.run(&[&DUEL[..], &["--terminal", "vt52", "--keys", keys]].concat()));
    // The port is still being sent the animation, so the judge is asked again until it has seen the end.
    eventually(|| {
        home.write("sent", port.bytes());
        _ = std::fs::remove_file(home.path("screen"));
        let options = [
            "-ti",
            "vt340",
            "-geometry",
            "80x24",
            "-xrm",
            "*printerCommand: cat > part; mv part screen",
            "-xrm",
            "*printAttributes: 0",
            "-xrm",
            "*printerAutoClose: true",
        ];
        // The bytes may stop within a cursor address, which would swallow the first request to leave VT52 mode.
        let _judge = xterm(&home, &display, &options, r"printf '\033[?2l'; cat sent; printf '\033<\033<\033[0i'");
        let screen = home.await_in("screen", "\n");
        if picture(&screen) == intended && screen.contains("ANN, rule for GR:") { Ok(()) } else { Err(screen) }
    });
}

/// A storage tube cannot be read back, but it can say where its cursor is.
#[test]
fn xterm_as_a_tektronix_ends_on_the_intended_row_and_column() {
    let (home, display) = (Home::new(), Display::new());
    let keys = format!("{DUEL_KEYS}P");
    let intended = home.run(&[&DUEL[..], &["--terminal", "tek4014", "--keys", &keys]].concat());
    assert!(!intended.contains("How many"), "the game is long enough to turn a page");
    let (mut port, _program) = play_on_port(&home, "tek4014", &keys);
    let last_page = |port: &mut Pty| port.paper().rsplit('\x0c').next().unwrap().replace('\x07', "");
    eventually(|| {
        Some(last_page(&mut port))
            .filter(|page| page.strip_suffix(' ') == Some(intended.trim_end()))
            .ok_or_else(|| last_page(&mut port))
    });
    home.write("sent", port.bytes());

    let _judge = xterm(&home, &display, &["-t"], r"cat sent; printf '\033\005'; head -c 5 > part; mv part reply");
    let reply = eventually(|| std::fs::read(home.path("reply")).map_err(|_| home.read("notices")));
    let coordinate = |at: usize| usize::from(reply[at] & 31) << 5 | usize::from(reply[at + 1] & 31);
    // A character is 14 by 22 of the tube's 1024 by 780 points, counted from the bottom left.
    let (row, column) = (34 - coordinate(3) / 22, coordinate(1) / 14);
    assert_eq!((row, column), (intended.lines().count() - 1, intended.lines().last().unwrap().len() + 1));
}
