use super::*;
use crate::games::dojo::compile;

const SETTINGS: MatchRules = MatchRules { rules: Ruleset::Manual, bouts: 3, limit: 2000, seed: 5 };

fn program(source: &str) -> Program {
    compile(source, Ruleset::Manual).program.unwrap()
}

/// Each outlasts, and so beats, all those before it.
fn ladder(count: usize) -> Vec<Program> {
    (0..count).map(|turns| program(&format!("bank\n{}tapout", "turn 1\n".repeat(turns)))).collect()
}

fn results(format: Format, programs: &[Program]) -> Results {
    play(format, programs, SETTINGS).unwrap()
}

fn ranking(results: &Results) -> Vec<(usize, usize)> {
    results.table.iter().map(|standing| (standing.rank, standing.entrant)).collect()
}

#[test]
fn a_round_robin_ranks_everyone_and_counts_its_bouts() {
    let mut told = Vec::new();
    let progress = |done, total| told.push((done, total));
    let results = play_watched(Format::RoundRobin, &ladder(4), SETTINGS, progress, &AtomicBool::new(false)).unwrap();
    assert_eq!(ranking(&results), [(1, 3), (2, 2), (3, 1), (4, 0)]);
    assert_eq!([results.table[1].matches, results.table[1].bouts].map(|score| score.to_string()), ["2-1-0", "6-3-0"]);
    assert_eq!(results.matches[0].bouts.iter().map(|bout| bout.order).collect::<Vec<_>>(), [[0, 1], [1, 0], [0, 1]]);
    assert_eq!(told, (0..=18).map(|done| (done, 18)).collect::<Vec<_>>());
}

#[test]
fn a_knockout_gives_byes_to_the_earliest() {
    let results = results(Format::Knockout, &ladder(5));
    assert_eq!(results.byes, [0, 1, 2].map(|entrant| Bye { round: 1, entrant }));
    let pairings: Vec<_> = results.matches.iter().map(|played| (played.round.unwrap(), played.entrants)).collect();
    assert_eq!(pairings, [(1, [3, 4]), (2, [0, 4]), (2, [1, 2]), (3, [2, 4])]);
    assert_eq!(ranking(&results), [(1, 4), (2, 2), (3, 0), (3, 1), (5, 3)]);
}

#[test]
fn a_drawn_knockout_goes_to_more_bots_and_then_to_the_earlier_entrant() {
    let (idler, breeder) = (program("bank\njump 0"), program("bank\ncreate 0, 1, 0\nturn 1"));
    for (rival, champion) in [(breeder, 1), (idler.clone(), 0)] {
        let results = results(Format::Knockout, &[idler.clone(), rival]);
        assert_eq!((results.matches[0].victor(), results.table[0].entrant), (None, champion));
    }
}

#[test]
fn a_gauntlet_keeps_its_starts_when_the_challenger_changes() {
    let mut programs = ladder(3);
    let before = results(Format::Gauntlet, &programs);
    programs[0] = program("bank\nmove");
    let after = results(Format::Gauntlet, &programs);
    let starts = |results: &Results| results.matches[1].bouts.iter().map(|bout| bout.starts).collect::<Vec<_>>();
    assert_eq!(starts(&before), starts(&after));
    assert_eq!([before, after].map(|results| results.challenger.unwrap().bouts.to_string()), ["0-6-0", "6-0-0"]);
}

#[test]
fn records_replay_and_do_not_depend_on_the_threads() {
    let spreader = program("bank\ncreate 2, 1, 0\ntrans 1, 1\nset %active, 1\nturn 1");
    let programs = [spreader, program("bank\nmove\ntrans 2, 1\nbank"), program("bank\nmove")];
    let [one, four] = [1, 4].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| results(Format::RoundRobin, &programs))
    });
    assert_eq!(one, four);
    for record in one.matches.iter().flat_map(|played| &played.bouts) {
        let pair = record.order.map(|entrant| programs[entrant].clone());
        let mut bout = Bout::new(&pair, &record.starts, SETTINGS.rules, SETTINGS.limit).unwrap();
        bout.run_to(u32::MAX);
        assert_eq!((bout.step(), bout.census()), (record.steps, &record.census[..]));
    }
}

#[test]
fn a_tournament_can_be_refused_or_cancelled() {
    let refusal = |entrants, bouts, cancel| {
        let settings = MatchRules { bouts, ..SETTINGS };
        play_watched(Format::Knockout, &ladder(entrants), settings, |_, _| (), &AtomicBool::new(cancel)).unwrap_err()
    };
    assert_eq!(refusal(1, 1, false), TournamentError::TooFew(1));
    assert_eq!(refusal(2, 0, false), TournamentError::NoBouts);
    assert_eq!(refusal(2, 1, true), TournamentError::Cancelled);
}
