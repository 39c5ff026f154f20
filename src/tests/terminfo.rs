//! Plays on the terminals of the system's terminfo, and reads the bytes back with only what ncurses says of each.

use std::collections::BTreeMap;
use std::process::Command;

use rayon::prelude::*;

use super::Rig;
use super::ncurses::{Judge, tput};
use crate::devices::Keystroke;
use crate::devices::tty::{Entry, Flow, Line, Medium, Model, Tty};
use crate::hosts::terminfo::Terminfo;

/// How many entries are tried, unless `BAUDCADE_TERMINFO` is `all` or a list of names.
const SAMPLE: usize = 16;
/// Always tried: memory below the screen, 8-bit codes, no styles in motion, styles that use a cell, a command tilde,
/// zeros in the address, a fill byte of its own, and line drawing that is not DEC's.
const AWKWARD: [&str; 9] =
    ["hp2621", "vt220-8bit", "minitel1", "tvi950", "hz2000", "tek4105a", "dm3045", "ibm3151", "h19-a"];

fn model_of(terminfo: &Terminfo, name: &str) -> Model {
    Entry::parse(&terminfo.file(name).unwrap().unwrap()).unwrap().model()
}

/// Plays Rotate, and then scrolls a program down and up in the editor. Returns whether the terminal was made to scroll,
/// or the first thing that is wrong.
fn play(name: &str, model: Model) -> Result<bool, String> {
    let mut judge = Judge::new(name, 0xff);
    // A line is slow to emulate, so only a few get one, and with it fill. The judge skips no fill byte but NUL.
    let line = Line { baud: "115200".parse().unwrap(), flow: Flow::None, ..model.line };
    let mut rig =
        Rig::new(Box::new(Tty::new(model, Some(line).filter(|line| line.pad == 0 && AWKWARD.contains(&name)))));
    let program: String = (0..70).map(|line| format!("move ; {}\n", format!("{line} ").repeat(1 + line % 5))).collect();
    rig.folder.put("long.rob", format!("bank main\n{program}"));
    let typed = |text: &str| text.chars().map(Keystroke::of).collect::<Vec<_>>();
    let steps = [
        typed("R ROTATE\r6\r"),
        typed("A"),
        typed("?"),
        typed("\x03R DOJO\rE LONG\r65\r"),
        typed("68\r"),
        typed("50\r"),
    ];
    for (number, strokes) in steps.iter().enumerate() {
        strokes.iter().for_each(|stroke| rig.press(stroke));
        judge.feed(&rig.drain()).map_err(|fault| format!("step {number}: {fault}"))?;
        if judge.text() != rig.device.text() {
            return Err(format!("step {number} shows\n{}instead of\n{}", judge.text(), rig.device.text()));
        }
    }
    let has_scrolled = judge.has_scrolled;
    // The last newline is meant to scroll the screen.
    judge.feed(&rig.device.finish()).or_else(|fault| if fault.contains("margin") { Ok(()) } else { Err(fault) })?;
    Ok(has_scrolled)
}

