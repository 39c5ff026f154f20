//! The balls: their colours, a supply of them, and the row that they form in the tray.

use std::fmt::{self, Debug, Display, Formatter, Write};
use std::ops::{Index, IndexMut};
use std::str::FromStr;

/// The colour of a ball, or of the lever that releases it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    /// On the left.
    Blue,
    /// On the right.
    Red,
}

impl Colour {
    pub(crate) const BOTH: [Self; 2] = [Self::Blue, Self::Red];

    /// `b` or `r`.
    pub(crate) fn letter(self) -> char {
        match self {
            Self::Blue => 'b',
            Self::Red => 'r',
        }
    }

    /// Reads `b`, `r`, `blue` or `red` in any case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let is = |word: &str| name.eq_ignore_ascii_case(word);
        if is("b") || is("blue") {
            Some(Self::Blue)
        } else if is("r") || is("red") {
            Some(Self::Red)
        } else {
            None
        }
    }
}

/// The balls that wait at the top, up to 255 of each colour. The box holds 20 of each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Balls {
    /// How many are blue.
    pub blue: u8,
    /// How many are red.
    pub red: u8,
}

impl Balls {
    /// The lever to press where nothing says which: the blue one, unless all the balls are red.
    pub(crate) fn first_lever(self) -> Colour {
        if self.blue == 0 && self.red > 0 { Colour::Red } else { Colour::Blue }
    }
}

impl Index<Colour> for Balls {
    type Output = u8;

    fn index(&self, colour: Colour) -> &u8 {
        match colour {
            Colour::Blue => &self.blue,
            Colour::Red => &self.red,
        }
    }
}

impl IndexMut<Colour> for Balls {
    fn index_mut(&mut self, colour: Colour) -> &mut u8 {
        match colour {
            Colour::Blue => &mut self.blue,
            Colour::Red => &mut self.red,
        }
    }
}

/// The balls in the tray in order of arrival, written like `brr`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Output {
    /// A bit for each ball, set if it is red.
    reds: [u64; 8],
    len: u16,
}

/// Why some text is not a row of balls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OutputError {
    /// This character is not a ball.
    #[error("{0:?} is not a ball; write b for blue and r for red")]
    Foreign(char),
    /// There are more balls of this colour than a supply can hold.
    #[error("there are more than 255 {0} balls")]
    TooMany(Colour),
}

impl Output {
    /// How many balls there are.
    pub fn len(&self) -> usize {
        self.len.into()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The colour of a ball, counting from 0.
    pub fn get(&self, index: usize) -> Option<Colour> {
        (index < self.len()).then(|| Colour::BOTH[(self.reds[index / 64] >> (index % 64) & 1) as usize])
    }

    /// The balls in order of arrival.
    pub fn iter(&self) -> impl Iterator<Item = Colour> + '_ {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    /// How many there are of each colour.
    pub fn balls(&self) -> Balls {
        let red: u32 = self.reds.iter().map(|word| word.count_ones()).sum();
        Balls { blue: (u32::from(self.len) - red) as u8, red: red as u8 }
    }

    /// Appends a ball. The output must not exceed one supply of [`Balls`], which is 255 of each colour.
    #[inline]
    pub(crate) fn push(&mut self, colour: Colour) {
        if colour == Colour::Red {
            self.reds[self.len() / 64 % 8] |= 1 << (self.len % 64);
        }
        self.len += 1;
    }
}

/// Reads `b` and `r` in either case. Blanks may stand between them.
impl FromStr for Output {
    type Err = OutputError;

    fn from_str(text: &str) -> Result<Self, OutputError> {
        let mut output = Self::default();
        let mut balls = Balls::default();
        for c in text.chars().filter(|c| !c.is_whitespace()) {
            let colour = Colour::named(c.encode_utf8(&mut [0; 4])).ok_or(OutputError::Foreign(c))?;
            balls[colour] = balls[colour].checked_add(1).ok_or(OutputError::TooMany(colour))?;
            output.push(colour);
        }
        Ok(output)
    }
}

impl Display for Colour {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Blue => "blue",
            Self::Red => "red",
        })
    }
}

impl Display for Output {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|colour| f.write_char(colour.letter()))
    }
}

impl Debug for Output {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}
