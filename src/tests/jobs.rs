//! Keys while work is outstanding, several seats at one job, and several jobs in one machine.

use std::sync::Arc;
use std::time::Duration;

use super::TestMachine;
use super::saving::assert_has;
use crate::games::catalogue;
use crate::machine::game::{Context, Extras, Game, GameSpec, History, Input, Prompt, Reply, Rules, Wait, Work};
use crate::machine::picture::{Drawing, Listing, Picture};
use crate::machine::storage::Record;

/// Types the keys with work held back, so that the work that they start is outstanding.
fn while_working(opening: &str, keys: &str) -> (TestMachine, crate::machine::seat::SeatId) {
    let (mut test, seat) = TestMachine::after(opening);
    test.said(seat);
    test.holds_work = true;
    test.type_at(seat, keys);
    assert!(test.held_count() > 0, "{keys:?} started no work");
    (test, seat)
}

#[test]
fn backing_out_of_a_try_cancels_it() {
    let (mut test, seat) = while_working("R PERLWAR\r\r\r9 60 4\r BORG\r", "T");
    let before = test.json();
    assert_eq!(test.open_line(seat), "Trying... ");
    test.type_at(seat, "\x12");
    test.release_all();
    assert!(!test.said(seat).contains("scratch") && test.json() == before && test.folder.names().is_empty());
    assert_has(&test.open_line(seat), "SPACE enters it");
}

#[test]
fn backing_out_of_a_tournament_or_a_long_jump_cancels_it() {
    for keys in ["T", "GEND\r"] {
        let (mut test, seat) = while_working("R DOJO\r7 9\r", keys);
        assert_eq!(test.open_line(seat), "Fighting... ");
        test.type_at(seat, "\x12S");
        test.release_all();
        assert!(!test.said(seat).contains("ROUND ROBIN") && test.json()["steps"] == 1);
    }
}

#[test]
fn keys_typed_during_a_search_follow_it_and_it_is_not_done_twice() {
    let (mut test, seat) = while_working("R ROTATE\r6-3465\r", "?");
    test.type_at(seat, "R\x14 \x03CON\rQ");
    assert_eq!(test.held_count(), 1);
    test.release_all();
    assert_has(&test.said(seat), "TRY ");
    assert_eq!((test.json()["revealed"].clone(), test.open_line(seat)), (1.into(), "ANSWER? (Y/N) ".into()));
}

#[test]
fn commands_in_a_burst_wait_their_turn_behind_file_work() {
    let (mut test, seat) = TestMachine::after("R DOJO\rE MINE\rI\rturn 1\r\rE\rMINE\rS\x17\x03K\rR ROTATE\r");
    assert!(test.folder.text("mine.rob").ends_with("turn 1\n"));
    let said = test.said(seat);
    assert_eq!(said.matches("Saved as dojo-1.sav.").count(), 2, "{said}");
    assert_eq!(test.json()["game"], "rotate");
}

#[test]
fn control_c_twice_gives_up_waiting_for_a_file() {
    let (mut test, seat) = while_working("R DOJO\r7 9\rS\x03", "RESUME\r");
    assert_eq!(test.open_line(seat), "Opening... ");
    test.type_at(seat, "\x03\x03");
    test.release_all();
    assert_eq!(test.open_line(seat), ".");
}

#[test]
fn a_line_to_be_altered_goes_only_to_the_seat_that_asked() {
    let (mut test, first) = TestMachine::after("R DOJO\rE MINE\r");
    let second = test.add_seat();
    test.type_at(second, "CON\r");
    test.type_at(first, "3\r");
    assert_eq!([test.open_line(first), test.open_line(second)], ["  3 move", "  3 "]);
}

#[test]
fn one_seats_file_work_does_not_hold_up_another() {
    let (mut test, player) = TestMachine::after("R TUMBLE\rFREE\r");
    let reader = test.add_seat();
    test.holds_work = true;
    test.type_at(reader, "DI\r");
    test.type_at(player, "\\");
    assert_has(test.json()["board"].as_str().unwrap(), "\\");
}

#[test]
fn a_game_stands_still_while_it_has_no_seat() {
    let (mut test, first) = TestMachine::after("R DOJO\r7 9\r ");
    test.pass(Duration::from_secs(1));
    test.machine.remove_seat(first);
    test.type_at(first, "S");
    test.pass(Duration::from_secs(1));
    assert!(test.machine.scene(first).is_none() && test.resumed("dojo-1")["steps"] == 400);
    let second = test.add_seat();
    test.type_at(second, "CON\r");
    test.pass(Duration::from_secs(1));
    assert!(second != first && test.json()["steps"] == 800);
}

#[test]
fn each_job_has_its_own_game_folder_and_work() {
    let (mut test, first) = while_working("R DOJO\r7 9\r", "T");
    let folder = Arc::default();
    let job = test.machine.add_job(TestMachine::job_setup(&folder));
    let second = test.add_seat_to(job);
    test.type_at(second, "R TUMBLE\rFREE\r\\");
    while test.held_count() > 1 {
        test.release(1);
    }
    assert_eq!((folder.names(), test.folder.names()), (vec!["tumble-1.sav".to_owned()], vec![]));
    assert_eq!(test.open_line(first), "Fighting... ");
    test.machine.remove_job(test.job);
    test.release_all();
    assert_eq!(test.machine.json(job)["game"], "tumble");
}

#[derive(Clone)]
struct Count;

impl Rules for Count {
    type Move = u8;

    fn after(&self, _: &u8) -> Result<Self, String> {
        Ok(Self)
    }
}

/// Each key is a move, and starts work that panics.
struct Faulty(History<Count>, Option<Work<()>>);

impl Picture for Faulty {
    fn describe(&self) -> Vec<String> {
        vec![format!("{} moves", self.0.past().count())]
    }
}

impl Game for Faulty {
    fn wait(&self) -> Wait {
        self.1.as_ref().map_or(Wait::Prompt(Prompt::new(Reply::Key, "Key? ")), |work| Wait::Work(work.status()))
    }

    fn handle(&mut self, _: Input, cx: &mut Context) -> Result<(), String> {
        if let Some(work) = self.1.take() {
            return work.result();
        }
        self.1 = Some(cx.start("Failing", |_| panic!("on purpose")));
        self.0.play(1)
    }

    fn record(&self) -> Option<&Record> {
        Some(self.0.record())
    }

    fn is_over(&self) -> bool {
        false
    }

    fn listing(&self, _: Drawing) -> Option<Listing> {
        None
    }

    fn json(&self) -> serde_json::Value {
        serde_json::json!({})
    }
}

#[test]
fn a_panic_in_a_worker_costs_that_work_alone() {
    let spec = GameSpec {
        name: "faulty",
        start: &|_| Box::new(Faulty(History::new(&toml::Table::new(), Count), None)),
        open: &|_| panic!("in opening"),
        extras: Extras::DEFAULT,
        ..*catalogue().games()[0]
    };
    let mut test = TestMachine::with([&*Box::leak(Box::new(spec))].into_iter().collect(), Arc::default());
    let seat = test.add_seat();
    test.type_at(seat, "R FAULTY\rxx");
    assert_eq!(test.said(seat).matches("That failed through a fault in baudcade: on purpose.").count(), 2);
    assert_has(&test.folder.text("faulty-1.sav"), "played = 2");
    test.type_at(seat, "\x03RESUME\rCON\r");
    assert_has(&test.said(seat), "a fault in baudcade: in opening.");
    assert_eq!(test.open_line(seat), "Key? ");
}
