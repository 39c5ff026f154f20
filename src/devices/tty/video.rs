//! Keeping a video terminal's screen like the one wanted, a cell at a time.
//!
//! Nothing is queued: each call looks at the latest picture. So a slow line skips the frames that it had no time for.

use super::codes::Code;
use super::scroll::{Scroll, cost};
use super::wide::RIGHT_HALF;
use super::{Line, Model};
use crate::machine::picture::{Cell, Grid, Place, Rect, Style};

/// A cell that matches no other, for one whose contents are not known.
const UNKNOWN: Cell = Cell { glyph: '\0', style: Style::PLAIN };
/// The most cells that the cursor may be moved right by rewriting them.
const LONGEST_REWRITE: usize = 6;

/// With more separate changes than this, their order is not worth the time to choose.
const MOST_RUNS_ORDERED: usize = 24;

/// The order in which changed cells are written.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    /// On from the cursor and round again, so that an area that keeps changing cannot starve the rest.
    FromCursor,
    FromTop,
    NearestFirst,
}

/// A video terminal's screen: what it shows now, what it should show, and its current modes.
#[derive(Clone)]
pub struct Video {
    /// What the terminal shows once it has had the bytes so far.
    pub shown: Grid,
    pub cursor: Option<Place>,
    style: Style,
    in_graphics: bool,
    wanted: Grid,
    /// The area of `wanted` whose cells are reversed because the mouse is over it.
    highlighted: Option<Rect>,
    /// Where to leave the cursor. `None` during animation, when returning to the prompt after each frame would waste
    /// bytes.
    pub wanted_cursor: Option<Place>,
    /// A row to update before the others, because the user's key has just been echoed there.
    urgent_row: Option<usize>,
    needs_setup: bool,
    needs_clear: bool,
    /// `wanted` has changed since it was last asked whether to scroll or clear.
    needs_plan: bool,
    /// None until it has been chosen.
    order: Option<Order>,
}

/// The terminal that is being written to.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub model: &'a Model,
    pub line: Option<&'a Line>,
}

impl Target<'_> {
    fn repeated(self, code: Option<&Code>, count: usize) -> Option<Vec<u8>> {
        if count == 0 { Some(Vec::new()) } else { Some(code?.bytes(self.line).repeat(count)) }
    }

    /// The shorter way to do something `count` times: by repeating `once`, or by giving `many` the count. Either may
    /// need a delay for the `rows` that it changes.
    fn times(self, count: usize, once: &Option<Code>, many: &Option<Code>, rows: usize) -> Option<Vec<u8>> {
        if count == 0 {
            return Some(Vec::new());
        }
        let repeated = once.as_ref().map(|code| code.affecting(rows, self.line).repeat(count));
        shortest([repeated, many.as_ref().map(|code| code.counted(count, rows, self.line))])
    }

    fn has_fragile_graphics(self) -> bool {
        self.model.graphics.as_ref().is_some_and(|graphics| graphics.is_fragile)
    }
}

fn shortest(ways: impl IntoIterator<Item = Option<Vec<u8>>>) -> Option<Vec<u8>> {
    ways.into_iter().flatten().min_by_key(Vec::len)
}

/// Whether so much must be erased, and so little kept, that it is quicker to clear the screen.
fn is_mostly_stale(shown: &Grid, wanted: &Grid) -> bool {
    let pairs = (0..wanted.rows()).flat_map(|row| shown.row(row).iter().zip(wanted.row(row)));
    let inked = pairs.filter(|(shown, _)| **shown != Cell::BLANK);
    let kept = inked.clone().filter(|(a, b)| a == b).count();
    let stale = inked.filter(|(_, b)| **b == Cell::BLANK).count();
    stale > 2 * kept + wanted.columns()
}

impl Video {
    pub fn new(rows: usize, columns: usize) -> Self {
        Self {
            shown: Grid::new(rows, columns),
            cursor: None,
            style: Style::PLAIN,
            in_graphics: false,
            wanted: Grid::new(rows, columns),
            highlighted: None,
            wanted_cursor: None,
            urgent_row: None,
            needs_setup: true,
            needs_clear: true,
            needs_plan: false,
            order: None,
        }
    }

