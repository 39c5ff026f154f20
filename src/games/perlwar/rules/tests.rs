//! The rules, played by recorded moves with no Perl.

use super::*;
use crate::services::perl::Guard;

const ANN: Player = Player(0);
const BOB: Player = Player(1);
const CY: Player = Player(2);

/// A game from a picture such as `Ax . By`: each cell is an owner's initial and the code, or a dot.
fn war_of(names: &[&str], rounds: usize, picture: &str) -> War {
    war_under(Ruleset::Draft, names, rounds, picture)
}

fn released(picture: &str) -> War {
    war_under(Ruleset::Released, &["A", "B"], 3, picture)
}

fn war_under(rules: Ruleset, names: &[&str], rounds: usize, picture: &str) -> War {
    let parameters = Parameters { size: picture.split(' ').count(), max_length: 5, rounds };
    let mut war = War::with_rules(rules, parameters, names).unwrap();
    for (cell, text) in picture.split(' ').enumerate().filter(|(_, text)| *text != ".") {
        war.apply(&war.placing(cell, war.player(&text[..1]).unwrap(), &text[1..])).unwrap();
    }
    war
}

fn war(picture: &str) -> War {
    war_of(&["A", "B"], 3, picture)
}

fn picture(war: &War) -> String {
    let text =
        |cell: &Option<Snippet>| cell.as_ref().map_or(".".into(), |it| format!("{}{}", war.name(it.owner), it.code));
    war.cells().iter().map(text).collect::<Vec<_>>().join(" ")
}

/// Plays moves with semicolons between them, and returns what came of the last.
fn play(war: &mut War, moves: &str) -> Result<Happening, IllegalMove> {
    let (earlier, last) = moves.rsplit_once(';').unwrap_or(("", moves));
    earlier.split_terminator(';').for_each(|line| drop(war.apply(&line.parse().unwrap()).expect(line)));
    let before = war.clone();
    war.apply(&last.parse().unwrap()).inspect_err(|_| assert_eq!(*war, before))
}

#[test]
fn parameters_and_names_are_checked() {
    let good = Parameters { size: 1000, max_length: 1, rounds: 10_000 };
    assert!(War::new(good, &["Zoë", "Ann Lee"]).is_ok());
    let fault = War::new(Parameters { size: 0, ..good }, &["A"]).unwrap_err();
    assert_eq!(fault.to_string(), "the Array's size must be from 1 to 1000, not 0");
    assert!(Parameters { max_length: 1001, ..good }.check().is_err());
    assert!(Parameters { rounds: usize::MAX, ..good }.check().is_err());
    for name in ["", " A", "a:b", "a\nb", "\x1b", "a\u{202e}", "a\u{2028}b", &"x".repeat(21)] {
        assert_eq!(War::new(good, &[name]), Err(SetupError::BadName(name.into())));
    }
    assert_eq!(War::new(good, &["zoë", "ZOË"]), Err(SetupError::SameName("ZOË".into())));
    assert_eq!(War::new(good, &["Zoë", "Zoe\u{308}"]), Err(SetupError::SameName("Zoë".into())));
    assert_eq!(War::new(good, &["Zoë"]).unwrap().player("ZOE\u{308}"), Some(ANN));
    assert!([0, 1001].iter().all(|&fall| War::with_rules(Ruleset::Mambo(fall), good, &["A"]).is_err()));
    for count in [0, 9] {
        assert!(War::new(good, &Vec::from_iter((0..count).map(|number| number.to_string()))).is_err());
    }
}

