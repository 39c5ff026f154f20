//! What each key does at the table.

use super::super::{Phase, Player, words};
use super::{Stage, Table, Wish};
use crate::machine::Events;

const MENU: [(&str, &str); 14] = [
    ("SPACE", "enter it; run the round"),
    ("C", "choose a snippet"),
    ("E", "write or edit one"),
    ("T", "try it on a scratch Array"),
    ("P", "pass: enter nothing"),
    ("S ×", "run one cell"),
    ("+ -", "faster, slower"),
    ("I =", "inspect a cell"),
    ("< >", "the cell before, after"),
    ("A", "all the snippets"),
    ("L", "the log of the round"),
    ("V", "on a Teletype, the Array"),
    ("&", "replay what was backed up"),
    ("O", "another game"),
];

impl Table {
    pub(super) fn press(&mut self, key: char, events: &mut Events) -> Result<Option<Wish>, String> {
        let (phase, mover) = (self.campaign.war().phase(), self.mover());
        match key {
            ' ' | 'S' | '×' | '*' | 'C' | 'E' | 'T' | 'P' if phase == Phase::Over => {
                return Err("the game is over".to_owned());
            }
            'C' | 'E' | 'T' | 'P' if mover.is_none() => {
                return Err("the entries are closed until the next round".to_owned());
            }
            'S' | '×' | '*' if mover.is_some() => {
                return Err("first enter a snippet with SPACE, or pass with P".to_owned());
            }
            ' ' | 'T' if mover.is_some() && self.hand().is_none() => return Ok(Some(Wish::Choose)),
            'C' => return Ok(Some(Wish::Choose)),
            'E' => return Ok(Some(Wish::Edit)),
            'O' => return Ok(Some(Wish::OtherGame)),
            'T' => self.stage = Stage::Trying,
            'P' => self.enter(None, events)?,
            ' ' | 'S' | '×' | '*' if phase == Phase::Entries => self.enter(self.hand_code(), events)?,
            ' ' => self.stage = Stage::Running(usize::MAX),
            'S' | '×' | '*' => self.stage = Stage::Running(1),
            'I' | '=' => self.stage = Stage::AskingCell,
            '<' | ',' | '←' => self.inspect_neighbour(false, events),
            '>' | '.' | '→' => self.inspect_neighbour(true, events),
            'A' if self.campaign.war().cells().iter().all(Option::is_none) => {
                return Err("the Array is empty".to_owned());
            }
            'A' => events.quote(words::snippets(self.campaign.war())),
            'L' => {
                let (_, latest) = self.campaign.past().next_back().ok_or("nothing has happened yet")?;
                events.quote(self.campaign.log(latest.round));
            }
            'V' => events.narrate(self.describe()),
            '&' => {
                self.campaign.history.next().ok_or("there is nothing to replay")?;
                let before = self.campaign.war().clone();
                self.campaign.history.forward();
                self.show_turn(before, events);
            }
            '?' => events.menu(&MENU),
            _ => return Err("? lists the keys".to_owned()),
        }
        Ok(None)
    }

    /// Takes the mover's entry or pass. The last person's closes the entries.
    fn enter(&mut self, code: Option<String>, events: &mut Events) -> Result<(), String> {
        let entries: Vec<(Player, &str)> = self.mover().zip(code.as_deref()).into_iter().collect();
        let turn = self.campaign.entering(&entries, self.yet_to_enter().count() <= 1)?;
        if turn.0.is_empty() {
            self.passed.extend(self.mover());
            return Ok(());
        }
        self.play(turn, events)
    }

    fn inspect_neighbour(&mut self, onwards: bool, events: &mut Events) {
        let (cells, size) = (self.campaign.war().cells(), self.campaign.setup.size);
        let from = self.inspected.unwrap_or(if onwards { size - 1 } else { 0 });
        let mut round_about = (1..=size).map(|steps| (from + if onwards { steps } else { size - steps }) % size);
        self.inspected = round_about.find(|&cell| cells[cell].is_some());
        events.quote_on_paper(self.inspected.map_or(Vec::new(), |cell| self.cell_detail(cell)));
    }
}