    /// What stands in a row's cells where an image covers them. No text has it, and it is never sent.
    pub fn covering(row: usize) -> char {
        char::from_u32(0x10_0000 + row as u32).unwrap_or(char::MAX)
    }

    pub fn text(&self) -> String {
        let blanked = |(row, line): (usize, &str)| line.replace(Self::covering(row), " ").trim_end().to_owned() + "\n";
        self.shown.text().replace(RIGHT_HALF, "").lines().enumerate().map(blanked).collect()
    }

    /// The bytes that put an image at a cell. Terminals differ over where that leaves the cursor.
    pub fn put_image(&mut self, at: Place, image: &[u8], target: Target) -> Vec<u8> {
        let bytes = [&self.move_to(at, target), image].concat();
        self.cursor = None;
        bytes
    }

    /// Schedules a full setup and redraw, since the terminal may only just have been switched on.
    pub fn start_over(&mut self) {
        self.needs_setup = true;
        self.needs_clear = true;
    }

    pub fn want(&mut self, mut grid: Grid, cursor: Option<Place>, echoed: bool) {
        // On many terminals a character in the last cell scrolls the screen.
        let (last_row, last_column) = (grid.rows() - 1, grid.columns() - 1);
        let is_wide = grid.row(last_row)[last_column].glyph == RIGHT_HALF;
        grid.row_mut(last_row)[last_column - usize::from(is_wide)..].fill(Cell::BLANK);
        self.needs_plan = true;
        let behind = (0..grid.rows()).filter(|&row| self.shown.row(row) != grid.row(row)).count();
        // If an animation ends while a slow line is far behind, draw the new prompt first.
        let is_far_behind = 2 * behind > grid.rows() && !self.needs_clear && !is_mostly_stale(&self.shown, &grid);
        let has_stopped = self.wanted_cursor.is_none() && is_far_behind;
        self.urgent_row = cursor.filter(|_| echoed || has_stopped).map(|at| at.row).or(self.urgent_row);
        if self.wanted != grid {
            // Any order will do while the line keeps up.
            self.order = (!self.are_cells_up_to_date()).then_some(Order::FromCursor);
        }
        self.wanted = grid;
        self.highlighted = None;
        self.wanted_cursor = cursor;
    }

    /// Reverses an area, in columns and rows, in place of the one that was reversed before.
    pub fn highlight(&mut self, area: Option<Rect>) {
        let before = std::mem::replace(&mut self.highlighted, area);
        for Rect { x, y, width, height } in before.into_iter().chain(area) {
            for row in (0..self.wanted.rows()).skip(y as usize).take(height as usize) {
                // The last cell of all must stay blank.
                let columns = self.wanted.columns() - usize::from(row + 1 == self.wanted.rows());
                for cell in self.wanted.row_mut(row)[..columns].iter_mut().skip(x as usize).take(width as usize) {
                    cell.style.reverse = !cell.style.reverse;
                }
            }
        }
    }

    /// Records that a half-duplex terminal has echoed a key at its cursor, so that cell and the cursor's position are
    /// now unknown.
    pub fn note_local_echo(&mut self) {
        let at = self.cursor.take().or(self.wanted_cursor).unwrap_or_default();
        self.shown.row_mut(at.row)[at.column] = UNKNOWN;
    }

    pub fn are_cells_up_to_date(&self) -> bool {
        !self.needs_clear && self.shown == self.wanted
    }

    pub fn is_up_to_date(&self) -> bool {
        self.are_cells_up_to_date() && self.wanted_cursor.is_none_or(|at| self.cursor == Some(at))
    }

