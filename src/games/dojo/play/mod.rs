//! One bout, and the keys that run it.

mod debugger;
mod keys;
mod moves;
mod outcome;
mod pointer;
mod seek;
pub mod setup;
mod show;
mod timeline;

use std::collections::BTreeSet;
use std::time::Duration;

use super::ladder::Ladder;
use super::tournament::{self, Format, MatchRules, Tournament};
use super::words::{self, Tally};
use super::{Bout, Detail, Event, Happening, SourceLine};
use crate::machine::game::{Context, Controls, Cue, History, Message, Prompt, Replay, Speed, Wait, Work};
use crate::machine::picture::Fraction;
use crate::machine::storage::Record;
use crate::machine::text::Phrase;
pub use keys::Action;
use keys::Question;
use moves::{GoTo, Stop};
use seek::Seek;
use setup::Setup;
use timeline::Timeline;

const BEAT: Duration = Duration::from_millis(50);
/// In steps a second.
const SPEED: Speed<u32> = Speed::new(&[20, 60, 160, 400, 1600, 8000, 40_000], 3);
const USUAL_PAPER_STEPS: u32 = 2000;
/// Slow paper gets every census up to this step, by which most bouts are decided, and then one in so many steps.
const EARLY_STEPS: u32 = 8000;
const LATE_PAPER_STEPS: u32 = 10_000;

enum Stage {
    Paused,
    Running,
    Asking(Question),
    /// A copy of the timeline is being run to a distant step.
    Seeking(Seek, Work<Timeline>),
    Tournament(Work<Tournament>),
}

/// The bout in progress, with the debugger's selection and breakpoints.
pub struct Play {
    pub setup: Setup,
    timeline: Timeline,
    history: History<Stop>,
    /// Whether the history's last stop belongs to the run that is under way, and so moves on with it.
    is_stop_provisional: bool,
    stage: Stage,
    speed: Speed<u32>,
    paper_steps: u32,
    /// Whether the player has set those steps, so that even slow paper gets the boards.
    are_boards_wanted: bool,
    /// What has happened since paper was last told.
    tally: Tally,
    selected: Option<u64>,
    breakpoints: BTreeSet<SourceLine>,
    /// The player's ladder, for the ending to show. The game keeps it up to date.
    pub ladder: Ladder,
    /// Whether the card with the result is to lie over the board once the bout is over.
    shows_ending: bool,
    /// Whether the player has been told that the bout has settled.
    knows_it_settled: bool,
    /// Whether the player has been told in this run that the census is steady.
    knows_it_is_steady: bool,
}

impl Play {
    pub fn new(setup: Setup) -> Result<Self, String> {
        Ok(Self {
            timeline: Timeline::new(setup.bout()?),
            history: History::new(&setup, Stop { step: 0, limit: setup.limit }),
            is_stop_provisional: false,
            setup,
            stage: Stage::Paused,
            speed: SPEED,
            paper_steps: USUAL_PAPER_STEPS,
            are_boards_wanted: false,
            tally: Tally::default(),
            selected: None,
            breakpoints: BTreeSet::new(),
            ladder: Ladder::default(),
            shows_ending: true,
            knows_it_settled: false,
            knows_it_is_steady: false,
        })
    }

    /// A bout stopped at this step, or at its end.
    pub fn at(setup: Setup, step: u32) -> Result<Self, String> {
        let mut play = Self::new(setup)?;
        play.timeline.go_to(step);
        play.stop();
        Ok(play)
    }

    pub fn open(record: &Record) -> Result<Self, String> {
        let mut play = Self::new(record.setup()?)?;
        play.history = History::open(record, *play.history.start())?;
        play.timeline.go_to(play.history.position().step);
        Ok(play)
    }

    /// Keeps an earlier bout's speed, and its breakpoints in those programs that have not changed.
    pub fn keep_preferences(&mut self, before: &Self) {
        self.speed = before.speed;
        self.paper_steps = before.paper_steps;
        self.are_boards_wanted = before.are_boards_wanted;
        let is_unchanged = |at: &&SourceLine| self.setup.bots.get(at.team) == before.setup.bots.get(at.team);
        self.breakpoints = before.breakpoints.iter().filter(is_unchanged).copied().collect();
    }

