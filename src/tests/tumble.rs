//! Turing Tumble's progress, which scripts do not keep.

use super::random_keys::display;
use super::{Rig, TestMachine};
use crate::games::catalogue;

const PAR: &str = r"\/\/\/\/\/";

/// Checks the list of puzzles as a fresh machine shows it on the same folder.
#[track_caller]
fn assert_listed(test: &TestMachine, wanted: &str) {
    let mut later = Rig::of(TestMachine::with(catalogue(), test.folder.clone()), display("datadisc"));
    later.type_text("R TUMBLE\r");
    later.settle();
    let screen = later.device.text();
    assert!(screen.contains(wanted), "no {wanted} in\n{screen}");
}

#[test]
fn the_fewest_parts_are_kept_without_the_saved_games() {
    let (mut test, seat) = TestMachine::after(&format!("R TUMBLE\r1\rPH1\r\\PD1\r{PAR}"));
    assert_listed(&test, "1*DOWNHILL   solved in 11, par 10");
    test.type_at(seat, "PH1\rDZA");
    test.folder.put("tumble-1.sav", "");
    assert_listed(&test, "1*DOWNHILL   solved in 10, par 10");
}

#[test]
fn old_saves_are_searched_only_once() {
    let (mut old, _) = TestMachine::after(&format!("R TUMBLE\r1\r{PAR}ZO2\rA"));
    old.save().unwrap();
    let test = TestMachine::new();
    test.folder.put("tumble-1.sav", old.folder.text("tumble-1.sav"));
    assert_listed(&test, "1*DOWNHILL   solved in 10, par 10");
    test.folder.put("tumble-2.sav", old.folder.text("tumble-2.sav"));
    assert_listed(&test, "2 HANDOVER   begun");
}

#[test]
fn help_is_remembered_when_the_puzzles_file_is_edited() {
    let puzzle = "format = 1\ntitle = 'Mine'\ngoal = 'One'\n[parts]\nbits = 0\n[[case]]\nblue = 1\noutput = 'b'\n";
    let mut test = TestMachine::new();
    let seat = test.add_seat();
    test.folder.put("mine.toml", puzzle);
    test.type_at(seat, "R TUMBLE\rMINE\rA");
    test.folder.put("mine.toml", format!("{puzzle}# a note\n"));
    test.type_at(seat, "OMINE\r");
    assert_listed(&test, "*MINE       solved with help");
}
