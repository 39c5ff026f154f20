//! Robo Dojo as the machine sees it: choosing the bots, editing one, and the bout.

use std::sync::Arc;

use super::ladder::{Challenge, Ladder, rung_name};
use super::play::setup::{self, Setup};
use super::play::{Action, Play};
use super::view::title::Title;
use super::view::{cells, large, small};
use super::{Bout, Diagnostic, Ruleset, Start, USUAL_LIMIT, compile, listing, roms, words};
use crate::machine::game::{
    Achievements, Check, Choice, ChooserRequest, Context, Controls, EditRequest, Edited, Extras, Game, GameSpec, Input,
    Language, Message, Replay, Seed, Wait,
};
use crate::machine::picture::{Drawing, Fraction, Grid, Listing, PAPER_COLUMNS, Picture, Room};
use crate::machine::storage::{FileLibrary, ROM_PREFIX, Record, Source};
use crate::machine::text::{Phrase, sentence};

const NEW_BOT: &str = "; Says what this bot does.\nbank main\nmove\n";
const WARNINGS_SHOWN: usize = 3;

pub(crate) static GAME: GameSpec = GameSpec {
    name: "dojo",
    title: "Robo Dojo",
    credit: "By Michael Gagnon, after Bemmann's RoboCom",
    summary: "bots that breed, infect and fight",
    help: include_str!("help.txt"),
    start: &|seed| Box::new(Dojo::new(Settings::default(), roms::library(), seed)),
    open: &|record| {
        let play = Play::open(record)?;
        let Setup { rules, limit, bots, elsewhere, .. } = &play.setup;
        let settings = Settings { rules: *rules, limit: *limit, ..Settings::default() };
        let mut library = roms::library();
        library.remembered = bots.iter().filter(|bot| elsewhere.contains(&bot.name)).cloned().collect();
        Ok(Box::new(Dojo { play: Some(play), ..Dojo::new(settings, library, Seed(0)) }))
    },
    extras: Extras {
        primer: "Bots are programs that breed and infect. The last team left wins. Choose two, such as 7 9. SPACE runs \
                 or pauses, V types the board, E edits a bot, and ? lists the keys.",
        file_kinds: &[(roms::EXTENSION, "bot")],
        list_file: listing::of_file,
        caption: |record| Some(record.setup::<Setup>().ok()?.names().join(" v ")),
        exhibit: super::exhibit::EXHIBIT,
        ..Extras::DEFAULT
    },
};

/// What the command line asked for.
#[derive(Clone)]
pub struct Settings {
    pub bots: Vec<String>,
    pub starts: Vec<Start>,
    pub rules: Ruleset,
    pub limit: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { bots: Vec::new(), starts: Vec::new(), rules: Ruleset::default(), limit: USUAL_LIMIT }
    }
}

/// One bout after another, each of which is a game of its own.
pub struct Dojo {
    settings: Settings,
    library: FileLibrary,
    seed: Seed,
    /// None while the bots are being chosen.
    play: Option<Play>,
    /// The name of the bot whose place the one in the editor is to take.
    replaced: String,
    /// The name of a bot, and that of an edited copy whose errors have kept it from taking that bot's place.
    draft: Option<(String, String)>,
    ladder: Achievements<Ladder>,
}

impl Dojo {
    pub fn new(settings: Settings, library: FileLibrary, seed: Seed) -> Self {
        Self {
            settings,
            library,
            seed,
            play: None,
            replaced: String::new(),
            draft: None,
            ladder: Achievements::default(),
        }
    }

