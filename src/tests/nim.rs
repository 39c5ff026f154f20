//! Nim: two people take 1, 2 or 3 matches from one heap, and whoever takes the last wins.

use serde::{Deserialize, Serialize};

use crate::machine::game::{
    Binding, Context, Controls, Cue, Extras, Game, GameSpec, History, Input, KeyTable, Message, Replay, Rules, Wait,
};
use crate::machine::picture::{Block, Drawing, Listing, Picture};
use crate::machine::storage::Record;

pub(crate) static GAME: GameSpec = GameSpec {
    name: "nim",
    title: "Nim",
    credit: "Folk game; Charles Bouton's analysis, 1901",
    summary: "take the last match from the heap",
    help: "Two people take turns to take 1, 2 or 3 matches from a heap. Whoever takes the last wins.",
    start: &|seed| Box::new(Nim::new(seed.0)),
    open: &|record| Ok(Box::new(Nim::open(record)?)),
    extras: Extras::DEFAULT,
};

/// What a saved game holds besides its moves.
#[derive(Serialize, Deserialize)]
struct Setup {
    matches: u8,
}

/// The position: the matches left, and whether player 1 or 2 is to move.
#[derive(Clone)]
struct Heap {
    matches: u8,
    player: u8,
}

impl Rules for Heap {
    /// The number of matches taken.
    type Move = u8;

    fn after(&self, &taken: &u8) -> Result<Self, String> {
        if !(1..=3).contains(&taken) || taken > self.matches {
            return Err(format!("You cannot take {taken} from a heap of {}.", self.matches));
        }
        Ok(Heap { matches: self.matches - taken, player: 3 - self.player })
    }
}

struct Nim {
    history: History<Heap>,
}

impl Nim {
    fn new(seed: u64) -> Self {
        let matches = 15 + (seed % 11) as u8;
        Nim { history: History::new(&Setup { matches }, Heap { matches, player: 1 }) }
    }

    /// A file may hold anything. The set-up is checked here, and the history checks each move.
    fn open(record: &Record) -> Result<Self, String> {
        let Setup { matches } = record.setup()?;
        if !(15..=25).contains(&matches) {
            return Err(format!("A heap starts with 15 to 25 matches, not {matches}."));
        }
        Ok(Nim { history: History::open(record, Heap { matches, player: 1 })? })
    }
}

impl Picture for Nim {
    fn describe(&self) -> Vec<String> {
        let Heap { matches, player } = *self.history.position();
        match matches {
            0 => vec![format!("Player {} wins.", 3 - player)],
            _ => vec!["|".repeat(matches.into()), format!("{matches} left. Player {player} to take.")],
        }
    }
}

impl Controls for Nim {
    type Action = u8;
    const KEYS: KeyTable<u8> =
        KeyTable(&[Binding::new("1 2 3", "take that many matches", &[("1", 1), ("2", 2), ("3", 3)]), Binding::REPLAY]);
}

impl Game for Nim {
    fn wait(&self) -> Wait {
        if self.is_over() {
            return Wait::End;
        }
        let hints = [(1, "takes one"), (2, "two"), (3, "three")];
        Wait::Prompt(Self::KEYS.prompt(&hints, &hints))
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Result<(), String> {
        let Input::Key(key) = input else { return Ok(()) };
        // `dispatch` deals with ?, & and any key that is not in the table.
        if let Some(taken) = self.dispatch(key, cx)? {
            self.history.play(taken)?;
            // A screen redraws itself, but paper has to be told.
            cx.say(Message::narration(self.describe()));
            if self.is_over() {
                cx.sound(Cue::Win);
            }
        }
        Ok(())
    }

    fn record(&self) -> Option<&Record> {
        Some(self.history.record())
    }

    fn is_over(&self) -> bool {
        self.history.position().matches == 0
    }

    fn listing(&self, _: Drawing) -> Option<Listing> {
        let moves = self.history.past().map(|(before, taken, after)| {
            format!("Player {} takes {taken} from {}, leaving {}.", before.player, before.matches, after.matches)
        });
        Some(Listing { name: "nim".into(), blocks: vec![Block::Lines(moves.collect()), Block::Lines(self.describe())] })
    }

    fn json(&self) -> serde_json::Value {
        let Heap { matches, player } = *self.history.position();
        serde_json::json!({ "matches": matches, "player": player, "winner": self.is_over().then_some(3 - player) })
    }

    fn replay(&mut self) -> Option<&mut dyn Replay> {
        Some(self)
    }
}

/// Control-R backs up one move, and & plays it again. The machine tells paper only of the first.
impl Replay for Nim {
    fn back_up(&mut self, _: &mut Context) -> bool {
        self.history.back().is_some()
    }

    fn forward(&mut self, cx: &mut Context) -> bool {
        let moved = self.history.forward();
        if moved {
            cx.say(Message::narration(self.describe()));
        }
        moved
    }
}
