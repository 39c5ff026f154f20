//! Each rule of the machine, with steps worked out from the costs.

use super::{Bout, Heading, Ruleset, bout, happenings};
use crate::games::dojo::rules::engine::Cause;
use crate::games::dojo::{Event, InstructionSet};

const IDLE: &str = "bank/jump 0";

fn after(sources: &[&str], step: u32) -> Bout {
    let mut bout = bout(sources, Ruleset::Manual);
    bout.run_to(step);
    bout
}

fn first_tap_out(sources: &[&str], rules: Ruleset) -> Option<(u32, Cause)> {
    happenings(&mut bout(sources, rules), u32::MAX).iter().find_map(|seen| match seen.event {
        Event::TappedOut { cause, .. } => Some((seen.step, cause)),
        _ => None,
    })
}

/// The fate of a child that is built so and given this code.
fn child_fate(build: &str, code: &str, rules: Ruleset) -> Option<Cause> {
    let parent = format!("bank/create {build}/trans 2, 1/set %active, 1/jump 0/bank/{code}");
    first_tap_out(&[&parent], rules).map(|(_, cause)| cause)
}

#[test]
fn an_instruction_acts_on_its_last_cycle() {
    let costs = [
        ("add #1, 1", 6),
        ("sub #1, 1", 6),
        ("set #1, 1", 5),
        ("comp 1, 2", 3),
        ("jump 1", 2),
        ("bjump 1, 2", 5),
        ("move", 18),
        ("turn 0", 5),
        ("scan #1", 6),
        ("trans 1, 1", 11),
        ("create 0, 1, 0", 70),
        ("create 1, 2, 1", 220),
        ("create 2, 3, 0", 190),
        ("add %active, 1", 14),
        ("comp %banks, 1", 11),
        ("set %active, %mobile", 21),
    ];
    for (instruction, cycles) in costs {
        let source = format!("bank/{instruction}/tapout");
        assert_eq!(after(&[&source], 0).bot(1).unwrap().cycles_left(), cycles, "{instruction}");
        assert_eq!(first_tap_out(&[&source], Ruleset::Manual), Some((cycles + 1, Cause::Tapout)), "{instruction}");
    }
}

#[test]
fn arithmetic_wraps_and_constants_describe_the_bot() {
    let source = "bank/set #1, 32767/add #1, 1/sub #2, #1/set #3, $fields/set #4, $banks/set #5, $instrset/\
                  set #6, $mobile/set #7, %banks/scan #8/comp 1, 1/set #9, 1/turn 1/set #10, %active/jump 0/bank";
    let bout = after(&[source, "bank/jump 0/bank/bank"], 200);
    assert_eq!(bout.bot(1).unwrap().registers()[..10], [-32768, -32768, 16, 2, 2, 1, 3, 1, 0, 0]);
}

#[test]
fn the_board_wraps_and_a_taken_cell_blocks() {
    let bout = after(&["bank/turn 0/move/turn 0/move/jump 0"], 100);
    assert_eq!(bout.bot_at(15, 15).unwrap().heading(), Heading::West);
    assert!(bout.bot_at(16, 0).is_none() && bout.bot_at(0, 0).is_none() && bout.bot(0).is_none());
    assert_eq!(after(&["bank/move", IDLE], 100).bot(1).unwrap().column(), 0);
}

#[test]
fn a_child_is_a_sleeping_friend_with_blank_banks() {
    let bout = after(&["bank/create 1, 3, 0/scan #1/jump 0"], 200);
    let child = bout.bot_at(0, 1).unwrap();
    assert_eq!((child.id(), child.active()), (2, 0));
    assert_eq!((child.instruction_set(), child.is_mobile()), (InstructionSet::Advanced, false));
    assert_eq!(child.banks().map(|bank| bank.origin).collect::<Vec<_>>(), [None; 3]);
    assert_eq!(bout.bot(1).unwrap().registers()[0], 2);
}

