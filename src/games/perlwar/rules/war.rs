//! The state of a game, and the order of its moves.

use std::sync::Arc;

use super::parameters::{MOST_PLAYERS, check_names, check_range, composed, is_same_name};
use super::{Event, Happening, LONGEST_TEXT, Move, Parameters, Player, Ruleset, SetupError};

/// What an occupied cell holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snippet {
    /// Whose it is.
    pub owner: Player,
    /// Its Perl code, which is never blank and may hold control characters.
    pub code: Arc<str>,
}

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Entries, or [`Move::Begin`].
    Entries,
    /// The run of this cell, which is occupied.
    Running(usize),
    /// Nothing: the game is over.
    Over,
}

/// Why a move cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game is over.
    #[error("the game is over")]
    Over,
    /// The Array is being run, and this cell is next.
    #[error("cell {0} is to run next")]
    Running(usize),
    /// Nothing runs until the entries are closed.
    #[error("the entries are still open")]
    NotRunning,
    /// Snippets are placed only during the set-up.
    #[error("a snippet can be placed only before the first entry")]
    Begun,
    /// Nobody has this name.
    #[error("no player is called {0:?}")]
    Stranger(String),
    /// This player has been eliminated.
    #[error("{0} is out")]
    Out(String),
    /// This player has had this round's entry.
    #[error("{0} has already entered a snippet in this round")]
    SecondEntry(String),
    /// The game has no round of this number.
    #[error("the game has no round {0}")]
    NoSuchRound(usize),
    /// The cell is beyond the Array's end.
    #[error("the Array has no cell {0}")]
    NoSuchCell(usize),
    /// The snippet may not replace what is in this cell.
    #[error("cell {0} is taken")]
    Taken(usize),
    /// An entry was given no cell, though it could have had one.
    #[error("there is room for the entry")]
    Room,
    /// A new snippet is nothing but white space.
    #[error("the snippet is blank")]
    Blank,
    /// A text has more than [`LONGEST_TEXT`] characters.
    #[error("a text is longer than {LONGEST_TEXT} characters")]
    Oversized,
    /// No run of this cell's snippet could have had that outcome.
    #[error("the snippet in cell {0} cannot have had that outcome")]
    Impossible(usize),
}

/// A game at some moment. Clones share their cells until one of them changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct War {
    parameters: Parameters,
    rules: Ruleset,
    names: Arc<[String]>,
    cells: Arc<[Option<Snippet>]>,
    /// For each cell, the facade that its snippet has in place of its owner's name.
    facades: Arc<[Option<Arc<str>>]>,
    /// For each cell, whether it holds a copy that must wait for the next round.
    waiting: Arc<[bool]>,
    out: [bool; MOST_PLAYERS],
    entered: [bool; MOST_PLAYERS],
    round: usize,
    phase: Phase,
}

impl War {
    /// An empty Array under the draft rules, for 1 to 8 players. A lone player's game always runs to its last round.
    pub fn new(parameters: Parameters, names: &[impl AsRef<str>]) -> Result<Self, SetupError> {
        Self::with_rules(Ruleset::Draft, parameters, names)
    }

    /// An empty Array under these rules, for 1 to 8 players.
    pub fn with_rules(rules: Ruleset, parameters: Parameters, names: &[impl AsRef<str>]) -> Result<Self, SetupError> {
        let names: Arc<[String]> = names.iter().map(|name| composed(name.as_ref())).collect();
        parameters.check()?;
        if let Ruleset::Mambo(fall) = rules {
            check_range("Mambo's fall in length", fall, Parameters::MAX_LENGTHS)?;
        }
        check_names(&names)?;
        Ok(Self {
            parameters,
            rules,
            names,
            cells: vec![None; parameters.size].into(),
            facades: vec![None; parameters.size].into(),
            waiting: vec![false; parameters.size].into(),
            out: [false; MOST_PLAYERS],
            entered: [false; MOST_PLAYERS],
            round: 1,
            phase: Phase::Entries,
        })
    }

    /// The game's three numbers.
    pub fn parameters(&self) -> Parameters {
        self.parameters
    }

    /// The rules that it follows.
    pub fn rules(&self) -> Ruleset {
        self.rules
    }

    /// The most characters that a snippet may have in this round. Under Mambo it falls, as far as 0.
    pub fn max_length(&self) -> usize {
        self.max_length_in(self.round)
    }

    pub(crate) fn max_length_in(&self, round: usize) -> usize {
        self.parameters.max_length.saturating_sub(self.rules.fall() * (round - 1))
    }

    /// Every player, including those who are out.
    pub fn players(&self) -> impl Iterator<Item = Player> + use<> {
        (0..self.names.len()).map(Player)
    }

    /// A player's name; empty for one who is not in this game.
    pub fn name(&self, player: Player) -> &str {
        self.names.get(player.0).map_or("", String::as_str)
    }

    /// The player of this name, whatever its case.
    pub fn player(&self, name: &str) -> Option<Player> {
        self.names.iter().position(|other| is_same_name(name, other)).map(Player)
    }

