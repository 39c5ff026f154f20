//! A board in the making, with a ball on it.

use super::super::ball::Ball;
use super::super::circuit::{MOST_GATES, MOST_TRAINS, members};
use super::super::router::least_gears;
use super::super::slots::{self, Slots};
use super::Problem;
use crate::games::tumble::{Part, PartKind, Peg, Side};

/// All the boards that have treated the balls so far in one way. A peg is in the set of each part that it may still be.
#[derive(Clone, Copy)]
pub(super) struct Sketch {
    pub ramps: [Slots; 2],
    pub crossovers: Slots,
    /// Bits or gear bits.
    pub bits: Slots,
    pub interceptors: Slots,
    /// The pegs whose parts are new, and how many they are.
    pub added: Slots,
    pub count: u8,
    /// The kept cells that no ball has met, which may yet turn out to be named, or part of another cell.
    pub unmet: Slots,
    /// The bits that point right when a case begins, and now.
    pub at_first: Slots,
    pub right: Slots,
    /// The cells of several pegs, their union, and the fewest gears that must be added to couple them.
    pub trains: [Slots; MOST_TRAINS],
    pub geared: Slots,
    pub gears: u8,
    /// The named bits that have a cell, as a set of addresses; the slot of a peg of each; and all their pegs.
    pub seated: u32,
    pub seats: [u8; MOST_GATES],
    pub named: Slots,
    /// None once every case has passed.
    pub ball: Option<Ball>,
    /// The peg to which the ball is coming, and the way that it is going.
    pub at: Slots,
    pub heading: Side,
}

impl Sketch {
    /// The kept parts and the pegs' bits, with the first ball. None if a case with no ball fails.
    pub(super) fn first(problem: &Problem) -> Option<Self> {
        let holding = |wanted: Part| slots::holding(problem.kept, |part| part == wanted);
        let right = slots::holding(problem.kept, |part| part.value() == Some(true));
        let mut sketch = Self {
            ramps: Side::BOTH.map(|side| holding(Part::Ramp(side))),
            crossovers: holding(Part::Crossover),
            bits: 0,
            interceptors: holding(Part::Interceptor),
            added: 0,
            count: 0,
            unmet: problem.cells.iter().sum(),
            at_first: right,
            right,
            trains: [0; _],
            geared: 0,
            gears: 0,
            seated: 0,
            seats: [0; _],
            named: 0,
            ball: None,
            at: 0,
            heading: Side::Right,
        };
        for (address, peg) in problem.puzzle.pegs().iter().enumerate() {
            let Some(peg) = peg.map(slots::only) else { continue };
            if peg & problem.taken & !sketch.unmet != 0 {
                return None;
            }
            let cell = sketch.open_cell(problem, peg)?;
            sketch.seat(address, cell);
        }
        sketch.begin_case(problem, 0).then_some(sketch)
    }

    /// Goes on to the first ball of the next case that has one. Returns false if a case on the way fails.
    pub(super) fn begin_case(&mut self, problem: &Problem, first: usize) -> bool {
        let ball = match Ball::first_from(&problem.cases, first) {
            Ok(ball) => ball,
            Err(passed) => {
                self.ball = None;
                return passed;
            }
        };
        self.right = self.at_first;
        for address in members(self.seated) {
            self.point(self.cell(1 << self.seats[address]), ball.memory >> address & 1 == 1);
        }
        self.enter(ball);
        true
    }

    #[inline]
    pub(super) fn enter(&mut self, ball: Ball) {
        self.ball = Some(ball);
        self.at = slots::only(Peg::entry(ball.colour));
        self.heading = Side::BOTH[ball.colour as usize].opposite();
    }

    /// The named bits as they are now. One without a cell is still as in `before`.
    pub(super) fn memory(&self, before: u32) -> u32 {
        let value = |address: usize| ((self.right >> self.seats[address] & 1) as u32) << address;
        before & !self.seated | members(self.seated).map(value).sum::<u32>()
    }

    /// The pegs that turn with this one.
    #[inline]
    pub(super) fn cell(&self, peg: Slots) -> Slots {
        if self.geared & peg == 0 { peg } else { self.trains.into_iter().find(|train| train & peg != 0).unwrap_or(peg) }
    }

    pub(super) fn point(&mut self, cell: Slots, right: bool) {
        self.right = if right { self.right | cell } else { self.right & !cell };
    }

    /// Makes a cell that no ball has turned point this way, now and at the start of each case.
    pub(super) fn start(&mut self, cell: Slots, right: bool) {
        self.point(cell, right);
        self.at_first = self.at_first & !cell | self.right & cell;
    }

    pub(super) fn add(&mut self, peg: Slots) {
        self.added |= peg;
        self.count += 1;
    }

    /// Makes a cell of an empty peg, or of the unmet cell that is there, and returns its pegs.
    pub(super) fn open_cell(&mut self, problem: &Problem, peg: Slots) -> Option<Slots> {
        let cell = self.take_cell(problem, peg);
        if cell != peg {
            self.couple(problem, cell)?;
        }
        Some(cell)
    }

