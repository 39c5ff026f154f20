//! The emulated hardware. Keys and time go in; pixels, bytes, samples and pages come out.
//!
//! Nothing here does real input or output, or reads a clock.

mod astrocade;
mod datadisc;
mod font;
mod frame;
mod keyboard;
mod pane;
pub mod printer;
mod raster;
mod sound;
pub mod tty;

use std::time::Duration;

pub use astrocade::Astrocade;
pub use datadisc::DataDisc;
pub use font::Font;
pub use frame::Frame;
pub use keyboard::{Keystroke, Legend};
pub use sound::Sound;

use crate::machine::picture::Point;
use crate::machine::seat::{Abilities, Key, Output, Scene};

/// A device as the machine's hosts drive it. It is deterministic: `now`, the time since switching on, is passed in.
pub trait Device {
    /// Its size and keys as they are now.
    fn abilities(&self) -> Abilities;
    /// Returns the key for the machine, unless the device has dealt with it.
    fn press(&mut self, stroke: &Keystroke, now: Duration) -> Option<Key>;
    /// Takes text or a sound.
    fn receive(&mut self, output: &Output);
    /// Takes what should be on show now. It follows each batch of output.
    fn show(&mut self, scene: &Scene, now: Duration);
    /// When the device next has something to do unprompted.
    fn next_wake(&self) -> Option<Duration>;
}

/// A device that is emulated whole, so that a window or a script can see and hear it.
pub trait Display: Device {
    /// What can be read on it.
    fn text(&self) -> String;
    fn screen(&self) -> Frame;
    /// Whether the picture has changed since this was last asked.
    fn take_change(&mut self) -> bool;
    fn take_sounds(&mut self) -> Vec<Sound>;
    fn legend(&self) -> &'static Legend;

    /// The screen with whatever stands beside it.
    fn panel(&self) -> Frame {
        self.screen()
    }

    /// The key at a point of the panel.
    fn key_at(&self, _at: Point) -> Option<Keystroke> {
        None
    }
}

/// Reads one of the files built in from `hw/`.
fn built_in<T: serde::de::DeserializeOwned>(source: &str) -> T {
    toml::from_str(source).expect("the files in hw/ are read by the tests")
}
