//! Alpha-beta search, deepened a turn at a time until its work is spent.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::super::{Position, Rule};
use super::machine::{Board, Choice, Machine, Passes, Rules};

/// The work allowed for one turn: a unit for each machine step and for each choice listed.
const WORK: u32 = 5_000_000;
/// The value of winning at once. Each turn of delay takes one off.
const WIN: i32 = 1000;
/// Values beyond this are wins or losses, not leads.
const DECIDED: i32 = WIN / 2;

pub struct Search {
    machine: Machine,
    board: Board,
    scores: Vec<u32>,
    me: usize,
    rules_at_start: usize,
    /// How often each rule has refuted a line, for me and for my rivals. Such rules are tried first.
    refutations: [[u32; 768]; 2],
}

impl Search {
    pub fn new(position: &Position) -> Self {
        Self {
            machine: Machine::new(position.rules(), WORK),
            board: position.configuration().map_or(Board::Unplaced(position.tape()), Board::Placed),
            scores: position.scores().iter().map(|&score| score.min(Position::GOAL)).collect(),
            me: position.mover(),
            rules_at_start: position.rules().count(),
            refutations: [[0; 768]; 2],
        }
    }

    pub fn choices(&mut self, passes: Passes) -> Vec<Choice> {
        self.list(self.board, passes)
    }

    pub fn placements(&mut self, rule: Rule) -> Vec<Choice> {
        let tape = match self.board {
            Board::Placed(c) => c.tape(),
            Board::Unplaced(tape) => tape,
        };
        self.machine.placements(tape, rule)
    }

    /// The best of `candidates`, which must not be empty. Of equals, the earliest.
    pub fn best(&mut self, mut candidates: Vec<Choice>, deepest: usize) -> Choice {
        candidates.sort_by_key(|choice| Reverse(choice.points));
        for depth in 2..=deepest {
            let mut best = -WIN;
            for index in 0..candidates.len() {
                let value = self.value_of(candidates[index], 0, depth, best, WIN);
                if self.machine.is_spent() {
                    return candidates[0];
                }
                if value > best {
                    best = value;
                    candidates[..=index].rotate_right(1);
                }
            }
            if best.abs() > DECIDED {
                break;
            }
        }
        candidates[0]
    }

    /// What it is worth to me that `choice` is played `ply` turns from now, looking as far as turn `horizon`.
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
        let passes = Passes::Traps;
        let mut choices = self.list(board, passes);
        let refutations = &self.refutations[usize::from(mine)];
        choices.sort_by_key(|choice| Reverse((choice.points, refutations[number(choice.turn.rule)])));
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

    /// At the horizon the mover simply takes the most points.
    fn last_turn(&mut self, board: Board, ply: usize, alpha: i32, beta: i32) -> i32 {
        let mine = self.mover(ply) == self.me;
        let refutes = |value| if mine { value >= beta } else { value <= alpha };
        let needed = Position::GOAL.saturating_sub(self.scores[self.mover(ply)]);
        let enough = (0..needed).find(|&points| refutes(self.standing(ply, points))).unwrap_or(needed);
        let mut most = 0;
        self.machine.spend(4);
        let _ = self.machine.visit_choices(board, Passes::One, |choice| {
            most = most.max(choice.points);
            if most >= enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.standing(ply, most)
    }

    /// A win, a loss, or my lead over my best rival, once the mover at `ply` has scored `points`.
    fn standing(&self, ply: usize, points: u32) -> i32 {
        let mover = self.mover(ply);
        let score = |player| self.scores[player] + if player == mover { points } else { 0 };
        if score(mover) >= Position::GOAL {
            let win = WIN - ply as i32;
            return if mover == self.me { win } else { -win };
        }
        let best_rival = (0..self.scores.len()).filter(|&player| player != self.me).map(score).max();
        score(self.me) as i32 - best_rival.unwrap_or(0) as i32
    }

    fn list(&mut self, board: Board, passes: Passes) -> Vec<Choice> {
        let mut choices = Vec::with_capacity(64);
        let _ = self.machine.visit_choices(board, passes, |choice| {
            choices.push(choice);
            ControlFlow::Continue(())
        });
        self.machine.spend(choices.len() as u32);
        choices
    }

    fn mover(&self, ply: usize) -> usize {
        (self.me + ply) % self.scores.len()
    }
}

/// A different number below 768 for each rule.
fn number(rule: Rule) -> usize {
    (rule.when.index() * 16 + rule.then.index()) * 3 + rule.motion as usize
}
