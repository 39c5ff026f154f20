//! The emulated hardware. Keys and time go in; pixels, bytes, samples and pages come out.
//!
//! Nothing here does real input or output, or reads a clock.

mod astrocade;
mod buttons;
mod datadisc;
mod font;
mod frame;
mod keyboard;
pub mod look;
mod pane;
pub mod printer;
mod raster;
mod sixel;
mod sound;
pub mod tty;
mod vectors;

use std::time::Duration;

pub use astrocade::Astrocade;
pub use datadisc::DataDisc;
pub use font::Font;
pub use frame::Frame;
pub use keyboard::{Keystroke, Legend};
pub use sound::Sound;

use crate::machine::picture::{HotSpot, Point, Rect, Size};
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

    /// Where the screen is in the panel.
    fn screen_corner(&self) -> Point {
        Point::default()
    }

    /// How many of the screen's pixels one of the device's own dots takes.
    fn dot(&self) -> Size {
        Size::PIXEL
    }

    /// What can be clicked, in the panel's pixels. Later ones lie on top.
    fn hot_spots(&self) -> Vec<HotSpot>;

    /// The names of all that can be clicked, including any buttons on a page that is not in view.
    fn clickable_names(&self) -> Vec<String> {
        self.hot_spots().into_iter().map(|spot| spot.name).collect()
    }

    /// The part of the panel that is a picture tube, if any is.
    fn tube(&self) -> Option<Tube>;

    /// For a device that draws itself differently in the two looks.
    fn set_look(&mut self, _look: Look) {}

    /// The keys that are drawn on the panel, each with its name and its area there.
    fn panel_keys(&self) -> Vec<(Keystroke, HotSpot)> {
        Vec::new()
    }
}

/// How the emulated hardware is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Look {
    /// With the glow of a tube, or the uneven ink of a ribbon
    Period,
    /// Every dot as a plain square
    Sharp,
}

/// A picture tube, for the period look to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tube {
    /// In the panel's pixels.
    pub area: Rect,
    /// How many scan lines cover the area.
    pub scan_lines: i32,
    pub kind: TubeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TubeKind {
    Monochrome,
    Television,
    /// It keeps what is written on it, and has no scan lines.
    Storage,
}

/// Reads one of the files built in from `hw/`.
fn built_in<T: serde::de::DeserializeOwned>(source: &str) -> T {
    toml::from_str(source).expect("the files in hw/ are read by the tests")
}
