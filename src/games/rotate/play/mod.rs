//! The dialogue of one puzzle: it turns keys into steps.

pub mod keys;
pub mod moves;

use std::sync::Arc;
use std::time::Duration;

use super::rules::puzzle::{HIGHEST_LEVEL, Name, Puzzle, Setup};
use super::{Board, Letter, Move, solve_unless, words};
use crate::machine::game::{Context, Cue, DIVIDE, GO, History, Input, Message, Prompt, Reply, Wait, Work};
use crate::machine::storage::Record;
use crate::machine::text::Phrase;
use keys::{Action, KEYS, move_of};
use moves::{Phase, Position, Step};

const QUARTER_TURN: Duration = Duration::from_millis(280);
/// Long enough for the slowest screen to print each move's few characters, so that its text keeps up with the board.
const AT_FULL_SPEED: Duration = Duration::from_millis(220);
const RIPPLE: Duration = Duration::from_millis(900);
/// How long the solved board stays after the computer's answer, before it is put back.
const ANSWER_SHOWN: Duration = Duration::from_millis(1200);

/// The puzzle in progress.
pub struct Play {
    pub history: History<Position>,
    pub motion: Option<Motion>,
    /// S has been entered, and waits for its letter.
    pub swapping: bool,
    /// GO has asked for the rest of the answer without stops.
    full_speed: bool,
    /// Whether the player has been told the keys, which is the first thing said.
    keys_named: bool,
    /// The solver, finding a hint or the best length.
    search: Option<Work<Step>>,
}

/// Letters on their way. The history already has them where they are going.
#[derive(Clone, Copy)]
pub struct Motion {
    pub from: Board,
    /// The place of the square's upper left, or of the pair's left letter.
    pub place: usize,
    pub kind: MotionKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum MotionKind {
    Turn {
        quarters: u8,
    },
    Swap,
    /// A wave that crosses the board once it is solved.
    Ripple,
}

impl Play {
    pub fn new(puzzle: Puzzle) -> Self {
        Self::of(History::new(&puzzle.setup(), Position::new(Arc::new(puzzle))))
    }

    pub fn open(record: &Record) -> Result<Self, String> {
        let start = Position::new(Arc::new(record.setup::<Setup>()?.checked()?));
        let mut history = History::open(record, start)?;
        // There is no backing up here, so every step stands.
        while history.forward() {}
        Ok(Self::of(history))
    }

    fn of(history: History<Position>) -> Self {
        Self { history, motion: None, swapping: false, full_speed: false, keys_named: false, search: None }
    }

    pub fn position(&self) -> &Position {
        self.history.position()
    }

    /// Whether the question is "NEW GAME?".
    pub fn is_at_end(&self) -> bool {
        matches!(self.position().phase, Phase::Solved | Phase::GivenUp)
    }

    /// The level that follows this puzzle's.
    pub fn next_level(&self) -> u8 {
        (self.position().puzzle.level() as u8 + 1).min(HIGHEST_LEVEL)
    }

    pub fn wait(&self) -> Wait {
        if let Some(search) = &self.search {
            return Wait::Work(search.status());
        }
        let position = self.position();
        let question = |text: &str| Prompt::new(Reply::Key, text).with(self.choices());
        let ask = |text: &str| Wait::Prompt(question(text));
        match (self.motion.map(|motion| motion.kind), position.phase) {
            _ if !self.keys_named => Wait::Pause(Duration::ZERO),
            (Some(_), _) if self.full_speed => Wait::Pause(AT_FULL_SPEED),
            (Some(MotionKind::Turn { quarters: 2.. }), _) => Wait::Pause(2 * QUARTER_TURN),
            (Some(MotionKind::Ripple), _) => Wait::Pause(RIPPLE),
            (Some(_), _) => Wait::Pause(QUARTER_TURN),
            (None, Phase::Moving) if self.swapping => ask("LEFT LETTER OF THE PAIR? "),
            (None, Phase::Moving) => ask(&format!("MOVE # {}? ", position.moves + 1)),
            (None, Phase::Quitting) => ask("ANSWER? (Y/N) "),
            (None, Phase::Answering) if position.next_of_answer().is_none() => Wait::Pause(ANSWER_SHOWN),
            (None, Phase::Answering) if self.full_speed => Wait::Pause(Duration::ZERO),
            (None, Phase::Answering) => {
                let choices = Phrase::new("SPACE: NEXT, G: GO, /: YOU PLAY ON? ", "ANY KEY, GO OR ÷? ");
                Wait::Prompt(Prompt::new(Reply::AnyKey, choices).with(self.choices()))
            }
            (None, Phase::Solved | Phase::GivenUp) => {
                Wait::Prompt(Prompt { default_key: Some('Y'), ..question("NEW GAME? (Y/N) ") })
            }
        }
    }