    fn offer_bots(&mut self, cx: &mut Context) {
        self.play = None;
        self.library.remembered.clear();
        let library = self.library.clone();
        let rules = self.settings.rules;
        let ladder = self.ladder.get().clone();
        let choices = move || {
            let choice = |(name, bot): (String, Result<Source, String>)| match bot {
                Ok(bot) => match (roms::note(&bot.text, rules), ladder.victor_over_bot(&bot)) {
                    (note, Some(victor)) => Choice { name, note: format!("{note} Beaten by {victor}."), is_done: true },
                    (note, None) => Choice::new(name, note),
                },
                Err(fault) => Choice::new(name, fault),
            };
            library.read_all_with_own_after(roms::LISTED_FIRST).into_iter().map(choice).collect()
        };
        let subtitle = "Pick up to four bots. The last team on the board wins.";
        let advice = "Choose bots by number or name, such as 5 8. E and a name edits or begins one.";
        cx.choose(ChooserRequest {
            advice: Some(Phrase::new(advice, "Up to four, such as 5 8.")),
            most: Bout::MAX_TEAMS,
            banner: Some(Arc::new(Title { marks: self.ladder.get().marks() })),
            ..ChooserRequest::new(GAME.title, subtitle, "Bots: ", choices)
        });
    }

    fn choose_bots(&mut self, names: &[String], cx: &mut Context) -> Result<(), String> {
        match names {
            [word] if word.eq_ignore_ascii_case("E") => Err("E needs a bot's name after it, old or new".to_owned()),
            [word, name] if word.eq_ignore_ascii_case("E") => self.edit(name, cx),
            _ => {
                self.enter(names, cx)?;
                self.tell_start(cx);
                Ok(())
            }
        }
    }

    fn tell_start(&self, cx: &mut Context) {
        if let Some(play) = &self.play {
            cx.say(play.board_or(play.starts_in_words()));
        }
    }

    fn enter(&mut self, names: &[String], cx: &mut Context) -> Result<(), String> {
        if names.len() > Bout::MAX_TEAMS {
            return Err(format!("The board takes at most {} bots", Bout::MAX_TEAMS));
        }
        let bots = names.iter().map(|name| self.library.read(name)).collect::<Result<Vec<_>, _>>()?;
        let starts = setup::complete_starts(&self.settings.starts, bots.len(), self.seed.0);
        self.fight(Setup::new(self.settings.rules, self.settings.limit, starts, bots), cx)
    }

    fn fight(&mut self, mut setup: Setup, cx: &mut Context) -> Result<(), String> {
        setup.elsewhere = setup.names().into_iter().filter(|name| self.library.is_elsewhere(name)).collect();
        let mut play = Play::new(setup)?;
        play.ladder = self.ladder.get().clone();
        if let Some(before) = &self.play {
            play.keep_preferences(before);
        }
        for bot in &play.setup.bots {
            let warning = |found: &Diagnostic| format!("{}, line {}: {}.", bot.name, found.line, words::explain(found));
            let diagnostics = compile(&bot.text, play.setup.rules).diagnostics;
            cx.say(Message::paged(diagnostics.iter().take(WARNINGS_SHOWN).map(warning).collect::<Vec<_>>()));
        }
        self.play = Some(play);
        Ok(())
    }

    /// Starts the bout again with its bots' files as they are now. A file that has gone leaves its bot as it was.
    fn restart(&mut self, change: impl FnOnce(&mut Setup), cx: &mut Context) -> Result<(), String> {
        let Some(before) = self.play.as_ref().map(|play| &play.setup) else { return Ok(()) };
        let mut setup = before.clone();
        for bot in &mut setup.bots {
            if let Some(now) = self.library.read(&bot.name).ok().filter(|now| now.text != bot.text) {
                cx.say(format!("{} has changed.", now.name));
                *bot = now;
            }
        }
        change(&mut setup);
        if setup.bots != before.bots {
            setup.table = None;
        }
        self.fight(setup, cx).map_err(|fault| format!("{} The bout is as it was; E edits.", sentence(fault)))?;
        cx.say("The bout starts again.");
        cx.say(Message::narration(self.play.as_ref().map_or(String::new(), Play::census)));
        Ok(())
    }

