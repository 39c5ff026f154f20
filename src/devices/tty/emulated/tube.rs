//! The picture on a video terminal or a storage tube, in the model's own type.

use super::stencil::{Stencil, Typeface};
use crate::devices::tty::appearance::{Appearance, Cursor};
use crate::devices::tty::paper::Paper;
use crate::devices::tty::renderer::Screen;
use crate::devices::tty::video::Video;
use crate::devices::tty::wide::RIGHT_HALF;
use crate::devices::tty::{Medium, Model};
use crate::devices::{Font, Frame, Look};
use crate::machine::picture::{Place, Point, Rect, Rgb, Size, Style, point, rect};

const DARK: Rgb = Rgb(8, 10, 10);
/// A storage tube's whole face glows a little.
pub const STORAGE_GLOW: Rgb = Rgb(10, 26, 15);
const HUES: [Rgb; 4] = [Rgb(90, 150, 255), Rgb(60, 230, 90), Rgb(255, 80, 70), Rgb(255, 225, 70)];
/// A model whose own type would make its picture larger than this, in pixels, gets the plain type.
const LARGEST_SIDE: usize = 4096;
/// How bright a dot's right and lower edges are, where dots can be told apart.
const DOT_EDGE: f32 = 0.72;

/// Draws a terminal's screen in one look.
pub struct TubePainter {
    appearance: Appearance,
    typeface: Typeface,
    /// A character's cell, in pixels.
    cell: Size,
    /// The dark border round the text, in pixels.
    margin: i32,
    rows: i32,
    columns: i32,
    phosphor: Rgb,
    background: Rgb,
}

impl TubePainter {
    pub fn new(model: &Model, look: Look) -> Self {
        let own = model.window;
        let longest =
            (model.columns * own.cell_width * own.dot_width).max(model.rows * own.cell_height * own.dot_height);
        let is_period = look == Look::Period;
        // A picture in sixel needs the model's own cells in either look.
        let appearance =
            if (is_period || model.sixel.is_some()) && longest <= LARGEST_SIDE { own } else { Appearance::default() };
        let shapes = model.shapes.clone();
        Self {
            appearance,
            typeface: Typeface::new(move |c| stencil(shapes.get(&c).copied().unwrap_or(c), &appearance)),
            cell: Size {
                width: (appearance.cell_width * appearance.dot_width) as i32,
                height: (appearance.cell_height * appearance.dot_height) as i32,
            },
            margin: 16_usize.next_multiple_of(appearance.dot_height) as i32,
            rows: model.rows as i32,
            columns: model.columns as i32,
            phosphor: appearance.phosphor.unwrap_or(model.phosphor),
            background: match model.display {
                Medium::Storage if is_period => STORAGE_GLOW,
                _ if model.sixel.is_some() => Rgb(0, 0, 0),
                _ => DARK,
            },
        }
    }

    pub fn size(&self) -> Size {
        Size {
            width: self.columns * self.cell.width + 2 * self.margin,
            height: self.rows * self.cell.height + 2 * self.margin,
        }
    }

    /// How many scan lines cover a height: one for each row of dots.
    pub fn scan_lines(&self, height: i32) -> i32 {
        height / self.appearance.dot_height as i32
    }

    /// The pixels of a rectangle of character cells.
    pub fn pixels_of(&self, cells: Rect) -> Rect {
        let Size { width, height } = self.cell;
        rect(self.margin + cells.x * width, self.margin + cells.y * height, cells.width * width, cells.height * height)
    }

    /// The top left of the first cell.
    pub fn corner(&self) -> Point {
        point(self.margin, self.margin)
    }

