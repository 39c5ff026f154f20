//! The picture in character cells: the board, with the facts to its left and the keys to its right or below it.

use super::super::GAME;
use super::View;
use crate::machine::picture::{Bands, Grid, Hue, Need, Place, Room, Style, USUAL_ROWS};
use crate::machine::text::wrap;

const FACTS_WIDTH: usize = 15;
const OFFERS_WIDTH: usize = 24;
/// The columns that the facts, the offers and the gaps add to the board's, where there is room for them all.
const BESIDE: usize = FACTS_WIDTH + 5 + 3 + OFFERS_WIDTH;
/// The rows of a screen that has the offers below the board.
const STACKED_ROWS: usize = 17;

/// How the letters are ruled off from one another.
#[derive(Clone, Copy, PartialEq)]
enum Ruling {
    None,
    /// A table, whose boxes share their sides.
    Shared,
    /// A frame round each letter, which moves with it.
    Own,
}

/// One size of board.
#[derive(Clone, Copy)]
struct Board {
    ruling: Ruling,
    /// The room for each letter.
    inside: Room,
    /// The least room for the whole picture.
    needs: Room,
}

/// The sizes, largest first.
const BOARDS: [Board; 8] = [
    Board { ruling: Ruling::Own, inside: Room::new(9, 22), needs: Room::new(49, 150) },
    Board { ruling: Ruling::Own, inside: Room::new(7, 16), needs: Room::new(41, 124) },
    Board { ruling: Ruling::Own, inside: Room::new(5, 14), needs: Room::new(31, 116) },
    Board { ruling: Ruling::Own, inside: Room::new(3, 7), needs: Room::new(25, 80) },
    Board { ruling: Ruling::Own, inside: Room::new(1, 11), needs: Room::new(USUAL_ROWS, 104) },
    Board { ruling: Ruling::Shared, inside: Room::new(1, 5), needs: Room::new(10, 40) },
    Board { ruling: Ruling::Shared, inside: Room::new(1, 3), needs: Room::new(10, 32) },
    Board { ruling: Ruling::None, inside: Room::new(1, 1), needs: Room::new(0, 0) },
];

impl Board {
    fn fitting(room: Room) -> Self {
        BOARDS.into_iter().find(|board| room.holds(board.needs)).unwrap_or(BOARDS[BOARDS.len() - 1])
    }

    /// The distance from each letter to the next.
    fn pitch(self) -> Room {
        let Room { rows, columns } = self.inside;
        match self.ruling {
            Ruling::None => Room::new(rows, columns + 1),
            Ruling::Shared => Room::new(rows + 1, columns + 1),
            Ruling::Own => Room::new(rows + 2, columns + 3),
        }
    }

    /// The thickness of the line round a letter.
    fn rim(self) -> usize {
        usize::from(self.ruling != Ruling::None)
    }

    /// The room inside the rim of so many letters down and across.
    fn span(self, rows: usize, columns: usize) -> Room {
        let pitch = self.pitch();
        Room::new((rows - 1) * pitch.rows + self.inside.rows, (columns - 1) * pitch.columns + self.inside.columns)
    }

    fn size(self) -> Room {
        let span = self.span(4, 4);
        Room::new(span.rows + 2 * self.rim(), span.columns + 2 * self.rim())
    }

    fn write(self, view: &View, grid: &mut Grid) {
        let (pitch, rim) = (self.pitch(), self.rim());
        let ruling = if view.revealed().is_some() { Style::PLAIN.tinted(Hue::Red) } else { Style::DIM };
        if self.ruling == Ruling::Shared {
            grid.table(Place::default(), 4, 4, self.inside, ruling);
        }
        for tile in &view.tiles {
            // A turning letter is shown only half way, between its two cells, to spare the line's bytes.
            let along = |cells: f32, pitch: usize| (2.0 * cells.clamp(0.0, 3.0)).round() as usize * pitch / 2;
            let corner = Place::new(along(tile.row, pitch.rows), along(tile.column, pitch.columns));
            if self.ruling == Ruling::Own {
                grid.table(corner, 1, 1, self.inside, ruling);
            }
            let style = if tile.is_home { Style::PLAIN.tinted(Hue::Green) } else { Style::PLAIN };
            let face = Place::new(corner.row + rim, corner.column + rim);
            grid.letter(face, self.inside, &tile.letter.to_string(), |_| style);
        }
        for (name, cells) in &view.targets {
            let corner = Place::new(rim + pitch.rows * cells.y as usize, rim + pitch.columns * cells.x as usize);
            let span = self.span(cells.height as usize, cells.width as usize);
            grid.hot_spot(corner, span.rows, span.columns, name);
        }
    }
}

