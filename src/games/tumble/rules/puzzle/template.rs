//! A `[[case]]` as it is written, which may stand for many cases.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Value as Toml;

use super::super::program::{Balls, Colour, Memory, low_bits};
use super::expression::{ExpressionError, Scope, Value, evaluate};
use super::file::check_name;
use super::{Case, Interception, Register, Wanted, pattern};
use crate::games::tumble::Peg;

/// The most cases in a puzzle, and the most combinations that one `each` may have before `where` thins them.
const MAX_CASES: usize = 1024;
const MAX_VARIABLES: usize = 18;

/// One `[[case]]` table, with its expressions not yet evaluated.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Template {
    #[serde(default)]
    each: BTreeMap<String, Toml>,
    #[serde(rename = "where")]
    condition: Option<Toml>,
    blue: Option<Toml>,
    red: Option<Toml>,
    start: Option<Toml>,
    #[serde(default)]
    before: BTreeMap<String, Toml>,
    #[serde(default)]
    after: BTreeMap<String, Toml>,
    output: Option<String>,
    intercept: Option<Toml>,
    caught_at: Option<Toml>,
}

/// The cases of a puzzle so far, each with the peg at which its ball must be caught.
pub(super) type Cases = Vec<(Case, Option<Peg>)>;

impl Template {
    /// Adds a case for each combination of values, or says what is wrong. `balls` are for a case that gives none.
    pub fn expand(&self, registers: &[Register], balls: Option<Balls>, cases: &mut Cases) -> Result<(), String> {
        if self.output.is_none() && self.after.is_empty() && self.intercept.is_none() && self.caught_at.is_none() {
            return Err("this case asks for nothing; give it an output, an after, an intercept or a caught_at".into());
        }
        let earlier = cases.len();
        for variables in self.combinations()? {
            let case = self.case(registers, balls, &variables).map_err(|why| why + &circumstances(&variables))?;
            if let Some(case) = case {
                cases.push(case);
            }
        }
        match cases.len() {
            count if count == earlier => Err("`where` never holds, so this is no case at all".into()),
            count if count > MAX_CASES => Err(format!("a puzzle has at most {MAX_CASES} cases")),
            _ => Ok(()),
        }
    }

    fn combinations(&self) -> Result<Vec<Vec<(&str, Value)>>, String> {
        if self.each.len() > MAX_VARIABLES {
            return Err(format!("`each` has at most {MAX_VARIABLES} names"));
        }
        let mut combinations = vec![Vec::new()];
        for (name, written) in &self.each {
            let name = check_name(name)?;
            let values = values(written).map_err(|fault| format!("each.{name}: {fault}"))?;
            if combinations.len() * values.len() > MAX_CASES {
                return Err(format!("`each` makes more than {MAX_CASES} cases"));
            }
            combinations = combinations
                .iter()
                .flat_map(|others| values.iter().map(move |&value| [others, &[(name, value)][..]].concat()))
                .collect();
        }
        Ok(combinations)
    }

    fn case(
        &self,
        registers: &[Register],
        usual_balls: Option<Balls>,
        variables: &Scope,
    ) -> Result<Option<(Case, Option<Peg>)>, String> {
        // A register's name means its value at the start: from `before`, or else from `each`, or else 0.
        let mut scope: Vec<_> = registers.iter().map(|register| (&*register.name, Value::Number(0))).collect();
        scope.extend(variables);
        if read("where", &self.condition, &scope, Value::number)? == Some(0) {
            return Ok(None);
        }
        let mut before = 0;
        let mut wanted = Wanted::default();
        let (set, bits) = assign("before", &self.before, registers, &scope)?;
        for Register { name, addresses } in registers {
            let most = low_bits(addresses.len());
            let value = match set >> addresses.start & 1 {
                1 => bits >> addresses.start & most,
                _ => evaluate(name, &scope).and_then(|it| it.up_to(most)).map_err(|why| format!("{name}: {why}"))?,
            };
            before |= value << addresses.start;
            scope.push((name, Value::Number(value as i64)));
        }

        (wanted.mask, wanted.bits) = assign("after", &self.after, registers, &scope)?;
        wanted.interception = read("intercept", &self.intercept, &scope, Value::interception)?;
        let caught_at = self.catcher(&scope, &mut wanted.interception)?;
        let output = self.output.as_ref().map(|output| pattern::expand(output, &scope));
        wanted.output = output.transpose().map_err(|fault| format!("output: {fault}"))?;

        let count = |key, written| read(key, written, &scope, |value| Ok(value.up_to(u8::MAX.into())? as u8));
        let balls = match (count("blue", &self.blue)?, count("red", &self.red)?) {
            (None, None) => usual_balls
                .or(wanted.output.map(|output| output.balls()))
                .ok_or("this case has no balls; give it blue, red or both")?,
            (blue, red) => Balls { blue: blue.unwrap_or(0), red: red.unwrap_or(0) },
        };
        let only_red = self.blue.is_none() && (self.red.is_some() || balls.first_lever() == Colour::Red);
        let start = read("start", &self.start, &scope, Value::colour)?
            .or(wanted.output.and_then(|output| output.get(0)))
            .unwrap_or(if only_red { Colour::Red } else { Colour::Blue });
        let named_bits = registers.last().map_or(0, |register| register.addresses.end);
        Ok(Some((Case { balls, start, before: Memory::new(before, named_bits), wanted }, caught_at)))
    }

