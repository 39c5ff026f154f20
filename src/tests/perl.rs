//! PerlWar's rules with the real perl, and the snippets in `roms/perlwar`.

use crate::games::perlwar::{Limits, Move, Parameters, Phase, Player, War};
use crate::hosts::perl::SystemPerl;

const ANN: Player = Player(0);
const BOB: Player = Player(1);
const SEED: u64 = 1;

type Cells<'a> = &'a [(usize, Player, &'a str)];

macro_rules! rom {
    ($name:literal) => {
        crate::games::perlwar::roms::library().read($name).unwrap().text.leak().trim_end()
    };
}

/// Plays on an Array of 8, with no entries. Returns the end, and the lines of the runs.
fn play(perl: &mut SystemPerl, rounds: usize, cells: Cells) -> (War, Vec<String>) {
    let mut war = War::new(Parameters { size: 8, max_length: 60, rounds }, &["ann", "bob"]).unwrap();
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
    let (mut perl, idle) = (SystemPerl::new(), [(7, BOB, "1")]);
    for &(rounds, before, after) in cases {
        let (war, _) = play(&mut perl, rounds, &[before, &idle].concat());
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
    assert_eq!(lines.iter().map(|line| &line[2..]).collect::<std::collections::BTreeSet<_>>().len(), 4);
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
