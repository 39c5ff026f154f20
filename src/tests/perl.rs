//! PerlWar's rules with the real perl, and the snippets in `roms/perlwar`.

use std::collections::BTreeSet;

use crate::games::perlwar::built_in_only::is_built_in;
use crate::games::perlwar::{Limits, Move, Parameters, Phase, Player, Ruleset, War, roms};
use crate::hosts::perl::SystemPerl;

const ANN: Player = Player(0);
const BOB: Player = Player(1);
const SEED: u64 = 1;

type Cells<'a> = &'a [(usize, Player, &'a str)];

macro_rules! rom {
    ($name:literal) => {
        roms::code_of($name)
    };
}

/// Plays on an Array of 8, with no entries. Returns the end, and the lines of the runs.
fn play(perl: &mut SystemPerl, rounds: usize, cells: Cells) -> (War, Vec<String>) {
    play_under(Ruleset::Draft, perl, rounds, cells)
}

fn play_under(rules: Ruleset, perl: &mut SystemPerl, rounds: usize, cells: Cells) -> (War, Vec<String>) {
    let mut war = War::with_rules(rules, Parameters { size: 8, max_length: 60, rounds }, &["ann", "bob"]).unwrap();
    for &(cell, owner, code) in cells {
        war.apply(&war.placing(cell, owner, code)).unwrap();
    }
    let mut lines = Vec::new();
    while war.phase() != Phase::Over {
        let step = war.run_next(perl, SEED, Limits::default()).unwrap();
        war.apply(&step).unwrap();
        lines.extend((step != Move::Begin).then(|| step.to_string()));
    }
    (war, lines)
}

/// Each case is the rounds, and the cells before and after. Bob also sits in cell 7 throughout.
fn check(cases: &[(usize, Cells, Cells)]) {
    check_under(Ruleset::Draft, cases);
}

fn check_under(rules: Ruleset, cases: &[(usize, Cells, Cells)]) {
    let (mut perl, idle) = (SystemPerl::new(), [(7, BOB, "1")]);
    for &(rounds, before, after) in cases {
        let (war, _) = play_under(rules, &mut perl, rounds, &[before, &idle].concat());
        let cells = war.cells().iter().enumerate();
        let occupied = cells.filter_map(|(cell, snippet)| snippet.as_ref().map(|it| (cell, it.owner, &*it.code)));
        assert_eq!(occupied.collect::<Vec<_>>(), [after, &idle].concat(), "{before:?}");
    }
}

#[test]
fn a_snippet_sees_the_game_and_rewrites_itself() {
    check(&[
        (2, &[(0, ANN, r"$t=13;s/\d+/$&+1/e")], &[(0, ANN, r"$t=15;s/\d+/$&+1/e")]),
        (3, &[(0, ANN, r##"$_="#$W,$R,$r,".@_ if$r>1"##)], &[(0, ANN, "#60,3,2,8")]),
        (1, &[(5, ANN, r##"$_="#".join"|",@_[1..7]"##)], &[(5, ANN, "#|1|||||")]),
        (1, &[(0, ANN, "$_=' '")], &[]),
        (1, &[(0, ANN, "$x=$\"=4"), (1, ANN, r##"$_="#$x@{[1,2]}""##)], &[(0, ANN, "$x=$\"=4"), (1, ANN, "#1 2")]),
    ]);
}

#[test]
fn each_edition_has_its_own_variables() {
    let look = r##"$_="#$W,$R,$r|$S,$I,$i|$O,$o,@o"if$r+$i>1"##;
    check(&[(3, &[(5, ANN, look)], &[(5, ANN, "#60,3,2|,,|,,")])]);
    let cells = |code| [(5, ANN, code)];
    check_under(Ruleset::Released, &[(3, &cells(look), &cells("#,,|60,3,2|ann,ann,ann  bob     "))]);
    check_under(Ruleset::Mambo(7), &[(2, &cells("$_=$S if$i>1"), &cells("53"))]);
}

#[test]
fn a_negative_position_takes_its_element_from_the_end_of_the_list() {
    for code in [r#"$_[-1]=5;"~-1""#, r#"push@_,5;"~-1""#] {
        let (war, _) = play_under(Ruleset::Released, &mut SystemPerl::new(), 1, &[(0, ANN, code), (7, BOB, "1")]);
        assert_eq!(&*war.cells()[7].as_ref().unwrap().code, "5", "{code}");
    }
}

#[test]
fn a_facade_is_recorded_when_it_changes_and_seen_by_others() {
    let cells = [(0, ANN, "$o=(Zoe,Zoe,'','')[$i-1];$O=1"), (1, BOB, "$o[-1]=$o[-1]")];
    let (_, lines) = play_under(Ruleset::Released, &mut SystemPerl::new(), 4, &cells);
    let posed = [r#"0 "1" as "Zoe""#, r#"1 "Zoe""#, r#"0 "1""#, r#"1 "Zoe""#];
    assert_eq!(lines, [posed, [r#"0 "1" as """#, r#"1 "ann""#, r#"0 "1""#, r#"1 "ann""#]].concat());
}

#[test]
fn every_kind_of_crash_clears_the_cell() {
    let long = "1;".repeat(5000);
    let codes = ["6/0", &long, "1 while 1", r#"open F,"<","x";1"#, r#"-e ".";1"#, "$_='#'x61"];
    let cells: Vec<_> = codes.iter().enumerate().map(|(cell, code)| (cell, ANN, *code)).collect();
    let (war, lines) = play(&mut SystemPerl::new(), 2, &cells);
    assert_eq!(war.census(ANN), 0);
    let first = [r#"0 died "Illegal division by zero""#, "1 crashed length", "2 crashed time", r#"3 forbidden "open""#];
    assert_eq!(lines[..4], first);
    assert_eq!(lines[6], "5 crashed length");
}

#[test]
fn instructions_act_on_the_array() {
    let (plant, update, idle) = (r#"$_[3]="2";"3:1""#, r#"$_[1]=5;"~1""#, "$_[1]=5;0");
    let goad = r#"$_[1] =~ s//return "!"/;return "~1""#;
    check(&[
        (1, &[(4, ANN, "':1'")], &[(4, ANN, "':1'"), (5, ANN, "':1'"), (6, ANN, "':1'")]),
        (1, &[(0, ANN, plant)], &[(0, ANN, plant), (1, ANN, "2")]),
        (1, &[(1, BOB, "1"), (6, ANN, "'!3'")], &[(6, ANN, "'!3'")]),
        (1, &[(0, ANN, "'!'")], &[]),
        (1, &[(0, ANN, "'!15'")], &[(0, ANN, "'!15'")]),
        (1, &[(0, ANN, "'!'.0 x99 .x")], &[(0, ANN, "'!'.0 x99 .x")]),
        (1, &[(0, ANN, "'^1'"), (1, BOB, "1")], &[(0, ANN, "'^1'"), (1, ANN, "1")]),
        (1, &[(0, ANN, "'^1'")], &[(0, ANN, "'^1'")]),
        (1, &[(0, ANN, update), (1, BOB, "1")], &[(0, ANN, update), (1, BOB, "5")]),
        (1, &[(0, ANN, idle), (1, BOB, "1")], &[(0, ANN, idle), (1, BOB, "1")]),
        (1, &[(0, ANN, goad), (1, BOB, ";1")], &[(0, ANN, goad)]),
    ]);
}

#[test]
fn the_drafts_berserker_does_nothing_and_its_borg_does_not_compile() {
    let (berserker, borg) = ("return '!'.1+int(rand(@_))", r#"$pos = 1; $s/\d+/$&+1/e; return "^$pos";"#);
    check(&[(20, &[(0, ANN, berserker), (1, ANN, borg)], &[(0, ANN, berserker)])]);
}

#[test]
fn only_what_changed_is_recorded() {
    let cells = [(0, ANN, "undef"), (1, ANN, "'1:0'"), (2, ANN, "$_=1;':7'"), (3, ANN, "$_[1]=2;'~1'")];
    let (_, lines) = play(&mut SystemPerl::new(), 1, &cells);
    assert_eq!(lines, ["0", r#"1 "1:0""#, r#"2 ":7" self "1""#, r#"3 "~1" with "2""#]);
}

#[test]
fn the_seed_gives_the_same_game_and_each_run_its_own_luck() {
    let game = || play(&mut SystemPerl::new(), 2, &[(0, ANN, "rand"), (1, BOB, "rand")]).1;
    let lines = game();
    assert_eq!(lines, game());
    assert_eq!(lines.iter().map(|line| &line[2..]).collect::<BTreeSet<_>>().len(), 4);
}

#[test]
fn each_rom_does_what_it_is_meant_to() {
    // Ann's snippet starts in cell 1, against sitters in cells 3 and 6. Capitals are copies of it.
    let cases = [
        (rom!("sitter"), 3, ".A.b..b."),
        (rom!("crawler"), 3, ".AAb..b."),
        (rom!("spore"), 20, "AAAbAAbA"),
        (rom!("berserker"), 40, ".A......"),
        (rom!("borg"), 7, ".A.a..a."),
        (rom!("poisoner"), 1, ".A....b."),
        (rom!("sniper"), 2, ".A......"),
        (rom!("plough"), 2, ".AAAAA.."),
        (rom!("pirate"), 30, "AAAaAAaA"),
        (rom!("locust"), 20, "AAAaAAaA"),
        (rom!("hydra"), 2, "AAAAAAAA"),
        (rom!("blight"), 2, "AAAAAA.A"),
    ];
    let mut perl = SystemPerl::new();
    let mut pictures = Vec::new();
    for (code, rounds, _) in cases {
        assert!(code.len() <= 60 && !code.contains('\n'), "{code}");
        let (war, _) = play(&mut perl, rounds, &[(1, ANN, code), (3, BOB, "1"), (6, BOB, "1")]);
        let letters = war.cells().iter().map(|cell| match cell {
            None => '.',
            Some(snippet) if snippet.owner == BOB => 'b',
            Some(snippet) if &*snippet.code == code => 'A',
            Some(_) => 'a',
        });
        pictures.push(String::from_iter(letters));
    }
    assert_eq!(pictures, cases.map(|(_, _, picture)| picture));
}

#[test]
fn the_strongest_roms_do_what_they_are_meant_to() {
    let mut perl = SystemPerl::new();
    let mut census = |rules, rounds, ann, bob: &[(usize, &str)]| {
        let cells: Vec<_> =
            [(0, ANN, ann)].into_iter().chain(bob.iter().map(|&(cell, code)| (cell, BOB, code))).collect();
        let (war, _) = play_under(rules, &mut perl, rounds, &cells);
        [war.census(ANN), war.census(BOB)]
    };
    let crawlers: Vec<_> = (1..8).map(|cell| (cell, rom!("crawler"))).collect();
    assert_eq!(census(Ruleset::Draft, 1, rom!("blight"), &crawlers), [1, 0]);
    assert_eq!(census(Ruleset::Released, 1, rom!("usurper"), &[(4, "1")]), [2, 0]);
    // The mole erases the first of the two, and the usurper takes it for a friend.
    assert_eq!(census(Ruleset::Released, 1, rom!("mole"), &[(2, "1"), (4, rom!("usurper"))]), [1, 2]);
}

#[test]
fn what_the_roms_write_counts_as_built_in_and_nothing_else_does() {
    let codes: Vec<&str> = roms::library().roms.iter().map(|(name, _)| roms::code_of(name)).collect();
    let mut perl = SystemPerl::new();
    let mut forms = BTreeSet::new();
    for rules in [Ruleset::Draft, Ruleset::Released] {
        for (ann, bob) in codes.iter().flat_map(|ann| codes.iter().map(move |bob| (ann, bob))) {
            let mut war =
                War::with_rules(rules, Parameters { size: 4, max_length: 60, rounds: 3 }, &["a", "b"]).unwrap();
            for (cell, player, code) in [(0, ANN, ann), (2, BOB, bob)] {
                war.apply(&war.placing(cell, player, code)).unwrap();
            }
            while war.phase() != Phase::Over {
                war.apply(&war.run_next(&mut perl, SEED, Limits::default()).unwrap()).unwrap();
                forms.extend(war.cells().iter().flatten().map(|snippet| snippet.code.to_string()));
            }
        }
    }
    // Beside the roms there are the poison, the blight's infection, and the borg at positions 2 and 3.
    assert_eq!(forms.len(), codes.len() + 4, "{forms:#?}");
    let borg_at = |position: usize| rom!("borg").replacen('1', &position.to_string(), 1);
    forms.extend((1..1000).map(borg_at));
    assert!(forms.iter().all(|form| is_built_in(form)));

    let mut strangers = vec![String::new(), borg_at(0), borg_at(1000)];
    for form in &forms {
        for at in 0..=form.len() {
            let (start, end) = form.split_at(at);
            let changes = ["", "0", "7", "+", " ", ";"]
                .into_iter()
                .flat_map(|sign| [(sign, end), (sign, end.get(1..).unwrap_or(""))]);
            strangers.extend(changes.map(|(sign, end)| [start, sign, end].concat()));
        }
    }
    strangers.retain(|code| !forms.contains(code) && is_built_in(code));
    assert_eq!(strangers, [""; 0]);
}
