//! A bout from its start to its end.

use std::fmt::{self, Debug, Formatter};
use std::ops::ControlFlow;
use std::sync::Arc;

use super::bot::Bot;
use super::code::{BankId, Code};
use super::happening::{Observer, Unwatched, Watcher};
use super::population::{MAX_TEAMS, Population};
use super::turn::Run;
use super::{BotView, Detail, Happening, Time};
use crate::games::dojo::rules::board::{Cell, SIDE};
use crate::games::dojo::{InstructionSet, Program, Ruleset, Start};

/// How many steps [`Bout::settled_at`] gives the bots to fall asleep in.
const LOOKAHEAD: Time = 20_000;

/// One fight. Teams are numbered from 0 in the order of their programs, and the first is the oldest.
///
/// A clone shares the code and copies only the bots, so it serves as a snapshot.
#[derive(Clone)]
pub struct Bout {
    pub(super) code: Arc<Code>,
    pub(super) population: Population,
    step: u32,
    limit: u32,
}

/// Why a bout cannot begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoutError {
    /// The number of programs, given here, is too small or too large.
    #[error("a bout takes 1 to 4 bots, not {0}")]
    Teams(usize),
    /// The numbers of starts and of programs differ.
    #[error("each bot needs one start (bots: {programs}, starts: {starts})")]
    Starts {
        /// The number of programs.
        programs: usize,
        /// The number of starts.
        starts: usize,
    },
    /// This start is in the cell of an earlier one.
    #[error("two bots cannot both start in row {}, column {}", .0.row(), .0.column())]
    SharedCell(Start),
}

impl Bout {
    /// The number of rows, and of columns.
    pub const SIDE: u8 = SIDE;
    /// The most programs that a bout takes.
    pub const MAX_TEAMS: usize = MAX_TEAMS;

    /// A bout before its first step, which will end with step `limit` at the latest.
    pub fn new(programs: &[Program], starts: &[Start], rules: Ruleset, limit: u32) -> Result<Self, BoutError> {
        if !(1..=MAX_TEAMS).contains(&programs.len()) {
            return Err(BoutError::Teams(programs.len()));
        }
        if starts.len() != programs.len() {
            return Err(BoutError::Starts { programs: programs.len(), starts: starts.len() });
        }
        let code = Code::new(programs, rules);
        let mut population = Population::new();
        for (team, (program, &start)) in programs.iter().zip(starts).enumerate() {
            if starts[..team].iter().any(|earlier| earlier.cell == start.cell) {
                return Err(BoutError::SharedCell(start));
            }
            let banks = program.banks().len();
            let build = [InstructionSet::Super as i16, banks as i16, 1];
            let mut bot = Bot::new(population.births + 1, team as u8, start.cell, start.heading(), build);
            for index in 0..banks {
                bot.replace_bank(index, BankId::new(team, index), &code);
            }
            bot.set_active(1, 1);
            let slot = population.add(bot);
            population.wheel.schedule(slot, 1, 0);
        }
        Ok(Self { code: Arc::new(code), population, step: 0, limit })
    }

    /// The number of steps run so far.
    pub fn step(&self) -> u32 {
        self.step
    }

    /// The step with which it ends at the latest.
    pub fn limit(&self) -> u32 {
        self.limit
    }

    /// The rules that it is fought under.
    pub fn rules(&self) -> Ruleset {
        self.code.rules
    }

    /// Each team's program.
    pub fn programs(&self) -> &[Program] {
        &self.code.programs
    }

    /// Whether the limit is reached, or at most one of several teams is left.
    pub fn is_over(&self) -> bool {
        self.step == self.limit || self.population.teams_left < self.teams_needed()
    }

    /// The winning team, if several began and only one is left.
    pub fn winner(&self) -> Option<usize> {
        let decided = self.programs().len() > 1 && self.population.teams_left == 1;
        self.census().iter().position(|&bots| decided && bots > 0)
    }

