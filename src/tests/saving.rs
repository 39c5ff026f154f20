//! Each way in which a game or a file could be lost, and the right result.

use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use super::TestMachine;
use crate::machine::storage::Folder;

const DOJO: &str = include_str!("../../tests/fixtures/dojo-v1.sav");
const TUMBLE: &str = include_str!("../../tests/fixtures/tumble-v1.sav");

#[track_caller]
pub fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no {wanted:?} in\n{text}");
}

#[test]
fn a_burst_across_a_change_of_puzzle_leaves_two_files() {
    let (mut test, seat) = TestMachine::after("R TUMBLE\rDOWNHILL\r\\/\\");
    let first = test.json();
    test.type_at(seat, "OZEBRA\r\\");
    assert_eq!(test.folder.names(), ["tumble-1.sav", "tumble-2.sav"]);
    assert_eq!(test.resumed("tumble-1"), first);
    assert_eq!(test.resumed("tumble-2")["puzzle"], "zebra");
}

#[test]
fn a_restarted_bout_leaves_the_one_before_in_its_file() {
    let (test, _) = TestMachine::after("R DOJO\r7 9\rG500\rRG20\r");
    assert_eq!([&test.resumed("dojo-1")["steps"], &test.resumed("dojo-2")["steps"]], [500, 20]);
}

#[test]
fn a_game_has_no_file_until_it_has_a_move_and_then_keeps_to_one() {
    let (mut test, seat) = TestMachine::after("R TUMBLE\r1\rO2\rO3\rO1\r\x03R BLOOP\r15\r\x03R DOJO\r1\r\x03K\r");
    assert!(!test.said(seat).contains("Saved") && test.folder.names().is_empty());
    test.type_at(seat, "R TUMBLE\r1\r\\O2\rO1\r\\");
    let (mut later, seat) = test.restarted();
    later.type_at(seat, "R TUMBLE\r1\r\\");
    assert_eq!(test.folder.names(), ["progress.dat", "tumble-1.sav"]);
    assert_has(&test.folder.text("tumble-1.sav"), "played = 3");
}

#[test]
fn w_copies_another_board_but_not_an_earlier_state_of_this_one() {
    let (test, _) = TestMachine::after("R TUMBLE\rFREE\r\\\x14WBEST\r \\\x14WBEST\r");
    let first = test.json();
    assert_eq!(test.folder.names(), ["BEST.sav", "tumble-1.sav"]);
    let (mut other, seat) = test.restarted();
    other.type_at(seat, "R TUMBLE\rFREE\r/\x14WBEST\r");
    assert_has(&other.said(seat), "The game that was in BEST.sav is now in BEST-1.sav.");
    assert_eq!([test.resumed("BEST-1"), test.resumed("BEST")], [first, other.json()]);
}

#[test]
fn saved_is_said_only_once_that_very_game_is_in_the_folder() {
    for keys in ["\x17", "\x03K\r", "\x03R ROTATE\r"] {
        let (mut test, seat) = TestMachine::after("R TUMBLE\rFREE\r\\/");
        let state = test.json();
        test.folder.names().iter().for_each(|name| test.folder.remove(name.as_ref()).unwrap());
        test.holds_work = true;
        test.type_at(seat, keys);
        assert!(!test.said(seat).contains("Saved"));
        test.release_all();
        assert_has(&test.said(seat), "Saved as tumble-1.sav.");
        assert_eq!(test.resumed("tumble-1"), state);
    }
}

#[test]
fn a_file_that_another_process_has_played_on_is_left_to_it() {
    let (mut first, seat) = TestMachine::after("R TUMBLE\rFREE\r\\/");
    let (mut second, other) = first.restarted();
    second.type_at(other, "RESUME\r\\");
    first.type_at(seat, "\x17");
    assert_has(&first.said(seat), "Saved as tumble-2.sav.");
    assert_eq!([first.resumed("tumble-1"), first.resumed("tumble-2")], [second.json(), first.json()]);
}

#[test]
fn a_game_that_could_not_be_written_is_written_when_there_is_room() {
    let (mut test, seat) = TestMachine::after("R TUMBLE\r1\r");
    test.folder.is_full.store(true, SeqCst);
    test.type_at(seat, "\\");
    test.type_at(seat, "/");
    let first = test.json();
    test.type_at(seat, "O2\r\x03K\r");
    let said = test.said(seat);
    assert_eq!(said.matches("Cannot save the game: the disk is full.").count(), 2, "{said}");
    assert!(!said.contains("LOGGED OFF"));
    test.folder.is_full.store(false, SeqCst);
    test.type_at(seat, "K\r");
    assert_eq!(test.resumed("tumble-1"), first);
}

#[test]
fn a_running_bout_is_saved_every_two_seconds() {
    let (mut test, _) = TestMachine::after("R DOJO\r7 9\r ");
    for _ in 0..100 {
        test.pass(Duration::from_millis(50));
    }
    assert_eq!([&test.json()["steps"], &test.resumed("dojo-1")["steps"]], [2000, 1620]);
    assert_has(&test.folder.text("dojo-1.sav"), "played = 1\n");
}

#[test]
fn the_editor_writes_once_room_is_made() {
    for leaving in ["E\r", "\x03K\r"] {
        let (mut test, seat) = TestMachine::after("R DOJO\rE MINE\r");
        test.folder.is_full.store(true, SeqCst);
        test.type_at(seat, "3 tapout\rE\r");
        assert_has(&test.said(seat), "E again leaves without writing.");
        test.folder.is_full.store(false, SeqCst);
        test.type_at(seat, leaving);
        assert!(test.folder.text("mine.rob").ends_with("tapout\n"));
    }
}

#[test]
fn the_editor_copies_a_file_that_was_not_utf_8() {
    let original = b"; caf\xc3\xa9 \xff\nbank a\nmove\n";
    let (mut test, seat) = TestMachine::after("");
    test.folder.put("mine.rob", original);
    test.type_at(seat, "R DOJO\rE MINE\r3 tapout\r3 move\r");
    assert_has(&test.said(seat), "mine.rob was not in UTF-8, so it is kept as mine-1.rob.bak.");
    assert_eq!(test.folder.names(), ["mine-1.rob.bak", "mine.rob"]);
    assert_eq!(test.folder.read("mine-1.rob.bak".as_ref()).unwrap(), original);
}

#[test]
fn directory_is_in_natural_order_and_says_what_each_file_holds() {
    let (mut test, seat) = TestMachine::after("");
    for (name, text) in [("tumble-10.sav", TUMBLE), ("tumble-2.sav", "?"), ("dojo-1.sav", DOJO), ("mine.rob", "")] {
        test.folder.put(name, text);
    }
    test.said(seat);
    test.type_at(seat, "DI\r");
    insta::assert_snapshot!(test.said(seat));
}

#[test]
fn the_first_screen_offers_an_unfinished_game_without_replaying_it() {
    let (test, _) = TestMachine::after("R DOJO\r7 9\rG500\r");
    let offer = |test: &TestMachine| {
        let (mut fresh, seat) = test.restarted();
        fresh.said(seat).contains("RESUME goes on with your last game of Robo Dojo")
    };
    // Replaying this would fail.
    test.folder.put("dojo-1.sav", test.folder.text("dojo-1.sav").replace("to 500", "nonsense"));
    assert!(offer(&test));
    let (mut finished, seat) = TestMachine::after("R DOJO\r7 9\r");
    finished.type_at(seat, "GEND\r");
    assert!(!offer(&finished));
}
