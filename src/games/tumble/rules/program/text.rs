//! A program's text.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use super::{Colour, Instruction, Memory, Program, Target};

const MAX_BYTES: usize = 1 << 16;
const SETTINGS: [&str; 3] = ["start", "start_blue", "start_red"];

/// Why some text is not a program, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{fault}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct ProgramError {
    /// The line, counting from 1, unless the whole text is at fault.
    pub line: Option<usize>,
    /// What is wrong.
    pub fault: ProgramFault,
}

/// What can be wrong with a program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProgramFault {
    /// A jump leads to its own instruction or an earlier one.
    #[error("instruction {from} jumps back to {to}, but a ball can only fall to a higher number")]
    Backward {
        /// The instruction that jumps.
        from: usize,
        /// Where it jumps to.
        to: usize,
    },
    /// This instruction is jumped to, but missing.
    #[error("there is no instruction {0}")]
    NoInstruction(usize),
    /// This address is used, but missing from the memory.
    #[error("there is no bit {0} under mem:")]
    NoBit(usize),
    /// An interceptor's number is above 2.
    #[error("the interceptors are INTERC0, INTERC1 and INTERC2")]
    NoInterceptor,
    /// A bit or an instruction should have had this number.
    #[error("this should be number {0}: they count up from 0 without gaps")]
    OutOfOrder(usize),
    /// This setting is absent.
    #[error("the line \"{0}:\" is missing")]
    Missing(&'static str),
    /// This setting stands more than once.
    #[error("\"{0}:\" is given twice")]
    Repeated(&'static str),
    /// The line cannot be read; this is what belongs there.
    #[error("expected {0}")]
    Expected(&'static str),
    /// There are too many bits or instructions.
    #[error("bits and instructions are numbered 0 to {} at most", Program::MAX_SIZE - 1)]
    TooLarge,
    /// The text is above 64 KiB.
    #[error("a program is at most {} KiB of text", MAX_BYTES >> 10)]
    TooLong,
}

#[derive(Clone, Copy)]
enum Section {
    Memory,
    Instructions,
}

/// The parser's state. Jumps can only be checked at the end, so their line numbers are kept for error messages.
#[derive(Default)]
struct Reader {
    section: Option<Section>,
    start: Option<Colour>,
    entries: [Option<(Target, usize)>; 2],
    memory: Memory,
    instructions: Vec<Instruction>,
    instruction_lines: Vec<usize>,
}

impl Reader {
    /// Takes a line in lower case, without its comment.
    fn read(&mut self, text: &str, line: usize) -> Result<(), ProgramFault> {
        let unknown = ProgramFault::Expected("start:, start_blue:, start_red:, mem:, instr: or a number and a colon");
        let (label, value) = text.split_once(':').ok_or(unknown.clone())?;
        match (label.trim(), value.trim()) {
            ("start", value) => {
                let colour = Colour::named(value).ok_or(ProgramFault::Expected("b or r"))?;
                set_once(&mut self.start, colour, SETTINGS[0])?;
            }
            ("start_blue", value) => set_once(&mut self.entries[0], (target(value)?, line), SETTINGS[1])?,
            ("start_red", value) => set_once(&mut self.entries[1], (target(value)?, line), SETTINGS[2])?,
            ("mem", "") => self.section = Some(Section::Memory),
            ("instr", "") => self.section = Some(Section::Instructions),
            ("mem" | "instr", _) => return Err(ProgramFault::Expected("a new line after the colon")),
            (label, value) => self.read_numbered(number(label).ok_or(unknown)??.into(), value, line)?,
        }
        Ok(())
    }

    fn read_numbered(&mut self, index: usize, value: &str, line: usize) -> Result<(), ProgramFault> {
        let in_order = |next| if index == next { Ok(()) } else { Err(ProgramFault::OutOfOrder(next)) };
        match self.section.ok_or(ProgramFault::Expected("mem: or instr: before this line"))? {
            Section::Memory => {
                let bit = ["0", "1"].iter().position(|&bit| bit == value).ok_or(ProgramFault::Expected("0 or 1"))?;
                in_order(self.memory.len())?;
                self.memory = Memory::new(self.memory.bits | (bit as u64) << index, index + 1);
            }
            Section::Instructions => {
                let form = ProgramFault::Expected("ijmp, a bit's number and two places to jump to");
                let ["ijmp", address, zero, one] = value.split_whitespace().collect::<Vec<_>>()[..] else {
                    return Err(form);
                };
                in_order(self.instructions.len())?;
                let address = number(address).ok_or(form)??;
                self.instructions.push(Instruction { address, jumps: [target(zero)?, target(one)?] });
                self.instruction_lines.push(line);
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<Program, ProgramError> {
        let missing = |setting: usize| ProgramError { line: None, fault: ProgramFault::Missing(SETTINGS[setting]) };
        let at = |line| move |fault| ProgramError { line: Some(line), fault };
        let start = self.start.ok_or(missing(0))?;
        let entries = [self.entries[0].ok_or(missing(1))?, self.entries[1].ok_or(missing(2))?];
        let memory = self.memory;
        let instructions = self.instructions;
        let program = Program { start, entries: entries.map(|(entry, _)| entry), memory, instructions };
        for (entry, line) in entries {
            program.check_target(entry).map_err(at(line))?;
        }
        for (index, line) in self.instruction_lines.into_iter().enumerate() {
            program.check_instruction(index).map_err(at(line))?;
        }
        Ok(program)
    }
}

fn set_once<T>(setting: &mut Option<T>, value: T, name: &'static str) -> Result<(), ProgramFault> {
    setting.replace(value).map_or(Ok(()), |_| Err(ProgramFault::Repeated(name)))
}

/// The number of a bit or an instruction, if the word is all digits.
fn number(word: &str) -> Option<Result<u8, ProgramFault>> {
    let value = word.parse().ok().filter(|&value| usize::from(value) < Program::MAX_SIZE);
    (!word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())).then(|| value.ok_or(ProgramFault::TooLarge))
}

fn target(word: &str) -> Result<Target, ProgramFault> {
    if let Some(colour) = Colour::named(word) {
        Ok(Target::Lever(colour))
    } else if let Some(digits) = word.strip_prefix("interc") {
        number(digits).and_then(Result::ok).map(Target::Interceptor).ok_or(ProgramFault::NoInterceptor)
    } else {
        let expected = ProgramFault::Expected("an instruction's number, B, R or INTERC0 to INTERC2");
        number(word).ok_or(expected)?.map(Target::Instruction)
    }
}

/// Reads either case and any kind of line end. `#` begins a comment.
impl FromStr for Program {
    type Err = ProgramError;

    fn from_str(text: &str) -> Result<Self, ProgramError> {
        if text.len() > MAX_BYTES {
            return Err(ProgramError { line: None, fault: ProgramFault::TooLong });
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").to_ascii_lowercase();
        let mut reader = Reader::default();
        for (line, text) in (1..).zip(text.split(['\n', '\r'])) {
            let text = text.split('#').next().unwrap_or_default().trim();
            if !text.is_empty() {
                reader.read(text, line).map_err(|fault| ProgramError { line: Some(line), fault })?;
            }
        }
        reader.finish()
    }
}

impl Display for Target {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Instruction(index) => write!(f, "{index}"),
            Self::Lever(colour) => write!(f, "{}", colour.letter().to_ascii_uppercase()),
            Self::Interceptor(number) => write!(f, "INTERC{number}"),
        }
    }
}

/// Every line has a line end, the last one too.
impl Display for Program {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [blue, red] = self.entries;
        writeln!(f, "start: {}\nstart_blue: {blue}\nstart_red: {red}\nmem:", self.start.letter())?;
        for address in 0..self.memory.len {
            writeln!(f, "    {address}: {}", self.memory.bits >> address & 1)?;
        }
        writeln!(f, "instr:")?;
        for (index, Instruction { address, jumps: [zero, one] }) in self.instructions.iter().enumerate() {
            writeln!(f, "    {index}: ijmp {address} {zero} {one}")?;
        }
        Ok(())
    }
}
