//! The twelve instructions and what they cost.

use std::fmt::{self, Display, Formatter};

use super::operand::Operand;
use crate::games::dojo::Ruleset;

pub(crate) const CYCLES_PER_INSTRUCTION_SENT: u32 = 3;
const CYCLES_PER_REMOTE_OPERAND: u32 = 8;
const ORIGINAL_CREATE_CAP: i32 = 1500;

/// How much of the language a bot may use. As a number, it is the value of `$instrset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum InstructionSet {
    /// Everything but `scan`, `trans` and `create`.
    Basic,
    /// Everything but `create`.
    Advanced,
    /// Everything.
    Super,
}

impl Display for InstructionSet {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(["Basic", "Advanced", "Super"][*self as usize])
    }
}

/// An instruction's operation. The variants are in the order of [`FORMS`], which they index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opcode {
    Add,
    Bjump,
    Comp,
    Create,
    Jump,
    Move,
    Scan,
    Set,
    Sub,
    Tapout,
    Trans,
    Turn,
}

/// An instruction's syntax and base cost, as the language's reference lists them. It is displayed like `add #a, b`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Form {
    pub opcode: Opcode,
    pub name: &'static str,
    /// The operands' names. An operand whose name starts with `#` must be writable.
    pub operands: &'static [&'static str],
    /// The least that a legal use costs, with no remote operand.
    pub cycles: u32,
}

pub(crate) const FORMS: [Form; 12] = [
    Form { opcode: Opcode::Add, name: "add", operands: &["#a", "b"], cycles: 6 },
    Form { opcode: Opcode::Bjump, name: "bjump", operands: &["bank", "position"], cycles: 5 },
    Form { opcode: Opcode::Comp, name: "comp", operands: &["a", "b"], cycles: 3 },
    Form { opcode: Opcode::Create, name: "create", operands: &["set", "banks", "mobile"], cycles: 70 },
    Form { opcode: Opcode::Jump, name: "jump", operands: &["distance"], cycles: 2 },
    Form { opcode: Opcode::Move, name: "move", operands: &[], cycles: 18 },
    Form { opcode: Opcode::Scan, name: "scan", operands: &["#a"], cycles: 6 },
    Form { opcode: Opcode::Set, name: "set", operands: &["#a", "b"], cycles: 5 },
    Form { opcode: Opcode::Sub, name: "sub", operands: &["#a", "b"], cycles: 6 },
    Form { opcode: Opcode::Tapout, name: "tapout", operands: &[], cycles: 1 },
    Form { opcode: Opcode::Trans, name: "trans", operands: &["from", "to"], cycles: 5 },
    Form { opcode: Opcode::Turn, name: "turn", operands: &["side"], cycles: 5 },
];

impl Display for Form {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(format!("{} {}", self.name, self.operands.join(", ")).trim_end())
    }
}

/// The cycles that an instruction takes, as far as its text tells. It is displayed as `18` or `5+`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cost {
    /// Always this many cycles.
    Fixed(u32),
    /// The cost depends on values known only in the bout. A legal use takes at least this many cycles.
    AtLeast(u32),
}

impl Display for Cost {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(&match self {
            Self::Fixed(cycles) => cycles.to_string(),
            Self::AtLeast(cycles) => format!("{cycles}+"),
        })
    }
}

/// A compiled instruction. It is displayed in lower case, with numbers in place of labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub(crate) opcode: Opcode,
    /// The operands. Unused ones are the number 0.
    pub(crate) operands: [Operand; 3],
    pub(super) line: usize,
}

impl Instruction {
    /// Its line in the source, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Its cost. That of `trans` is never fixed, since the bank to be sent may have been replaced.
    pub fn cost(&self, rules: Ruleset) -> Cost {
        match self.opcode {
            Opcode::Trans => Cost::AtLeast(self.base_cycles()),
            Opcode::Create => {
                let known = self.operands.map(|operand| if let Operand::Number(n) = operand { Some(n) } else { None });
                let cheapest = [known[0].unwrap_or(0), known[1].unwrap_or(1), known[2].unwrap_or(0)];
                let cycles = create_cycles(cheapest, self.base_cycles(), rules);
                if known.contains(&None) { Cost::AtLeast(cycles) } else { Cost::Fixed(cycles) }
            }
            _ => Cost::Fixed(self.base_cycles()),
        }
    }

    /// The part of the cost that no operand's value changes.
    pub(crate) fn base_cycles(&self) -> u32 {
        let remote = self.operands.iter().filter(|operand| operand.is_remote()).count() as u32;
        remote * CYCLES_PER_REMOTE_OPERAND + if self.opcode == Opcode::Create { 0 } else { self.form().cycles }
    }

    fn form(&self) -> &'static Form {
        &FORMS[self.opcode as usize]
    }
}

impl Display for Instruction {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let form = self.form();
        let operands: Vec<String> = self.operands[..form.operands.len()].iter().map(Operand::to_string).collect();
        f.pad(format!("{} {}", form.name, operands.join(", ")).trim_end())
    }
}

/// The cost of `create`. It is defined for illegal operands too, because the bot spends the cycles before it taps out.
pub(crate) fn create_cycles([set, banks, mobile]: [i16; 3], surcharge: u32, rules: Ruleset) -> u32 {
    let (doubled, cap) = match rules {
        Ruleset::Manual => (mobile == 1, i32::MAX),
        Ruleset::Original => (mobile > 0, ORIGINAL_CREATE_CAP),
    };
    let body = (50 + 20 * i32::from(banks)) * if doubled { 2 } else { 1 };
    let set_cycles = if matches!(set, 1 | 2) { 40 * i32::from(set) } else { 0 };
    (body + set_cycles + surcharge as i32).clamp(1, cap) as u32
}
