//! PerlWar as the machine sees it: the opening questions, the table, and choosing or writing a snippet.

use super::campaign::{Campaign, Setup};
use super::play::opening::Opening;
use super::play::{Table, Wish, work};
use super::view::{cells, large, small};
use super::{Phase, cli, roms, words};
use crate::machine::text::sentence;
use crate::machine::{
    Check, Choice, Chooser, Drawing, Editor, Events, Game, Grid, Input, Listing, Outside, Phrase, Picture, Program,
    Progress, Prompt, Record, Replay, Reply, Seed, SharedPerl, Shelf, Subject, Wait,
};

pub(crate) static PROGRAM: Program = Program {
    name: "perlwar",
    title: "PerlWar",
    credit: "By Yanick Champoux, from his draft rules",
    summary: "Perl snippets fight for the Array",
    help: include_str!("help.txt"),
    goes_back: true,
    start: |seed| Box::new(PerlWar::new(Setup::default(), roms::shelf(), seed)),
    open: |record| {
        let campaign = Campaign::open(record)?;
        let game = PerlWar::new(campaign.setup.clone(), roms::shelf(), Seed(campaign.setup.seed.cast_unsigned()));
        Ok(Box::new(PerlWar { table: Some(Table::new(campaign)), ..game }))
    },
    list_file: |_, _, _| None,
    command_line: cli::COMMAND_LINE,
};

/// What is being done beside the table.
enum Aside {
    Choosing,
    Naming,
    Editing(Box<Editor>),
}

pub struct PerlWar {
    opening: Opening,
    shelf: Shelf,
    chooser: Chooser,
    table: Option<Table>,
    aside: Option<Aside>,
    perl: Option<SharedPerl>,
    has_told_guards: bool,
    /// Paper gets the list of snippets once, and after that only on request.
    has_listed: bool,
}

impl PerlWar {
    /// The opening questions are asked unless the set-up has players.
    pub fn new(setup: Setup, shelf: Shelf, seed: Seed) -> Self {
        let setup = Setup { seed: seed.0.cast_signed(), ..setup };
        let chooser =
            Chooser::new(PROGRAM.title, "Snippets of Perl copy, nuke and claim cells. These are ready to be entered.");
        let table = Campaign::new(setup.clone()).ok().map(Table::new);
        Self {
            opening: Opening::new(setup),
            shelf,
            chooser,
            table,
            aside: None,
            perl: None,
            has_told_guards: false,
            has_listed: false,
        }
    }

    fn list_snippets(&mut self) {
        let choice = |name: String| {
            let note = self.shelf.read(&name).map_or_else(|fault| fault, |source| roms::note(&source));
            Choice::new(name, note)
        };
        self.chooser.choices = self.shelf.names().into_iter().map(choice).collect();
        self.chooser.choices.retain(|choice| !choice.note.trim().is_empty());
    }

    fn usual_name(&self) -> String {
        self.table.as_ref().and_then(Table::hand).map_or("mine", |source| &source.name).to_owned()
    }

    fn dialogue(&self) -> Wait {
        let line = |full: &str, brief| Prompt::new(Reply::Line, Phrase::new(full, brief));
        Wait::Prompt(match (&self.aside, &self.table) {
            (Some(Aside::Choosing), _) => line("Snippet (a number or a name; RETURN for none): ", "Snippet: "),
            (Some(Aside::Naming), _) => {
                line(&format!("Name of the snippet, old or new (RETURN for {}): ", self.usual_name()), "Name: ")
            }
            (Some(Aside::Editing(editor)), _) => editor.prompt(),
            (None, Some(table)) => return table.wait(self.perl.as_ref()),
            (None, None) => self.opening.prompt(),
        })
    }

    /// Perl is first started for a new game, or when a resumed one has something to run.
    fn perl_to_check(&self) -> Option<&SharedPerl> {
        let is_new =
            |Table { campaign, .. }: &Table| campaign.past().next().is_none() && campaign.history.next().is_none();
        let is_needed = || self.table.as_ref().is_none_or(is_new) || matches!(self.dialogue(), Wait::Work { .. });
        self.perl.as_ref().filter(|_| !self.has_told_guards && is_needed())
    }

    fn grant(&mut self, wish: Wish, events: &mut Events) {
        self.list_snippets();
        match wish {
            Wish::Choose => {
                self.aside = Some(Aside::Choosing);
                let is_first_choice = !std::mem::replace(&mut self.has_listed, true);
                let reminder = || vec!["? lists the snippets.".to_owned()];
                events.narrate(if is_first_choice { self.chooser.describe() } else { reminder() });
            }
            Wish::Edit => self.aside = Some(Aside::Naming),
            Wish::OtherGame => {
                let setup = &self.opening.setup;
                (self.opening, self.table) =
                    (Opening::new(Setup { seed: setup.seed.wrapping_add(1), ..setup.clone() }), None);
            }
        }
    }