    /// The next few bytes, which never end inside an escape sequence.
    pub fn next(&mut self, target: Target) -> Option<Vec<u8>> {
        if std::mem::take(&mut self.needs_setup) {
            self.style = Style::PLAIN;
            self.in_graphics = false;
            let plain =
                target.model.styles.iter().flat_map(|styles| styles.change(Style::BOLD, Style::PLAIN, target.line));
            return Some(target.model.codes.setup.bytes(target.line).into_iter().chain(plain).collect());
        }
        if std::mem::take(&mut self.needs_plan) && !self.needs_clear {
            if let Some(bytes) = self.scroll(target) {
                self.needs_plan = true;
                return Some(bytes);
            }
            self.needs_clear = is_mostly_stale(&self.shown, &self.wanted);
        }
        if std::mem::take(&mut self.needs_clear) {
            self.shown = Grid::new(self.wanted.rows(), self.wanted.columns());
            self.cursor = Some(Place::default());
            let clear = target.model.codes.clear.as_ref()?.affecting(self.wanted.rows(), target.line);
            return Some([self.prepare_to_erase(target), clear].concat());
        }
        if self.order.is_none() {
            self.order = Some(self.cheapest_order(target));
        }
        match self.next_difference(target) {
            Some(at) if self.wanted.row(at.row)[at.column].glyph == Self::covering(at.row) => {
                // The image will paint over whatever is there.
                self.shown.row_mut(at.row)[at.column] = self.wanted.row(at.row)[at.column];
                Some(Vec::new())
            }
            Some(at) => {
                let at = self.start_of_erasure(at, target).unwrap_or(at);
                Some([self.move_to(at, target), self.update_cell(at, target)].concat())
            }
            None => {
                let at = self.wanted_cursor.filter(|&at| self.cursor != Some(at))?;
                // A half-duplex terminal shows its keys in whatever mode it was left in.
                Some([self.move_to(at, target), self.leave_modes(target)].concat())
            }
        }
    }

    /// The bytes that restore the terminal's normal modes and leave the cursor below the picture.
    pub fn finish(&mut self, target: Target) -> Vec<u8> {
        let last_row = Place { row: self.wanted.rows() - 1, column: 0 };
        let codes = &target.model.codes;
        let to_end = self.move_to(last_row, target);
        let modes = self.leave_modes(target);
        [to_end, modes, codes.newline.bytes(target.line), codes.finish.bytes(target.line)].concat()
    }

    /// Tries each order on a copy, if the changes are few.
    fn cheapest_order(&self, target: Target) -> Order {
        if !(2..=MOST_RUNS_ORDERED).contains(&self.runs().take(MOST_RUNS_ORDERED + 1).count()) {
            return Order::FromCursor;
        }
        let length = |&order: &Order| {
            let mut copy = Self { order: Some(order), ..self.clone() };
            std::iter::from_fn(|| copy.next(target)).map(|bytes| bytes.len()).sum::<usize>()
        };
        [Order::FromTop, Order::FromCursor, Order::NearestFirst]
            .into_iter()
            .min_by_key(length)
            .unwrap_or(Order::FromTop)
    }

    fn differs(&self, at: Place) -> bool {
        self.shown.row(at.row)[at.column] != self.wanted.row(at.row)[at.column]
    }

    /// The first cell of each run of cells that must change, from the top.
    fn runs(&self) -> impl Iterator<Item = Place> {
        let rows = (0..self.wanted.rows()).filter(|&row| self.shown.row(row) != self.wanted.row(row));
        let places = rows.flat_map(|row| (0..self.wanted.columns()).map(move |column| Place { row, column }));
        places
            .filter(|&at| self.differs(at) && (at.column == 0 || !self.differs(Place { column: at.column - 1, ..at })))
    }

