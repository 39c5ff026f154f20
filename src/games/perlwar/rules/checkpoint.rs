//! A game as it stood at the start of a round, from which a new record can go on.

use serde::{Deserialize, Serialize};

use super::war::check_size;
use super::{IllegalMove, War};

/// All that the earlier rounds left behind.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Checkpoint {
    round: usize,
    /// The names of the players who have been eliminated.
    out: Vec<String>,
    cells: Vec<Occupant>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Occupant {
    cell: usize,
    owner: String,
    code: String,
    facade: Option<String>,
}

impl Checkpoint {
    /// The war must be at the start of a round, before any entry.
    pub fn of(war: &War) -> Self {
        let occupant = |cell| {
            Some(Occupant {
                cell,
                owner: war.name(war.owner(cell)?).to_owned(),
                code: war.code(cell).to_owned(),
                facade: war.chosen_facade(cell).map(str::to_owned),
            })
        };
        let out = war.players().filter(|&player| war.is_out(player)).map(|player| war.name(player).to_owned());
        Self { round: war.round(), out: out.collect(), cells: (0..war.cells().len()).filter_map(occupant).collect() }
    }

    /// Brings a new war to this point. A file may hold anything, so all of it is checked.
    pub fn restore(&self, war: &mut War) -> Result<(), IllegalMove> {
        for Occupant { cell, owner, code, facade } in &self.cells {
            war.place(*cell, owner, code)?;
            if let Some(facade) = facade {
                check_size(facade)?;
                war.set_facade(*cell, facade);
            }
        }
        let out = self.out.iter().map(|name| war.player(name).ok_or_else(|| IllegalMove::Stranger(name.clone())));
        war.skip_to(self.round, &out.collect::<Result<Vec<_>, _>>()?)
    }
}
