//! Selecting a bot, following it, and stopping where it is asked to.

use super::super::view::letter;
use super::super::view::panel::{Inspection, ShownLine};
use super::super::{BankView, BotView, Event, Happening, SourceLine, words};
use super::Play;
use crate::machine::game::{Context, Message};
use crate::machine::text::{counted, escape_controls};

/// The most events that W or L lists, which is more than anyone will page through.
const MOST_TOLD: usize = 500;

impl Play {
    /// The team that a letter names.
    pub(super) fn team(&self, word: &str) -> Option<usize> {
        (0..self.setup.bots.len()).find(|&team| word.eq_ignore_ascii_case(&letter(team).to_string()))
    }

    pub(super) fn select(&mut self, line: &str, cx: &mut Context) -> Result<(), String> {
        let bout = self.bout();
        let cell =
            line.split_once([',', ' ']).and_then(|(row, column)| row.parse().ok().zip(column.trim().parse().ok()));
        let found = match (self.team(line), line.parse(), cell) {
            _ if line.is_empty() => None,
            (Some(team), ..) => Some(self.oldest_of(team).ok_or("That team has no bot left.")?),
            (_, Ok(id), _) if self.tap_out_of(id).is_some() => Some(id),
            (_, Ok(id), _) => Some(bout.bot(id).ok_or("No bot has that number yet.")?.id()),
            (.., Some((row, column))) => Some(bout.bot_at(row, column).ok_or("There is no bot in that cell.")?.id()),
            _ => return Err("Give a team's letter, a bot's number, or a row and column such as 3,4.".to_owned()),
        };
        self.follow(found, cx);
        Ok(())
    }

    pub(super) fn oldest_of(&self, team: usize) -> Option<u64> {
        self.bout().bots().find(|bot| bot.team() == team).map(BotView::id)
    }

    /// Selects a bot, or none, and tells paper about it.
    pub(super) fn follow(&mut self, bot: Option<u64>, cx: &mut Context) {
        self.selected = bot;
        self.shows_ending = false;
        cx.say(Message::narration(self.inspection().map_or(Vec::new(), |inspection| inspection.lines())));
    }

    pub(super) fn select_neighbour(&mut self, younger: bool, cx: &mut Context) {
        let mut ids: Vec<u64> = self.bout().bots().map(BotView::id).collect();
        if !younger {
            ids.reverse();
        }
        let is_beyond = |id: &&u64| self.selected.is_none_or(|now| **id != now && (**id > now) == younger);
        self.follow(ids.iter().find(is_beyond).or(ids.first()).copied(), cx);
    }

    pub(super) fn run_to_next_instruction(&mut self, cx: &mut Context) -> Result<(), String> {
        let on_board = self.selected.filter(|&id| self.tap_out_of(id).is_none());
        let id = on_board.ok_or("First select a bot that is on the board, with D.")?;
        let mut shown_already = self.bout().bot(id).and_then(BotView::first_line);
        let mut moves_on = move |event| match event {
            Event::Reached(line) => shown_already.take() != Some(line),
            _ => matches!(event, Event::TappedOut { .. } | Event::Born { .. }),
        };
        self.trace(self.setup.limit, move |happening| happening.bot == id && moves_on(happening.event), cx);
        Ok(())
    }

    pub(super) fn toggle_breakpoint(&mut self, line: &str, cx: &mut Context) -> Result<(), String> {
        if line == "0" {
            self.breakpoints.clear();
            self.tell_breakpoints(cx);
            return Ok(());
        }
        let (word, number) = line.split_at(line.find(|c: char| c.is_ascii_digit()).unwrap_or(line.len()));
        let running = self.selected.and_then(|id| self.bout().bot(id)?.instruction()).map_or(0, |now| now.origin.team);
        let team = if word.is_empty() { Some(running) } else { self.team(word.trim()) };
        let (team, line) = team.zip(number.parse().ok()).ok_or("Give a team's letter and a line, such as A12.")?;
        self.toggle_breakpoint_at(SourceLine { team, line }, cx)
    }

    /// A line with no instruction stands for the next that has one.
    pub(super) fn toggle_breakpoint_at(&mut self, wanted: SourceLine, cx: &mut Context) -> Result<(), String> {
        let instructions = self.bout().programs()[wanted.team].banks().iter().flat_map(|bank| bank.instructions());
        let line = instructions.map(|instruction| instruction.line()).find(|&line| line >= wanted.line);
        let at = SourceLine { line: line.ok_or("There is no instruction on that line or after it.")?, ..wanted };
        if !self.breakpoints.remove(&at) {
            self.breakpoints.insert(at);
        }
        self.tell_breakpoints(cx);
        Ok(())
    }

