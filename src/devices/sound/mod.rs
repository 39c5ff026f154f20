//! A finished sound, ready to be mixed, and the sounds of the machines.

mod motor;
pub(super) mod printers;
mod synth;
pub(super) mod terminals;

use std::f32::consts::TAU;
use std::time::Duration;

pub(super) use motor::Motor;

/// A synthesised sound, as samples.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    /// Mono, from -1 to 1, at [`Sound::RATE`].
    pub samples: Vec<f32>,
}

impl Sound {
    /// Samples a second.
    pub const RATE: u32 = 48_000;

    pub fn sample_count(length: Duration) -> usize {
        (length.as_secs_f64() * f64::from(Self::RATE)).round() as usize
    }

    /// Mixes this sound into `samples` from index `start`, lengthening them if necessary.
    pub fn mix_into(&self, samples: &mut Vec<f32>, start: usize) {
        samples.resize(samples.len().max(start + self.samples.len()), 0.0);
        for (sum, sample) in samples[start..].iter_mut().zip(&self.samples) {
            *sum = (*sum + sample).clamp(-1.0, 1.0);
        }
    }

    /// A steady, soft tone.
    pub(super) fn beep(hertz: f32, length: Duration) -> Self {
        Self::shaped(length, |time| 0.2 * (TAU * hertz * time).sin() + 0.03 * (3.0 * TAU * hertz * time).sin())
    }

    /// A small gong, struck once.
    pub(super) fn bell() -> Self {
        let partial = |time: f32, hertz: f32, decay: f32| (TAU * hertz * time).sin() * (-time * decay).exp();
        Self::shaped(Duration::from_millis(800), |time| {
            0.2 * partial(time, 1850.0, 7.0) + 0.08 * partial(time, 4700.0, 14.0)
        })
    }

    fn shaped(length: Duration, wave: impl Fn(f32) -> f32) -> Self {
        Self::faded((0..Self::sample_count(length)).map(|index| wave(index as f32 / Self::RATE as f32)).collect())
    }

    /// Fades the first and last few milliseconds, which would otherwise click.
    pub(super) fn faded(mut samples: Vec<f32>) -> Self {
        let ramp = Self::sample_count(Duration::from_millis(3)) as f32;
        let count = samples.len();
        for (index, sample) in samples.iter_mut().enumerate() {
            *sample *= (index.min(count - 1 - index) as f32 / ramp).min(1.0);
        }
        Self { samples }
    }
}
