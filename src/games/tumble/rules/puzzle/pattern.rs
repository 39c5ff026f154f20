//! An output with repeats, such as `b{n} (rb){3}`.

use super::super::program::Output;
use super::expression::{ExpressionError, Scope, evaluate};

const MAX_LENGTH: usize = 1000;
const MAX_BALLS: usize = 2 * u8::MAX as usize;

pub(super) fn expand(pattern: &str, scope: &Scope) -> Result<Output, ExpressionError> {
    if pattern.len() > MAX_LENGTH {
        return Err(ExpressionError::Other(format!("an output is at most {MAX_LENGTH} characters long")));
    }
    let mut letters = String::new();
    let mut rest = pattern.chars();
    // Where in `letters` each open bracket stands.
    let mut brackets = Vec::new();
    // Where the ball or group that a count would repeat begins.
    let mut repeatable = None;
    while let Some(c) = rest.next() {
        match c {
            '(' => {
                brackets.push(letters.len());
                repeatable = None;
            }
            ')' => repeatable = Some(brackets.pop().ok_or(ExpressionError::Unexpected(")".into()))?),
            '{' => {
                let start = repeatable.take().ok_or(ExpressionError::Expected("a ball or a group before the {"))?;
                let (count, after) =
                    rest.as_str().split_once('}').ok_or(ExpressionError::Expected("a } after the {"))?;
                let count = evaluate(count, scope)?.up_to(u8::MAX.into())?;
                let group = letters.split_off(start);
                letters += &group.repeat(count as usize);
                rest = after.chars();
            }
            'b' | 'r' | 'B' | 'R' => {
                repeatable = Some(letters.len());
                letters.push(c);
            }
            _ if c.is_whitespace() => {}
            _ => {
                return Err(ExpressionError::Other(format!(
                    "{c:?} is not a ball; write b, r, or b{{3}} for three blue"
                )));
            }
        }
        if letters.len() > MAX_BALLS {
            return Err(ExpressionError::Other(format!("there are more than {MAX_BALLS} balls")));
        }
    }
    if !brackets.is_empty() {
        return Err(ExpressionError::Expected("a closing bracket"));
    }
    letters.parse::<Output>().map_err(|error| ExpressionError::Other(error.to_string()))
}
