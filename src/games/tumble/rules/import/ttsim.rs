//! ttsim's pictures, which have a pixel for each cell of a board of any size. Only the standard board is taken.

use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::{ImportError, SharedBoard};
use crate::games::tumble::{Balls, Part, Peg, Side};

const COLUMNS: usize = 13;
const ROWS: usize = 17;
/// The column and the row of the pixel that stands for our top left corner.
const CORNER: (usize, usize) = (1, 2);
const DROPS: [(usize, usize); 2] = [(3, 1), (9, 1)];
const TURNSTILES: [(usize, usize); 2] = [(5, 13), (7, 13)];
/// The first pixel of a row that holds text.
const TEXT_MARK: [u8; 3] = [0, 0, 255];
/// A picture with a longer side is not decoded.
const LONGEST_SIDE: u32 = 512;

type Pixel = [u8; 4];

/// What a pixel stands for.
#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Part(Part),
    /// A ball drop, and the side to which it sends its balls.
    Drop(Side),
    Turnstile,
    Wall,
    Slope,
    Empty,
}

fn cell_of([red, green, blue, _]: Pixel) -> Cell {
    let most = red.max(green).max(blue);
    if most == 0 {
        return Cell::Part(Part::Interceptor);
    }
    // Each channel is low, middling or high against the brightest.
    let level = |channel: u8| match 4 * u32::from(channel) {
        quarters if quarters <= u32::from(most) => b'L',
        quarters if quarters >= 3 * u32::from(most) => b'H',
        _ => b'M',
    };
    let is_dark = most < 222;
    match &[red, green, blue].map(level) {
        b"LHL" => Cell::Part(Part::Ramp(Side::of_bit(!is_dark))),
        b"LHH" => Cell::Part(Part::Bit(Side::of_bit(is_dark))),
        b"MLH" => Cell::Part(Part::GearBit(Side::of_bit(is_dark))),
        b"HML" => Cell::Part(Part::Crossover),
        b"HLL" => Cell::Part(Part::Gear),
        b"HHL" => Cell::Drop(Side::of_bit(!is_dark)),
        b"HLH" => Cell::Turnstile,
        b"HHH" if (144..208).contains(&most) => Cell::Wall,
        b"HHH" if (64..144).contains(&most) => Cell::Slope,
        _ => Cell::Empty,
    }
}

/// Reads the base64 text in a link.
pub(super) fn read_data(data: &str) -> Result<SharedBoard, ImportError> {
    let bytes = STANDARD_NO_PAD.decode(data.trim_end_matches('='));
    read_picture(&bytes.map_err(|_| ImportError::Ttsim("is damaged or cut short in its link".into()))?)
}

pub(super) fn read_picture(bytes: &[u8]) -> Result<SharedBoard, ImportError> {
    let (texts, rows): (Vec<_>, Vec<_>) = decode(bytes)?.into_iter().partition(|row| row[0][..3] == TEXT_MARK);
    let columns = rows.first().map_or(0, Vec::len);
    if !rows.iter().flatten().any(|&pixel| matches!(cell_of(pixel), Cell::Drop(_))) && texts.is_empty() {
        return Err(not_a_board(columns, rows.len()));
    }
    let mut shared = read_cells(&rows).map_err(|how| {
        ImportError::Ttsim(format!("{how}; only the standard board, {COLUMNS} by {ROWS} with its frame, can be read"))
    })?;
    shared.balls = read_balls(&texts).map_err(ImportError::Ttsim)?;
    Ok(shared)
}

fn not_a_board(width: usize, height: usize) -> ImportError {
    ImportError::Foreign(format!("a picture of {width} by {height} pixels that ttsim did not save as a board"))
}

/// The picture's rows, none of them empty.
fn decode(bytes: &[u8]) -> Result<Vec<Vec<Pixel>>, ImportError> {
    let damaged = |_| ImportError::Ttsim("is not a whole PNG picture".into());
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (width, height) = reader.info().size();
    let is_rgba = reader.output_color_type() == (png::ColorType::Rgba, png::BitDepth::Eight);
    let size = reader.output_buffer_size().filter(|_| is_rgba && width.max(height) <= LONGEST_SIDE);
    let mut pixels = vec![0; size.ok_or_else(|| not_a_board(width as usize, height as usize))?];
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
    Ok(pixels[..frame.buffer_size()].chunks(frame.line_size).map(|row| row.as_chunks().0.to_vec()).collect())
}

/// An error says how the board differs from the standard one.
fn read_cells(rows: &[Vec<Pixel>]) -> Result<SharedBoard, String> {
    let columns = rows.first().map_or(0, Vec::len);
    if (columns, rows.len()) != (COLUMNS, ROWS) {
        return Err(format!("is {columns} by {}", rows.len()));
    }
    let places = || (0..ROWS).flat_map(|y| (0..COLUMNS).map(move |x| (x, y)));
    let cell = |(x, y): (usize, usize)| cell_of(rows[y][x]);
    let drops: Vec<_> = places().filter(|&place| matches!(cell(place), Cell::Drop(_))).collect();
    match drops.len() {
        2 if DROPS.map(cell) == [Cell::Drop(Side::Right), Cell::Drop(Side::Left)] => {}
        2 => return Err("has its ball drops moved or turned".into()),
        1 => return Err("has a single ball drop".into()),
        count => return Err(format!("has {count} ball drops")),
    }
    if !places().filter(|&place| cell(place) == Cell::Turnstile).eq(TURNSTILES) {
        return Err("does not have its two turnstiles in their usual places".into());
    }
    let mut shared = SharedBoard::default();
    let last_row = CORNER.1 + usize::from(Peg::SPAN) - 1;
    for (x, y) in places() {
        let (column, row) = (x.wrapping_sub(CORNER.0), y.wrapping_sub(CORNER.1));
        let has_peg = column < COLUMNS && row < ROWS && Peg::new(column as u8, row as u8).is_some();
        let is_as_usual = match cell((x, y)) {
            Cell::Part(part) => shared.put(column, row, part, rows[y][x][3] < u8::MAX).map(|()| true)?,
            cell if y == last_row && !(5..=7).contains(&x) => cell == Cell::Slope,
            cell if has_peg => cell == Cell::Empty,
            cell if (x == 0 || x == COLUMNS - 1) && (CORNER.1..last_row).contains(&y) => cell == Cell::Wall,
            _ => true,
        };
        if !is_as_usual {
            return Err(format!("has its walls or slopes changed, at column {x} of row {y}"));
        }
    }
    Ok(shared)
}

/// The text is `d HUE COUNT` for each drop, from the left.
fn read_balls(rows: &[Vec<Pixel>]) -> Result<Option<Balls>, String> {
    let letters = |row: &Vec<Pixel>| {
        let bytes = row[1..].iter().flat_map(|pixel| &pixel[..3]);
        String::from_iter(bytes.take_while(|&&byte| byte != 0).map(|&byte| char::from(byte)))
    };
    let text: String = rows.iter().map(letters).collect();
    let count = |word: &str| word.parse().map_err(|_| format!("has {word:?} balls in a drop, and the most is 255"));
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        [] => Ok(None),
        ["d", _, blue, "d", _, red] => Ok(Some(Balls { blue: count(blue)?, red: count(red)? })),
        _ => Err("does not give the balls of its two drops".into()),
    }
}