    fn tell_breakpoints(&self, cx: &mut Context) {
        let places: Vec<String> = self.breakpoints.iter().copied().map(words::source_line).collect();
        let whom = if self.selected.is_some() { "the selected bot" } else { "any bot" };
        cx.say(if places.is_empty() {
            "No breakpoints.".to_owned()
        } else {
            format!("A run stops when {whom} reaches {}.", places.join(" or "))
        });
    }

    pub(super) fn tell_happenings<'a>(
        &self,
        latest: impl Iterator<Item = &'a Happening>,
        none: &str,
        cx: &mut Context,
    ) {
        let lines: Vec<String> = latest.take(MOST_TOLD).map(words::happening).collect();
        if lines.is_empty() {
            cx.say(none)
        } else {
            cx.say(Message::paged([vec!["Latest first:".to_owned()], lines].concat()))
        }
    }

    fn tap_out_of(&self, id: u64) -> Option<&Happening> {
        self.timeline.tap_outs().find(|happening| happening.bot == id)
    }

    pub(super) fn inspection(&self) -> Option<Inspection> {
        let id = self.selected?;
        let Some(bot) = self.bout().bot(id) else {
            let fate = self.tap_out_of(id);
            let at = fate.and_then(|fate| if let Event::TappedOut { at, .. } = fate.event { at } else { None });
            let facts = vec![fate.map_or(format!("Bot {id} is not born yet."), words::happening)];
            return Some(Inspection { bot: id, facts, source: at.map_or(Vec::new(), |at| self.bank_source(at)) });
        };
        let at = bot.instruction().map(|now| SourceLine { team: now.origin.team, line: now.instruction.line() });
        Some(Inspection { bot: id, facts: self.facts(bot), source: at.map_or(Vec::new(), |at| self.bank_source(at)) })
    }

    fn facts(&self, bot: BotView) -> Vec<String> {
        let registers = (1..).zip(bot.registers()).filter(|&(_, &value)| value != 0);
        let registers: Vec<String> = registers.map(|(number, value)| format!("#{number}={value}")).collect();
        let origin = |(number, bank): (usize, BankView)| match bank.origin {
            Some(origin) => format!("{number}={}{}", letter(origin.team), origin.bank),
            None => format!("{number}=empty"),
        };
        let banks: Vec<String> = (1..).zip(bot.banks()).map(origin).collect();
        let pointer = bot.pointer();
        let cycles = counted(bot.cycles_left(), "cycle");
        let doing = match bot.instruction() {
            Some(now) => format!("{}: {cycles} left", self.setup.bots[now.origin.team].name),
            None if bot.is_active() => "No instruction: it reboots".to_owned(),
            None => "No instruction".to_owned(),
        };
        vec![
            format!(
                "Bot {} of {} at {},{} facing {}",
                bot.id(),
                letter(bot.team()),
                bot.row(),
                bot.column(),
                bot.heading()
            ),
            format!(
                "{}, {}, #active={}",
                bot.instruction_set(),
                if bot.is_mobile() { "mobile" } else { "fixed" },
                bot.active()
            ),
            if registers.is_empty() { "#1 to #20 are 0".to_owned() } else { registers.join(" ") + ", rest 0" },
            format!("Banks {}", banks.join(" ")),
            format!("In bank {}, instruction {}", pointer.bank, pointer.position),
            doing,
        ]
    }

    /// The bank that a line is in, without its comments and blank lines.
    fn bank_source(&self, at: SourceLine) -> Vec<ShownLine> {
        let openings = self.bout().programs()[at.team].banks().iter().map(|bank| bank.line());
        let first = openings.clone().rfind(|&line| line < at.line).unwrap_or(1);
        let next = openings.clone().find(|&line| line > at.line).unwrap_or(usize::MAX);
        let lines = (1..next).zip(self.setup.bots[at.team].text.lines()).skip(first - 1);
        let shown = |(number, text): (usize, &str)| {
            let code = text.split(';').next().unwrap_or(text).trim();
            let here = SourceLine { line: number, ..at };
            let has_breakpoint = self.breakpoints.contains(&here);
            let line = ShownLine { at: here, text: escape_controls(code), is_current: here == at, has_breakpoint };
            (!code.is_empty()).then_some(line)
        };
        lines.filter_map(shown).collect()
    }
}
