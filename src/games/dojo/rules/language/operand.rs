//! The values that instructions work on.

use std::fmt::{self, Display, Formatter};

use super::diagnostic::Diagnostic;
use super::later;
use super::words::Word;
use crate::machine::text::closest;

pub(crate) const REGISTERS: usize = 20;

/// A property that a bot can read, of itself or of the bot in front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Property {
    Active,
    Banks,
    InstructionSet,
    Mobile,
}

/// An instruction's operand, as written in the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    Number(i16),
    /// Counted from 1, as in the source.
    Register(u8),
    Own(Property),
    Remote(Property),
    Fields,
}

const NAMED: [(&str, Operand); 9] = [
    ("#active", Operand::Own(Property::Active)),
    ("$banks", Operand::Own(Property::Banks)),
    ("$instrset", Operand::Own(Property::InstructionSet)),
    ("$mobile", Operand::Own(Property::Mobile)),
    ("$fields", Operand::Fields),
    ("%active", Operand::Remote(Property::Active)),
    ("%banks", Operand::Remote(Property::Banks)),
    ("%instrset", Operand::Remote(Property::InstructionSet)),
    ("%mobile", Operand::Remote(Property::Mobile)),
];

impl Operand {
    pub(super) fn parse(word: Word) -> Result<Self, Diagnostic> {
        let text = word.shown();
        let lower = word.text.to_lowercase();
        if let Some(&(_, operand)) = NAMED.iter().find(|(name, _)| *name == lower) {
            return Ok(operand);
        }
        if is_whole_number(&lower) {
            let too_large = |_| word.fault(format!("{text} is out of range")).advise("use -32768 to 32767");
            return lower.parse().map(Self::Number).map_err(too_large);
        }
        if let Some(digits) = lower.strip_prefix('#').filter(|rest| is_whole_number(rest)) {
            let number = digits.parse().ok().filter(|&number| (1..=REGISTERS as u8).contains(&number));
            let missing = || word.fault(format!("there is no register {text}")).advise("use #1 to #20");
            return number.map(Self::Register).ok_or_else(missing);
        }
        if let Some(fault) = later::value(word) {
            return Err(fault);
        }
        let (kind, choices) = match lower.chars().next() {
            Some('#') => ("a register", "use #1 to #20 or #active"),
            Some('$') => ("a constant", "use $banks, $instrset, $mobile or $fields"),
            Some('%') => ("a remote value", "use %active, %banks, %instrset or %mobile"),
            _ => ("a value", "use a number, a #register, a $constant or a %remote value"),
        };
        let register = lower.strip_prefix(['$', '%', 'r']).and_then(|digits| digits.parse::<usize>().ok());
        let register = register.filter(|number| (1..=REGISTERS).contains(number)).map(|number| format!("#{number}"));
        let guess = register.as_deref().or_else(|| closest(&lower, NAMED.map(|(name, _)| name)));
        Err(word.fault(format!("{text} is not {kind}")).advise(choices).guess(guess))
    }

    pub(super) fn is_writable(self) -> bool {
        matches!(self, Self::Register(_) | Self::Own(Property::Active) | Self::Remote(Property::Active))
    }

    pub fn is_remote(self) -> bool {
        matches!(self, Self::Remote(_))
    }
}

fn is_whole_number(text: &str) -> bool {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

impl Display for Operand {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Register(number) => write!(f, "#{number}"),
            _ => NAMED.iter().filter(|(_, named)| named == self).try_for_each(|(name, _)| f.write_str(name)),
        }
    }
}
