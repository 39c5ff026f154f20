//! What happens between the machine and a terminal that cannot keep up, or can only print.

use std::collections::VecDeque;
use std::time::Duration;

use super::{Rig, TOUR};
use crate::devices::tty::{Flow, Line, Model, Tty};
use crate::devices::{Device, Keystroke};

const MILLISECOND: Duration = Duration::from_millis(1);
const XON: char = '\x11';
const XOFF: char = '\x13';

fn at(baud: &str) -> impl FnOnce(Line) -> Option<Line> {
    move |line| Some(Line { baud: baud.parse().unwrap(), ..line })
}

/// Plays the tour on a VT100 at 9600 baud with a buffer of 64 bytes, and returns the most that it ever held.
///
/// The terminal takes the User Guide's time for each control, and if it may, sends XOFF at 32 and XON at 16. Those
/// take 4 ms to reach us.
fn fullest_buffer(our_flow: Flow, sends_xoff: bool) -> usize {
    let mut rig = Rig::on("vt100", |line| Some(Line { flow: our_flow, ..line }));
    let character = Duration::from_micros(1042);
    let (mut wire, mut buffer, mut replies) = (VecDeque::new(), VecDeque::new(), VecDeque::new());
    let (mut busy_for, mut in_sequence, mut stopped, mut fullest) = (0, false, false, 0);
    let mut keys = TOUR.chars();
    loop {
        rig.now += character;
        if rig.machine.next_wake().is_some_and(|wake| wake <= rig.now) {
            rig.pass(Duration::ZERO);
        }
        if let Some((_, reply)) = replies.pop_front_if(|(due, _)| *due <= rig.now) {
            rig.press(&Keystroke::of(reply));
        }
        wire.extend(rig.transmit());
        buffer.extend(wire.pop_front().filter(|&byte| byte != 0));
        if busy_for > 0 {
            busy_for -= 1;
        } else if let Some(byte) = buffer.pop_front() {
            let ends_sequence = in_sequence && byte.is_ascii_alphabetic();
            in_sequence = byte == 0x1b || in_sequence && !ends_sequence;
            busy_for = match byte {
                b'\n' => 30,
                b'J' if ends_sequence => 45,
                b'K' if ends_sequence => 2,
                _ => u32::from(ends_sequence || byte < b' ' && !in_sequence),
            };
        }
        fullest = fullest.max(buffer.len());
        if sends_xoff && (buffer.len() >= 32 && !stopped || buffer.len() <= 16 && stopped) {
            stopped = !stopped;
            replies.push_back((rig.now + 4 * MILLISECOND, if stopped { XOFF } else { XON }));
        }
        if wire.is_empty() && buffer.is_empty() && replies.is_empty() && rig.device.next_wake().is_none() {
            let Some(key) = keys.next() else { return fullest };
            rig.type_text(&key.to_string());
        }
    }
}

#[test]
fn a_64_byte_buffer_never_overflows() {
    assert!(fullest_buffer(Flow::XonXoff, false) > 64, "with neither XOFF nor padding the model must overflow");
    assert!(fullest_buffer(Flow::XonXoff, true) <= 64);
    assert!(fullest_buffer(Flow::None, false) <= 64);
}

#[test]
fn output_keeps_to_the_baud_rate() {
    let mut rig = Rig::on("tty33", Some);
    let sent = rig.drain().len() as f64;
    assert!((rig.now.as_secs_f64() - sent / 10.0).abs() < 0.2, "{sent} bytes in {:?}", rig.now);
}

fn run_for(rig: &mut Rig<Tty>, milliseconds: u32) -> Vec<u8> {
    (0..milliseconds / 5)
        .flat_map(|_| {
            rig.pass(5 * MILLISECOND);
            rig.transmit()
        })
        .collect()
}

#[test]
fn control_c_cuts_a_printout_within_a_second_at_110_baud() {
    let mut rig = Rig::on("tty33", Some);
    rig.drain();
    rig.type_text("HELP BLOOP\r");
    run_for(&mut rig, 12_000);
    rig.type_text("\x03");
    let after = String::from_utf8(run_for(&mut rig, 1000)).unwrap();
    assert!(after.trim_start_matches(['\r', '\n', '\0']).starts_with(".^C\r\n"), "{after:?}");
    assert!(rig.drain().len() < 100);
}

#[test]
fn control_c_never_cuts_an_escape_sequence() {
    for delay in (0..400).step_by(35) {
        let (mut rig, mut judge) = (Rig::on("vt100", at("300")), avt::Terminal::new(80, 24).unwrap());
        let mut sent = run_for(&mut rig, 1000 + delay);
        rig.type_text("HELP\r\x03");
        sent.extend(rig.drain());
        judge.feed(String::from_utf8(sent).unwrap().as_str());
        let rows = (0..24).map(|row| judge.screen().row(row).unwrap().text().trim_end().to_owned() + "\n");
        assert_eq!(rows.collect::<String>(), rig.device.text());
    }
}

#[test]
fn xoff_stops_at_once_loses_nothing_and_reaches_no_game() {
    let (mut stopped, mut free) = (Rig::on("dw2", Some), Rig::on("dw2", Some));
    let mut sent = run_for(&mut stopped, 500);
    stopped.type_text("R ROTATE\r3\rQY\x13");
    assert_eq!(run_for(&mut stopped, 5000), b"");
    stopped.type_text("\x11");
    sent.extend(stopped.drain());
    free.type_text("R ROTATE\r3\rQY");
    assert_eq!(String::from_utf8(sent), String::from_utf8(free.drain()));
    assert_eq!(stopped.json()["revealed"], 1);
}