pub fn rows(room: Room) -> usize {
    let board = Board::fitting(room);
    let has_offers_beside = room.columns >= board.size().columns + FACTS_WIDTH + OFFERS_WIDTH;
    board.needs.rows.max(if has_offers_beside { USUAL_ROWS } else { STACKED_ROWS })
}

fn write_heading(view: &View, grid: &mut Grid) {
    let (corner, style) = match view.verdict {
        Some(verdict) => (format!(" * {verdict} * "), Style::REVERSE),
        None => (GAME.credit.to_owned(), Style::DIM),
    };
    let has_room_for_both = GAME.title.len() + 1 + corner.len() < grid.columns();
    if has_room_for_both || view.verdict.is_none() {
        grid.put(0, 0, &GAME.title.to_uppercase(), Style::BOLD);
    }
    if has_room_for_both || view.verdict.is_some() {
        grid.put_right(0, &corner, style);
    }
}

/// Where there are few rows, the first facts give way.
fn write_facts(view: &View, grid: &mut Grid, pitch: usize) {
    let facts = view.facts();
    for (index, (label, value)) in facts.iter().skip(facts.len().saturating_sub(grid.rows())).enumerate() {
        grid.put(pitch * index, 0, label, Style::PLAIN);
        grid.put_right(pitch * index, value, Style::PLAIN);
    }
    if let Some(count) = view.revealed() {
        grid.put_clipped(pitch * 6, 0, "REVEALED", Style::PLAIN);
        grid.put_right(pitch * 6, &format!("[{count:^3}]"), Style::REVERSE);
    }
}

/// The keys in one column, or in as many as it takes to fit the grid's rows.
fn write_offers(view: &View, grid: &mut Grid, pitch: usize, cap_width: usize) {
    let depth = grid.rows().div_ceil(pitch);
    let width = grid.columns() / view.offers.len().div_ceil(depth).max(1);
    for (index, offer) in view.offers.iter().enumerate() {
        grid.within(Place::new(index % depth * pitch, index / depth * width), Room::new(1, width), |line| {
            let cap = format!("{:>cap_width$}", offer.cap);
            line.put_clipped(0, 0, &cap, Style::BOLD);
            line.put_clipped(0, cap.len() + 2, &offer.does, Style::PLAIN);
            line.hot_spot(Place::default(), 1, width, offer.name());
        });
    }
}

fn write_footnote(view: &View, bands: &mut Bands, columns: usize) {
    let lines = view.footnote();
    let fits = lines.iter().all(|line| line.len() <= columns);
    let lines = if fits { lines.to_vec() } else { wrap(&lines.join(" "), columns) };
    let style = if view.verdict.is_some() { Style::BOLD } else { Style::DIM };
    // The height does not depend on the words, so that the board stays where it is.
    let rows = 120_usize.div_ceil(columns).max(2);
    bands.add(Need::Ornament, rows, |band| {
        for (row, line) in lines.iter().take(rows).enumerate() {
            band.centre(row, line, style);
        }
    });
}

pub fn write(view: &View, grid: &mut Grid) {
    let board = Board::fitting(grid.room());
    let size = board.size();
    grid.centred(size.columns + BESIDE, |grid| {
        let beside = grid.columns() - size.columns;
        let has_offers_beside = beside >= FACTS_WIDTH + OFFERS_WIDTH && size.rows > 4;
        let mut bands = Bands::centred(grid);
        bands.add(Need::Useful, 1, |band| write_heading(view, band));
        bands.gap();
        bands.add(Need::Vital, size.rows, |band| {
            let facts_width = FACTS_WIDTH.min(beside - 1 - usize::from(board.ruling == Ruling::None));
            let gaps = beside - facts_width - if has_offers_beside { OFFERS_WIDTH } else { 0 };
            let left = facts_width + if has_offers_beside { (gaps * 5 / 8).max(1) } else { gaps.min(5) };
            let pitch = if size.rows >= 20 { 2 } else { 1 };
            let top = size.rows.saturating_sub(7 * pitch) / 2;
            band.within(Place::new(0, left), size, |part| board.write(view, part));
            band.within(Place::new(top, 0), Room::new(size.rows - top, facts_width), |part| {
                write_facts(view, part, pitch);
            });
            if has_offers_beside {
                let left = (band.columns() - OFFERS_WIDTH).max(left + size.columns);
                band.beyond(Place::new(top, left), |part| write_offers(view, part, pitch, 5));
            }
        });
        bands.gap();
        if !has_offers_beside {
            bands.add(Need::Helpful, if grid.columns() >= 38 { 3 } else { 5 }, |band| write_offers(view, band, 1, 1));
        }
        write_footnote(view, &mut bands, grid.columns());
        bands.write(grid);
    });
}
