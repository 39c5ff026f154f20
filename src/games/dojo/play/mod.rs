//! The arena: one bout, and the keys that run it.

mod debugger;
mod keys;
mod show;
mod stop;
mod timeline;
pub mod words;

use std::collections::BTreeSet;
use std::time::Duration;

use super::card::Card;
use super::table::Tournament;
use super::tournament::{self, Format, Settings};
use super::{Bout, Event, Happening, SourceLine};
use crate::machine::{Cue, Events, History, Input, Phrase, Prompt, Record, Replay, Reply, Wait};
use stop::{GoTo, Stop};
use timeline::Timeline;
use words::Tally;

const BEAT: Duration = Duration::from_millis(50);
/// In steps a second.
const SPEEDS: [u32; 7] = [20, 60, 160, 400, 1600, 8000, 40_000];
/// Parts a tournament's full table from its brief one.
const BETWEEN_FORMS: &str = "\n\n\n";
const USUAL_SPEED: usize = 3;
const USUAL_PAPER_STEPS: u32 = 2000;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Paused,
    Running,
    Asking(Question),
    Tournament,
}

#[derive(Clone, Copy, PartialEq)]
enum Question {
    Step,
    PaperSteps,
    Bot,
    Breakpoint,
    Edit,
}

/// What the arena cannot do by itself.
pub enum Wish {
    Restart { elsewhere: bool },
    OtherBots,
    Edit(String),
}

pub struct Arena {
    pub card: Card,
    timeline: Timeline,
    history: History<Stop>,
    stage: Stage,
    speed: usize,
    paper_steps: u32,
    /// What has happened since paper was last told.
    tally: Tally,
    selected: Option<u64>,
    breakpoints: BTreeSet<SourceLine>,
}

impl Arena {
    pub fn new(card: Card) -> Result<Self, String> {
        Ok(Self {
            timeline: Timeline::new(card.bout()?),
            history: History::new(Stop { step: 0, limit: card.limit }),
            card,
            stage: Stage::Paused,
            speed: USUAL_SPEED,
            paper_steps: USUAL_PAPER_STEPS,
            tally: Tally::default(),
            selected: None,
            breakpoints: BTreeSet::new(),
        })
    }

    /// A bout stopped at this step, or at its end.
    pub fn at(card: Card, step: u32) -> Result<Self, String> {
        let mut arena = Self::new(card)?;
        arena.timeline.go_to(step);
        arena.note_stop();
        Ok(arena)
    }

    pub fn open(record: &Record) -> Result<Self, String> {
        let mut arena = Self::new(record.setup()?)?;
        arena.history = History::open(*arena.history.start(), record)?;
        arena.follow_history();
        Ok(arena)
    }

    /// Keeps the speed, and the breakpoints in those programs that have not changed.
    pub fn take_habits(&mut self, before: &Self) {
        (self.speed, self.paper_steps) = (before.speed, before.paper_steps);
        let is_unchanged = |at: &&SourceLine| self.card.bots.get(at.team) == before.card.bots.get(at.team);
        self.breakpoints = before.breakpoints.iter().filter(is_unchanged).copied().collect();
    }

    pub fn bout(&self) -> &Bout {
        &self.timeline.bout
    }

    pub fn record(&self) -> Record {
        self.history.record_with(&self.card, self.unrecorded())
    }

    pub fn wait(&self) -> Wait {
        let control = |full, brief| Prompt::new(Reply::Control, Phrase::new(full, brief));
        let line = |full, brief| Prompt::new(Reply::Line, Phrase::new(full, brief));
        Wait::Prompt(match self.stage {
            Stage::Running => {
                let prompt = control("SPACE pauses, + and - set the speed: ", "GO stops, + - speed: ");
                return Wait::Running { beat: BEAT, prompt, endless: true };
            }
            Stage::Tournament => return self.tournament(),
            Stage::Paused if self.bout().is_over() => {
                control("R restarts, B goes back, W says why, ? lists the keys: ", "R restarts, ? keys: ")
            }
            Stage::Paused if self.selected.is_some_and(|id| self.bout().bot(id).is_some()) => {
                control("N next instruction, K breakpoint, D another bot, ? keys: ", "N next, I shows, ? keys:")
            }
            Stage::Paused => control("SPACE runs, S steps, D debugs, E edits, ? lists the keys: ", "GO runs, ? keys: "),
            Stage::Asking(Question::Step) => line("Go to step (500, +10, -10 or END): ", "Go to step: "),
            Stage::Asking(Question::PaperSteps) => line("Steps between boards on paper: ", "Steps a board: "),
            Stage::Asking(Question::Bot) => line("Bot (team, number or ROW,COLUMN; RETURN for none): ", "Bot: "),
            Stage::Asking(Question::Breakpoint) => {
                line("Line (12, or B12 in B's code; 0 clears all): ", "Line (A12): ")
            }
            Stage::Asking(Question::Edit) => line("Edit (a team's letter, or a bot's name): ", "Edit: "),
        })
    }

