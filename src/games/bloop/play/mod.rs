//! The dialogue of a game in progress: it turns keys and lines into moves.

pub mod draft;
pub mod moves;
pub mod opening;
pub mod questions;
pub mod review;
pub mod run;

use std::time::Duration;

use super::{
    Colour, Configuration, Head, IllegalTurn, Outcome, Pair, Position, Rule, Strength, Turn, choose_turn, words,
};
use crate::machine::game::{Context, Cue, History, Input, Message, Prompt, PromptChoice, Replay, Reply, Wait, Work};
use crate::machine::storage::Record;
use crate::machine::text::{Phrase, sentence};
use draft::Draft;
use moves::{Move, Players, Setup};
use review::Review;
use run::Run;

/// Time to take in one's own turn before the program's.
const BEFORE_PROGRAMS_TURN: Duration = Duration::from_millis(600);
/// Time to read the program's rule before it runs.
const RULE_SHOWN: Duration = Duration::from_millis(900);
const SETBACK_SHOWN: Duration = Duration::from_millis(1400);

/// The key, or the line, that asks for a hint.
const HINT: char = 'H';

/// The game in progress.
pub struct Play {
    pub players: Players,
    pub history: History<Position>,
    pub stage: Stage,
    /// Where the mover has put the head, after a bug or loop.
    pub placed: Option<Head>,
    /// An earlier run that is being stepped through. The turn waits meanwhile.
    pub review: Option<Review>,
}

/// How far the present turn has got.
pub enum Stage {
    /// The display is about to change: for the first time, or to show a placement.
    Ready,
    AskingCell,
    AskingState {
        cell: u8,
    },
    AskingRule,
    /// A click has begun a rule, and the rest is asked for a character at a time.
    Building(Draft),
    /// Searching on a person's behalf.
    Hinting(Work<Turn>),
    /// The program's turn is about to begin.
    BeforeSearch,
    Searching(Work<Turn>),
    SearchFailed,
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
    Setback(Box<Run>),
    Over,
}

impl Play {
    pub fn new(players: Players, start: Configuration) -> Self {
        Self { history: players.history(start), players, stage: Stage::Ready, placed: None, review: None }
    }

    pub fn open(record: &Record) -> Result<Self, String> {
        let (players, start) = record.setup::<Setup>()?.checked()?;
        let mut play =
            Self { history: History::open(record, start)?, players, stage: Stage::Ready, placed: None, review: None };
        play.begin_turn();
        Ok(play)
    }

