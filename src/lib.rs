//! Games of computation behind emulated period hardware.
//!
//! The library offers each game's rules and searches, under [`games`], and runs PerlWar's snippets with [`perl`]. The
//! machine, its devices and their hosts are the program's own; `docs/architecture.md` describes them.
//!
//! ```
//! use baudcade::games::rotate::{Board, solve};
//!
//! let board: Board = "ADCHEBFGILNPMOKJ".parse().unwrap();
//! assert_eq!(solve(board).moves.len(), 6);
//! ```

mod cli;
mod devices;
pub mod games;
mod hosts;
mod machine;
pub mod perl;
mod services;
#[cfg(test)]
mod tests;
mod tools;

#[doc(hidden)]
pub use cli::main;
