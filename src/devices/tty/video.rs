//! Keeping a video terminal's screen like the one wanted, a cell at a time.
//!
//! Nothing is queued: each call looks at the latest picture. So a slow line skips the frames that it had no time for.

use super::codes::Code;
use super::{Line, Model};
use crate::machine::picture::{Cell, Grid, Place, Rect, Style};

/// A cell that matches no other, for one whose contents are not known.
const UNKNOWN: Cell = Cell { glyph: '\0', style: Style::PLAIN };
/// The most cells that the cursor may be moved right by rewriting them.
const LONGEST_REWRITE: usize = 6;

/// A video terminal's screen: what it shows now, what it should show, and its current modes.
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
    wanted_cursor: Option<Place>,
    /// A row to update before the others, because the user's key has just been echoed there.
    urgent_row: Option<usize>,
    needs_setup: bool,
    needs_clear: bool,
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
        }
    }

    /// What stands in a row's cells where an image covers them. No text has it, and it is never sent.
    pub fn covering(row: usize) -> char {
        char::from_u32(0x10_0000 + row as u32).unwrap_or(char::MAX)
    }

    pub fn text(&self) -> String {
        let blanked = |(row, line): (usize, &str)| line.replace(Self::covering(row), " ").trim_end().to_owned() + "\n";
        self.shown.text().lines().enumerate().map(blanked).collect()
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
        grid.row_mut(last_row)[last_column] = Cell::BLANK;
        let pairs = (0..grid.rows()).flat_map(|row| self.shown.row(row).iter().zip(grid.row(row)));
        let inked = pairs.filter(|(shown, _)| **shown != Cell::BLANK);
        let kept = inked.clone().filter(|(a, b)| a == b).count();
        let stale = inked.filter(|(_, b)| **b == Cell::BLANK).count();
        self.needs_clear |= stale > 2 * kept + grid.columns();
        let behind = (0..grid.rows()).filter(|&row| self.shown.row(row) != grid.row(row)).count();
        // If an animation ends while a slow line is far behind, draw the new prompt first.
        let has_stopped = self.wanted_cursor.is_none() && !self.needs_clear && 2 * behind > grid.rows();
        self.urgent_row = cursor.filter(|_| echoed || has_stopped).map(|at| at.row).or(self.urgent_row);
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
        if std::mem::take(&mut self.needs_clear) {
            self.shown = Grid::new(self.wanted.rows(), self.wanted.columns());
            self.cursor = Some(Place::default());
            return Some(
                [self.restyle(Style::PLAIN, target), target.model.codes.clear.as_ref()?.bytes(target.line)].concat(),
            );
        }
        match self.next_difference() {
            Some(at) if self.wanted.row(at.row)[at.column].glyph == Self::covering(at.row) => {
                // The image will paint over whatever is there.
                self.shown.row_mut(at.row)[at.column] = self.wanted.row(at.row)[at.column];
                Some(Vec::new())
            }
            Some(at) => Some([self.move_to(at, target), self.update_cell(at, target)].concat()),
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

    /// Finds the next cell to update. The scan starts at the cursor and wraps round, so that an area that keeps
    /// changing cannot starve the rest.
    fn next_difference(&mut self) -> Option<Place> {
        let differing = |row: usize, from: usize| {
            let shown = self.shown.row(row);
            let wanted = self.wanted.row(row);
            (from..shown.len()).find(|&column| shown[column] != wanted[column]).map(|column| Place { row, column })
        };
        let urgent = self.urgent_row.and_then(|row| differing(row, 0));
        let start = self.cursor.unwrap_or_default();
        let rows = (start.row + 1..self.wanted.rows()).chain(0..=start.row);
        let found = urgent
            .or_else(|| differing(start.row, start.column))
            .or_else(|| rows.into_iter().find_map(|row| differing(row, 0)));
        self.urgent_row = urgent.map(|at| at.row);
        found
    }

    /// Updates the cell under the cursor, or erases the rest of its row if that is cheaper.
    fn update_cell(&mut self, at: Place, target: Target) -> Vec<u8> {
        let shown = &self.shown.row(at.row)[at.column..];
        let wanted = &self.wanted.row(at.row)[at.column..];
        let stale =
            shown.iter().zip(wanted).filter(|&(&shown, &wanted)| shown != Cell::BLANK && wanted == Cell::BLANK).count();
        let kept =
            shown.iter().zip(wanted).filter(|&(&shown, &wanted)| shown != Cell::BLANK && wanted == shown).count();
        let erase = target.model.codes.erase_line.as_ref().map(|code| code.bytes(target.line));
        let cell = wanted[0];
        if let Some(erase) = erase.filter(|erase| cell == Cell::BLANK && stale > erase.len() + 2 * kept) {
            self.shown.row_mut(at.row)[at.column..].fill(Cell::BLANK);
            return [self.restyle(Style::PLAIN, target), erase].concat();
        }
        let mut bytes =
            if cell == Cell::BLANK && !self.style.reverse { Vec::new() } else { self.restyle(cell.style, target) };
        let graphic = target.model.graphics.as_ref().and_then(|graphics| graphics.code(cell.glyph));
        if cell.glyph != ' ' {
            bytes.extend(self.shift(graphic.is_some(), target));
        }
        match graphic {
            Some(code) => bytes.push(code),
            None => bytes.extend(cell.glyph.to_string().bytes()),
        }
        self.shown.row_mut(at.row)[at.column] = cell;
        // Terminals differ over where the cursor goes after the last column.
        self.cursor = Some(Place { column: at.column + 1, ..at }).filter(|next| next.column < self.shown.columns());
        bytes
    }

    fn move_to(&mut self, to: Place, target: Target) -> Vec<u8> {
        let codes = &target.model.codes;
        let addressed = target.model.address.as_ref().map(|address| address.bytes(to, target.line));
        let starts = [
            self.cursor.map(|cursor| (Vec::new(), cursor)),
            self.cursor
                .zip(target.repeated(codes.carriage_return.as_ref(), 1))
                .map(|(at, code)| (code, Place { column: 0, ..at })),
            target.repeated(codes.home.as_ref(), 1).map(|code| (code, Place::default())),
        ];
        let stepped = starts.into_iter().flatten().filter_map(|(start, from)| {
            let down = target.repeated(codes.down.as_ref(), to.row.saturating_sub(from.row))?;
            let up = target.repeated(codes.up.as_ref(), from.row.saturating_sub(to.row))?;
            Some([start, down, up, self.along_row(from.column, to, target)?].concat())
        });
        let cheapest = stepped.chain(addressed).min_by_key(Vec::len).unwrap_or_default();
        self.cursor = Some(to);
        cheapest
    }

    fn along_row(&self, from: usize, to: Place, target: Target) -> Option<Vec<u8>> {
        let codes = &target.model.codes;
        if to.column <= from {
            return target.repeated(codes.left.as_ref(), from - to.column);
        }
        let between = &self.shown.row(to.row)[from..to.column];
        let as_it_stands = |cell: &Cell| match cell.glyph {
            ' ' if *cell == Cell::BLANK && !self.style.reverse => Some(b' '),
            '!'..='~' if cell.style == self.style && !self.in_graphics => Some(cell.glyph as u8),
            _ => None,
        };
        let rewritten =
            (between.len() <= LONGEST_REWRITE).then(|| between.iter().map(as_it_stands).collect()).flatten();
        let forward = codes.forward.as_ref().map(|code| code.counted(between.len(), target.line));
        [rewritten, forward, target.repeated(codes.right.as_ref(), between.len())]
            .into_iter()
            .flatten()
            .min_by_key(Vec::len)
    }

    fn restyle(&mut self, style: Style, target: Target) -> Vec<u8> {
        let from = std::mem::replace(&mut self.style, style);
        target.model.styles.as_ref().map_or(Vec::new(), |styles| styles.change(from, style, target.line))
    }

    fn shift(&mut self, to_graphics: bool, target: Target) -> Vec<u8> {
        let changes = std::mem::replace(&mut self.in_graphics, to_graphics) != to_graphics;
        let graphics = target.model.graphics.as_ref().filter(|_| changes);
        graphics
            .map_or(Vec::new(), |graphics| if to_graphics { &graphics.on } else { &graphics.off }.bytes(target.line))
    }

    fn leave_modes(&mut self, target: Target) -> Vec<u8> {
        [self.restyle(Style::PLAIN, target), self.shift(false, target)].concat()
    }
}