    /// The players of a saved game.
    pub fn caption(record: &Record) -> Option<String> {
        let (players, _) = record.setup::<Setup>().ok()?.checked().ok()?;
        Some(players.names().join(" v "))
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

    /// The pair that the machine is on, unless it has a rule already.
    pub fn waiting_pair(&self) -> Option<Pair> {
        self.configuration().map(Configuration::pair).filter(|&pair| self.position().rules().get(pair).is_none())
    }

    /// Whether a key or a click may change the program's level, as they may before the first rule.
    pub fn can_change_level(&self) -> bool {
        self.players.program && self.turns_played() == 0 && matches!(self.stage, Stage::AskingRule)
    }

    /// The result of a finished game between one person and the program.
    pub fn has_beaten_program(&self) -> Option<bool> {
        self.position().winner().filter(|_| self.players.people.len() == 1).map(|winner| winner == 0)
    }

    /// The turn that was played here before, while the game has not been altered.
    fn earlier_turn(&self) -> Option<Turn> {
        let Some(&Move::Turn(turn)) = self.history.next() else { return None };
        self.placed.is_none_or(|head| turn.placement == Some(head)).then_some(turn)
    }

    pub fn wait(&self) -> Wait {
        let position = self.position();
        match &self.stage {
            _ if self.review.is_some() => Wait::Prompt(review::prompt()),
            Stage::AskingCell => Wait::Prompt(self.cell_question()),
            Stage::AskingState { .. } => Wait::Prompt(questions::state()),
            Stage::AskingRule => Wait::Prompt(self.rule_question()),
            Stage::Building(draft) => Wait::Prompt(questions::part_of_rule(draft)),
            Stage::BeforeSearch => Wait::Pause(BEFORE_PROGRAMS_TURN),
            Stage::Searching(search) | Stage::Hinting(search) => Wait::Work(search.status()),
            Stage::SearchFailed => {
                let again = PromptChoice::key(' ').labelled(&["Any key tries again"]);
                Wait::Prompt(Prompt::new(Reply::AnyKey, "Any key tries again: ").with([again]))
            }
            Stage::Typed { .. } if self.players.is_program(position.mover()) => Wait::Pause(RULE_SHOWN),
            Stage::Ready | Stage::Typed { .. } => Wait::Pause(Duration::ZERO),
            Stage::Running { step, .. } => Wait::Pause(Run::step_time(*step)),
            Stage::Setback(_) => Wait::Pause(SETBACK_SHOWN),
            Stage::Over => Wait::End,
        }
    }

    pub fn handle(&mut self, input: Input, cx: &mut Context) {
        match (&mut self.stage, input) {
            (_, Input::Key(key)) if self.review.is_some() => self.take_review_key(key, cx),
            (Stage::AskingRule | Stage::Building(_), Input::Click(name)) if self.review.is_none() => {
                if let Some(pair) = Pair::all().find(|&pair| questions::pair_hot_spot(pair) == name) {
                    self.build(Draft::of(pair), cx);
                }
            }
            (_, Input::Click(_)) => {}
            (Stage::Ready, _) if self.placed.is_some() => self.stage = Stage::AskingRule,
            (Stage::Ready, _) => {
                self.tell_tape(cx);
                if self.players.program {
                    cx.say(words::level_offered(self.players.strength));
                }
                cx.say(words::how_to_write_a_rule(self.configuration()));
                self.begin_turn();
            }
            (Stage::AskingCell, Input::Key(key)) => self.take_cell(key, cx),
            (Stage::AskingState { cell: cell @ 1 }, Input::Key('0')) if self.history.position().tape().has(10) => {
                *cell = 10;
                cx.say("Cell 10, then.");
            }
            (&mut Stage::AskingState { cell }, Input::Key(key)) => match Colour::from_letter(key) {
                Ok(state) => self.place(Head { cell, state }, cx),
                Err(_) => cx.refuse("Type B, G, R or Y."),
            },
            (Stage::AskingRule, Input::Line(line)) => self.take_rule(line.trim(), cx),
            (Stage::AskingRule | Stage::Building(_), Input::Key(key)) => self.take_part_of_rule(key, cx),
            (Stage::Hinting(_), _) => self.give_hint(cx),
            (Stage::BeforeSearch, _) => match self.earlier_turn() {
                Some(turn) => self.announce(turn, true, cx),
                None => self.start_search(cx),
            },
            (Stage::Searching(_), _) => self.finish_search(cx),
            (Stage::SearchFailed, _) => self.start_search(cx),
            (&mut Stage::Typed { rule, replayed }, _) => self.enter(rule, replayed, cx),
            (Stage::Running { run, step }, _) if *step + 1 < run.steps() => {
                *step += 1;
                cx.sound(Cue::Step);
            }
            (Stage::Running { .. }, _) => self.finish_run(cx),
            (Stage::Setback(_), _) => self.begin_turn(),
            _ => {}
        }
    }

    fn begin_turn(&mut self) {
        while let Some(Move::Set(_)) = self.history.next() {
            self.history.forward();
        }
        self.placed = None;
        self.review = None;
        self.stage = match self.position() {
            position if position.winner().is_some() => Stage::Over,
            position if self.players.is_program(position.mover()) => Stage::BeforeSearch,
            position if position.configuration().is_none() => Stage::AskingCell,
            _ => Stage::AskingRule,
        };
    }

    /// What a person is asked when nothing of their rule has been given.
    fn first_question(&self) -> Stage {
        if self.configuration().is_some() { Stage::AskingRule } else { Stage::AskingCell }
    }

    fn search(&self, strength: Strength, cx: &mut Context) -> Work<Turn> {
        let mut position = self.position().clone();
        if let Some(at) = self.configuration() {
            position.set(at);
        }
        let seed = u64::from(self.players.seed) << 32 | self.turns_played() as u64;
        cx.start("Thinking", move |_| Some(choose_turn(&position, strength, seed)))
    }

    fn start_search(&mut self, cx: &mut Context) {
        self.stage = Stage::Searching(self.search(self.players.strength, cx));
    }

    fn start_hint(&mut self, cx: &mut Context) {
        self.stage = Stage::Hinting(self.search(Strength::FULL, cx));
    }

    fn give_hint(&mut self, cx: &mut Context) {
        let question = self.first_question();
        let Stage::Hinting(search) = std::mem::replace(&mut self.stage, question) else { return };
        match search.result() {
            Ok(turn) => {
                let run = Run::new(self.position(), Turn { placement: turn.placement.or(self.placed), ..turn });
                cx.say(words::hint(turn, run.map_or(0, |run| run.outcome.points())));
            }
            Err(fault) => cx.refuse(fault),
        }
    }

    fn finish_search(&mut self, cx: &mut Context) {
        let Stage::Searching(search) = std::mem::replace(&mut self.stage, Stage::SearchFailed) else { return };
        match search.result() {
            Ok(turn) => self.announce(turn, false, cx),
            Err(fault) => cx.refuse(fault),
        }
    }

    fn take_cell(&mut self, key: char, cx: &mut Context) {
        let tape = self.position().tape();
        match moves::cell_of_sign(key) {
            Some(cell) if tape.has(cell) => self.stage = Stage::AskingState { cell },
            _ if key == '&' => self.replay_move(cx),
            _ if key == HINT => self.start_hint(cx),
            _ if key == review::KEY => self.review_last_run(cx),
            _ => cx.refuse(format!("Type {}.", words::cell_choices(tape))),
        }
    }

    fn place(&mut self, head: Head, cx: &mut Context) {
        self.placed = Some(head);
        self.stage = Stage::Ready;
        self.tell_tape(cx);
    }

    /// Tells paper how the tape and the head stand.
    fn tell_tape(&self, cx: &mut Context) {
        cx.say(Message::narration(vec![words::tape_line(self.position().tape(), self.configuration())]));
    }

    fn take_rule(&mut self, line: &str, cx: &mut Context) {
        let rule = draft::parse_rule(line, self.configuration().map(Configuration::pair));
        match (line.to_ascii_uppercase().as_str(), rule) {
            ("", _) => {}
            ("?", _) => cx.say(words::how_to_write_a_rule(self.configuration())),
            ("&", _) => self.replay_move(cx),
            ("H" | "HINT", _) => self.start_hint(cx),
            ("V", _) => self.review_last_run(cx),
            (_, Err(fault)) => cx.refuse(words::misspelt_rule(fault, self.configuration())),
            (_, Ok(rule)) if self.refuses_pair(rule.when, cx) => {}
            (_, Ok(rule)) => self.stage = Stage::Typed { rule, replayed: false },
        }
    }

    /// Refuses a pair that has a rule already, and returns whether it did.
    fn refuses_pair(&self, pair: Pair, cx: &mut Context) -> bool {
        let Some(holder) = self.position().rules().get(pair) else { return false };
        cx.refuse(sentence(IllegalTurn::Overwrites(holder)));
        true
    }

    /// The rule that the next click adds to. It is for the waiting pair, unless another has been picked.
    pub fn draft(&self) -> Draft {
        match &self.stage {
            Stage::Building(draft) => draft.clone(),
            _ => self.waiting_pair().map(Draft::of).unwrap_or_default(),
        }
    }

    fn take_part_of_rule(&mut self, key: char, cx: &mut Context) {
        let mut draft = self.draft();
        match draft.add(key) {
            Ok(()) => self.build(draft, cx),
            Err(fault) => cx.refuse(words::misspelt_rule(fault, self.configuration())),
        }
    }

    fn build(&mut self, draft: Draft, cx: &mut Context) {
        self.stage = match draft.rule() {
            Some(rule) => Stage::Typed { rule, replayed: false },
            None if draft.pair().is_some_and(|pair| self.refuses_pair(pair, cx)) => Stage::AskingRule,
            None => Stage::Building(draft),
        };
    }

    fn announce(&mut self, turn: Turn, replayed: bool, cx: &mut Context) {
        cx.say(words::programs_turn(turn));
        self.placed = turn.placement;
        self.stage = Stage::Typed { rule: turn.rule, replayed };
    }

    fn enter(&mut self, rule: Rule, replayed: bool, cx: &mut Context) {
        let turn = Turn { placement: self.placed.take(), rule };
        let Some(run) = Run::new(self.position(), turn) else { return self.begin_turn() };
        if replayed && self.history.next() == Some(&Move::Turn(turn)) {
            self.history.forward();
        } else if let Err(fault) = self.history.play(Move::Turn(turn)) {
            cx.refuse(sentence(fault));
            return self.begin_turn();
        }
        let moves = run.steps() > 0;
        self.stage = Stage::Running { run: Box::new(run), step: 0 };
        if moves { cx.sound(Cue::Step) } else { self.finish_run(cx) }
    }

    fn finish_run(&mut self, cx: &mut Context) {
        let Stage::Running { run, .. } = std::mem::replace(&mut self.stage, Stage::Over) else { return };
        let position = self.position();
        cx.say(Message::from(words::verdict(&run, &self.players)).tersely(Message::nothing()));
        let tape = words::tape_line(position.tape(), position.configuration());
        let terse = words::terse_result(&run, position, &self.players);
        cx.say(Message::narration(vec![tape, words::score_line(position, &self.players)]).tersely(terse));
        if let Some(winner) = position.winner() {
            cx.sound(Cue::Win);
            cx.say(format!("{} with {}!", self.players.does(winner, "win"), position.scores()[winner]));
        } else if run.purges() {
            cx.say(Phrase::new("That was the twelfth turn: the repertoire is purged.", "The rules are purged."));
        }
        if matches!(run.outcome, Outcome::Halt { .. }) {
            self.begin_turn();
        } else {
            cx.sound(Cue::Setback);
            self.stage = Stage::Setback(run);
        }
    }

    /// The S option. A rule that has just been typed is then run from the new configuration.
    pub fn set(&mut self, line: &str, cx: &mut Context) -> Result<(), String> {
        let configuration = moves::parse_configuration(line)?;
        if self.position().winner().is_some() {
            return Err("the game is over; back up first".to_owned());
        }
        if matches!(self.stage, Stage::Running { .. }) {
            self.finish_run(cx);
        }
        if self.turns_played() == 0 {
            self.history = self.players.history(configuration);
        } else {
            self.history.play(Move::Set(configuration))?;
        }
        self.placed = None;
        self.tell_tape(cx);
        if !matches!(self.stage, Stage::Typed { .. }) {
            self.begin_turn();
        }
        Ok(())
    }

    pub fn set_strength(&mut self, strength: Strength) {
        self.players.strength = strength;
        self.history.set_setup(&Setup::new(&self.players, self.history.start()));
    }
}

impl Replay for Play {
    fn is_between_turns(&self) -> bool {
        !matches!(self.stage, Stage::Typed { .. } | Stage::Running { .. } | Stage::Setback(_))
    }

