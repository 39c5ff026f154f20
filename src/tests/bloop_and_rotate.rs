//! What Bugs and Loops and Rotate remember between visits, and Rotate's pace on the Astrocade.

use std::time::Duration;

use super::random_keys::display;
use super::{Rig, TestMachine};
use crate::machine::seat::SeatId;
use crate::machine::storage::Folder;

/// Sets up a tape on which one rule scores nine.
const NINE_STEPS: &str = "\x14\rSBBBBBBBBBG 1 B\r ";

/// Types a key at a time, and lets the game come to rest after each.
fn play(test: &mut TestMachine, seat: SeatId, keys: &str) {
    for key in keys.chars() {
        test.type_at(seat, &key.to_string());
        while let Some(wake) = test.machine.next_wake() {
            test.pass(wake.saturating_sub(test.now).max(Duration::from_millis(2)));
        }
    }
}

fn progress(test: &TestMachine, game: &str) -> toml::Value {
    test.folder.text("progress.dat").parse::<toml::Table>().unwrap()[game].clone()
}

#[test]
fn the_level_is_remembered_for_the_next_visit() {
    let (test, _) = TestMachine::after("R BLOOP\r---");
    let (mut test, seat) = test.restarted();
    play(&mut test, seat, "R BLOOP\r15\r");
    assert!(test.said(seat).contains("I play at level 2 of 5"));
}

#[test]
fn a_result_counts_once_and_is_found_in_old_saves() {
    let (mut test, seat) = TestMachine::after("R BLOOP\r----");
    play(&mut test, seat, &format!("15\r{NINE_STEPS}BR>\r"));
    // Rules that do not move the machine leave the program to win.
    while test.json()["winner"].is_null() {
        let game = test.json();
        let taken = game["rules"].to_string();
        let pairs = ["YY", "YR", "YG", "YB", "RY", "RR", "RG", "RB", "GY", "GR", "GG", "GB", "BY", "BR", "BG", "BB"];
        let pair = pairs.iter().find(|pair| !taken.contains(&format!("\"{pair}"))).unwrap();
        let placement = if game["head"].is_null() { "1B" } else { "" };
        play(&mut test, seat, &format!("{placement}{pair}{pair}=\r"));
    }
    let counted = progress(&test, "bloop");
    assert_eq!(counted["lost"].to_string(), "[1, 0, 0, 0, 0]");
    test.save().unwrap();

    let (mut test, seat) = test.restarted();
    play(&mut test, seat, "RESUME\rB ");
    assert_eq!(test.json()["winner"], "BLOOP");
    assert_eq!(progress(&test, "bloop"), counted);

    test.folder.remove("progress.dat".as_ref()).unwrap();
    let (mut test, seat) = test.restarted();
    play(&mut test, seat, "R BLOOP\r");
    assert_eq!(progress(&test, "bloop"), counted);
}

#[test]
fn rotate_keeps_the_fewest_unaided_moves_and_offers_that_level_next_time() {
    let (mut test, seat) = TestMachine::after("R ROTATE\r");
    for (keys, best) in [("6-3465\rAFLBFHLL", 8), ("NFHLL", 4), ("NAFLBFHLL", 4)] {
        play(&mut test, seat, keys);
        assert_eq!(progress(&test, "rotate")["best"]["6"].as_integer(), Some(best));
    }
    play(&mut test, seat, "Y7-7331\r?CLH");
    assert_eq!((test.json()["solved"].as_bool(), progress(&test, "rotate")["best"].get("7")), (Some(true), None));
    test.save().unwrap();

    let kept = progress(&test, "rotate");
    test.folder.remove("progress.dat".as_ref()).unwrap();
    let (mut test, seat) = test.restarted();
    play(&mut test, seat, "R ROTATE\r\r");
    assert_eq!((test.json()["level"].as_u64(), progress(&test, "rotate")), (Some(6), kept));
}

#[test]
fn the_astrocades_text_keeps_up_with_the_answer_at_full_speed() {
    let mut rig = Rig::new(display("astrocade"));
    for keys in ["R ROTATE\r", "30\r", "QY"] {
        rig.type_text(keys);
        rig.settle();
    }
    rig.type_text("G");
    while rig.json()["moves"] != 30 {
        rig.pass(Duration::from_millis(17));
        let before = rig.json()["moves"].as_u64().unwrap() - 1;
        let text = rig.device.text();
        assert!(before < 2 || text.contains(&format!("{before}: ")), "{text}");
    }
}
