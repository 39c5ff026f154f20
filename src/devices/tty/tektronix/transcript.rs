//! The text under a storage tube's picture. Like paper, it can only be added to until the tube is erased.

use crate::devices::tty::paper::Paper;
use crate::devices::tty::video::Target;
use crate::devices::tty::{Medium, Model};
use crate::machine::seat::{OpenLine, Output};

/// Prints the text on paper that nobody sees, and gives its latest lines.
pub struct Transcript {
    /// The terminal as a printer with the tube's width.
    printer: Model,
    paper: Paper,
    /// The first line on the tube, counted from the start of the paper.
    top: usize,
    /// The line at which the user last pressed a key, and so had read all before it.
    read_to: usize,
}

impl Transcript {
    pub fn new(model: &Model, columns: usize) -> Self {
        let mut printer = model.clone();
        printer.display = Medium::Paper;
        printer.columns = columns;
        Self { printer, paper: Paper::new(), top: 0, read_to: 0 }
    }

    pub fn receive(&mut self, output: &Output) {
        if *output == Output::NewPage {
            self.paper = Paper::new();
            self.top = 0;
            self.read_to = 0;
        } else {
            self.paper.receive(output);
            self.print();
        }
    }

    pub fn show(&mut self, open_line: &OpenLine) {
        self.paper.show(open_line);
        self.print();
    }

    pub fn note_key(&mut self) {
        self.read_to = self.length() - 1;
    }

    pub fn note_local_echo(&mut self, glyph: char) {
        self.paper.note_local_echo(glyph);
    }

    /// Drops the lines that have been read, and any more that would not fit in so many rows.
    pub fn start_page(&mut self, rows: usize) {
        self.top = self.read_to.max(self.length().saturating_sub(rows));
    }

    /// The lines of this page. The cursor is at the end of the last.
    pub fn rows(&self) -> Vec<String> {
        self.paper.sheet.iter().skip(self.top.saturating_sub(self.paper.lines_dropped)).cloned().collect()
    }

    pub fn spelled(&self, text: &str) -> String {
        text.chars().map(|c| self.printer.glyph(c)).collect()
    }

    fn length(&self) -> usize {
        self.paper.lines_dropped + self.paper.sheet.len()
    }

    fn print(&mut self) {
        while self.paper.next(Target { model: &self.printer, line: None }).is_some() {}
    }
}
