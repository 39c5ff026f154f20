//! PerlWar as the machine sees it: the opening questions, the war, and choosing or writing a snippet.

use super::play::moves::RecordedWar;
use super::play::opening::Opening;
use super::play::setup::Setup;
use super::play::work::{self, PerlWork};
use super::play::{Action, Play};
use super::results::{Results, Score, Verdict};
use super::view::{View, cells, large, small};
use super::{Guard, Phase, built_in_only, roms, words};
use crate::machine::game::{
    Achievements, Check, ChooserRequest, Context, Controls, DeferredListing, EditRequest, Extras, Game, GameSpec,
    Input, Language, Message, Mover, Replay, Seed, Wait,
};
use crate::machine::picture::{Drawing, Fraction, Grid, Listing, PAPER_COLUMNS, Picture, Room};
use crate::machine::storage::{FileLibrary, Record};
use crate::machine::text::Phrase;

pub(crate) static GAME: GameSpec = GameSpec {
    name: "perlwar",
    title: "PerlWar",
    credit: "By Yanick Champoux, after Core War",
    summary: "Perl snippets fight for the Array",
    help: include_str!("help.txt"),
    start: &|seed| Box::new(PerlWar::new(Setup::default(), roms::library(), seed)),
    open: &|record| {
        let recorded = RecordedWar::open(record)?;
        let game = PerlWar::new(recorded.setup.clone(), roms::library(), Seed(recorded.setup.seed.cast_unsigned()));
        let has_later_moves = recorded.history.next().is_some();
        let last = has_later_moves.then(|| RecordedWar::open_at_its_last_move(record)).transpose()?;
        let is_counted = last.as_ref().unwrap_or(&recorded).war().phase() == Phase::Over;
        Ok(Box::new(PerlWar { play: Some(Play::new(recorded)), is_counted, ..game }))
    },
    extras: Extras {
        primer: "Snippets of Perl copy, erase and claim the cells of a ring. Whoever holds most at the end wins. SPACE \
                 chooses one, enters it, and runs the round. C chooses another; ? lists the keys.",
        file_kinds: &[(roms::EXTENSION, "Perl snippet")],
        caption: |record| {
            record.setup::<Setup>().ok().map(|setup| [setup.people, setup.computers].concat().join(" v "))
        },
        exhibit: super::exhibit::EXHIBIT,
        ..Extras::DEFAULT
    },
};

/// The editor's crib and its reference, for each edition of the rules.
const DRAFT_NOTES: (&str, &str) =
    (include_str!("crib.txt"), concat!(include_str!("variables.txt"), include_str!("reference.txt")));
const RELEASED_NOTES: (&str, &str) =
    (include_str!("crib-0.03.txt"), concat!(include_str!("variables-0.03.txt"), include_str!("reference.txt")));

/// Whether the players have been told of any guard that is missing.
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
    results: Achievements<Results>,
    /// Whether this war has had its result counted. Backing up and ending it again does not count.
    is_counted: bool,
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
            results: Achievements::default(),
            is_counted: false,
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
        cx.say(Message::whole(words::missing_guards(&work.result()??)));
        Ok(())
    }

    fn start(&mut self, recorded: RecordedWar) {
        self.play = Some(Play::new(recorded));
        self.is_counted = false;
    }

    fn answer_opening(&mut self, line: &str, cx: &mut Context) -> Result<(), String> {
        let was_asking_computers = self.opening.is_asking_computers();
        let was_asking_length = self.opening.is_asking_length();
        if let Some(recorded) = self.opening.answer(line, cx)? {
            self.start(recorded);
        } else if self.opening.is_asking_computers() {
            // Paper is told the levels when one is chosen, or if there is a record to tell.
            let has_record = { roms::STRENGTHS }.any(|level| self.results.get().against(level) != Score::default());
            if was_asking_computers || has_record {
                cx.say(Message::narration(Message::describing(self)));
            }
        } else if self.opening.is_asking_length() {
            // Slow paper is told how the rules differ only once it has chosen some.
            let editions = Message::narration(Message::describing(self));
            cx.say(if was_asking_length { editions } else { editions.tersely(Message::nothing()) });
        }
        Ok(())
    }

    /// Starts another war with the same players and numbers, and the computer so many levels higher.
    fn play_again(&mut self, levels_up: u8, cx: &mut Context) -> Result<(), String> {
        let Some(before) = self.play.as_ref().map(|play| &play.recorded.setup) else { return Ok(()) };
        let setup = Setup { strength: before.strength + levels_up, ..before.for_next_game() };
        self.start(RecordedWar::new(setup.clone())?);
        cx.say(if setup.computers.is_empty() {
            "A new game.".to_owned()
        } else {
            format!("A new game, at level {}.", setup.strength)
        });
        self.opening = Opening::new(setup);
        Ok(())
    }

    /// Counts a war that has just ended, and gives the war its record to show.
    fn keep_score(&mut self, cx: &mut Context) {
        let Some(play) = &mut self.play else { return };
        let level = play.recorded.setup.strength;
        if let Some(verdict) = Verdict::of(&play.recorded).filter(|_| !self.is_counted) {
            self.is_counted = true;
            self.results.update(cx, move |results| results.add(level, verdict));
        }
        let score = self.results.get().against(level);
        // The news waits until the last round has been shown.
        if score != play.score && !play.is_moving() {
            play.score = score;
            if Verdict::of(&play.recorded).is_some() {
                cx.say(Message::narration(words::record(level, score)));
            }
        }
    }

    fn usual_name(&self) -> String {
        self.play.as_ref().and_then(Play::hand).map_or("mine", |source| &source.name).to_owned()
    }

    fn offer_snippets(&mut self, is_naming: bool, cx: &mut Context) {
        self.is_naming = is_naming;
        self.library.connect(&cx.typists_services().folder);
        let library = self.library.clone();
        let choices = move || roms::choices(&library);
        let (prompt, instead_on_paper) = if is_naming {
            let full = format!("Name of the snippet, old or new (RETURN for {}): ", self.usual_name());
            (Phrase::new(full, format!("Name (GO: {:.8}): ", self.usual_name())), Some(Vec::new()))
        } else {
            let has_listed = std::mem::replace(&mut self.has_listed, true);
            let prompt = Phrase::new("Snippet (a number or a name; RETURN for none): ", "Snippet: ");
            (prompt, has_listed.then(|| vec!["? lists the snippets.".to_owned()]))
        };
        let subtitle = "Snippets of Perl copy, erase and claim cells. These are ready to be entered.";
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
        let Some(war) = self.play.as_ref().map(|play| play.recorded.war()) else { return Ok(()) };
        let most = war.max_length();
        let (crib, reference) = if war.rules().is_draft() { DRAFT_NOTES } else { RELEASED_NOTES };
        let check = move |text: &str| Check { summary: words::length(roms::code_in(text), most), faults: Vec::new() };
        let language = Language {
            case_counts: true,
            caveat: Some("That is only its length. To try the Perl, exit with E and press T."),
            crib,
            ..Language::new(reference, check)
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
                self.opening = Opening::new(self.opening.setup.for_next_game());
                self.play = None;
            }
            Some(Action::Again) => self.play_again(0, cx)?,
            Some(Action::NextLevel) => self.play_again(1, cx)?,
            Some(Action::Edit) => {
                [cx.services(), cx.typists_services()].into_iter().try_for_each(built_in_only::check_writing)?;
                self.offer_snippets(true, cx);
            }
            Some(_) => self.offer_snippets(false, cx),
            None => {}
        }
        Ok(())
    }
}

