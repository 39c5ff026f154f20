//! A game at the terminal: entering snippets, and running the Array.

mod keys;
pub mod opening;
mod show;
pub mod work;

use std::collections::HashMap;

use std::time::Duration;

use super::campaign::{Campaign, Turn};
use super::{Event, Phase, Player, War, roms, words};

use crate::machine::{Cue, Events, Input, Phrase, Prompt, Replay, Reply, SharedPerl, Source, Wait};

/// The milliseconds that each snippet is shown for.
const BEATS: [u64; 5] = [1000, 400, 120, 40, 8];
const USUAL_SPEED: usize = 2;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Waiting,
    AskingCell,
    /// So many snippets at the most.
    Running(usize),
    Trying,
}

/// A turn that is in the history already, being shown a move at a time.
struct Playback {
    war: War,
    shown: usize,
}

/// What the table cannot do by itself.
pub enum Wish {
    Choose,
    Edit,
    OtherGame,
}

pub struct Table {
    pub campaign: Campaign,
    stage: Stage,
    playback: Option<Playback>,
    /// Those who have passed in this round.
    passed: Vec<Player>,
    /// Each person's snippet, which stays in hand from round to round.
    hands: HashMap<Player, Source>,
    inspected: Option<usize>,
    speed: usize,
}

impl Table {
    pub fn new(campaign: Campaign) -> Self {
        Self {
            campaign,
            stage: Stage::Waiting,
            playback: None,
            passed: Vec::new(),
            hands: HashMap::new(),
            inspected: None,
            speed: USUAL_SPEED,
        }
    }

    fn yet_to_enter(&self) -> impl Iterator<Item = Player> {
        let (war, people) = (self.campaign.war(), self.campaign.setup.people.len());
        war.players().take(people).filter(|player| war.may_enter(*player) && !self.passed.contains(player))
    }

    /// The person whose entry is awaited.
    pub fn mover(&self) -> Option<Player> {
        self.yet_to_enter().next()
    }

    pub fn hand(&self) -> Option<&Source> {
        self.hands.get(&self.mover()?)
    }

    pub fn take_in_hand(&mut self, source: Source, events: &mut Events) -> Result<(), String> {
        let mover = self
            .mover()
            .filter(|_| !source.text.trim().is_empty())
            .ok_or_else(|| format!("{} is blank", source.name))?;
        self.hands.insert(mover, source);
        self.inspected = None;
        events.quote_on_paper(self.hand_detail());
        Ok(())
    }

    pub fn wait(&self, perl: Option<&SharedPerl>) -> Wait {
        let control = |full: &str, brief: &str| Prompt::new(Reply::Control, Phrase::new(full, brief));
        let war = self.campaign.war();
        Wait::Prompt(match (self.stage, perl, self.mover().map(|mover| war.name(mover))) {
            _ if self.playback.is_some() => {
                let prompt = control("SPACE skips to the end, + and - set the speed: ", "GO skips, + - speed: ");
                return Wait::Running { beat: Duration::from_millis(BEATS[self.speed]), prompt, endless: false };
            }
            (Stage::Running(most), Some(perl), _) => return work::running(perl, &self.campaign, most),
            (Stage::Trying, Some(perl), _) => {
                return work::trying(perl, &self.campaign.setup, self.hand_code().unwrap_or_default());
            }
            (Stage::AskingCell, ..) => Prompt::new(Reply::Line, "Cell: "),
            (.., Some(name)) if self.hand().is_some() => control(
                &format!("{name}: SPACE enters it, T tries, C chooses, E edits, ? keys: "),
                &format!("{name:.6}: GO enters, ? keys:"),
            ),
            (.., Some(name)) => control(
                &format!("{name}: SPACE chooses a snippet, E writes one, ? lists the keys: "),
                &format!("{name:.6}: GO picks, ? keys:"),
            ),
            _ if war.phase() == Phase::Over => {
                control("O for another game, I inspects a cell, ? lists the keys: ", "Letter O: again. ? keys:")
            }
            _ => control("SPACE runs the round, S runs one cell, ? lists the keys: ", "GO runs, ? keys: "),
        })
    }

    fn hand_code(&self) -> Option<String> {
        self.hand().map(|source| roms::code_in(&source.text).to_owned())
    }

