//! The search for circuits that pass a puzzle's cases and fit the board.
//!
//! A jump is fixed only when a ball first needs it, and a circuit is dropped at its first wrong ball. The router is
//! asked about each circuit that passes. It is also asked about an unfinished one once enough work has gone into it:
//! if that piece does not fit, nothing that grows from it will.

mod cases;
mod rounds;
mod subtree;

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::AtomicBool;

pub(super) use rounds::Exploration;

use super::ball::Ball;
use super::circuit::{Circuit, MOST_GATES, Wire};
use super::of_puzzle::Goal;
use super::router::{Plan, Request, Routing, Site, least_gears, route};
use super::{slots, unless_cancelled};
use crate::games::tumble::{Colour, PartKind, Puzzle};
use cases::{Jump, RunStatus};
use subtree::Subtree;

/// The work done on a subtree in one time slice, in the units of `Effort`.
const SLICE_WORK: u64 = 500_000;
const CHOICE_WORK: u64 = 16;
/// The work spent on extending an unfinished circuit after which it pays to check that it fits the board.
const WORK_BEFORE_ROUTING: u64 = 20_000;
const MOST_ROUTING_WORK: u64 = 10_000_000;
/// The work spent on reducing a board's parts: enough to tell which of several boards is the most promising.
const POLISH: u64 = 100_000;

/// A class of circuits that are searched together: those of one size, with or without gears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Class {
    /// The number of bits and gear bits, including named cells that no ball meets.
    pub size: usize,
    /// Whether gates may share a cell.
    pub geared: bool,
}

/// The result of searching a subtree for one time slice.
#[derive(Default)]
struct SliceResult {
    pub work: u64,
    pub found: Option<(Circuit, Box<Plan>)>,
    pub remaining: Vec<Subtree>,
    /// The circuits that passed, but that need more work from the router.
    pub unrouted: Vec<Circuit>,
    /// Whether a circuit passed that the router cannot settle with any amount of work.
    pub inconclusive: bool,
}

/// A possible destination for an open jump.
enum Destination {
    To(Wire),
    /// A new gate for this cell.
    ToNewGate(usize),
}

/// A depth-first search of one subtree of one class of circuits.
struct Explorer<'a> {
    puzzle: &'a Puzzle,
    goal: Goal,
    /// Only a board that adds fewer parts than this will do.
    ceiling: u16,
    site: &'a Site,
    cancel: Option<&'a AtomicBool>,
    class: Class,
    /// The levers and the interceptors, as far as they are allowed.
    endings: Vec<Wire>,
    circuit: Circuit,
    /// How many gates each cell has, and how many cells there are.
    uses: [u8; MOST_GATES],
    cells: usize,
    size: usize,
    /// For each gate, itself and those from which a ball can get to it.
    ancestors: [u32; MOST_GATES],
    subtree: Subtree,
    /// Whether the search is still retracing the subtree's path to where it left off.
    resuming: bool,
    result: SliceResult,
}

impl<'a> Explorer<'a> {
    fn new(puzzle: &'a Puzzle, site: &'a Site, cancel: Option<&'a AtomicBool>, class: Class, subtree: Subtree) -> Self {
        let parts = puzzle.parts();
        let levers = Colour::BOTH.into_iter().filter(|&lever| parts.allows_lever(lever)).map(Wire::lever);
        let mut circuit = Circuit::default();
        circuit.named = puzzle.named_bits();
        // One more interceptor than the cases name stands for any.
        let interceptors = usize::from(parts.interceptors).min(puzzle.catchers().len() + 1);
        Self {
            puzzle,
            goal: Goal::AnyBoard,
            ceiling: u16::MAX,
            site,
            cancel,
            class,
            endings: levers.chain((0..interceptors).map(Wire::interceptor)).collect(),
            circuit,
            uses: [0; MOST_GATES],
            cells: circuit.named,
            size: circuit.named,
            ancestors: [0; MOST_GATES],
            subtree,
            resuming: true,
            result: SliceResult::default(),
        }
    }

    fn run_slice(mut self, goal: Goal, ceiling: u16) -> SliceResult {
        (self.goal, self.ceiling) = (goal, ceiling);
        let status = self.begin();
        let _ = self.go_on(status, 0);
        self.result
    }

    fn wire(&mut self, jump: Jump) -> &mut Wire {
        match jump {
            Jump::Entry(colour) => &mut self.circuit.entries[colour as usize],
            Jump::Exit(gate, value) => &mut self.circuit.gates_mut()[usize::from(gate)].exits[usize::from(value)],
        }
    }

    fn go_on(&mut self, status: RunStatus, depth: usize) -> ControlFlow<()> {
        match status {
            RunStatus::Needs(ball, jump) => self.branch(ball, jump, depth),
            // The smaller circuits belong to other classes.
            RunStatus::Passed if self.size == self.class.size => self.build(),
            RunStatus::Passed | RunStatus::Failed => Continue(()),
        }
    }

