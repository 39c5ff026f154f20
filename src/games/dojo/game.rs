//! Robo Dojo as the machine sees it: choosing the bots, editing one, and the arena.

use super::card::{self, Card};
use super::play::{Arena, Wish};
use super::view::{cells, large, small};
use super::{Bout, Diagnostic, Ruleset, Start, cli, compile, listing};
use crate::machine::text::sentence;
use crate::machine::{
    Check, Choice, Chooser, Drawing, Editor, Events, Game, Grid, Input, Listing, Outside, Phrase, Picture, Program,
    Progress, Prompt, Record, Replay, Reply, Seed, Shelf, Source, Subject, Wait,
};

const NEW_BOT: &str = "; Says what this bot does.\nbank main\nmove\n";

pub(crate) static PROGRAM: Program = Program {
    name: "dojo",
    title: "Robo Dojo",
    credit: "By Michael Gagnon, after Bemmann's RoboCom",
    summary: "bots that breed, infect and fight",
    help: include_str!("help.txt"),
    goes_back: true,
    start: |seed| Box::new(Dojo::new(Terms::default(), card::shelf(), seed)),
    open: |record| {
        let arena = Arena::open(record)?;
        let terms = Terms { rules: arena.card.rules, limit: arena.card.limit, ..Terms::default() };
        let (mut shelf, Card { bots, elsewhere, .. }) = (card::shelf(), &arena.card);
        shelf.remembered = bots.iter().filter(|bot| elsewhere.contains(&bot.name)).cloned().collect();
        Ok(Box::new(Dojo { arena: Some(arena), ..Dojo::new(terms, shelf, Seed(0)) }))
    },
    list_file: listing::of_file,
    command_line: cli::COMMAND_LINE,
};

/// What the command line asked for.
#[derive(Clone)]
pub struct Terms {
    pub bots: Vec<String>,
    pub starts: Vec<Start>,
    pub rules: Ruleset,
    pub limit: u32,
}

impl Default for Terms {
    fn default() -> Self {
        Self { bots: Vec::new(), starts: Vec::new(), rules: Ruleset::default(), limit: card::USUAL_LIMIT }
    }
}

pub struct Dojo {
    terms: Terms,
    shelf: Shelf,
    seed: Seed,
    chooser: Chooser,
    arena: Option<Arena>,
    /// With the name of the bot whose place the edited one is to take.
    editor: Option<(Editor, String)>,
    /// The name of a bot, and that of an edited copy whose errors have kept it from taking that bot's place.
    draft: Option<(String, String)>,
}

impl Dojo {
    pub fn new(terms: Terms, shelf: Shelf, seed: Seed) -> Self {
        let chooser = Chooser::new(
            PROGRAM.title,
            "Up to four programs breed, infect and fight. The last team on the board wins.",
        );
        Self { terms, shelf, seed, chooser, arena: None, editor: None, draft: None }
    }

    fn offer_bots(&mut self, events: &mut Events) {
        self.shelf.remembered.clear();
        let choice = |name: String| {
            let note = self.shelf.read(&name).map_or_else(|fault| fault, |bot| card::note(&bot.text, self.terms.rules));
            Choice::new(name, note)
        };
        self.chooser.choices = self.shelf.names().into_iter().map(choice).collect();
        self.arena = None;
        events.narrate(self.chooser.describe());
        let full = "Choose bots by number or name, such as 5 8. E and a name edits or begins one.";
        events.say(Phrase::new(full, "Up to four, such as 5 8."));
    }

    fn choose_bots(&mut self, line: &str, events: &mut Events) -> Result<(), String> {
        let words: Vec<&str> = line.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        match words[..] {
            [] | ["+"] => self.chooser.pages_turned += 1,
            ["?"] => self.offer_bots(events),
            ["E" | "e"] => return Err("E needs a bot's name after it, old or new".to_owned()),
            ["E" | "e", word] => {
                let name = self.chooser.name(word).to_owned();
                self.edit(&name, events)?;
            }
            _ => {
                self.enter(&words.iter().map(|word| self.chooser.name(word).to_owned()).collect::<Vec<_>>(), events)?;
                events.narrate(self.describe());
            }
        }
        Ok(())
    }

