//! What a snippet may ask for by the value that it returns.

/// An instruction returned by a snippet. Positions are counted from the snippet's own cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instruction {
    Copy { from: usize, to: usize },
    Nuke(usize),
    Update(usize),
    Claim(usize),
}

impl Instruction {
    /// Parses a returned value. The whole value must be the instruction, and its positions must be less than `size`.
    pub fn read(value: &str, size: usize) -> Option<Self> {
        let position = |digits: &str| match digits {
            "" => Some(0),
            _ if digits.bytes().all(|byte| byte.is_ascii_digit()) => digits.parse().ok().filter(|&at| at < size),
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
    pub fn source(self) -> Option<usize> {
        match self {
            Self::Copy { from: position, .. } | Self::Update(position) => Some(position),
            Self::Nuke(_) | Self::Claim(_) => None,
        }
    }

    pub fn target(self) -> usize {
        let (Self::Copy { to: position, .. } | Self::Nuke(position) | Self::Update(position) | Self::Claim(position)) =
            self;
        position
    }
}

#[cfg(test)]
mod tests {
    use super::Instruction::{self, *};

    #[test]
    fn a_missing_position_is_zero() {
        let read = ["3:1", ":1", "3:", ":", "!", "~", "^", "!007"].map(|value| Instruction::read(value, 8).unwrap());
        let copy = |from, to| Copy { from, to };
        assert_eq!(read, [copy(3, 1), copy(0, 1), copy(3, 0), copy(0, 0), Nuke(0), Update(0), Claim(0), Nuke(7)]);
    }

    #[test]
    fn anything_else_is_no_instruction() {
        let huge = "!99999999999999999999999";
        for value in
            ["", "1", "!8", "8:0", "0:8", "!-1", "!+1", "!1.5", " !1", "!1\n", "1:2:3", "!1:2", "é", "!٣", huge]
        {
            assert_eq!(Instruction::read(value, 8), None, "{value:?}");
        }
    }
}
