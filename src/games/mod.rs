//! The games, one folder each.

pub mod bloop;
pub mod dojo;
pub mod perlwar;
pub mod rotate;
pub mod tumble;

/// Every game that can be played, in the order that they are offered.
pub(crate) static CATALOGUE: &[&crate::machine::Program] =
    &[&bloop::PROGRAM, &rotate::PROGRAM, &tumble::PROGRAM, &dojo::PROGRAM, &perlwar::PROGRAM];
