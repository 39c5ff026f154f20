use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{FORMS, Program, compile};
use crate::games::dojo::{Bout, Ruleset, Start};

fn program(source: &str) -> Program {
    let compiled = compile(source, Ruleset::Manual);
    assert_eq!(compiled.diagnostics, []);
    compiled.program.unwrap()
}

fn listing(program: &Program) -> Vec<String> {
    program.banks().iter().flat_map(|bank| bank.instructions()).map(ToString::to_string).collect()
}

fn complaints(source: &str, rules: Ruleset) -> Vec<String> {
    compile(source, rules).diagnostics.iter().map(ToString::to_string).collect()
}

#[test]
fn spelling_is_free_and_the_listing_is_canonical() {
    let program = program("Published Name Ünï, 2 ; no\nAUTHOR Me\nBank Two Words\n\tSUB\u{a0}#+02 ,-009;x\nDie\ncrash");
    assert_eq!((program.name(), program.author()), (Some("Ünï, 2"), Some("Me")));
    assert_eq!(program.banks()[0].name(), "Two Words");
    assert_eq!(listing(&program), ["sub #2, -9", "tapout", "tapout"]);
}

#[test]
fn every_kind_of_line_end_gives_the_same_program() {
    let source = "Name N\nbank a ; note\n\nmove\nturn 1\n";
    for end in ["\r", "\r\n"] {
        assert_eq!(program(&format!("\u{feff}{}\u{1a}", source.replace('\n', end))), program(source));
    }
}

#[test]
fn the_words_of_robocom_3_are_named_as_such() {
    let source = "bank\nMul #1, 2\nNComp #1, 2\nset #Pub, $MyBots";
    let lacks = "belongs to RoboCom 3, which this game lacks";
    let expected = ["2:1: error: Mul", "3:1: error: NComp", "4:5: error: #Pub", "4:11: error: $MyBots"];
    assert_eq!(complaints(source, Ruleset::Manual), expected.map(|start| format!("{start} {lacks}")));
    assert_eq!(complaints(source, Ruleset::Original)[0], format!("2:1: warning: Mul {lacks}, so its line is skipped"));
}

#[test]
fn labels_become_numbers() {
    let program = program("bank\n@Top\nmove\njump @top\nbjump 9, @far\n@ far\nbank\nbank\nmove\n@\njump @");
    assert_eq!(listing(&program), ["move", "jump -1", "bjump 9, 1", "move", "jump 0"]);
}

#[test]
fn all_errors_come_in_one_pass_with_suggestions() {
    let source = "move\n@loop\n  mvoe\njump @lop\nset #21, $bank\nadd 1, #activ\nturn\ncomp 1 2\nturn 1,\nturn 40000\n\
                  jump loop\n@loop\nbnak\njump @loop\njump @end\nturn @loop\nName late\n@end";
    let expected = [
        "1:1: error: move stands before the first bank; put a line above it that says: bank main",
        "3:3: error: mvoe is not an instruction; did you mean move?",
        "4:6: error: there is no label @lop; did you mean @loop?",
        "5:5: error: there is no register #21; use #1 to #20",
        "5:10: error: $bank is not a constant; did you mean $banks?",
        "6:5: error: add cannot write to 1; use #1 to #20, #active or %active",
        "6:8: error: #activ is not a register; did you mean #active?",
        "7:1: error: turn takes one operand, but has 0; write: turn side",
        "8:8: error: a comma is missing before 2; write: comp a, b",
        "9:7: error: this comma is one too many; write: turn side",
        "10:6: error: 40000 is out of range; use -32768 to 32767",
        "11:6: error: loop is not a value; did you mean @loop?",
        "12:1: error: this label is already defined on line 2; rename one of them",
        "13:1: error: bnak is not an instruction; did you mean bank?",
        "14:6: error: jump cannot leave its bank, and @loop is in another; write: bjump 1, @loop",
        "15:6: error: no instruction follows the label @end; put one after it",
        "16:6: error: a label can only be the last operand of jump or bjump; write: turn side",
        "17:1: error: the header Name comes too late; move it above the first bank",
    ];
    assert_eq!(complaints(source, Ruleset::Manual), expected);
}

#[test]
fn the_original_skips_unknown_words_only_before_bank_two() {
    for (source, skipped) in [("mvoe\nbank", true), ("bank\nmvoe", true), ("bank\nbank\nmvoe", false)] {
        assert!(compile(source, Ruleset::Manual).program.is_none());
        let compiled = compile(source, Ruleset::Original);
        assert_eq!((compiled.program.is_some(), compiled.diagnostics.len()), (skipped, 1), "{source}");
    }
}

#[test]
fn nothing_is_dropped_without_a_warning() {
    for source in ["bank\n@here move".into(), format!("bank\nmove{}x", " ".repeat(1000))] {
        let compiled = compile(&source, Ruleset::Manual);
        assert_eq!((compiled.program.is_some(), compiled.diagnostics.len()), (true, 1));
    }
    program(&format!("bank ;{}", "x".repeat(2000)));
}

#[test]
fn banks_are_limited_in_number_and_length() {
    let fits =
        |banks, moves| compile(&("bank\n".repeat(banks) + &"move\n".repeat(moves)), Ruleset::Manual).program.is_some();
    assert_eq!([fits(0, 0), fits(50, 1000), fits(51, 0), fits(1, 1001)], [false, true, false, false]);
}

#[test]
fn a_listing_marks_costs_that_can_vary() {
    let program = program("bank\nmove\nset %active, %banks\ntrans 1, 1\ncreate 2, 50, 1\ncreate 1, %banks, 1");
    let costs = program.banks()[0].instructions().iter().map(|at| at.cost(Ruleset::Manual).to_string());
    assert_eq!(costs.collect::<Vec<_>>(), ["18", "21", "5+", "2180", "188+"]);
}

#[test]
fn forms_are_in_the_order_of_their_opcodes() {
    assert!(FORMS.iter().enumerate().all(|(index, form)| form.opcode as usize == index));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1998), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_text_upsets_the_compiler(
        source in "(?s).{0,200}|(bank\n)?((bank|jump|bjump|set|create|move|Name|@a|@|İ)( ?(@a|#1|%active|-1|,|;|.)){0,4}[\r\n]){0,8}",
    ) {
        for rules in [Ruleset::Manual, Ruleset::Original] {
            let compiled = compile(&source, rules);
            prop_assert!(compiled.program.is_some() || !compiled.diagnostics.is_empty());
            prop_assert!(!complaints(&source, rules).concat().contains(char::is_control));
            if let Some(program) = compiled.program {
                Bout::new(&[program], &Start::scatter(1, 0), rules, 200).unwrap().run_to(200);
            }
        }
    }
}

#[test]
fn the_reference_gives_every_instruction_its_cost() {
    let reference = include_str!("../../reference.txt");
    for form in FORMS {
        let (_, entry) = reference.split_once(&format!("\n {} ", form.name)).unwrap();
        if form.name == "create" {
            assert!(entry.contains("create costs 50 + 20b cycles"));
        } else {
            let (_, cost) = entry.split_once('(').unwrap();
            assert_eq!(cost.split([')', ' ']).next().unwrap(), form.cycles.to_string(), "{}", form.name);
        }
    }
}
