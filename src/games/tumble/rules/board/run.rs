//! Balls falling through the board.

use std::fmt::{self, Display, Formatter};

use super::{Below, Board, Part, Peg, Side};
use crate::games::tumble::rules::program::Run;
use crate::games::tumble::{Balls, Colour, Outcome};

/// A ball has lost contact with the parts, which the rules forbid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum FreeFall {
    /// It came to this peg, which is empty or holds a gear.
    NoPart(Peg),
    /// The part on this peg sent it into the side wall.
    OffTheSide(Peg),
}

impl FreeFall {
    /// Where it happened.
    pub fn peg(self) -> Peg {
        let (Self::NoPart(peg) | Self::OffTheSide(peg)) = self;
        peg
    }

    pub(crate) fn cause(self) -> &'static str {
        match self {
            Self::NoPart(_) => "no part takes the ball there",
            Self::OffTheSide(_) => "the ball leaves by the side of the board",
        }
    }
}

impl Display for FreeFall {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let peg = self.peg();
        write!(f, "free fall at {peg} ({},{}): {}", peg.x(), peg.y(), self.cause())
    }
}

/// What becomes of a ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// It trips the lever that releases this colour, and joins the output.
    Lever(Colour),
    /// The interceptor on this peg holds it.
    Interceptor(Peg),
    /// It falls freely.
    FreeFall(FreeFall),
}

/// The path of one ball, from top to bottom.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Path {
    /// The pegs of the parts that it meets, one in each row from the top.
    pub pegs: Vec<Peg>,
    pub ending: Ending,
}

/// The peg that a ball of this colour meets first, and the side from which it comes.
pub(super) fn entrance(colour: Colour) -> (Peg, Side) {
    (Peg::entry(colour), Side::BOTH[colour as usize])
}

/// The next peg of a ball that leaves `peg` on `side`, or else its ending.
pub(super) fn onward(peg: Peg, side: Side) -> Result<Peg, Ending> {
    match peg.below(side) {
        Below::Peg(next) => Ok(next),
        Below::Lever(colour) => Err(Ending::Lever(colour)),
        Below::Wall => Err(Ending::FreeFall(FreeFall::OffTheSide(peg))),
    }
}

impl Board {
    /// Lets one ball fall, turning the bits that it meets.
    pub(crate) fn drop_ball(&mut self, colour: Colour) -> Path {
        let (mut peg, mut from) = entrance(colour);
        let mut pegs = Vec::with_capacity(Peg::SPAN.into());
        let ending = loop {
            let Some(part) = self.get(peg).filter(|&part| part != Part::Gear) else {
                break Ending::FreeFall(FreeFall::NoPart(peg));
            };
            let to = match part {
                Part::Ramp(side) => Some(side),
                Part::Crossover => Some(from.opposite()),
                Part::Bit(side) | Part::GearBit(side) => {
                    self.turn(peg);
                    Some(side.opposite())
                }
                Part::Interceptor | Part::Gear => None,
            };
            pegs.push(peg);
            let Some(to) = to else { break Ending::Interceptor(peg) };
            match onward(peg, to) {
                Ok(next) => {
                    peg = next;
                    from = to.opposite();
                }
                Err(ending) => break ending,
            }
        };
        Path { pegs, ending }
    }

    /// Presses the `start` lever, and goes on until a ball is intercepted or a lever finds its colour used up.
    ///
    /// The bits stay as the balls leave them. Interceptors are numbered from 0 in reading order.
    pub fn run(&mut self, balls: Balls, start: Colour) -> Result<Outcome, FreeFall> {
        self.run_watching(balls, start, |_| {})
    }

    /// Like [`Self::run`], but calls `tripped` for each lever that a ball trips.
    pub(super) fn run_watching(
        &mut self,
        balls: Balls,
        start: Colour,
        mut tripped: impl FnMut(Colour),
    ) -> Result<Outcome, FreeFall> {
        let mut run = Run::new(balls, start, self.memory());
        while let Some(path) = self.release(&mut run) {
            match path.ending {
                Ending::Lever(lever) => tripped(lever),
                Ending::Interceptor(_) => {}
                Ending::FreeFall(fall) => return Err(fall),
            }
        }
        Ok(Outcome { memory: self.memory(), ..run.outcome })
    }

    /// Lets the next ball of a run fall, unless the run is over. It is for the caller to stop at a free fall, and to
    /// read the memory off the board.
    pub(crate) fn release(&mut self, run: &mut Run) -> Option<Path> {
        if run.is_over() {
            return None;
        }
        let colour = run.lever;
        run.balls[colour] -= 1;
        let path = self.drop_ball(colour);
        match path.ending {
            Ending::Lever(lever) => {
                run.outcome.output.push(colour);
                run.lever = lever;
            }
            Ending::Interceptor(peg) => {
                let number = self.interceptors().take_while(|&other| other != peg).count();
                run.outcome.intercepted = Some((number as u8, colour));
            }
            Ending::FreeFall(_) => {}
        }
        Some(path)
    }

    /// The interceptors, in the order of their numbers.
    pub(crate) fn interceptors(&self) -> impl Iterator<Item = Peg> {
        self.parts().filter(|&(_, part)| part == Part::Interceptor).map(|(peg, _)| peg)
    }
}
