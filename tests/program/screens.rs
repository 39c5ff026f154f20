//! Every game on every kind of surface, as text that can be read in a diff.

use std::collections::HashSet;

use crate::support::{DUEL, DUEL_KEYS, Home};
use crate::{assert_has, read_png};

const SURFACES: [[&str; 2]; 5] = [
    ["--device", "datadisc"],
    ["--device", "astrocade"],
    ["--terminal", "vt100"],
    ["--terminal", "adm3a"],
    ["--terminal", "tty33"],
];

/// The screen after each of the keys in turn, or the paper after them all.
fn snapshot(name: &str, game: &[&str], stages: &[&str], ending: &str) {
    for surface in SURFACES {
        let first = if surface[1] == "tty33" { stages.len() } else { 1 };
        let screen = |count| Home::new().run(&[game, &surface, &["--keys", &stages[..count].concat()]].concat());
        let screens: Vec<String> = (first..=stages.len()).map(screen).collect();
        assert_has(&screens.last().unwrap().to_uppercase(), ending);
        insta::assert_snapshot!(format!("{name}-{}", surface[1]), screens.join(&format!("{:=<80}\n", "")));
    }
}

#[test]
fn the_first_screen() {
    snapshot("greeting", &["play"], &[""], "PERLWAR");
}

#[test]
fn bugs_and_loops_to_its_end() {
    snapshot("bloop", &DUEL, &[&DUEL_KEYS[..22], &DUEL_KEYS[22..]], "ANN WINS");
}

#[test]
fn rotate_to_its_end() {
    snapshot("rotate", &["play", "rotate", "--puzzle", "6-3465"], &["QY/R", "FHLL"], "SMARTY");
}

#[test]
fn turing_tumble_to_its_end() {
    snapshot("tumble", &["play", "tumble"], &["", "COUNTER\r(/(", "A "], "SOLVED");
}

#[test]
fn robo_dojo_to_its_end() {
    snapshot(
        "dojo",
        &["play", "dojo"],
        &["", "7 9\rG2500\r", "DB\r", "EA\r", "Q\rD{WAIT 2000}\rGEND\r"],
        "(VIRUS) WINS",
    );
}

#[test]
fn perlwar_to_its_end() {
    snapshot("perlwar", &["play", "perlwar"], &["\r\r30 60 2\r ", "CRAWLER\r  ", "  "], "A TIE");
}

#[test]
fn bugs_and_loops_has_its_four_colours_on_the_astrocade() {
    let home = Home::new();
    home.run(&["play", "bloop", "--tape", "BGRY", "--device", "astrocade", "--keys", "1", "--screenshot", "s.png"]);
    let (width, _, pixels) = read_png(&home.path("s.png"));
    let side = |right: bool| -> HashSet<u32> {
        (0..pixels.len()).filter(|at| (at % width >= 240) == right).map(|at| pixels[at]).collect()
    };
    let strong_channels = |colour: u32| colour.to_be_bytes().map(|part| part > 150);
    let hues: HashSet<[bool; 4]> = side(true).into_iter().map(strong_channels).collect();
    let [blue, green, red, yellow] = [0xff, 0xff00, 0xff_0000, 0xff_ff00].map(strong_channels);
    assert_eq!((side(true).len(), hues), (4, HashSet::from([blue, green, red, yellow])));
    assert!(side(false).len() <= 4);
}
