//! A numbered list of bots, puzzles or snippets, to choose from by number or by name.

use std::sync::Arc;

use crate::machine::game::{Choice, ChooserRequest, Context, Message, Prompt, Reply, Wait};
use crate::machine::picture::{Fraction, Grid, Picture, Style};
use crate::machine::text::{NARROW, clipped};
use crate::machine::work::{TaskKind, Work};

/// The narrowest column that has room for a note beside each name.
const NOTED_COLUMN: usize = 36;
const BARE_COLUMN: usize = 13;
const LONGEST_NAME: usize = 20;

/// The list, and the question under it. It handles `+`, which turns the page, and `?`, which lists again.
pub struct Chooser {
    request: ChooserRequest,
    choices: Vec<Choice>,
    name_width: usize,
    /// The list, while it is being made.
    listing: Option<Work<Vec<Choice>>>,
    /// How often more has been asked for. Each surface has its own number of pages.
    pages_turned: usize,
}

impl Chooser {
    pub fn open(request: ChooserRequest, cx: &mut Context) -> Self {
        let mut chooser = Self { request, choices: Vec::new(), name_width: 0, listing: None, pages_turned: 0 };
        chooser.start_listing(cx);
        chooser
    }

    pub fn is_optional(&self) -> bool {
        self.request.is_optional
    }

    pub fn wait(&self) -> Wait {
        match &self.listing {
            Some(work) => Wait::Work(work.status()),
            None => Wait::Prompt(Prompt::new(Reply::Line, self.request.prompt.clone())),
        }
    }

    /// Takes the finished list, and gives it to paper.
    pub fn show_list(&mut self, cx: &mut Context) -> Result<(), String> {
        self.choices = self.listing.take().map(Work::result).transpose()?.unwrap_or_default();
        let longest = self.choices.iter().map(|choice| choice.name.chars().count()).max();
        self.name_width = longest.unwrap_or(0).min(LONGEST_NAME);
        cx.say(Message::narration(self.request.instead_on_paper.take().unwrap_or_else(|| self.describe())));
        if let Some(advice) = &self.request.advice {
            cx.say(advice.clone());
        }
        Ok(())
    }

    /// Takes a typed line, and returns the names in it unless it was for the chooser itself.
    pub fn answer(&mut self, line: &str, cx: &mut Context) -> Option<Vec<String>> {
        let parts_names = |c| self.request.takes_several && matches!(c, ' ' | ',');
        let words: Vec<&str> = line.trim().split(parts_names).filter(|word| !word.is_empty()).collect();
        match words[..] {
            [] if self.is_optional() => return Some(Vec::new()),
            [] | ["+"] => self.pages_turned += 1,
            ["?"] => self.start_listing(cx),
            _ => return Some(words.iter().map(|word| self.name(word).to_owned()).collect()),
        }
        None
    }

    fn start_listing(&mut self, cx: &mut Context) {
        let choices = Arc::clone(&self.request.choices);
        self.listing = Some(cx.start_file_work(TaskKind::Read, move || choices()));
    }

    /// The name that a number stands for. Any other word stands for itself.
    fn name<'a>(&'a self, word: &'a str) -> &'a str {
        let numbered = word.parse::<usize>().ok().and_then(|number| self.choices.get(number.checked_sub(1)?));
        numbered.map_or(word, |choice| &choice.name)
    }

    fn line(&self, index: usize, width: usize) -> String {
        let Some(Choice { name, note, is_done }) = self.choices.get(index) else { return String::new() };
        let mark = if *is_done { '*' } else { ' ' };
        let note = if width < NOTED_COLUMN - 1 { "" } else { note };
        let name_width = self.name_width;
        let name = clipped(&name.to_uppercase(), name_width);
        clipped(format!("{:>2}{mark}{name:name_width$}  {note}", index + 1).trim_end(), width)
    }
}

impl Picture for Chooser {
    fn describe(&self) -> Vec<String> {
        let count = self.choices.len();
        let line = |index| self.line(index, 2 * NOTED_COLUMN);
        // Two columns save paper, if the notes are short enough.
        let fits_two_columns = (0..count).all(|index| line(index).chars().count() < NOTED_COLUMN);
        let rows = if fits_two_columns { count.div_ceil(2) } else { count };
        (0..rows).map(|row| format!("{:NOTED_COLUMN$}{}", line(row), line(row + rows)).trim_end().to_owned()).collect()
    }

    fn draw_cells(&self, grid: &mut Grid, _: Fraction) {
        let is_narrow = grid.columns() < NARROW;
        let top = if is_narrow { 1 } else { 3 };
        let rows = grid.rows().saturating_sub(top).max(1);
        let columns = match self.choices.len().div_ceil(rows) {
            _ if is_narrow => (grid.columns() / BARE_COLUMN).max(1),
            0 | 1 => 1,
            _ => (grid.columns() / NOTED_COLUMN).max(1),
        };
        let pages = self.choices.len().div_ceil(rows * columns).max(1);
        let page = self.pages_turned % pages;
        let first = page * rows * columns;
        let shown = self.choices.len().saturating_sub(first).min(rows * columns);

        let more = match pages {
            1 => String::new(),
            _ if is_narrow => "+ more ".to_owned(),
            _ => format!("+ more ({}/{pages}) ", page + 1),
        };
        let title = format!("{}{}", if is_narrow { "" } else { " " }, self.request.title.to_uppercase());
        let room = grid.columns().saturating_sub(more.len());
        grid.put(0, 0, &format!("{title:room$}{more}"), Style::REVERSE);
        if !is_narrow {
            grid.put(1, 1, &clipped(self.request.subtitle, grid.columns() - 1), Style::DIM);
        }
        let width = grid.columns() / columns;
        let depth = shown.div_ceil(columns).max(1);
        for place in 0..shown {
            let line = self.line(first + place, width - usize::from(!is_narrow));
            grid.put(top + place % depth, place / depth * width, &line, Style::PLAIN);
        }
    }
}
