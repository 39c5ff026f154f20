//! Games of computation behind emulated period hardware.
//!
//! The library offers each game's rules and searches, under [`games`]. The machine, its devices and their hosts are
//! the program's own; `docs/architecture.md` describes them.

mod cli;
mod devices;
pub mod games;
mod hosts;
mod machine;
#[cfg(test)]
mod tests;

#[doc(hidden)]
pub use cli::main;
