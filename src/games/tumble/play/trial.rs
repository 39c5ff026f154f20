//! One run, a part at a time.

use super::super::view::{Ball, Stop};
use super::super::{Colour, Ending, FreeFall, Memory, Outcome, Part};
use crate::games::tumble::rules::program::{Run, Target};
use crate::games::tumble::rules::solution::Solution;
use crate::machine::picture::Fraction;

/// The ball that is on its way.
struct Flight {
    colour: Colour,
    stops: Vec<Stop>,
    /// The index of the stop that it is heading for.
    next: usize,
    /// The run as this ball will leave it.
    after: Run,
    fall: Option<FreeFall>,
}

/// A run of the balls that is being shown, on a copy of the solution.
pub struct Trial {
    /// With its bits as the balls have turned them so far.
    pub solution: Solution,
    pub run: Run,
    flight: Option<Flight>,
    /// A ball that was caught, or that fell.
    stranded: Option<Ball>,
    pub fall: Option<FreeFall>,
}

impl Trial {
    pub fn new(solution: Solution, run: Run) -> Self {
        let mut trial = Self { solution, run, flight: None, stranded: None, fall: None };
        trial.release();
        trial
    }

    pub fn is_over(&self) -> bool {
        self.flight.is_none()
    }

    pub fn outcome(&self) -> Outcome {
        let memory = self.solution.board().map_or(self.run.outcome.memory, |board| board.memory());
        Outcome { memory, ..self.run.outcome }
    }

    pub fn ball(&self, progress: Fraction) -> Option<Ball> {
        let flying = |Flight { colour, stops, next, .. }: &Flight| Ball {
            colour: *colour,
            from: stops[next - 1],
            to: stops[*next],
            progress,
        };
        self.flight.as_ref().map(flying).or(self.stranded)
    }

    fn release(&mut self) {
        let colour = self.run.lever;
        let mut after = self.run;
        let way = match &self.solution {
            Solution::Board(board) => board.clone().release(&mut after).map(|path| {
                let pegs = path.pegs.into_iter().map(Stop::Peg);
                let (last, fall) = match path.ending {
                    Ending::Lever(lever) => (Some(Stop::Lever(lever)), None),
                    Ending::FreeFall(fall @ FreeFall::NoPart(peg)) => (Some(Stop::Peg(peg)), Some(fall)),
                    Ending::FreeFall(fall) => (None, Some(fall)),
                    Ending::Interceptor(_) => (None, None),
                };
                (pegs.chain(last).collect::<Vec<_>>(), fall)
            }),
            Solution::Program(program) => after.drop_ball(program).map(|fall| {
                let last = if let Target::Lever(lever) = fall.end { lever } else { colour };
                (fall.instructions().map(Stop::Instruction).chain([Stop::Lever(last)]).collect(), None)
            }),
        };
        self.run.balls = after.balls;
        self.flight = way.map(|(stops, fall)| Flight {
            colour,
            stops: [vec![Stop::Hopper(colour)], stops].concat(),
            next: 1,
            after,
            fall,
        });
    }

    /// Takes the ball to its next stop, and returns its whole way if that was the last.
    pub fn advance(&mut self) -> Option<(Colour, Vec<Stop>)> {
        let mut flight = self.flight.take()?;
        let stop = flight.stops[flight.next];
        let memory = &mut self.run.outcome.memory;
        match (stop, &mut self.solution) {
            (Stop::Peg(peg), Solution::Board(board))
                if matches!(board.get(peg), Some(Part::Bit(_) | Part::GearBit(_))) =>
            {
                board.turn(peg)
            }
            (Stop::Instruction(index), Solution::Program(program)) => {
                *memory = Memory::new(memory.bits() ^ 1 << program.instructions()[index].address, memory.len());
            }
            _ => {}
        }
        flight.next += 1;
        if flight.next < flight.stops.len() {
            self.flight = Some(flight);
            return None;
        }
        self.run = flight.after;
        self.fall = flight.fall;
        if self.fall.is_some() || self.run.outcome.intercepted.is_some() {
            self.stranded = Some(Ball { colour: flight.colour, from: stop, to: stop, progress: Fraction::DONE });
        } else {
            self.release();
        }
        Some((flight.colour, flight.stops))
    }
}

#[cfg(test)]
mod tests {
    use super::super::super::{Board, Puzzle};
    use super::*;
    use crate::games::tumble::roms::puzzle_library;
    use crate::games::tumble::rules::solution::program_of;

    #[test]
    fn a_part_at_a_time_ends_as_all_at_once_does() {
        for name in puzzle_library().names() {
            let puzzle: Puzzle = puzzle_library().read(&name).unwrap().text.parse().unwrap();
            let case = puzzle.cases().last().unwrap();
            let board = puzzle.solution().unwrap().parse::<Board>().unwrap().set_for(&puzzle, case);
            let whole = board.clone().run(case.balls, case.start).unwrap();
            for solution in [Solution::Program(program_of(&board, case.start, None).unwrap()), Solution::Board(board)] {
                let mut trial = Trial::new(solution.clone(), Run::new(case.balls, case.start, solution.memory()));
                while !trial.is_over() {
                    trial.advance();
                }
                assert_eq!(trial.outcome(), whole, "{name}");
            }
        }
    }
}
