//! Where each gate and each wire could be if no other wire were in its way.

use super::super::circuit::{Circuit, MOST_GATES, MOST_INTERCEPTORS, Wire, members};
use super::super::slots::{self, Slots};
use super::Site;
use crate::games::tumble::{Colour, PartKind, Side};

/// Precomputed limits on where a circuit's gates and wires can go, for pruning the router's search.
pub(super) struct Bounds {
    /// The gates in topological order.
    order: [u8; MOST_GATES],
    /// For each gate, the gates that jump to it.
    pub feeders: [u32; MOST_GATES],
    pub gates_by_cell: [u32; MOST_GATES],
    /// The cells with several gates.
    pub shared: u32,
    /// For each gate, the pegs that it can take as it is, and mirrored.
    pub seats: [[Slots; 2]; MOST_GATES],
    /// By target and side: the pegs from which a ball that leaves on that side can still get there.
    pub leaving: [[Slots; 2]; Wire::COUNT],
}

impl Bounds {
    pub(super) fn new(site: &Site, circuit: &Circuit) -> Self {
        let gates_by_cell = circuit.gates_by_cell();
        let shared = (0..MOST_GATES).filter(|&cell| gates_by_cell[cell].count_ones() > 1);
        let mut bounds = Self {
            order: [0; MOST_GATES],
            feeders: [0; MOST_GATES],
            gates_by_cell,
            shared: shared.fold(0, |set, cell| set | 1 << cell),
            seats: [[0; 2]; MOST_GATES],
            leaving: [[slots::all(); 2]; Wire::COUNT],
        };
        bounds.sort(circuit);
        for colour in Colour::BOTH {
            bounds.spread(site, Wire::lever(colour), 0, Side::BOTH.map(|side| slots::above_lever(colour, side)));
        }
        for number in 0..MOST_INTERCEPTORS {
            let anywhere = site.free_for(PartKind::Interceptor) | site.interceptors;
            let seats = site.catchers.get(number).copied().unwrap_or(anywhere);
            bounds.spread(site, Wire::interceptor(number), seats, [0; 2]);
        }
        for position in (0..circuit.gates().len()).rev() {
            let gate = usize::from(bounds.order[position]);
            let seats = [false, true].map(|mirrored| bounds.seats_for(site, circuit, gate, mirrored));
            bounds.seats[gate] = seats;
            bounds.spread(site, Wire::gate(gate), seats[0] | seats[1], [0; 2]);
        }
        bounds
    }

    fn sort(&mut self, circuit: &Circuit) {
        for (number, gate) in circuit.gates().iter().enumerate() {
            for next in gate.exits.iter().filter_map(|exit| exit.as_gate()) {
                self.feeders[next] |= 1 << number;
            }
        }
        let mut waiting: u32 = (1 << circuit.gates().len()) - 1;
        for place in &mut self.order[..circuit.gates().len()] {
            let ready = members(waiting).find(|&gate| self.feeders[gate] & waiting == 0).expect("there are no loops");
            *place = ready as u8;
            waiting &= !(1 << ready);
        }
    }

    fn seats_for(&self, site: &Site, circuit: &Circuit, gate: usize, mirrored: bool) -> Slots {
        let gate = circuit.gates()[gate];
        let is_named = usize::from(gate.cell) < circuit.named;
        if is_named && mirrored {
            return 0;
        }
        // Each case sets the named cells, so a kept part may point either way for them.
        let pointing = usize::from((circuit.memory >> gate.cell & 1 == 1) != mirrored);
        let kept = |parts: [Slots; 2]| if is_named { parts[0] | parts[1] } else { parts[pointing] };
        let mut seats = site.free_for(PartKind::GearBit) | kept(site.gear_bits);
        let is_alone = self.shared >> gate.cell & 1 == 0;
        if is_alone {
            seats |= site.free_for(PartKind::Bit) | kept(site.bits);
        }
        seats &= match site.pegged.get(usize::from(gate.cell)) {
            None | Some(0) => !site.pegged.iter().sum::<Slots>(),
            // A gear bit on a free peg can be coupled to the cell's own, but not to a plain bit.
            Some(&own) if own & (site.bits[0] | site.bits[1]) == 0 && site.allows_trains() => own | site.free,
            Some(&own) => own,
        };
        let [left, right] = [mirrored, !mirrored].map(|value| gate.exits[usize::from(value)]);
        seats & self.leaving[left.index()][0] & self.leaving[right.index()][1]
    }

    /// Computes `leaving` for `target`, working upwards from the pegs where it can sit (`seats`) or, for a lever, from
    /// the pegs just above it (`last`).
    fn spread(&mut self, site: &Site, target: Wire, seats: Slots, last: [Slots; 2]) {
        let mut reaching = seats;
        loop {
            let leaving = Side::BOTH.map(|side| slots::above(reaching, side) | last[side as usize]);
            let wider = reaching | leaving[0] & site.passing[0] | leaving[1] & site.passing[1];
            if wider == reaching {
                self.leaving[target.index()] = leaving;
                return;
            }
            reaching = wider;
        }
    }

    /// Whether each gate that is not `placed` has a seat where all its wires can meet. `open` holds for each gate the
    /// pegs that all its present wires can reach.
    pub(super) fn leave_room(&self, circuit: &Circuit, placed: u32, mut open: [Slots; MOST_GATES]) -> bool {
        for gate in self.order[..circuit.gates().len()].iter().map(|&gate| usize::from(gate)) {
            if placed >> gate & 1 == 1 {
                continue;
            }
            let [plain, mirrored] = self.seats[gate].map(|seats| seats & open[gate]);
            if plain | mirrored == 0 {
                return false;
            }
            for (exit, side) in circuit.gates()[gate].exits.into_iter().zip(Side::BOTH) {
                if let Some(next) = exit.as_gate() {
                    open[next] &= slots::cone(slots::below(plain, side) | slots::below(mirrored, side.opposite()));
                }
            }
        }
        true
    }
}