    fn enter(&mut self, names: &[String], events: &mut Events) -> Result<(), String> {
        if names.len() > Bout::MAX_TEAMS {
            return Err(format!("The board takes at most {} bots", Bout::MAX_TEAMS));
        }
        let bots = names.iter().map(|name| self.shelf.read(name)).collect::<Result<Vec<_>, _>>()?;
        let starts = card::complete_starts(&self.terms.starts, bots.len(), self.seed.0);
        self.fight(Card::new(self.terms.rules, self.terms.limit, starts, bots), events)
    }

    fn fight(&mut self, mut card: Card, events: &mut Events) -> Result<(), String> {
        card.elsewhere =
            card.bots.iter().map(|bot| bot.name.clone()).filter(|name| self.shelf.is_elsewhere(name)).collect();
        let mut arena = Arena::new(card)?;
        self.arena.iter().for_each(|before| arena.take_habits(before));
        for bot in &arena.card.bots {
            let warning = |found: &Diagnostic| format!("{}, line {}: {}.", bot.name, found.line, card::explain(found));
            events.tell(compile(&bot.text, arena.card.rules).diagnostics.iter().take(3).map(warning).collect());
        }
        self.arena = Some(arena);
        Ok(())
    }

    /// Starts the bout again with its bots' files as they are now. A file that has gone leaves its bot as it was.
    fn restart(&mut self, change: impl FnOnce(&mut Card), events: &mut Events) -> Result<(), String> {
        let Some(mut card) = self.arena.as_ref().map(|arena| arena.card.clone()) else { return Ok(()) };
        for bot in &mut card.bots {
            if let Some(now) = self.shelf.read(&bot.name).ok().filter(|now| now.text != bot.text) {
                events.say(format!("{} has changed.", now.name));
                *bot = now;
            }
        }
        change(&mut card);
        card.table.take_if(|_| self.arena.as_ref().is_some_and(|arena| arena.card.bots != card.bots));
        self.fight(card, events).map_err(|fault| format!("{} The bout is as it was; E edits.", sentence(fault)))?;
        events.say("The bout starts again.");
        events.narrate(self.arena.iter().map(Arena::census).collect());
        Ok(())
    }

    fn edit(&mut self, name: &str, events: &mut Events) -> Result<(), String> {
        let in_bout = self.arena.iter().flat_map(|arena| &arena.card.bots).find(|bot| bot.name == name);
        let draft = self.draft.as_ref().filter(|(bot, _)| bot == name).map_or(name, |(_, copy)| copy);
        let source = self.shelf.open_for_editing(draft, in_bout.map_or(NEW_BOT, |bot| &bot.text))?;
        let rules = self.terms.rules;
        let check = move |text: &str| {
            let compiled = compile(text, rules);
            let faults = compiled.diagnostics.iter().map(|found| (found.line, card::explain(found))).collect();
            Check { summary: card::summary(compiled.program.as_ref(), &compiled.diagnostics), faults }
        };
        let subject = Subject {
            reference: include_str!("reference.txt"),
            case_counts: false,
            check: Box::new(check),
            caveat: None,
        };
        self.editor = Some((Editor::open(&self.shelf, source, subject, events), name.to_owned()));
        Ok(())
    }

    /// The edited bot takes the place of the one that it was made from, or else joins the bout if there is room.
    fn finish_editing(&mut self, editor: &Editor, replaced: &str, events: &mut Events) -> Result<(), String> {
        let edited = editor.source();
        if self.arena.is_none() {
            self.offer_bots(events);
        }
        if !editor.was_kept() {
            return Ok(());
        }
        let (seed, was_copied) = (self.seed.0, !edited.name.eq_ignore_ascii_case(replaced));
        let join = |card: &mut Card| {
            let is_replaced = |bot: &&mut Source| bot.name.eq_ignore_ascii_case(replaced);
            let room = card.bots.len() < Bout::MAX_TEAMS;
            match card.bots.iter_mut().find(is_replaced) {
                Some(bot) => *bot = edited.clone(),
                None if room => card.bots.push(edited.clone()),
                None => {}
            }
            card.starts = card::complete_starts(&card.starts, card.bots.len(), seed);
        };
        if was_copied {
            events.say(format!("Your copy is called {}.", edited.name));
        }
        let outcome = self.restart(join, events);
        self.draft = outcome.is_err().then(|| (replaced.to_owned(), edited.name));
        outcome
    }

