//! Plays each level of the Bugs and Loops opponent against two yardsticks: `cargo bench --bench opponent [-- GAMES]`.
//!
//! The yardsticks use only the public rules, and weigh every rule for every free pair from every placement.

use std::time::{Duration, Instant};

use baudcade::games::bloop::{
    Colour, Configuration, Head, Motion, Outcome, Pair, Position, Repertoire, Rule, Strength, Tape, Turn, choose_turn,
};
use fastrand::Rng;

const DEFAULT_GAMES: u64 = 120;
/// The opponent was tuned on seeds from 0, so it is measured on others.
const FIRST_SEED: u64 = 1_000_000;
/// Careful players could pass for ever. A game this long counts as not won.
const MOST_TURNS: usize = 600;
const WIN: i64 = 1000;

type Yardstick = fn(&Position, &mut Rng) -> Turn;

/// Takes the most points.
fn greedy(position: &Position, rng: &mut Rng) -> Turn {
    best_turn(position, rng, |turn| after(position, turn).1.into())
}

/// Takes a win, or else the most points less those of the best reply, avoiding a reply that wins.
fn two_ply(position: &Position, rng: &mut Rng) -> Turn {
    best_turn(position, rng, |turn| {
        let (next, points) = after(position, turn);
        if next.winner().is_some() {
            return WIN;
        }
        let reply = most_points(&next);
        if next.scores()[next.mover()] + reply >= Position::GOAL { -WIN } else { i64::from(points) - i64::from(reply) }
    })
}

/// The legal turn of the highest value, at random among ties.
fn best_turn(position: &Position, rng: &mut Rng, value: impl Fn(Turn) -> i64) -> Turn {
    let mut valued = Vec::new();
    for start in starts(position) {
        let placement = position.configuration().is_none().then_some(start.head());
        let free = Pair::all().filter(|&pair| position.rules().get(pair).is_none());
        valued.extend(free.flat_map(rules_for).map(|rule| Turn { placement, rule }).map(|turn| (value(turn), turn)));
    }
    let best = valued.iter().map(|&(value, _)| value).max();
    valued.retain(|&(value, _)| Some(value) == best);
    valued[rng.u32(..valued.len() as u32) as usize].1
}

/// The most that any legal turn scores.
///
/// This is exact: a new rule changes a run only if it is for the pair on which the old rules halt.
fn most_points(position: &Position) -> u32 {
    let mut most = 0;
    for start in starts(position) {
        let Outcome::Halt { steps, end } = start.run(position.rules()) else { continue };
        most = most.max(steps);
        for rule in rules_for(end.pair()) {
            let mut rules = position.rules().clone();
            rules.add(rule).expect("the machine halts only on a free pair");
            most = most.max(start.run(&rules).points());
        }
    }
    most
}

fn starts(position: &Position) -> Vec<Configuration> {
    if let Some(start) = position.configuration() {
        return vec![start];
    }
    let heads = (1..=position.tape().length()).flat_map(|cell| Colour::ALL.map(|state| Head { cell, state }));
    heads.filter_map(|head| Configuration::new(position.tape(), head)).collect()
}

fn rules_for(when: Pair) -> impl Iterator<Item = Rule> {
    Pair::all().flat_map(move |then| Motion::ALL.map(|motion| Rule { when, then, motion }))
}

/// The position after a turn, and the points that it scored.
fn after(position: &Position, turn: Turn) -> (Position, u32) {
    let mut next = position.clone();
    if let Some(head) = turn.placement {
        next.place(head).expect("a legal placement");
    }
    let points = next.play(turn.rule).expect("a legal rule").points();
    (next, points)
}

fn random_start(length: u8, rng: &mut Rng) -> Position {
    let cell = rng.u32(1..=length.into()) as u8;
    let mut colour = || Colour::ALL[rng.u32(..4) as usize];
    let symbols: Vec<Colour> = (0..length).map(|_| colour()).collect();
    let tape = Tape::new(&symbols).expect("a legal length");
    Position::new(tape, Some(Head { cell, state: colour() }), Repertoire::default(), vec![0, 0]).expect("a legal start")
}

/// Whether the opponent wins game number `game`. The time of each of its turns is added to `times`.
fn wins(strength: Strength, yardstick: Yardstick, game: u64, times: &mut Vec<Duration>) -> bool {
    let mut rng = Rng::with_seed(FIRST_SEED + game);
    // Every twelve games cover each length from both seats.
    let seat = (game % 2) as usize;
    let mut position = random_start(5 + (game / 2 % 6) as u8, &mut rng);
    for _ in 0..MOST_TURNS {
        let turn = if position.mover() == seat {
            let began = Instant::now();
            let turn = choose_turn(&position, strength, rng.u64(..));
            times.push(began.elapsed());
            turn
        } else {
            yardstick(&position, &mut rng)
        };
        position = after(&position, turn).0;
        if let Some(winner) = position.winner() {
            return winner == seat;
        }
    }
    false
}

fn main() {
    // Cargo passes `--bench` as well.
    let games = match std::env::args().skip(1).find(|argument| !argument.starts_with("--")) {
        Some(text) => text.parse().ok().filter(|&games| games > 0).expect("GAMES is a number above 0"),
        None => DEFAULT_GAMES,
    };
    println!("level  {:>18}  {:>18}  {:>10}  {:>10}", "against greedy", "against two-ply", "mean turn", "worst turn");
    for strength in (1..).map_while(Strength::new) {
        let mut times = Vec::new();
        let [against_greedy, against_two_ply] = [greedy, two_ply].map(|yardstick: Yardstick| {
            let won = (0..games).filter(|&game| wins(strength, yardstick, game, &mut times)).count();
            format!("{won}/{games} {:5.1}%", 100.0 * won as f64 / games as f64)
        });
        let milliseconds = times.iter().map(|time| time.as_secs_f64() * 1000.0);
        let mean = milliseconds.clone().sum::<f64>() / times.len() as f64;
        let worst = milliseconds.fold(0.0, f64::max);
        println!("{strength:>5}  {against_greedy:>18}  {against_two_ply:>18}  {mean:>7.2} ms  {worst:>7.2} ms");
    }
}