    /// Finds the next cell to update.
    fn next_difference(&mut self, target: Target) -> Option<Place> {
        let differing = |row: usize, from: usize| {
            let shown = self.shown.row(row);
            let wanted = self.wanted.row(row);
            (from..shown.len()).find(|&column| shown[column] != wanted[column]).map(|column| Place { row, column })
        };
        let urgent = self.urgent_row.and_then(|row| differing(row, 0));
        let start = self.cursor.unwrap_or_default();
        let rows = (start.row + 1..self.wanted.rows()).chain(0..=start.row);
        let is_mid_run = self.cursor.is_some_and(|at| self.differs(at));
        let found = urgent.or_else(|| match self.order {
            _ if is_mid_run => self.cursor,
            Some(Order::FromTop) => self.runs().next(),
            Some(Order::NearestFirst) => self.runs().min_by_key(|&at| self.route(self.cursor, at, target).len()),
            _ => differing(start.row, start.column).or_else(|| rows.into_iter().find_map(|row| differing(row, 0))),
        });
        self.urgent_row = urgent.map(|at| at.row);
        // A wide character is written from its left half.
        let is_right_half = |at: Place| self.wanted.row(at.row)[at.column].glyph == RIGHT_HALF;
        found.map(|at| Place { column: at.column - usize::from(is_right_half(at)), ..at })
    }

    /// Updates the cell under the cursor, or erases the rest of its row if that is cheaper.
    fn update_cell(&mut self, at: Place, target: Target) -> Vec<u8> {
        let wanted = &self.wanted.row(at.row)[at.column..];
        let cell = wanted[0];
        let width = if wanted.get(1).is_some_and(|next| next.glyph == RIGHT_HALF) { 2 } else { 1 };
        let written = wanted[..width].to_vec();
        if let Some(erase) = self.erasure(at, target) {
            self.record(at, &vec![Cell::BLANK; self.shown.columns() - at.column]);
            return [self.prepare_to_erase(target), erase].concat();
        }
        let mut bytes =
            if cell == Cell::BLANK && !self.style.reverse { Vec::new() } else { self.restyle(cell.style, target) };
        let graphic = target.model.graphics.as_ref().and_then(|graphics| graphics.code(cell.glyph));
        if cell.glyph != ' ' || target.has_fragile_graphics() {
            bytes.extend(self.shift(graphic.is_some(), target));
        }
        match graphic {
            Some(code) => bytes.push(code),
            None => bytes.extend(cell.glyph.to_string().bytes()),
        }
        self.record(at, &written);
        // Terminals differ over where the cursor goes after the last column.
        self.cursor = Some(Place { column: at.column + width, ..at }).filter(|next| next.column < self.shown.columns());
        bytes
    }

    /// If the row is to be erased from here on, the blank at or before this place that is cheapest to go to.
    fn start_of_erasure(&self, at: Place, target: Target) -> Option<Place> {
        self.erasure(at, target)?;
        let before = &self.wanted.row(at.row)[..at.column];
        let first = before.iter().rposition(|&cell| cell != Cell::BLANK).map_or(0, |last| last + 1);
        let under_cursor = self.cursor.map_or(first, |cursor| cursor.column.clamp(first, at.column));
        let starts = [first, under_cursor, at.column].map(|column| Place { column, ..at });
        let starts = starts.into_iter().filter(|&start| self.erasure(start, target).is_some());
        starts.min_by_key(|&start| self.route(self.cursor, start, target).len())
    }

    /// The code that erases the rest of a row, if that and putting back what should stay is cheaper than overwriting.
    fn erasure(&self, at: Place, target: Target) -> Option<Vec<u8>> {
        let shown = &self.shown.row(at.row)[at.column..];
        let wanted = &self.wanted.row(at.row)[at.column..];
        if wanted[0] != Cell::BLANK || wanted.iter().any(|cell| cell.glyph == Self::covering(at.row)) {
            return None;
        }
        let erase = target.model.codes.erase_line.as_ref()?.bytes(target.line);
        // These need more than a byte each.
        let is_dear = |cell: &Cell| cell.style != Style::PLAIN || !cell.glyph.is_ascii();
        let dear = shown.iter().zip(wanted).filter(|&(shown, wanted)| shown == wanted && is_dear(shown)).count();
        let afresh = cost(&vec![Cell::BLANK; wanted.len()], wanted, Some(0), None) + 3 * dear;
        (erase.len() + afresh < cost(shown, wanted, Some(0), None)).then_some(erase)
    }