    fn grant(&mut self, wish: Wish, events: &mut Events) -> Result<(), String> {
        match wish {
            Wish::Restart { elsewhere: false } => self.restart(|_| {}, events),
            Wish::Restart { elsewhere: true } => {
                self.seed = Seed(self.seed.0.wrapping_add(1));
                let seed = self.seed.0;
                self.restart(|card| card.starts = Start::scatter(card.bots.len(), seed), events)
            }
            Wish::OtherBots => {
                self.offer_bots(events);
                Ok(())
            }
            Wish::Edit(word) => {
                let bot = self.arena.as_ref().and_then(|arena| Some(arena.card.bots[arena.team(&word)?].name.clone()));
                self.edit(&bot.unwrap_or(word), events)
            }
        }
    }

    fn other_picture(&self) -> &dyn Picture {
        self.editor.as_ref().map_or(&self.chooser, |(editor, _)| editor)
    }

    fn arena_in_view(&self) -> Option<&Arena> {
        self.arena.as_ref().filter(|_| self.editor.is_none())
    }
}

impl Game for Dojo {
    fn begin(&mut self, outside: &Outside, events: &mut Events) {
        self.shelf.connect(outside);
        let copy = |bot: &Source| {
            format!("{} is the saved game's copy. For its file, start a new bout with the path.", bot.name)
        };
        self.shelf.remembered.iter().for_each(|bot| events.say(copy(bot)));
        let names = std::mem::take(&mut self.terms.bots);
        if let Some(Err(fault)) = (!names.is_empty()).then(|| self.enter(&names, events)) {
            events.refuse(sentence(fault));
        }
        if self.arena.is_none() {
            self.offer_bots(events);
        }
    }

    fn wait(&self) -> Wait {
        match (&self.editor, &self.arena) {
            (Some((editor, _)), _) => Wait::Prompt(editor.prompt()),
            (None, Some(arena)) => arena.wait(),
            (None, None) => Wait::Prompt(Prompt::new(Reply::Line, "Bots: ")),
        }
    }

    fn proceed(&mut self, input: Input, events: &mut Events) {
        let outcome = match (self.editor.take(), &mut self.arena, input) {
            (Some((mut editor, replaced)), _, Input::Line(line)) => {
                if editor.proceed(&line, events) {
                    self.finish_editing(&editor, &replaced, events)
                } else {
                    self.editor = Some((editor, replaced));
                    Ok(())
                }
            }
            (_, Some(arena), input) => arena.proceed(input, events).map_or(Ok(()), |wish| self.grant(wish, events)),
            (_, None, Input::Line(line)) => self.choose_bots(&line, events),
            (_, None, _) => Ok(()),
        };
        outcome.err().into_iter().for_each(|fault| events.refuse(sentence(fault)));
    }

    fn record(&self) -> Option<Record> {
        self.arena.as_ref().map(Arena::record)
    }

    fn is_over(&self) -> bool {
        self.arena.as_ref().is_some_and(|arena| arena.bout().is_over())
    }

    fn listing(&self, figure: Drawing) -> Option<Listing> {
        match &self.editor {
            Some((editor, _)) => Some(listing::of_bots(&[editor.source()], self.terms.rules)),
            None => self.arena.as_ref().map(|arena| listing::of_arena(arena, figure)),
        }
    }

    fn json(&self) -> serde_json::Value {
        self.arena.as_ref().map_or_else(|| serde_json::json!({}), Arena::json)
    }

    fn replay(&mut self) -> Option<&mut dyn Replay> {
        match &mut self.editor {
            Some((editor, _)) => Some(editor),
            None => self.arena.as_mut().map(|arena| arena as _),
        }
    }
}

impl Picture for Dojo {
    fn describe(&self) -> Vec<String> {
        self.arena_in_view().map_or_else(|| self.other_picture().describe(), Arena::describe)
    }

    fn rows(&self) -> usize {
        cells::ROWS
    }

    fn write(&self, grid: &mut Grid, progress: Progress) {
        match self.arena_in_view() {
            Some(arena) => cells::write(&arena.view(), grid),
            None => self.other_picture().write(grid, progress),
        }
    }

    fn draw(&self, drawing: &mut Drawing, progress: Progress) {
        match self.arena_in_view() {
            Some(arena) if drawing.is_small() => small::draw(&arena.view(), drawing),
            Some(arena) => large::draw(&arena.view(), drawing),
            None => self.other_picture().draw(drawing, progress),
        }
    }
}
