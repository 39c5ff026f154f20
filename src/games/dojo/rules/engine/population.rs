//! The bots of a bout: their order of age, their cells and their next visits.

use super::bot::Bot;
use super::code::{ACTIVE, Code, Op};
use super::sleep::Onlookers;
use super::wheel::{SLOTS, Wheel};
use super::{Slot, Time};
use crate::games::dojo::Heading;
use crate::games::dojo::rules::board::{CELLS, Cell};

pub(super) const MAX_TEAMS: usize = 4;
/// The slot of a dummy bot, to which every empty cell refers. It has no team and no banks, and all its values are 0.
pub(super) const NOBODY: Slot = 0;
/// How many removed bots may keep their slots. The wheel must also hold the dummy bot, a full board, and one child for
/// each bot within a single step.
const MAX_REMOVED: usize = SLOTS - 1 - 2 * CELLS;

/// All the bots of a bout, with the index from cells to bots and the schedule of their turns.
#[derive(Clone)]
pub(super) struct Population {
    /// Oldest first. Bots that have tapped out keep their slots until the next compaction.
    pub bots: Vec<Bot>,
    pub wheel: Wheel,
    pub census: [usize; MAX_TEAMS],
    pub teams_left: usize,
    pub births: u64,
    pub onlookers: Onlookers,
    /// How many bots are active and not asleep.
    pub awake: usize,
    /// The last step in which a bot came, went or moved, or had a bank or its `#active` changed.
    pub last_change: Time,
    occupants: [u16; CELLS],
    removed: usize,
}

impl Population {
    pub fn new() -> Self {
        let mut nobody = Bot::new(0, u8::MAX, Cell::FIRST, Heading::North, [0; 3]);
        nobody.on_board = false;
        Self {
            bots: vec![nobody],
            wheel: Wheel::new(),
            census: [0; MAX_TEAMS],
            teams_left: 0,
            births: 0,
            onlookers: Onlookers::new(),
            awake: 0,
            last_change: 0,
            occupants: [NOBODY as u16; CELLS],
            removed: 0,
        }
    }

    #[inline]
    pub fn occupant(&self, cell: Cell) -> Slot {
        self.occupants[cell.index()].into()
    }

    /// The cost of `op` to `bot`, given the current values of its operands.
    #[inline(always)]
    pub fn cost(&self, bot: &Bot, op: &Op, code: &Code) -> u32 {
        let read = |index: usize| {
            let source = op.sources[index];
            let owner = if source.remote { &self.bots[self.occupant(bot.forward_cell())] } else { bot };
            source.read(&owner.core.values)
        };
        bot.cost(op, read, code)
    }

    pub fn add(&mut self, bot: Bot) -> Slot {
        let slot = self.bots.len();
        let team = usize::from(bot.team);
        self.occupants[bot.cell.index()] = slot as u16;
        self.teams_left += usize::from(self.census[team] == 0);
        self.census[team] += 1;
        self.births += 1;
        self.awake += usize::from(bot.is_active());
        self.bots.push(bot);
        slot
    }

    pub fn remove(&mut self, slot: Slot) {
        let bot = &mut self.bots[slot];
        let team = usize::from(bot.team);
        self.awake -= usize::from(bot.is_active());
        bot.on_board = false;
        bot.core.values[ACTIVE] = 0;
        self.occupants[bot.cell.index()] = NOBODY as u16;
        self.census[team] -= 1;
        self.teams_left -= usize::from(self.census[team] == 0);
        self.removed += 1;
    }

    #[inline]
    pub fn move_forward(&mut self, slot: Slot) {
        let bot = &mut self.bots[slot];
        self.occupants[bot.cell.index()] = NOBODY as u16;
        bot.cell = bot.forward_cell();
        self.occupants[bot.cell.index()] = slot as u16;
    }

    /// Frees the slots of removed bots if the next step could run out of slots. To be called between steps.
    #[inline]
    pub fn make_room(&mut self, now: Time) {
        if self.removed > MAX_REMOVED {
            self.compact(now);
        }
    }

    #[cold]
    fn compact(&mut self, now: Time) {
        self.bots.retain(|bot| bot.on_board || bot.id == 0);
        self.wheel = Wheel::new();
        self.removed = 0;
        for (slot, bot) in self.bots.iter().enumerate().skip(1) {
            self.occupants[bot.cell.index()] = slot as u16;
            self.wheel.schedule(slot, now + 1, now);
        }
    }
}
