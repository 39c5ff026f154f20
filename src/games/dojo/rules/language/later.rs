//! The words that RoboCom 3 added in 2002. A bot that uses one is told so, since no respelling will mend it.

use super::Diagnostic;
use super::words::Word;

const INSTRUCTIONS: [&str; 18] = [
    "ajump", "break", "div", "farscan", "gcomp", "init", "lcomp", "max", "min", "mod", "mul", "ncomp", "quit",
    "random", "resume", "rtrans", "seize", "sleep",
];
/// Without their signs.
const VALUES: [&str; 15] = [
    "age",
    "generation",
    "id",
    "instrpos",
    "maxgeneration",
    "maxlifetime",
    "maxmybots",
    "maxtasks",
    "mybots",
    "otherbots",
    "own",
    "pub",
    "tasks",
    "time",
    "timeout",
];

/// The fault of a line's first word, if that is one of the later instructions.
pub(super) fn instruction(word: Word) -> Option<Diagnostic> {
    is_among(word.text, &INSTRUCTIONS).then(|| fault(word))
}

/// The fault of an operand, if that is one of the later values.
pub(super) fn value(word: Word) -> Option<Diagnostic> {
    is_among(word.text.strip_prefix(['#', '$', '%'])?, &VALUES).then(|| fault(word))
}

fn is_among(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

fn fault(word: Word) -> Diagnostic {
    word.fault(format!("{} belongs to RoboCom 3, which this game lacks", word.shown()))
}
