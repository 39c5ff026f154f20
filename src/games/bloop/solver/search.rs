//! Alpha-beta search, in stages that look ever further ahead at ever fewer turns.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::super::{Position, Rule};
use super::machine::{Board, Choice, Machine, Passes, Rules};

/// The work allowed for one turn: a unit for each machine step and for each choice listed.
const WORK: u32 = 5_000_000;
/// What a position at the horizon costs, besides its steps.
const HORIZON_WORK: u32 = 4;
/// The value of winning at once. Each turn of delay takes one off.
const WIN: i32 = 1000;
/// Values beyond this are wins or losses, not leads.
const DECIDED: i32 = WIN / 2;
/// How many different rules there are.
const RULES: usize = 16 * 16 * 3;

/// One round of weighing the candidates.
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
    /// How often each rule has refuted a line, for my rivals and for me. It orders the turns that score alike.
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

    /// The best of `candidates`, which must not be empty. Of equals, the one that led at the stage before.
    pub fn best(&mut self, mut candidates: Vec<Choice>, stages: &[Stage]) -> Choice {
        // Bugs and loops go last: they are seldom best, and dear to weigh since the reply may start anywhere.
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

    /// The best candidates with their values, best first, out of those that there was work enough to weigh.
    fn leaders(&mut self, candidates: &[Choice], ply: usize, Stage { horizon, kept }: Stage) -> Vec<(i32, Choice)> {
        let mut leaders: Vec<(i32, Choice)> = Vec::new();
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

    /// What it is worth to me that `choice` is played at `ply`. The value is exact only between `alpha` and `beta`.
    fn value_of(&mut self, choice: Choice, ply: usize, horizon: usize, alpha: i32, beta: i32) -> i32 {
        let mover = self.mover(ply);
        if self.scores[mover] + choice.points >= Position::GOAL {
            return self.standing(ply, choice.points);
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
        choices.sort_by_key(|choice| Reverse((choice.points, refutations[number(choice.turn.rule)])));
        if !mine && self.scores.len() > 2 {
            choices = self.selfish(&choices, ply);
        }
        for choice in choices {
            let value = self.value_of(choice, ply, horizon, alpha, beta);
            if mine {
                alpha = alpha.max(value);
            } else {
                beta = beta.min(value);
            }
            if alpha >= beta || self.machine.is_spent() {
                self.refutations[usize::from(mine)][number(choice.turn.rule)] += 1;
                break;
            }
        }
        if mine { alpha } else { beta }
    }

    /// The choices that the rival at `ply` likes best for its own sake, weighing the reply.
    ///
    /// Several rivals who were free to choose would conspire to hand one of them the game, and all would look lost.
    fn selfish(&mut self, choices: &[Choice], ply: usize) -> Vec<Choice> {
        let rival = self.mover(ply);
        let me = std::mem::replace(&mut self.me, rival);
        let leaders = self.leaders(choices, ply, Stage { horizon: 2, kept: 4 });
        self.me = me;
        leaders.iter().take_while(|(value, _)| *value == leaders[0].0).map(|&(_, choice)| choice).collect()
    }

    /// At the horizon the mover simply takes the most points, and can stop looking once they refute the line.
    fn last_turn(&mut self, board: Board, ply: usize, alpha: i32, beta: i32) -> i32 {
        let mine = self.mover(ply) == self.me;
        let refutes = |value| if mine { value >= beta } else { value <= alpha };
        let needed = Position::GOAL.saturating_sub(self.scores[self.mover(ply)]);
        let enough = (0..needed).find(|&points| refutes(self.standing(ply, points))).unwrap_or(needed);
        let mut most = 0;
        self.machine.spend(HORIZON_WORK);
        let _ = self.machine.visit_choices(board, Passes::One, |choice| {
            most = most.max(choice.points);
            if most >= enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.standing(ply, most)
    }

    /// A win, a loss, or my score less my rivals', once the mover at `ply` has scored `points`.
    fn standing(&self, ply: usize, points: u32) -> i32 {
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

/// A different number below [`RULES`] for each rule.
fn number(rule: Rule) -> usize {
    (rule.when.index() * 16 + rule.then.index()) * 3 + rule.motion as usize
}
