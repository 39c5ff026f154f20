//! A rule that is still being typed, or built by clicks.

use crate::games::bloop::{Colour, Motion, NotationError, Pair, Rule};

/// The first characters of a rule.
#[derive(Clone, Default)]
pub struct Draft {
    /// Up to four.
    colours: Vec<Colour>,
    motion: Option<Motion>,
}

/// One of a rule's five characters.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    State,
    Symbol,
    NewState,
    NewSymbol,
    Motion,
}

/// Reads a rule of five characters, or the last three of one for the pair that the machine is on.
pub fn parse_rule(line: &str, waiting: Option<Pair>) -> Result<Rule, NotationError> {
    let short = waiting.and_then(|pair| format!("{pair}{line}").parse().ok());
    short.map_or_else(|| line.parse(), Ok)
}

impl Draft {
    pub fn of(pair: Pair) -> Self {
        Self { colours: vec![pair.state, pair.symbol], motion: None }
    }

    /// What a line is likely to become, unless it cannot become a rule. `waiting` is the machine's pair, if it is free.
    ///
    /// The third character tells the short form from the long. Until then, a line that begins like the waiting pair is
    /// taken for the long form.
    pub fn typed(line: &str, waiting: Option<Pair>) -> Option<Self> {
        let signs: String = line.to_ascii_uppercase().split_whitespace().collect();
        let mut draft = Self::default();
        if let Some(pair) = waiting {
            if pair.to_string().starts_with(&signs) {
                return (!signs.is_empty()).then(|| Self::of(pair));
            }
            if signs.chars().nth(2).is_none_or(|third| Colour::from_letter(third).is_err()) {
                draft = Self::of(pair);
            }
        }
        for sign in signs.chars() {
            draft.add(sign).ok()?;
        }
        Some(draft)
    }

    /// The character that comes next.
    pub fn next(&self) -> Part {
        [Part::State, Part::Symbol, Part::NewState, Part::NewSymbol, Part::Motion][self.colours.len()]
    }

    pub fn add(&mut self, sign: char) -> Result<(), NotationError> {
        match self.next() {
            _ if self.motion.is_some() => return Err(NotationError::RuleLength),
            Part::Motion => self.motion = Some(Motion::from_sign(sign)?),
            _ => self.colours.push(Colour::from_letter(sign)?),
        }
        Ok(())
    }

    pub fn pair(&self) -> Option<Pair> {
        let [state, symbol, ..] = self.colours[..] else { return None };
        Some(Pair { state, symbol })
    }

    /// The rule, once it is whole.
    pub fn rule(&self) -> Option<Rule> {
        let [_, _, state, symbol] = self.colours[..] else { return None };
        Some(Rule { when: self.pair()?, then: Pair { state, symbol }, motion: self.motion? })
    }

    /// The last three characters, with a dot for each that is still to come.
    pub fn action(&self) -> String {
        let letters = self.colours.iter().skip(2).map(|colour| colour.letter());
        let given: String = letters.chain(self.motion.map(Motion::arrow)).collect();
        format!("{given:·<3}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GY: Option<Pair> = Some(Pair { state: Colour::Green, symbol: Colour::Yellow });

    #[test]
    fn a_line_is_previewed_in_its_short_form_or_its_long() {
        let preview =
            |line| Draft::typed(line, GY).map(|draft| format!("{} {}", draft.pair().unwrap(), draft.action()));
        for (line, shown) in
            [("g", "GY ···"), ("R", "GY R··"), ("gy>", "GY GY→"), ("GYR", "GY R··"), ("RR GG<", "RR GG←")]
        {
            assert_eq!(preview(line).unwrap(), shown);
        }
        assert_eq!(["", "H", "R>", "RR>>", "é"].map(preview), [const { None }; 5]);
    }

    #[test]
    fn three_characters_complete_the_waiting_pair() {
        assert_eq!(parse_rule("rb>", GY), "GYRB>".parse());
        assert_eq!(parse_rule("RRGG<", GY), "RRGG<".parse());
        assert_eq!(parse_rule("RRG", GY), Err(NotationError::RuleLength));
    }
}
