//! The Turing machine: its tape, its rules, and how a run ends.

/// A symbol on the tape, or a state of the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// Written `B`.
    Blue,
    /// Written `G`.
    Green,
    /// Written `R`.
    Red,
    /// Written `Y`.
    Yellow,
}

impl Colour {
    /// The four colours, in the order B, G, R, Y.
    pub const ALL: [Self; 4] = [Self::Blue, Self::Green, Self::Red, Self::Yellow];
}

/// Where the head goes after it has written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Motion {
    /// Written `←` or `<`.
    Left,
    /// Written `→` or `>`.
    Right,
    /// Written `↓` or `=`.
    Stay,
}

impl Motion {
    /// The three motions.
    pub const ALL: [Self; 3] = [Self::Left, Self::Right, Self::Stay];
}

/// A state and a symbol together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pair {
    /// The machine's state.
    pub state: Colour,
    /// The symbol under the head.
    pub symbol: Colour,
}

impl Pair {
    /// All sixteen pairs, from BB to YY.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Colour::ALL.into_iter().flat_map(|state| Colour::ALL.map(|symbol| Self { state, symbol }))
    }

    pub(in crate::games::bloop) fn index(self) -> usize {
        self.state as usize * 4 + self.symbol as usize
    }
}

/// One instruction, written like `BGRY>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// The state and symbol that trigger it.
    pub when: Pair,
    /// The state it enters and the symbol it writes.
    pub then: Pair,
    /// How the head then moves.
    pub motion: Motion,
}

/// From one to ten cells, written like `BGRY`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tape {
    /// Two bits a cell, the first cell lowest.
    bits: u32,
    length: u8,
}

impl Tape {
    /// The most cells that a tape can have.
    pub const LONGEST: u8 = 10;

    /// A tape of these symbols, unless there are none or too many.
    pub fn new(symbols: &[Colour]) -> Option<Self> {
        let length = u8::try_from(symbols.len()).ok().filter(|length| (1..=Self::LONGEST).contains(length))?;
        Some(Self { bits: symbols.iter().rev().fold(0, |bits, &symbol| bits << 2 | symbol as u32), length })
    }

    /// How many cells there are.
    pub fn length(self) -> u8 {
        self.length
    }

    /// The symbols, from left to right.
    pub fn symbols(self) -> impl Iterator<Item = Colour> {
        (1..=self.length).map(move |cell| self.read(cell))
    }

    pub(in crate::games::bloop) fn has(self, cell: u8) -> bool {
        (1..=self.length).contains(&cell)
    }

    pub(in crate::games::bloop) fn read(self, cell: u8) -> Colour {
        Colour::ALL[(self.bits >> (2 * (cell - 1)) & 3) as usize]
    }

    fn written(self, cell: u8, symbol: Colour) -> Self {
        let shift = 2 * (cell - 1);
        Self { bits: self.bits & !(3 << shift) | (symbol as u32) << shift, ..self }
    }
}

/// Where the machine stands, and in which state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Head {
    /// The cell, counted from 1.
    pub cell: u8,
    /// The state.
    pub state: Colour,
}

/// The machine's rules, at most one for each pair.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Repertoire {
    by_pair: [Option<Rule>; 16],
    /// The pairs' indices in order of entry; the first `count` are in use.
    order: [u8; 16],
    count: u8,
}

impl Repertoire {
    /// The rule for a pair, if there is one.
    pub fn get(&self, pair: Pair) -> Option<Rule> {
        self.by_pair[pair.index()]
    }

    /// The rules in order of entry.
    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        self.order[..self.count()].iter().filter_map(|&index| self.by_pair[usize::from(index)])
    }

    /// How many rules there are.
    pub fn count(&self) -> usize {
        self.count.into()
    }

    /// Adds a rule, or returns the one that already holds its pair.
    pub fn add(&mut self, rule: Rule) -> Result<(), Rule> {
        if let Some(holder) = self.get(rule.when) {
            return Err(holder);
        }
        self.by_pair[rule.when.index()] = Some(rule);
        self.order[self.count()] = rule.when.index() as u8;
        self.count += 1;
        Ok(())
    }
}