#[test]
fn the_next_key_lifts_an_xoff_only_where_the_terminal_sends_none() {
    for (model, is_lifted) in [("tty33", true), ("adm3a", true), ("vt100", false)] {
        let mut rig = Rig::on(model, Some);
        rig.drain();
        assert_eq!(!rig.send("\x13H").is_empty(), is_lifted, "{model}");
    }
}

#[test]
fn a_slow_screen_drops_frames_and_still_echoes() {
    let answer = |baud| {
        let mut rig = Rig::on("adm3a", at(baud));
        rig.send("R ROTATE\r30\rQY");
        (rig.send("G").len(), rig.device.text())
    };
    let ((slow_bytes, slow_screen), (fast_bytes, fast_screen)) = (answer("300"), answer("19200"));
    assert!(slow_bytes * 4 < fast_bytes, "{slow_bytes} against {fast_bytes}");
    assert_eq!(slow_screen, fast_screen);

    let mut rig = Rig::on("adm3a", at("300"));
    rig.drain();
    rig.type_text("R BLOOP\r1");
    run_for(&mut rig, 2000);
    rig.type_text("9");
    run_for(&mut rig, 2000);
    assert!(rig.device.next_wake().is_some() && rig.device.text().contains("for 7)? 9"), "{}", rig.device.text());
}

#[test]
fn an_ordinary_turn_on_paper_is_under_200_characters() {
    let mut rig = Rig::on("tty33", Some);
    rig.send("R BLOOP\r210\rALEXANDRA\rBARTHOLOMEW\rN\x14\rSBBBBBGBBBB 1 B\r ");
    assert!((40..200).contains(&rig.send("BBBR>\r").len()));
    rig.send("\x03R ROTATE\r9\r");
    let corner = rig.json()["board"].as_str().unwrap()[..1].to_owned();
    assert!((40..200).contains(&rig.send(&corner).len()));
}

#[test]
fn paper_is_sent_only_what_it_can_print() {
    let sent = Rig::on("tty33", Some).send(TOUR);
    let lines = String::from_utf8(sent).unwrap();
    for line in lines.split("\r\n\0") {
        assert!(
            line.replace('\x07', "").len() <= 72 && line.bytes().all(|byte| matches!(byte, 7 | b' '..=b'_')),
            "{line:?}"
        );
    }
}

#[test]
fn paper_shows_an_erasure_in_print() {
    let mut rig = Rig::on("tty33", Some);
    rig.drain();
    assert_eq!(rig.send("HEXY\x7f\x08LP\x15"), b"HEXY\\YX\\LP^U\r\n\0.");
}

#[test]
fn a_half_duplex_terminal_is_not_sent_its_own_keys() {
    let mut rig = Rig::on("tty33", |line| Some(Line { half_duplex: true, ..line }));
    rig.drain();
    assert_eq!(rig.send("R ROTATE"), b"");
    rig.send("\r4\r");
    assert!(rig.send("Q").starts_with(b"\r\n\0QUIT"));
}

#[test]
fn a_storage_tube_waits_at_the_end_of_a_page() {
    let model = Model::named("tek4014").unwrap().without_pictures();
    let line = model.line;
    let mut rig = Rig::new(Box::new(Tty::new(model, Some(line))));
    rig.send("HELP BLOOP\r");
    assert_eq!(rig.device.text().lines().count(), 35);
    assert!(rig.device.text().ends_with("(Page full: SPACE goes on.)\n"));
    let next = rig.send(" ");
    assert!(next.starts_with(&[b"\x1b\x0c", &[0; 1440][..]].concat()), "the erase needs a second and a half");
    assert!(rig.device.text().ends_with("\n.\n"));
    rig.send("HELP BLOOP\r\x03");
    assert!(rig.device.text().starts_with(".^C\n"));
}

#[test]
fn control_l_repaints_a_terminal_that_was_switched_on_late() {
    let mut rig = Rig::on("vt100", Some);
    rig.send("R ROTATE\r4\r");
    let mut judge = avt::Terminal::new(80, 24).unwrap();
    judge.feed(String::from_utf8(rig.send("\x0c")).unwrap().as_str());
    assert!(judge.screen().row(2).unwrap().text().contains("┌─────┬"));
    assert!(judge.screen().row(23).unwrap().text().starts_with("^G help"));
    assert!(judge.screen().row(23).unwrap().text().trim_end().ends_with("^L redraw"));
}

#[test]
fn paper_that_is_stopped_for_long_drops_text_and_says_so() {
    let mut rig = Rig::on("dumb", |_| None);
    rig.drain();
    rig.type_text("\x13");
    for _ in 0..400 {
        rig.type_text("HELP BLOOP\r");
    }
    rig.type_text("\x11");
    let sent = String::from_utf8(rig.drain()).unwrap();
    assert!((60_000..80_000).contains(&sent.len()), "{}", sent.len());
    assert!(sent.ends_with("(Some text was dropped while this terminal was stopped.)\r\n."), "{sent}");
}
