//! The editor's window on its text.

use unicode_segmentation::UnicodeSegmentation;

use super::screen_mode::place_name;
use super::{Editor, Mode};
use crate::machine::picture::{Fraction, Grid, Hue, Picture, Place, Style};
use crate::machine::text::{NARROW, Spelling, TAB_STOP, clipped, columns_of, counted, escape_controls};

/// A line's number and its two marks.
const MARGIN: usize = 6;
/// The language's crib, with the rule beside it.
const CRIB_COLUMNS: usize = 35;
/// The crib is shown only if this much is left for the text.
const LEAST_TEXT_COLUMNS: usize = 36;
/// The foot's words at the `*` prompt, and the command that a click on them gives.
pub const FOOT: [(&str, Option<&str>); 8] = [
    ("Arrows edit", None),
    ("I insert", Some("I")),
    ("3 alter", None),
    ("U undo", Some("U")),
    ("C check", Some("C")),
    ("H help", Some("H")),
    ("E exit", Some("E")),
    ("? more", Some("?")),
];

/// One row of the screen's share of a line.
struct Row {
    number: usize,
    starts_line: bool,
    /// Each glyph, with the column of the text that it belongs to. A tab or an escape takes several.
    cells: Vec<(char, usize)>,
    /// The column after the last of them.
    end: usize,
}

/// Lays a line out in rows. A line that ends flush with a row gets one more if the cursor may need it.
fn rows_of(number: usize, line: &str, has_cursor: bool, width: usize, spelling: &Spelling) -> Vec<Row> {
    let mut cells = Vec::new();
    let mut length = 0;
    for (column, grapheme) in line.graphemes(true).enumerate() {
        let shown = match grapheme {
            "\t" => " ".repeat(TAB_STOP - cells.len() % TAB_STOP),
            _ => spelling.spell(&escape_controls(grapheme)),
        };
        cells.extend(shown.chars().map(|glyph| (glyph, column)));
        length = column + 1;
    }
    let blank = |starts_line| Row { number, starts_line, cells: Vec::new(), end: length };
    let mut rows = Vec::new();
    let mut row = blank(true);
    let mut used = 0;
    for (glyph, column) in cells {
        if used > 0 && used + columns_of(glyph) > width {
            rows.push(Row { end: column, ..row });
            row = blank(false);
            used = 0;
        }
        row.cells.push((glyph, column));
        used += columns_of(glyph);
    }
    rows.push(row);
    if has_cursor && used >= width {
        rows.push(blank(false));
    }
    rows
}

impl Editor {
    fn fault_at(&self, number: usize) -> Option<&str> {
        let fault = self.buffer.check().faults.iter().find(|&&(line, _)| line == number);
        fault.filter(|_| self.mode != Mode::Inserting).map(|(_, fault)| fault.as_str())
    }

    /// The rows that fill a window: those from the top line on, moved so that the cursor shows and no room is wasted.
    fn visible_rows(&self, count: usize, width: usize, spelling: &Spelling) -> Vec<Row> {
        // A line that is being inserted has a blank row kept for it.
        let gap = (self.mode == Mode::Inserting).then_some(self.current);
        let last = (self.last_line() + usize::from(gap.is_some())).max(usize::from(self.is_in_text()));
        let rows_at = |number: usize| {
            let line = match gap {
                Some(gap) if gap == number => "",
                Some(gap) if gap < number => self.line(number - 1),
                _ => self.line(number),
            };
            rows_of(number, line, self.is_in_text() && number == self.current, width, spelling)
        };
        let mut first = self.top.max(self.current.saturating_sub(count)).min(self.current);
        let mut rows: Vec<Row> = (first..=self.current.min(last)).flat_map(rows_at).collect();
        let column = if self.is_in_text() { self.column() } else { 0 };
        let holds_cursor = |row: &Row| row.number == self.current && column < row.end;
        let cursor_row = rows.iter().position(holds_cursor).unwrap_or(rows.len().saturating_sub(1));
        let hidden = (cursor_row + 1).saturating_sub(count);
        rows.drain(..hidden.min(rows.len()));
        rows.extend((self.current + 1..=last).flat_map(rows_at).take(count));
        while hidden == 0 && first > 1 && rows.len() < count {
            first -= 1;
            let earlier = rows_at(first);
            if rows.len() + earlier.len() > count {
                break;
            }
            rows.splice(..0, earlier);
        }
        rows.truncate(count);
        rows
    }

    fn draw_title(&self, grid: &mut Grid) {
        let columns = grid.columns();
        let mode = match self.mode {
            Mode::Commands => "",
            Mode::Inserting => ", inserting",
            Mode::Altering => ", altering",
            Mode::Screen => ", in the text",
        };
        // A narrow screen has room for one of the two, and the summary is the one that changes.
        let name = if columns < NARROW { String::new() } else { format!(" {}{mode}", self.buffer.file_name()) };
        let name = clipped(&name, columns / 2);
        let room = columns - name.chars().count();
        let whole = Some(&*self.buffer.check().summary).filter(|summary| summary.len() + 2 <= room);
        let summary =
            clipped(whole.or(self.buffer.check().summary.rsplit(", ").next()).unwrap_or(""), room.saturating_sub(2));
        grid.put(0, 0, &format!("{name}{:>room$}", summary + " "), Style::REVERSE);
    }