    pub fn bout(&self) -> &Bout {
        &self.timeline.bout
    }

    pub fn record(&self) -> &Record {
        self.history.record()
    }

    /// The rung that the U key leads to.
    fn next_rung(&self) -> Option<usize> {
        self.ladder.next_after(self).map(|next| next.rung)
    }

    pub fn wait(&self) -> Wait {
        match &self.stage {
            Stage::Paused => Wait::Prompt(self.paused_prompt()),
            Stage::Running => {
                let prompt = Prompt::running("pauses", "stops").tersely("").with(Self::KEYS.choices(&[], &[]));
                Wait::Running { beat: BEAT, prompt, endless: true }
            }
            Stage::Asking(question) => Wait::Prompt(question.prompt(self.setup.bots.len())),
            Stage::Seeking(_, work) => Wait::Work(work.status()),
            Stage::Tournament(work) => Wait::Work(work.status()),
        }
    }

    pub fn finish_work(&mut self, cx: &mut Context) -> Result<(), String> {
        match std::mem::replace(&mut self.stage, Stage::Paused) {
            Stage::Seeking(seek, work) => {
                self.timeline = work.result()?;
                // The machine describes the board straight after backing up. That was too soon here, so do as a replay does.
                self.arrive(if seek.follows_history() { Seek::Replay } else { seek }, cx);
            }
            Stage::Tournament(work) => {
                let tournament = work.result()?;
                let report = tournament.full_report();
                cx.say(Message::paged(Phrase::new(&report, tournament.brief_table().join("\n"))));
                self.setup.table = Some(report);
                self.history.set_setup(&self.setup);
            }
            _ => {}
        }
        Ok(())
    }

    /// The step at which paper next gets the board.
    fn next_board(&self) -> u32 {
        (self.bout().step() + 1).next_multiple_of(self.paper_steps)
    }

    fn end_of_beat(&self) -> u32 {
        self.next_board().min(self.bout().step() + self.speed.get() * BEAT.as_millis() as u32 / 1000)
    }

    /// A copy of a running bout, part of the way through its beat, so that a picture moves in every frame. There is
    /// none while a bot is followed or a breakpoint set, since the run may then stop short.
    fn part_way(&self, progress: Fraction) -> Option<Bout> {
        let is_free = matches!(self.stage, Stage::Running) && self.selected.is_none() && self.breakpoints.is_empty();
        let steps = ((self.end_of_beat() - self.bout().step()) as f32 * progress.0) as u32;
        if !is_free || steps == 0 || progress == Fraction::DONE {
            return None;
        }
        let mut bout = self.bout().clone();
        bout.run_to(bout.step() + steps);
        Some(bout)
    }

    /// Runs the steps of one beat, stopping early at a breakpoint.
    pub fn beat(&mut self, cx: &mut Context) {
        let next_board = self.next_board();
        let step = self.end_of_beat();
        let detail = if self.breakpoints.is_empty() { Detail::Changes } else { Detail::Instructions };
        let stop = self.timeline.run(step, detail, |happening| {
            self.tally.add(happening);
            match happening.event {
                Event::Reached(at) => {
                    self.breakpoints.contains(&at) && self.selected.is_none_or(|bot| bot == happening.bot)
                }
                Event::TappedOut { .. } => self.selected == Some(happening.bot),
                _ => false,
            }
        });
        self.record_step();
        match stop {
            Some(Happening { bot, event: Event::Reached(at), .. }) => {
                self.selected = Some(bot);
                cx.say(format!("Bot {bot} has reached the breakpoint at {}.", words::source_line(at)));
            }
            Some(tap_out) => cx.say(words::happening(&tap_out)),
            None => {}
        }
        if stop.is_some() || self.bout().is_over() {
            return self.pause(cx);
        }
        let is_settled = self.timeline.settled_at().is_some();
        // Paper gets one board of a settled bout, or more if the player has asked for them.
        if step == next_board
            && (self.are_boards_wanted || !is_settled || self.timeline.settled_at() >= Some(self.tally.after))
        {
            self.tell_tally(cx);
            self.tally = Tally::after(step);
            let is_calm = is_settled || self.timeline.is_steady();
            let is_due = !is_calm && (step <= EARLY_STEPS || step.is_multiple_of(LATE_PAPER_STEPS));
            let census = format!("Step {step}: {}", self.terse_census());
            cx.say(self.board_or(if is_due { census.into() } else { Message::nothing() }));
            if is_calm && !is_settled && !std::mem::replace(&mut self.knows_it_is_steady, true) {
                cx.say(self.offer_of_end("The census has settled", "Steady"));
            }
        }
        self.say_how_it_stands(cx);
    }

