//! What each key does at the bench.

use super::super::work::Work;
use super::super::{Board, Colour, Part, Side};
use super::{BEATS, Bench, Change, Search, Stage, cursor};
use crate::machine::{Events, RUBOUT};

const MENU: [(&str, &str); 24] = [
    ("/ \\", "ramp (or 1, 3)"),
    ("( )", "bit (or 7, 9)"),
    ("[ ]", "gear bit"),
    ("*", "gear"),
    ("X", "crossover (or times)"),
    ("U", "interceptor"),
    ("T 5", "turn the part"),
    ("D Z", "delete it; clear all"),
    ("4682", "or arrows: move the cursor"),
    ("P =", "go to a peg by name"),
    ("N 0", "to where a ball falls"),
    ("V", "on a Teletype, the board"),
    ("SPACE", "run, or pause"),
    ("< >", "press the blue, red lever"),
    ("S + -", "step; faster, slower"),
    ("C", "next case, or other balls"),
    ("J", "judge all the cases"),
    ("G", "say the goal again"),
    ("H", "a hint"),
    ("A", "the answer"),
    ("E", "edit it as a program"),
    ("M", "make a program a board"),
    ("L", "its link to jstumble"),
    ("O", "another puzzle"),
];

fn part_for(key: char) -> Option<Part> {
    match key {
        '1' | '÷' => Some(Part::Ramp(Side::Left)),
        '3' => Some(Part::Ramp(Side::Right)),
        '7' => Some(Part::Bit(Side::Left)),
        '9' => Some(Part::Bit(Side::Right)),
        '×' => Some(Part::Crossover),
        '+' => None,
        _ => Part::from_char(key),
    }
}

impl Bench {
    pub(super) fn press(&mut self, key: char, events: &mut Events) -> Result<(), String> {
        let mut shift = |right, down| (self.cursor, self.trial) = (cursor::moved(self.cursor, right, down), None);
        match key {
            '←' | '4' => shift(-1, 0),
            '→' | '6' => shift(1, 0),
            '↑' | '8' => shift(0, -1),
            '↓' | '2' => shift(0, 1),
            'P' | '=' => (self.stage, self.trial) = (Stage::AskingPeg, None),
            'N' | '0' => self.go_to_loose_end().then_some(()).ok_or("No ball falls freely")?,
            'T' | '5' => self.change(Change::Turn(self.cursor), events)?,
            'D' | RUBOUT => self.erase(events)?,
            'Z' => self.change(Change::Replace(Work::Board(Board::EMPTY)), events)?,
            ' ' | 'S' | '<' | '>' => self.let_balls_go(key, events),
            '+' | '-' => {
                self.speed = self.speed.saturating_add_signed(if key == '+' { 1 } else { -1 }).min(BEATS.len() - 1)
            }
            'C' if self.puzzle.is_none() => self.stage = Stage::AskingBalls,
            'C' => {
                (self.case, self.trial) = ((self.case + 1) % self.judgement.cases.len(), None);
                events.narrate(vec![self.notes().join(" ")]);
            }
            'J' => self.tell_judgement(events)?,
            'G' => events.tell(self.brief()),
            'H' => self.hint(events)?,
            'A' => self.answer(events)?,
            'M' if self.work().board().is_some() => return Err("this is a board already; E edits a program".to_owned()),
            'M' => self.stage = Stage::Searching(Search::Layout),
            'L' => self.tell_link(events)?,
            'V' => events.narrate(self.describe()),
            '&' => {
                self.history.next().ok_or("There is nothing to replay")?;
                self.history.forward();
                self.take_stock();
                self.go_to_loose_end();
            }
            '?' => events.menu(&MENU),
            _ => self.place(part_for(key).ok_or("That is no part; ? lists the keys")?, events)?,
        }
        Ok(())
    }

    fn let_balls_go(&mut self, key: char, events: &mut Events) {
        match key {
            '<' => self.start_trial(Some(Colour::Blue)),
            '>' => self.start_trial(Some(Colour::Red)),
            _ if !self.is_under_way() => self.start_trial(None),
            _ => {}
        }
        self.stage = if key == 'S' { Stage::Building } else { Stage::Running };
        if key == 'S' || !self.is_under_way() {
            events.narrate(self.whereabouts_of_ball());
            self.advance(events);
        }
    }

    fn place(&mut self, part: Part, events: &mut Events) -> Result<(), String> {
        let (kind, peg) = (part.kind(), self.cursor);
        let replaces_same = self.work().board().and_then(|board| board.get(peg)).is_some_and(|old| old.kind() == kind);
        if !replaces_same && self.work().board().is_some_and(|board| board.inventory()[kind] >= self.allowed()[kind]) {
            let more = if self.allowed()[kind] > 0 { "more " } else { "" };
            return Err(format!("there are no {more}{} to use", kind.plural()));
        }
        self.change(Change::Place(peg, part), events)?;
        match self.work().board().and_then(|board| cursor::onward(board, peg)) {
            Some(next) => self.cursor = next,
            None => _ = self.go_to_loose_end(),
        }
        Ok(())
    }

    /// On an empty peg, erasing takes back the part that was placed last, as it does a letter.
    fn erase(&mut self, events: &mut Events) -> Result<(), String> {
        let has_part = |peg| self.work().board().is_some_and(|board| board.get(peg).is_some());
        let placed =
            |(_, change, _): (_, &Change, _)| if let &Change::Place(peg, _) = change { Some(peg) } else { None };
        let pegs = [self.cursor].into_iter().chain(self.history.past().rev().filter_map(placed));
        self.cursor = pegs.into_iter().find(|&peg| has_part(peg)).unwrap_or(self.cursor);
        self.change(Change::Remove(self.cursor), events)
    }
}
