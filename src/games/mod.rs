//! The games, one folder each.

pub mod bloop;
pub mod rotate;
