//! Putting idle bots to sleep, and waking them at the right point of their cycles.
//!
//! A bot that comes back to an earlier state, while neither it nor anything that it looked at has changed, will go
//! round the same cycle until something does. It need not be visited until then. Each cell records which of its
//! neighbours have looked at it and at what, so that a change disturbs only those that could notice.

use super::bot::Core;
use super::happening::Observer;
use super::population::NOBODY;
use super::turn::Run;
use super::{Slot, Time};
use crate::games::dojo::Heading;
use crate::games::dojo::rules::board::{CELLS, Cell};
use crate::games::dojo::rules::language::REGISTERS;

/// The visits that a bot must have undisturbed before its state is first noted.
const PATIENCE: u32 = 8;
/// The visits for which that first note is kept. Each later one is kept twice as long, as in Brent's algorithm.
const FIRST_WINDOW: u32 = 16;

/// A set of the things about a cell that an instruction can depend on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Aspects(u16);

impl Aspects {
    pub const NONE: Self = Self(0);
    /// Which bot is there, if any. That also decides its team and what it was built with.
    pub const OCCUPANT: Self = Self(1);
    pub const ACTIVE: Self = Self(2);
    pub const BANKS: Self = Self(4);
    const BITS: u32 = 4;

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// For each cell, the aspects that have been looked at from each heading. An entry that is out of date costs only a
/// needless waking.
#[derive(Clone)]
pub(super) struct Onlookers([u16; CELLS]);

impl Onlookers {
    pub fn new() -> Self {
        Self([0; CELLS])
    }

    #[inline]
    pub fn add(&mut self, cell: Cell, heading: Heading, aspects: Aspects) {
        self.0[cell.index()] |= aspects.0 << (Aspects::BITS * heading as u32);
    }

    /// The heading of a bot that has looked at this aspect of a cell.
    #[inline]
    fn any(&self, cell: Cell, aspect: Aspects) -> Option<Heading> {
        let bits = self.0[cell.index()] & (aspect.0 * 0x1111);
        (bits != 0).then(|| Heading::CLOCKWISE[(bits.trailing_zeros() / Aspects::BITS) as usize])
    }

    #[inline]
    fn forget(&mut self, cell: Cell, heading: Heading) {
        self.0[cell.index()] &= !(0xf << (Aspects::BITS * heading as u32));
    }
}

/// The search for a cycle in what one bot does.
#[derive(Clone, Copy)]
pub(super) struct Cycle {
    /// The cycle's length in steps while the bot sleeps, and otherwise 0.
    period: Time,
    visits_left: u32,
    window: u32,
    /// The state that was noted, which is the pointer and heading, the registers, and the step.
    place: u32,
    registers: [i16; REGISTERS],
    step: Time,
}

impl Cycle {
    const NOWHERE: u32 = u32::MAX;
    pub const UNKNOWN: Self = Self {
        period: 0,
        visits_left: PATIENCE,
        window: FIRST_WINDOW,
        place: Self::NOWHERE,
        registers: [0; _],
        step: 0,
    };

    #[inline]
    pub fn is_asleep(&self) -> bool {
        self.period != 0
    }

    #[inline]
    fn restart(&mut self) {
        (self.period, self.visits_left, self.window, self.place) = (0, PATIENCE, FIRST_WINDOW, Self::NOWHERE);
    }

    /// Takes the state of a bot that has just acted. If that closes a cycle, the bot is now asleep.
    #[inline(always)]
    pub fn closes_with(&mut self, core: &Core) -> bool {
        let place = core.position << 16 | u32::from(core.bank) << 8 | core.heading as u32;
        if place == self.place && core.values[..REGISTERS] == self.registers {
            self.period = core.since - self.step;
            return true;
        }
        self.visits_left -= 1;
        if self.visits_left == 0 {
            (self.place, self.step) = (place, core.since);
            self.registers.copy_from_slice(&core.values[..REGISTERS]);
            self.visits_left = self.window;
            self.window = self.window.saturating_mul(2);
        }
        false
    }
}

impl<O: Observer> Run<'_, O> {
    /// To be called just before `actor` changes an aspect of the bot in `slot`, or takes it out of its cell.
    #[inline(always)]
    pub fn before_changing(&mut self, actor: Slot, slot: Slot, aspect: Aspects) {
        self.disturb(actor, slot);
        self.before_changing_cell(actor, self.board.bots[slot].cell, aspect);
    }

    /// Disturbs those who have looked at this aspect of a cell. It must come before the change, since sleepers catch up
    /// by looking at the cell as it was.
    #[inline(always)]
    pub fn before_changing_cell(&mut self, actor: Slot, cell: Cell, aspect: Aspects) {
        self.board.last_change = self.now;
        while let Some(heading) = self.board.onlookers.any(cell, aspect) {
            self.disturb(actor, self.board.occupant(cell.neighbour(heading.reversed())));
            self.board.onlookers.forget(cell, heading);
        }
    }

    #[inline(always)]
    fn disturb(&mut self, actor: Slot, slot: Slot) {
        if self.board.bots[slot].cycle.is_asleep() {
            self.wake(slot, self.next_turn(actor, slot));
        }
        self.board.bots[slot].cycle.restart();
    }

    #[inline(never)]
    fn wake(&mut self, slot: Slot, next_turn: Time) {
        self.catch_up(slot, next_turn);
        self.board.awake += 1;
        self.board.wheel.schedule(slot, self.board.bots[slot].deadline(), self.now);
    }

    /// Wakes every bot, and forgets what was known of their cycles. To be called between steps.
    pub fn wake_all(&mut self) {
        (0..self.board.bots.len()).for_each(|slot| self.disturb(Slot::MAX, slot));
        self.board.onlookers = Onlookers::new();
    }

    /// Brings every sleeper's state up to the present step, and lets it sleep on. To be called between steps.
    pub fn catch_up_all(&mut self) {
        for slot in NOBODY + 1..self.board.bots.len() {
            if self.board.bots[slot].cycle.is_asleep() {
                self.catch_up(slot, self.now + 1);
            }
        }
    }

    /// Skips a sleeper's whole cycles before step `next_turn`, and executes the rest, which changes nothing but itself.
    fn catch_up(&mut self, slot: Slot, next_turn: Time) {
        let bot = &mut self.board.bots[slot];
        let slept = next_turn - 1 - bot.core.since;
        if slept >= bot.cycle.period {
            bot.core.since += slept - slept % bot.cycle.period;
        }
        while self.board.bots[slot].deadline() < next_turn {
            let bot = &mut self.board.bots[slot];
            bot.core.since = bot.deadline();
            let op = bot.op(self.code);
            let outcome = self.execute(slot, op);
            debug_assert!(outcome.is_ok(), "this instruction has run once already");
            self.update_cost(slot);
        }
    }
}
