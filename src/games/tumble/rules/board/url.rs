//! jstumble's URLs, which hold a board and its balls.

use percent_encoding::percent_decode_str;

use super::{Board, Part, Peg, Side};
use crate::games::tumble::Balls;

const ADDRESS: &str = "https://www.lodev.org/jstumble/?board=";
/// How many balls of a colour there are when the code does not say.
const USUAL_BALLS: u8 = 20;
const LETTERS: [(char, Part); 9] = [
    ('l', Part::Ramp(Side::Left)),
    ('r', Part::Ramp(Side::Right)),
    ('x', Part::Crossover),
    ('i', Part::Interceptor),
    ('0', Part::Bit(Side::Left)),
    ('1', Part::Bit(Side::Right)),
    ('a', Part::GearBit(Side::Left)),
    ('b', Part::GearBit(Side::Right)),
    ('c', Part::Gear),
];
const EMPTY: char = 'e';
/// A gear on a peg that takes nothing else. Such a peg has no letter when it is empty.
const LONE_GEAR: char = 'g';
const RUNS: [(char, &str); 2] = [('z', "eeeeeeeee"), ('f', "eee")];

/// Why some text is not a jstumble URL or board code.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UrlError {
    /// There is no code.
    #[error("there is no board in it; a jstumble URL has ?board= followed by a code")]
    NoBoard,
    /// The URL sets another width or height.
    #[error("{0} asks for a board of another size; only the real board, 11 by 11, is supported")]
    OtherSize(String),
    /// This character has no meaning, or is a `g` where no gear-only peg comes next.
    #[error("{0:?} does not belong at its place in the board's code")]
    Foreign(char),
    /// The code goes on after the last peg.
    #[error("the code has more parts than the board has pegs; only the real board, 11 by 11, is supported")]
    TooLong,
    /// What follows the pegs is not one or two counts.
    #[error("{0:?} does not give the numbers of blue and red balls, each up to 255, as in _8_8")]
    Balls(String),
}

impl Board {
    /// Reads a jstumble URL, or the bare code that follows its `board=`.
    ///
    /// A code that stops early leaves the other pegs empty. Unlike jstumble, this refuses letters that mean nothing.
    pub fn from_url(url: &str) -> Result<(Self, Balls), UrlError> {
        let code = code_in(url.trim_start_matches('\u{feff}').trim())?;
        let code = percent_decode_str(code).decode_utf8_lossy();
        let (letters, counts) = code.split_once('_').unwrap_or((&code, ""));
        let (blue, red) = counts.split_once('_').unwrap_or((counts, ""));
        let count = |text: &str| match text {
            "" => Ok(USUAL_BALLS),
            _ => text.parse().map_err(|_| UrlError::Balls(format!("_{counts}"))),
        };
        Ok((Self::from_letters(letters)?, Balls { blue: count(blue)?, red: count(red)? }))
    }

    fn from_letters(letters: &str) -> Result<Self, UrlError> {
        let letters = RUNS.iter().fold(letters.to_owned(), |letters, &(short, run)| letters.replace(short, run));
        let mut letters = letters.chars().peekable();
        let mut board = Self::EMPTY;
        for peg in Peg::all() {
            if !peg.takes_any_part() {
                board.set(peg, letters.next_if_eq(&LONE_GEAR).map(|_| Part::Gear));
            } else if let Some(letter) = letters.next().filter(|&letter| letter != EMPTY) {
                let &(_, part) = LETTERS.iter().find(|entry| entry.0 == letter).ok_or(UrlError::Foreign(letter))?;
                board.set(peg, Some(part));
            }
        }
        if letters.all(|letter| letter == EMPTY) { Ok(board) } else { Err(UrlError::TooLong) }
    }

    /// The URL at which jstumble shows this board. On a few pegs, its format cannot hold a gear in place.
    pub fn url(&self, balls: Balls) -> String {
        format!("{ADDRESS}{}", self.url_code(balls))
    }

    /// The part of [`Self::url`] that follows `board=`.
    pub(crate) fn url_code(&self, balls: Balls) -> String {
        let letter = |peg: Peg| match self.get(peg) {
            part if !peg.takes_any_part() => part.map(|_| LONE_GEAR),
            part => Some(LETTERS.iter().find(|entry| Some(entry.1) == part).map_or(EMPTY, |entry| entry.0)),
        };
        let letters: String = Peg::all().filter_map(letter).collect();
        let letters = RUNS.iter().fold(letters, |letters, &(short, run)| letters.replace(run, &short.to_string()));
        match (balls.blue, balls.red) {
            (USUAL_BALLS, USUAL_BALLS) => letters,
            (blue, red) => format!("{letters}_{blue}_{red}"),
        }
    }

    /// The gears that a URL would move to another peg. The board survives as a URL if there are none.
    pub(crate) fn gears_lost_in_url(&self) -> Vec<Peg> {
        let is_lost = |peg: &Peg| peg.rival_in_url().is_some_and(|rival| self.get(rival).is_none());
        self.parts().map(|(peg, _)| peg).filter(is_lost).collect()
    }
}

impl Peg {
    /// The preceding peg, if both it and this one take only gears. A single `g` in a URL is read as that peg's gear,
    /// not this one's.
    pub(crate) fn rival_in_url(self) -> Option<Self> {
        let previous = (0..self.index()).rev().find_map(Self::at_index)?;
        (!self.takes_any_part() && !previous.takes_any_part()).then_some(previous)
    }
}

fn code_in(url: &str) -> Result<&str, UrlError> {
    let url = url.split_once('#').map_or(url, |(url, _)| url);
    let query = url.split_once('?').map_or(url, |(_, query)| query);
    let mut code = None;
    for (index, field) in query.split('&').enumerate() {
        match field.split_once('=') {
            Some(("board", value)) => code = Some(value),
            Some(("w" | "h", size)) if size.parse() != Ok(Peg::SPAN) => return Err(UrlError::OtherSize(field.into())),
            None if index == 0 && !url.contains(['?', '/']) => code = Some(field),
            _ => {}
        }
    }
    code.filter(|code| !code.is_empty()).ok_or(UrlError::NoBoard)
}
