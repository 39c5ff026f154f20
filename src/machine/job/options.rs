//! The interrupt options: the menu behind ESC I and ↑C REENTER.

use std::time::Duration;

use super::resources::Resources;
use crate::machine::game::{
    Context, Game, GameOption, GameSpec, Input, Label, Message, Prompt, PromptChoice, Reply, Wait,
};
use crate::machine::picture::{Block, Fraction, Listing, Printer};
use crate::machine::screens::Stack;
use crate::machine::seat::Seats;
use crate::machine::storage::{Folder, SAVE_EXTENSION, SavedGame, is_saved_game};
use crate::machine::text::{Phrase, sentence};
use crate::machine::work::{Status, Work};

/// The option that a finished game adds.
pub const PLAY_AGAIN: char = 'A';

const SHARED_OPTIONS: [(char, &str); 8] = [
    ('X', "XGP listing of the display"),
    ('T', "tell all on the page printer"),
    ('D', "use the display only"),
    ('P', "print the situation"),
    ('B', "back up one turn"),
    ('F', "file a record of the game"),
    ('W', "write the game to a file"),
    ('R', "restore a written game"),
];

/// What the options are asking.
#[derive(Clone, Copy)]
enum Question {
    Option,
    RecordName,
    WriteName,
    RestoreName,
    Own(&'static GameOption),
}

/// What came of option F, W or R.
enum FileDone {
    Written { name: String, was_replaced: bool, copy: Option<String> },
    Restored(Box<dyn Game>, Context),
}

/// The interrupt that asks for the options, and their dialogue while they are open.
pub struct Options {
    spec: &'static GameSpec,
    /// Someone has typed ESC I or REENTER.
    is_wanted: bool,
    /// Someone chose an option that is allowed only between turns, so the options open again at the turn's end.
    is_deferred: bool,
    /// None while they are closed.
    question: Option<Question>,
    file_work: Option<Work<Result<FileDone, String>>>,
    /// Option T.
    is_narrating: bool,
}

/// The parts of a job that the options act on.
pub struct Target<'a> {
    pub stack: &'a mut Stack,
    /// How much of the game's pause has passed. Going back starts it afresh.
    pub waited: &'a mut Duration,
    pub resources: &'a mut Resources,
    pub seats: &'a mut Seats,
    pub cx: &'a mut Context,
}

impl Options {
    pub fn new(spec: &'static GameSpec) -> Self {
        Self { spec, is_wanted: false, is_deferred: false, question: None, file_work: None, is_narrating: false }
    }

    pub fn is_open(&self) -> bool {
        self.question.is_some()
    }

    pub fn is_narrating(&self) -> bool {
        self.is_narrating
    }

    /// Whether an interrupt has been asked for and has not come in yet.
    pub fn is_awaited(&self) -> bool {
        self.is_wanted || self.is_deferred && !self.is_open()
    }

    pub fn interrupt(&mut self) {
        self.is_wanted |= !self.is_open();
    }

    /// Whether an interrupt is waiting and allowed. It is not until the opening questions are answered.
    pub fn can_interrupt(&self, stack: &Stack) -> bool {
        self.is_wanted && !self.is_open() && stack.game().record().is_some()
    }

    /// Whether the turn has ended that a deferred option was waiting for.
    pub fn is_deferred_due(&self, stack: &mut Stack) -> bool {
        self.is_deferred && stack.is_between_turns()
    }

    pub fn file_work(&self) -> Option<Status> {
        self.file_work.as_ref().map(Work::status)
    }

    pub fn open(&mut self, stack: &Stack, seats: &mut Seats) {
        self.is_wanted = false;
        self.is_deferred = false;
        self.question = Some(Question::Option);
        for seat in seats.players_mut().filter(|seat| seat.visit.is_none()) {
            if seat.abilities().is_slow_paper {
                seat.say(format!("Options {} (? explains them)", self.brief_menu(stack).trim_end_matches(" ?")));
            } else if seat.fits_two_columns() {
                seat.say(Message::menu(self.menu(stack)));
            } else if let explained = format!("{} explains them", self.brief_menu(stack))
                && explained.len() <= seat.abilities().columns
            {
                seat.say(explained);
            } else {
                seat.say(self.brief_menu(stack));
            }
        }
    }

    pub fn close(&mut self) {
        self.question = None;
    }

