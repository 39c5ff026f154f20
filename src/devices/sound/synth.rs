//! Building a mechanical sound from ringing parts and filtered noise. Times are in seconds.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::Sound;

const RATE: f32 = Sound::RATE as f32;
/// After this many time constants a decaying part is too quiet to hear.
const DECAYS_HEARD: f32 = 7.0;
/// How many samples a filter needs to forget how it started.
const SETTLING: usize = 2000;

/// A sound that is being built up, one part at a time. The same seed gives the same samples.
pub struct Synth {
    samples: Vec<f32>,
    random: Rng,
}

impl Synth {
    pub fn new(length: f32, seed: u64) -> Self {
        Self { samples: vec![0.0; (length * RATE) as usize], random: Rng::with_seed(seed) }
    }

    /// A value within a tenth of the one given, so that no two blows sound the same.
    pub fn roughly(&mut self, value: f32) -> f32 {
        value * (0.9 + 0.2 * self.random.f32())
    }

    /// Adds a part that is struck at `start` and rings, dying away with the time constant `decay`.
    pub fn ring(&mut self, start: f32, hertz: f32, decay: f32, level: f32) {
        self.add(start, decay * DECAYS_HEARD, |_, time| level * (TAU * hertz * time).sin() * (-time / decay).exp());
    }

    /// Adds the noise of a blow at `start`, in a band round `hertz`.
    pub fn knock(&mut self, start: f32, hertz: f32, decay: f32, level: f32) {
        let length = decay * DECAYS_HEARD;
        let noise = self.noise(hertz, (length * RATE) as usize);
        self.add(start, length, |index, time| level * noise[index] * (-time / decay).exp());
    }

    /// Adds noise in a band round `hertz` throughout, at a level that depends on the time.
    pub fn hiss(&mut self, hertz: f32, level: impl Fn(f32) -> f32) {
        let noise = self.noise(hertz, self.samples.len());
        self.add(0.0, f32::INFINITY, |index, time| level(time) * noise[index]);
    }

    /// Adds a tone throughout, at a level that depends on the time.
    pub fn hum(&mut self, hertz: f32, level: impl Fn(f32) -> f32) {
        self.add(0.0, f32::INFINITY, |_, time| level(time) * (TAU * (hertz * time).fract()).sin());
    }

    pub fn finish(self) -> Sound {
        Sound::faded(self.samples)
    }

    /// The samples with no fading at their ends, for a loop.
    pub fn into_samples(self) -> Vec<f32> {
        self.samples
    }

    fn add(&mut self, start: f32, length: f32, wave: impl Fn(usize, f32) -> f32) {
        let samples = self.samples.iter_mut().skip((start * RATE) as usize).take((length * RATE) as usize);
        for (index, sample) in samples.enumerate() {
            *sample += wave(index, index as f32 / RATE);
        }
    }

    /// Noise about an octave wide, with a peak of 1. Its end joins its start, so it can be looped.
    fn noise(&mut self, hertz: f32, count: usize) -> Vec<f32> {
        let white: Vec<f32> = (0..count).map(|_| 2.0 * self.random.f32() - 1.0).collect();
        let tuning = 2.0 * (TAU / 2.0 * hertz / RATE).sin();
        let mut low = 0.0;
        let mut band = 0.0;
        // A state-variable filter.
        let mut filter = |input: &f32| {
            low += tuning * band;
            band += tuning * (input - low - 0.6 * band);
            band
        };
        for input in &white[count.saturating_sub(SETTLING)..] {
            filter(input);
        }
        let filtered: Vec<f32> = white.iter().map(filter).collect();
        let peak = filtered.iter().fold(f32::MIN_POSITIVE, |peak, sample| peak.max(sample.abs()));
        filtered.iter().map(|sample| sample / peak).collect()
    }
}
