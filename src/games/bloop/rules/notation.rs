//! Colours, rules and tapes as text.

use std::fmt::{self, Display, Formatter, Write};
use std::str::FromStr;

use super::{Colour, Motion, Pair, Rule, Tape};

/// Why some text is not a colour, a rule or a tape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// This character stands where a colour belongs.
    #[error("{0:?} is not one of B, G, R and Y")]
    Colour(char),
    /// A state was not a single letter.
    #[error("a state is one letter: B, G, R or Y")]
    StateLength,
    /// This character stands where a motion belongs.
    #[error("{0:?} is not a motion: < goes left, > goes right and = stays")]
    Motion(char),
    /// A rule did not have five characters.
    #[error("a rule is five characters: state, symbol, new state, new symbol, motion")]
    RuleLength,
    /// A tape was empty or too long.
    #[error("a tape has from 1 to 10 cells")]
    TapeLength,
}

impl Colour {
    pub(in crate::games::bloop) fn from_letter(letter: char) -> Result<Self, NotationError> {
        let found = Self::ALL.into_iter().find(|colour| colour.letter() == letter.to_ascii_uppercase());
        found.ok_or(NotationError::Colour(letter))
    }

    pub(in crate::games::bloop) fn letter(self) -> char {
        ['B', 'G', 'R', 'Y'][self as usize]
    }
}

impl Motion {
    pub(in crate::games::bloop) fn from_sign(sign: char) -> Result<Self, NotationError> {
        match sign {
            // A Teletype's ← key sends the code that later became the underscore.
            '←' | '<' | '_' => Ok(Self::Left),
            '→' | '>' => Ok(Self::Right),
            '↓' | '=' => Ok(Self::Stay),
            _ => Err(NotationError::Motion(sign)),
        }
    }

    pub(in crate::games::bloop) fn sign(self) -> char {
        ['<', '>', '='][self as usize]
    }

    pub(in crate::games::bloop) fn arrow(self) -> char {
        ['←', '→', '↓'][self as usize]
    }
}

fn without_blanks(text: &str) -> Vec<char> {
    text.chars().filter(|c| !c.is_whitespace()).collect()
}

impl FromStr for Colour {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        Self::from_letter(text.trim().parse().map_err(|_| NotationError::StateLength)?)
    }
}

impl FromStr for Rule {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let [a, b, c, d, sign] = without_blanks(text)[..] else { return Err(NotationError::RuleLength) };
        let pair =
            |state, symbol| Ok(Pair { state: Colour::from_letter(state)?, symbol: Colour::from_letter(symbol)? });
        Ok(Self { when: pair(a, b)?, then: pair(c, d)?, motion: Motion::from_sign(sign)? })
    }
}

impl FromStr for Tape {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let symbols: Vec<Colour> =
            without_blanks(text).into_iter().map(Colour::from_letter).collect::<Result<_, _>>()?;
        Self::new(&symbols).ok_or(NotationError::TapeLength)
    }
}

impl Display for Colour {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

impl Display for Pair {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.state, self.symbol)
    }
}

/// Writes the motion as `<`, `>` or `=`; the alternate form, `{:#}`, writes an arrow.
impl Display for Rule {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let sign = if f.alternate() { self.motion.arrow() } else { self.motion.sign() };
        write!(f, "{}{}{sign}", self.when, self.then)
    }
}

impl Display for Tape {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.symbols().try_for_each(|symbol| symbol.fmt(f))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sets_of_motions_mean_the_same() {
        for (arrow, ascii) in [("BGRY←", "BGRY<"), ("bgry→", "BGRY>"), (" BG RY ↓", "BGRY=")] {
            assert_eq!(arrow.parse::<Rule>().unwrap().to_string(), ascii);
        }
        assert_eq!(format!("{:#}", "BGRY=".parse::<Rule>().unwrap()), "BGRY↓");
    }

    #[test]
    fn a_mistake_is_named() {
        assert_eq!("BGXY>".parse::<Rule>(), Err(NotationError::Colour('X')));
        assert_eq!("BGRY!".parse::<Rule>(), Err(NotationError::Motion('!')));
        assert_eq!("BGR".parse::<Rule>(), Err(NotationError::RuleLength));
        assert_eq!("".parse::<Tape>(), Err(NotationError::TapeLength));
        assert_eq!("BBBBBBBBBBB".parse::<Tape>(), Err(NotationError::TapeLength));
    }
}
