//! The state of a game, and the order of its moves.

use std::sync::Arc;

use super::parameters::{MOST_PLAYERS, check_names, is_same_name};
use super::{Event, Happening, LONGEST_TEXT, Move, Parameters, Player, SetupError};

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
    names: Arc<[String]>,
    cells: Arc<[Option<Snippet>]>,
    out: [bool; MOST_PLAYERS],
    entered: [bool; MOST_PLAYERS],
    round: usize,
    phase: Phase,
}

impl War {
    /// An empty Array, for 1 to 8 players. A lone player's game always runs to its last round.
    pub fn new(parameters: Parameters, names: &[impl AsRef<str>]) -> Result<Self, SetupError> {
        let names: Arc<[String]> = names.iter().map(|name| name.as_ref().to_owned()).collect();
        parameters.check()?;
        check_names(&names)?;
        let cells = vec![None; parameters.size].into();
        let nobody = [false; MOST_PLAYERS];
        Ok(Self { parameters, names, cells, out: nobody, entered: nobody, round: 1, phase: Phase::Entries })
    }

    /// The game's three numbers.
    pub fn parameters(&self) -> Parameters {
        self.parameters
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
        let event = match (self.phase, step) {
            (Phase::Over, _) => return Err(IllegalMove::Over),
            (Phase::Entries, Move::Place { cell, player, code }) => self.place(*cell, player, code)?,
            (Phase::Entries, Move::Enter { cell, player, code }) => self.enter(*cell, player, code)?,
            (Phase::Entries, Move::Begin) => Event::Began,
            (Phase::Entries, Move::Run { .. }) => return Err(IllegalMove::NotRunning),
            (Phase::Running(next), Move::Run { cell, outcome }) if *cell == next => self.run(next, outcome)?,
            (Phase::Running(next), _) => return Err(IllegalMove::Running(next)),
        };
        let ends_round = match event {
            Event::Entered { .. } | Event::NoRoom(_) => false,
            Event::Began => {
                self.eliminate_the_crowded_out();
                self.phase != Phase::Over && self.go_on_from(0)
            }
            Event::Crashed { cell, .. } | Event::Ran { cell, .. } => self.go_on_from(cell + 1),
        };
        let eliminated = self.players().filter(|player| self.out[player.0] && !were_out[player.0]).collect();
        Ok(Happening { round, event, eliminated, ends_round, ends_game: self.phase == Phase::Over })
    }

    fn place(&mut self, cell: usize, name: &str, code: &str) -> Result<Event, IllegalMove> {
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
                Event::Entered { cell, owner, replaced }
            }
            Some(cell) => return Err(IllegalMove::Taken(cell)),
            None if room.is_empty() => {
                self.eliminate(owner);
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

    /// Advances to the first occupied cell from `first` on. If there is none, ends the round and returns true.
    fn go_on_from(&mut self, first: usize) -> bool {
        if let Some(next) = (first..self.cells.len()).find(|&cell| self.cells[cell].is_some()) {
            self.phase = Phase::Running(next);
            return false;
        }
        self.phase = if self.round == self.parameters.rounds { Phase::Over } else { Phase::Entries };
        // Entries never free a cell, so a player whose entry is bound to fail can be eliminated now.
        self.eliminate_the_crowded_out();
        if self.phase == Phase::Entries {
            self.round += 1;
            self.entered.fill(false);
        }
        true
    }

    fn eliminate_the_crowded_out(&mut self) {
        for player in self.players() {
            if self.is_full() && self.census(player) == 0 {
                self.eliminate(player);
            }
        }
    }

    fn eliminate(&mut self, player: Player) {
        self.out[player.0] = true;
        if self.survivors().count() == 1 {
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
    pub(super) fn reach(&self, cell: usize, position: usize) -> usize {
        (cell + position) % self.cells.len()
    }

    /// Stores a snippet in a cell, or empties the cell if the code is blank.
    pub(super) fn store(&mut self, cell: usize, owner: Player, code: &str) {
        let snippet = (!is_blank(code)).then(|| Snippet { owner, code: code.into() });
        if self.cells[cell] != snippet {
            Arc::make_mut(&mut self.cells)[cell] = snippet;
        }
    }
}

pub(super) fn is_blank(code: &str) -> bool {
    code.trim().is_empty()
}

pub(super) fn check_size(text: &str) -> Result<(), IllegalMove> {
    if text.chars().nth(LONGEST_TEXT).is_some() { Err(IllegalMove::Oversized) } else { Ok(()) }
}