    /// Tries each place to which an open jump could lead: an ending, a gate, or a new gate for some cell.
    fn branch(&mut self, ball: Ball, jump: Jump, depth: usize) -> ControlFlow<()> {
        self.resuming &= depth < self.subtree.path.len();
        let first = if self.resuming { usize::from(self.subtree.path[depth]) } else { 0 };
        let endings = self.endings.len();
        let gates = self.circuit.gates().len();
        let end = if depth < self.subtree.floor { first + 1 } else { endings + gates + self.cells + 1 };
        let work_before = self.result.work;
        for choice in first..end {
            let destination = match choice.checked_sub(endings) {
                None => Destination::To(self.endings[choice]),
                Some(gate) if gate < gates && self.may_join(jump, gate) => Destination::To(Wire::gate(gate)),
                Some(beyond) if beyond >= gates && self.may_add(jump, beyond - gates) => {
                    Destination::ToNewGate(beyond - gates)
                }
                Some(_) => continue,
            };
            if choice > first || !self.resuming {
                self.resuming = false;
                self.subtree.path.truncate(depth);
                self.subtree.path.push(choice as u8);
                self.subtree.fitting = self.subtree.fitting.min(depth + 1);
                if self.result.work - work_before > WORK_BEFORE_ROUTING && self.subtree.fitting <= depth {
                    if !self.may_fit() {
                        break;
                    }
                    self.subtree.fitting = depth + 1;
                }
                if self.result.work > SLICE_WORK {
                    self.result.remaining = self.subtree.split();
                    return Break(());
                }
            }
            self.result.work += CHOICE_WORK;
            match destination {
                Destination::To(wire) => self.connect(ball, jump, wire, depth)?,
                Destination::ToNewGate(cell) => self.add_gate(ball, jump, cell, depth)?,
            }
        }
        self.resuming = false;
        Continue(())
    }

    /// Whether `jump` may lead to a gate of `cell`. Without trains, a ball must meet the named cells in order, and
    /// before any others, unless they have pegs.
    fn may_follow(&self, jump: Jump, cell: usize) -> bool {
        let Jump::Exit(from, _) = jump else { return true };
        let from = usize::from(self.circuit.gates()[usize::from(from)].cell);
        let pegs = |cell: usize| self.site.pegged.get(cell).copied().filter(|&pegs| pegs != 0);
        match pegs(from).zip(pegs(cell)) {
            _ if self.class.geared || cell >= self.circuit.named => true,
            Some((from, to)) => slots::cone(from) & to != 0,
            None => from < cell || self.site.has_pegs(),
        }
    }

    fn may_join(&self, jump: Jump, gate: usize) -> bool {
        self.ancestors_of(jump) >> gate & 1 == 0 && self.may_follow(jump, self.circuit.gates()[gate].cell.into())
    }

    fn ancestors_of(&self, jump: Jump) -> u32 {
        if let Jump::Exit(from, _) = jump { self.ancestors[usize::from(from)] } else { 0 }
    }

    fn is_idle(&self, cell: usize) -> bool {
        cell < self.circuit.named && self.uses[cell] == 0
    }

    fn may_add(&self, jump: Jump, cell: usize) -> bool {
        if self.is_idle(cell) {
            return self.may_follow(jump, cell);
        }
        self.size < self.class.size && (cell == self.cells || self.class.geared && self.may_share(cell))
    }

    fn may_share(&self, cell: usize) -> bool {
        let sizes = (0..self.cells).map(|other| usize::from(self.uses[other]) + usize::from(other == cell));
        let trains = sizes.filter(|&size| size > 1);
        trains.clone().sum::<usize>() <= self.site.allowed[PartKind::GearBit]
            && trains.map(least_gears).sum::<usize>() <= self.site.allowed[PartKind::Gear]
    }

    fn add_gate(&mut self, ball: Ball, jump: Jump, cell: usize, depth: usize) -> ControlFlow<()> {
        let size = self.size;
        let cells = self.cells;
        let gate = self.circuit.gates().len();
        self.size += usize::from(!self.is_idle(cell));
        self.cells = cells.max(cell + 1);
        self.uses[cell] += 1;
        self.ancestors[gate] = 1 << gate;
        let wire = self.circuit.add_gate(cell);
        self.connect(ball, jump, wire, depth)?;
        self.circuit.remove_last_gate();
        self.uses[cell] -= 1;
        self.size = size;
        self.cells = cells;
        Continue(())
    }

    fn connect(&mut self, ball: Ball, jump: Jump, wire: Wire, depth: usize) -> ControlFlow<()> {
        *self.wire(jump) = wire;
        let status = self.roll(ball, jump);
        if !matches!(status, RunStatus::Failed) {
            let ancestors = self.ancestors;
            if let Some(gate) = wire.as_gate() {
                let above = self.ancestors_of(jump);
                let below = self.ancestors.iter_mut().filter(|ancestors| **ancestors >> gate & 1 == 1);
                for ancestors in below {
                    *ancestors |= above;
                }
            }
            self.go_on(status, depth + 1)?;
            self.ancestors = ancestors;
        }
        *self.wire(jump) = Wire::OPEN;
        Continue(())
    }

    fn route(&mut self, request: Request) -> Routing {
        let request = Request { ceiling: self.ceiling, ..request };
        let (routing, work) = route(self.site, &self.circuit, request, &|_| unless_cancelled(self.cancel));
        self.result.work += work;
        routing
    }

    fn may_fit(&mut self) -> bool {
        // A gear bit that is added later can move its cell up in reading order.
        let request = Request { couples: false, ordered: !self.class.geared, ..Request::within(MOST_ROUTING_WORK) };
        !matches!(self.route(request), Routing::NoRoom)
    }

    fn build(&mut self) -> ControlFlow<()> {
        if self.class.geared && !self.may_fit() {
            return Continue(());
        }
        match self.route(Request { polish: POLISH, ..Request::within(MOST_ROUTING_WORK) }) {
            Routing::Done(plan) if plan.board.judge(self.puzzle).solved() => {
                self.ceiling = plan.cost;
                self.result.found = Some((self.circuit, plan));
                return if self.goal == Goal::Fewest { Continue(()) } else { Break(()) };
            }
            Routing::NoRoom => self.result.inconclusive |= self.class.geared,
            Routing::Done(_) => self.result.inconclusive = true,
            Routing::Unfinished => self.result.unrouted.push(self.circuit),
        }
        Continue(())
    }
}