    fn answer_aside(&mut self, aside: Aside, line: &str, events: &mut Events) -> Result<(), String> {
        let usual_name = self.usual_name();
        let Some(table) = &mut self.table else { return Ok(()) };
        match (aside, self.chooser.name(line.trim())) {
            (Aside::Choosing, "") => {}
            (Aside::Choosing, word @ ("+" | "?")) => {
                self.chooser.pages_turned += usize::from(word == "+");
                self.aside = Some(Aside::Choosing);
                events.narrate(self.chooser.describe());
            }
            (Aside::Choosing, name) => {
                let source = self.shelf.read(name).inspect_err(|_| self.aside = Some(Aside::Choosing))?;
                table.take_in_hand(source, events)?;
            }
            (Aside::Naming, name) => {
                let name = if name.is_empty() { &usual_name } else { name };
                let most = table.campaign.setup.max_length;
                let check =
                    move |text: &str| Check { summary: words::length(roms::code_in(text), most), faults: Vec::new() };
                let subject = Subject {
                    reference: include_str!("reference.txt"),
                    case_counts: true,
                    check: Box::new(check),
                    caveat: Some("That is only its length. To try the Perl, exit with E and press T."),
                };
                let editor = Editor::open(&self.shelf, self.shelf.open_for_editing(name, "")?, subject, events);
                self.aside = Some(Aside::Editing(Box::new(editor)));
            }
            (Aside::Editing(mut editor), _) => {
                if !editor.proceed(line, events) {
                    self.aside = Some(Aside::Editing(editor));
                } else if editor.was_kept() {
                    table.take_in_hand(editor.source(), events)?;
                }
            }
        }
        Ok(())
    }

    fn other_picture(&self) -> &dyn Picture {
        if let Some(Aside::Editing(editor)) = &self.aside { &**editor } else { &self.chooser }
    }

    fn table_in_view(&self) -> Option<&Table> {
        self.table.as_ref().filter(|_| self.aside.is_none())
    }
}

impl Game for PerlWar {
    fn begin(&mut self, outside: &Outside, _: &mut Events) {
        self.shelf.connect(outside);
        self.perl = Some(outside.perl.clone());
        self.list_snippets();
    }

    fn wait(&self) -> Wait {
        self.perl_to_check().map_or_else(|| self.dialogue(), work::starting)
    }

    fn proceed(&mut self, input: Input, events: &mut Events) {
        let is_checking = self.perl_to_check().is_some();
        let outcome = match (input, self.aside.take(), &mut self.table) {
            (Input::WorkDone(result), ..) if is_checking => {
                self.has_told_guards = true;
                work::result_of(&result).map(|guards| {
                    let (active, warnings) = guards.split_once('\n').unwrap_or((guards, ""));
                    events.say(Phrase::new(active, sentence(active.trim_start_matches("Snippets are "))));
                    events.tell(warnings.lines().map(str::to_owned).collect());
                })
            }
            (Input::Line(line), Some(aside), _) => self.answer_aside(aside, &line, events),
            (input, _, Some(table)) => {
                table.proceed(input, events).map(|wish| wish.into_iter().for_each(|wish| self.grant(wish, events)))
            }
            (Input::Line(line), _, None) => {
                self.opening.answer(&line).map(|campaign| self.table = campaign.map(Table::new))
            }
            (_, _, None) => Ok(()),
        };
        outcome.err().into_iter().for_each(|fault| events.refuse(sentence(fault)));
    }

    fn record(&self) -> Option<Record> {
        self.table.as_ref().map(|table| table.campaign.record())
    }

    fn is_over(&self) -> bool {
        self.table.as_ref().is_some_and(|table| table.campaign.war().phase() == Phase::Over)
    }

    fn listing(&self, figure: Drawing) -> Option<Listing> {
        match &self.aside {
            Some(Aside::Editing(editor)) => Some(editor.listing()),
            _ => self.table.as_ref().map(|table| table.campaign.listing(figure)),
        }
    }

    fn json(&self) -> serde_json::Value {
        self.table.as_ref().map_or_else(|| serde_json::json!({}), |table| table.campaign.json())
    }

    fn replay(&mut self) -> Option<&mut dyn Replay> {
        // Backing up leaves a question unanswered, since it may change whose turn it is.
        self.aside.take_if(|aside| !matches!(aside, Aside::Editing(_)));
        match &mut self.aside {
            Some(Aside::Editing(editor)) => Some(&mut **editor),
            _ => self.table.as_mut().map(|table| table as _),
        }
    }
}

impl Picture for PerlWar {
    fn describe(&self) -> Vec<String> {
        self.table_in_view().map_or_else(|| self.other_picture().describe(), Table::describe)
    }

    fn write(&self, grid: &mut Grid, progress: Progress) {
        match self.table_in_view() {
            Some(table) => cells::write(&table.view(progress), grid),
            None => self.other_picture().write(grid, progress),
        }
    }

    fn draw(&self, drawing: &mut Drawing, progress: Progress) {
        match self.table_in_view() {
            Some(table) if drawing.is_small() => small::draw(&table.view(progress), drawing),
            Some(table) => _ = large::draw(&table.view(progress), drawing),
            None => self.other_picture().draw(drawing, progress),
        }
    }
}
