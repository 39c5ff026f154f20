//! A bot's state, and the instructions that it can execute without touching the board.

use super::code::{ACTIVE, BANK_PLACES, BANKS, BankId, Code, INSTRUCTION_SET, MOBILE, Op, Span, VALUES};
use super::sleep::Cycle;
use super::{Cause, SourceLine, Time};
use crate::games::dojo::rules::board::Cell;
use crate::games::dojo::rules::language::{CYCLES_PER_INSTRUCTION_SENT, MAX_BANKS, Opcode, create_cycles};
use crate::games::dojo::{Heading, InstructionSet, Ruleset};

/// The part of a bot's state that private instructions change: those that no other bot can affect or observe.
#[derive(Clone, Copy)]
pub(super) struct Core {
    pub values: [i16; VALUES],
    /// While the bot is active, its turn in step `t` is cycle `t - since` of its instruction.
    /// While it is not, this is the cycle that it will resume with.
    pub since: Time,
    /// The current instruction's cost in cycles when last computed, or 0 before the bot's first turn.
    pub due: u32,
    /// The code of the bank that the pointer is in.
    pub span: Span,
    /// The pointer, counted from 0.
    pub position: u32,
    pub bank: u8,
    pub heading: Heading,
}

/// A bot: its execution state, its banks and its place on the board.
#[derive(Clone, Copy)]
pub(super) struct Bot {
    pub core: Core,
    pub cell: Cell,
    pub team: u8,
    pub on_board: bool,
    /// Whether a bank has been replaced since the bot last acted, so that its deadline may be too early.
    pub rewritten: bool,
    pub born: u32,
    pub banks: [BankId; BANK_PLACES],
    pub cycle: Cycle,
    pub id: u64,
    /// The core as it was before the bot last ran ahead.
    checkpoint: Core,
}

impl Bot {
    /// An inactive bot with blank banks, given its instruction set, its number of banks and its mobility.
    pub fn new(id: u64, team: u8, cell: Cell, heading: Heading, [set, banks, mobile]: [i16; 3]) -> Self {
        let mut values = [0; VALUES];
        values[INSTRUCTION_SET] = set;
        values[BANKS] = banks;
        values[MOBILE] = mobile;
        let core = Core { values, since: 1, due: 0, span: Span::default(), position: 0, bank: 0, heading };
        let banks = [BankId::BLANK; BANK_PLACES];
        Self {
            core,
            cell,
            team,
            on_board: true,
            rewritten: true,
            banks,
            id,
            born: 0,
            cycle: Cycle::UNKNOWN,
            checkpoint: core,
        }
    }

    #[inline]
    pub fn is_active(&self) -> bool {
        self.core.values[ACTIVE] > 0
    }

    #[inline]
    pub fn knows(&self, set: InstructionSet) -> bool {
        self.core.values[INSTRUCTION_SET] >= set as i16
    }

    #[inline]
    pub fn forward_cell(&self) -> Cell {
        self.cell.neighbour(self.core.heading)
    }

    /// The index of the bank with this number, if the bot has it.
    #[inline]
    pub fn bank_index(&self, number: i16) -> Option<usize> {
        (1..=self.core.values[BANKS]).contains(&number).then(|| number as usize - 1)
    }

    pub fn current_bank(&self) -> BankId {
        self.banks[usize::from(self.core.bank)]
    }

    pub fn source_line(&self, code: &Code) -> Option<SourceLine> {
        code.source_line(self.current_bank(), self.core.position)
    }

    #[inline]
    pub fn has_instruction(&self) -> bool {
        self.core.position < self.core.span.length
    }

