//! Turns a source into a program, and carries on past errors so as to report them all.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::program::{Contents, MAX_BANK_LENGTH, MAX_BANKS};
use super::words::{Line, MAX_LINE_LENGTH, Word, lines};
use super::{Bank, Compiled, Diagnostic, FORMS, Form, Instruction, Opcode, Operand, Program, Severity, later};
use crate::games::dojo::Ruleset;
use crate::machine::text::closest;

const HEADERS: [&str; 9] =
    ["name", "author", "country", "published", "secret", "version", "language", "optionset", "opensource"];
const TAPOUT_ALIASES: [&str; 2] = ["die", "crash"];
/// A limit on the work of suggesting labels. Each suggestion reads every label, which would be slow for a huge source
/// with many errors.
const MAX_LABEL_GUESSING: usize = 1 << 16;

/// Compiles a source whose lines end in LF, CR LF or CR.
pub fn compile(source: &str, rules: Ruleset) -> Compiled {
    let mut compiler = Compiler { rules, ..Compiler::default() };
    for line in lines(source) {
        compiler.read(&line);
    }
    compiler.resolve_labels();
    let Compiler { contents, mut diagnostics, .. } = compiler;
    if contents.banks.is_empty() && diagnostics.iter().all(|found| found.severity != Severity::Error) {
        diagnostics.push(Diagnostic::error(1, 1, "the program has no bank").advise("begin with: bank main"));
    }
    diagnostics.sort_by_key(|found| (found.line, found.column));
    let sound = diagnostics.iter().all(|found| found.severity != Severity::Error);
    Compiled { program: sound.then(|| Program(Arc::new(contents))), diagnostics }
}

/// Where an instruction stands, counted from 0.
#[derive(Clone, Copy)]
struct Place {
    bank: usize,
    position: usize,
}

struct Label {
    line: usize,
    marks: Option<Place>,
}

/// The program, labels and diagnostics collected so far.
#[derive(Default)]
struct Compiler<'a> {
    rules: Ruleset,
    contents: Contents,
    diagnostics: Vec<Diagnostic>,
    /// By name in lower case, with the `@`.
    labels: BTreeMap<String, Label>,
    labels_awaiting_instruction: Vec<String>,
    label_uses: Vec<(Word<'a>, Place)>,
}

impl<'a> Compiler<'a> {
    fn read(&mut self, line: &Line<'a>) {
        if line.cut_short {
            let message = format!("only the first {MAX_LINE_LENGTH} characters of a line are read");
            let fault = Diagnostic::error(line.number, MAX_LINE_LENGTH + 1, message);
            self.diagnostics.push(fault.advise("shorten the line").into_warning());
        }
        let Some((&first, rest)) = line.words.split_first() else { return };
        let keyword = first.text.to_lowercase();
        if let Some(form) = form_named(&keyword) {
            self.instruction(form, first, rest);
        } else if keyword == "bank" {
            self.open_bank(first);
        } else if keyword.starts_with('@') {
            self.define_label(keyword, first, rest);
        } else if HEADERS.contains(&keyword.trim_end_matches(':')) {
            self.header(first, rest);
        } else {
            self.unknown_word(&keyword, first);
        }
    }

    /// Whether the original engine would skip an unknown line here, as it does until the second bank opens.
    fn original_would_skip(&self) -> bool {
        self.contents.banks.len() < 2
    }

    fn header(&mut self, first: Word, rest: &[Word]) {
        if !self.original_would_skip() {
            let fault = first.fault(format!("the header {} comes too late", first.shown()));
            return self.diagnostics.push(fault.advise("move it above the first bank"));
        }
        // Later versions of RoboCom write `Published Name ...`.
        let key = rest.first().copied().filter(|_| first.text.eq_ignore_ascii_case("published")).unwrap_or(first);
        let field = match key.text.to_lowercase().trim_end_matches(':') {
            "name" => &mut self.contents.name,
            "author" => &mut self.contents.author,
            _ => return,
        };
        *field = field.take().or(Some(key.rest_of_line()).filter(|value| !value.is_empty()));
    }

