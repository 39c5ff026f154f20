//! What history keeps of a bout: the steps at which it was stopped, and the results of any tournament.

use std::fmt::{self, Display, Formatter};
use std::rc::Rc;
use std::str::FromStr;

use crate::machine::Rules;

#[derive(Clone)]
pub struct Stop {
    pub step: u32,
    pub limit: u32,
    pub table: Option<Rc<str>>,
}

#[derive(Clone, PartialEq)]
pub enum Move {
    To(u32),
    Table(Rc<str>),
}

impl Rules for Stop {
    type Move = Move;

    fn after(&self, step: &Move) -> Result<Self, String> {
        match step {
            &Move::To(step) if step > self.limit => Err(format!("the bout ends at step {}", self.limit)),
            &Move::To(step) => Ok(Self { step, ..self.clone() }),
            Move::Table(table) => Ok(Self { table: Some(Rc::clone(table)), ..*self }),
        }
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::To(step) => write!(f, "to {step}"),
            Self::Table(table) => write!(f, "table\n{table}"),
        }
    }
}

impl FromStr for Move {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let step = text.strip_prefix("to ").and_then(|step| step.parse().ok()).map(Self::To);
        step.or_else(|| Some(Self::Table(text.strip_prefix("table\n")?.into()))).ok_or("a move is such as \"to 500\"")
    }
}