#[test]
fn each_instruction_has_its_effect() {
    let cases = [
        (r#""hello""#, ". Ax By Az", Effect::NoOp),
        (r#""!4""#, ". Ax By Az", Effect::NoOp),
        (r#"":3""#, "Ax Ax By Az", Effect::Copied { target: 0, former: None }),
        (r#""1:2""#, ". Ax By Ay", Effect::Copied { target: 3, former: Some(ANN) }),
        (r#""2:" with "n""#, ". An By Az", Effect::Copied { target: 1, former: Some(ANN) }),
        (r#"":3" self "n""#, "An An By Az", Effect::Copied { target: 0, former: None }),
        (r#"":1""#, ". Ax By Az", Effect::Blocked { target: 2, owner: BOB }),
        (r#""3:1""#, ". Ax By Az", Effect::Blocked { target: 2, owner: BOB }),
        (r#""3:2""#, ". Ax By .", Effect::Blanked { target: 3, former: ANN }),
        (r#""3:3""#, ". Ax By Az", Effect::Missed { target: 0 }),
        (r#""!1""#, ". Ax . Az", Effect::Nuked { target: 2, former: BOB }),
        (r#""!""#, ". . By Az", Effect::Nuked { target: 1, former: ANN }),
        (r#""!3""#, ". Ax By Az", Effect::Missed { target: 0 }),
        (r#""~1" with "n""#, ". Ax Bn Az", Effect::Updated { target: 2, owner: BOB }),
        (r#""~1" with " ""#, ". Ax . Az", Effect::Blanked { target: 2, former: BOB }),
        (r#""~3" with "n""#, ". Ax By Az", Effect::Missed { target: 0 }),
        (r#""^1""#, ". Ax Ay Az", Effect::Claimed { target: 2, former: BOB }),
        (r#""^3""#, ". Ax By Az", Effect::Missed { target: 0 }),
        (r#""^1" self "\n""#, ". . Ay Az", Effect::Claimed { target: 2, former: BOB }),
    ];
    for (outcome, after, expected) in cases {
        let mut war = war(". Ax By Az");
        let event = play(&mut war, &format!("begin;1 {outcome}")).unwrap().event;
        assert!(matches!(event, Event::Ran { cell: 1, owner: ANN, effect, .. } if effect == expected), "{event:?}");
        assert_eq!(picture(&war), after, "{outcome}");
    }
}

#[test]
fn a_crash_empties_the_cell() {
    let mut war = war("Ax Bxxxxxx Aééééé");
    assert_eq!(play(&mut war, "begin;0 crashed length"), Err(IllegalMove::Impossible(0)));
    let event = play(&mut war, "0 crashed time").unwrap().event;
    assert_eq!(event, Event::Crashed { cell: 0, owner: ANN, crash: Crash::Time });
    assert_eq!(play(&mut war, "1"), Err(IllegalMove::Impossible(1)));
    assert!(play(&mut war, "1 crashed length;2").unwrap().ends_round);
    assert_eq!(picture(&war), ". . Aééééé");
}

#[test]
fn cells_run_in_order_and_a_copy_runs_when_it_is_reached() {
    let mut war = war(". Ax . . By");
    play(&mut war, r#"begin;1 ":2""#).unwrap();
    assert_eq!(war.phase(), Phase::Running(3));
    let happening = play(&mut war, r#"3 ":2";4"#).unwrap();
    assert_eq!((happening.round, happening.ends_round, happening.ends_game), (1, true, false));
    assert_eq!((war.round(), war.phase(), picture(&war)), (2, Phase::Entries, "Ax Ax . Ax By".into()));
}

#[test]
fn an_entry_lands_in_any_empty_cell_or_else_over_its_players_own() {
    for (cells, expected) in [("Ax . By .", [1, 3]), ("Ax By Az By", [0, 2])] {
        let war = war(cells);
        let landing = |seed| match war.clone().apply(&war.entry(ANN, "n", seed)).unwrap().event {
            Event::Entered { cell, replaced, .. } if replaced == war.cells()[cell].is_some() => cell,
            event => panic!("{event:?}"),
        };
        assert_eq!(Vec::from_iter((0..20).map(landing).collect::<std::collections::BTreeSet<_>>()), expected);
        assert_eq!(war.entry(ANN, "n", 7), war.entry(ANN, "n", 7));
    }
}

#[test]
fn an_entry_with_no_room_puts_its_player_out() {
    let mut war = war_of(&["A", "B", "C"], 3, "Ax .");
    play(&mut war, r#"enter 1 B: "y""#).unwrap();
    let happening = war.apply(&war.entry(CY, "z", 0)).unwrap();
    assert_eq!((happening.event, happening.eliminated, happening.ends_game), (Event::NoRoom(CY), vec![CY], false));
    assert_eq!(play(&mut war, r#"begin;0 "!";1;enter 0 C: "z""#), Err(IllegalMove::Out("C".into())));
}

#[test]
fn a_player_with_nothing_is_out_only_when_the_array_is_full_between_runs() {
    let mut war = war("Ax By");
    play(&mut war, r#"begin;0 "^1";1 "!""#).unwrap();
    assert!(war.census(BOB) == 0 && war.may_enter(BOB));

    let at_the_close = play(&mut war.clone(), r#"enter 1 A: "x";begin"#).unwrap();
    assert_eq!((at_the_close.eliminated, at_the_close.ends_round, at_the_close.ends_game), (vec![BOB], false, true));

    let at_the_end = play(&mut war, r#"begin;0 ":1";1"#).unwrap();
    assert_eq!((at_the_end.eliminated, at_the_end.ends_round, at_the_end.ends_game), (vec![BOB], true, true));
    assert_eq!((war.round(), war.winners()), (2, vec![ANN]));
}

#[test]
fn the_most_snippets_win_after_the_last_round() {
    let cases = [
        ("Ax Bx Bx .", "begin;0;1;2", vec![BOB]),
        ("Ax Cx .", "begin;0;1", vec![ANN, CY]),
        (".", "begin", vec![ANN, BOB, CY]),
    ];
    for (cells, moves, winners) in cases {
        let mut war = war_of(&["A", "B", "C"], 1, cells);
        assert_eq!(war.winners(), []);
        assert!(play(&mut war, moves).unwrap().ends_game);
        assert_eq!(war.winners(), winners);
        assert_eq!(play(&mut war, "begin"), Err(IllegalMove::Over));
    }
}

#[test]
fn a_lone_player_plays_every_round() {
    let mut war = war_of(&["A"], 3, "Ax");
    assert!(!play(&mut war, r#"begin;0;begin;0 "!""#).unwrap().ends_game);
    assert!(play(&mut war, "begin").unwrap().ends_game);
}

#[test]
fn an_edited_move_is_refused() {
    let oversized = format!(r#"begin;0 self "{}""#, "x".repeat(LONGEST_TEXT + 1));
    let cases = [
        ("0", IllegalMove::NotRunning),
        ("begin;1", IllegalMove::Running(0)),
        ("begin;begin", IllegalMove::Running(0)),
        (r#"begin;enter 2 A: "x""#, IllegalMove::Running(0)),
        (r#"begin;0 "!1" with "x""#, IllegalMove::Impossible(0)),
        (r#"begin;0 as "B""#, IllegalMove::Impossible(0)),
        (&oversized, IllegalMove::Oversized),
        (r#"place 1 A: "x""#, IllegalMove::Taken(1)),
        (r#"place 4 A: "x""#, IllegalMove::NoSuchCell(4)),
        (r#"place 2 Z: "x""#, IllegalMove::Stranger("Z".into())),
        (r#"enter 2 A: "x";place 3 B: "x""#, IllegalMove::Begun),
        (r#"begin;0;1;place 3 B: "x""#, IllegalMove::Begun),
        (r#"enter 2 A: "x";enter 3 a: "x""#, IllegalMove::SecondEntry("A".into())),
        (r#"enter 0 A: "x""#, IllegalMove::Taken(0)),
        (r#"enter 2 B: "x";begin;0 ":3";1;2;3;enter 1 A: "x""#, IllegalMove::Taken(1)),
        (r#"enter nowhere A: "x""#, IllegalMove::Room),
        (r#"enter 2 A: " ""#, IllegalMove::Blank),
    ];
    for (moves, fault) in cases {
        assert_eq!(play(&mut war("Ax By . ."), moves), Err(fault), "{moves}");
    }
}

#[test]
fn under_the_release_a_copy_waits_for_the_next_round() {
    // The first copy replaces a snippet that was due, and is then updated. The second is claimed.
    let mut war = released("Ax Ay By Az . Az");
    play(&mut war, r#"begin;0 ":3";1 ":3";2 "^2""#).unwrap();
    assert_eq!((war.phase(), war.is_waiting(3), war.is_waiting(4)), (Phase::Running(5), true, true));
    let mut war = released("Ax By Az");
    assert!(play(&mut war, r#"begin;0 ":2";1 "~1" with "n""#).unwrap().ends_round);
    play(&mut war, "begin;0;1").unwrap();
    assert_eq!((war.phase(), picture(&war)), (Phase::Running(2), "Ax By An".into()));
}

#[test]
fn only_the_release_has_negative_positions() {
    let cases = [
        (r#""!-1""#, "Ax . Bz ."),
        (r#""^-2""#, "Ax . Az By"),
        (r#""-1:-3""#, "Ax Ay Bz By"),
        (r#""~-1" with "n""#, "Ax . Bz Bn"),
        (r#""!-4""#, "Ax . Bz By"),
    ];
    for (outcome, after) in cases {
        let (mut new, mut draft) = (released("Ax . Bz By"), war("Ax . Bz By"));
        play(&mut new, &format!("begin;0 {outcome}")).unwrap();
        _ = play(&mut draft, &format!("begin;0 {outcome}"));
        assert_eq!([picture(&new), picture(&draft)], [after, "Ax . Bz By"], "{outcome}");
    }
}

#[test]
fn a_facade_goes_with_a_copy_survives_a_claim_and_never_scores() {
    let facades = |war: &War| (0..4).map(|cell| war.facade(cell)).collect::<Vec<_>>().join(",");
    let mut war = released("Ax . By Az");
    assert_eq!(facades(&war), "A,,B,A");
    assert_eq!(play(&mut war, r#"begin;0 "3:1" as "Q""#).unwrap().facade.as_deref(), Some("Q"));
    play(&mut war, r#"2 "^-1";3;begin;0;1 "^2";2;3"#).unwrap();
    assert_eq!((facades(&war), picture(&war)), ("Q,Q,B,B".into(), "Ax Bz By Bz".into()));
    assert_eq!([war.census(ANN), war.census(BOB)], [1, 3]);

    let mut entered = war.clone();
    play(&mut entered, r#"enter 0 A: "n""#).unwrap();
    assert_eq!(facades(&entered), "A,Q,B,B");
    assert_eq!(play(&mut war, r#"begin;0 crashed time as "B""#), Err(IllegalMove::Impossible(0)));
    play(&mut war, r#"0 as "";1 ":1" self "" with "n""#).unwrap();
    assert_eq!(facades(&war), "A,,Q,B");
}

#[test]
fn under_the_release_whoever_has_nothing_after_the_entries_is_out() {
    let mut war = war_under(Ruleset::Released, &["A", "B", "C"], 3, "Ax By Cz");
    assert_eq!(play(&mut war, r#"begin;0 "^2";1;2"#).unwrap().eliminated, []);
    let dropped = war.apply(&war.entry(CY, "n", 0)).unwrap();
    assert_eq!((dropped.event, dropped.eliminated), (Event::NoRoom(CY), vec![]));
    assert_eq!(play(&mut war, "begin").unwrap().eliminated, [CY]);

    play(&mut war, r#"0 "!1";2"#).unwrap();
    assert!(!play(&mut war.clone(), r#"enter 1 B: "n";begin"#).unwrap().ends_game);
    assert!(play(&mut war, "begin").unwrap().ends_game);
    assert_eq!(war.winners(), [ANN]);

    let mut empty = released(". .");
    assert!(play(&mut empty, "begin").unwrap().ends_game && empty.winners().is_empty());
}

#[test]
fn under_mambo_the_greatest_length_falls_to_nothing() {
    let mut war = war_under(Ruleset::Mambo(2), &["A"], 4, "Axxxx Ax");
    let lengths = ["begin;0;1", "begin;0 crashed length;1", "begin;1", "begin;1 crashed length"].map(|round| {
        let length = war.max_length();
        play(&mut war, round).unwrap();
        length
    });
    assert_eq!((lengths, picture(&war)), ([5, 3, 1, 0], ". .".into()));
}

#[test]
fn rules_are_read_and_written_as_text() {
    for (text, rules) in [("draft", Ruleset::Draft), ("0.03", Ruleset::Released), ("mambo 5", Ruleset::Mambo(5))] {
        assert_eq!((text.to_uppercase().parse(), rules.to_string()), (Ok(rules), text.to_owned()));
    }
    assert!(["", "0.04", "mambo -1", "mambo x"].iter().all(|text| text.parse::<Ruleset>().is_err()));
}

/// Returns instructions, rewrites and facades at random.
struct Babbler;

impl Perl for Babbler {
    fn run(&mut self, call: &Call) -> Result<Result<Returned, Crash>, Unavailable> {
        let mut rng = fastrand::Rng::with_seed(call.rand_seed.into());
        let value = format!("{}{}", rng.choice([":", ":", "1:", "!", "~", "^"]).unwrap(), rng.i8(-3..7));
        let long = "x".repeat(2 * LONGEST_TEXT);
        let mut text = || rng.choice(["", "a", "b", "c", "d", "e", &long]).unwrap().to_owned();
        let texts = call.texts.iter().map(|_| text()).collect();
        Ok(Ok(Returned { value, topic: text(), list: vec![text(), text()], list_end: Vec::new(), texts }))
    }

    fn guards(&mut self) -> Result<Vec<Guard>, Unavailable> {
        Ok(Vec::new())
    }
}

#[test]
fn random_games_end_and_replay_from_their_text_and_from_any_checkpoint() {
    for seed in 0..600 {
        let rules = [Ruleset::Draft, Ruleset::Released, Ruleset::Mambo(1)][seed as usize / 200];
        let start = war_under(rules, &["A", "B", "C"], 8, &vec!["."; 1 + seed as usize % 6].join(" "));
        let (mut war, mut replay) = (start.clone(), start.clone());
        while war.phase() != Phase::Over {
            let step = match war.players().find(|&player| war.may_enter(player)) {
                Some(player) => war.entry(player, "x", seed),
                None => war.run_next(&mut Babbler, seed, Limits::default()).unwrap(),
            };
            let happening = war.apply(&step).unwrap();
            assert_eq!(happening, replay.apply(&step.to_string().parse().unwrap()).unwrap());
            if happening.ends_round && !happening.ends_game {
                let checkpoint: Checkpoint = toml::from_str(&toml::to_string(&Checkpoint::of(&war)).unwrap()).unwrap();
                replay = start.clone();
                checkpoint.restore(&mut replay).unwrap();
            }
        }
        assert!(war == replay && !war.winners().is_empty());
    }
}
