//! What a terminal sounds like, worked out from the bytes that reach it and the keys that are pressed.

use std::sync::LazyLock;
use std::time::Duration;

use crate::devices::Sound;
use crate::devices::sound::{Motor, terminals};
use crate::devices::tty::appearance::Mechanism;
use crate::devices::tty::{Medium, Model};

/// A few versions of each blow, so that a line of print does not sound like one sample repeated.
static STRIKES: LazyLock<[Sound; 5]> = LazyLock::new(|| [1, 2, 3, 4, 5].map(terminals::strike));
static WIRES: LazyLock<[Sound; 5]> = LazyLock::new(|| [1, 2, 3, 4, 5].map(terminals::wires));
static SPACE: LazyLock<Sound> = LazyLock::new(terminals::space);
static HEAD_STEP: LazyLock<Sound> = LazyLock::new(|| terminals::head_travel(0.025));
static LINE_FEED: LazyLock<Sound> = LazyLock::new(terminals::line_feed);

/// On a line faster than any mechanism, sounds closer together than this are left out. They would add up to a roar.
const CLOSEST: Duration = Duration::from_millis(25);

/// Something that can be heard.
#[derive(Clone, Copy)]
enum Noise {
    Character(u8),
    Space,
    /// The carriage returns from this column.
    Return(usize),
    LineFeed,
    KeyClick,
}

/// The sounds of one terminal. They are synthesised only when they are taken.
pub struct Noises {
    /// None on a tube.
    mechanism: Option<Mechanism>,
    has_key_click: bool,
    /// Only the latest is kept: one that was not taken in time is out of step with the picture.
    waiting: Option<Noise>,
    is_bell_due: bool,
    /// The earliest time for the next noise.
    quiet_until: Duration,
    column: usize,
    motor: Motor,
    /// When the terminal was last used, if that was since the sounds were taken.
    used_at: Option<Duration>,
}

impl Noises {
    pub fn new(model: &Model) -> Self {
        Self {
            mechanism: (model.display == Medium::Paper).then_some(model.window.mechanism),
            has_key_click: model.window.key_click,
            waiting: None,
            is_bell_due: false,
            quiet_until: Duration::ZERO,
            column: 0,
            motor: Motor::default(),
            used_at: None,
        }
    }

    pub fn ring_bell(&mut self) {
        self.is_bell_due = true;
    }

    pub fn press_key(&mut self, now: Duration) {
        self.used_at = Some(now);
        if self.has_key_click {
            self.add(Noise::KeyClick, now);
        }
    }

    /// Notes bytes that have reached the terminal.
    pub fn receive(&mut self, bytes: &[u8], now: Duration) {
        if self.mechanism.is_none() {
            return;
        }
        for &byte in bytes {
            self.used_at = Some(now);
            let noise = match byte {
                b'\r' => Noise::Return(std::mem::take(&mut self.column)),
                b'\n' => Noise::LineFeed,
                b' ' => Noise::Space,
                b'!'..=b'~' | 0xc0..=0xf4 => Noise::Character(byte),
                _ => continue,
            };
            self.column += usize::from(matches!(noise, Noise::Space | Noise::Character(_)));
            self.add(noise, now);
        }
    }

    /// The sounds that start now.
    pub fn take(&mut self) -> Vec<Sound> {
        let mut sounds: Vec<Sound> = self.waiting.take().map(|noise| self.sound(noise)).into_iter().collect();
        let is_teletype = self.mechanism == Some(Mechanism::Cylinder);
        if let Some(now) = self.used_at.take().filter(|_| is_teletype) {
            sounds.extend(self.motor.keep_running(now));
        }
        if std::mem::take(&mut self.is_bell_due) {
            let is_gong = self.mechanism.is_some();
            sounds.push(if is_gong { Sound::bell() } else { Sound::beep(800.0, Duration::from_millis(120)) });
        }
        sounds
    }

    fn add(&mut self, noise: Noise, now: Duration) {
        if now >= self.quiet_until {
            self.quiet_until = now + CLOSEST;
            self.waiting = Some(noise);
        }
    }

    fn sound(&self, noise: Noise) -> Sound {
        let is_teletype = self.mechanism == Some(Mechanism::Cylinder);
        let travel = |columns: usize| 0.03 + 0.0018 * columns.min(132) as f32;
        match noise {
            Noise::Character(byte) if is_teletype => STRIKES[usize::from(byte) % STRIKES.len()].clone(),
            Noise::Character(byte) => WIRES[usize::from(byte) % WIRES.len()].clone(),
            Noise::Space if is_teletype => SPACE.clone(),
            Noise::Space => HEAD_STEP.clone(),
            Noise::Return(columns) if is_teletype => terminals::carriage_return(travel(columns)),
            Noise::Return(columns) => terminals::head_travel(travel(columns)),
            Noise::LineFeed => LINE_FEED.clone(),
            Noise::KeyClick => terminals::key_click(),
        }
    }
}
