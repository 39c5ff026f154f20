//! A bot's turn, and the instructions that touch the board or another bot.

use super::bot::{Bot, arithmetic};
use super::code::{ACTIVE, Code, DecodedOperand, MOBILE, Op};
use super::happening::Observer;
use super::population::{NOBODY, Population};
use super::sleep::Aspects;
use super::wheel::SPOKES;
use super::{Cause, Detail, Event, Happening, Slot, SourceLine, Time};
use crate::games::dojo::rules::language::{MAX_BANKS, Opcode};
use crate::games::dojo::{InstructionSet, Ruleset};

/// The state needed to run a bout up to `last_step`.
pub(super) struct Run<'a, O> {
    pub board: &'a mut Population,
    pub code: &'a Code,
    pub observer: O,
    pub now: Time,
    pub last_step: Time,
    pub interrupted: bool,
}

impl<O: Observer> Run<'_, O> {
    /// Runs whole steps while the board passes a test, up to the last step or an interruption.
    pub fn run_while(&mut self, goes_on: impl Fn(&Population) -> bool) {
        while self.now < self.last_step && goes_on(self.board) && !self.interrupted {
            if self.board.awake == 0 {
                self.now = self.last_step;
            } else {
                self.step();
                self.board.make_room(self.now);
            }
        }
    }

    #[inline(always)]
    fn step(&mut self) {
        self.now += 1;
        while let Some(slot) = self.board.wheel.take(self.now) {
            self.turn(slot);
        }
    }

    #[inline(always)]
    fn turn(&mut self, slot: Slot) {
        let bot = &self.board.bots[slot];
        let now = self.now;
        if !bot.is_active() || bot.cycle.is_asleep() {
            return;
        }
        if !bot.has_instruction() {
            return self.recover(slot);
        }
        if bot.deadline() <= now {
            let op = bot.op(self.code);
            if bot.rewritten || op.cost_is_exposed {
                self.refresh_cost(slot);
            }
            if self.board.bots[slot].deadline() <= now {
                return self.act(slot, op);
            }
        }
        self.board.wheel.schedule(slot, self.board.bots[slot].deadline(), now);
    }

    /// Recomputes the cost of an instruction that is the bot's first, or whose code or operands may have changed while
    /// it waited.
    fn refresh_cost(&mut self, slot: Slot) {
        if self.board.bots[slot].core.due == 0 {
            self.report_reached(slot);
        }
        self.update_cost(slot);
    }

    /// Reboots a bot that has no instruction at its pointer. This uses the turn, but the cycles already spent still
    /// count.
    #[cold]
    fn recover(&mut self, slot: Slot) {
        if let Err(cause) = self.board.bots[slot].reboot(self.code) {
            return self.tap_out(slot, cause, None);
        }
        self.board.bots[slot].core.since += 1;
        self.update_cost(slot);
        self.report_reached(slot);
        self.board.wheel.schedule(slot, self.now + 1, self.now);
    }

    #[inline(always)]
    fn act(&mut self, slot: Slot, op: &Op) {
        let bot = &mut self.board.bots[slot];
        let at = if O::WATCHING { bot.source_line(self.code) } else { None };
        bot.core.since = self.now;
        bot.rewritten = false;
        if let Err(cause) = self.execute(slot, op) {
            return self.tap_out(slot, cause, at);
        }
        self.report_reached(slot);
        let is_free = self.observer.detail() == Detail::Changes;
        let bot = &mut self.board.bots[slot];
        if !bot.is_active() {
            return self.update_cost(slot);
        }
        if is_free && bot.cycle.closes_with(&bot.core) {
            self.board.awake -= 1;
            return self.update_cost(slot);
        }
        let next = bot.op(self.code);
        if is_free && next.is_private {
            bot.core.due = next.cycles;
            bot.run_ahead(self.last_step.min(self.now + SPOKES / 2), self.code);
        } else {
            self.update_cost(slot);
        }
        self.board.wheel.schedule(slot, self.board.bots[slot].deadline(), self.now);
    }

    /// Recomputes the cost of the instruction at the pointer.
    #[inline(always)]
    pub fn update_cost(&mut self, slot: Slot) {
        let bot = &self.board.bots[slot];
        let op = bot.op(self.code);
        if op.cost_is_exposed {
            self.board.onlookers.add(bot.forward_cell(), bot.core.heading, op.looks_at);
        }
        self.board.bots[slot].core.due = self.board.cost(&self.board.bots[slot], op, self.code);
    }

    #[inline(always)]
    pub fn execute(&mut self, slot: Slot, op: &Op) -> Result<(), Cause> {
        let bot = &self.board.bots[slot];
        let ahead = bot.forward_cell();
        self.board.onlookers.add(ahead, bot.core.heading, op.looks_at);
        let front = self.board.occupant(ahead);
        let other = &self.board.bots[front];
        let read = |index: usize| {
            let source = op.sources[index];
            source.read(&if source.remote { other } else { bot }.core.values)
        };
        let a = read(0);
        let b = read(1);
        let target = op.sources[0];
        match op.opcode {
            Opcode::Tapout => return Err(Cause::Tapout),
            Opcode::Move if bot.core.values[MOBILE] == 0 => return Err(Cause::Immobile),
            Opcode::Move if front == NOBODY => {
                self.before_changing(slot, slot, Aspects::OCCUPANT);
                self.before_changing_cell(slot, ahead, Aspects::OCCUPANT);
                self.board.move_forward(slot);
            }
            Opcode::Move => {}
            Opcode::Scan if bot.knows(InstructionSet::Advanced) => {
                let seen = i16::from(front != NOBODY) + i16::from(other.team == bot.team);
                self.write(slot, front, target, seen);
            }
            Opcode::Scan if self.code.rules == Ruleset::Manual => return Err(Cause::ScanNeedsAdvanced),
            Opcode::Scan => {}
            Opcode::Trans => self.transfer(slot, front, a, b)?,
            Opcode::Create => self.create(slot, front, [a, b, read(2)])?,
            Opcode::Add | Opcode::Sub | Opcode::Set => self.write(slot, front, target, arithmetic(op.opcode, a, b)),
            Opcode::Comp | Opcode::Jump | Opcode::Bjump | Opcode::Turn => {
                return self.board.bots[slot].compute(op, a, b, self.code);
            }
        }
        self.board.bots[slot].advance(1, self.code)
    }

    #[inline(always)]
    fn write(&mut self, slot: Slot, front: Slot, target: DecodedOperand, value: i16) {
        let owner = if target.remote { front } else { slot };
        let bot = &mut self.board.bots[owner];
        if target.index() != ACTIVE {
            bot.core.values[target.index()] = value;
        } else if owner != NOBODY && bot.core.values[ACTIVE] != value {
            self.set_active(slot, owner, value);
        }
    }

    /// Changes `#active`, which may start or stop the bot.
    fn set_active(&mut self, actor: Slot, slot: Slot, value: i16) {
        self.before_changing(actor, slot, Aspects::ACTIVE);
        let next_turn = self.next_turn(actor, slot);
        let by = self.board.bots[actor].id;
        let bot = &mut self.board.bots[slot];
        if bot.is_active() == (value > 0) {
            bot.core.values[ACTIVE] = value;
            return;
        }
        bot.rewind(next_turn, self.code);
        bot.set_active(value, next_turn);
        if value > 0 {
            self.board.awake += 1;
            self.board.wheel.schedule(slot, bot.next_visit(next_turn), self.now);
            self.report(slot, Event::Activated { by });
        } else {
            self.board.awake -= 1;
            self.report(slot, Event::Deactivated { by });
        }
    }

    /// The step of a bot's next turn, as seen during the turn of `actor`.
    pub fn next_turn(&self, actor: Slot, slot: Slot) -> Time {
        let still_to_come = slot > actor && Time::from(self.board.bots[slot].born) < self.now;
        self.now + Time::from(!still_to_come)
    }

    #[inline(always)]
    fn transfer(&mut self, slot: Slot, front: Slot, from: i16, to: i16) -> Result<(), Cause> {
        let bot = &self.board.bots[slot];
        let other = &self.board.bots[front];
        if !bot.knows(InstructionSet::Advanced) {
            return Err(Cause::TransNeedsAdvanced);
        }
        let bank = bot.banks[bot.bank_index(from).ok_or(Cause::NoBankToSend)?];
        let Some(index) = other.bank_index(to).filter(|&index| other.banks[index] != bank) else { return Ok(()) };
        self.before_changing(slot, front, Aspects::BANKS);
        let next_turn = self.next_turn(slot, front);
        let other = &mut self.board.bots[front];
        other.rewind(next_turn, self.code);
        other.replace_bank(index, bank, self.code);
        if other.is_active() {
            self.board.wheel.schedule(front, other.next_visit(next_turn), self.now);
        }
        if O::WATCHING {
            let team = usize::from(other.team);
            let core = other.core;
            if let Some(origin) = bank.origin().filter(|origin| origin.team != team) {
                self.report(front, Event::Infected { by: origin.team, bank: index + 1 });
            }
            if usize::from(core.bank) == index && core.due > 0 {
                self.report_reached(front);
            }
        }
        Ok(())
    }

    fn create(&mut self, slot: Slot, front: Slot, build: [i16; 3]) -> Result<(), Cause> {
        let parent = &self.board.bots[slot];
        let [set, banks, mobile] = build;
        let require = |holds: bool, cause| if holds { Ok(()) } else { Err(cause) };
        require(parent.knows(InstructionSet::Super), Cause::CreateNeedsSuper)?;
        require((0..=InstructionSet::Super as i16).contains(&set), Cause::ChildInstructionSet)?;
        require((1..=MAX_BANKS as i16).contains(&banks), Cause::ChildBanks)?;
        require((0..=1).contains(&mobile), Cause::ChildMobility)?;
        if front == NOBODY {
            let mut child =
                Bot::new(self.board.births + 1, parent.team, parent.forward_cell(), parent.core.heading, build);
            child.born = self.now as u32;
            let event = Event::Born { parent: parent.id };
            self.before_changing_cell(slot, child.cell, Aspects::OCCUPANT);
            let child = self.board.add(child);
            self.report(child, event);
        }
        Ok(())
    }

    #[cold]
    fn tap_out(&mut self, slot: Slot, cause: Cause, at: Option<SourceLine>) {
        self.report(slot, Event::TappedOut { cause, at });
        self.before_changing(slot, slot, Aspects::OCCUPANT);
        self.board.remove(slot);
    }

    #[inline]
    fn report_reached(&mut self, slot: Slot) {
        if self.observer.detail() == Detail::Instructions
            && let Some(line) = self.board.bots[slot].source_line(self.code)
        {
            self.report(slot, Event::Reached(line));
        }
    }

    #[inline]
    fn report(&mut self, slot: Slot, event: Event) {
        if O::WATCHING {
            let Bot { id, team, cell, .. } = self.board.bots[slot];
            let step = self.now as u32;
            let team = team.into();
            let row = cell.row();
            let column = cell.column();
            self.interrupted |= self.observer.notice(Happening { step, bot: id, team, row, column, event }).is_break();
        }
    }
}
