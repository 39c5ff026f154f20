//! The parts that are worth trying on one peg.

use std::ops::ControlFlow::{self, Continue};

use super::super::circuit::{MOST_GATES, Wire, members};
use super::super::slots::{self, Slots};
use super::state::State;
use super::{GEAR_WORK, Router, gears};
use crate::games::tumble::{Part, PartKind, Peg, Side};

impl Router<'_> {
    /// Tries the parts that can take the wires that come to `peg`.
    pub(super) fn carry(&mut self, mut state: State, peg: Peg, wires: [Wire; 2], rest: Slots) -> ControlFlow<()> {
        let wire = match wires {
            [wire, Wire::OPEN] | [Wire::OPEN, wire] => wire,
            [left, right] if left == right => left,
            _ => return self.cross(state, peg, wires, rest),
        };
        state.set_wires(peg, [Wire::OPEN; 2]);
        if let Some(gate) = wire.as_gate() {
            self.seat(state, peg, gate, rest)?;
        } else if let Some(number) = wire.as_interceptor()
            && self.site.catchers.get(number).is_none_or(|&named| named == slots::only(peg))
        {
            self.intercept(state, peg, rest)?;
        }
        let shortfalls = self.shortfalls;
        // Try the side towards the centre first, where there is more room.
        let first = if peg.x() < Peg::SPAN / 2 { Side::Right } else { Side::Left };
        self.slope(state, peg, wire, first, rest)?;
        self.slope(state, peg, wire, first.opposite(), rest)?;
        // A new crossover does nothing here that a ramp cannot, so it is worth trying only to save a ramp.
        let may_lack_ramps = self.shortfalls != shortfalls && self.may_run_out_of_ramps(&state, rest);
        if may_lack_ramps || self.site.kept.get(peg).is_some() {
            self.cross(state, peg, wires, rest)?;
        }
        Continue(())
    }

    fn may_run_out_of_ramps(&self, state: &State, rest: Slots) -> bool {
        let affordable = u32::from(self.request.ceiling.saturating_sub(self.cost(state) + 1));
        usize::from(state.ramps) + affordable.min(rest.count_ones() + 1) as usize > self.site.spare[PartKind::Ramp]
    }

    fn can_leave(&self, peg: Peg, wire: Wire, side: Side) -> bool {
        self.bounds.leaving[wire.index()][side as usize] & slots::only(peg) != 0
    }

    /// Whether `part` is kept on `peg` or can be added there, in which case it is counted in `used`.
    fn provide(&self, peg: Peg, part: Part, used: &mut u8) -> bool {
        match self.site.kept.get(peg) {
            Some(kept) => kept == part,
            None => {
                *used += 1;
                self.is_spare(part.kind(), *used - 1)
            }
        }
    }

    fn slope(&mut self, mut state: State, peg: Peg, wire: Wire, side: Side, rest: Slots) -> ControlFlow<()> {
        if !self.can_leave(peg, wire, side) {
            return Continue(());
        }
        if !self.provide(peg, Part::Ramp(side), &mut state.ramps) {
            self.shortfalls += u64::from(self.site.kept.get(peg).is_none());
            return Continue(());
        }
        state.set_wires(peg, Side::BOTH.map(|exit| if exit == side { wire } else { Wire::OPEN }));
        self.with(peg, Part::Ramp(side), state, rest)
    }

    fn cross(&mut self, mut state: State, peg: Peg, [left, right]: [Wire; 2], rest: Slots) -> ControlFlow<()> {
        let can_cross = self.can_leave(peg, left, Side::Right) && self.can_leave(peg, right, Side::Left);
        if !can_cross || !self.provide(peg, Part::Crossover, &mut state.crossovers) {
            return Continue(());
        }
        state.set_wires(peg, [right, left]);
        self.with(peg, Part::Crossover, state, rest)
    }

    fn intercept(&mut self, mut state: State, peg: Peg, rest: Slots) -> ControlFlow<()> {
        if !self.provide(peg, Part::Interceptor, &mut state.interceptors) {
            return Continue(());
        }
        self.with(peg, Part::Interceptor, state, rest)
    }

    /// Places a gate, if all the wires that lead to it have come together here.
    fn seat(&mut self, state: State, peg: Peg, number: usize, rest: Slots) -> ControlFlow<()> {
        if self.bounds.feeders[number] & !state.placed != 0 || state.has_wire(Wire::gate(number)) {
            return Continue(());
        }
        let gate = self.circuit.gates()[number];
        let is_first = self.bounds.gates_by_cell[usize::from(gate.cell)] & state.placed == 0;
        if is_first && gate.cell.min(self.ordered_cells) != state.named {
            return Continue(());
        }
        for mirrored in [false, true] {
            let agrees = is_first || mirrored == (state.mirrored >> gate.cell & 1 == 1);
            if agrees && self.bounds.seats[number][usize::from(mirrored)] & slots::only(peg) != 0 {
                let mut state = state;
                state.placed |= 1 << number;
                state.mirrored |= u32::from(mirrored) << gate.cell;
                state.set_wires(peg, [mirrored, !mirrored].map(|value| gate.exits[usize::from(value)]));
                self.store(state, peg, gate.cell, is_first, rest)?;
            }
        }
        Continue(())
    }

    /// Puts a bit or a gear bit for `cell` on `peg`.
    fn store(&mut self, mut state: State, peg: Peg, cell: u8, is_first: bool, rest: Slots) -> ControlFlow<()> {
        if let Some(train) = self.site.trains.iter().position(|train| train & slots::only(peg) != 0)
            && *state.owners[train].get_or_insert(cell) != cell
        {
            return Continue(());
        }
        if is_first {
            self.seats[usize::from(cell)] = Some(peg);
            state.named += u8::from(cell < self.ordered_cells);
        }
        let side = self.pointing(&state, cell);
        let is_shared = self.bounds.shared >> cell & 1 == 1;
        match self.site.kept.get(peg) {
            Some(Part::Bit(_)) => return self.with(peg, Part::Bit(side), state, rest),
            Some(_) => return self.mesh(state, peg, Part::GearBit(side), cell, rest),
            None => {}
        }
        let has_bit = !is_shared && self.is_spare(PartKind::Bit, state.bits);
        if has_bit {
            self.with(peg, Part::Bit(side), State { bits: state.bits + 1, ..state }, rest)?;
        }
        if (!has_bit || self.must_save_bits()) && self.is_spare(PartKind::GearBit, state.gear_bits) {
            self.mesh(State { gear_bits: state.gear_bits + 1, ..state }, peg, Part::GearBit(side), cell, rest)?;
        }
        Continue(())
    }

    /// Whether it matters which cells get the plain bits. It does if they are short, since a gear bit can replace a bit
    /// only where no gear is beside it.
    fn must_save_bits(&self) -> bool {
        let has_gears = self.bounds.shared != 0 || self.site.spare[PartKind::Gear] < self.site.allowed[PartKind::Gear];
        let is_alone = |&cell: &usize| match self.bounds.gates_by_cell[cell].count_ones() {
            0 => cell < self.circuit.named,
            gates => gates == 1,
        };
        self.request.couples && has_gears && (0..MOST_GATES).filter(is_alone).count() > self.site.spare[PartKind::Bit]
    }

    fn pointing(&self, state: &State, cell: u8) -> Side {
        Side::of_bit((self.circuit.memory ^ state.mirrored) >> cell & 1 == 1)
    }

    /// Adds a gear bit or a gear to the train of `cell`, and couples all trains once the last gear bit is there.
    fn mesh(&mut self, mut state: State, peg: Peg, part: Part, cell: u8, rest: Slots) -> ControlFlow<()> {
        self.train_parts.push((peg, cell));
        self.board.set(peg, Some(part));
        if self.bounds.shared >> cell & 1 == 0 {
            // Check for a clash with a gear now. If it were found only at the bottom, the states in between would be
            // wrongly recorded as dead ends.
            let meets_gear = peg.neighbours().any(|near| self.board.get(near).is_some());
            if !(self.request.couples && meets_gear) || gears::are_apart(&self.board, &self.train_parts) {
                self.advance(state, rest)?;
            }
        } else if self.fewest_gears() <= self.site.allowed[PartKind::Gear] {
            state.await_gears(peg, cell);
            if self.unfinished_trains(&state).next().is_some() {
                self.advance(state, rest)?;
            } else {
                self.couple(state, rest)?;
            }
        }
        self.board.set(peg, self.site.kept.get(peg));
        self.train_parts.pop();
        Continue(())
    }

    fn unfinished_trains(&self, state: &State) -> impl Iterator<Item = usize> {
        members(self.bounds.shared).filter(|&cell| self.bounds.gates_by_cell[cell] & !state.placed != 0)
    }

    fn fewest_gears(&self) -> usize {
        let for_cell = |cell: usize| {
            let by_size = gears::least_gears(self.bounds.gates_by_cell[cell].count_ones() as usize);
            by_size.max(gears::gears_to_span(&self.train_parts, cell as u8))
        };
        members(self.bounds.shared).map(for_cell).sum()
    }

    fn couple(&mut self, mut state: State, rest: Slots) -> ControlFlow<()> {
        let mut added = Vec::new();
        if self.request.couples {
            let most = self.site.spare[PartKind::Gear] - usize::from(state.gears);
            let mut tries = 0;
            let found = gears::couple(&mut self.board, &self.train_parts, most, &mut tries);
            self.work += tries * GEAR_WORK;
            let Some(found) = found else { return Continue(()) };
            added = found;
        }
        state.add_gears(added.len());
        self.advance(state, rest)?;
        for gear in added {
            self.board.set(gear, None);
        }
        Continue(())
    }

    pub(super) fn has_use_for_idle_pegs(&self, state: &State) -> bool {
        state.named < self.ordered_cells || self.request.couples && state.awaits_gears()
    }

    /// Tries the options for a peg that no wire reaches: leave it, use it for a named cell that no ball meets, or link
    /// two gears with it.
    pub(super) fn idle(&mut self, state: State, peg: Peg, rest: Slots) -> ControlFlow<()> {
        let kept = self.site.kept.get(peg);
        let awaits_named = state.named < self.ordered_cells;
        let is_next_idle = awaits_named && self.bounds.gates_by_cell[usize::from(state.named)] == 0;
        if is_next_idle && kept.is_none_or(|part| part.value().is_some()) {
            self.store(state, peg, state.named, true, rest)?;
        }
        // A kept bit is a cell, and would come before a named one. A gear bit may belong to an earlier cell.
        let is_cell = match kept {
            Some(Part::GearBit(_)) => !self.site.allows_trains(),
            _ => matches!(kept, Some(Part::Bit(_))),
        };
        if !(awaits_named && is_cell) {
            self.advance(state, rest)?;
        }
        if self.request.couples && kept.is_none() && state.awaits_gears() {
            self.link(state, peg, rest)?;
        }
        Continue(())
    }

    /// Lengthens a train by a gear, or by a gear bit if that spares a gear, on a peg that could take a ball.
    fn link(&mut self, state: State, peg: Peg, rest: Slots) -> ControlFlow<()> {
        for cell in members(self.bounds.shared) {
            let is_unfinished = self.bounds.gates_by_cell[cell] & !state.placed != 0;
            let cell = cell as u8;
            if !is_unfinished || !gears::is_within_one_gear(&self.train_parts, cell, peg) {
                continue;
            }
            // Each link needs a gear on either side of it.
            let links = self.train_parts.iter().filter(|member| member.1 == cell).count()
                - (self.bounds.gates_by_cell[usize::from(cell)] & state.placed).count_ones() as usize;
            let fewest = self.fewest_gears().max(links + 1 + self.bounds.shared.count_ones() as usize);
            let gears_left = self.site.allowed[PartKind::Gear].checked_sub(fewest + usize::from(state.gears));
            match gears_left {
                Some(1..) if self.is_spare(PartKind::Gear, state.gears) => {
                    self.mesh(State { gears: state.gears + 1, ..state }, peg, Part::Gear, cell, rest)?;
                }
                Some(_) if self.is_spare(PartKind::GearBit, state.gear_bits) => {
                    let part = Part::GearBit(self.pointing(&state, cell));
                    self.mesh(State { gear_bits: state.gear_bits + 1, ..state }, peg, part, cell, rest)?;
                }
                _ => {}
            }
        }
        Continue(())
    }
}
