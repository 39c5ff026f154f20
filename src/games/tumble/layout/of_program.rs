//! Laying out a given program.

use std::collections::HashSet;

use super::circuit::{Circuit, MOST_GATES, Wire, members};
use super::router::{Plan, Request, Routing, Site, least_gears, route};
use super::{Layout, LayoutResult, LayoutSearch, Obstacle, Placement, of_puzzle};
use crate::games::tumble::rules::program::{Run, Target, low_bits};
use crate::games::tumble::{Balls, Board, Breach, Colour, Ending, Inventory, Memory, PartKind, Program, Puzzle};

/// The cost of a mirrored bit. It exceeds the number of parts in the box, so avoiding one always beats saving parts.
const MIRROR_COST: u16 = 64;
/// The work spent on finding a board with fewer parts, once there is one.
const POLISH: u64 = 20_000_000;

pub(super) fn lay_out(program: &Program, levers: &[Colour], search: LayoutSearch) -> LayoutResult {
    let start = program.start();
    let own = match Usage::of(program, [program.memory().bits()], &[start]) {
        Ok(usage) => usage,
        Err(breach) => return LayoutResult::Impossible(Obstacle::Parts(breach)),
    };
    if let Some(breach) = own.shortage() {
        return LayoutResult::Impossible(Obstacle::Parts(breach));
    }
    // From the most that a board could do to the least. Each is tried only if it needs fewer jumps than those before.
    let other = levers.iter().copied().find(|&lever| lever != start);
    let mut tiers: Vec<(Usage, bool)> = Vec::new();
    for levers in other.map(|other| vec![start, other]).into_iter().chain([vec![start]]) {
        let usages =
            [Usage::for_any_memory(program, &levers), Usage::of(program, [program.memory().bits()], &levers).ok()];
        for (usage, for_any_memory) in usages.into_iter().zip([true, false]) {
            let is_new = |usage: &Usage| tiers.iter().all(|(known, _)| known.circuit() != usage.circuit());
            let usage = usage.filter(|usage| usage.shortage().is_none() && is_new(usage));
            tiers.extend(usage.map(|usage| (usage, for_any_memory)));
        }
    }
    let mut attempts = Attempts { site: Site::new(Board::EMPTY, Inventory::BOX, 0), search, work: 0 };
    for (usage, for_any_memory) in &tiers {
        let plan = attempts.best(&usage.circuit(), tiers.len());
        if let Some(layout) = plan.and_then(|plan| usage.verify(*plan, *for_any_memory)) {
            let unrouted = other.filter(|&other| usage.circuit().entries[other as usize] == Wire::OPEN);
            return LayoutResult::Found(Box::new(Layout { unrouted, ..layout }));
        }
    }
    match attempts.route(&own.circuit(), Request { couples: false, ..Request::within(u64::MAX) }) {
        Routing::NoRoom => LayoutResult::Impossible(Obstacle::NoRoom),
        _ => LayoutResult::GaveUp,
    }
}

/// Routes the jumps that a puzzle's cases take, with its parts and on its pegs. A failure is no proof, since a board
/// may pass a ball through a bit of the set-up that the program does without.
pub(super) fn lay_out_in_place(program: &Program, puzzle: &Puzzle, search: LayoutSearch) -> LayoutResult {
    let mut usage = Usage { program, states: Vec::new(), jumps: [0; 2], named: puzzle.named_bits() };
    for case in puzzle.cases() {
        let mut run = case.begin(program);
        while !run.is_over() {
            usage.states.push((run.outcome.memory.bits(), run.lever));
            usage.follow((run.outcome.memory.bits(), run.lever));
            run.drop_ball(program);
        }
    }
    let site = Site::for_puzzle(puzzle, &puzzle.required_parts().unwrap_or_default());
    let size = usage.instructions().count_ones().max(usage.addresses().count_ones()) as usize;
    if size > MOST_GATES || !site.is_sound() {
        return LayoutResult::GaveUp;
    }
    let mut attempts = Attempts { site, search, work: 0 };
    match attempts.route(&usage.circuit(), Request { polish: POLISH, ..Request::within(u64::MAX) }) {
        Routing::Done(plan) => of_puzzle::found(plan.board, puzzle),
        Routing::NoRoom | Routing::Unfinished => LayoutResult::GaveUp,
    }
}

