//! Interfaces that hosts implement and particular games ask for. The machine passes them on without knowing them.

pub mod perl;
