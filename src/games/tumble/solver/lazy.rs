//! The search for a puzzle: run the cases, fix a jump when a ball first needs it, and give up at the first wrong ball.

use std::ops::ControlFlow;

use super::draft::{Budget, Draft, Exit, Place};
use super::flow::Windows;
use super::walk::{Step, Tree};
use crate::games::tumble::rules::program::{Balls, Colour};
use crate::games::tumble::rules::puzzle::{Case, Puzzle};

const BLUE: Place = Place::lever(Colour::Blue);
const RED: Place = Place::lever(Colour::Red);

/// A puzzle's cases, made ready for searching.
pub struct PreparedCases {
    /// The shortest first, since they show a fault after the fewest choices.
    cases: Vec<Case>,
    windows: Option<Windows>,
    /// How many interceptors the cases name.
    catchers: u8,
}

impl PreparedCases {
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut cases = puzzle.cases().to_vec();
        cases.sort_by_key(Case::length);
        Self { windows: Windows::new(&cases), cases, catchers: puzzle.catchers().len() as u8 }
    }

    /// Whether a search without gears can look ahead, which makes it far quicker than one with them.
    pub fn can_look_ahead(&self) -> bool {
        self.windows.is_some()
    }
}

/// How far the cases have been run.
#[derive(Clone, Copy)]
struct Cursor {
    case: u16,
    /// The balls in the tray.
    arrived: u16,
    waiting: Balls,
    /// The colour of the falling ball, and where it is.
    colour: Colour,
    exit: Exit,
    memory: u32,
}

/// A draft, and a ball at one of its open exits.
#[derive(Clone, Copy)]
pub struct Node {
    draft: Draft,
    cursor: Cursor,
}

/// Why running the cases on a draft stopped.
enum Halt {
    AtOpenExit,
    Passed,
    Failed,
}

/// The tree of drafts for a puzzle, which branches only where a ball reaches an open exit.
pub struct Lazy<'a> {
    cases: &'a [Case],
    windows: Option<&'a Windows>,
    budget: Budget,
    first: Draft,
}

impl<'a> Lazy<'a> {
    pub fn new(prepared: &'a PreparedCases, budget: Budget) -> Self {
        // The cases tell only the named interceptors apart, and any of those will do where none is named.
        let budget = Budget { interceptors: budget.interceptors.min(prepared.catchers.max(1)), ..budget };
        Self {
            cases: &prepared.cases,
            windows: prepared.windows.as_ref().filter(|_| budget.gear_bits < 2),
            budget,
            first: Draft::new(&budget),
        }
    }

    /// The tree of the ways to finish a draft.
    pub fn starting_from(self, first: Draft) -> Self {
        Self { first, ..self }
    }

    #[cfg(test)]
    pub fn without_looking_ahead(self) -> Self {
        Self { windows: None, ..self }
    }

    /// Lets balls fall until there is a choice to make, or none is left.
    #[inline]
    fn run(&self, draft: &Draft, cursor: &mut Cursor) -> Halt {
        loop {
            let mut place = draft.jump(cursor.exit);
            while let Some(part) = place.part() {
                let bit = 1 << draft.address(part);
                cursor.memory ^= bit;
                cursor.exit = Exit::of(part, cursor.memory & bit != 0);
                place = draft.jump(cursor.exit);
            }
            let halt = match place {
                Place::OPEN => return Halt::AtOpenExit,
                BLUE | RED => self.land(cursor, if place == BLUE { Colour::Blue } else { Colour::Red }),
                _ if !self.may_catch(cursor, place) => return Halt::Failed,
                _ => self.end_case(cursor, Some(cursor.colour)),
            };
            if let ControlFlow::Break(halt) = halt {
                return halt;
            }
        }
    }

    fn may_catch(&self, cursor: &Cursor, interceptor: Place) -> bool {
        self.cases[usize::from(cursor.case)].wanted.allows_catcher(interceptor.index() - Place::INTERCEPTOR.index())
    }