#[test]
fn both_rulesets_share_these_ways_to_tap_out() {
    for rules in [Ruleset::Manual, Ruleset::Original] {
        for (build, code, cause) in [
            ("0, 1, 0", "", Cause::DataHunger),
            ("0, 1, 0", "move", Cause::Immobile),
            ("0, 1, 0", "trans 1, 1", Cause::TransNeedsAdvanced),
            ("1, 1, 0", "trans 2, 1", Cause::NoBankToSend),
            ("1, 1, 0", "create 0, 1, 0", Cause::CreateNeedsSuper),
            ("3, 1, 0", "", Cause::ChildInstructionSet),
            ("0, 0, 0", "", Cause::ChildBanks),
            ("0, 51, 0", "", Cause::ChildBanks),
            ("0, 1, -1", "", Cause::ChildMobility),
        ] {
            assert_eq!(child_fate(build, code, rules), Some(cause), "{build}: {code}");
        }
    }
}

#[test]
fn only_the_manual_punishes_an_impossible_bjump_or_a_basic_scan() {
    for (code, cause) in [
        ("bjump 0, 1", Some(Cause::ImpossibleBank)),
        ("bjump 51, 1", Some(Cause::ImpossibleBank)),
        ("bjump 50, 1", None),
        ("bjump 1, -5", None),
        ("scan #1", Some(Cause::ScanNeedsAdvanced)),
    ] {
        assert_eq!(child_fate("0, 1, 0", code, Ruleset::Manual), cause, "{code}");
        assert_eq!(child_fate("0, 1, 0", code, Ruleset::Original), None, "{code}");
    }
}

#[test]
fn the_rulesets_price_create_differently() {
    for (build, steps) in [("2, 50, 1", [2181, 1501]), ("0, 1, 2", [70, 140]), ("0, -9, 0", [1, 1])] {
        let source = format!("bank/create {build}/tapout");
        let ends = [Ruleset::Manual, Ruleset::Original].map(|rules| first_tap_out(&[&source], rules).unwrap().0);
        assert_eq!(ends, steps, "{build}");
    }
}

#[test]
fn leaving_a_bank_reboots_at_no_cost() {
    for exit in ["jump 9", "jump -9", "set #1, 1"] {
        let source = format!("bank/bjump 2, 1/bank/{exit}");
        let mut bout = after(&[&source], 5);
        bout.run_to(5 + bout.bot(1).unwrap().cycles_left());
        let bot = bout.bot(1).unwrap();
        assert_eq!((bot.pointer().bank, bot.pointer().position, bot.cycles_left()), (1, 1, 5), "{exit}");
    }
}

#[test]
fn replaced_code_waits_for_the_old_deadline() {
    let fate = first_tap_out(&["bank/trans 2, 1/jump 0/bank/tapout", "bank/move"], Ruleset::Manual);
    assert_eq!(fate, Some((18, Cause::Tapout)));
}

#[test]
fn a_bank_cut_short_costs_a_turn_but_keeps_the_cycles_spent() {
    // The trans lands in step 8, when the victim has spent 5 cycles on its move; the new add needs 6.
    let sources = ["bank/trans 2, 1/jump 0/bank/add #1, 1", "bank/jump 1/move"];
    assert_eq!([8, 9].map(|step| after(&sources, step).bot(2).unwrap().registers()[0]), [0, 1]);
}

#[test]
fn a_sleeper_resumes_where_it_stopped() {
    let sources = ["bank/set %active, -3/set %active, 2/jump 0", "bank/move"];
    let state = |step| after(&sources, step).bot(2).map(|bot| (bot.active(), bot.cycles_left())).unwrap();
    assert_eq!([12, 13, 25, 26].map(state), [(1, 6), (-3, 6), (-3, 6), (2, 5)]);
}

#[test]
fn the_older_bot_acts_first() {
    let bout = after(&["bank/set %active, 0/jump 0"; 2], 50);
    assert_eq!(bout.bots().map(|bot| bot.is_active()).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_bout_ends_with_one_team_left_or_at_its_limit() {
    let end = |sources| {
        let bout = after(sources, u32::MAX);
        assert!(bout.is_over());
        (bout.step(), bout.winner())
    };
    assert_eq!(end(&["bank/move/tapout", IDLE]), (19, Some(1)));
    assert_eq!(end(&["bank/tapout", "bank/tapout"]), (1, None));
    assert_eq!(end(&["bank/tapout", IDLE, "bank/set #active, 0"]), (5000, None));
    assert_eq!(end(&["bank/tapout"]), (5000, None));
    assert_eq!(end(&[IDLE]), (5000, None));
}
