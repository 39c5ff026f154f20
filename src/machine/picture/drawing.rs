//! A picture made of shapes and text. A device turns it into dots, at its own scale and in its own font.

use std::cmp::Ordering;

use super::{Grid, HotSpot, Hue};
use crate::machine::text::Spelling;

/// A point in pixels, from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// Points are ordered as text is read.
impl Ord for Point {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Point {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A size in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

/// A rectangle in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

pub const fn point(x: i32, y: i32) -> Point {
    Point { x, y }
}

pub const fn rect(x: i32, y: i32, width: i32, height: i32) -> Rect {
    Rect { x, y, width, height }
}

impl Size {
    pub const PIXEL: Self = Self { width: 1, height: 1 };
}

impl Point {
    pub fn moved(self, right: i32, down: i32) -> Self {
        point(self.x + right, self.y + down)
    }

    /// The square that reaches this far from the point on every side.
    pub fn square(self, reach: i32) -> Rect {
        rect(self.x - reach, self.y - reach, 2 * reach + 1, 2 * reach + 1)
    }
}

impl Rect {
    pub fn inset(self, by: i32) -> Self {
        rect(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)
    }

    /// The indices of the pixels that it covers in a picture stored row by row, a row at a time.
    pub fn spans(self, picture: Size) -> impl Iterator<Item = std::ops::Range<usize>> {
        let left = self.x.clamp(0, picture.width);
        let right = (self.x + self.width).clamp(left, picture.width);
        let rows = self.y.max(0)..(self.y + self.height).min(picture.height);
        rows.map(move |y| (y * picture.width + left) as usize..(y * picture.width + right) as usize)
    }

    pub fn contains(self, at: Point) -> bool {
        (self.x..self.x + self.width).contains(&at.x) && (self.y..self.y + self.height).contains(&at.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub struct Rgb(pub u8, pub u8, pub u8);

/// An entry of the palette. With one colour, every ink but the background is lit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink(pub u8);

impl Ink {
    pub const BACKGROUND: Self = Self(0);
    pub const PEN: Self = Self(1);
}

/// The colours that a picture would like: four to the left of a boundary and four to its right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub left: [Rgb; 4],
    pub right: [Rgb; 4],
    pub boundary: i32,
}

/// A fill pattern, which tells areas apart on a surface with one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Texture {
    Solid,
    Checked,
    Dotted,
    Hatched,
    Ruled,
}

/// One shape or piece of text. Later marks cover earlier ones.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Fill(Rect, Texture),
    /// A triangle filling the rectangle, with its point downwards.
    Pointer(Rect),
    /// An ellipse filling the rectangle.
    Disc(Rect),
    /// A convex shape, with its corners at the middles of these pixels.
    Polygon(Vec<Point>),
    /// A line with round ends.
    Line {
        from: Point,
        to: Point,
        width: i32,
    },
    /// Text from its first cell's top left, in cells enlarged `scale` times.
    Text {
        at: Point,
        scale: i32,
        text: String,
    },
}

/// How much a surface can show, as its device states it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Several hundred pixels each way.
    Full,
    /// So few pixels that a picture needs a layout of its own, in a font with no margin round its capitals.
    Compact,
}

/// A list of marks, with the facts about the surface that a view needs to lay them out.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub size: Size,
    pub detail: Detail,
    /// The character cell of the surface's font.
    pub cell: Size,
    /// The part of the cell that a capital covers.
    pub capital: Rect,
    /// What the surface's font lacks.
    pub spelling: Spelling,
    /// Whether the four hues follow the pen in the surface's own palette.
    pub has_hues: bool,
    /// False on a storage tube, where anything that moves or counts costs a whole new picture.
    pub can_erase: bool,
    /// Whether each mark has to go down a line, so that ornament is not worth its time.
    pub is_slow: bool,
    /// Whether its user has a mouse or a crosshair.
    pub has_pointer: bool,
    /// Whether it is mostly character cells, so that a video terminal does better to show the picture in its own.
    pub is_mostly_text: bool,
    pub palette: Option<Palette>,
    pub marks: Vec<(Mark, Ink)>,
    pub hot_spots: Vec<HotSpot>,
    /// What this surface's user has typed so far at the game's prompt, for a view that previews it.
    pub typed: String,
}

impl Drawing {
    pub fn new(size: Size, cell: Size, capital: Rect) -> Self {
        Self {
            size,
            detail: Detail::Full,
            cell,
            capital,
            spelling: Spelling::default(),
            has_hues: false,
            can_erase: true,
            is_slow: false,
            has_pointer: true,
            is_mostly_text: false,
            palette: None,
            marks: Vec::new(),
            hot_spots: Vec::new(),
            typed: String::new(),
        }
    }

    /// Whether the surface needs the compact layout.
    pub fn is_compact(&self) -> bool {
        self.detail == Detail::Compact
    }

    /// Makes an area clickable, under this name.
    pub fn hot_spot(&mut self, area: Rect, name: impl AsRef<str>) {
        self.hot_spots.push(HotSpot::new(name, area));
    }

    /// The ink of a hue, or the pen on a surface that has no hues.
    pub fn pen(&self, hue: Hue) -> Ink {
        if self.has_hues { Ink(Ink::PEN.0 + 1 + hue as u8) } else { Ink::PEN }
    }

    pub fn fill(&mut self, area: Rect, ink: Ink) {
        self.shade(area, Texture::Solid, ink);
    }

    pub fn shade(&mut self, area: Rect, texture: Texture, ink: Ink) {
        self.marks.push((Mark::Fill(area, texture), ink));
    }

