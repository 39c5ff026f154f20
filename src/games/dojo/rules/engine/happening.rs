//! The events that a bout reports to an observer.

use std::fmt::{self, Display, Formatter};
use std::ops::ControlFlow;

/// An event, with the step in which it occurred and the bot that it concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Happening {
    pub step: u32,
    pub bot: u64,
    pub team: usize,
    pub row: u8,
    pub column: u8,
    pub event: Event,
}

/// A line in the source of a team's program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct SourceLine {
    pub team: usize,
    pub line: usize,
}

/// What happened to a bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Born {
        parent: u64,
    },
    /// `at` is the instruction that the bot was carrying out, if it had one.
    TappedOut {
        cause: Cause,
        at: Option<SourceLine>,
    },
    /// The bank with this number changed to code from the program of team `by`, which is not the bot's own.
    Infected {
        by: usize,
        bank: usize,
    },
    /// `by` is the id of the bot that did it, which may be this one.
    Deactivated {
        by: u64,
    },
    Activated {
        by: u64,
    },
    /// The pointer came to an instruction, the bot began its first, or a `trans` put a new one under the pointer.
    Reached(SourceLine),
}

/// Why a bot tapped out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cause {
    Tapout,
    DataHunger,
    Immobile,
    ImpossibleBank,
    ScanNeedsAdvanced,
    TransNeedsAdvanced,
    NoBankToSend,
    CreateNeedsSuper,
    ChildInstructionSet,
    ChildBanks,
    ChildMobility,
}

impl Display for Cause {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Tapout => "ran tapout",
            Self::DataHunger => "data hunger: bank 1 is empty",
            Self::Immobile => "move by an immobile bot",
            Self::ImpossibleBank => "bjump to a bank outside 1 to 50",
            Self::ScanNeedsAdvanced => "scan by a Basic bot",
            Self::TransNeedsAdvanced => "trans by a Basic bot",
            Self::NoBankToSend => "trans from a bank it lacks",
            Self::CreateNeedsSuper => "create by a bot that is not Super",
            Self::ChildInstructionSet => "create with a set outside 0 to 2",
            Self::ChildBanks => "create with banks outside 1 to 50",
            Self::ChildMobility => "create with mobility not 0 or 1",
        })
    }
}

/// Which events a watcher is told of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// All but [`Event::Reached`].
    Changes,
    /// All of them. This is slower, since no bot can then run ahead or sleep.
    Instructions,
}

/// Receives the events of a bout as it runs.
pub(super) trait Observer {
    /// When false, all reporting is compiled away.
    const WATCHING: bool;

    fn detail(&self) -> Detail;

    /// Handles one event. `Break` stops the run at the end of the current step.
    fn notice(&mut self, happening: Happening) -> ControlFlow<()>;
}

/// The observer that ignores all events, for running at full speed.
pub(super) struct Unwatched;

impl Observer for Unwatched {
    const WATCHING: bool = false;

    fn detail(&self) -> Detail {
        Detail::Changes
    }

    fn notice(&mut self, _: Happening) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// The observer that hands events to a function.
pub(super) struct Watcher<'a>(pub Detail, pub &'a mut dyn FnMut(Happening) -> ControlFlow<()>);

impl Observer for Watcher<'_> {
    const WATCHING: bool = true;

    fn detail(&self) -> Detail {
        self.0
    }

    fn notice(&mut self, happening: Happening) -> ControlFlow<()> {
        self.1(happening)
    }
}
