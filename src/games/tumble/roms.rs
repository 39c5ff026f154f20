//! The libraries of puzzles and of programs.

use crate::machine::storage::FileLibrary;

pub fn puzzle_library() -> FileLibrary {
    FileLibrary::new("toml", include!(concat!(env!("OUT_DIR"), "/puzzles.rs")))
}

pub fn program_library() -> FileLibrary {
    FileLibrary::new("ijmp", &[])
}