#[test]
fn every_addressable_entry_shows_the_intended_screen_or_says_why_not() {
    let listing = String::from_utf8(Command::new("toe").arg("-a").output().unwrap().stdout).unwrap();
    let mut names: Vec<&str> = listing.lines().filter_map(|line| line.split_whitespace().next()).collect();
    names.sort_unstable();
    names.dedup();
    let wanted = std::env::var("BAUDCADE_TERMINFO").unwrap_or_default();
    if wanted.is_empty() {
        fastrand::Rng::with_seed(1980).shuffle(&mut names);
        names.splice(SAMPLE.., AWKWARD);
    } else if wanted != "all" {
        names = wanted.split_whitespace().collect();
    }
    let terminfo = Terminfo::system();
    let outcome = |name: &str| {
        let model = model_of(&terminfo, name);
        if model.display == Medium::Video {
            let has_scrolled = play(name, model).map_err(|fault| format!("{name}: {fault}"))?;
            return Ok(format!("right, and {}", if has_scrolled { "scrolled" } else { "never scrolled" }));
        }
        let remark = terminfo.find(name).unwrap().unwrap().remark.ok_or(format!("{name} falls back silently"))?;
        Ok(remark.replace(name, "it"))
    };
    let addressable = names.par_iter().filter(|name| !tput(name, "cup 1 1\n").is_empty());
    let outcomes: Vec<(&str, Result<String, String>)> = addressable.map(|&name| (name, outcome(name))).collect();
    let mut kinds: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (name, outcome) in &outcomes {
        kinds.entry(outcome.as_deref().unwrap_or("wrong")).or_default().push(name);
    }
    for (kind, names) in &kinds {
        println!("{:5} {kind}  {}", names.len(), names[..names.len().min(8)].join(" "));
    }
    let faults: Vec<&str> = outcomes.iter().filter_map(|(_, outcome)| Some(outcome.as_ref().err()?.as_str())).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    let right: usize = kinds.iter().filter(|(kind, _)| kind.starts_with("right")).map(|(_, names)| names.len()).sum();
    assert!(100 * right >= 95 * outcomes.len());
    assert!(!wanted.is_empty() || kinds.contains_key("right, and scrolled"));
}

#[test]
fn an_entry_without_a_full_screen_says_why() {
    let terminfo = Terminfo::system();
    for (name, display, reason) in [
        ("glasstty", Medium::Paper, "cannot address the cursor"),
        ("wy99gt-tek", Medium::Storage, "cannot erase a character"),
        ("sun-1", Medium::Paper, "has too small a screen"),
        ("avatar0", Medium::Paper, "cannot clear its screen"),
        ("tty37", Medium::Paper, ""),
    ] {
        let choice = terminfo.find(name).unwrap().unwrap();
        let remark = choice.remark.unwrap_or_default();
        assert!(choice.model.display == display && remark.contains(reason), "{name}: {remark}");
        assert_eq!(remark.is_empty(), reason.is_empty(), "{name}");
    }
}

#[test]
fn no_alias_has_other_codes_than_its_model() {
    let requests = "cols\nlines\ncup 3 40\nclear\nel\nhome\ncr\ncuu1\ncud1\ncub1\ncuf1\n";
    for model in Model::all().filter(|model| model.display == Medium::Video && !model.is_emulator()) {
        for alias in &model.terms {
            let codes = tput(alias, requests);
            assert!(codes.is_empty() || codes == tput(&model.name, requests), "{alias}");
        }
    }
}

#[test]
fn an_entrys_keys_are_never_typed() {
    let terminfo = Terminfo::system();
    for (name, bytes, keys) in [
        ("h19", &b"\x1bS\x1bPx"[..], &["F1", "Unused", "x"][..]),
        ("wy60", b"\x01A\r\x0b\x08", &["F2", "Up", "Control-H"]),
        ("hz1510", b"a", &["a"]),
    ] {
        let strokes = Tty::new(model_of(&terminfo, name), None).decode(bytes, Default::default());
        let stroke = |key: &&str| key.parse().map_or_else(|_| Keystroke::named(key), Keystroke::Char);
        assert_eq!(strokes, keys.iter().map(stroke).collect::<Vec<_>>(), "{name}");
    }
}

#[test]
fn line_drawing_that_needs_eight_bits_is_kept_off_a_line_of_seven() {
    for (framing, corner) in [("8N1", '┌'), ("7E1", '+')] {
        let model = model_of(&Terminfo::system(), "ansi");
        let line = Line { framing: framing.parse().unwrap(), ..model.line };
        let mut rig = Rig::new(Box::new(Tty::new(model, Some(line))));
        rig.type_text("R ROTATE\r6\r");
        assert_eq!(rig.drain().is_ascii(), corner == '+');
        assert!(rig.device.text().contains(corner));
    }
}
