//! Games of computation behind emulated period hardware.
//!
//! The library offers each game's rules and searches, under [`games`].

pub mod games;
