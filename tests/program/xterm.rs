//! xterm as the judge of the VT52, the Tektronix and sixel.

use crate::support::display::{Display, WIDTH};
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

const ROTATE: [&str; 4] = ["play", "rotate", "--board", "BKCDAEJHIGFLMNOP"];
const VT340: [&str; 12] =
    ["-ti", "vt340", "-fn", "10x20", "-b", "0", "-bw", "0", "-bg", "black", "-geometry", "80x24+0+0"];

/// Plays in an xterm, and puts the pointer over it so that it gets the keys.
fn play_in_xterm(home: &Home, display: &Display, options: &[&str], arguments: &[&str]) -> Running {
    let mut command = home.program("xterm");
    command.env("DISPLAY", &display.name).args(options).args(["-e", env!("CARGO_BIN_EXE_baudcade")]);
    command.args(arguments).args(["--console", "--log", "log"]);
    display.tool("xdotool", &["mousemove", "1", "1"]);
    home.start(command)
}

/// Waits until an area of the screen is like an area of a script's screenshot, to within sixel's percentages.
/// The area is given as left, top, width and height in the screenshot, and `shift` is how far it is moved on the screen.
fn await_picture(home: &Home, display: &Display, script: &[&str], area: [usize; 4], shift: [isize; 2]) {
    home.run(&[script, &["--screenshot", "intended.png"]].concat());
    let file = std::io::Cursor::new(std::fs::read(home.path("intended.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut intended = vec![0; reader.output_buffer_size().unwrap()];
    let row_bytes = reader.next_frame(&mut intended).unwrap().line_size;
    let [left, top, width, height] = area;
    eventually(|| {
        for y in top..top + height {
            let row = y.strict_add_signed(shift[1]);
            let shown = display.pixels(row..row + 1);
            for x in left..left + width {
                let pixel = shown[x.strict_add_signed(shift[0])].to_be_bytes();
                let wanted = &intended[y * row_bytes + 3 * x..][..3];
                if pixel[1..].iter().zip(wanted).any(|(part, wanted)| part.abs_diff(*wanted) > 2) {
                    return Err(format!("at {x}, {y} there is {pixel:?} for {wanted:?}"));
                }
            }
        }
        Ok(())
    });
}

#[test]
fn xterm_as_a_vt340_shows_the_intended_picture_move_after_move() {
    let (home, display) = (Home::new(), Display::new());
    let _xterm = play_in_xterm(&home, &display, &VT340, &[&ROTATE[..], &["--terminal", "vt340"]].concat());
    for (keys, so_far) in [("", ""), ("BKEA", "BKEA"), ("GFTJ", "BKEAGFTJ")] {
        display.type_text(keys);
        let script = [&ROTATE[..], &["--terminal", "vt340", "--graphics", "on", "--keys", so_far]].concat();
        await_picture(&home, &display, &script, [176, 16, 480, 300], [-16, -16]);
    }
}

#[test]
fn xterm_shows_the_datadisc_dot_for_dot_and_takes_its_clicks() {
    let (home, display) = (Home::new(), Display::new());
    let game = [&ROTATE[..], &["--device", "datadisc"]].concat();
    let _xterm = play_in_xterm(&home, &display, &VT340, &game);
    // A screen of this size has no room for the who line.
    let await_keys =
        |keys| await_picture(&home, &display, &[&game[..], &["--keys", keys]].concat(), [0, 24, 512, 456], [140, -24]);
    await_keys("");
    display.type_text("K");
    await_keys("K");
    display.tool("xdotool", &["mousemove", "580", "105", "click", "1", "mousemove", "1", "1"]);
    await_keys("KT");
}

#[test]
fn a_terminal_with_no_sixel_or_no_room_plays_as_text_and_says_why() {
    for (reply, size, reason) in
        [("\x1b[?62;c", "24", "does not report sixel"), ("\x1b[6;10;5t\x1b[?62;4c", "30", "it needs 512")]
    {
        let (home, mut terminal) = (Home::new(), Pty::console());
        terminal.stty(&["rows", size, "cols", "80"]);
        let mut command = home.command(&[&ROTATE[..], &["--device", "datadisc"]].concat());
        terminal.attach(&mut command);
        let _program = home.start(command);
        terminal.await_paper("\x1b[c");
        terminal.send(format!("K{reply}"));
        terminal.await_paper("shown as text");
        eventually(|| {
            Some(terminal.screen_of(30, 80).replace('\n', " "))
                .filter(|text| text.contains(reason) && text.contains("# 2?"))
                .ok_or_else(|| terminal.screen_of(30, 80))
        });
    }
}

#[test]
fn xterm_as_a_tektronix_draws_the_board_and_its_crosshair_makes_a_move() {
    let (home, display) = (Home::new(), Display::new());
    let options = ["-t", "-xrm", "*tekGeometry: 1034x790+0+0"];
    let _xterm = play_in_xterm(&home, &display, &options, &[&ROTATE[..], &["--terminal", "tek4014"]].concat());
    // The top of the tray, and the rule above the hint, are long black lines.
    let has_line =
        |rows| display.pixels(rows)[..].chunks(WIDTH).any(|row| row[300..700].iter().all(|&pixel| pixel == 0));
    eventually(|| {
        (display.is_lit(400..401) && has_line(68..78) && has_line(755..770)).then_some(()).ok_or("no board".to_owned())
    });
    display.keys("ctrl+p");
    // The crosshair comes only when the picture is whole, and until then a click does nothing.
    eventually(|| {
        display.tool("xdotool", &["mousemove", "390", "190", "click", "1"]);
        home.read("log").contains("MOVE # 1? B").then_some(()).ok_or_else(|| home.read("log"))
    });
}
