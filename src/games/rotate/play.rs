//! The dialogue of one puzzle: it turns keys into entries.

use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::puzzle::{Name, Puzzle, Setup};
use super::standing::{Entry, Phase, Standing};
use super::{Board, Letter, Move, solve_unless, words};
use crate::machine::{Cue, DIVIDE, Events, GO, History, Input, Phrase, Prompt, Record, Reply, Wait};

const QUARTER_TURN: Duration = Duration::from_millis(280);
const AT_FULL_SPEED: Duration = Duration::from_millis(140);
const A_LAST_LOOK: Duration = Duration::from_millis(1200);

pub struct Play {
    pub history: History<Standing>,
    pub motion: Option<Motion>,
    /// S has been entered, and waits for its letter.
    pub swapping: bool,
    full_speed: bool,
    hint_wanted: bool,
    keys_named: bool,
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
    Turn { quarters: u8 },
    Swap,
}

/// Whether the dialogue goes on with this puzzle.
#[derive(PartialEq)]
pub enum Sequel {
    SamePuzzle,
    NewGame,
}

impl Play {
    pub fn new(puzzle: Puzzle) -> Self {
        Self::of(History::new(Standing::new(Rc::new(puzzle))))
    }

    pub fn open(record: &Record) -> Result<Self, String> {
        let start = Standing::new(Rc::new(record.setup::<Setup>()?.checked()?));
        let mut history = History::open(start, record)?;
        // There is no backing up here, so every entry stands.
        while history.next().is_some() {
            history.forward();
        }
        Ok(Self::of(history))
    }

    fn of(history: History<Standing>) -> Self {
        Self { history, motion: None, swapping: false, full_speed: false, hint_wanted: false, keys_named: false }
    }

    pub fn standing(&self) -> &Standing {
        self.history.position()
    }

    pub fn record(&self) -> Record {
        self.history.record(&self.standing().puzzle.setup())
    }

    pub fn wait(&self) -> Wait {
        let standing = self.standing();
        let ask = |text: &str| Wait::Prompt(Prompt::new(Reply::Key, text));
        match (self.motion.map(|motion| motion.kind), standing.phase) {
            _ if !self.keys_named => Wait::Pause(Duration::ZERO),
            (Some(_), _) if self.full_speed => Wait::Pause(AT_FULL_SPEED),
            (Some(MotionKind::Turn { quarters: 2.. }), _) => Wait::Pause(2 * QUARTER_TURN),
            (Some(_), _) => Wait::Pause(QUARTER_TURN),
            (None, Phase::Moving) if self.hint_wanted => {
                let board = standing.board;
                let first_move =
                    move |stop: &AtomicBool| Some(format!("hint {}", solve_unless(board, false, stop)?.moves.first()?));
                Wait::Work { doing: "THINKING", task: Box::new(first_move) }
            }
            (None, Phase::Moving) if self.swapping => ask("LEFT LETTER OF THE PAIR? "),
            (None, Phase::Moving) => ask(&format!("MOVE # {}? ", standing.moves + 1)),
            (None, Phase::Quitting) => ask("ANSWER? (Y/N) "),
            (None, Phase::Answering) if standing.next_of_answer().is_none() => Wait::Pause(A_LAST_LOOK),
            (None, Phase::Answering) if self.full_speed => Wait::Pause(Duration::ZERO),
            (None, Phase::Answering) => {
                let choices = Phrase::new("SPACE: NEXT, G: GO, /: YOU PLAY ON? ", "ANY KEY, GO OR ÷? ");
                Wait::Prompt(Prompt::new(Reply::AnyKey, choices))
            }
            (None, Phase::Solved) if standing.best.is_none() => {
                let Puzzle { name, board, .. } = *standing.puzzle;
                let known = matches!(name, Name::Board(_)).then(|| standing.puzzle.level());
                let best = move |stop: &AtomicBool| {
                    let length = |special| Some(solve_unless(board, special, stop)?.moves.len());
                    Some(format!("best {} {}", known.or_else(|| length(false))?, length(true)?))
                };
                Wait::Work { doing: "LOOKING FOR THE BEST", task: Box::new(best) }
            }
            (None, Phase::Solved | Phase::GivenUp) => ask("NEW GAME? (Y/N) "),
        }
    }