/// A series of calls to the router that share one budget of effort.
struct Attempts<'a> {
    site: Site,
    search: LayoutSearch<'a>,
    work: u64,
}

impl Attempts<'_> {
    /// Tries for addresses in reading order, then for no mirrored bit, then for any board.
    fn best(&mut self, circuit: &Circuit, circuits: usize) -> Option<Box<Plan>> {
        let mut in_order = *circuit;
        in_order.named = circuit.gates().iter().map(|gate| usize::from(gate.cell) + 1).max().unwrap_or(0);
        // These attempts may be made for several circuits, and must leave some effort for a proof.
        let share = self.search.effort.0 / 2 / 4 / circuits.max(2) as u64;
        let request =
            |work, ceiling| Request { mirror_cost: MIRROR_COST, ceiling, polish: POLISH, ..Request::within(work) };
        let requests = [
            (&in_order, request(share / 4, MIRROR_COST)),
            (circuit, request(share / 4, MIRROR_COST)),
            (circuit, request(3 * share, u16::MAX)),
        ];
        requests.into_iter().find_map(|(circuit, request)| match self.route(circuit, request) {
            Routing::Done(plan) => Some(plan),
            Routing::NoRoom | Routing::Unfinished => None,
        })
    }

    fn route(&mut self, circuit: &Circuit, request: Request) -> Routing {
        // The router uses one core, but `Effort` is measured for two.
        let watch = |work: u64| self.search.watch(2 * (self.work + work));
        if watch(0).is_break() {
            return Routing::Unfinished;
        }
        let (routing, work) = route(&self.site, circuit, request, &watch);
        self.work += work;
        routing
    }
}

/// The reachable part of a program: the states that occur, and the jumps that balls take.
struct Usage<'a> {
    program: &'a Program,
    /// Each memory and colour with which a ball can set out.
    states: Vec<(u64, Colour)>,
    /// For each new value of a bit, 0 and 1, the set of instructions whose jump for that value is taken.
    jumps: [u64; 2],
    /// How many addresses a puzzle names. They keep their numbers, used or not.
    named: usize,
}

impl<'a> Usage<'a> {
    /// Follows an unlimited supply of balls from each of these memories and levers, until one is intercepted or a state repeats.
    fn of(program: &'a Program, memories: impl IntoIterator<Item = u64>, levers: &[Colour]) -> Result<Self, Breach> {
        let mut usage = Self { program, states: Vec::new(), jumps: [0; 2], named: 0 };
        let mut seen = HashSet::new();
        for first in memories.into_iter().flat_map(|memory| levers.iter().map(move |&lever| (memory, lever))) {
            let mut next = Some(first);
            while let Some(state) = next.filter(|&state| seen.insert(state)) {
                usage.states.push(state);
                next = usage.follow(state);
                // Stopping here also bounds the number of states.
                let used = usage.instructions().count_ones() as usize;
                if used > MOST_GATES {
                    return Err(Breach::TooMany { part: "bits and gear bits", used, allowed: MOST_GATES });
                }
            }
        }
        Ok(usage)
    }

    fn for_any_memory(program: &'a Program, levers: &[Colour]) -> Option<Self> {
        let addresses = program.instructions().iter().fold(0u64, |set, instruction| set | 1 << instruction.address);
        if addresses.count_ones() as usize > MOST_GATES {
            return None;
        }
        let subsets = std::iter::successors(Some(addresses), |subset| Some(subset.checked_sub(1)? & addresses));
        Self::of(program, subsets, levers).ok()
    }

    fn follow(&mut self, (mut memory, colour): (u64, Colour)) -> Option<(u64, Colour)> {
        let mut target = self.program.entry(colour);
        loop {
            let index = match target {
                Target::Instruction(index) => usize::from(index),
                Target::Lever(lever) => return Some((memory, lever)),
                Target::Interceptor(_) => return None,
            };
            let instruction = self.program.instructions()[index];
            memory ^= 1 << instruction.address;
            let value = (memory >> instruction.address & 1) as usize;
            self.jumps[value] |= 1 << index;
            target = instruction.jumps[value];
        }
    }

