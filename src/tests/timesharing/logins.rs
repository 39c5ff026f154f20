//! Guests, logins, idle limits and faults.

use super::*;
use crate::machine::game::GameSpec;
use crate::machine::seat::{HostEvent, Outgoing, Output};
use crate::machine::text::Row;

const PUZZLE: &str = "R ROTATE\r6-3465\rAB";

#[test]
fn each_line_has_its_own_game_and_a_guest_leaves_nothing_behind() {
    let mut table = Table::new();
    let (first, second) = (table.add(port()), table.add(port()));
    table.ask(first, PUZZLE);
    table.ask(second, "R TUMBLE\r1\r/");
    assert_eq!([first, second].map(|seat| table.state(seat)["game"].clone()), ["rotate", "tumble"]);
    assert_has(&table.ask(first, "\x03DIR\r"), "1 file");
    assert_lacks(table.ask(first, "KJOB\r").split_once("KJOB").unwrap().1, "RESUME");
    assert_has(&table.ask(first, "DIR\r"), "0 files");
    table.ask(first, "XSPOOL TTY:\r");
    assert_lacks(&(table.printouts.remove(0).listing)().text(), "ROTATE");
    assert_eq!(table.machine.jobs().len(), 3);
}

#[test]
fn a_password_is_never_shown_recalled_or_printed_and_its_case_does_not_count() {
    let mut table = Table::new();
    let seat = table.add(port());
    let mut seen = table.ask(seat, "LOGIN ann\rSesame1\rsesame");
    seen += &table.screen(seat);
    seen += &table.ask(seat, "1\r\x10");
    assert_has(&seen, "You are ANN");
    seen += &table.screen(seat);
    table.ask(seat, "\x15XSPOOL TTY:\r");
    seen += &(table.printouts.remove(0).listing)().text();
    assert_lacks(&seen.to_lowercase(), "sesame");
    assert_has(&table.ask(seat, "LOGIN BOB\r"), "You are already logged in");
}

#[test]
fn a_bad_name_or_new_password_is_refused_with_its_reason() {
    let mut table = Table::new();
    let seat = table.add(port());
    for (keys, reason) in [
        ("LOGIN\r", "A name is up to 10"),
        ("LOGIN ../X\r", "A name is up to 10"),
        ("LOGIN ZOË\r", "A name is up to 10"),
        ("LOGIN GUEST\r", "reserved"),
        ("LOGIN TTY2\r", "reserved"),
        ("LOGIN ANN\rshort\r", "at least 6"),
        ("LOGIN ANN\rsesame1\rsesame2\r", "differ"),
        ("LOGIN ANN\rsesa\x03WHO\r", "GUEST"),
    ] {
        assert_has(&table.ask(seat, keys), reason);
    }
}

#[test]
fn guesses_at_a_name_get_slower_whichever_line_they_come_from() {
    let mut table = Table::new();
    let (owner, first, second) = (table.add(port()), table.add(call()), table.add(call()));
    table.log_in(owner, "ANN");
    for wait in [1, 2, 4, 8] {
        assert_has(&table.ask(first, "LOGIN ANN\rguess\r"), "WRONG PASSWORD");
        table.wait(wait - 1);
        assert_has(&table.ask(second, "LOGIN ANN\rSesame1\r"), "Try again in");
        table.wait(1);
    }
    assert_has(&table.machine.take_notices().concat(), "GUEST at TTY2 gave a wrong password for ANN.");
    assert_has(&table.log_in(second, "ANN"), "You are ANN");
}

#[test]
fn logging_in_again_goes_on_with_the_game_after_a_dropped_call_or_beside_a_dead_one() {
    let mut table = Table::new();
    let dropped = table.add(call());
    table.log_in(dropped, "ANN");
    table.ask(dropped, PUZZLE);
    let before = table.state(dropped);
    table.machine.remove_seat(dropped);
    let dead = table.add(call());
    table.log_in(dead, "ANN");
    assert_eq!(table.state(dead), before);

    table.holds_work = true;
    table.type_at(dead, "C");
    let before = table.state(dead);
    let live = table.add(call());
    table.type_at(live, "LOGIN ANN\rSesame1\r");
    while table.held_count() > 0 {
        let newest = table.held_count() - 1;
        table.release(newest);
    }
    let said = table.said(live);
    assert_has(&said, "Attaching job 1 away from TTY1");
    assert_has(&said, "Job 2  ");
    assert_eq!(table.state(live), before);
    let last = table.machine.take_output(dead);
    assert!(last.iter().any(|item| matches!(item, Outgoing::Host(HostEvent::LoggedOut))));
    let is_reason = |row: &Row| row.text == "ANN has logged in at TTY2.";
    assert!(last.iter().any(|item| matches!(item, Outgoing::Device(Output::Line(row)) if is_reason(row))));
    assert_eq!(table.folder_of("ANN").names(), ["progress.dat", "rotate-1.sav"]);
}