impl Game for PerlWar {
    fn begin(&mut self, cx: &mut Context) -> Result<(), String> {
        self.library.connect(&cx.services().folder);
        self.results = Achievements::load(GAME.name, cx, Results::from_saves);
        self.keep_score(cx);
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
            (Input::Edited(_) | Input::Paste(_), _) => {}
            (Input::Click(name), Some(play)) => play.click(&name, cx),
            (input, Some(play)) => play.handle(input, cx)?,
            (Input::Line(line), None) => self.answer_opening(&line, cx)?,
            (_, None) => {}
        }
        self.keep_score(cx);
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

    fn mover(&self) -> Option<Mover<'_>> {
        let play = self.play.as_ref().filter(|play| !play.is_moving())?;
        Some(Mover { name: play.recorded.war().name(play.mover()?), public_picture: Some(&play.recorded) })
    }

    fn json(&self) -> serde_json::Value {
        self.play.as_ref().map_or_else(|| serde_json::json!({}), |play| play.recorded.json())
    }

    fn replay(&mut self) -> Option<&mut dyn Replay> {
        self.play.as_mut().map(|play| play as _)
    }
}

/// The war without anybody's hand, which is what other terminals see while a person chooses a snippet.
impl Picture for RecordedWar {
    fn describe(&self) -> Vec<String> {
        self.describe_in(PAPER_COLUMNS)
    }

    fn describe_in(&self, columns: usize) -> Vec<String> {
        cells::array(&View::of(self.war()), columns)
    }

    fn rows(&self, room: Room) -> usize {
        cells::rows(room)
    }

    fn draw_cells(&self, grid: &mut Grid, _: Fraction) {
        cells::write(&View::of(self.war()), grid);
    }

    fn draw_pixels(&self, drawing: &mut Drawing, _: Fraction) {
        draw(&View::of(self.war()), drawing);
    }
}

fn draw(view: &View, drawing: &mut Drawing) {
    if drawing.is_compact() { small::draw(view, drawing) } else { _ = large::draw(view, drawing) }
}

impl Picture for PerlWar {
    fn describe(&self) -> Vec<String> {
        self.describe_in(PAPER_COLUMNS)
    }

    fn describe_in(&self, columns: usize) -> Vec<String> {
        let title = || self.opening.title(self.results.get()).describe();
        self.play.as_ref().map_or_else(title, |play| play.describe(columns))
    }

    fn rows(&self, room: Room) -> usize {
        cells::rows(room)
    }

    fn draw_cells(&self, grid: &mut Grid, progress: Fraction) {
        match &self.play {
            Some(play) => cells::write(&play.view(progress), grid),
            None => self.opening.title(self.results.get()).draw_cells(grid, progress),
        }
    }

    fn draw_pixels(&self, drawing: &mut Drawing, progress: Fraction) {
        match &self.play {
            Some(play) => draw(&play.view(progress), drawing),
            None => self.opening.title(self.results.get()).draw_pixels(drawing, progress),
        }
    }
}