/// A tape with the head on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Configuration {
    tape: Tape,
    head: Head,
}

/// How a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The machine came to a pair with no rule.
    Halt {
        /// The steps it took, a point each.
        steps: u32,
        /// Where it stopped.
        end: Configuration,
    },
    /// The head ran off the tape.
    Bug,
    /// A configuration repeated, so the machine would never halt.
    Loop,
}

impl Configuration {
    /// The head on the tape, unless the tape has no such cell.
    pub fn new(tape: Tape, head: Head) -> Option<Self> {
        tape.has(head.cell).then_some(Self { tape, head })
    }

    /// The tape.
    pub fn tape(self) -> Tape {
        self.tape
    }

    /// The head.
    pub fn head(self) -> Head {
        self.head
    }

    /// The machine's state and the symbol that it is reading.
    pub fn pair(self) -> Pair {
        Pair { state: self.head.state, symbol: self.tape.read(self.head.cell) }
    }

    /// The tape and head after one step. After a bug the head is one cell beyond an end.
    pub(in crate::games::bloop) fn apply(self, rule: Rule) -> (Tape, Head) {
        let cell = match rule.motion {
            Motion::Left => self.head.cell - 1,
            Motion::Right => self.head.cell + 1,
            Motion::Stay => self.head.cell,
        };
        (self.tape.written(self.head.cell, rule.then.symbol), Head { cell, state: rule.then.state })
    }

    /// Steps the machine until it halts, leaves the tape or repeats itself.
    pub fn run(self, rules: &Repertoire) -> Outcome {
        // Brent's method finds every loop exactly, and remembers only one configuration.
        let mut now = self;
        let mut checkpoint = self;
        let mut steps = 0_u32;
        while let Some(rule) = rules.get(now.pair()) {
            let (tape, head) = now.apply(rule);
            let Some(next) = Self::new(tape, head) else { return Outcome::Bug };
            if next == checkpoint {
                return Outcome::Loop;
            }
            now = next;
            steps += 1;
            if steps.is_power_of_two() {
                checkpoint = now;
            }
        }
        Outcome::Halt { steps, end: now }
    }
}

impl Outcome {
    /// What the run scores.
    pub fn points(self) -> u32 {
        match self {
            Self::Halt { steps, .. } => steps,
            Self::Bug | Self::Loop => 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(tape: &str, cell: u8, rules: &[&str]) -> Outcome {
        let mut repertoire = Repertoire::default();
        rules.iter().for_each(|rule| repertoire.add(rule.parse().unwrap()).unwrap());
        Configuration::new(tape.parse().unwrap(), Head { cell, state: Colour::Blue }).unwrap().run(&repertoire)
    }

    #[test]
    fn each_step_scores_until_no_rule_fits() {
        let Outcome::Halt { steps, end } = run("BBBG", 1, &["BBBR>"]) else { panic!("no halt") };
        assert_eq!((steps, end.tape().to_string(), end.head().cell), (3, "RRRG".into(), 4));
    }

    #[test]
    fn a_rule_for_another_pair_scores_nothing() {
        assert_eq!(run("BB", 1, &["GGRR>"]).points(), 0);
    }

    #[test]
    fn either_end_is_a_bug() {
        assert_eq!(run("BB", 1, &["BBBB<"]), Outcome::Bug);
        assert_eq!(run("BBBBBBBBBB", 1, &["BBBB>"]), Outcome::Bug);
    }

    #[test]
    fn a_loop_is_found_even_after_a_lead_in() {
        assert_eq!(run("B", 1, &["BBBB="]), Outcome::Loop);
        assert_eq!(run("BBBGR", 1, &["BBBB>", "BGGG>", "GRBR<"]), Outcome::Loop);
    }
}