    /// The step of the last change, if the bout has settled: it is undecided, and no bot will ever again come, go or
    /// move, or have a bank or its `#active` changed. Bots may still turn on the spot.
    ///
    /// A bout has settled when all its active bots sleep. To know that as soon as it is so, this runs a copy ahead
    /// until they do or something changes. It gives up after 20,000 steps, as it must for a bot that counts for ever.
    pub fn settled_at(&self) -> Option<u32> {
        if self.population.teams_left < self.teams_needed() {
            return None;
        }
        let mut board = self.population.clone();
        let (now, last_change) = (Time::from(self.step), board.last_change);
        let last_step = now + LOOKAHEAD;
        let mut run =
            Run { board: &mut board, code: &self.code, observer: Unwatched, now, last_step, interrupted: false };
        // Starting afresh makes the answer the same however this step was reached.
        run.wake_all();
        run.run_while(|board| board.last_change == last_change);
        (board.awake == 0 && board.last_change == last_change).then_some(last_change as u32)
    }

    /// How many bots each team has on the board, active or not.
    pub fn census(&self) -> &[usize] {
        &self.population.census[..self.programs().len()]
    }

    /// The bots on the board, oldest first.
    pub fn bots(&self) -> impl DoubleEndedIterator<Item = BotView<'_>> {
        self.population.bots.iter().filter_map(|bot| self.view(bot))
    }

    /// The bot in a cell, counted from 0.
    pub fn bot_at(&self, row: u8, column: u8) -> Option<BotView<'_>> {
        self.view(&self.population.bots[self.population.occupant(Cell::new(row, column)?)])
    }

    /// The bot with this [id](BotView::id), while it is on the board.
    pub fn bot(&self, id: u64) -> Option<BotView<'_>> {
        let bots = &self.population.bots;
        self.view(&bots[bots.binary_search_by_key(&id, |bot| bot.id).ok()?])
    }

    /// Runs to the end of this step, or of the bout if that comes first. A step already past does nothing.
    pub fn run_to(&mut self, step: u32) {
        let _ = self.run(step, Unwatched);
    }

    /// Like [`Self::run_to`], but reports events to `watcher`. If that returns `Break`, the current step is still
    /// completed and reported, and then `Break` is returned.
    pub(crate) fn run_watching(
        &mut self,
        step: u32,
        detail: Detail,
        mut watcher: impl FnMut(Happening) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.run(step, Watcher(detail, &mut watcher))
    }

    fn run(&mut self, step: u32, observer: impl Observer) -> ControlFlow<()> {
        let now = self.step.into();
        let last_step = step.min(self.limit).into();
        let teams_needed = self.teams_needed();
        let mut run =
            Run { board: &mut self.population, code: &self.code, observer, now, last_step, interrupted: false };
        if run.observer.detail() == Detail::Instructions {
            run.wake_all();
        }
        run.run_while(|board| board.teams_left >= teams_needed);
        run.catch_up_all();
        let Run { now, interrupted, .. } = run;
        self.step = now as u32;
        if now < last_step {
            self.rewind_bots(now);
        }
        if interrupted { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Rewinds the bots that have run ahead of `now`, as some have when a bout ends early.
    fn rewind_bots(&mut self, now: Time) {
        for bot in &mut self.population.bots {
            bot.rewind(now + 1, &self.code);
        }
    }

    /// How many teams must be left for the bout to continue. A lone program runs to the limit, even on an empty board.
    fn teams_needed(&self) -> usize {
        if self.programs().len() > 1 { 2 } else { 0 }
    }

    fn view<'a>(&'a self, bot: &'a Bot) -> Option<BotView<'a>> {
        bot.on_board.then_some(BotView { bout: self, bot })
    }
}

impl Debug for Bout {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("Bout").field("step", &self.step).field("census", &self.census()).finish_non_exhaustive()
    }
}