    pub fn prompt(&self, stack: &Stack) -> Option<Prompt> {
        let line =
            |text: &str| Prompt::new(Reply::Line, text).with([PromptChoice::line("").labelled(&[text.trim_end()])]);
        Some(match self.question? {
            Question::Option if matches!(stack.wait(), Wait::End) => {
                let text = Phrase::new("Option (A plays again, SPACE ends the game): ", "A again, SPACE ends: ");
                let again = PromptChoice::key(PLAY_AGAIN).labelled(&["A plays again", "A again"]);
                Prompt::new(Reply::AnyKey, text).with(self.choices(stack)).with([again])
            }
            Question::Option => Prompt::new(Reply::AnyKey, "Option (SPACE goes on): ").with(self.choices(stack)),
            Question::RecordName => line("Record file: "),
            Question::WriteName => line("Write to file: "),
            Question::RestoreName => line("Restore from file: "),
            Question::Own(option) => line(option.asks),
        })
    }

    /// Takes the answer to [`Options::prompt`]. A key that is no option closes the options.
    pub fn answer(&mut self, input: Input, target: Target) {
        let question = self.question.replace(Question::Option);
        match (question, input) {
            (_, Input::Key(key)) if self.menu(target.stack).any(|(option, _)| option == key.to_string()) => {
                self.choose(key, target);
            }
            (_, Input::Line(line)) if line.trim().is_empty() => {}
            (Some(Question::Own(option)), Input::Line(line)) => {
                if let Err(fault) = target.stack.game_mut().apply_option(option.key, &line, target.cx) {
                    target.cx.refuse(format!("{} RETURN alone gives up.", sentence(fault)));
                    self.question = question;
                }
            }
            (Some(Question::RecordName), Input::Line(name)) => self.write_record(name, target),
            (Some(Question::WriteName), Input::Line(name)) => self.write_game(name, target),
            (_, Input::Line(name)) => self.restore(name, target),
            _ => self.close(),
        }
    }

    /// Takes the result of [`Options::file_work`], once that has finished.
    pub fn finish_file_work(&mut self, target: Target) {
        let Some(work) = self.file_work.take() else { return };
        match work.result().flatten() {
            Ok(FileDone::Written { name, was_replaced, copy }) => {
                if let Some(copy) = copy {
                    target.cx.say(format!("The game that was in {name} is now in {copy}."));
                }
                target.cx.say(format!("{} {name}.", if was_replaced { "Replaced" } else { "Wrote" }));
                target.resources.show_path(&name);
            }
            Ok(FileDone::Restored(game, cx)) => {
                *target.stack = Stack::new(game);
                *target.waited = Duration::ZERO;
                target.cx.append(cx);
                target.stack.say_whereabouts(target.cx);
            }
            Err(fault) => target.cx.refuse(fault),
        }
    }

    fn menu(&self, stack: &Stack) -> impl Iterator<Item = (String, &'static str)> + use<> {
        let backs_up = self.spec.extras.backs_up;
        let shared = SHARED_OPTIONS.into_iter().filter(move |(key, _)| backs_up || !matches!(key, 'B' | 'R'));
        let own = stack.game().options().iter().map(|option| (option.key, option.does));
        shared.chain(own).chain([('?', "list these options")]).map(|(key, does)| (key.to_string(), does))
    }

    /// The options' keys in one row, for a screen with no room for the menu.
    fn brief_menu(&self, stack: &Stack) -> String {
        self.menu(stack).map(|(key, _)| key).collect::<Vec<_>>().join(" ")
    }

    fn choices(&self, stack: &Stack) -> Vec<PromptChoice> {
        let brief_menu = self.brief_menu(stack);
        let mut choices =
            vec![PromptChoice::key(' ').labelled(&["SPACE goes on", "SPACE ends", "SPACE ends the game"])];
        for (index, (key, does)) in self.menu(stack).enumerate() {
            for mut choice in PromptChoice::of_menu_line(&key.chars().collect::<Vec<_>>(), &key, 1, does) {
                let part = 2 * index..2 * index + 1;
                choice.labels.push(Label::InText { start: brief_menu.clone(), caption: key.clone(), part });
                choices.push(choice);
            }
        }
        choices
    }