    pub fn handle(&mut self, input: Input, cx: &mut Context) -> Result<(), String> {
        if let Some(search) = self.search.take() {
            self.enter(search.result()?, cx);
            return Ok(());
        }
        let has_more = self.position().next_of_answer().is_some();
        match (self.position().phase, input) {
            (_, Input::Click(_)) => {}
            _ if !self.keys_named => {
                self.keys_named = true;
                cx.say(words::keys());
                self.find_best_if_solved(cx);
            }
            _ if self.motion.is_some() => self.come_to_rest(cx),
            (Phase::Moving, Input::Key(key)) => self.take_move(key, cx),
            (Phase::Quitting, Input::Key('Y')) => self.enter(Step::Answer, cx),
            (Phase::Quitting, Input::Key('N')) => self.enter(Step::GiveUp, cx),
            (Phase::Answering, _) if !has_more => self.enter(Step::GiveUp, cx),
            (Phase::Answering, Input::Key(DIVIDE)) => self.enter(Step::Reenter, cx),
            (Phase::Answering, input) => {
                self.full_speed |= matches!(input, Input::Key(GO));
                self.enter(Step::Answer, cx);
            }
            (Phase::Solved | Phase::GivenUp, Input::Key('N')) => self.enter(Step::NextPlayer, cx),
            _ => cx.sound(Cue::Mistake),
        }
        Ok(())
    }

    /// Whatever follows an S uses it up, whether or not it makes a special move.
    fn take_move(&mut self, key: char, cx: &mut Context) {
        let swapping = std::mem::take(&mut self.swapping);
        match KEYS.action(key) {
            Some(Action::Letter) if let Some(letter) = Letter::new(key) => {
                self.enter(Step::Move(move_of(letter, swapping)), cx);
            }
            Some(Action::Swap) if self.position().special_used => cx.say(words::special_move_spent()),
            Some(Action::Swap) => self.swapping = true,
            Some(Action::TakeBack) => self.enter(Step::TakeBack, cx),
            Some(Action::Reset) => self.enter(Step::Reset, cx),
            Some(Action::Quit) => self.enter(Step::Quit, cx),
            Some(Action::Hint) => self.hint(cx),
            _ => cx.say(words::keys()),
        }
    }

    fn hint(&mut self, cx: &mut Context) {
        if let Some(letter) = self.position().hint {
            return cx.say(words::hint(letter));
        }
        let board = self.position().board;
        self.search = Some(cx.start("THINKING", move |cancelled| {
            let (Move::Turn(letter) | Move::Swap(letter)) = *solve_unless(board, false, cancelled)?.moves.first()?;
            Some(Step::Hint(letter))
        }));
    }

    fn find_best_if_solved(&mut self, cx: &mut Context) {
        let position = self.position();
        if position.phase != Phase::Solved || position.best.is_some() {
            return;
        }
        let Puzzle { name, board, .. } = *position.puzzle;
        // A given board's answer is a shortest one already.
        let known = matches!(name, Name::Board(_)).then(|| position.puzzle.level() as u8);
        self.search = Some(cx.start("LOOKING FOR THE BEST", move |cancelled| {
            let length = |special| Some(solve_unless(board, special, cancelled)?.moves.len() as u8);
            Some(Step::Best { regular: known.or_else(|| length(false))?, special: length(true)? })
        }));
    }

    /// A step that the rules refuse changes nothing, as Newman's directions say. Giving the reason is our addition.
    fn enter(&mut self, step: Step, cx: &mut Context) {
        let before = self.position().clone();
        if self.history.play(step).is_err() {
            return cx.say(words::why_ignored(step));
        }
        let after = self.history.position();
        for comment in words::comments(&before, step, after, self.full_speed) {
            cx.say(comment);
        }
        let from = if before.phase == Phase::Quitting { before.puzzle.board } else { before.board };
        let motion = |step| match step {
            Move::Turn(letter) => Motion { from, place: from.place_of(letter), kind: MotionKind::Turn { quarters: 1 } },
            Move::Swap(letter) => Motion { from, place: from.place_of(letter), kind: MotionKind::Swap },
        };
        self.motion = match step {
            Step::Move(step) => Some(motion(step)),
            Step::Answer => before.next_of_answer().map(motion),
            Step::TakeBack => {
                before.just_turned.map(|place| Motion { from, place, kind: MotionKind::Turn { quarters: 3 } })
            }
            _ => None,
        };
        self.full_speed &= step == Step::Answer;
        if matches!(step, Step::Best { .. }) {
            cx.say(Message::narration(format!("+ GOES ON TO LEVEL {}.", self.next_level())));
        }
        if matches!(step, Step::Reset | Step::NextPlayer) {
            cx.say(Message::narration(words::rows(after.board)));
        }
    }

    fn come_to_rest(&mut self, cx: &mut Context) {
        if self.motion.take().is_some_and(|motion| motion.kind == MotionKind::Ripple) {
            return self.find_best_if_solved(cx);
        }
        let position = self.position();
        if !self.full_speed || position.board == Board::SOLVED {
            cx.say(Message::narration(words::rows(position.board)));
        }
        if position.phase == Phase::Solved {
            cx.sound(Cue::Win);
            cx.say(words::closing(position));
            self.motion = Some(Motion { from: Board::SOLVED, place: 0, kind: MotionKind::Ripple });
        }
    }
}
