//! From a board to its program.

use super::run::{entrance, onward};
use super::{Board, Ending, FreeFall, Part, Peg, Side};
use crate::games::tumble::rules::program::{Instruction, Target};
use crate::games::tumble::{Colour, Program};

/// The program equivalent to a board, and the board's free falls, which a program cannot express.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Translation {
    /// It has an instruction for each bit and gear bit, in reading order, and the board's addresses.
    pub program: Program,
    /// The free falls to which an entry or the exit of a bit leads, whether or not any ball takes that way.
    ///
    /// A program cannot fall freely, so it jumps to its last interceptor instead, which also stops the run. That
    /// interceptor has no other use unless the board has three.
    pub loose_ends: Vec<FreeFall>,
}

/// The board has this many interceptors, which no program can tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board has {0} interceptors, and a program has at most 3")]
pub struct TooManyInterceptors(pub usize);

impl Board {
    /// The program that does what this board does when the `start` lever is pressed.
    pub fn to_program(&self, start: Colour) -> Result<Translation, TooManyInterceptors> {
        self.translate(start, &self.cells(), &Vec::from_iter(self.interceptors()))
    }

    /// The same with the addresses of `cells` and the numbers of `interceptors`, which must hold all the board's.
    pub(crate) fn translate(
        &self,
        start: Colour,
        cells: &[Vec<Peg>],
        interceptors: &[Peg],
    ) -> Result<Translation, TooManyInterceptors> {
        if interceptors.len() > Program::INTERCEPTORS.into() {
            return Err(TooManyInterceptors(interceptors.len()));
        }
        let mut bits: Vec<(Peg, u8)> =
            (0..).zip(cells).flat_map(|(address, cell)| cell.iter().map(move |&peg| (peg, address))).collect();
        bits.sort();

        let mut loose_ends = Vec::new();
        let mut target = |reached: Result<Peg, Ending>| match reached {
            Ok(peg) => Target::Instruction(bits.partition_point(|bit| bit.0 < peg) as u8),
            Err(Ending::Lever(colour)) => Target::Lever(colour),
            Err(Ending::Interceptor(peg)) => {
                Target::Interceptor(interceptors.iter().take_while(|&&other| other != peg).count() as u8)
            }
            Err(Ending::FreeFall(fall)) => {
                if !loose_ends.contains(&fall) {
                    loose_ends.push(fall);
                }
                Target::Interceptor(Program::INTERCEPTORS - 1)
            }
        };
        let entries = Colour::BOTH.map(entrance).map(|(peg, from)| target(self.next_bit(peg, from)));
        let instruction = |&(peg, address): &(Peg, u8)| {
            let exit = |side: Side| onward(peg, side).and_then(|next| self.next_bit(next, side.opposite()));
            let mut jumps = Side::BOTH.map(exit).map(&mut target);
            // In a mixed train, this gear bit may always hold the opposite of the one that gives the cell its value.
            if self.get(peg) != self.get(cells[usize::from(address)][0]) {
                jumps.reverse();
            }
            Instruction { address, jumps }
        };
        let instructions = bits.iter().map(instruction).collect();
        let program = Program::new(start, entries, self.memory_of(cells), instructions);
        Ok(Translation { program: program.expect("balls fall in reading order, past at most 51 bits"), loose_ends })
    }

    /// Follows a ball that comes to `peg` as far as a bit or a gear bit, or else to its ending.
    fn next_bit(&self, peg: Peg, from: Side) -> Result<Peg, Ending> {
        let to = match self.get(peg) {
            Some(Part::Bit(_) | Part::GearBit(_)) => return Ok(peg),
            Some(Part::Interceptor) => return Err(Ending::Interceptor(peg)),
            Some(Part::Gear) | None => return Err(Ending::FreeFall(FreeFall::NoPart(peg))),
            Some(Part::Ramp(side)) => side,
            Some(Part::Crossover) => from.opposite(),
        };
        self.next_bit(onward(peg, to)?, to.opposite())
    }
}
