//! The sounds of terminals at work. They were designed for this project, with no recording to go by.

use std::f32::consts::{PI, TAU};

use super::Sound;
use super::synth::Synth;

/// When the first blow of a sound falls, in seconds: just after the sound has faded in.
const BLOW: f32 = 0.003;

/// A level that rises and falls once in `length` seconds.
fn swell(time: f32, length: f32) -> f32 {
    (PI * time / length).min(PI).sin()
}

/// A Teletype's hammer drives the type cylinder against the paper, and the carriage then steps on.
pub fn strike(seed: u64) -> Sound {
    let mut synth = Synth::new(0.095, seed);
    let force = synth.roughly(1.0);
    let pitch = synth.roughly(1.0);
    synth.knock(BLOW, 1900.0 * pitch, 0.006, 0.34 * force);
    synth.knock(BLOW, 620.0, 0.011, 0.2 * force);
    synth.ring(BLOW, 185.0 * pitch, 0.014, 0.14 * force);
    synth.ring(BLOW, 3150.0, 0.009, 0.04);
    step_carriage(&mut synth);
    synth.finish()
}

/// A Teletype's mechanism turns once and steps the carriage, with no hammer.
pub fn space() -> Sound {
    let mut synth = Synth::new(0.095, 10);
    synth.knock(BLOW, 520.0, 0.009, 0.09);
    synth.ring(BLOW, 130.0, 0.014, 0.05);
    step_carriage(&mut synth);
    synth.finish()
}

fn step_carriage(synth: &mut Synth) {
    synth.knock(0.038, 2900.0, 0.003, 0.06);
    synth.knock(0.062, 1100.0, 0.004, 0.05);
}

/// A Teletype's carriage slides back for `travel` seconds and hits its stop.
pub fn carriage_return(travel: f32) -> Sound {
    let mut synth = Synth::new(travel + 0.2, 11);
    synth.knock(BLOW, 1300.0, 0.004, 0.1);
    synth.hiss(1500.0, |time| 0.09 * swell(time, travel));
    let force = (0.4 + 4.0 * travel).min(1.0);
    synth.knock(travel, 420.0, 0.018, 0.26 * force);
    synth.ring(travel, 98.0, 0.028, 0.2 * force);
    synth.ring(travel, 1240.0, 0.025, 0.02 * force);
    synth.finish()
}

/// A pawl turns the platen by one line.
pub fn line_feed() -> Sound {
    let mut synth = Synth::new(0.095, 12);
    synth.knock(BLOW, 2500.0, 0.003, 0.11);
    synth.knock(0.028, 850.0, 0.008, 0.14);
    synth.ring(0.028, 240.0, 0.01, 0.06);
    synth.hiss(4500.0, |time| 0.02 * swell(time, 0.07));
    synth.finish()
}

/// One second of a Teletype's motor and gears, which joins up when it is repeated.
pub fn motor_loop() -> Vec<f32> {
    let mut synth = Synth::new(1.0, 13);
    synth.hum(60.0, |_| 0.008);
    synth.hum(120.0, |_| 0.011);
    synth.hiss(210.0, |time| 0.035 * (1.0 + 0.3 * (TAU * 10.0 * time).sin()));
    synth.hiss(1050.0, |time| 0.012 * (1.0 + 0.6 * (TAU * 60.0 * time).sin()));
    synth.into_samples()
}

/// A matrix head fires its wires once for each of a character's seven columns.
pub fn wires(seed: u64) -> Sound {
    let mut synth = Synth::new(0.036, seed);
    for column in 0..7 {
        let start = BLOW + 0.0032 * column as f32;
        let level = synth.roughly(0.17);
        synth.knock(start, 3300.0, 0.0011, level);
        synth.ring(start, 1250.0, 0.0015, level / 2.0);
    }
    synth.finish()
}

/// A motor moves a matrix head for `travel` seconds.
pub fn head_travel(travel: f32) -> Sound {
    let mut synth = Synth::new(travel + 0.04, 14);
    synth.hiss(750.0, |time| 0.06 * swell(time, travel));
    synth.hum(470.0, |time| 0.015 * swell(time, travel));
    synth.knock(travel, 330.0, 0.005, (0.8 * travel).min(0.1));
    synth.finish()
}

/// The tick of a keyboard's loudspeaker.
pub fn key_click() -> Sound {
    let mut synth = Synth::new(0.02, 15);
    synth.ring(BLOW, 1600.0, 0.0016, 0.2);
    synth.knock(BLOW, 3600.0, 0.001, 0.08);
    synth.finish()
}
