//! The game's rules: turns, scores, bugs and loops, the purge and the win.

use super::{Configuration, Head, Outcome, Repertoire, Rule, Tape};

/// The state of a game: the tape, the head, the rules, the scores and whose turn it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    tape: Tape,
    head: Option<Head>,
    rules: Repertoire,
    scores: Vec<u32>,
    mover: usize,
}

/// Why a placement or a rule was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalTurn {
    /// This rule already holds the pair.
    #[error("{} already has the rule {}", .0.when, .0)]
    Overwrites(Rule),
    /// The tape has no cell of this number.
    #[error("the tape has no cell {0}")]
    NoSuchCell(u8),
    /// After a bug or loop the head must be placed before a rule is added.
    #[error("the head must be placed first")]
    Unplaced,
    /// The head can be placed only after a bug or loop.
    #[error("the head may be placed only after a bug or loop")]
    AlreadyPlaced,
    /// Someone has won.
    #[error("the game is over")]
    GameOver,
}

impl Position {
    /// The score that wins.
    pub const GOAL: u32 = 21;
    /// The repertoire is purged when it holds this many rules, which is after every twelfth turn.
    pub const PURGE_AT: usize = 12;

    /// A position with the first of `scores` to move. With no `head`, the last turn was a bug or loop.
    ///
    /// Returns `None` if the head is off the tape, there are no players, or a purge is overdue.
    pub fn new(tape: Tape, head: Option<Head>, rules: Repertoire, scores: Vec<u32>) -> Option<Self> {
        let valid = head.is_none_or(|head| tape.has(head.cell)) && !scores.is_empty() && rules.count() < Self::PURGE_AT;
        valid.then_some(Self { tape, head, rules, scores, mover: 0 })
    }

    /// The tape.
    pub fn tape(&self) -> Tape {
        self.tape
    }

    /// The tape with the head on it, unless the head waits to be placed.
    pub fn configuration(&self) -> Option<Configuration> {
        Configuration::new(self.tape, self.head?)
    }

    /// The rules entered since the last purge.
    pub fn rules(&self) -> &Repertoire {
        &self.rules
    }

    /// Each player's score, in order of play.
    pub fn scores(&self) -> &[u32] {
        &self.scores
    }

    /// Whose turn it is, as an index into [`scores`](Self::scores).
    pub fn mover(&self) -> usize {
        self.mover
    }

    /// Who has won, if anyone has.
    pub fn winner(&self) -> Option<usize> {
        self.scores.iter().position(|&score| score >= Self::GOAL)
    }

    /// How many turns, this one included, will be played before the purge.
    pub fn turns_until_purge(&self) -> usize {
        Self::PURGE_AT - self.rules.count()
    }

    /// Puts the head back on the tape after a bug or loop.
    pub fn place(&mut self, head: Head) -> Result<(), IllegalTurn> {
        if self.head.is_some() {
            return Err(IllegalTurn::AlreadyPlaced);
        }
        Configuration::new(self.tape, head).ok_or(IllegalTurn::NoSuchCell(head.cell))?;
        self.head = Some(head);
        Ok(())
    }

    /// Adds a rule, runs the machine and passes the turn. A refused rule changes nothing.
    pub fn play(&mut self, rule: Rule) -> Result<Outcome, IllegalTurn> {
        if self.winner().is_some() {
            return Err(IllegalTurn::GameOver);
        }
        let start = self.configuration().ok_or(IllegalTurn::Unplaced)?;
        self.rules.add(rule).map_err(IllegalTurn::Overwrites)?;
        let outcome = start.run(&self.rules);
        match outcome {
            Outcome::Halt { end, .. } => self.set(end),
            Outcome::Bug | Outcome::Loop => self.head = None,
        }
        self.scores[self.mover] += outcome.points();
        self.mover = (self.mover + 1) % self.scores.len();
        if self.rules.count() == Self::PURGE_AT {
            self.rules = Repertoire::default();
        }
        Ok(outcome)
    }

    pub(in crate::games::bloop) fn set(&mut self, configuration: Configuration) {
        self.tape = configuration.tape();
        self.head = Some(configuration.head());
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Colour, Motion, Pair};
    use super::*;

    fn start(tape: &str, scores: &[u32]) -> Position {
        let head = Head { cell: 1, state: Colour::Blue };
        Position::new(tape.parse().unwrap(), Some(head), Repertoire::default(), scores.to_vec()).unwrap()
    }

    #[test]
    fn a_bug_has_its_four_consequences() {
        let mut position = start("BBB", &[5, 0]);
        assert_eq!(position.play("BBBR>".parse().unwrap()), Ok(Outcome::Bug));
        assert_eq!(position.scores(), [5, 0]);
        assert_eq!(position.tape().to_string(), "BBB");
        assert_eq!(position.rules().count(), 1);
        assert_eq!(position.play("GGGG=".parse().unwrap()), Err(IllegalTurn::Unplaced));
        assert_eq!(position.place(Head { cell: 4, state: Colour::Red }), Err(IllegalTurn::NoSuchCell(4)));
        assert_eq!(position.place(Head { cell: 3, state: Colour::Red }), Ok(()));
        assert_eq!(position.mover(), 1);
    }

    #[test]
    fn a_rule_cannot_be_overwritten() {
        let mut position = start("BG", &[0, 0]);
        let first = "BBGG=".parse().unwrap();
        position.play(first).unwrap();
        let before = position.clone();
        assert_eq!(position.play("BBYY>".parse().unwrap()), Err(IllegalTurn::Overwrites(first)));
        assert_eq!(position, before);
    }

    #[test]
    fn the_twelfth_turn_purges() {
        let mut position = start("B", &[0, 0]);
        for (turn, when) in Pair::all().skip(1).take(12).enumerate() {
            assert_eq!(position.turns_until_purge(), 12 - turn);
            position.play(Rule { when, then: when, motion: Motion::Stay }).unwrap();
        }
        assert_eq!(position.rules().count(), 0);
    }

    #[test]
    fn twenty_one_wins() {
        let mut position = start("BG", &[20, 20]);
        position.play("BBGG=".parse().unwrap()).unwrap();
        assert_eq!(position.winner(), Some(0));
        assert_eq!(position.play("GGRR=".parse().unwrap()), Err(IllegalTurn::GameOver));
    }
}