    /// The name that other snippets see on a cell: its owner's, unless it has set another. Empty for an empty cell.
    pub fn facade(&self, cell: usize) -> &str {
        let owner = self.cells.get(cell).and_then(Option::as_ref).map(|snippet| snippet.owner);
        owner.map_or("", |owner| self.chosen_facade(cell).unwrap_or(self.name(owner)))
    }

    /// Whether a cell holds a copy that was made in this round, and will not run until the next.
    pub fn is_waiting(&self, cell: usize) -> bool {
        self.waiting.get(cell) == Some(&true)
    }

    /// Whether a player has been eliminated.
    pub fn is_out(&self, player: Player) -> bool {
        self.out.get(player.0) == Some(&true)
    }

    /// Whether a player may enter a snippet now.
    pub fn may_enter(&self, player: Player) -> bool {
        self.phase == Phase::Entries && player.0 < self.names.len() && !self.out[player.0] && !self.entered[player.0]
    }

    /// The Array.
    pub fn cells(&self) -> &[Option<Snippet>] {
        &self.cells
    }

    /// The current round, from 1. Once the game is over, it is the round in which it ended.
    pub fn round(&self) -> usize {
        self.round
    }

    /// What comes next.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// How many snippets a player owns.
    pub fn census(&self, player: Player) -> usize {
        self.cells.iter().flatten().filter(|snippet| snippet.owner == player).count()
    }

    /// The surviving players who own the most snippets, even if that is none. Empty until the game is over.
    pub fn winners(&self) -> Vec<Player> {
        if self.phase != Phase::Over {
            return Vec::new();
        }
        let most = self.survivors().map(|player| self.census(player)).max();
        self.survivors().filter(|&player| Some(self.census(player)) == most).collect()
    }

    /// Makes a move. An illegal one changes nothing.
    pub fn apply(&mut self, step: &Move) -> Result<Happening, IllegalMove> {
        let round = self.round;
        let were_out = self.out;
        let facade = if let Move::RunAs { facade, .. } = step { Some(facade.clone()) } else { None };
        let event = match (self.phase, step) {
            (Phase::Over, _) => return Err(IllegalMove::Over),
            (Phase::Entries, Move::Place { cell, player, code }) => self.place(*cell, player, code)?,
            (Phase::Entries, Move::Enter { cell, player, code }) => self.enter(*cell, player, code)?,
            (Phase::Entries, Move::Begin) => Event::Began,
            (Phase::Entries, Move::Run { .. } | Move::RunAs { .. }) => return Err(IllegalMove::NotRunning),
            (Phase::Running(next), Move::Run { cell, outcome } | Move::RunAs { cell, outcome, .. })
                if *cell == next =>
            {
                self.run(next, outcome, facade.as_deref())?
            }
            (Phase::Running(next), _) => return Err(IllegalMove::Running(next)),
        };
        let ends_round = match event {
            Event::Entered { .. } | Event::NoRoom(_) => false,
            Event::Began => {
                if self.is_full() || !self.rules.is_draft() {
                    self.eliminate_those_with_nothing();
                }
                self.phase != Phase::Over && self.go_on_from(0)
            }
            Event::Crashed { cell, .. } | Event::Ran { cell, .. } => self.go_on_from(cell + 1),
        };
        let eliminated = self.players().filter(|player| self.out[player.0] && !were_out[player.0]).collect();
        Ok(Happening { round, event, facade, eliminated, ends_round, ends_game: self.phase == Phase::Over })
    }

    pub(super) fn place(&mut self, cell: usize, name: &str, code: &str) -> Result<Event, IllegalMove> {
        if self.round > 1 || self.entered.contains(&true) {
            return Err(IllegalMove::Begun);
        }
        let owner = self.check_newcomer(Some(cell), name, code)?;
        if self.cells[cell].is_some() {
            return Err(IllegalMove::Taken(cell));
        }
        self.store(cell, owner, code);
        Ok(Event::Entered { cell, owner, replaced: false })
    }

    fn enter(&mut self, cell: Option<usize>, name: &str, code: &str) -> Result<Event, IllegalMove> {
        let owner = self.check_newcomer(cell, name, code)?;
        if !self.may_enter(owner) {
            let fault = if self.is_out(owner) { IllegalMove::Out } else { IllegalMove::SecondEntry };
            return Err(fault(self.name(owner).to_owned()));
        }
        let room = self.room_for(owner);
        let event = match cell {
            Some(cell) if room.contains(&cell) => {
                let replaced = self.cells[cell].is_some();
                self.store(cell, owner, code);
                self.set_facade(cell, "");
                Event::Entered { cell, owner, replaced }
            }
            Some(cell) => return Err(IllegalMove::Taken(cell)),
            None if room.is_empty() => {
                // Under 0.03 the player is out too, but only once the entries close.
                if self.rules.is_draft() {
                    self.eliminate(owner);
                }
                Event::NoRoom(owner)
            }
            None => return Err(IllegalMove::Room),
        };
        self.entered[owner.0] = true;
        Ok(event)
    }

