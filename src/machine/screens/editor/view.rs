//! The editor's window on its text.

use unicode_segmentation::UnicodeSegmentation;

use super::screen_mode::place_name;
use super::{Editor, Mode};
use crate::machine::picture::{Fraction, Grid, Hue, Picture, Place, Room, Style};
use crate::machine::text::{
    NARROW, Spelling, TAB_STOP, clipped, columns_of, counted, escape_controls, paragraphs, wrap,
};

/// A line's number and its two marks.
const MARGIN: usize = 6;
/// The language's crib, with the rule beside it.
const CRIB_COLUMNS: usize = 35;
/// The crib is shown only if this much is left for the text.
const LEAST_TEXT_COLUMNS: usize = 36;
/// A screen with so many columns always has the crib or the reference beside the text.
const WIDE: usize = 120;
const WIDEST_REFERENCE: usize = 96;
/// A narrower screen has a foot only to say how capitals are typed, and its title has no file name.
const LEAST_FULL_COLUMNS: usize = 36;
/// The columns that hold every word of the foot.
const FULL_FOOT: usize = 73;
const ARROWS: &str = "Arrows edit";
/// The foot's words at the `*` prompt, and the command that a click on them gives.
pub const FOOT: [(&str, Option<&str>); 8] = [
    (ARROWS, None),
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
        let name = match columns {
            NARROW.. => format!(" {}{mode}", self.buffer.file_name()),
            LEAST_FULL_COLUMNS.. => format!(" {}", self.buffer.file_name()),
            _ => String::new(),
        };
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

    /// What stands beside the text, and the columns that it takes: the whole reference if it fits, or else the crib.
    fn aside(&self, room: Room) -> Option<(Vec<String>, usize)> {
        let language = self.buffer.language();
        if room.columns >= WIDE {
            let columns = (room.columns / 2).min(WIDEST_REFERENCE);
            let mut lines: Vec<String> =
                paragraphs(language.reference).iter().flat_map(|line| wrap(line, columns - 3)).collect();
            // The last of the gaps between paragraphs are closed up, if that makes it fit.
            while let Some(gap) = lines.iter().rposition(String::is_empty).filter(|_| lines.len() > room.rows) {
                lines.remove(gap);
            }
            if lines.len() <= room.rows {
                return Some((lines, columns));
            }
        }
        let has_crib = if room.columns >= WIDE {
            !language.crib.is_empty()
        } else {
            self.is_in_text() && self.has_room_for_crib(room.columns)
        };
        has_crib.then(|| (language.crib.lines().map(str::to_owned).collect(), CRIB_COLUMNS))
    }

    fn draw_foot(&self, grid: &mut Grid, words: Option<&str>) {
        let row = grid.rows().saturating_sub(1);
        let room = grid.columns() - 1;
        grid.put(row, 0, &format!(" {:room$}", clipped(words.unwrap_or(""), room)), Style::REVERSE);
        if words.is_some() {
            return;
        }
        let mut column = 1;
        // A narrow screen keeps the commands that a newcomer needs.
        let is_narrow = grid.columns() < NARROW;
        let has_advice = grid.columns() >= FULL_FOOT && !self.is_in_text();
        let has_arrows = grid.has_arrows;
        let gap = if is_narrow { 1 } else { 2 };
        let is_shown = |&(words, command): &(&str, Option<&str>)| match command {
            None => has_advice && (has_arrows || words != ARROWS),
            Some(command) => command != "C" || !is_narrow || self.is_in_text(),
        };
        for (words, command) in FOOT.into_iter().filter(is_shown) {
            let words = if self.is_in_text() { &words[2..] } else { words };
            if column + words.len() > room {
                break;
            }
            match command {
                Some("I" | "?") if self.is_in_text() => continue,
                Some(command) => grid.button(row, column, words, Style::REVERSE, command),
                None => grid.put(row, column, words, Style::REVERSE),
            }
            column += words.len() + gap;
        }
    }
}

impl Picture for Editor {
    fn describe(&self) -> Vec<String> {
        vec![format!("Editing {}, {}. {}", self.buffer.file_name(), counted(self.last_line(), "line"), self.summary())]
    }

    fn rows(&self, room: Room) -> usize {
        room.rows
    }

    fn draw_cells(&self, grid: &mut Grid, _: Fraction) {
        let columns = grid.columns();
        let language = self.buffer.language();
        let spelling = if language.case_counts { grid.spelling.clone() } else { Spelling::default() };
        let advice = spelling.advice();
        let is_small = !grid.room().holds(Room::new(8, LEAST_FULL_COLUMNS));
        let fault = self.fault_at(self.current).filter(|_| !is_small);
        let brief_advice = advice.as_ref().filter(|_| columns < NARROW).map(|advice| advice.fitting(columns));
        let inserting = "What you type is inserted. An empty line goes back to the commands.";
        let foot = match self.mode {
            _ if is_small || brief_advice.is_some() => brief_advice,
            Mode::Inserting if columns <= inserting.len() => Some("An empty line ends the inserting."),
            Mode::Inserting => Some(inserting),
            Mode::Altering if columns <= NARROW => Some("Alter the line, and then RETURN."),
            Mode::Altering => Some("Alter the line, and then RETURN. Typing inserts."),
            Mode::Commands | Mode::Screen => None,
        };
        let has_foot = !is_small || foot.is_some();
        let count = grid.rows().saturating_sub(1 + usize::from(has_foot) + usize::from(fault.is_some()));
        let aside = self.aside(Room::new(count, columns));
        let width = columns.saturating_sub(MARGIN + aside.as_ref().map_or(0, |(_, columns)| *columns)).max(1);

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
        if let Some((lines, aside_columns)) = aside {
            let left = columns - aside_columns;
            for row in 0..count {
                grid.put(1 + row, left, "│", Style::DIM);
                grid.put(1 + row, left + 2, lines.get(row).map_or("", String::as_str), Style::DIM);
            }
        }
        if let Some(fault) = fault {
            grid.put(count + 1, 0, &clipped(&format!("? {fault}"), columns), Style::BOLD.tinted(Hue::Red));
        }
        if has_foot {
            self.draw_foot(grid, foot);
        }
    }
}