    fn unknown_word(&mut self, keyword: &str, word: Word) {
        let in_preamble = self.contents.banks.is_empty();
        let headers = HEADERS.into_iter().filter(|_| in_preamble);
        let known = FORMS.iter().map(|form| form.name).chain(["bank"]).chain(TAPOUT_ALIASES).chain(headers);
        let as_label = keyword.strip_suffix(':').map(|_| format!("@{}", word.shown().trim_end_matches(':')));
        let guess = as_label.as_deref().or_else(|| closest(keyword, known));
        let skipped = self.rules == Ruleset::Original && self.original_would_skip();
        let expected = if in_preamble { "a header or an instruction" } else { "an instruction" };
        let outcome = if skipped { ", so its line is skipped" } else { "" };
        let fault = match later::instruction(word) {
            Some(fault) => Diagnostic { message: fault.message + outcome, ..fault },
            None => word
                .fault(format!("{} is not {expected}{outcome}", word.shown()))
                .advise("put ; before a comment")
                .guess(guess),
        };
        self.diagnostics.push(if skipped { fault.into_warning() } else { fault });
        // Treat a misspelt `bank` as the real thing, to avoid a cascade of false errors.
        if guess == Some("bank") && !skipped {
            self.open_bank(word);
        }
    }

    fn open_bank(&mut self, word: Word) {
        if self.contents.banks.len() == MAX_BANKS {
            let fault = word.fault(format!("a program has at most {MAX_BANKS} banks"));
            self.diagnostics.push(fault.advise("join or remove some"));
        }
        self.contents.banks.push(Bank { name: word.rest_of_line(), line: word.line, instructions: Vec::new() });
    }

    fn define_label(&mut self, mut name: String, first: Word, mut rest: &[Word]) {
        if let ("@", [word, after @ ..]) = (first.text, rest) {
            name += &word.text.to_lowercase();
            rest = after;
        }
        if let Some(dropped) = rest.first() {
            let fault = dropped.fault(format!("{} is ignored, as it follows a label", dropped.shown()));
            self.diagnostics.push(fault.advise("give it a line of its own").into_warning());
        }
        if let Some(earlier) = self.labels.get(&name) {
            let fault = first.fault(format!("this label is already defined on line {}", earlier.line));
            return self.diagnostics.push(fault.advise("rename one of them"));
        }
        self.labels.insert(name.clone(), Label { line: first.line, marks: None });
        self.labels_awaiting_instruction.push(name);
    }

