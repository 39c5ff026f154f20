//! Tumble Together's codes: the board row by row, and then the balls and the parts that may be added.

use super::SharedBoard;
use crate::games::tumble::{Balls, Inventory, Part, Peg, Side};

const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
/// The parts for the digits 0 to 9. The first of each pair sends the next ball left.
const PARTS: [Part; 10] = [
    Part::Ramp(Side::Left),
    Part::Ramp(Side::Right),
    Part::Bit(Side::Right),
    Part::Bit(Side::Left),
    Part::GearBit(Side::Right),
    Part::GearBit(Side::Left),
    Part::Crossover,
    Part::Interceptor,
    Part::Gear,
    Part::Gear,
];
const LOCK: char = '-';
const USUAL_BALLS: Balls = Balls { blue: 8, red: 8 };
const SPAN: usize = Peg::SPAN as usize;

fn part_of(digit: char) -> Option<Part> {
    Some(PARTS[digit.to_digit(10)? as usize])
}

fn value_of(digit: char) -> Result<u8, String> {
    DIGITS.find(digit).map(|value| value as u8).ok_or_else(|| misplaced(digit))
}

fn misplaced(digit: char) -> String {
    format!("has {digit:?} where that means nothing")
}

/// Reads the value of `code=`. An error completes the words "this link".
pub(super) fn read(code: &str) -> Result<SharedBoard, String> {
    let (places, tail) = code.split_once('_').unwrap_or((code, ""));
    let mut shared = read_places(places)?;
    let mut allowed = Inventory::BOX;
    let mut balls = USUAL_BALLS;
    let tail: Vec<char> = tail.chars().collect();
    let (pairs, []) = tail.as_chunks() else { return Err("is cut short in its counts of balls and parts".into()) };
    if let Some((&[blue, red], limits)) = pairs.split_first() {
        balls = Balls { blue: value_of(blue)?, red: value_of(red)? };
        for &[kind, more] in limits {
            let kind = part_of(kind).ok_or_else(|| misplaced(kind))?.kind();
            allowed[kind] = Inventory::BOX[kind].min(shared.board.inventory()[kind] + usize::from(value_of(more)?));
        }
    }
    shared.balls = Some(balls);
    shared.allowed = Some(allowed);
    Ok(shared)
}

fn read_places(code: &str) -> Result<SharedBoard, String> {
    let mut shared = SharedBoard::default();
    let mut digits = code.chars().peekable();
    let all_locked = digits.next_if_eq(&LOCK).is_some();
    let mut place = 0;
    while let Some(digit) = digits.next() {
        match part_of(digit) {
            Some(_) if place >= Peg::PLACES => place += 1,
            Some(part) => {
                let is_locked = digits.next_if_eq(&LOCK).is_some();
                shared.put(place % SPAN, place / SPAN, part, all_locked || is_locked)?;
                place += 1;
            }
            None if ('A'..='K').contains(&digit) => place += usize::from(value_of(digit)?) + 1,
            None => return Err(misplaced(digit)),
        }
    }
    match place {
        Peg::PLACES => Ok(shared),
        ..Peg::PLACES => Err(format!("is cut short: it covers {place} of the board's {} places", Peg::PLACES)),
        _ => Err(format!("covers {place} places; only the real board, 11 by 11, is supported")),
    }
}
