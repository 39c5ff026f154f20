//! Nim was written from docs/architecture.md, and gets all that the page promises a new game.

use serde_json::json;

use super::saving::assert_has;
use super::{Rig, TestMachine};
use crate::machine::picture::Block;

#[test]
fn it_saves_and_resumes_but_refuses_a_senseless_file() {
    let (test, _) = TestMachine::after("R NIM\r32");
    assert_eq!(test.folder.names(), ["nim-1.sav"]);
    assert_eq!(test.resumed("nim-1"), json!({ "game": "nim", "matches": 17, "player": 1, "winner": null }));

    let saved = test.folder.text("nim-1.sav");
    for (good, bad, refusal) in [
        ("matches = 22", "matches = 14", "15 to 25 matches, not 14"),
        ("matches = 22", "matches = 26", "15 to 25 matches, not 26"),
        ("\"3\"", "\"4\"", "cannot take 4"),
    ] {
        test.folder.put("bad.sav", saved.replace(good, bad));
        let (mut fresh, seat) = test.restarted();
        fresh.type_at(seat, "RESUME bad\r");
        assert_has(&fresh.said(seat).replace('\n', " "), refusal);
        assert!(fresh.json()["game"].is_null());
    }
}

#[test]
fn it_backs_up_and_replays_and_tells_paper_each_time() {
    let mut paper = Rig::on("dumb", |_| None);
    paper.send("R NIM\r");
    for (key, matches, player) in [("3", 19, 2), ("2", 17, 1), ("\x12", 19, 2), ("&", 17, 1)] {
        let printed = String::from_utf8(paper.send(key)).unwrap();
        let situation = format!("{matches} left. Player {player} to take.");
        assert_eq!(printed.matches(&situation).count(), 1, "after {key:?}:\n{printed}");
        assert_eq!(paper.resumed("nim-1")["matches"], matches);
    }
}

#[test]
fn it_prints_its_moves_and_its_winner() {
    let (mut test, _) = TestMachine::after("R NIM\r33333331\x18");
    assert_eq!(test.json()["winner"], 2);
    let listing = (test.printouts.pop().unwrap().listing)();
    let [Block::Lines(moves), Block::Lines(result)] = &listing.blocks[..] else { panic!("not two blocks of lines") };
    assert_eq!(moves.len(), 8);
    assert_eq!(moves[0], "Player 1 takes 3 from 22, leaving 19.");
    assert_eq!(moves[7], "Player 2 takes 1 from 1, leaving 0.");
    assert_eq!(result, &["Player 2 wins."]);
}
