//! Games of computation behind emulated period hardware.
//!
//! The library offers each game's rules and searches, under [`games`]. The machine, its devices and their hosts are
//! the program's own; `docs/architecture.md` describes them.

mod cli;
mod devices;
pub mod games;
mod hosts;
mod machine;
mod services;
#[cfg(test)]
mod tests;
mod tools;

#[doc(hidden)]
pub use cli::main;
