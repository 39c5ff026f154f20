//! Judges that we did not write say what our bytes would put on a screen.

use std::collections::HashMap;
use std::io::{Seek, Write};
use std::process::Command;

use super::{Rig, TOUR};
use crate::devices::tty::{Flow, Line};

/// What ncurses sends for these requests, cut to seven bits as the line would.
pub fn tput(model: &str, requests: &str) -> Vec<u8> {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(requests.as_bytes()).and_then(|()| input.rewind()).unwrap();
    let term = if model == "modern" { "xterm" } else { model };
    let output =
        Command::new("tput").args(["-T", term, "-S"]).stdin(input).output().expect("`./run test` installs tput");
    output.stdout.iter().map(|byte| byte & 0x7f).filter(|&byte| byte != 0).collect()
}

#[test]
fn avt_shows_the_intended_screen_after_every_key() {
    for (model, flow) in
        [("vt100", Flow::XonXoff), ("vt100", Flow::None), ("vt220", Flow::XonXoff), ("modern", Flow::None)]
    {
        let mut rig = Rig::on(model, |line| Some(Line { flow, ..line }));
        let mut judge = avt::Terminal::new(80, 24).unwrap();
        for key in TOUR.chars() {
            judge.feed(String::from_utf8(rig.send(&key.to_string())).unwrap().as_str());
            let rows = (0..24).map(|row| judge.screen().row(row).unwrap().text().trim_end().to_owned() + "\n");
            // The judge draws the graphics set's dot as a different dot.
            assert_eq!(rows.collect::<String>().replace('⋅', "·"), rig.device.text(), "{model} after {key:?}");
        }
    }
}

/// A terminal that knows only what terminfo says of it, and objects to every other control code.
struct Terminfo {
    codes: HashMap<Vec<u8>, Deed>,
    cells: [[u8; 80]; 24],
    at: (usize, usize),
}

#[derive(Clone, Copy)]
enum Deed {
    Go(usize, usize),
    Step(isize, isize),
    Return,
    Clear,
    EraseLine,
    Nothing,
}

impl Terminfo {
    /// `extras` are codes that the fact sheets give and terminfo does not.
    fn new(model: &str, extras: &[(&str, Deed)]) -> Self {
        let places: Vec<(usize, usize)> = (0..24).flat_map(|row| (0..80).map(move |column| (row, column))).collect();
        let addresses =
            tput(model, &places.iter().map(|(row, column)| format!("cup {row} {column}\n")).collect::<String>());
        let chunks = addresses.chunks(addresses.len() / places.len());
        let mut codes: HashMap<_, _> =
            chunks.zip(&places).map(|(code, &(row, column))| (code.to_vec(), Deed::Go(row, column))).collect();
        let steps = [("cuu1", -1, 0), ("cud1", 1, 0), ("cub1", 0, -1), ("cuf1", 0, 1)]
            .map(|(name, down, right)| (name, Deed::Step(down, right)));
        let others = [
            ("clear", Deed::Clear),
            ("el", Deed::EraseLine),
            ("home", Deed::Go(0, 0)),
            ("cr", Deed::Return),
            ("bel", Deed::Nothing),
        ];
        codes.extend(steps.into_iter().chain(others).map(|(name, deed)| (tput(model, &format!("{name}\n")), deed)));
        codes.extend(extras.iter().map(|&(code, deed)| (code.as_bytes().to_vec(), deed)));
        Self { codes, cells: [[b' '; 80]; 24], at: (0, 0) }
    }

    fn feed(&mut self, mut bytes: &[u8]) {
        while let Some(&first) = bytes.first() {
            let known =
                (1..=bytes.len().min(4)).rev().find_map(|length| Some((length, *self.codes.get(&bytes[..length])?)));
            let (row, column) = self.at;
            match known.map(|(_, deed)| deed) {
                Some(Deed::Go(row, column)) => self.at = (row, column),
                Some(Deed::Step(down, right)) => {
                    self.at = (row.strict_add_signed(down), column.strict_add_signed(right))
                }
                Some(Deed::Return) => self.at.1 = 0,
                Some(Deed::Clear) => (self.cells, self.at) = ([[b' '; 80]; 24], (0, 0)),
                Some(Deed::EraseLine) => self.cells[row][column..].fill(b' '),
                Some(Deed::Nothing) => {}
                None => {
                    let starts_a_code = self.codes.keys().any(|code| code.first() == Some(&first));
                    assert!(
                        (b' '..=b'~').contains(&first) && !starts_a_code,
                        "unsafe bytes {:x?}",
                        &bytes[..bytes.len().min(4)]
                    );
                    assert_ne!((row, column), (23, 79), "the last cell would scroll the screen");
                    self.cells[row][column] = first;
                    self.at.1 += 1;
                }
            }
            assert!(self.at.0 < 24, "the screen would scroll");
            bytes = &bytes[known.map_or(1, |(length, _)| length)..];
        }
    }

    fn text(&self) -> String {
        self.cells.iter().map(|row| String::from_utf8_lossy(row).trim_end().to_owned() + "\n").collect()
    }
}

#[test]
fn terminfo_shows_the_intended_screen_after_every_key() {
    use Deed::{Nothing, Step};
    let models: [(&str, &[(&str, Deed)]); 6] = [
        ("adm3a", &[("\0", Nothing)]),
        ("tvi925", &[]),
        ("wy50", &[("\x1b`6", Nothing), ("\x1b(", Nothing), ("\x1b)", Nothing)]),
        ("hz1500", &[("~\x19", Nothing), ("~\x1f", Nothing)]),
        ("dm2500", &[("\x18", Nothing)]),
        ("vt52", &[("\x1bG", Nothing), ("\n", Step(1, 0)), ("\x08", Step(0, -1))]),
    ];
    for (model, extras) in models {
        let (mut rig, mut judge) = (Rig::on(model, Some), Terminfo::new(model, extras));
        // The tour ends with a typed line that wraps, of the one character that a Hazeltine must never get.
        for key in TOUR.chars().chain(std::iter::repeat_n('~', 90)) {
            judge.feed(&rig.send(&key.to_string()));
            assert_eq!(judge.text(), rig.device.text(), "{model} after {key:?}");
        }
    }
}
