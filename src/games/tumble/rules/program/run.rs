//! Running a program, all at once or a ball at a time.

use std::ops::Range;

use super::{Balls, Colour, Memory, Output, Program, Target};

/// The state at the end of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome {
    /// The balls in the tray.
    pub output: Output,
    /// The bits.
    pub memory: Memory,
    /// The number of the interceptor that holds a ball, and that ball's colour.
    pub intercepted: Option<(u8, Colour)>,
}

impl Outcome {
    /// The number held at `addresses`, least significant bit first.
    pub fn register(&self, addresses: Range<usize>) -> u64 {
        self.memory.register(addresses)
    }
}

/// The state of a run between one ball and the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    /// The balls still at the top.
    pub balls: Balls,
    /// The lever that was last pressed or tripped.
    pub lever: Colour,
    pub outcome: Outcome,
}

/// The path of one ball through a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fall {
    /// A lever or an interceptor.
    pub end: Target,
    /// The instructions passed, as a bit set. Jumps only lead forward, so their order is implied.
    passed: u64,
}

impl Fall {
    /// The instructions that the ball passed, in order.
    pub fn instructions(self) -> impl Iterator<Item = usize> {
        (0..Program::MAX_SIZE).filter(move |index| self.passed >> index & 1 == 1)
    }
}

impl Program {
    /// Presses the starting lever, and goes on until a ball is intercepted or a lever finds its colour used up.
    pub fn run(&self, balls: Balls) -> Outcome {
        self.begin(balls).finish(self)
    }

    /// A run in which no ball has fallen yet.
    pub(crate) fn begin(&self, balls: Balls) -> Run {
        Run::new(balls, self.start, self.memory)
    }

    /// Takes a ball to a lever or an interceptor. Returns that, and a bit for each instruction on the way.
    #[inline]
    fn follow(&self, colour: Colour, bits: &mut u64) -> (Target, u64) {
        let mut target = self.entry(colour);
        let mut passed = 0;
        while let Target::Instruction(index) = target {
            let instruction = &self.instructions[usize::from(index)];
            *bits ^= 1 << instruction.address;
            passed |= 1 << index;
            if *bits >> instruction.address & 1 == 1 {
                target = instruction.jumps[1];
            } else {
                // This path is not rare. The hint stops the compiler from using a conditional move, which unlike a
                // predicted branch must wait for the bit.
                std::hint::cold_path();
                target = instruction.jumps[0];
            }
        }
        (target, passed)
    }
}

impl Run {
    pub fn new(balls: Balls, lever: Colour, memory: Memory) -> Self {
        Self { balls, lever, outcome: Outcome { memory, ..Outcome::default() } }
    }

    pub fn is_over(&self) -> bool {
        self.outcome.intercepted.is_some() || self.balls[self.lever] == 0
    }

    /// Lets the next ball fall, unless the run is over.
    #[inline(always)] // As a call it doubles the time of a run.
    pub fn drop_ball(&mut self, program: &Program) -> Option<Fall> {
        if self.is_over() {
            return None;
        }
        let colour = self.lever;
        self.balls[colour] -= 1;
        let (end, passed) = program.follow(colour, &mut self.outcome.memory.bits);
        match end {
            Target::Lever(lever) => {
                self.outcome.output.push(colour);
                self.lever = lever;
            }
            Target::Interceptor(number) => self.outcome.intercepted = Some((number, colour)),
            Target::Instruction(_) => {}
        }
        Some(Fall { end, passed })
    }

    /// Lets all the remaining balls fall.
    #[inline]
    pub fn finish(mut self, program: &Program) -> Outcome {
        while self.drop_ball(program).is_some() {}
        self.outcome
    }
}
