//! Alpha-beta search in stages, each of which looks further ahead at fewer candidate turns.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::super::{Position, Rule};
use super::machine::{Board, Machine, Passes, Rules, ScoredTurn};

/// The work allowed for one turn: a unit for each machine step and for each choice listed.
const WORK: u32 = 5_000_000;
/// The work charged for a position at the horizon, in addition to its machine steps.
const HORIZON_WORK: u32 = 4;
/// The value of an immediate win. Each turn of delay subtracts one.
const WIN: i32 = 1000;
/// Values beyond this are wins or losses, not leads.
const DECIDED: i32 = WIN / 2;
/// How many different rules there are.
const RULES: usize = 16 * 16 * 3;

/// One stage of the search: how deeply it evaluates the candidates, and how many it keeps.
#[derive(Clone, Copy)]
pub struct Stage {
    /// How many turns to look ahead, the candidate included. At least two.
    pub horizon: usize,
    /// How many candidates go on to the next stage.
    pub kept: usize,
}

/// A search on behalf of one player, "me". A ply is a turn, counted from the first mover's as 0.
pub struct Search {
    pub machine: Machine,
    scores: Vec<u32>,
    first_mover: usize,
    me: usize,
    rules_at_start: usize,
    /// The history heuristic: how often each rule has caused a cutoff, for my rivals and for me. It orders turns that
    /// score the same points.
    refutations: [[u32; RULES]; 2],
}

impl Search {
    pub fn new(position: &Position) -> Self {
        Self {
            machine: Machine::new(position.rules(), WORK),
            scores: position.scores().iter().map(|&score| score.min(Position::GOAL)).collect(),
            first_mover: position.mover(),
            me: position.mover(),
            rules_at_start: position.rules().count(),
            refutations: [[0; RULES]; 2],
        }
    }

    /// The best of `candidates`, which must not be empty. A tie goes to the one that ranked higher in the previous
    /// stage.
    pub fn best(&mut self, mut candidates: Vec<ScoredTurn>, stages: &[Stage]) -> ScoredTurn {
        // Bugs and loops go last: they are seldom best, and are costly to evaluate since the reply may start anywhere.
        candidates.sort_by_key(|choice| (Reverse(choice.points), matches!(choice.after, Board::Unplaced(_))));
        for &stage in stages {
            let leaders = self.leaders(&candidates, 0, stage);
            let Some(&(value, _)) = leaders.first() else { break };
            candidates = leaders.into_iter().map(|(_, choice)| choice).collect();
            if value.abs() > DECIDED {
                break;
            }
        }
        candidates[0]
    }

    /// The best candidates with their values, best first, among those evaluated before the work ran out.
    fn leaders(
        &mut self,
        candidates: &[ScoredTurn],
        ply: usize,
        Stage { horizon, kept }: Stage,
    ) -> Vec<(i32, ScoredTurn)> {
        let mut leaders: Vec<(i32, ScoredTurn)> = Vec::new();
        for &choice in candidates {
            let to_beat = leaders.get(kept - 1).map_or(-WIN, |&(value, _)| value);
            let value = self.value_of(choice, ply, ply + horizon, to_beat, WIN);
            if self.machine.is_spent() {
                break;
            }
            if value > to_beat {
                leaders.insert(leaders.partition_point(|&(ahead, _)| ahead >= value), (value, choice));
                leaders.truncate(kept);
            }
        }
        leaders
    }

    /// The value to me of `choice` being played at `ply`. It is exact only between `alpha` and `beta`.
    fn value_of(&mut self, choice: ScoredTurn, ply: usize, horizon: usize, alpha: i32, beta: i32) -> i32 {
        let mover = self.mover(ply);
        if self.scores[mover] + choice.points >= Position::GOAL {
            return self.evaluate(ply, choice.points);
        }
        let rules_before = self.machine.rules;
        self.machine.rules[choice.turn.rule.when.index()] = Some(choice.turn.rule);
        if (self.rules_at_start + ply + 1).is_multiple_of(Position::PURGE_AT) {
            self.machine.rules = Rules::default();
        }
        self.scores[mover] += choice.points;
        let value = if ply + 2 == horizon {
            self.last_turn(choice.after, ply + 1, alpha, beta)
        } else {
            self.minimax(choice.after, ply + 1, horizon, alpha, beta)
        };
        self.scores[mover] -= choice.points;
        self.machine.rules = rules_before;
        value
    }

    fn minimax(&mut self, board: Board, ply: usize, horizon: usize, mut alpha: i32, mut beta: i32) -> i32 {
        let mine = self.mover(ply) == self.me;
        let mut choices = self.machine.choices(board, Passes::Traps);
        let refutations = &self.refutations[usize::from(mine)];
        choices.sort_by_key(|choice| Reverse((choice.points, refutations[rule_index(choice.turn.rule)])));
        if !mine && self.scores.len() > 2 {
            choices = self.best_for_rival(&choices, ply);
        }
        for choice in choices {
            let value = self.value_of(choice, ply, horizon, alpha, beta);
            if mine {
                alpha = alpha.max(value);
            } else {
                beta = beta.min(value);
            }
            if alpha >= beta || self.machine.is_spent() {
                self.refutations[usize::from(mine)][rule_index(choice.turn.rule)] += 1;
                break;
            }
        }
        if mine { alpha } else { beta }
    }

    /// The turns that are best for the rival at `ply` from its own point of view, allowing for the reply.
    ///
    /// With several rivals, plain minimax would have them cooperate to let one of them win, and every line would look
    /// lost.
    fn best_for_rival(&mut self, choices: &[ScoredTurn], ply: usize) -> Vec<ScoredTurn> {
        let rival = self.mover(ply);
        let me = std::mem::replace(&mut self.me, rival);
        let leaders = self.leaders(choices, ply, Stage { horizon: 2, kept: 4 });
        self.me = me;
        leaders.iter().take_while(|(value, _)| *value == leaders[0].0).map(|&(_, choice)| choice).collect()
    }

    /// Evaluates the turn at the horizon, where the mover takes the most points. Stops early once they cause a cutoff.
    fn last_turn(&mut self, board: Board, ply: usize, alpha: i32, beta: i32) -> i32 {
        let mine = self.mover(ply) == self.me;
        let refutes = |value| if mine { value >= beta } else { value <= alpha };
        let needed = Position::GOAL.saturating_sub(self.scores[self.mover(ply)]);
        let enough = (0..needed).find(|&points| refutes(self.evaluate(ply, points))).unwrap_or(needed);
        let mut most = 0;
        self.machine.spend(HORIZON_WORK);
        let _ = self.machine.visit_choices(board, Passes::One, |choice| {
            most = most.max(choice.points);
            if most >= enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.evaluate(ply, most)
    }

    /// The static evaluation once the mover at `ply` has scored `points`: a win, a loss, or my score minus my rivals'.
    fn evaluate(&self, ply: usize, points: u32) -> i32 {
        let mover = self.mover(ply);
        let score = |player| self.scores[player] + if player == mover { points } else { 0 };
        if score(mover) >= Position::GOAL {
            let win = WIN - ply as i32;
            return if mover == self.me { win } else { -win };
        }
        let rivals: u32 = (0..self.scores.len()).filter(|&player| player != self.me).map(score).sum();
        score(self.me) as i32 - rivals as i32
    }

    fn mover(&self, ply: usize) -> usize {
        (self.first_mover + ply) % self.scores.len()
    }
}

/// A unique index below [`RULES`] for each rule.
fn rule_index(rule: Rule) -> usize {
    (rule.when.index() * 16 + rule.then.index()) * 3 + rule.motion as usize
}