    /// Starts a bout against the next rung of the ladder.
    fn climb(&mut self, cx: &mut Context) -> Result<(), String> {
        let Some(play) = &self.play else { return Ok(()) };
        let next = self.ladder.get().next_after(play).ok_or("There is no higher rung. O chooses other bots.")?;
        let climber = &play.setup.bots[next.team];
        let climber = self.library.read(&climber.name).unwrap_or_else(|_| climber.clone());
        let rival = self.library.read(&format!("{ROM_PREFIX}{}", rung_name(next.rung)))?;
        let news = format!("Rung {}: {} meets {}.", next.rung + 1, climber.name, rival.name);
        let starts = setup::complete_starts(&self.settings.starts, 2, self.seed.0);
        self.fight(Setup::new(self.settings.rules, self.settings.limit, starts, vec![climber, rival]), cx)?;
        cx.say(news);
        self.tell_start(cx);
        Ok(())
    }

    /// Marks the rung that the bout has just won, unless it is marked already.
    fn mark_ladder(&mut self, cx: &mut Context) {
        if let Some(play) = &mut self.play
            && play.bout().is_over()
            && let Some(Challenge { team, rung }) = Challenge::won_in(play)
            && self.ladder.get().victor_over(rung).is_none()
        {
            let victor = play.setup.bots[team].name.clone();
            self.ladder.update(cx, move |ladder| ladder.mark(rung, &victor));
            play.ladder = self.ladder.get().clone();
            cx.say(Message::narration(format!("You have beaten rung {} of the ladder.", rung + 1)));
        }
    }

    fn edit(&mut self, name: &str, cx: &mut Context) -> Result<(), String> {
        let in_bout = self.play.iter().flat_map(|play| &play.setup.bots).find(|bot| bot.name == name);
        let draft = self.draft.as_ref().filter(|(bot, _)| bot == name).map_or(name, |(_, copy)| copy);
        let source = self.library.open_for_editing(draft, in_bout.map_or(NEW_BOT, |bot| &bot.text))?;
        let rules = self.settings.rules;
        let check = move |text: &str| {
            let compiled = compile(text, rules);
            let faults = compiled.diagnostics.iter().map(|found| (found.line, words::explain(found))).collect();
            Check { summary: words::summary(compiled.program.as_ref(), &compiled.diagnostics), faults }
        };
        let language = Language {
            listing: Some(Box::new(move |bot| listing::of_bots(&[bot], rules))),
            crib: include_str!("crib.txt"),
            ..Language::new(include_str!("reference.txt"), check)
        };
        self.replaced = name.to_owned();
        cx.edit(EditRequest { library: self.library.clone(), source, language });
        Ok(())
    }

    /// The edited bot takes the place of the one that it was made from, or else joins the bout if there is room.
    fn take_edited(&mut self, Edited { source: edited, was_kept, .. }: Edited, cx: &mut Context) -> Result<(), String> {
        let replaced = std::mem::take(&mut self.replaced);
        if self.play.is_none() {
            self.offer_bots(cx);
        }
        if !was_kept {
            return Ok(());
        }
        if !edited.name.eq_ignore_ascii_case(&replaced) {
            cx.say(format!("Your copy is called {}.", edited.name));
        }
        let seed = self.seed.0;
        let join = |setup: &mut Setup| {
            let has_room = setup.bots.len() < Bout::MAX_TEAMS;
            match setup.bots.iter_mut().find(|bot| bot.name.eq_ignore_ascii_case(&replaced)) {
                Some(bot) => *bot = edited.clone(),
                None if has_room => setup.bots.push(edited.clone()),
                None => {}
            }
            setup.starts = setup::complete_starts(&setup.starts, setup.bots.len(), seed);
        };
        let outcome = self.restart(join, cx);
        self.draft = outcome.is_err().then_some((replaced, edited.name));
        outcome
    }

