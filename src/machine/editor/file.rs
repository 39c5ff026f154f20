//! Keeping the text and its file the same, whichever of them changes.

use std::rc::Rc;

use super::{Editor, Lines, Mode};
use crate::machine::Events;

const MOST_UNDONE: usize = 200;

impl Editor {
    /// Takes up what another program has written to the file, if anything. It can be undone like any change.
    pub(super) fn take_outside_change(&mut self) -> bool {
        let may_have_changed = self.unwritten.is_none() && self.shelf.is_own(&self.name);
        let Some(file) = may_have_changed.then(|| self.shelf.read(&self.name).ok()).flatten() else { return false };
        let lines: Lines = file.text.lines().map(Rc::from).collect();
        if lines == self.lines {
            return false;
        }
        self.earlier.push(std::mem::replace(&mut self.lines, lines.clone()));
        (self.original, self.check) = (lines, (self.subject.check)(&file.text));
        self.mode = if self.mode == Mode::Inserting { Mode::Inserting } else { Mode::Commands };
        self.go_to(self.current);
        true
    }

    pub(super) fn change(&mut self, edit: impl FnOnce(&mut Lines), events: &mut Events) {
        let before = self.lines.clone();
        edit(&mut self.lines);
        if self.lines != before {
            self.earlier.drain(..self.earlier.len().saturating_sub(MOST_UNDONE - 1));
            self.earlier.push(before);
            self.write(events);
        }
    }

    fn write(&mut self, events: &mut Events) {
        let text = self.source().text;
        self.check = (self.subject.check)(&text);
        let fault = self.shelf.write(&self.name, &text).err();
        fault.iter().filter(|_| self.unwritten.is_none()).for_each(|fault| events.refuse(fault.as_str()));
        self.unwritten = fault.map(|fault| (fault, false));
    }

    pub(super) fn may_leave(&mut self, events: &mut Events) -> bool {
        if self.unwritten.as_ref().is_some_and(|(_, warned)| *warned) {
            return true;
        }
        if self.unwritten.is_some() {
            self.write(events);
        }
        let Some((fault, warned)) = &mut self.unwritten else { return true };
        *warned = true;
        events.refuse(format!("{fault} E again leaves without writing."));
        false
    }

    pub(super) fn undo(&mut self, events: &mut Events) -> bool {
        let Some(lines) = self.earlier.pop() else { return false };
        let unchanged = lines.iter().zip(&self.lines).take_while(|(then, now)| then == now).count();
        (self.lines, self.mode) = (lines, Mode::Commands);
        self.write(events);
        self.go_to(unchanged + 1);
        true
    }
}
