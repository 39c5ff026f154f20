//! A numbered list of bots, puzzles or snippets, to choose from by number or by name.

use std::sync::Arc;

use crate::machine::game::{Choice, ChooserRequest, Context, Event, Message, Prompt, PromptChoice, Reply, Wait};
use crate::machine::picture::{Drawing, Fraction, Grid, PAPER_COLUMNS, Picture, Place, Room, Style, USUAL_ROWS, point};
use crate::machine::text::{NARROW, clipped};
use crate::machine::work::{TaskKind, Work};

/// The narrowest column that has room for a note beside each name.
const NOTED_COLUMN: usize = 36;
const WHOLE_NOTE_COLUMN: usize = 60;
const BARE_COLUMN: usize = 13;
/// The chooser's own hot spots. No file's name begins with a colon.
const NEXT_PAGE: &str = ":more";
const START: &str = ":start";
const CLEAR: &str = ":clear";
const NONE: &str = ":none";
const BANNER_ROWS: usize = 4;
/// The banner's rows on a tall screen, which hold a name in large letters.
const TALL_BANNER_ROWS: usize = 10;
/// A wider screen has the list in its middle.
const WIDEST_LIST: usize = 132;
const BANNER_HEIGHT: i32 = 96;
const LONGEST_NAME: usize = 20;
/// The width of the rows of names on slow paper. Two of them fit on a page under a game's title.
const NAMES_ROW: usize = 58;

/// The list, and the question under it. It handles `+`, which turns the page, and `?`, which lists again.
pub struct Chooser {
    request: ChooserRequest,
    choices: Vec<Choice>,
    name_width: usize,
    /// The list, while it is being made.
    listing: Option<Work<Vec<Choice>>>,
    /// Whether the list has been given before. Slow paper gets its notes only from the second time on.
    has_listed: bool,
    /// How often more has been asked for. Each surface has its own number of pages.
    pages_turned: isize,
    /// The names that have been clicked so far, where several may be chosen.
    picked: Vec<String>,
}

impl Chooser {
    pub fn open(request: ChooserRequest, cx: &mut Context) -> Self {
        let mut chooser = Self {
            request,
            choices: Vec::new(),
            name_width: 0,
            listing: None,
            has_listed: false,
            pages_turned: 0,
            picked: Vec::new(),
        };
        chooser.start_listing(cx);
        chooser
    }

    pub fn is_optional(&self) -> bool {
        self.request.is_optional
    }

    pub fn wait(&self) -> Wait {
        match &self.listing {
            Some(work) => Wait::Work(work.status()),
            None => {
                let prompt = Prompt::new(Reply::Line, self.request.prompt.clone());
                Wait::Prompt(prompt.with([PromptChoice::line("").labelled(&["RETURN", "GO"])]))
            }
        }
    }

    /// Takes the finished list, and gives it to paper.
    pub fn show_list(&mut self, cx: &mut Context) -> Result<(), String> {
        self.choices = self.listing.take().map(Work::result).transpose()?.unwrap_or_default();
        let longest = self.choices.iter().map(|choice| choice.name.chars().count()).max();
        self.name_width = longest.unwrap_or(0).min(LONGEST_NAME);
        let list = match self.request.instead_on_paper.take() {
            Some(lines) => Message::narration(lines),
            None => Message {
                is_cut_on_paper: true,
                ..Message::narration(Message::describing(self)).tersely(self.terse_list())
            },
        };
        self.has_listed = true;
        cx.say(list);
        if let Some(advice) = &self.request.advice {
            cx.say(Message::from(advice.clone()).tersely(Message::nothing()));
        }
        Ok(())
    }

    /// Takes a typed line, and returns the names in it unless it was for the chooser itself.
    pub fn answer(&mut self, line: &str, cx: &mut Context) -> Option<Vec<String>> {
        let parts_names = |c| self.request.most > 1 && matches!(c, ' ' | ',');
        let words: Vec<&str> = line.trim().split(parts_names).filter(|word| !word.is_empty()).collect();
        match words[..] {
            [] if !self.picked.is_empty() => return Some(std::mem::take(&mut self.picked)),
            [] if let Some(name) = &self.request.default => return Some(vec![name.clone()]),
            [] if self.is_optional() => return Some(Vec::new()),
            [] | ["+"] => {
                self.turn_page(true);
                cx.effects.events.push(Event::More);
            }
            ["?"] => self.start_listing(cx),
            _ => return Some(words.iter().map(|word| self.name(word).to_owned()).collect()),
        }
        None
    }