    fn check_newcomer(&self, cell: Option<usize>, name: &str, code: &str) -> Result<Player, IllegalMove> {
        if let Some(cell) = cell.filter(|&cell| cell >= self.cells.len()) {
            return Err(IllegalMove::NoSuchCell(cell));
        }
        check_size(code)?;
        if is_blank(code) {
            return Err(IllegalMove::Blank);
        }
        self.player(name).ok_or_else(|| IllegalMove::Stranger(name.to_owned()))
    }

    /// The cells in which a player's entry may land.
    pub(super) fn room_for(&self, player: Player) -> Vec<usize> {
        let wanted = self.is_full().then_some(player);
        (0..self.cells.len()).filter(|&cell| self.owner(cell) == wanted).collect()
    }

    /// Advances to the first cell that is due to run, from `first` on. If there is none, ends the round and returns true.
    fn go_on_from(&mut self, first: usize) -> bool {
        if let Some(next) = (first..self.cells.len()).find(|&cell| self.cells[cell].is_some() && !self.waiting[cell]) {
            self.phase = Phase::Running(next);
            return false;
        }
        self.phase = if self.round == self.parameters.rounds { Phase::Over } else { Phase::Entries };
        if self.waiting.contains(&true) {
            Arc::make_mut(&mut self.waiting).fill(false);
        }
        // Entries never free a cell, so under the draft a player whose entry is bound to fail can be eliminated now.
        if self.is_full() && self.rules.is_draft() {
            self.eliminate_those_with_nothing();
        }
        if self.phase == Phase::Entries {
            self.round += 1;
            self.entered.fill(false);
        }
        true
    }

    /// Takes a war that has only been set up to the start of a later round, with these players out.
    pub(super) fn skip_to(&mut self, round: usize, out: &[Player]) -> Result<(), IllegalMove> {
        if !(1..=self.parameters.rounds).contains(&round) {
            return Err(IllegalMove::NoSuchRound(round));
        }
        self.round = round;
        out.iter().for_each(|&player| self.eliminate(player));
        if self.phase == Phase::Over { Err(IllegalMove::Over) } else { Ok(()) }
    }

    fn eliminate_those_with_nothing(&mut self) {
        for player in self.players() {
            if self.census(player) == 0 {
                self.eliminate(player);
            }
        }
    }

    fn eliminate(&mut self, player: Player) {
        self.out[player.0] = true;
        if self.survivors().count() <= 1 {
            self.phase = Phase::Over;
        }
    }

    fn survivors(&self) -> impl Iterator<Item = Player> {
        self.players().filter(|&player| !self.is_out(player))
    }

    fn is_full(&self) -> bool {
        self.cells.iter().all(Option::is_some)
    }

    pub(super) fn owner(&self, cell: usize) -> Option<Player> {
        self.cells[cell].as_ref().map(|snippet| snippet.owner)
    }

    pub(super) fn code(&self, cell: usize) -> &str {
        self.cells[cell].as_ref().map_or("", |snippet| &snippet.code)
    }

    /// The cell `position` places after `cell`, wrapping round the Array.
    pub(super) fn reach(&self, cell: usize, position: isize) -> usize {
        (cell.cast_signed() + position).rem_euclid(self.cells.len().cast_signed()).cast_unsigned()
    }

    /// Stores a snippet in a cell, or empties the cell if the code is blank.
    pub(super) fn store(&mut self, cell: usize, owner: Player, code: &str) {
        let snippet = (!is_blank(code)).then(|| Snippet { owner, code: code.into() });
        if snippet.is_none() {
            set(&mut self.facades, cell, None);
            set(&mut self.waiting, cell, false);
        }
        set(&mut self.cells, cell, snippet);
    }

    pub(super) fn chosen_facade(&self, cell: usize) -> Option<&str> {
        self.facades[cell].as_deref()
    }

    /// Gives an occupied cell a facade, or with an empty one its owner's name.
    pub(super) fn set_facade(&mut self, cell: usize, facade: &str) {
        if self.cells[cell].is_some() && !self.rules.is_draft() {
            set(&mut self.facades, cell, (!facade.is_empty()).then(|| facade.into()));
        }
    }

    /// Keeps a new copy from running in this round, where the rules say so.
    pub(super) fn hold_back(&mut self, cell: usize) {
        set(&mut self.waiting, cell, !self.rules.is_draft());
    }
}

/// Changes an element. If it is the same already, the clones go on sharing the slice.
fn set<T: Clone + PartialEq>(slice: &mut Arc<[T]>, index: usize, value: T) {
    if slice[index] != value {
        Arc::make_mut(slice)[index] = value;
    }
}

pub(super) fn is_blank(code: &str) -> bool {
    code.trim().is_empty()
}

pub(super) fn check_size(text: &str) -> Result<(), IllegalMove> {
    if text.chars().nth(LONGEST_TEXT).is_some() { Err(IllegalMove::Oversized) } else { Ok(()) }
}
