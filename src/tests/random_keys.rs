//! Whatever is typed or loaded: no panic, no hang, and a saved game opens as the same game.

use std::time::Duration;

use super::Rig;
use crate::devices::tty::{Glass, Model};
use crate::devices::{Astrocade, DataDisc, Display, Keystroke};
use crate::games::CATALOGUE;
use crate::machine::saved;

const PHRASES: [&str; 22] = [
    "\r",
    " ",
    "\x14\r",
    "\x14\rB ",
    "&\r",
    "&",
    "\x03CON\r",
    "\x03REE\r",
    "\x03RES\r",
    "\x12",
    "\x17",
    "\x07",
    "\x1bI",
    "WA\r",
    "RA\r",
    "SBGR 2 Y\r",
    "L1\r",
    "QY",
    "/",
    "N",
    "\x1b3G\x1b40Y",
    "é中\u{301}\\",
];

fn devices() -> [Box<dyn Display>; 6] {
    let glass = |name| Box::new(Glass::new(Model::named(name).unwrap(), None));
    [
        Box::new(DataDisc::new()),
        Box::new(Astrocade::new()),
        glass("vt100"),
        glass("tty33"),
        glass("tek4014"),
        glass("adm3a"),
    ]
}

fn play_at_random(rig: &mut Rig<dyn Display>, dice: &mut fastrand::Rng) {
    let mut pick = |choices: &str| dice.choice(choices.chars().collect::<Vec<_>>()).unwrap();
    let rule: String = ["BGRY", "BGRY", "BGRY", "BGRY", "<>=", "\r"].map(&mut pick).into_iter().collect();
    let placement: String = ["1234:", "BGRY"].map(&mut pick).into_iter().collect();
    match dice.u8(..12) {
        0..4 => rig.type_text(&rule),
        4 => rig.type_text(&placement),
        5..8 => rig.type_text(dice.choice(PHRASES).unwrap()),
        8 => rig.press(&Keystroke::of(dice.char('\x04'..='\x7f'))),
        9 => rig.press(&Keystroke::Pad { row: dice.u8(1..6).into(), column: dice.u8(..4).into() }),
        _ => (0..dice.u8(..5)).for_each(|_| rig.pass(Duration::from_millis(dice.u64(..900)))),
    }
}

/// Keys for the arena, the bench, the table and the editor.
fn program_at_random(rig: &mut Rig<dyn Display>, dice: &mut fastrand::Rng) {
    let lines =
        "7 9|5 5 5 5|13|FREE|A|3,4|A12|+700|-90|END|E2|4,4|2 MOVE|D 1-2|S/1/2|I|I 1|U|P|F A|C|Q|Q|E|E|0: IJMP 0 B R";
    match dice.u8(..16) {
        0..8 => rig
            .press(&Keystroke::of(dice.choice(r"    SSB+-<>GDNIKWLVRA&?/\()[]*XUT2468PCJHME".bytes()).unwrap().into())),
        8..12 => rig.type_text(&format!("{}\r", dice.choice(lines.split('|').collect::<Vec<_>>()).unwrap())),
        12 => rig.pass(Duration::from_millis(dice.u64(..900))),
        _ => play_at_random(rig, dice),
    }
}

fn survives(openings: &[&str], act: fn(&mut Rig<dyn Display>, &mut fastrand::Rng), kept: &[&str]) {
    for (seed, opening) in (0..).zip(openings) {
        for (device, offset) in devices().into_iter().zip(0..) {
            let (mut rig, mut dice) = (Rig::new(device), fastrand::Rng::with_seed(seed * 10 + offset));
            rig.type_text(opening);
            assert!(kept.iter().any(|key| !rig.machine.json()[key].is_null()), "{opening:?} starts no game");
            for step in 0..250 {
                act(&mut rig, &mut dice);
                if step % 50 == 0 {
                    assert!(!rig.device.panel().pixels.is_empty());
                }
                rig.machine.autosave();
            }
            let name = rig.machine.save().unwrap();
            let before = rig.machine.json();
            name.iter().for_each(|name| rig.type_text(&format!("\x03RESUME {name}\r\x03")));
            for key in kept {
                assert_eq!(rig.machine.json()[key], before[key], "{key} after {opening:?} on device {offset}");
            }
        }
    }
}

#[test]
fn bugs_and_loops_survives_random_keys_and_resumes_as_it_stood() {
    let openings = ["R BLOOP\r14\r\x14\rL2\r ", "R BLOOP\r51\r\r\r\r\r\rN", "R BLOOP\r2:\r\r\rY\x14\rL3\r "];
    survives(&openings, play_at_random, &["tape", "rules", "scores"]);
}

#[test]
fn rotate_survives_random_keys_and_resumes_as_it_stood() {
    survives(&["R ROTATE\r3\r"], play_at_random, &["board", "moves", "resets", "revealed"]);
}

#[test]
fn turing_tumble_survives_random_keys_and_resumes_as_it_stood() {
    survives(&["R TUMBLE\rODD\r", "R TUMBLE\rFREE\r"], program_at_random, &["board", "program", "solved", "helps"]);
}

#[test]
fn robo_dojo_survives_random_keys_and_resumes_as_it_stood() {
    survives(&["R DOJO\r7 9\r", "R DOJO\r1\r"], program_at_random, &["board", "steps", "bots"]);
}

#[test]
fn perlwar_survives_random_keys_and_resumes_as_it_stood() {
    let openings = ["R PERLWAR\r\r\r9 60 20\r", "R PERLWAR\rA,B\r1\r2 9 3\r"];
    survives(&openings, program_at_random, &["cells", "players", "rounds"]);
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
        match saved::listing_of("file", &text, CATALOGUE, DataDisc::blank_picture()) {
            Ok(listing) => assert_eq!(listing.name, "file"),
            Err(fault) => assert_eq!(fault.to_string().lines().count(), 1, "{fault}"),
        }
        match Model::parse("mine", &text) {
            Ok(model) => assert!(Rig::new(Box::new(Glass::new(model, None))).device.text().contains("BLOOP")),
            Err(fault) => assert_eq!(fault.lines().count(), 1, "{fault}"),
        }
    }
}