    /// Reads `caught_at`, which also says whether a ball is caught at all.
    fn catcher(&self, scope: &Scope, interception: &mut Option<Interception>) -> Result<Option<Peg>, String> {
        let Some(written) = &self.caught_at else { return Ok(None) };
        let words = written.as_str().unwrap_or("").split(|c: char| !c.is_ascii_alphanumeric());
        let pegs = words.filter_map(|word| Some((word, Value::Peg(word.parse().ok()?))));
        let scope: Vec<_> = pegs.chain(scope.iter().copied()).collect();
        // A register may have a peg's name, but could not be the whole of this value.
        let found = match written.as_str().map(str::parse) {
            Some(Ok(peg)) => Ok(Value::Peg(peg)),
            _ => value(written, &scope),
        };
        match (found, *interception) {
            (Ok(Value::Peg(peg)), _) if !peg.takes_any_part() => Err(format!("caught_at: {peg} takes only a gear")),
            (Ok(Value::Peg(peg)), None | Some(Interception::Any | Interception::Of(_))) => {
                interception.get_or_insert(Interception::Any);
                Ok(Some(peg))
            }
            (Ok(Value::Word(Interception::None)), None | Some(Interception::None)) => {
                *interception = Some(Interception::None);
                Ok(None)
            }
            (Ok(Value::Peg(_) | Value::Word(Interception::None)), _) => {
                Err("caught_at and intercept disagree on whether a ball is caught".into())
            }
            (Ok(_), _) => Err("caught_at: expected a peg such as \"E4\", or none".into()),
            (Err(ExpressionError::Unknown(name)), _) => {
                Err(format!("caught_at: {name} is not a peg, a register or a name in `each`"))
            }
            (Err(fault), _) => Err(format!("caught_at: {fault}")),
        }
    }
}

/// The addresses that a table of registers covers, and the bits that it puts there.
fn assign(
    key: &str,
    table: &BTreeMap<String, Toml>,
    registers: &[Register],
    scope: &Scope,
) -> Result<(u64, u64), String> {
    table.iter().try_fold((0, 0), |(mask, bits), (name, written)| {
        let register = registers.iter().find(|register| register.name == *name);
        let addresses = &register.ok_or_else(|| format!("{key}: {name:?} is not one of the registers"))?.addresses;
        let most = low_bits(addresses.len());
        let value =
            value(written, scope).and_then(|it| it.up_to(most)).map_err(|why| format!("{key}.{name}: {why}"))?;
        Ok((mask | most << addresses.start, bits | value << addresses.start))
    })
}

fn read<T>(
    key: &str,
    written: &Option<Toml>,
    scope: &Scope,
    convert: impl Fn(Value) -> Result<T, ExpressionError>,
) -> Result<Option<T>, String> {
    let result = written.as_ref().map(|written| value(written, scope).and_then(convert));
    result.transpose().map_err(|fault| format!("{key}: {fault}"))
}

fn value(written: &Toml, scope: &Scope) -> Result<Value, ExpressionError> {
    match written {
        Toml::Integer(number) => Ok(Value::Number(*number)),
        Toml::String(text) => evaluate(text, scope),
        _ => Err(ExpressionError::Expected("a whole number, or an expression in quotes")),
    }
}

/// Reads a list, or a range such as `0 to 15`.
fn values(written: &Toml) -> Result<Vec<Value>, ExpressionError> {
    match (written, written.as_str().and_then(|text| text.split_once(" to "))) {
        (Toml::Array(list), _) if !list.is_empty() => list.iter().map(|written| value(written, &[])).collect(),
        (_, Some((first, last))) => {
            let range = evaluate(first, &[])?.number()?..=evaluate(last, &[])?.number()?;
            if range.is_empty() {
                return Err(ExpressionError::Expected("the smaller number first"));
            }
            // Stop one past the limit, which is enough for the caller to report the error.
            Ok(range.take(MAX_CASES + 1).map(Value::Number).collect())
        }
        _ => Err(ExpressionError::Expected("a range such as \"0 to 15\", or a list such as [1, 2, 4]")),
    }
}

/// Describes the variables' values for an error message, such as ` (when n = 3)`.
fn circumstances(variables: &Scope) -> String {
    let numbers = variables.iter().filter_map(|(name, value)| Some(format!("{name} = {}", value.number().ok()?)));
    let numbers = numbers.collect::<Vec<_>>().join(", ");
    if numbers.is_empty() { numbers } else { format!(" (when {numbers})") }
}