    pub fn video(&self, screen: &Screen) -> Frame {
        let video = &screen.video;
        let mut frame = Frame::new(self.size(), self.background);
        for row in 0..video.shown.rows() {
            for (column, cell) in
                video.shown.row(row).iter().enumerate().filter(|(_, cell)| cell.glyph != Video::covering(row))
            {
                let area = self.pixels_of(rect(column as i32, row as i32, 1, 1));
                let cursor = (video.cursor == Some(Place { row, column })).then_some(self.appearance.cursor);
                let mut colour = self.colour(cell.style);
                if cell.style.reverse != (cursor == Some(Cursor::Block)) {
                    frame.fill(area, colour);
                    colour = self.background;
                }
                let glyph = if cell.glyph == RIGHT_HALF { ' ' } else { cell.glyph };
                self.typeface.paint(&mut frame, point(area.x, area.y), glyph, colour, |_| u8::MAX);
                if cell.style.underline {
                    let height = self.appearance.dot_height as i32;
                    frame.fill(Rect { y: area.y + area.height - height, height, ..area }, colour);
                }
                let thickness = self.appearance.dot_height.max(2) as i32;
                match cursor {
                    Some(Cursor::Underline) => {
                        frame.fill(Rect { y: area.y + area.height - thickness, height: thickness, ..area }, colour);
                    }
                    Some(Cursor::Bar) => frame.fill(Rect { width: thickness, ..area }, colour),
                    Some(Cursor::Block) | None => {}
                }
            }
        }
        if let Some(picture) = &screen.picture
            && let Some(shown) = picture.shown()
        {
            frame.copy_from(&shown, self.corner().moved(picture.corner().x, 0), frame.bounds());
        }
        frame
    }

    pub fn storage(&self, paper: &Paper) -> Frame {
        let mut frame = Frame::new(self.size(), self.background);
        for (row, line) in paper.sheet.iter().enumerate() {
            let cursor = (row + 1 == paper.sheet.len()).then_some('▒');
            for (column, c) in (0..).zip(line.chars().chain(cursor)) {
                let area = self.pixels_of(rect(column, row as i32, 1, 1));
                self.typeface.paint(&mut frame, point(area.x, area.y), c, self.phosphor, |_| u8::MAX);
            }
        }
        frame
    }

    fn colour(&self, style: Style) -> Rgb {
        let colour = style.hue.map_or(self.phosphor, |hue| HUES[hue as usize]);
        let percent = if style.bold || style.hue.is_some() {
            100
        } else if style.dim {
            55
        } else {
            82
        };
        dimmed(colour, percent)
    }
}

/// A colour at a percentage of its brightness.
pub fn dimmed(Rgb(red, green, blue): Rgb, percent: u32) -> Rgb {
    let part = |part: u8| (u32::from(part) * percent / 100) as u8;
    Rgb(part(red), part(green), part(blue))
}

/// The lit dots of a character's cell. What the model's font lacks comes from the DataDisc's, on the same base line.
fn cell_dots(c: char, appearance: &Appearance) -> Vec<Point> {
    let own = appearance.font.font();
    let font = if own.has(c) { own } else { Font::screen() };
    let cell = rect(0, 0, appearance.cell_width as i32, appearance.cell_height as i32);
    let spare_rows = cell.height - own.cell.height;
    // A font that is taller than the cell loses rows from its top, where only accents are.
    let top = spare_rows.min((spare_rows + 1) / 2);
    let base_line = |font: &Font| font.capital.y + font.capital.height;
    let corner = point((cell.width - font.cell.width) / 2, top + base_line(own) - base_line(font));

    // Box drawing and shading are carried on to the edges of the cell, so that neighbours join.
    let fit = |at: i32, length: i32| match c {
        '─'..='█' => at.clamp(0, length - 1),
        '▒' => at.rem_euclid(length),
        _ => at,
    };
    let glyph = font.dots(c);
    let mut dots = Vec::new();
    for y in 0..cell.height {
        for x in 0..cell.width {
            if glyph.contains(&point(fit(x - corner.x, font.cell.width), fit(y - corner.y, font.cell.height))) {
                dots.push(point(x, y));
            }
        }
    }
    dots
}

fn stencil(c: char, appearance: &Appearance) -> Stencil {
    let width = appearance.dot_width as i32;
    let height = appearance.dot_height as i32;
    let lit_width = width as f32 * (1.0 + appearance.stretch as f32 / 100.0);
    let edge = |at: i32, length: i32| if appearance.dotted && at == length - 1 { DOT_EDGE } else { 1.0 };
    let mut stencil = Stencil::default();
    for dot in cell_dots(c, appearance) {
        let room = (appearance.cell_width as i32 - dot.x) * width;
        for y in 0..height {
            for x in 0..room.min(2 * width) {
                let share = (lit_width - x as f32).min(1.0) * edge(x, width) * edge(y, height);
                stencil.add(point(dot.x * width + x, dot.y * height + y), share);
            }
        }
    }
    stencil
}