    fn tournament(&self) -> Wait {
        let (programs, names) =
            (self.bout().programs().to_vec(), self.card.bots.iter().map(|bot| bot.name.clone()).collect());
        let settings = Settings { rules: self.card.rules, limit: self.card.limit, ..Settings::default() };
        let task = move |cancelled: &_| {
            let results = tournament::play(Format::RoundRobin, &programs, settings, |_, _| {}, cancelled).ok()?;
            let tournament = Tournament { format: Format::RoundRobin, settings, names, results };
            let parts = [tournament.table(), tournament.cross_table(), tournament.matches()];
            let full: Vec<String> = parts.iter().filter(|part| !part.is_empty()).map(|part| part.join("\n")).collect();
            Some([full.join("\n\n"), tournament.brief_table().join("\n")].join(BETWEEN_FORMS))
        };
        Wait::Work { doing: "Fighting", task: Box::new(task) }
    }

    pub fn proceed(&mut self, input: Input, events: &mut Events) -> Option<Wish> {
        match (input, self.stage) {
            (Input::PauseOver, _) => self.beat(events),
            (Input::Key(key), _) => return self.press(key, events),
            (Input::WorkDone(tables), _) => {
                let (full, brief) = tables.split_once(BETWEEN_FORMS).unwrap_or((&tables, &tables));
                (self.stage, self.card.table) = (Stage::Paused, Some(full.to_owned()));
                events.tell_phrase(Phrase::new(full, brief));
            }
            (Input::Line(line), Stage::Asking(question)) => {
                self.stage = Stage::Paused;
                match self.answer(question, line.trim(), events) {
                    Ok(wish) => return wish,
                    Err(fault) => events.refuse(fault),
                }
            }
            (Input::Line(_), _) => {}
        }
        None
    }

    fn beat(&mut self, events: &mut Events) {
        let next_board = (self.bout().step() + 1).next_multiple_of(self.paper_steps);
        let step = next_board.min(self.bout().step() + SPEEDS[self.speed] * BEAT.as_millis() as u32 / 1000);
        let stop = self.timeline.run(step, |happening| {
            self.tally.add(happening);
            match happening.event {
                Event::Reached(at) => {
                    self.breakpoints.contains(&at) && self.selected.is_none_or(|bot| bot == happening.bot)
                }
                Event::TappedOut { .. } => self.selected == Some(happening.bot),
                _ => false,
            }
        });
        match stop {
            Some(Happening { bot, event: Event::Reached(at), .. }) => {
                self.selected = Some(bot);
                events.say(format!("Bot {bot} has reached the breakpoint at {}.", words::source_line(at)));
            }
            Some(tap_out) => events.say(words::happening(&tap_out)),
            None => {}
        }
        if stop.is_some() || self.bout().is_over() {
            self.pause(events);
        } else if step == next_board {
            events.narrate(std::mem::replace(&mut self.tally, Tally::after(step)).lines(step));
            events.narrate(self.describe());
        }
    }

    fn pause(&mut self, events: &mut Events) {
        self.note_stop();
        events.narrate(self.tally.lines(self.bout().step()));
        events.narrate(if self.bout().is_over() { self.describe() } else { self.status() });
        self.announce_any_end(events);
    }

    /// Runs a little way, and tells of each event on paper.
    fn creep(&mut self, step: u32, stops: impl FnMut(&Happening) -> bool, events: &mut Events) {
        let from = self.bout().step();
        self.timeline.run(step, stops);
        self.note_stop();
        let concerns =
            |happening: &&Happening| happening.step > from && self.selected.is_none_or(|bot| bot == happening.bot);
        self.timeline.log.iter().filter(concerns).for_each(|happening| events.say(words::happening(happening)));
        events.narrate(self.progress());
        self.announce_any_end(events);
    }

    fn announce_any_end(&self, events: &mut Events) {
        if self.bout().is_over() {
            events.sound(if self.bout().winner().is_some() { Cue::Win } else { Cue::Step });
            events.say(words::ending(self.bout(), &self.card));
        }
    }

    fn unrecorded(&self) -> Option<GoTo> {
        Some(self.bout().step()).filter(|&step| step != self.history.position().step).map(GoTo)
    }

    fn note_stop(&mut self) {
        self.stage = Stage::Paused;
        self.unrecorded().into_iter().for_each(|step| _ = self.history.play(step));
    }

    fn follow_history(&mut self) {
        self.timeline.go_to(self.history.position().step);
    }
}

impl Replay for Arena {
    fn is_between_turns(&self) -> bool {
        true
    }

    fn withdraw(&mut self) -> bool {
        matches!(std::mem::replace(&mut self.stage, Stage::Paused), Stage::Asking(_) | Stage::Tournament)
    }

    fn back_up(&mut self) -> bool {
        self.stage = Stage::Paused;
        let is_beyond_stop = self.unrecorded().is_some() && self.bout().step() > self.history.position().step;
        if is_beyond_stop {
            self.note_stop();
        }
        let backed = self.history.back().is_some();
        self.follow_history();
        backed
    }

    fn whereabouts(&self) -> Phrase {
        format!("Step {}. & goes to the next stop.", self.bout().step()).into()
    }
}