    pub fn proceed(&mut self, input: Input, events: &mut Events) -> Sequel {
        let (phase, has_more) = (self.standing().phase, self.standing().next_of_answer().is_some());
        match (phase, input) {
            _ if !std::mem::replace(&mut self.keys_named, true) => events.say(words::keys()),
            (_, Input::PauseOver) if self.motion.take().is_some() => self.come_to_rest(events),
            (_, Input::WorkDone(result)) => result.parse().into_iter().for_each(|entry| self.enter(entry, events)),
            (Phase::Moving, Input::Key(key)) => self.take_move(key, events),
            (Phase::Quitting, Input::Key('Y')) => self.enter(Entry::Answer, events),
            (Phase::Quitting, Input::Key('N')) => self.enter(Entry::GiveUp, events),
            (Phase::Answering, _) if !has_more => self.enter(Entry::GiveUp, events),
            (Phase::Answering, Input::Key(DIVIDE)) => self.enter(Entry::Reenter, events),
            (Phase::Answering, input) => {
                self.full_speed |= matches!(input, Input::Key(GO));
                self.enter(Entry::Answer, events);
            }
            (Phase::Solved | Phase::GivenUp, Input::Key('Y')) => return Sequel::NewGame,
            (Phase::Solved | Phase::GivenUp, Input::Key('N')) => self.enter(Entry::NextPlayer, events),
            _ => events.sound(Cue::Mistake),
        }
        Sequel::SamePuzzle
    }

    /// Whatever follows an S uses it up, whether or not it makes a special move.
    fn take_move(&mut self, key: char, events: &mut Events) {
        let swapping = std::mem::take(&mut self.swapping);
        match (key, Letter::new(key)) {
            (_, Some(letter)) => {
                self.enter(Entry::Move(if swapping { Move::Swap(letter) } else { Move::Turn(letter) }), events)
            }
            ('S', _) => self.swapping = !self.standing().special_used,
            ('T', _) => self.enter(Entry::TakeBack, events),
            ('R', _) => self.enter(Entry::Reset, events),
            ('Q', _) => self.enter(Entry::Quit, events),
            ('?', _) if let Some(letter) = self.standing().hint => events.say(words::hint(letter)),
            ('?', _) => self.hint_wanted = true,
            _ => events.say(words::keys()),
        }
    }

    /// An entry that the rules refuse is ignored, as Newman's directions say.
    fn enter(&mut self, entry: Entry, events: &mut Events) {
        let before = self.standing().clone();
        if self.history.play(entry).is_err() {
            return;
        }
        let after = self.history.position();
        words::news(&before, entry, after).into_iter().for_each(|line| events.say(line));
        let from = if before.phase == Phase::Quitting { before.puzzle.board } else { before.board };
        let motion = |step| match step {
            Move::Turn(letter) => Motion { from, place: from.place_of(letter), kind: MotionKind::Turn { quarters: 1 } },
            Move::Swap(letter) => Motion { from, place: from.place_of(letter), kind: MotionKind::Swap },
        };
        self.motion = match entry {
            Entry::Move(step) => Some(motion(step)),
            Entry::Answer => before.next_of_answer().map(motion),
            Entry::TakeBack => {
                before.just_turned.map(|place| Motion { from, place, kind: MotionKind::Turn { quarters: 3 } })
            }
            _ => None,
        };
        self.hint_wanted = false;
        self.full_speed &= entry == Entry::Answer;
        if matches!(entry, Entry::Reset | Entry::NextPlayer) {
            events.narrate(words::rows(after.board));
        }
    }

    fn come_to_rest(&self, events: &mut Events) {
        let standing = self.standing();
        if !self.full_speed || standing.board == Board::SOLVED {
            events.narrate(words::rows(standing.board));
        }
        if standing.phase == Phase::Solved {
            events.sound(Cue::Win);
            words::closing(standing).into_iter().for_each(|line| events.say(line));
        }
    }
}