    #[inline]
    fn land(&self, cursor: &mut Cursor, lever: Colour) -> ControlFlow<Halt> {
        let wanted = &self.cases[usize::from(cursor.case)].wanted;
        // The colour was checked on release, so only an extra ball can be wrong here.
        if wanted.output.as_ref().is_some_and(|output| output.len() == usize::from(cursor.arrived)) {
            return ControlFlow::Break(Halt::Failed);
        }
        cursor.arrived += 1;
        if cursor.waiting[lever] == 0 { self.end_case(cursor, None) } else { self.release(cursor, lever) }
    }

    #[inline]
    fn release(&self, cursor: &mut Cursor, colour: Colour) -> ControlFlow<Halt> {
        let wanted = &self.cases[usize::from(cursor.case)].wanted;
        let fits = match wanted.output.as_ref().map(|output| output.get(cursor.arrived.into())) {
            None => true,
            Some(Some(next)) => next == colour,
            Some(None) => self.budget.interceptors > 0 && wanted.allows_ending(Some(colour)),
        };
        cursor.waiting[colour] -= 1;
        cursor.colour = colour;
        cursor.exit = Exit::entry(colour);
        if fits { ControlFlow::Continue(()) } else { ControlFlow::Break(Halt::Failed) }
    }

    /// Checks the case that has ended, and goes on to the next one that has a ball to release.
    fn end_case(&self, cursor: &mut Cursor, caught: Option<Colour>) -> ControlFlow<Halt> {
        let index = usize::from(cursor.case);
        if passes(&self.cases[index], cursor, caught) {
            self.begin_case(cursor, index + 1)
        } else {
            ControlFlow::Break(Halt::Failed)
        }
    }

    fn begin_case(&self, cursor: &mut Cursor, first: usize) -> ControlFlow<Halt> {
        for (index, case) in self.cases.iter().enumerate().skip(first) {
            *cursor = Cursor::new(index, case);
            if case.balls[case.start] > 0 {
                return self.release(cursor, case.start);
            } else if !passes(case, cursor, None) {
                return ControlFlow::Break(Halt::Failed);
            }
        }
        ControlFlow::Break(Halt::Passed)
    }
}

impl Cursor {
    fn new(index: usize, case: &Case) -> Self {
        let colour = case.start;
        let memory = case.before.bits() as u32;
        Self { case: index as u16, arrived: 0, waiting: case.balls, colour, exit: Exit::entry(colour), memory }
    }
}

fn passes(Case { wanted, .. }: &Case, cursor: &Cursor, caught: Option<Colour>) -> bool {
    wanted.output.as_ref().is_none_or(|output| output.len() == usize::from(cursor.arrived))
        && wanted.allows_ending(caught)
        && wanted.allows_bits(cursor.memory.into())
}

impl Tree for Lazy<'_> {
    type Node = Node;

    fn root(&self) -> Option<Step<Node>> {
        let draft = self.first;
        let mut cursor = Cursor::new(0, self.cases.first()?);
        match self.begin_case(&mut cursor, 0).break_value().unwrap_or_else(|| self.run(&draft, &mut cursor)) {
            Halt::AtOpenExit => Some(Step::Fork(Node { draft, cursor })),
            Halt::Passed => Some(Step::Solution(draft.finish(&self.budget))),
            Halt::Failed => None,
        }
    }

    fn branch(&self, node: &Node, mut visit: impl FnMut(Step<&Node>) -> ControlFlow<()>) -> ControlFlow<()> {
        let exit = node.cursor.exit;
        node.draft.each_choice(exit, &self.budget, |draft| {
            let mut cursor = node.cursor;
            match self.run(draft, &mut cursor) {
                Halt::Failed => ControlFlow::Continue(()),
                Halt::Passed => visit(Step::Solution(draft.settled(exit).finish(&self.budget))),
                Halt::AtOpenExit => {
                    let next = Node { draft: draft.settled(exit), cursor };
                    let hopeless = self.windows.is_some_and(|windows| windows.overflow(&next.draft));
                    if hopeless { ControlFlow::Continue(()) } else { visit(Step::Fork(&next)) }
                }
            }
        })
    }
}
