//! Move generation for the search, using a Turing machine that counts its work and can undo a rule.

use std::ops::ControlFlow;

use super::super::{Colour, Configuration, Head, Motion, Outcome, Pair, Position, Repertoire, Rule, Tape};
use super::Turn;

/// The state at the start of a turn, apart from the rules: the tape, and the head unless it must be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Board {
    Placed(Configuration),
    Unplaced(Tape),
}

impl Board {
    pub fn of(position: &Position) -> Self {
        position.configuration().map_or(Self::Unplaced(position.tape()), Self::Placed)
    }
}

/// A possible turn, with the points that it scores and the board that it leaves.
#[derive(Clone, Copy, Debug)]
pub struct ScoredTurn {
    pub turn: Turn,
    pub points: u32,
    pub after: Board,
}

/// Which passes to generate. A pass is a new rule that the machine does not reach in this turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passes {
    /// Any one: enough when only this turn's points matter.
    One,
    /// For each free pair, the rule that loops on the spot, which spoils every run that would have halted there.
    /// No other pass leaves the next player fewer points.
    Traps,
    /// All 48 rules for each free pair.
    All,
}

/// The rules, indexed by [`Pair::index`].
pub type Rules = [Option<Rule>; 16];

/// A Turing machine for the search: the rules in the current line of play, and the remaining work budget.
pub struct Machine {
    pub rules: Rules,
    work_left: u32,
}

impl Machine {
    pub fn new(repertoire: &Repertoire, work: u32) -> Self {
        let mut rules = Rules::default();
        for rule in repertoire.rules() {
            rules[rule.when.index()] = Some(rule);
        }
        Self { rules, work_left: work }
    }

    pub fn is_spent(&self) -> bool {
        self.work_left == 0
    }

    pub fn spend(&mut self, work: u32) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    /// Lists the turns open to the player to move.
    pub fn choices(&mut self, board: Board, passes: Passes) -> Vec<ScoredTurn> {
        let mut choices = Vec::with_capacity(64);
        let _ = self.visit_choices(board, passes, |choice| {
            choices.push(choice);
            ControlFlow::Continue(())
        });
        self.spend(choices.len() as u32);
        choices
    }

    /// Calls `visit` with each turn open to the player to move, until it returns `Break`. There is always at least one.
    pub fn visit_choices(
        &mut self,
        board: Board,
        passes: Passes,
        mut visit: impl FnMut(ScoredTurn) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match board {
            Board::Placed(start) => self.visit_from(start, None, passes, &mut visit),
            Board::Unplaced(tape) => {
                starts(tape).try_for_each(|start| self.visit_from(start, Some(start.head()), passes, &mut visit))
            }
        }
    }

    fn visit_from(
        &mut self,
        start: Configuration,
        placement: Option<Head>,
        passes: Passes,
        visit: &mut impl FnMut(ScoredTurn) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // The old rules may move the head before any new one matters. All the choices share that part of the run.
        let lead_in = self.run(start, 0);
        let mut awaited = None;
        if let Outcome::Halt { steps, end } = lead_in {
            awaited = Some(end.pair());
            for rule in rules_for(end.pair()) {
                let outcome = self.run_with(rule, end, steps);
                visit(ScoredTurn::new(Turn { placement, rule }, start, outcome))?;
            }
        }
        let mut pass = |rule| visit(ScoredTurn::new(Turn { placement, rule }, start, lead_in));
        let mut others = Pair::all().filter(|&pair| self.rules[pair.index()].is_none() && Some(pair) != awaited);
        let trap = |when| Rule { when, then: when, motion: Motion::Stay };
        match passes {
            Passes::One => match others.next() {
                Some(pair) => pass(trap(pair)),
                None => ControlFlow::Continue(()),
            },
            Passes::Traps => others.map(trap).try_for_each(&mut pass),
            Passes::All => others.flat_map(rules_for).try_for_each(&mut pass),
        }
    }

    /// The result of playing `rule` from each possible placement of the head.
    pub fn placements(&mut self, tape: Tape, rule: Rule) -> Vec<ScoredTurn> {
        let turn = |start: Configuration| Turn { placement: Some(start.head()), rule };
        starts(tape).map(|start| ScoredTurn::new(turn(start), start, self.run_with(rule, start, 0))).collect()
    }

    fn run_with(&mut self, rule: Rule, from: Configuration, steps_so_far: u32) -> Outcome {
        let before = self.rules[rule.when.index()].replace(rule);
        let outcome = self.run(from, steps_so_far);
        self.rules[rule.when.index()] = before;
        outcome
    }

    /// Like [`Configuration::run`], but each step costs a unit of work. A run that exhausts the budget counts as a
    /// loop.
    fn run(&mut self, from: Configuration, steps_so_far: u32) -> Outcome {
        let mut now = from;
        let mut checkpoint = from;
        let mut steps = 0_u32;
        while let Some(rule) = self.rules[now.pair().index()] {
            self.spend(1);
            let (tape, head) = now.apply(rule);
            let Some(next) = Configuration::new(tape, head) else { return Outcome::Bug };
            if next == checkpoint || self.is_spent() {
                return Outcome::Loop;
            }
            now = next;
            steps += 1;
            if steps.is_power_of_two() {
                checkpoint = now;
            }
        }
        Outcome::Halt { steps: steps_so_far + steps, end: now }
    }
}

impl ScoredTurn {
    fn new(turn: Turn, start: Configuration, outcome: Outcome) -> Self {
        let after = match outcome {
            Outcome::Halt { end, .. } => Board::Placed(end),
            Outcome::Bug | Outcome::Loop => Board::Unplaced(start.tape()),
        };
        Self { turn, points: outcome.points(), after }
    }
}

fn starts(tape: Tape) -> impl Iterator<Item = Configuration> {
    let heads = (1..=tape.length()).flat_map(|cell| Colour::ALL.map(|state| Head { cell, state }));
    heads.filter_map(move |head| Configuration::new(tape, head))
}

fn rules_for(when: Pair) -> impl Iterator<Item = Rule> {
    (0..48).map(move |n| {
        let then = Pair { state: Colour::ALL[n % 4], symbol: Colour::ALL[n / 4 % 4] };
        Rule { when, then, motion: Motion::ALL[n / 16] }
    })
}