    /// Notes cells that have been written. If they cover half of a wide character, what is left of it is unknown.
    fn record(&mut self, at: Place, cells: &[Cell]) {
        let row = self.shown.row_mut(at.row);
        let end = at.column + cells.len();
        if row[at.column].glyph == RIGHT_HALF {
            row[at.column - 1] = UNKNOWN;
        }
        if let Some(after) = row.get_mut(end).filter(|cell| cell.glyph == RIGHT_HALF) {
            *after = UNKNOWN;
        }
        row[at.column..end].copy_from_slice(cells);
    }

    /// Scrolls some rows by the terminal's own codes, if that takes fewer bytes than it saves.
    fn scroll(&mut self, target: Target) -> Option<Vec<u8>> {
        let erase = target.model.codes.erase_line.as_ref().map(|code| code.bytes(target.line).len());
        // An image would move with the rows that it covers.
        let is_covered = |grid: &Grid, row: usize| grid.row(row).iter().any(|cell| cell.glyph == Self::covering(row));
        let last_covered =
            (0..self.wanted.rows()).rfind(|&row| is_covered(&self.shown, row) || is_covered(&self.wanted, row));
        // The last row is left out, since nothing could be written over a character that came into its last cell.
        let movable = last_covered.map_or(0, |row| row + 1)..self.wanted.rows() - 1;
        let (scroll, saving) = Scroll::best(&self.shown, &self.wanted, movable, erase)?;
        let ways = [self.scroll_in_region(&scroll, target), self.scroll_by_lines(&scroll, target)];
        let (bytes, cursor) = ways.into_iter().flatten().min_by_key(|(bytes, _)| bytes.len())?;
        let mut scrolled = self.shown.clone();
        scroll.apply(&mut scrolled);
        if bytes.len() >= saving || is_mostly_stale(&scrolled, &self.wanted) {
            return None;
        }
        self.shown = scrolled;
        self.cursor = cursor;
        Some([self.prepare_to_erase(target), bytes].concat())
    }

    /// The bytes for a scroll within a scrolling region, and where they leave the cursor.
    fn scroll_in_region(&self, scroll: &Scroll, target: Target) -> Option<(Vec<u8>, Option<Place>)> {
        let Scroll { rows, distance, is_upward } = scroll;
        let codes = &target.model.codes;
        let region = codes.region.as_ref()?;
        let (row, step) = if *is_upward { (rows.end - 1, &codes.scroll_up) } else { (rows.start, &codes.scroll_down) };
        let whole = codes.whole_region.as_ref().map(|code| code.bytes(target.line));
        let parts = [
            region.spanning(rows.clone(), target.line),
            target.model.address.as_ref()?.bytes(Place { row, column: 0 }, target.line),
            target.times(*distance, step, &None, rows.len())?,
            whole.unwrap_or_else(|| region.spanning(0..self.wanted.rows(), target.line)),
        ];
        Some((parts.concat(), None))
    }

    /// The same by deleting lines at one end of the rows, and inserting as many at the other.
    fn scroll_by_lines(&self, scroll: &Scroll, target: Target) -> Option<(Vec<u8>, Option<Place>)> {
        let Scroll { rows, distance, is_upward } = scroll;
        let codes = &target.model.codes;
        let [top, bottom] = [rows.start, rows.end - distance].map(|row| Place { row, column: 0 });
        let (deleted, inserted) = if *is_upward { (top, bottom) } else { (bottom, top) };
        let parts = [
            self.route(self.cursor, deleted, target),
            target.times(*distance, &codes.delete_line, &codes.delete_lines, self.wanted.rows() - deleted.row)?,
            self.route(Some(deleted), inserted, target),
            target.times(*distance, &codes.insert_line, &codes.insert_lines, self.wanted.rows() - inserted.row)?,
        ];
        Some((parts.concat(), Some(inserted)))
    }

