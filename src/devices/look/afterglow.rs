//! The light that a phosphor goes on giving after the beam has left it.

use std::time::Duration;

use super::light::brighter;
use crate::devices::frame::blend;

/// How much of its brightness, in 256ths, a dot keeps at the moment that it is switched off.
const FIRST_SHARE: u32 = 110;
/// After this many half-lives nothing can be seen.
const HALF_LIVES: u32 = 5;

/// One row of a tube: what the beam draws, and what is left of what it drew before.
#[derive(Clone)]
pub struct Row {
    drawn: Vec<u32>,
    /// The brighter of what is drawn and what is left.
    pub seen: Vec<u32>,
    seen_at: Duration,
    /// When nothing will be left, if anything is.
    fades_until: Option<Duration>,
}

impl Row {
    pub fn new(width: usize) -> Self {
        Self { drawn: vec![0; width], seen: vec![0; width], seen_at: Duration::ZERO, fades_until: None }
    }

    pub fn is_fading(&self) -> bool {
        self.fades_until.is_some()
    }

    /// Brings the row up to date, and returns whether it looks different.
    pub fn update(&mut self, drawn: &[u32], half_life: Duration, now: Duration) -> bool {
        if self.drawn == drawn && !self.is_fading() {
            return false;
        }
        let goes_darker = self.drawn != drawn
            && self.drawn.iter().zip(drawn).any(|(&old, &new)| old != new && brighter(old, new) != new);
        if goes_darker {
            self.fades_until = Some(now + half_life * HALF_LIVES);
        }
        self.fades_until = self.fades_until.filter(|&end| now < end);
        if self.is_fading() {
            let kept = (256.0 * 0.5_f32.powf(now.saturating_sub(self.seen_at).div_duration_f32(half_life))) as u32;
            for ((seen, &old), &new) in self.seen.iter_mut().zip(&self.drawn).zip(drawn) {
                let share = if *seen == old { FIRST_SHARE } else { kept };
                *seen = brighter(new, blend(0, *seen, share));
            }
        } else {
            self.seen.copy_from_slice(drawn);
        }
        self.drawn.copy_from_slice(drawn);
        self.seen_at = now;
        true
    }
}