    fn draw_row(&self, grid: &mut Grid, at: usize, row: &Row, width: usize) {
        let is_current = row.number == self.current;
        if row.starts_line {
            grid.put(at, 0, &format!("{:>4}", row.number), Style::DIM);
            grid.put(at, 4, if is_current { "→" } else { "" }, Style::BOLD);
            let mark = if self.fault_at(row.number).is_some() { "?" } else { "" };
            grid.put(at, 0, mark, Style::REVERSE.tinted(Hue::Red));
        }
        let mut cursor = (is_current && self.is_in_text()).then(|| self.column());
        let after_end = (row.cells.len() < width).then_some((' ', row.end));
        for (index, &(glyph, column)) in row.cells.iter().chain(&after_end).enumerate() {
            let place = Place { row: at, column: MARGIN + index };
            let has_cursor = cursor.take_if(|cursor| *cursor == column).is_some();
            if has_cursor {
                grid.cursor = Some(place);
            }
            grid.put(at, place.column, &glyph.to_string(), if has_cursor { Style::REVERSE } else { Style::PLAIN });
            let columns = if index == row.cells.len() { width - index } else { 1 };
            grid.hot_spot(place, 1, columns, place_name(row.number, column + 1));
        }
    }

    fn has_room_for_crib(&self, columns: usize) -> bool {
        let width = columns.saturating_sub(MARGIN + CRIB_COLUMNS);
        !self.buffer.language().crib.is_empty() && width >= LEAST_TEXT_COLUMNS
    }

    fn draw_crib(&self, grid: &mut Grid, rows: usize) {
        let left = grid.columns() - CRIB_COLUMNS;
        let mut lines = self.buffer.language().crib.lines();
        for row in 1..=rows {
            grid.put(row, left, "│", Style::DIM);
            grid.put(row, left + 2, lines.next().unwrap_or(""), Style::DIM);
        }
    }

    fn draw_foot(&self, grid: &mut Grid, words: Option<&str>) {
        let row = grid.rows().saturating_sub(1);
        let room = grid.columns() - 1;
        grid.put(row, 0, &format!(" {:room$}", clipped(words.unwrap_or(""), room)), Style::REVERSE);
        if words.is_some() {
            return;
        }
        let mut column = 1;
        for (words, command) in FOOT.into_iter().filter(|(_, command)| command.is_some() || !self.is_in_text()) {
            let words = if self.is_in_text() { &words[2..] } else { words };
            if column + words.len() > room {
                break;
            }
            match command {
                Some("I" | "?") if self.is_in_text() => continue,
                Some(command) => grid.button(row, column, words, Style::REVERSE, command),
                None => grid.put(row, column, words, Style::REVERSE),
            }
            column += words.len() + 2;
        }
    }
}

impl Picture for Editor {
    fn describe(&self) -> Vec<String> {
        vec![format!("Editing {}, {}. {}", self.buffer.file_name(), counted(self.last_line(), "line"), self.summary())]
    }

    fn draw_cells(&self, grid: &mut Grid, _: Fraction) {
        let columns = grid.columns();
        let language = self.buffer.language();
        let spelling = if language.case_counts { grid.spelling.clone() } else { Spelling::default() };
        let advice = spelling.advice();
        let fault = self.fault_at(self.current).filter(|_| columns >= NARROW);
        let foot = match self.mode {
            _ if columns < NARROW => advice.as_ref().map(|advice| advice.fitting(columns)),
            Mode::Inserting => Some("What you type is inserted. An empty line goes back to the commands."),
            Mode::Altering => Some("Alter the line, and then RETURN. Typing inserts."),
            Mode::Commands | Mode::Screen => None,
        };
        let has_foot = columns >= NARROW || foot.is_some();
        let has_crib = self.is_in_text() && self.has_room_for_crib(columns);
        let count = grid.rows().saturating_sub(1 + usize::from(has_foot) + usize::from(fault.is_some()));
        let width = columns.saturating_sub(MARGIN + if has_crib { CRIB_COLUMNS } else { 0 }).max(1);

        self.draw_title(grid);
        let rows = self.visible_rows(count, width, &spelling);
        for (at, row) in (1..).zip(&rows) {
            self.draw_row(grid, at, row, width);
        }
        if rows.len() < count {
            let last = self.last_line().max(1);
            let end = place_name(last, self.line(last).graphemes(true).count() + 1);
            grid.hot_spot(Place { row: rows.len() + 1, column: MARGIN }, 1, width, end);
        }
        if has_crib {
            self.draw_crib(grid, count);
        }
        if let Some(fault) = fault {
            grid.put(count + 1, 0, &clipped(&format!("? {fault}"), columns), Style::BOLD.tinted(Hue::Red));
        }
        if has_foot {
            self.draw_foot(grid, foot);
        }
    }
}
