//! One run, a part at a time.

use super::super::program::{Run, Target};
use super::super::view::{Ball, Stop};
use super::super::work::Work;
use super::super::{Colour, Ending, FreeFall, Memory, Outcome, Part};
use crate::machine::Progress;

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

pub struct Trial {
    /// With its bits as the balls have turned them so far.
    pub work: Work,
    pub run: Run,
    flight: Option<Flight>,
    /// A ball that was caught, or that fell.
    stranded: Option<Ball>,
    pub fall: Option<FreeFall>,
}

impl Trial {
    pub fn new(work: Work, run: Run) -> Self {
        let mut trial = Self { work, run, flight: None, stranded: None, fall: None };
        trial.release();
        trial
    }

    pub fn is_over(&self) -> bool {
        self.flight.is_none()
    }

    pub fn outcome(&self) -> Outcome {
        let memory = self.work.board().map_or(self.run.outcome.memory, |board| board.memory());
        Outcome { memory, ..self.run.outcome }
    }

    pub fn ball(&self, progress: Progress) -> Option<Ball> {
        let flying = |Flight { colour, stops, next, .. }: &Flight| Ball {
            colour: *colour,
            from: stops[next - 1],
            to: stops[*next],
            progress,
        };
        self.flight.as_ref().map(flying).or(self.stranded)
    }

    fn release(&mut self) {
        let (colour, mut after) = (self.run.lever, self.run);
        let way = match &self.work {
            Work::Board(board) => board.clone().release(&mut after).map(|path| {
                let pegs = path.steps.iter().map(|step| Stop::Peg(step.peg));
                let (last, fall) = match path.ending {
                    Ending::Lever(lever) => (Some(Stop::Lever(lever)), None),
                    Ending::FreeFall(fall @ FreeFall::NoPart(peg)) => (Some(Stop::Peg(peg)), Some(fall)),
                    Ending::FreeFall(fall) => (None, Some(fall)),
                    Ending::Interceptor(_) => (None, None),
                };
                (pegs.chain(last).collect::<Vec<_>>(), fall)
            }),
            Work::Program(program) => after.drop_ball(program).map(|fall| {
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
        let (stop, memory) = (flight.stops[flight.next], &mut self.run.outcome.memory);
        match (stop, &mut self.work) {
            (Stop::Peg(peg), Work::Board(board)) if matches!(board.get(peg), Some(Part::Bit(_) | Part::GearBit(_))) => {
                board.turn(peg)
            }
            (Stop::Instruction(index), Work::Program(program)) => {
                *memory = Memory::new(memory.bits() ^ 1 << program.instructions()[index].address, memory.len());
            }
            _ => {}
        }
        flight.next += 1;
        if flight.next < flight.stops.len() {
            self.flight = Some(flight);
            return None;
        }
        (self.run, self.fall) = (flight.after, flight.fall);
        if self.fall.is_some() || self.run.outcome.intercepted.is_some() {
            self.stranded = Some(Ball { colour: flight.colour, from: stop, to: stop, progress: Progress::DONE });
        } else {
            self.release();
        }
        Some((flight.colour, flight.stops))
    }
}

#[cfg(test)]
mod tests {
    use super::super::super::work::{program_of, puzzle_shelf};
    use super::super::super::{Board, Puzzle};
    use super::*;

    #[test]
    fn a_part_at_a_time_ends_as_all_at_once_does() {
        for name in puzzle_shelf().names() {
            let puzzle: Puzzle = puzzle_shelf().read(&name).unwrap().text.parse().unwrap();
            let case = puzzle.cases().last().unwrap();
            let board = puzzle.solution().unwrap().parse::<Board>().unwrap().set_for(case);
            let whole = board.clone().run(case.balls, case.start).unwrap();
            for work in [Work::Program(program_of(&board, case.start, case.start).unwrap()), Work::Board(board)] {
                let mut trial = Trial::new(work.clone(), Run::new(case.balls, case.start, work.memory()));
                while !trial.is_over() {
                    trial.advance();
                }
                assert_eq!(trial.outcome(), whole, "{name}");
            }
        }
    }
}