    /// Compiles one instruction. A faulty one is still added, so that labels keep their correct positions.
    fn instruction(&mut self, form: &Form, first: Word, rest: &[Word<'a>]) {
        if self.contents.banks.is_empty() {
            let fault = first.fault(format!("{} stands before the first bank", first.shown()));
            self.diagnostics.push(fault.advise("put a line above it that says: bank main"));
            self.open_bank(first);
        }
        let bank = self.contents.banks.len() - 1;
        let place = Place { bank, position: self.contents.banks[bank].instructions.len() };
        if place.position == MAX_BANK_LENGTH {
            let fault = first.fault(format!("a bank holds at most {MAX_BANK_LENGTH} instructions"));
            self.diagnostics.push(fault.advise("open another bank"));
        }
        for name in self.labels_awaiting_instruction.drain(..) {
            self.labels.entry(name).and_modify(|label| label.marks = Some(place));
        }
        if let Some(fault) = check_shape(form, first, rest) {
            self.diagnostics.push(fault.advise(format!("write: {form}")));
        }
        let mut operands = [Operand::Number(0); 3];
        let words = rest.iter().filter(|word| !word.is_comma());
        for (index, &word) in words.take(form.operands.len()).enumerate() {
            let takes_label = matches!((form.opcode, index), (Opcode::Jump, 0) | (Opcode::Bjump, 1));
            if takes_label && word.text.starts_with('@') {
                self.label_uses.push((word, place));
                continue;
            }
            match operand(form, index, word) {
                Ok(operand) => operands[index] = operand,
                Err(fault) if takes_label && word.text.starts_with(char::is_alphabetic) => {
                    self.diagnostics.push(fault.guess(Some(&format!("@{}", word.shown()))));
                }
                Err(fault) => self.diagnostics.push(fault),
            }
        }
        self.contents.banks[bank].instructions.push(Instruction { opcode: form.opcode, operands, line: first.line });
    }

    fn resolve_labels(&mut self) {
        let label_text: usize = self.labels.keys().map(String::len).sum();
        for (word, from) in std::mem::take(&mut self.label_uses) {
            let name = word.text.to_lowercase();
            let shown = word.shown();
            let instruction = &mut self.contents.banks[from.bank].instructions[from.position];
            match self.labels.get(&name).map(|label| label.marks) {
                Some(Some(to)) if instruction.opcode == Opcode::Bjump => {
                    instruction.operands[1] = Operand::Number((to.position + 1) as i16);
                }
                Some(Some(to)) if to.bank == from.bank => {
                    instruction.operands[0] = Operand::Number(to.position.wrapping_sub(from.position) as i16);
                }
                Some(Some(to)) => {
                    let fault = word.fault(format!("jump cannot leave its bank, and {shown} is in another"));
                    self.diagnostics.push(fault.advise(format!("write: bjump {}, {shown}", to.bank + 1)));
                }
                Some(None) => {
                    let fault = word.fault(format!("no instruction follows the label {shown}"));
                    self.diagnostics.push(fault.advise("put one after it"));
                }
                None => {
                    let affordable = label_text.saturating_mul(self.diagnostics.len() + 1) < MAX_LABEL_GUESSING;
                    let guess = affordable.then(|| closest(&name, self.labels.keys().map(String::as_str))).flatten();
                    let fault = word.fault(format!("there is no label {shown}"));
                    self.diagnostics.push(fault.advise("define it on a line of its own").guess(guess));
                }
            }
        }
    }
}

fn form_named(keyword: &str) -> Option<&'static Form> {
    let name = if TAPOUT_ALIASES.contains(&keyword) { "tapout" } else { keyword };
    FORMS.iter().find(|form| form.name == name)
}

/// Checks that there are as many operands as the form takes, separated by single commas.
fn check_shape(form: &Form, first: Word, rest: &[Word]) -> Option<Diagnostic> {
    let operands: Vec<&Word> = rest.iter().filter(|word| !word.is_comma()).collect();
    if operands.len() != form.operands.len() {
        let wanted = ["no operands", "one operand", "two operands", "three operands"][form.operands.len()];
        let culprit = operands.get(form.operands.len()).map_or(first, |&&surplus| surplus);
        return Some(culprit.fault(format!("{} takes {wanted}, but has {}", first.shown(), operands.len())));
    }
    let misplaced = rest.iter().enumerate().find(|(index, word)| word.is_comma() != (index % 2 == 1));
    let word = misplaced.map(|(_, word)| word).or(rest.last().filter(|word| word.is_comma()))?;
    Some(if word.is_comma() {
        word.fault("this comma is one too many")
    } else {
        word.fault(format!("a comma is missing before {}", word.shown()))
    })
}

fn operand(form: &Form, index: usize, word: Word) -> Result<Operand, Diagnostic> {
    if word.text.starts_with('@') {
        let fault = word.fault("a label can only be the last operand of jump or bjump");
        return Err(fault.advise(format!("write: {form}")));
    }
    let operand = Operand::parse(word)?;
    if form.operands[index].starts_with('#') && !operand.is_writable() {
        let fault = word.fault(format!("{} cannot write to {}", form.name, word.shown()));
        return Err(fault.advise("use #1 to #20, #active or %active"));
    }
    Ok(operand)
}
