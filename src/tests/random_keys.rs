//! Whatever is typed or loaded, in every registered game: no panic, no hang, and a saved game opens as it stood.

use std::time::Duration;

use rayon::prelude::*;

use super::Rig;
use super::nothing_lost::assert_same_state;
use super::typist::{Typist, openings};
use crate::devices::tty::{EmulatedTerminal, Model};
use crate::devices::{Astrocade, DataDisc, Display, Keystroke};
use crate::games::catalogue;

const DEVICES: [&str; 6] = ["datadisc", "astrocade", "vt100", "tty33", "tek4014", "adm3a"];

pub fn display(name: &str) -> Box<dyn Display> {
    match name {
        "datadisc" => Box::new(DataDisc::new()),
        "astrocade" => Box::new(Astrocade::new()),
        model => Box::new(EmulatedTerminal::new(Model::named(model).unwrap(), None)),
    }
}

/// Returns whether it ended in a game that had been played, and so had its saved state checked.
fn play_at_random(game: &str, opening: &str, device: &str, seed: u64) -> bool {
    let mut rig = Rig::new(display(device));
    let mut typist = Typist(fastrand::Rng::with_seed(seed));
    rig.type_text(&format!("R {game}\r{opening}"));
    for step in 0..200 {
        match typist.0.u8(..12) {
            0 => rig.press(&Keystroke::Pad { row: typist.0.u8(1..6).into(), column: typist.0.u8(..4).into() }),
            1 => rig.pass(Duration::from_millis(typist.0.u64(..900))),
            _ => rig.type_text(&typist.any_keys()),
        }
        if step % 50 == 0 {
            assert!(!rig.device.panel().pixels.is_empty());
        }
    }
    let Some(name) = rig.save().unwrap() else { return false };
    assert_same_state(&rig.resumed(&name), &rig.json(), &format!("{game} after {opening:?} on {device}"));
    true
}

#[test]
fn every_game_survives_random_keys_and_opens_in_a_fresh_machine_as_it_stood() {
    catalogue().games().par_iter().for_each(|spec| {
        let runs = openings(spec.name).iter().flat_map(|opening| DEVICES.map(|device| (opening, device)));
        let checked =
            runs.zip(0..).filter(|&((opening, device), seed)| play_at_random(spec.name, opening, device, seed));
        assert!(checked.count() > 0, "random keys never made a move of {}", spec.name);
    });
}

#[test]
fn a_mangled_file_opens_or_is_refused_in_one_line() {
    let files = [
        include_str!("../../tests/fixtures/bloop-v1.sav"),
        include_str!("../../tests/fixtures/rotate-v1.sav"),
        include_str!("../../tests/fixtures/tumble-v1.sav"),
        include_str!("../../tests/fixtures/dojo-v1.sav"),
        include_str!("../../tests/fixtures/perlwar-v1.sav"),
        include_str!("../../hw/terminals/vt100.toml"),
    ];
    let mut dice = fastrand::Rng::with_seed(1984);
    for (file, _) in files.iter().flat_map(|file| (0..400).map(move |round| (file, round))) {
        let mut chars: Vec<char> = file.chars().collect();
        let at = dice.u32(..chars.len() as u32) as usize;
        match dice.u8(..3) {
            0 => chars.truncate(at),
            1 => _ = chars.remove(at),
            _ => chars[at] = dice.choice("019:BGYSZ\"[-é\n".chars().collect::<Vec<_>>()).unwrap(),
        }
        let text = String::from_iter(chars);
        match catalogue().listing_of("file", &text, DataDisc::blank_picture()) {
            Ok(listing) => assert_eq!(listing.name, "file"),
            Err(fault) => assert_eq!(fault.lines().count(), 1, "{fault}"),
        }
        match Model::parse("mine", &text) {
            Ok(model) => {
                assert!(Rig::new(Box::new(EmulatedTerminal::new(model, None))).device.text().contains("BLOOP"))
            }
            Err(fault) => assert_eq!(fault.lines().count(), 1, "{fault}"),
        }
    }
}