    /// Takes a click, and returns the names once the choice is complete.
    pub fn click(&mut self, spot: &str) -> Option<Vec<String>> {
        match spot {
            NEXT_PAGE => self.turn_page(true),
            CLEAR => self.picked.clear(),
            NONE => return Some(Vec::new()).filter(|_| self.is_optional()),
            START => return Some(std::mem::take(&mut self.picked)).filter(|names| !names.is_empty()),
            _ => {
                let choice = self.choices.iter().find(|choice| choice.name.to_lowercase() == spot)?;
                self.picked.push(choice.name.clone());
                return (self.picked.len() == self.request.most).then(|| std::mem::take(&mut self.picked));
            }
        }
        None
    }

    pub fn turn_page(&mut self, forward: bool) {
        self.pages_turned += if forward { 1 } else { -1 };
    }

    fn draw_list(&self, grid: &mut Grid, wants_subtitle: bool) {
        let is_narrow = grid.columns() < NARROW;
        let has_subtitle = wants_subtitle && !is_narrow;
        let top = if has_subtitle { 3 } else { 1 };
        let rows = grid.rows().saturating_sub(top).max(1);
        // Blank rows between the choices must not cost the notes their room.
        let roomy_columns = self.choices.len().div_ceil(rows).max(grid.columns() / WHOLE_NOTE_COLUMN);
        let is_roomy =
            grid.room().is_tall() && self.choices.len() <= rows / 2 * roomy_columns.min(grid.columns() / NOTED_COLUMN);
        let pitch = if is_roomy { 2 } else { 1 };
        let rows = rows / pitch;
        let columns = match self.choices.len().div_ceil(rows) {
            0 | 1 if grid.columns() >= NOTED_COLUMN => 1,
            needed if grid.columns() >= 2 * NOTED_COLUMN => needed.min(grid.columns() / NOTED_COLUMN),
            _ if is_narrow && grid.columns() < NOTED_COLUMN => (grid.columns() / BARE_COLUMN).max(1),
            needed if is_narrow || rows < USUAL_ROWS => needed.min(grid.columns() / BARE_COLUMN),
            _ => 1,
        };
        let pages = self.choices.len().div_ceil(rows * columns).max(1);
        let page = self.pages_turned.rem_euclid(pages as isize) as usize;
        let first = page * rows * columns;
        let shown = self.choices.len().saturating_sub(first).min(rows * columns);

        let has_sentence = !wants_subtitle && self.request.subtitle.len() < grid.columns();
        self.draw_heading(grid, if has_sentence { self.request.subtitle } else { self.request.title }, page, pages);
        if has_subtitle {
            grid.put(1, 1, &clipped(self.request.subtitle, grid.columns() - 1), Style::DIM);
        }
        let width = grid.columns() / columns;
        let depth = shown.div_ceil(columns).max(1);
        for place in 0..shown {
            let line = self.line(first + place, width - usize::from(!is_narrow));
            let name = &self.choices[first + place].name;
            let corner = Place { row: top + pitch - 1 + pitch * (place % depth), column: place / depth * width };
            grid.put(
                corner.row,
                corner.column,
                &line,
                if self.picked.contains(name) { Style::BOLD } else { Style::PLAIN },
            );
            grid.hot_spot(corner, 1, width - usize::from(!is_narrow), name);
        }
    }

    /// The top row: the title or what has been picked, with buttons at its right.
    fn draw_heading(&self, grid: &mut Grid, title: &str, page: usize, pages: usize) {
        let is_narrow = grid.columns() < NARROW;
        let mut buttons = Vec::new();
        if !self.picked.is_empty() {
            buttons
                .extend([(START, "[START]".to_owned()), (CLEAR, if is_narrow { "[X]" } else { "[CLEAR]" }.to_owned())]);
        } else if self.is_optional() && is_narrow {
            buttons.push((NONE, "[NONE]".to_owned()));
        }
        if pages > 1 {
            buttons.push((
                NEXT_PAGE,
                if is_narrow { "+ more".to_owned() } else { format!("+ more ({}/{pages})", page + 1) },
            ));
        }
        let room = grid.columns().saturating_sub(buttons.iter().map(|(_, text)| text.len() + 1).sum());
        let picked = if is_narrow { format!("{} picked", self.picked.len()) } else { self.picked.join(" v ") };
        let title = if self.picked.is_empty() { title } else { &picked };
        let is_sentence = title.ends_with('.');
        let title = clipped(
            &format!(
                "{}{}",
                if is_narrow { "" } else { " " },
                if is_sentence { title.to_owned() } else { title.to_uppercase() }
            ),
            room,
        );
        grid.put(0, 0, &format!("{title:width$}", width = grid.columns()), Style::REVERSE);
        let mut column = room;
        for (name, text) in buttons {
            grid.button(0, column, &text, Style::REVERSE, name);
            column += text.len() + 1;
        }
    }

