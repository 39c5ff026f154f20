//! The dialogue of a game in progress: it turns keys and lines into moves.

use std::time::Duration;

use super::moves::{self, Move, Players, Setup};
use super::run::Run;
use super::{Colour, Configuration, Head, IllegalTurn, Outcome, Position, Rule, Strength, Turn, choose_turn, words};
use crate::machine::text::sentence;
use crate::machine::{Cue, Events, History, Input, Phrase, Prompt, Record, Replay, Reply, Wait};

/// Time to take in one's own turn before the program's, and then to read its rule.
const BREATH: Duration = Duration::from_millis(600);
const READING: Duration = Duration::from_millis(900);
const MOURNING: Duration = Duration::from_millis(1400);

pub struct Play {
    pub players: Players,
    pub history: History<Position>,
    pub stage: Stage,
    /// Where the mover has put the head, after a bug or loop.
    pub placed: Option<Head>,
}

pub enum Stage {
    /// The display is about to change: for the first time, or to show a placement.
    Ready,
    AskingCell,
    AskingState {
        cell: u8,
    },
    AskingRule,
    /// The program's turn is about to begin.
    Pondering,
    Searching,
    /// A rule has been given but not yet entered.
    Typed {
        rule: Rule,
        replayed: bool,
    },
    Running {
        run: Box<Run>,
        step: usize,
    },
    /// A bug or loop stays on show for a moment.
    Mourning(Box<Run>),
    Over,
}

impl Play {
    pub fn new(players: Players, start: Configuration) -> Self {
        Self { history: History::new(players.start(start)), players, stage: Stage::Ready, placed: None }
    }

    pub fn open(record: &Record) -> Result<Self, String> {
        let (players, start) = record.setup::<Setup>()?.checked()?;
        let mut play = Self { history: History::open(start, record)?, players, stage: Stage::Ready, placed: None };
        play.begin_turn();
        Ok(play)
    }

    pub fn record(&self) -> Record {
        self.history.record(&Setup::new(&self.players, self.history.start()))
    }

    pub fn position(&self) -> &Position {
        self.history.position()
    }

    /// The tape and head as they stand, with this turn's placement.
    pub fn configuration(&self) -> Option<Configuration> {
        self.position().configuration().or_else(|| Configuration::new(self.position().tape(), self.placed?))
    }

    pub fn turns_played(&self) -> usize {
        self.history.past().filter(|(_, step, _)| matches!(step, Move::Turn(_))).count()
    }

    /// The turn that was played here before, while the game has not been altered.
    fn earlier_turn(&self) -> Option<Turn> {
        let Some(&Move::Turn(turn)) = self.history.next() else { return None };
        self.placed.is_none_or(|head| turn.placement == Some(head)).then_some(turn)
    }

    pub fn wait(&self) -> Wait {
        let ask = |reply, text| Wait::Prompt(Prompt { holds_interrupt: true, ..Prompt::new(reply, text) });
        let (position, name) = (self.position(), self.players.name(self.position().mover()));
        let name = (self.players.people.len() > 1).then_some(name);
        match &self.stage {
            Stage::AskingCell => ask(Reply::Key, words::cell_question(name, position.tape())),
            Stage::AskingState { .. } => {
                ask(Reply::Key, Phrase::new("In which state (B, G, R or Y)? ", "State (B G R Y)? "))
            }
            Stage::AskingRule => ask(Reply::Line, words::rule_question(name, self.configuration(), position.rules())),
            Stage::Pondering => Wait::Pause(BREATH),
            Stage::Searching => {
                let (position, strength) = (position.clone(), self.players.strength);
                let seed = u64::from(self.players.seed) << 32 | self.turns_played() as u64;
                let search = move |_: &_| Some(Move::Turn(choose_turn(&position, strength, seed)).to_string());
                Wait::Work { doing: "Thinking", task: Box::new(search) }
            }
            Stage::Typed { .. } if self.players.is_program(position.mover()) => Wait::Pause(READING),
            Stage::Ready | Stage::Typed { .. } => Wait::Pause(Duration::ZERO),
            Stage::Running { step, .. } => Wait::Pause(Run::step_time(*step)),
            Stage::Mourning(_) => Wait::Pause(MOURNING),
            Stage::Over => Wait::End,
        }
    }