    pub fn proceed(&mut self, input: Input, events: &mut Events) -> Result<Option<Wish>, String> {
        match (input, std::mem::replace(&mut self.stage, Stage::Waiting)) {
            (Input::PauseOver, _) => self.show_next_move(events),
            (Input::Key(key @ ('+' | '-')), _) => {
                self.speed = self.speed.saturating_add_signed(if key == '+' { 1 } else { -1 }).min(BEATS.len() - 1);
            }
            (Input::Key(key), _) => {
                let was_showing = self.playback.take().is_some();
                if was_showing {
                    self.sum_up(events);
                }
                return if was_showing && key == ' ' { Ok(None) } else { self.press(key, events) };
            }
            (Input::WorkDone(work), Stage::Trying) => {
                let mut scratch = Campaign::scratch(&self.campaign.setup, &self.hand_code().unwrap_or_default())?;
                work::turns(&work)?.into_iter().try_for_each(|turn| scratch.history.play(turn))?;
                events.quote(scratch.scratch_report());
            }
            (Input::WorkDone(work), _) => {
                work::turns(&work)?.into_iter().try_for_each(|turn| self.play(turn, events))?
            }
            (Input::Line(line), _) if line.trim().is_empty() => self.inspected = None,
            (Input::Line(line), _) => {
                let size = self.campaign.setup.size;
                let cell = line.trim().parse().ok().filter(|&cell| cell < size);
                let cell = cell.ok_or(format!("give a cell from 0 to {}", size - 1))?;
                self.inspected = Some(cell);
                events.quote(self.cell_detail(cell));
            }
        }
        Ok(None)
    }

    fn play(&mut self, turn: Turn, events: &mut Events) -> Result<(), String> {
        let before = self.campaign.war().clone();
        self.campaign.history.play(turn)?;
        self.show_turn(before, events);
        Ok(())
    }

    fn show_turn(&mut self, before: War, events: &mut Events) {
        let happenings = &self.campaign.history.position().happenings;
        self.inspected = None;
        if happenings.iter().any(|happening| happening.event == Event::Began) {
            self.passed.clear();
        }
        if before.phase() != Phase::Entries && happenings.len() > 1 {
            self.playback = Some(Playback { war: before, shown: 0 });
            self.show_next_move(events);
        } else {
            self.sum_up(events);
        }
    }

    fn show_next_move(&mut self, events: &mut Events) {
        let (Some(playback), Some((_, turn, _))) = (&mut self.playback, self.campaign.history.past().next_back())
        else {
            return;
        };
        match turn.0.get(playback.shown) {
            Some(step) => (_, playback.shown) = (playback.war.apply(step), playback.shown + 1),
            None => {
                self.playback = None;
                self.sum_up(events);
            }
        }
    }

    /// Says what the last turn did.
    fn sum_up(&self, events: &mut Events) {
        let Some((before, turn, after)) = self.campaign.history.past().next_back() else { return };
        let (war, happenings) = (&after.war, &after.happenings);
        if before.war.phase() == Phase::Entries || happenings.len() == 1 {
            let moves = turn.0.iter().zip(happenings.iter());
            events.quote_on_paper(moves.flat_map(|(step, happening)| words::event(war, step, happening)).collect());
        }
        if happenings.iter().any(|happening| happening.ends_round) {
            let round = self.campaign.past().rev().take_while(|(_, happening)| happening.round == before.war.round());
            events.sound(Cue::Step);
            let tally = words::tally(war, round.map(|(_, happening)| happening)).join(" ");
            let tally = if tally.is_empty() { "Nothing changed hands." } else { &tally };
            events.say(Phrase::new(format!("Round {}: {tally}", before.war.round()), ""));
            events.narrate(self.array_in_words());
        }
        happenings.iter().flat_map(|happening| words::eliminations(war, happening)).for_each(|line| events.say(line));
        if let Some(ending) = words::ending(war) {
            let person_won = war.winners().iter().any(|winner| winner.0 < self.campaign.setup.people.len());
            events.sound(if person_won { Cue::Win } else { Cue::Setback });
            // The names of all who tie would not fit under a small picture, which shows them anyway.
            events.say(if war.winners().len() > 1 { Phrase::new(ending, "The game is a tie.") } else { ending.into() });
        }
    }
}

impl Replay for Table {
    fn is_between_turns(&self) -> bool {
        true
    }

    fn withdraw(&mut self) -> bool {
        std::mem::replace(&mut self.stage, Stage::Waiting) != Stage::Waiting || self.passed.pop().is_some()
    }

    fn back_up(&mut self) -> bool {
        (self.stage, self.playback, self.inspected) = (Stage::Waiting, None, None);
        self.passed.clear();
        self.campaign.history.back().is_some()
    }

    fn whereabouts(&self) -> Phrase {
        let round = self.campaign.war().round();
        Phrase::new(format!("Round {round}. & replays what came next."), format!("Round {round}. & replays."))
    }
}
