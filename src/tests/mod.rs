//! Tests of several layers together, in emulated time and with no files.

mod bloop_and_rotate;
#[cfg(target_os = "linux")]
mod bytes;
mod emulated;
#[cfg(unix)]
pub mod games;
mod jobs;
#[cfg(unix)]
mod judges;
mod layers;
#[cfg(unix)]
mod ncurses;
pub mod nim;
mod nothing_lost;
#[cfg(unix)]
mod perl;
mod pointer;
mod random_keys;
mod rig;
mod saving;
mod screens;
mod sixth_game;
mod sizes;
mod slow_lines;
mod slow_paper;
#[cfg(target_os = "linux")]
mod terminfo;
#[cfg(target_os = "linux")]
mod terminfo_keys;
mod timesharing;
mod tumble;
mod typist;
#[cfg(target_os = "linux")]
mod weekend;

#[cfg(unix)]
pub use ncurses::tput;
pub use rig::Rig;
pub use rig::TestMachine;

/// Visits the first screen, two games, a bug, the options, long help and the monitor.
const TOUR: &str = "R BLOOP\r2\r10\rAnn ~é|\rBob\rNBBBB<\rGGGG<\rRRRR<\rYYYY<\r:GBGRY>\rxx\x7f\x14\rP? \x07  q\x03\
                    HELP\rq\rR ROTATE\r6\rABCTSF?RQY /QYGN\x03DI\r";