    pub fn proceed(&mut self, input: Input, events: &mut Events) {
        match (&mut self.stage, input) {
            (Stage::Ready, _) if self.placed.is_some() => self.stage = Stage::AskingRule,
            (Stage::Ready, _) => {
                events.narrate(vec![words::tape_line(self.position().tape(), self.configuration())]);
                events.say(words::how_to_write_a_rule(self.configuration()));
                self.begin_turn();
            }
            (Stage::AskingCell, Input::Key(key)) => self.take_cell(key, events),
            (Stage::AskingState { cell: cell @ 1 }, Input::Key('0')) if self.history.position().tape().has(10) => {
                *cell = 10;
                events.say("Cell 10, then.");
            }
            (&mut Stage::AskingState { cell }, Input::Key(key)) => match Colour::from_letter(key) {
                Ok(state) => self.place(Head { cell, state }, events),
                Err(_) => events.refuse("Type B, G, R or Y."),
            },
            (Stage::AskingRule, Input::Line(line)) => self.take_rule(line.trim(), events),
            (Stage::Pondering, _) => match self.earlier_turn() {
                Some(turn) => self.announce(turn, true, events),
                None => self.stage = Stage::Searching,
            },
            (Stage::Searching, Input::WorkDone(text)) => {
                if let Ok(Move::Turn(turn)) = text.parse() {
                    self.announce(turn, false, events);
                }
            }
            (&mut Stage::Typed { rule, replayed }, _) => self.enter(rule, replayed, events),
            (Stage::Running { run, step }, _) if *step + 1 < run.steps() => {
                *step += 1;
                events.sound(Cue::Step);
            }
            (Stage::Running { .. }, _) => self.finish_run(events),
            (Stage::Mourning(_), _) => self.begin_turn(),
            _ => {}
        }
    }

    fn begin_turn(&mut self) {
        while let Some(Move::Set(_)) = self.history.next() {
            self.history.forward();
        }
        self.placed = None;
        self.stage = match self.position() {
            position if position.winner().is_some() => Stage::Over,
            position if self.players.is_program(position.mover()) => Stage::Pondering,
            position if position.configuration().is_none() => Stage::AskingCell,
            _ => Stage::AskingRule,
        };
    }

    fn take_cell(&mut self, key: char, events: &mut Events) {
        let tape = self.position().tape();
        match (moves::cell_of_sign(key), self.earlier_turn().and_then(|turn| turn.placement)) {
            (Some(cell), _) if tape.has(cell) => self.stage = Stage::AskingState { cell },
            (_, Some(head)) if key == '&' => {
                events.say(format!("Cell {}, state {}.", head.cell, head.state));
                self.place(head, events);
            }
            _ if key == '&' => events.refuse(words::nothing_to_replay()),
            _ => events.refuse(format!("Type {}.", words::cell_choices(tape))),
        }
    }

    fn place(&mut self, head: Head, events: &mut Events) {
        (self.placed, self.stage) = (Some(head), Stage::Ready);
        events.narrate(vec![words::tape_line(self.position().tape(), self.configuration())]);
    }

    fn take_rule(&mut self, line: &str, events: &mut Events) {
        match (line, self.earlier_turn(), line.parse::<Rule>()) {
            ("", ..) => {}
            ("?", ..) => events.say(words::how_to_write_a_rule(self.configuration())),
            ("&", Some(Turn { rule, .. }), _) => {
                events.say(format!("As before: {rule:#}"));
                self.stage = Stage::Typed { rule, replayed: true };
            }
            ("&", None, _) => events.refuse(words::nothing_to_replay()),
            (.., Err(fault)) => events.refuse(words::misspelt_rule(fault, self.configuration())),
            (.., Ok(rule)) => match self.position().rules().get(rule.when) {
                Some(holder) => events.refuse(sentence(IllegalTurn::Overwrites(holder))),
                None => self.stage = Stage::Typed { rule, replayed: false },
            },
        }
    }