#[test]
fn a_guests_game_is_kept_by_logging_in() {
    let mut table = Table::new();
    let seat = table.add(port());
    table.log_in(seat, "ANN");
    table.ask(seat, &format!("{PUZZLE}\x03KJOB\r{PUZZLE}C\x03"));
    let before = table.state(seat);
    table.log_in(seat, "ANN");
    assert_eq!(table.state(seat), before);
    assert_has(&table.ask(seat, "\x03DELETE ROTATE-1.SAV\r"), "Deleted rotate-1.sav");
    assert_eq!(table.folder_of("ANN").names(), ["progress.dat", "rotate-2.sav"]);
}

#[test]
fn an_idle_call_is_warned_saved_and_ended_but_a_free_port_is_left_alone() {
    let mut table = Table::new();
    let (free, caller) = (table.add(port()), table.add(call()));
    table.log_in(caller, "ANN");
    table.ask(caller, PUZZLE);
    table.said(free);
    table.wait(101);
    assert_has(&table.ask(caller, "C"), "logged out in 20 seconds");
    table.wait(110);
    assert_lacks(&table.said(caller), "LOGGED OFF");
    table.wait(11);
    assert_has(&table.said(caller), "The line has been idle too long.\nJOB 2 LOGGED OFF TTY2");
    assert_eq!((table.said(free), table.folder_of("ANN").names()), (String::new(), vec!["rotate-1.sav".to_owned()]));
}

#[test]
fn a_change_of_terminal_ends_neither_a_password_nor_a_visit() {
    let mut table = Table::new();
    let (owner, watcher) = (table.add(port()), table.add(port()));
    table.ask(watcher, "WATCH 1\r");
    table.ask(owner, "LOGIN ANN\r");
    [owner, watcher].into_iter().for_each(|seat| table.machine.reintroduce(seat));
    assert_lacks(&table.ask(owner, "Sesame1\r").to_uppercase(), "SESAME");
    assert_has(&table.screen(watcher), "Watching");
}

#[test]
fn a_guest_gets_three_printouts() {
    let mut table = Table::new();
    let seat = table.add(port());
    assert_has(&table.ask(seat, &format!("{PUZZLE}\x18C\x18E\x18F\x18")), "The limit is 3 printouts");
    assert_eq!(table.printouts.len(), 3);
}

mod faulty {
    use crate::machine::game::{Context, Game, Input, Wait};
    use crate::machine::picture::{Drawing, Listing, Picture};
    use crate::machine::storage::Record;

    /// A game that panics at the key `!`.
    pub struct Faulty(pub Box<dyn Game>);

    impl Picture for Faulty {
        fn describe(&self) -> Vec<String> {
            self.0.describe()
        }
    }

    impl Game for Faulty {
        fn wait(&self) -> Wait {
            self.0.wait()
        }

        fn handle(&mut self, input: Input, cx: &mut Context) -> Result<(), String> {
            assert!(!matches!(input, Input::Key('!')), "on purpose");
            self.0.handle(input, cx)
        }

        fn record(&self) -> Option<&Record> {
            self.0.record()
        }

        fn is_over(&self) -> bool {
            self.0.is_over()
        }

        fn listing(&self, figure: Drawing) -> Option<Listing> {
            self.0.listing(figure)
        }

        fn json(&self) -> serde_json::Value {
            self.0.json()
        }
    }
}

#[test]
fn a_panic_costs_one_job_its_game_which_is_saved() {
    use crate::tests::nim::GAME;
    let spec = GameSpec { start: &|seed| Box::new(faulty::Faulty((GAME.start)(seed))), ..GAME };
    let mut table = Table::with([&*Box::leak(Box::new(spec))].into_iter().collect(), false);
    let [unlucky, other, watcher] = [(); 3].map(|()| table.add(port()));
    table.ask(other, "1\r3");
    table.ask(unlucky, "1\r12");
    table.ask(watcher, "WATCH 1\r");
    let before = [unlucky, other].map(|seat| table.state(seat));
    assert_has(&table.ask(unlucky, "!"), "A fault in baudcade has stopped the game");
    assert_has(&table.said(watcher), ";; Link broken");
    assert_has(&table.machine.take_notices().concat(), "on purpose");
    table.ask(unlucky, "RESUME\r");
    assert_eq!([unlucky, other].map(|seat| table.state(seat)), before);
}

#[cfg(unix)]
#[test]
fn a_caller_can_run_no_perl_of_their_own_even_from_a_saved_game() {
    let mut table = Table::new();
    let (local, caller) = (table.add(port()), table.add(call()));
    table.folder_of("ANN").put("mine.pl", "'own code'");
    table.log_in(local, "ANN");
    table.ask(local, "R PERLWAR\r\r\r30 60 4\rCmine\r ");
    table.ask(local, "\x03KJOB\r");
    table.log_in(caller, "ANN");
    for keys in [" ", "S", "O\r\r\r\rE", "Cmine\r"] {
        assert_has(&table.ask(caller, keys), "Only the built-in snippets");
    }
    assert_lacks(&table.ask(caller, "Cborg\r    "), "Only the built-in snippets");
    assert_has(&table.screen(caller), "Round 2");
}
