//! Who sleeps, what wakes them, and when a bout has settled.

use super::plain::{Plain, decode, describe};
use super::{Bout, Ruleset, bout};

fn sleepers(bout: &Bout) -> Vec<u64> {
    bout.bots().filter(|bot| bot.bot.cycle.is_asleep()).map(|bot| bot.id()).collect()
}

/// A bot that does something in about step 1,100, and is idle afterwards.
fn late(action: &str) -> String {
    format!("bank/add #1, 1/comp #1, 100/jump -2/{action}/jump 0/bank/turn 0")
}

#[test]
fn a_sleeper_is_exact_in_every_step_whatever_wakes_it() {
    let watchers = ["scan #1/turn 1", "set #1, %active/turn 0", "trans 1, 2", "trans %active, 2", "move", "jump 0"];
    let actions = ["tapout", "set #active, 2", "set %active, 0", "set %active, 2", "trans 2, 1", "turn 1/move"];
    for (watcher, action) in watchers.iter().flat_map(|watcher| actions.map(|action| (watcher, action))) {
        let (watcher, actor) = (format!("bank/{watcher}/bank"), late(action));
        for (pair, id) in [([&watcher, &actor], 1), ([&actor, &watcher], 2)] {
            let mut bout = bout(&[pair[0], pair[1], "bank/jump 0"], Ruleset::Manual);
            let decoded: Vec<_> = bout.programs().iter().map(decode).collect();
            let starts = ["0,0,E", "0,1,W", "8,8,N"].map(|start| start.parse().unwrap());
            let mut plain = Plain::new(&[&decoded[0], &decoded[1], &decoded[2]], &starts, Ruleset::Manual);
            bout.run_to(1050);
            assert!(sleepers(&bout).contains(&id), "{pair:?}");
            let before = bout.clone();
            for step in 1050..1200 {
                let mut direct = before.clone();
                direct.run_to(step);
                bout.run_to(step);
                plain.run_to(step);
                assert_eq!([describe(&bout), describe(&direct)], [plain.describe(), plain.describe()], "{pair:?}");
            }
        }
    }
}

#[test]
fn a_change_that_a_sleeper_cannot_see_lets_it_sleep_on() {
    for (watcher, sleeps_on) in [("bank/scan #1", true), ("bank/set #1, %active", false)] {
        let mut bout = bout(&[watcher, &late("set #active, 2")], Ruleset::Manual);
        bout.run_to(1110);
        assert_eq!((bout.bot(2).unwrap().active(), sleepers(&bout) == [1]), (2, sleeps_on));
    }
}

#[test]
fn a_bout_has_settled_from_the_step_of_its_last_change() {
    let mut bout = bout(&["bank/turn 1/scan #1", &late("set %active, 5")], Ruleset::Manual);
    for (step, settled) in [(0, None), (1110, None), (1111, Some(1111)), (5000, Some(1111))] {
        bout.run_to(step);
        assert_eq!(bout.settled_at(), settled, "step {step}");
    }
    assert_eq!(sleepers(&bout), [1, 2]);
}

#[test]
fn a_bout_that_moves_or_counts_or_is_won_has_not_settled() {
    for sources in [["bank/turn 1/move", "bank/jump 0"], ["bank/add #1, 1", "bank/jump 0"], ["bank/jump 0", "bank/die"]]
    {
        let mut bout = bout(&sources, Ruleset::Manual);
        bout.run_to(1000);
        assert_eq!(bout.settled_at(), None, "{sources:?}");
    }
}
