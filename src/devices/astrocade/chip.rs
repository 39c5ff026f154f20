//! The sound chip: a master divider, three square tones, vibrato and noise, run clock by clock.

use std::f32::consts::PI;
use std::time::Duration;

use serde::Deserialize;

use crate::devices::Sound;

const CLOCK_HZ: f64 = 1_789_772.6;
/// 455 dots by 262 lines, at four dots a clock.
const CLOCKS_PER_FRAME: u64 = 455 * 262 / 4;
/// The chip's square waves reach far above what can be sampled. They are first averaged at this many times the
/// sample rate, and then filtered, so that their upper harmonics do not fold back as whistles.
const OVERSAMPLING: usize = 8;
const FILTER_TAPS: usize = 129;
const CUTOFF_HZ: f32 = 11_000.0;
/// The sum of all four volumes at their loudest.
const FULL_SCALE: f32 = 60.0;

/// Values for the eight sound ports, 0x10 to 0x17, and the number of video frames for which they are held.
#[derive(Clone, Copy, Deserialize)]
pub struct Step {
    pub ports: [u8; 8],
    pub frames: u8,
}

/// The sound chip's counters and outputs.
#[derive(Default)]
struct Chip {
    clock: u64,
    master: u8,
    counters: [u8; 3],
    high: [bool; 3],
    noise: u16,
}

pub fn length(steps: &[Step]) -> Duration {
    let frames: u64 = steps.iter().map(|step| u64::from(step.frames)).sum();
    Duration::from_secs_f64((frames * CLOCKS_PER_FRAME) as f64 / CLOCK_HZ)
}

impl Chip {
    /// Advances one clock and returns the output level. It is centred on zero, as it is after the television's coupling
    /// capacitor.
    fn tick(&mut self, ports: &[u8; 8]) -> f32 {
        let [master, a, b, c, vibrato, switches, volumes, noise_port] = *ports;
        self.clock += 1;
        if self.clock.is_multiple_of(64) {
            self.noise = (self.noise << 1 | !(self.noise >> 14 ^ self.noise >> 13) & 1) & 0x7fff;
        }
        if let Some(left) = self.master.checked_sub(1) {
            self.master = left;
        } else {
            let trill = if self.clock >> (15 + (vibrato >> 6)) & 1 == 0 { vibrato & 0x3f } else { 0 };
            self.master =
                master.wrapping_sub(if switches & 0x10 == 0 { trill } else { (self.noise >> 7) as u8 & noise_port });
            for ((counter, high), divider) in self.counters.iter_mut().zip(&mut self.high).zip([a, b, c]) {
                *high ^= *counter == 0;
                *counter = counter.checked_sub(1).unwrap_or(divider);
            }
        }
        let hiss = if switches & 0x20 == 0 { 0 } else { noise_port >> 4 };
        let voices = [(volumes & 15, self.high[0]), (volumes >> 4, self.high[1]), (switches & 15, self.high[2])];
        let swing = |(volume, high): (u8, bool)| if high { f32::from(volume) } else { -f32::from(volume) };
        voices.into_iter().chain([(hiss, self.noise >> 14 == 1)]).map(swing).sum::<f32>() / FULL_SCALE
    }
}

/// Synthesises the sound of a sequence of port settings.
pub fn play(steps: &[Step]) -> Sound {
    let clocks_per_sample = CLOCK_HZ / (f64::from(Sound::RATE) * OVERSAMPLING as f64);
    let mut chip = Chip::default();
    let mut fine = Vec::new();
    let mut sum = 0.0;
    let mut room = clocks_per_sample;
    for step in steps {
        for _ in 0..u64::from(step.frames) * CLOCKS_PER_FRAME {
            // A clock that straddles two samples is shared between them.
            let level = f64::from(chip.tick(&step.ports));
            let share = room.min(1.0);
            sum += level * share;
            room -= 1.0;
            if room <= 0.0 {
                fine.push((sum / clocks_per_sample) as f32);
                sum = level * (1.0 - share);
                room += clocks_per_sample;
            }
        }
    }
    let filter = low_pass();
    let sample = |start: usize| fine[start..].iter().zip(&filter).map(|(level, weight)| level * weight).sum();
    Sound::faded((0..fine.len()).step_by(OVERSAMPLING).map(sample).collect())
}

