//! Placing and routing one circuit.
//!
//! The router decides the pegs in reading order. All that the rows below need to know of those above is which wire
//! comes down in each gap, which gates are placed and which parts are left. It remembers such states once they have
//! failed, so that trying every placement takes a few thousand steps rather than billions.

mod bounds;
mod gears;
mod moves;
mod site;
mod state;

use std::ops::ControlFlow::{self, Break, Continue};

pub(super) use gears::least_gears;
pub(super) use site::Site;

use super::circuit::{Circuit, MOST_GATES, Wire};
use super::slots::{self, Slots};
use crate::games::tumble::{Board, Part, PartKind, Peg};
use bounds::Bounds;
use gears::TrainPart;
use state::{DeadEnds, State};

/// The work charged for one step, for starting, and for one check of the gears, in the units of `Effort`.
const STEP_WORK: u64 = 12;
const START_WORK: u64 = 500;
const GEAR_WORK: u64 = 300;
/// How much work passes between two calls of the watcher.
const WATCH_INTERVAL: u64 = 1 << 20;

/// What is asked of the router.
#[derive(Clone, Copy, Debug)]
pub(super) struct Request {
    /// Whether gears must actually be placed. If not, gear bits need only be near enough to each other. That relaxation
    /// accepts every buildable circuit and every piece of one, so a failure proves that there is no layout.
    pub couples: bool,
    /// Whether the named cells must come first in reading order.
    pub ordered: bool,
    /// The cost of a mirrored cell, in parts.
    pub mirror_cost: u16,
    /// Only a board that costs less than this will do.
    pub ceiling: u16,
    /// The most work to spend on finding a board, and then on finding cheaper ones.
    pub work: u64,
    pub polish: u64,
}

impl Request {
    /// Asks for any board that works.
    pub(super) const fn within(work: u64) -> Self {
        Self { couples: true, ordered: true, mirror_cost: 0, ceiling: u16::MAX, work, polish: 0 }
    }
}

/// A circuit placed and routed on a board.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub board: Board,
    /// For each cell, the peg of its first bit or gear bit.
    pub seats: [Option<Peg>; MOST_GATES],
    pub mirrored: u32,
    /// The number of parts added, plus the cost of the mirrored cells.
    pub cost: u16,
}

/// The router's result: a plan, a proof that none meets the request, or neither because it was stopped.
pub(super) enum Routing {
    Done(Box<Plan>),
    NoRoom,
    Unfinished,
}

/// Routes a circuit, and returns the result with the work done. `watcher` is called periodically with the work so far,
/// and may stop the search.
pub(super) fn route(
    site: &Site,
    circuit: &Circuit,
    request: Request,
    watcher: &dyn Fn(u64) -> ControlFlow<()>,
) -> (Routing, u64) {
    let mut router = Router {
        site,
        circuit,
        request,
        watcher,
        bounds: Bounds::new(site, circuit),
        ordered_cells: if request.ordered && !site.has_pegs() { circuit.named as u8 } else { 0 },
        board: site.kept.clone(),
        seats: [None; MOST_GATES],
        train_parts: Vec::new(),
        dead_ends: DeadEnds::default(),
        shortfalls: 0,
        work: START_WORK,
        next_watch: WATCH_INTERVAL,
        best: None,
    };
    let flow = router.begin_row(State::at_top(circuit), slots::all());
    let routing = match (router.best, flow) {
        (Some(plan), _) => Routing::Done(plan),
        (None, Continue(())) => Routing::NoRoom,
        (None, Break(())) => Routing::Unfinished,
    };
    (routing, router.work)
}

/// The state of the backtracking search for one circuit's layout.
struct Router<'a> {
    site: &'a Site,
    circuit: &'a Circuit,
    request: Request,
    watcher: &'a dyn Fn(u64) -> ControlFlow<()>,
    bounds: Bounds,
    /// How many cells have a fixed place in reading order.
    ordered_cells: u8,
    board: Board,
    seats: [Option<Peg>; MOST_GATES],
    train_parts: Vec<TrainPart>,
    dead_ends: DeadEnds,
    /// A count of the failures that might have been avoided by using fewer ramps in the rows above.
    shortfalls: u64,
    work: u64,
    next_watch: u64,
    best: Option<Box<Plan>>,
}

