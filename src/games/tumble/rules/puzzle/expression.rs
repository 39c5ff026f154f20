//! The arithmetic in a puzzle file.
//!
//! From the loosest to the tightest: `?:`, `or`, `xor`, `and`, `not`, comparisons, `+ -`, `* / %`, a minus sign.

use super::super::program::Colour;
use super::Interception;
use crate::games::tumble::Peg;

/// The longest expression, which also bounds the parser's recursion.
pub(super) const MAX_LENGTH: usize = 200;
pub(super) const KEYWORDS: [&str; 8] = ["and", "or", "xor", "not", "blue", "red", "any", "none"];
/// The binary operators by precedence, lowest first. An operator that is a prefix of another is listed after it.
const LEVELS: [&[&str]; 6] =
    [&["or"], &["xor"], &["and"], &["==", "!=", "<=", ">=", "<", ">"], &["+", "-"], &["*", "/", "%"]];
const COMPARISONS: usize = 3;

/// The names that a case has given values to.
pub(super) type Scope<'a> = [(&'a str, Value)];

/// The value of an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Number(i64),
    /// `blue`, `red`, `any` or `none`.
    Word(Interception),
    /// A peg, which only `caught_at` can name.
    Peg(Peg),
}

/// Why an expression or an output pattern cannot be evaluated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum ExpressionError {
    #[error("an expression is at most {MAX_LENGTH} characters long")]
    TooLong,
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("{0:?} makes no sense here")]
    Unexpected(String),
    #[error("{0} is neither a register nor named in `each`")]
    Unknown(String),
    #[error("it divides by zero")]
    DivisionByZero,
    #[error("a number is too large")]
    Overflow,
    #[error("{value} is not within 0 to {most}")]
    OutOfRange { value: i64, most: u64 },
    #[error("{0}")]
    Other(String),
}

impl Value {
    pub fn number(self) -> Result<i64, ExpressionError> {
        match self {
            Self::Number(number) => Ok(number),
            Self::Word(_) | Self::Peg(_) => Err(ExpressionError::Expected("a number")),
        }
    }

    pub fn up_to(self, most: u64) -> Result<u64, ExpressionError> {
        let value = self.number()?;
        u64::try_from(value).ok().filter(|&value| value <= most).ok_or(ExpressionError::OutOfRange { value, most })
    }

    pub fn colour(self) -> Result<Colour, ExpressionError> {
        match self {
            Self::Word(Interception::Of(colour)) => Ok(colour),
            _ => Err(ExpressionError::Expected("blue or red")),
        }
    }

    pub fn interception(self) -> Result<Interception, ExpressionError> {
        match self {
            Self::Word(interception) => Ok(interception),
            Self::Number(_) | Self::Peg(_) => Err(ExpressionError::Expected("none, any, blue or red")),
        }
    }
}

pub(super) fn evaluate(text: &str, scope: &Scope) -> Result<Value, ExpressionError> {
    if text.len() > MAX_LENGTH {
        return Err(ExpressionError::TooLong);
    }
    let mut reader = Reader { rest: text, scope };
    let value = reader.choice()?;
    match reader.rest.trim() {
        "" => value,
        rest if rest.starts_with('=') => Err(ExpressionError::Expected("== to compare two values")),
        rest => Err(ExpressionError::Unexpected(rest.into())),
    }
}

/// The result of parsing and evaluating. The outer error is in the syntax. The inner one is in the arithmetic, and is
/// ignored in a branch that is not taken.
type Reading = Result<Result<Value, ExpressionError>, ExpressionError>;

/// A recursive-descent parser that evaluates as it reads.
struct Reader<'a> {
    rest: &'a str,
    scope: &'a Scope<'a>,
}

impl<'a> Reader<'a> {
    /// The name or number that comes next, which may be empty.
    fn word(&self) -> &'a str {
        self.rest.trim_start().split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or_default()
    }

    fn take(&mut self, token: &str) -> bool {
        let whole = !token.starts_with(char::is_alphabetic) || self.word() == token;
        let Some(rest) = self.rest.trim_start().strip_prefix(token).filter(|_| whole) else { return false };
        self.rest = rest;
        true
    }

    fn choice(&mut self) -> Reading {
        let condition = self.operation(0)?;
        if !self.take("?") {
            return Ok(condition);
        }
        let yes = self.choice()?;
        let no =
            if self.take(":") { self.choice()? } else { return Err(ExpressionError::Expected("a : after the ?")) };
        Ok(condition.and_then(|condition| if condition.number()? != 0 { yes } else { no }))
    }

    fn operation(&mut self, level: usize) -> Reading {
        let Some(operators) = LEVELS.get(level) else { return self.operand() };
        if level == COMPARISONS && self.take("not") {
            return Ok(self.operation(level)?.and_then(|value| apply("==", value, Value::Number(0))));
        }
        let mut left = self.operation(level + 1)?;
        while let Some(operator) = operators.iter().find(|operator| self.take(operator)) {
            let right = self.operation(level + 1)?;
            left = left.and_then(|left| apply(operator, left, right?));
            // Comparisons do not chain: evaluated from the left, `0 < n < 5` would always hold.
            if level == COMPARISONS {
                break;
            }
        }
        Ok(left)
    }

    fn operand(&mut self) -> Reading {
        if self.take("-") {
            return Ok(self.operand()?.and_then(|value| apply("-", Value::Number(0), value)));
        }
        if self.take("(") {
            let value = self.choice()?;
            return if self.take(")") { Ok(value) } else { Err(ExpressionError::Expected("a closing bracket")) };
        }
        let word = self.word();
        self.take(word);
        Ok(Ok(match word {
            "" => return Err(ExpressionError::Expected("a number or a name")),
            "blue" => Value::Word(Interception::Of(Colour::Blue)),
            "red" => Value::Word(Interception::Of(Colour::Red)),
            "any" => Value::Word(Interception::Any),
            "none" => Value::Word(Interception::None),
            _ if word.bytes().all(|byte| byte.is_ascii_digit()) => {
                Value::Number(word.parse().or(Err(ExpressionError::Overflow))?)
            }
            _ => {
                self.scope
                    .iter()
                    .rfind(|(name, _)| *name == word)
                    .ok_or_else(|| ExpressionError::Unknown(word.into()))?
                    .1
            }
        }))
    }
}

fn apply(operator: &str, left: Value, right: Value) -> Result<Value, ExpressionError> {
    if let "==" | "!=" = operator {
        return Ok(Value::Number(((left == right) == (operator == "==")).into()));
    }
    let (a, b) = (left.number()?, right.number()?);
    let truth = |holds: bool| Some(holds.into());
    let result = match operator {
        "or" => truth(a != 0 || b != 0),
        "xor" => truth((a != 0) != (b != 0)),
        "and" => truth(a != 0 && b != 0),
        "<=" => truth(a <= b),
        ">=" => truth(a >= b),
        "<" => truth(a < b),
        ">" => truth(a > b),
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        _ if b == 0 => return Err(ExpressionError::DivisionByZero),
        // Rounding down makes `(A - 1) % 16` wrap as a register does.
        "/" => a.checked_div_euclid(b),
        _ => a.checked_rem_euclid(b),
    };
    result.map(Value::Number).ok_or(ExpressionError::Overflow)
}