    fn tell_tally(&self, cx: &mut Context) {
        let tally = Message::narration(self.tally.lines(self.bout().step()));
        cx.say(self.unless_boards_are_wanted(tally, Message::nothing()));
    }

    fn start_tournament(&mut self, cx: &mut Context) {
        let programs = self.bout().programs().to_vec();
        let names = self.setup.names();
        let settings = MatchRules { rules: self.setup.rules, limit: self.setup.limit, ..MatchRules::default() };
        self.stage = Stage::Tournament(cx.start("Fighting", move |cancelled| {
            let results =
                tournament::play_watched(Format::RoundRobin, &programs, settings, |_, _| {}, cancelled).ok()?;
            Some(Tournament { format: Format::RoundRobin, settings, names, results })
        }));
    }

    fn pause(&mut self, cx: &mut Context) {
        self.stop();
        self.tell_tally(cx);
        cx.say(if self.bout().is_over() {
            self.board_or(self.terse_status())
        } else {
            Message::narration(self.status())
        });
        self.say_how_it_stands(cx);
    }

    /// Announces the end of the bout, or that it has just settled.
    fn say_how_it_stands(&mut self, cx: &mut Context) {
        let settled_at = self.timeline.settled_at();
        let was_known = std::mem::replace(&mut self.knows_it_settled, settled_at.is_some());
        if self.bout().is_over() {
            self.shows_ending = true;
            cx.sound(if self.bout().winner().is_some() { Cue::Win } else { Cue::Step });
            cx.say(Message::from(self.announcement()).tersely(self.terse_outcome()));
        } else if let Some(step) = settled_at.filter(|_| !was_known) {
            cx.say(self.offer_of_end(&format!("Settled at step {step}"), "Settled"));
        }
    }

    /// Puts the present step in the history, so that a bout is saved as it runs.
    fn record_step(&mut self) {
        let step = self.bout().step();
        if step != self.history.position().step {
            if self.is_stop_provisional {
                self.history.back();
            }
            self.is_stop_provisional = self.history.play(GoTo(step)).is_ok();
        }
    }

    /// Ends a run or a jump, and makes the present step one that backing up comes to.
    fn stop(&mut self) {
        self.record_step();
        self.is_stop_provisional = false;
        self.stage = Stage::Paused;
    }
}

impl Replay for Play {
    fn cancel(&mut self) -> bool {
        // A seek that follows the history cannot be cancelled, since the history has moved already.
        let is_cancelled = match &self.stage {
            Stage::Asking(_) | Stage::Tournament(_) => true,
            Stage::Seeking(seek, _) => !seek.follows_history(),
            Stage::Paused | Stage::Running => false,
        };
        if is_cancelled {
            self.stop();
        }
        is_cancelled
    }

    fn back_up(&mut self, cx: &mut Context) -> bool {
        self.is_stop_provisional = false;
        let has_moved = self.history.back().is_some();
        self.seek(self.history.position().step, Seek::BackUp, cx);
        has_moved
    }

    fn forward(&mut self, cx: &mut Context) -> bool {
        let has_moved = self.history.forward();
        if has_moved {
            self.seek(self.history.position().step, Seek::Replay, cx);
        }
        has_moved
    }

    fn whereabouts(&self) -> Phrase {
        format!("Step {}. & goes to the next stop.", self.history.position().step).into()
    }
}