impl Router<'_> {
    /// Searches every way to fill the undecided pegs, `rest`.
    fn advance(&mut self, mut state: State, mut rest: Slots) -> ControlFlow<()> {
        self.work += STEP_WORK;
        if self.cost(&state) >= self.request.ceiling {
            self.shortfalls += 1;
            return Continue(());
        }
        while let Some(peg) = slots::first(rest) {
            if peg.y() != state.row {
                state.row = peg.y();
                return self.begin_row(state, rest);
            }
            rest &= rest - 1;
            match state.wires_at(peg) {
                [Wire::OPEN, Wire::OPEN] if self.has_use_for_idle_pegs(&state) => return self.idle(state, peg, rest),
                [Wire::OPEN, Wire::OPEN] => {}
                wires => return self.carry(state, peg, wires, rest),
            }
        }
        self.finish(&state)
    }

    fn begin_row(&mut self, state: State, rest: Slots) -> ControlFlow<()> {
        self.check_budget()?;
        self.work += 3 * STEP_WORK;
        if !self.has_room(&state, rest) {
            return Continue(());
        }
        let key = state.key(self.bounds.shared, self.request.mirror_cost > 0);
        if let Some(ramps) = self.dead_ends.fewest_ramps(&key).filter(|&ramps| ramps <= state.ramps) {
            self.shortfalls += u64::from(ramps > 0);
            return Continue(());
        }
        let shortfalls = self.shortfalls;
        self.advance(state, rest)?;
        self.dead_ends.insert(key, if self.shortfalls == shortfalls { 0 } else { state.ramps });
        Continue(())
    }

    fn check_budget(&mut self) -> ControlFlow<()> {
        if self.work >= self.next_watch {
            self.next_watch = self.work + WATCH_INTERVAL;
            (self.watcher)(self.work)?;
        }
        if self.work > self.request.work { Break(()) } else { Continue(()) }
    }

    fn has_room(&self, state: &State, rest: Slots) -> bool {
        let mut open = [rest; MOST_GATES];
        for peg in slots::pegs(slots::row(state.row)) {
            for gate in state.wires_at(peg).into_iter().filter_map(Wire::as_gate) {
                open[gate] &= slots::cone(slots::only(peg));
            }
        }
        self.bounds.leave_room(self.circuit, state.placed, open)
    }

    fn cost(&self, state: &State) -> u16 {
        u16::from(state.parts()) + self.request.mirror_cost * state.mirrored.count_ones() as u16
    }

    fn is_spare(&self, kind: PartKind, used: u8) -> bool {
        usize::from(used) < self.site.spare[kind]
    }

    /// Puts `part` on `peg`, searches on from there, and then undoes it.
    fn with(&mut self, peg: Peg, part: Part, state: State, rest: Slots) -> ControlFlow<()> {
        self.board.set(peg, Some(part));
        self.advance(state, rest)?;
        self.board.set(peg, self.site.kept.get(peg));
        Continue(())
    }

    fn finish(&mut self, state: &State) -> ControlFlow<()> {
        if state.named < self.ordered_cells || self.request.couples && !self.are_cells_as_planned() {
            return Continue(());
        }
        let mut board = self.board.clone();
        // Restore the original direction of any kept bit that stands for a named cell.
        for (peg, part) in self.site.kept.parts() {
            if board.get(peg) != Some(part) && self.site.turnable & slots::only(peg) == 0 {
                board.turn(peg);
            }
        }
        let cost = self.cost(state);
        if self.best.is_none() {
            self.request.work = self.request.work.min(self.work.saturating_add(self.request.polish));
        }
        self.best = Some(Box::new(Plan { board, seats: self.seats, mirrored: state.mirrored, cost }));
        self.request.ceiling = cost;
        self.shortfalls += 1;
        if self.request.polish == 0 { Break(()) } else { Continue(()) }
    }

    /// Whether the board's cells are the intended ones, in the right order. Gears, and kept gear bits that no ball
    /// meets, can join cells or reorder them.
    fn are_cells_as_planned(&mut self) -> bool {
        self.work += GEAR_WORK;
        let cells = self.board.cells();
        let is_in_order =
            |cell: usize| cells.get(cell).zip(self.seats[cell]).is_some_and(|(pegs, seat)| pegs.contains(&seat));
        gears::are_apart(&self.board, &self.train_parts) && (0..usize::from(self.ordered_cells)).all(is_in_order)
    }
}
