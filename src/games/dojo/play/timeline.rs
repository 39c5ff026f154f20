//! A bout that can be wound both ways. Going back means running forward from a snapshot.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::super::{Bout, Detail, Event, Happening};

const SAMPLES_PER_SNAPSHOT: u32 = 25;
/// A longer bout has its samples further apart, so that they take no more memory.
const MOST_SAMPLES: u32 = 8000;
/// How long a tap-out stays marked on the board, and how far back the log goes, at the least, after a jump.
pub const RECENT_STEPS: u32 = 200;
/// The census is steady if, for so many steps, no team's has varied by more than so many bots.
const STEADY_STEPS: u32 = 10_000;
const STEADY_SPREAD: u16 = 12;
const LOG_LENGTH: usize = 200;
const TAP_OUTS_KEPT: usize = 100_000;

/// A bout with what is needed to go back in it, to graph its census and to say why bots tapped out.
#[derive(Clone)]
pub struct Timeline {
    pub bout: Bout,
    /// The steps between two samples of the census.
    pub steps_apart: u32,
    snapshots: Vec<Arc<Bout>>,
    samples: Vec<[u16; 4]>,
    /// As far as the bout has ever been run.
    tap_outs: VecDeque<Happening>,
    furthest: u32,
    /// The step of the bout's last change, once that is known.
    settles_at: Option<u32>,
    /// The latest happenings before the present step.
    pub log: VecDeque<Happening>,
}

impl Timeline {
    pub fn new(bout: Bout) -> Self {
        let steps_apart = (bout.limit() / MOST_SAMPLES).max(10);
        Self {
            steps_apart,
            snapshots: vec![Arc::new(bout.clone())],
            samples: vec![census(&bout)],
            tap_outs: VecDeque::new(),
            furthest: 0,
            settles_at: bout.settled_at(),
            log: VecDeque::new(),
            bout,
        }
    }

    /// The step at which the bout settled, if it has by now.
    pub fn settled_at(&self) -> Option<u32> {
        self.settles_at.filter(|&step| step <= self.bout.step())
    }

    /// Whether the census has stopped moving, as it does when a front is fought over but neither side gains.
    pub fn is_steady(&self) -> bool {
        let samples = self.samples();
        let Some(first) = samples.len().checked_sub((STEADY_STEPS / self.steps_apart) as usize) else { return false };
        (0..Bout::MAX_TEAMS).all(|team| {
            let counts = samples[first..].iter().map(|census| census[team]);
            counts.clone().max() <= counts.min().map(|least| least + STEADY_SPREAD)
        })
    }

    pub fn samples(&self) -> &[[u16; 4]] {
        &self.samples[..=(self.bout.step() / self.steps_apart) as usize]
    }

    /// Those up to the present step, latest first.
    pub fn tap_outs(&self) -> impl Iterator<Item = &Happening> {
        self.tap_outs.range(..self.tap_outs.partition_point(|happening| happening.step <= self.bout.step())).rev()
    }

    /// How many steps must be run to get to one.
    pub fn distance_to(&self, step: u32) -> u32 {
        step - self.snapshot_for(step).map_or(self.bout.step(), |snapshot| snapshot.step())
    }

    /// Goes to the best point from which to run to a step.
    pub fn rewind_for(&mut self, step: u32) {
        if let Some(snapshot) = self.snapshot_for(step) {
            self.bout = snapshot.clone();
            self.log.clear();
        }
    }

    pub fn go_to(&mut self, step: u32) {
        self.rewind_for(step);
        self.run(step, Detail::Changes, |_| false);
    }

    /// The snapshot from which to run to a step, unless the present is a better start.
    fn snapshot_for(&self, step: u32) -> Option<&Bout> {
        let index = (step.saturating_sub(RECENT_STEPS) / self.steps_apart / SAMPLES_PER_SNAPSHOT) as usize;
        let snapshot = &self.snapshots[index.min(self.snapshots.len() - 1)];
        (step < self.bout.step() || snapshot.step() > self.bout.step()).then_some(snapshot)
    }

    /// Runs to a step, or to the end of one with a happening that `stops` it, and returns that happening.
    pub fn run(&mut self, step: u32, detail: Detail, mut stops: impl FnMut(&Happening) -> bool) -> Option<Happening> {
        let mut stop = None;
        let snapshots_apart = self.steps_apart * SAMPLES_PER_SNAPSHOT;
        while stop.is_none() && self.bout.step() < step && !self.bout.is_over() {
            let next_snapshot = (self.bout.step() + 1).next_multiple_of(snapshots_apart);
            // The census is followed by its events, since stopping for each sample would keep the bots from sleeping.
            let mut census = census(&self.bout);
            let mut sample_to = |step: u32, census| {
                self.samples.resize(self.samples.len().max((step / self.steps_apart) as usize + 1), census);
            };
            let _ = self.bout.run_watching(step.min(next_snapshot), detail, |happening| {
                sample_to(happening.step - 1, census);
                match happening.event {
                    Event::Born { .. } => census[happening.team] += 1,
                    Event::TappedOut { .. } => census[happening.team] -= 1,
                    _ => {}
                }
                if matches!(happening.event, Event::TappedOut { .. }) && happening.step > self.furthest {
                    keep(&mut self.tap_outs, happening, TAP_OUTS_KEPT);
                }
                if !matches!(happening.event, Event::Reached(_)) {
                    keep(&mut self.log, happening, LOG_LENGTH);
                }
                stop = stop.or(stops(&happening).then_some(happening));
                if stop.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            sample_to(self.bout.step(), census);
            self.furthest = self.furthest.max(self.bout.step());
            if self.bout.step() == self.snapshots.len() as u32 * snapshots_apart {
                self.snapshots.push(Arc::new(self.bout.clone()));
            }
        }
        self.settles_at = self.settles_at.or_else(|| self.bout.settled_at());
        stop
    }
}

fn census(bout: &Bout) -> [u16; 4] {
    std::array::from_fn(|team| bout.census().get(team).map_or(0, |&bots| bots as u16))
}

fn keep(latest: &mut VecDeque<Happening>, happening: Happening, most: usize) {
    if latest.len() == most {
        latest.pop_front();
    }
    latest.push_back(happening);
}

#[cfg(test)]
mod tests {
    use super::super::super::{Ruleset, Start};
    use super::super::setup::Setup;
    use super::*;
    use crate::games::dojo::roms::library;

    #[test]
    fn a_step_is_the_same_however_it_is_reached() {
        let bots = ["hunter", "virus"].map(|name| library().read(name).unwrap()).to_vec();
        let bout = Setup::new(Ruleset::Manual, 20_000, Start::scatter(2, 5), bots).bout().unwrap();
        let state = |timeline: &Timeline| {
            let bots = timeline.bout.bots().map(|bot| (bot.id(), bot.pointer(), bot.cycles_left(), bot.active()));
            (bots.collect::<Vec<_>>(), timeline.samples().to_vec(), timeline.tap_outs().copied().collect::<Vec<_>>())
        };
        let mut wound = Timeline::new(bout.clone());
        for step in [7000, 6999, 0, 250, 20_000, 4321, 4322, 1] {
            let mut direct = Timeline::new(bout.clone());
            direct.go_to(step);
            wound.go_to(step);
            assert_eq!(state(&wound), state(&direct), "step {step}");
            let mut unwatched = bout.clone();
            for (index, sample) in (0..).zip(direct.samples()) {
                unwatched.run_to(index * direct.steps_apart);
                assert_eq!(*sample, census(&unwatched));
            }
            assert!(step != 20_000 || direct.tap_outs().count() > 0);
        }
    }
}
