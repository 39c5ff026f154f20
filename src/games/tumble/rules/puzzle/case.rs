//! A puzzle's test cases: their inputs, their required results, and descriptions of both.

use super::super::program::{Balls, Colour, Memory, Outcome, Output, Program, Run, low_bits};
use super::{Parts, Puzzle};

/// The longest row of balls that is shown ball by ball.
const LONGEST_ROW: usize = 30;

/// One run that a solution must get right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub(crate) balls: Balls,
    pub(crate) start: Colour,
    /// The puzzle's named bits, all of them.
    pub(crate) before: Memory,
    pub(crate) wanted: Wanted,
}

/// The required result of a run. Anything left unspecified is not checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Wanted {
    pub output: Option<Output>,
    /// The addresses that matter, as a bit each.
    pub mask: u64,
    /// Their values.
    pub bits: u64,
    pub interception: Option<Interception>,
    /// The interceptor that must catch the ball, by its place in [`Puzzle::catchers`].
    pub catcher: Option<u8>,
}

/// Whether a run must end at an interceptor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Interception {
    None,
    Any,
    Of(Colour),
}

/// The first way in which a run fails its case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mismatch {
    /// This reached the tray instead.
    Output(Output),
    /// The bits ended like this instead.
    Memory(Memory),
    /// A ball of this colour was intercepted instead, or none was.
    Intercepted(Option<Colour>),
    /// The ball was caught by the interceptor with this number instead.
    Interceptor(u8),
}

impl Wanted {
    /// Whether the run may end with a ball of this colour in an interceptor, or with none.
    pub fn allows_ending(&self, caught: Option<Colour>) -> bool {
        self.interception.is_none_or(|interception| match interception {
            Interception::None => caught.is_none(),
            Interception::Any => caught.is_some(),
            Interception::Of(colour) => caught == Some(colour),
        })
    }

    /// Whether the interceptor with this number may be the one.
    pub fn allows_catcher(&self, number: usize) -> bool {
        self.catcher.is_none_or(|catcher| usize::from(catcher) == number)
    }

    /// Whether the ball at this place in the tray, counting from 0, may have this colour.
    pub fn allows_ball(&self, index: usize, colour: Colour) -> bool {
        self.output.as_ref().is_none_or(|output| output.get(index) == Some(colour))
    }

    pub fn allows_bits(&self, bits: u64) -> bool {
        bits & self.mask == self.bits
    }
}

impl Case {
    /// Runs a program with this case's balls, lever and bits.
    pub fn run(&self, program: &Program) -> Outcome {
        self.begin(program).finish(program)
    }

    /// The most balls that a right run can have in the tray.
    pub(crate) fn length(&self) -> usize {
        self.wanted.output.map_or(usize::from(self.balls.blue) + usize::from(self.balls.red), |output| output.len())
    }

    pub(crate) fn begin(&self, program: &Program) -> Run {
        Run::new(self.balls, self.start, program.memory().overlaid(self.before))
    }

    /// False if it is plain, without a search, that no solution with these parts can pass.
    pub(crate) fn is_possible(&self, parts: Parts) -> bool {
        let can_catch = |colour| parts.interceptors > 0 && self.wanted.allows_ending(Some(colour));
        let mut waiting = self.balls;
        let mut levers = vec![self.start];
        let allowed = || Vec::from_iter(Colour::BOTH.into_iter().filter(|&lever| parts.allows_lever(lever)));
        let Some(output) = self.wanted.output else {
            return self.wanted.allows_ending(None)
                || Colour::BOTH.into_iter().any(|it| waiting[it] > 0 && can_catch(it));
        };
        for colour in output.iter() {
            if !levers.contains(&colour) || waiting[colour] == 0 {
                return false;
            }
            waiting[colour] -= 1;
            levers = allowed();
        }
        levers
            .into_iter()
            .any(|last| if waiting[last] == 0 { self.wanted.allows_ending(None) } else { can_catch(last) })
    }

