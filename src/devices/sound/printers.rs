//! The sounds of a page being printed. They were designed for this project, with no recording to go by.

use std::f32::consts::TAU;

use super::Sound;
use super::synth::Synth;

/// How long a printer is still heard after its paper has stopped, in seconds.
const RUN_DOWN: f32 = 0.4;

/// A motor's level: it starts quickly, runs for `length` seconds and runs down.
fn running(time: f32, length: f32) -> f32 {
    (time / 0.15).min((length + RUN_DOWN - time) / RUN_DOWN).clamp(0.0, 1.0)
}

/// The XGP: a fan, a drum and sliding paper for `length` seconds, and then the knife.
pub fn xgp(length: f32) -> Sound {
    let mut synth = Synth::new(length + RUN_DOWN, 1);
    synth.hum(120.0, |time| 0.025 * running(time, length));
    synth.hum(355.0, |time| 0.008 * running(time, length));
    synth.hiss(420.0, |time| 0.09 * running(time, length) * (1.0 + 0.25 * (TAU * 3.0 * time).sin()));
    synth.hiss(3800.0, |time| 0.035 * running(time, length - RUN_DOWN));
    synth.knock(0.005, 900.0, 0.008, 0.15);
    synth.knock(length, 4200.0, 0.025, 0.18);
    synth.knock(length + 0.07, 700.0, 0.015, 0.25);
    synth.ring(length + 0.07, 140.0, 0.03, 0.15);
    synth.finish()
}

/// The line printer: a rattle of hammers and a step of the paper for each of `lines`, over `length` seconds.
pub fn line_printer(length: f32, lines: u32) -> Sound {
    let mut synth = Synth::new(length + RUN_DOWN, 2);
    synth.hum(240.0, |time| 0.012 * running(time, length));
    synth.hiss(900.0, |time| 0.05 * running(time, length));
    for line in 0..lines {
        let start = 0.005 + length * line as f32 / lines as f32;
        synth.ring(start, 170.0, 0.012, 0.1);
        for hammer in 1..=6 {
            let delay = synth.roughly(0.006 * hammer as f32);
            let level = synth.roughly(0.16);
            synth.knock(start + delay, 2300.0, 0.003, level);
        }
    }
    synth.finish()
}
