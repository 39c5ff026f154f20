//! The screens that a game can open over itself: the chooser and the editor.

mod chooser;
mod editor;

pub use editor::Editor;

use std::hash::Hash;

use super::game::{Context, DeferredListing, Game, Input, Message, Prompt, ScreenRequest, Wait};
use super::picture::{Drawing, Picture};
use super::seat::{Abilities, Key};
use super::text::Phrase;
use super::work::{TaskKind, Work};
use chooser::Chooser;
use editor::Edit;

/// The refusal of backing up from the beginning.
const FIRST_TURN: &str = "This is the first turn.";
const IN_TEXT: &str = "Typing now goes into the text. Control-E returns to the commands.";

/// A game with the screens that it has opened. The top one gets the input and supplies the picture.
pub struct Stack {
    game: Box<dyn Game>,
    screens: Vec<Screen>,
}

enum Screen {
    Chooser(Chooser),
    Editor(EditorScreen),
}

/// Each command reads, checks and writes the file, so a copy of the editor carries it out on a worker thread.
/// This one stays on show until the copy comes back.
struct EditorScreen {
    editor: Editor,
    command: Option<Work<CommandDone>>,
}

struct CommandDone {
    editor: Editor,
    cx: Context,
    is_closed: bool,
}

impl EditorScreen {
    /// `command` returns whether the editor is to be closed.
    fn start(&mut self, cx: &mut Context, command: impl FnOnce(&mut Editor, &mut Context) -> bool + Send + 'static) {
        let mut editor = self.editor.clone();
        let mut own_cx = cx.detached();
        self.command = Some(cx.start_file_work(TaskKind::Write, move || {
            let is_closed = command(&mut editor, &mut own_cx);
            CommandDone { editor, cx: own_cx, is_closed }
        }));
    }

    /// Takes the finished command's result. Returns whether the editor is to be closed.
    fn finish(&mut self, cx: &mut Context) -> Result<bool, String> {
        let Some(done) = self.command.take().map(Work::result).transpose()? else { return Ok(false) };
        self.editor = done.editor;
        cx.append(done.cx);
        Ok(done.is_closed)
    }
}

impl Stack {
    pub fn new(game: Box<dyn Game>) -> Self {
        Self { game, screens: Vec::new() }
    }

    pub fn game(&self) -> &dyn Game {
        &*self.game
    }

    pub fn game_mut(&mut self) -> &mut dyn Game {
        &mut *self.game
    }

    pub fn has_screen(&self) -> bool {
        !self.screens.is_empty()
    }

    /// Closes all screens without telling the game.
    pub fn drop_screens(&mut self) {
        self.screens.clear();
    }

    /// The editor, if it is on top.
    pub fn editor(&self) -> Option<&Editor> {
        if let Some(Screen::Editor(screen)) = self.screens.last() { Some(&screen.editor) } else { None }
    }

    pub fn picture(&self) -> &dyn Picture {
        match self.screens.last() {
            Some(Screen::Chooser(chooser)) => chooser,
            Some(Screen::Editor(screen)) => &screen.editor,
            None => &*self.game,
        }
    }

    /// What the print key prints: the text in the editor, or else the game.
    pub fn listing(&self, figure: Drawing) -> Option<DeferredListing> {
        match self.editor().cloned() {
            Some(editor) => Some(Box::new(move || editor.listing())),
            None => self.game.deferred_listing(figure),
        }
    }

    /// Enough of how things stand to tell whether a printout would differ from the last.
    pub fn state(&self) -> impl Hash + use<> {
        let record = self.game.record().map(|record| (record.revision(), record.played()));
        (record, self.picture().describe(), self.editor().map(|editor| editor.edited().source.text))
    }

    pub fn wait(&self) -> Wait {
        match self.screens.last() {
            Some(Screen::Chooser(chooser)) => chooser.wait(),
            Some(Screen::Editor(EditorScreen { command: Some(work), .. })) => Wait::Work(work.status()),
            Some(Screen::Editor(screen)) => Wait::Prompt(screen.editor.prompt()),
            None => self.game.wait(),
        }
    }

    pub fn prompt(&self) -> Option<Prompt> {
        if let Wait::Prompt(prompt) | Wait::Running { prompt, .. } = self.wait() { Some(prompt) } else { None }
    }

    pub fn handle(&mut self, input: Input, cx: &mut Context) -> Result<(), String> {
        match (self.screens.last_mut(), input) {
            (None, input) => self.game.handle(input, cx)?,
            (Some(Screen::Chooser(chooser)), Input::WorkDone) => chooser.show_list(cx)?,
            (Some(Screen::Chooser(chooser)), Input::Click(name)) => {
                if let Some(names) = chooser.click(&name) {
                    self.game.handle(Input::Chosen(names), cx)?;
                    self.screens.pop();
                }
            }
            (Some(Screen::Chooser(chooser)), Input::Line(line)) => {
                if let Some(names) = chooser.answer(&line, cx) {
                    self.game.handle(Input::Chosen(names), cx)?;
                    self.screens.pop();
                }
            }
            (Some(Screen::Editor(screen)), Input::Line(line)) => {
                screen.start(cx, move |editor, cx| editor.handle_line(&line, cx));
            }
            (Some(Screen::Editor(screen)), Input::Paste(text)) => screen.start(cx, move |editor, cx| {
                editor.paste_lines(&text, cx);
                false
            }),
            (Some(Screen::Editor(screen)), Input::WorkDone) => {
                if screen.finish(cx)? {
                    let edited = screen.editor.edited();
                    self.screens.pop();
                    self.game.handle(Input::Edited(edited), cx)?;
                }
            }
            (Some(_), _) => {}
        }
        Ok(())
    }