    fn choose(&mut self, key: char, Target { stack, waited, resources, seats, cx }: Target) {
        if matches!(key, 'B' | 'R') {
            stack.close_optional_chooser();
        }
        match key {
            'X' => {
                let mut drawing = resources.figure();
                stack.picture().draw_pixels(&mut drawing, Fraction::DONE);
                let blocks = vec![Block::Figure(drawing, stack.picture().describe())];
                let listing = Listing { name: self.spec.title.to_owned(), blocks };
                cx.report(resources.print_once(
                    (key, stack.state()),
                    Box::new(|| listing),
                    Printer::Xgp,
                    self.spec.name,
                ));
            }
            'T' | 'D' => {
                self.is_narrating = key == 'T';
                let done = if self.is_narrating { "The page printer will get the game too." } else { "Display only." };
                for seat in seats.players_mut() {
                    seat.say(if seat.abilities().has_page_printer {
                        done
                    } else {
                        "This device always gets the game."
                    });
                }
            }
            'P' => cx.say(Message::whole(Message::describing(stack.picture()))),
            'B' | 'R' if !stack.is_between_turns() => {
                self.is_deferred = true;
                let full = "That is illegal in the middle of a turn. You will be asked again when this one is over.";
                cx.refuse(Phrase::new(full, "Illegal in mid-turn. You will be asked again."));
            }
            'B' => {
                *waited = Duration::ZERO;
                stack.back_up(cx);
            }
            'R' => self.question = Some(Question::RestoreName),
            'F' => self.question = Some(Question::RecordName),
            'W' => self.question = Some(Question::WriteName),
            '?' => cx.say(Message::menu(self.menu(stack))),
            _ => {
                let option = stack.game().options().iter().find(|option| option.key == key);
                self.question = option.filter(|option| !option.asks.is_empty()).map(Question::Own);
                if self.question.is_none() {
                    let outcome = stack.game_mut().apply_option(key, "", cx);
                    cx.report(outcome);
                }
            }
        }
    }

    /// Option F. It replaces only an earlier record of the same game, which it knows by the first line.
    fn write_record(&mut self, name: String, target: Target) {
        let Some(listing) = target.stack.listing(target.resources.figure()) else { return };
        self.file_work = Some(target.resources.write(move |folder| {
            let text = listing().text();
            let (name, was_replaced) =
                folder.write_typed(&name, "txt", &text, |old| Ok(old.text.lines().next() == text.lines().next()))?;
            Ok(FileDone::Written { name, was_replaced, copy: None })
        }));
    }

    /// Option W.
    fn write_game(&mut self, name: String, target: Target) {
        let game = target.stack.game();
        let Some(saved) = game.record().map(|record| self.spec.saved(record, game.is_over())) else { return };
        self.file_work = Some(target.resources.write(move |folder| write_game(&saved, &name, folder)));
    }

    /// Option R. The game starts from its beginning, ready to be replayed.
    fn restore(&mut self, name: String, target: Target) {
        let catalogue = target.resources.catalogue().clone();
        let wanted = self.spec.name;
        let mut cx = target.resources.context();
        self.file_work = Some(target.resources.read("Opening", move |folder| {
            let file = folder.read_typed(&name, &[SAVE_EXTENSION])?;
            let name = &file.name;
            // The restored game gets a file of its own, so that new moves never replace those in this one.
            let opened = SavedGame::parse(&file.text).and_then(|saved| catalogue.open(&saved));
            let opened = opened.map_err(|fault| format!("{name} {fault}."))?;
            if opened.spec.name != wanted {
                return Err(format!("{name} is a game of {}; the monitor's RESUME opens it.", opened.spec.title));
            }
            let mut game = opened.game;
            while game.replay().is_some_and(|replay| replay.back_up(&mut cx.detached())) {}
            let outcome = game.begin(&mut cx);
            cx.report(outcome);
            Ok(FileDone::Restored(game, cx))
        }));
    }
}

/// W asks only for a name. So a saved game under that name is copied first, unless this one holds all its moves.
fn write_game(saved: &SavedGame, typed: &str, folder: &dyn Folder) -> Result<FileDone, String> {
    let mut copy = None;
    let (name, was_replaced) = folder.write_typed(typed, SAVE_EXTENSION, &saved.text(), |old| {
        if !is_saved_game(&old.text) {
            return Ok(false);
        }
        if !SavedGame::parse(&old.text).is_ok_and(|old| old.game == saved.game && saved.record.extends(&old.record)) {
            let extension = old.name.rsplit_once('.').map_or(SAVE_EXTENSION, |(_, extension)| extension);
            copy = Some(folder.keep_copy(old.name.as_ref(), extension)?);
        }
        Ok(true)
    })?;
    Ok(FileDone::Written { name, was_replaced, copy })
}
