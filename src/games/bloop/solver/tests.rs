use fastrand::Rng;

use super::super::{Colour, Motion, Outcome, Pair, Repertoire, Tape};
use super::machine::Machine;
use super::*;

const START: Option<Head> = Some(Head { cell: 1, state: Colour::Blue });

fn levels_from(lowest: u8) -> impl Iterator<Item = Strength> {
    (lowest..).map_while(Strength::new)
}

fn position(tape: &str, head: Option<Head>, rules: &str, scores: &[u32]) -> Position {
    let mut repertoire = Repertoire::default();
    rules.split_whitespace().for_each(|rule| repertoire.add(rule.parse().unwrap()).unwrap());
    Position::new(tape.parse().unwrap(), head, repertoire, scores.to_vec()).unwrap()
}

/// Any tape and rules, so the head may be unplaced or stand on a pair that has a rule.
fn random_position(rng: &mut Rng, scores: Vec<u32>) -> Position {
    let colour = |rng: &mut Rng| Colour::ALL[rng.u32(..4) as usize];
    let pair = |rng: &mut Rng| Pair { state: colour(rng), symbol: colour(rng) };
    let length = rng.u32(1..=10);
    let symbols: Vec<Colour> = (0..length).map(|_| colour(rng)).collect();
    let head = Head { cell: rng.u32(1..=length) as u8, state: colour(rng) };
    let (mut rules, count) = (Repertoire::default(), rng.u32(..12) as usize);
    while rules.count() < count {
        let _ = rules.add(Rule { when: pair(rng), then: pair(rng), motion: Motion::ALL[rng.u32(..3) as usize] });
    }
    Position::new(Tape::new(&symbols).unwrap(), (rng.u32(..4) > 0).then_some(head), rules, scores).unwrap()
}

/// Plays by the real rules, which refuse a turn that is illegal or that places the head at the wrong time.
fn play(position: &Position, turn: Turn) -> (Position, Outcome) {
    let mut next = position.clone();
    if let Some(head) = turn.placement {
        next.place(head).unwrap();
    }
    let outcome = next.play(turn.rule).unwrap();
    (next, outcome)
}

fn choices(position: &Position, passes: Passes) -> Vec<machine::ScoredTurn> {
    Machine::new(position.rules(), u32::MAX).choices(Board::of(position), passes)
}

fn can_win(position: &Position) -> bool {
    let score = position.scores()[position.mover()];
    choices(position, Passes::One).iter().any(|choice| score + choice.points >= Position::GOAL)
}

#[test]
fn there_are_five_levels() {
    assert_eq!((0..=9).filter_map(Strength::new).map(Strength::level).collect::<Vec<_>>(), [1, 2, 3, 4, 5]);
    assert_eq!(Strength::default().to_string(), "5");
}

#[test]
fn the_search_sees_every_turn_as_the_real_rules_do() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..60 {
        let position = random_position(&mut rng, vec![0, 0]);
        let choices = choices(&position, Passes::All);
        let starts = position.configuration().map_or(4 * usize::from(position.tape().length()), |_| 1);
        assert_eq!(choices.len(), starts * (16 - position.rules().count()) * 48);
        for choice in choices {
            let (next, outcome) = play(&position, choice.turn);
            assert_eq!((choice.points, choice.after), (outcome.points(), Board::of(&next)));
        }
    }
}

#[test]
fn turns_are_legal_for_one_to_six_players() {
    let mut rng = Rng::with_seed(2);
    for players in (1..=6).cycle().take(18) {
        let scores = (0..players).map(|_| rng.u32(..Position::GOAL)).collect();
        let position = random_position(&mut rng, scores);
        for strength in levels_from(1) {
            play(&position, choose_turn(&position, strength, rng.u64(..)));
        }
    }
}

#[test]
fn it_answers_when_doomed_or_when_the_game_is_over() {
    for strength in levels_from(1) {
        let doomed = position("B", None, "BBBB< GBGB= RBRB> YBBB=", &[0, 0]);
        assert_eq!(play(&doomed, choose_turn(&doomed, strength, 0)).1.points(), 0);
        for scores in [[21, 0], [0, 21], [u32::MAX, u32::MAX]] {
            let over = position("BG", START, "BBGG=", &scores);
            assert_eq!(over.rules().get(choose_turn(&over, strength, 0).rule.when), None);
        }
    }
}

#[test]
fn it_takes_a_win_and_otherwise_does_not_hand_one_over() {
    let mut rng = Rng::with_seed(3);
    let (mut wins, mut escapes) = (0, 0);
    for _ in 0..40 {
        let position = random_position(&mut rng, vec![16, 17]);
        let is_safe = |turn| !can_win(&play(&position, turn).0);
        let wins_at_once = can_win(&position);
        if !wins_at_once && !choices(&position, Passes::Traps).iter().any(|choice| is_safe(choice.turn)) {
            continue;
        }
        for strength in levels_from(if wins_at_once { 2 } else { 3 }) {
            let turn = choose_turn(&position, strength, 0);
            if wins_at_once {
                assert_eq!(play(&position, turn).0.winner(), Some(0), "level {strength} in {position:?}");
            } else {
                assert!(is_safe(turn), "level {strength} in {position:?}");
            }
        }
        wins += u32::from(wins_at_once);
        escapes += u32::from(!wins_at_once && !is_safe(choose_turn(&position, Strength::new(2).unwrap(), 0)));
    }
    assert!(wins >= 3 && escapes >= 3, "only {wins} wins and {escapes} escapes were tried");
}

#[test]
fn it_makes_a_bug_on_purpose_when_nothing_else_saves_it() {
    // Only BB can move the machine. Once it has a rule, every placement on this tape is doomed.
    let position = position("B", START, "GBGB= RBRB= YBYB=", &[0, 20]);
    for strength in levels_from(3) {
        let (next, outcome) = play(&position, choose_turn(&position, strength, 0));
        assert!(matches!(outcome, Outcome::Bug | Outcome::Loop) && !can_win(&next));
    }
}

#[test]
fn level_three_weighs_the_reply_exactly_even_across_the_purge() {
    let mut rng = Rng::with_seed(4);
    let positions = std::iter::repeat_with(|| random_position(&mut rng, vec![0, 0]));
    for position in positions.filter(|position| position.turns_until_purge() <= 2).take(20) {
        let margin = |turn| {
            let (next, outcome) = play(&position, turn);
            let reply = choices(&next, Passes::One).iter().map(|choice| choice.points).max().unwrap();
            i64::from(outcome.points()) - i64::from(reply)
        };
        let best = choices(&position, Passes::Traps).iter().map(|choice| margin(choice.turn)).max();
        assert_eq!(Some(margin(choose_turn(&position, Strength::new(3).unwrap(), 0))), best, "{position:?}");
    }
}

#[test]
fn it_places_the_head_for_a_given_rule() {
    let position = position("GBBBBG", None, "", &[17, 0]);
    assert_eq!(choose_placement(&position, "RBRY<".parse().unwrap()), Head { cell: 5, state: Colour::Red });
}

#[test]
fn the_seed_alone_decides_between_equal_turns() {
    let position = position("BGRYB", START, "", &[0, 0]);
    let turns = |seed| levels_from(1).map(|strength| choose_turn(&position, strength, seed)).collect::<Vec<_>>();
    let first = turns(7);
    assert_eq!(first, turns(7));
    assert_ne!(first, turns(8));
}