    fn announce(&mut self, turn: Turn, replayed: bool, events: &mut Events) {
        events.say(words::programs_turn(turn));
        (self.placed, self.stage) = (turn.placement, Stage::Typed { rule: turn.rule, replayed });
    }

    fn enter(&mut self, rule: Rule, replayed: bool, events: &mut Events) {
        let turn = Turn { placement: self.placed.take(), rule };
        let Some(run) = Run::new(self.position(), turn) else { return self.begin_turn() };
        if replayed && self.history.next() == Some(&Move::Turn(turn)) {
            self.history.forward();
        } else if let Err(fault) = self.history.play(Move::Turn(turn)) {
            events.refuse(sentence(fault));
            return self.begin_turn();
        }
        let moves = run.steps() > 0;
        self.stage = Stage::Running { run: Box::new(run), step: 0 };
        if moves { events.sound(Cue::Step) } else { self.finish_run(events) }
    }

    fn finish_run(&mut self, events: &mut Events) {
        let Stage::Running { run, .. } = std::mem::replace(&mut self.stage, Stage::Over) else { return };
        let position = self.position();
        events.say(words::verdict(&run, &self.players));
        let tape = words::tape_line(position.tape(), position.configuration());
        events.narrate(vec![tape, words::score_line(position, &self.players)]);
        if let Some(winner) = position.winner() {
            events.sound(Cue::Win);
            events.say(format!("{} with {}!", self.players.does(winner, "win"), position.scores()[winner]));
        } else if run.purges() {
            events.say(Phrase::new("That was the twelfth turn: the repertoire is purged.", "The rules are purged."));
        }
        if matches!(run.outcome, Outcome::Halt { .. }) {
            self.begin_turn();
        } else {
            events.sound(Cue::Setback);
            self.stage = Stage::Mourning(run);
        }
    }

    /// The S option. A rule that has just been typed is then run from the new configuration.
    pub fn set(&mut self, line: &str, events: &mut Events) -> Result<(), String> {
        let configuration = moves::parse_configuration(line)?;
        if self.position().winner().is_some() {
            return Err("the game is over; back up first".to_owned());
        }
        if matches!(self.stage, Stage::Running { .. }) {
            self.finish_run(events);
        }
        if self.turns_played() == 0 {
            self.history = History::new(self.players.start(configuration));
        } else {
            self.history.play(Move::Set(configuration))?;
        }
        events.narrate(vec![words::tape_line(configuration.tape(), Some(configuration))]);
        self.placed = None;
        if !matches!(self.stage, Stage::Typed { .. }) {
            self.begin_turn();
        }
        Ok(())
    }

    pub fn set_strength(&mut self, line: &str, events: &mut Events) -> Result<(), String> {
        self.players.strength = line.trim().parse().ok().and_then(Strength::new).ok_or("a level is from 1 to 5")?;
        events.say(format!("I play at level {}.", self.players.strength));
        Ok(())
    }
}

impl Replay for Play {
    fn is_between_turns(&self) -> bool {
        !matches!(self.stage, Stage::Typed { .. } | Stage::Running { .. } | Stage::Mourning(_))
    }

    fn withdraw(&mut self) -> bool {
        let has_begun =
            matches!((&self.stage, self.placed), (Stage::AskingState { .. }, _) | (Stage::AskingRule, Some(_)));
        if has_begun {
            self.begin_turn();
        }
        has_begun
    }

    fn back_up(&mut self) -> bool {
        if self.turns_played() == 0 {
            return false;
        }
        while let Some(Move::Set(_)) = self.history.back() {}
        self.begin_turn();
        true
    }

    fn whereabouts(&self) -> Phrase {
        let turn = self.turns_played() + 1;
        if self.players.is_program(self.position().mover()) {
            let full = format!("At turn {turn}, which is mine to play again. Another B goes back to the one before.");
            return Phrase::new(full, format!("Turn {turn} is mine. B again?"));
        }
        Phrase::new(
            format!("At turn {turn}. \"&\" replays what was played before."),
            format!("Turn {turn}. & replays."),
        )
    }
}