    fn move_to(&mut self, to: Place, target: Target) -> Vec<u8> {
        let mut bytes = Vec::new();
        if self.cursor == Some(to) {
            return bytes;
        }
        if target.model.styles.as_ref().is_some_and(|styles| styles.quirks.must_end_for_motion) {
            bytes.extend(self.restyle(Style::PLAIN, target));
        }
        if target.has_fragile_graphics() {
            bytes.extend(self.shift(false, target));
        }
        bytes.extend(self.route(self.cursor, to, target));
        self.cursor = Some(to);
        bytes
    }

    /// The fewest bytes that take the cursor to a place.
    fn route(&self, cursor: Option<Place>, to: Place, target: Target) -> Vec<u8> {
        let codes = &target.model.codes;
        let addressed = target.model.address.as_ref().map(|address| address.bytes(to, target.line));
        let starts = [
            cursor.map(|cursor| (Vec::new(), cursor)),
            cursor
                .zip(target.repeated(codes.carriage_return.as_ref(), 1))
                .map(|(at, code)| (code, Place { column: 0, ..at })),
            target.repeated(codes.home.as_ref(), 1).map(|code| (code, Place::default())),
        ];
        let stepped = starts.into_iter().flatten().map(|(start, from)| {
            let (once, many) =
                if to.row < from.row { (&codes.up, &codes.upward) } else { (&codes.down, &codes.downward) };
            let direct = codes.to_row.as_ref().map(|code| code.going_to(to.row, target.line));
            let vertical = shortest([target.times(from.row.abs_diff(to.row), once, many, 1), direct])?;
            let direct = codes.to_column.as_ref().map(|code| code.going_to(to.column, target.line));
            Some([start, vertical, shortest([self.along_row(from.column, to, target), direct])?].concat())
        });
        shortest(stepped.chain([addressed])).unwrap_or_default()
    }

    fn along_row(&self, from: usize, to: Place, target: Target) -> Option<Vec<u8>> {
        let codes = &target.model.codes;
        if to.column <= from {
            return target.times(from - to.column, &codes.left, &codes.backward, 1);
        }
        let between = &self.shown.row(to.row)[from..to.column];
        let as_it_stands = |cell: &Cell| match cell.glyph {
            ' ' if *cell == Cell::BLANK && !self.style.reverse => Some(b' '),
            '!'..='~' if cell.style == self.style && !self.in_graphics => Some(cell.glyph as u8),
            _ => None,
        };
        let rewritten =
            (between.len() <= LONGEST_REWRITE).then(|| between.iter().map(as_it_stands).collect()).flatten();
        shortest([rewritten, target.times(between.len(), &codes.right, &codes.forward, 1)])
    }

    fn restyle(&mut self, style: Style, target: Target) -> Vec<u8> {
        let from = std::mem::replace(&mut self.style, style);
        let Some(styles) = target.model.styles.as_ref().filter(|_| from != style) else { return Vec::new() };
        let is_in_doubt = from != Style::PLAIN && styles.quirks.plain_may_end_graphics;
        let shift = if is_in_doubt { self.shift(false, target) } else { Vec::new() };
        [shift, styles.change(from, style, target.line)].concat()
    }

    fn shift(&mut self, to_graphics: bool, target: Target) -> Vec<u8> {
        let changes = std::mem::replace(&mut self.in_graphics, to_graphics) != to_graphics;
        let graphics = target.model.graphics.as_ref().filter(|_| changes);
        graphics
            .map_or(Vec::new(), |graphics| if to_graphics { &graphics.on } else { &graphics.off }.bytes(target.line))
    }

    /// Leaves the modes that would spoil an erasure or a scroll.
    fn prepare_to_erase(&mut self, target: Target) -> Vec<u8> {
        if target.has_fragile_graphics() { self.leave_modes(target) } else { self.restyle(Style::PLAIN, target) }
    }

    fn leave_modes(&mut self, target: Target) -> Vec<u8> {
        [self.restyle(Style::PLAIN, target), self.shift(false, target)].concat()
    }
}