    fn cancel(&mut self) -> bool {
        match (&self.stage, self.placed) {
            _ if self.review.is_some() => self.review = None,
            (Stage::Building(_) | Stage::Hinting(_), _) => self.stage = self.first_question(),
            (Stage::AskingState { .. }, _) | (Stage::AskingRule, Some(_)) => self.begin_turn(),
            _ => return false,
        }
        true
    }

    fn back_up(&mut self, _: &mut Context) -> bool {
        if self.turns_played() == 0 {
            return false;
        }
        while let Some(Move::Set(_)) = self.history.back() {}
        self.begin_turn();
        true
    }

    /// Offers the earlier placement or rule as the answer, so that the turn is run and shown again.
    fn forward(&mut self, cx: &mut Context) -> bool {
        match (&self.stage, self.earlier_turn()) {
            (Stage::AskingCell, Some(Turn { placement: Some(head), .. })) => {
                cx.say(format!("Cell {}, state {}.", head.cell, head.state));
                self.place(head, cx);
            }
            (Stage::AskingRule, Some(Turn { rule, .. })) => {
                cx.say(format!("As before: {rule:#}"));
                self.stage = Stage::Typed { rule, replayed: true };
            }
            _ => return false,
        }
        true
    }

    fn nothing_to_replay(&self) -> Phrase {
        Phrase::new("\"&\" is illegal here: there is no earlier move to replay.", "Nothing to replay.")
    }

    fn is_computers_turn(&self) -> bool {
        self.players.is_program(self.position().mover())
    }

    fn whereabouts(&self) -> Phrase {
        let turn = self.turns_played() + 1;
        if self.is_computers_turn() {
            let full = format!("At turn {turn}, which is mine to play again. Another B goes back to the one before.");
            return Phrase::new(full, format!("Turn {turn} is mine. B again?"));
        }
        Phrase::new(
            format!("At turn {turn}. \"&\" replays what was played before."),
            format!("Turn {turn}. & replays."),
        )
    }
}
