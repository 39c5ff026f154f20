//! What a watcher is told.

use std::ops::ControlFlow;

use super::{Ruleset, bout, happenings};
use crate::games::dojo::rules::engine::Cause;
use crate::games::dojo::{Detail, Event, SourceLine};

const POISONER: &str = "bank/set %active, 0/trans 2, 1/set %active, 1/jump 0/bank/tapout";

#[test]
fn a_poisoning_is_told_from_start_to_end() {
    let seen = happenings(&mut bout(&[POISONER, "bank/move"], Ruleset::Manual), 100);
    let story: Vec<_> = seen.iter().filter(|seen| seen.bot == 2).map(|seen| (seen.step, seen.event)).collect();
    let poison = SourceLine { team: 0, line: 7 };
    let expected = [
        (1, Event::Reached(SourceLine { team: 1, line: 2 })),
        (13, Event::Deactivated { by: 1 }),
        (21, Event::Infected { by: 0, bank: 1 }),
        (21, Event::Reached(poison)),
        (34, Event::Activated { by: 1 }),
        (39, Event::TappedOut { cause: Cause::Tapout, at: Some(poison) }),
    ];
    assert_eq!(story, expected);
}

#[test]
fn a_break_stops_at_the_end_of_its_step() {
    let mut bout = bout(&[POISONER, "bank/move"], Ruleset::Manual);
    let flow = bout.run_watching(100, Detail::Changes, |seen| match seen.event {
        Event::Infected { .. } => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    });
    assert_eq!((flow, bout.step()), (ControlFlow::Break(()), 21));
    let (poisoner, victim) = (bout.bot(1).unwrap(), bout.bot(2).unwrap());
    assert_eq!((poisoner.is_infected(), victim.infected_by()), (false, Some(0)));
    let current = victim.instruction().unwrap();
    assert_eq!((current.origin.team, current.origin.bank, current.instruction.line()), (0, 2, 7));
}

#[test]
fn a_birth_names_the_parent_and_the_cell() {
    let seen = happenings(&mut bout(&["bank/create 0, 1, 0"], Ruleset::Manual), 200);
    let births: Vec<_> = seen.iter().filter(|seen| seen.event == Event::Born { parent: 1 }).collect();
    assert_eq!(births.iter().map(|b| (b.step, b.bot, b.row, b.column)).collect::<Vec<_>>(), [(70, 2, 0, 1)]);
}
