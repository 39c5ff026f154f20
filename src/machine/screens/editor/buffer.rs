//! The text being edited, kept the same as its file whichever of them changes.

use std::sync::Arc;

use crate::machine::game::{Check, Context, Language};
use crate::machine::storage::{FileLibrary, Source};

const MOST_UNDONE: usize = 200;

/// Shared, so that the undo stack and copies of the editor cost little.
type Lines = Arc<Vec<Arc<str>>>;

/// A line counted from 1, and a column counted from 0.
type Cursor = (usize, usize);

/// A file's lines, with its earlier versions and the game's check of it.
#[derive(Clone)]
pub struct Buffer {
    name: String,
    library: FileLibrary,
    language: Arc<Language>,
    lines: Lines,
    /// The lines that quitting goes back to.
    original: Lines,
    /// Each earlier text, with where the cursor stood if it was in the text.
    earlier: Vec<(Lines, Option<Cursor>)>,
    /// Whether the text began as a copy of a rom, which needs no file unless it differs.
    is_copy: bool,
    check: Check,
    /// Why the file does not hold the text, after a write has failed.
    write_failure: Option<String>,
}

fn lines_of(text: &str) -> Lines {
    Arc::new(text.lines().map(Arc::from).collect())
}

impl Buffer {
    /// The text is not checked until [`Buffer::open`].
    pub fn new(library: FileLibrary, source: Source, language: Language) -> Self {
        let lines = lines_of(&source.text);
        Self {
            is_copy: library.roms.iter().any(|(_, text)| *text == source.text),
            name: source.name,
            library,
            language: Arc::new(language),
            original: Arc::clone(&lines),
            lines,
            earlier: Vec::new(),
            check: Check::default(),
            write_failure: None,
        }
    }

    pub fn lines(&self) -> &[Arc<str>] {
        &self.lines
    }

    pub fn language(&self) -> &Language {
        &self.language
    }

    pub fn check(&self) -> &Check {
        &self.check
    }

    pub fn file_name(&self) -> String {
        self.library.file_name(&self.name)
    }

    pub fn source(&self) -> Source {
        Source { name: self.name.clone(), text: self.lines.iter().flat_map(|line| [line, "\n"]).collect() }
    }

    pub fn was_changed(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// Whether the user has a file of this name.
    pub fn has_file(&self) -> bool {
        self.library.is_own(&self.name)
    }

    /// Looks at the disk and checks the text, for the first time.
    pub fn open(&mut self) {
        self.is_copy &= !self.has_file();
        self.recheck();
    }

    fn recheck(&mut self) {
        self.check = (self.language.check)(&self.source().text);
    }

    /// Loads what another program has written to the file. Returns false if nothing has. It can be undone.
    pub fn reload_if_changed(&mut self) -> bool {
        if self.write_failure.is_some() || !self.has_file() {
            return false;
        }
        let Ok(file) = self.library.read(&self.name) else { return false };
        let lines = lines_of(&file.text);
        if lines == self.lines {
            return false;
        }
        self.original = Arc::clone(&lines);
        self.is_copy = false;
        self.earlier.push((std::mem::replace(&mut self.lines, lines), None));
        self.recheck();
        true
    }

    /// Makes one change that can be undone, and writes the file.
    pub fn change(&mut self, edit: impl FnOnce(&mut Vec<Arc<str>>), cx: &mut Context) {
        self.change_at(None, edit, cx);
    }

    /// The same, with the place that undoing it takes the cursor back to.
    pub fn change_at(&mut self, cursor: Option<Cursor>, edit: impl FnOnce(&mut Vec<Arc<str>>), cx: &mut Context) {
        let before = Arc::clone(&self.lines);
        edit(Arc::make_mut(&mut self.lines));
        if self.lines != before {
            self.earlier.drain(..self.earlier.len().saturating_sub(MOST_UNDONE - 1));
            self.earlier.push((before, cursor));
            self.store(cx);
        }
    }

    /// Adds to the last change, so that both are undone together.
    pub fn extend_change(&mut self, edit: impl FnOnce(&mut Vec<Arc<str>>), cx: &mut Context) {
        edit(Arc::make_mut(&mut self.lines));
        self.store(cx);
    }

    /// Goes back to the text as it was opened.
    pub fn revert(&mut self, cx: &mut Context) {
        let original = self.original.to_vec();
        self.change(|lines| *lines = original, cx);
        self.remove_needless_copy(cx);
    }

    /// Undoes the last change, and returns where the cursor was then, or else the first line that it touched.
    pub fn undo(&mut self, cx: &mut Context) -> Option<Cursor> {
        let (lines, cursor) = self.earlier.pop()?;
        let unchanged = lines.iter().zip(self.lines.iter()).take_while(|(then, now)| then == now).count();
        self.lines = lines;
        self.store(cx);
        if self.earlier.is_empty() {
            self.remove_needless_copy(cx);
        }
        Some(cursor.unwrap_or((unchanged + 1, 0)))
    }

    /// Removes the file that editing a rom made, if it is the same as the rom again.
    fn remove_needless_copy(&mut self, cx: &mut Context) {
        if self.is_copy && self.lines == self.original {
            cx.report(self.library.remove(&self.name));
        }
    }

    /// Tries the write again if the last one failed.
    pub fn retry_write(&mut self, cx: &mut Context) -> Result<(), String> {
        if self.write_failure.is_some() {
            self.write(cx);
        }
        self.write_failure.clone().map_or(Ok(()), Err)
    }

    fn store(&mut self, cx: &mut Context) {
        self.write(cx);
        self.recheck();
    }

    /// A run of failures is reported once.
    fn write(&mut self, cx: &mut Context) {
        let outcome = self.library.write(&self.name, &self.source().text);
        match &outcome {
            Ok(Some(copy)) => cx.say(format!("{} was not in UTF-8, so it is kept as {copy}.", self.file_name())),
            Err(fault) if self.write_failure.is_none() => cx.refuse(fault.as_str()),
            _ => {}
        }
        self.write_failure = outcome.err();
    }
}