    /// Opens the screens that the game has asked for in this context.
    pub fn open_requested(&mut self, cx: &mut Context) {
        for request in std::mem::take(&mut cx.effects.screens) {
            self.screens.push(match request {
                ScreenRequest::Choose(request) => Screen::Chooser(Chooser::open(request, cx)),
                ScreenRequest::Edit(request) => {
                    let mut screen = EditorScreen { editor: Editor::new(request), command: None };
                    screen.start(cx, |editor, cx| {
                        editor.introduce(cx);
                        false
                    });
                    Screen::Editor(screen)
                }
            });
        }
    }

    /// Turns a list's page, or moves through the editor's text.
    pub fn scroll(&mut self, forward: bool) {
        match self.screens.last_mut() {
            Some(Screen::Chooser(chooser)) => chooser.turn_page(forward),
            Some(Screen::Editor(screen)) => screen.editor.scroll(forward),
            None => {}
        }
    }

    /// Offers a key to the cursor in the editor's text, and returns whether that used it up.
    pub fn edits_with(&mut self, key: &Key, is_line_empty: bool, abilities: &Abilities, cx: &mut Context) -> bool {
        let (Some(Screen::Editor(screen)), Some(text_rows)) =
            (self.screens.last_mut(), abilities.screen.filter(|_| abilities.can_erase))
        else {
            return false;
        };
        match screen.editor.edit_of(key, is_line_empty, &abilities.spelling) {
            Some(Edit::Move(motion)) => {
                let picture_rows = text_rows.without_picture.saturating_sub(text_rows.under_picture);
                let was_in_text = screen.editor.is_in_text();
                // The title and the foot each take a row.
                screen.editor.move_cursor(motion, picture_rows.saturating_sub(2));
                match (was_in_text, screen.editor.is_in_text()) {
                    (false, true) => cx.say(Phrase::new(IN_TEXT, "Typing goes in the text.")),
                    (true, false) => cx.say(Phrase::new("Commands again: E exits, ? lists the rest.", "E exits.")),
                    _ => {}
                }
            }
            Some(Edit::Change(change)) => screen.start(cx, |editor, cx| {
                editor.change_at_cursor(change, cx);
                false
            }),
            None => return false,
        }
        true
    }

    /// Whether this text is taken whole, rather than as if it were typed.
    pub fn takes_paste(&self, text: &str) -> bool {
        match self.editor() {
            Some(editor) => editor.takes_paste(text),
            None => self.prompt().is_some_and(|prompt| prompt.takes_paste),
        }
    }

    /// Whether options B and R are allowed now.
    pub fn is_between_turns(&mut self) -> bool {
        self.editor().is_some() || self.game.replay().is_some_and(|replay| replay.is_between_turns())
    }

    /// Option B: goes back one turn, or in the editor undoes one change.
    pub fn back_up(&mut self, cx: &mut Context) {
        self.go_back(false, cx);
    }

    /// The back-up key: cancels what is under way, or else goes back to a person's last turn.
    pub fn cancel_or_back_up(&mut self, cx: &mut Context) {
        self.close_optional_chooser();
        if self.editor().is_some() || !self.game.replay().is_some_and(|replay| replay.cancel()) {
            self.go_back(true, cx);
        }
    }

    /// Says where the game stands after it has gone back.
    pub fn say_whereabouts(&mut self, cx: &mut Context) {
        if let Some(replay) = self.game.replay() {
            cx.say(replay.whereabouts());
        }
        // A game that is still working its way there describes itself when it arrives.
        if !matches!(self.game.wait(), Wait::Work(_)) {
            cx.say(Message::narration(Message::describing(self.game())));
        }
    }

    fn go_back(&mut self, skips_computer: bool, cx: &mut Context) {
        if let Some(Screen::Editor(screen)) = self.screens.last_mut() {
            return screen.start(cx, |editor, cx| {
                if editor.back_up(cx) {
                    cx.say("Undone.");
                    cx.say(Message::narration(editor.describe()));
                } else {
                    cx.refuse("There is nothing to undo.");
                }
                false
            });
        }
        let Some(replay) = self.game.replay() else { return cx.refuse(FIRST_TURN) };
        if !replay.back_up(cx) {
            return cx.refuse(FIRST_TURN);
        }
        while skips_computer && replay.is_computers_turn() && replay.back_up(cx) {}
        self.say_whereabouts(cx);
    }

    /// Backing up may change whose turn it is, so a question for this one is withdrawn.
    pub fn close_optional_chooser(&mut self) {
        self.screens.pop_if(|screen| matches!(screen, Screen::Chooser(chooser) if chooser.is_optional()));
    }
}
