//! A game at the terminal: entering snippets, and running the Array.

mod keys;
pub mod moves;
pub mod opening;
pub mod setup;
mod show;
pub mod work;

use std::collections::HashMap;
use std::time::Duration;

use super::results::Score;
use super::view::CELL_SPOT;
use super::{Event, Phase, Player, War, built_in_only, roms, words};
use crate::machine::game::{Context, Controls, Cue, Input, Message, Prompt, PromptChoice, Replay, Speed, Wait};
use crate::machine::storage::Source;
use crate::machine::text::{Phrase, Quotation};
pub use keys::Action;
use moves::{RecordedWar, Turn};
use work::PerlWork;

/// The milliseconds that each snippet is shown for.
const SPEED: Speed<u64> = Speed::new(&[1000, 400, 120, 40, 8], 2);

enum Stage {
    Waiting,
    AskingCell,
    Running(PerlWork<Turn>),
    Trying(PerlWork<Vec<Quotation>>),
}

/// A turn that is in the history already, being shown a move at a time.
struct Playback {
    war: War,
    shown: usize,
}

/// The war in progress, with what each person is about to enter.
pub struct Play {
    pub recorded: RecordedWar,
    stage: Stage,
    playback: Option<Playback>,
    /// Those who have passed in this round.
    passed: Vec<Player>,
    /// Each person's snippet, which stays in hand from round to round.
    hands: HashMap<Player, Source>,
    inspected: Option<usize>,
    speed: Speed<u64>,
    /// The people's record against this game's level, for the ending to show. The game keeps it up to date.
    pub score: Score,
}

impl Play {
    pub fn new(recorded: RecordedWar) -> Self {
        Self {
            recorded,
            stage: Stage::Waiting,
            playback: None,
            passed: Vec::new(),
            hands: HashMap::new(),
            inspected: None,
            speed: SPEED,
            score: Score::default(),
        }
    }

    fn yet_to_enter(&self) -> impl Iterator<Item = Player> {
        let war = self.recorded.war();
        let people = war.players().filter(|&player| self.recorded.setup.is_person(player));
        people.filter(|player| war.may_enter(*player) && !self.passed.contains(player))
    }

    /// The person whose entry is awaited.
    pub fn mover(&self) -> Option<Player> {
        self.yet_to_enter().next()
    }

    pub fn hand(&self) -> Option<&Source> {
        self.hands.get(&self.mover()?)
    }

    pub fn take_in_hand(&mut self, source: Source, cx: &mut Context) -> Result<(), String> {
        let mover = self
            .mover()
            .filter(|_| !source.text.trim().is_empty())
            .ok_or_else(|| format!("{} is blank", source.name))?;
        for services in [cx.services(), cx.typists_services()] {
            built_in_only::check([roms::code_in(&source.text)], services)?;
        }
        self.hands.insert(mover, source);
        self.inspected = None;
        cx.say(Message::narration(self.hand_detail()));
        Ok(())
    }

    pub fn wait(&self) -> Wait {
        match &self.stage {
            _ if self.playback.is_some() => Wait::Running {
                beat: Duration::from_millis(self.speed.get()),
                prompt: Prompt::running("skips to the end", "skips"),
                endless: false,
            },
            Stage::Waiting => Wait::Prompt(self.waiting_prompt()),
            Stage::AskingCell => {
                let full = format!("Cell (0 to {}; RETURN for none): ", self.recorded.setup.size - 1);
                let choices =
                    [PromptChoice::line("0").labelled(&["0"]), PromptChoice::line("").labelled(&["RETURN", "GO"])];
                Wait::Prompt(Prompt::line(full, "Cell (GO for none): ").with(choices))
            }
            Stage::Running(work) => Wait::Work(work.status()),
            Stage::Trying(work) => Wait::Work(work.status()),
        }
    }

    fn hand_code(&self) -> Option<String> {
        self.hand().map(|source| roms::code_in(&source.text).to_owned())
    }

    /// Whether the computer players have a level above this game's.
    fn has_next_level(&self) -> bool {
        self.recorded.setup.is_against_computer() && roms::STRENGTHS.contains(&(self.recorded.setup.strength + 1))
    }

    /// Whether a turn is being shown.
    pub fn is_moving(&self) -> bool {
        self.playback.is_some()
    }

    /// A click inspects a cell, and a second click on it ends that.
    pub fn click(&mut self, name: &str, cx: &mut Context) {
        let cell = name.strip_prefix(CELL_SPOT).and_then(|cell| cell.parse().ok());
        let Some(cell) = cell.filter(|&cell| cell < self.recorded.setup.size) else { return };
        let was_asked = matches!(std::mem::replace(&mut self.stage, Stage::Waiting), Stage::AskingCell);
        self.stop_run(cx);
        if self.inspected == Some(cell) && !was_asked {
            self.inspected = None;
        } else {
            self.inspect(cell, cx);
        }
    }

    fn inspect(&mut self, cell: usize, cx: &mut Context) {
        self.inspected = Some(cell);
        cx.say(self.cell_detail(cell));
    }

