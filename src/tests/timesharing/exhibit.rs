//! An exhibit: one key to start, the wipe, and games that play themselves.

use super::*;
use crate::machine::game::Cue;
use crate::machine::seat::{Outgoing, Output};

#[test]
fn one_key_starts_each_game_with_no_questions_and_there_is_no_login() {
    let mut table = Table::exhibit();
    for (key, name, sign) in [
        ("1", "bloop", "tape"),
        ("2", "rotate", "board"),
        ("3", "tumble", "puzzle"),
        ("4", "dojo", "census"),
        ("5", "perlwar", "cells"),
    ] {
        let seat = table.add(port());
        table.ask(seat, &format!("{key}\r"));
        let state = table.state(seat);
        assert!(state["game"] == name && !state[sign].is_null(), "{state}");
    }
    let seat = table.add(port());
    assert_has(&table.ask(seat, "LOGIN ANN\r"), "LOGIN?");
}

#[test]
fn an_idle_line_is_warned_and_then_wiped_for_the_next_visitor() {
    let mut table = Table::exhibit();
    let seat = table.add(port());
    table.ask(seat, "3/\x03R TUM");
    table.wait(119);
    assert_has(&table.said(seat), "this game is cleared in 20 seconds");
    assert_eq!(table.state(seat)["game"], "tumble");
    table.wait(2);
    assert_eq!((table.state(seat)["game"].is_null(), &*table.open_line(seat)), (true, "."));
    assert_has(&table.ask(seat, "DIR\r"), "0 files");
}

#[test]
fn a_free_screen_shows_each_game_in_turn_until_a_key_while_paper_stays_still() {
    let mut table = Table::exhibit();
    let (screen, paper) = (table.add(port()), table.add_on("tty33", port()));
    table.said(paper);
    for spec in catalogue().games() {
        while table.state(screen)["game"] != spec.name {
            assert!(table.now < Duration::from_secs(900), "{} is never shown", spec.name);
            table.wait(1);
        }
        assert_has(&table.screen(screen), &format!("{} is playing itself", spec.title));
    }
    assert_eq!(table.said(paper), "");
    assert_has(&table.ask(screen, "x"), "Press a game's number");
    assert_eq!(table.machine.jobs().len(), 3);
    table.wait(140);
    assert_has(&table.screen(screen), "playing itself");
    table.ask(screen, "2");
    assert_has(&table.screen(screen), "MOVE # 1");
}

#[test]
fn each_demonstration_makes_moves_and_no_mistake() {
    for spec in catalogue().games().iter().filter(|spec| spec.name != "nim") {
        let mut test = TestMachine::new();
        let job = test.machine.add_job(crate::machine::JobSetup {
            seed: Seed(0),
            autosaves: false,
            ..TestMachine::job_setup(&Arc::default())
        });
        let seat = test.add_seat_to(job);
        test.type_at(seat, &format!("R {}\r", spec.name));
        let mut states = std::collections::BTreeSet::new();
        for keys in spec.extras.exhibit.demonstration {
            test.type_at(seat, keys);
            test.pass(Duration::from_secs(1));
            while test.machine.is_busy(seat) {
                test.pass(Duration::from_millis(200));
            }
            states.insert(test.machine.json(job).to_string());
        }
        let is_mistake = |item: &Outgoing| matches!(item, Outgoing::Device(Output::Sound(Cue::Mistake)));
        assert!(!test.machine.take_output(seat).iter().any(is_mistake), "{}", spec.name);
        assert!(states.len() >= 2, "{}", spec.name);
    }
}

#[test]
fn a_line_that_is_fixed_to_one_game_offers_no_other() {
    let mut table = Table::exhibit();
    let seat = table.add(LineSetup { game: catalogue().find("rotate"), ..port() });
    table.wait(20);
    assert_has(&table.screen(seat), "Rotate is playing itself");
    table.ask(seat, "x");
    assert_has(&table.screen(seat), "MOVE # 1");
    assert_has(&table.ask(seat, "\x03R DOJO\r"), "NOT FOUND");
}
