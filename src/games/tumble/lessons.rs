//! What the board says about a part, in the puzzle that first needs it.
//!
//! The words are here and not in the puzzles' files, because saved games know a puzzle by its text.

use super::roms::puzzle_library;
use super::{Part, Side};
use crate::machine::storage::Source;

/// A card that is shown until the player's parts reach the lower rows of the board. In a drawing it lies on those rows,
/// and in text it is in the panel.
pub struct Lesson {
    puzzle: &'static str,
    /// The part that its picture shows.
    pub part: Part,
    pub heading: &'static str,
    /// At most four lines of 31 characters.
    pub words: &'static str,
    /// At most three lines of 12.
    pub brief: &'static str,
}

/// The first row of pegs that a drawn card covers, counted from 0.
pub const FIRST_ROW_COVERED: u8 = 5;

static LESSONS: [Lesson; 7] = [
    Lesson {
        puzzle: "downhill",
        part: Part::Ramp(Side::Right),
        heading: "The ramp",
        words: "It sends a ball one peg down, to its low side. Lay a path from D1 to the blue lever, which lets the next ball go.",
        brief: "Lay ramps from D1 to blue lever.",
    },
    Lesson {
        puzzle: "handover",
        part: Part::Ramp(Side::Left),
        heading: "The levers",
        words: "The left lever lets go a blue ball and the right one a red, whichever colour lands on it. Red balls enter at H1.",
        brief: "Right lever lets a red ball go.",
    },
    Lesson {
        puzzle: "zebra",
        part: Part::Crossover,
        heading: "The crossover",
        words: "A ball keeps its direction: in from the left, out to the right. So two paths can cross on one peg.",
        brief: "On an X a ball keeps its way.",
    },
    Lesson {
        puzzle: "catch",
        part: Part::Interceptor,
        heading: "The interceptor",
        words: "It holds the ball that falls into it. No lever is tripped, so the run ends there.",
        brief: "A U holds a ball, and ends a run.",
    },
    Lesson {
        puzzle: "odd",
        part: Part::Bit(Side::Left),
        heading: "The bit",
        words: "Pointing left it is 0, and pointing right it is 1. Each ball turns it over, and leaves on the side it then points to.",
        brief: "A ball flips a bit: left 0, right 1.",
    },
    Lesson {
        puzzle: "counter",
        part: Part::Bit(Side::Right),
        heading: "The register",
        words: "Bits can hold a number. The top one, A1, counts 1; the next, A2, counts 2. A bit that turns to 0 carries to the next.",
        brief: "From the top bits count 1, 2, 4, 8.",
    },
    Lesson {
        puzzle: "latch",
        part: Part::GearBit(Side::Left),
        heading: "Gear bits and gears",
        words: "A gear bit is a bit with teeth. Put a gear on a small peg next to two of them, and they turn together, as one bit.",
        brief: "A gear makes gear bits turn as one.",
    },
];

/// The lesson of a built-in puzzle, if it has one.
pub fn lesson_of(puzzle: &Source) -> Option<&'static Lesson> {
    let (name, _) = puzzle_library().roms.iter().find(|(_, text)| *text == puzzle.text)?;
    LESSONS.iter().find(|lesson| lesson.puzzle == *name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::tumble::{Board, PartKind, Puzzle};
    use crate::machine::text::wrap;

    #[test]
    fn each_fits_its_card() {
        for lesson in &LESSONS {
            assert!(wrap(lesson.words, 31).len() <= 4 && wrap(lesson.brief, 12).len() <= 3, "{}", lesson.puzzle);
        }
    }

    #[test]
    fn each_part_is_explained_by_the_first_puzzle_that_needs_it() {
        let mut known = vec![PartKind::Gear];
        for (name, source) in puzzle_library().read_all() {
            let source = source.unwrap();
            let board: Board = source.text.parse::<Puzzle>().unwrap().solution().unwrap().parse().unwrap();
            known.extend(lesson_of(&source).map(|lesson| lesson.part.kind()));
            assert!(board.parts().all(|(_, part)| known.contains(&part.kind())), "{name}");
        }
    }
}
