//! The moves as the history keeps them, and the set-up that they start from.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::games::bloop::{
    Colour, Configuration, Head, NotationError, Outcome, Position, Repertoire, Strength, Tape, Turn,
};
use crate::machine::game::{History, Rules};

pub const MOST_PEOPLE: usize = 5;
pub const LONGEST_NAME: usize = 12;

/// Written `BGRY>`, `3G BGRY>` with a placement, or `set BGRY 3G`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Turn(Turn),
    /// The S option.
    Set(Configuration),
}

impl Rules for Position {
    type Move = Move;

    fn after(&self, step: &Move) -> Result<Self, String> {
        let mut next = self.clone();
        match *step {
            Move::Set(configuration) => next.set(configuration),
            Move::Turn(turn) => _ = play_turn(&mut next, turn)?,
        }
        Ok(next)
    }
}

/// Places the head if the turn does, and plays its rule.
pub fn play_turn(position: &mut Position, turn: Turn) -> Result<Outcome, String> {
    let placed = turn.placement.map_or(Ok(()), |head| position.place(head));
    placed.and_then(|()| position.play(turn.rule)).map_err(|fault| fault.to_string())
}

impl Display for Move {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Turn(Turn { placement: Some(head), rule }) => write!(f, "{}{} {rule}", head.cell, head.state),
            Self::Turn(Turn { placement: None, rule }) => rule.fmt(f),
            Self::Set(set) => write!(f, "set {} {}{}", set.tape(), set.head().cell, set.head().state),
        }
    }
}

impl FromStr for Move {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_ascii_uppercase();
        if let Some(configuration) = text.strip_prefix("SET ") {
            return parse_configuration(configuration).map(Self::Set);
        }
        let (placement, rule) = match text.split_once(' ').filter(|_| text.starts_with(is_cell_sign)) {
            Some((head, rule)) => (Some(parse_head(head)?), rule),
            None => (None, text.as_str()),
        };
        Ok(Self::Turn(Turn { placement, rule: rule.parse().map_err(|fault: NotationError| fault.to_string())? }))
    }
}

fn is_cell_sign(c: char) -> bool {
    ('0'..=':').contains(&c)
}

/// The one character that names a cell: its digit, or for cell 10 the colon, which follows 9 in ASCII.
pub fn cell_sign(cell: u8) -> char {
    char::from(b'0' + cell)
}

pub fn cell_of_sign(sign: char) -> Option<u8> {
    is_cell_sign(sign).then(|| sign as u8 - b'0')
}

fn parse_head(text: &str) -> Result<Head, String> {
    let (cell, state) = text.split_at(text.find(|c| !is_cell_sign(c)).unwrap_or(text.len()));
    let cell = if cell == ":" { Ok(10) } else { cell.parse().map_err(|_| format!("{cell:?} is not a cell's number")) };
    Ok(Head { cell: cell?, state: state.parse().map_err(|fault: NotationError| fault.to_string())? })
}

/// Reads a tape, a cell and a state, such as `BGRY 3 G`.
pub fn parse_configuration(text: &str) -> Result<Configuration, String> {
    let text = text.replace(',', " ");
    let cell_at = text.find(is_cell_sign).ok_or("give the tape, then the cell and the state, as in BGRY 3 G")?;
    let tape = text[..cell_at].parse().map_err(|fault: NotationError| fault.to_string())?;
    configuration(tape, parse_head(&text[cell_at..])?)
}

pub fn configuration(tape: Tape, head: Head) -> Result<Configuration, String> {
    Configuration::new(tape, head)
        .ok_or_else(|| format!("there is no cell {}: the cells are 1 to {}", head.cell, tape.length()))
}

/// Who plays. The people move first, in order, and the program last.
#[derive(Clone, Debug, Default)]
pub struct Players {
    /// A lone person has no name but "You".
    pub people: Vec<String>,
    pub program: bool,
    pub strength: Strength,
    /// Varies the program's choice among equal moves.
    pub seed: u32,
}

impl Players {
    pub fn count(&self) -> usize {
        self.people.len() + usize::from(self.program)
    }

    pub fn name(&self, player: usize) -> &str {
        self.people.get(player).map_or("BLOOP", String::as_str)
    }

    pub fn names(&self) -> Vec<&str> {
        (0..self.count()).map(|player| self.name(player)).collect()
    }

    pub fn is_program(&self, player: usize) -> bool {
        player >= self.people.len()
    }

    /// Such as "You score" or "ANN scores".
    pub fn does(&self, player: usize, verb: &str) -> String {
        let is_you = self.people.len() == 1 && player == 0;
        format!("{} {verb}{}", self.name(player), if is_you { "" } else { "s" })
    }

    /// A new game between these players.
    pub fn history(&self, at: Configuration) -> History<Position> {
        let start = self.start(at);
        History::new(&Setup::new(self, &start), start)
    }

    fn start(&self, at: Configuration) -> Position {
        Position::new(at.tape(), Some(at.head()), Repertoire::default(), vec![0; self.count()])
            .expect("the head is on the tape, and somebody plays")
    }
}

/// The `[setup]` table of a saved game.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    people: Vec<String>,
    program: bool,
    strength: u8,
    seed: u32,
    tape: String,
    head: u8,
    state: String,
}

impl Setup {
    pub fn new(players: &Players, start: &Position) -> Self {
        let head = start.configuration().map_or(Head { cell: 1, state: Colour::Blue }, Configuration::head);
        Self {
            people: players.people.clone(),
            program: players.program,
            strength: players.strength.level(),
            seed: players.seed,
            tape: start.tape().to_string(),
            head: head.cell,
            state: head.state.to_string(),
        }
    }

    pub fn checked(self) -> Result<(Players, Position), String> {
        let strength = Strength::new(self.strength).ok_or("the strength is not from 1 to 5")?;
        let players = Players { people: self.people, program: self.program, strength, seed: self.seed };
        if !(1..=MOST_PEOPLE).contains(&players.people.len()) || players.count() < 2 {
            return Err(format!("a game needs from 1 to {MOST_PEOPLE} people, and at least two players"));
        }
        if let Some(name) = players.people.iter().find(|name| !is_name(name)) {
            return Err(format!("{name:?} is not a name of 1 to {LONGEST_NAME} characters"));
        }
        let notation = |fault: NotationError| fault.to_string();
        let head = Head { cell: self.head, state: self.state.parse().map_err(notation)? };
        let start = players.start(configuration(self.tape.parse().map_err(notation)?, head)?);
        Ok((players, start))
    }
}

pub fn is_name(name: &str) -> bool {
    (1..=LONGEST_NAME).contains(&name.chars().count()) && !name.contains(char::is_control)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_survive_being_written() {
        for text in ["BGRY>", "10G YYBB=", "set BGRY 3G"] {
            assert_eq!(text.parse::<Move>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn a_configuration_is_read_generously_and_checked() {
        assert_eq!(Move::Set(parse_configuration("bbbbb ggggg, : y").unwrap()).to_string(), "set BBBBBGGGGG 10Y");
        assert_eq!(parse_configuration("BG 3 G").unwrap_err(), "there is no cell 3: the cells are 1 to 2");
    }
}