    /// The list for slow paper, with the advice. At first it has only the names, several to a row.
    fn terse_list(&self) -> Vec<String> {
        let advice = self.request.advice.as_ref();
        let entry = |(choice, number): (&Choice, usize)| {
            let mark = if choice.is_done { '*' } else { ' ' };
            format!("{number}{mark}{}", clipped(&choice.name.to_uppercase(), LONGEST_NAME))
        };
        let entries = self.choices.iter().zip(1..).map(entry);
        if self.has_listed {
            let noted =
                |(entry, choice): (String, &Choice)| clipped(&format!("{entry}: {}", choice.note), 2 * NOTED_COLUMN);
            return entries
                .zip(&self.choices)
                .map(noted)
                .chain(advice.map(|advice| advice.fitting(NARROW).to_owned()))
                .collect();
        }
        let mut rows: Vec<String> = Vec::new();
        for entry in entries {
            match rows.last_mut().filter(|row| row.len() + 2 + entry.len() <= NAMES_ROW) {
                Some(row) => row.extend(["  ", &entry]),
                None => rows.push(entry),
            }
        }
        let brief = advice.map_or(String::new(), |advice| format!("{} ", advice.fitting(0)));
        rows.insert(0, format!("{brief}? describes them."));
        rows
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
        self.describe_in(PAPER_COLUMNS)
    }

    fn describe_in(&self, columns: usize) -> Vec<String> {
        let count = self.choices.len();
        let line = |index| self.line(index, 2 * NOTED_COLUMN);
        // Two columns save paper, if the notes are short enough.
        let fits_two_columns =
            columns >= PAPER_COLUMNS && (0..count).all(|index| line(index).chars().count() < NOTED_COLUMN);
        let rows = if fits_two_columns { count.div_ceil(2) } else { count };
        (0..rows).map(|row| format!("{:NOTED_COLUMN$}{}", line(row), line(row + rows)).trim_end().to_owned()).collect()
    }

    fn rows(&self, room: Room) -> usize {
        if room.is_tall() { room.rows } else { USUAL_ROWS }
    }

    fn draw_cells(&self, grid: &mut Grid, progress: Fraction) {
        let room = grid.room();
        let banner_rows = if room.is_tall() && room.columns >= 80 { TALL_BANNER_ROWS } else { BANNER_ROWS };
        let banner = self.request.banner.as_ref().filter(|_| room.holds(Room::new(USUAL_ROWS, NOTED_COLUMN)));
        if let Some(banner) = banner {
            grid.within(Place::default(), Room { rows: banner_rows, ..room }, |part| banner.draw_cells(part, progress));
        }
        grid.beyond(Place::new(banner.map_or(0, |_| banner_rows), 0), |part| {
            part.centred(WIDEST_LIST, |list| self.draw_list(list, banner.is_none()));
        });
    }

    fn draw_pixels(&self, drawing: &mut Drawing, progress: Fraction) {
        let Some(banner) = self.request.banner.as_ref().filter(|_| !drawing.is_compact()) else {
            return drawing.as_cells(|grid| self.draw_list(grid, true));
        };
        let size = drawing.size;
        drawing.size.height = BANNER_HEIGHT;
        banner.draw_pixels(drawing, progress);
        drawing.size = size;
        let mut list = Grid::new(((size.height - BANNER_HEIGHT) / drawing.cell.height) as usize, drawing.columns());
        self.draw_list(&mut list, false);
        drawing.cells(point(0, BANNER_HEIGHT), &list);
        drawing.is_mostly_text = true;
    }
}
