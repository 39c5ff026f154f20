//! The libraries of puzzles and of programs.

use crate::machine::storage::FileLibrary;

pub fn puzzle_library() -> FileLibrary {
    FileLibrary::new("toml", include!(concat!(env!("OUT_DIR"), "/puzzles.rs")))
}

pub fn program_library() -> FileLibrary {
    FileLibrary::new("ijmp", &[])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::tumble::{Answer, Board, Parts, Puzzle, Solver};

    fn roms() -> impl Iterator<Item = (String, Puzzle)> {
        puzzle_library().names().into_iter().map(|name| {
            let puzzle =
                puzzle_library().read(&name).unwrap().text.parse().unwrap_or_else(|error| panic!("{name}: {error}"));
            (name, puzzle)
        })
    }

    #[test]
    fn each_suits_a_small_screen_and_the_real_box() {
        for (name, puzzle) in roms() {
            assert!(name.len() <= 10 && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit()), "{name}");
            assert!([puzzle.goal(), puzzle.hint().unwrap()].iter().all(|it| it.is_ascii() && it.len() < 140), "{name}");
            assert!(puzzle.cases().len() <= 16, "{name}");
            for case in puzzle.cases() {
                assert!(case.balls.blue <= 20 && case.balls.red <= 20, "{name}");
                assert!(puzzle.given(case).len() < 60 && puzzle.wanted(case).len() < 60, "{name}");
            }
        }
        assert!(roms().count() >= 20);
    }

    #[test]
    fn the_solver_finds_each() {
        for (name, puzzle) in roms() {
            let answer = Solver::new().solve(&puzzle);
            assert!(answer.program().is_some_and(|program| puzzle.judge(program).solved()), "{name}");
        }
    }

    #[test]
    fn those_that_offer_gear_bits_need_them() {
        for (name, puzzle) in roms().filter(|(_, puzzle)| puzzle.parts().gear_bits > 0 && !puzzle.has_setup()) {
            let plain = Parts { bits: puzzle.parts().instructions() as u8, gear_bits: 0, ..puzzle.parts() };
            assert_eq!(Solver::new().solve(&puzzle.with_parts(plain).unwrap()), Answer::Impossible, "{name}");
        }
    }

    #[test]
    fn each_has_a_board_that_solves_it() {
        for (name, puzzle) in roms() {
            let board: Board = puzzle.solution().unwrap().parse().unwrap();
            assert!(board.judge(&puzzle).solved() && puzzle.par() == Some(board.inventory().total()), "{name}");
        }
    }
}
