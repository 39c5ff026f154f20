//! Reports on a round and on a whole game, to be mailed, printed or read by a script.

use serde_json::{Value, json};

use super::play::moves::RecordedWar;
use super::rules::instruction::Instruction;
use super::view::{View, cells, large};
use super::words::{self, plain};
use super::{Event, GAME, Phase, Ruleset, Snippet, War};
use crate::machine::picture::{Block, Drawing, Listing};
use crate::machine::text::{Quotation, escape_controls, wrap};

pub fn flat(line: &Quotation) -> String {
    escape_controls(&format!("{}{}", line.label, line.exact))
}

/// Lines for a file or a pipe. Tabs are kept, since blanks in their place would make another snippet.
pub fn text(lines: &[Quotation]) -> String {
    let line = |Quotation { label, exact }: &Quotation| {
        format!("{}{}\n", escape_controls(label), exact.split('\t').map(escape_controls).collect::<Vec<_>>().join("\t"))
    };
    lines.iter().map(line).collect()
}

impl RecordedWar {
    /// How many rounds have been run to their end, or to the game's.
    pub fn rounds_played(&self) -> usize {
        self.war().round() - usize::from(self.war().phase() != Phase::Over)
    }

    /// The game as each round of this record left it, and as it stands if a round is under way.
    fn rounds(&self) -> Vec<&War> {
        let mut wars: Vec<&War> = Vec::new();
        for (before, _, after) in self.history.past() {
            wars.truncate(before.war.round() - self.first_round());
            wars.push(&after.war);
        }
        wars
    }

    /// All that happened in a round, a line for each snippet.
    pub fn log(&self, round: usize) -> Vec<Quotation> {
        let war = self.war();
        let lines = |(step, happening)| {
            words::event(war, step, happening).into_iter().chain(words::eliminations(war, happening).map(plain))
        };
        self.past().filter(|(_, happening)| happening.round == round).flat_map(lines).collect()
    }

    pub fn standing(war: &War) -> Vec<Quotation> {
        let array = cells::array(&View::of(war), usize::MAX)
            .into_iter()
            .chain(words::ending(war))
            .chain(words::outlook(war))
            .chain([String::new()]);
        array.map(plain).chain(words::snippets(war)).collect()
    }

    pub fn report(&self, round: usize) -> Vec<Quotation> {
        let heading =
            [format!("PERLWAR, ROUND {round} OF {}", self.setup.rounds), self.setup.terms(), String::new()].map(plain);
        let war = self.rounds().get(round.wrapping_sub(self.first_round())).copied().unwrap_or(self.war());
        heading.into_iter().chain(self.log(round)).chain([plain("")]).chain(Self::standing(war)).collect()
    }

    /// What a snippet did on its scratch Array.
    pub fn scratch_report(&self, code: &str) -> Vec<Quotation> {
        let is_own =
            |event: &Event| matches!(event, Event::Ran { owner, .. } | Event::Crashed { owner, .. } if owner.0 == 0);
        let mut lines = vec![plain("A scratch Array of 8: yours is in 0, and dummies are in 3 and 5.")];
        for (round, war) in (1..).zip(self.rounds()) {
            let own = self.past().filter(|(_, happening)| happening.round == round && is_own(&happening.event));
            lines.extend(own.flat_map(|(step, happening)| words::event(war, step, happening)));
            lines.push(plain(format!("After round {round}: {}", cells::strip(&View::of(war)))));
        }
        if Instruction::read(code.trim(), usize::MAX, Ruleset::Released).is_some() {
            lines.push(words::quoting(
                "An instruction is a string, so put it in quotes: ",
                &format!("\"{}\"", code.trim()),
            ));
        }
        lines
    }

    pub fn json(&self) -> Value {
        let war = self.war();
        let cell = |(cell, snippet): (usize, &Option<Snippet>)| {
            let Snippet { owner, code } = snippet.as_ref()?;
            let mut json = json!({ "cell": cell, "owner": war.name(*owner), "code": &**code });
            if !war.rules().is_draft() {
                json["facade"] = war.facade(cell).into();
            }
            Some(json)
        };
        let player =
            |player| json!({ "name": war.name(player), "snippets": war.census(player), "out": war.is_out(player) });
        let winners: Vec<&str> = war.winners().into_iter().map(|player| war.name(player)).collect();
        json!({
            "rules": war.rules().edition(),
            "mambo": war.rules().fall(),
            "max_length": war.max_length(),
            "rounds": self.rounds_played(),
            "over": war.phase() == Phase::Over,
            "winner": winners.first().filter(|_| winners.len() == 1),
            "winners": winners,
            "players": war.players().map(player).collect::<Vec<_>>(),
            "cells": war.cells().iter().enumerate().filter_map(cell).collect::<Vec<_>>(),
        })
    }

    pub fn listing(&self, mut figure: Drawing) -> Listing {
        let war = self.war();
        let view = View::of(war);
        figure.size.height = large::draw(&view, &mut figure);
        let title = vec![GAME.title.to_uppercase()];
        let outcome = words::ending(war).unwrap_or_else(|| format!("Unfinished, in round {}.", war.round()));
        let mut blocks =
            vec![Block::Figure(figure, title), Block::Lines(vec![String::new(), self.setup.terms(), outcome])];
        let past: Vec<_> = self.past().collect();
        for (moves, war) in past.chunk_by(|one, next| one.1.round == next.1.round).zip(self.rounds()) {
            let happenings = || moves.iter().map(|&(_, happening)| happening);
            let entries = moves
                .iter()
                .filter(|(_, happening)| matches!(happening.event, Event::Entered { .. } | Event::NoRoom(_)));
            let mut lines = vec![String::new(), format!("{:─<72}", format!("ROUND {} ", moves[0].1.round))];
            lines.extend(
                entries.flat_map(|&(step, happening)| words::event(war, step, happening)).map(|line| flat(&line)),
            );
            lines.extend(words::tally(war, happenings()).iter().flat_map(|line| wrap(line, words::COLUMNS)));
            lines.extend(happenings().flat_map(|happening| words::eliminations(war, happening)));
            lines.extend([String::new()].into_iter().chain(cells::array(&View::of(war), usize::MAX)));
            blocks.push(Block::Lines(lines));
        }
        blocks.push(Block::Lines(vec![String::new(), format!("{:─<72}", "THE SNIPPETS NOW ")]));
        blocks.extend(words::snippets(war).iter().map(flat).map(Block::line));
        blocks.push(Block::Lines(vec![String::new(), format!("{}.", GAME.credit)]));
        Listing { name: GAME.title.to_owned(), blocks }
    }
}
