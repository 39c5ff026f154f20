//! The real board: its pegs and parts, the balls that fall through it, and jstumble's two notations for it.

mod grid;
mod judge;
mod part;
mod peg;
mod run;
#[cfg(test)]
mod tests;
mod text;
mod translate;
mod url;

pub use grid::{Board, NoSuchCell, WrongPeg};
pub use judge::{BoardVerdict, Failure};
pub use part::{Inventory, Part, PartKind, Side};
pub(crate) use peg::Below;
pub use peg::{Peg, PegError};
pub(crate) use run::Ending;
pub use run::FreeFall;
pub use text::BoardError;
pub use translate::{TooManyInterceptors, Translation};
pub use url::UrlError;
