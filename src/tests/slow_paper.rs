//! What a Teletype prints at 110 baud, and how long it takes in emulated time.

#[path = "../../tests/support/newcomer.rs"]
mod newcomer;

use std::sync::Arc;

use super::{Rig, TestMachine};
use crate::devices::tty::{Line, Model, Tty};
use crate::games::catalogue;
use newcomer::{FIRST_SCREEN_SECONDS, GAME_SECONDS, GAMES, PAGE_SECONDS, PAGES, Teletype, type_all};

const MORE: &str = "\x0e";
const OFFER: &str = "(^N FOR MORE)";

fn teletype() -> Rig<Tty> {
    let mut rig = Rig::on("tty33", Some);
    rig.drain();
    rig
}

fn send(rig: &mut Rig<Tty>, keys: &str) -> String {
    String::from_utf8(rig.send(keys)).unwrap()
}

fn seconds(rig: &mut Rig<Tty>, play: impl FnOnce(&mut Teletype)) -> f64 {
    let start = rig.now;
    play(&mut |keys| send(rig, keys));
    (rig.now - start).as_secs_f64()
}

#[test]
fn the_first_screen_takes_15_seconds_even_with_games_to_resume() {
    let games = catalogue().games().iter().copied().filter(|spec| spec.name != "nim").collect();
    let model = Model::named("tty33").unwrap();
    let line = Some(model.line);
    let mut rig = Rig::of(TestMachine::with(games, Arc::default()), Box::new(Tty::new(model, line)));
    assert!(rig.drain().len() as f64 <= 10.0 * FIRST_SCREEN_SECONDS);
    rig.send("3\r1\r/O2\r/\x03GAMES");
    let printed = send(&mut rig, "\r");
    let screen = printed.strip_prefix("\r\n\0").unwrap();
    assert!(screen.contains("RESUME") && screen.len() as f64 <= 10.0 * FIRST_SCREEN_SECONDS, "{screen}");
}

#[test]
fn every_page_of_a_list_or_of_help_takes_30_seconds() {
    for (name, before, keys) in PAGES {
        let mut rig = teletype();
        type_all(&mut |keys| send(&mut rig, keys), &before.concat());
        let mut page = send(&mut rig, keys);
        loop {
            assert!(page.len() as f64 <= 10.0 * PAGE_SECONDS, "{name}: {} bytes in\n{page}", page.len());
            if !page.contains(OFFER) {
                break;
            }
            page = send(&mut rig, MORE);
        }
    }
}

#[test]
fn a_first_game_takes_five_minutes() {
    for (name, play) in GAMES.iter().filter(|(name, _)| cfg!(unix) || *name != "PerlWar") {
        let mut rig = teletype();
        let time = seconds(&mut rig, play);
        assert!(time <= GAME_SECONDS, "{name}: {time} s for\n{}", rig.device.text());
    }
}

#[test]
fn the_pages_hold_all_that_is_printed_where_there_is_no_line() {
    let lines = |rig: &Rig<Tty>| -> Vec<String> {
        rig.device.text().lines().filter(|line| !["", ".", OFFER].contains(line)).map(str::to_owned).collect()
    };
    let mut unpaged = Rig::on("tty33", |_| None);
    assert!(!send(&mut unpaged, "HELP DOJO\r").contains(OFFER));
    // RETURN alone did nothing at the monitor, so there it asks for more too.
    for key in [MORE, "\r"] {
        let mut paged = teletype();
        let mut page = send(&mut paged, "HELP DOJO\r");
        while page.contains(OFFER) {
            page = send(&mut paged, key);
        }
        assert_eq!(lines(&paged), lines(&unpaged));
    }
}

#[test]
fn a_list_turns_its_page_with_its_own_keys() {
    for keys in ["+\r", "\r", MORE] {
        let mut rig = teletype();
        assert!(!send(&mut rig, "3\r").contains("STAIRS"));
        assert!(send(&mut rig, keys).contains("27 STAIRS"), "{keys:?}");
    }
}

#[test]
fn an_unread_page_takes_none_of_the_games_keys() {
    for keys in ["2\r3\r\x07QY\x07 \x07\r", "3\r1\r?\\\x07/? ", "4\r5 7\r?S?G9\r"] {
        let mut slow = teletype();
        let mut fast = Rig::on("tty33", |line| Some(Line { baud: "9600".parse().unwrap(), ..line }));
        assert!(send(&mut slow, keys).contains(OFFER) && !send(&mut fast, keys).contains(OFFER));
        assert_eq!(slow.json(), fast.json());
    }
}

#[test]
fn what_is_left_out_is_printed_on_request() {
    let mut rig = teletype();
    assert!(!send(&mut rig, "4\r5 7\rG99\r").contains("14 15"));
    for keys in ["V", "\x14P", " P3000\r "] {
        let printed = send(&mut rig, keys);
        assert!(printed.contains("14 15") && !printed.contains(OFFER), "{printed}");
    }
}
