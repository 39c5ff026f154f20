//! Read-only views of a bot between steps.

use std::fmt::{self, Debug, Formatter};

use super::bot::Bot;
use super::code::{ACTIVE, BANKS, MOBILE};
use super::{Bout, Time};
use crate::games::dojo::rules::language::REGISTERS;
use crate::games::dojo::{Heading, Instruction, InstructionSet};

/// The bank of a team's program that a bot's bank is a copy of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Origin {
    /// The team, from 0.
    pub team: usize,
    /// The bank's number, from 1.
    pub bank: usize,
}

/// A bot's place in its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pointer {
    /// The bank's number, from 1.
    pub bank: usize,
    /// The position in that bank, from 1.
    pub position: usize,
}

/// One of a bot's banks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BankView<'a> {
    /// Where its code comes from. `None` for a new bot's empty bank, or a copy of one.
    pub origin: Option<Origin>,
    /// Its code.
    pub instructions: &'a [Instruction],
}

/// The instruction that a bot is working on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InstructionView<'a> {
    /// The bank that it was written in.
    pub origin: Origin,
    /// The instruction, which knows its line in the source of that team.
    pub instruction: &'a Instruction,
}

/// A bot on the board.
#[derive(Clone, Copy)]
pub struct BotView<'a> {
    pub(super) bout: &'a Bout,
    pub(super) bot: &'a Bot,
}

impl<'a> BotView<'a> {
    /// Its number in the order of birth, from 1.
    pub fn id(self) -> u64 {
        self.bot.id
    }

    /// Its team, which no infection changes.
    pub fn team(self) -> usize {
        self.bot.team.into()
    }

    /// Its row, from 0 at the top.
    pub fn row(self) -> u8 {
        self.bot.cell.row()
    }

    /// Its column, from 0 at the left.
    pub fn column(self) -> u8 {
        self.bot.cell.column()
    }

    /// The way that it faces.
    pub fn heading(self) -> Heading {
        self.bot.core.heading
    }

    /// The value of `#active`.
    pub fn active(self) -> i16 {
        self.bot.core.values[ACTIVE]
    }

    /// Whether it runs, which it does while `#active` is positive.
    pub fn is_active(self) -> bool {
        self.bot.is_active()
    }

    /// The values of `#1` to `#20`.
    pub fn registers(self) -> &'a [i16] {
        &self.bot.core.values[..REGISTERS]
    }

    /// How much of the language it may use.
    pub fn instruction_set(self) -> InstructionSet {
        let known = [InstructionSet::Super, InstructionSet::Advanced].into_iter().find(|&set| self.bot.knows(set));
        known.unwrap_or(InstructionSet::Basic)
    }

    /// Whether it may move.
    pub fn is_mobile(self) -> bool {
        self.bot.core.values[MOBILE] != 0
    }

    /// Whether any of its banks comes from another team's program.
    pub fn is_infected(self) -> bool {
        self.infected_by().is_some()
    }

    /// The team behind the first of its banks that comes from another team's program.
    pub fn infected_by(self) -> Option<usize> {
        self.banks().filter_map(|bank| Some(bank.origin?.team)).find(|&team| team != self.team())
    }

    /// Its banks in order.
    pub fn banks(self) -> impl ExactSizeIterator<Item = BankView<'a>> {
        let banks = self.bot.banks[..self.bot.core.values[BANKS] as usize].iter();
        banks.map(move |&bank| BankView { origin: bank.origin(), instructions: self.bout.code.instructions(bank) })
    }

    /// Its place in its code. There is no instruction there if the bank is empty or has just been cut short.
    pub fn pointer(self) -> Pointer {
        Pointer { bank: usize::from(self.bot.core.bank) + 1, position: self.bot.core.position as usize + 1 }
    }

    /// The instruction at its pointer.
    pub fn instruction(self) -> Option<InstructionView<'a>> {
        let bank = self.bot.current_bank();
        let instruction = self.bout.code.instructions(bank).get(self.bot.core.position as usize)?;
        Some(InstructionView { origin: bank.origin()?, instruction })
    }

    /// The source line that it will report reaching on its first turn, or `None` once it has had that turn.
    pub(crate) fn first_line(self) -> Option<super::SourceLine> {
        self.bot.source_line(&self.bout.code).filter(|_| self.bot.core.due == 0)
    }

    /// How many active turns remain until it acts, if nothing changes: 1 means the next turn. A bot with no instruction
    /// gives 1, since it reboots then.
    pub fn cycles_left(self) -> u32 {
        let Self { bout, bot } = self;
        if !bot.has_instruction() {
            return 1;
        }
        let next_cycle = if bot.is_active() { Time::from(bout.step()) + 1 - bot.core.since } else { bot.core.since };
        let cost = bout.population.cost(bot, bot.op(&bout.code), &bout.code);
        Time::from(cost.max(bot.core.due)).saturating_sub(next_cycle) as u32 + 1
    }
}

impl Debug for BotView<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("BotView").field("id", &self.id()).field("team", &self.team()).finish_non_exhaustive()
    }
}
