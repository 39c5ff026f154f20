//! A motor that runs while its machine is in use, and stops by itself.
//!
//! The sound that has been given out always ends with the motor running down. To keep it running, a further piece
//! fades in as that one fades out. So the motor needs no wake-up to stop, and cannot delay a script or the game.

use std::sync::LazyLock;
use std::time::Duration;

use super::{Sound, terminals};

static LOOP: LazyLock<Vec<f32>> = LazyLock::new(terminals::motor_loop);

const SAMPLES_A_SECOND: usize = Sound::RATE as usize;
const RUN_UP: usize = SAMPLES_A_SECOND / 8;
const RUN_DOWN: usize = SAMPLES_A_SECOND * 3 / 4;
/// The motor is silent between these two times after its machine was last used.
const SOONEST_STOP: usize = 2 * SAMPLES_A_SECOND;
const LATEST_STOP: usize = 7 * SAMPLES_A_SECOND / 2;

/// A Teletype's motor. Times are counted in samples since switching on.
#[derive(Default)]
pub struct Motor {
    /// When the pieces given out so far end.
    stops_at: usize,
}

impl Motor {
    /// Notes that the machine is in use. Returns a further piece, to be played from `now`, if one is needed.
    pub fn keep_running(&mut self, now: Duration) -> Option<Sound> {
        let start = Sound::sample_count(now);
        if self.stops_at >= start + SOONEST_STOP {
            return None;
        }
        let old_stop = std::mem::replace(&mut self.stops_at, start + LATEST_STOP);
        let ramp = |samples: usize, length: usize| samples.min(length) as f32 / length as f32;
        let wave = &*LOOP;
        let mut samples = vec![0.0; LATEST_STOP];
        for time in old_stop.saturating_sub(RUN_DOWN).max(start)..self.stops_at {
            let missing = ramp(self.stops_at - time, RUN_DOWN) - ramp(old_stop.saturating_sub(time), RUN_DOWN);
            samples[time - start] = wave[time % wave.len()] * missing * ramp(time - start, RUN_UP);
        }
        Some(Sound { samples })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pieces_add_up_to_one_steady_sound_that_ends() {
        let mut motor = Motor::default();
        let mut heard = Vec::new();
        for now in (0..60).map(|tenth| Duration::from_millis(100 * tenth)) {
            if let Some(piece) = motor.keep_running(now) {
                piece.mix_into(&mut heard, Sound::sample_count(now));
            }
        }
        assert!((RUN_UP..7 * SAMPLES_A_SECOND).all(|time| (heard[time] - LOOP[time % LOOP.len()]).abs() < 1e-6));
        assert!(heard.len() < 10 * SAMPLES_A_SECOND && heard[heard.len() - 1].abs() < 1e-4);

        let largest_step = LOOP.windows(2).map(|pair| (pair[0] - pair[1]).abs()).fold(0.0, f32::max);
        assert!((LOOP[0] - LOOP[LOOP.len() - 1]).abs() <= largest_step);
    }
}
