//! Presses every key of the terminals in the system's terminfo, as ncurses' `infocmp` lists them.

use std::process::Command;
use std::time::Duration;

use crate::devices::Keystroke;
use crate::devices::tty::Tty;
use crate::hosts::terminfo::Terminfo;

/// How many entries are tried, unless `BAUDCADE_TERMINFO=all`.
const SAMPLE: usize = 40;
/// Always tried: keys that end in CR, 8-bit keys, keys that start with NUL, and the families of the built-in models.
const AWKWARD: [&str; 12] = [
    "hp2621",
    "ibm3151",
    "vt220-8bit",
    "ansi.sys",
    "h19",
    "wy50",
    "wy60",
    "vt52",
    "linux",
    "rxvt",
    "putty",
    "minitel1",
];

fn output_of(program: &str, arguments: &[&str]) -> String {
    String::from_utf8_lossy(&Command::new(program).args(arguments).output().unwrap().stdout).into_owned()
}

/// The bytes of a string as terminfo(5) writes it.
fn unescaped(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut rest = text.as_bytes();
    loop {
        let (byte, length) = match *rest {
            [] => return bytes,
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => ((a & 7) << 6 | (b & 7) << 3 | c & 7, 4),
            [b'\\', c, ..] => {
                (b"Enrtbfs0".iter().position(|&own| own == c).map_or(c, |at| b"\x1b\n\r\t\x08\x0c \0"[at]), 2)
            }
            [b'^', c, ..] => (c ^ 0x40, 2),
            [c, ..] => (c, 1),
        };
        bytes.push(if byte == 0x80 { 0 } else { byte });
        rest = &rest[length..];
    }
}

fn strokes(tty: &mut Tty, bytes: &[u8]) -> Vec<Keystroke> {
    [tty.decode(bytes, Duration::ZERO), tty.decode(&[], Duration::MAX)].concat()
}

fn terminal(terminfo: &Terminfo, name: &str) -> Tty {
    Tty::new(terminfo.find(name).unwrap().unwrap().model, None)
}

#[test]
fn no_key_of_an_entry_is_typed_as_letters() {
    let listing = output_of("toe", &["-a"]);
    let mut names: Vec<&str> = listing.lines().filter_map(|line| line.split_whitespace().next()).collect();
    names.sort_unstable();
    names.dedup();
    // As a variant of screen this gets the modern model, which lacks its F13 to F24.
    names.retain(|&name| name != "screen.minitel1b");
    if std::env::var("BAUDCADE_TERMINFO").as_deref() != Ok("all") {
        fastrand::Rng::with_seed(1978).shuffle(&mut names);
        names.splice(SAMPLE.., AWKWARD);
    }
    let terminfo = Terminfo::system();
    let mut tried = 0;
    let mut faults = Vec::new();
    for name in names {
        let mut tty = terminal(&terminfo, name);
        for line in output_of("infocmp", &["-1", "-x", name]).lines() {
            let Some((capability, text)) = line.strip_prefix("\tk").and_then(|line| line.split_once('=')) else {
                continue;
            };
            let bytes = unescaped(text.strip_suffix(',').unwrap());
            let own_character = match bytes[..] {
                // These are the same bytes as typing, or as the interrupt.
                [] | [b' '..=b'~' | b'\r' | b'\n' | 0x08 | 0x7f, ..] | [0x1b, b'I' | b'i'] => continue,
                [0x1b, b'O' | b'?', last @ b'j'..=b'y'] | [0x8f, last @ b'j'..=b'y'] => Some(char::from(last - 0x40)),
                [0x1b, b'O', b'X'] => Some('='),
                _ => None,
            };
            tried += 1;
            let strokes = strokes(&mut tty, &bytes);
            if strokes.iter().any(|stroke| matches!(stroke, Keystroke::Char(c) if Some(*c) != own_character)) {
                faults.push(format!("{name} k{capability}={text} {strokes:?}"));
            }
        }
    }
    println!("{tried} keys were tried.");
    assert!(tried > 1000 && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_minitels_keys_are_told_from_xoff() {
    let strokes = strokes(&mut terminal(&Terminfo::system(), "minitel1"), b"\x13G\x13\x11");
    assert_eq!(strokes, ["Backspace", "Control-S", "Control-Q"].map(Keystroke::named));
}

#[test]
fn a_keypad_types_its_digits_whatever_the_entry_calls_them() {
    let terminfo = Terminfo::system();
    assert_eq!(strokes(&mut terminal(&terminfo, "vt420"), b"\x1bOs\x8ft"), ['3', '4'].map(Keystroke::Char));
    assert_eq!(strokes(&mut terminal(&terminfo, "vt100-nav"), b"\x1bOs\x1bOt"), ['3', '4'].map(Keystroke::Char));
}
