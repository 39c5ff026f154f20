//! PerlWar as the machine sees it: the opening questions, the war, and choosing or writing a snippet.

use super::play::moves::{RecordedWar, Setup};
use super::play::opening::Opening;
use super::play::work::{self, PerlWork};
use super::play::{Action, Play};
use super::view::{cells, large, small};
use super::{Guard, Phase, roms, words};
use crate::machine::game::{
    Check, Choice, ChooserRequest, Context, Controls, DeferredListing, EditRequest, Extras, Game, GameSpec, Input,
    Language, Message, Replay, Seed, Wait,
};
use crate::machine::picture::{Drawing, Fraction, Grid, Listing, Picture};
use crate::machine::storage::{FileLibrary, Record, Source};
use crate::machine::text::Phrase;
use crate::machine::text::{sentence, wrap};

const AIM: &str = "Snippets of Perl copy, nuke and claim cells.";

pub(crate) static GAME: GameSpec = GameSpec {
    name: "perlwar",
    title: "PerlWar",
    credit: "By Yanick Champoux, from his draft rules",
    summary: "Perl snippets fight for the Array",
    help: include_str!("help.txt"),
    start: &|seed| Box::new(PerlWar::new(Setup::default(), roms::library(), seed)),
    open: &|record| {
        let recorded = RecordedWar::open(record)?;
        let game = PerlWar::new(recorded.setup.clone(), roms::library(), Seed(recorded.setup.seed.cast_unsigned()));
        Ok(Box::new(PerlWar { play: Some(Play::new(recorded)), ..game }))
    },
    extras: Extras {
        file_kinds: &[("pl", "Perl snippet")],
        caption: |record| {
            record.setup::<Setup>().ok().map(|setup| [setup.people, setup.computers].concat().join(" v "))
        },
        ..Extras::DEFAULT
    },
};

/// Whether the players have been told how their snippets are guarded.
enum Guards {
    Untold,
    Checking(PerlWork<Vec<Guard>>),
    Told,
}

/// One war after another, with the questions before each.
pub struct PerlWar {
    opening: Opening,
    library: FileLibrary,
    /// None during the opening questions.
    play: Option<Play>,
    guards: Guards,
    /// Whether the chooser was opened to name a snippet to edit, rather than one to enter.
    is_naming: bool,
    /// Paper gets the list of snippets once, and after that only on request.
    has_listed: bool,
}

impl PerlWar {
    /// The opening questions are asked unless the set-up has players.
    pub fn new(setup: Setup, library: FileLibrary, seed: Seed) -> Self {
        let setup = Setup { seed: seed.0.cast_signed(), ..setup };
        let play = RecordedWar::new(setup.clone()).ok().map(Play::new);
        Self {
            opening: Opening::new(setup),
            library,
            play,
            guards: Guards::Untold,
            is_naming: false,
            has_listed: false,
        }
    }

    /// Perl is first started for a new game, or when a resumed one has something to run.
    fn check_guards_if_due(&mut self, cx: &mut Context) {
        let needs_perl =
            |play: &Play| play.recorded.record().moves().is_empty() || matches!(play.wait(), Wait::Work(_));
        if matches!(self.guards, Guards::Untold) && self.play.as_ref().is_none_or(needs_perl) {
            self.guards = Guards::Checking(work::check_guards(cx));
        }
    }

    fn tell_guards(&mut self, cx: &mut Context) -> Result<(), String> {
        let Guards::Checking(work) = std::mem::replace(&mut self.guards, Guards::Told) else { return Ok(()) };
        let mut lines = words::guards(&work.result()??);
        let active = lines.remove(0);
        cx.say(Phrase::new(&active, sentence(active.trim_start_matches("Snippets are "))));
        cx.say(Message::paged(lines));
        Ok(())
    }

    fn usual_name(&self) -> String {
        self.play.as_ref().and_then(Play::hand).map_or("mine", |source| &source.name).to_owned()
    }

    fn offer_snippets(&mut self, is_naming: bool, cx: &mut Context) {
        self.is_naming = is_naming;
        let library = self.library.clone();
        let choices = move || {
            let note = |source: Result<Source, String>| source.map_or_else(|fault| fault, |source| roms::note(&source));
            let choices = library.read_all().into_iter().map(|(name, source)| Choice::new(name, note(source)));
            choices.filter(|choice| !choice.note.trim().is_empty()).collect()
        };
        let (prompt, instead_on_paper) = if is_naming {
            let full = format!("Name of the snippet, old or new (RETURN for {}): ", self.usual_name());
            (Phrase::new(full, "Name: "), Some(Vec::new()))
        } else {
            let has_listed = std::mem::replace(&mut self.has_listed, true);
            let prompt = Phrase::new("Snippet (a number or a name; RETURN for none): ", "Snippet: ");
            (prompt, has_listed.then(|| vec!["? lists the snippets.".to_owned()]))
        };
        let subtitle = "Snippets of Perl copy, nuke and claim cells. These are ready to be entered.";
        let request = ChooserRequest::new(GAME.title, subtitle, prompt, choices);
        cx.choose(ChooserRequest { is_optional: true, instead_on_paper, ..request });
    }