/// The taps of the anti-aliasing filter: a sinc under a Blackman window.
fn low_pass() -> Vec<f32> {
    let middle = (FILTER_TAPS / 2) as f32;
    let cutoff = 2.0 * CUTOFF_HZ / (Sound::RATE as f32 * OVERSAMPLING as f32);
    let tap = |index: usize| {
        let offset = index as f32 - middle;
        let sinc = if offset == 0.0 { cutoff } else { (PI * cutoff * offset).sin() / (PI * offset) };
        sinc * (0.42 + 0.5 * (PI * offset / middle).cos() + 0.08 * (2.0 * PI * offset / middle).cos())
    };
    (0..FILTER_TAPS).map(tap).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn second_of(ports: [u8; 8]) -> Vec<f32> {
        play(&[Step { ports, frames: 60 }]).samples
    }

    fn pitch(samples: &[f32]) -> f64 {
        let rises: Vec<usize> =
            (200..samples.len() - 200).filter(|&at| samples[at - 1] < 0.0 && samples[at] >= 0.0).collect();
        (rises.len() - 1) as f64 * f64::from(Sound::RATE) / (rises[rises.len() - 1] - rises[0]) as f64
    }

    fn strength_at(samples: &[f32], hertz: f64) -> f64 {
        let (mut sine, mut cosine) = (0.0, 0.0);
        for (index, &sample) in samples.iter().enumerate() {
            let window = (std::f64::consts::PI * index as f64 / samples.len() as f64).sin().powi(2);
            let angle = std::f64::consts::TAU * hertz * index as f64 / f64::from(Sound::RATE);
            sine += window * f64::from(sample) * angle.sin();
            cosine += window * f64::from(sample) * angle.cos();
        }
        sine.hypot(cosine)
    }

    #[test]
    fn each_tone_follows_the_formula() {
        for (ports, hertz) in [
            ([71, 94, 0, 0, 0, 0, 0x0f, 0], 130.83),
            ([71, 0, 55, 0, 0, 0, 0xf0, 0], 221.95),
            ([35, 0, 0, 94, 0, 0x0f, 0, 0], 261.66),
            ([255, 255, 0, 0, 0, 0, 0x0f, 0], 13.65),
        ] {
            assert!((pitch(&second_of(ports)) - hertz).abs() < 0.02, "{ports:?}");
        }
    }

    #[test]
    fn vibrato_trills_between_two_pitches() {
        // At the slowest speed each pitch lasts 2^18 clocks, or 7030 samples.
        let samples = second_of([71, 9, 0, 0, 0xc0 | 36, 0, 0x0f, 0]);
        assert!((pitch(&samples[..7000]) - CLOCK_HZ / (2.0 * 36.0 * 10.0)).abs() < 2.0);
        assert!((pitch(&samples[7100..14_000]) - CLOCK_HZ / (2.0 * 72.0 * 10.0)).abs() < 2.0);
    }

    #[test]
    fn the_noise_register_has_its_period() {
        let mut chip = Chip::default();
        let mut shift = || (0..64).map(|_| (chip.tick(&[0; 8]), chip.noise).1).last().unwrap();
        let states: Vec<u16> = (0..32_767).map(|_| shift()).collect();
        assert_eq!(states[14], 0x7ffe);
        assert_eq!(states.iter().position(|&state| state == 0), Some(32_766));
    }

    #[test]
    fn a_high_note_has_no_audible_alias_and_no_click() {
        let (samples, hertz) = (second_of([17, 9, 0, 0, 0, 0, 0x0f, 0]), CLOCK_HZ / (2.0 * 18.0 * 10.0));
        for harmonic in [7.0, 9.0, 11.0] {
            let alias = strength_at(&samples, (48_000.0 - harmonic * hertz).abs());
            assert!(alias < strength_at(&samples, hertz) / 1000.0, "harmonic {harmonic}");
        }
        assert_eq!((samples[0], samples[samples.len() - 1]), (0.0, 0.0));
    }
}
