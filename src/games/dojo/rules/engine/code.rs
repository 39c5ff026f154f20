//! The programs of a bout, laid out for speed. Code never changes, so a bot's bank is only a reference to it.

use super::sleep::Aspects;
use super::{Origin, SourceLine};
use crate::games::dojo::rules::board::SIDE;
use crate::games::dojo::rules::language::{MAX_BANKS, Opcode, Operand, Property, REGISTERS};
use crate::games::dojo::{Cost, Instruction, Program, Ruleset};

/// Where a bot keeps its properties, after its registers.
pub(super) const ACTIVE: usize = REGISTERS + Property::Active as usize;
pub(super) const BANKS: usize = REGISTERS + Property::Banks as usize;
pub(super) const INSTRUCTION_SET: usize = REGISTERS + Property::InstructionSet as usize;
pub(super) const MOBILE: usize = REGISTERS + Property::Mobile as usize;
const ALWAYS_ZERO: usize = MOBILE + 1;
/// The length of a bot's array of values. It is a power of two, so that masking an index replaces the bounds check.
pub(super) const VALUES: usize = 32;
/// The length of a bot's array of banks, also a power of two. Entries beyond the bot's own banks stay blank.
pub(super) const BANK_PLACES: usize = 64;
const NO_BANK: u8 = MAX_BANKS as u8;
const LAST_BANK: i16 = MAX_BANKS as i16;

/// Names one bank of one team's program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BankId(u8);

impl BankId {
    /// The empty bank, which a new bot has in every position.
    pub const BLANK: Self = Self(u8::MAX);

    pub fn new(team: usize, index: usize) -> Self {
        Self((team * MAX_BANKS + index) as u8)
    }

    pub fn origin(self) -> Option<Origin> {
        let id = usize::from(self.0);
        (self != Self::BLANK).then_some(Origin { team: id / MAX_BANKS, bank: id % MAX_BANKS + 1 })
    }
}

/// The range of [`Code::ops`] that holds one bank.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub start: u32,
    pub length: u32,
}

/// A decoded operand. Each is one of a bot's values plus a constant, so reading it needs no branch.
#[derive(Clone, Copy)]
pub(super) struct DecodedOperand {
    pub remote: bool,
    index: u8,
    number: i16,
}

impl DecodedOperand {
    fn new(operand: Operand) -> Self {
        let (index, number) = match operand {
            Operand::Number(number) => (ALWAYS_ZERO, number),
            Operand::Fields => (ALWAYS_ZERO, SIDE.into()),
            Operand::Register(number) => (usize::from(number) - 1, 0),
            Operand::Own(property) | Operand::Remote(property) => (REGISTERS + property as usize, 0),
        };
        Self { remote: operand.is_remote(), index: index as u8, number }
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.index) % VALUES
    }

    #[inline]
    pub fn read(self, values: &[i16; VALUES]) -> i16 {
        values[self.index()].wrapping_add(self.number)
    }

    fn looks_at(self) -> Aspects {
        match (self.remote, self.index()) {
            (false, _) => Aspects::NONE,
            (true, ACTIVE) => Aspects::OCCUPANT.with(Aspects::ACTIVE),
            (true, _) => Aspects::OCCUPANT,
        }
    }

    /// Whether another bot can change it.
    fn is_exposed(self) -> bool {
        self.remote || self.index() == ACTIVE
    }
}

/// A decoded instruction, with its cost precomputed as far as possible.
#[derive(Clone, Copy)]
pub(super) struct Op {
    pub opcode: Opcode,
    pub sources: [DecodedOperand; 3],
    /// The part of the cost that is fixed.
    pub cycles: u32,
    /// The index of the bank that a `trans` names by a constant, or else of a blank bank, so that computing the cost
    /// needs no branch.
    pub bank_sent: u8,
    /// Whether an operand has to be read to find the cost.
    pub cost_varies: bool,
    /// Whether the cost depends on a value that another bot can change.
    pub cost_is_exposed: bool,
    /// Whether it neither depends on nor affects any other bot, so that it may be executed early.
    pub is_private: bool,
    /// What it depends on in the cell in front.
    pub looks_at: Aspects,
}

impl Op {
    fn new(instruction: &Instruction, rules: Ruleset) -> Self {
        use Opcode::{Add, Bjump, Comp, Create, Jump, Move, Scan, Set, Sub, Trans, Turn};
        let opcode = instruction.opcode;
        let sources = instruction.operands.map(DecodedOperand::new);
        let (cycles, bank_sent, cost_varies) = match (instruction.cost(rules), instruction.operands[0]) {
            (Cost::Fixed(cycles), _) => (cycles, NO_BANK, false),
            (Cost::AtLeast(cycles), Operand::Number(bank @ 1..=LAST_BANK)) if opcode == Trans => {
                (cycles, bank as u8 - 1, false)
            }
            (Cost::AtLeast(_), _) => (instruction.base_cycles(), NO_BANK, true),
        };
        let exposed = sources.iter().any(|source| source.is_exposed());
        let cost_is_exposed = if opcode == Trans { sources[0].is_exposed() } else { cost_varies && exposed };
        let is_private = !exposed && matches!(opcode, Add | Sub | Set | Comp | Jump | Bjump | Turn);
        let looks_at = match opcode {
            Trans => Aspects::OCCUPANT.with(Aspects::BANKS),
            Create | Move | Scan => Aspects::OCCUPANT,
            _ => Aspects::NONE,
        };
        let looks_at = sources.iter().map(|source| source.looks_at()).fold(looks_at, Aspects::with);
        Self { opcode, sources, cycles, bank_sent, cost_varies, cost_is_exposed, is_private, looks_at }
    }
}

/// The decoded instructions of all the programs in a bout, shared by all its bots.
pub(super) struct Code {
    pub rules: Ruleset,
    pub programs: Vec<Program>,
    pub ops: Vec<Op>,
    spans: [Span; 1 << u8::BITS],
}

impl Code {
    pub fn new(programs: &[Program], rules: Ruleset) -> Self {
        let mut ops = Vec::new();
        let mut spans = [Span::default(); _];
        for (team, program) in programs.iter().enumerate() {
            for (index, bank) in program.banks().iter().enumerate() {
                let span = Span { start: ops.len() as u32, length: bank.instructions().len() as u32 };
                spans[usize::from(BankId::new(team, index).0)] = span;
                ops.extend(bank.instructions().iter().map(|instruction| Op::new(instruction, rules)));
            }
        }
        Self { rules, programs: programs.to_vec(), ops, spans }
    }

    #[inline]
    pub fn span(&self, bank: BankId) -> Span {
        self.spans[usize::from(bank.0)]
    }

    pub fn instructions(&self, bank: BankId) -> &[Instruction] {
        bank.origin().map_or(&[], |origin| self.programs[origin.team].banks()[origin.bank - 1].instructions())
    }

    pub fn source_line(&self, bank: BankId, position: u32) -> Option<SourceLine> {
        Some(SourceLine { team: bank.origin()?.team, line: self.instructions(bank).get(position as usize)?.line() })
    }
}
