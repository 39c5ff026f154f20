//! The engine against the plain stepper.

use fastrand::Rng;

use super::plain::{Plain, decode, describe};
use super::{Bout, Program, Ruleset, Start, happenings, program};

const LIMIT: u32 = 6000;

/// Mostly small numbers, so that bots live long enough to meddle with each other.
fn value(rng: &mut Rng, usual: std::ops::RangeInclusive<i16>) -> String {
    let named = ["#1", "#2", "#20", "#active", "%active", "$banks", "%banks", "%instrset", "%mobile", "$mobile"];
    match rng.u8(..40) {
        0 => rng.choice(["-32768", "32767", "-1", "0", "50", "51", "$fields", "$instrset"]).unwrap().into(),
        1..=8 => rng.choice(named).unwrap().into(),
        _ => rng.i16(usual).to_string(),
    }
}

fn instruction(rng: &mut Rng) -> String {
    let target = rng.choice(["#1", "#1", "#2", "#2", "#20", "%active", "%active", "#active"]).unwrap();
    match rng.u8(..40) {
        0..=2 => format!("add {target}, {}", value(rng, 0..=2)),
        3..=4 => format!("sub {target}, {}", value(rng, 0..=2)),
        5..=9 => format!("set {target}, {}", value(rng, 0..=3)),
        10..=13 => format!("comp {target}, {}", value(rng, 0..=2)),
        14..=16 => format!("jump {}", value(rng, -3..=4)),
        17..=19 => format!("bjump {}, {}", value(rng, 1..=4), value(rng, 1..=3)),
        20..=21 => "move".into(),
        22..=26 => format!("turn {}", value(rng, 0..=1)),
        27..=29 => format!("scan {target}"),
        30..=36 => format!("trans {}, {}", value(rng, 1..=3), value(rng, 1..=3)),
        37..=38 => format!("create {}, {}, {}", value(rng, 0..=2), value(rng, 1..=3), value(rng, 0..=1)),
        _ => "tapout".into(),
    }
}

/// Three banks of noise, most often after some code that breeds.
fn random_program(rng: &mut Rng) -> Program {
    let mut source = String::from("bank");
    if rng.u8(..8) > 0 {
        source += "/create 2, 3, 1/trans 1, 1/trans 2, 2/trans 3, 3/set %active, 1/turn 1";
    }
    for bank in 1..=3 {
        (0..rng.u8(..8)).for_each(|_| source += &format!("/{}", instruction(rng)));
        source += if bank < 3 { "/bank" } else { "" };
    }
    program(&source)
}

/// Runs both in pieces of random length, some of them watched. Gives the highest id that was seen.
fn compare(programs: &[Program], starts: &[Start], rules: Ruleset, rng: &mut Rng) -> u64 {
    let decoded: Vec<_> = programs.iter().map(decode).collect();
    let mut plain = Plain::new(&decoded.iter().map(Vec::as_slice).collect::<Vec<_>>(), starts, rules);
    let mut bout = Bout::new(programs, starts, rules, LIMIT).unwrap();
    let (mut uncut, mut births) = (bout.clone(), 0);
    while !bout.is_over() {
        let step = bout.step() + if rng.bool() { rng.u32(..4) } else { rng.u32(..1500) };
        if rng.u8(..4) == 0 {
            happenings(&mut bout, step);
        } else {
            bout.run_to(step);
        }
        plain.run_to(step.min(LIMIT));
        assert_eq!((bout.step(), describe(&bout)), (plain.step, plain.describe()));
        for bot in bout.bots() {
            let found = [bout.bot(bot.id()), bout.bot_at(bot.row(), bot.column())];
            assert_eq!(found.map(|found| found.unwrap().id()), [bot.id(); 2]);
            births = births.max(bot.id());
        }
        assert_eq!(bout.census().iter().sum::<usize>(), bout.bots().count());
    }
    uncut.run_to(u32::MAX);
    assert_eq!((uncut.step(), describe(&uncut)), (bout.step(), describe(&bout)));
    births
}

#[test]
fn random_programs_run_as_on_the_plain_stepper() {
    let mut crowded = 0;
    for seed in 0..120 {
        let mut rng = Rng::with_seed(seed);
        let programs: Vec<Program> = (0..rng.u8(1..=4)).map(|_| random_program(&mut rng)).collect();
        for rules in [Ruleset::Manual, Ruleset::Original] {
            println!("seed {seed} under {rules}");
            crowded += u32::from(compare(&programs, &Start::scatter(programs.len(), seed), rules, &mut rng) > 100);
        }
    }
    assert!(crowded > 40, "only {crowded} bouts had enough bots to test much");
}

#[test]
fn slots_are_reused_when_generations_come_and_go() {
    let mayfly = program("bank/create 2, 1, 0/trans 1, 1/set %active, 1/turn 1/add #1, 1/comp #1, 3/jump -6/tapout");
    let births = compare(&[mayfly], &Start::scatter(1, 0), Ruleset::Manual, &mut Rng::with_seed(0));
    assert!(births > 1000, "{births}");
}