    /// Whether a run ended as it should.
    pub fn check(&self, outcome: &Outcome) -> Result<(), Mismatch> {
        let caught = outcome.intercepted.map(|(_, colour)| colour);
        if self.wanted.output.is_some_and(|output| output != outcome.output) {
            Err(Mismatch::Output(outcome.output))
        } else if !self.wanted.allows_ending(caught) {
            Err(Mismatch::Intercepted(caught))
        } else if let Some((number, _)) = outcome.intercepted.filter(|it| !self.wanted.allows_catcher(it.0.into())) {
            Err(Mismatch::Interceptor(number))
        } else if !self.wanted.allows_bits(outcome.memory.bits()) {
            Err(Mismatch::Memory(outcome.memory))
        } else {
            Ok(())
        }
    }
}

impl Puzzle {
    /// Describes the registers at a case's start, such as `A=3 B=0`, if the puzzle has any.
    pub(crate) fn registers_before(&self, case: &Case) -> Option<String> {
        self.values(case.before, u64::MAX)
    }

    /// Describes a case's inputs, such as `A=3, 5 blue, 2 red, start blue`.
    pub(crate) fn given(&self, case: &Case) -> String {
        let mut phrases = Vec::from_iter(self.registers_before(case));
        let colours = Colour::BOTH.into_iter().filter(|&colour| case.balls[colour] > 0 || colour == case.start);
        phrases.extend(colours.map(|colour| format!("{} {colour}", case.balls[colour])));
        phrases.push(format!("start {}", case.start));
        phrases.join(", ")
    }

    /// Describes a case's required result, such as `output bbr, A=8, blue caught`.
    pub(crate) fn wanted(&self, case: &Case) -> String {
        let Wanted { output, mask, bits, interception, catcher } = case.wanted;
        let place = catcher.map_or(String::new(), |number| format!(" at {}", self.catchers[usize::from(number)]));
        let ending = interception.map(|interception| match interception {
            Interception::None => catch(None),
            Interception::Any => format!("a ball caught{place}"),
            Interception::Of(colour) => catch(Some(colour)) + &place,
        });
        let values = self.values(Memory::new(bits, self.named_bits()), mask);
        Vec::from_iter(output.as_ref().map(tray).into_iter().chain(values).chain(ending)).join(", ")
    }

    /// Describes the wrong result that a run gave, such as `A=7`.
    pub(crate) fn instead(&self, case: &Case, mismatch: &Mismatch) -> String {
        match *mismatch {
            Mismatch::Output(output) => tray(&output),
            Mismatch::Memory(memory) => self.values(memory, case.wanted.mask).unwrap_or_default(),
            Mismatch::Intercepted(caught) => catch(caught),
            Mismatch::Interceptor(number) => match self.catchers.get(usize::from(number)) {
                Some(peg) => format!("a ball caught at {peg}"),
                None => "a ball caught elsewhere".into(),
            },
        }
    }

    /// Describes the values of the registers that overlap `mask`, or returns `None` if none does.
    pub(crate) fn values(&self, memory: Memory, mask: u64) -> Option<String> {
        let shown = self.registers.iter().filter(|it| mask >> it.addresses.start & low_bits(it.addresses.len()) != 0);
        let values: Vec<_> = shown.map(|it| format!("{}={}", it.name, memory.register(it.addresses.clone()))).collect();
        (!values.is_empty()).then(|| values.join(" "))
    }
}

fn catch(caught: Option<Colour>) -> String {
    caught.map_or("none caught".into(), |colour| format!("{colour} caught"))
}

fn tray(output: &Output) -> String {
    if output.is_empty() { "no output".into() } else { format!("output {}", in_short(output)) }
}

/// Formats an output. A long one is run-length encoded, like `20b 20r`, if that is shorter.
pub(super) fn in_short(output: &Output) -> String {
    let letters: Vec<char> = output.iter().map(Colour::letter).collect();
    let runs: Vec<_> = letters.chunk_by(|a, b| a == b).map(|run| format!("{}{}", run.len(), run[0])).collect();
    let runs = runs.join(" ");
    if output.len() > LONGEST_ROW && runs.len() < output.len() { runs } else { output.to_string() }
}
