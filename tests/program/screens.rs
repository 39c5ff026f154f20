//! Both games on every kind of surface, as text that can be read in a diff.

use std::collections::HashSet;

use crate::read_png;
use crate::support::{DUEL, DUEL_KEYS, Home};

const SURFACES: [[&str; 2]; 5] = [
    ["--device", "datadisc"],
    ["--device", "astrocade"],
    ["--terminal", "vt100"],
    ["--terminal", "adm3a"],
    ["--terminal", "tty33"],
];

#[test]
fn each_surface_shows_the_first_screen_and_each_game_to_its_end() {
    let rotate = ["play", "rotate", "--puzzle", "6-3465"];
    for surface in SURFACES {
        let scenes: [(&[&str], &str); 4] =
            [(&["play"], ""), (&DUEL, &DUEL_KEYS[..22]), (&DUEL, DUEL_KEYS), (&rotate, "QY/RFHLL")];
        let screens = scenes.map(|(game, keys)| Home::new().run(&[game, &surface, &["--keys", keys]].concat()));
        insta::assert_snapshot!(surface[1], screens.join(&format!("{:=<80}\n", "")));
    }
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