    /// The instruction at the pointer, which must exist.
    #[inline]
    pub fn op<'a>(&self, code: &'a Code) -> &'a Op {
        &code.ops[(self.core.span.start + self.core.position) as usize]
    }

    #[inline]
    pub fn deadline(&self) -> Time {
        self.core.since + Time::from(self.core.due)
    }

    /// The first step in which a bot that has just been tampered with may do more than wait.
    #[inline]
    pub fn next_visit(&self, next_turn: Time) -> Time {
        if self.has_instruction() { self.deadline().max(next_turn) } else { next_turn }
    }

    pub fn replace_bank(&mut self, index: usize, bank: BankId, code: &Code) {
        self.banks[index] = bank;
        self.rewritten = true;
        self.core.span = code.span(self.current_bank());
    }

    /// Sets `#active`, and stops or starts the bot's clock.
    #[inline]
    pub fn set_active(&mut self, value: i16, next_turn: Time) {
        if self.is_active() != (value > 0) {
            self.core.since = next_turn - self.core.since;
        }
        self.core.values[ACTIVE] = value;
    }

    #[inline(always)]
    pub fn cost(&self, op: &Op, read: impl Fn(usize) -> i16, code: &Code) -> u32 {
        if !op.cost_varies {
            let sent = code.span(self.banks[usize::from(op.bank_sent) % BANK_PLACES]).length;
            op.cycles + CYCLES_PER_INSTRUCTION_SENT * sent
        } else if op.opcode == Opcode::Trans {
            let sent = self.bank_index(read(0)).map_or(0, |index| code.span(self.banks[index]).length);
            op.cycles + CYCLES_PER_INSTRUCTION_SENT * sent
        } else {
            create_cycles([read(0), read(1), read(2)], op.cycles, code.rules)
        }
    }

    #[inline]
    pub fn reboot(&mut self, code: &Code) -> Result<(), Cause> {
        self.core.bank = 0;
        self.core.position = 0;
        self.core.span = code.span(self.banks[0]);
        if self.has_instruction() { Ok(()) } else { Err(Cause::DataHunger) }
    }

    #[inline]
    pub fn advance(&mut self, distance: i16, code: &Code) -> Result<(), Cause> {
        self.core.position = self.core.position.wrapping_add_signed(distance.into());
        if self.has_instruction() { Ok(()) } else { self.reboot(code) }
    }

    /// Carries out an instruction that changes nothing but the bot's registers, heading and pointer.
    #[inline(always)]
    pub fn compute(&mut self, op: &Op, a: i16, b: i16, code: &Code) -> Result<(), Cause> {
        let mut distance = 1;
        match op.opcode {
            Opcode::Jump => distance = a,
            Opcode::Comp => distance += i16::from(a == b),
            Opcode::Turn => self.core.heading = self.core.heading.turned(a != 0),
            Opcode::Bjump => return self.bank_jump(a, b, code),
            opcode => self.core.values[op.sources[0].index()] = arithmetic(opcode, a, b),
        }
        self.advance(distance, code)
    }

    #[inline]
    fn bank_jump(&mut self, bank: i16, position: i16, code: &Code) -> Result<(), Cause> {
        match self.bank_index(bank) {
            Some(index) => {
                self.core.bank = index as u8;
                self.core.span = code.span(self.banks[index]);
                self.core.position = u32::MAX;
                self.advance(position, code)
            }
            None if code.rules == Ruleset::Manual && !(1..=MAX_BANKS as i16).contains(&bank) => {
                Err(Cause::ImpossibleBank)
            }
            None => self.reboot(code),
        }
    }

    /// Executes in advance the private instructions that fall due up to step `horizon`. The bot must have just acted,
    /// and have come to a private instruction.
    ///
    /// This is unobservable as long as the bot is [rewound](Self::rewind) before it is modified or displayed.
    #[inline(always)]
    pub fn run_ahead(&mut self, horizon: Time, code: &Code) {
        self.checkpoint = self.core;
        if let Err(step) = self.run_privately(horizon, code) {
            self.replay(step - 1, code);
        }
    }

    /// Undoes the instructions that were executed in advance for step `next_turn` and later.
    #[inline]
    pub fn rewind(&mut self, next_turn: Time, code: &Code) {
        if self.is_active() && self.core.since >= next_turn {
            self.replay(next_turn - 1, code);
        }
    }

    fn replay(&mut self, last_step: Time, code: &Code) {
        // Others may have changed `#active` from one positive value to another meanwhile.
        self.checkpoint.values[ACTIVE] = self.core.values[ACTIVE];
        self.core = self.checkpoint;
        let outcome = self.run_privately(last_step, code);
        debug_assert!(outcome.is_ok(), "these instructions have run once already");
    }

    /// Executes private instructions up to step `horizon`. Fails with the step of one that turns out not to be safe to
    /// execute early.
    #[inline(always)]
    fn run_privately(&mut self, horizon: Time, code: &Code) -> Result<(), Time> {
        let mut op = self.op(code);
        while self.deadline() <= horizon {
            let step = self.deadline();
            let (a, b) = (op.sources[0].read(&self.core.values), op.sources[1].read(&self.core.values));
            self.compute(op, a, b, code).map_err(|_| step)?;
            op = self.op(code);
            self.core.since = step;
            if !op.is_private {
                self.core.due = self.cost(op, |index| op.sources[index].read(&self.core.values), code);
                return if op.cost_is_exposed { Err(step) } else { Ok(()) };
            }
            self.core.due = op.cycles;
        }
        Ok(())
    }
}

/// The result of `add`, `sub` or `set`.
#[inline]
pub(super) fn arithmetic(opcode: Opcode, a: i16, b: i16) -> i16 {
    match opcode {
        Opcode::Add => a.wrapping_add(b),
        Opcode::Sub => a.wrapping_sub(b),
        _ => b,
    }
}
