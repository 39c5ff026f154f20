//! Terminals as a window shows them: their type, their paper and the buttons on their fronts.

use std::collections::BTreeSet;
use std::time::Duration;

use super::Rig;
use crate::devices::tty::{EmulatedTerminal, Medium, Model};
use crate::devices::{Device, Display, Frame, Keystroke, Look};
use crate::machine::picture::{Rect, point, rect};

const LOOKS: [Look; 2] = [Look::Period, Look::Sharp];

fn rig(model: Model, look: Look, at_real_speed: bool) -> Rig<EmulatedTerminal> {
    let line = at_real_speed.then_some(model.line);
    let mut terminal = EmulatedTerminal::new(model, line);
    terminal.set_look(look);
    Rig::new(Box::new(terminal))
}

fn named(model: &str, look: Look) -> Rig<EmulatedTerminal> {
    rig(Model::named(model).unwrap(), look, false)
}

fn spots(rig: &Rig<EmulatedTerminal>) -> Vec<String> {
    rig.device.hot_spots().into_iter().map(|spot| spot.name).collect()
}

fn click(rig: &mut Rig<EmulatedTerminal>, name: &str) {
    assert!(spots(rig).iter().any(|spot| spot == name), "no {name} in {:?}", spots(rig));
    rig.press(&Keystroke::Click(name.to_owned()));
}

fn pixels(frame: &Frame, area: Rect) -> Vec<u32> {
    area.spans(frame.size).flat_map(|span| frame.pixels[span].to_vec()).collect()
}

#[test]
fn every_model_has_a_picture_of_its_own_that_holds_its_hot_spots() {
    let mut pictures = BTreeSet::new();
    for model in Model::all() {
        let medium = model.display;
        let rig = rig(model, Look::Period, false);
        let panel = rig.device.panel();
        let whole = rect(0, 0, panel.size.width, panel.size.height);
        assert!(spots(&rig).contains(&"bloop".to_owned()));
        for Rect { x, y, width, height } in rig.device.hot_spots().iter().map(|spot| spot.area) {
            assert!(whole.contains(point(x, y)) && whole.contains(point(x + width - 1, y + height - 1)));
        }
        assert_eq!(rig.device.tube().is_none(), medium == Medium::Paper);
        assert!(rig.device.tube().is_none_or(|tube| tube.area == whole && whole.height % tube.scan_lines == 0));
        assert!(pictures.insert(panel.pixels));
    }
}

#[test]
fn the_smallest_and_oddest_models_are_drawn() {
    for display in ["paper", "storage"] {
        for window in ["", "mechanism = 'cylinder'\nfont = '14x17'\ncell_width = 5\ncell_height = 7"] {
            let source = format!(
                "version = 1\ndescription = 'Odd'\ndisplay = '{display}'\ncolumns = 20\nrows = 8\nunicode = true\n\
                 line = {{ baud = 300, framing = '8N1', flow = 'none' }}\ncodes.clear = 'x'\n[window]\n{window}"
            );
            for look in LOOKS {
                let mut rig = rig(Model::parse("odd", &source).unwrap(), look, false);
                rig.type_text("é─ж\r");
                rig.press(&Keystroke::named("PageUp"));
                let panel = rig.device.panel();
                assert_eq!(panel.pixels.len() as i32, panel.size.width * panel.size.height);
            }
        }
    }
}

#[test]
fn type_is_uneven_but_dark_and_the_same_however_often_it_is_drawn() {
    // The first of the typed characters, and the distance to the next.
    for (model, first, pitch) in [("tty33", rect(80, 724, 16, 28), 16), ("dw2", rect(76, 782, 12, 18), 12)] {
        let mut watched = named(model, Look::Period);
        let mut unwatched = named(model, Look::Period);
        for _ in 0..8 {
            watched.type_text("H");
            watched.device.panel();
            unwatched.type_text("H");
        }
        let panel = watched.device.panel();
        assert!(panel.pixels == unwatched.device.panel().pixels);
        let green = |column: i32| -> Vec<u8> {
            pixels(&panel, Rect { x: first.x + column * pitch, ..first }).iter().map(|&rgb| (rgb >> 8) as u8).collect()
        };
        assert_eq!((0..8).map(green).collect::<BTreeSet<_>>().len(), 8);
        assert!((0..8).all(|column| green(column).iter().filter(|&&level| level < 100).count() > 30), "{model}");
    }
}

#[test]
fn the_paper_winds_back_and_returns_at_a_key() {
    for look in LOOKS {
        let mut rig = named("tty33", look);
        rig.type_text(&"FOO\r".repeat(30));
        let text = rig.device.text();
        let at_rest = rig.device.panel().pixels;
        for (back, on) in [("WheelUp", "WheelDown"), ("PageUp", "PageDown"), ("PageUp", "Backspace")] {
            rig.device.take_change();
            rig.press(&Keystroke::named(back));
            assert!(rig.device.take_change() && rig.device.panel().pixels != at_rest);
            rig.press(&Keystroke::named(on));
            assert!(rig.device.panel().pixels == at_rest && rig.device.text() == text);
        }
    }
}

#[test]
fn hurrying_prints_the_same_text_sooner_and_then_ends() {
    let time_to_settle = |rig: &mut Rig<EmulatedTerminal>| {
        let start = rig.now;
        rig.settle();
        rig.now - start
    };
    let teletype = || rig(Model::named("tty33").unwrap(), Look::Period, true);
    let mut patient = teletype();
    let slow = time_to_settle(&mut patient);
    for key in [Keystroke::named("F9"), Keystroke::Click("hurry".to_owned())] {
        let mut hurried = teletype();
        hurried.press(&key);
        assert!(time_to_settle(&mut hurried) < slow / 10);
        assert_eq!(hurried.device.text(), patient.device.text());
        hurried.type_text("ABCDEFGHIJK");
        assert!((950..1150).contains(&time_to_settle(&mut hurried).as_millis()));
    }
}

#[test]
fn a_waiting_teletype_asks_for_no_wake_up_and_makes_no_more_sound() {
    let mut rig = rig(Model::named("tty33").unwrap(), Look::Period, true);
    rig.settle();
    assert!(!rig.device.take_sounds().is_empty() && rig.device.take_change());
    rig.pass(Duration::from_secs(1));
    assert!(rig.device.next_wake().is_none() && rig.device.take_sounds().is_empty() && !rig.device.take_change());
}

#[test]
fn paper_and_a_storage_tube_have_buttons_for_games_and_for_all_of_a_list() {
    for model in ["tty33", "dw2", "tek4014"] {
        let mut rig = rig(Model::named(model).unwrap().without_pictures(), Look::Period, false);
        click(&mut rig, "dojo");
        rig.settle();
        let mut offered = BTreeSet::new();
        for _ in 0..4 {
            offered.extend(spots(&rig));
            rig.press(&Keystroke::Click("more-choices".to_owned()));
        }
        assert!(["hunter", "walker", "help", "stop"].iter().all(|name| offered.contains(*name)), "{offered:?}");
    }
}