    fn take_cell(&mut self, problem: &Problem, peg: Slots) -> Slots {
        if self.unmet & peg == 0 {
            self.add(peg);
        }
        let cell = problem.cell_with(peg);
        self.unmet &= !cell;
        self.bits |= cell;
        cell
    }

    pub(super) fn seat(&mut self, address: usize, cell: Slots) {
        self.seated |= 1 << address;
        self.seats[address] = cell.trailing_zeros() as u8;
        self.named |= cell;
    }

    /// Makes an empty peg, or the unmet cell that is there, part of the cell of `other`, if there are gears enough.
    pub(super) fn join(&mut self, problem: &Problem, peg: Slots, other: Slots) -> Option<()> {
        let train = self.take_cell(problem, peg) | self.cell(other);
        self.at_first = if self.at_first & other != 0 { self.at_first | train } else { self.at_first & !train };
        self.point(train, self.right & other != 0);
        self.named |= if self.named & other != 0 { train } else { 0 };
        self.limit(train, PartKind::Bit);
        self.couple(problem, train)
    }

    fn couple(&mut self, problem: &Problem, train: Slots) -> Option<()> {
        let place = self.trains.iter().position(|&other| other & train != 0 || other == 0)?;
        self.trains[place] = train;
        self.geared |= train;
        let gears = |&train: &Slots| {
            let distances = slots::pegs(train).flat_map(|a| slots::pegs(train).map(move |b| a.distance(b)));
            least_gears(train.count_ones() as usize).max(distances.max().unwrap_or(0) / 2)
        };
        let gears = self.trains.iter().map(gears).sum::<usize>().saturating_sub(problem.gears);
        self.gears = gears as u8;
        (gears <= problem.spare[PartKind::Gear]).then_some(())
    }

    /// Rules out the other kinds of part for these pegs.
    pub(super) fn limit(&mut self, pegs: Slots, kind: PartKind) {
        let mask = |other| if other == kind { Slots::MAX } else { !pegs };
        self.ramps = self.ramps.map(|ramps| ramps & mask(PartKind::Ramp));
        self.crossovers &= mask(PartKind::Crossover);
        self.bits &= mask(PartKind::Bit);
    }

    /// The fewest bits that must still be added for the named bits that no ball has met.
    pub(super) fn unseated(&self, problem: &Problem) -> usize {
        let unseated = problem.ordered & !self.seated;
        if unseated == 0 { 0 } else { unseated.count_ones().saturating_sub(self.unmet.count_ones()) as usize }
    }

    /// The parts so far, with the fewest gears that they need.
    pub(super) fn parts(&self, problem: &Problem) -> usize {
        problem.parts + usize::from(self.count + self.gears)
    }

    /// Once every bit or every crossover is needed on some peg, no other peg can have one.
    pub(super) fn rule_out_spent_kinds(&mut self, problem: &Problem) {
        let no_ramp = self.added & !(self.ramps[0] | self.ramps[1] | self.interceptors);
        let bits = no_ramp & !self.crossovers;
        let spare_bits = problem.spare[PartKind::Bit] + problem.spare[PartKind::GearBit];
        if bits.count_ones() as usize + self.unseated(problem) == spare_bits {
            self.bits &= bits | !self.added;
        }
        let crossovers = no_ramp & !self.bits;
        if crossovers.count_ones() as usize == problem.spare[PartKind::Crossover] {
            self.crossovers &= crossovers | !self.added;
        }
    }

    /// Whether each new part can be given a kind without using too many of any. By Hall's theorem it can, unless
    /// the pegs that are confined to some set of kinds outnumber the parts of those kinds.
    pub(super) fn is_within_parts(&self, problem: &Problem) -> bool {
        let spare = |kind| problem.spare[kind];
        let Some(bits) = (spare(PartKind::Bit) + spare(PartKind::GearBit)).checked_sub(self.unseated(problem)) else {
            return false;
        };
        let (ramps, crossovers) = (spare(PartKind::Ramp), spare(PartKind::Crossover));
        let open = self.added & !self.interceptors;
        let [no_ramp, no_crossover, no_bit] =
            [self.ramps[0] | self.ramps[1], self.crossovers, self.bits].map(|it| open & !it);
        let fits = |pegs: Slots, most: usize| most >= self.count.into() || pegs.count_ones() as usize <= most;
        no_ramp & no_crossover & no_bit == 0
            && fits(no_ramp & no_crossover, bits)
            && fits(no_ramp & no_bit, crossovers)
            && fits(no_crossover & no_bit, ramps)
            && fits(no_ramp, crossovers + bits)
            && fits(no_crossover, ramps + bits)
            && fits(no_bit, ramps + crossovers)
            && fits(open, ramps + crossovers + bits)
            && (self.geared == 0 || fits(self.geared & self.added, spare(PartKind::GearBit)))
    }
}
