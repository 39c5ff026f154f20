//! Taking the bout to another step. A long way is run on another thread.

use std::sync::atomic::Ordering;

use super::timeline::Timeline;
use super::{Play, Stage};
use crate::games::dojo::{Detail, Happening, words};
use crate::machine::game::{Context, Message};

/// The most steps that are run on the machine's own thread, where they take less than a frame. Snapshots lie closer
/// together than this, so going back never has to wait.
const MOST_AT_ONCE: u32 = 3500;

/// Why the bout is going to another step, which decides what is said when it gets there.
#[derive(Clone, Copy)]
pub enum Seek {
    /// The G and Z keys.
    Jump,
    StepBack,
    /// The S and N keys, which tell each event since this step.
    Trace {
        from: u32,
    },
    BackUp,
    Replay,
}

impl Seek {
    pub fn follows_history(self) -> bool {
        matches!(self, Self::BackUp | Self::Replay)
    }
}

impl Play {
    /// Goes to a step, or to the bout's end if that comes first.
    pub(super) fn seek(&mut self, step: u32, seek: Seek, cx: &mut Context) {
        if self.timeline.distance_to(step) <= MOST_AT_ONCE {
            self.timeline.go_to(step);
            return self.arrive(seek, cx);
        }
        let mut timeline = self.timeline.clone();
        timeline.rewind_for(step);
        self.run_aside(timeline, step, |_| false, seek, cx);
    }

    /// Runs on to a step, or to a happening that `stops` it, and tells of each event on the way.
    pub(super) fn trace(
        &mut self,
        step: u32,
        mut stops: impl FnMut(&Happening) -> bool + Send + 'static,
        cx: &mut Context,
    ) {
        let from = self.bout().step();
        let has_stopped = self.timeline.run(step.min(from + MOST_AT_ONCE), Detail::Instructions, &mut stops).is_some();
        if has_stopped || self.bout().step() >= step || self.bout().is_over() {
            return self.arrive(Seek::Trace { from }, cx);
        }
        self.record_step();
        self.run_aside(self.timeline.clone(), step, stops, Seek::Trace { from }, cx);
    }

    pub(super) fn arrive(&mut self, seek: Seek, cx: &mut Context) {
        if seek.follows_history() {
            self.stage = Stage::Paused;
        } else {
            self.stop();
        }
        match seek {
            Seek::Jump => {
                cx.say(self.board_or(self.terse_status()));
                self.say_how_it_stands(cx);
            }
            Seek::StepBack => cx.say(Message::narration(self.progress())),
            Seek::Trace { from } => {
                let is_wanted =
                    |event: &&Happening| event.step > from && self.selected.is_none_or(|bot| bot == event.bot);
                cx.say(self.timeline.log.iter().filter(is_wanted).map(words::happening).collect::<Vec<_>>());
                cx.say(Message::narration(self.progress()));
                self.say_how_it_stands(cx);
            }
            Seek::Replay => cx.say(self.board_or(self.status())),
            Seek::BackUp => {}
        }
    }

    fn run_aside(
        &mut self,
        mut timeline: Timeline,
        step: u32,
        mut stops: impl FnMut(&Happening) -> bool + Send + 'static,
        seek: Seek,
        cx: &mut Context,
    ) {
        let detail = if matches!(seek, Seek::Trace { .. }) { Detail::Instructions } else { Detail::Changes };
        let work = cx.start("Fighting", move |cancelled| {
            while timeline.bout.step() < step && !timeline.bout.is_over() {
                if cancelled.load(Ordering::Relaxed) {
                    return None;
                }
                if timeline.run(step.min(timeline.bout.step() + MOST_AT_ONCE), detail, &mut stops).is_some() {
                    break;
                }
            }
            Some(timeline)
        });
        self.stage = Stage::Seeking(seek, work);
    }
}
