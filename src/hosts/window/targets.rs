//! All that can be clicked in the window, and the file in which `--hot-spots` lists it for other programs.

use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};

use anyhow::Result;
use serde_json::{Map, Value, json};

use crate::devices::look::{Button, DEVICES, Layout};
use crate::devices::{Display, Keystroke};
use crate::hosts::disk;
use crate::machine::picture::{Point, Rect, point};

/// One of the device's hot spots or keys, or a button of the plate.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    name: String,
    /// In the window's pixels.
    area: Rect,
    pub effect: Effect,
}

/// What a click on a target does.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Sends the device a keystroke. The area is the target's in the panel.
    Stroke(Keystroke, Rect),
    Button(Button),
}

/// The targets, with later ones on top.
pub struct Targets(Vec<Target>);

impl Targets {
    pub fn of(display: &dyn Display, layout: &Layout) -> Self {
        let spots = display.hot_spots().into_iter().map(|spot| (Keystroke::Click(spot.name.clone()), spot));
        let mut targets = Vec::new();
        for (stroke, spot) in spots.chain(display.panel_keys()) {
            if let Some(area) = layout.locate(spot.area) {
                targets.push(Target { name: spot.name, area, effect: Effect::Stroke(stroke, spot.area) });
            }
        }
        for (button, area) in layout.buttons() {
            let name = match button {
                Button::Device(index) => DEVICES[index].0,
                Button::Look => "look",
                Button::Sound => "sound",
                Button::Keys => "keys",
            };
            targets.push(Target { name: format!("window {name}"), area, effect: Effect::Button(button) });
        }
        Self(targets)
    }

    pub fn at(&self, at: Point) -> Option<&Target> {
        self.0.iter().rev().find(|target| target.area.contains(at))
    }

    /// A point at which a target is on top: its middle if possible.
    fn point_of(&self, target: &Target) -> Option<Point> {
        const EIGHTHS: [i32; 5] = [4, 2, 6, 1, 7];
        let Rect { x, y, width, height } = target.area;
        let row = |down: i32| EIGHTHS.map(|across| point(x + width * across / 8, y + height * down / 8));
        EIGHTHS.into_iter().flat_map(row).find(|&at| self.at(at).is_some_and(|top| top.name == target.name))
    }
}

/// Keeps a file up to date with the targets. Another thread writes it.
pub struct TargetFile {
    writer: Sender<Value>,
    written: Value,
}

impl TargetFile {
    pub fn create(path: PathBuf) -> Result<Self> {
        let written = json!({ "clicks": 0, "spots": {} });
        let write = move |value: &Value| disk::write(&path, format!("{value}\n").as_bytes());
        write(&written)?;
        let (writer, values) = mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(value) = values.recv() {
                // The game matters more than this file, and the next change tries again.
                _ = write(&values.try_iter().last().unwrap_or(value));
            }
        });
        Ok(Self { writer, written })
    }

    /// `clicks` is how many the window has acted on, so that a reader can tell whether its last one is reflected.
    pub fn update(&mut self, targets: &Targets, clicks: u64) {
        let mut spots = Map::new();
        for target in &targets.0 {
            if let Some(Point { x, y }) = targets.point_of(target) {
                spots.insert(target.name.clone(), json!([x, y]));
            }
        }
        let value = json!({ "clicks": clicks, "spots": spots });
        if value != self.written {
            _ = self.writer.send(value.clone());
            self.written = value;
        }
    }
}
