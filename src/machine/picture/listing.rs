//! What is handed to a printer, before it is cut into pages.

use super::Drawing;
use crate::machine::text::without_overstrikes;

/// Which of the two printers a listing goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Printer {
    /// The Xerox Graphics Printer: 90 columns, with graphics
    Xgp,
    /// The line printer: 120 columns on fanfold paper
    Lpt,
}

/// An office printer's paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PaperSize {
    Letter,
    A4,
}

/// A document to be printed. The printer decides where its pages end.
#[derive(Clone, Debug)]
pub struct Listing {
    /// What the heading of each page calls it.
    pub name: String,
    pub blocks: Vec<Block>,
}

/// One part of a listing.
#[derive(Clone, Debug)]
pub enum Block {
    Title(String),
    /// Lines that stay on one page if they can.
    Lines(Vec<String>),
    /// A line with backspaces in it, which make bold and underlined text.
    Overstruck(String),
    /// A picture, with the text that a printer without graphics prints in its place.
    Figure(Drawing, Vec<String>),
    NewPage,
}

impl Block {
    pub fn line(text: impl Into<String>) -> Self {
        Self::Lines(vec![text.into()])
    }
}

impl Listing {
    /// Plain text, with a new page at each form feed.
    pub fn of_text(name: &str, text: &str) -> Self {
        let mut blocks = Vec::new();
        for (number, page) in text.split('\x0c').enumerate() {
            // A form feed on a line of its own does not begin the next page with a blank line.
            let page = if number > 0 { page.strip_prefix('\n').unwrap_or(page) } else { page };
            blocks.push(Block::NewPage);
            let block =
                |line: &str| if line.contains('\x08') { Block::Overstruck(line.to_owned()) } else { Block::line(line) };
            blocks.extend(page.lines().map(block));
        }
        Self { name: name.to_owned(), blocks }
    }

    /// The listing's words, with a form feed between pages.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for block in &self.blocks {
            match block {
                Block::Title(title) => text.extend([title, "\n"]),
                Block::Lines(lines) | Block::Figure(_, lines) => {
                    lines.iter().for_each(|line| text.extend([line, "\n"]));
                }
                Block::Overstruck(line) => text.extend([&without_overstrikes(line), "\n"]),
                Block::NewPage if text.is_empty() => {}
                Block::NewPage => text.push('\x0c'),
            }
        }
        text
    }
}