    fn press(&mut self, key: char, cx: &mut Context) -> Result<(), String> {
        let Some(play) = &mut self.play else { return Ok(()) };
        match play.dispatch(key, cx)? {
            Some(Action::Restart) => self.restart(|_| {}, cx)?,
            Some(Action::RestartElsewhere) => {
                self.seed = Seed(self.seed.0.wrapping_add(1));
                let seed = self.seed.0;
                self.restart(|setup| setup.starts = Start::scatter(setup.bots.len(), seed), cx)?;
            }
            Some(Action::NextRung) => self.climb(cx)?,
            Some(Action::OtherBots) => self.offer_bots(cx),
            Some(action) => play.act(action, cx)?,
            None => {}
        }
        Ok(())
    }
}

impl Game for Dojo {
    fn begin(&mut self, cx: &mut Context) -> Result<(), String> {
        self.library.connect(&cx.services().folder);
        self.ladder = Achievements::load(GAME.name, cx, Ladder::from_saves);
        if let Some(play) = &mut self.play {
            play.ladder = self.ladder.get().clone();
        }
        self.mark_ladder(cx);
        for bot in &self.library.remembered {
            cx.say(format!("{} is the saved game's copy. For its file, start a new bout with the path.", bot.name));
        }
        let names = std::mem::take(&mut self.settings.bots);
        let outcome = if names.is_empty() { Ok(()) } else { self.enter(&names, cx) };
        if self.play.is_none() {
            self.offer_bots(cx);
        }
        outcome
    }

    fn wait(&self) -> Wait {
        self.play.as_ref().map_or(Wait::End, Play::wait)
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Result<(), String> {
        let outcome = match (input, &mut self.play) {
            (Input::Chosen(names), _) => self.choose_bots(&names, cx),
            (Input::Edited(edited), _) => self.take_edited(edited, cx),
            (Input::Key(key), _) => self.press(key, cx),
            (Input::Line(line), Some(play)) => play.answer(line.trim(), cx)?.map_or(Ok(()), |bot| self.edit(&bot, cx)),
            (Input::Click(name), Some(play)) => play.click(&name, cx).map_or(Ok(()), |bot| self.edit(&bot, cx)),
            (Input::PauseOver, Some(play)) => {
                play.beat(cx);
                Ok(())
            }
            (Input::WorkDone, Some(play)) => play.finish_work(cx),
            _ => Ok(()),
        };
        self.mark_ladder(cx);
        outcome
    }

    fn record(&self) -> Option<&Record> {
        self.play.as_ref().map(Play::record)
    }

    fn is_over(&self) -> bool {
        self.play.as_ref().is_some_and(|play| play.bout().is_over())
    }

    fn listing(&self, figure: Drawing) -> Option<Listing> {
        self.play.as_ref().map(|play| listing::of_play(play, figure))
    }

    fn json(&self) -> serde_json::Value {
        self.play.as_ref().map_or_else(|| serde_json::json!({}), Play::json)
    }

    fn replay(&mut self) -> Option<&mut dyn Replay> {
        self.play.as_mut().map(|play| play as _)
    }
}

impl Picture for Dojo {
    fn describe(&self) -> Vec<String> {
        self.describe_in(PAPER_COLUMNS)
    }

    fn describe_in(&self, columns: usize) -> Vec<String> {
        self.play.as_ref().map_or(Vec::new(), |play| play.describe(columns))
    }

    fn rows(&self, room: Room) -> usize {
        cells::rows(room)
    }

    fn draw_cells(&self, grid: &mut Grid, _: Fraction) {
        if let Some(play) = &self.play {
            cells::write(&play.view(), grid);
        }
    }

    fn draw_pixels(&self, drawing: &mut Drawing, progress: Fraction) {
        match &self.play {
            Some(play) if drawing.is_compact() => small::draw(&play.view_at(progress), drawing),
            Some(play) => large::draw(&play.view_at(progress), drawing),
            None => {}
        }
    }
}
