//! Placing gears so that the gear bits of each cell form one train, separate from the other cells'.

use crate::games::tumble::{Board, Part, Peg};

/// A gear bit, or a gear that links two others, with the cell to which it belongs.
pub(super) type TrainPart = (Peg, u8);

/// A lower bound on the gears needed for a train of `size` gear bits, given that one gear meshes with at most four.
pub(in super::super) fn least_gears(size: usize) -> usize {
    size.saturating_sub(1).div_ceil(3)
}

/// A lower bound on the gears needed to join the parts of `cell`, since every second peg between them must hold one.
pub(super) fn gears_to_span(train_parts: &[TrainPart], cell: u8) -> usize {
    let pegs = || train_parts.iter().filter(|member| member.1 == cell).map(|member| member.0);
    pegs().flat_map(|a| pegs().map(move |b| a.distance(b) / 2)).max().unwrap_or(0)
}

pub(super) fn is_within_one_gear(train_parts: &[TrainPart], cell: u8, peg: Peg) -> bool {
    train_parts.iter().any(|member| member.1 == cell && member.0.distance(peg) == 2)
}

/// Whether no train joins two cells, or gear bits that point different ways.
pub(super) fn are_apart(board: &Board, train_parts: &[TrainPart]) -> bool {
    train_parts.iter().all(|&(peg, cell)| {
        let train = board.train(peg);
        let mut values = train.iter().filter_map(|&peg| board.get(peg)?.value());
        let first = values.next();
        values.all(|value| Some(value) == first)
            && train_parts.iter().all(|other| other.1 == cell || !train.contains(&other.0))
    })
}

/// Adds the fewest gears, up to `most`, that join each cell's parts into one train, and returns their pegs.
pub(super) fn couple(board: &mut Board, train_parts: &[TrainPart], most: usize, tries: &mut u64) -> Option<Vec<Peg>> {
    (0..=most).find_map(|gears| extend(board, train_parts, gears, tries))
}

fn extend(board: &mut Board, train_parts: &[TrainPart], gears: usize, tries: &mut u64) -> Option<Vec<Peg>> {
    *tries += 1;
    let unfinished = train_parts.iter().find_map(|&(peg, cell)| {
        let train = board.train(peg);
        train_parts.iter().any(|other| other.1 == cell && !train.contains(&other.0)).then_some(train)
    });
    let Some(train) = unfinished else { return are_apart(board, train_parts).then(Vec::new) };
    let gears = gears.checked_sub(1)?;
    let reaches_out = |gear: &Peg| {
        let is_outside_train = |peg: Peg| board.get(peg).is_some_and(Part::has_teeth) && !train.contains(&peg);
        !gear.takes_any_part() && board.get(*gear).is_none() && gear.neighbours().any(is_outside_train)
    };
    let mut places: Vec<Peg> = train.iter().flat_map(|peg| peg.neighbours()).filter(reaches_out).collect();
    places.retain(|gear| gear.rival_in_url().is_none());
    places.sort();
    places.dedup();
    for gear in places {
        board.set(gear, Some(Part::Gear));
        if let Some(mut added) = extend(board, train_parts, gears, tries) {
            added.push(gear);
            return Some(added);
        }
        board.remove(gear);
    }
    None
}
