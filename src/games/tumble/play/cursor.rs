//! Where the next part goes. After each one the cursor follows the ball, so that a path is typed as it runs.

use super::super::{Balls, Board, Colour, FreeFall, Part, Peg, Side};
use crate::games::tumble::rules::board::Below;

/// The nearest peg in a direction, wrapping round the board.
pub fn moved(from: Peg, right: i8, down: i8) -> Peg {
    let wrapped = |at: u8, by: i8, steps: i8| (at as i8 + by * steps).rem_euclid(Peg::SPAN as i8) as u8;
    (1..Peg::SPAN as i8)
        .find_map(|steps| Peg::new(wrapped(from.x(), right, steps), wrapped(from.y(), down, steps)))
        .unwrap_or(from)
}

/// The pegs where the balls of these runs first find no part, without repeats.
pub fn loose_ends(runs: impl Iterator<Item = (Board, Balls, Colour)>) -> Vec<Peg> {
    let mut ends: Vec<Peg> = Vec::new();
    for fall in runs.filter_map(|(mut board, balls, start)| board.run(balls, start).err()) {
        ends.extend(Some(FreeFall::peg(fall)).filter(|peg| !ends.contains(peg)));
    }
    ends
}

/// The empty peg to which the part on this one sends a ball, if it sends one to an empty peg.
pub fn onward(board: &Board, peg: Peg) -> Option<Peg> {
    let is_fed_from = |side: Side| {
        let above = moved(moved(peg, if side == Side::Left { -1 } else { 1 }, 0), 0, -1);
        board.get(above).is_some_and(|part| ![Part::Ramp(side), Part::Interceptor].contains(&part))
    };
    let side = match board.get(peg)? {
        Part::Ramp(side) => side,
        Part::Bit(side) | Part::GearBit(side) => side.opposite(),
        Part::Crossover if peg == Peg::entry(Colour::Blue) || peg.y() > 0 && is_fed_from(Side::Left) => Side::Right,
        Part::Crossover => Side::Left,
        Part::Gear | Part::Interceptor => return None,
    };
    if let Below::Peg(next) = peg.below(side) { Some(next).filter(|&next| board.get(next).is_none()) } else { None }
}
