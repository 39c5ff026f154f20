//! Judges that we did not write say what our bytes would put on a screen.

use super::ncurses::{Deed, Judge};
use super::{Rig, TOUR};
use crate::devices::tty::{Flow, Line};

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

#[test]
fn avt_shows_wide_characters_as_they_are_typed_wrapped_and_erased() {
    let mut rig = Rig::on("modern", |_| None);
    let mut judge = avt::Terminal::new(80, 24).unwrap();
    let keys = format!("R BLOOP\r2\r10\r{}\x7f\x7fab\x7f\x7f\x7f中\x15山田\rあx\rN", "日本語".repeat(13));
    for key in keys.chars() {
        judge.feed(String::from_utf8(rig.send(&key.to_string())).unwrap().as_str());
        let rows = (0..24).map(|row| judge.screen().row(row).unwrap().text().trim_end().to_owned() + "\n");
        assert_eq!(rows.collect::<String>(), rig.device.text(), "after {key:?}");
    }
    assert!(rig.device.text().contains("山田"));
}

#[test]
fn type_shows_overstrikes_as_bold_and_underline_where_a_terminal_has_them() {
    let typed_on = |model| {
        let mut rig = Rig::on(model, |_| None);
        rig.folder.put("page.txt", "N\x08NA\x08A _\x08d_\x08e.\n");
        let bytes = String::from_utf8(rig.send("TYPE PAGE\r")).unwrap();
        assert!(rig.device.text().to_uppercase().contains("NA DE."), "{model}");
        bytes
    };
    assert!(typed_on("vt220").contains("\x1b[1mNA") && typed_on("vt220").contains("\x1b[4mde\x1b[m."));
    assert!(typed_on("tty33").contains("NA DE."));
}

#[test]
fn rows_that_only_move_are_scrolled() {
    for model in ["vt100", "vt220", "modern", "wy50"] {
        let mut rig = Rig::on(model, Some);
        let mut judge = avt::Terminal::new(80, 24).unwrap();
        let lines = (0..40).map(|line| format!("move ; {}\n", format!("{line} ").repeat(9)));
        rig.folder.put("long.rob", format!("bank main\n{}", lines.collect::<String>()));
        judge.feed(String::from_utf8(rig.send("R DOJO\rE LONG\r30\r")).unwrap().as_str());
        let sent = rig.send("31\r");
        assert!(sent.len() < 200, "{model} took {} bytes", sent.len());
        if model != "wy50" {
            judge.feed(String::from_utf8(sent).unwrap().as_str());
            let rows = (0..24).map(|row| judge.screen().row(row).unwrap().text().trim_end().to_owned() + "\n");
            assert_eq!(rows.collect::<String>(), rig.device.text(), "{model}");
        }
    }
}

#[test]
fn terminfo_shows_the_intended_screen_after_every_key() {
    use Deed::{Nothing, Step};
    let models: [(&str, &[(&str, Deed)]); 6] = [
        ("adm3a", &[]),
        ("tvi925", &[]),
        ("wy50", &[("\x1b`6", Nothing), ("\x1b(", Nothing), ("\x1b)", Nothing)]),
        ("hz1500", &[("~\x19", Nothing), ("~\x1f", Nothing)]),
        ("dm2500", &[("\x18", Nothing)]),
        ("vt52", &[("\x1bG", Nothing), ("\n", Step(1, 0)), ("\x08", Step(0, -1))]),
    ];
    for (model, extras) in models {
        let mut rig = Rig::on(model, Some);
        let mut judge = Judge::new(model, 0x7f);
        extras.iter().for_each(|&(code, deed)| judge.learn(code.as_bytes(), deed));
        // The tour ends with a typed line that wraps, of the one character that a Hazeltine must never get.
        for key in TOUR.chars().chain(std::iter::repeat_n('~', 90)) {
            let sent = rig.send(&key.to_string());
            judge.feed(&sent).unwrap_or_else(|fault| panic!("{model} after {key:?}: {fault}"));
            assert_eq!(judge.text(), rig.device.text(), "{model} after {key:?}");
        }
    }
}