    /// An unknown name is asked for again. Any other mistake goes back to the Array.
    fn take_choice(&mut self, name: Option<String>, cx: &mut Context) -> Result<(), String> {
        let outcome = match (name, &mut self.play) {
            (name, _) if self.is_naming => self.edit(&name.unwrap_or_else(|| self.usual_name()), cx),
            (Some(name), Some(play)) => play.take_in_hand(self.library.read(&name)?, cx),
            _ => Ok(()),
        };
        cx.report(outcome);
        Ok(())
    }

    fn edit(&self, name: &str, cx: &mut Context) -> Result<(), String> {
        let Some(most) = self.play.as_ref().map(|play| play.recorded.setup.max_length) else { return Ok(()) };
        let check = move |text: &str| Check { summary: words::length(roms::code_in(text), most), faults: Vec::new() };
        let language = Language {
            case_counts: true,
            caveat: Some("That is only its length. To try the Perl, exit with E and press T."),
            ..Language::new(include_str!("reference.txt"), check)
        };
        cx.edit(EditRequest {
            library: self.library.clone(),
            source: self.library.open_for_editing(name, "")?,
            language,
        });
        Ok(())
    }

    fn press(&mut self, key: char, cx: &mut Context) -> Result<(), String> {
        let Some(play) = &mut self.play else { return Ok(()) };
        let Some(action) = play.dispatch(key, cx)? else { return Ok(()) };
        match play.act(action, cx)? {
            Some(Action::OtherGame) => {
                let setup = &self.opening.setup;
                self.opening = Opening::new(Setup { seed: setup.seed.wrapping_add(1), ..setup.clone() });
                self.play = None;
            }
            Some(action) => self.offer_snippets(action == Action::Edit, cx),
            None => {}
        }
        Ok(())
    }
}

impl Game for PerlWar {
    fn begin(&mut self, cx: &mut Context) -> Result<(), String> {
        self.library.connect(&cx.services().folder);
        self.check_guards_if_due(cx);
        Ok(())
    }

    fn wait(&self) -> Wait {
        match (&self.guards, &self.play) {
            (Guards::Checking(work), _) => Wait::Work(work.status()),
            (_, Some(play)) => play.wait(),
            (_, None) => Wait::Prompt(self.opening.prompt()),
        }
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Result<(), String> {
        match (input, &mut self.play) {
            _ if matches!(self.guards, Guards::Checking(_)) => self.tell_guards(cx)?,
            (Input::Key(key), _) => self.press(key, cx)?,
            (Input::Chosen(mut names), _) => self.take_choice(names.pop(), cx)?,
            (Input::Edited(edited), Some(play)) if edited.was_kept => play.take_in_hand(edited.source, cx)?,
            (Input::Edited(_), _) => {}
            (input, Some(play)) => play.handle(input, cx)?,
            (Input::Line(line), None) => self.play = self.opening.answer(&line)?.map(Play::new),
            (_, None) => {}
        }
        self.check_guards_if_due(cx);
        Ok(())
    }

    fn record(&self) -> Option<&Record> {
        self.play.as_ref().map(|play| play.recorded.record())
    }

    fn is_over(&self) -> bool {
        self.play.as_ref().is_some_and(|play| play.recorded.war().phase() == Phase::Over)
    }

    fn listing(&self, figure: Drawing) -> Option<Listing> {
        self.play.as_ref().map(|play| play.recorded.listing(figure))
    }

    /// A long war's listing goes through hundreds of thousands of runs.
    fn deferred_listing(&self, figure: Drawing) -> Option<DeferredListing> {
        let record = self.record()?.clone();
        Some(Box::new(move || RecordedWar::open(&record).expect("a game opens its own record").listing(figure)))
    }

    fn json(&self) -> serde_json::Value {
        self.play.as_ref().map_or_else(|| serde_json::json!({}), |play| play.recorded.json())
    }

    fn replay(&mut self) -> Option<&mut dyn Replay> {
        self.play.as_mut().map(|play| play as _)
    }
}

impl Picture for PerlWar {
    fn describe(&self) -> Vec<String> {
        self.play.as_ref().map_or_else(|| vec![GAME.title.to_uppercase(), AIM.to_owned()], Play::describe)
    }

    fn draw_cells(&self, grid: &mut Grid, progress: Fraction) {
        match &self.play {
            Some(play) => cells::write(&play.view(progress), grid),
            None => grid.lines(&self.describe().iter().flat_map(|line| wrap(line, grid.columns())).collect::<Vec<_>>()),
        }
    }

    fn draw_pixels(&self, drawing: &mut Drawing, progress: Fraction) {
        match &self.play {
            Some(play) if drawing.is_compact() => small::draw(&play.view(progress), drawing),
            Some(play) => _ = large::draw(&play.view(progress), drawing),
            None => drawing.as_cells(|grid| self.draw_cells(grid, progress)),
        }
    }
}
