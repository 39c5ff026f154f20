//! What history keeps of a puzzle: each change to the solution.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;
use std::sync::Arc;

use super::super::{Balls, Inventory, Part, PartKind, Peg};
use crate::games::tumble::progress::Score;
use crate::games::tumble::rules::solution::{ALL_BALLS, Solution, Terms, parse_balls};
use crate::machine::game::Rules;

/// What has been built at one point of a game.
#[derive(Clone)]
pub struct Position {
    pub solution: Solution,
    /// For a board with no puzzle.
    pub balls: Balls,
    /// The puzzle's, or on a free board those of the link that it came from.
    pub terms: Arc<Terms>,
    /// How many changes were hints or answers.
    pub helps: usize,
}

/// One move.
#[derive(Clone, PartialEq)]
pub enum Change {
    Place(Peg, Part),
    Remove(Peg),
    Turn(Peg),
    Replace(Solution),
    Balls(Balls),
    Terms(Terms),
    /// A change that the player did not think of.
    Help(Box<Change>),
}

impl Position {
    /// The board with only its set-up.
    pub fn new(terms: Terms) -> Self {
        Self { solution: Solution::Board(terms.setup.clone()), balls: ALL_BALLS, terms: Arc::new(terms), helps: 0 }
    }

    /// Refuses to put another part, or none, in place of a fixed one.
    pub fn check_free(&self, peg: Peg, part: Option<Part>) -> Result<(), String> {
        match self.terms.setup.get(peg).filter(|fixed| !fixed.is_kept_as(part)) {
            Some(fixed) => Err(format!("the {} on {peg} is fixed", fixed.kind())),
            None => Ok(()),
        }
    }

    pub fn score_if_solved(&self) -> Score {
        Score { parts: self.solution.board().map(|board| board.inventory().total()), helped: self.helps > 0 }
    }
}

impl Rules for Position {
    type Move = Change;

    fn after(&self, change: &Change) -> Result<Self, String> {
        match *change {
            Change::Place(peg, part) => self.check_free(peg, Some(part))?,
            Change::Remove(peg) => self.check_free(peg, None)?,
            Change::Turn(peg) => self.check_free(peg, self.terms.setup.get(peg).map(Part::turned))?,
            _ => {}
        }
        let mut next = self.clone();
        match (change, &mut next.solution) {
            (Change::Help(change), _) => return Ok(Self { helps: self.helps + 1, ..self.after(change)? }),
            (Change::Replace(solution), _) => next.solution = solution.clone(),
            (&Change::Balls(balls), _) => next.balls = balls,
            (Change::Terms(terms), _) => next.terms = Arc::new(terms.clone()),
            (_, Solution::Program(_)) => {
                return Err("this is a program: M lays it out on the board, and Z clears it".to_owned());
            }
            (&Change::Place(peg, part), Solution::Board(board)) => {
                _ = board.place(peg, part).map_err(|fault| fault.to_string())?
            }
            (&(Change::Remove(peg) | Change::Turn(peg)), Solution::Board(board)) if board.get(peg).is_none() => {
                return Err(format!("there is no part on {peg}"));
            }
            (&Change::Remove(peg), Solution::Board(board)) => _ = board.remove(peg),
            (&Change::Turn(peg), Solution::Board(board)) => board.turn(peg),
        }
        // Whatever board takes the place of another, the set-up is put back on it.
        if let Solution::Board(board) = &mut next.solution {
            *board = std::mem::take(board).with_setup(&next.terms.setup);
        }
        Ok(next)
    }
}

impl Display for Change {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Place(peg, part) => write!(f, "{peg} {}", part.to_char()),
            Self::Remove(peg) => write!(f, "remove {peg}"),
            Self::Turn(peg) => write!(f, "turn {peg}"),
            Self::Replace(Solution::Board(board)) => write!(f, "board\n{board}"),
            Self::Replace(Solution::Program(program)) => write!(f, "program\n{program}"),
            Self::Balls(Balls { blue, red }) => write!(f, "balls {blue},{red}"),
            Self::Terms(Terms { setup, allowed }) => {
                write!(f, "setup {}\n{setup}", PartKind::ALL.map(|kind| allowed[kind].to_string()).join(","))
            }
            Self::Help(change) => write!(f, "help {change}"),
        }
    }
}

impl FromStr for Change {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        fn read<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
            text.parse().map_err(|fault: T::Err| fault.to_string())
        }
        Ok(match text.split_once([' ', '\n']).ok_or("a move has two words")? {
            ("help", rest) if !rest.starts_with("help") => Self::Help(Box::new(rest.parse()?)),
            ("remove", peg) => Self::Remove(read(peg)?),
            ("turn", peg) => Self::Turn(read(peg)?),
            ("board", board) => Self::Replace(Solution::Board(read(board)?)),
            ("program", program) => Self::Replace(Solution::Program(read(program)?)),
            ("balls", balls) => Self::Balls(parse_balls(balls)?),
            ("setup", rest) => {
                let (counts, setup) = rest.split_once('\n').ok_or("a set-up has a board")?;
                let (mut allowed, mut counts) = (Inventory::default(), counts.split(','));
                for kind in PartKind::ALL {
                    allowed[kind] = read::<u8>(counts.next().unwrap_or(""))?.into();
                }
                Self::Terms(Terms { setup: read(setup)?, allowed })
            }
            (peg, sign) => {
                Self::Place(read(peg)?, sign.parse().ok().and_then(Part::from_char).ok_or("that is no part")?)
            }
        })
    }
}