    /// An outline one pixel thick, with the background inside it.
    pub fn frame(&mut self, area: Rect, ink: Ink) {
        self.fill(area, ink);
        self.fill(area.inset(1), Ink::BACKGROUND);
    }

    pub fn pointer(&mut self, area: Rect, ink: Ink) {
        self.marks.push((Mark::Pointer(area), ink));
    }

    pub fn disc(&mut self, area: Rect, ink: Ink) {
        self.marks.push((Mark::Disc(area), ink));
    }

    pub fn polygon(&mut self, corners: impl Into<Vec<Point>>, ink: Ink) {
        self.marks.push((Mark::Polygon(corners.into()), ink));
    }

    pub fn line(&mut self, from: Point, to: Point, width: i32, ink: Ink) {
        self.marks.push((Mark::Line { from, to, width }, ink));
    }

    /// A small figure from rows of text. Each `#` is a square whose side is `scale`.
    pub fn sprite(&mut self, corner: Point, scale: i32, rows: &[&str], ink: Ink) {
        for (row, text) in (0..).zip(rows) {
            let mut left = corner.x;
            for run in text.as_bytes().chunk_by(|one, next| one == next) {
                let width = run.len() as i32 * scale;
                if run[0] == b'#' {
                    self.fill(rect(left, corner.y + row * scale, width, scale), ink);
                }
                left += width;
            }
        }
    }

    pub fn text(&mut self, at: Point, scale: i32, text: impl Into<String>, ink: Ink) {
        self.marks.push((Mark::Text { at, scale, text: text.into() }, ink));
    }

    pub fn width_of(&self, text: &str, scale: i32) -> i32 {
        text.chars().count() as i32 * self.cell.width * scale
    }

    /// Text whose last cell ends at `at`.
    pub fn text_before(&mut self, at: Point, scale: i32, text: &str, ink: Ink) {
        self.text(point(at.x - self.width_of(text, scale), at.y), scale, text, ink);
    }

    /// Where text must start for its capitals to be in the middle of an area.
    pub fn centred(&self, area: Rect, scale: i32, text: &str) -> Point {
        let width = self.width_of(text, scale) - (self.cell.width - self.capital.width) * scale;
        let top = area.y + (area.height - self.capital.height * scale) / 2 - self.capital.y * scale;
        point(area.x + (area.width - width) / 2, top)
    }

    pub fn label(&mut self, area: Rect, scale: i32, text: &str, ink: Ink) {
        self.text(self.centred(area, scale, text), scale, text, ink);
    }

    /// Double-size text in reverse, with its top right at `corner`.
    pub fn banner(&mut self, corner: Point, text: &str) {
        let width = self.width_of(text, 2) + 20;
        let area = rect(corner.x - width, corner.y, width, 20);
        self.fill(area, Ink::PEN);
        self.label(area, 2, text, Ink::BACKGROUND);
    }

    pub fn columns(&self) -> usize {
        (self.size.width / self.cell.width) as usize
    }

    /// Fills the whole surface with character cells, which `draw` lays out.
    pub fn as_cells(&mut self, draw: impl FnOnce(&mut Grid)) {
        let mut grid = Grid::new((self.size.height / self.cell.height) as usize, self.columns());
        grid.spelling = self.spelling.clone();
        grid.typed = self.typed.clone();
        draw(&mut grid);
        self.is_mostly_text = self.marks.is_empty();
        self.cells(point((self.size.width % self.cell.width) / 2, 0), &grid);
    }

    /// Character cells, from their top left corner. Of their styles only reverse is shown.
    pub fn cells(&mut self, corner: Point, grid: &Grid) {
        let cell = self.cell;
        self.hot_spots.extend(grid.hot_spots.iter().map(|spot| spot.placed(corner, cell)));
        for row in 0..grid.rows() {
            let mut at = point(corner.x, corner.y + row as i32 * self.cell.height);
            for run in grid.row(row).chunk_by(|one, next| one.style.reverse == next.style.reverse) {
                let text: String = run.iter().map(|cell| cell.glyph).collect();
                let width = self.width_of(&text, 1);
                let reverse = run[0].style.reverse && !self.is_compact();
                if run[0].style.reverse && self.is_compact() {
                    self.rule_blanks(at, &text);
                } else if reverse {
                    let top = at.y + self.capital.y - (self.cell.height - self.capital.height) / 2;
                    self.fill(rect(at.x - 1, top, width + 1, self.cell.height), Ink::PEN);
                }
                let indent = self.width_of(&text, 1) - self.width_of(text.trim_start(), 1);
                if indent < width {
                    let ink = if reverse { Ink::BACKGROUND } else { Ink::PEN };
                    self.text(point(at.x + indent, at.y), 1, text.trim(), ink);
                }
                at.x += width;
            }
        }
        // In the compact font only the cursor is reversed.
        if let Some(cursor) = grid.cursor.filter(|_| self.is_compact()) {
            let at = corner.moved(cursor.column as i32 * cell.width, cursor.row as i32 * cell.height);
            self.fill(rect(at.x - 1, at.y - 1, cell.width + 1, cell.height + 1), Ink::PEN);
            self.text(at, 1, grid.row(cursor.row)[cursor.column].glyph.to_string(), Ink::BACKGROUND);
        }
    }

    /// Marks a reversed row by a line between its words. Reversed text would be unreadable in the compact font.
    fn rule_blanks(&mut self, at: Point, text: &str) {
        let chars: Vec<char> = text.chars().collect();
        for (column, _) in (1..).zip(chars.windows(3)).filter(|(_, three)| *three == [' '; 3]) {
            let left = at.x + column * self.cell.width;
            self.fill(rect(left, at.y + self.capital.height / 2, self.cell.width, 1), Ink::PEN);
        }
    }
}
