//! What a snippet may ask for by the value that it returns.

use super::Ruleset;

/// An instruction returned by a snippet. Positions are counted from the snippet's own cell, backwards if negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instruction {
    Copy { from: isize, to: isize },
    Nuke(isize),
    Update(isize),
    Claim(isize),
}

impl Instruction {
    /// Parses a returned value. The whole value must be the instruction, and its positions nearer than `size`.
    pub fn read(value: &str, size: usize, rules: Ruleset) -> Option<Self> {
        let position = |number: &str| match number.strip_prefix('-').filter(|_| !rules.is_draft()).unwrap_or(number) {
            _ if number.is_empty() => Some(0),
            digits if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                number.parse().ok().filter(|at: &isize| at.unsigned_abs() < size)
            }
            _ => None,
        };
        if let Some((from, to)) = value.split_once(':') {
            return Some(Self::Copy { from: position(from)?, to: position(to)? });
        }
        match value.split_at_checked(1)? {
            ("!", digits) => position(digits).map(Self::Nuke),
            ("~", digits) => position(digits).map(Self::Update),
            ("^", digits) => position(digits).map(Self::Claim),
            _ => None,
        }
    }

    /// The element of `@_` that it needs.
    pub fn source(self) -> Option<isize> {
        match self {
            Self::Copy { from: position, .. } | Self::Update(position) => Some(position),
            Self::Nuke(_) | Self::Claim(_) => None,
        }
    }

    pub fn target(self) -> isize {
        let (Self::Copy { to: position, .. } | Self::Nuke(position) | Self::Update(position) | Self::Claim(position)) =
            self;
        position
    }
}

#[cfg(test)]
mod tests {
    use super::Instruction::{self, *};
    use super::Ruleset::{Draft, Released};

    #[test]
    fn a_missing_position_is_zero() {
        let read =
            ["3:1", ":1", "3:", ":", "!", "~", "^", "!007"].map(|value| Instruction::read(value, 8, Draft).unwrap());
        let copy = |from, to| Copy { from, to };
        assert_eq!(read, [copy(3, 1), copy(0, 1), copy(3, 0), copy(0, 0), Nuke(0), Update(0), Claim(0), Nuke(7)]);
    }

    #[test]
    fn positions_may_be_negative_in_the_release() {
        let read = |value| Instruction::read(value, 8, Released);
        assert_eq!(["-7:-1", "^-2", "!-0"].map(read), [Copy { from: -7, to: -1 }, Claim(-2), Nuke(0)].map(Some));
        assert_eq!(["!-8", "!-", "-:1", "!--1", "!-+1", "-!1"].map(read), [None; 6]);
    }

    #[test]
    fn anything_else_is_no_instruction() {
        let huge = "!99999999999999999999999";
        for value in
            ["", "1", "!8", "8:0", "0:8", "!-1", "!+1", "!1.5", " !1", "!1\n", "1:2:3", "!1:2", "é", "!٣", huge]
        {
            assert_eq!(Instruction::read(value, 8, Draft), None, "{value:?}");
        }
    }
}
