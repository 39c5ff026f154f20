//! Every registered game on every kind of surface, with its shapes as well as its text.

use std::sync::Arc;

use super::random_keys::display;
use super::typist::Typist;
use super::{Rig, TestMachine};
use crate::devices::{Display, Frame};
use crate::games::catalogue;
use crate::machine::game::{Catalogue, GameSpec};

const SURFACES: [&str; 4] = ["datadisc", "astrocade", "vt100", "tty33"];

/// Keys that bring a game to a picture worth keeping. Any other game gets seeded random ones.
fn keys_for(game: &str) -> String {
    match game {
        "bloop" => "2\r\rAnn\rBob\rN\x14\rSYBBBBBG 2 B\r BBBR>\r".to_owned(),
        "rotate" => "6-3465\rQY/".to_owned(),
        "tumble" => "COUNTER\rA6".to_owned(),
        "dojo" => "7 9\rG2500\rDB\r".to_owned(),
        "perlwar" => "\r\r30 60 4\r CRAWLER\r  ".to_owned(),
        _ => {
            let mut typist = Typist(fastrand::Rng::with_seed(1));
            (0..12).map(|_| typist.move_keys()).collect()
        }
    }
}

/// The DataDisc's picture in Braille patterns, eight dots to a character.
fn dots(frame: &Frame) -> String {
    const BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
    let cell = |x: usize, y: usize| {
        let is_lit = |down: usize, right: usize| frame.pixels[(y + down) * frame.size.width as usize + x + right] != 0;
        let pattern: u32 = (0..8).filter(|dot| is_lit(dot / 2, dot % 2)).map(|dot| BITS[dot / 2][dot % 2]).sum();
        if pattern == 0 { ' ' } else { char::from_u32(0x2800 + pattern).unwrap() }
    };
    let row = |y| (16..496).step_by(2).map(|x| cell(x, y)).collect::<String>().trim_end().to_owned() + "\n";
    (32..324).step_by(4).map(row).collect()
}

/// The Astrocade's picture with a sign for each colour, and the colours that the signs stand for.
fn colours(frame: &Frame) -> String {
    let (across, down) = (frame.size.width as usize / 160, frame.size.height as usize / 102);
    let mut palette = Vec::new();
    let mut text = String::new();
    for y in 0..64 {
        for x in 0..160 {
            let pixel = frame.pixels[y * down * frame.size.width as usize + x * across];
            if !palette.contains(&pixel) {
                palette.push(pixel);
            }
            text.push(char::from(b" #o+x*=%"[palette.iter().position(|&known| known == pixel).unwrap()]));
        }
        text = text.trim_end_matches(' ').to_owned() + "\n";
    }
    format!("{text}{palette:06x?}\n")
}

fn look(rig: &mut Rig<dyn Display>, surface: &str) -> String {
    rig.settle();
    let shapes = match surface {
        "datadisc" => dots(&rig.device.screen()),
        "astrocade" => colours(&rig.device.screen()),
        _ => String::new(),
    };
    format!("{surface:=<80}\n{}{shapes}", rig.device.text())
}

#[test]
fn every_game_keeps_its_text_and_its_shapes() {
    for spec in catalogue().games() {
        let screen = |surface| {
            let mut rig = Rig::new(display(surface));
            rig.type_text(&format!("R {}\r", spec.name));
            for key in keys_for(spec.name).chars() {
                rig.settle();
                rig.type_text(&key.to_string());
            }
            look(&mut rig, surface)
        };
        insta::assert_snapshot!(spec.name, SURFACES.map(screen).concat());
    }
}

#[test]
fn the_first_screen_has_room_for_ten_games() {
    let first = catalogue().games()[0];
    let another = |number| &*Box::leak(Box::new(GameSpec { name: format!("game{number}").leak(), ..*first }));
    for count in 6..=10 {
        let games: Catalogue = catalogue().games().iter().copied().chain((7..).map(another)).take(count).collect();
        let screen =
            |surface| look(&mut Rig::of(TestMachine::with(games.clone(), Arc::default()), display(surface)), surface);
        let screens = SURFACES.map(screen);
        for (screen, spec) in screens.iter().flat_map(|screen| games.games().iter().map(move |spec| (screen, spec))) {
            assert!(screen.contains(&format!(" {}", spec.name.to_uppercase())), "no {} in\n{screen}", spec.name);
        }
        if count == 6 || count == 10 {
            insta::assert_snapshot!(format!("greeting-{count}"), screens.concat());
        }
    }
}