    fn instructions(&self) -> u64 {
        self.jumps[0] | self.jumps[1]
    }

    fn addresses(&self) -> u64 {
        members(self.instructions())
            .fold(low_bits(self.named), |set, index| set | 1 << self.program.instructions()[index].address)
    }

    /// The circuit made of the instructions and addresses that are used, in their original order.
    fn circuit(&self) -> Circuit {
        let rank = |set: u64, member: u8| (set & ((1 << member) - 1)).count_ones() as usize;
        let wire = |target, is_taken: bool| match target {
            _ if !is_taken => Wire::OPEN,
            Target::Instruction(index) => Wire::gate(rank(self.instructions(), index)),
            Target::Lever(colour) => Wire::lever(colour),
            Target::Interceptor(number) => Wire::interceptor(number.into()),
        };
        let mut circuit = Circuit::default();
        circuit.named = self.named;
        let enters = |colour| self.states.iter().any(|state| state.1 == colour);
        circuit.entries = Colour::BOTH.map(|colour| wire(self.program.entry(colour), enters(colour)));
        for (gate, index) in members(self.instructions()).enumerate() {
            let instruction = self.program.instructions()[index];
            let cell = rank(self.addresses(), instruction.address);
            circuit.add_gate(cell);
            circuit.gates_mut()[gate].exits =
                [0, 1].map(|value| wire(instruction.jumps[value], self.jumps[value] >> index & 1 == 1));
            circuit.memory |= u32::from(self.program.memory().get(instruction.address.into()) == Some(true)) << cell;
        }
        circuit
    }

    fn shortage(&self) -> Option<Breach> {
        let mut needed = Inventory::default();
        for size in self.circuit().gates_by_cell().map(|gates| gates.count_ones() as usize) {
            if size > 1 {
                needed[PartKind::GearBit] += size;
                needed[PartKind::Gear] += least_gears(size);
            }
        }
        needed.beyond(Inventory::BOX).into_iter().next()
    }

    /// Drops a ball through the board and through the program in every state, and compares them.
    fn verify(&self, plan: Plan, for_any_memory: bool) -> Option<Layout> {
        let board = &plan.board;
        let on_board = plan.board.cells();
        let mut cells = vec![Placement::default(); self.program.memory().len()];
        for (cell, address) in members(self.addresses()).enumerate() {
            let seat = plan.seats[cell]?;
            let pegs = on_board.iter().find(|pegs| pegs.contains(&seat))?.clone();
            cells[address] = Placement { pegs, mirrored: plan.mirrored >> cell & 1 == 1 };
        }
        let differences = |board: &Board, memory: u64| -> Vec<_> {
            let differs = |&address: &usize| {
                let cell = &cells[address];
                (board.points_right(cell.pegs[0]) != cell.mirrored) != (memory >> address & 1 == 1)
            };
            members(self.addresses()).filter(differs).map(|address| cells[address].pegs[0]).collect()
        };
        let mut catches = Vec::new();
        let agrees = |&(memory, colour): &(u64, Colour)| {
            let mut board = board.clone();
            for peg in differences(&board, memory) {
                board.turn(peg);
            }
            let mut run = Run::new(Balls { blue: 1, red: 1 }, colour, Memory::new(memory, cells.len()));
            let ends_alike = match (board.drop_ball(colour).ending, run.drop_ball(self.program).map(|fall| fall.end)) {
                (Ending::Lever(lever), Some(Target::Lever(wanted))) => lever == wanted,
                (Ending::Interceptor(peg), Some(Target::Interceptor(number))) => {
                    if !catches.contains(&(peg, number)) {
                        catches.push((peg, number));
                    }
                    catches.iter().all(|catch| catch.0 != peg || catch.1 == number)
                }
                _ => false,
            };
            ends_alike && differences(&board, run.outcome.memory.bits()).is_empty()
        };
        let is_sound = self.states.iter().all(agrees)
            && differences(board, self.program.memory().bits()).is_empty()
            && board.inventory().beyond(Inventory::BOX).is_empty();
        debug_assert!(is_sound, "the router has made a wrong board:\n{board}");
        is_sound.then_some(Layout { board: plan.board, cells, for_any_memory, unrouted: None })
    }
}