    /// Takes a line, the end of a pause or the result of work.
    pub fn handle(&mut self, input: Input, cx: &mut Context) -> Result<(), String> {
        match (std::mem::replace(&mut self.stage, Stage::Waiting), input) {
            (Stage::Running(work), _) => self.play(work.result()??, cx)?,
            (Stage::Trying(work), _) => cx.say(work.result()??),
            (_, Input::Line(line)) if line.trim().is_empty() => self.inspected = None,
            (_, Input::Line(line)) => {
                let size = self.recorded.setup.size;
                let cell = line.trim().parse().ok().filter(|&cell| cell < size);
                let cell = cell.ok_or(format!("give a cell from 0 to {}", size - 1))?;
                self.inspect(cell, cx);
            }
            _ => self.show_next_move(cx),
        }
        Ok(())
    }

    fn play(&mut self, turn: Turn, cx: &mut Context) -> Result<(), String> {
        let before = self.recorded.war().clone();
        self.recorded.history.play(turn)?;
        if let Some(sequel) = self.recorded.sequel() {
            cx.say(format!("The saved game is full, so round {} begins another.", sequel.first_round()));
            self.recorded = sequel;
        }
        self.show_turn(before, cx);
        Ok(())
    }

    fn show_turn(&mut self, before: War, cx: &mut Context) {
        let happenings = &self.recorded.history.position().happenings;
        self.inspected = None;
        if happenings.iter().any(|happening| happening.event == Event::Began) {
            self.passed.clear();
        }
        if before.phase() != Phase::Entries && happenings.len() > 1 {
            self.playback = Some(Playback { war: before, shown: 0 });
            self.show_next_move(cx);
        } else {
            self.sum_up(cx);
        }
    }

    fn show_next_move(&mut self, cx: &mut Context) {
        let (Some(playback), Some((_, turn, _))) = (&mut self.playback, self.recorded.history.past().next_back())
        else {
            return;
        };
        match turn.0.get(playback.shown) {
            Some(step) => {
                // The history has checked the move already.
                _ = playback.war.apply(step);
                playback.shown += 1;
            }
            None => {
                self.playback = None;
                self.sum_up(cx);
            }
        }
    }

    /// Says what the last turn did.
    fn sum_up(&self, cx: &mut Context) {
        let Some((before, turn, after)) = self.recorded.history.past().next_back() else { return };
        let war = &after.war;
        let happenings = &after.happenings;
        if before.war.phase() == Phase::Entries || happenings.len() == 1 {
            let moves = turn.0.iter().zip(happenings.iter());
            let events: Vec<Quotation> =
                moves.clone().flat_map(|(step, happening)| words::event(war, step, happening)).collect();
            let entries = words::terse_entries(war, self.recorded.setup.people.len(), moves);
            let events = Message::narration(events);
            cx.say(if entries.is_empty() { events } else { events.tersely(entries) });
        }
        if happenings.iter().any(|happening| happening.ends_round) {
            let round = self.recorded.past().rev().take_while(|(_, happening)| happening.round == before.war.round());
            cx.sound(Cue::Step);
            let tally = words::tally(war, round.map(|(_, happening)| happening)).join(" ");
            let tally = if tally.is_empty() { "Nothing changed hands." } else { &tally };
            let tally = Phrase::new(format!("Round {}: {tally}", before.war.round()), "");
            cx.say(Message::from(tally).tersely(Message::nothing()));
            let array = Message::by_width(|columns| self.array_in_words(columns));
            cx.say(Message::narration(array).tersely(self.terse_round(before.war.round())));
        }
        cx.say(happenings.iter().flat_map(|happening| words::eliminations(war, happening)).collect::<Vec<_>>());
        if let Some(ending) = words::ending(war) {
            let person_won = war.winners().iter().any(|&winner| self.recorded.setup.is_person(winner));
            cx.sound(if person_won { Cue::Win } else { Cue::Setback });
            // The names of all who tie would not fit under a small picture, which shows them anyway.
            cx.say(if war.winners().len() > 1 { Phrase::new(ending, "The game is a tie.") } else { ending.into() });
        }
    }
}

impl Replay for Play {
    fn cancel(&mut self) -> bool {
        !matches!(std::mem::replace(&mut self.stage, Stage::Waiting), Stage::Waiting) || self.passed.pop().is_some()
    }

    fn back_up(&mut self, _: &mut Context) -> bool {
        self.stage = Stage::Waiting;
        self.playback = None;
        self.inspected = None;
        self.passed.clear();
        self.recorded.history.back().is_some()
    }

    fn forward(&mut self, cx: &mut Context) -> bool {
        let before = self.recorded.war().clone();
        let has_moved = self.recorded.history.forward();
        if has_moved {
            self.show_turn(before, cx);
        }
        has_moved
    }

    fn whereabouts(&self) -> Phrase {
        let round = self.recorded.war().round();
        Phrase::new(format!("Round {round}. & replays what came next."), format!("Round {round}. & replays."))
    }
}
