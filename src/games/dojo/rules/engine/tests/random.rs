//! The engine against the plain stepper.

use fastrand::Rng;

use super::dojo::Event;
use super::plain::{Plain, decode, describe};
use super::{Bout, Detail, Program, Ruleset, Start, happenings, program, watch};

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

/// A breeder that mostly idles, looking round at its neighbours, and with a slow count now and then meddles with one.
/// The children of one that is barren do not breed, so that its bout can settle early.
fn idle_program(is_barren: bool, rng: &mut Rng) -> Program {
    let looks = ["scan #1", "set #1, %active", "set #1, %banks", "trans %banks, 3", "trans 2, 2", "set %active, 1"];
    let heritage = if is_barren { 2 } else { 1 };
    let mut source = format!("bank/create 2, 3, 1/trans {heritage}, 1/trans 2, 2/set %active, 1/turn 1");
    source += "/add #3, 1/comp #3, 2/jump -7/bjump 2, 1/bank/turn 1";
    (0..rng.u8(1..4)).for_each(|_| source += &format!("/{}", rng.choice(looks).unwrap()));
    source += &match rng.u8(..3) {
        0 => format!("/add #4, 1/comp #4, {}/bjump 2, 1/set #4, 0", rng.u8(5..40)),
        _ => format!("/comp #1, {}/bjump 2, 1", rng.u8(..8)),
    };
    (0..rng.u8(1..4)).for_each(|_| source += &format!("/{}", instruction(rng)));
    program(&(source + "/bjump 2, 1/bank/turn 0"))
}

/// What a comparison came across.
#[derive(Default)]
struct Seen {
    highest_id: u64,
    most_asleep: usize,
    has_settled: bool,
}

/// All that must stay as it is once a bout has settled.
fn outward_state(bout: &Bout) -> Vec<String> {
    let state = |bot: super::dojo::BotView| {
        let banks: Vec<_> = bot.banks().map(|bank| bank.origin).collect();
        format!("{:?}", (bot.id(), bot.row(), bot.column(), bot.active(), banks))
    };
    bout.bots().map(state).collect()
}

/// Runs both in pieces of random length, some of them watched.
fn compare(programs: &[Program], starts: &[Start], rules: Ruleset, rng: &mut Rng) -> Seen {
    let decoded: Vec<_> = programs.iter().map(decode).collect();
    let mut plain = Plain::new(&decoded.iter().map(Vec::as_slice).collect::<Vec<_>>(), starts, rules);
    let mut bout = Bout::new(programs, starts, rules, LIMIT).unwrap();
    let (mut uncut, mut seen, mut settled) = (bout.clone(), Seen::default(), None);
    while !bout.is_over() {
        let step = bout.step() + if rng.bool() { rng.u32(..4) } else { rng.u32(..1500) };
        if rng.u8(..4) == 0 {
            let mut other = bout.clone();
            let (mut all, changes) = (happenings(&mut other, step), watch(&mut bout, step, Detail::Changes));
            all.retain(|happening| !matches!(happening.event, Event::Reached(_)));
            assert_eq!((changes, describe(&bout)), (all, describe(&other)));
            if rng.bool() {
                bout = other;
            }
        } else {
            bout.run_to(step);
        }
        plain.run_to(step.min(LIMIT));
        assert_eq!((bout.step(), describe(&bout)), (plain.step, plain.describe()));
        for bot in bout.bots() {
            let found = [bout.bot(bot.id()), bout.bot_at(bot.row(), bot.column())];
            assert_eq!(found.map(|found| found.unwrap().id()), [bot.id(); 2]);
            seen.highest_id = seen.highest_id.max(bot.id());
        }
        assert_eq!(bout.census().iter().sum::<usize>(), bout.bots().count());
        let asleep = bout.bots().filter(|bot| bot.bot.cycle.is_asleep()).count();
        assert_eq!(bout.population.awake + asleep, bout.bots().filter(|bot| bot.is_active()).count());
        seen.most_asleep = seen.most_asleep.max(asleep);
        if settled.is_none() && rng.u8(..4) == 0 {
            settled = bout.settled_at().map(|step| (step, outward_state(&bout)));
        }
    }
    uncut.run_to(u32::MAX);
    assert_eq!((uncut.step(), describe(&uncut)), (bout.step(), describe(&bout)));
    if let Some((step, state)) = settled {
        assert_eq!((bout.population.last_change, outward_state(&bout)), (step.into(), state));
        seen.has_settled = true;
    }
    seen
}

/// `BAUDCADE_SEEDS` asks for more than the usual number.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("BAUDCADE_SEEDS").ok().and_then(|count| count.parse().ok()).unwrap_or(0).max(usual)
}

#[test]
fn random_programs_run_as_on_the_plain_stepper() {
    let mut crowded = 0;
    for seed in seeds(120) {
        let mut rng = Rng::with_seed(seed);
        let programs: Vec<Program> = (0..rng.u8(1..=4)).map(|_| random_program(&mut rng)).collect();
        for rules in [Ruleset::Manual, Ruleset::Original] {
            println!("seed {seed} under {rules}");
            let seen = compare(&programs, &Start::scatter(programs.len(), seed), rules, &mut rng);
            crowded += u32::from(seen.highest_id > 100);
        }
    }
    assert!(crowded > 40, "only {crowded} bouts had enough bots to test much");
}

#[test]
fn sleepers_wake_as_if_they_had_never_slept() {
    let (mut sleepy, mut settled) = (0, 0);
    for seed in seeds(40) {
        println!("seed {seed}");
        let mut rng = Rng::with_seed(seed);
        let programs: Vec<Program> = (0..rng.u8(1..=3)).map(|_| idle_program(seed % 3 == 0, &mut rng)).collect();
        let seen = compare(&programs, &Start::scatter(programs.len(), seed), Ruleset::Original, &mut rng);
        sleepy += u32::from(seen.most_asleep > 10);
        settled += u32::from(seen.has_settled);
    }
    assert!(sleepy > 15 && settled > 2, "{sleepy} bouts had sleepers, and {settled} settled");
}

#[test]
fn slots_are_reused_when_generations_come_and_go() {
    let mayfly = program("bank/create 2, 1, 0/trans 1, 1/set %active, 1/turn 1/add #1, 1/comp #1, 3/jump -6/tapout");
    let births = compare(&[mayfly], &Start::scatter(1, 0), Ruleset::Manual, &mut Rng::with_seed(0)).highest_id;
    assert!(births > 1000, "{births}");
}
