//! What can be clicked, and where the cursor is, at the monitor, in the options and in the editor.

use super::random_keys::display;
use super::{Rig, TestMachine};
use crate::devices::tty::{Model, Tty};
use crate::devices::{Device, Display, Keystroke};
use crate::machine::picture::Rect;

const SCREENS: [&str; 3] = ["datadisc", "astrocade", "vt100"];

fn after(device: &str, keys: &str) -> Rig<dyn Display> {
    let mut rig = Rig::new(display(device));
    for key in keys.chars() {
        rig.type_text(&key.to_string());
        rig.settle();
    }
    rig
}

fn areas(rig: &Rig<dyn Display>, name: &str) -> Vec<Rect> {
    rig.device.hot_spots().into_iter().filter(|spot| spot.name == name).map(|spot| spot.area).collect()
}

#[track_caller]
fn click(rig: &mut Rig<dyn Display>, names: &[&str]) {
    for name in names {
        assert!(!areas(rig, name).is_empty(), "no {name} in\n{}", rig.device.text());
        rig.press(&Keystroke::Click((*name).to_owned()));
        rig.settle();
    }
}

#[test]
fn the_pointer_leads_from_a_stopped_game_to_the_first_screen_and_back() {
    for device in ["datadisc", "astrocade", "vt100", "tty33"] {
        let mut rig = after(device, "R TUMBLE\r1\r/");
        let stopped = rig.json();
        click(&mut rig, &["stop", "games", "continue"]);
        assert_eq!(rig.json(), stopped);
        click(&mut rig, &["stop", "games", "rotate"]);
        assert_eq!(rig.json()["game"], "rotate");
    }
}

#[test]
fn the_first_screen_leads_to_every_saved_game() {
    for device in SCREENS {
        let mut rig = after(device, "R TUMBLE\r1\r/O2\r/\x03GAMES\r");
        click(&mut rig, &["directory .sav", "resume tumble-1.sav"]);
        assert_eq!(rig.json()["puzzle"], "downhill");
    }
}

#[test]
fn a_button_made_from_a_menu_says_all_that_its_key_does() {
    let (test, seat) = TestMachine::after("R DOJO\r1 2\r");
    let captions: Vec<String> =
        test.machine.scene(seat).unwrap().buttons.into_iter().map(|button| button.caption).collect();
    for caption in ["S one step", "B one step back", "+ faster", "- slower", "A again elsewhere"] {
        assert!(captions.iter().any(|known| known == caption), "no {caption} in {captions:?}");
    }
}

#[test]
fn a_square_is_not_taken_for_the_option_of_its_name() {
    for device in SCREENS {
        let mut rig = after(device, "R ROTATE\r6-3465\r");
        let square = areas(&rig, "f");
        rig.type_text("\x14");
        rig.settle();
        let option = areas(&rig, "f");
        assert!(square.len() == 1 && option.len() == 1 && option != square, "{device}: {square:?} {option:?}");
    }
}

#[test]
fn a_button_edits_a_bot() {
    for (device, keys) in SCREENS.into_iter().flat_map(|device| [(device, ""), (device, "GEND\r")]) {
        let mut rig = after(device, &format!("R DOJO\r5 7\r{keys}"));
        let toolbar = areas(&rig, if keys.is_empty() { "end" } else { "o" })[0];
        assert!(areas(&rig, "e").iter().any(|area| area.y == toolbar.y), "{}", rig.device.text());
        click(&mut rig, &["e", "a", "1:1"]);
    }
}

#[test]
fn solved_waits_for_the_last_marble() {
    let mut rig = after("vt100", "R TUMBLE\r1\rA");
    assert!(!rig.device.text().contains("SOLVED") && rig.device.text().contains("[Next]"));
    rig.pass(std::time::Duration::from_secs(20));
    rig.settle();
    assert!(rig.device.text().contains("SOLVED"));
}

#[test]
fn paper_keeps_its_prompt_while_a_screen_is_in_the_text() {
    let (mut test, screen) = TestMachine::after("R DOJO\rE MINE\r");
    let paper = test.machine.add_seat(test.job, Tty::new(Model::named("tty33").unwrap(), None).abilities());
    test.type_at(paper, "CON\r");
    test.type_at(screen, "↓");
    assert_eq!([test.open_line(screen), test.open_line(paper)], ["", "*"]);
}

#[test]
fn the_only_cursor_is_the_one_in_the_text() {
    for device in ["datadisc", "astrocade"] {
        let mut rig = after(device, "R DOJO\rE MINE\r");
        click(&mut rig, &["3:1"]);
        let before = rig.device.screen();
        rig.type_text("→");
        rig.settle();
        let after = rig.device.screen();
        assert!(before.pixels != after.pixels, "the cursor does not show on the {device}");
        let mut scene = rig.machine.scene(crate::machine::seat::SeatId::FIRST).unwrap();
        assert!(std::mem::take(&mut scene.is_cursor_in_picture));
        let mut bare = display(device);
        bare.show(&scene, rig.now);
        let with_second_cursor = bare.screen();
        scene.is_cursor_in_picture = true;
        bare.show(&scene, rig.now);
        assert!(bare.screen().pixels != with_second_cursor.pixels, "{device}");
    }
}
